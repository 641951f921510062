//! A PNG encoder that is tuned for titles.
//!
//! Once filtered, most of a title is runs of zeros. General compressors are either slow on those or find no other
//! repeats, so this module has a deflate (RFC 1951) of its own, whose cost follows the detail in the picture. The png
//! crate writes the chunks round it. `cargo bench --bench libraries` compares this deflate with that crate's.
//!
//! The picture is cut into bands of rows, which are compressed independently and so in parallel:
//!
//! ```text
//!                    ┌─ many colours ─▶ Paeth's filter ─▶ LZ77 on bytes ──┐
//! band ─▶ `sampling` ┤                  `filter`          `matches`       ├─▶ Huffman codes ─▶ an IDAT chunk
//!                    └─ few colours ──▶ no filter ──────▶ LZ77 on pixels ─┘   `blocks`
//!                                                         `pixel_matches`
//! ```
//!
//! Each band ends on a whole byte, so the bands join into one zlib stream. A *scanline* is PNG's term for a row as it
//! is compressed: one byte that names the filter, and then the row's filtered bytes.

mod blocks;
mod filter;
mod matches;
mod pixel_matches;
mod sampling;

use std::ops::Range;

use matches::Matcher;
use pixel_matches::PixelMatcher;
use png::{ColorType, Encoder, chunk};

use super::pixels::{Picture, unencodable};
use crate::cpu::scratch;
use crate::cpu::simd::level;
use crate::cpu::threads::for_items;
use crate::error::Result;

/// A band has about this many bytes, so that it stays in the processor's cache and has codes of its own.
const BAND_BYTES: usize = 256 << 10;
/// These bytes open a zlib stream (RFC 1950) of deflate with a window of 32 KiB, at the level "fast".
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
/// A chunk's length, name and checksum take this many bytes.
const CHUNK_OVERHEAD: usize = 12;
/// The signature, the header chunk and the end chunk fit in this many bytes.
const FILE_OVERHEAD: usize = 64;
/// This is the Adler-32 checksum of no bytes.
const EMPTY_CHECKSUM: u32 = 1;

/// Some rows of the picture, compressed.
#[derive(Clone, Default)]
struct Band {
    deflated: Vec<u8>,
    /// The Adler-32 checksum of the band's scanlines.
    checksum: u32,
    /// The number of bytes in the band's scanlines.
    length: usize,
}

/// Encodes a picture quickly, as RGB if it is opaque and as RGBA otherwise.
pub(super) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let color = if picture.opaque() { ColorType::Rgb } else { ColorType::Rgba };
    let mut bands = compress_bands(picture, color.samples());
    let checksum = bands.iter().fold(EMPTY_CHECKSUM, joined_checksum);
    let last = bands.len() - 1;
    bands[0].deflated.splice(..0, ZLIB_HEADER);
    bands[last].deflated.extend(checksum.to_be_bytes());

    let chunk_bytes: usize = bands.iter().map(|band| band.deflated.len() + CHUNK_OVERHEAD).sum();
    let mut file = Vec::with_capacity(chunk_bytes + FILE_OVERHEAD);
    let mut encoder = Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(color);
    let mut writer = encoder.write_header().map_err(unencodable)?;
    for band in bands {
        writer.write_chunk(chunk::IDAT, &band.deflated).map_err(unencodable)?;
    }
    writer.finish().map_err(unencodable)?;
    Ok(file)
}

/// Compresses the first `channels` channels of a picture, band by band.
fn compress_bands(picture: &Picture, channels: usize) -> Vec<Band> {
    let region = picture.region();
    let rgba = picture.straight();
    let pixels = StraightPixels { rgba: &rgba, width: region.width(), height: region.height(), channels };
    let band_rows = BAND_BYTES.div_ceil(pixels.scanline_length());
    let mut bands = vec![Band::default(); pixels.height.div_ceil(band_rows)];
    let matchers = || (Matcher::new(), PixelMatcher::new());
    for_items(&mut bands, region.area(), matchers, |(matcher, pixel_matcher), index, band| {
        let rows = index * band_rows..pixels.height.min((index + 1) * band_rows);
        *band = pixels.compress(rows, matcher, pixel_matcher);
    });
    bands
}

