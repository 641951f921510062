//! JPEG, flattened onto white.

use std::borrow::Cow;

use jpeg_encoder::{ColorType, Encoder, SamplingFactor};

use super::encode::unencodable;
use super::pixels::{Picture, recolor};
use crate::error::Result;

/// Above this quality, colour is kept at full resolution.
const HIGHEST_SUBSAMPLED: u8 = 90;

pub(super) fn encode(picture: &Picture, quality: u8) -> Result<Vec<u8>> {
    picture.check_side("JPEG", 65_500)?;
    let mut pixels = Cow::Borrowed(picture.pixmap().data());
    if !picture.opaque() {
        recolor(pixels.to_mut(), |color, alpha| color + 255.0 - alpha);
    }
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, quality);
    encoder.set_sampling_factor(if quality > HIGHEST_SUBSAMPLED {
        SamplingFactor::R_4_4_4
    } else {
        SamplingFactor::R_4_2_0
    });
    encoder
        .encode(&pixels, picture.width() as u16, picture.height() as u16, ColorType::Rgba)
        .map_err(unencodable)?;
    Ok(bytes)
}
