//! Tests text layers: their stored pixels, and new words in their place.

use glyphshade::{Align, Anchor, Span, Text, Transform, Valign, Warp, WarpStyle, Wrap, Writing};
use serde_json::json;

use super::*;

fn titled(text: &Type) -> Template {
    open(&Design::new(400, 200, [Layer::solid("Title", [5, 5, 9, 9], GREEN).text(text)]))
}

/// Returns the text that `Type::at` stands for.
fn plain(words: &str) -> Text {
    Text::new(words).font("Anton").size(40).fill("red").line_height(1.2)
}

fn on_point(words: &str) -> Text {
    plain(words).at(100, 120).anchor(Anchor::BaselineLeft).align(Align::Left)
}

#[track_caller]
fn assert_retypes(text: Type, words: &str, want: impl Into<glyphshade::Layer>) {
    let want = alone(want);
    assert!(want.ink() > 100.0);
    pixels(&titled(&text).set("title", words)).assert_near(&want, 2.0);
}

#[test]
fn words_that_stay_need_no_font_and_new_ones_name_it() {
    let template = titled(&Type { runs: vec![("Old {{words}}", "/Font 2")], ..Type::at("", 100.0, 120.0) });
    assert_eq!(pixels(&template).bounds(), [5, 5, 14, 14]);
    assert_eq!(pixels(&template.clone().set("Title", "Old {{words}}")).bounds(), [5, 5, 14, 14]);
    let retyped = template.set("Title", "New {{words}}").to_scene().unwrap();
    assert_says(refusal(retyped.clone()), &["House Sans Bold Italic", "\"HouseSans-BoldIt\"", "\"Title\""]);
    draw(retyped.font_alias("HouseSans-BoldIt", "Anton"))
        .assert_near(&alone(on_point("New {{words}}").shrink(true)), 0.0);
}

#[test]
fn stored_text_has_the_em_of_its_font_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.toml");
    let title = Layer::solid("Title", [50, 50, 9, 9], GREEN).text(&Type::at("Old", 100.0, 120.0));
    open(&Design::new(400, 200, [title])).save(&path, false).unwrap();
    let imported = std::fs::read_to_string(&path).unwrap();
    // The font's size is 40, so the stroke is 10 px wide, whatever the height of the stored picture.
    for (scale, bounds) in [(1.0, [40, 40, 69, 69]), (2.0, [80, 80, 138, 138])] {
        let stroked = |width: &str| {
            std::fs::write(&path, format!("scale = {scale}\n{imported}stroke = \"{width} black\"\n"))
                .unwrap();
            rendered(&Template::open(&path).unwrap())
        };
        let in_em = stroked("0.25em");
        assert_eq!(in_em.measurement().layers()[0].size(), Some(40.0 * scale));
        let in_em = Pixels::from(in_em.picture());
        in_em.assert_near(&stroked("10").picture().into(), 0.0);
        assert_eq!(in_em.bounds(), bounds);
    }
}

#[test]
fn point_text_keeps_its_side_leading_tracking_and_shift() {
    let runs = vec![("Old", "/AutoLeading false /Leading 60 /Tracking 100 /BaselineShift 5 /FontCaps 2")];
    let text = Type { runs, paragraph: "/Justification 1", ..Type::at("", 300.0, 80.0) };
    let want = plain("a\nnew").at(300, 75).anchor(Anchor::BaselineRight).align(Align::Right);
    assert_retypes(text, "a\nnew", want.line_height(1.5).letter_spacing(4).transform(Transform::Uppercase));
}

#[test]
fn box_text_hangs_from_the_top_of_its_d_and_wraps_greedily() {
    let paragraph = "/StartIndent 10 /FirstLineIndent 20 /SpaceAfter 8 /Justification 3";
    let text = Type { text_box: Some([250.0, 180.0]), paragraph, ..Type::at("Old", 20.0, 10.0) };
    let words = "One two three four five\nsix";
    let want =
        plain(words).in_box(30, 10, 240, 180).align(Align::Left).valign(Valign::Top).top_edge("d-height");
    assert_retypes(text, words, want.wrap(Wrap::Greedy).indent(20).paragraph_spacing(8).justify(true));
}

#[test]
fn the_first_line_of_box_text_touches_the_top_of_its_box() {
    // Kalam's typographic ascender lies far above its d.
    let text =
        Type { runs: vec![("Old", "/Font 1")], text_box: Some([250.0, 80.0]), ..Type::at("", 20.0, 30.0) };
    assert_eq!(pixels(&titled(&text).set("title", "odd")).bounds()[1], 30);
}

#[test]
fn either_indent_moves_centred_point_text_to_the_right() {
    let paragraph = "/Justification 2 /FirstLineIndent 10 /EndIndent 30";
    let text = Type { paragraph, ..Type::at("Old", 100.0, 120.0) };
    assert_retypes(text, "New", plain("New").at(120, 120).anchor(Anchor::BaselineCenter));
}

#[test]
fn the_matrix_acts_about_the_texts_own_point() {
    for [xx, xy, yx, yy] in
        [[1.5, 0.0, 0.0, 1.5], [0.8, -0.6, 0.6, 0.8], [2.0, 0.0, -0.5, 1.0], [-1.0, 0.2, 0.3, 1.2]]
    {
        let text = Type { matrix: [xx, xy, yx, yy, 100.0, 120.0], ..Type::at("Old", 0.0, 0.0) };
        let corner = |x: f64, y: f64| (100.0 + xx * x + yx * y, 120.0 + xy * x + yy * y);
        let pinned = glyphshade::Group::new().in_box(100, 120, 50, 50).layer(on_point("New"));
        let want = alone(pinned.corner_pin([
            corner(0.0, 0.0),
            corner(50.0, 0.0),
            corner(50.0, 50.0),
            corner(0.0, 50.0),
        ]));
        pixels(&titled(&text).set("title", "New")).assert_near(&want, 12.0);
    }
}

