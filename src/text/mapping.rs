//! What a layer's geometry makes of its text, for fitting to measure.

use crate::geometry::{Point, Rect, enclosing, rotation};
use crate::mask::Outline;

type MovePoints = dyn Fn(Rect, &mut [Point]) + Send + Sync;

/// Moves points, given the text's frame. Moving the frame and the points must move the result alike.
pub(crate) struct Mapping(Box<MovePoints>);

impl Mapping {
    pub fn new(move_points: impl Fn(Rect, &mut [Point]) + Send + Sync + 'static) -> Self {
        Self(Box::new(move_points))
    }

    /// A clockwise turn about the frame's centre, unless it changes nothing.
    pub fn rotation(degrees: f64) -> Option<Self> {
        (degrees % 360.0 != 0.0).then(|| {
            Self::new(move |frame, points| {
                let turn = rotation(degrees, frame.center());
                points.iter_mut().for_each(|point| *point = turn * *point);
            })
        })
    }

    /// Around what becomes of the shapes. Long edges are followed in steps, since they may come out curved.
    pub(super) fn bounds(&self, frame: Rect, shapes: impl Iterator<Item = Outline>) -> Option<Rect> {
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
        self.0(frame, &mut points);
        enclosing(points.into_iter().map(|point| Rect::from_points(point, point)))
    }
}
