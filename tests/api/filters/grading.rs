//! The filters that come from Photoshop's adjustments, each against a slow reference in doubles.

use color::{ColorSpace, Hsl, Srgb, XyzD50};

use super::filtered;
use super::references::{Rgb, dot, luma, mix};
use crate::support::Pixels;

/// Checks a filter on 16 levels of each channel, in all their combinations.
#[track_caller]
fn assert_matches(filter: &str, reference: impl Fn(Rgb) -> Rgb) {
    let levels = |x: i32, y: i32| [x % 16, y % 16, x / 16 + y / 16 * 4].map(|step| f64::from(step) / 15.0);
    let pixel = |[r, g, b]: Rgb| [r, g, b, 1.0].map(|channel| (channel * 255.0).round() as u8);
    let got = filtered(&Pixels::from_fn(64, 64, |x, y| pixel(levels(x, y))), filter);
    let (_, worst) = got.difference(&Pixels::from_fn(64, 64, |x, y| pixel(reference(levels(x, y)))));
    assert!(worst <= 1.0, "{filter} is off by {worst} levels");
}

fn convert(function: fn([f32; 3]) -> [f32; 3], color: Rgb) -> Rgb {
    function(color.map(|channel| channel as f32)).map(f64::from)
}

fn light(color: Rgb) -> Rgb {
    convert(Srgb::to_linear_srgb, color)
}

fn encoded(light: Rgb) -> Rgb {
    convert(Srgb::from_linear_srgb, light.map(|channel| channel.clamp(0.0, 1.0)))
}

/// Returns the hue in degrees, and the saturation and the lightness from 0 to 1.
fn hsl(color: Rgb) -> Rgb {
    let [hue, saturation, lightness] = convert(Srgb::convert::<Hsl>, color);
    [hue.rem_euclid(360.0), saturation / 100.0, lightness / 100.0]
}

fn from_hsl([hue, saturation, lightness]: Rgb) -> Rgb {
    convert(Hsl::convert::<Srgb>, [hue.rem_euclid(360.0), saturation.min(1.0) * 100.0, lightness * 100.0])
}

fn lowest_and_highest([r, g, b]: Rgb) -> (f64, f64) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// Follows SetLum and ClipColor in the W3C's "Compositing and Blending".
fn with_luma(color: Rgb, wanted: f64) -> Rgb {
    let shifted = color.map(|channel| channel + wanted - luma(color));
    match lowest_and_highest(shifted) {
        (low, _) if low < -1e-9 => mix([wanted; 3], shifted, wanted / (wanted - low)),
        (_, high) if high > 1.0 + 1e-9 => mix([wanted; 3], shifted, (1.0 - wanted) / (high - wanted)),
        _ => shifted,
    }
}

/// Joins some points by straight lines.
fn along(points: &[(f64, f64)], x: f64) -> f64 {
    let pair = points.windows(2).find(|pair| x <= pair[1].0).unwrap();
    pair[0].1 + (pair[1].1 - pair[0].1) * (x - pair[0].0) / (pair[1].0 - pair[0].0)
}

#[test]
fn levels_have_an_output_range_and_a_channel() {
    assert_matches("levels(0.2 1 2 output=0.9 0.1 channel=blue)", |[r, g, b]| {
        [r, g, 0.9 - 0.8 * ((b - 0.2) / 0.8).max(0.0).sqrt()]
    });
}

#[test]
fn exposure_multiplies_light() {
    assert_matches("exposure(1 -0.05 0.8)", |color| {
        color.map(|c| (2.0 * c.powf(2.2) - 0.05).clamp(0.0, 1.0).powf(1.0 / 2.2 / 0.8))
    });
}

#[test]
fn brightness_and_contrast_bend_the_tones() {
    let brightened = |v: f64, amount: f64| {
        let slope = (amount / 1.1).exp2();
        let knee = 0.5 / slope;
        let t = (v - knee) / (1.0 - knee);
        let tangents = (t.powi(3) - 2.0 * t * t + t) * slope
            + (t.powi(3) - t * t) * (1.0 / (1.0 + 12.0 * (slope - 1.0))).max(0.1);
        if v < knee {
            v * slope
        } else {
            0.5 + 0.5 * (3.0 * t * t - 2.0 * t.powi(3)) + tangents * (1.0 - knee)
        }
    };
    assert_matches("brightness-contrast(1.3)", |color| color.map(|c| brightened(brightened(c, 1.0), 0.3)));
    assert_matches("brightness-contrast(-0.6) brightness-contrast(0.6)", |color| color);
    assert_matches("brightness-contrast(0 0.5)", |color| {
        color.map(|c| c - 0.76 * (0.5 - c) * c.min(1.0 - c))
    });
}

#[test]
fn colour_balance_is_levels_on_each_channel() {
    let levels = |v: f64, black: f64, white: f64, lift: f64| {
        ((v * 255.0 - black) / (white - black)).clamp(0.0, 1.0).powf((-lift).exp2())
    };
    let shifts = "0.4 0 -0.2 shadows=-0.3 0 0.1 highlights=0.2 -0.1 0";
    assert_matches(&format!("color-balance({shifts})"), |[r, g, b]| {
        [levels(r, 40.0, 225.0, 0.3), levels(g, 10.0, 255.0, -0.1), levels(b, 0.0, 245.0, -0.3)]
    });
    assert_matches(&format!("color-balance({shifts} keep_brightness=false)"), |[r, g, b]| {
        [levels(r, 30.0, 235.0, 0.35), levels(g, 0.0, 255.0, -0.05), levels(b, 0.0, 255.0, -0.15)]
    });
}