#[test]
fn glyph_scales_leave_the_leading_alone() {
    let text = Type { runs: vec![("Old", "/VerticalScale 0.5")], ..Type::at("", 100.0, 120.0) };
    assert_retypes(text, "a\nb", on_point("a\nb").size(20).line_height(2.4).stretch(2, 1).pivot(100, 120));
}

#[test]
fn a_warp_spans_the_new_words_between_the_old_top_and_bottom() {
    let warp = json!({ "warpStyle": "@warpArch", "warpValue": 30, "warpPerspective": 10 });
    let text = Type {
        warp,
        bounds: json!({ "Left": 0, "Top": -44, "Rght": 50, "Btom": 12 }),
        ..Type::at("Old", 100.0, 120.0)
    };
    let width = measure(on_point("Longer words")).lines()[0].width();
    let warp = Warp::new(WarpStyle::Arch).bend(0.3).distort(0.1, 0).frame(100, 76, width, 56);
    assert_retypes(text, "Longer words", on_point("Longer words").warp(warp));
}

#[test]
fn vertical_text_hangs_from_its_point() {
    let text =
        Type { vertical: true, runs: vec![("Old", "/BaselineDirection 1")], ..Type::at("", 100.0, 20.0) };
    let want = plain("New").at(100, 20).anchor(Anchor::BaselineLeft).writing(Writing::Vertical).upright(true);
    assert_retypes(text, "New", want);
}

#[test]
fn new_words_take_the_main_run_and_can_name_the_others() {
    let runs = vec![("𝒜(", "/Font 2"), ("Mostly this", ""), ("!", "/Font 1 /FontSize 20 /Underline true")];
    let text = Type { runs, ..Type::at("", 100.0, 120.0) };
    assert_eq!(titled(&text).layers()[0].text(), Some("𝒜(Mostly this!"));
    assert_eq!(titled(&text).layers()[0].fonts(), ["Anton-Regular", "HouseSans-BoldIt", "Kalam-Bold"]);
    let small = Span::new().font("Kalam").size(0.5).underline(true);
    assert_retypes(text, "A <style2>b</style2>", on_point("A <s>b</s>").span("s", small));
}

#[test]
fn as_many_new_lines_as_old_keep_each_lines_style_and_leading() {
    let runs = vec![("A long heading\r", ""), ("small", "/FontSize 20 /AutoLeading false /Leading 50")];
    let template = titled(&Type { runs, ..Type::at("", 100.0, 100.0) });
    let lines = |words: &str| {
        let drawn = rendered(&template.clone().set("Title", words));
        let lines = drawn.measurement().layers()[0].lines().iter();
        lines.map(|line| (line.baseline().round(), (line.width() / 10.0).round())).collect::<Vec<_>>()
    };
    assert_eq!(lines("HH\nHH"), [(100.0, 4.0), (150.0, 2.0)]);
    assert_eq!(lines("HH\nHH\nHH"), [(100.0, 4.0), (148.0, 4.0), (196.0, 4.0)]);
}

#[test]
fn words_shrink_only_to_stay_on_the_canvas_or_in_the_old_bounds() {
    let size = |old_width| {
        let layer =
            Layer::solid("Title", [300, 80, old_width, 50], GREEN).text(&Type::at("Old", 300.0, 120.0));
        let drawn = rendered(&open(&Design::new(400, 200, [layer])).set("Title", "Longer words"));
        drawn.measurement().layers()[0].size().unwrap()
    };
    assert_eq!(size(300), 40.0);
    // The words wrap, and the longer one must fit in the 100 px that are left, less a margin.
    let longer_word = measure(on_point("Longer")).lines()[0].width();
    assert!((70.0..90.0).contains(&(longer_word * size(50) / 40.0)));
}

#[test]
fn what_only_the_stored_pixels_have_is_named_once_the_words_change() {
    let template =
        titled(&Type { warp: json!({ "warpStyle": "@warpCustom" }), ..Type::at("Old", 100.0, 120.0) });
    assert_eq!(rendered(&template).warnings(), []);
    assert_says(&rendered(&template.set("Title", "New")).warnings()[0], &["custom warp", "\"Title\""]);
}

#[test]
fn text_on_a_path_is_named() {
    for (kind, warnings) in [(1, 0), (2, 1)] {
        let frames = format!("/0 << /8 << /0 [ << /0 << >> >> << /0 << /2 << /0 {kind} >> >> >> ] >> >>");
        let data = frames + " /1 << /1 [ << /1 << /0 [ << /0 1 >> ] >> >> ] >>";
        let blocks = [b"8BIMTxt2".to_vec(), crate::writers::asl::block(data.as_bytes())].concat();
        let layers = [Layer::empty("Ring").text(&Type::at("Round", 9.0, 90.0))];
        assert_eq!(
            rendered(&open(&Design { blocks, ..Design::new(400, 200, layers) })).warnings().len(),
            warnings
        );
    }
}

#[test]
fn a_text_with_no_words_needs_no_font() {
    let stray = Type { runs: vec![(" ", "/Font 2")], ..Type::at("", 9.0, 9.0) };
    assert_quarters(&template([Layer::empty("Layer 1").text(&stray)]), [CLEAR; 4]);
}
