//! Each filter against a slow reference, which follows its definition pixel by pixel in doubles.

use glyphshade::{Filter, Image};

use super::{HEIGHT, WIDTH, chart, filtered};
use crate::support::{Pixels, draw, scene};

/// Red, green and blue, from 0 to 1.
pub(super) type Rgb = [f64; 3];
type ColorFilter = fn(Rgb) -> Rgb;

pub(super) fn dot(a: Rgb, b: Rgb) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn luma(color: Rgb) -> f64 {
    dot(color, [0.3, 0.59, 0.11])
}

pub(super) fn mix(from: Rgb, to: Rgb, share: f64) -> Rgb {
    [0, 1, 2].map(|c| from[c] + (to[c] - from[c]) * share)
}

fn gray(color: Rgb) -> Rgb {
    [dot(color, [0.2126, 0.7152, 0.0722]); 3]
}

fn sepia(color: Rgb) -> Rgb {
    [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]].map(|row| dot(row, color))
}

fn hue_rotated(color: Rgb, degrees: f64) -> Rgb {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let turned =
        [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]].map(|row| dot(row, color));
    [0, 1, 2].map(|c| mix(gray(color), color, cos)[c] + sin * turned[c])
}

/// The natural cubic spline through (0, 0), (0.5, 0.7) and (1, 1), whose second derivative is −2.4 in the middle.
fn arch(x: f64) -> f64 {
    let from_end = x.min(1.0 - x);
    x + 0.6 * from_end - 0.8 * from_end.powi(3)
}

const COLOR_FILTERS: [(&str, ColorFilter); 14] = [
    ("brightness(1.4)", |color| color.map(|c| c * 1.4)),
    ("brightness(0.5)", |color| color.map(|c| c * 0.5)),
    ("contrast(1.6)", |color| color.map(|c| (c - 0.5) * 1.6 + 0.5)),
    ("invert(0.8)", |color| color.map(|c| c + (1.0 - 2.0 * c) * 0.8)),
    ("grayscale(0.7)", |color| mix(color, gray(color), 0.7)),
    ("saturate(180%)", |color| mix(gray(color), color, 1.8)),
    ("sepia(0.8)", |color| mix(color, sepia(color), 0.8)),
    ("hue-rotate(100deg)", |color| hue_rotated(color, 100.0)),
    ("levels(0.1 0.9 0.8)", |color| color.map(|c| ((c - 0.1) / 0.8).max(0.0).powf(1.25))),
    ("curves(0 0, 0.5 0.7, 1 1)", |color| color.map(arch)),
    ("curves(0 0, 0.5 0.7, 1 1, channel=green)", |[r, g, b]| [r, arch(g), b]),
    ("channel-mixer(red=0 0.5 1 -0.2 blue=1 0 0)", |[r, g, b]| [0.5 * g + b - 0.2, g, r]),
    ("gradient-map(blue, yellow)", |color| mix([0.0, 0.0, 1.0], [1.0, 1.0, 0.0], luma(color))),
    ("gradient-map(black, red 50%, white)", |color| {
        let twice = 2.0 * luma(color);
        [twice, twice - 1.0, twice - 1.0]
    }),
];

/// The chart, which goes on in mirror image.
pub(super) struct Mirrored(Pixels);

impl Mirrored {
    pub(super) fn at(&self, x: i32, y: i32) -> Rgb {
        let fold =
            |index: i32, length: i32| index.rem_euclid(2 * length).min((-1 - index).rem_euclid(2 * length));
        let [r, g, b, _] = self.0.at(fold(x, WIDTH), fold(y, HEIGHT)).map(|level| f64::from(level) / 255.0);
        [r, g, b]
    }

    fn between(&self, x: f64, y: f64) -> Rgb {
        let (left, top) = (x.floor() as i32, y.floor() as i32);
        let along = |y: i32| mix(self.at(left, y), self.at(left + 1, y), x - x.floor());
        mix(along(top), along(top + 1), y - y.floor())
    }
}

