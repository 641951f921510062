//! Pixels to quantised cosine coefficients.

use std::f64::consts::{FRAC_1_SQRT_2, PI};

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::tables::ZIGZAG;
use crate::cpu::simd::channels;
use crate::picture::Picture;

/// Coefficients by row and column, and a bit in the same order for each that is not zero.
pub(super) struct Block {
    pub coefficients: [f32; 64],
    pub present: u64,
}

pub(super) struct Quantiser {
    /// For each sample, its part in each of the eight frequencies.
    cosines: [[f32; 8]; 8],
    per_step: [f32; 64],
}

impl Quantiser {
    pub fn new(steps: &[u8; 64]) -> Self {
        let cosine = |sample: usize, frequency: usize| {
            let wave = ((2 * sample + 1) as f64 * frequency as f64 * PI / 16.0).cos();
            (wave / 2.0 * if frequency == 0 { FRAC_1_SQRT_2 } else { 1.0 }) as f32
        };
        let mut per_step = [0.0; 64];
        ZIGZAG
            .iter()
            .zip(steps)
            .for_each(|(&place, &step)| per_step[usize::from(place)] = 1.0 / f32::from(step));
        Self {
            cosines: std::array::from_fn(|sample| std::array::from_fn(|frequency| cosine(sample, frequency))),
            per_step,
        }
    }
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
        let (width, cosines) = (self.padded.len(), &quantiser.cosines);
        let mut across = [f32x8::splat(simd, 0.0); 8];
        for (y, sum) in across.iter_mut().enumerate() {
            let samples = &self.planes[channel][(row * 8 + y) * width + column * 8..][..8];
            let term = |x: usize| f32x8::from_slice(simd, &cosines[x]) * samples[x];
            *sum = ((term(0) + term(1)) + (term(2) + term(3))) + ((term(4) + term(5)) + (term(6) + term(7)));
        }
        // Even frequencies are symmetric about the middle, and odd ones antisymmetric.
        let [a, b, c, d, e, f, g, h] = across;
        let folded = [[a + h, b + g, c + f, d + e], [a - h, b - g, c - f, d - e]];
        let mut block = Block { coefficients: [0.0; 64], present: 0 };
        for (v, out) in block.coefficients.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let term = |y: usize| folded[v % 2][y] * cosines[y][v];
            let sum = (term(0) + term(1)) + (term(2) + term(3));
            let steps = (sum * f32x8::from_slice(simd, &quantiser.per_step[v * 8..][..8])).round_ties_even();
            steps.store_slice(out);
            block.present |= steps.abs().simd_gt(f32x8::splat(simd, 0.5)).to_bitmask() << (v * 8);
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
