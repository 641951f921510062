//! Pixels to quantised cosine coefficients.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::{PI, SQRT_2};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i8x32, i16x16, i32x8};

use super::tables::PLACES;
use crate::cpu::simd::{channels, rounded};
use crate::picture::Picture;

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

/// One row of coding units as Y, Cb and Cr, each centred on zero.
pub(super) struct Strip {
    planes: [Vec<f32>; 3],
    padded: Vec<[u8; 4]>,
    ratio: usize,
}

impl Strip {
    pub fn new(width: usize, ratio: usize) -> Self {
        let width = width.next_multiple_of(8 * ratio);
        Self { planes: [(); 3].map(|()| vec![0.0; width * 8 * ratio]), padded: vec![[0; 4]; width], ratio }
    }

    pub fn units(&self) -> usize {
        self.padded.len() / (8 * self.ratio)
    }

    /// The last column and row repeat to fill the units.
    pub fn load(&mut self, picture: &Picture, top: usize) {
        let width = self.padded.len();
        for y in 0..8 * self.ratio {
            let mut row = picture.row((top + y).min(picture.height() as usize - 1));
            if row.len() < width {
                self.padded[..row.len()].copy_from_slice(row);
                self.padded[row.len()..].fill(row[row.len() - 1]);
                row = &self.padded;
            }
            let [luma, blue, red] =
                self.planes.each_mut().map(|plane| plane[y * width..][..width].as_chunks_mut::<8>().0);
            let outputs = luma.iter_mut().zip(blue).zip(red);
            fearless_simd::dispatch!(crate::cpu::simd::level(), simd => for (pixels, ((luma, blue), red)) in row.as_chunks().0.iter().zip(outputs) {
                let [r, g, b, alpha] = channels(simd, pixels);
                let y = r * 0.299 + g * 0.587 + b * 0.114;
                // White shows through by 255 − alpha, which is all luma.
                (y - alpha + 127.0).store_slice(luma);
                ((b - y) * (0.5 / 0.886)).store_slice(blue);
                ((r - y) * (0.5 / 0.701)).store_slice(red);
            });
        }
        if self.ratio == 2 {
            self.planes[1..].iter_mut().for_each(|plane| halve(plane, width));
        }
    }

    #[inline(always)]
    pub fn block<S: Simd>(
        &self,
        simd: S,
        channel: usize,
        column: usize,
        row: usize,
        quantiser: &Quantiser,
    ) -> Block {
        let width = self.padded.len();
        let (samples, mut rows) =
            (&self.planes[channel][row * 8 * width + column * 8..], [f32x8::splat(simd, 0.0); 8]);
        for (y, row) in rows.iter_mut().enumerate() {
            *row = f32x8::from_slice(simd, &samples[y * width..][..8]);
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

/// Averages squares of four into the plane's top left quarter.
fn halve(plane: &mut [f32], width: usize) {
    let mut means = vec![0.0; width / 2];
    for y in 0..8 {
        let (upper, lower) = plane[2 * y * width..][..2 * width].split_at(width);
        for ((mean, [a, b]), [c, d]) in
            means.iter_mut().zip(upper.as_chunks::<2>().0).zip(lower.as_chunks::<2>().0)
        {
            *mean = (a + b + c + d) * 0.25;
        }
        plane[y * width..][..width / 2].copy_from_slice(&means);
    }
}
