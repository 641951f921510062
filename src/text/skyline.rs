//! Skylines: the top and the bottom of some ink in each of many narrow strips.
//!
//! Two skylines tell how near two lines can come before their letters touch, even where the letters' bounding
//! boxes overlap. The answer errs only towards more distance, because each strip counts as full from its top
//! to its bottom.

use std::ops::Range;

use kurbo::Line;

use crate::geometry::Rect;

/// The skyline of one cluster. Lengths are in em, from the cluster's left end on the baseline.
#[derive(Clone)]
pub(super) struct Skyline {
    /// The smallest y of all the ink.
    pub top: f64,
    /// The largest y of all the ink.
    pub bottom: f64,
    /// The x of the first strip's left side.
    left: f64,
    strip_width: f64,
    strips: Vec<Strip>,
}

/// The smallest and the largest y of the ink in one strip.
#[derive(Clone, Copy)]
struct Strip {
    top: f64,
    bottom: f64,
}

impl Strip {
    /// An empty strip has its two ends infinitely far the wrong way round, so that it touches nothing.
    const EMPTY: Self = Self { top: f64::INFINITY, bottom: f64::NEG_INFINITY };
}

impl Skyline {
    /// Traces the skyline of edges that lie within `bounds`.
    pub fn new(bounds: Rect, edges: impl IntoIterator<Item = Line>) -> Self {
        const STRIPS_PER_EM: f64 = 48.0;
        const MAX_STRIPS: f64 = 256.0;
        let count = (bounds.width() * STRIPS_PER_EM).ceil().clamp(1.0, MAX_STRIPS);
        let mut skyline = Self {
            top: Strip::EMPTY.top,
            bottom: Strip::EMPTY.bottom,
            left: bounds.x0,
            strip_width: (bounds.width() / count).max(1e-6),
            strips: vec![Strip::EMPTY; count as usize],
        };
        for edge in edges {
            skyline.add_edge(edge);
        }
        for strip in &skyline.strips {
            skyline.top = skyline.top.min(strip.top);
            skyline.bottom = skyline.bottom.max(strip.bottom);
        }
        skyline
    }

    fn add_edge(&mut self, edge: Line) {
        let Line { p0, p1 } = if edge.p0.x <= edge.p1.x { edge } else { edge.reversed() };
        let point_at = |x: f64| p0.lerp(p1, (x - p0.x) / (p1.x - p0.x));
        for index in self.strips_between(p0.x, p1.x) {
            let left = self.left + index as f64 * self.strip_width;
            let right = left + self.strip_width;
            let from = if left > p0.x { point_at(left) } else { p0 };
            let to = if right < p1.x { point_at(right) } else { p1 };
            let strip = &mut self.strips[index];
            strip.top = strip.top.min(from.y).min(to.y);
            strip.bottom = strip.bottom.max(from.y).max(to.y);
        }
    }

    /// Iterates over the rectangles of the strips that have ink.
    pub fn strips(&self) -> impl Iterator<Item = Rect> {
        let inked = self.strips.iter().enumerate().filter(|(_, strip)| strip.top <= strip.bottom);
        inked.map(|(index, strip)| {
            let left = self.left + index as f64 * self.strip_width;
            Rect::new(left, strip.top, left + self.strip_width, strip.bottom)
        })
    }

    /// Returns the indices of the strips that overlap a range of x.
    fn strips_between(&self, left: f64, right: f64) -> Range<usize> {
        // The casts round down, and take any x before the first strip to 0.
        let index = |x: f64| (x - self.left) / self.strip_width;
        let end = ((index(right) + 1.0) as usize).min(self.strips.len());
        (index(left) as usize).min(end)..end
    }

    /// Returns how far down `lower` lies when it just touches this skyline, given that it is also moved right
    /// by `shift`. Returns `at_least` if that is more.
    pub fn contact_distance(&self, lower: &Self, shift: f64, at_least: f64) -> f64 {
        /// Strips count as this much wider on each side. Equal letters on two lines have their strips' sides
        /// in the same places, and rounding must not decide whether those meet.
        const OVERLAP: f64 = 1e-6;
        let mut distance = at_least;
        for (index, above) in self.strips.iter().enumerate() {
            if above.bottom - lower.top <= distance {
                continue;
            }
            let left = self.left + index as f64 * self.strip_width - shift;
            for below in
                &lower.strips[lower.strips_between(left - OVERLAP, left + self.strip_width + OVERLAP)]
            {
                distance = distance.max(above.bottom - below.top);
            }
        }
        distance
    }
}
