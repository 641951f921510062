//! Tests documents in CMYK, and the gamma by which text mixes with its ground.

use color::{ColorSpace, Srgb};
use serde_json::json;

use super::*;
use crate::profiles::press;

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
/// The press prints its cyan so, and half of its black so.
const PRINTED_CYAN: [u8; 4] = [190, 255, 255, 255];
const PRINTED_GREY: [u8; 4] = [135, 135, 135, 255];

fn cmyk(layers: impl Into<Vec<Layer>>) -> Design {
    Design { mode: 4, profile: press(), ..Design::new(40, 20, layers) }
}

/// Makes a Background of half black. Files store inks inverted.
fn paper() -> Layer {
    Layer::solid("Paper", WHOLE, [255, 255, 255, 127]).but(|layer| layer.opaque = true)
}

#[test]
fn inks_go_through_the_profile_in_pixels_effects_and_text() {
    let overlay = json!({ "SoFi": { "Clr": { "Cyn": 100, "Mgnt": 0, "Ylw": 0, "Blck": 0 } } });
    let cyan = Layer::solid("A", [0, 0, 20, 10], [0, 255, 255, 255]);
    let layers = [paper(), cyan, Layer::solid("B", [20, 10, 20, 10], RED).effects(overlay)];
    let want = [PRINTED_CYAN, PRINTED_GREY, PRINTED_GREY, PRINTED_CYAN];
    assert_quarters(&open(&Design { depth: 16, ..cmyk(layers) }), want);
    assert_quarters(&open(&Design { merged: vec![[0, 255, 255, 255]], ..cmyk([]) }), [PRINTED_CYAN; 4]);

    let words =
        Type { runs: vec![("I", "/FillColor << /Values [ 1 1 0 0 0 ] >>")], ..Type::at("", 5.0, 40.0) };
    let design = Design { size: [40, 50], ..cmyk([Layer::empty("Title").text(&words)]) };
    assert_color(pixels(&open(&design)).at(9, 15), PRINTED_CYAN);
}

#[test]
fn what_depends_on_how_inks_mix_is_a_warning() {
    let ink = || Layer::solid("Ink", LEFT, RED);
    for (design, words) in [
        (cmyk([paper(), ink().but(|layer| layer.blend = "mul")]), ["not as inks", "\"Ink\""]),
        (cmyk([paper(), ink().mask(WHOLE, &[0, 0], |x, _| x as u8 * 6)]), ["not as inks", "\"Ink\""]),
        (cmyk([paper(), Layer::empty("Grade").block("nvrt", &[])]), ["Invert", "\"Grade\""]),
        (Design { profile: Vec::new(), ..cmyk([paper(), ink()]) }, ["no CMYK profile", "\"Paper\""]),
    ] {
        let drawn = rendered(&open(&design));
        let [warning] = drawn.warnings() else { panic!("{:?}", drawn.warnings()) };
        assert_says(warning, &words);
    }
}

/// Mixes two levels in linear light that is raised to 1 / 1.45.
fn mixed(from: u8, to: u8, share: f32) -> u8 {
    let space = |level: u8| Srgb::to_linear_srgb([f32::from(level) / 255.0; 3])[0].powf(1.0 / 1.45);
    let light = (space(from) * (1.0 - share) + space(to) * share).powf(1.45);
    (Srgb::from_linear_srgb([light; 3])[0] * 255.0).round() as u8
}

/// Makes a text whose stored pixels are white, and cover more of each pixel towards the right.
fn title() -> Layer {
    Layer::painted("Title", WHOLE, |x, _| [255, 255, 255, (x * 255 / 39) as u8])
        .text(&Type::at("Hi", 2.0, 18.0))
}

fn saved_by(program: &'static str, layers: impl Into<Vec<Layer>>) -> Template {
    open(&Design { program, ..Design::new(40, 20, layers) })
}

#[test]
fn the_coverage_and_the_opacity_of_text_mix_by_the_gamma() {
    let ground = [0, 60, 200, 255];
    let faded = [title().but(|layer| layer.opacity = 153), title().block("iOpa", &[153])];
    for (opacity, title) in [255u8, 153, 153].into_iter().zip([title()].into_iter().chain(faded)) {
        let layers = [Layer::solid("Ground", WHOLE, ground), title];
        let want = Pixels::from_fn(40, 20, |x, _| {
            ground.map(|level| mixed(level, 255, (x * 255 / 39) as f32 / 255.0 * f32::from(opacity) / 255.0))
        });
        pixels(&saved_by("Adobe Photoshop 2024", layers)).assert_near(&want, 1.0);
    }
}

#[test]
fn new_words_mix_by_it_too() {
    let drawn = |layers: &[Layer]| pixels(&saved_by("Adobe Photoshop CS6", layers).set("Title", "So"));
    let alone = drawn(&[title()]);
    assert!(alone.count(|[.., alpha]| (50..200).contains(&alpha)) > 10);
    let want = Pixels::from_fn(40, 20, |x, y| {
        let green = mixed(255, 0, f32::from(alone.at(x, y)[3]) / 255.0);
        [255, green, green, 255]
    });
    drawn(&[Layer::solid("Ground", WHOLE, WHITE), title()]).assert_near(&want, 1.0);
}

#[test]
fn text_mixes_plainly_in_old_files_and_where_it_has_no_ground() {
    let middle = |program: &'static str, title: Layer| {
        pixels(&saved_by(program, [Layer::solid("Ground", WHOLE, BLACK), title])).at(20, 10)[0]
    };
    let group = || Layer::group("Group", [title()]);
    assert_eq!(middle("Adobe Photoshop CS5.1", title()), 130);
    assert_eq!(middle("Adobe Photoshop CC", group().but(|group| group.blend = "norm")), 130);
    let masked = group().mask(TOP, &[255, 0], |_, _| 0);
    assert_eq!(middle("Adobe Photoshop CC", masked), mixed(0, 255, 130.0 / 255.0));
}
