//! Quantised coefficients to the symbols that get Huffman codes.

use super::tables::PLACES;
use super::transform::Block;
use crate::cpu::simd::vectorised;

/// Luma and chroma each have this many symbols: 256 for the other coefficients, and then those for the mean.
pub(super) const SYMBOLS: usize = MEANS + 16;
pub(super) const MEANS: usize = 256;
const END_OF_BLOCK: u32 = 0x00;
const SIXTEEN_ZEROS: u32 = 0xf0;
/// A coefficient other than the mean has at most ten bits and a sign.
const VALUES: usize = 2048;

/// A symbol's index, and in the high half the bits that follow its code.
#[derive(Clone, Copy, Default)]
pub(super) struct Token(u32);

impl Token {
    /// The symbol is the value's length in bits.
    const fn of(value: i32) -> Self {
        let size = 32 - value.unsigned_abs().leading_zeros();
        Self(((value + (value >> 31)) as u32 & ((1 << size) - 1)) << 16 | size)
    }

    fn mean(channel: usize, change: i32) -> Self {
        Self(Self::of(change).0 + (channel.min(1) * SYMBOLS + MEANS) as u32)
    }

    #[inline(always)]
    pub fn symbol(self) -> usize {
        self.0 as usize & 0xffff
    }

    #[inline(always)]
    pub fn extra_bits(self) -> u32 {
        self.0 >> 16
    }
}

static TOKENS: [Token; VALUES] = {
    let (mut table, mut value) = ([Token(0); VALUES], -1023);
    while value <= 1023 {
        table[value as usize % VALUES] = Token::of(value);
        value += 1;
    }
    table
};

/// For each column of a block and each pattern of bits in it, those bits in zigzag order.
static TO_ZIGZAG: [[u64; 256]; 8] = {
    let (mut table, mut i) = ([[0; 256]; 8], 0);
    while i < 64 * 256 {
        let (place, pattern) = (PLACES[i / 256] as usize, i % 256);
        table[place / 8][pattern] |= ((pattern >> (place % 8) & 1) as u64) << (i / 256);
        i += 1;
    }
    table
};

/// The tokens of a run of blocks, of which there are under a thousand.
pub(super) struct Run {
    pub tokens: Vec<Token>,
    counts: [u16; 2 * SYMBOLS],
    /// Each channel's first mean and the place of its token, which depends on the run before.
    first_means: [Option<(i32, usize)>; 3],
    last_means: [i32; 3],
}

impl Default for Run {
    fn default() -> Self {
        Self { tokens: Vec::new(), counts: [0; 2 * SYMBOLS], first_means: [None; 3], last_means: [0; 3] }
    }
}

impl Run {
    /// Starts anew. `add` gives the blocks to [`RunWriter::add`], which has `room` for 64 tokens to each.
    #[inline(always)]
    pub fn rewrite(&mut self, room: &mut [Token], add: impl FnOnce(&mut RunWriter<'_>)) {
        (self.counts, self.first_means) = ([0; 2 * SYMBOLS], [None; 3]);
        let mut writer = RunWriter { run: self, room, written: 0 };
        add(&mut writer);
        let written = writer.written;
        self.tokens.clear();
        self.tokens.extend_from_slice(&room[..written]);
    }

    /// Follows on from a run that ended with these `means`, and adds its symbols to `counts`.
    pub fn join(&mut self, means: &mut [i32; 3], counts: &mut [u64; 2 * SYMBOLS]) {
        for (channel, (mean, place)) in self.first_means.into_iter().flatten().enumerate() {
            self.tokens[place] = Token::mean(channel, mean - means[channel]);
            counts[self.tokens[place].symbol()] += 1;
        }
        *means = self.last_means;
        vectorised!(counts.iter_mut().zip(&self.counts).for_each(|(sum, &count)| *sum += u64::from(count)));
    }
}

pub(super) struct RunWriter<'a> {
    run: &'a mut Run,
    room: &'a mut [Token],
    written: usize,
}

impl RunWriter<'_> {
    #[inline(always)]
    pub fn add(&mut self, channel: usize, block: &Block) {
        let (run, mean) = (&mut *self.run, i32::from(block.coefficients[0]));
        let room = &mut self.room[self.written..][..64];
        room[0] = Token::mean(channel, mean - std::mem::replace(&mut run.last_means[channel], mean));
        match run.first_means[channel] {
            None => run.first_means[channel] = Some((mean, self.written)),
            Some(_) => run.counts[room[0].symbol()] += 1,
        }
        let (first_symbol, mut written) = (channel.min(1) * SYMBOLS, 1);
        let counts = &mut run.counts[first_symbol..][..MEANS];
        let mut put = |token: u32| {
            counts[token as usize % MEANS] += 1;
            room[written % 64] = Token(token + first_symbol as u32);
            written += 1;
        };
        let columns = block.present.to_le_bytes().into_iter().zip(&TO_ZIGZAG);
        let mut present = columns.fold(0, |all, (pattern, column)| all | column[usize::from(pattern)]) & !1;
        let mut done = 1;
        while present != 0 {
            let next = present.trailing_zeros();
            let mut zeros = next - done;
            while zeros >= 16 {
                put(SIXTEEN_ZEROS);
                zeros -= 16;
            }
            let value = block.coefficients[usize::from(PLACES[next as usize]) % 64];
            put(TOKENS[value as usize % VALUES].0 + (zeros << 4));
            (present, done) = (present & (present - 1), next + 1);
        }
        if done < 64 {
            put(END_OF_BLOCK);
        }
        self.written += written;
    }
}
