//! Tokens to bytes, by Huffman codes that are made for the picture.

use super::symbols::{MEANS, SYMBOLS, Token};
use crate::cpu::scratch;
use crate::cpu::simd::vectorised;
use crate::picture::huffman::{canonical_codes, code_lengths};

const LONGEST_CODE: usize = 16;

/// A symbol's code, with room for the bits that follow it.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u32,
    length: u32,
}

pub(super) struct Coder {
    /// As many as a power of two, so that an index needs no check.
    codes: [Code; (2 * SYMBOLS).next_power_of_two()],
    total_bits: u64,
    /// The body of the segment that defines the codes.
    pub tables: Vec<u8>,
}

impl Coder {
    pub fn new(counts: &[u64; 2 * SYMBOLS]) -> Self {
        let mut coder = Self { codes: [Code::default(); _], total_bits: 0, tables: Vec::new() };
        for table in 0..2 {
            let first = table * SYMBOLS;
            coder.add_table(table as u8, first + MEANS, &counts[first + MEANS..first + SYMBOLS]);
            coder.add_table(0x10 | table as u8, first, &counts[first..first + MEANS]);
        }
        coder
    }

    fn add_table(&mut self, id: u8, first: usize, counts: &[u64]) {
        // No code may be all ones, so that one goes to a last and rarest symbol that never occurs.
        let weights: Vec<_> = counts.iter().map(|count| 2 * count).chain([1]).collect();
        let mut lengths = code_lengths(&weights, LONGEST_CODE);
        if counts.iter().all(|&count| count == 0) {
            lengths[0] = 1;
        }
        let codes = canonical_codes(&lengths);
        let mut used: Vec<_> = (0..counts.len()).filter(|&symbol| lengths[symbol] > 0).collect();
        used.sort_by_key(|&symbol| lengths[symbol]);
        let mut per_length = [0; LONGEST_CODE];
        for &symbol in &used {
            let (length, extra) = (lengths[symbol], symbol as u32 % 16);
            per_length[usize::from(length) - 1] += 1;
            let code = Code { bits: u32::from(codes[symbol]) << extra, length: u32::from(length) + extra };
            self.codes[first + symbol] = code;
            self.total_bits += counts[symbol] * u64::from(code.length);
        }
        self.tables.extend([id].into_iter().chain(per_length).chain(used.iter().map(|&symbol| symbol as u8)));
    }

    /// Adds the tokens that were counted to a file.
    pub fn write<'a>(&self, runs: impl Iterator<Item = &'a [Token]>, file: &mut Vec<u8>) {
        let length = self.total_bits.div_ceil(8) as usize;
        let mut bytes = scratch::take(length + 16);
        vectorised!(self.pack(runs, &mut bytes));
        // A zero after 0xff tells it from a marker.
        file.reserve(length + length / 64);
        let mut done = 0;
        for place in memchr::memchr_iter(0xff, &bytes[..length]) {
            file.extend_from_slice(&bytes[done..=place]);
            file.push(0);
            done = place + 1;
        }
        file.extend_from_slice(&bytes[done..length]);
        scratch::give_back(bytes);
    }

    #[inline(always)]
    fn pack<'a>(&self, runs: impl Iterator<Item = &'a [Token]>, bytes: &mut [u8]) {
        // The last bits written, of which the low `spare` do not fill a byte yet.
        let (mut written, mut recent, mut spare) = (0, 0u64, 0);
        // Stores eight bytes whatever the length, since a branch here would be mispredicted.
        let mut put = |bits: u64, length: u32| {
            (recent, spare) = (recent << length | bits, spare + length);
            bytes[written..][..8].copy_from_slice(&recent.rotate_right(spare).to_be_bytes());
            (written, spare) = (written + spare as usize / 8, spare % 8);
        };
        let coded = |token: Token| {
            let Code { bits, length } = self.codes[token.symbol() % self.codes.len()];
            (u64::from(bits | token.extra_bits()), length)
        };
        for run in runs {
            let (pairs, odd) = run.as_chunks();
            for &[first, second] in pairs {
                let (first, second) = (coded(first), coded(second));
                put(first.0 << second.1 | second.0, first.1 + second.1);
            }
            odd.iter().map(|&token| coded(token)).for_each(|(bits, length)| put(bits, length));
        }
        put(0x7f, 7);
    }
}
