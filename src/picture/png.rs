//! PNG, set for flat art.

use std::borrow::Cow;

use png::{ColorType, Compression, Encoder, Filter};

use super::pixels::{Picture, unencodable};
use crate::error::Result;

pub(super) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    encode_with(picture, Compression::Fast, Filter::Paeth)
}

pub(super) fn encode_smallest(picture: &Picture) -> Result<Vec<u8>> {
    encode_with(picture, Compression::High, Filter::Adaptive)
}

fn encode_with(picture: &Picture, compression: Compression, filter: Filter) -> Result<Vec<u8>> {
    let (color, pixels) = match picture.opaque() {
        true => (ColorType::Rgb, Cow::Owned(without_alpha(picture.pixmap().data()))),
        false => (ColorType::Rgba, picture.straight()),
    };
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(color);
    encoder.set_compression(compression);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header().map_err(unencodable)?;
    writer.write_image_data(&pixels).map_err(unencodable)?;
    writer.finish().map_err(unencodable)?;
    Ok(bytes)
}

fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    let mut rgb = vec![0; rgba.len() / 4 * 3];
    crate::cpu::simd::vectorised!(for (out, &[r, g, b, _]) in
        rgb.as_chunks_mut().0.iter_mut().zip(rgba.as_chunks().0)
    {
        *out = [r, g, b];
    });
    rgb
}
