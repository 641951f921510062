//! Pixels to quantised cosine coefficients.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::{PI, SQRT_2};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8};

use super::TILE_WIDTH;
use super::tables::PLACES;
use crate::cpu::simd::{channels, rounded};

/// Coefficients by column and row, and a bit in the same order for each that is not zero.
pub(super) struct Block {
    pub coefficients: [i16; 64],
    pub present: u64,
}

/// What to multiply each result of `cosine_transform` by, to have it in steps.
pub(super) struct Quantiser([[f32; 8]; 8]);

impl Quantiser {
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

/// Arai, Agui and Nakajima's factorisation, down eight columns at once. It leaves each frequency scaled.
#[inline(always)]
fn cosine_transform<S: Simd>([a, b, c, d, e, f, g, h]: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    // Of three sixteenths of a turn.
    const COS: f32 = 0.382_683_43;
    const SIN: f32 = 0.923_879_5;
    // Even frequencies are symmetric about the middle, and odd ones antisymmetric.
    let (even, odd) = ([a + h, b + g, c + f, d + e], [a - h, b - g, c - f, d - e]);
    let (outer, inner, tilt) = (even[0] + even[3], even[1] + even[2], even[0] - even[3]);
    let turn = (even[1] - even[2] + tilt) * FRAC_1_SQRT_2;
    let (first, middle, last) = (odd[0] + odd[1], (odd[1] + odd[2]) * FRAC_1_SQRT_2, odd[2] + odd[3]);
    let (slow, slow_turn) = (odd[0] + middle, first * SIN + last * COS);
    let (fast, fast_turn) = (odd[0] - middle, last * SIN - first * COS);
    [
        outer + inner,
        slow + slow_turn,
        tilt + turn,
        fast - fast_turn,
        outer - inner,
        fast + fast_turn,
        tilt - turn,
        slow - slow_turn,
    ]
}

#[inline(always)]
fn transposed<S: Simd>(mut rows: [f32x8<S>; 8]) -> [f32x8<S>; 8] {
    for _ in 0..3 {
        let ((a, b), (c, d)) = (rows[0].interleave(rows[4]), rows[1].interleave(rows[5]));
        let ((e, f), (g, h)) = (rows[2].interleave(rows[6]), rows[3].interleave(rows[7]));
        rows = [a, b, c, d, e, f, g, h];
    }
    rows
}

type Rows = [[f32; TILE_WIDTH]; 16];

/// One tile as Y, Cb and Cr, each centred on zero.
pub(super) struct Samples {
    planes: Box<[Rows; 3]>,
    ratio: [usize; 2],
}

impl Samples {
    pub fn new(ratio: [usize; 2]) -> Self {
        Self { planes: Box::new([[[0.0; TILE_WIDTH]; 16]; 3]), ratio }
    }

    #[inline(always)]
    pub fn load<'a, S: Simd>(&mut self, simd: S, rows: impl Iterator<Item = &'a [[u8; 4]]>) {
        let mut padded;
        for (y, row) in rows.enumerate() {
            let row = match row.first_chunk::<TILE_WIDTH>() {
                Some(whole) => whole,
                // The last column repeats to fill the units.
                None => {
                    padded = [row[row.len() - 1]; TILE_WIDTH];
                    padded[..row.len()].copy_from_slice(row);
                    &padded
                }
            };
            let [luma, blue, red] = &mut *self.planes;
            for (x, pixels) in (0..TILE_WIDTH).step_by(8).zip(row.as_chunks().0) {
                let [r, g, b, alpha] = channels(simd, pixels);
                let light = r * 0.299 + g * 0.587 + b * 0.114;
                // White shows through by 255 − alpha, which is all luma.
                (light - alpha + 127.0).store_slice(&mut luma[y][x..][..8]);
                ((b - light) * (0.5 / 0.886)).store_slice(&mut blue[y][x..][..8]);
                ((r - light) * (0.5 / 0.701)).store_slice(&mut red[y][x..][..8]);
            }
        }
        if self.ratio[0] == 2 {
            halve(&mut self.planes[1], self.ratio[1]);
            halve(&mut self.planes[2], self.ratio[1]);
        }
    }

    #[inline(always)]
    pub fn block<S: Simd>(
        &self,
        simd: S,
        channel: usize,
        (column, row): (usize, usize),
        quantiser: &Quantiser,
    ) -> Block {
        let mut rows = [f32x8::splat(simd, 0.0); 8];
        for (row, samples) in rows.iter_mut().zip(&self.planes[channel][row * 8..][..8]) {
            *row = f32x8::from_slice(simd, &samples[column * 8..][..8]);
        }
        let columns = cosine_transform(transposed(cosine_transform(rows)));
        let mut steps = [i32x8::splat(simd, 0); 8];
        for i in 0..8 {
            steps[i] = rounded(columns[i] * f32x8::from_slice(simd, &quantiser.0[i]));
        }
        let mut block = Block { coefficients: [0; 64], present: 0 };
        for (half, [a, b, c, d]) in steps.as_chunks().0.iter().enumerate() {
            let (first, second): (i16x16<S>, i16x16<S>) = (a.saturating_narrow(*b), c.saturating_narrow(*d));
            first.store_slice(&mut block.coefficients[half * 32..][..16]);
            second.store_slice(&mut block.coefficients[half * 32 + 16..][..16]);
            let zero = first.saturating_narrow(second).simd_eq(i8x32::splat(simd, 0)).to_bitmask();
            block.present |= u64::from(!(zero as u32)) << (half * 32);
        }
        block
    }
}

/// Averages each two samples across, and `down` rows of those, into the plane's top left.
#[inline(always)]
fn halve(plane: &mut Rows, down: usize) {
    for y in 0..8 {
        let (upper, lower) =
            (plane[y * down].as_chunks::<2>().0, plane[y * down + down - 1].as_chunks::<2>().0);
        let mut means = [0.0; TILE_WIDTH / 2];
        for ((mean, [a, b]), [c, d]) in means.iter_mut().zip(upper).zip(lower) {
            *mean = (a + b + c + d) * 0.25;
        }
        plane[y][..means.len()].copy_from_slice(&means);
    }
}
