//! Refraction: the backdrop as it is seen through a sheet of glass with a rounded rim.
//!
//! The glass's thickness h is the shape's coverage, from 0 to 1, blurred by a Gaussian. As in a thin prism, a ray is bent
//! towards the thicker side in proportion to the slope:
//!
//! ```text
//! result(p) = backdrop(p + length · σ√(2π) · ∇h(p))          σ = length / 3
//!
//!      │  │  │  │
//!     ╭┼──┼──┼──┼──    glass
//!     ╰─╲─┴╲─┴──┴──    backdrop
//! ```
//!
//! The slope is steepest on a straight edge, where it is 1 / (σ√(2π)). So the shift is `length` there, and at a distance
//! s inside it is length · exp(−s² / 2σ²). The backdrop is sampled bilinearly, within 3% of `length` of that place.

use std::f64::consts::TAU;

use crate::budget::{self, rates};
use crate::geometry::Region;
use crate::mask::{Blur, Coverage, Field};
use crate::picture::{Canvas, Patch, mirrored_index};

/// With a rim this narrow, the backdrop is folded once near the edge, which is what makes glass look thick.
const SIGMA_PER_LENGTH: f64 = 1.0 / 3.0;

#[derive(Clone, Copy)]
pub(super) struct Refraction {
    /// The edge shifts the backdrop by this many pixels at full strength.
    pub length: f64,
    /// This share of the shift is applied, from 0 to 1.
    pub strength: f64,
}

impl Refraction {
    fn rounding(self) -> Blur {
        Blur::new(2.0 * SIGMA_PER_LENGTH * self.length).magnified()
    }

    /// Returns how many pixels round a pixel the shape and the backdrop are read.
    pub fn radius(self) -> f64 {
        self.rounding().radius().max(self.length) + 2.0
    }

    /// Returns the part of the backdrop that the pixels in `want` may show.
    pub fn needs(self, want: Region) -> Region {
        want.inflate(self.length + 2.0)
    }

    /// Returns the refracted `backdrop` in `want`. The `shape` is known only on the `canvas`.
    pub fn apply(self, backdrop: &Patch, shape: &Coverage, canvas: Region, want: Region) -> Patch {
        let thickness = self.thickness(shape, canvas, want.inflate(1.0));
        // A difference spans two pixels, and the thickness is in levels.
        let sigma = SIGMA_PER_LENGTH * self.length;
        let per_difference = (self.strength * self.length * sigma * TAU.sqrt() / (2.0 * 255.0)) as f32;
        let most = self.length as f32;
        let shift = |difference: f32| (difference * per_difference).clamp(-most, most);
        budget::charge(rates::DISPLACED_PIXEL * want.area());
        let write_row = |y: i32, out: &mut [[u8; 4]]| {
            let [above, here, below] = [y - 1, y, y + 1].map(|y| thickness.row(y));
            out.copy_from_slice(&backdrop.row(y)[(want.x0 - backdrop.region.x0) as usize..][..out.len()]);
            for (column, (x, out)) in (want.x0..).zip(out).enumerate() {
                if shape.get(x, y) > 0 {
                    let across = shift(here[column + 2] - here[column]);
                    let down = shift(below[column + 1] - above[column + 1]);
                    *out = sampled(backdrop, (x, y), (across, down));
                }
            }
        };
        Canvas::from_rows(want, backdrop.picture.known_opaque(), write_row).finish()
    }

    /// Returns the glass's thickness in `region`, in levels. The shape is mirrored in the canvas's sides, as the
    /// backdrop is, so that glass which runs off the canvas has no rim there.
    fn thickness(self, shape: &Coverage, canvas: Region, region: Region) -> Field {
        let needed = self.rounding().needs(region);
        let columns: Vec<_> = (needed.x0..needed.x1)
            .map(|x| canvas.x0 + mirrored_index(x - canvas.x0, canvas.width()) as i32)
            .collect();
        let write_row = |(): &mut (), y: i32, out: &mut [u8]| {
            let y = canvas.y0 + mirrored_index(y - canvas.y0, canvas.height()) as i32;
            for (out, &x) in out.iter_mut().zip(&columns) {
                *out = shape.get(x, y);
            }
        };
        self.rounding().apply(&Coverage::from_rows(needed, || (), write_row), region)
    }
}

/// Returns the colour that lies so many pixels across and down from the pixel (x, y), interpolated bilinearly.
fn sampled(pixels: &Patch, (x, y): (i32, i32), (across, down): (f32, f32)) -> [u8; 4] {
    // These are in 256ths of a pixel.
    let [across, down] = [across, down].map(|shift| (shift * 256.0) as i32);
    let column = (x + (across >> 8) - pixels.region.x0) as usize;
    let [above, below] = [0, 1].map(|row| &pixels.row(y + (down >> 8) + row)[column..][..2]);
    let mix = |from: i32, to: i32, shift: i32| from * 256 + (to - from) * (shift & 255);
    std::array::from_fn(|channel| {
        let along = |pair: &[[u8; 4]]| mix(pair[0][channel].into(), pair[1][channel].into(), across);
        ((mix(along(above), along(below), down) + (1 << 15)) >> 16) as u8
    })
}
