//! Solving ∇²u = −1 inside a shape, with u = 0 on its edge.
//!
//! # Formula
//!
//! Each node inside the shape has the five-point equation, in which the nodes outside count as 0:
//!
//! ```text
//! diagonal · u − (left + right + above + below) = source              o───────o────┼──·
//!                                                                             u  θ  edge
//! ```
//!
//! The diagonal is 4. Where the edge cuts the way to a neighbour at the share θ, it grows by 1 / θ − 1, which makes u
//! fall to 0 exactly there. This is the ghost-fluid method of Gibou and others. It is of second order, so a slanted or
//! curved edge leaves no stair steps in the surface.
//!
//! # Method
//!
//! The method is full multigrid. Each coarser grid has every second row and column, and the same true edge. The
//! coarsest is solved first, and each solution is interpolated to start the next finer one, which a V-cycle then
//! corrects. A V-cycle smooths the error, solves for what is left of it on the coarser grids, and smooths again:
//!
//! ```text
//! finest                      ●       ●
//!                 ●   ●     ╱   ╲   ╱
//!               ╱  ╲ ╱ ╲  ●       ● …
//! coarsest    ●     ●
//! ```
//!
//! A hole of the radius a may lie between the lines of a coarse grid, whose nodes are h apart. That grid would then
//! overshoot round the hole. So the hole adds 2π / ln(h / a) to the diagonals round it, as a well does in
//! Peaceman's model.
//!
//! A sweep of the smoother is Gauss-Seidel's from row to row, and Jacobi's within a row, so that it vectorises. The work
//! is fixed by the grid's size, and runs on one thread.

use std::f32::consts::{LN_2, TAU};

use super::spans::{Hole, Span, Spans};
use crate::budget;
use crate::cpu::simd::{max, vectorised};
use crate::geometry::Region;
use crate::mask::plane::Field;

/// A grid with no more nodes than this along its shorter side is the coarsest.
const COARSEST_SIDE: usize = 5;
/// The coarsest grid is solved by this many sweeps.
const COARSEST_SWEEPS: usize = 16;
/// A V-cycle has this many sweeps before it goes to the coarser grid, and as many afterwards.
const SWEEPS: usize = 2;
/// An edge counts as at least this share of the way from a node, which keeps the diagonal finite.
const MIN_SHARE: f64 = 1e-3;

/// One grid. Its outermost nodes all lie outside the shape.
struct Grid {
    width: usize,
    height: usize,
    /// This is 1 / the diagonal at each node inside the shape, and 0 at the others.
    weights: Field,
    values: Field,
    /// A finer grid leaves its residual here. The finest has none.
    residual: Field,
}

/// The right side of a grid's equations.
#[derive(Clone, Copy)]
enum Source<'a> {
    /// Every row has these values.
    Uniform(&'a [f32]),
    /// The grid solves for the error of the next finer one.
    Residual,
}

/// Returns u at each node of `region`, whose first node is (0, 0).
pub(super) fn solve(spans: &Spans, region: Region) -> Field {
    let mut grids = vec![Grid::new(spans, region, 0)];
    while let Some(last) = grids.last().filter(|last| last.width.min(last.height) > COARSEST_SIDE) {
        let halved = Region::sized(last.width as u32 / 2 + 1, last.height as u32 / 2 + 1);
        grids.push(Grid::new(spans, halved, grids.len()));
    }
    if !budget::is_dry_run() {
        for level in (0..grids.len()).rev() {
            if let [grid, coarser, ..] = &mut grids[level..] {
                grid.add_interpolated(coarser);
            }
            // The source is the square of the distance between nodes.
            let source = vec![(1u64 << (2 * level)) as f32; grids[level].width];
            v_cycle(&mut grids[level..], Source::Uniform(&source));
        }
    }
    grids.swap_remove(0).values
}

/// Improves the values of the first of these grids. The others are working memory.
fn v_cycle(grids: &mut [Grid], source: Source<'_>) {
    let [grid, coarser @ ..] = grids else { return };
    if coarser.is_empty() {
        return grid.smooth(source, COARSEST_SWEEPS);
    }
    grid.smooth(source, SWEEPS);
    grid.restrict_residual(source, &mut coarser[0]);
    coarser[0].values.samples_mut().fill(0.0);
    v_cycle(coarser, Source::Residual);
    grid.add_interpolated(&coarser[0]);
    grid.smooth(source, SWEEPS);
}

