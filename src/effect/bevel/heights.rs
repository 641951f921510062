//! The height field of each of a bevel's profiles.
//!
//! With w the slope's width, A the shape's coverage and s the signed distance to its edge (positive inside), the
//! profiles give these heights in pixels. The chisel and the round profile use r = clamp(s / w, −1, 1).
//!
//! ```text
//! smooth: w · blur(A)         chisel: w · r           round: w · (2r − r·|r|)
//!            ___                        ___                       ___
//!          ╱                          ╱                         ╭╯
//!      ___╯                       ___╱                      ___╯
//! ```
//!
//! Each height field rises across the edge, from outside the shape to inside it. The style only chooses the side on
//! which the slope is painted, and a pillow turns the outer half upside down. The module `creases` smooths the round
//! profile. The inflated profile comes from `mask::inflate`. It has no width and lies only inside.

use std::sync::Arc;

use super::creases::CreaseSmoothing;
use super::{BevelProfile, BevelStyle, Params};
use crate::cpu::simd::{max, min};
use crate::effect::conversions::BLUR_PER_PHOTOSHOP_SIZE;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Blur, Field, Silhouette};

/// The chisel and the round profile blur by this share of the slope's width, and by a number of pixels within the range below.
const FACET_BLUR_PER_WIDTH: f64 = 1.0 / 16.0;
const MIN_FACET_BLUR: f64 = 1.2;
const MAX_FACET_BLUR: f64 = 4.0;
/// A slope is taken to be at least this many pixels wide, which keeps the division by its width finite.
const MIN_WIDTH: f64 = 1e-3;

/// The heights of a bevel, in the profile's own unit.
pub(super) struct Heights {
    pub field: Field,
    /// One unit of the field is this many pixels high.
    pub pixels_per_unit: f64,
    /// The field holds this far outside the shape.
    pub low: f32,
    /// The field holds this far inside the shape.
    pub high: f32,
}

impl Params {
    /// Returns the slope's width in pixels, on each side of the edge that has a slope.
    pub(super) fn width(&self) -> f64 {
        match self.style {
            _ if self.is_inflated() => 0.0,
            BevelStyle::Inner | BevelStyle::Outer | BevelStyle::Stroke => self.size,
            // Photoshop halves a smooth bevel's size to whole pixels.
            BevelStyle::Emboss | BevelStyle::Pillow if self.is_smooth() => (self.size / 2.0 + 0.5).floor(),
            BevelStyle::Emboss | BevelStyle::Pillow => self.size / 2.0,
        }
    }

    /// Returns the blur that makes the smooth profile. In the other profiles, a slight blur hides the outline's
    /// straight pieces and anti-aliases the ridges.
    pub(super) fn blur(&self) -> Blur {
        if self.is_smooth() {
            Blur::new(BLUR_PER_PHOTOSHOP_SIZE * self.width())
        } else {
            Blur::new((self.width() * FACET_BLUR_PER_WIDTH).clamp(MIN_FACET_BLUR, MAX_FACET_BLUR))
        }
    }

    pub(super) fn creases(&self) -> CreaseSmoothing {
        CreaseSmoothing(if self.profile == BevelProfile::Round { self.width() } else { 0.0 })
    }

    /// Returns how many pixels from the edge the profile reads the distance field.
    pub(super) fn distance_depth(&self) -> f64 {
        if self.is_smooth() { 0.0 } else { self.width() }
    }

    fn distance(&self, shape: &Silhouette, region: Region) -> Result<Arc<Field>> {
        if (self.style, self.profile) == (BevelStyle::Inner, BevelProfile::Chisel) {
            shape.inner_distance(region, self.width())
        } else {
            shape.distance(region, self.width())
        }
    }

    pub(super) fn heights(&self, shape: &Silhouette, region: Region) -> Result<Heights> {
        let width = self.width();
        if self.is_smooth() {
            let field = shape.soft(0.0, self.blur().magnified(), region)?;
            return Ok(Heights { field, pixels_per_unit: width / 255.0, low: 0.0, high: 255.0 });
        }
        if self.is_inflated() {
            let membrane = shape.inflated()?;
            let high = membrane.peak().max(MIN_WIDTH as f32);
            return Ok(Heights { field: membrane.heights(region), pixels_per_unit: 1.0, low: 0.0, high });
        }
        let creased = region.inflate(self.creases().radius());
        let needed = self.blur().needs(creased);
        let per_width = 1.0 / width.max(MIN_WIDTH) as f32;
        let roundness: f32 = if self.profile == BevelProfile::Round { 1.0 } else { 0.0 };
        // The distance field is negative inside the shape.
        let sharp: Field = self.distance(shape, needed)?.map(needed, move |distance| {
            let rise = min(max(-distance * per_width, -1.0), 1.0);
            rise + roundness * rise * (1.0 - rise.abs())
        });
        let field = self.creases().apply(self.blur().apply_to_field(&sharp, creased), region);
        Ok(Heights { field, pixels_per_unit: width, low: -1.0, high: 1.0 })
    }
}
