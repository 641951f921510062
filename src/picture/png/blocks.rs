//! Literals and matches as a block of deflate (RFC 1951), with codes of its own.

use super::matches::Sequence;
use crate::picture::huffman::{canonical_codes, code_lengths};

const END_OF_BLOCK: usize = 256;
pub(super) const LONGEST_MATCH: u32 = 258;
/// The order in which a header gives the lengths of the codes for code lengths.
const HEADER_ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

/// Bits, the first of them lowest.
#[derive(Clone, Copy, Default)]
struct Bits {
    value: u64,
    count: u32,
}

impl Bits {
    fn new(value: usize, count: u32) -> Self {
        Self { value: value as u64, count }
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { value: self.value | next.value << self.count, count: self.count + next.count }
    }
}

struct Writer<'a> {
    /// Has eight bytes to spare.
    room: &'a mut [u8],
    written: usize,
    pending: Bits,
}

impl Writer<'_> {
    /// Takes up to 56 bits. It stores eight bytes whatever the count, since a branch here would be mispredicted.
    #[inline(always)]
    fn put(&mut self, bits: Bits) {
        let Bits { value, count } = self.pending.then(bits);
        self.room[self.written..][..8].copy_from_slice(&value.to_le_bytes());
        self.written += count as usize / 8;
        self.pending = Bits { value: value >> (count & 56), count: count % 8 };
    }
}

/// A symbol that stands for a range of numbers, and the bits that pick one of them.
type Ranged = (usize, Bits);

/// Ranges double in width after every 2^`precision` symbols.
#[inline(always)]
fn ranged(number: u32, precision: u32) -> Ranged {
    let count = (number | 1).ilog2().saturating_sub(precision);
    (
        ((count << precision) + (number >> count)) as usize,
        Bits::new(number as usize & ((1 << count) - 1), count),
    )
}

#[inline(always)]
fn length_symbol(length: u32) -> Ranged {
    let (symbol, extra) = if length == LONGEST_MATCH { (28, Bits::default()) } else { ranged(length - 3, 2) };
    (257 + symbol, extra)
}

/// A match of any length as matches that deflate has.
#[inline(always)]
fn for_pieces(mut length: u32, mut each: impl FnMut(Ranged)) {
    while length > LONGEST_MATCH {
        // None may be shorter than three.
        let piece = LONGEST_MATCH.min(length - 3);
        each(length_symbol(piece));
        length -= piece;
    }
    if length > 0 {
        each(length_symbol(length));
    }
}

struct Code {
    lengths: Vec<u8>,
    bits: Vec<Bits>,
    /// Of all the symbols that were counted.
    total_bits: u64,
}

impl Code {
    fn new(counts: &mut [u64], longest: usize) -> Self {
        // Some readers refuse a code of fewer than two symbols.
        if counts.iter().filter(|&&count| count > 0).count() < 2 {
            counts[..2].iter_mut().for_each(|count| *count += 1);
        }
        let lengths = code_lengths(counts, longest);
        let reversed = |(code, &length): (u16, &u8)| {
            Bits::new(usize::from(code.reverse_bits()) >> (16 - length), length.into())
        };
        let bits = canonical_codes(&lengths).into_iter().zip(&lengths).map(reversed).collect();
        let total_bits = counts.iter().zip(&lengths).map(|(count, &length)| count * u64::from(length)).sum();
        Self { lengths, bits, total_bits }
    }

    #[inline(always)]
    fn of(&self, (symbol, extra): Ranged) -> Bits {
        self.bits[symbol].then(extra)
    }

    /// Without the unused symbols at its end.
    fn used_lengths(&self) -> &[u8] {
        &self.lengths[..self.lengths.iter().rposition(|&length| length > 0).map_or(0, |last| last + 1)]
    }
}

