//! Judges whether a file is cut short, without decoding it. Some decoders would make up what is missing.

use image::ImageFormat;

use super::metadata::{BMP_INFO_HEADER, bmp_field};
use super::tiff;

/// Whether a file ends before its first picture's pixels do. A JPEG is judged by its scans instead.
pub(super) fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Bmp => end_of_bmp_pixels(bytes).is_none_or(|end| end > bytes.len() as u64),
        ImageFormat::Tiff => tiff::is_cut_short(bytes),
        ImageFormat::Png => past_png_pixels(bytes).is_none(),
        ImageFormat::Gif => past_first_gif_frame(bytes).is_none(),
        // RIFF's size leaves out the file's first eight bytes. The last byte may be padding, and is not needed.
        ImageFormat::WebP => {
            bytes[4..].first_chunk().is_none_or(|size| u32::from_le_bytes(*size) as usize + 7 > bytes.len())
        }
        _ => false,
    }
}

/// Gives the byte offset at which a BMP file's rows end. The size that the file states for itself is too often wrong.
fn end_of_bmp_pixels(bmp: &[u8]) -> Option<u64> {
    // These fields lie at these byte offsets in the file. The number of planes shares its word with the bits a pixel.
    const PIXELS_OFFSET: usize = 10;
    const WIDTH: usize = 18;
    const HEIGHT: usize = 22;
    const PLANES_AND_DEPTH: usize = 26;
    const COMPRESSION: usize = 30;
    const PIXELS_LENGTH: usize = 34;
    /// OS/2's header is this long. Its sides have 16 bits each, so its later fields come four bytes sooner.
    const OS2_HEADER_LENGTH: u64 = 12;
    /// These kinds of compression are run-length codes.
    const RUN_LENGTHS: [u64; 2] = [1, 2];

    let field = |at| bmp_field(bmp, at).map(u64::from);
    let side = |at| bmp_field(bmp, at).map(|side| u64::from(side.cast_signed().unsigned_abs()));
    let (width, height, depth) = if field(BMP_INFO_HEADER)? == OS2_HEADER_LENGTH {
        (field(WIDTH)? & 0xffff, field(WIDTH)? >> 16, field(PLANES_AND_DEPTH - 4)? >> 16)
    } else if RUN_LENGTHS.contains(&field(COMPRESSION)?) {
        return Some(field(PIXELS_OFFSET)? + field(PIXELS_LENGTH)?);
    } else {
        (side(WIDTH)?, side(HEIGHT)?, field(PLANES_AND_DEPTH)? >> 16)
    };
    let row_bytes = (width * depth).div_ceil(32) * 4;
    row_bytes.checked_mul(height)?.checked_add(field(PIXELS_OFFSET)?)
}

/// Gives what follows the last chunk of pixels, or `None` if the file ends before or within such a chunk.
fn past_png_pixels(png: &[u8]) -> Option<&[u8]> {
    // The signature takes eight bytes.
    let mut rest = png.get(8..)?;
    let mut has_pixels = false;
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

/// Gives what follows the first frame, or `None` if the file ends before that frame does.
fn past_first_gif_frame(gif: &[u8]) -> Option<&[u8]> {
    const EXTENSION: u8 = b'!';
    const FRAME: u8 = b',';
    // The highest flag says whether a palette follows, and the lowest three say that it has 2 to 256 colours.
    let palette_bytes = |flags: u8| if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    // The file's header takes 13 bytes, with its flags in the eleventh.
    let mut rest = gif.get(13 + palette_bytes(*gif.get(10)?)..)?;
    loop {
        match *rest.first()? {
            EXTENSION => rest = past_gif_blocks(rest.get(2..)?)?,
            // A frame's header takes ten bytes, which end in its flags. One more byte gives the size of its codes.
            FRAME => return past_gif_blocks(rest.get(11 + palette_bytes(*rest.get(9)?)..)?),
            _ => return Some(rest),
        }
    }
}

/// Skips a chain of blocks, which each start with their length. A length of 0 ends the chain.
fn past_gif_blocks(mut blocks: &[u8]) -> Option<&[u8]> {
    while let Some((&length @ 1.., rest)) = blocks.split_first() {
        blocks = rest.get(length.into()..)?;
    }
    blocks.get(1..)
}
