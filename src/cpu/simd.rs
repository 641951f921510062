//! Vector helpers, and the choice of an instruction set at run time.
//!
//! Kernels are plain loops or fearless_simd's portable vectors, and are compiled once for each instruction
//! set. They use only operations that IEEE 754 rounds exactly, and never fuse a multiply with an add, so
//! every instruction set gives the same bytes.
//!
//! The word *level* has two meanings here. fearless_simd's [`Level`] is an instruction set. Everywhere else,
//! a level is a value from 0 to 255.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask8x32, u8x32, u16x16, u32x8};

/// Evaluates an expression with the widest vectors that this processor has. The functions that the expression
/// calls must be `#[inline(always)]` to gain from that.
macro_rules! vectorised {
    ($body:expr) => {
        fearless_simd::dispatch!($crate::cpu::simd::level(), _simd => $body)
    };
}
pub(crate) use vectorised;

#[cfg(test)]
thread_local! {
    /// A test sets this to make its thread use one particular instruction set.
    pub(crate) static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Returns the best instruction set that this processor has.
#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::new()
}

/// Returns the smaller value, or `b` if either is NaN. `f32::min` spends extra instructions on NaN.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// Returns the larger value, or `b` if either is NaN.
#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// Returns the smaller value in each lane. No lane may be NaN. WebAssembly's own instruction handles NaN, and
/// becomes eight instructions on x86, so a comparison is used there.
#[inline(always)]
pub(crate) fn min_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

/// Returns the larger value in each lane, in the same way as [`min_lanes`].
#[inline(always)]
pub(crate) fn max_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { b.simd_lt(a).select(a, b) } else { a.max(b) }
}

/// Clamps a value to the range from 0 to 1.
#[inline(always)]
pub(crate) fn unit(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

/// Rounds a value to the nearest level from 0 to 255.
#[inline(always)]
pub(crate) fn to_level(value: f32) -> u32 {
    /// Floats from 2²³ on are spaced 1 apart, so adding this rounds a value and leaves it in the low bits.
    /// That vectorises, whereas a cast does not.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    (min(max(value, 0.0), 255.0) + TWO_TO_THE_23).to_bits() & 0xff
}

/// Rounds down a value from 0 to 2³¹, more quickly than a cast does. A value that is less than about half a
/// millionth under a whole number counts as that number.
#[inline(always)]
pub(crate) fn floor_of(value: f64) -> u32 {
    /// Adding this leaves 20 bits of fraction at the bottom of the mantissa, and the whole part above them.
    const TWO_TO_THE_32: f64 = 4_294_967_296.0;
    ((value + TWO_TO_THE_32).to_bits() >> 20) as u32
}

/// Loads eight RGBA pixels as one word each, with red in the lowest byte.
#[inline(always)]
pub(crate) fn load_pixels<S: Simd>(simd: S, pixels: &[[u8; 4]; 8]) -> u32x8<S> {
    let words: u32x8<S> = u8x32::from_slice(simd, pixels.as_flattened()).bitcast();
    if cfg!(target_endian = "big") { words.swap_bytes() } else { words }
}

/// Stores eight words as RGBA pixels, which is the reverse of [`load_pixels`].
#[inline(always)]
pub(crate) fn store_pixels<S: Simd>(words: u32x8<S>, pixels: &mut [[u8; 4]; 8]) {
    let words = if cfg!(target_endian = "big") { words.swap_bytes() } else { words };
    words.bitcast::<u8x32<S>>().store_slice(pixels.as_flattened_mut());
}

/// Returns the red, green, blue and alpha of eight pixels, each from 0 to 255.
#[inline(always)]
pub(crate) fn channels<S: Simd>(simd: S, pixels: &[[u8; 4]; 8]) -> [f32x8<S>; 4] {
    let words = load_pixels(simd, pixels);
    [floats(words & 255), floats(words >> 8 & 255), floats(words >> 16 & 255), floats(words >> 24)]
}

/// Converts numbers under 2³¹ to floats. They are treated as signed, which converts faster.
#[inline(always)]
pub(crate) fn floats<S: Simd>(numbers: u32x8<S>) -> f32x8<S> {
    numbers.bitcast::<i32x8<S>>().to_float()
}

/// Iterates over the places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Returns which levels are neither 0 nor 255. The subtraction wraps 0 round to 255, so one comparison tests both.
#[inline(always)]
pub(crate) fn is_partial<S: Simd>(levels: u8x32<S>) -> mask8x32<S> {
    (levels - 1).simd_lt(254)
}

/// Returns `(a · b) >> 16` in each lane.
#[inline(always)]
#[cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]
pub(crate) fn multiply_high<S: Simd>(simd: S, a: u16x16<S>, b: u16x16<S>) -> u16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn in_one_step(avx2: Avx2, a: [u16; 16], b: [u16; 16]) -> [u16; 16] {
                let (a, b) = (u16x16::load_array(avx2, a), u16x16::load_array(avx2, b));
                let high: u16x16<_> =
                    std::arch::x86_64::_mm256_mulhi_epu16(a.into(), b.into()).simd_into(avx2);
                high.to_array()
            }
        );
        return u16x16::load_array(simd, in_one_step(avx2, a.to_array(), b.to_array()));
    }
    if cfg!(target_family = "wasm") {
        // Widening and narrowing are slow in WebAssembly. Multiplying the even and the odd lanes separately
        // needs neither.
        let (a, b): (u32x8<S>, u32x8<S>) = (a.bitcast(), b.bitcast());
        let (even, odd) = ((a & 0xffff) * (b & 0xffff), (a >> 16) * (b >> 16));
        return (even >> 16 | odd & 0xffff_0000).bitcast();
    }
    let (first, second) = a.widening_mul(b);
    (first >> 16).narrow(second >> 16)
}

