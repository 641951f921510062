//! Distances of any reach, found by going from each part of the plane to the edges that matter there.
//!
//! The method is a quadtree with candidate lists. Each part of a band keeps only the edges that can be
//! nearest to one of its pixels, and hands them to its four quarters. A tile of 8 × 8 pixels is left with a
//! handful of edges however far from the shape it lies, so the cost follows the area and not the reach.
//!
//! ```text
//!     +-----------+-----+--+--+
//!     |           |     +--+--+  <- tiles are measured against each of their candidates
//!     |   no      +-----+--+--+
//!     |   edges   |     |     |
//!     +-----------+-----+-----+
//! ```
//!
//! # Which edges are kept
//!
//! Let a part have the centre c and the radius r. Each edge has the distance d from c, and that distance has
//! the unit gradient g. The edge nearest to c has d₀ and g₀. At a pixel c + p:
//!
//! ```text
//! any edge's distance      ≥ d  + g  · p                  because distance to an edge is convex
//! the nearest's distance   ≤ d₀ + g₀ · p + r² / (2 · d₀)  because it curves no more than distance to a point
//! ```
//!
//! So an edge can win somewhere only if d ≤ d₀ + r² / (2 · d₀) + max (g₀ − g) · p. By the triangle inequality
//! it also needs d ≤ d₀ + 2r, and d ≤ reach + r.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::Segment;
use crate::cpu::simd::{max, max_lanes, min, min_lanes};
use crate::geometry::Region;

const LANES: usize = 8;
/// A part whose sides are at most this many pixels is a tile, and is not divided. One row of a tile is one vector.
const TILE: usize = LANES;

/// An edge as five numbers: its middle's x and y, its unit direction's x and y, and half its length.
type Candidate = [f32; 5];

/// Eight candidates, with one vector for each of the five numbers.
type Group = [[f32; LANES]; 5];

/// A group starts with edges that are too far away ever to be nearest, so that its unused lanes do no harm.
const EMPTY_GROUP: Group = [[1e15; LANES], [1e15; LANES], [1.0; LANES], [0.0; LANES], [0.0; LANES]];

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Search {
    /// A stack of candidate lists, in which each part's list follows that of its parent.
    groups: Vec<Group>,
    /// For each group of the current list, the distances d to the part's centre, and the x and y of their
    /// gradients.
    measured: Vec<[[f32; LANES]; 3]>,
    /// The candidates that the current part keeps, as indices of lanes in `groups`.
    kept: Vec<usize>,
    /// The parts that are still to do, each with the range of `groups` that holds its parent's list.
    pending: Vec<(Region, Range<usize>)>,
}

