//! Spreads a gradient over a layer, and gives its colour at any pixel.
//!
//! An affine transform takes a pixel to the gradient's *unit space*, and a [`Measure`] of the point there gives its
//! *place* t, which runs from 0 to 1. The colour is then the first stop's plus a clamped *ramp* for each later stop:
//!
//! ```text
//! colour(t) = first + Σ changeᵢ · clamp((t − startᵢ) / widthᵢ, 0, 1)
//!
//!                 ╱‾‾‾‾‾‾‾│              one channel, with a wide ramp
//!   first ──────╱         │_______       and then a hard stop
//!               start₁    start₂
//! ```
//!
//! This needs no table of colours, so it is exact at any size. A hard stop is antialiased by making its ramp one pixel
//! wide. Colours are premultiplied throughout.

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
/// A box, a radius or a period counts as at least this many pixels, so that nothing is divided by zero.
const MIN_LENGTH: f64 = 1e-3;

/// How a point (x, y) of unit space gives a place along the gradient.
#[derive(Clone, Copy)]
enum Measure {
    /// The place is x.
    Across,
    /// The place is |x|.
    Mirrored,
    /// The place is √(x² + y²).
    Radius,
    /// The place is |x| + |y|.
    Diamond,
    /// The place is the point's angle in turns, clockwise from straight up.
    Turn,
}

/// How a gradient lies in its box.
struct Placement {
    measure: Measure,
    /// Takes pixels from the box's corner to unit space.
    to_unit: Affine,
    /// The places from 0 to 1 span this many pixels.
    length: f64,
}

/// A linear change of colour between two places.
#[derive(Clone, Copy)]
struct Ramp {
    start: f32,
    /// This is 1 / the ramp's width.
    steepness: f32,
    /// What the whole ramp adds to each channel.
    change: Rgba,
}

impl Ramp {
    /// Makes the ramp from one stop to the next. If they are nearer than `min_width`, it is widened about its middle.
    fn between((start, from): (f64, Rgba), (end, to): (f64, Rgba), min_width: f64) -> Self {
        let width = (end - start).max(min_width);
        Self {
            start: ((start + end - width) / 2.0) as f32,
            steepness: (1.0 / width) as f32,
            change: std::array::from_fn(|c| to[c] - from[c]),
        }
    }

    /// How much of its change the ramp has made at a place, from 0 to 1.
    #[inline(always)]
    fn progress(&self, place: f32) -> f32 {
        unit((place - self.start) * self.steepness)
    }
}

/// A gradient that has been placed on the canvas.
pub(crate) struct Shader {
    /// Takes the canvas back to the layer, if the layer is warped or in perspective. Otherwise `to_unit` does that too.
    inverse: Option<Inverse>,
    /// Takes the result of `inverse`, or else the canvas, to unit space.
    to_unit: Affine,
    measure: Measure,
    /// The start and the length of the places that repeat, if the gradient repeats.
    period: Option<(f32, f32)>,
    /// The colour before all the ramps.
    first: Rgba,
    ramps: Vec<Ramp>,
    pub(super) opaque: bool,
}

impl Form {
    /// Places a gradient of this form in a box of this `size`.
    fn placement(&self, size: Vec2, em: f64) -> Placement {
        let point = |[x, y]: [LengthPercentage; 2]| Vec2::new(x.along(size.x, em), y.along(size.y, em));
        // A conic gradient has no one length. This stands in for it when a hard stop is antialiased.
        let turn_length = size.hypot() * 2.0;
        match self {
            Self::Angled(degrees) => Placement::linear(direction(degrees - 90.0), size),
            // CSS has the middle colour run through the other two corners.
            Self::Towards(side) => {
                Placement::linear(Vec2::new(side.x * size.y, side.y * size.x).normalize(), size)
            }
            Self::Radial { circle, radii, centre } => {
                let centre = point(*centre);
                let radii = radii.resolve(*circle, centre, size, em);
                let to_unit =
                    Affine::scale_non_uniform(1.0 / radii.x, 1.0 / radii.y) * Affine::translate(-centre);
                Placement { measure: Measure::Radius, to_unit, length: radii.x }
            }
            Self::Conic { from, centre } => {
                let to_unit = rotation(-from, Point::ZERO) * Affine::translate(-point(*centre));
                Placement { measure: Measure::Turn, to_unit, length: turn_length }
            }
            Self::Chord(chord) => {
                let (to_unit, length) = chord.to_unit(size.to_size(), em);
                let measure = match chord.shape {
                    GradientShape::Linear => Measure::Across,
                    GradientShape::Reflected => Measure::Mirrored,
                    GradientShape::Radial => Measure::Radius,
                    GradientShape::Diamond => Measure::Diamond,
                    GradientShape::Conic => {
                        let to_unit = rotation(-90.0, Point::ZERO) * to_unit;
                        return Placement { measure: Measure::Turn, to_unit, length: turn_length };
                    }
                };
                Placement { measure, to_unit, length }
            }
        }
    }
}

