//! Finds the matches in filtered scanlines that are cheaper to refer to than to spell out.
//!
//! The method is greedy LZ77 with hash chains, with three changes for filtered pictures:
//!
//! - A *run* is a match at distance 1, which repeats one byte. Runs are tried first and need no table, so a flat area
//!   costs one comparison for every 32 bytes. Any other match is called a *repeat*.
//! - The search looks only at the first byte of each pixel, and then extends a match backwards.
//! - A literal zero costs little more than a bit, so a match is taken only if its literals are estimated to cost more.
//!
//! ```text
//!      done           start  at
//!       ▼               ▼    ▼
//! … ────┬───────────────┬────┬────────────────┬──── …
//!       │   literals    │◀───│ the match ────▶│
//!       └───────────── one `Sequence` ────────┘
//! ```
//!
//! The estimates decide only how small the file is. Every match is compared byte by byte, so nothing is lost.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u8x64};

/// Deflate can refer at most this many bytes back.
pub(super) const WINDOW: usize = 1 << 15;
/// The search reads this many bytes ahead, so a band's last bytes are literals unless a match reaches them.
pub(super) const MARGIN: usize = 64;
/// Multiplying by one of these odd constants mixes all of a word's bits into its highest ones.
pub(super) const HASH_FACTORS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0x2545_f491_4f6c_dd1d];

const HASH_BITS: u32 = 14;
/// The search tries this many earlier places with the same hash.
const MAX_CANDIDATES: usize = 4;
/// Only this many pixels at the end of a repeat are entered in the hash table.
const INSERTED_PIXELS: usize = 8;
/// Where nothing matches, the search's step grows by one pixel after every so many bytes.
const SKIP_STEP: usize = 64;

/// All costs are estimates in quarters of a bit, and this is the cost of one bit.
const BIT: u32 = 4;
/// A run's length and distance cost this much.
const RUN_COST: u32 = 10 * BIT;
/// A repeat costs this much, without the extra bits of its distance.
const REPEAT_COST: u32 = 12 * BIT;
/// A repeat that is longer than [`MARGIN`] is taken to save this much on the bytes that are not looked at.
const LONG_REPEAT_BONUS: u32 = 16 * BIT;

/// Some bytes that are spelt out, followed by a match. A band's last sequence has a `length` of 0.
pub(super) struct Sequence {
    /// The number of bytes that are spelt out.
    pub literals: u32,
    /// The number of bytes that are copied. It may exceed what one match of deflate holds.
    pub length: u32,
    /// The copy starts this many bytes back.
    pub distance: u32,
}

/// The `length` bytes from `start` on equal those `distance` bytes before them.
struct Match {
    start: usize,
    length: usize,
    distance: usize,
}

/// What a literal costs, in quarters of a bit.
struct LiteralCosts {
    zero: u32,
    /// The mean cost of all other bytes.
    other: u32,
}

impl LiteralCosts {
    /// Estimates each byte's entropy, log₂(total / count), from a sample of the bytes that are not in runs of zeros.
    fn estimate(data: &[u8]) -> Self {
        /// One in this many words is sampled. The number is prime, so that the samples seldom line up in columns.
        const SAMPLE_STEP: usize = 17;
        // Every count starts at 1, so that none is zero, and a sampled byte weighs eight times as much.
        let mut counts = [1u32; 256];
        for sample in data.as_chunks::<8>().0.iter().step_by(SAMPLE_STEP).filter(|sample| **sample != [0; 8])
        {
            sample.iter().for_each(|&byte| counts[usize::from(byte)] += 8);
        }
        let total: u32 = counts.iter().sum();
        let cost = |count: u32| {
            // A float's exponent and next two bits are a rough logarithm in quarters, and the same on every machine.
            let logarithm = ((total as f32 / count as f32).to_bits() - 1f32.to_bits()) >> 21;
            logarithm.max(BIT)
        };
        let all_others: u32 = counts[1..].iter().map(|&count| count * cost(count)).sum();
        Self { zero: cost(counts[0]), other: all_others / (total - counts[0]) }
    }

    /// Estimates what the first `length` bytes cost without a repeat. Zeros at their end are free, since they would
    /// join the next run. Zeros between other bytes cost as literals or as runs, whichever is less.
    #[inline(always)]
    fn without_repeat<S: Simd>(&self, simd: S, bytes: &[u8], length: usize) -> u32 {
        let zero_bits = u8x64::from_slice(simd, &bytes[..MARGIN]).simd_eq(u8x64::splat(simd, 0)).to_bitmask();
        let other_bits = !zero_bits & u64::MAX >> (MARGIN - length.min(MARGIN));
        let others = other_bits.count_ones();
        let inner_zeros = u64::BITS - other_bits.leading_zeros() - others;
        let beyond_margin = if length > MARGIN { LONG_REPEAT_BONUS } else { 0 };
        others * self.other + (inner_zeros * self.zero).min(others * RUN_COST) + beyond_margin
    }
}

/// Reads the eight bytes from `at` on, with the first lowest.
#[inline(always)]
pub(super) fn word(data: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(*data[at..].first_chunk().expect("the search keeps a margin"))
}

