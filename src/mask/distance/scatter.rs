//! Distances of a short reach, found by going from each edge to the pixels round it.
//!
//! The method is scan conversion of each edge's Voronoi cell, bounded by a rectangle. An edge can be nearest
//! only to the pixels that lie squarely beside it, or in the wedge at one of its ends. It shares each wedge
//! with a neighbour, and its own half reaches `reach · sin(turn / 2)` beyond the end.
//!
//! ```text
//!     +--+-----------------+--+  ---
//!     | \|                 |/ |   outside depth
//!     |  o=======edge======o  |  ---
//!     |  |                 |  |   inside depth
//!     +--+-----------------+--+  ---
//!                 |-- extent -|
//! ```
//!
//! On a curve the turns are small and the rectangles narrow, so the cost follows the outline's length times
//! the reach. Each pixel keeps the least squared distance that any rectangle gives it.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use super::{BAND_ROWS, Depths, Segment};
use crate::cpu::simd::{floor_of, max, max_lanes, min, min_lanes};
use crate::geometry::Region;

/// The width of a strip, in pixels. One row of a strip is one vector.
const LANES: usize = 8;
const LANE_NUMBERS: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
/// The distance from the middle of a strip to the centres of its outermost pixels.
const HALF_STRIP: f32 = (LANES - 1) as f32 / 2.0;
/// A strip has one row more than a band, so that one row of all the strips does not fall into one set of the
/// processor's cache.
const STRIP_ROWS: usize = BAND_ROWS + 1;

/// The working memory of one thread.
#[derive(Default)]
pub(super) struct Scatter {
    /// The band's squared distances, in strips from left to right. Between bands, each holds the reach squared.
    strips: Vec<[[f32; LANES]; STRIP_ROWS]>,
}

impl Segment {
    /// Returns half the length of the segment's rectangle, with a little to spare for rounding.
    #[inline(always)]
    fn extent(&self, reach: f32) -> f32 {
        self.half_length + reach * self.bend + 0.01
    }
}

/// The space between two opposite sides of a rectangle, as a range of y for each strip.
#[derive(Clone, Copy)]
struct Slab {
    /// The slope of the line midway between the two sides.
    slope: f32,
    /// How far above and below that line a strip may touch the slab.
    half_height: f32,
}

impl Slab {
    /// The sides have the unit normal (x, y), and each lies `half_width` from the rectangle's centre.
    #[inline(always)]
    fn new(x: f32, y: f32, half_width: f32) -> Self {
        let inverse_y = 1.0 / max(y.abs(), 1e-9).copysign(y);
        Self { slope: -x * inverse_y, half_height: (half_width + HALF_STRIP * x.abs()) * inverse_y.abs() }
    }
}

impl Scatter {
    /// Estimates how many pixels [`Self::run`] would measure in the band `whole`.
    pub fn estimate_visits(segments: &[Segment], whole: Region, depths: Depths) -> f32 {
        let reach = depths.farthest() as f32;
        let across = (depths.inside + depths.outside) as f32 + LANES as f32;
        let visits = |segment: &Segment| {
            let length_in_band = (whole.height() as f32 + across) / max(segment.direction[1].abs(), 1e-6);
            let along = min(2.0 * segment.extent(reach), length_in_band) + LANES as f32;
            min(across * along, whole.area() as f32)
        };
        segments.iter().map(visits).sum()
    }

