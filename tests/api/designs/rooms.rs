//! Tests the rooms that are worked out for texts. Old words are solid bars, since only their bounds matter.

use glyphshade::WarningKind;
use serde_json::json;

use super::*;

const CANVAS: [i32; 4] = [0, 0, 400, 200];
const PLATE: [i32; 4] = [100, 60, 200, 80];
const WHITE: [u8; 4] = [255; 4];
const LONG: &str = "Words that are much longer than the old ones";

/// Makes one line of size 20 that is aligned to its left, and whose ink is `width` wide and stands on `y`.
fn words(name: &str, x: i32, y: i32, width: i32) -> Layer {
    let text = Type { runs: vec![("Old", "/FontSize 20")], ..Type::at("", x.into(), y.into()) };
    Layer::solid(name, [x, y - 17, width, 17], RED).text(&text)
}

fn design(layers: impl Into<Vec<Layer>>) -> Template {
    open(&Design::new(400, 200, layers))
}

/// Returns the left, top, right and bottom of a layer's room or box.
fn room(template: &Template, name: &str) -> [f64; 4] {
    let layers = template.layers();
    let [x, y, width, height] =
        layers.iter().find(|layer| layer.name() == Some(name)).unwrap().area().unwrap();
    [x, y, x + width, y + height]
}

/// Returns the bounds of a layer's new words.
fn ink(template: &Template, name: &str, words: &str) -> [i32; 4] {
    let drawn = rendered(&template.clone().set(name, words));
    let layer = drawn.measurement().layers().iter().find(|layer| layer.name() == Some(name)).unwrap();
    let [x, y, width, height] = layer.bounds();
    [x, y, x + width, y + height]
}

#[track_caller]
fn assert_fills_plate(template: &Template) {
    let [left, top, right, bottom] = room(template, "Title");
    assert!((106.0..125.0).contains(&left) && (275.0..294.0).contains(&right), "{left} {right}");
    assert!((63.0..75.0).contains(&top) && (125.0..137.0).contains(&bottom), "{top} {bottom}");
}

fn is_within([x, y, width, height]: [i32; 4], at_x: i32, at_y: i32) -> bool {
    (x..x + width).contains(&at_x) && (y..y + height).contains(&at_y)
}

#[test]
fn a_room_fills_its_plate_whether_that_is_a_layer_or_painted() {
    let title = || words("Title", 170, 108, 60);
    let paper = || Layer::solid("Paper", CANVAS, WHITE);
    assert_fills_plate(&design([paper(), Layer::solid("Plate", PLATE, BLUE), title()]));

    let shadow = json!({ "DrSh": { "Dstn": 2, "blur": 4 } });
    assert_fills_plate(&design([paper(), Layer::solid("Plate", PLATE, WHITE).effects(shadow), title()]));

    let grainy = Layer::painted("Picture", CANVAS, |x, y| {
        let grain = ((x * x * 31 + y * y * 17 + x * y) % 13) as u8;
        [grain, 120 + grain + (x / 8) as u8, if is_within(PLATE, x, y) { 200 } else { 140 }, 255]
    });
    assert_fills_plate(&design([grainy, title()]));
}

#[test]
fn a_room_ignores_what_cannot_be_seen_and_specks() {
    let covered = Layer::solid("Covered", [250, 80, 20, 40], GREEN);
    let hidden = Layer::solid("Hidden", [130, 80, 20, 40], GREEN).but(|layer| layer.hidden = true);
    let alike = Layer::solid("Alike", [110, 65, 30, 70], BLUE);
    let speck = Layer::solid("Speck", [240, 100, 1, 1], WHITE);
    assert_fills_plate(&design([
        covered,
        Layer::solid("Plate", PLATE, BLUE),
        hidden,
        alike,
        speck,
        words("Title", 170, 108, 60),
    ]));
}

#[test]
fn text_in_a_hidden_group_stays_on_that_groups_plate() {
    let group = Layer::group("Offer", [Layer::solid("Plate", PLATE, BLUE), words("Title", 170, 108, 60)]);
    assert_fills_plate(&design([group.but(|group| group.hidden = true)]));
}

