//! A layer's rotation, slant or warp, in the form that fitting needs to measure it.

use crate::geometry::{Point, Rect, enclosing};
use crate::mask::Outline;

/// A function that moves points in place, given the text's frame and its font size.
type MovePoints = dyn Fn(Rect, f64, &mut [Point]) + Send + Sync;

/// What a layer's geometry does to its text. Fitting moves the text after measuring it, so moving the frame
/// and the points together must move the result by the same amount.
pub(crate) struct Mapping {
    move_points: Box<MovePoints>,
    /// Whether the mapping does more than rotate the text.
    pub(super) deforms: bool,
}

impl Mapping {
    pub fn new(deforms: bool, move_points: impl Fn(Rect, f64, &mut [Point]) + Send + Sync + 'static) -> Self {
        Self { move_points: Box::new(move_points), deforms }
    }

    /// Returns the bounds of the mapped shapes. Long edges are followed in steps, because they may come out curved.
    pub(super) fn bounds(
        &self,
        frame: Rect,
        size: f64,
        shapes: impl Iterator<Item = Outline>,
    ) -> Option<Rect> {
        /// An edge that is as long as the frame takes this many steps.
        const MAX_STEPS: f64 = 16.0;
        let mut points = Vec::new();
        for shape in shapes {
            for edge in shape.lines() {
                let along = edge.p1 - edge.p0;
                let share = (along.x / frame.width()).abs().max((along.y / frame.height()).abs());
                let steps =
                    if share.is_finite() { (share.min(1.0) * MAX_STEPS).ceil().max(1.0) } else { 1.0 };
                points.extend((0..steps as usize).map(|step| edge.p0 + along * (step as f64 / steps)));
            }
        }
        (self.move_points)(frame, size, &mut points);
        enclosing(points.into_iter().map(|point| Rect::from_points(point, point)))
    }
}
