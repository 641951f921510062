//! Decodes PackBits, the run-length coding of channels.
//!
//! A packed row is a sequence of runs, each of which starts with a header byte n:
//!
//! ```text
//!   0 to 127   the next n + 1 bytes are copied
//!        128   nothing happens
//! 129 to 255   the next byte is repeated 257 − n times
//! ```
//!
//! A channel is a table of the rows' packed lengths, and then the packed rows.

use super::bytes::Bytes;
use super::error::Result;

/// The most bytes that one packed byte can stand for: a run of two bytes gives at most 128. This lets a
/// channel's size be checked before its memory is taken.
const MAX_RATIO: usize = 64;

/// The table of packed lengths that comes before a channel's rows.
pub(super) struct RowLengths<'a> {
    table: Bytes<'a>,
    /// Whether each length takes four bytes, as in a .psb file. Otherwise it takes two.
    is_psb: bool,
}

impl<'a> RowLengths<'a> {
    pub fn read(bytes: &mut Bytes<'a>, rows: u64, is_psb: bool, part: &'static str) -> Result<Self> {
        let entry_bytes = if is_psb { 4 } else { 2 };
        Ok(Self { table: bytes.section(rows * entry_bytes, part)?, is_psb })
    }

    /// Reads the packed length of the next row, in bytes.
    pub fn next_length(&mut self) -> Result<u64> {
        Ok(if self.is_psb { self.table.u32()?.into() } else { self.table.u16()?.into() })
    }
}

/// Decodes a channel of `rows` rows, each of which has `row_bytes` bytes once it is unpacked.
pub(super) fn unpack(bytes: &mut Bytes<'_>, row_bytes: usize, rows: usize, is_psb: bool) -> Result<Vec<u8>> {
    const PART: &str = "a channel's rows";
    let mut lengths = RowLengths::read(bytes, rows as u64, is_psb, PART)?;
    let Some(size) = row_bytes.checked_mul(rows).filter(|size| size / MAX_RATIO <= bytes.len()) else {
        return Err(bytes.damaged("a channel has too few bytes for its size"));
    };
    let mut channel = vec![0; size];
    for row in channel.chunks_exact_mut(row_bytes.max(1)) {
        unpack_row(bytes.section(lengths.next_length()?, PART)?, row)?;
    }
    Ok(channel)
}

/// Fills `row` from one packed row. Some writers pad the packed bytes, so any that are left over are ignored.
fn unpack_row(mut packed: Bytes<'_>, mut row: &mut [u8]) -> Result<()> {
    while !row.is_empty() {
        let header = packed.u8()?;
        let length = match header {
            0..128 => usize::from(header) + 1,
            128 => continue,
            _ => 257 - usize::from(header),
        };
        let Some((run, rest)) = row.split_at_mut_checked(length) else {
            return Err(packed.damaged("a run is longer than its row"));
        };
        if header < 128 {
            run.copy_from_slice(packed.take(length)?);
        } else {
            run.fill(packed.u8()?);
        }
        row = rest;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn unpacked(bytes: &[u8], row_bytes: usize, rows: usize) -> Result<Vec<u8>> {
        unpack(&mut Bytes::new(bytes, "a channel"), row_bytes, rows, false)
    }

    #[test]
    fn runs_and_literals_fill_their_rows() {
        let packed = [0, 5, 0, 3, 1, 7, 8, 255, 9, 128, 253, 4];
        assert_eq!(unpacked(&packed, 4, 2).unwrap(), [7, 8, 9, 9, 4, 4, 4, 4]);
    }

    #[test]
    fn rows_of_the_wrong_length_are_refused() {
        assert!(unpacked(&[0, 2, 252, 1], 4, 1).unwrap_err().to_string().contains("longer than its row"));
        assert!(unpacked(&[0, 2, 254, 1], 4, 1).unwrap_err().to_string().contains("cut short"));
        assert!(unpacked(&[0, 2, 129, 1], usize::MAX, 1).unwrap_err().to_string().contains("too few bytes"));
    }
}
