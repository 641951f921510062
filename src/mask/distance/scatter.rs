//! Distances of a short reach, from each edge to the pixels round it.
//!
//! An edge can be nearest only to pixels that lie squarely beside it, or in the wedges at its ends. On a curve
//! those make a narrow rectangle, so the cost follows the outline's length times the reach.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::{BAND, Depths, Segment};
use crate::cpu::simd::{floor_of, max, max_lanes, min, min_lanes};
use crate::geometry::Region;

const LANES: usize = 8;
/// Odd, so that the columns of a row do not share a set in the cache.
const COLUMN_LENGTH: usize = BAND + 1;

/// Squared distances, in columns that are one vector wide. Between bands, all are that of the reach.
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
    pub fn visits(segments: &[Segment], whole: Region, depths: Depths) -> f32 {
        let (reach, across) =
            (depths.farthest() as f32, (depths.inside + depths.outside) as f32 + LANES as f32);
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
        depths: Depths,
        out: &mut [f32],
    ) {
        let (reach, sides) = (depths.farthest() as f32, [depths.inside as f32, depths.outside as f32]);
        self.0.resize(whole.width().div_ceil(LANES), [[reach * reach; LANES]; COLUMN_LENGTH]);
        for segment in segments {
            self.add(simd, segment, whole.height(), sides);
        }
        for (y, row) in out.chunks_exact_mut(whole.width()).enumerate() {
            let (runs, rest) = row.as_chunks_mut::<LANES>();
            for (run, column) in runs.iter_mut().zip(&mut self.0) {
                take_roots(simd, &mut column[y], reach).store_slice(run);
            }
            if let Some(column) = self.0.get_mut(runs.len()) {
                rest.copy_from_slice(&take_roots(simd, &mut column[y], reach).as_slice()[..rest.len()]);
            }
        }
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, segment: &Segment, height: usize, [inside, outside]: [f32; 2]) {
        const HALF_SPREAD: f32 = (LANES - 1) as f32 / 2.0;
        let Segment { middle: [middle_x, middle_y], way: [way_x, way_y], half_length, .. } = *segment;
        let (extent, reach) = (segment.extent(max(inside, outside)), (inside + outside) / 2.0);
        // From the edge's middle to that of its rectangle.
        let shift = [way_y, -way_x].map(|outwards| outwards * (outside - reach));
        // Each pair of the rectangle's sides bounds a column's rows: by so much round a line of this slope.
        let [ends, sides] = [(way_x, way_y, extent), (-way_y, way_x, reach)].map(|(x, y, half)| {
            let per_y = 1.0 / max(y.abs(), 1e-9).copysign(y);
            (-x * per_y, (half + HALF_SPREAD * x.abs()) * per_y.abs())
        });
        let half_width = extent * way_x.abs() + reach * way_y.abs();
        let last_x = (self.0.len() * LANES) as f32;
        let column_at =
            |x: f32| floor_of(min(max(middle_x + shift[0] + x, 0.0), last_x).into()) as usize / LANES;
        let (start, end) = (column_at(-half_width), column_at(half_width + LANES as f32));
        let (lanes, splat) = (f32x8::load_array(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]), |value| {
            f32x8::splat(simd, value)
        });
        for (first, columns) in (start..).step_by(LANES).zip(self.0[start..end].chunks_mut(LANES)) {
            // The rows to visit, for eight columns at once.
            let lefts = (lanes + first as i32 as f32) * LANES as f32 + (0.5 - middle_x);
            let (centres, middle) = (lefts + (HALF_SPREAD - shift[0]), middle_y + shift[1] + 0.5);
            let (along, across) = (centres * ends.0 + middle, centres * sides.0 + middle);
            let tops = min_lanes(
                max_lanes(max_lanes(along - ends.1, across - sides.1), splat(0.0)),
                splat(height as f32),
            );
            let bottoms =
                max_lanes(min_lanes(min_lanes(along + ends.1, across + sides.1), splat(height as f32)), tops);
            let (tops, bottoms) = (tops.to_int::<i32x8<S>>(), bottoms.to_int::<i32x8<S>>().to_array());
            let (ys, tops, lefts) = (
                (tops.to_float::<f32x8<S>>() + (0.5 - middle_y)).to_array(),
                tops.to_array(),
                lefts.to_array(),
            );
            for (index, column) in columns.iter_mut().enumerate() {
                let (xs, y) = (lanes + lefts[index], ys[index]);
                let (mut along, mut across) = (xs * way_x + y * way_y, xs * -way_y + y * way_x);
                for squares in &mut column[tops[index] as usize..bottoms[index] as usize] {
                    let past_end = max_lanes(along.abs(), splat(half_length)) - half_length;
                    min_lanes(past_end * past_end + across * across, f32x8::load_array(simd, *squares))
                        .store_slice(squares);
                    (along, across) = (along + way_y, across + way_x);
                }
            }
        }
    }
}

/// Leaves the squares ready for the next band.
#[inline(always)]
fn take_roots<S: Simd>(simd: S, squares: &mut [f32; LANES], reach: f32) -> f32x8<S> {
    f32x8::load_array(simd, std::mem::replace(squares, [reach * reach; LANES])).sqrt()
}