#[test]
fn a_room_stops_short_of_objects_and_of_the_canvas() {
    let logo = Layer::solid("Logo", [300, 0, 60, 200], BLUE);
    assert!((270.0..290.0).contains(&room(&design([words("Title", 20, 108, 60), logo]), "Title")[2]));
    assert!((360.0..390.0).contains(&room(&design([words("Title", 20, 108, 60)]), "Title")[2]));
}

#[test]
fn on_busy_ground_a_room_is_the_old_words_bounds() {
    let checks = Layer::painted("Checks", CANVAS, |x, y| if (x / 4 + y / 4) % 2 == 0 { BLUE } else { WHITE });
    assert_eq!(room(&design([checks, words("Title", 30, 108, 60)]), "Title"), [30.0, 91.0, 90.0, 108.0]);
}

#[test]
fn neighbours_share_the_space_between_them() {
    let price = Type {
        runs: vec![("9", "/FontSize 20")],
        paragraph: "/Justification 1",
        ..Type::at("", 380.0, 60.0)
    };
    let price = Layer::solid("Price", [350, 43, 30, 17], RED).text(&price);
    let template = design([words("Dish", 20, 60, 90), price, words("Note", 20, 130, 120)]);
    let [dish, price, note] = ["Dish", "Price", "Note"].map(|name| room(&template, name));
    assert!(dish[2] > 250.0 && dish[2] < price[0] && price[0] < 320.0, "{dish:?} {price:?}");
    assert!(dish[3] > 80.0 && dish[3] < note[1] && note[1] < 105.0, "{dish:?} {note:?}");
}

#[test]
fn a_text_and_its_shadow_copy_get_the_same_lines() {
    let template = design([
        Layer::solid("Plate", PLATE, BLUE),
        words("Shadow", 173, 110, 60),
        words("Title", 170, 108, 60),
    ]);
    let [left, top, right, bottom] = ink(&template, "Title", LONG);
    assert_eq!(ink(&template, "Shadow", LONG), [left + 3, top + 2, right + 3, bottom + 2]);
}

#[test]
fn a_squashed_reflection_gets_the_same_lines_as_its_text() {
    let matrix = [1.0, 0.0, 0.0, -0.5, 30.0, 102.0];
    let text = Type { runs: vec![("Old", "/FontSize 20")], matrix, ..Type::at("", 0.0, 0.0) };
    let reflection = Layer::solid("Reflection", [30, 102, 60, 9], RED).text(&text);
    let template =
        design([Layer::solid("Logo", [200, 0, 60, 95], BLUE), words("Title", 30, 100, 60), reflection]);
    let [left, top, right, bottom] = ink(&template, "Title", LONG);
    let want = [left, 102 + (100 - bottom) / 2, right, 102 + (100 - top) / 2];
    let got = ink(&template, "Reflection", LONG);
    assert!(got.iter().zip(want).all(|(got, want)| got.abs_diff(want) <= 1), "{got:?} {want:?}");
}

#[test]
fn a_box_holds_the_tall_and_the_deep_letters_of_point_text() {
    for baseline in [30, 185] {
        let template = design([words("Title", 20, baseline, 60)]).set("Title.box", "50 50 300 100");
        let [_, top, _, bottom] = ink(&template.set("Title.font", "Inter"), "Title", "dog");
        assert!(top >= 50 && bottom <= 150, "{top} {bottom}");
    }
}

#[test]
fn only_a_line_that_sat_in_the_middle_keeps_its_middle() {
    let short = |x| {
        ink(
            &design([Layer::solid("Plate", [20, 60, 200, 80], BLUE), words("Title", x, 108, 60)]),
            "Title",
            "H",
        )
    };
    let [left, _, right, bottom] = short(90);
    assert!((left + right).abs_diff(240) <= 1 && bottom == 108, "{left} {right} {bottom}");
    assert_eq!(short(40)[0], 40);

    // A heading that happens to be in the middle stays flush with the line below it.
    let column = design([words("Title", 100, 80, 200), words("Line", 100, 110, 90)]);
    assert_eq!(ink(&column, "Title", "H")[0], 100);
    // One that shares its middle with that line keeps it, wherever the two are.
    let pair = design([words("Title", 20, 80, 200), words("Line", 75, 110, 90)]);
    let [left, _, right, _] = ink(&pair, "Title", "H");
    assert!((left + right).abs_diff(240) <= 1, "{left} {right}");
}