impl Span {
    /// Returns the span on a grid that has been halved `level` times: its line, and its first and last node, each with
    /// what the edge beyond it adds to its diagonal. It is `None` if the span has no node there.
    fn on_grid(self, level: usize) -> Option<(usize, [(usize, f32); 2])> {
        if !self.line.is_multiple_of(1 << level) {
            return None;
        }
        let [start, end] = [self.start, self.end].map(|place| place / f64::from(1 << level));
        let (first, last) = (start.ceil(), end.ceil() - 1.0);
        let node = |index: f64, share: f64| (index as usize, (1.0 / share.max(MIN_SHARE) - 1.0) as f32);
        (first <= last).then(|| (self.line >> level, [node(first, first - start), node(last, end - last)]))
    }
}

impl Hole {
    /// If the hole is smaller than a cell of the grid that has been halved `level` times, lists the x and the y of the
    /// four nodes round it, each with what the hole adds to its diagonal.
    fn on_grid(self, level: usize) -> Option<[(usize, usize, f32); 4]> {
        let spacing = f64::from(1 << level);
        if self.size[0].max(self.size[1]) >= spacing {
            return None;
        }
        // A float's bits are its logarithm to base 2, near enough, and are the same on every processor.
        let radii = (4.0 * spacing / (self.size[0] + self.size[1])) as f32;
        let logarithm = LN_2 * (radii.to_bits() - 1f32.to_bits()) as f32 / (1 << 23) as f32;
        let sink = TAU / logarithm;
        let [x, y] = self.centre.map(|place| place / spacing);
        Some([(0, 0), (1, 0), (0, 1), (1, 1)].map(|(right, down)| {
            let (column, row) = (x as usize + right, y as usize + down);
            let share = (1.0 - (x - column as f64).abs()) * (1.0 - (y - row as f64).abs());
            (column, row, sink * share as f32)
        }))
    }
}

impl Grid {
    /// Makes the grid that has been halved `level` times, with all its values 0.
    fn new(spans: &Spans, region: Region, level: usize) -> Self {
        let zeros = |region: Region| Field::from_rows(region, || (), |(), _, row| row.fill(0.0));
        let (width, height) = (region.width(), region.height());
        let residual = zeros(if level == 0 { Region::EMPTY } else { region });
        let mut grid = Self { width, height, weights: zeros(region), values: zeros(region), residual };
        if budget::is_dry_run() {
            return grid;
        }
        let diagonals = grid.weights.samples_mut();
        for (y, ends) in spans.of_rows.iter().filter_map(|span| span.on_grid(level)) {
            let row = &mut diagonals[y * width..][..width];
            row[ends[0].0..=ends[1].0].fill(4.0);
            ends.into_iter().for_each(|(x, added)| row[x] += added);
        }
        let of_columns = spans.of_columns.iter().filter_map(|span| span.on_grid(level));
        let of_columns = of_columns.flat_map(|(x, ends)| ends.map(|(y, added)| (x, y, added)));
        let of_holes = spans.holes.iter().filter_map(|hole| hole.on_grid(level)).flatten();
        for (x, y, added) in of_columns.chain(of_holes) {
            // The rows decide which nodes are inside.
            if diagonals[y * width + x] > 0.0 {
                diagonals[y * width + x] += added;
            }
        }
        vectorised!(diagonals.iter_mut().for_each(|own| *own = if *own > 0.0 { 1.0 / *own } else { 0.0 }));
        grid
    }

    /// Writes `finish(source + the four neighbours, weight, value)` for each node of row `y` but its two ends.
    #[inline(always)]
    fn for_row(&self, source: Source<'_>, y: usize, out: &mut [f32], finish: impl Fn(f32, f32, f32) -> f32) {
        let count = self.width - 2;
        let start = y * self.width + 1;
        let source = match source {
            Source::Uniform(row) => &row[..count],
            Source::Residual => &self.residual.samples()[start..][..count],
        };
        let from = |start: usize| &self.values.samples()[start..][..count];
        let (left, own, right) = (from(start - 1), from(start), from(start + 1));
        let (above, below) = (from(start - self.width), from(start + self.width));
        let weights = &self.weights.samples()[start..][..count];
        let out = &mut out[1..][..count];
        for x in 0..count {
            out[x] = finish(source[x] + (left[x] + right[x]) + (above[x] + below[x]), weights[x], own[x]);
        }
    }

    /// Solves each node's equation for that node, so many times over. The sweeps run down and up in turn.
    fn smooth(&mut self, source: Source<'_>, sweeps: usize) {
        let mut row = vec![0.0; self.width];
        vectorised!(for runs_down in [true, false].into_iter().cycle().take(sweeps) {
            for step in 1..self.height - 1 {
                let y = if runs_down { step } else { self.height - 1 - step };
                self.for_row(source, y, &mut row, |sum, weight, _| sum * weight);
                self.values.samples_mut()[y * self.width..][..self.width].copy_from_slice(&row);
            }
        });
    }

