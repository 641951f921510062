//! Writes literals and matches as one block of deflate with dynamic Huffman codes (RFC 1951, section 3.2.7).
//!
//! A first pass counts the symbols, which gives the codes and the block's size. A second pass writes the bits:
//!
//! ```text
//! | header | literal literal … length distance | literal … | end of block | an empty stored block |
//!          └────────── one `Sequence` ─────────┘
//! ```
//!
//! Literals, lengths and the end of the block share one code, and distances have another. The header gives the lengths
//! of both codes, run-length coded, in a third code. The empty stored block pads the band to a whole byte, as zlib's
//! "sync flush" does, so that the next band can simply follow.

use super::matches::Sequence;
use crate::picture::huffman::{canonical_codes, code_lengths};

// The first code has a symbol for each byte, then one for the end of the block, and then those for lengths.
const END_OF_BLOCK: usize = 256;
const FIRST_LENGTH_SYMBOL: usize = 257;
const LITERAL_AND_LENGTH_SYMBOLS: usize = 286;
const DISTANCE_SYMBOLS: usize = 30;

/// One match of deflate copies at least this many bytes.
const MIN_MATCH: u32 = 3;
/// One match of deflate copies at most this many bytes.
pub(super) const MAX_MATCH: u32 = 258;
/// A code for a literal, a length or a distance has at most this many bits.
const MAX_CODE_BITS: usize = 15;
/// A code in the header has at most this many bits.
const MAX_HEADER_CODE_BITS: usize = 7;
/// The header gives the lengths of its own code's symbols in this order.
const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// A string of bits. The first is the lowest bit of `value`, as deflate packs them.
#[derive(Clone, Copy, Default)]
struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    fn new(value: usize, count: u32) -> Self {
        Self { value: value as u64, count }
    }

    /// These bits, followed by `next`.
    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

/// Packs bits into bytes.
struct BitWriter<'a> {
    /// The output, which must be eight bytes longer than what is written.
    bytes: &'a mut [u8],
    /// The number of whole bytes so far.
    written: usize,
    /// Up to seven bits that do not fill a byte yet.
    pending: Bits,
}

impl BitWriter<'_> {
    /// Writes up to 56 bits. It stores eight bytes whatever the count, since a branch here would be mispredicted.
    #[inline(always)]
    fn put(&mut self, bits: Bits) {
        let Bits { value, count } = self.pending.then(bits);
        self.bytes[self.written..][..8].copy_from_slice(&value.to_le_bytes());
        self.written += count as usize / 8;
        let whole_byte_bits = count & 0b11_1000;
        self.pending = Bits { value: value >> whole_byte_bits, count: count % 8 };
    }
}

/// A symbol that stands for a range of numbers, and the extra bits that pick one number of the range.
#[derive(Clone, Copy)]
struct RangeSymbol {
    symbol: usize,
    extra: Bits,
}

impl RangeSymbol {
    /// Deflate's tables of lengths and distances are a kind of floating point. The symbol holds the position of a
    /// number's highest bit and the `precision` bits after that one, and the lower bits are the extra bits. So ranges
    /// double in width after every 2^`precision` symbols.
    #[inline(always)]
    fn of(number: u32, precision: u32) -> Self {
        let extra_count = (number | 1).ilog2().saturating_sub(precision);
        Self {
            symbol: ((extra_count << precision) + (number >> extra_count)) as usize,
            extra: Bits::new(number as usize & ((1 << extra_count) - 1), extra_count),
        }
    }

    #[inline(always)]
    fn of_distance(distance: u32) -> Self {
        Self::of(distance - 1, 1)
    }

    #[inline(always)]
    fn of_length(length: u32) -> Self {
        // The longest match has the last symbol to itself.
        if length == MAX_MATCH {
            return Self { symbol: LITERAL_AND_LENGTH_SYMBOLS - 1, extra: Bits::default() };
        }
        let Self { symbol, extra } = Self::of(length - MIN_MATCH, 2);
        Self { symbol: FIRST_LENGTH_SYMBOL + symbol, extra }
    }
}

