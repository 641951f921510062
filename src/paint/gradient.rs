//! A gradient spread over a layer, and its colours at any pixel.
//!
//! The colour is the first stop's plus a clamped ramp for each later one. That needs no table, so it is
//! exact at any size, and a hard stop is antialiased by making its ramp one pixel wide.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use fearless_simd::Simd;

use super::block::{Block, LANES, Lanes, PARTS, get, lanes, put};
use super::chord::GradientShape;
use super::color::{Rgba, pixel};
use super::fill::ReferenceBox;
use super::gradient_syntax::{Form, Gradient, Radii};
use super::stops::{LengthPercentage, positioned};
use super::stripes::Stripes;
use crate::budget::{self, Cost, rates};
use crate::cpu::simd::{max, min, unit};
use crate::deform::Inverse;
use crate::geometry::{Affine, Point, Rect, Region, Vec2, direction, rotation};
use crate::mask::Field;
use crate::picture::{Canvas, Patch};

/// With more ramps than this, it pays to look for those that matter to a block.
const FEW_RAMPS: usize = 8;

#[derive(Clone, Copy)]
enum Measure {
    Across,
    Mirrored,
    Radius,
    Diamond,
    Turn,
}

pub(crate) struct Shader {
    /// From the canvas back to the layer, if `to_unit` cannot hold that.
    inverse: Option<Inverse>,
    /// From there to a space in which `measure` runs from 0 to 1.
    to_unit: Affine,
    measure: Measure,
    /// The start and length of what repeats.
    period: Option<(f32, f32)>,
    first: Rgba,
    /// Each ramp's start, one over its width, and its change of colour.
    ramps: Vec<(f32, f32, Rgba)>,
    pub(super) opaque: bool,
}

impl Gradient {
    /// Spans the box, and is valid in `region`.
    pub(super) fn shader(&self, paint_box: &ReferenceBox, em: f64, region: Region) -> Shader {
        let canvas = self.canvas.map(|rect| ReferenceBox { rect, ..ReferenceBox::default() });
        let paint_box = canvas.as_ref().unwrap_or(paint_box);
        let (frame, affine) = (paint_box.rect, paint_box.map.affine());
        let size = Vec2::new(frame.width().max(1e-3), frame.height().max(1e-3));
        let place = |[x, y]: [LengthPercentage; 2]| Vec2::new(x.along(size.x, em), y.along(size.y, em));
        let linear = |way: Vec2| {
            let length = (size.x * way.x).abs() + (size.y * way.y).abs();
            let along = Affine::new([way.x / length, 0.0, way.y / length, 0.0, 0.5, 0.0]);
            (Measure::Across, along * Affine::translate(-size / 2.0), length)
        };
        let (measure, to_unit, length) = match &self.form {
            Form::Angled(degrees) => linear(direction(degrees - 90.0)),
            // CSS has the middle colour run through the other two corners.
            Form::Towards(side) => linear(Vec2::new(side.x * size.y, side.y * size.x).normalize()),
            Form::Radial { circle, radii, centre } => {
                let radii = radii.resolve(*circle, place(*centre), size, em);
                (
                    Measure::Radius,
                    Affine::scale_non_uniform(1.0 / radii.x, 1.0 / radii.y)
                        * Affine::translate(-place(*centre)),
                    radii.x,
                )
            }
            Form::Conic { from, centre } => (
                Measure::Turn,
                rotation(-from, Point::ZERO) * Affine::translate(-place(*centre)),
                size.hypot() * 2.0,
            ),
            Form::Chord(chord) => {
                let (to_unit, length) = chord.to_unit(size.to_size(), em);
                match chord.shape {
                    GradientShape::Linear => (Measure::Across, to_unit, length),
                    GradientShape::Reflected => (Measure::Mirrored, to_unit, length),
                    GradientShape::Radial => (Measure::Radius, to_unit, length),
                    GradientShape::Diamond => (Measure::Diamond, to_unit, length),
                    GradientShape::Conic => {
                        (Measure::Turn, rotation(-90.0, Point::ZERO) * to_unit, size.hypot() * 2.0)
                    }
                }
            }
        };
        let stops = positioned(&self.stops, length, em);
        let (start, end) = (stops[0].0, stops[stops.len() - 1].0);
        let ramp = |pair: &[(f64, Rgba)]| {
            // The short pieces of a curve keep their widths, or it would be blurred.
            let is_piece = matches!(self.form, Form::Chord(_)) && pair[1].0 - pair[0].0 > 1e-3;
            let width = (pair[1].0 - pair[0].0).max(if is_piece { 0.0 } else { 1.0 / length });
            let change = std::array::from_fn(|c| pair[1].1[c] - pair[0].1[c]);
            (((pair[0].0 + pair[1].0 - width) / 2.0) as f32, (1.0 / width) as f32, change)
        };
        let mut ramps: Vec<_> = stops.windows(2).filter(|pair| pair[0].1 != pair[1].1).map(ramp).collect();
        let (mut first, last) = (stops[0].1, stops[stops.len() - 1].1);
        let repeats = self.repeats && (end - start) * length > 1e-3;
        if repeats {
            // The joint between two periods is a hard stop too.
            ramps.extend([start, end].map(|joint| ramp(&[(joint, last), (joint, first)])));
            first = last;
        }
        Shader {
            to_unit: to_unit
                * Affine::translate(-frame.origin().to_vec2())
                * affine.unwrap_or_default().inverse(),
            inverse: affine.is_none().then(|| Inverse::new(&paint_box.map, frame, region)),
            period: repeats.then_some((start as f32, (end - start) as f32)),
            opaque: stops.iter().all(|(_, color)| color[3] == 1.0),
            measure,
            first,
            ramps,
        }
    }