impl Placement {
    /// CSS's linear gradient runs along the unit vector `way` through the middle of its box, and is just long enough to
    /// reach the box's corners.
    fn linear(way: Vec2, size: Vec2) -> Self {
        let length = (size.x * way.x).abs() + (size.y * way.y).abs();
        let from_middle = Affine::new([way.x / length, 0.0, way.y / length, 0.0, 0.5, 0.0]);
        Self { measure: Measure::Across, to_unit: from_middle * Affine::translate(-size / 2.0), length }
    }
}

impl Gradient {
    /// Spreads the gradient over a box. The shader is valid only in `region`.
    pub(super) fn shader(&self, paint_box: &ReferenceBox, em: f64, region: Region) -> Shader {
        let canvas = self.canvas.map(|rect| ReferenceBox { rect, ..ReferenceBox::default() });
        let ReferenceBox { rect, map } = canvas.as_ref().unwrap_or(paint_box);
        let size = Vec2::new(rect.width().max(MIN_LENGTH), rect.height().max(MIN_LENGTH));
        let Placement { measure, to_unit, length } = self.form.placement(size, em);

        let stops = positioned(&self.stops, length, em);
        let (start, first_color) = stops[0];
        let (end, last_color) = stops[stops.len() - 1];
        let ramp = |from: (f64, Rgba), to: (f64, Rgba)| {
            // The short pieces of a curve keep their widths, or the curve would be blurred.
            let is_piece_of_curve = matches!(self.form, Form::Chord(_)) && to.0 - from.0 > 1e-3;
            Ramp::between(from, to, if is_piece_of_curve { 0.0 } else { 1.0 / length })
        };
        let changing = stops.windows(2).filter(|pair| pair[0].1 != pair[1].1);
        let mut ramps: Vec<_> = changing.map(|pair| ramp(pair[0], pair[1])).collect();
        let repeats = self.repeats && (end - start) * length > MIN_LENGTH;
        if repeats {
            // The joint between two periods is a hard stop too, of which half lies at each end of a period.
            ramps.extend([start, end].map(|joint| ramp((joint, last_color), (joint, first_color))));
        }

        let affine = map.affine();
        Shader {
            to_unit: to_unit
                * Affine::translate(-rect.origin().to_vec2())
                * affine.unwrap_or_default().inverse(),
            inverse: affine.is_none().then(|| Inverse::new(map, *rect, region)),
            period: repeats.then_some((start as f32, (end - start) as f32)),
            opaque: stops.iter().all(|(_, color)| color[3] == 1.0),
            measure,
            first: if repeats { last_color } else { first_color },
            ramps,
        }
    }

    /// Returns the premultiplied colour at each place from 0 to 1, and the cost of asking for one. A position in pixels
    /// counts as a level, of 255.
    pub fn ramp(&self) -> (impl Fn(f32) -> Rgba + Send + Sync + use<>, Cost) {
        let line = ReferenceBox { rect: Rect::new(0.0, 0.0, 255.0, 1.0), ..ReferenceBox::default() };
        let straight = Self { form: Form::Angled(90.0), canvas: None, ..self.clone() };
        let shader = straight.shader(&line, 0.0, Region::EMPTY);
        // The colours come one at a time here, and not in vectors of eight.
        let cost = shader.pixel_cost() * 8.0;
        (move |place| shader.color_at(place), cost)
    }

    /// Colours a field of `places` from 0 to 1, as if the gradient ran along a line of `length` pixels.
    pub(super) fn along(&self, places: &Field, length: f64, em: f64) -> Patch {
        /// Colours are looked up in a table with this many steps.
        const STEPS: usize = 1024;
        let line =
            ReferenceBox { rect: Rect::new(0.0, 0.0, length.max(1.0), 1.0), ..ReferenceBox::default() };
        let straight = Self { form: Form::Angled(90.0), canvas: None, ..self.clone() };
        let region = places.region();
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
    /// Gives the horizontal and vertical radii in pixels, for a `centre` in a box of this `size`.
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
        Vec2::new(radii.x.max(MIN_LENGTH), radii.y.max(MIN_LENGTH))
    }
}

impl Shader {
    /// Gives the colour at one place.
    fn color_at(&self, mut place: f32) -> Rgba {
        if let Some((start, period)) = self.period {
            place = start + (place - start).rem_euclid(period);
        }
        let mut color = self.first;
        for ramp in &self.ramps {
            color = std::array::from_fn(|c| color[c] + ramp.change[c] * ramp.progress(place));
        }
        color.map(unit)
    }

