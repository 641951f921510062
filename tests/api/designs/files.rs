//! Tests every kind of Photoshop file that is read, and the kinds that are refused.

use glyphshade::{ErrorKind, Limits, Template};
use moxcms::ColorProfile;
use serde_json::json;

use super::*;

const PACKINGS: [Packing; 4] = [Packing::Raw, Packing::Rle, Packing::Zip, Packing::Predicted];

fn refused(bytes: &[u8], limits: Limits) -> glyphshade::Error {
    Template::from_psd(bytes, &limits).unwrap_err()
}

#[test]
fn every_packing_depth_and_mode_gives_the_same_pixels() {
    let level = |x: i32, y: i32| (x * 37 + y * 11) as u8;
    for (packing, wide, depth, mode) in PACKINGS.into_iter().flat_map(|packing| {
        [(false, 8, 3), (true, 8, 3), (false, 16, 3), (true, 16, 1), (false, 8, 1)]
            .map(|(wide, depth, mode)| (packing, wide, depth, mode))
    }) {
        let pixel = |x, y| {
            if mode == 1 {
                [level(x, y), level(x, y), level(x, y), 255]
            } else {
                [level(x, y), 7, level(y, x), 255]
            }
        };
        let layer = Layer::painted("A", [3, 2, 35, 17], pixel)
            .mask(TOP, &[255, 0], |x, _| if x < 9 { 0 } else { 255 });
        let layer = layer.block("none", &[]);
        let design = Design { packing, wide, depth, mode, ..Design::new(40, 20, [layer]) };
        let shows = |x, y| (3..38).contains(&x) && (2..19).contains(&y) && (x >= 9 || y >= 10);
        let want = Pixels::from_fn(40, 20, |x, y| if shows(x, y) { pixel(x, y) } else { CLEAR });
        assert!(pixels(&open(&design)) == want, "{packing:?}, wide {wide}, {depth} bits, mode {mode}");
    }
}

#[test]
fn the_merged_picture_is_drawn_only_if_there_are_no_layers() {
    for packing in PACKINGS {
        let flat = Design { merged: vec![[10, 20, 30, 255]], packing, depth: 16, ..Design::new(40, 20, []) };
        assert_quarters(&open(&flat), [[10, 20, 30, 255]; 4]);
        assert_quarters(&open(&Design { layers: vec![Layer::empty("A")], ..flat }), [CLEAR; 4]);
    }
}

#[test]
fn a_profile_converts_pixels_and_the_colours_of_effects() {
    let overlay = json!({ "SoFi": { "Clr": rgb(200, 100, 50) } });
    let layers =
        [Layer::solid("A", WHOLE, [200, 100, 50, 255]), Layer::solid("B", LEFT, BLUE).effects(overlay)];
    for depth in [8, 16] {
        let profile = ColorProfile::new_display_p3().encode().unwrap();
        // The expected colours come from the matrices of CSS Color 4.
        assert_quarters(
            &open(&Design { profile, depth, ..Design::new(40, 20, layers.clone()) }),
            [[215, 93, 31, 255]; 4],
        );
    }
}

#[test]
fn a_grey_profile_is_applied() {
    let profile = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let design = Design { profile, mode: 1, ..Design::new(40, 20, [Layer::solid("A", WHOLE, GREY)]) };
    assert_quarters(&open(&design), [[188, 188, 188, 255]; 4]);
}

#[test]
fn other_modes_are_refused_with_the_way_to_convert_them() {
    for (mode, depth, name) in [(9, 8, "Lab"), (2, 8, "Indexed"), (0, 1, "Bitmap"), (3, 32, "32 bits")] {
        let bytes = Design { mode, depth, ..Design::new(4, 4, []) }.bytes();
        assert_says(refused(&bytes, Limits::new()), &[name, "Image > Mode"]);
    }
    assert_says(refused(b"\x89PNG and so on", Limits::new()), &["not a Photoshop file"]);
}

pub fn varied() -> Design {
    let stroke = json!({ "FrFX": { "Sz": 2, "Clr": rgb(0, 0, 0) } });
    let shape = Layer::empty("Shape").described("SoCo", json!({ "Clr": rgb(9, 9, 200) }));
    let inner = [
        Layer::solid("Photo", [0, 0, 6, 6], RED).mask([1, 1, 3, 3], &[0, 0], |_, _| 200),
        Layer::solid("Title", [2, 2, 3, 3], GREEN).text(&Type::at("Hi", 2.0, 7.0)).effects(stroke),
    ];
    Design::new(
        8,
        8,
        [shape.path(&[(1, &[[0.1, 0.1], [0.9, 0.2], [0.5, 0.9]])]), Layer::group("Group", inner)],
    )
}

#[test]
fn every_cut_is_refused() {
    let whole = varied().bytes();
    for length in 0..whole.len() {
        assert_says(refused(&whole[..length], Limits::new()), &["cut short"]);
    }
}

#[test]
fn no_damaged_byte_causes_a_panic() {
    let whole = varied().bytes();
    let limits = Limits::new().pixels(10_000);
    for (index, byte) in (0..whole.len()).flat_map(|index| [(index, 0x7f), (index, 0xff)]) {
        let mut damaged = whole.clone();
        damaged[index] = byte;
        if let Err(error) = Template::from_psd(&damaged, &limits) {
            assert_ne!(error.kind(), ErrorKind::Internal, "byte {index}: {error}");
        }
    }
}

#[test]
fn sizes_counts_and_nesting_obey_the_limits() {
    let whole = varied().bytes();
    for (name, most) in [
        ("side", 7),
        ("pixels", 63),
        ("layers", 3),
        ("group_depth", 0),
        ("memory", 200),
        ("characters", 1),
        ("effects", 0),
        ("edges", 3),
        ("file_bytes", 99),
    ] {
        let error = refused(&whole, Limits::new().set(name, most).unwrap());
        assert!(error.kind() == ErrorKind::Limit && error.message().contains(name), "{name}: {error}");
    }
}

#[test]
fn a_size_that_the_bytes_cannot_fill_is_refused() {
    for packing in PACKINGS {
        let mut bytes =
            Design { packing, ..Design::new(4, 4, [Layer::solid("Big", [0, 0, 3, 2], RED)]) }.bytes();
        let bottom_right = bytes.windows(8).position(|sides| sides == [0, 0, 0, 2, 0, 0, 0, 3]).unwrap();
        bytes[bottom_right..][..8].copy_from_slice(&[0, 0, 40, 0, 0, 0, 40, 0]);
        assert_says(refused(&bytes, Limits::new()), &["damaged", "\"Big\""]);
    }
}

#[test]
fn a_shape_of_an_impossible_size_is_refused() {
    let error = Template::from_psd(include_bytes!("huge-shape.psd"), &Limits::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Invalid, "{error}");
}
