//! PNG, set for flat art.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::u8x16;
use png::{ColorType, Compression, Encoder, Filter};

use super::pixels::{Picture, unencodable};
use crate::cpu::scratch;
use crate::cpu::simd::level;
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
    if let Cow::Owned(pixels) = pixels {
        scratch::give_back(pixels);
    }
    Ok(bytes)
}

fn without_alpha(rgba: &[u8]) -> Vec<u8> {
    const COLORS_FIRST: [u8; 16] = [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 3, 7, 11, 15];
    let length = rgba.len() / 4 * 3;
    // Four pixels are stored whole, and the next four overwrite their alphas.
    let mut rgb = scratch::take(length + 4);
    let (fours, rest) = rgba.as_chunks::<16>();
    fearless_simd::dispatch!(level(), simd => for (index, four) in fours.iter().enumerate() {
        let sorted = u8x16::load_array(simd, *four).swizzle_dyn_within_blocks(u8x16::load_array(simd, COLORS_FIRST));
        sorted.store_slice(&mut rgb[index * 12..][..16]);
    });
    for (out, &[r, g, b, _]) in rgb[fours.len() * 12..].as_chunks_mut().0.iter_mut().zip(rest.as_chunks().0) {
        *out = [r, g, b];
    }
    rgb.truncate(length);
    rgb
}

#[cfg(test)]
mod tests {
    #[test]
    fn alpha_is_dropped_from_any_number_of_pixels() {
        for pixels in 0..14 {
            let rgba = Vec::from_iter(0..pixels * 4);
            let expected = Vec::from_iter(rgba.iter().copied().filter(|byte| byte % 4 != 3));
            assert_eq!(super::without_alpha(&rgba), expected);
        }
    }
}
