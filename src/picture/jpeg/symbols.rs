//! Turns quantised coefficients into the symbols that get Huffman codes (ITU-T T.81, annex F.1.2).
//!
//! A value is coded as its *size*, which is the length in bits of its magnitude, and then that many extra bits. A
//! block's DC value is the change from the channel's previous block. Its AC values are taken in zigzag order, and the
//! symbol of each one that is not zero is 16 · (the zeros before it) + its size:
//!
//! ```text
//! AC values   5     0  0  −2     0  0  …  0
//! symbols     0x03        0x22   END_OF_BLOCK
//! extra bits  101         01
//! ```
//!
//! The codes depend on the whole picture, so symbols are first stored as [`Token`]s, and counted.

use super::tables::PLACES;
use super::transform::QuantisedBlock;
use crate::cpu::simd::vectorised;

pub(super) const AC_SYMBOLS: usize = 256;
const DC_SYMBOLS: usize = 16;
/// Luma has this many symbols, with those for AC first, and chroma has as many again.
pub(super) const SYMBOLS: usize = AC_SYMBOLS + DC_SYMBOLS;
/// Symbols are numbered through all four tables: luma's AC and DC, and then chroma's AC and DC.
pub(super) const ALL_SYMBOLS: usize = 2 * SYMBOLS;

/// This AC symbol says that the rest of the block is zero.
const END_OF_BLOCK: u32 = 0x00;
/// This AC symbol stands for sixteen zeros, since a value's own symbol holds at most fifteen.
const SIXTEEN_ZEROS: u32 = 0xf0;
/// An AC value has at most ten bits and a sign, so there are fewer than this many.
const AC_VALUES: usize = 2048;

/// The low 16 bits hold a symbol's number among [`ALL_SYMBOLS`], and the high 16 hold its extra bits.
#[derive(Clone, Copy, Default)]
pub(super) struct Token(u32);

impl Token {
    /// The symbol is the value's size alone. A negative value's extra bits are the low bits of value − 1.
    const fn of(value: i32) -> Self {
        let size = 32 - value.unsigned_abs().leading_zeros();
        let extra_bits = (value + (value >> 31)) as u32 & ((1 << size) - 1);
        Self(extra_bits << 16 | size)
    }