fn codes(data: &[u8], sequences: &[Sequence]) -> [Code; 2] {
    let (mut symbols, mut distances) = ([0; 286], [0; 30]);
    // In turns, so that equal neighbours do not wait for one counter.
    let (mut literals, mut rest) = ([[0u32; 256]; 4], data);
    for sequence in sequences {
        let (fours, others) = rest[..sequence.literals as usize].as_chunks::<4>();
        for four in fours {
            literals.iter_mut().zip(four).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        }
        literals.iter_mut().zip(others).for_each(|(counts, &byte)| counts[usize::from(byte)] += 1);
        let distance = &mut distances[ranged(sequence.distance - 1, 1).0];
        for_pieces(sequence.length, |(symbol, _)| {
            (symbols[symbol], *distance) = (symbols[symbol] + 1, *distance + 1)
        });
        rest = &rest[(sequence.literals + sequence.length) as usize..];
    }
    for counts in literals {
        symbols.iter_mut().zip(counts).for_each(|(sum, count)| *sum += u64::from(count));
    }
    symbols[END_OF_BLOCK] = 1;
    [Code::new(&mut symbols, 15), Code::new(&mut distances, 15)]
}

fn write_header(writer: &mut Writer<'_>, [symbols, distances]: [&[u8]; 2]) {
    let mut runs = Vec::new();
    for run in [symbols, distances].concat().chunk_by(|a, b| a == b) {
        let (length, mut done) = (usize::from(run[0]), 0);
        while done < run.len() {
            let (symbol, least, bits) = match (length, run.len() - done) {
                (0, 11..) => (18, 11, 7),
                (0, 3..) => (17, 3, 3),
                (_, 3..) if done > 0 => (16, 3, 2),
                _ => (length, 1, 0),
            };
            let more = (run.len() - done - least).min((1 << bits) - 1);
            runs.push((symbol, Bits::new(more, bits)));
            done += least + more;
        }
    }
    let mut counts = [0; 19];
    runs.iter().for_each(|&(symbol, _)| counts[symbol] += 1);
    let code = Code::new(&mut counts, 7);
    for (number, bits) in [(0b100, 3), (symbols.len() - 257, 5), (distances.len() - 1, 5), (19 - 4, 4)] {
        writer.put(Bits::new(number, bits));
    }
    HEADER_ORDER.iter().for_each(|&symbol| writer.put(Bits::new(code.lengths[symbol].into(), 3)));
    runs.into_iter().for_each(|run| writer.put(code.of(run)));
}

/// One block, and an empty one that ends on a whole byte, so that more can follow unless it `is_last`.
#[inline(always)]
pub(super) fn write(data: &[u8], sequences: &[Sequence], is_last: bool) -> Vec<u8> {
    let [symbols, distances] = codes(data, sequences);
    // A match has up to 18 extra bits, and a header up to 300 bytes.
    let extra = (2 * sequences.len() + data.len() / LONGEST_MATCH as usize) * 18;
    let mut bytes = vec![0; ((symbols.total_bits + distances.total_bits) as usize + extra) / 8 + 400];
    let mut writer = Writer { room: &mut bytes, written: 0, pending: Bits::default() };
    write_header(&mut writer, [symbols.used_lengths(), distances.used_lengths()]);
    let (literal, mut rest) = (|byte: &u8| symbols.bits[..256][usize::from(*byte)], data);
    for sequence in sequences {
        let (threes, others) = rest[..sequence.literals as usize].as_chunks::<3>();
        threes.iter().for_each(|[a, b, c]| writer.put(literal(a).then(literal(b)).then(literal(c))));
        others.iter().for_each(|byte| writer.put(literal(byte)));
        let distance = distances.of(ranged(sequence.distance - 1, 1));
        for_pieces(sequence.length, |length| writer.put(symbols.of(length).then(distance)));
        rest = &rest[(sequence.literals + sequence.length) as usize..];
    }
    writer.put(symbols.bits[END_OF_BLOCK].then(Bits::new(is_last.into(), 3)));
    writer.put(Bits::new(0, (8 - writer.pending.count) % 8));
    writer.put(Bits::new(0xffff_0000, 32));
    let length = writer.written;
    bytes.truncate(length);
    bytes
}
