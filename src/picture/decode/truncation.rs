//! Whether a file is cut short, judged without decoding it. Some decoders make up what is missing.

use image::ImageFormat;

use super::metadata::bmp_field;
use super::tiff;

/// A JPEG is judged by its scans instead.
pub(super) fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Bmp => end_of_bmp_pixels(bytes).is_none_or(|end| end > bytes.len() as u64),
        ImageFormat::Tiff => tiff::is_cut_short(bytes),
        ImageFormat::Png => past_png_pixels(bytes).is_none(),
        ImageFormat::Gif => past_first_gif_frame(bytes).is_none(),
        ImageFormat::WebP => {
            bytes[4..].first_chunk().is_none_or(|size| u32::from_le_bytes(*size) as usize + 7 > bytes.len())
        }
        _ => false,
    }
}

/// Where the rows end. The size that the file states for itself is too often wrong.
fn end_of_bmp_pixels(bmp: &[u8]) -> Option<u64> {
    let field = |at| bmp_field(bmp, at).map(u64::from);
    let side = |at| bmp_field(bmp, at).map(|side| u64::from(side.cast_signed().unsigned_abs()));
    let (width, height, depth) = match field(14)? {
        // OS/2's header.
        12 => (field(18)? & 0xffff, field(18)? >> 16, field(22)? >> 16),
        // Run lengths.
        _ if matches!(field(30)?, 1 | 2) => return Some(field(10)? + field(34)?),
        _ => (side(18)?, side(22)?, field(26)? >> 16),
    };
    ((width * depth).div_ceil(32) * 4).checked_mul(height)?.checked_add(field(10)?)
}

/// What follows the last whole chunk of pixels, unless the file ends before or within one.
fn past_png_pixels(png: &[u8]) -> Option<&[u8]> {
    let (mut rest, mut has_pixels) = (png.get(8..)?, false);
    loop {
        let holds_pixels = rest.get(4..8) == Some(b"IDAT");
        if has_pixels && !holds_pixels {
            return Some(rest);
        }
        has_pixels = holds_pixels;
        // A chunk has four bytes each of length, name and checksum.
        rest = rest.get(u32::from_be_bytes(*rest.first_chunk()?) as usize..)?.get(12..)?;
    }
}

/// What follows the first frame, unless the file ends before that.
fn past_first_gif_frame(gif: &[u8]) -> Option<&[u8]> {
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    let mut rest = gif.get(13 + palette_bytes(*gif.get(10)?)..)?;
    loop {
        match rest.first()? {
            b'!' => rest = past_gif_blocks(rest.get(2..)?)?,
            b',' => return past_gif_blocks(rest.get(11 + palette_bytes(*rest.get(9)?)..)?),
            _ => return Some(rest),
        }
    }
}

fn past_gif_blocks(mut blocks: &[u8]) -> Option<&[u8]> {
    while let Some((&length @ 1.., rest)) = blocks.split_first() {
        blocks = rest.get(length.into()..)?;
    }
    blocks.get(1..)
}