impl Search {
    /// Writes the unsigned distances of the band `whole` to `out`. No distance is more than `reach`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        segments: &[Segment],
        whole: Region,
        reach: f32,
        out: &mut [f32],
    ) {
        self.groups.clear();
        for (place, &Segment { middle, direction, half_length, .. }) in segments.iter().enumerate() {
            self.append(0, place, [middle[0], middle[1], direction[0], direction[1], half_length]);
        }
        self.pending.push((whole, 0..self.groups.len()));
        while let Some((part, candidates)) = self.pending.pop() {
            self.groups.truncate(candidates.end);
            self.prune(simd, candidates, part, reach);
            let (width, height) = (part.width(), part.height());
            let row_start = |row: usize| (part.y0 as usize + row) * whole.width() + part.x0 as usize;
            if self.kept.is_empty() {
                for row in 0..height {
                    out[row_start(row)..][..width].fill(reach);
                }
            } else if width <= TILE && height <= TILE {
                for (row, squares) in
                    self.measure_tile(simd, part, reach).into_iter().enumerate().take(height)
                {
                    if width == TILE {
                        squares.sqrt().store_slice(&mut out[row_start(row)..][..TILE]);
                    } else {
                        out[row_start(row)..][..width].copy_from_slice(&squares.sqrt().as_slice()[..width]);
                    }
                }
            } else {
                self.divide(part);
            }
        }
    }

    /// Appends a candidate to the list that starts at `first_group` and has `length` candidates so far.
    #[inline(always)]
    fn append(&mut self, first_group: usize, length: usize, candidate: Candidate) {
        if length.is_multiple_of(LANES) {
            self.groups.push(EMPTY_GROUP);
        }
        for (vector, number) in self.groups[first_group + length / LANES].iter_mut().zip(candidate) {
            vector[length % LANES] = number;
        }
    }

    #[inline(always)]
    fn candidate(&self, index: usize) -> Candidate {
        let group = &self.groups[index / LANES];
        let lane = index % LANES;
        [group[0][lane], group[1][lane], group[2][lane], group[3][lane], group[4][lane]]
    }

    /// Pushes the kept candidates as a new list, and queues the quarters of `part` with that list. The cuts
    /// lie at a power of two, so that nearly all tiles are whole.
    #[inline(always)]
    fn divide(&mut self, part: Region) {
        let first_group = self.groups.len();
        for place in 0..self.kept.len() {
            self.append(first_group, place, self.candidate(self.kept[place]));
        }
        let side = (part.width().max(part.height()).next_power_of_two() / 2) as i32;
        let Region { x0, y0, x1, y1 } = part;
        for (x, y) in [(x0, y0), (x0 + side, y0), (x0, y0 + side), (x0 + side, y0 + side)] {
            if x < x1 && y < y1 {
                let quarter = Region { x0: x, y0: y, x1: x1.min(x + side), y1: y1.min(y + side) };
                self.pending.push((quarter, first_group..self.groups.len()));
            }
        }
    }

    /// Lists in `kept` the candidates that can be nearest to a pixel of `part`, by the bounds at the top of
    /// this file.
    #[inline(always)]
    fn prune<S: Simd>(&mut self, simd: S, candidates: Range<usize>, part: Region, reach: f32) {
        let splat = |value: f32| f32x8::splat(simd, value);
        let (half_width, half_height) = ((part.width() - 1) as f32 / 2.0, (part.height() - 1) as f32 / 2.0);
        let (centre_x, centre_y) = (part.x0 as f32 + 0.5 + half_width, part.y0 as f32 + 0.5 + half_height);
        let radius = (half_width * half_width + half_height * half_height).sqrt();
        self.measured.clear();
        self.kept.clear();

        // Measure every candidate from the centre. Each lane remembers the nearest that it has seen.
        let mut best_distance = splat(f32::MAX);
        let (mut best_x, mut best_y) = (splat(f32::MAX), splat(f32::MAX));
        for [middle_x, middle_y, dir_x, dir_y, half_length] in &self.groups[candidates.clone()] {
            let load = |numbers: &[f32; LANES]| f32x8::load_array(simd, *numbers);
            let (x, y) = (splat(centre_x) - load(middle_x), splat(centre_y) - load(middle_y));
            let along = min_lanes(
                max_lanes(x * load(dir_x) + y * load(dir_y), -load(half_length)),
                load(half_length),
            );
            let (dx, dy) = (x - along * load(dir_x), y - along * load(dir_y));
            let distance = (dx * dx + dy * dy).sqrt();
            let inverse = splat(1.0) / (distance + 1e-9);
            let (gradient_x, gradient_y) = (dx * inverse, dy * inverse);
            let is_nearer = distance.simd_lt(best_distance);
            best_distance = is_nearer.select(distance, best_distance);
            best_x = is_nearer.select(gradient_x, best_x);
            best_y = is_nearer.select(gradient_y, best_y);
            self.measured.push([distance.to_array(), gradient_x.to_array(), gradient_y.to_array()]);
        }
        let nearest = best_distance.reduce_min();
        let lane = best_distance.simd_eq(splat(nearest)).to_bitmask().trailing_zeros() as usize % LANES;
        let (nearest_x, nearest_y) = (best_x.as_slice()[lane], best_y.as_slice()[lane]);

        // Keep those that pass all three bounds.
        let curving = radius * radius / (2.0 * max(nearest, 1e-6));
        let triangle_bound = splat(min(nearest + 2.0 * radius, reach + radius));
        for (group, [distance, gradient_x, gradient_y]) in candidates.zip(&self.measured) {
            let max_gain = (f32x8::from_slice(simd, gradient_x) - nearest_x).abs() * half_width
                + (f32x8::from_slice(simd, gradient_y) - nearest_y).abs() * half_height;
            let bound = min_lanes(max_gain + (nearest + curving), triangle_bound);
            let mut passed = f32x8::from_slice(simd, distance).simd_le(bound).to_bitmask();
            while passed != 0 {
                self.kept.push(group * LANES + passed.trailing_zeros() as usize);
                passed &= passed - 1;
            }
        }
    }

    /// Returns the squared distances from a tile's pixels to the kept candidates, with one vector for each row.
    #[inline(always)]
    fn measure_tile<S: Simd>(&self, simd: S, tile: Region, reach: f32) -> [f32x8<S>; TILE] {
        let columns = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let mut rows = [f32x8::splat(simd, reach * reach); TILE];
        for &index in &self.kept {
            let [middle_x, middle_y, dir_x, dir_y, half_length] = self.candidate(index);
            let (x, y) = (columns + (tile.x0 as f32 + 0.5 - middle_x), tile.y0 as f32 + 0.5 - middle_y);
            let (mut along, mut across) = (x * dir_x + y * dir_y, x * -dir_y + y * dir_x);
            for squares in &mut rows {
                let past_end = max_lanes(along.abs(), f32x8::splat(simd, half_length)) - half_length;
                *squares = min_lanes(past_end * past_end + across * across, *squares);
                (along, across) = (along + dir_y, across + dir_x);
            }
        }
        rows
    }
}
