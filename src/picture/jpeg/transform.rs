//! Turns pixels into quantised cosine coefficients.
//!
//! The method is the scaled discrete cosine transform (DCT) of Arai, Agui and Nakajima, in `f32`. On eight samples xₙ it
//! gives
//!
//! ```text
//! y₀ = Σ xₙ        yₖ = 2 cos(kπ/16) · Σ xₙ cos((2n + 1) kπ/16)
//! ```
//!
//! which is √8 · gₖ times the orthonormal transform, with the gains g₀ = 1 and gₖ = √2 cos(kπ/16). Leaving the gains in
//! saves all but a few multiplications, and the quantiser divides them out at no cost. A vector holds one row of a
//! block, so one pass transforms all eight columns:
//!
//! ```text
//! samples ─▶ DCT down the columns ─▶ transpose ─▶ DCT again ─▶ × 1 / (8 · gᵤ · gᵥ · step) ─▶ round
//! ```
//!
//! The block is not transposed back, so its coefficients are held by column. Samples stay floats from the pixels to
//! that last step, so each coefficient is within half a step of its exact value, but for the rounding of `f32`.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::{PI, SQRT_2};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8};

use super::TILE_WIDTH;
use super::tables::PLACES;
use crate::cpu::simd::{channels, rounded};

/// One block's coefficients, in whole steps.
pub(super) struct QuantisedBlock {
    /// Each is at 8 · its column + its row.
    pub coefficients: [i16; 64],
    /// A bit for each coefficient, in the same order, is set if that coefficient is not zero.
    pub nonzero: u64,
}

/// The factors that turn the results of the transform into steps, by column and then by row.
pub(super) struct Quantiser([[f32; 8]; 8]);

impl Quantiser {
    /// `steps` is in zigzag order.
    pub fn new(steps: &[u8; 64]) -> Self {
        let gain = |frequency: usize| {
            if frequency == 0 { 1.0 } else { (frequency as f64 * PI / 16.0).cos() * SQRT_2 }
        };
        let mut factors = [[0.0; 8]; 8];
        for (&place, &step) in PLACES.iter().zip(steps) {
            let (column, row) = (usize::from(place / 8), usize::from(place % 8));
            factors[column][row] = (1.0 / (8.0 * gain(column) * gain(row) * f64::from(step))) as f32;
        }
        Self(factors)
    }
}

/// Takes x₀ to x₇ to the header's y₀ to y₇, in each lane.
#[inline(always)]
fn cosine_transform<S: Simd>(x: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    // These are the cosine and the sine of 3π/8.
    const COS: f32 = 0.382_683_43;
    const SIN: f32 = 0.923_879_5;

    // Even frequencies are symmetric about the middle, so they need only the sums of mirrored samples.
    let even = [x[0] + x[7], x[1] + x[6], x[2] + x[5], x[3] + x[4]];
    // Among those, frequencies 0 and 4 are symmetric again, and 2 and 6 are antisymmetric.
    let outer_sum = even[0] + even[3];
    let inner_sum = even[1] + even[2];
    let outer_difference = even[0] - even[3];
    let differences = (even[1] - even[2] + outer_difference) * FRAC_1_SQRT_2;
    let (y0, y4) = (outer_sum + inner_sum, outer_sum - inner_sum);
    let (y2, y6) = (outer_difference + differences, outer_difference - differences);

    // Odd frequencies are antisymmetric, so they need only the differences. The identity
    // 2 cos θ cos((2n + 1)θ) = cos 2nθ + cos (2n + 2)θ makes each a sum over neighbouring pairs, whose weights are
    // cosines of multiples of π/8: one of π/4 for the middle pair, and a rotation by 3π/8 for the outer two.
    let odd = [x[0] - x[7], x[1] - x[6], x[2] - x[5], x[3] - x[4]];
    let first_pair = odd[0] + odd[1];
    let middle_pair = (odd[1] + odd[2]) * FRAC_1_SQRT_2;
    let last_pair = odd[2] + odd[3];
    let base_of_1_and_7 = odd[0] + middle_pair;
    let base_of_5_and_3 = odd[0] - middle_pair;
    let rotated_of_1_and_7 = first_pair * SIN + last_pair * COS;
    let rotated_of_5_and_3 = last_pair * SIN - first_pair * COS;
    let (y1, y7) = (base_of_1_and_7 + rotated_of_1_and_7, base_of_1_and_7 - rotated_of_1_and_7);
    let (y5, y3) = (base_of_5_and_3 + rotated_of_5_and_3, base_of_5_and_3 - rotated_of_5_and_3);

    [y0, y1, y2, y3, y4, y5, y6, y7]
}

/// Swaps rows with columns. Interleaving the two halves rotates the six bits of each value's index by one, so three
/// rounds swap the row's three bits with the column's.
#[inline(always)]
fn transposed<S: Simd>(mut rows: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    for _ in 0..3 {
        let (a, b) = rows[0].interleave(rows[4]);
        let (c, d) = rows[1].interleave(rows[5]);
        let (e, f) = rows[2].interleave(rows[6]);
        let (g, h) = rows[3].interleave(rows[7]);
        rows = [a, b, c, d, e, f, g, h];
    }
    rows
}

