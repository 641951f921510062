//! What the compositor charges for a layer's paint operations.

use super::blend::Blend;
use super::ops::{LayerOps, MaskMode, PaintOp, PaintSource, Side};
use crate::budget::{Cost, rates};
use crate::geometry::Region;

impl LayerOps {
    /// Returns what the layer's gamma adds in `region`. It mixes the edges, or else all of a layer that has an opacity.
    pub(super) fn gamma_cost(&self, region: Region) -> Cost {
        /// The edges of small text take about this share of its rectangle.
        const EDGE_SHARE: f64 = 0.25;
        if self.gamma.is_none() {
            return Cost::default();
        }
        let share = if self.opacity < 1.0 { 1.0 } else { EDGE_SHARE };
        rates::GAMMA_TABLES + rates::GAMMA_PIXEL * region.area() * share
    }

    /// Returns the cost of compositing `op` within `region`. The compositor skips the tiles that an operation cannot reach.
    pub(super) fn cost_of(&self, op: &PaintOp, region: Region) -> Cost {
        let mut reached = region;
        if op.side == Side::Inside {
            reached = reached.intersect(self.shape.region());
        }
        if let (Some(mask), MaskMode::Direct | MaskMode::Outset) = (&op.mask, op.mode) {
            reached = reached.intersect(mask.region());
        }
        let mut rate = match &op.source {
            PaintSource::Solid(_) | PaintSource::Stripes(_) => rates::SOLID_PIXEL,
            PaintSource::Gradient(shader) => shader.pixel_cost(),
            PaintSource::Pattern(shader) => shader.pixel_cost(),
            PaintSource::Pixels(_) | PaintSource::MaskedPixels(_) => rates::PICTURE_PIXEL,
        };
        if op.blend != Blend::Normal || op.knocks_out {
            rate += rates::BLENDED_PIXEL;
        }
        rate * reached.area()
            + rates::OPERATION_ROW * region.height()
            + rates::OPERATION_PIXEL * region.area()
    }
}