#[test]
fn a_turned_text_has_a_turned_room() {
    let (sin, cos) = 30_f64.to_radians().sin_cos();
    // This makes a bar that is turned about the canvas's middle.
    let bar = move |name, [half_length, half_width]: [f64; 2], color| {
        Layer::painted(name, CANVAS, move |x, y| {
            let (x, y) = (f64::from(x) - 199.5, f64::from(y) - 99.5);
            let is_inside = (x * cos + y * sin).abs() < half_length && (y * cos - x * sin).abs() < half_width;
            if is_inside { color } else { CLEAR }
        })
    };
    let matrix = [cos, sin, -sin, cos, 200.0 - 8.0 * sin, 100.0 + 8.0 * cos];
    let text = Type {
        runs: vec![("Old", "/FontSize 20")],
        paragraph: "/Justification 2",
        matrix,
        ..Type::at("", 0.0, 0.0)
    };
    let template = design([bar("Ribbon", [130.0, 16.0], BLUE), bar("Title", [30.0, 8.0], RED).text(&text)]);
    let [left, _, right, _] = ink(&template, "Title", LONG);
    assert!(right - left > 170, "{left} {right}");
    let bounds = |words| pixels(&template.clone().set("Title", words)).bounds();
    assert_eq!(bounds(LONG), bounds(""));
}

#[test]
fn a_box_is_cut_short_only_of_what_it_runs_into() {
    let text = Type {
        runs: vec![("Old", "/FontSize 20")],
        text_box: Some([370.0, 170.0]),
        ..Type::at("", 20.0, 20.0)
    };
    let title = || Layer::solid("Title", [20, 20, 60, 17], RED).text(&text);
    assert_eq!(room(&design([title()]), "Title"), [20.0, 20.0, 390.0, 190.0]);
    let [left, top, right, bottom] = room(&design([title(), words("Footer", 20, 160, 300)]), "Title");
    assert!(
        [left, top, right] == [20.0, 20.0, 390.0] && (120.0..143.0).contains(&bottom),
        "{right} {bottom}"
    );
}

#[test]
fn a_single_lines_stray_leading_is_not_used() {
    let runs = vec![("Old", "/FontSize 20 /AutoLeading false /Leading 90")];
    let title =
        Layer::solid("Title", [170, 91, 60, 17], RED).text(&Type { runs, ..Type::at("", 170.0, 108.0) });
    let drawn = rendered(&design([Layer::solid("Plate", PLATE, BLUE), title]).set("Title", LONG));
    let lines = drawn.measurement().layers()[1].lines();
    assert!((20.0..26.0).contains(&(lines[1].baseline() - lines[0].baseline())));
}

#[test]
fn shrinking_below_half_is_a_warning_that_a_larger_room_mends() {
    let template = design([Layer::solid("Plate", [160, 85, 80, 30], BLUE), words("Title", 170, 108, 60)]);
    let template = template.set("Title", "Incomprehensibilities");
    let drawn = rendered(&template);
    assert_eq!(drawn.warnings()[0].kind(), WarningKind::SmallText);
    assert_says(&drawn.warnings()[0], &["\"Title\"", "% of its size"]);
    for key in ["Title.room", "Title.box"] {
        assert_eq!(rendered(&template.clone().set(key, "50 50 300 100")).warnings(), []);
    }
}

#[test]
fn the_listing_has_spans_corners_and_missing_fonts() {
    let runs = vec![("Only ", ""), ("$9", "/Font 2")];
    let text = Type { runs, matrix: [0.0, 1.0, -1.0, 0.0, 100.0, 20.0], ..Type::at("", 0.0, 0.0) };
    let template = design([Layer::solid("Title", [100, 20, 34, 120], RED).text(&text)]);
    let title = &template.layers()[0];
    assert_eq!((title.spans(), title.placement()), (&[("style1".into(), "$9".into())][..], Some("point")));
    let [x, y, width, _] = title.area().unwrap();
    assert_eq!((x, title.corners().unwrap()[1]), (100.0, (120.0 - y, 20.0 + width)));

    let renderer = glyphshade::Renderer::new();
    assert_eq!(renderer.missing_fonts(&template).unwrap(), ["HouseSans-BoldIt"]);
    assert!(renderer.font_alias("HouseSans-BoldIt", "Anton").missing_fonts(&template).unwrap().is_empty());
}
