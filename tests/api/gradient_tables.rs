//! Gradients written as tables, and tiles that are turned or fixed.

use glyphshade::*;

use crate::support::*;

/// Paints a box of 100 × 40 whose corner is at (20, 10), and returns the pixels counted from that corner.
fn filled(paint: impl Into<Paint>) -> Pixels {
    draw(scene(200, 100).layer(Shape::rect().in_box(20, 10, 100, 40).fill(paint))).crop(20, 10, 100, 40)
}

fn grey() -> Paint {
    Paint::gradient("black, white").angle(0)
}

#[track_caller]
fn assert_places(paint: Paint, places: &[(i32, i32, f64)]) {
    let pixels = filled(paint);
    for &(x, y, place) in places {
        assert!(
            (f64::from(pixels.at(x, y)[0]) - place * 255.0).abs() <= 1.0,
            "{:?} at {x}, {y}",
            pixels.at(x, y)
        );
    }
}

#[test]
fn each_shape_measures_from_the_middle_of_the_box() {
    assert_places(grey(), &[(0, 0, 0.0), (25, 39, 0.25), (99, 5, 0.99)]);
    assert_places(Paint::gradient("black, white"), &[(7, 10, 0.25)]);
    assert_places(grey().shape(GradientShape::Reflected), &[(50, 3, 0.0), (30, 3, 0.4), (70, 3, 0.4)]);
    assert_places(grey().shape(GradientShape::Radial), &[(70, 35, 0.5)]);
    assert_places(grey().shape(GradientShape::Diamond), &[(70, 35, 0.7), (30, 5, 0.7)]);
    assert_places(grey().shape(GradientShape::Conic), &[(50, 30, 0.25), (40, 10, 0.625)]);
}

#[test]
fn a_slanted_gradient_spans_the_chord_and_not_the_corners() {
    assert_places(grey().angle(45), &[(30, 0, 0.0), (40, 10, 0.25), (69, 39, 0.975)]);
}

#[test]
fn scale_offset_outset_and_fixed_move_the_ends() {
    assert_places(grey().scale(0.5).offset(0.1, 0), &[(35, 0, 0.0), (45, 0, 0.2), (85, 0, 1.0)]);
    // The ends go back to whole pixels.
    assert_places(grey().scale(0.215).offset(0.108, 0), &[(50, 0, 0.0), (55, 0, 0.25), (70, 0, 1.0)]);
    assert_places(grey().outset(50), &[(0, 0, 0.25)]);
    assert_places(grey().fixed(true), &[(0, 0, 0.1), (80, 0, 0.5)]);
}

#[test]
fn midpoints_smoothness_and_spaces_bend_the_way_between_stops() {
    assert_places(
        Paint::gradient("black, 20%, white").angle(0),
        &[(10, 0, 0.25), (20, 0, 0.5), (60, 0, 0.75)],
    );
    assert_places(Paint::gradient("black 20%, white 40%, black 40%").angle(0), &[(30, 0, 0.5), (41, 0, 0.0)]);
    // A Catmull-Rom spline with both ends doubled is t/2 + 3t²/2 − t³.
    assert_places(grey().smoothness(1), &[(20, 0, 0.152), (50, 0, 0.5), (90, 0, 0.936)]);
    assert_places(grey().color_space(ColorSpace::SrgbLinear), &[(50, 0, 0.7354)]);
    assert_places(grey().color_space(ColorSpace::Oklab), &[(50, 0, 0.3886)]);
}

#[test]
fn opacities_have_stops_of_their_own_and_leave_the_colours_alone() {
    let pixels = filled(Paint::gradient("red, blue").angle(0).opacities("1 50%, 0"));
    assert_color(pixels.at(40, 0), [153, 0, 102, 255]);
    assert_color(pixels.at(75, 0), [64, 0, 191, 128]);
}

#[test]
fn a_gradient_follows_the_words() {
    for words in ["II", "I I I I I"] {
        let pixels = alone(word(words).fill(Paint::gradient("red, blue").angle(0)));
        let [left, _, right, _] = pixels.bounds_of(|pixel| pixel[3] == 255);
        assert!(pixels.at(left, 110)[0] > 235 && pixels.at(right - 1, 110)[2] > 235, "{words}");
    }
}

#[test]
fn mistakes_in_stops_are_named() {
    let cases = [
        (Paint::gradient("red 12px, blue"), "fill.gradient", "\"12px\" is not a place"),
        (Paint::gradient("red blue 4% x"), "fill.gradient", "comma"),
        (Paint::gradient(""), "fill.gradient", "from 1 to 256"),
        (grey().opacities("1, 2"), "fill.opacities", "from 0 to 1"),
        (grey().darken(0.5), "fill.darken", "unknown key"),
    ];
    for (paint, key, cause) in cases {
        assert_says(refusal(scene(9, 9).layer(Shape::rect().fill(paint))), &[key, cause]);
    }
}

fn stripes() -> Paint {
    Pixels::from_fn(3, 1, |x, _| [x as u8 * 120, 0, 0, 255]).picture().into()
}

#[test]
fn fixed_tiles_start_from_the_canvas_and_turned_ones_from_their_corner() {
    let reds =
        |pixels: Pixels, [dx, dy]: [i32; 2]| [0, 1, 2, 3].map(|step| pixels.at(step * dx, step * dy)[0]);
    assert_eq!(reds(filled(stripes().fixed(true)), [1, 0]), [240, 0, 120, 240]);
    assert_eq!(reds(filled(stripes().tile_angle(90)), [0, 1]), [0, 120, 240, 0]);
    // Enlarged, a tile's first pixel mixes with the last of its neighbour.
    assert_eq!(
        reds(filled(stripes().fixed(true).tile_scale(2).tile_offset(20, 0)), [1, 0]),
        [60, 30, 90, 150]
    );
}
