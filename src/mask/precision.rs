//! The arithmetic that filters share: weighted sums of rows, in one of two precisions.
//!
//! A filter sums either in `f32`, or in `u16` as 8.8 fixed point, where a unit is 1/256 of a level. A vector
//! register holds twice as many of the second. [`Precision`] is the type of the sums, and [`Stored`] converts
//! a plane's samples to and from that type.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, f32x16, u8x16, u8x32, u16x16, u32x8, u32x16};

use crate::cpu::scratch::Pooled;
use crate::cpu::simd::{floats, multiply_high, to_levels};

/// The number of samples in one vector.
pub(super) const LANES: usize = 16;
/// This many neighbouring samples are summed together, which is few enough for their sums to stay in registers.
pub(super) const BLOCK: usize = 4 * LANES;
/// The vectors that hold one block of samples.
pub(super) type Block<S, P> = [<P as Precision>::Lanes<S>; BLOCK / LANES];

/// A type of number in which a filter sums.
pub(crate) trait Precision: Stored<Self> {
    /// A vector of [`LANES`] such numbers.
    type Lanes<S: Simd>: SimdBase<S, Element = Self>
        + Add<Output = Self::Lanes<S>>
        + Sub<Output = Self::Lanes<S>>;

    /// A filter's weight, in the form that [`Self::times`] takes.
    type Weight: Copy + Send + Sync;

    /// Converts a weight. For `u16`, `share` must be from 0 to 1.
    fn weight(share: f32) -> Self::Weight;
    /// Multiplies each lane by a weight.
    fn times<S: Simd>(simd: S, lanes: Self::Lanes<S>, weight: Self::Weight) -> Self::Lanes<S>;
    /// Divides each lane by 2 to the power `times`.
    fn halved<S: Simd>(lanes: Self::Lanes<S>, times: u32) -> Self::Lanes<S>;
}

impl Precision for f32 {
    type Lanes<S: Simd> = f32x16<S>;
    type Weight = f32;

    #[inline(always)]
    fn weight(share: f32) -> Self {
        share
    }

    #[inline(always)]
    fn times<S: Simd>(_: S, lanes: f32x16<S>, weight: Self) -> f32x16<S> {
        lanes * weight
    }

    #[inline(always)]
    fn halved<S: Simd>(lanes: f32x16<S>, times: u32) -> f32x16<S> {
        lanes * (1.0 / (1 << times) as f32)
    }
}

impl Precision for u16 {
    type Lanes<S: Simd> = u16x16<S>;
    /// The weight is in 65,536ths, and is stored in both halves of the word. Processors broadcast 32 bits
    /// from memory at no cost, which they cannot do with 16.
    type Weight = u32;

    #[inline(always)]
    fn weight(share: f32) -> u32 {
        u32::from((share * 65_536.0 + 0.5) as u16) * 0x0001_0001
    }

    #[inline(always)]
    fn times<S: Simd>(simd: S, lanes: u16x16<S>, weight: u32) -> u16x16<S> {
        multiply_high(simd, lanes, u32x8::splat(simd, weight).bitcast())
    }

    #[inline(always)]
    fn halved<S: Simd>(lanes: u16x16<S>, times: u32) -> u16x16<S> {
        lanes >> times
    }
}

/// A type of sample that a filter can read and write while it sums in `P`.
pub(crate) trait Stored<P>: Pooled {
    /// Loads one vector of samples, converted to `P`.
    fn read<S: Simd>(simd: S, samples: &[Self; LANES]) -> P::Lanes<S>
    where
        P: Precision;
    /// Stores two vectors of sums. They go in pairs because narrowing two vectors fills one register.
    fn write<S: Simd>(out: &mut [Self; 2 * LANES], sums: [P::Lanes<S>; 2])
    where
        P: Precision;
}

/// Implements [`Stored`] for samples that already have the type of the sums.
macro_rules! stored_as_itself {
    ($($P:ident in $Lanes:ident),+) => {$(
        impl Stored<$P> for $P {
            #[inline(always)]
            fn read<S: Simd>(simd: S, samples: &[Self; LANES]) -> $Lanes<S> {
                $Lanes::load_array(simd, *samples)
            }

            #[inline(always)]
            fn write<S: Simd>(out: &mut [Self; 2 * LANES], [first, second]: [$Lanes<S>; 2]) {
                first.store_slice(&mut out[..LANES]);
                second.store_slice(&mut out[LANES..]);
            }
        }
    )+};
}
stored_as_itself!(f32 in f32x16, u16 in u16x16);

/// Loads levels as whole numbers of sixteen bits.
#[inline(always)]
fn widened<S: Simd>(simd: S, levels: &[u8; LANES]) -> u16x16<S> {
    let levels = u8x16::load_array(simd, *levels);
    levels.combine(levels).widen().0
}

