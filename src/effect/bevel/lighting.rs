//! Lights a height field by Lambert's cosine law.
//!
//! A surface with the slopes (p, q) = (∂h/∂x, ∂h/∂y) has the normal (−p, −q, 1), divided by its length. Light that
//! travels at the angle θ across the page, from the altitude φ above it, comes from (−cos θ cos φ, −sin θ cos φ, sin φ).
//! The light on the surface is the dot product of the two:
//!
//! ```text
//!       p · cos θ cos φ + q · sin θ cos φ + sin φ
//! lit = ─────────────────────────────────────────
//!                  √(p² + q² + 1)
//! ```
//!
//! The slopes are central differences. Level ground gets sin φ, and must be left as it is, so the result is the
//! difference from that, stretched to fill the levels on each side:
//!
//! ```text
//! lit       0 ────────── sin φ ────────────────── 1
//! result  −255             0                     255
//! ```

use crate::budget::{self, rates};
use crate::cpu::simd::{min, vectorised};
use crate::geometry::{Region, direction};
use crate::mask::{Blur, Field};
use crate::paint::{Curve, Side};

/// This keeps the stretching finite when the light stands straight above.
const MIN_LIGHT_RANGE: f32 = 1e-4;
/// A light on the horizon leaves level ground dark. Its shadows are stretched as those of a light about one degree
/// higher, since a greater stretch would turn the faintest slope into a full shadow with a jagged edge.
const MIN_SHADOW_RANGE: f32 = 0.02;
/// Outside the shape, a gloss shows in full on a slope of one over this, and fades out on flatter ones.
const GLOSS_PER_SLOPE: f32 = 8.0;

pub(super) struct Light<'a> {
    /// The light travels in this direction, in degrees clockwise from the right.
    pub angle: f64,
    /// The light stands this many degrees above the page.
    pub altitude: f64,
    /// The light on each pixel, from 0 to 1, is passed through this curve.
    pub gloss: Option<&'a Curve>,
}

/// A surface to be lit.
pub(super) struct Relief<'a> {
    /// The heights must cover the region that is lit and exactly one more pixel all round.
    pub heights: &'a Field,
    /// One unit of the heights is this many pixels. A negative scale turns the surface upside down.
    pub scale: f64,
}

impl Relief<'_> {
    /// Returns the rows above and below `y`, from the first lit pixel on, and the row itself, from one pixel earlier.
    #[inline(always)]
    pub fn rows_around(&self, y: i32) -> [&[f32]; 3] {
        [&self.heights.row(y - 1)[1..], self.heights.row(y), &self.heights.row(y + 1)[1..]]
    }

    /// Returns what turns the difference between a pixel's two neighbours into a slope.
    pub fn slope_per_difference(&self) -> f32 {
        self.scale as f32 / 2.0
    }
}

/// The factors for light that is less than that on level ground, and for light that is more.
#[derive(Clone, Copy)]
struct Stretch {
    darker: f32,
    lighter: f32,
}

impl Stretch {
    const NONE: Self = Self { darker: 1.0, lighter: 1.0 };

    #[inline(always)]
    fn factor(self, difference: f32) -> f32 {
        if difference < 0.0 { self.darker } else { self.lighter }
    }
}

impl Light<'_> {
    /// Returns the light on level ground, from 0 to 1.
    fn on_level_ground(&self) -> f32 {
        direction(self.altitude).y as f32
    }

    /// Returns what turns a difference from the light on level ground into levels.
    fn stretch(&self) -> Stretch {
        let flat = self.on_level_ground();
        Stretch {
            darker: 255.0 / flat.max(MIN_SHADOW_RANGE),
            lighter: 255.0 / (1.0 - flat).max(MIN_LIGHT_RANGE),
        }
    }

    /// Writes how much more light than level ground each pixel of row `y` has, stretched.
    fn light_row(&self, relief: &Relief<'_>, y: i32, stretch: Stretch, out: &mut [f32]) {
        let across_page = direction(self.angle) * direction(self.altitude).x;
        let (light_x, light_y) = (across_page.x as f32, across_page.y as f32);
        let flat = self.on_level_ground();
        let per_difference = relief.slope_per_difference();
        let [above, here, below] = relief.rows_around(y);
        let neighbours = above.iter().zip(below).zip(here.iter().zip(&here[2..]));
        vectorised!(out.iter_mut().zip(neighbours).for_each(
            move |(out, ((above, below), (left, right)))| {
                let (slope_x, slope_y) = ((right - left) * per_difference, (below - above) * per_difference);
                let difference = (slope_x * light_x + slope_y * light_y + flat)
                    / (slope_x * slope_x + slope_y * slope_y + 1.0).sqrt()
                    - flat;
                *out = difference * stretch.factor(difference);
            }
        ));
    }

    /// Pays for lighting all of `region`.
    fn charge(&self, region: Region) {
        budget::charge(rates::LIT_PIXEL * region.area());
        if self.gloss.is_some() {
            budget::charge((rates::LOOKUP_PIXEL + rates::SCALAR_PIXEL) * region.area());
        }
    }

    /// Returns the light in `region`, from −255 in full shadow to 255 in full light. It will be painted on `side` of the
    /// shape's edge, at which the relief has the height `edge_height`.
    pub fn on(&self, relief: &Relief<'_>, edge_height: f32, side: Side, region: Region) -> Field {
        let flat = self.on_level_ground();
        let stretch = self.stretch();
        let per_difference = relief.slope_per_difference().abs();
        let write_row = |_: &mut (), y: i32, out: &mut [f32]| {
            self.light_row(relief, y, stretch, out);
            let Some(gloss) = self.gloss else { return };
            let [above, here, below] = relief.rows_around(y);
            for (x, out) in out.iter_mut().enumerate() {
                let difference = gloss.at(flat + *out / stretch.factor(*out)) - flat;
                // Level ground outside the shape is no part of the bevel, whatever the gloss makes of its light.
                let slope = ((here[x + 2] - here[x]).abs() + (below[x] - above[x]).abs()) * per_difference;
                let is_inside = side == Side::Inside || (side == Side::Both && here[x + 1] > edge_height);
                let weight = if is_inside { 1.0 } else { min(slope * GLOSS_PER_SLOPE, 1.0) };
                *out = weight * difference * stretch.factor(difference);
            }
        };
        self.charge(region);
        Field::from_rows(region, || (), write_row)
    }

    /// Does as `on`, but blurs the light before it is stretched, and lets the gloss act on level ground too.
    pub fn softened(&self, relief: &Relief<'_>, blur: Blur, region: Region) -> Field {
        let flat = self.on_level_ground();
        let stretch = self.stretch();
        let write_row = |_: &mut (), y: i32, out: &mut [f32]| {
            self.light_row(relief, y, Stretch::NONE, out);
            for out in out {
                let lit = *out + flat;
                *out = self.gloss.map_or(lit, |gloss| gloss.at(lit));
            }
        };
        let needed = blur.needs(region);
        self.charge(needed);
        let lit = blur.apply_to_field(&Field::from_rows(needed, || (), write_row), region);
        lit.map(region, move |lit| {
            let difference = lit - flat;
            difference * stretch.factor(difference)
        })
    }
}
