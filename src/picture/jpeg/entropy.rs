//! Quantised coefficients to Huffman-coded bytes.

use std::sync::LazyLock;

use super::tables::{AC, DC, Huffman, PLACES};
use super::transform::Block;

/// More bytes than any block takes, and than a `u8` with eight bytes after it can index.
const BLOCK_ROOM: usize = 256 + 8;
/// A coefficient other than the mean has at most ten bits and a sign.
const VALUES: usize = 2048;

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

/// Up to 26 bits, above six that hold their number.
#[derive(Clone, Copy, Default)]
struct Code(u32);

/// The coded bits, before a zero is put after each 0xff.
pub(super) struct Bits {
    header: Vec<u8>,
    bytes: Vec<u8>,
    whole_bytes: usize,
    cursor: Cursor,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    /// Bytes finished in this block.
    written: u8,
    /// The last bits written, of which the low `spare` do not fill a byte yet.
    recent: u64,
    spare: u32,
}

impl Cursor {
    /// Stores eight bytes whatever the length, since a branch here would be mispredicted.
    #[inline(always)]
    fn put(&mut self, room: &mut [u8; BLOCK_ROOM], Code(code): Code) {
        self.recent = self.recent.wrapping_shl(code) | u64::from(code >> 6);
        self.spare += code % 64;
        room[usize::from(self.written)..][..8]
            .copy_from_slice(&self.recent.rotate_right(self.spare).to_be_bytes());
        self.written += (self.spare / 8) as u8;
        self.spare %= 8;
    }
}

impl Bits {
    pub fn after(header: Vec<u8>) -> Self {
        Self { header, bytes: Vec::new(), whole_bytes: 0, cursor: Cursor::default() }
    }

    /// Lets `write` add up to a block's worth.
    #[inline(always)]
    fn add(&mut self, write: impl FnOnce(&mut Cursor, &mut [u8; BLOCK_ROOM])) {
        if self.bytes.len() < self.whole_bytes + BLOCK_ROOM {
            self.bytes.resize(self.whole_bytes + (1 << 14), 0);
        }
        let mut cursor = Cursor { written: 0, ..self.cursor };
        write(&mut cursor, self.bytes[self.whole_bytes..].first_chunk_mut().expect("room was just made"));
        (self.cursor, self.whole_bytes) = (cursor, self.whole_bytes + usize::from(cursor.written));
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.add(|cursor, room| cursor.put(room, Code(0x7f << 6 | 7)));
        let mut file = self.header;
        file.reserve(self.whole_bytes * 33 / 32 + 2);
        let (runs, rest) = self.bytes[..self.whole_bytes].as_chunks::<16>();
        let stuff = |file: &mut Vec<u8>, run: &[u8]| {
            run.iter().for_each(|&byte| if byte == 0xff { file.extend([byte, 0]) } else { file.push(byte) })
        };
        for run in runs {
            match run.iter().fold(false, |found, &byte| found | (byte == 0xff)) {
                true => stuff(&mut file, run),
                false => file.extend_from_slice(run),
            }
        }
        stuff(&mut file, rest);
        file
    }
}

/// The code of each symbol.
struct Symbols([Code; 256]);

impl Symbols {
    fn new(table: &Huffman) -> Self {
        let (mut codes, mut symbols, mut next) = ([Code(0); 256], table.symbols.iter(), 0);
        for (length, &count) in (1..).zip(&table.counts) {
            for &symbol in symbols.by_ref().take(count.into()) {
                codes[usize::from(symbol)] = Code(next << 6 | length);
                next += 1;
            }
            next <<= 1;
        }
        Self(codes)
    }

    /// The code for a run of zeros and the value's length in bits, followed by those bits.
    #[inline(always)]
    fn code(&self, zeros: usize, value: i32) -> Code {
        let size = 32 - value.unsigned_abs().leading_zeros();
        let Code(code) = self.0[(zeros << 4 | size as usize) % 256];
        let bits = code >> 6 << size | (value + (value >> 31)) as u32 & ((1 << size) - 1);
        Code(bits << 6 | (code % 64 + size))
    }
}

struct Codes {
    mean: Symbols,
    /// For each value, and each number of zeros before it. With the value 0, no zeros end the block and fifteen
    /// stand for sixteen.
    others: Box<[[Code; 16]; VALUES]>,
}

static CODES: LazyLock<[Codes; 2]> = LazyLock::new(|| {
    [0, 1].map(|table| {
        let (symbols, mut others) = (Symbols::new(&AC[table]), vec![[Code(0); 16]; VALUES]);
        for value in -1023..=1023 {
            others[value as usize % VALUES] = std::array::from_fn(|zeros| symbols.code(zeros, value));
        }
        Codes {
            mean: Symbols::new(&DC[table]),
            others: others.try_into().ok().expect("the length is VALUES"),
        }
    })
});

/// The coder of one channel.
pub(super) struct Coder {
    codes: &'static Codes,
    previous_mean: i32,
}

impl Coder {
    pub fn new(table: usize) -> Self {
        Self { codes: &CODES[table], previous_mean: 0 }
    }

    #[inline(always)]
    pub fn write(&mut self, block: &Block, bits: &mut Bits) {
        let (mean, codes) = (i32::from(block.coefficients[0]), &*self.codes.others);
        let change = self.codes.mean.code(0, mean - std::mem::replace(&mut self.previous_mean, mean));
        let columns = block.present.to_le_bytes().into_iter().zip(&TO_ZIGZAG);
        let mut present = columns.fold(0, |all, (pattern, column)| all | column[usize::from(pattern)]) & !1;
        bits.add(
            #[inline(always)]
            |cursor, room| {
                cursor.put(room, change);
                let mut done = 1;
                while present != 0 {
                    let next = present.trailing_zeros() as usize;
                    let mut zeros = next - done;
                    while zeros >= 16 {
                        cursor.put(room, codes[0][15]);
                        zeros -= 16;
                    }
                    let value = block.coefficients[usize::from(PLACES[next]) % 64];
                    cursor.put(room, codes[value as usize % VALUES][zeros]);
                    (present, done) = (present & (present - 1), next + 1);
                }
                if done < 64 {
                    cursor.put(room, codes[0][0]);
                }
            },
        );
    }
}