impl Stored<u16> for u8 {
    #[inline(always)]
    fn read<S: Simd>(simd: S, samples: &[Self; LANES]) -> u16x16<S> {
        widened(simd, samples) << 8
    }

    #[inline(always)]
    fn write<S: Simd>(out: &mut [Self; 2 * LANES], [first, second]: [u16x16<S>; 2]) {
        let levels: u8x32<S> = ((first + 128) >> 8).saturating_narrow((second + 128) >> 8);
        levels.store_slice(out);
    }
}

impl Stored<f32> for u8 {
    #[inline(always)]
    fn read<S: Simd>(simd: S, samples: &[Self; LANES]) -> f32x16<S> {
        let (first, second) = widened(simd, samples).widen();
        floats(first).combine(floats(second))
    }

    #[inline(always)]
    fn write<S: Simd>(out: &mut [Self; 2 * LANES], [first, second]: [f32x16<S>; 2]) {
        let ((a, b), (c, d)): ((f32x8<S>, _), (f32x8<S>, _)) = (first.split(), second.split());
        *out = to_levels([a, b, c, d]);
    }
}

impl Stored<u16> for f32 {
    #[inline(always)]
    fn read<S: Simd>(simd: S, samples: &[Self; LANES]) -> u16x16<S> {
        let (first, second) = (f32x16::load_array(simd, *samples) * 256.0).to_int::<u32x16<S>>().split();
        first.saturating_narrow(second)
    }

    #[inline(always)]
    fn write<S: Simd>(out: &mut [Self; 2 * LANES], sums: [u16x16<S>; 2]) {
        for (index, sums) in sums.into_iter().enumerate() {
            let (first, second) = sums.widen();
            (floats(first).combine(floats(second)) * (1.0 / 256.0))
                .store_slice(&mut out[index * LANES..][..LANES]);
        }
    }
}

/// Sets `out[x]` to the sum of `weight · samples[start + x]` over all `taps`, each of which is `(start, weight)`.
#[inline(always)]
pub(super) fn weighted_sum<S: Simd, P: Precision, In: Stored<P>, Out: Stored<P>>(
    simd: S,
    samples: &[In],
    taps: impl Iterator<Item = (usize, P::Weight)> + Clone,
    out: &mut [Out],
) {
    write_blocks::<S, P, Out>(
        out,
        #[inline(always)]
        |x| {
            let mut sums = [P::Lanes::<S>::splat(simd, P::default()); _];
            for (start, weight) in taps.clone() {
                for (sum, run) in sums.iter_mut().zip(read_block(simd, &samples[start + x..])) {
                    *sum += P::times(simd, run, weight);
                }
            }
            sums
        },
    );
}

/// Loads the first block of `samples`. If the samples end within the block, the rest is zero.
#[inline(always)]
pub(super) fn read_block<S: Simd, P: Precision, In: Stored<P>>(simd: S, samples: &[In]) -> Block<S, P> {
    let mut block = [P::Lanes::<S>::splat(simd, P::default()); _];
    let padded;
    let samples = match samples.first_chunk() {
        Some(samples) => samples,
        None => {
            padded = padded_block(samples);
            &padded
        }
    };
    // Zipping the vectors instead would hide their number from the compiler, which would then keep them in memory.
    for (index, lanes) in block.iter_mut().enumerate() {
        *lanes = In::read(simd, &samples.as_chunks().0[index]);
    }
    block
}

/// Fills `out` block by block, where `block_at(x)` gives the block that starts at `out[x]`. The last block
/// overlaps the one before it, so that no loop is needed for a remainder.
#[inline(always)]
pub(super) fn write_blocks<S: Simd, P: Precision, Out: Stored<P>>(
    out: &mut [Out],
    block_at: impl Fn(usize) -> Block<S, P>,
) {
    let length = out.len();
    // An output that is shorter than one block is written to a spare block first.
    let mut spare = None;
    let target = if length < BLOCK { spare.insert([Out::default(); BLOCK]) } else { &mut *out };
    for index in 0..length.div_ceil(BLOCK) {
        let x = (index * BLOCK).min(length.saturating_sub(BLOCK));
        let halves = target[x..][..BLOCK].as_chunks_mut().0;
        let block = block_at(x);
        Out::write(&mut halves[0], [block[0], block[1]]);
        Out::write(&mut halves[1], [block[2], block[3]]);
    }
    if let Some(spare) = spare {
        out.copy_from_slice(&spare[..length]);
    }
}

#[cold]
fn padded_block<T: Pooled>(rest: &[T]) -> [T; BLOCK] {
    let mut block = [T::default(); BLOCK];
    block[..rest.len()].copy_from_slice(rest);
    block
}

/// Returns zeros for `length` samples, with enough more that a whole block can be read from any of them.
pub(super) fn padded_line<T: Pooled>(length: usize) -> Vec<T> {
    vec![T::default(); length.next_multiple_of(BLOCK) + BLOCK]
}
