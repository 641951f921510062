//! Text along a path, and round a circle of a given radius.

use glyphshade::*;

use super::curves::patches;
use crate::support::*;

const WAVE: &str = "M30 220C130 40 230 40 300 200S480 360 570 180";
const RING: &str = "M180 200A120 120 0 0 1 420 200A120 120 0 0 1 180 200Z";

fn white(words: &str) -> Text {
    Text::new(words).fill("white")
}

fn rendered(text: Text) -> Rendered {
    render(scene(600, 400).layer(text))
}

fn drawn(text: Text) -> Pixels {
    rendered(text).picture().into()
}

fn size(text: Text) -> f64 {
    rendered(text).measurement().layers()[0].size().unwrap()
}

#[test]
fn a_straight_path_sets_straight_text_where_align_and_valign_say() {
    let text = || white("Hamburg").size(80).highlight(Highlight::new());
    let cap_height = 80.0 * 1490.0 / 2048.0;
    for (align, valign, offset, anchor, at) in [
        (Align::Left, Valign::Bottom, Length::from(40), Anchor::BaselineLeft, [90.0, 200.0]),
        (
            Align::Center,
            Valign::Center,
            Length::em(-0.5),
            Anchor::BaselineCenter,
            [260.0, 200.0 + cap_height / 2.0],
        ),
        (Align::Right, Valign::Top, Length::percent(-10), Anchor::BaselineRight, [500.0, 200.0 + cap_height]),
    ] {
        let on_path = drawn(text().path("M50 200H550").align(align).valign(valign).path_offset(offset));
        on_path.assert_near(&drawn(text().at(at[0], at[1]).anchor(anchor)), 2.0);
    }
}

#[test]
fn a_circle_is_the_same_by_its_radius_or_as_a_path() {
    let text = || white("Badge سلام 你好").size(40).highlight(Highlight::new());
    for (radius, path) in [(150, "M150 200A150 150 0 0 1 450 200"), (-150, "M150 200A150 150 0 0 0 450 200")]
    {
        let by_radius = drawn(text().arc_radius(radius).at(300, 200));
        by_radius.assert_near(
            &drawn(text().arc_radius(radius).in_box(200, 100, 200, 200).align(Align::Left)),
            0.0,
        );
        // The path's arcs are cubic curves, which stray from the circle by a twentieth of a pixel.
        let (mean, worst) = by_radius.difference(&drawn(text().path(path)));
        assert!(mean < 0.1 && worst < 48.0, "{mean} {worst}");
    }
}

#[test]
fn the_radius_is_at_half_cap_height_and_rotate_turns_about_the_centre() {
    let letter = || white("H").size(100).at(300, 200);
    let middle = |text: Text| {
        let [left, top, right, bottom] = drawn(text).bounds();
        [(left + right) / 2, (top + bottom) / 2]
    };
    assert_eq!(middle(letter().arc_radius(150)), [300, 50]);
    assert_eq!(middle(letter().arc_radius(-150)), [300, 350]);
    assert_eq!(middle(letter().arc_radius(150).rotate(90)), [450, 200]);
}

#[test]
fn joined_scripts_stay_joined_on_a_path() {
    for words in ["नमस्ते हिन्दी", "مرحبا بالعالم"] {
        let text = || white(words).weight(400).size(100);
        for path in [WAVE, RING, "M20 260L300 160L580 260"] {
            assert_eq!(patches(&drawn(text().path(path))), patches(&drawn(text())), "{words} on {path}");
        }
    }
}

#[test]
fn a_corner_smears_no_joined_letter() {
    let text = || white("नमस्ते").size(150).valign(Valign::Bottom).path("M20 330L300 200L580 330");
    for offset in (-60..60).step_by(8) {
        // The thickest ink is measured as the largest solid square. A stem is about 22 px wide.
        let pixels = drawn(text().path_offset(offset));
        let is_solid = |x: i32, y: i32| (0..40 * 40).all(|i| pixels.at(x + i % 40, y + i / 40)[3] == 255);
        assert!(!(0..60 * 60).any(|i| is_solid(220 + i % 60 * 2, 60 + i / 60 * 2)), "at {offset}");
    }
}

