//! Turns tokens into the bytes of a scan, by Huffman codes that are made for the picture.
//!
//! Each token becomes its symbol's code and then its extra bits, packed with the highest bit first. The symbols were
//! counted, so the scan's length is known before it is written. A second pass puts a zero after each 0xff, which JPEG
//! calls byte stuffing.

use super::symbols::{AC_SYMBOLS, ALL_SYMBOLS, SYMBOLS, Token};
use crate::cpu::scratch;
use crate::cpu::simd::vectorised;
use crate::picture::huffman::{canonical_codes, code_lengths};
use crate::sort::CompactSort;

/// A code has at most this many bits.
const MAX_CODE_BITS: usize = 16;
/// A table's number has this bit set if the table is for AC symbols.
const AC_CLASS: u8 = 0x10;
/// Packing stores whole words, so it needs this many bytes past the scan's end.
const SPARE_BYTES: usize = 16;

/// A symbol's code, shifted left to leave room for the symbol's extra bits.
#[derive(Clone, Copy, Default)]
struct Code {
    bits: u32,
    /// The number of bits in the code and the extra bits together.
    length: u32,
}

/// The four Huffman codes of one picture.
pub(super) struct Coder {
    /// Each symbol's code. The array's length is a power of two, so that an index needs only a mask and no check.
    codes: [Code; ALL_SYMBOLS.next_power_of_two()],
    /// All the counted tokens take this many bits.
    total_bits: u64,
    /// The body of the segment that defines the codes.
    pub tables: Vec<u8>,
}

impl Coder {
    /// Makes the codes for symbols that occur this often.
    pub fn new(counts: &[u64; ALL_SYMBOLS]) -> Self {
        let mut coder = Self { codes: [Code::default(); _], total_bits: 0, tables: Vec::new() };
        // Tables 0 are for luma, and tables 1 for chroma.
        for table in 0..2 {
            let first_ac = table * SYMBOLS;
            let first_dc = first_ac + AC_SYMBOLS;
            coder.add_table(table as u8, first_dc, &counts[first_dc..first_ac + SYMBOLS]);
            coder.add_table(AC_CLASS | table as u8, first_ac, &counts[first_ac..first_dc]);
        }
        coder
    }

    /// Makes one code, for the symbols that are numbered from `first` on.
    fn add_table(&mut self, id: u8, first: usize, counts: &[u64]) {
        // No code may be all ones, so that code goes to a last and rarest symbol that never occurs.
        let weights: Vec<_> = counts.iter().map(|count| 2 * count).chain([1]).collect();
        let mut lengths = code_lengths(&weights, MAX_CODE_BITS);
        // A table must define at least one code.
        if counts.iter().all(|&count| count == 0) {
            lengths[0] = 1;
        }
        let codes = canonical_codes(&lengths);

        let mut used: Vec<_> = (0..counts.len()).filter(|&symbol| lengths[symbol] > 0).collect();
        used.compact_sort_by_key(|&symbol| lengths[symbol]);
        let mut codes_of_length = [0; MAX_CODE_BITS];
        for &symbol in &used {
            let length = lengths[symbol];
            let extra_count = symbol as u32 % 16;
            codes_of_length[usize::from(length) - 1] += 1;
            let code = Code {
                bits: u32::from(codes[symbol]) << extra_count,
                length: u32::from(length) + extra_count,
            };
            self.codes[first + symbol] = code;
            self.total_bits += counts[symbol] * u64::from(code.length);
        }

        self.tables.push(id);
        self.tables.extend(codes_of_length);
        self.tables.extend(used.iter().map(|&symbol| symbol as u8));
    }

    /// Appends the scan to a file. `tiles` must give exactly the tokens that were counted.
    pub fn write<'a>(&self, tiles: impl Iterator<Item = &'a [Token]>, file: &mut Vec<u8>) {
        let length = self.total_bits.div_ceil(8) as usize;
        let mut bytes = scratch::take(length + SPARE_BYTES);
        vectorised!(self.pack(tiles, &mut bytes));
        append_stuffed(&bytes[..length], file);
        scratch::give_back(bytes);
    }

    /// Packs the tokens' bits into `bytes`.
    #[inline(always)]
    fn pack<'a>(&self, tiles: impl Iterator<Item = &'a [Token]>, bytes: &mut [u8]) {
        let mut written = 0;
        // `recent` holds the last bits that were written, of which the lowest `pending` do not fill a byte yet.
        let mut recent = 0u64;
        let mut pending = 0;
        // This stores eight bytes whatever the length, since a branch here would be mispredicted.
        let mut put = |bits: u64, length: u32| {
            recent = recent << length | bits;
            pending += length;
            bytes[written..][..8].copy_from_slice(&recent.rotate_right(pending).to_be_bytes());
            written += pending as usize / 8;
            pending %= 8;
        };
        let coded = |token: Token| {
            let Code { bits, length } = self.codes[token.symbol() % self.codes.len()];
            (u64::from(bits | token.extra_bits()), length)
        };
        for tokens in tiles {
            // A token takes at most 27 bits, so two fit in one word beside the pending bits.
            let (pairs, odd) = tokens.as_chunks();
            for &[first, second] in pairs {
                let (first_bits, first_length) = coded(first);
                let (second_bits, second_length) = coded(second);
                put(first_bits << second_length | second_bits, first_length + second_length);
            }
            if let &[last] = odd {
                let (bits, length) = coded(last);
                put(bits, length);
            }
        }
        // The last byte is padded with ones.
        put(0x7f, 7);
    }
}

/// Appends `scan` with a zero after each 0xff, which tells that byte from the start of a marker.
fn append_stuffed(scan: &[u8], file: &mut Vec<u8>) {
    file.reserve(scan.len() + scan.len() / 64);
    let mut done = 0;
    for place in memchr::memchr_iter(0xff, scan) {
        file.extend_from_slice(&scan[done..=place]);
        file.push(0);
        done = place + 1;
    }
    file.extend_from_slice(&scan[done..]);
}
