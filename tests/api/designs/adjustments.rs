//! Tests adjustment layers: what each kind's block means, and which layers they change.

use glyphshade::{Adjust, ErrorKind, Paint};
use moxcms::ColorProfile;
use serde_json::json;

use super::*;
use crate::writers::asl::unicode;

const CYAN: [u8; 4] = [0, 255, 255, 255];
const YELLOW: [u8; 4] = [255, 255, 0, 255];

fn words(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_be_bytes()).collect()
}

fn packed(key: &'static str, numbers: &[i16]) -> Layer {
    Layer::empty("Grade").block(key, &words(numbers))
}

fn invert() -> Layer {
    packed("nvrt", &[])
}

fn clipped(layer: Layer) -> Layer {
    layer.but(|layer| layer.clipped = true)
}

fn chart(x: i32, y: i32) -> [u8; 4] {
    [x as u8 * 6, y as u8 * 13, (x * y * 7) as u8, 255]
}

/// Lists a layer of each kind, with the filters that it means.
fn kinds() -> Vec<(Layer, &'static str)> {
    let unchanged = [0, 255, 0, 255, 100];
    let levels = [&[2, 51, 204, 255, 0, 150][..], &unchanged, &[0, 255, 51, 255, 100], &unchanged].concat();
    let curves = [vec![0], words(&[1, 0, 0b1001, 3, 0, 0, 153, 102, 255, 255, 2, 255, 0, 0, 255])].concat();
    let by_hand = [vec![1], words(&[1, 0, 1]), (0..=255).rev().collect()].concat();
    let exposure = [words(&[1]), [1.5f32, -0.125, 0.5].map(f32::to_be_bytes).concat()].concat();
    let ranges = [&[315, 345, 15, 45, 0, -50, 0][..], &[0, 30, 60, 90, 20, 0, 10], &[0; 28]].concat();
    let black_to_red = words(&[2, 0, 0, 0, 50, 0, 0, 0, 0, 0, 0, 0, 4096, 0, 50, 0, -1, 0, 0, 0, 0]);
    let gradient = [words(&[1, 0x100]), unicode("Name"), black_to_red, words(&[0, 2, 0, 32, 0])].concat();
    let grade = || Layer::empty("Grade");
    vec![
        (packed("levl", &levels), "levels(output=0.2 1 channel=green) levels(0.2 0.8 1.5 output=1 0)"),
        // Other kinds keep the name of their preset in the block of Brightness/Contrast.
        (
            grade().described("CgEd", json!({ "curvesPresetKind": 1 })).block("curv", &curves),
            "curves(0 1, 1 0 channel=blue) curves(0 0, 0.4 0.6, 1 1)",
        ),
        (grade().block("curv", &by_hand), "invert(1)"),
        (grade().block("expA", &exposure), "exposure(1.5 -0.125 0.5)"),
        (
            packed("brit", &[0; 4]).described("CgEd", json!({ "Brgh": -120, "Cntr": 30 })),
            "brightness-contrast(-1.2 0.3)",
        ),
        (packed("brit", &[51, 50]), "levels(0 0.8 output=0.2 1) contrast(2)"),
        (
            grade().described("CgEd", json!({ "Brgh": -51, "Cntr": -50, "useLegacy": true })),
            "contrast(0.5) levels(0.2 1 output=0 0.8)",
        ),
        (
            packed("blnc", &[10, 0, 0, 0, 20, 0, 0, 0, -30, 0]),
            "color-balance(0 0.2 0 shadows=0.1 0 0 highlights=0 0 -0.3 keep_brightness=false)",
        ),
        (
            packed("hue2", &[&[2, 0, 0, 25, 0, -40, 20, -10][..], &ranges].concat()),
            "hue-saturation(-40 0.2 -0.1 reds=0 -0.5 0 yellows=20 0 0.1 0 30 60 90)",
        ),
        (packed("hue2", &[2, 0x100, -160, 40, 10]), "colorize(200 0.4 0.1)"),
        (
            grade().described("blwh", json!({ "Rd": 120, "useTint": true, "tintColor": rgb(255, 0, 0) })),
            "black-and-white(1.2 tint=red)",
        ),
        (invert(), "invert(1)"),
        (packed("post", &[5]), "posterize(5)"),
        (packed("thrs", &[128]), "threshold(0.5)"),
        (
            packed("mixr", &[1, 1, 50, 0, 50, 0, 10]),
            "channel-mixer(red=.5 0 .5 .1 green=.5 0 .5 .1 blue=.5 0 .5 .1)",
        ),
        (packed("phfl", &[2, 7, 6000, -2000, 4000, 0, 0, 40, 0x100]), "photo-filter(lab(60 -20 40) 0.4)"),
        (grade().described("vibA", json!({ "vibrance": 60, "Strt": -10 })), "vibrance(0.6 -0.1)"),
        (grade().block("grdm", &gradient), "gradient-map(red, black)"),
    ]
}

