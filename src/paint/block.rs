//! A short run of pixels with each channel apart, which is the shape that vectorises.

use crate::cpu::simd::to_level;

pub(super) const LANES: usize = 32;
pub(super) type Lanes = [f32; LANES];

/// Premultiplied red, green, blue and alpha, from 0 to 1.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Block(pub [Lanes; 4]);

impl Block {
    pub const CLEAR: Self = Self([[0.0; LANES]; 4]);

    #[inline(always)]
    pub fn fill(&mut self, color: [f32; 4]) {
        for (channel, value) in self.0.iter_mut().zip(color) {
            *channel = [value; LANES];
        }
    }

    #[inline(always)]
    pub fn load(&mut self, pixels: &[[u8; 4]; LANES]) {
        let [r, g, b, a] = &mut self.0;
        for i in 0..LANES {
            let word = u32::from_le_bytes(pixels[i]);
            let channel = |shift: u32| (word >> shift & 255) as i32 as f32 * (1.0 / 255.0);
            (r[i], g[i], b[i], a[i]) = (channel(0), channel(8), channel(16), channel(24));
        }
    }

    #[inline(always)]
    pub fn store(&self, pixels: &mut [[u8; 4]; LANES]) {
        let [r, g, b, a] = &self.0;
        for i in 0..LANES {
            let level = |channel: f32| to_level(channel * 255.0);
            pixels[i] =
                (level(r[i]) | level(g[i]) << 8 | level(b[i]) << 16 | level(a[i]) << 24).to_le_bytes();
        }
    }

    /// Moves each pixel part of the way to `other`.
    #[inline(always)]
    pub fn mix(&mut self, other: &Self, parts: &Lanes) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            for i in 0..LANES {
                ours[i] += (theirs[i] - ours[i]) * parts[i];
            }
        }
    }

    /// Multiplies the first `channels` channels.
    #[inline(always)]
    pub fn scale(&mut self, channels: usize, factors: &Lanes) {
        for channel in &mut self.0[..channels] {
            for i in 0..LANES {
                channel[i] *= factors[i];
            }
        }
    }
}

#[inline(always)]
pub(super) fn lanes(f: impl Fn(usize) -> f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (i, lane) in lanes.iter_mut().enumerate() {
        *lane = f(i);
    }
    lanes
}
