//! Tests `mesh` on pictures, whose pixels are found through the mesh's inverse.

use glyphshade::{Image, Scene};

use crate::support::*;

/// Makes a layer whose red is the share of the way across it, and whose green is that of the way down.
fn ramp() -> Image {
    let pixels = Pixels::from_fn(128, 128, |x, y| [2 * x as u8 + 1, 2 * y as u8 + 1, 0, 255]);
    Image::from(pixels.picture()).in_box(0, 0, 128, 128)
}

/// Lists the points of a mesh whose every row has these x, and whose rows lie evenly from y = 10 to 70.
fn rows_of(xs: &[f64]) -> Vec<(f64, f64)> {
    [10.0, 30.0, 50.0, 70.0].into_iter().flat_map(|y| xs.iter().map(move |&x| (x, y))).collect()
}

fn bezier([a, b, c, d]: [f64; 4], t: f64) -> f64 {
    let s = 1.0 - t;
    s * s * s * a + 3.0 * s * t * (s * b + t * c) + t * t * t * d
}

fn drawn(layer: Image) -> Pixels {
    render(Scene::new().canvas(140, 80).layer(layer)).picture().into()
}

#[test]
fn a_picture_is_right_up_to_the_sides_of_a_mug() {
    let xs = [10.0, 10.0, 130.0, 130.0];
    let pixels = drawn(ramp().mesh(rows_of(&xs)));
    for x in 10..130 {
        let [red, green, _, alpha] = pixels.at(x, 40);
        let lands = bezier(xs, f64::from(red) / 256.0);
        assert!((lands - (x as f64 + 0.5)).abs() < 1.0, "column {x} shows what belongs at {lands}");
        assert!(green.abs_diff(130) <= 1 && alpha == 255, "column {x}");
    }
    assert_eq!([pixels.at(9, 40)[3], pixels.at(130, 40)[3]], [0, 0]);
}

#[test]
fn cuts_share_the_picture_among_the_patches() {
    let pixels =
        drawn(ramp().mesh(rows_of(&[10.0, 40.0, 70.0, 100.0, 110.0, 120.0, 130.0])).mesh_cuts_x([0.25]));
    assert!(pixels.at(55, 40)[0].abs_diff(32) <= 1 && pixels.at(115, 40)[0].abs_diff(163) <= 2);
}

#[test]
fn a_fold_is_covered_to_its_crease_with_the_later_part_on_top() {
    // The picture runs right as far as x = 98.6, and then back to 60.
    let pixels = drawn(ramp().mesh(rows_of(&[10.0, 90.0, 135.0, 60.0])));
    assert!((10..98).all(|x| pixels.at(x, 40)[3] == 255) && pixels.at(99, 40)[3] == 0);
    assert!(pixels.at(50, 40)[0] < 64 && pixels.at(70, 40)[0] > 230);
}

#[test]
fn a_mesh_needs_the_points_that_its_cuts_call_for() {
    let scene = Scene::new().layer(ramp().mesh(rows_of(&[0.0, 1.0, 2.0, 3.0])).mesh_cuts_y([0.5]));
    assert_says(RENDERER.render(&scene).unwrap_err(), &["mesh", "7 rows of 4 points"]);
}

#[test]
fn a_mesh_that_shrinks_to_a_point_nearly_everywhere_is_drawn() {
    let mut mesh = [[30, 3]; 28];
    mesh[17] = [1, 1];
    mesh[26] = [28, 15];
    let layer = serde_json::json!({
        "image": repository("examples/pictures/gem.png"),
        "fit": "cover",
        "box": [-55.36, -25.93, 141.72, 70.86],
        "mesh": mesh,
        "mesh_cuts_x": [0.375],
    });
    let scene = serde_json::json!({ "canvas": [40, 20], "layers": [layer] });
    let rendered = render(Scene::from_json(&scene.to_string()).unwrap());
    // A Bézier surface lies within the hull of its points.
    let [left, top, width, height] = rendered.measurement().layers()[0].bounds();
    assert!(width > 0 && left >= 0 && top >= 0 && left + width <= 31 && top + height <= 16);
}
