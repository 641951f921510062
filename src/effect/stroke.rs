//! The band between the shape grown and the shape shrunk.

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use crate::budget::Cost;
use crate::error::Result;
use crate::keys::{Radius, keywords};
use crate::paint::{MaskMode, PaintOp, Side};

keywords! {
    /// Which side of the edge a stroke lies on.
    StrokePosition, "position" { Outside = "outside", Inside = "inside", Center = "center", }
}

effect! {
    /// An outline with round joins. Each of several strokes measures from the layer's own edge.
    Stroke "stroke", shorthand ["width"], color ("black") {
        /// Its thickness.
        width(length): Radius = "0.04em",
        /// Which side of the edge it lies on.
        position(StrokePosition): StrokePosition = "outside",
    }
}

impl Params {
    fn outward(&self) -> f64 {
        match self.position {
            StrokePosition::Outside => self.width,
            StrokePosition::Center => self.width / 2.0,
            StrokePosition::Inside => 0.0,
        }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        let inward = self.width - self.outward();
        Reach { radius: inward, depth: inward, stroke: self.outward(), ..Reach::default() }
    }

    fn cost(&self) -> Cost {
        Cost::new(1.5, 2.0, 0.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let halves = [
            (self.outward(), Side::Outside, MaskMode::Outset),
            (self.outward() - self.width, Side::Inside, MaskMode::Inset),
        ];
        let op = |(radius, side, mode)| {
            Ok(self
                .paint_op(context, side)?
                .masked(context.input.shape.grown(radius, context.input.visible)?, mode))
        };
        halves.into_iter().filter(|half| half.0 != 0.0).map(op).collect()
    }
}
