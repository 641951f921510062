//! Finding the runs and repeats in filtered rows that are cheaper to refer to than to spell out.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

pub(super) const WINDOW: usize = 1 << 15;
const HASH_BITS: u32 = 14;
/// Earlier places that are tried for each repeat.
const CANDIDATES: usize = 4;
/// Pixels at the end of each repeat.
const REMEMBERED: usize = 8;
/// The search reads this far ahead, so the last bytes are literals unless a match reaches them.
pub(super) const MARGIN: usize = 64;
/// Where nothing repeats, the search steps a pixel farther after each so many bytes.
const PATIENCE: usize = 64;

// Estimates, in quarters of a bit.
const RUN_COST: u32 = 40;
/// Without the bits of its distance.
const REPEAT_COST: u32 = 48;
/// What a repeat saves beyond the bytes that are looked at.
const LONG_REPEAT_BONUS: u32 = 64;

/// So many bytes as they are, and then `length` copied from `distance` back.
pub(super) struct Sequence {
    pub literals: u32,
    pub length: u32,
    pub distance: u32,
}

/// What literals cost, judged from a sample of the bytes that are not in runs.
struct Costs {
    zero: u32,
    other: u32,
}

impl Costs {
    fn of(data: &[u8]) -> Self {
        let mut counts = [1u32; 256];
        for sample in data.as_chunks::<8>().0.iter().step_by(17).filter(|sample| **sample != [0; 8]) {
            sample.iter().for_each(|&byte| counts[usize::from(byte)] += 8);
        }
        let total: u32 = counts.iter().sum();
        // A float's high bits are a rough logarithm, and the same one on every machine.
        let cost = |count: u32| (((total as f32 / count as f32).to_bits() - 1f32.to_bits()) >> 21).max(4);
        let others: u32 = counts[1..].iter().map(|&count| count * cost(count)).sum();
        Self { zero: cost(counts[0]), other: others / (total - counts[0]) }
    }

    /// Of the first `length` bytes without a repeat. Zeros at their end would join the next run for nothing.
    #[inline(always)]
    fn without_repeat<S: Simd>(&self, simd: S, bytes: &[u8], length: usize) -> u32 {
        let zeros = u8x64::from_slice(simd, &bytes[..MARGIN]).simd_eq(u8x64::splat(simd, 0)).to_bitmask();
        let others = !zeros & u64::MAX >> (MARGIN - length.min(MARGIN));
        let (count, span) = (others.count_ones(), u64::BITS - others.leading_zeros());
        let beyond = if length > MARGIN { LONG_REPEAT_BONUS } else { 0 };
        count * self.other + ((span - count) * self.zero).min(count * RUN_COST) + beyond
    }
}

#[inline(always)]
pub(super) fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*data[at..].first_chunk().expect("the search keeps a margin"))
}

/// How many bytes from `at` on are those from `from` on. It may stop counting at `enough`.
#[inline(always)]
pub(super) fn common_length<S: Simd>(simd: S, data: &[u8], from: usize, at: usize, enough: usize) -> usize {
    let mut length = 0;
    while let (Some(a), Some(b)) = (data[from + length..].first_chunk(), data[at + length..].first_chunk()) {
        let same = u8x32::load_array(simd, *a).simd_eq(u8x32::load_array(simd, *b)).to_bitmask() as u32;
        if same != u32::MAX || length >= enough {
            return length + same.trailing_ones() as usize;
        }
        length += 32;
    }
    length
}

pub(super) struct Matcher {
    /// The last place with each hash, and for each place how far back the one before it is.
    newest: Box<[u32; 1 << HASH_BITS]>,
    earlier: Box<[u16; WINDOW]>,
    sequences: Vec<Sequence>,
}

impl Matcher {
    pub fn new() -> Self {
        Self { newest: Box::new([0; _]), earlier: Box::new([0; _]), sequences: Vec::new() }
    }

