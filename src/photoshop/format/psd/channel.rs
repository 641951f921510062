//! One plane of samples: raw, run-length coded or deflated.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::header::Header;
use crate::error::Result;
use crate::geometry::Region;
use crate::photoshop::format::bytes::Bytes;
use crate::photoshop::format::packbits;

/// Deflate cannot shrink data further, so a size can be checked before its memory is taken.
const GREATEST_ZIP_RATIO: usize = 1032;

#[derive(Clone, Copy)]
pub(crate) struct Channel<'a> {
    /// From 0 for colours; −1 is alpha, and −2 and −3 are masks.
    pub id: i16,
    /// Starts with the kind of compression.
    pub(super) packed: Bytes<'a>,
}

impl<'a> Channel<'a> {
    /// Big-endian samples, row after row. `planes` such rectangles follow one another.
    pub fn unpack(mut self, region: Region, planes: usize, header: Header) -> Result<Cow<'a, [u8]>> {
        let (row_bytes, rows) = (region.width() * header.sample_bytes, region.height() * planes);
        let bytes = &mut self.packed;
        let size = row_bytes.checked_mul(rows).ok_or_else(|| bytes.damaged("a channel is too large"))?;
        match bytes.u16()? {
            0 => bytes.take(size).map(Cow::from),
            1 => packbits::unpack(bytes, row_bytes, rows, header.wide).map(Cow::from),
            2 => inflate(bytes, size).map(Cow::from),
            3 => {
                let mut samples = inflate(bytes, size)?;
                samples
                    .chunks_mut(row_bytes.max(1))
                    .for_each(|row| sum_differences(row, header.sample_bytes));
                Ok(samples.into())
            }
            other => Err(bytes.damaged(format!("there is no compression {other}"))),
        }
    }

    /// Refuses planes that are cut short, without unpacking them. Deflated ones do not say how long they are.
    pub(super) fn check_length(mut self, region: Region, planes: usize, header: Header) -> Result<()> {
        let (bytes, rows) = (&mut self.packed, region.height() as u64 * planes as u64);
        let length = match bytes.u16()? {
            0 => rows * (region.width() * header.sample_bytes) as u64,
            1 => {
                let mut lengths =
                    bytes.section(rows * if header.wide { 4 } else { 2 }, "the merged picture")?;
                let mut next = || if header.wide { lengths.u32() } else { lengths.u16().map(u32::from) };
                (0..rows).map(|_| next().map(u64::from)).sum::<Result<u64>>()?
            }
            _ => 0,
        };
        bytes.section(length, "the merged picture").map(drop)
    }
}

fn inflate(bytes: &Bytes<'_>, size: usize) -> Result<Vec<u8>> {
    let too_few = || bytes.damaged("a channel does not hold all of its pixels");
    if size / GREATEST_ZIP_RATIO > bytes.len() {
        return Err(too_few());
    }
    let mut samples = vec![0; size];
    ZlibDecoder::new(bytes.rest()).read_exact(&mut samples).map_err(|_| too_few())?;
    Ok(samples)
}

/// With prediction, each sample is stored as its difference from the one before.
fn sum_differences(row: &mut [u8], sample_bytes: usize) {
    if sample_bytes == 1 {
        let mut sum = 0u8;
        for sample in row {
            sum = sum.wrapping_add(*sample);
            *sample = sum;
        }
    } else {
        let mut sum = 0u16;
        for sample in row.as_chunks_mut().0 {
            sum = sum.wrapping_add(u16::from_be_bytes(*sample));
            *sample = sum.to_be_bytes();
        }
    }
}