    /// Writes the unsigned distances of the band `whole` to `out`.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        segments: &[Segment],
        whole: Region,
        depths: Depths,
        out: &mut [f32],
    ) {
        let reach = depths.farthest() as f32;
        let (inside, outside) = (depths.inside as f32, depths.outside as f32);
        self.strips.resize(whole.width().div_ceil(LANES), [[reach * reach; LANES]; STRIP_ROWS]);
        for segment in segments {
            self.add(simd, segment, whole.height(), [inside, outside]);
        }
        for (y, row) in out.chunks_exact_mut(whole.width()).enumerate() {
            let (runs, rest) = row.as_chunks_mut::<LANES>();
            for (run, strip) in runs.iter_mut().zip(&mut self.strips) {
                take_roots(simd, &mut strip[y], reach).store_slice(run);
            }
            if let Some(strip) = self.strips.get_mut(runs.len()) {
                rest.copy_from_slice(&take_roots(simd, &mut strip[y], reach).as_slice()[..rest.len()]);
            }
        }
    }

    /// Measures the pixels in one segment's rectangle, in a band of `height` rows.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, segment: &Segment, height: usize, [inside, outside]: [f32; 2]) {
        let Segment { middle: [middle_x, middle_y], direction: [dir_x, dir_y], half_length, .. } = *segment;
        let extent = segment.extent(max(inside, outside));
        let half_depth = (inside + outside) / 2.0;
        // The rectangle's centre lies this far from the edge's middle, towards the deeper side.
        let [shift_x, shift_y] = [dir_y, -dir_x].map(|outwards| outwards * (outside - half_depth));
        let between_ends = Slab::new(dir_x, dir_y, extent);
        let between_sides = Slab::new(-dir_y, dir_x, half_depth);

        let half_width = extent * dir_x.abs() + half_depth * dir_y.abs();
        let band_width = (self.strips.len() * LANES) as f32;
        let strip_at =
            |x: f32| floor_of(min(max(middle_x + shift_x + x, 0.0), band_width).into()) as usize / LANES;
        let (start, end) = (strip_at(-half_width), strip_at(half_width + LANES as f32));

        let lanes = f32x8::load_array(simd, LANE_NUMBERS);
        let splat = |value| f32x8::splat(simd, value);
        for (first_strip, strips) in (start..).step_by(LANES).zip(self.strips[start..end].chunks_mut(LANES)) {
            // First each lane is a strip, and finds the rows in which that strip lies within both slabs.
            // `first_xs` and `first_ys` lead from the edge's middle to the centre of the first such pixel.
            let first_xs = (lanes + first_strip as i32 as f32) * LANES as f32 + (0.5 - middle_x);
            let strip_xs = first_xs + (HALF_STRIP - shift_x);
            let centre_y = middle_y + shift_y + 0.5;
            let ends_y = strip_xs * between_ends.slope + centre_y;
            let sides_y = strip_xs * between_sides.slope + centre_y;
            let tops = max_lanes(ends_y - between_ends.half_height, sides_y - between_sides.half_height);
            let tops = min_lanes(max_lanes(tops, splat(0.0)), splat(height as f32));
            let bottoms = min_lanes(ends_y + between_ends.half_height, sides_y + between_sides.half_height);
            let bottoms = max_lanes(min_lanes(bottoms, splat(height as f32)), tops);
            let top_rows = tops.to_int::<i32x8<S>>();
            let bottom_rows = bottoms.to_int::<i32x8<S>>().to_array();
            let first_ys = (top_rows.to_float::<f32x8<S>>() + (0.5 - middle_y)).to_array();
            let top_rows = top_rows.to_array();
            let first_xs = first_xs.to_array();

            // Then each lane is a column of one strip.
            for (index, strip) in strips.iter_mut().enumerate() {
                let (xs, y) = (lanes + first_xs[index], first_ys[index]);
                let (mut along, mut across) = (xs * dir_x + y * dir_y, xs * -dir_y + y * dir_x);
                for squares in &mut strip[top_rows[index] as usize..bottom_rows[index] as usize] {
                    let past_end = max_lanes(along.abs(), splat(half_length)) - half_length;
                    let squared = past_end * past_end + across * across;
                    min_lanes(squared, f32x8::load_array(simd, *squares)).store_slice(squares);
                    (along, across) = (along + dir_y, across + dir_x);
                }
            }
        }
    }
}

/// Returns the square roots of one row of a strip, and resets that row for the next band.
#[inline(always)]
fn take_roots<S: Simd>(simd: S, squares: &mut [f32; LANES], reach: f32) -> f32x8<S> {
    f32x8::load_array(simd, std::mem::replace(squares, [reach * reach; LANES])).sqrt()
}