/// A picture's straight RGBA bytes.
struct StraightPixels<'a> {
    rgba: &'a [u8],
    width: usize,
    height: usize,
    /// The file keeps this many of the four channels.
    channels: usize,
}

impl StraightPixels<'_> {
    fn scanline_length(&self) -> usize {
        1 + self.width * self.channels
    }

    #[inline(always)]
    fn row(&self, y: usize) -> &[u8] {
        &self.rgba[y * self.width * 4..][..self.width * 4]
    }

    /// Filters and deflates one band.
    fn compress(&self, rows: Range<usize>, matcher: &mut Matcher, pixel_matcher: &mut PixelMatcher) -> Band {
        let line_length = self.scanline_length();
        let length = rows.len() * line_length;
        let is_last = rows.end == self.height;
        let pixels = &self.rgba.as_chunks().0[rows.start * self.width..rows.end * self.width];
        let is_filtered = !sampling::is_better_unfiltered(pixels, self.width);

        let mut scanlines = scratch::take(length + filter::OVERRUN);
        let deflated = fearless_simd::dispatch!(level(), simd => {
            for (start, y) in (0..).step_by(line_length).zip(rows) {
                let above = if y == 0 { &[] } else { self.row(y - 1) };
                let above = is_filtered.then_some(above);
                filter::write(simd, self.row(y), above, self.channels, &mut scanlines[start..]);
            }
            let scanlines = &scanlines[..length];
            let sequences = if is_filtered {
                matcher.sequences(simd, scanlines, line_length, self.channels)
            } else if self.channels == 3 {
                pixel_matcher.sequences::<_, 3>(simd, scanlines, line_length)
            } else {
                pixel_matcher.sequences::<_, 4>(simd, scanlines, line_length)
            };
            blocks::write(scanlines, sequences, is_last)
        });
        let checksum = simd_adler32::adler32(&&scanlines[..length]);
        scratch::give_back(scanlines);
        Band { deflated, checksum, length }
    }
}

/// Gives the Adler-32 checksum of a band together with all the bytes before it, whose checksum is `before`.
///
/// The low half of a checksum is a = 1 + the sum of the bytes, and the high half is b = the sum of a after each byte.
/// The earlier bytes raise each of the band's n values of a by a₁ − 1, so a = a₂ + (a₁ − 1) and
/// b = b₁ + b₂ + n · (a₁ − 1).
fn joined_checksum(before: u32, band: &Band) -> u32 {
    const MODULUS: u64 = 65_521;
    let halves = |checksum: u32| (u64::from(checksum & 0xffff), u64::from(checksum >> 16));
    let (a1, b1) = halves(before);
    let (a2, b2) = halves(band.checksum);
    let raise = a1 + MODULUS - 1;
    let a = (a2 + raise) % MODULUS;
    let b = (b1 + b2 + raise * band.length as u64) % MODULUS;
    (b << 16 | a) as u32
}

/// Makes a smaller file with oxipng, which tries other filters, a palette and a thorough compressor.
#[cfg(feature = "oxipng")]
pub(super) fn encode_slowly(picture: &Picture) -> Result<Vec<u8>> {
    use oxipng::{BitDepth, ColorType, Options, RawImage};
    let (width, height) = (picture.width(), picture.height());
    let rgba = picture.to_rgba();
    let raw = RawImage::new(width, height, ColorType::RGBA, BitDepth::Eight, rgba).map_err(unencodable)?;
    raw.create_optimized_png(&Options::default()).map_err(unencodable)
}

/// Makes a smaller file with the png crate, which picks a filter for each row and searches longer for repeats.
#[cfg(not(feature = "oxipng"))]
pub(super) fn encode_slowly(picture: &Picture) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut pixels = picture.to_rgba();
    let mut encoder = Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(ColorType::Rgba);
    if picture.opaque() {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        encoder.set_color(ColorType::Rgb);
    }
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::Adaptive);
    let mut writer = encoder.write_header().map_err(unencodable)?;
    writer.write_image_data(&pixels).map_err(unencodable)?;
    writer.finish().map_err(unencodable)?;
    Ok(file)
}
