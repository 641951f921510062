//! Compares `from_photoshop` with a slow reference for how Photoshop draws. The reference shares no formula
//! with it: it blurs with a tent filter, grows shapes by whole pixels, and counts the light's angle
//! anticlockwise.

use glyphshade::*;

use crate::support::*;

const WIDTH: i32 = 150;
const HEIGHT: i32 = 130;

/// A value from 0 to 1 for each pixel. Beyond the border, the value is that of the corner, which no effect
/// reaches.
struct Field(Vec<f64>);

impl Field {
    fn new(value: impl Fn(i32, i32) -> f64) -> Self {
        Self((0..WIDTH * HEIGHT).map(|i| value(i % WIDTH, i / WIDTH)).collect())
    }

    fn at(&self, x: i32, y: i32) -> f64 {
        let is_within = (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y);
        self.0[if is_within { (y * WIDTH + x) as usize } else { 0 }]
    }

    fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(|x, y| change(self.at(x, y)))
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(|x, y| self.at(x, y) * other.at(x, y))
    }

    /// Grows a field that holds only 0 and 1 by `radius` pixels.
    fn grown(&self, radius: i32) -> Self {
        let steps: Vec<_> =
            (-radius..=radius).flat_map(|i| (-radius..=radius).map(move |j| (i, j))).collect();
        Self::new(|x, y| {
            let painted = steps.iter().filter(|(i, j)| self.at(x + i, y + j) > 0.0);
            let nearest = painted.map(|&(i, j)| f64::from(i).hypot(j.into())).fold(f64::MAX, f64::min);
            (f64::from(radius) + 1.0 - nearest).clamp(0.0, 1.0)
        })
    }

    /// Grows the field as `grown` does, but finds the true area that each pixel has covered. The two differ
    /// only round corners.
    fn grown_exactly(&self, radius: i32) -> Self {
        const SAMPLES: i32 = 24;
        let (inner, outer) = (self.grown((radius - 1).max(0)), self.grown(radius + 2));
        Self::new(|x, y| {
            if inner.at(x, y) == outer.at(x, y) {
                return inner.at(x, y);
            }
            let steps = (-radius..=radius).flat_map(|i| (-radius..=radius).map(move |j| (i, j)));
            let painted: Vec<_> = steps.filter(|(i, j)| self.at(x + i, y + j) > 0.0).collect();
            let gap = |sample: i32, pixel: i32| {
                (((f64::from(sample) + 0.5) / f64::from(SAMPLES) - 0.5 - f64::from(pixel)).abs() - 0.5)
                    .max(0.0)
            };
            let is_within = |sample: &i32| {
                let square = |&(i, j): &(i32, i32)| {
                    gap(sample % SAMPLES, i).powi(2) + gap(sample / SAMPLES, j).powi(2)
                };
                painted.iter().any(|step| square(step) <= f64::from(radius * radius))
            };
            (0..SAMPLES * SAMPLES).filter(is_within).count() as f64 / f64::from(SAMPLES * SAMPLES)
        })
    }

    /// Blurs the field with a tent filter that falls to zero at `reach` pixels.
    fn tent(&self, reach: i32) -> Self {
        let weight = |k: i32| f64::from(reach - k.abs()) / f64::from(reach * reach);
        let across = Self::new(|x, y| (-reach..=reach).map(|k| weight(k) * self.at(x + k, y)).sum());
        Self::new(|x, y| (-reach..=reach).map(|k| weight(k) * across.at(x, y + k)).sum())
    }

    /// Spread is the share of Size, in per cent, that is solid.
    fn softened(&self, spread: f64, size: f64) -> Self {
        let solid = (size * spread / 100.0).round() as i32;
        self.grown(solid).tent(size as i32 - solid)
    }

    /// Moves the field away from the light, by whole pixels.
    fn cast(&self, angle: f64, distance: f64) -> Self {
        let (sin, cos) = angle.to_radians().sin_cos();
        let [dx, dy] = [-distance * cos, distance * sin].map(|step| step.round() as i32);
        Self::new(|x, y| self.at(x - dx, y - dy))
    }
}

/// Returns a letter L whose edges lie on whole pixels.
fn shape() -> Shape {
    Shape::path("M0 0h30v36h50v24h-80z").at(35, 35).anchor(Anchor::TopLeft)
}

fn inside() -> Field {
    Field::new(|x, y| f64::from((35..115).contains(&x) && (35..95).contains(&y) && (x < 65 || y >= 71)))
}

fn outside() -> Field {
    inside().map(|value| 1.0 - value)
}

/// Compares the red channel, on black, where either picture has some. The bounds are on the mean and the
/// worst difference, in levels, and lie just above what the Gaussian and exact edges make of it.
#[track_caller]
fn assert_matches(layer: Shape, reference: &Field, (mean_bound, worst_bound): (f64, f64)) {
    let drawn = draw(scene(WIDTH as u32, HEIGHT as u32).background("black").layer(layer));
    let pairs = drawn.rgba.iter().zip(&reference.0).map(|(pixel, want)| (f64::from(pixel[0]), want * 255.0));
    let errors: Vec<_> =
        pairs.filter(|(got, want)| got + want > 0.5).map(|(got, want)| (got - want).abs()).collect();
    let (mean, worst) =
        (errors.iter().sum::<f64>() / errors.len() as f64, errors.iter().copied().fold(0.0, f64::max));
    assert!(mean <= mean_bound && worst <= worst_bound, "mean {mean:.2}, worst {worst:.2}");
}