#[test]
fn each_kind_means_its_filters() {
    let ground = Paint::from(Pixels::from_fn(40, 20, chart).picture());
    for (layer, filters) in kinds() {
        let want = draw(scene(40, 20).background(ground.clone()).layer(Adjust::new(filters)));
        let (_, worst) = pixels(&template([Layer::painted("Chart", WHOLE, chart), layer])).difference(&want);
        assert!(worst <= 1.0, "{filters} is off by {worst} levels");
    }
}

#[test]
fn it_has_a_mask_an_opacity_a_blend_mode_and_a_name() {
    let on_red = |layer: Layer| template([Layer::solid("A", TOP, RED), layer]);
    assert_quarters(&on_red(invert().mask(LEFT, &[0, 0], |_, _| 255)), [CYAN, RED, CLEAR, CLEAR]);
    assert_quarters(&on_red(invert().but(|layer| layer.opacity = 128)), [GREY, GREY, CLEAR, CLEAR]);
    assert_color(pixels(&on_red(invert().but(|layer| layer.blend = "scrn"))).at(0, 0), [255; 4]);
    assert_quarters(&on_red(invert()).set("Grade", ""), [RED, RED, CLEAR, CLEAR]);
    assert_color(pixels(&on_red(invert()).set("Grade", "hue-saturation(120deg)")).at(0, 0), GREEN);
}

#[test]
fn it_reaches_below_only_a_plain_pass_through_group() {
    let group = || Layer::group("Group", [Layer::solid("B", LEFT, BLUE), invert()]);
    let on_red = |layers: &[Layer]| template([&[Layer::solid("A", WHOLE, RED)], layers].concat());
    let stays_within = [YELLOW, RED, YELLOW, RED];
    assert_quarters(&on_red(&[group()]), [YELLOW, CYAN, YELLOW, CYAN]);
    assert_quarters(&on_red(&[group().mask(TOP, &[0, 0], |_, _| 255)]), [YELLOW, CYAN, RED, RED]);
    assert_quarters(&on_red(&[group().but(|group| group.blend = "norm")]), stays_within);
    assert_quarters(&on_red(&[group(), clipped(Layer::empty("C"))]), stays_within);
    assert_quarters(&on_red(&[Layer::solid("B", LEFT, BLUE), clipped(invert())]), stays_within);
    let half_yellow = [255, 128, 0, 255];
    assert_quarters(&on_red(&[group().block("iOpa", &[128])]), [half_yellow, RED, half_yellow, RED]);
}

#[test]
fn layers_that_are_clipped_to_it_show_within_its_mask() {
    let base = invert().mask(TOP, &[0, 0], |_, _| 255);
    let design = template([Layer::solid("A", WHOLE, RED), base, clipped(Layer::solid("B", LEFT, BLUE))]);
    assert_quarters(&design, [BLUE, CYAN, RED, RED]);
    assert_quarters(&design.set("Grade", "no"), [RED; 4]);
}

#[test]
fn it_changes_the_numbers_of_the_file_s_own_colour_space() {
    let drawn = |profile: &ColorProfile, mode: u16, layers: &[Layer]| {
        pixels(&open(&Design { profile: profile.encode().unwrap(), mode, ..Design::new(40, 20, layers) }))
    };
    let spaces = [(ColorProfile::new_adobe_rgb(), 3), (ColorProfile::new_gray_with_gamma(1.0), 1)];
    for (profile, mode) in spaces {
        let adjusted = drawn(&profile, mode, &[Layer::solid("A", WHOLE, [90, 150, 120, 255]), invert()]);
        adjusted.assert_near(&drawn(&profile, mode, &[Layer::solid("A", WHOLE, [165, 105, 135, 255])]), 2.0);
    }
}

#[test]
fn damaged_settings_are_refused_or_drawn() {
    let file = |layer: Layer| Design::new(1, 1, [layer]).bytes();
    let cut = Template::from_psd(&file(packed("levl", &[2, 0, 255])), &Limits::new()).unwrap_err();
    assert_says(cut, &["damaged", "adjustment", "\"Grade\""]);
    let settings_start = file(invert()).windows(4).position(|key| key == b"nvrt").unwrap() + 8;
    for (layer, filters) in kinds() {
        let whole = file(layer);
        // The first bytes of a block hold most of its numbers.
        for index in settings_start..whole.len().min(settings_start + 40) {
            let mut damaged = whole.clone();
            damaged[index] = [0x7f, 0x80, 0xff][index % 3];
            match Template::from_psd(&damaged, &Limits::new()) {
                Ok(template) => assert_eq!(rendered(&template).picture().width(), 1),
                Err(error) => assert_ne!(error.kind(), ErrorKind::Internal, "{filters}, byte {index}"),
            }
        }
    }
}
