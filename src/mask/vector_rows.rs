//! Reading rows of coverage a vector at a time, at any x, with zeros beyond the plane.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::Coverage;

const LANES: usize = 32;

/// A view of `N` consecutive rows of a plane. Some of the rows may lie above or below the plane.
pub(crate) struct VectorRows<'a, const N: usize> {
    /// The samples of the whole plane.
    samples: &'a [u8],
    /// The index at which the first row starts. For a row above the plane the index is negative, and wraps
    /// round to a huge number that fails every bounds check.
    first_row_start: usize,
    width: usize,
    /// The values of x that lie inside the plane.
    pub columns: Range<i32>,
}

impl Coverage {
    /// Returns a view of the `N` rows from `y` down, or `None` if all of them lie outside the plane.
    #[inline(always)]
    pub fn vector_rows<const N: usize>(&self, y: i32) -> Option<VectorRows<'_, N>> {
        let region = self.region();
        let width = region.width();
        let overlaps = !region.is_empty() && y < region.y1 && y + N as i32 > region.y0;
        overlaps.then(|| VectorRows {
            samples: self.samples(),
            first_row_start: ((y - region.y0) as isize * width as isize) as usize,
            width,
            columns: region.x0..region.x1,
        })
    }
}

impl<const N: usize> VectorRows<'_, N> {
    /// Returns 32 levels of each row, from the canvas's `x` rightwards.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, x: i32) -> [u8x32<S>; N] {
        let mut rows = [u8x32::splat(simd, 0); N];
        // A vector may run on into a neighbouring row. Clearing those lanes afterwards is quicker than
        // copying part of a vector.
        let start = self.first_row_start.wrapping_add_signed((x - self.columns.start) as isize);
        if let Some(samples) =
            self.samples.get(start..).and_then(|rest| rest.get(..(N - 1) * self.width + LANES))
        {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = u8x32::from_slice(simd, &samples[index * self.width..][..LANES]);
            }
        } else {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = u8x32::load_array(simd, self.read_padded(start.wrapping_add(index * self.width)));
            }
        }
        if x < self.columns.start || x + LANES as i32 > self.columns.end {
            let [from, to] =
                [self.columns.start, self.columns.end].map(|side| (side - x).clamp(0, LANES as i32) as u8);
            // The subtraction wraps round, so one comparison tests `from <= lane < to`.
            let is_inside = (u8x32::from_fn(simd, |lane| lane as u8) - from).simd_lt(to - from);
            for row in &mut rows {
                *row = is_inside.select(*row, u8x32::splat(simd, 0));
            }
        }
        rows
    }

    /// Reads a vector that may begin before the first sample or end after the last one, with zeros there.
    #[cold]
    fn read_padded(&self, start: usize) -> [u8; LANES] {
        if let Some(levels) = self.samples.get(start..).and_then(<[u8]>::first_chunk) {
            return *levels;
        }
        let is_wholly_outside = start.wrapping_add(LANES) >= self.samples.len() + LANES;
        if is_wholly_outside {
            return [0; LANES];
        }
        std::array::from_fn(|lane| self.samples.get(start.wrapping_add(lane)).copied().unwrap_or(0))
    }
}