fn blue(effect: impl Into<Effect>) -> Shape {
    shape().fill("blue").effect(effect)
}

/// Each shadow is Photoshop's Angle, Distance, Spread and Size.
const SHADOWS: [(f64, f64, f64, f64); 4] =
    [(120.0, 8.0, 0.0, 10.0), (90.0, 5.0, 25.0, 16.0), (-37.0, 5.0, 50.0, 12.0), (180.0, 3.0, 0.0, 5.0)];

#[test]
fn shadows() {
    for (angle, distance, spread, size) in SHADOWS {
        let reference = |caster: Field| caster.softened(spread, size).cast(angle, distance);
        let shadow = DropShadow::from_photoshop(angle, distance, spread, size).color("red");
        // The layer knocks its shadow out, and its stroke casts none.
        let unseen = Stroke::new().width(6).color("#0000ff01");
        let layer = blue(shadow).fill_opacity(0).effect(unseen);
        assert_matches(layer, &reference(inside()).times(&outside()), (2.0, 9.0));
        let shadow = InnerShadow::from_photoshop(angle, distance, spread, size).color("red");
        assert_matches(blue(shadow), &reference(outside()).times(&inside()), (2.0, 9.0));
    }
}

#[test]
fn glows() {
    for (spread, size, range) in [(0.0, 10.0, 50.0), (20.0, 15.0, 100.0), (25.0, 12.0, 75.0)] {
        let reference =
            |source: Field| source.softened(spread, size).map(|value| (value * 100.0 / range).min(1.0));
        let glow = OuterGlow::from_photoshop(spread, size, range).color("red");
        assert_matches(blue(glow), &reference(inside()).times(&outside()), (3.2, 13.0));
        let glow = InnerGlow::from_photoshop(spread, size, range).color("red");
        assert_matches(blue(glow), &reference(outside()).times(&inside()), (3.2, 13.0));
    }
}

#[test]
fn satin() {
    for (angle, distance, size) in [(120.0, 8.0, 10.0), (37.0, 5.0, 14.0)] {
        let [ahead, behind] =
            [distance, -distance].map(|distance| inside().tent(size as i32).cast(angle, distance));
        let reference = Field::new(|x, y| (ahead.at(x, y) - behind.at(x, y)).abs()).times(&inside());
        let satin = Satin::from_photoshop(angle, distance, size).color("red").blend(Blend::Normal).opacity(1);
        assert_matches(blue(satin), &reference, (3.2, 13.0));
    }
}

#[test]
fn bevel() {
    for (depth, size, angle, altitude) in [(100.0, 8.0, 120.0, 30.0), (250.0, 6.0, -20.0, 55.0)] {
        let height = inside().tent(size as i32).map(|value| value * size * depth / 100.0);
        let ((sin, cos), (up, level)) =
            (f64::to_radians(angle).sin_cos(), f64::to_radians(altitude).sin_cos());
        let reference = Field::new(|x, y| {
            let east = (height.at(x + 1, y) - height.at(x - 1, y)) / 2.0;
            let north = (height.at(x, y - 1) - height.at(x, y + 1)) / 2.0;
            let light =
                (up - level * (east * cos + north * sin)) / (1.0 + east * east + north * north).sqrt();
            // White screens and black multiplies, each at 75%.
            let (highlight, shadow) =
                (((light - up) / (1.0 - up)).max(0.0), ((up - light) / up).clamp(0.0, 1.0));
            0.4 + 0.75 * (0.6 * highlight - 0.4 * shadow)
        });
        let layer = shape().fill("#666").effect(Bevel::from_photoshop(depth, size, angle, altitude));
        assert_matches(layer, &reference.times(&inside()), (2.5, 40.0));
    }
}

#[test]
fn strokes_and_overlays() {
    use StrokePosition::{Center, Inside, Outside};
    for (position, outward, inward) in [(Outside, 6, 0), (Inside, 0, 6), (Center, 3, 3)] {
        let reference = inside().grown(outward).times(&outside().grown(inward));
        let exact = inside().grown_exactly(outward).times(&outside().grown_exactly(inward));
        let stroked = || blue(Stroke::from_photoshop(6.0, position).color("red"));
        assert_matches(stroked(), &exact, (0.1, 5.0));
        // Photoshop's corners are not quite circles, and ours may differ from them as a circle does.
        let apart = reference.0.iter().zip(&exact.0).map(|(a, b)| (a - b).abs() * 255.0).fold(0.0, f64::max);
        assert_matches(stroked(), &reference, (1.0, apart + 5.0));
    }
    let layer = shape().fill("#ccc").effect(Overlay::from_photoshop(Blend::Multiply, "#333", 25.0));
    assert_matches(layer, &inside().map(|value| value * (0.75 * 0.8 + 0.25 * 0.8 * 0.2)), (0.6, 0.6));
}
