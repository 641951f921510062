use glyphshade::{Layer, Paint, Pattern, Shape, Warp, WarpStyle};

use super::{assert_fixed_to_layer, supersampled};
use crate::support::*;

const RANDOM: [Pattern; 4] = [Pattern::Clouds, Pattern::Ridges, Pattern::Cells, Pattern::Grain];
const REGULAR: [Pattern; 4] = [Pattern::Lines, Pattern::Dots, Pattern::Checker, Pattern::Rays];

fn sheet(side: u32, paint: Paint) -> Pixels {
    draw(scene(side, side).layer(Shape::rect().fill(paint)))
}

/// Returns the mean of the red channel, from 0 to 1.
fn mean(pixels: &Pixels) -> f64 {
    pixels.rgba.iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum::<f64>() / pixels.rgba.len() as f64
}

#[test]
fn a_hard_stop_covers_its_share_at_any_detail() {
    for pattern in RANDOM.into_iter().chain([Pattern::Lines, Pattern::Dots]) {
        for (detail, percent) in [(1, 15), (1, 90), (3, 40)] {
            let stops = format!("white {percent}%, black {percent}%");
            let share =
                mean(&sheet(240, Paint::pattern(pattern).size(9).angle(10).detail(detail).stops(stops)));
            assert!((share - f64::from(percent) / 100.0).abs() < 0.03, "{pattern:?} {detail}: {share}");
        }
    }
}

#[test]
fn hard_stops_and_thin_lines_are_antialiased() {
    for pattern in RANDOM.into_iter().chain(REGULAR) {
        for stops in ["black 40%, white 40%", "black 3%, white 3%, white 97%, black 97%"] {
            let layer = Shape::rect()
                .fill(Paint::pattern(pattern).size(22).angle(20).detail(1).count(6).stops(stops));
            let (mean, worst) =
                supersampled(48, 48, layer.clone(), 1).difference(&supersampled(48, 48, layer, 6));
            // Jagged edges would differ by 128 levels or more.
            assert!(mean < 2.5 && worst < 110.0, "{pattern:?} {stops}: {mean} {worst}");
        }
    }
}

#[test]
fn a_pattern_too_fine_to_draw_is_its_mean_colour() {
    for pattern in RANDOM.into_iter().chain([Pattern::Lines, Pattern::Dots]) {
        let paint = Paint::pattern(pattern).size(1e-9).detail(8).stops("black 25%, white 25%");
        sheet(20, paint).assert_near(&Pixels::from_fn(20, 20, |_, _| [191, 191, 191, 255]), 1.0);
    }
}

#[test]
fn a_pattern_is_fixed_to_its_layer() {
    for pattern in RANDOM.into_iter().chain(REGULAR) {
        let paint = Paint::pattern(pattern).size_xy(30, 21).angle(15).stops("red 40%, blue 40%, gold");
        let shape = |x, y| Shape::rect().in_box(x, y, 120, 70).fill(paint.clone());
        assert_fixed_to_layer(|x, y| shape(x, y).rotate(8).into());
        assert_fixed_to_layer(|x, y| shape(x, y).warp(Warp::new(WarpStyle::Flag).bend(0.3)).into());
    }
}

#[test]
fn the_seed_chooses_a_random_pattern() {
    for pattern in RANDOM {
        let [first, second] = [1, 2].map(|seed| sheet(60, Paint::pattern(pattern).size(6).seed(seed)));
        assert!(first.difference(&second).0 > 50.0, "{pattern:?}");
    }
}

#[test]
fn a_checker_starts_at_the_corner_and_rays_are_counted() {
    let checker = sheet(20, Paint::pattern(Pattern::Checker).size(5));
    let square = |x: i32, y: i32| if (x / 5 + y / 5) % 2 == 0 { [0, 0, 0, 255] } else { [255; 4] };
    assert_eq!(checker, Pixels::from_fn(20, 20, square));

    let rays = sheet(100, Paint::pattern(Pattern::Rays).count(7).stops("black 50%, white 50%"));
    let is_dark = |degrees: i32| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        rays.at((50.0 + 45.0 * cos) as i32, (50.0 + 45.0 * sin) as i32)[0] < 128
    };
    assert_eq!((0..90).filter(|step| is_dark(4 * step) && !is_dark(4 * step + 4)).count(), 7);
}

#[test]
fn a_flag_and_a_line_of_text_give_the_table() {
    let line = "pattern=dots size=8 5 angle=30 gradient=red 40%, navy 40%";
    let want = sheet(40, Paint::pattern(Pattern::Dots).size_xy(8, 5).angle(30).stops("red 40%, navy 40%"));
    assert_eq!(sheet(40, line.into()), want);
    assert_eq!(draw(scene(40, 40).layer(Layer::from(Shape::rect()).set("fill", line).unwrap())), want);
}

#[test]
fn an_opaque_pattern_masks_by_its_luma() {
    let clouds = Paint::pattern(Pattern::Clouds);
    let masked =
        draw(scene(40, 40).background("black").layer(Shape::rect().fill("white").masked_by(clouds.clone())));
    masked.assert_near(&sheet(40, clouds), 1.0);
}

#[test]
fn values_are_coloured_as_a_gradient_is_but_with_no_dark_fringe() {
    // The first half of a period of lines runs through the values from 0 to 1.
    let strip = |paint: Paint| draw(scene(4, 200).layer(Shape::rect().fill(paint)));
    let lines = || Paint::pattern(Pattern::Lines).size(400);
    let stops = "red, gold 20%, 30%, teal 50%, black 50%, white 90%, navy";
    for smoothness in [0, 1] {
        let want = strip(Paint::gradient(stops).smoothness(smoothness));
        // A gradient table takes each pixel's colour from its corner, which is half a pixel earlier.
        strip(lines().offset(0, 0.0025).stops(stops).smoothness(smoothness)).assert_near(&want, 2.0);
    }
    strip(lines().stops("transparent, white"))
        .assert_near(&strip("linear-gradient(#fff0, white)".into()), 1.0);
}

#[test]
fn a_background_needs_no_size() {
    let clouds = Paint::pattern(Pattern::Clouds);
    assert_eq!(draw(scene(40, 40).background(clouds.clone())), sheet(40, clouds.size(40)));
}

#[test]
fn bad_keys_are_refused_by_name() {
    let clouds = || Paint::pattern(Pattern::Clouds);
    for (paint, words) in [
        (clouds().size(0), ["size", "above 0"]),
        (clouds().detail(9), ["detail", "1 to 8"]),
        ("pattern=cloud".into(), ["pattern", "clouds"]),
    ] {
        assert_says(refusal(scene(9, 9).layer(Shape::rect().fill(paint))), &words);
    }
}
