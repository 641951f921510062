//! The low-precision pipeline: one colour a row, composited in 16 bits at a third of the cost of floats.
//!
//! A channel is 256 times its level, plus a half so that dropping the low byte rounds it. Since none is then
//! zero, a mix by nothing or by everything is exact.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u16x16, u32x8};

use super::blend::Blend;
use super::block::{Block, LANES, PARTS, get, repeated, share};
use super::ops::PaintOp;
use crate::cpu::simd::{multiply_high, unit};

const HALF: u16 = 128;
const FULL: f32 = 255.0 * 256.0;

/// A colour that is the same all along a row, with the normal blend mode.
#[derive(Clone, Copy, Default)]
pub(super) struct LowpColor {
    /// Straight red with blue, and green with full alpha.
    pairs: [u32; 2],
    /// How much shows through it, of 65,536.
    clearness: u16,
}

impl LowpColor {
    const BLACK: Self = Self { pairs: [0x0080_0080, 0xff80_0080], clearness: 0 };

    /// In one row.
    pub fn of(op: &PaintOp, y: i32) -> Option<Self> {
        let color = op.source.row_color(y).filter(|_| op.blend == Blend::Normal && !op.knocks_out)?;
        let [r, g, b, a] = color.map(|channel| (unit(channel / color[3]) * FULL + 128.5) as u32);
        Some(Self {
            pairs: [r | b << 16, g | a << 16],
            clearness: ((1.0 - color[3] * op.opacity) * 65_536.0 + 0.5) as u16,
        })
    }

    pub fn is_opaque(self) -> bool {
        self.clearness == 0
    }

    pub fn pixel(self) -> [u8; 4] {
        (self.pairs[0] >> 8 & 0x00ff_00ff | self.pairs[1] & 0xff00_ff00).to_le_bytes()
    }
}

/// Vectors to half a block. Two halves, with their weights, fit in the registers of AVX2.
const PAIR: usize = PARTS / 2;
pub(super) type HalfLevels = [[u8; 8]; PAIR];
pub(super) type HalfPixels = [[u8; 4]; LANES / 2];

/// A part of 65,535 for each pixel of half a block, twice over to match its pairs of channels.
pub(super) struct Weights<S: Simd>([u16x16<S>; PAIR]);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn even(simd: S, weight: u16) -> Self {
        Self([u16x16::splat(simd, weight); PAIR])
    }

    #[inline(always)]
    pub fn from_levels(simd: S, levels: &HalfLevels, inverted: bool) -> Self {
        let mut weights = [u16x16::splat(simd, if inverted { !0 } else { 0 }); PAIR];
        for (weight, eight) in weights.iter_mut().zip(levels) {
            *weight ^= repeated(simd, eight).bitcast::<u16x16<S>>();
        }
        Self(weights)
    }

    /// Takes the colour's own opacity into a cover.
    #[inline(always)]
    pub fn thinned(mut self, simd: S, color: LowpColor) -> Self {
        for weight in &mut self.0 {
            *weight -= multiply_high(simd, *weight, u16x16::splat(simd, color.clearness));
        }
        self
    }

    #[inline(always)]
    pub fn from_shares(simd: S, mask: &HalfLevels, shape: &HalfLevels, is_shrunk: bool) -> Self {
        let mut weights = [u16x16::splat(simd, 0); PAIR];
        for ((weight, mask), shape) in weights.iter_mut().zip(mask).zip(shape) {
            let whole = (share(simd, mask, shape, is_shrunk) * 65_535.0 + 0.5).to_int::<i32x8<S>>();
            *weight = (whole | whole << 16).bitcast();
        }
        Self(weights)
    }
}

/// Half a block of premultiplied pixels: red with blue, and green with alpha.
#[derive(Clone, Copy)]
pub(super) struct HalfBlock<S: Simd>([[u16x16<S>; 2]; PAIR]);

impl<S: Simd> HalfBlock<S> {
    /// The colour at full alpha.
    #[inline(always)]
    pub fn filled(simd: S, LowpColor { pairs: [low, high], .. }: LowpColor) -> Self {
        Self([[u32x8::splat(simd, low).bitcast(), u32x8::splat(simd, high).bitcast()]; PAIR])
    }

    #[inline(always)]
    pub fn load(simd: S, pixels: &HalfPixels) -> Self {
        let mut parts = [[u16x16::splat(simd, HALF); 2]; PAIR];
        for (part, pixels) in parts.iter_mut().zip(pixels.as_chunks::<8>().0) {
            let pairs: u16x16<S> = u32x8::load_array(simd, pixels.map(u32::from_le_bytes)).bitcast();
            *part = [part[0] | pairs << 8, part[1] | pairs & 0xff00];
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn from_floats(simd: S, block: &Block, half: usize) -> Self {
        let mut parts = [[u16x16::splat(simd, 0); 2]; PAIR];
        for (index, part) in (half * PAIR..).zip(&mut parts) {
            let mut channels = [i32x8::splat(simd, 0); 4];
            for (whole, channel) in channels.iter_mut().zip(&block.0) {
                let clamped =
                    get(simd, channel, index).max(f32x8::splat(simd, 0.0)).min(f32x8::splat(simd, 1.0));
                *whole = (clamped * FULL + 128.5).to_int();
            }
            let [r, g, b, a] = channels;
            *part = [(r | b << 16).bitcast(), (g | a << 16).bitcast()];
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn store(self, pixels: &mut HalfPixels) {
        for ([low, high], pixels) in self.0.into_iter().zip(pixels.as_chunks_mut::<8>().0) {
            *pixels = (low >> 8 | high & 0xff00).bitcast::<u32x8<S>>().to_array().map(u32::to_le_bytes);
        }
    }

    /// Moves each pixel part of the way to `other`.
    #[inline(always)]
    pub fn mix(&mut self, simd: S, other: &Self, weights: &Weights<S>) {
        for ((ours, theirs), weight) in self.0.iter_mut().zip(other.0).zip(weights.0) {
            for (from, to) in ours.iter_mut().zip(theirs) {
                *from = *from - multiply_high(simd, *from, weight) + multiply_high(simd, to, weight);
            }
        }
    }

    /// The colour at full alpha, darkened to these shares of itself.
    #[inline(always)]
    pub fn toned(simd: S, color: LowpColor, tones: &Weights<S>) -> Self {
        let mut block = Self::filled(simd, LowpColor::BLACK);
        block.mix(simd, &Self::filled(simd, color), tones);
        block
    }
}