    /// Its colours at `places` from 0 to 1, along a line of this length.
    pub(super) fn along(&self, places: &Field, length: f64, em: f64) -> Patch {
        const STEPS: usize = 1024;
        let line =
            ReferenceBox { rect: Rect::new(0.0, 0.0, length.max(1.0), 1.0), ..ReferenceBox::default() };
        let (straight, region) =
            (Self { form: Form::Angled(90.0), canvas: None, ..self.clone() }, places.region());
        let shader = straight.shader(&line, em, region);
        let color = |step: usize| pixel(shader.color_at(step as f32 / STEPS as f32));
        let table: Vec<_> = (0..=STEPS).map(color).collect();
        let look_up = |y: i32, row: &mut [[u8; 4]]| {
            for (out, &place) in row.iter_mut().zip(places.row(y)) {
                *out = table[(unit(place) * STEPS as f32 + 0.5) as usize];
            }
        };
        budget::charge(rates::LOOKUP_PIXEL * region.area());
        Canvas::from_rows(region, shader.opaque, look_up).finish()
    }
}

impl Radii {
    fn resolve(&self, circle: bool, centre: Vec2, size: Vec2, em: f64) -> Vec2 {
        let radii = match *self {
            Self::Given(ref radii) if circle => Vec2::splat(radii[0].along(size.x, em)),
            Self::Given(ref radii) => Vec2::new(radii[0].along(size.x, em), radii[1].along(size.y, em)),
            Self::To { farthest, corner } => {
                let pick =
                    |a: f64, b: f64| if farthest { a.abs().max(b.abs()) } else { a.abs().min(b.abs()) };
                let sides = Vec2::new(pick(centre.x, size.x - centre.x), pick(centre.y, size.y - centre.y));
                match (circle, corner) {
                    (true, true) => Vec2::splat(sides.hypot()),
                    (true, false) => Vec2::splat(pick(sides.x, sides.y)),
                    (false, true) => sides * std::f64::consts::SQRT_2,
                    (false, false) => sides,
                }
            }
        };
        Vec2::new(radii.x.max(1e-3), radii.y.max(1e-3))
    }
}

impl Shader {
    fn color_at(&self, mut place: f32) -> Rgba {
        if let Some((start, period)) = self.period {
            place = start + (place - start).rem_euclid(period);
        }
        let mut color = self.first;
        for (start, steepness, change) in &self.ramps {
            color = std::array::from_fn(|c| color[c] + change[c] * unit((place - start) * steepness));
        }
        color.map(unit)
    }

    /// What shading one pixel costs.
    pub(super) fn pixel_cost(&self) -> Cost {
        let unwarping = if self.inverse.is_some() { rates::UNWARPED_PIXEL } else { Cost::default() };
        rates::GRADIENT_PIXEL + rates::GRADIENT_RAMP_PIXEL * self.ramps.len() + unwarping
    }

