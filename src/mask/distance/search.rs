//! Distances of any reach, by halving the plane.
//!
//! Each part keeps only the edges that can be nearest to one of its pixels. A tile of 8 × 8 is left with a
//! handful, however far from the shape it lies, so the cost follows the area and not the reach.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::Segment;
use crate::cpu::simd::{max, max_lanes, min, min_lanes};
use crate::geometry::Region;

const TILE: usize = 8;

/// Eight edges as columns: the middle's x and y, the unit direction's x and y, and half the length.
type Group = [[f32; 8]; 5];

/// Fills a group's unused places with edges that are never nearest.
const FAR: Group = [[1e15; 8], [1e15; 8], [1.0; 8], [0.0; 8], [0.0; 8]];

#[derive(Default)]
pub(super) struct Search {
    /// A stack: each part's candidates follow its parent's.
    groups: Vec<Group>,
    /// For each group of candidates, their distances to the part's centre and the directions of those.
    seen: Vec<[[f32; 8]; 3]>,
    chosen: Vec<usize>,
    /// Parts still to do, each with its parent's candidates.
    parts: Vec<(Region, Range<usize>)>,
}

impl Search {
    /// Makes `edge` the next of the candidates that start at group `first`.
    #[inline(always)]
    fn put(&mut self, first: usize, i: usize, edge: [f32; 5]) {
        if i.is_multiple_of(8) {
            self.groups.push(FAR);
        }
        self.groups[first + i / 8].iter_mut().zip(edge).for_each(|(column, value)| column[i % 8] = value);
    }

    #[inline(always)]
    fn edge(&self, i: usize) -> [f32; 5] {
        let group = &self.groups[i / 8];
        [group[0][i % 8], group[1][i % 8], group[2][i % 8], group[3][i % 8], group[4][i % 8]]
    }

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
        for (i, &Segment { middle, way, half_length, .. }) in segments.iter().enumerate() {
            self.put(0, i, [middle[0], middle[1], way[0], way[1], half_length]);
        }
        self.parts.push((whole, 0..self.groups.len()));
        while let Some((part, candidates)) = self.parts.pop() {
            self.groups.truncate(candidates.end);
            self.choose(simd, candidates, part, reach);
            let (width, height) = (part.width(), part.height());
            let start = |row: usize| (part.y0 as usize + row) * whole.width() + part.x0 as usize;
            if self.chosen.is_empty() {
                (0..height).for_each(|row| out[start(row)..][..width].fill(reach));
            } else if width <= TILE && height <= TILE {
                for (row, squares) in
                    self.measure_tile(simd, part, reach).into_iter().enumerate().take(height)
                {
                    match width {
                        TILE => squares.sqrt().store_slice(&mut out[start(row)..][..TILE]),
                        _ => out[start(row)..][..width].copy_from_slice(&squares.sqrt().as_slice()[..width]),
                    }
                }
            } else {
                let first = self.groups.len();
                for i in 0..self.chosen.len() {
                    self.put(first, i, self.edge(self.chosen[i]));
                }
                let step = (width.max(height).next_power_of_two() / 2) as i32;
                for (x, y) in [
                    (part.x0, part.y0),
                    (part.x0 + step, part.y0),
                    (part.x0, part.y0 + step),
                    (part.x0 + step, part.y0 + step),
                ] {
                    if x < part.x1 && y < part.y1 {
                        let quarter =
                            Region { x0: x, y0: y, x1: part.x1.min(x + step), y1: part.y1.min(y + step) };
                        self.parts.push((quarter, first..self.groups.len()));
                    }
                }
            }
        }
    }

    /// Lists in `chosen` the candidates that matter to `part`.
    #[inline(always)]
    fn choose<S: Simd>(&mut self, simd: S, candidates: Range<usize>, part: Region, reach: f32) {
        let (half_x, half_y) = ((part.width() - 1) as f32 / 2.0, (part.height() - 1) as f32 / 2.0);
        let (x, y) = (part.x0 as f32 + 0.5 + half_x, part.y0 as f32 + 0.5 + half_y);
        let radius = (half_x * half_x + half_y * half_y).sqrt();
        self.seen.clear();
        self.chosen.clear();
        let mut best = [f32x8::splat(simd, f32::MAX); 3];
        for group in &self.groups[candidates.clone()] {
            let column = |i: usize| f32x8::load_array(simd, group[i]);
            let (x, y) = (f32x8::splat(simd, x) - column(0), f32x8::splat(simd, y) - column(1));
            let along = min_lanes(max_lanes(x * column(2) + y * column(3), -column(4)), column(4));
            let (dx, dy) = (x - along * column(2), y - along * column(3));
            let distance = (dx * dx + dy * dy).sqrt();
            let inverse = f32x8::splat(simd, 1.0) / (distance + 1e-9);
            let (way_x, way_y, nearer) = (dx * inverse, dy * inverse, distance.simd_lt(best[0]));
            best = [
                nearer.select(distance, best[0]),
                nearer.select(way_x, best[1]),
                nearer.select(way_y, best[2]),
            ];
            self.seen.push([distance.to_array(), way_x.to_array(), way_y.to_array()]);
        }
        let nearest = best[0].reduce_min();
        let lane = best[0].simd_eq(f32x8::splat(simd, nearest)).to_bitmask().trailing_zeros() as usize % 8;
        let (best_x, best_y) = (best[1].as_slice()[lane], best[2].as_slice()[lane]);
        // Distance to an edge is convex, so its tangent plane bounds it from below. Distance to the nearest
        // edge rises above its own tangent plane by at most `bulge`.
        let bulge = radius * radius / (2.0 * max(nearest, 1e-6));
        let farthest = f32x8::splat(simd, min(nearest + 2.0 * radius, reach + radius));
        for (group, [distance, way_x, way_y]) in candidates.zip(&self.seen) {
            let tilt = (f32x8::from_slice(simd, way_x) - best_x).abs() * half_x
                + (f32x8::from_slice(simd, way_y) - best_y).abs() * half_y;
            let mut kept = f32x8::from_slice(simd, distance)
                .simd_le(min_lanes(tilt + (nearest + bulge), farthest))
                .to_bitmask();
            while kept != 0 {
                self.chosen.push(group * 8 + kept.trailing_zeros() as usize);
                kept &= kept - 1;
            }
        }
    }

    /// The squared distances, row by row.
    #[inline(always)]
    fn measure_tile<S: Simd>(&self, simd: S, tile: Region, reach: f32) -> [f32x8<S>; TILE] {
        let columns = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        let mut squares = [f32x8::splat(simd, reach * reach); TILE];
        for &i in &self.chosen {
            let [middle_x, middle_y, way_x, way_y, half] = self.edge(i);
            let (x, y) = (columns + (tile.x0 as f32 + 0.5 - middle_x), tile.y0 as f32 + 0.5 - middle_y);
            let (mut along, mut across) = (x * way_x + y * way_y, x * -way_y + y * way_x);
            for square in &mut squares {
                let past_end = max_lanes(along.abs(), f32x8::splat(simd, half)) - half;
                *square = min_lanes(past_end * past_end + across * across, *square);
                (along, across) = (along + way_y, across + way_x);
            }
        }
        squares
    }
}