#[test]
fn fit_fills_the_path_or_half_the_circle() {
    let width = |text: Text| rendered(text).measurement().layers()[0].lines()[0].width();
    let text = || white("Follow\nthe line");
    assert!((width(text().path("M50 100L350 100L350 300")) - 500.0).abs() < 0.01);
    assert!((width(text().path("M50 200H550").path_offset(50)) - 400.0).abs() < 0.01);
    assert!((width(text().path("M50 200H550").path_offset(50).align(Align::Left)) - 450.0).abs() < 0.01);
    assert!((700.0..740.0).contains(&width(text().path(RING))), "the ends must not meet");
    assert!((340.0..377.0).contains(&width(white("Follow the line").arc_radius(120).at(300, 200))));
    assert_eq!(size(white("I").arc_radius(90).at(300, 200)), 90.0);
    assert_eq!(size(text().path(WAVE).max_size(30)), 30.0);

    let boxed = white("BADGE").arc_radius(150).in_box(100, 20, 400, 360).effect(Stroke::new().width(4));
    assert!((20..24).contains(&drawn(boxed).bounds()[1]));
}

#[test]
fn text_slides_round_a_closed_path() {
    let text = || white("Round and round").size(40).path(RING);
    let halfway = rendered(text().path_offset("50%"));
    assert!(halfway.warnings().is_empty());
    let once = Pixels::from(halfway.picture());
    let turned = drawn(text());
    Pixels::from_fn(600, 400, |x, y| turned.at(599 - x, 399 - y)).assert_near(&once, 3.0);
}

#[test]
fn columns_follow_a_path_with_their_characters_upright() {
    let text = || white("你好").size(100).writing(Writing::Vertical);
    drawn(text().path("M300 0V400")).assert_near(&drawn(text().at(300, 200)), 1.0);
}

#[test]
fn text_that_is_longer_than_its_path_follows_overflow() {
    let text = || white("Far too long for this").size(40).path("M200 200H400");
    let warned = rendered(text());
    assert_eq!(warned.warnings()[0].kind(), WarningKind::Overflow);
    assert_says(&warned.warnings()[0], &["200 px of its path"]);
    assert!(
        (Pixels::from(warned.picture()).ink() / drawn(white("Far too long for this").size(40)).ink() - 1.0)
            .abs()
            < 0.01
    );

    let cut = rendered(text().overflow(Overflow::Ellipsis));
    assert_eq!((lines(&cut.measurement().layers()[0]), cut.warnings().len()), (vec!["Far too…"], 0));
    assert_says(refusal(scene(600, 400).layer(text().overflow(Overflow::Error))), &["does not fit"]);
    assert_says(
        &rendered(white("Off").size(20).path(WAVE).align(Align::Left).path_offset(-20)).warnings()[0],
        &["path_offset"],
    );
    assert_says(&rendered(white("Far too long for this").size(40).arc_radius(50)).warnings()[0], &["circle"]);
}

#[test]
fn paths_that_cannot_be_followed_and_keys_that_clash_are_refused() {
    let text = || white("Hi");
    for (layer, words) in [
        (text().path(""), ["layers[0].path", "no length"]),
        (text().path("M5 5L5 5"), ["layers[0].path", "no length"]),
        (text().path("circle"), ["layers[0].path", "cannot read"]),
        (text().path(WAVE).arc(30), ["arc", "not both"]),
        (text().path(WAVE).at(0, 0), ["at", "not both"]),
        (text().arc_radius(90).arc(30), ["arc_radius", "not both"]),
        (text().arc_radius(0), ["arc_radius", "other than 0"]),
        (text().arc_radius("2em"), ["arc_radius", "em"]),
        (text().path_offset(9), ["path_offset", "needs a \"path\""]),
    ] {
        assert_says(refusal(scene(600, 400).layer(layer)), &words);
    }
    let stacked = Group::new().stack(Stack::Vertical).layer(text().path(WAVE));
    assert_says(refusal(scene(600, 400).layer(stacked)), &["path", "a stack places"]);
}

#[test]
fn a_path_scales_with_the_scene() {
    let at_scale = |scale: f64| {
        draw(scene(600, 400).scale(scale).layer(white("Scaled").path(WAVE).max_size(90))).bounds()
    };
    let once = at_scale(1.0);
    let twice = at_scale(2.0);
    assert!(once.iter().zip(twice).all(|(once, twice)| (2 * once - twice).abs() <= 1), "{once:?} {twice:?}");
}
