//! A height field lit by Lambert's law.

use super::contour::Curve;
use crate::budget::{self, rates};
use crate::cpu::simd::{min, vectorised};
use crate::geometry::{Region, direction};
use crate::mask::{Blur, Field};
use crate::paint::Side;

pub(super) struct Light<'a> {
    /// Where it travels, and its height, in degrees.
    pub angle: f64,
    pub altitude: f64,
    pub gloss: Option<&'a Curve>,
}

pub(super) struct Relief<'a> {
    /// With a pixel to spare all round what is lit.
    pub heights: &'a Field,
    /// What turns them into pixels.
    pub steepness: f64,
}

impl Light<'_> {
    /// The light on level ground, and what turns less light and more light than that into levels.
    fn scales(&self) -> (f32, f32, f32) {
        let flat = direction(self.altitude).y as f32;
        (flat, 255.0 / flat.max(1e-4), 255.0 / (1.0 - flat).max(1e-4))
    }

    /// How much more light than level ground each pixel of a row has, times `dark` if it is less and else `light`.
    fn lambert(&self, relief: &Relief<'_>, y: i32, (dark, light): (f32, f32), out: &mut [f32]) {
        let (way, elevation) = (direction(self.angle), direction(self.altitude));
        let (light_x, light_y, flat) =
            ((way.x * elevation.x) as f32, (way.y * elevation.x) as f32, elevation.y as f32);
        let (heights, per_step) = (relief.heights, relief.steepness as f32 / 2.0);
        let (above, here, below) = (&heights.row(y - 1)[1..], heights.row(y), &heights.row(y + 1)[1..]);
        let around = above.iter().zip(below).zip(here.iter().zip(&here[2..]));
        vectorised!(out.iter_mut().zip(around).for_each(move |(out, ((above, below), (left, right)))| {
            let (slope_x, slope_y) = ((right - left) * per_step, (below - above) * per_step);
            let lit = (slope_x * light_x + slope_y * light_y + flat)
                / (slope_x * slope_x + slope_y * slope_y + 1.0).sqrt()
                - flat;
            *out = lit * if lit < 0.0 { dark } else { light };
        }));
    }

    /// Pays for lighting all of `region`.
    fn charge(&self, region: Region) {
        budget::charge(rates::LIT_PIXEL * region.area());
        if self.gloss.is_some() {
            budget::charge((rates::LOOKUP_PIXEL + rates::SCALAR_PIXEL) * region.area());
        }
    }

    /// From -255 in full shadow to 255 in full light. `edge` is the height at the shape's edge.
    pub fn on(&self, relief: &Relief<'_>, edge: f32, side: Side, region: Region) -> Field {
        let ((flat, to_dark, to_light), heights) = (self.scales(), relief.heights);
        let per_step = relief.steepness as f32 / 2.0;
        let write = |_: &mut (), y: i32, out: &mut [f32]| {
            self.lambert(relief, y, (to_dark, to_light), out);
            let Some(curve) = self.gloss else { return };
            let (above, here, below) = (&heights.row(y - 1)[1..], heights.row(y), &heights.row(y + 1)[1..]);
            for (x, out) in out.iter_mut().enumerate() {
                let lit = curve.at(flat + *out / if *out < 0.0 { to_dark } else { to_light }) - flat;
                // Level ground outside the shape is no part of the bevel, whatever the curve makes of its light.
                let slope = ((here[x + 2] - here[x]).abs() + (below[x] - above[x]).abs()) * per_step.abs();
                let is_raised = side != Side::Outside && here[x + 1] > edge;
                let weight = if is_raised || side == Side::Inside { 1.0 } else { min(slope * 8.0, 1.0) };
                *out = weight * lit * if lit < 0.0 { to_dark } else { to_light };
            }
        };
        self.charge(region);
        Field::from_rows(region, || (), write)
    }

    /// As `on`, with the light blurred, and all over `region`.
    pub fn softened(&self, relief: &Relief<'_>, blur: Blur, region: Region) -> Field {
        let (flat, to_dark, to_light) = self.scales();
        let write = |_: &mut (), y: i32, out: &mut [f32]| {
            self.lambert(relief, y, (1.0, 1.0), out);
            for out in out {
                *out = self.gloss.map_or(*out + flat, |curve| curve.at(*out + flat));
            }
        };
        self.charge(blur.needs(region));
        let lit = blur.apply_to_field(&Field::from_rows(blur.needs(region), || (), write), region);
        lit.map(region, move |lit| {
            let more = lit - flat;
            more * if more < 0.0 { to_dark } else { to_light }
        })
    }
}