/// Makes opaque pixels of the chart's size.
pub(super) fn reference(color: impl Fn(&Mirrored, i32, i32) -> Rgb) -> Pixels {
    let chart = Mirrored(chart());
    Pixels::from_fn(WIDTH, HEIGHT, |x, y| {
        let [r, g, b] = color(&chart, x, y).map(|channel| (channel * 255.0).round() as u8);
        [r, g, b, 255]
    })
}

fn weighted_mean(samples: impl Iterator<Item = (Rgb, f64)>) -> Rgb {
    let mut sum = [0.0; 3];
    let mut total = 0.0;
    for (color, weight) in samples {
        sum = [0, 1, 2].map(|c| sum[c] + color[c] * weight);
        total += weight;
    }
    sum.map(|channel| channel / total)
}

/// Blurs a plane of the chart's size, which `at` gives at any pixel, and returns its rows one after another.
fn gaussian(sigma: f64, at: impl Fn(i32, i32) -> Rgb) -> Vec<Rgb> {
    let radius = (4.0 * sigma).ceil() as i32;
    let taps: Vec<_> =
        (-radius..=radius).map(|d| (d, (-0.5 * (f64::from(d) / sigma).powi(2)).exp())).collect();
    let across = |i: i32| {
        weighted_mean(taps.iter().map(|&(d, weight)| (at(i % WIDTH + d, i / WIDTH - radius), weight)))
    };
    let rows: Vec<_> = (0..WIDTH * (HEIGHT + 2 * radius)).map(across).collect();
    let down = |i: i32| {
        weighted_mean(taps.iter().map(|&(d, weight)| (rows[(i + (d + radius) * WIDTH) as usize], weight)))
    };
    (0..WIDTH * HEIGHT).map(down).collect()
}

#[track_caller]
pub(super) fn assert_within(filter: &str, want: &Pixels, levels: f64) {
    let (_, worst) = filtered(&chart(), filter).difference(want);
    assert!(worst <= levels, "{filter} is off by {worst} levels");
}

#[test]
fn colour_filters_alone_in_pairs_and_all_together() {
    let pairs = COLOR_FILTERS.iter().flat_map(|&first| COLOR_FILTERS.map(|second| vec![first, second]));
    let chains = COLOR_FILTERS.map(|one| vec![one]).into_iter().chain(pairs).chain([COLOR_FILTERS.to_vec()]);
    for chain in chains {
        let step = |color: Rgb, (_, filter): &(&str, ColorFilter)| filter(color).map(|c| c.clamp(0.0, 1.0));
        let want = reference(|chart, x, y| chain.iter().fold(chart.at(x, y), step));
        assert_within(&String::from_iter(chain.iter().map(|(name, _)| *name)), &want, 1.0);
    }
}

#[test]
fn a_chain_is_rounded_once() {
    assert_within("brightness(0.02) saturate(1) brightness(50)", &chart(), 0.0);
}

#[test]
fn threshold_posterize_and_opacity() {
    let ramp = Pixels::from_fn(256, 1, |x, _| [x as u8, x as u8, x as u8, 255]);
    let of_ramp = |level: fn(i32) -> u8| Pixels::from_fn(256, 1, |x, _| [level(x), level(x), level(x), 255]);
    assert_eq!(filtered(&ramp, "threshold(0.4)"), of_ramp(|x| if x >= 102 { 255 } else { 0 }));
    assert_eq!(filtered(&ramp, "posterize(4)"), of_ramp(|x| (x / 64 * 85) as u8));
    assert_eq!(filtered(&ramp, "posterize(6)"), of_ramp(|x| (x * 6 / 256 * 51) as u8));
    for filter in ["opacity(0.4)", "opacity(0.8) gradient-map(#0008, #fff8) opacity(94%)"] {
        let want = Pixels::from_fn(256, 1, |x, _| [x as u8, x as u8, x as u8, 102]);
        filtered(&ramp, filter).assert_near(&want, 1.0);
    }
}

