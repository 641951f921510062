//! Finds repeats of whole pixels in scanlines that are not filtered.
//!
//! A title on one colour has few colours, so nearly every pixel has been seen a moment ago. Referring to even a
//! single one is then cheaper than spelling out how it differs from its neighbours.
//!
//! The method is greedy LZ77 in steps of a pixel. At each pixel, these earlier places are the candidates:
//!
//! ```text
//! … a b c d … a b c d … … a b x … a y … [a b c d …
//!   ▲         ▲           ▲       ▲      └ the pixel at hand
//!   └─────────┴ four      two     one    (and the pixel straight above)
//! ```
//!
//! The one that saves most wins, by the estimate 15 · pixels − log₂ distance, in bits. A repeat ends with its row.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::blocks::MAX_MATCH;
use super::matches::{HASH_FACTORS, MARGIN, Sequence, WINDOW, common_length, word};

const HASH_BITS: u32 = 13;
/// The search tries this many earlier places of the same four pixels.
const MAX_CANDIDATES: usize = 2;
/// A repeat of this many pixels is taken without a search for a longer one.
const LONG_ENOUGH: usize = 16;
/// Only this many pixels at the end of a repeat are entered in the hash tables.
const INSERTED_PIXELS: usize = 5;
/// The pixels of a long run are all the same, so fewer of them need to be entered.
const INSERTED_PIXELS_OF_RUN: usize = 2;
/// One more pixel in a repeat saves about this many bits.
const BITS_SAVED_PER_PIXEL: usize = 15;

/// The hash tables, whose memory serves one band after another. A place is an index into the band, and 0 means none.
pub(super) struct PixelMatcher {
    /// Three tables give the last place of each pixel, of each two pixels and of each four, by their hashes.
    newest: Box<[[u32; 1 << HASH_BITS]; 3]>,
    /// For each place, modulo the window, the distance back to the previous place with the same hash of four pixels.
    earlier: Box<[u16; WINDOW]>,
    sequences: Vec<Sequence>,
}

impl PixelMatcher {
    pub fn new() -> Self {
        Self { newest: Box::new([[0; _]; _]), earlier: Box::new([0; _]), sequences: Vec::new() }
    }

    /// Parses `data`, which is scanlines of `line_length` bytes whose pixels have `N` channels.
    #[inline(always)]
    pub fn sequences<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        data: &[u8],
        line_length: usize,
    ) -> &[Sequence] {
        self.newest.as_flattened_mut().fill(0);
        self.sequences.clear();
        let end = data.len().saturating_sub(MARGIN);
        let mut done = 0;
        for line_start in (0..data.len()).step_by(line_length) {
            let line_end = line_start + line_length;
            let mut at = line_start + 1;
            while at < end.min(line_end) {
                let found = self.find_repeat::<S, N>(simd, data, at..line_end, line_length);
                let Some(Repeat { pixels, distance, .. }) = found else {
                    at += N;
                    continue;
                };

                let is_long_run = pixels > LONG_ENOUGH && distance == N;
                let inserted = if is_long_run { INSERTED_PIXELS_OF_RUN } else { INSERTED_PIXELS };
                // The search has entered the first pixel already.
                let places = (pixels.saturating_sub(inserted).max(1)..pixels).map(|pixel| at + pixel * N);
                for place in places.take_while(|&place| place < end) {
                    self.insert::<N>(data, place);
                }

                self.sequences.push(Sequence {
                    literals: (at - done) as u32,
                    length: (pixels * N) as u32,
                    distance: distance as u32,
                });
                at += pixels * N;
                done = at;
            }
        }
        self.sequences.push(Sequence { literals: (data.len() - done) as u32, length: 0, distance: 1 });
        &self.sequences
    }

    /// Enters a place in the three tables, and gives the places that they held before.
    #[inline(always)]
    fn insert<const N: usize>(&mut self, data: &[u8], at: usize) -> [usize; 3] {
        // These two words hold four pixels between them. The shifts drop the bytes past one pixel, or past two.
        let first = word(data, at);
        let last = word(data, at + 4 * N - 8);
        let one = (first << (64 - 8 * N) >> 32).wrapping_mul(HASH_FACTORS[0]);
        let two = (first << (64 - 16 * N) >> (64 - 16 * N)).wrapping_mul(HASH_FACTORS[0]);
        let four = two.wrapping_add(last.wrapping_mul(HASH_FACTORS[1]));
        let mut places = [0; 3];
        for (table, key) in [one, two, four].into_iter().enumerate() {
            let hash = (key >> (64 - HASH_BITS)) as usize;
            places[table] = std::mem::replace(&mut self.newest[table][hash], at as u32) as usize;
        }
        self.earlier[at % WINDOW] = (at - places[2]).min(WINDOW) as u16;
        places
    }

    /// Finds the best repeat at the start of the `rest` of a row.
    #[inline(always)]
    fn find_repeat<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        data: &[u8],
        rest: Range<usize>,
        line_length: usize,
    ) -> Option<Repeat> {
        let at = rest.start;
        let [one, two, mut four] = self.insert::<N>(data, at);
        let is_in_reach = |from: usize| from != 0 && at - from < WINDOW;
        // If this pixel has not been seen lately, then nothing longer has been either.
        if !is_in_reach(one) {
            return None;
        }
        let mut best = Repeat::measure::<S, N>(simd, data, one, &rest);
        if best.pixels < LONG_ENOUGH {
            let above = at.saturating_sub(line_length);
            let mut candidates = [above; 2 + MAX_CANDIDATES];
            candidates[1] = two;
            for candidate in &mut candidates[2..] {
                *candidate = four;
                four -= usize::from(self.earlier[four % WINDOW]).min(four);
            }
            for from in candidates {
                // Measuring the first candidate again is quicker than a branch that cannot be predicted.
                let from = if is_in_reach(from) { from } else { one };
                let other = Repeat::measure::<S, N>(simd, data, from, &rest);
                best = std::hint::select_unpredictable(other.bits_saved > best.bits_saved, other, best);
            }
        }
        (best.pixels > 0).then_some(best)
    }
}

/// A number of pixels that equal those `distance` bytes before them.
#[derive(Clone, Copy)]
struct Repeat {
    pixels: usize,
    distance: usize,
    /// An estimate, by which candidates are compared.
    bits_saved: usize,
}

impl Repeat {
    /// Measures how much of the `rest` of a row repeats the bytes at `from`.
    #[inline(always)]
    fn measure<S: Simd, const N: usize>(simd: S, data: &[u8], from: usize, rest: &Range<usize>) -> Self {
        let distance = rest.start - from;
        // Each match that a long repeat is cut into pays for its distance again, so only runs may be long.
        let max_length = if distance == N { rest.len() } else { rest.len().min(MAX_MATCH as usize) };
        let pixels = common_length(simd, data, from, rest.start, max_length).min(max_length) / N;
        let distance_bits = (distance | 1).ilog2() as usize;
        Self { pixels, distance, bits_saved: (pixels * BITS_SAVED_PER_PIXEL).saturating_sub(distance_bits) }
    }
}
