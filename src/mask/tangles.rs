//! Finding out whether an outline crosses itself.
//!
//! A polygon union removes any loops, but is slow for the thousands of short edges of a rough outline, which seldom
//! has one. So the edges are first sorted into the cells of a uniform grid, and those in each cell are compared.

use kurbo::Line;

use super::offset::area;
use super::outline::Outline;
use crate::budget::{Budget, rates};
use crate::error::Result;

/// A cell is as wide as this many edges are long on average.
const EDGES_PER_CELL: f64 = 4.0;
/// The grid has at most this many cells each way, so that a cell's number fits in 32 bits.
const MAX_CELLS: f64 = 60_000.0;
const SEARCHING: &str = "finding where outlines cross";

impl Outline {
    /// Returns the shape without the loops that moving its points may have made.
    pub(super) fn untangled(self, budget: &Budget) -> Result<Self> {
        // A speck that has turned inside out as a whole crosses nothing.
        let is_inside_out = self.contours.iter().map(|contour| area(contour)).sum::<f64>() < 0.0;
        if is_inside_out || self.crosses_itself(budget)? { self.positive_within(budget) } else { Ok(self) }
    }

    fn crosses_itself(&self, budget: &Budget) -> Result<bool> {
        let Some(bounds) = self.bounds() else { return Ok(false) };
        let mut lines = Vec::with_capacity(self.point_count());
        self.for_each_line(|line| lines.push(line));
        let length: f64 = lines.iter().map(|Line { p0, p1 }| (p1.x - p0.x).abs() + (p1.y - p0.y).abs()).sum();
        let cell = (EDGES_PER_CELL * length / lines.len() as f64).max(bounds.size().max_side() / MAX_CELLS);
        let cells_between = |from: f64, to: f64, start: f64| {
            let [from, to] = [from, to].map(|place| ((place - start) / cell) as u32);
            from.min(to)..from.max(to) + 1
        };
        let cells_of = |Line { p0, p1 }: Line| {
            (cells_between(p0.x, p1.x, bounds.x0), cells_between(p0.y, p1.y, bounds.y0))
        };
        let count: f64 = lines
            .iter()
            .map(|&line| cells_of(line))
            .map(|(columns, rows)| columns.len() as f64 * rows.len() as f64)
            .sum();
        budget.meter(rates::GRID_ENTRY * count, SEARCHING)?;

        // An entry's upper half is the number of a cell, and its lower half the index of an edge that may pass there.
        let mut entries = Vec::with_capacity(count as usize);
        for (index, &line) in lines.iter().enumerate() {
            let (columns, rows) = cells_of(line);
            for row in rows {
                entries
                    .extend(columns.clone().map(|column| u64::from(row << 16 | column) << 32 | index as u64));
            }
        }
        entries.sort_unstable();
        let cells = || entries.chunk_by(|a, b| a >> 32 == b >> 32);
        let pairs: f64 = cells().map(|cell| cell.len() as f64 * cell.len() as f64 / 2.0).sum();
        budget.meter(rates::CONTAINMENT_TEST * pairs, SEARCHING)?;
        let line = |entry: u64| lines[entry as u32 as usize];
        let crosses_later = |cell: &[u64], place: usize| {
            let own = line(cell[place]);
            cell[place + 1..].iter().any(|&other| divides(own, line(other)) && divides(line(other), own))
        };
        Ok(cells().any(|cell| (0..cell.len()).any(|place| crosses_later(cell, place))))
    }
}

/// Tells whether the ends of `other` lie strictly on the two sides of the endless line through `line`.
#[inline]
fn divides(line: Line, other: Line) -> bool {
    let along = line.p1 - line.p0;
    along.cross(other.p0 - line.p0) * along.cross(other.p1 - line.p0) < 0.0
}
