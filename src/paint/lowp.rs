//! The low-precision pipeline: solid colours composited in 16 bits, at a third of the cost of floats.
//!
//! A channel is 256 times its level, plus a half so that dropping the low byte rounds it. Since none is then
//! zero, a mix by nothing or by everything is exact.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8, u64x4};

use super::blend::Blend;
use super::block::{Block, LANES, PARTS, get};
use super::ops::{PaintOp, PaintSource};
use crate::cpu::simd::multiply_high;

const HALF: u16 = 128;
const FULL: f32 = 255.0 * 256.0;

/// A solid colour with the normal blend mode.
#[derive(Clone, Copy)]
pub(super) struct LowpColor {
    /// Straight red with blue, and green with full alpha.
    pairs: [u32; 2],
    /// How much shows through it, of 65,536.
    clearness: u16,
}

impl LowpColor {
    pub fn of(op: &PaintOp) -> Option<Self> {
        let PaintSource::Solid(color) = op.source else { return None };
        let [r, g, b, a] = color.map(|channel| ((channel / color[3]).clamp(0.0, 1.0) * FULL + 128.5) as u32);
        (op.blend == Blend::Normal && op.tone.is_none() && !op.knocks_out && color[3] > 0.0).then_some(Self {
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

/// A part of 65,535 for each pixel of a block, twice over to match its pairs of channels.
pub(super) struct Weights<S: Simd>([u16x16<S>; PARTS]);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn even(simd: S, weight: f32) -> Self {
        Self([u16x16::splat(simd, (weight * 65_535.0 + 0.5) as u16); PARTS])
    }

    #[inline(always)]
    pub fn from_levels(simd: S, levels: &[u8; LANES], inverted: bool) -> Self {
        const FOUR_OF_EACH: [u8; 32] =
            [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7];
        let mut weights = [u16x16::splat(simd, if inverted { !0 } else { 0 }); PARTS];
        for (weight, eight) in weights.iter_mut().zip(levels.as_chunks().0) {
            let repeated: u8x32<S> = u64x4::splat(simd, u64::from_ne_bytes(*eight)).bitcast();
            *weight ^= repeated
                .swizzle_dyn_within_blocks(u8x32::load_array(simd, FOUR_OF_EACH))
                .bitcast::<u16x16<S>>();
        }
        Self(weights)
    }

    #[inline(always)]
    pub fn from_shares(simd: S, shares: [f32x8<S>; PARTS]) -> Self {
        let mut weights = [u16x16::splat(simd, 0); PARTS];
        for (weight, share) in weights.iter_mut().zip(shares) {
            let whole = (share * 65_535.0 + 0.5).to_int::<i32x8<S>>();
            *weight = (whole | whole << 16).bitcast();
        }
        Self(weights)
    }
}

/// A block of premultiplied pixels: red with blue, and green with alpha.
#[derive(Clone, Copy)]
pub(super) struct Block16<S: Simd>([[u16x16<S>; 2]; PARTS]);

impl<S: Simd> Block16<S> {
    /// The colour at full alpha.
    #[inline(always)]
    pub fn filled(simd: S, LowpColor { pairs: [low, high], .. }: LowpColor) -> Self {
        Self([[u32x8::splat(simd, low).bitcast(), u32x8::splat(simd, high).bitcast()]; PARTS])
    }

    #[inline(always)]
    pub fn load(simd: S, pixels: &[[u8; 4]; LANES]) -> Self {
        let mut parts = [[u16x16::splat(simd, HALF); 2]; PARTS];
        for (part, pixels) in parts.iter_mut().zip(pixels.as_chunks::<8>().0) {
            let pairs: u16x16<S> = u32x8::load_array(simd, pixels.map(u32::from_le_bytes)).bitcast();
            *part = [part[0] | pairs << 8, part[1] | pairs & 0xff00];
        }
        Self(parts)
    }

    #[inline(always)]
    pub fn from_floats(simd: S, block: &Block) -> Self {
        let mut parts = [[u16x16::splat(simd, 0); 2]; PARTS];
        for (index, part) in parts.iter_mut().enumerate() {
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
    pub fn store(self, pixels: &mut [[u8; 4]; LANES]) {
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

    #[inline(always)]
    pub fn lay(&mut self, simd: S, color: LowpColor, mut cover: Weights<S>) {
        for weight in &mut cover.0 {
            *weight -= multiply_high(simd, *weight, u16x16::splat(simd, color.clearness));
        }
        self.mix(simd, &Self::filled(simd, color), &cover);
    }
}
