//! Building a swept outline, one slab at a time.
//!
//! A slab adds two kinds of edge. Within the slab, each open gap has two sides: its exit chain moved by the
//! sweep's length, and its entry chain where it is. On the border with the slab before, a *step* runs along u
//! wherever the swept shape covers only one of the two slabs.

use kurbo::Line;

use super::Sweep;
use super::chain::{Chain, OutputLine};
use crate::geometry::Point;

/// The chains on the two sides of a gap: the exit chain before it, and the entry chain after it. The gap
/// before the whole shape has no exit chain, and the gap after the shape has no entry chain.
type GapSides<'a, 'v> = [Option<&'a mut Chain<'v>>; 2];

/// The u at which a gap starts and ends on one line of constant v. The gap is open if the start is the smaller.
type Gap = [f64; 2];

/// The swept outline so far.
pub(super) struct OutlineBuilder {
    sweep: Sweep,
    /// The point of the canvas at which u and v are zero.
    origin: Point,
    /// The size of one grid step of v, in pixels.
    grid_step: f64,
    lines: Vec<Line>,
    /// The *boundaries* at the current slab's start. These are the values of u, in order, at which the swept
    /// shape alternately begins and ends.
    at_start: Vec<f64>,
    /// The boundaries at the current slab's end.
    at_end: Vec<f64>,
    /// The boundaries at the end of the slab before.
    at_previous_end: Vec<f64>,
}

impl OutlineBuilder {
    pub fn new(sweep: Sweep, origin: Point, grid_step: f64) -> Self {
        Self {
            sweep,
            origin,
            grid_step,
            lines: Vec::new(),
            at_start: Vec::new(),
            at_end: Vec::new(),
            at_previous_end: Vec::new(),
        }
    }

