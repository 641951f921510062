//! Reads the colour space that a file declares for its samples.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat};
use moxcms::{CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics};

use super::tiff;

/// A file's colour space.
pub(super) struct ColorEncoding {
    /// Samples without a profile are sRGB.
    pub profile: Option<ColorProfile>,
    /// Whether black is 16 and white is 235, as in video.
    pub narrow_range: bool,
}

impl ColorEncoding {
    /// Finds a file's colour space. An unreadable profile counts as sRGB, as it does in browsers.
    pub fn of(bytes: &[u8], format: ImageFormat, decoder: &mut impl ImageDecoder) -> Self {
        let icc = match format {
            ImageFormat::Png => match Self::from_cicp(bytes) {
                Some(encoding) => return encoding,
                None => decoder.icc_profile().ok().flatten(),
            },
            ImageFormat::Bmp => bmp_profile(bytes).map(Vec::from),
            ImageFormat::Tiff => tiff::icc_profile(bytes),
            _ => decoder.icc_profile().ok().flatten(),
        };
        Self { profile: icc.and_then(|icc| ColorProfile::new_from_slice(&icc).ok()), narrow_range: false }
    }

    /// Reads PNG's cICP chunk, which outranks a profile. It gives `None` if the chunk is missing or its numbers are unknown.
    fn from_cicp(png: &[u8]) -> Option<Self> {
        use TransferCharacteristics::{Bt601, Bt709, Bt202010bit, Bt202012bit, Reserved, Srgb, Unspecified};

        let points =
            png::Decoder::new(Cursor::new(png)).read_info().ok()?.info().coding_independent_code_points?;
        let color_primaries = CicpColorPrimaries::try_from(points.color_primaries).ok()?;
        let transfer_characteristics = match points.transfer_function.try_into().ok()? {
            // These are cameras' curves. A frame from a video should look as it does in a player.
            Bt709 | Bt601 | Bt202010bit | Bt202012bit => Srgb,
            Reserved | Unspecified => return None,
            other => other,
        };
        let profile = ColorProfile::new_from_cicp(CicpProfile {
            color_primaries,
            transfer_characteristics,
            matrix_coefficients: MatrixCoefficients::Identity,
            full_range: true,
        });
        // moxcms leaves out a curve that it does not know.
        profile.red_trc.as_ref()?;
        let is_srgb = color_primaries == CicpColorPrimaries::Bt709 && transfer_characteristics == Srgb;
        Some(Self { profile: (!is_srgb).then_some(profile), narrow_range: !points.is_video_full_range_image })
    }
}

/// The second header of a BMP file starts at this byte, with its own length.
pub(super) const BMP_INFO_HEADER: usize = 14;

/// Reads the 32-bit number at a byte offset in a BMP file.
pub(super) fn bmp_field(bmp: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bmp.get(at..)?.first_chunk()?))
}

/// Finds a BMP file's embedded profile. Only version 5 of the header can hold one.
fn bmp_profile(bmp: &[u8]) -> Option<&[u8]> {
    const VERSION_5_LENGTH: usize = 124;
    // These fields lie at these byte offsets in the file.
    const COLOR_SPACE_TYPE: usize = 70;
    const PROFILE_OFFSET: usize = 126;
    const PROFILE_LENGTH: usize = 130;

    let field = |at| bmp_field(bmp, at).map(|number| number as usize);
    if field(BMP_INFO_HEADER)? < VERSION_5_LENGTH
        || bmp_field(bmp, COLOR_SPACE_TYPE)? != u32::from_be_bytes(*b"MBED")
    {
        return None;
    }
    bmp[BMP_INFO_HEADER..].get(field(PROFILE_OFFSET)?..)?.get(..field(PROFILE_LENGTH)?)
}
