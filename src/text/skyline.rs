//! The top and bottom edges of some ink, in narrow strips.

use kurbo::Line;

use crate::geometry::Rect;

/// Lengths are in em.
#[derive(Clone)]
pub(super) struct Skyline {
    left: f64,
    strip_width: f64,
    /// Each strip's least and greatest y. An empty one has them endlessly far the wrong way round.
    strips: Vec<(f64, f64)>,
}

impl Skyline {
    /// From edges that lie within `bounds`.
    pub fn new(bounds: Rect, edges: impl IntoIterator<Item = Line>) -> Self {
        const STRIPS_TO_THE_EM: f64 = 48.0;
        const MOST_STRIPS: f64 = 256.0;
        let count = (bounds.width() * STRIPS_TO_THE_EM).ceil().clamp(1.0, MOST_STRIPS);
        let strips = vec![(f64::INFINITY, f64::NEG_INFINITY); count as usize];
        let mut skyline = Self { left: bounds.x0, strip_width: (bounds.width() / count).max(1e-6), strips };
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
        skyline
    }

    fn strips_between(&self, left: f64, right: f64) -> std::ops::Range<usize> {
        let index = |x: f64| ((x - self.left) / self.strip_width).floor();
        let end = ((index(right) + 1.0) as usize).min(self.strips.len());
        (index(left) as usize).min(end)..end
    }

    pub fn top(&self) -> f64 {
        self.strips.iter().map(|strip| strip.0).fold(f64::INFINITY, f64::min)
    }

    pub fn bottom(&self) -> f64 {
        self.strips.iter().map(|strip| strip.1).fold(f64::NEG_INFINITY, f64::max)
    }

    /// How far down `lower` is when it just meets this, if it is also moved right by `shift`.
    pub fn meets(&self, lower: &Self, shift: f64) -> f64 {
        // Equal letters on two lines share their strips' edges, where rounding must not decide.
        const OVERLAP: f64 = 1e-6;
        let mut meeting = f64::NEG_INFINITY;
        for (index, (_, bottom)) in self.strips.iter().enumerate() {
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
