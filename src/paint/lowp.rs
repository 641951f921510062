//! The low-precision pipeline, which composites in 16-bit fixed point at a third of the cost of floats.
//!
//! It serves operations that have one colour in each row and the normal blend mode. Laying a colour of alpha a through
//! a coverage c is then a linear interpolation towards the opaque colour, with the weight w = a · c:
//!
//! ```text
//! mix(from, to, w) = from − ⌊from · w / 65,536⌋ + ⌊to · w / 65,536⌋
//! ```
//!
//! Each product is one instruction, which keeps the high half. The two floors err in opposite directions, so each mix
//! is off by less than 1/256 of a level.
//!
//! A channel is stored as 256 times its level, plus a half (128), so that dropping the low byte rounds it. A weight
//! runs from 0 to 65,535. No channel is zero, so ⌊v · 65,535 / 65,536⌋ is always v − 1, and a mix by the full weight
//! gives exactly `to`.
//!
//! A pixel's four bytes become two words with only a shift and a mask, and no shuffle:
//!
//! ```text
//! the pixel, low byte first     | r | g | b | a |
//! its first pair                | ½   r | ½   b |
//! its second pair               | ½   g | ½   a |
//! ```

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

use super::blend::Blend;
use super::block::{Block, LANES, PARTS, get, relative_coverage, repeated};
use super::gamma::GammaMixer;
use super::ops::PaintOp;
use crate::cpu::simd::{load_pixels, multiply_high, store_pixels, unit};

/// This is half a level, in the fixed point of a channel.
const HALF: u16 = 128;
/// This is the level 255 in the fixed point of a channel, before the half is added.
const FULL: f32 = 255.0 * 256.0;
/// Adding this to a scaled float adds the half level, and makes the conversion to an integer round.
const HALF_AND_ROUNDING: f32 = HALF as f32 + 0.5;
/// Multiplying by this copies a 16-bit value into both halves of a word.
const BOTH_HALVES: u32 = 0x0001_0001;

/// An exclusive or with this leaves a mask's levels as they are.
pub(super) const KEEP: u32 = 0;
/// An exclusive or with this inverts a mask's levels.
pub(super) const INVERT: u32 = !0;

/// An operation's colour in one row.
#[derive(Clone, Copy, Default)]
pub(super) struct LowpColor {
    /// The straight colour at full alpha, as the header's two pairs.
    pairs: [u32; 2],
    /// This is 1 − alpha, in 65,536ths, with the operation's opacity in it. Both halves of the word hold it.
    transparency: u32,
}

impl LowpColor {
    const BLACK: Self = Self { pairs: [0x0080_0080, 0xff80_0080], transparency: 0 };

    /// Gives an operation's colour in row `y`, or `None` if the operation needs the high-precision pipeline.
    pub fn of(op: &PaintOp, y: i32) -> Option<Self> {
        let color = op.source.row_color(y).filter(|_| op.blend == Blend::Normal && !op.knocks_out)?;
        let alpha = color[3];
        let [r, g, b, a] = color.map(|channel| (unit(channel / alpha) * FULL + HALF_AND_ROUNDING) as u32);
        let transparency = ((1.0 - alpha * op.opacity) * 65_536.0 + 0.5) as u16;
        Some(Self { pairs: [r | b << 16, g | a << 16], transparency: u32::from(transparency) * BOTH_HALVES })
    }

    /// Converts a premultiplied pixel of the canvas. The result keeps the pixel's alpha, so it may be painted on, but
    /// not painted with.
    pub fn of_backdrop(pixel: [u8; 4]) -> Self {
        let word = u32::from_le_bytes(pixel);
        let pairs = [word << 8, word].map(|pair| pair & 0xff00_ff00 | (u32::from(HALF) * BOTH_HALVES));
        Self { pairs, transparency: 0 }
    }

    pub fn is_opaque(self) -> bool {
        self.transparency == 0
    }

    /// Makes the colour opaque, and gives the opacity that it had, from 0 to 65,535.
    pub fn take_opacity(&mut self) -> u16 {
        !std::mem::take(&mut self.transparency) as u16
    }

