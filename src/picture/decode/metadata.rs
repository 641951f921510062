//! What a file says that its samples mean.

use std::io::Cursor;

use image::{ImageDecoder, ImageFormat};
use moxcms::{CicpColorPrimaries, CicpProfile, ColorProfile, MatrixCoefficients, TransferCharacteristics};

use super::tiff;

/// A file's colour space.
pub(super) struct Encoding {
    /// `None` is sRGB.
    pub profile: Option<ColorProfile>,
    /// Black is 16 and white is 235, as in video.
    pub narrow_range: bool,
}

impl Encoding {
    /// Browsers, too, show a picture with an unreadable profile as sRGB.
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

    /// PNG's cICP chunk, which outranks a profile if its numbers are known.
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
        profile.red_trc.as_ref()?;
        let is_srgb = color_primaries == CicpColorPrimaries::Bt709 && transfer_characteristics == Srgb;
        Some(Self { profile: (!is_srgb).then_some(profile), narrow_range: !points.is_video_full_range_image })
    }
}

pub(super) fn bmp_field(bmp: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bmp.get(at..)?.first_chunk()?))
}

/// Only version 5 of the header can hold one.
fn bmp_profile(bmp: &[u8]) -> Option<&[u8]> {
    let field = |at| bmp_field(bmp, at).map(|number| number as usize);
    let is_embedded = field(14)? >= 124 && bmp_field(bmp, 70)? == u32::from_be_bytes(*b"MBED");
    bmp[14..].get(field(126)?..)?.get(..field(130)?).filter(|_| is_embedded)
}
