//! A block: 32 pixels of one row, as floats.
//!
//! A block holds each channel apart (a "structure of arrays"), so that a formula for one channel of one pixel
//! vectorises as it is written:
//!
//! ```text
//!            part 0     part 1     part 2     part 3       Each part is one vector of eight lanes.
//! red      r0 … r7    r8 … r15   r16 … r23  r24 … r31
//! green    g0 … g7    …
//! blue
//! alpha
//! ```
//!
//! A *cover* is how much of an operation reaches each pixel, from 0 to 1: its mask's coverage times its opacity.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x32, u32x8, u64x4};

use crate::cpu::simd::{channels, floats, max_lanes};

/// A block has this many pixels.
pub(super) const LANES: usize = 32;
/// One channel of a block takes this many vectors.
pub(super) const PARTS: usize = LANES / 8;
/// One value for each pixel of a block.
pub(super) type Lanes = [f32; LANES];

/// Premultiplied red, green, blue and alpha, from 0 to 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [Lanes; 4]);

impl Block {
    pub const CLEAR: Self = Self([[0.0; LANES]; 4]);

    /// Gives every pixel one premultiplied colour.
    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, color: [f32; 4]) {
        for (channel, value) in self.0.iter_mut().zip(color) {
            for part in 0..PARTS {
                put(channel, part, f32x8::splat(simd, value));
            }
        }
    }

    /// Takes its colours from premultiplied bytes.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, pixels: &[[u8; 4]; LANES]) {
        for (part, pixels) in pixels.as_chunks().0.iter().enumerate() {
            for (channel, levels) in self.0.iter_mut().zip(channels(simd, pixels)) {
                put(channel, part, levels * (1.0 / 255.0));
            }
        }
    }

    /// As [`source_over`](Self::source_over), for a source that is one premultiplied colour.
    #[inline(always)]
    pub fn color_over<S: Simd>(&mut self, simd: S, color: [f32; 4], cover: &Lanes) {
        for part in 0..PARTS {
            let cover = get(simd, cover, part);
            let kept = -(cover * color[3]) + 1.0;
            for (channel, value) in self.0.iter_mut().zip(color) {
                put(channel, part, get(simd, channel, part) * kept + cover * value);
            }
        }
    }

    /// Lays `source` on top, by Porter and Duff's formula: below · (1 − cover · alpha) + cover · source.
    #[inline(always)]
    pub fn source_over<S: Simd>(&mut self, simd: S, source: &Self, cover: &Lanes) {
        for part in 0..PARTS {
            let cover = get(simd, cover, part);
            let kept = -(cover * get(simd, &source.0[3], part)) + 1.0;
            for (channel, source) in self.0.iter_mut().zip(&source.0) {
                put(channel, part, get(simd, channel, part) * kept + cover * get(simd, source, part));
            }
        }
    }

    /// Moves each pixel towards `other` by its weight, from 0 for not at all to 1 for all the way.
    #[inline(always)]
    pub fn mix(&mut self, other: &Self, weights: &Lanes) {
        for (channel, other) in self.0.iter_mut().zip(&other.0) {
            *channel = lanes(|i| channel[i] + (other[i] - channel[i]) * weights[i]);
        }
    }

    /// Multiplies the first `channels` channels by each pixel's factor. Three darken a pixel, and four fade it.
    #[inline(always)]
    pub fn scale(&mut self, channels: usize, factors: &Lanes) {
        for channel in &mut self.0[..channels] {
            *channel = lanes(|i| channel[i] * factors[i]);
        }
    }
}

/// Loads one of the four vectors of a channel.
#[inline(always)]
pub(super) fn get<S: Simd>(simd: S, lanes: &Lanes, part: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &lanes[part * 8..][..8])
}

/// Stores one of the four vectors of a channel.
#[inline(always)]
pub(super) fn put<S: Simd>(lanes: &mut Lanes, part: usize, values: f32x8<S>) {
    values.store_slice(&mut lanes[part * 8..][..8]);
}

/// Converts a block of a mask to floats from 0 to 255.
#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, levels: &[u8; LANES]) -> [f32x8<S>; PARTS] {
    let (low, high) = u8x32::from_slice(simd, levels).widen();
    let (a, b) = low.widen();
    let (c, d) = high.widen();
    [floats(a), floats(b), floats(c), floats(d)]
}

/// Puts each of eight levels in all four bytes of its lane.
#[inline(always)]
pub(super) fn repeated<S: Simd>(simd: S, levels: &[u8; 8]) -> u32x8<S> {
    const FOUR_OF_EACH: [u8; 32] =
        [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7];
    let all: u8x32<S> = u64x4::splat(simd, u64::from_ne_bytes(*levels)).bitcast();
    all.swizzle_dyn_within_blocks(u8x32::load_array(simd, FOUR_OF_EACH)).bitcast()
}

/// Gives a stroke's coverage relative to the side of the shape's edge that it lies on, from 0 to 1.
///
/// An outer stroke's `mask` is the shape grown. In a pixel on the edge, the stroke covers mask − shape of the pixel, but
/// only 1 − shape of the pixel is outside. So the stroke covers (mask − shape) / (1 − shape) of the outside. An inner
/// stroke's mask `is_shrunk`, and the same holds with both coverages inverted.
#[inline(always)]
pub(super) fn relative_coverage<S: Simd>(
    simd: S,
    mask: &[u8; 8],
    shape: &[u8; 8],
    is_shrunk: bool,
) -> f32x8<S> {
    let inversion = if is_shrunk { 255 } else { 0 };
    let mask = floats(repeated(simd, mask) & 255 ^ inversion);
    let shape = floats(repeated(simd, shape) & 255 ^ inversion);
    max_lanes(mask - shape, f32x8::splat(simd, 0.0)) / max_lanes(-shape + 255.0, f32x8::splat(simd, 1.0))
}

/// Evaluates `f` for the index of each pixel. Unlike `array::from_fn`, this is sure to be inlined and so vectorised.
#[inline(always)]
pub(super) fn lanes(f: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (i, lane) in lanes.iter_mut().enumerate() {
        *lane = f(i);
    }
    lanes
}
