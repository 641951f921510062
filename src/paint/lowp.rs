//! The low-precision pipeline: one colour a row, composited in 16 bits at a third of the cost of floats.
//!
//! A channel is 256 times its level, plus a half so that dropping the low byte rounds it. Since none is then
//! zero, a mix by nothing or by everything is exact.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

use super::blend::Blend;
use super::block::{Block, LANES, PARTS, get, repeated, share};
use super::ops::PaintOp;
use crate::cpu::simd::{load_pixels, multiply_high, store_pixels, unit};

const HALF: u16 = 128;
const FULL: f32 = 255.0 * 256.0;

/// A colour that is the same all along a row, with the normal blend mode.
#[derive(Clone, Copy, Default)]
pub(super) struct LowpColor {
    /// Straight red with blue, and green with full alpha.
    pairs: [u32; 2],
    /// How much shows through it, of 65,536, twice over.
    clearness: u32,
}

impl LowpColor {
    const BLACK: Self = Self { pairs: [0x0080_0080, 0xff80_0080], clearness: 0 };

    /// In one row.
    pub fn of(op: &PaintOp, y: i32) -> Option<Self> {
        let color = op.source.row_color(y).filter(|_| op.blend == Blend::Normal && !op.knocks_out)?;
        let [r, g, b, a] = color.map(|channel| (unit(channel / color[3]) * FULL + 128.5) as u32);
        Some(Self {
            pairs: [r | b << 16, g | a << 16],
            clearness: u32::from(((1.0 - color[3] * op.opacity) * 65_536.0 + 0.5) as u16) * 0x0001_0001,
        })
    }

    /// Of a premultiplied pixel, to be painted on and not with.
    pub fn of_backdrop(pixel: [u8; 4]) -> Self {
        let word = u32::from_le_bytes(pixel);
        Self { pairs: [word << 8, word].map(|pair| pair & 0xff00_ff00 | 0x0080_0080), clearness: 0 }
    }

    pub fn is_opaque(self) -> bool {
        self.clearness == 0
    }

    /// Of 65,536. It is left opaque.
    pub fn take_opacity(&mut self) -> u16 {
        !std::mem::take(&mut self.clearness) as u16
    }

    pub fn pixel(self) -> [u8; 4] {
        (self.pairs[0] >> 8 & 0x00ff_00ff | self.pairs[1] & 0xff00_ff00).to_le_bytes()
    }
}

/// Levels times a part of 65,536.
#[inline(always)]
pub(super) fn thinned<S: Simd>(simd: S, levels: u8x32<S>, kept: u16x16<S>) -> u8x32<S> {
    let pairs: u16x16<S> = levels.bitcast();
    let (low, high) = (multiply_high(simd, pairs << 8, kept), multiply_high(simd, pairs & 0xff00, kept));
    ((low + HALF) >> 8 | (high + HALF) & 0xff00).bitcast()
}

/// A part of 65,535 for each pixel of a block, twice over to match its pairs of channels.
pub(super) struct Weights<S: Simd>([u16x16<S>; PARTS]);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn even(simd: S, weight: u16) -> Self {
        Self([u16x16::splat(simd, weight); PARTS])
    }

    /// `flip` is all ones to invert them.
    #[inline(always)]
    pub fn from_levels(simd: S, levels: &[u8; LANES], flip: u32) -> Self {
        let mut weights = [u32x8::splat(simd, flip).bitcast(); PARTS];
        for (part, weight) in weights.iter_mut().enumerate() {
            *weight ^= repeated(simd, &levels.as_chunks().0[part]).bitcast::<u16x16<S>>();
        }
        Self(weights)
    }

    /// Takes the colour's own opacity into a cover.
    #[inline(always)]
    pub fn thinned(mut self, simd: S, color: &LowpColor) -> Self {
        for weight in &mut self.0 {
            *weight -= multiply_high(simd, *weight, u32x8::splat(simd, color.clearness).bitcast());
        }
        self
    }

    #[inline(always)]
    pub fn from_shares(simd: S, mask: &[u8; LANES], shape: &[u8; LANES], is_shrunk: bool) -> Self {
        let mut weights = [u16x16::splat(simd, 0); PARTS];
        for ((weight, mask), shape) in weights.iter_mut().zip(mask.as_chunks().0).zip(shape.as_chunks().0) {
            let whole = (share(simd, mask, shape, is_shrunk) * 65_535.0 + 0.5).to_int::<i32x8<S>>();
            *weight = (whole | whole << 16).bitcast();
        }
        Self(weights)
    }
}

/// A block of premultiplied pixels: red with blue, and green with alpha.
#[derive(Clone, Copy)]
pub(super) struct LowpBlock<S: Simd>([[u16x16<S>; 2]; PARTS]);

impl<S: Simd> LowpBlock<S> {
    /// The colour at full alpha.
    #[inline(always)]
    pub fn filled(simd: S, LowpColor { pairs: [low, high], .. }: &LowpColor) -> Self {
        Self([[u32x8::splat(simd, *low).bitcast(), u32x8::splat(simd, *high).bitcast()]; PARTS])
    }

    #[inline(always)]
    pub fn load(simd: S, pixels: &[[u8; 4]; LANES]) -> Self {
        let mut parts = [[u16x16::splat(simd, HALF); 2]; PARTS];
        for (index, part) in parts.iter_mut().enumerate() {
            let pairs: u16x16<S> = load_pixels(simd, &pixels.as_chunks().0[index]).bitcast();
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
    pub fn store(&self, pixels: &mut [[u8; 4]; LANES]) {
        for (index, &[low, high]) in self.0.iter().enumerate() {
            store_pixels::<S>((low >> 8 | high & 0xff00).bitcast(), &mut pixels.as_chunks_mut().0[index]);
        }
    }

    /// Moves each pixel part of the way to `other`.
    #[inline(always)]
    pub fn mix(&mut self, simd: S, other: &Self, weights: &Weights<S>) {
        for (index, ours) in self.0.iter_mut().enumerate() {
            for (pair, from) in ours.iter_mut().enumerate() {
                let (to, weight) = (other.0[index][pair], weights.0[index]);
                *from = *from - multiply_high(simd, *from, weight) + multiply_high(simd, to, weight);
            }
        }
    }

    /// The colour at full alpha, darkened to these shares of itself.
    #[inline(always)]
    pub fn toned(simd: S, color: &LowpColor, tones: &Weights<S>) -> Self {
        let mut block = Self::filled(simd, &LowpColor::BLACK);
        block.mix(simd, &Self::filled(simd, color), tones);
        block
    }
}