    /// `data` is rows of `line` bytes: a filter's number, and pixels of so many `channels`.
    #[inline(always)]
    pub fn sequences<S: Simd>(&mut self, simd: S, data: &[u8], line: usize, channels: usize) -> &[Sequence] {
        self.newest.fill(0);
        self.sequences.clear();
        let (costs, end) = (Costs::of(data), data.len().saturating_sub(MARGIN));
        let (mut at, mut done, mut first_pixel) = (1, 0, 1);
        loop {
            // Only the starts of pixels are searched. A match is then extended backwards.
            while at >= first_pixel + line - 1 {
                first_pixel += line;
            }
            let offset = at.saturating_sub(first_pixel);
            at = first_pixel
                + if channels == 3 { offset.next_multiple_of(3) } else { offset.next_multiple_of(4) };
            if at >= end {
                break;
            }
            let found = run(simd, data, at, &costs).or_else(
                #[inline(always)]
                || self.repeat(simd, data, at, &costs),
            );
            let Some((mut start, length, distance)) = found else {
                at += channels * (1 + (at - done) / PATIENCE);
                continue;
            };
            // A run's places are never looked up, but those in the end of a repeat may start a longer one.
            let pixels = if distance == 1 { 0 } else { (length - 1) / channels };
            for pixel in (pixels.saturating_sub(REMEMBERED) + 1..=pixels)
                .take_while(|pixel| at + pixel * channels < end)
            {
                self.remember(data, at + pixel * channels);
            }
            at = start + length;
            while start > done.max(distance) && data[start - 1] == data[start - 1 - distance] {
                start -= 1;
            }
            let [literals, length, distance] = [start - done, at - start, distance].map(|count| count as u32);
            self.sequences.push(Sequence { literals, length, distance });
            done = at;
        }
        self.sequences.push(Sequence { literals: (data.len() - done) as u32, length: 0, distance: 1 });
        &self.sequences
    }

    /// Gives the last place before `at` with its hash, or 0.
    #[inline(always)]
    fn remember(&mut self, data: &[u8], at: usize) -> usize {
        // Twelve bytes, since most are zeros and shorter repeats seldom pay.
        let mixed = word(data, at) ^ word(data, at + 4).wrapping_mul(0x2545_f491_4f6c_dd1d);
        let hash = (mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - HASH_BITS)) as usize;
        let from = std::mem::replace(&mut self.newest[hash], at as u32) as usize;
        self.earlier[at % WINDOW] = (at - from).min(WINDOW) as u16;
        from
    }

    /// The start, length and distance of the longest repeat, if it pays.
    #[inline(always)]
    fn repeat<S: Simd>(
        &mut self,
        simd: S,
        data: &[u8],
        at: usize,
        costs: &Costs,
    ) -> Option<(usize, usize, usize)> {
        let mut from = self.remember(data, at);
        let (mut length, mut distance) = (0, 0);
        for _ in 0..CANDIDATES {
            if from == 0 || at - from >= WINDOW {
                break;
            }
            let common = if word(data, from) == word(data, at) {
                common_length(simd, data, from, at, usize::MAX)
            } else {
                0
            };
            if common > length {
                (length, distance) = (common, at - from);
            }
            from -= usize::from(self.earlier[from % WINDOW]).min(from);
        }
        let pays = length > 0
            && costs.without_repeat(simd, &data[at..], length) > REPEAT_COST + 4 * distance.ilog2();
        pays.then_some((at, length, distance))
    }
}

/// As `repeat`, for copies of the byte at `at`.
#[inline(always)]
fn run<S: Simd>(simd: S, data: &[u8], at: usize, costs: &Costs) -> Option<(usize, usize, usize)> {
    if (word(data, at) ^ word(data, at + 1)) as u32 != 0 {
        return None;
    }
    let (length, each) = (
        common_length(simd, data, at, at + 1, usize::MAX),
        if data[at] == 0 { costs.zero } else { costs.other },
    );
    ((length + 1) * each as usize > RUN_COST as usize).then_some((at + 1, length, 1))
}
