//! Decodes a channel: one plane of samples, which is raw, run-length coded or deflated.

use std::borrow::Cow;
use std::io::Read;

use flate2::bufread::ZlibDecoder;

use super::super::bytes::Bytes;
use super::super::error::Result;
use super::super::packbits::{self, RowLengths};
use super::header::PsdHeader;

/// The most bytes that one deflated byte can stand for. This lets a channel's size be checked before its
/// memory is taken.
const MAX_DEFLATE_RATIO: usize = 1032;

// These are the kinds of compression, by Photoshop's numbers.
const RAW: u16 = 0;
const PACKBITS: u16 = 1;
const DEFLATE: u16 = 2;
const DEFLATE_WITH_PREDICTION: u16 = 3;

/// A channel whose samples are still packed.
#[derive(Clone, Copy)]
pub struct Channel<'a> {
    /// Colour channels are numbered from 0. Alpha and the masks have negative numbers.
    pub(super) id: i16,
    /// The kind of compression, and then the compressed samples.
    pub(super) packed: Bytes<'a>,
}

impl<'a> Channel<'a> {
    /// The id of a layer's transparency.
    pub const ALPHA: i16 = -1;
    /// The id of a layer's mask. On a layer with two masks, it is a rendering of both together.
    pub(super) const MASK: i16 = -2;
    /// The id of the painted mask of a layer that also has a vector mask.
    pub(super) const SECOND_MASK: i16 = -3;

    /// Returns `rows` rows of `width` big-endian samples.
    pub fn unpack(mut self, width: usize, rows: usize, header: PsdHeader) -> Result<Cow<'a, [u8]>> {
        let bytes = &mut self.packed;
        let row_bytes = width * header.sample_bytes;
        let size = row_bytes.checked_mul(rows).ok_or_else(|| bytes.damaged("a channel is too large"))?;
        match bytes.u16()? {
            RAW => bytes.take(size).map(Cow::from),
            PACKBITS => packbits::unpack(bytes, row_bytes, rows, header.is_psb).map(Cow::from),
            DEFLATE => inflate(bytes, size).map(Cow::from),
            DEFLATE_WITH_PREDICTION => {
                let mut samples = inflate(bytes, size)?;
                for row in samples.chunks_mut(row_bytes.max(1)) {
                    undo_prediction(row, header.sample_bytes);
                }
                Ok(samples.into())
            }
            other => Err(bytes.damaged(format!("there is no compression {other}"))),
        }
    }

    /// Refuses a merged picture that is cut short, without unpacking it. Deflated samples always pass,
    /// because they do not state their length.
    pub(super) fn check_merged_length(mut self, header: PsdHeader) -> Result<()> {
        const PART: &str = "the merged picture";
        let bytes = &mut self.packed;
        let rows = u64::from(header.height) * u64::from(header.channel_count);
        let length = match bytes.u16()? {
            RAW => rows.saturating_mul(u64::from(header.width) * header.sample_bytes as u64),
            PACKBITS => {
                let mut lengths = RowLengths::read(bytes, rows, header.is_psb, PART)?;
                (0..rows).map(|_| lengths.next_length()).sum::<Result<u64>>()?
            }
            _ => 0,
        };
        bytes.section(length, PART)?;
        Ok(())
    }
}

/// Inflates a zlib stream that must give at least `size` bytes.
fn inflate(bytes: &Bytes<'_>, size: usize) -> Result<Vec<u8>> {
    let too_short = || bytes.damaged("a channel does not hold all of its pixels");
    if size / MAX_DEFLATE_RATIO > bytes.len() {
        return Err(too_short());
    }
    let mut samples = vec![0; size];
    ZlibDecoder::new(bytes.rest()).read_exact(&mut samples).map_err(|_| too_short())?;
    Ok(samples)
}

/// Restores a row in which each sample is stored as its difference from the sample before.
fn undo_prediction(row: &mut [u8], sample_bytes: usize) {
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
