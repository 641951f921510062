//! The extrusion: the solid sides that the stroked shape leaves as it is swept along a path.
//!
//! ```text
//!  ┌──────┐
//!  │ face │╲      The sides are the swept shape less the face. Each point of them takes its brightness from
//!  └──────┘ ╲     the edge that passed over it last, by that edge's outward normal n:
//!   ╲ sides ╲│
//!    ╲───────┘        brightness = 1 − shade · (1 − n · l) / 2
//! ```
//!
//! The unit vector l points towards the light, at right angles to the path. The brightness thus runs from 1 on a side
//! that faces the light to 1 − shade on one that faces away. The compositor multiplies the paint by it.
//!
//! Of the two such vectors, l is the upper one. They change places where the path is upright, so just short of that
//! the light swings over the top from right to left, and no angle makes the picture jump.

use std::sync::Arc;

use super::context::EffectContext;
use super::declare::{Draw, Reach, effect, hiding};
use super::extrusion::Extrusion;
use crate::error::Result;
use crate::geometry::{Vec2, direction};
use crate::keys::{Angle, Distance, Fraction, Offset};
use crate::mask::{Coverage, Field, Sample, Sweep, beyond, fill};
use crate::paint::{Fill, MaskMode, PaintOp};

/// Sides in the layer's own fill are at most this bright, from 0 to 1, so that they do not merge with its face.
const OWN_FILL_BRIGHTNESS: f64 = 0.78;
/// The block's own face is this bright, in levels. It shows only through a see-through stroke or a soft edge.
const FACE_BRIGHTNESS: u8 = 128;
/// The sides of a layer that has no single fill, such as a picture, are this grey by default.
const GREY: Fill = Fill::Color([0.5, 0.5, 0.5, 1.0]);
/// The light swings from right to left while the path turns through this many degrees before it is upright.
const SWING_DEGREES: f64 = 10.0;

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
        let direction = match self.vanishing_point {
            // A sweep has a direction even if the sides lead straight into the page.
            Some(point) if point == Vec2::ZERO => direction(90.0),
            Some(point) => point.normalize(),
            None => direction(self.angle),
        };
        Extrusion { sweep: Sweep { direction, length: self.length }, vanishing_point: self.vanishing_point }
    }

    /// Returns the unit vector towards the light. Light from across the path tells the sides apart best.
    fn light(&self) -> Vec2 {
        let angle = self.vanishing_point.map_or(self.angle, |point| point.atan2().to_degrees());
        // Both angles are clockwise. The light is on the left at 0, and overhead at 90.
        let past_upright = (angle - 90.0).rem_euclid(180.0);
        let swung = (180.0 - past_upright) * (180.0 - SWING_DEGREES) / SWING_DEGREES;
        let mut from_left = past_upright.min(swung);
        // A vanishing point in the layer's centre lies in no direction, so near there the light returns to the left.
        if let Some(point) = self.vanishing_point.filter(|point| point.hypot() < self.length) {
            from_left *= point.hypot() / self.length;
        }
        -direction(from_left)
    }

    /// Returns the brightness of each pixel in the region of `sides`, in levels.
    fn brightness(&self, sides: &Coverage, face: &Coverage, context: &EffectContext<'_>) -> Result<Coverage> {
        let extrusion = self.extrusion();
        let region = sides.region();
        let (shape, growth) = context.face();
        let edges = shape.grown_edges(growth, extrusion.sources(region, context.bounds.stroked))?;

        let light = self.light();
        let brightest = if self.color.is_some() { 1.0 } else { OWN_FILL_BRIGHTNESS };
        let of_normal = |normal: Vec2| brightest * (1.0 - self.shade * (1.0 - normal.dot(light)) / 2.0);

        let of_sides = match extrusion.perspective(context.bounds.frame) {
            Some(perspective) => {
                let uncovered = sides.zip(face, region, |side, face| if face == 255 { 0 } else { side });
                perspective.shade(&edges, &uncovered, shape.budget(), of_normal)?
            }
            None => extrusion.sweep.fade(&edges, region, context.anchor(), 0.0, of_normal),
        };
        Ok(of_sides.zip(face, region, |side, face| if face == 255 { FACE_BRIGHTNESS } else { side }))
    }
}

/// Mixes the face's brightness into that of the sides, where both share a pixel. `face` is the part of `block` that
/// the face takes.
fn with_face(brightness: &Coverage, face: &Coverage, block: &Coverage) -> Coverage {
    let region = brightness.region();
    let share: Field =
        face.zip(block, region, |face, block| (face.float() / block.float().max(1.0)).min(1.0));
    brightness.zip(&share, region, |side, share| {
        u8::from_float(side.float() + (FACE_BRIGHTNESS.float() - side.float()) * share)
    })
}

impl Draw for Params {
    fn reach(&self) -> Reach {
        Reach { extrusion: Some(self.extrusion()), ..Reach::default() }
    }

    fn hiding(&self) -> f64 {
        hiding(self.color.as_ref().unwrap_or(&GREY), self.opacity, self.blend)
    }

    fn paint_ops(&self, context: &EffectContext<'_>) -> Result<Vec<PaintOp>> {
        let extrusion = self.extrusion();
        let reach = extrusion.reach(context.bounds.stroked, context.bounds.frame);
        // Sides in perspective find their creases by comparing neighbours, which the outermost pixels need too.
        let margin = if self.vanishing_point.is_some() { 1.0 } else { 0.0 };
        let want = context.visible_part(reach).inflate(margin).intersect(reach);
        // The context has swept every extrusion already, since shadows and glows start from the result too.
        let Some((_, swept)) = context.extrusions.iter().find(|(other, _)| *other == extrusion) else {
            return Ok(Vec::new());
        };
        let (shape, growth) = context.face();
        let face = shape.grown(growth, want)?;
        let hidden = context.hidden_by(&face, context.strokes_hide, want)?;
        let sides = Arc::new(beyond(fill(swept, want), &hidden));

        let paint = self.color.as_ref().or(context.input.fill).unwrap_or(&GREY);
        let op = context.paint_op(paint, context.beside_face())?.blended(self.opacity, self.blend);
        let mut op = op.masked(sides.clone(), MaskMode::Direct);
        if self.shade != 0.0 || self.color.is_none() {
            let mut brightness = self.brightness(&sides, &face, context)?;
            // The block of a picture starts from its traced outline, which a soft edge does not wholly cover.
            let may_be_soft = shape.may_be_soft(growth);
            if may_be_soft || context.strokes_hide < 1.0 {
                let own =
                    if may_be_soft { fill(&*shape.edges()?, want) } else { face.map(want, |level| level) };
                brightness = with_face(&brightness, &beyond(own, &hidden), &sides);
            }
            op.shading = Some(Arc::new(brightness));
        }
        Ok(vec![op])
    }
}