/// Rounds 32 values to the nearest levels from 0 to 255. The values must lie within ±2³¹.
#[inline(always)]
pub(crate) fn to_levels<S: Simd>(values: [f32x8<S>; 4]) -> [u8; 32] {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = values[0].simd.level().as_avx2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn in_half_the_steps(avx2: Avx2, values: [[f32; 8]; 4]) -> [u8; 32] {
                use std::arch::x86_64::*;
                let whole = |part: usize| _mm256_cvtps_epi32(f32x8::load_array(avx2, values[part]).into());
                let halves = [_mm256_packs_epi32(whole(0), whole(1)), _mm256_packs_epi32(whole(2), whole(3))];
                // Packing works within each half of a register, so groups of four levels come out shuffled.
                let shuffled = _mm256_packus_epi16(halves[0], halves[1]);
                let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
                let levels: u8x32<_> = _mm256_permutevar8x32_epi32(shuffled, order).simd_into(avx2);
                levels.to_array()
            }
        );
        let [a, b, c, d] = values;
        return in_half_the_steps(avx2, [a.to_array(), b.to_array(), c.to_array(), d.to_array()]);
    }
    let [a, b, c, d] = values;
    let first = rounded_non_negative(a).saturating_narrow(rounded_non_negative(b));
    let second = rounded_non_negative(c).saturating_narrow(rounded_non_negative(d));
    first.bitcast::<u16x16<S>>().saturating_narrow(second.bitcast()).to_array()
}

/// Rounds values, and takes negative ones to 0. A value past 2²² comes out inexact but still large, which is
/// enough for saturating it.
#[inline(always)]
fn rounded_non_negative<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    rounded(max_lanes(values, f32x8::splat(values.simd, 0.0)))
}

/// Rounds values within ±2²² to the nearest whole numbers.
#[inline(always)]
pub(crate) fn rounded<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    /// This is 1.5 · 2²³. Floats near it are spaced 1 apart, so adding it leaves the rounded value in the low bits.
    const ROUNDER: f32 = 12_582_912.0;
    (values + ROUNDER).bitcast::<i32x8<S>>() - ROUNDER.to_bits() as i32
}