/// One channel of a tile, which is at most two blocks high.
type TilePlane = [[f32; TILE_WIDTH]; 16];

/// One tile as Y, Cb and Cr, each from −128 to 128. Subsampled chroma lies in the top left of its plane.
pub(super) struct Samples {
    planes: Box<[TilePlane; 3]>,
    /// An MCU has this many blocks of luma across, and this many down.
    ratio: [usize; 2],
}

impl Samples {
    pub fn new(ratio: [usize; 2]) -> Self {
        Self { planes: Box::new([[[0.0; TILE_WIDTH]; 16]; 3]), ratio }
    }

    /// Lays a tile's premultiplied `rows` on white, and converts them by JFIF's formulas, which are ITU-R BT.601's.
    #[inline(always)]
    pub fn load<'a, S: Simd>(&mut self, simd: S, rows: impl Iterator<Item = &'a [[u8; 4]]>) {
        let mut padded;
        for (y, row) in rows.enumerate() {
            let row = match row.first_chunk::<TILE_WIDTH>() {
                Some(whole) => whole,
                // The picture's last column repeats to fill the MCUs.
                None => {
                    padded = [row[row.len() - 1]; TILE_WIDTH];
                    padded[..row.len()].copy_from_slice(row);
                    &padded
                }
            };
            let [luma_plane, blue_plane, red_plane] = &mut *self.planes;
            for (x, pixels) in (0..TILE_WIDTH).step_by(8).zip(row.as_chunks().0) {
                let [r, g, b, alpha] = channels(simd, pixels);
                let luma = r * 0.299 + g * 0.587 + b * 0.114;
                // White shows through by 255 − alpha, which adds only luma. Centring then takes away 128.
                (luma - alpha + 127.0).store_slice(&mut luma_plane[y][x..][..8]);
                // Each divisor is 1 − the channel's weight in luma.
                ((b - luma) * (0.5 / 0.886)).store_slice(&mut blue_plane[y][x..][..8]);
                ((r - luma) * (0.5 / 0.701)).store_slice(&mut red_plane[y][x..][..8]);
            }
        }
        let [across, down] = self.ratio;
        if across == 2 {
            subsample(&mut self.planes[1], down);
            subsample(&mut self.planes[2], down);
        }
    }

    /// Transforms and quantises one block of a channel. `column` and `row` count blocks from the tile's corner.
    #[inline(always)]
    pub fn block<S: Simd>(
        &self,
        simd: S,
        channel: usize,
        (column, row): (usize, usize),
        quantiser: &Quantiser,
    ) -> QuantisedBlock {
        let mut rows = [f32x8::splat(simd, 0.0); 8];
        for (row, samples) in rows.iter_mut().zip(&self.planes[channel][row * 8..][..8]) {
            *row = f32x8::from_slice(simd, &samples[column * 8..][..8]);
        }
        let columns = cosine_transform(transposed(cosine_transform(rows)));
        let mut steps = [i32x8::splat(simd, 0); 8];
        for i in 0..8 {
            steps[i] = rounded(columns[i] * f32x8::from_slice(simd, &quantiser.0[i]));
        }

        // Four columns at a time are narrowed to 16 bits to be stored, and on to 8 bits to be compared with zero.
        // Narrowing saturates, so no other value becomes zero.
        let mut block = QuantisedBlock { coefficients: [0; 64], nonzero: 0 };
        for (half, [a, b, c, d]) in steps.as_chunks().0.iter().enumerate() {
            let first: i16x16<S> = a.saturating_narrow(*b);
            let second: i16x16<S> = c.saturating_narrow(*d);
            first.store_slice(&mut block.coefficients[half * 32..][..16]);
            second.store_slice(&mut block.coefficients[half * 32 + 16..][..16]);
            let zero = first.saturating_narrow(second).simd_eq(i8x32::splat(simd, 0)).to_bitmask();
            block.nonzero |= u64::from(!(zero as u32)) << (half * 32);
        }
        block
    }
}

/// Averages boxes of samples that are two wide and `down` high, and puts the means in the plane's top left.
#[inline(always)]
fn subsample(plane: &mut TilePlane, down: usize) {
    for y in 0..8 {
        // If a box is one sample high, these are the same row.
        let upper = plane[y * down].as_chunks::<2>().0;
        let lower = plane[y * down + down - 1].as_chunks::<2>().0;
        let mut means = [0.0; TILE_WIDTH / 2];
        for ((mean, [a, b]), [c, d]) in means.iter_mut().zip(upper).zip(lower) {
            *mean = (a + b + c + d) * 0.25;
        }
        plane[y][..means.len()].copy_from_slice(&means);
    }
}