#[test]
fn blur_is_a_gaussian() {
    let source = Mirrored(chart());
    for (sigma, levels) in [(0.6, 2.0), (2.0, 2.0), (7.0, 2.0), (13.0, 3.0), (30.0, 3.0)] {
        let blurred = gaussian(sigma, |x, y| source.at(x, y));
        assert_within(
            &format!("blur({sigma}px)"),
            &reference(|_, x, y| blurred[(y * WIDTH + x) as usize]),
            levels,
        );
    }
}

#[test]
fn the_blur_of_a_layer_fades_at_its_sides() {
    let white = Pixels::from_fn(40, 30, |_, _| [255; 4]);
    for sigma in [2.0, 13.0, 30.0] {
        let layer = Image::from(white.picture()).in_box(21, 9, 40, 30).filter(format!("blur({sigma}px)"));
        let blurred = gaussian(sigma, |x, y| [f64::from(white.at(x - 21, y - 9)[3]); 3]);
        let want = Pixels::from_fn(WIDTH, HEIGHT, |x, y| {
            [255, 255, 255, blurred[(y * WIDTH + x) as usize][0].round() as u8]
        });
        draw(scene(96, 60).layer(layer)).assert_near(&want, 2.0);
    }
}

/// Whether a picture is known to be opaque may depend on the caches, and so must change no byte.
#[test]
fn opaque_pixels_need_not_be_known_as_such() {
    let wide = Pixels::from_fn(400, 20, |x, y| [x as u8, y as u8 * 9, 77, 255]);
    let mut pierced = wide.clone();
    pierced.rgba[399] = [0; 4];
    for filter in
        ["blur(1px)", "blur(5px)", "blur(25px)", "motion-blur(30px 20deg)", "pixelate()", "sharpen()"]
    {
        assert_eq!(
            filtered(&pierced, filter).crop(0, 0, 99, 20),
            filtered(&wide, filter).crop(0, 0, 99, 20),
            "{filter}"
        );
    }
}

#[test]
fn motion_blur_is_the_mean_along_the_part_of_a_line_within_the_picture() {
    for (length, (dx, dy)) in [(12.0, (1, 0)), (4.5, (0, 1)), (25.0, (-1, 1)), (500.0, (1, 1))] {
        let steps = length / f64::from(dx * dx + dy * dy).sqrt();
        let want = reference(|chart, x, y| {
            let is_within =
                |step: &i32| (0..WIDTH).contains(&(x + step * dx)) && (0..HEIGHT).contains(&(y + step * dy));
            let weight = |step: i32| (steps / 2.0 + 0.5 - f64::from(step.abs())).clamp(0.0, 1.0);
            weighted_mean(
                (-WIDTH..WIDTH)
                    .filter(is_within)
                    .map(|step| (chart.at(x + step * dx, y + step * dy), weight(step))),
            )
        });
        assert_within(&format!("motion-blur({length}px {}rad)", f64::from(dy).atan2(dx.into())), &want, 1.0);
    }
}

#[test]
fn a_slanting_motion_blur_is_only_a_little_softer() {
    for degrees in [30.0_f64, 110.0, -20.0] {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let want = reference(|chart, x, y| {
            let places = (0..96).map(|step| (f64::from(step) - 47.5) / 4.0);
            weighted_mean(
                places.map(|t| (chart.between(f64::from(x) + t * cos, f64::from(y) + t * sin), 1.0)),
            )
        });
        let got = filtered(&chart(), format!("motion-blur(24px {degrees}deg)"));
        let (mean, worst) = got.crop(14, 14, 68, 32).difference(&want.crop(14, 14, 68, 32));
        assert!(
            mean < 2.0 && worst <= 12.0,
            "at {degrees}° it is off by {mean} on average and {worst} at worst"
        );
    }
}

#[test]
fn pixelate_is_the_mean_of_each_square() {
    let want = reference(|chart, x, y| {
        let square = (0..49).map(|i| (x / 7 * 7 + i % 7, y / 7 * 7 + i / 7));
        weighted_mean(square.filter(|&(x, y)| x < WIDTH && y < HEIGHT).map(|(x, y)| (chart.at(x, y), 1.0)))
    });
    assert_within("pixelate(7px)", &want, 1.0);
}

