//! PackBits, the run-length coding of channels.

use super::bytes::Bytes;
use crate::error::Result;

/// Two bytes stand for at most 128, so a size can be checked before its memory is taken.
pub(crate) const GREATEST_RATIO: usize = 64;

/// Fills `row` from one packed row. Some writers pad the packed bytes, so any that are left are ignored.
pub(crate) fn unpack_row(mut packed: Bytes<'_>, mut row: &mut [u8]) -> Result<()> {
    while !row.is_empty() {
        let header = packed.u8()?;
        let length = match header {
            0..128 => usize::from(header) + 1,
            128 => continue,
            _ => 257 - usize::from(header),
        };
        let (run, rest) =
            row.split_at_mut_checked(length).ok_or_else(|| packed.damaged("a run is longer than its row"))?;
        if header < 128 {
            run.copy_from_slice(packed.take(length)?);
        } else {
            run.fill(packed.u8()?);
        }
        row = rest;
    }
    Ok(())
}

/// A channel: each row's packed length, in four bytes if `wide` and else in two, and then the rows.
pub(crate) fn unpack(bytes: &mut Bytes<'_>, row_bytes: usize, rows: usize, wide: bool) -> Result<Vec<u8>> {
    let mut lengths = bytes.section(rows as u64 * if wide { 4 } else { 2 }, "a channel's rows")?;
    let size = row_bytes.checked_mul(rows).filter(|size| size / GREATEST_RATIO <= bytes.len());
    let mut channel = vec![0; size.ok_or_else(|| bytes.damaged("a channel has too few bytes for its size"))?];
    for row in channel.chunks_exact_mut(row_bytes.max(1)) {
        let length = if wide { lengths.u32()? } else { lengths.u16()?.into() };
        unpack_row(bytes.section(length.into(), "a channel's rows")?, row)?;
    }
    Ok(channel)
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
        assert!(unpacked(&[0, 2, 252, 1], 4, 1).unwrap_err().message().contains("longer than its row"));
        assert!(unpacked(&[0, 2, 254, 1], 4, 1).unwrap_err().message().contains("cut short"));
        assert!(unpacked(&[0, 2, 129, 1], usize::MAX, 1).unwrap_err().message().contains("too few bytes"));
    }
}