/// Cuts a match of any length into pieces that deflate allows, and calls `each` with every piece's length.
#[inline(always)]
fn for_pieces(mut length: u32, mut each: impl FnMut(RangeSymbol)) {
    while length > MAX_MATCH {
        // What is left over must still be long enough for a match.
        let piece = MAX_MATCH.min(length - MIN_MATCH);
        each(RangeSymbol::of_length(piece));
        length -= piece;
    }
    if length > 0 {
        each(RangeSymbol::of_length(length));
    }
}

/// A Huffman code for one alphabet.
struct Code {
    /// The length in bits of each symbol's code.
    lengths: Vec<u8>,
    /// Each symbol's code, ready to be written.
    bits: Vec<Bits>,
    /// All the counted symbols take this many bits, without their extra bits.
    total_bits: u64,
}

impl Code {
    fn new(counts: &mut [u64], max_length: usize) -> Self {
        // Some readers refuse a code of fewer than two symbols.
        if counts.iter().filter(|&&count| count > 0).count() < 2 {
            counts[0] += 1;
            counts[1] += 1;
        }
        let lengths = code_lengths(counts, max_length);
        // Unlike all else in deflate, a Huffman code is written with its highest bit first.
        let reversed = |(code, &length): (u16, &u8)| {
            Bits::new(usize::from(code.reverse_bits()) >> (16 - length), length.into())
        };
        let bits = canonical_codes(&lengths).into_iter().zip(&lengths).map(reversed).collect();
        let total_bits = counts.iter().zip(&lengths).map(|(count, &length)| count * u64::from(length)).sum();
        Self { lengths, bits, total_bits }
    }

    /// The symbol's code, followed by its extra bits.
    #[inline(always)]
    fn encode(&self, RangeSymbol { symbol, extra }: RangeSymbol) -> Bits {
        self.bits[symbol].then(extra)
    }

    /// The lengths up to the last symbol that is used. The header leaves out the rest.
    fn used_lengths(&self) -> &[u8] {
        let used = self.lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last + 1);
        &self.lengths[..used]
    }
}

/// Counts a block's symbols, and gives the code for literals and lengths, and then the code for distances.
fn make_codes(data: &[u8], sequences: &[Sequence]) -> [Code; 2] {
    let mut symbol_counts = [0; LITERAL_AND_LENGTH_SYMBOLS];
    let mut distance_counts = [0; DISTANCE_SYMBOLS];
    // Literals go to four tables in turn, so that equal neighbours do not wait for one counter.
    let mut literal_counts = [[0u32; 256]; 4];
    let mut rest = data;
    for sequence in sequences {
        let (fours, others) = rest[..sequence.literals as usize].as_chunks::<4>();
        for four in fours {
            literal_counts.iter_mut().zip(four).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        }
        literal_counts.iter_mut().zip(others).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        let distance_count = &mut distance_counts[RangeSymbol::of_distance(sequence.distance).symbol];
        for_pieces(sequence.length, |length| {
            symbol_counts[length.symbol] += 1;
            *distance_count += 1;
        });
        rest = &rest[(sequence.literals + sequence.length) as usize..];
    }
    for counts in literal_counts {
        symbol_counts.iter_mut().zip(counts).for_each(|(sum, count)| *sum += u64::from(count));
    }
    symbol_counts[END_OF_BLOCK] = 1;
    [Code::new(&mut symbol_counts, MAX_CODE_BITS), Code::new(&mut distance_counts, MAX_CODE_BITS)]
}