    /// Adds the slab between two values of v. `active` holds the chains that cross it, sorted along u.
    pub fn add_slab(&mut self, active: &mut [Chain<'_>], slab: [i64; 2]) {
        self.at_start.clear();
        self.at_end.clear();
        // A gap is a stretch where the winding number is zero, so overlapping shapes count as their union.
        let mut winding = 0;
        let mut exit = None;
        for chain in active {
            let was_outside = winding == 0;
            winding += chain.winding;
            if was_outside {
                self.add_gap([exit.take(), Some(chain)], slab);
            } else if winding == 0 {
                exit = Some(chain);
            }
        }
        self.add_gap([exit, None], slab);
        self.add_steps(slab[0]);
        std::mem::swap(&mut self.at_previous_end, &mut self.at_end);
    }

    /// Closes the outline along `v`, where the last slab ends, and returns its edges.
    pub fn finish(mut self, v: i64) -> Vec<Line> {
        self.at_start.clear();
        self.add_steps(v);
        self.lines
    }

    /// Takes a point from the sweep's coordinates back to the canvas. `u` is in pixels, and `v` is in grid
    /// steps.
    fn on_canvas(&self, u: f64, v: f64) -> Point {
        self.origin + (self.sweep.direction * u + self.sweep.direction.turn_90() * (v * self.grid_step))
    }

    /// Outlines what the sweep leaves open between two chains. The gap is cut at each vertex of either chain,
    /// which makes every part a trapezium.
    fn add_gap(&mut self, mut sides: GapSides<'_, '_>, [slab_start, slab_end]: [i64; 2]) {
        let length = self.sweep.length;
        // A long sweep closes most gaps throughout, and their edges need no visit.
        if let [Some(exit), Some(entry)] = &sides
            && exit.min_u + length >= entry.max_u
        {
            return;
        }
        let gap_at = |[exit, entry]: &GapSides<'_, '_>, v: i64| -> Gap {
            [
                exit.as_ref().map_or(f64::NEG_INFINITY, |chain| chain.u_at(v) + length),
                entry.as_ref().map_or(f64::INFINITY, |chain| chain.u_at(v)),
            ]
        };
        let mut v = slab_start;
        let mut gap = gap_at(&sides, v);
        add_boundaries(&mut self.at_start, gap);
        while v < slab_end {
            sides.iter_mut().flatten().for_each(|chain| chain.advance(v));
            let next_v = sides.iter().flatten().map(|chain| chain.edge_end()).fold(slab_end, i64::min);
            let next_gap = gap_at(&sides, next_v);
            self.add_trapezium(&mut sides, [gap, next_gap], [v, next_v]);
            v = next_v;
            gap = next_gap;
        }
        add_boundaries(&mut self.at_end, gap);
    }

    /// Adds the two sides of a gap from one v to the next, as far as the gap is open. `gaps` holds the gap at
    /// each of the two values in `v`, and neither chain has a vertex between those.
    #[inline(always)]
    fn add_trapezium(&mut self, sides: &mut GapSides<'_, '_>, gaps: [Gap; 2], v: [i64; 2]) {
        let widths = gaps.map(|[from, to]| to - from);
        if widths[0] <= 0.0 && widths[1] <= 0.0 {
            return;
        }
        for (side, chain) in sides.iter_mut().enumerate() {
            let Some(chain) = chain else { continue };
            let [start, end] = [0, 1].map(|at| {
                if widths[at] > 0.0 {
                    return self.on_canvas(gaps[at][side], v[at] as f64);
                }
                // The gap narrows to a point on the way. Both sides compute that point from the same numbers,
                // so that the outline closes exactly.
                let share = widths[0] / (widths[0] - widths[1]);
                let u = gaps[0][0] + (gaps[1][0] - gaps[0][0]) * share;
                self.on_canvas(u, v[0] as f64 + (v[1] - v[0]) as f64 * share)
            });
            // Slabs cut one edge of the shape into many parts, which are joined into one line again. To keep
            // the outline clockwise, an exit side runs towards rising v and an entry side the other way.
            let is_exit = side == 0;
            let edge_end = chain.edge_end();
            let last = chain.last_output;
            match self.lines.get_mut(last.index).filter(|_| last.edge_end == edge_end) {
                Some(line) if is_exit && line.p1 == start => line.p1 = end,
                Some(line) if !is_exit && line.p0 == start => line.p0 = end,
                _ => {
                    chain.last_output = OutputLine { index: self.lines.len(), edge_end };
                    self.lines.push(if is_exit { Line::new(start, end) } else { Line::new(end, start) });
                }
            }
        }
    }

    /// Adds edges along `v`, wherever the swept shape covers only one of the two slabs that meet there.
    fn add_steps(&mut self, v: i64) {
        if self.at_previous_end == self.at_start {
            return;
        }
        // Each boundary changes `difference`. It is 1 where the swept shape covers only this slab, −1 where
        // it covers only the slab before, and 0 where it covers both or neither.
        let mut changes: Vec<(f64, i32)> =
            Vec::with_capacity(self.at_start.len() + self.at_previous_end.len());
        changes.extend(self.at_start.iter().copied().zip([1, -1].into_iter().cycle()));
        changes.extend(self.at_previous_end.iter().copied().zip([-1, 1].into_iter().cycle()));
        changes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut difference = 0;
        for pair in changes.windows(2) {
            let (from_u, change) = pair[0];
            let (to_u, _) = pair[1];
            difference += change;
            let (from, to) = (self.on_canvas(from_u, v as f64), self.on_canvas(to_u, v as f64));
            if from != to {
                let line = if difference > 0 { Line::new(from, to) } else { Line::new(to, from) };
                self.lines.extend(std::iter::repeat_n(line, difference.unsigned_abs() as usize));
            }
        }
    }
}

/// Appends the ends of a gap to a list of boundaries, if the gap is open.
fn add_boundaries(boundaries: &mut Vec<f64>, gap: Gap) {
    if gap[0] < gap[1] {
        boundaries.extend(gap.into_iter().filter(|u| u.is_finite()));
    }
}
