//! The unit normals of a bevel's surface, which its specular highlight and its environment both read.
//!
//! A surface with the slopes (p, q) has the normal (−p, −q, 1) / √(p² + q² + 1). Only x and y are kept, since z is
//! never negative. How fast the normal turns from pixel to pixel says how much a pixel must average, to show no jags.

use super::lighting::Relief;
use crate::budget::{self, rates};
use crate::cpu::simd::vectorised;
use crate::geometry::Region;
use crate::mask::{Blur, Field};

/// The x and the y of each pixel's normal. They cover one more pixel all round than the region that is painted.
pub(super) struct Normals([Field; 2]);

/// One of a normal's components, along one painted row.
#[derive(Clone, Copy)]
pub(super) struct Component<'a> {
    above: &'a [f32],
    /// This row starts one pixel earlier than the other two.
    here: &'a [f32],
    below: &'a [f32],
}

impl Normals {
    /// Finds the normals in `region`. The relief must cover what `softening` needs for that, and one more pixel all round.
    pub fn new(relief: &Relief<'_>, softening: Blur, region: Region) -> Self {
        let sharp = softening.needs(region);
        budget::charge(rates::LIT_PIXEL * sharp.area());
        let per_difference = relief.slope_per_difference();
        Self([true, false].map(|is_x| {
            let write_row = |(): &mut (), y: i32, out: &mut [f32]| {
                let [above, here, below] = relief.rows_around(y);
                let neighbours = above.iter().zip(below).zip(here.iter().zip(&here[2..]));
                vectorised!(out.iter_mut().zip(neighbours).for_each(
                    move |(out, ((above, below), (left, right)))| {
                        let (x, y) = ((left - right) * per_difference, (above - below) * per_difference);
                        *out = if is_x { x } else { y } / (x * x + y * y + 1.0).sqrt();
                    }
                ));
            };
            let field = Field::from_rows(sharp, || (), write_row);
            if softening.sigma > 0.0 { softening.apply_to_field(&field, region) } else { field }
        }))
    }

    /// Returns the x and the y along the painted row `y`, which is `width` pixels long.
    #[inline(always)]
    pub fn row(&self, y: i32, width: usize) -> [Component<'_>; 2] {
        [Component::new(&self.0[0], y, width), Component::new(&self.0[1], y, width)]
    }
}

impl<'a> Component<'a> {
    /// The slices are cut to their exact lengths, so that a loop over them needs no checks and vectorises.
    #[inline(always)]
    fn new(field: &'a Field, y: i32, width: usize) -> Self {
        Self {
            above: &field.row(y - 1)[1..][..width],
            here: &field.row(y)[..width + 2],
            below: &field.row(y + 1)[1..][..width],
        }
    }

    /// Returns the component at a pixel of the row, and how much it changes over that pixel across and down.
    #[inline(always)]
    pub fn at(self, x: usize) -> [f32; 3] {
        [self.here[1..][x], (self.here[2..][x] - self.here[x]) / 2.0, (self.below[x] - self.above[x]) / 2.0]
    }
}
