//! A short run of pixels with each channel apart, which is the shape that vectorises.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x32, u32x8, u64x4};

use crate::cpu::simd::{channels, floats, max_lanes};

pub(super) const LANES: usize = 32;
/// Vectors to a channel.
pub(super) const PARTS: usize = LANES / 8;
pub(super) type Lanes = [f32; LANES];

/// Premultiplied red, green, blue and alpha, from 0 to 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [Lanes; 4]);

impl Block {
    pub const CLEAR: Self = Self([[0.0; LANES]; 4]);

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, color: [f32; 4]) {
        for (channel, value) in self.0.iter_mut().zip(color) {
            for part in 0..PARTS {
                put(channel, part, f32x8::splat(simd, value));
            }
        }
    }

    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, pixels: &[[u8; 4]; LANES]) {
        for (part, pixels) in pixels.as_chunks().0.iter().enumerate() {
            for (channel, levels) in self.0.iter_mut().zip(channels(simd, pixels)) {
                put(channel, part, levels * (1.0 / 255.0));
            }
        }
    }

    /// Lays a premultiplied colour on top, at some cover.
    #[inline(always)]
    pub fn tint<S: Simd>(&mut self, simd: S, color: [f32; 4], cover: &Lanes) {
        for part in 0..PARTS {
            let cover = get(simd, cover, part);
            let kept = -(cover * color[3]) + 1.0;
            for (channel, value) in self.0.iter_mut().zip(color) {
                put(channel, part, get(simd, channel, part) * kept + cover * value);
            }
        }
    }

    /// Lays `source` on top, at some cover.
    #[inline(always)]
    pub fn overlay<S: Simd>(&mut self, simd: S, source: &Self, cover: &Lanes) {
        for part in 0..PARTS {
            let cover = get(simd, cover, part);
            let kept = -(cover * get(simd, &source.0[3], part)) + 1.0;
            for (channel, source) in self.0.iter_mut().zip(&source.0) {
                put(channel, part, get(simd, channel, part) * kept + cover * get(simd, source, part));
            }
        }
    }

    /// Moves each pixel part of the way to `other`.
    #[inline(always)]
    pub fn mix(&mut self, other: &Self, parts: &Lanes) {
        for (channel, other) in self.0.iter_mut().zip(&other.0) {
            *channel = lanes(|i| channel[i] + (other[i] - channel[i]) * parts[i]);
        }
    }

    /// Multiplies the first `channels` channels.
    #[inline(always)]
    pub fn scale(&mut self, channels: usize, factors: &Lanes) {
        for channel in &mut self.0[..channels] {
            *channel = lanes(|i| channel[i] * factors[i]);
        }
    }
}

#[inline(always)]
pub(super) fn get<S: Simd>(simd: S, lanes: &Lanes, part: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &lanes[part * 8..][..8])
}

#[inline(always)]
pub(super) fn put<S: Simd>(lanes: &mut Lanes, part: usize, values: f32x8<S>) {
    values.store_slice(&mut lanes[part * 8..][..8]);
}

/// A block's levels, from 0 to 255.
#[inline(always)]
pub(super) fn widen<S: Simd>(simd: S, levels: &[u8; LANES]) -> [f32x8<S>; PARTS] {
    let (low, high) = u8x32::from_slice(simd, levels).widen();
    let ((a, b), (c, d)) = (low.widen(), high.widen());
    [floats(a), floats(b), floats(c), floats(d)]
}

/// Each of eight levels in all four bytes of its lane.
#[inline(always)]
pub(super) fn repeated<S: Simd>(simd: S, levels: &[u8; 8]) -> u32x8<S> {
    const FOUR_OF_EACH: [u8; 32] =
        [0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7];
    let all: u8x32<S> = u64x4::splat(simd, u64::from_ne_bytes(*levels)).bitcast();
    all.swizzle_dyn_within_blocks(u8x32::load_array(simd, FOUR_OF_EACH)).bitcast()
}

/// From 0 to 1: what a grown mask has gained of all that the shape leaves, or a shrunk one lost of the shape.
#[inline(always)]
pub(super) fn share<S: Simd>(simd: S, mask: &[u8; 8], shape: &[u8; 8], is_shrunk: bool) -> f32x8<S> {
    let flip = if is_shrunk { 255 } else { 0 };
    let (mask, shape) =
        (floats(repeated(simd, mask) & 255 ^ flip), floats(repeated(simd, shape) & 255 ^ flip));
    max_lanes(mask - shape, f32x8::splat(simd, 0.0)) / max_lanes(-shape + 255.0, f32x8::splat(simd, 1.0))
}

#[inline(always)]
pub(super) fn lanes(f: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (i, lane) in lanes.iter_mut().enumerate() {
        *lane = f(i);
    }
    lanes
}
