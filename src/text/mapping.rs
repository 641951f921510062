//! What a layer's geometry makes of its text, for fitting to measure.

use crate::geometry::{Point, Rect, enclosing};
use crate::mask::Outline;

type MovePoints = dyn Fn(Rect, f64, &mut [Point]) + Send + Sync;

/// Moves points, given the text's frame and size. Moving the frame and the points must move the result alike.
pub(crate) struct Mapping {
    move_points: Box<MovePoints>,
    /// Whether it does more than turn the text.
    pub(super) deforms: bool,
}

impl Mapping {
    pub fn new(deforms: bool, move_points: impl Fn(Rect, f64, &mut [Point]) + Send + Sync + 'static) -> Self {
        Self { move_points: Box::new(move_points), deforms }
    }

    /// Around what becomes of the shapes. Long edges are followed in steps, since they may come out curved.
    pub(super) fn bounds(
        &self,
        frame: Rect,
        size: f64,
        shapes: impl Iterator<Item = Outline>,
    ) -> Option<Rect> {
        const STEPS: f64 = 16.0;
        let mut points = Vec::new();
        for shape in shapes {
            for edge in shape.lines() {
                let run = edge.p1 - edge.p0;
                let share = (run.x / frame.width()).abs().max((run.y / frame.height()).abs());
                let parts = if share.is_finite() { (share.min(1.0) * STEPS).ceil().max(1.0) } else { 1.0 };
                points.extend((0..parts as usize).map(|part| edge.p0 + run * (part as f64 / parts)));
            }
        }
        (self.move_points)(frame, size, &mut points);
        enclosing(points.into_iter().map(|point| Rect::from_points(point, point)))
    }
}