    /// Gives the coarser grid what the equations still lack, averaged by the weights [1 2 1] each way.
    fn restrict_residual(&self, source: Source<'_>, coarser: &mut Self) {
        // Each row has two spare nodes, since the coarser grid may reach farther.
        let [mut above, mut middle, mut below, mut sums] = [(); 4].map(|()| vec![0.0; self.width + 2]);
        let residual = |sum: f32, weight: f32, value: f32| {
            if weight > 0.0 { sum - value / max(weight, f32::MIN_POSITIVE) } else { 0.0 }
        };
        let rows = coarser.residual.samples_mut().chunks_exact_mut(coarser.width);
        vectorised!(for (coarse_y, out) in rows.enumerate().take(coarser.height - 1) {
            std::mem::swap(&mut above, &mut below);
            for (y, row) in [(2 * coarse_y, &mut middle), (2 * coarse_y + 1, &mut below)] {
                if (1..self.height - 1).contains(&y) {
                    self.for_row(source, y, row, residual);
                } else {
                    row.fill(0.0);
                }
            }
            for ((sum, above), (middle, below)) in sums.iter_mut().zip(&above).zip(middle.iter().zip(&below))
            {
                *sum = above + below + 2.0 * middle;
            }
            // The weights add up to 16, and the coarser grid's equations are 4 times as large.
            let pairs = sums.as_chunks::<2>().0;
            for (out, ([_, left], [middle, right])) in out[1..].iter_mut().zip(pairs.iter().zip(&pairs[1..]))
            {
                *out = (left + right + 2.0 * middle) / 4.0;
            }
        });
    }

    /// Adds the coarser grid's values, interpolated bilinearly, at the nodes inside the shape.
    fn add_interpolated(&mut self, coarser: &Self) {
        let mut between = vec![0.0; coarser.width];
        let mut fine = vec![0.0; 2 * coarser.width];
        let rows = self.values.samples_mut().chunks_exact_mut(self.width);
        vectorised!(for (y, values) in (0..self.height as i32 - 1).zip(rows) {
            let (above, below) = (coarser.values.row(y / 2), coarser.values.row((y + 1) / 2));
            for (out, (above, below)) in between.iter_mut().zip(above.iter().zip(below)) {
                *out = (above + below) / 2.0;
            }
            for (out, (&left, &right)) in
                fine.as_chunks_mut().0.iter_mut().zip(between.iter().zip(&between[1..]))
            {
                *out = [left, (left + right) / 2.0];
            }
            for (value, (&weight, &added)) in values.iter_mut().zip(self.weights.row(y).iter().zip(&fine)) {
                *value += if weight > 0.0 { added } else { 0.0 };
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use kurbo::BezPath;

    use super::*;
    use crate::geometry::Affine;
    use crate::mask::Outline;

    /// Returns the x and the y of the surface's unit normal at a node.
    fn normal(u: &Field, x: i32, y: i32) -> [f32; 2] {
        let slopes =
            [u.get(x - 1, y) - u.get(x + 1, y), u.get(x, y - 1) - u.get(x, y + 1)].map(|change| change / 2.0);
        slopes.map(|slope| slope / (slopes[0] * slopes[0] + slopes[1] * slopes[1] + u.get(x, y)).sqrt())
    }

    #[test]
    fn the_surface_is_near_the_converged_one_among_pinholes_slits_and_hairlines() {
        let path = "M2.3 2.5H60Q90 4 70 40L88 70H40.2V30H39.7V70H2.3ZM12 12V30L30 20ZM20.4 52.5V54H21.9V52.5ZM91 3H92.4L97 70H95Z";
        let edges = Outline::flatten(BezPath::from_svg(path).unwrap(), 0.01).edges();
        let (spans, region) = (Spans::new(&edges, Affine::IDENTITY), Region::sized(100, 73));
        let mut converged = Grid::new(&spans, region, 0);
        converged.smooth(Source::Uniform(&[1.0; 100]), 4000);
        let solved = solve(&spans, region);
        let mut worst: f32 = 0.0;
        for (x, y) in region.rows().flat_map(|y| (0..100).map(move |x| (x, y))) {
            if converged.values.get(x, y) > 1.0 {
                let (got, want) = (normal(&solved, x, y), normal(&converged.values, x, y));
                worst = worst.max((got[0] - want[0]).abs()).max((got[1] - want[1]).abs());
            }
        }
        assert!(worst > 0.0 && worst < 0.05, "{worst}");
    }
}