    /// Gives the cost of shading one pixel.
    pub(super) fn pixel_cost(&self) -> Cost {
        let unwarping = if self.inverse.is_some() { rates::UNWARPED_PIXEL } else { Cost::default() };
        rates::GRADIENT_PIXEL + rates::GRADIENT_RAMP_PIXEL * self.ramps.len() + unwarping
    }

    /// Gives the colour of each row of `region`, or `None` if the colour changes along a row.
    pub(super) fn stripes(&self, region: Region) -> Option<Stripes> {
        let [per_x, _, per_y, _, at_origin, _] = self.to_unit.as_coeffs();
        let is_linear = self.inverse.is_none() && matches!(self.measure, Measure::Across | Measure::Mirrored);
        let is_vertical = is_linear && per_x.abs() < 1e-12;
        let row_color = |y: i32| {
            let place = (at_origin + per_y * (f64::from(y) + 0.5)) as f32;
            self.color_at(if matches!(self.measure, Measure::Mirrored) { place.abs() } else { place })
        };
        is_vertical.then(|| Stripes::new(region.rows(), row_color))
    }

    /// Takes a block's pixels to unit space one by one, through a warp.
    #[inline(never)]
    fn warped_points(&self, inverse: &Inverse, first: Point) -> (Lanes, Lanes) {
        let points: [Point; LANES] =
            std::array::from_fn(|i| self.to_unit * inverse.apply(first + (i as f64, 0.0)));
        (lanes(|i| points[i].x as f32), lanes(|i| points[i].y as f32))
    }

    /// Leaves out the ramps that do not vary among these places. It gives the colour after those that all the places are
    /// past, and the following ramps up to the last one that any place has reached.
    #[inline(never)]
    fn ramps_among(&self, places: &Lanes) -> (Rgba, &[Ramp]) {
        let (low, high) = places
            .iter()
            .fold((f32::MAX, f32::MIN), |(low, high), &place| (min(low, place), max(high, place)));
        let mut color = self.first;
        let mut ramps = &self.ramps[..];
        while let [ramp, rest @ ..] = ramps
            && ramp.progress(low) == 1.0
        {
            color = std::array::from_fn(|c| color[c] + ramp.change[c]);
            ramps = rest;
        }
        let reached = ramps.iter().rposition(|ramp| ramp.start < high).map_or(0, |last| last + 1);
        (color, &ramps[..reached])
    }

    /// Gives the place of each pixel in the block that starts at (x, y).
    #[inline(always)]
    fn places(&self, x: i32, y: i32) -> Lanes {
        let first = Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
        let (xs, ys) = match &self.inverse {
            Some(Inverse::Exact(homography)) => homography.apply_to_row(first, self.to_unit),
            Some(inverse) => self.warped_points(inverse, first),
            None => {
                let start = self.to_unit * first;
                let [step_x, step_y, ..] = self.to_unit.as_coeffs();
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
        places
    }

    /// Fills `block` with the colours of the pixels from (x, y) rightwards.
    #[inline(always)]
    pub(super) fn shade<S: Simd>(&self, simd: S, x: i32, y: i32, block: &mut Block) {
        let places = self.places(x, y);
        let (first, ramps) = if self.ramps.len() > FEW_RAMPS {
            self.ramps_among(&places)
        } else {
            (self.first, &self.ramps[..])
        };
        block.fill(simd, first);
        for &ramp in ramps {
            let progress = lanes(|i| ramp.progress(places[i]));
            for (channel, change) in block.0.iter_mut().zip(ramp.change) {
                for part in 0..PARTS {
                    put(channel, part, get(simd, channel, part) + get(simd, &progress, part) * change);
                }
            }
        }
    }
}

/// Gives the arctangent of a slope from 0 to 1 in radians, to 1e-5, by Abramowitz and Stegun's formula 4.4.47.
#[inline(always)]
pub(super) fn arctangent(slope: f32) -> f32 {
    let square = slope * slope;
    slope
        * (0.999_866
            + square * (-0.330_299_5 + square * (0.180_141 + square * (-0.085_133 + square * 0.020_835_1))))
}

/// Gives each point's angle in turns, clockwise from straight up. The point is folded into the first eighth of a turn,
/// and the angle is then unfolded.
#[inline(always)]
pub(super) fn turns(xs: &Lanes, ys: &Lanes) -> Lanes {
    let mut turns = [0.0; LANES];
    for i in 0..LANES {
        let (across, up) = (xs[i].abs(), ys[i].abs());
        let mut angle = arctangent(min(across, up) / max(max(across, up), 1e-20));
        angle = if across > up { FRAC_PI_2 - angle } else { angle };
        angle = if ys[i] > 0.0 { PI - angle } else { angle };
        turns[i] = if xs[i] < 0.0 { 1.0 - angle / TAU } else { angle / TAU };
    }
    turns
}
