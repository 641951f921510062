//! Where a piece of content lies on the canvas, in whole pixels.

use std::sync::Arc;

use super::item::{GroupMode, Item, painted_by};
use crate::geometry::{Rect, Region};

/// A side that lies on a whole pixel may be computed this many pixels short of it.
const ROUNDING_ERROR: f64 = 1e-7;
/// An origin is kept within this many pixels of zero, so that differences of coordinates cannot overflow.
const MAX_ORIGIN: f64 = 1e8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Bounds {
    /// This region holds the content alone.
    pub shape: Region,
    /// This region holds all that is painted: the content, its plates and its effects.
    pub paint: Region,
    /// This is the pixel at the content's top left. Grain and sampling grids count from it, so that they
    /// move with the content.
    pub origin: (i32, i32),
}

impl Bounds {
    /// Returns the bounds of content that lies within `rect` and paints nothing else.
    pub(super) fn of(rect: Rect) -> Self {
        let pixel = |side: f64| (side + ROUNDING_ERROR).floor().clamp(-MAX_ORIGIN, MAX_ORIGIN) as i32;
        let region = Region::around_denoised(rect);
        Self { shape: region, paint: region, origin: (pixel(rect.x0), pixel(rect.y0)) }
    }

    /// Returns the bounds of a group, whose content is all that its children paint. If the group passes through,
    /// its adjustments change what is below it too.
    pub(super) fn of_group(children: &[Arc<Item>], mode: &GroupMode) -> Self {
        let shape = painted_by(children);
        let paint = match mode {
            GroupMode::PassThrough { .. } => {
                children.iter().map(|child| child.bounds.paint).fold(shape, Region::union)
            }
            GroupMode::Isolated(_) => shape,
        };
        // An adjustment with no box lies nowhere in particular, and does not move with the group.
        let drawn = children.iter().filter(|child| !child.is_adjustment() && !child.bounds.shape.is_empty());
        let origin = drawn.map(|child| child.bounds.origin).reduce(|a, b| (a.0.min(b.0), a.1.min(b.1)));
        Self { shape, paint, origin: origin.unwrap_or_default() }
    }
}
