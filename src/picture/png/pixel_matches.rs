//! Finding repeats of whole pixels in rows that are not filtered.
//!
//! A title on one colour has few colours, so nearly every pixel has been seen a moment ago. Referring to even a
//! single one is then cheaper than spelling out how it differs from its neighbours.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::blocks::LONGEST_MATCH;
use super::matches::{MARGIN, Sequence, WINDOW, common_length, word};

const HASH_BITS: u32 = 13;
/// Earlier places of the same four pixels that are tried.
const CANDIDATES: usize = 2;
/// A repeat of so many pixels is taken without a search for a longer one.
const LONG_ENOUGH: usize = 16;
/// Pixels at the end of each repeat.
const REMEMBERED: usize = 5;
/// About the bits that one more pixel in a repeat saves.
const PIXEL_WORTH: usize = 15;

pub(super) struct PixelMatcher {
    /// By their hashes, the last place of each pixel, of each two and of each four.
    newest: Box<[[u32; 1 << HASH_BITS]; 3]>,
    /// For each place, how far back the one before it with the same four pixels is.
    earlier: Box<[u16; WINDOW]>,
    sequences: Vec<Sequence>,
}

impl PixelMatcher {
    pub fn new() -> Self {
        Self { newest: Box::new([[0; _]; _]), earlier: Box::new([0; _]), sequences: Vec::new() }
    }

    /// `data` is rows of `line` bytes: a filter's number, and pixels of `N` channels.
    #[inline(always)]
    pub fn sequences<S: Simd, const N: usize>(&mut self, simd: S, data: &[u8], line: usize) -> &[Sequence] {
        self.newest.as_flattened_mut().fill(0);
        self.sequences.clear();
        let (end, mut done) = (data.len().saturating_sub(MARGIN), 0);
        for start in (0..data.len()).step_by(line) {
            let mut at = start + 1;
            while at < end.min(start + line) {
                let Some((pixels, distance)) = self.repeat::<S, N>(simd, data, at..start + line, line) else {
                    at += N;
                    continue;
                };
                // A run's pixels are all the same, so its last will do.
                let skipped =
                    pixels.saturating_sub(if pixels > LONG_ENOUGH && distance == N { 2 } else { REMEMBERED });
                for place in
                    (skipped.max(1)..pixels).map(|pixel| at + pixel * N).take_while(|&place| place < end)
                {
                    self.remember::<N>(data, place);
                }
                let [literals, length, distance] =
                    [at - done, pixels * N, distance].map(|count| count as u32);
                self.sequences.push(Sequence { literals, length, distance });
                at += pixels * N;
                done = at;
            }
        }
        self.sequences.push(Sequence { literals: (data.len() - done) as u32, length: 0, distance: 1 });
        &self.sequences
    }

    /// Gives the last places before `at` with each of its hashes, or 0.
    #[inline(always)]
    fn remember<const N: usize>(&mut self, data: &[u8], at: usize) -> [usize; 3] {
        let (first, last) = (word(data, at), word(data, at + 4 * N - 8));
        let one = (first << (64 - 8 * N) >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let two = (first << (64 - 16 * N) >> (64 - 16 * N)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let keys = [one, two, two.wrapping_add(last.wrapping_mul(0x2545_f491_4f6c_dd1d))];
        let mut places = [0; 3];
        for (index, key) in keys.into_iter().enumerate() {
            let hash = (key >> (64 - HASH_BITS)) as usize;
            places[index] = std::mem::replace(&mut self.newest[index][hash], at as u32) as usize;
        }
        self.earlier[at % WINDOW] = (at - places[2]).min(WINDOW) as u16;
        places
    }

    /// The pixels and the distance of the best repeat at the start of the `rest` of a row.
    #[inline(always)]
    fn repeat<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        data: &[u8],
        rest: Range<usize>,
        line: usize,
    ) -> Option<(usize, usize)> {
        let (at, [one, two, mut four]) = (rest.start, self.remember::<N>(data, rest.start));
        let is_in_reach = |from: usize| from != 0 && at - from < WINDOW;
        if !is_in_reach(one) {
            return None;
        }
        let mut best = Repeat::of::<S, N>(simd, data, one, &rest);
        if best.pixels < LONG_ENOUGH {
            let mut places = [at.saturating_sub(line); 2 + CANDIDATES];
            places[1] = two;
            for place in &mut places[2..] {
                *place = four;
                four -= usize::from(self.earlier[four % WINDOW]).min(four);
            }
            for from in places {
                // Trying the first again is quicker than a branch that cannot be predicted.
                let other = Repeat::of::<S, N>(simd, data, if is_in_reach(from) { from } else { one }, &rest);
                best = std::hint::select_unpredictable(other.worth > best.worth, other, best);
            }
        }
        (best.pixels > 0).then_some((best.pixels, best.distance))
    }
}

#[derive(Clone, Copy)]
struct Repeat {
    pixels: usize,
    distance: usize,
    worth: usize,
}

impl Repeat {
    #[inline(always)]
    fn of<S: Simd, const N: usize>(simd: S, data: &[u8], from: usize, rest: &Range<usize>) -> Self {
        let distance = rest.start - from;
        // Each match that a long repeat is cut into pays for its distance again, so only runs may be long.
        let most = if distance == N { rest.len() } else { rest.len().min(LONGEST_MATCH as usize) };
        let pixels = common_length(simd, data, from, rest.start, most).min(most) / N;
        Self {
            pixels,
            distance,
            worth: (pixels * PIXEL_WORTH).saturating_sub((distance | 1).ilog2() as usize),
        }
    }
}