    /// Its colours in `region`, if they do not change along a row.
    pub(super) fn stripes(&self, region: Region) -> Option<Stripes> {
        let [per_x, _, per_y, _, start, _] = self.to_unit.as_coeffs();
        let place = |y: i32| (start + per_y * (f64::from(y) + 0.5)) as f32;
        let place = |y: i32| match self.measure {
            Measure::Mirrored => place(y).abs(),
            _ => place(y),
        };
        let is_straight =
            self.inverse.is_none() && matches!(self.measure, Measure::Across | Measure::Mirrored);
        (is_straight && per_x.abs() < 1e-12).then(|| Stripes::new(region.rows(), |y| self.color_at(place(y))))
    }

    #[inline(never)]
    fn curved_row(&self, inverse: &Inverse, first: Point) -> (Lanes, Lanes) {
        let points: [Point; LANES] =
            std::array::from_fn(|i| self.to_unit * inverse.apply(first + (i as f64, 0.0)));
        (lanes(|i| points[i].x as f32), lanes(|i| points[i].y as f32))
    }

    /// The colour after the ramps that all these places are past, and those of the rest that any has reached.
    #[inline(never)]
    fn ramps_among(&self, places: &Lanes) -> (Rgba, &[(f32, f32, Rgba)]) {
        let (low, high) = places
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), &place| (min(low, place), max(high, place)));
        let (mut color, mut ramps) = (self.first, &self.ramps[..]);
        while let [(start, steepness, change), rest @ ..] = ramps
            && (low - start) * steepness >= 1.0
        {
            (color, ramps) = (std::array::from_fn(|c| color[c] + change[c]), rest);
        }
        (color, &ramps[..ramps.iter().rposition(|&(start, ..)| start < high).map_or(0, |last| last + 1)])
    }

    #[inline(always)]
    pub(super) fn shade<S: Simd>(&self, simd: S, x: i32, y: i32, block: &mut Block) {
        let first = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let (xs, ys) = match &self.inverse {
            Some(Inverse::Exact(homography)) => homography.apply_to_row(first, self.to_unit),
            Some(inverse) => self.curved_row(inverse, first),
            None => {
                let (start, [step_x, step_y, ..]) = (self.to_unit * first, self.to_unit.as_coeffs());
                (
                    lanes(|i| start.x as f32 + step_x as f32 * i as f32),
                    lanes(|i| start.y as f32 + step_y as f32 * i as f32),
                )
            }
        };
        let mut places = match self.measure {
            Measure::Across => xs,
            Measure::Mirrored => lanes(|i| xs[i].abs()),
            Measure::Diamond => lanes(|i| xs[i].abs() + ys[i].abs()),
            Measure::Radius => lanes(|i| (xs[i] * xs[i] + ys[i] * ys[i]).sqrt()),
            Measure::Turn => turns(&xs, &ys),
        };
        if let Some((start, period)) = self.period {
            places = lanes(|i| places[i] - ((places[i] - start) / period).floor() * period);
        }
        let (first, ramps) = if self.ramps.len() > FEW_RAMPS {
            self.ramps_among(&places)
        } else {
            (self.first, &self.ramps[..])
        };
        block.fill(simd, first);
        for &(start, steepness, change) in ramps {
            let parts = lanes(|i| unit((places[i] - start) * steepness));
            for (channel, change) in block.0.iter_mut().zip(change) {
                for part in 0..PARTS {
                    put(channel, part, get(simd, channel, part) + get(simd, &parts, part) * change);
                }
            }
        }
    }
}

/// Turns clockwise from straight up. The arctangent is Abramowitz and Stegun's 4.4.47, good to 1e-5.
#[inline(always)]
fn turns(xs: &Lanes, ys: &Lanes) -> Lanes {
    let mut turns = [0.0; LANES];
    for i in 0..LANES {
        let (across, up) = (xs[i].abs(), ys[i].abs());
        let slope = min(across, up) / max(max(across, up), 1e-20);
        let square = slope * slope;
        let mut angle = slope
            * (0.999_866
                + square
                    * (-0.330_299_5 + square * (0.180_141 + square * (-0.085_133 + square * 0.020_835_1))));
        angle = if across > up { FRAC_PI_2 - angle } else { angle };
        angle = if ys[i] > 0.0 { PI - angle } else { angle };
        turns[i] = if xs[i] < 0.0 { 1.0 - angle / TAU } else { angle / TAU };
    }
    turns
}
