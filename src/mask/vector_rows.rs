//! Rows of coverage, read a vector at a time from anywhere along them.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::Coverage;

const LANES: usize = 32;

pub(crate) struct VectorRows<'a, const N: usize> {
    /// The whole plane, and where the first row would start in it. Above the plane, that wraps round.
    samples: &'a [u8],
    first: usize,
    width: usize,
    pub columns: Range<i32>,
}

impl Coverage {
    /// From row `y` down. `None` if all are above or below the plane.
    #[inline(always)]
    pub fn vector_rows<const N: usize>(&self, y: i32) -> Option<VectorRows<'_, N>> {
        let (region, width) = (self.region(), self.region().width());
        (!region.is_empty() && y < region.y1 && y + N as i32 > region.y0).then(|| VectorRows {
            samples: self.samples(),
            first: ((y - region.y0) as isize * width as isize) as usize,
            width,
            columns: region.x0..region.x1,
        })
    }
}

impl<const N: usize> VectorRows<'_, N> {
    /// The levels from `x` rightwards, which are zero beyond the plane.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, x: i32) -> [u8x32<S>; N] {
        let (offset, mut rows) = ((x - self.columns.start) as isize, [u8x32::splat(simd, 0); N]);
        // Reading on into the next row and clearing that is quicker than copying part of a vector.
        let first = self.first.wrapping_add_signed(offset);
        match self.samples.get(first..).and_then(|rest| rest.get(..(N - 1) * self.width + LANES)) {
            Some(samples) => {
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = u8x32::from_slice(simd, &samples[index * self.width..][..LANES]);
                }
            }
            None => {
                for (index, row) in rows.iter_mut().enumerate() {
                    *row = u8x32::load_array(simd, self.near_an_end(first.wrapping_add(index * self.width)));
                }
            }
        }
        if x < self.columns.start || x + LANES as i32 > self.columns.end {
            let [from, to] =
                [self.columns.start, self.columns.end].map(|side| (side - x).clamp(0, LANES as i32) as u8);
            let is_inside = (u8x32::from_fn(simd, |lane| lane as u8) - from).simd_lt(to - from);
            for row in &mut rows {
                *row = is_inside.select(*row, u8x32::splat(simd, 0));
            }
        }
        rows
    }

    #[cold]
    fn near_an_end(&self, start: usize) -> [u8; LANES] {
        match self.samples.get(start..).and_then(<[u8]>::first_chunk) {
            Some(levels) => *levels,
            None if start.wrapping_add(LANES) >= self.samples.len() + LANES => [0; LANES],
            None => {
                std::array::from_fn(|lane| self.samples.get(start.wrapping_add(lane)).copied().unwrap_or(0))
            }
        }
    }
}