/// Counts how many bytes from `at` on equal those from `from` on. It may stop counting once it has `enough`, and it
/// leaves out a last part of `data` that does not fill a vector.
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

/// The hash chains, whose memory serves one band after another. A place is an index into the band, and 0 means none.
pub(super) struct Matcher {
    /// For each hash, the last place that had it.
    newest: Box<[u32; 1 << HASH_BITS]>,
    /// For each place, modulo the window, the distance back to the previous place with the same hash.
    earlier: Box<[u16; WINDOW]>,
    sequences: Vec<Sequence>,
}

impl Matcher {
    pub fn new() -> Self {
        Self { newest: Box::new([0; _]), earlier: Box::new([0; _]), sequences: Vec::new() }
    }

    /// Parses `data`, which is scanlines of `line_length` bytes whose pixels have this many `channels`.
    #[inline(always)]
    pub fn sequences<S: Simd>(
        &mut self,
        simd: S,
        data: &[u8],
        line_length: usize,
        channels: usize,
    ) -> &[Sequence] {
        self.newest.fill(0);
        self.sequences.clear();
        let costs = LiteralCosts::estimate(data);
        let end = data.len().saturating_sub(MARGIN);
        let mut at = 1;
        let mut done = 0;
        let mut first_pixel_of_line = 1;
        loop {
            // Move `at` on to the start of a pixel. Constant divisors spare a division.
            while at >= first_pixel_of_line + line_length - 1 {
                first_pixel_of_line += line_length;
            }
            let offset = at.saturating_sub(first_pixel_of_line);
            let offset = if channels == 3 { offset.next_multiple_of(3) } else { offset.next_multiple_of(4) };
            at = first_pixel_of_line + offset;
            if at >= end {
                break;
            }

            let found = find_run(simd, data, at, &costs).or_else(
                #[inline(always)]
                || self.find_repeat(simd, data, at, &costs),
            );
            let Some(Match { mut start, length, distance }) = found else {
                at += channels * (1 + (at - done) / SKIP_STEP);
                continue;
            };

            // A run's places are never looked up, but those at the end of a repeat may start a longer one.
            let last_pixel = if distance == 1 { 0 } else { (length - 1) / channels };
            let inserted = last_pixel.saturating_sub(INSERTED_PIXELS) + 1..=last_pixel;
            for pixel in inserted.take_while(|pixel| at + pixel * channels < end) {
                self.insert(data, at + pixel * channels);
            }

            at = start + length;
            while start > done.max(distance) && data[start - 1] == data[start - 1 - distance] {
                start -= 1;
            }
            self.sequences.push(Sequence {
                literals: (start - done) as u32,
                length: (at - start) as u32,
                distance: distance as u32,
            });
            done = at;
        }
        self.sequences.push(Sequence { literals: (data.len() - done) as u32, length: 0, distance: 1 });
        &self.sequences
    }

    /// Enters a place in its hash chain, and gives the place that headed the chain before.
    #[inline(always)]
    fn insert(&mut self, data: &[u8], at: usize) -> usize {
        // The hash takes twelve bytes, since most bytes are zeros and shorter repeats seldom pay.
        let mixed = word(data, at) ^ word(data, at + 4).wrapping_mul(HASH_FACTORS[1]);
        let hash = (mixed.wrapping_mul(HASH_FACTORS[0]) >> (64 - HASH_BITS)) as usize;
        let from = std::mem::replace(&mut self.newest[hash], at as u32) as usize;
        self.earlier[at % WINDOW] = (at - from).min(WINDOW) as u16;
        from
    }

    /// Finds the longest repeat that starts at `at`, if it costs less than its literals.
    #[inline(always)]
    fn find_repeat<S: Simd>(
        &mut self,
        simd: S,
        data: &[u8],
        at: usize,
        costs: &LiteralCosts,
    ) -> Option<Match> {
        let mut from = self.insert(data, at);
        let mut length = 0;
        let mut distance = 0;
        for _ in 0..MAX_CANDIDATES {
            if from == 0 || at - from >= WINDOW {
                break;
            }
            let common = if word(data, from) == word(data, at) {
                common_length(simd, data, from, at, usize::MAX)
            } else {
                0
            };
            if common > length {
                length = common;
                distance = at - from;
            }
            from -= usize::from(self.earlier[from % WINDOW]).min(from);
        }
        let pays = length > 0
            && costs.without_repeat(simd, &data[at..], length) > REPEAT_COST + BIT * distance.ilog2();
        pays.then_some(Match { start: at, length, distance })
    }
}

/// Finds the copies of the byte at `at` that follow it, if they cost less as a run than as literals.
#[inline(always)]
fn find_run<S: Simd>(simd: S, data: &[u8], at: usize, costs: &LiteralCosts) -> Option<Match> {
    let starts_five_alike = (word(data, at) ^ word(data, at + 1)) as u32 == 0;
    if !starts_five_alike {
        return None;
    }
    let length = common_length(simd, data, at, at + 1, usize::MAX);
    let literal_cost = if data[at] == 0 { costs.zero } else { costs.other };
    let pays = (length + 1) * literal_cost as usize > RUN_COST as usize;
    pays.then_some(Match { start: at + 1, length, distance: 1 })
}
