//! Run-time choice of vector instructions.
//!
//! Kernels are plain loops or portable vectors, compiled once for each instruction set. They use only
//! operations that IEEE 754 rounds exactly, and never fuse a multiply with an add, so every set gives the
//! same bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, i32x8, mask8x32, u8x32, u16x16, u32x8};

/// Evaluates an expression with the widest vectors that this processor has. What it calls must be
/// `#[inline(always)]` to gain from that.
macro_rules! vectorised {
    ($body:expr) => {
        fearless_simd::dispatch!($crate::cpu::simd::level(), _simd => $body)
    };
}
pub(crate) use vectorised;

#[cfg(test)]
thread_local! {
    pub(crate) static FORCED_LEVEL: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

#[inline(always)]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = FORCED_LEVEL.get() {
        return level;
    }
    Level::new()
}

// `f32::min` and `f32::max` spend extra instructions on NaN. These give `b` for it.
#[inline(always)]
pub(crate) fn min<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn max<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

// WebAssembly's own vector minimum and maximum do the same, and take eight instructions for one on x86.
#[inline(always)]
pub(crate) fn min_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

#[inline(always)]
pub(crate) fn max_lanes<S: Simd>(a: f32x8<S>, b: f32x8<S>) -> f32x8<S> {
    if cfg!(target_family = "wasm") { b.simd_lt(a).select(a, b) } else { a.max(b) }
}

#[inline(always)]
pub(crate) fn unit(value: f32) -> f32 {
    min(max(value, 0.0), 1.0)
}

/// Rounds to 0..=255. Adding 2²³ leaves the integer in the low bits, which vectorises where a cast does not.
#[inline(always)]
pub(crate) fn to_level(value: f32) -> u32 {
    (min(max(value, 0.0), 255.0) + 8_388_608.0).to_bits() & 0xff
}

/// For values from 0 to 2³¹. Adding 2³² leaves the whole part in fixed bits, which is quicker than a cast.
/// A value less than a millionth under a whole number counts as that number.
#[inline(always)]
pub(crate) fn floor_of(value: f64) -> u32 {
    ((value + 4_294_967_296.0).to_bits() >> 20) as u32
}

/// Each pixel as a word, with red lowest.
#[inline(always)]
pub(crate) fn load_pixels<S: Simd>(simd: S, pixels: &[[u8; 4]; 8]) -> u32x8<S> {
    let words: u32x8<S> = u8x32::from_slice(simd, pixels.as_flattened()).bitcast();
    if cfg!(target_endian = "big") { words.swap_bytes() } else { words }
}

#[inline(always)]
pub(crate) fn store_pixels<S: Simd>(words: u32x8<S>, pixels: &mut [[u8; 4]; 8]) {
    let words = if cfg!(target_endian = "big") { words.swap_bytes() } else { words };
    words.bitcast::<u8x32<S>>().store_slice(pixels.as_flattened_mut());
}

/// Eight pixels' red, green, blue and alpha, from 0 to 255.
#[inline(always)]
pub(crate) fn channels<S: Simd>(simd: S, pixels: &[[u8; 4]; 8]) -> [f32x8<S>; 4] {
    let words = load_pixels(simd, pixels);
    [floats(words & 255), floats(words >> 8 & 255), floats(words >> 16 & 255), floats(words >> 24)]
}

/// For numbers under 2³¹, which convert faster as signed ones.
#[inline(always)]
pub(crate) fn floats<S: Simd>(numbers: u32x8<S>) -> f32x8<S> {
    numbers.bitcast::<i32x8<S>>().to_float()
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
pub(crate) fn each_bit(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Which levels are neither empty nor full.
#[inline(always)]
pub(crate) fn is_partial<S: Simd>(levels: u8x32<S>) -> mask8x32<S> {
    (levels - 1).simd_lt(254)
}

/// The high half of each product.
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
        // Even and odd lanes apart need no widening and no narrowing, which are slow there.
        let (a, b): (u32x8<S>, u32x8<S>) = (a.bitcast(), b.bitcast());
        let (even, odd) = ((a & 0xffff) * (b & 0xffff), (a >> 16) * (b >> 16));
        return (even >> 16 | odd & 0xffff_0000).bitcast();
    }
    let (first, second) = a.widening_mul(b);
    (first >> 16).narrow(second >> 16)
}

/// Rounds to 0..=255, for values within ±2³¹.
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
                let (mixed, order) =
                    (_mm256_packus_epi16(halves[0], halves[1]), _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
                let levels: u8x32<_> = _mm256_permutevar8x32_epi32(mixed, order).simd_into(avx2);
                levels.to_array()
            }
        );
        let [a, b, c, d] = values;
        return in_half_the_steps(avx2, [a.to_array(), b.to_array(), c.to_array(), d.to_array()]);
    }
    let [a, b, c, d] = values;
    let (first, second) = (capped(a).saturating_narrow(capped(b)), capped(c).saturating_narrow(capped(d)));
    first.bitcast::<u16x16<S>>().saturating_narrow(second.bitcast()).to_array()
}

#[inline(always)]
fn capped<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    // Past 2²², the sum in `rounded` is inexact but still large.
    rounded(max_lanes(values, f32x8::splat(values.simd, 0.0)))
}

/// The nearest whole numbers, for values under 2²². Adding 1.5 · 2²³ leaves them in the low bits.
#[inline(always)]
pub(crate) fn rounded<S: Simd>(values: f32x8<S>) -> i32x8<S> {
    const ROUNDER: f32 = 12_582_912.0;
    (values + ROUNDER).bitcast::<i32x8<S>>() - ROUNDER.to_bits() as i32
}