    /// Rounds the colour to bytes, ignoring its transparency.
    pub fn pixel(self) -> [u8; 4] {
        (self.pairs[0] >> 8 & 0x00ff_00ff | self.pairs[1] & 0xff00_ff00).to_le_bytes()
    }
}

/// Multiplies a mask's levels by an `opacity` in 65,536ths, and rounds them to levels again.
#[inline(always)]
pub(super) fn multiplied_by_opacity<S: Simd>(simd: S, levels: u8x32<S>, opacity: u16x16<S>) -> u8x32<S> {
    let pairs: u16x16<S> = levels.bitcast();
    let low = multiply_high(simd, pairs << 8, opacity);
    let high = multiply_high(simd, pairs & 0xff00, opacity);
    ((low + HALF) >> 8 | (high + HALF) & 0xff00).bitcast()
}

/// A weight from 0 to 65,535 for each pixel of a block. Each is held twice, to line up with a pair of channels.
pub(super) struct Weights<S: Simd>([u16x16<S>; PARTS]);

impl<S: Simd> Weights<S> {
    /// Gives every pixel the same weight.
    #[inline(always)]
    pub fn uniform(simd: S, weight: u16) -> Self {
        Self([u16x16::splat(simd, weight); PARTS])
    }

    /// Converts a mask's levels. A level in both bytes is 257 times itself, so 255 becomes the full weight.
    /// `inversion` is [`KEEP`] or [`INVERT`].
    #[inline(always)]
    pub fn from_levels(simd: S, levels: &[u8; LANES], inversion: u32) -> Self {
        let mut weights = [u32x8::splat(simd, inversion).bitcast(); PARTS];
        for (part, weight) in weights.iter_mut().enumerate() {
            *weight ^= repeated(simd, &levels.as_chunks().0[part]).bitcast::<u16x16<S>>();
        }
        Self(weights)
    }

    /// Multiplies each weight by the colour's alpha.
    #[inline(always)]
    pub fn multiplied_by_alpha(mut self, simd: S, color: &LowpColor) -> Self {
        for weight in &mut self.0 {
            *weight -= multiply_high(simd, *weight, u32x8::splat(simd, color.transparency).bitcast());
        }
        self
    }

    /// Converts a stroke's [`relative_coverage`].
    #[inline(always)]
    pub fn from_relative_coverage(simd: S, mask: &[u8; LANES], shape: &[u8; LANES], is_shrunk: bool) -> Self {
        let mut weights = [u16x16::splat(simd, 0); PARTS];
        for ((weight, mask), shape) in weights.iter_mut().zip(mask.as_chunks().0).zip(shape.as_chunks().0) {
            let coverage = relative_coverage(simd, mask, shape, is_shrunk);
            let whole = (coverage * 65_535.0 + 0.5).to_int::<i32x8<S>>();
            *weight = (whole | whole << 16).bitcast();
        }
        Self(weights)
    }
}

/// A block of premultiplied pixels. Each part holds eight pixels' first pairs, and then their second pairs.
#[derive(Clone, Copy)]
pub(super) struct LowpBlock<S: Simd>([[u16x16<S>; 2]; PARTS]);

impl<S: Simd> LowpBlock<S> {
    /// Gives every pixel the colour, ignoring its transparency.
    #[inline(always)]
    pub fn filled(simd: S, LowpColor { pairs: [low, high], .. }: &LowpColor) -> Self {
        Self([[u32x8::splat(simd, *low).bitcast(), u32x8::splat(simd, *high).bitcast()]; PARTS])
    }

    /// Converts the canvas's bytes.
    #[inline(always)]
    pub fn load(simd: S, pixels: &[[u8; 4]; LANES]) -> Self {
        let mut parts = [[u16x16::splat(simd, HALF); 2]; PARTS];
        for (index, part) in parts.iter_mut().enumerate() {
            let pairs: u16x16<S> = load_pixels(simd, &pixels.as_chunks().0[index]).bitcast();
            *part = [part[0] | pairs << 8, part[1] | pairs & 0xff00];
        }
        Self(parts)
    }