    /// The token for a change of a channel's DC value.
    fn dc(channel: usize, change: i32) -> Self {
        Self(Self::of(change).0 + (first_symbol(channel) + AC_SYMBOLS) as u32)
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

/// Gives the number at which a channel's symbols start. Cb and Cr share theirs.
#[inline(always)]
fn first_symbol(channel: usize) -> usize {
    channel.min(1) * SYMBOLS
}

/// This table holds [`Token::of`] for every AC value, at the value's low eleven bits.
static AC_TOKENS: [Token; AC_VALUES] = {
    let mut table = [Token(0); AC_VALUES];
    let mut value = -1023;
    while value <= 1023 {
        table[value as usize % AC_VALUES] = Token::of(value);
        value += 1;
    }
    table
};

/// This table puts a block's 64 bits in zigzag order, a byte at a time. For each column, and each pattern of its
/// eight bits, it holds those bits at their places in the zigzag.
static TO_ZIGZAG: [[u64; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut zigzag = 0;
    while zigzag < 64 {
        let (column, row) = (PLACES[zigzag] as usize / 8, PLACES[zigzag] as usize % 8);
        let mut pattern = 0;
        while pattern < 256 {
            table[column][pattern] |= ((pattern >> row & 1) as u64) << zigzag;
            pattern += 1;
        }
        zigzag += 1;
    }
    table
};

/// The tokens of one tile. They depend on no other tile, except for each channel's first DC token, which
/// [`join`](Self::join) fills in.
pub(super) struct TileTokens {
    pub tokens: Vec<Token>,
    /// How often each symbol occurs, apart from the first DC tokens. A tile has too few tokens to overflow a count.
    counts: [u16; ALL_SYMBOLS],
    /// For each channel, the DC value of its first block, and the index of that block's DC token.
    first_dc: [Option<(i32, usize)>; 3],
    /// For each channel, the DC value of its last block.
    last_dc: [i32; 3],
}

impl Default for TileTokens {
    fn default() -> Self {
        Self { tokens: Vec::new(), counts: [0; ALL_SYMBOLS], first_dc: [None; 3], last_dc: [0; 3] }
    }
}

impl TileTokens {
    /// Starts the tile anew. `buffer` is working memory, with room for 64 tokens for each block.
    #[inline(always)]
    pub fn rewrite<'a>(&'a mut self, buffer: &'a mut [Token]) -> TokenWriter<'a> {
        self.counts = [0; ALL_SYMBOLS];
        self.first_dc = [None; 3];
        TokenWriter { tile: self, buffer, written: 0 }
    }

    /// Makes the tile follow one that ended with the values in `last_dc`, and leaves its own last values there. It
    /// also adds its symbols to `counts`.
    pub fn join(&mut self, last_dc: &mut [i32; 3], counts: &mut [u64; ALL_SYMBOLS]) {
        for (channel, (dc, index)) in self.first_dc.into_iter().flatten().enumerate() {
            self.tokens[index] = Token::dc(channel, dc - last_dc[channel]);
            counts[self.tokens[index].symbol()] += 1;
        }
        *last_dc = self.last_dc;
        vectorised!(counts.iter_mut().zip(&self.counts).for_each(|(sum, &count)| *sum += u64::from(count)));
    }
}

/// Gathers a tile's tokens, block by block.
pub(super) struct TokenWriter<'a> {
    tile: &'a mut TileTokens,
    buffer: &'a mut [Token],
    /// The number of tokens in the buffer.
    written: usize,
}

impl TokenWriter<'_> {
    /// Adds the next block. The remainders (`%`) here change no index, and only spare the checks of bounds.
    #[inline(always)]
    pub fn add(&mut self, channel: usize, block: &QuantisedBlock) {
        let tile = &mut *self.tile;
        let out = &mut self.buffer[self.written..][..64];

        let dc = i32::from(block.coefficients[0]);
        out[0] = Token::dc(channel, dc - tile.last_dc[channel]);
        tile.last_dc[channel] = dc;
        match tile.first_dc[channel] {
            None => tile.first_dc[channel] = Some((dc, self.written)),
            Some(_) => tile.counts[out[0].symbol()] += 1,
        }

        let first_symbol = first_symbol(channel);
        let counts = &mut tile.counts[first_symbol..][..AC_SYMBOLS];
        let mut written = 1;
        let mut put = |token: u32| {
            counts[token as usize % AC_SYMBOLS] += 1;
            out[written % 64] = Token(token + first_symbol as u32);
            written += 1;
        };
        // Walking the set bits visits only the AC values that are not zero. `done` is a place in the zigzag.
        let mut remaining = in_zigzag_order(block.nonzero) & !1;
        let mut done = 1;
        while remaining != 0 {
            let next = remaining.trailing_zeros();
            let mut zeros = next - done;
            while zeros >= 16 {
                put(SIXTEEN_ZEROS);
                zeros -= 16;
            }
            let value = block.coefficients[usize::from(PLACES[next as usize]) % 64];
            put(AC_TOKENS[value as usize % AC_VALUES].0 + (zeros << 4));
            remaining &= remaining - 1;
            done = next + 1;
        }
        if done < 64 {
            put(END_OF_BLOCK);
        }
        self.written += written;
    }

    /// Moves the tokens from the buffer into the tile.
    #[inline(always)]
    pub fn finish(self) {
        self.tile.tokens.clear();
        self.tile.tokens.extend_from_slice(&self.buffer[..self.written]);
    }
}

/// Reorders one bit for each coefficient, from a block's order by column to the zigzag order.
#[inline(always)]
fn in_zigzag_order(bits: u64) -> u64 {
    let columns = bits.to_le_bytes().into_iter().zip(&TO_ZIGZAG);
    columns.fold(0, |all, (pattern, column)| all | column[usize::from(pattern)])
}
