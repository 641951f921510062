//! The stroked shape dragged along a line, each side shaded by the way that its edge faces.

use std::sync::Arc;

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect};
use super::extrusion::Extrusion;
use crate::error::Result;
use crate::geometry::{Vec2, direction};
use crate::keys::{Angle, Distance, Fraction, Offset};
use crate::mask::{Sweep, beyond, fill};
use crate::paint::{Fill, MaskMode, PaintOp, Side};

/// Sides in the layer's own fill are darker than its face, or the two would merge.
const OWN_FILL_TONE: f64 = 0.78;
/// Of the block's own face, which shows only through a see-through stroke.
const FACE_TONE: u8 = 128;
const NEUTRAL: Fill = Fill::Color([0.5, 0.5, 0.5, 1.0]);

effect! {
    /// Solid sides that make the layer a block.
    Extrude "extrude", shorthand ["length", "angle"], color (
        /// By default, the layer's fill darkened.
    ) {
        /// Where the sides lead, in degrees clockwise from the right.
        angle(number): Angle = "45",
        /// In place of `angle`: a point that the sides lead to, right of and below the layer's centre.
        vanishing_point(lengths dx, dy): Offset,
        /// How deep the block is. Towards a vanishing point, at the corner farthest from it.
        length(length): Distance = "0.12em",
        /// How much darker the sides that face down are, from 0 to 1.
        shade(number): Fraction = "0.45",
    }
}

impl Params {
    fn extrusion(&self) -> Extrusion {
        // Light needs a direction even if the sides lead straight in.
        let towards = |point: Vec2| if point == Vec2::ZERO { direction(90.0) } else { point.normalize() };
        let direction = self.vanishing_point.map_or(direction(self.angle), towards);
        Extrusion { sweep: Sweep { direction, length: self.length }, vanishing_point: self.vanishing_point }
    }
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { extrusion: Some(self.extrusion()), ..Reach::default() }
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let ((shape, stroke), way) = (context.stroked(), self.extrusion());
        let want = context.seen(way.reach(context.bounds.stroked, context.bounds.frame));
        let swept =
            context.extrusions.iter().find(|(made, _)| *made == way).map(|(_, edges)| fill(edges, want));
        let face = shape.grown(stroke, want)?;
        let sides = Arc::new(beyond(swept.unwrap_or_default(), &face));
        let op = context
            .paint_op(self.color.as_ref().or(context.input.fill).unwrap_or(&NEUTRAL), Side::Outside)?;
        let op = op.blended(self.opacity, self.blend).masked(sides.clone(), MaskMode::Direct);
        if self.shade == 0.0 && self.color.is_some() {
            return Ok(vec![op]);
        }
        let edges = shape.grown_edges(stroke, way.sources(want, context.bounds.stroked))?;
        // Light from across the extrusion tells its sides apart best. It comes from above, or else the left.
        let across = way.sweep.direction.turn_90();
        let light = if (across.y, across.x) < (0.0, 0.0) { across } else { -across };
        let brightest = if self.color.is_some() { 1.0 } else { OWN_FILL_TONE };
        let lit = |normal: Vec2| brightest * (1.0 - self.shade * (1.0 - normal.dot(light)) / 2.0);
        let tone = match way.perspective(context.bounds.frame) {
            Some(perspective) => {
                let seen = sides.zip(&face, want, |side, face| if face == 255 { 0 } else { side });
                perspective.shade(&edges, &seen, shape.budget(), lit)?
            }
            None => way.sweep.fade(&edges, want, context.anchor(), 0.0, lit),
        };
        let tone = tone.zip(&face, want, |tone, face| if face == 255 { FACE_TONE } else { tone });
        Ok(vec![PaintOp { tone: Some(Arc::new(tone)), ..op }])
    }
}
