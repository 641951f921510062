//! The top and bottom edges of some ink, in narrow strips.

use kurbo::Line;

use crate::geometry::Rect;

/// Lengths are in em.
#[derive(Clone)]
pub(super) struct Skyline {
    pub top: f64,
    pub bottom: f64,
    left: f64,
    strip_width: f64,
    /// Each strip's least and greatest y. An empty one has them endlessly far the wrong way round.
    strips: Vec<(f64, f64)>,
}

impl Skyline {
    /// From edges that lie within `bounds`.
    pub fn new(bounds: Rect, edges: impl IntoIterator<Item = Line>) -> Self {
        const STRIPS_TO_THE_EM: f64 = 48.0;
        const MAX_STRIPS: f64 = 256.0;
        let count = (bounds.width() * STRIPS_TO_THE_EM).ceil().clamp(1.0, MAX_STRIPS);
        let strips = vec![(f64::INFINITY, f64::NEG_INFINITY); count as usize];
        let (top, bottom, strip_width) =
            (f64::INFINITY, f64::NEG_INFINITY, (bounds.width() / count).max(1e-6));
        let mut skyline = Self { top, bottom, left: bounds.x0, strip_width, strips };
        for edge in edges {
            let Line { p0, p1 } = if edge.p0.x <= edge.p1.x { edge } else { edge.reversed() };
            for strip in skyline.strips_between(p0.x, p1.x) {
                let left = skyline.left + strip as f64 * skyline.strip_width;
                let from = if left > p0.x { p0.lerp(p1, (left - p0.x) / (p1.x - p0.x)) } else { p0 };
                let right = left + skyline.strip_width;
                let to = if right < p1.x { p0.lerp(p1, (right - p0.x) / (p1.x - p0.x)) } else { p1 };
                let (top, bottom) = &mut skyline.strips[strip];
                (*top, *bottom) = (top.min(from.y).min(to.y), bottom.max(from.y).max(to.y));
            }
        }
        for &(top, bottom) in &skyline.strips {
            (skyline.top, skyline.bottom) = (skyline.top.min(top), skyline.bottom.max(bottom));
        }
        skyline
    }

    fn strips_between(&self, left: f64, right: f64) -> std::ops::Range<usize> {
        // The casts round down, and take what is left of the first strip to 0.
        let index = |x: f64| (x - self.left) / self.strip_width;
        let end = ((index(right) + 1.0) as usize).min(self.strips.len());
        (index(left) as usize).min(end)..end
    }

    /// How far down `lower` is when it just meets this, if it is also moved right by `shift`; or `least`, if
    /// that is more.
    pub fn meets(&self, lower: &Self, shift: f64, least: f64) -> f64 {
        // Equal letters on two lines share their strips' edges, where rounding must not decide.
        const OVERLAP: f64 = 1e-6;
        let mut meeting = least;
        for (index, (_, bottom)) in self.strips.iter().enumerate() {
            if bottom - lower.top <= meeting {
                continue;
            }
            let left = self.left + index as f64 * self.strip_width - shift;
            for (top, _) in
                &lower.strips[lower.strips_between(left - OVERLAP, left + self.strip_width + OVERLAP)]
            {
                meeting = meeting.max(bottom - top);
            }
        }
        meeting
    }
}