#[test]
fn rgb_split_and_displace_move_pixels() {
    let moved = |chart: &Mirrored, x: i32, y: i32, share: f64| {
        chart.between(f64::from(x) - 4.5 * share, f64::from(y) + 2.0 * share)
    };
    let split =
        reference(|chart, x, y| [moved(chart, x, y, 1.0)[0], chart.at(x, y)[1], moved(chart, x, y, -1.0)[2]]);
    assert_within("rgb-split(4.5px -2px)", &split, 1.0);

    let displaced = reference(|chart, x, y| {
        let above_gray = luma(chart.at(x, y)) * 255.0 - 128.0;
        moved(chart, x, y, above_gray / if above_gray > 0.0 { 127.0 } else { 128.0 })
    });
    filtered(&chart(), Filter::displace(chart().picture(), 4.5, -2)).assert_near(&displaced, 1.0);
    assert_within("displace(gray 9 9) displace(transparent 9 9)", &chart(), 0.0);
}

#[test]
fn sharpen_is_an_unsharp_mask() {
    let source = Mirrored(chart());
    let soft = gaussian(1.5, |x, y| source.at(x, y));
    let want = reference(|chart, x, y| mix(chart.at(x, y), soft[(y * WIDTH + x) as usize], -0.8));
    assert_within("sharpen(0.8 1.5px)", &want, 2.0);
}

#[test]
fn a_vignette_is_a_smooth_step_on_an_ellipse() {
    let want = reference(|chart, x, y| {
        let squared =
            |place: i32, side: i32| 2.0 * ((f64::from(place) + 0.5) / f64::from(side) - 0.5).powi(2);
        let t = ((squared(x, WIDTH) + squared(y, HEIGHT) - 0.1) / 0.9).clamp(0.0, 1.0);
        mix(chart.at(x, y), [0.0; 3], 0.7 * t * t * (3.0 - 2.0 * t))
    });
    assert_within("vignette(0.7)", &want, 1.0);
}

/// Filters a flat grey, and returns the result's levels.
fn levels_of_flat(level: u8, filter: &str) -> Vec<f64> {
    let flat = Pixels::from_fn(200, 200, |_, _| [level, level, level, 255]);
    filtered(&flat, filter).rgba.iter().map(|pixel| f64::from(pixel[0])).collect()
}

fn mean(levels: &[f64]) -> f64 {
    levels.iter().sum::<f64>() / levels.len() as f64
}

#[test]
fn halftone_dots_are_round_and_keep_the_tone() {
    for filter in ["halftone(3px 20deg)", "halftone(10px 30deg)"] {
        for level in [20, 60, 128, 200, 245] {
            let got = mean(&levels_of_flat(level, filter));
            assert!((got - f64::from(level)).abs() < 2.55, "{filter} turns {level} into {got}");
        }
        for level in [0, 255] {
            assert!(levels_of_flat(level, filter).iter().all(|&got| got == f64::from(level)));
        }
    }
    let radius = 20.0 * (0.4 / std::f64::consts::PI).sqrt();
    for (index, got) in (0..).zip(levels_of_flat(153, "halftone(20px 0deg)")) {
        let distance = (f64::from(index % 20) - 9.5).hypot(f64::from(index / 200 % 20) - 9.5);
        assert!((got - 255.0 * (distance - radius + 0.5).clamp(0.0, 1.0)).abs() < 4.0);
    }
}

#[test]
fn grain_keeps_the_tone_and_has_its_stated_strength_at_any_size() {
    for filter in ["grain(0.4)", "grain(0.4 2.5px)"] {
        for level in [0, 64, 128, 255] {
            let changes: Vec<_> =
                levels_of_flat(level, filter).iter().map(|got| got - f64::from(level)).collect();
            let deviation = mean(&Vec::from_iter(changes.iter().map(|change| change * change))).sqrt();
            let want = 0.4 * 0.15 * 2.0 * (f64::from(level) * f64::from(255 - level)).sqrt();
            assert!(
                mean(&changes).abs() < 1.0 && (deviation - want).abs() <= 0.05 * want,
                "{filter} on {level}"
            );
        }
    }
}
