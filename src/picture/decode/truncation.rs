//! Whether a file is cut short, judged without decoding it. Some decoders make up what is missing.

use image::ImageFormat;

pub(super) fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => !reaches_end_marker(bytes),
        ImageFormat::Png => past_png_pixels(bytes).is_none(),
        ImageFormat::Gif => past_first_gif_frame(bytes).is_none(),
        ImageFormat::WebP => {
            bytes[4..].first_chunk().is_none_or(|size| u32::from_le_bytes(*size) as usize + 7 > bytes.len())
        }
        _ => false,
    }
}

/// Steps over each segment, since an embedded thumbnail has an end marker of its own.
fn reaches_end_marker(jpeg: &[u8]) -> bool {
    let mut at = 2;
    while let Some(skipped) = jpeg.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == 0xff)) {
        at += skipped + 1;
        match jpeg[at..] {
            [0xd9, ..] => return true,
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                at += 1 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => {}
        }
    }
    false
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
