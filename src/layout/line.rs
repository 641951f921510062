//! Lays out a shape that is drawn as a line along its path.

use kurbo::{BezPath, Circle, PathSeg, Shape as _};

use super::layer::{ARC_TOLERANCE, Layout, rounded_rect};
use crate::error::{Error, Result, Under};
use crate::geometry::{Rect, rect_to_rect};
use crate::keys::{Em, Resolve};
use crate::marks::ResolvedPen;
use crate::scene::PenKeys;

impl Layout<'_> {
    /// Returns the outline of the line along `path`. `em` is the height of the layer's box, or else of its path.
    pub(super) fn line(&self, path: &BezPath, pen: &PenKeys, em: f64) -> Result<BezPath> {
        let em = Em::new(em, self.limits);
        let width = pen.width.resolve(em).under("width")?;
        if width == 0.0 && pen.width.ems > 0.0 {
            let message = "a level path has no height to be its em; give the width in pixels";
            return Err(Error::invalid(message).under("width"));
        }
        if width == 0.0 {
            return Ok(BezPath::new());
        }
        let dash = pen.dash.iter().flatten().map(|length| length.resolve(em)).collect::<Result<_>>();
        let &PenKeys { cap, join, start, end, .. } = pen;
        ResolvedPen { width, cap, join, dash: dash.under("dash")?, start, end, scale: self.scale }
            .outline(path, self.budget)
    }
}

/// Returns a rectangle's path as SVG has it, which starts along the top side. Dashes and arrows start there too.
pub(super) fn rect_from_the_top(area: Rect, radius: f64) -> BezPath {
    if radius == 0.0 {
        return area.to_path(ARC_TOLERANCE);
    }
    let mut segments: Vec<_> = rounded_rect(area, radius).segments().collect();
    // kurbo starts with the top left corner, so its first straight side is the top.
    let top = segments.iter().position(|segment| matches!(segment, PathSeg::Line(_)));
    segments.rotate_left(top.unwrap_or(0));
    // Where the corners meet, a side is as short as rounding, and has no direction for a join to follow.
    segments.retain(|segment| segment.perimeter(ARC_TOLERANCE) > 1e-9);
    let mut path = BezPath::from_path_segments(segments.iter().copied().take(1));
    path.extend(segments.iter().skip(1).map(PathSeg::as_path_el));
    path.close_path();
    path
}

/// Returns an ellipse's path as SVG has it, which starts on the right and is closed.
pub(super) fn ellipse_from_the_right(area: Rect) -> BezPath {
    let circle = Circle::new((0.0, 0.0), area.size().max_side() / 2.0);
    rect_to_rect(circle.bounding_box(), area) * circle.to_path(ARC_TOLERANCE)
}