#[test]
fn hue_and_saturation_change_in_hsl() {
    for (turn, saturation, factor, ground) in [(100.0, 0.5, 2.0, 1.0), (-500.0, -0.4, 0.6, 0.0)] {
        let lightness = 0.6 * (ground - 0.5);
        assert_matches(&format!("hue-saturation({turn}deg {saturation} {lightness})"), |color| {
            let [h, s, l] = hsl(mix(color, [ground; 3], 0.3));
            from_hsl([h + turn, s * factor, l])
        });
    }
    assert_matches("colorize(200deg 0.4 -0.2)", |color| from_hsl([200.0, 0.4, hsl(color)[2] * 0.8]));
}

#[test]
fn a_range_of_hues_changes_by_its_weight() {
    assert_matches("hue-saturation(10deg reds=40deg -0.5 0.6 blues=0 0.5 -1 180 240 250 270)", |color| {
        let [hue, ..] = hsl(color);
        let red =
            along(&[(0.0, 1.0), (15.0, 1.0), (45.0, 0.0), (315.0, 0.0), (345.0, 1.0), (360.0, 1.0)], hue);
        let blue =
            along(&[(0.0, 0.0), (180.0, 0.0), (240.0, 1.0), (250.0, 1.0), (270.0, 0.0), (360.0, 0.0)], hue);
        let (low, high) = lowest_and_highest(color);
        let [_, s, l] = hsl(mix(mix(color, [high; 3], 0.6 * red), [low; 3], blue));
        from_hsl([hue + 10.0 + 40.0 * red, s * (1.0 - 0.5 * red + blue), l])
    });
}

#[test]
fn black_and_white_weighs_each_hue() {
    let gray = |color: Rgb| {
        let weights = [1.5, 0.6, 0.1, -0.5, 0.2, 0.9, 1.5];
        let (low, high) = lowest_and_highest(color);
        let weight = along(&Vec::from_iter((0..7).map(|i| (60.0 * i as f64, weights[i]))), hsl(color)[0]);
        (low + (high - low) * weight).clamp(0.0, 1.0)
    };
    assert_matches("black-and-white(1.5 0.6 0.1 -0.5 magentas=0.9)", |color| [gray(color); 3]);
    assert_matches("black-and-white(1.5 0.6 0.1 -0.5 0.2 0.9 tint=#c96)", |color| {
        with_luma([0.8, 0.6, 0.4], gray(color))
    });
}

#[test]
fn the_channel_mixer_can_mix_light() {
    assert_matches("channel-mixer(red=0.5 0.5 0 blue=0 0 2 -0.1 linear=true)", |color| {
        let [r, g, b] = light(color);
        encoded([(r + g) / 2.0, g, 2.0 * b - 0.1])
    });
}

#[test]
fn a_photo_filter_multiplies_xyz() {
    let xyz = |color: Rgb| convert(Srgb::convert::<XyzD50>, color);
    let through_glass = |color: Rgb| {
        let (glass, white) = (xyz([0.0, 0.4, 1.0]), xyz([1.0; 3]));
        let tinted = [0, 1, 2].map(|axis| xyz(color)[axis] * (0.4 + 0.6 * glass[axis] / white[axis]));
        encoded(convert(XyzD50::to_linear_srgb, tinted))
    };
    assert_matches("photo-filter(#06f 0.6 false)", through_glass);
    assert_matches("photo-filter(#06f 60%)", |color| with_luma(through_glass(color), luma(color)));
}

#[test]
fn vibrance_moves_pale_colours_most_and_spares_skin() {
    for (amount, saturation) in [(0.7_f64, 0.2), (-0.6, -0.3)] {
        assert_matches(&format!("vibrance({amount} {saturation})"), |color| {
            let (low, high) = lowest_and_highest(light(color));
            let purity = if high > 0.0 { 1.0 - low / high } else { 0.0 };
            let presence = 1.0 - (1.0 - 16.0 * high).max(0.0).powi(2);
            let headroom = (1.0 - (1.0 - purity * (1.0 - purity)).powi(2)) * (1.0 - high) * presence;
            let (chroma, brightness) = if amount > 0.0 {
                let hues = [(0.0, 1.0), (30.0, 1.0), (45.0, 0.0), (300.0, 0.0), (360.0, 1.0)];
                let skin = along(&hues, hsl(light(color))[0]) * (1.0 - purity * purity);
                let gain = amount + (amount * amount - amount) * skin;
                let boost = gain * (1.0 - 0.4857 * skin) * (1.0 - purity) * (1.0 - low) * presence / 1.2;
                (1.0 / (1.0 - boost), 1.0 + gain * headroom / 4.0)
            } else {
                let kept = 1.0 + amount * (1.0 - presence * (purity + purity * purity) / 2.0);
                (kept * (1.0 + amount / 4.0), 1.0 + amount * headroom)
            };
            let vibrant = mix([high; 3], light(color), chroma).map(|c| (c * brightness).clamp(0.0, 1.0));
            encoded(mix([dot(vibrant, [0.28804, 0.711874, 0.000086]); 3], vibrant, 1.0 + saturation))
        });
    }
}

#[test]
fn these_filters_also_follow_a_gradient_map() {
    assert_matches(
        "gradient-map(red, red) hue-saturation(120deg) levels(output=0 0.6 channel=green)",
        |_| [0.0, 0.6, 0.0],
    );
}
