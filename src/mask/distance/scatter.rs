//! Distances of a short reach, from each edge to the pixels round it.
//!
//! An edge can be nearest only to pixels that lie squarely beside it, or in the wedges at its ends. On a curve
//! those make a narrow rectangle, so the cost follows the outline's length times the reach.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::{BAND, Segment};
use crate::cpu::simd::{max, max_lanes, min, min_lanes};
use crate::geometry::Region;

const LANES: usize = 8;
/// Odd, so that the columns of a row do not share a set in the cache.
const COLUMN_LENGTH: usize = BAND + 1;

/// Squared distances, in columns that are one vector wide.
#[derive(Default)]
pub(super) struct Scatter(Vec<[[f32; LANES]; COLUMN_LENGTH]>);

impl Segment {
    /// Half the length of its rectangle, with a little for rounding.
    #[inline(always)]
    fn extent(&self, reach: f32) -> f32 {
        self.half_length + reach * self.bend + 0.01
    }
}

impl Scatter {
    /// About how many pixels `run` measures.
    pub fn visits(segments: &[Segment], whole: Region, reach: f32) -> f32 {
        let across = 2.0 * reach + LANES as f32;
        let visits = |segment: &Segment| {
            let in_band = (whole.height() as f32 + across) / max(segment.way[1].abs(), 1e-6);
            min(across * (min(2.0 * segment.extent(reach), in_band) + LANES as f32), whole.area() as f32)
        };
        segments.iter().map(visits).sum()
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
        self.0.resize(whole.width().div_ceil(LANES), [[0.0; LANES]; COLUMN_LENGTH]);
        self.0.as_flattened_mut().as_flattened_mut().fill(reach * reach);
        for segment in segments {
            self.add(simd, segment, whole.height(), reach);
        }
        for (y, row) in out.chunks_exact_mut(whole.width()).enumerate() {
            let (runs, rest) = row.as_chunks_mut::<LANES>();
            for (run, column) in runs.iter_mut().zip(&self.0) {
                f32x8::load_array(simd, column[y]).sqrt().store_slice(run);
            }
            for (out, square) in rest.iter_mut().zip(self.0[self.0.len() - 1][y]) {
                *out = square.sqrt();
            }
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, segment: &Segment, height: usize, reach: f32) {
        const HALF_SPREAD: f32 = (LANES - 1) as f32 / 2.0;
        let Segment { middle: [middle_x, middle_y], way: [way_x, way_y], half_length, .. } = *segment;
        let extent = segment.extent(reach);
        // Each pair of the rectangle's sides bounds a column's rows: by so much round a line of this slope.
        let [ends, sides] = [(way_x, way_y, extent), (-way_y, way_x, reach)].map(|(x, y, half)| {
            let per_y = 1.0 / max(y.abs(), 1e-9).copysign(y);
            (-x * per_y, (half + HALF_SPREAD * x.abs()) * per_y.abs())
        });
        let half_width = extent * way_x.abs() + reach * way_y.abs();
        let column_at = |x: f32| min(max(x / LANES as f32, 0.0), self.0.len() as f32) as i32 as usize;
        let columns = column_at(middle_x - half_width)..column_at(middle_x + half_width + LANES as f32);
        let lanes = f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
        for (index, column) in (columns.start as i32..).zip(&mut self.0[columns]) {
            let left = (index * LANES as i32) as f32 + 0.5 - middle_x;
            let centres = [ends.0 * (left + HALF_SPREAD), sides.0 * (left + HALF_SPREAD)];
            let row_at = |y: f32| min(max(y + middle_y + 0.5, 0.0), height as f32) as i32;
            let top = row_at(max(centres[0] - ends.1, centres[1] - sides.1));
            let bottom = row_at(min(centres[0] + ends.1, centres[1] + sides.1)).max(top);
            let (xs, mut y) = (lanes + left, f32x8::splat(simd, top as f32 + 0.5 - middle_y));
            let (along, across) = (xs * way_x, xs * -way_y);
            for squares in &mut column[top as usize..bottom as usize] {
                let (along, across) = (along + y * way_y, across + y * way_x);
                let past_end = max_lanes(along.abs(), f32x8::splat(simd, half_length)) - half_length;
                min_lanes(past_end * past_end + across * across, f32x8::load_array(simd, *squares))
                    .store_slice(squares);
                y += 1.0;
            }
        }
    }
}
