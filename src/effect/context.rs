//! All that an effect may use to make its paint operations.

use super::extrusion::Extrusion;
use crate::error::Result;
use crate::geometry::{Point, Region};
use crate::mask::{Edges, Silhouette};
use crate::paint::{Blend, Fill, LayerOps, PaintContext, PaintOp, PaintSource, ReferenceBox, Side};

/// The layer that effects are applied to.
pub(crate) struct EffectInput<'a> {
    pub shape: Silhouette,
    /// The content's colours, right wherever the shape is.
    pub content: PaintSource,
    /// The content's one paint, if it has one.
    pub fill: Option<&'a Fill>,
    pub paints: PaintContext<'a>,
    /// The rectangle that `ignore_border` measures in from.
    pub border: &'a ReferenceBox,
    /// A pixel that moves with the layer.
    pub origin: (i32, i32),
    /// The pixels being drawn.
    pub visible: Region,
}

/// Where a whole layer is on the canvas.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extents {
    /// Around the content of the whole layer.
    pub frame: Region,
    /// Around that of the part that has these effects, and around that with its plates.
    pub shape: Region,
    pub plated: Region,
    /// Around the points of its strokes' mitres.
    pub mitres: Region,
    /// The heights of its ink's top and of what it stands on, if an effect needs them.
    pub top: f64,
    pub ground: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// Of the whole shape, of which a [`EffectInput`] may hold only the part that matters.
    pub fill: Region,
    /// Of the whole layer, if the shape is only one run of it.
    pub frame: Region,
    /// With its outer strokes.
    pub stroked: Region,
    /// With its extrusions too.
    pub outline: Region,
    /// If it is fixed.
    pub canvas: Option<Region>,
    /// Of all that a reflection shows. This and the heights are known only if an effect stands on the ground.
    pub reflected: Region,
    pub top: f64,
    pub outline_top: f64,
    pub ground: f64,
}

/// A layer with all but its reflections.
pub(super) struct FinishedLayer<'a> {
    pub ops: &'a LayerOps,
    /// Of its content.
    pub blend: Blend,
    pub paints: PaintContext<'a>,
    pub bounds: Bounds,
    pub visible: Region,
}

pub(super) struct EffectContext<'a> {
    pub input: &'a EffectInput<'a>,
    pub bounds: Bounds,
    /// The shape with its outer strokes, unless growing it by `stroke` gives that.
    pub outlined: Option<Silhouette>,
    /// The reach of the widest outer stroke.
    pub stroke: f64,
    /// The stroked shape dragged along each extrusion.
    pub extrusions: Vec<(Extrusion, Edges)>,
    /// All of those together, if there are any.
    pub extruded: Option<Silhouette>,
}

impl EffectContext<'_> {
    /// The shape with its outer strokes: a shape, and how far it is still to be grown.
    pub fn stroked(&self) -> (&Silhouette, f64) {
        self.outlined.as_ref().map_or((&self.input.shape, self.stroke), |outlined| (outlined, 0.0))
    }

    pub fn seen(&self, region: Region) -> Region {
        self.input.visible.intersect(region)
    }

    /// The pixels being drawn that the shape may cover.
    pub fn inside(&self) -> Region {
        self.seen(self.bounds.fill)
    }

    /// A point that moves with the layer.
    pub fn anchor(&self) -> Point {
        Point::new(self.input.origin.0.into(), self.input.origin.1.into())
    }

    pub fn paint_op(&self, fill: &Fill, side: Side) -> Result<PaintOp> {
        let region = if side == Side::Inside { self.inside() } else { self.input.visible };
        Ok(PaintOp::new(self.input.paints.source(fill, region)?, side))
    }
}