/// Run-length codes a list of code lengths, in the header's alphabet. Symbols 0 to 15 are lengths themselves.
fn run_length_coded(lengths: &[u8]) -> Vec<RangeSymbol> {
    const REPEAT_LAST: usize = 16;
    const FEW_ZEROS: usize = 17;
    const MANY_ZEROS: usize = 18;
    let mut coded = Vec::new();
    for run in lengths.chunk_by(|a, b| a == b) {
        let length = usize::from(run[0]);
        let mut done = 0;
        while done < run.len() {
            let left = run.len() - done;
            let (symbol, min_count, extra_count) = match (length, left) {
                (0, 11..) => (MANY_ZEROS, 11, 7),
                (0, 3..) => (FEW_ZEROS, 3, 3),
                (_, 3..) if done > 0 => (REPEAT_LAST, 3, 2),
                _ => (length, 1, 0),
            };
            let more = (left - min_count).min((1 << extra_count) - 1);
            coded.push(RangeSymbol { symbol, extra: Bits::new(more, extra_count) });
            done += min_count + more;
        }
    }
    coded
}

/// Opens a block whose two codes have these lengths.
fn write_header(writer: &mut BitWriter<'_>, symbol_lengths: &[u8], distance_lengths: &[u8]) {
    let runs = run_length_coded(&[symbol_lengths, distance_lengths].concat());
    let mut counts = [0; HEADER_ORDER.len()];
    for run in &runs {
        counts[run.symbol] += 1;
    }
    let header_code = Code::new(&mut counts, MAX_HEADER_CODE_BITS);

    // The RFC calls these fields BFINAL (no), BTYPE (dynamic codes), HLIT, HDIST and HCLEN.
    writer.put(Bits::new(0, 1));
    writer.put(Bits::new(2, 2));
    writer.put(Bits::new(symbol_lengths.len() - FIRST_LENGTH_SYMBOL, 5));
    writer.put(Bits::new(distance_lengths.len() - 1, 5));
    writer.put(Bits::new(HEADER_ORDER.len() - 4, 4));
    for symbol in HEADER_ORDER {
        writer.put(Bits::new(header_code.lengths[symbol].into(), 3));
    }
    for run in runs {
        writer.put(header_code.encode(run));
    }
}

/// Deflates `data`, which the `sequences` must cover exactly. More can follow the result, unless it `is_last`.
#[inline(always)]
pub(super) fn write(data: &[u8], sequences: &[Sequence], is_last: bool) -> Vec<u8> {
    /// A length has up to 5 extra bits, and a distance up to 13.
    const MAX_EXTRA_BITS: usize = 18;
    /// This many bytes hold a header of up to 300 bytes, the stored block and the writer's spare bytes.
    const MAX_OVERHEAD: usize = 400;

    let [symbols, distances] = make_codes(data, sequences);
    let max_matches = 2 * sequences.len() + data.len() / MAX_MATCH as usize;
    let max_bits = (symbols.total_bits + distances.total_bits) as usize + max_matches * MAX_EXTRA_BITS;
    let mut bytes = vec![0; max_bits / 8 + MAX_OVERHEAD];
    let mut writer = BitWriter { bytes: &mut bytes, written: 0, pending: Bits::default() };
    write_header(&mut writer, symbols.used_lengths(), distances.used_lengths());

    let literal = |byte: &u8| symbols.bits[..256][usize::from(*byte)];
    let mut rest = data;
    for sequence in sequences {
        // Three literals take at most 45 bits, so they fit in one `put`.
        let (threes, others) = rest[..sequence.literals as usize].as_chunks::<3>();
        threes.iter().for_each(|[a, b, c]| writer.put(literal(a).then(literal(b)).then(literal(c))));
        others.iter().for_each(|byte| writer.put(literal(byte)));
        let distance = distances.encode(RangeSymbol::of_distance(sequence.distance));
        for_pieces(sequence.length, |length| writer.put(symbols.encode(length).then(distance)));
        rest = &rest[(sequence.literals + sequence.length) as usize..];
    }
    writer.put(symbols.bits[END_OF_BLOCK]);

    // The stored block has BFINAL and a BTYPE of 0, padding to a byte, and its length of 0 with its complement.
    writer.put(Bits::new(is_last.into(), 3));
    writer.put(Bits::new(0, (8 - writer.pending.count) % 8));
    writer.put(Bits::new(0xffff_0000, 32));
    let length = writer.written;
    bytes.truncate(length);
    bytes
}
