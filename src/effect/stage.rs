//! All that an effect may use to make its coats.

use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region};
use crate::mask::{Edges, Silhouette, Sweep};
use crate::paint::{Coat, Fill, Ink, Painter, Side};

/// The layer that effects are applied to.
pub(crate) struct Subject<'a> {
    pub shape: Silhouette,
    /// The content's colours, right wherever the shape is.
    pub content: Ink,
    /// The content's one paint, if it has one.
    pub fill: Option<&'a Fill>,
    pub painter: Painter<'a>,
    /// The rectangle that `ignore_border` measures in from, and what takes it to the canvas.
    pub border: (Rect, Affine),
    /// The pixels being drawn.
    pub visible: Region,
}

#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// Of the whole shape, of which a [`Subject`] may hold only the part that matters.
    pub fill: Region,
    /// With its outer strokes and extrusions.
    pub outline: Region,
    /// If it is fixed.
    pub canvas: Option<Region>,
}

pub(super) struct Stage<'a> {
    pub layer: &'a Subject<'a>,
    pub bounds: Bounds,
    /// The reach of the widest outer stroke.
    pub stroke: f64,
    /// The stroked shape dragged along each extrusion.
    pub extrusions: Vec<(Sweep, Edges)>,
    /// All of those together, if there are any.
    pub extruded: Option<Silhouette>,
}

impl Stage<'_> {
    pub fn seen(&self, region: Region) -> Region {
        self.layer.visible.intersect(region)
    }

    /// The pixels being drawn that the shape may cover.
    pub fn inside(&self) -> Region {
        self.seen(self.bounds.fill)
    }

    /// A point that moves with the layer.
    pub fn anchor(&self) -> Point {
        self.bounds.fill.rect().origin()
    }

    pub fn coat(&self, fill: &Fill, side: Side) -> Result<Coat> {
        let region = if side == Side::Inside { self.inside() } else { self.layer.visible };
        Ok(Coat::new(self.layer.painter.ink(fill, region)?, side))
    }
}
