//! Quantised coefficients to Huffman-coded bytes.

use super::tables::{AC, DC, Huffman, ZIGZAG};
use super::transform::Block;

const END_OF_BLOCK: usize = 0x00;
const SIXTEEN_ZEROS: usize = 0xf0;
/// More bytes than any block takes.
const BLOCK_ROOM: usize = 256;

/// For each row of a block and each pattern of bits in it, those bits in zigzag order.
static TO_ZIGZAG: [[u64; 256]; 8] = {
    let (mut table, mut i) = ([[0; 256]; 8], 0);
    while i < 64 * 256 {
        let (place, pattern) = (ZIGZAG[i / 256] as usize, i % 256);
        table[place / 8][pattern] |= ((pattern >> (place % 8) & 1) as u64) << (i / 256);
        i += 1;
    }
    table
};

/// The coded bits, before a zero is put after each 0xff.
pub(super) struct Bits {
    header: Vec<u8>,
    bytes: Vec<u8>,
    cursor: Cursor,
}

#[derive(Clone, Copy, Default)]
struct Cursor {
    whole_bytes: usize,
    /// The last bits written, of which the low `spare` do not fill a byte yet.
    recent: u64,
    spare: u32,
}

impl Cursor {
    /// Stores eight bytes whatever the length, since a branch here would be mispredicted.
    #[inline(always)]
    fn put(&mut self, bytes: &mut [u8], (bits, length): (u32, u32)) {
        self.recent = self.recent << length | u64::from(bits);
        self.spare += length;
        bytes[self.whole_bytes..][..8]
            .copy_from_slice(&self.recent.wrapping_shl(64 - self.spare).to_be_bytes());
        self.whole_bytes += self.spare as usize / 8;
        self.spare %= 8;
    }
}

impl Bits {
    pub fn after(header: Vec<u8>) -> Self {
        Self { header, bytes: Vec::new(), cursor: Cursor::default() }
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.cursor.put(&mut self.bytes, (0x7f, 7));
        let mut file = self.header;
        file.reserve(self.cursor.whole_bytes * 33 / 32 + 2);
        for run in self.bytes[..self.cursor.whole_bytes].split_inclusive(|&byte| byte == 0xff) {
            file.extend_from_slice(run);
            file.extend(run.ends_with(&[0xff]).then_some(0));
        }
        file
    }
}

/// Each symbol's bits and their number.
type Codes = [(u32, u32); 256];

fn codes(table: &Huffman) -> Codes {
    let (mut codes, mut symbols, mut next) = ([(0, 0); 256], table.symbols.iter(), 0);
    for (length, &count) in (1..).zip(&table.counts) {
        for &symbol in symbols.by_ref().take(count.into()) {
            codes[usize::from(symbol)] = (next, length);
            next += 1;
        }
        next <<= 1;
    }
    codes
}

/// The coder of one channel.
pub(super) struct Coder {
    dc: Codes,
    ac: Codes,
    previous_mean: i32,
}

impl Coder {
    pub fn new(table: usize) -> Self {
        Self { dc: codes(&DC[table]), ac: codes(&AC[table]), previous_mean: 0 }
    }

    #[inline(always)]
    pub fn write(&mut self, block: &Block, bits: &mut Bits) {
        let mut cursor = bits.cursor;
        if bits.bytes.len() < cursor.whole_bytes + BLOCK_ROOM {
            bits.bytes.resize(cursor.whole_bytes + (1 << 14), 0);
        }
        let bytes = &mut bits.bytes[..];
        // Adding 1.5 · 2²³ leaves a small whole number in the low bits.
        let at = |place: u8| {
            i32::from((block.coefficients[usize::from(place % 64)] + 12_582_912.0).to_bits() as i16)
        };
        cursor.put(bytes, coded(&self.dc, 0, at(0) - std::mem::replace(&mut self.previous_mean, at(0))));
        let rows = block.present.to_le_bytes().into_iter().zip(&TO_ZIGZAG);
        let (mut present, mut previous) =
            (rows.fold(0, |all, (pattern, row)| all | row[usize::from(pattern)]) & !1, 0);
        while present != 0 {
            let next = present.trailing_zeros() as usize;
            let mut zeros = next - previous - 1;
            while zeros >= 16 {
                cursor.put(bytes, self.ac[SIXTEEN_ZEROS]);
                zeros -= 16;
            }
            cursor.put(bytes, coded(&self.ac, zeros, at(ZIGZAG[next % 64])));
            (present, previous) = (present & (present - 1), next);
        }
        if previous < 63 {
            cursor.put(bytes, self.ac[END_OF_BLOCK]);
        }
        bits.cursor = cursor;
    }
}

/// The code for a run of zeros and the value's length in bits, followed by those bits.
#[inline(always)]
fn coded(codes: &Codes, zeros: usize, value: i32) -> (u32, u32) {
    let size = 32 - value.unsigned_abs().leading_zeros();
    let (code, length) = codes[(zeros << 4 | size as usize) % 256];
    (code << size | (value + (value >> 31)) as u32 & ((1 << size) - 1), length + size)
}
