//! A row of coverage, read a vector at a time from anywhere along it.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::plane::Coverage;

const LANES: usize = 32;

pub(crate) struct VectorRow<'a> {
    /// The whole plane, and this row within it.
    samples: &'a [u8],
    row: &'a [u8],
    start: usize,
    left: i32,
}

impl Coverage {
    /// `None` above and below the plane.
    #[inline(always)]
    pub fn vector_row(&self, y: i32) -> Option<VectorRow<'_>> {
        let (region, row) = (self.region(), self.row(y));
        let start = || (y - region.y0) as usize * row.len();
        (!row.is_empty()).then(|| VectorRow { samples: self.samples(), row, start: start(), left: region.x0 })
    }
}

impl VectorRow<'_> {
    /// The levels from `x` rightwards, which are zero beyond the row's ends.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, x: i32) -> u8x32<S> {
        let (x, zero) = ((x - self.left) as isize, u8x32::splat(simd, 0));
        if let Some(levels) = self.row.get(x as usize..).and_then(<[u8]>::first_chunk) {
            return u8x32::load_array(simd, *levels);
        }
        let [from, to] = [-x, self.row.len() as isize - x].map(|lane| lane.clamp(0, LANES as isize) as u8);
        if from >= to {
            return zero;
        }
        // Reading on into the next row and clearing that is quicker than copying part of a vector.
        let levels = match self.samples.get(self.start.wrapping_add_signed(x)..).and_then(<[u8]>::first_chunk)
        {
            Some(levels) => *levels,
            None => self.one_by_one(x),
        };
        let lanes = u8x32::from_fn(simd, |lane| lane as u8);
        (lanes - from).simd_lt(to - from).select(u8x32::load_array(simd, levels), zero)
    }

    #[cold]
    fn one_by_one(&self, x: isize) -> [u8; LANES] {
        std::array::from_fn(|lane| self.row.get(lane.wrapping_add_signed(x)).copied().unwrap_or(0))
    }
}