    /// Converts a result of the high-precision pipeline.
    #[inline(always)]
    pub fn from_floats(simd: S, block: &Block) -> Self {
        let mut parts = [[u16x16::splat(simd, 0); 2]; PARTS];
        for (index, part) in parts.iter_mut().enumerate() {
            let mut channels = [i32x8::splat(simd, 0); 4];
            for (whole, channel) in channels.iter_mut().zip(&block.0) {
                let clamped =
                    get(simd, channel, index).max(f32x8::splat(simd, 0.0)).min(f32x8::splat(simd, 1.0));
                *whole = (clamped * FULL + HALF_AND_ROUNDING).to_int();
            }
            let [r, g, b, a] = channels;
            *part = [(r | b << 16).bitcast(), (g | a << 16).bitcast()];
        }
        Self(parts)
    }

    /// Rounds the block to the canvas's bytes.
    #[inline(always)]
    pub fn store(&self, pixels: &mut [[u8; 4]; LANES]) {
        for (index, &[low, high]) in self.0.iter().enumerate() {
            store_pixels::<S>((low >> 8 | high & 0xff00).bitcast(), &mut pixels.as_chunks_mut().0[index]);
        }
    }

    /// Moves each pixel towards `other` by its weight, with the header's formula.
    #[inline(always)]
    pub fn mix(&mut self, simd: S, other: &Self, weights: &Weights<S>) {
        for (index, ours) in self.0.iter_mut().enumerate() {
            for (pair, from) in ours.iter_mut().enumerate() {
                let to = other.0[index][pair];
                let weight = weights.0[index];
                *from = *from - multiply_high(simd, *from, weight) + multiply_high(simd, to, weight);
            }
        }
    }

    /// As [`mix`](Self::mix), by the `gamma` if there is one.
    #[inline(always)]
    pub fn mix_by(&mut self, simd: S, other: &Self, weights: &Weights<S>, gamma: Option<&GammaMixer>) {
        let from = *self;
        self.mix(simd, other, weights);
        let Some(gamma) = gamma else { return };
        for (index, part) in self.0.iter_mut().enumerate() {
            let [mut mixed, from, to] =
                [*part, from.0[index], other.0[index]].map(|[low, high]| [low.to_array(), high.to_array()]);
            remix_in_gamma(&mut mixed, &from, &to, &weights.0[index].to_array(), gamma);
            *part = [u16x16::load_array(simd, mixed[0]), u16x16::load_array(simd, mixed[1])];
        }
    }

    /// As [`filled`](Self::filled), with each pixel's red, green and blue multiplied by its `brightness`.
    #[inline(always)]
    pub fn shaded(simd: S, color: &LowpColor, brightness: &Weights<S>) -> Self {
        let mut block = Self::filled(simd, &LowpColor::BLACK);
        block.mix(simd, &Self::filled(simd, color), brightness);
        block
    }
}

/// One part of a [`LowpBlock`], as plain numbers.
type Part = [[u16; 16]; 2];

/// Works out anew those pixels of `mixed` that lie strictly between `from` and `to`. Few pixels do, so this is not
/// vectorised.
#[inline(never)]
fn remix_in_gamma(mixed: &mut Part, from: &Part, to: &Part, weights: &[u16; 16], gamma: &GammaMixer) {
    for lane in (0..16).step_by(2).filter(|&lane| weights[lane] != 0 && weights[lane] != u16::MAX) {
        let channels = |[low, high]: &Part| [low[lane], high[lane], low[lane + 1], high[lane + 1]];
        if channels(from) == channels(to) {
            continue;
        }
        let [from, to] =
            [from, to].map(|part| channels(part).map(|word| f32::from(word.saturating_sub(HALF)) / FULL));
        let [red, green, blue, _] = gamma.mix(from, to, f32::from(weights[lane]) / 65_535.0);
        let alpha = mixed[1][lane + 1];
        [mixed[0][lane], mixed[1][lane], mixed[0][lane + 1]] =
            [red, green, blue].map(|channel| ((channel * FULL + HALF_AND_ROUNDING) as u16).min(alpha));
    }
}
