//! The stroked shape dragged along a line, each side shaded by the way that its edge faces.

use std::sync::Arc;

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use crate::budget::Cost;
use crate::error::Result;
use crate::geometry::direction;
use crate::keys::{Angle, Distance, Fraction};
use crate::mask::{Sweep, beyond, fill};
use crate::paint::{Fill, MaskMode, PaintOp, Side};

/// Sides in the layer's own fill are darker than its face, or the two would merge.
const OWN_FILL_TONE: f64 = 0.78;
const NEUTRAL: Fill = Fill::Color([0.5, 0.5, 0.5, 1.0]);

effect! {
    /// Solid sides that make the layer a block.
    Extrude "extrude", shorthand ["length", "angle"], color (
        /// By default, the layer's fill darkened.
    ) {
        /// Where the sides lead, in degrees clockwise from the right.
        angle(number): Angle = "45",
        /// How deep the block is.
        length(length): Distance = "0.12em",
        /// How much darker the sides that face down are, from 0 to 1.
        shade(number): Fraction = "0.45",
    }
}

impl Params {
    fn sweep(&self) -> Sweep {
        Sweep { direction: direction(self.angle), length: self.length }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { extrusion: Some(self.sweep()), ..Reach::default() }
    }

    fn cost(&self) -> Cost {
        Cost::new(6.0, 3.0, 2.0)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let ((shape, stroke), sweep) = (context.stroked(), self.sweep());
        let want = context.seen(context.bounds.stroked.sweep(sweep.travel()));
        let swept =
            context.extrusions.iter().find(|(made, _)| *made == sweep).map(|(_, edges)| fill(edges, want));
        let sides = beyond(swept.unwrap_or_default(), &*shape.grown(stroke, want)?);
        let op = context
            .paint_op(self.color.as_ref().or(context.input.fill).unwrap_or(&NEUTRAL), Side::Outside)?;
        let op = op.blended(self.opacity, self.blend).masked(sides, MaskMode::Direct);
        if self.shade == 0.0 && self.color.is_some() {
            return Ok(vec![op]);
        }
        let edges = shape.grown_edges(stroke, want.sweep(-sweep.travel()))?;
        // Light from across the extrusion tells its sides apart best. It comes from above, or else the left.
        let across = sweep.direction.turn_90();
        let light = if (across.y, across.x) < (0.0, 0.0) { across } else { -across };
        let brightest = if self.color.is_some() { 1.0 } else { OWN_FILL_TONE };
        let tone = sweep.trail(&edges, want, context.anchor(), 0.0, |normal| {
            brightest * (1.0 - self.shade * (1.0 - normal.dot(light)) / 2.0)
        });
        Ok(vec![PaintOp { tone: Some(Arc::new(tone)), ..op }])
    }
}
