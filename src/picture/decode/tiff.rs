//! Reads what the image crate does not pass on from a TIFF file.

use std::io::{Cursor, ErrorKind};

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult};

use crate::platform::IS_CORE_MODULE;

#[inline]
fn open(tiff: &[u8]) -> TiffResult<Decoder<Cursor<&[u8]>>> {
    // No TIFF gets this far in the npm package's core module, and saying so leaves the decoder out of that module.
    if IS_CORE_MODULE {
        return Err(TiffError::LimitsExceeded);
    }
    Decoder::new(Cursor::new(tiff))
}

/// Whether the file ends within its directory, or before the end of any strip or tile.
pub(super) fn is_cut_short(tiff: &[u8]) -> bool {
    let mut decoder = match open(tiff) {
        Ok(decoder) => decoder,
        Err(error) => {
            return matches!(error, TiffError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof);
        }
    };
    let mut ends_past_file = |starts: Tag, lengths: Tag| {
        let starts = decoder.get_tag_u64_vec(starts).unwrap_or_default();
        let lengths = decoder.get_tag_u64_vec(lengths).unwrap_or_default();
        starts.iter().zip(lengths).any(|(start, length)| start.saturating_add(length) > tiff.len() as u64)
    };
    ends_past_file(Tag::StripOffsets, Tag::StripByteCounts)
        || ends_past_file(Tag::TileOffsets, Tag::TileByteCounts)
}

/// Reads the file's profile. The image crate drops a profile that is large for its picture.
pub(super) fn icc_profile(tiff: &[u8]) -> Option<Vec<u8>> {
    open(tiff).ok()?.get_tag_u8_vec(Tag::IccProfile).ok()
}

/// Whether the colours are premultiplied, which is how Photoshop saves transparency.
pub(super) fn is_premultiplied(tiff: &[u8]) -> bool {
    const ASSOCIATED_ALPHA: u16 = 1;
    let extra = open(tiff).and_then(|mut decoder| decoder.get_tag_u16_vec(Tag::ExtraSamples));
    extra.is_ok_and(|extra| extra.first() == Some(&ASSOCIATED_ALPHA))
}

/// Fills `inks` with cyan, magenta, yellow and black, where 0 is no ink. The caller has checked the picture's size.
pub(super) fn read_inks(tiff: &[u8], inks: &mut [u8]) -> TiffResult<()> {
    let mut samples = DecodingResult::U8(Vec::new());
    let layout = open(tiff)?.with_limits(Limits::unlimited()).read_image_to_buffer(&mut samples)?;
    let pixels = inks.len() / 4;
    // A planar file holds all of one ink, and then all of the next.
    let place = |index: usize| if layout.planes > 1 { index % 4 * pixels + index / 4 } else { index };
    for (index, ink) in inks.iter_mut().enumerate() {
        let sample = match &samples {
            DecodingResult::U8(samples) => samples.get(place(index)).copied(),
            DecodingResult::U16(samples) => samples.get(place(index)).map(|sample| (sample >> 8) as u8),
            _ => None,
        };
        *ink = sample.ok_or(TiffError::IntSizeError)?;
    }
    Ok(())
}
