//! PNG, set for titles.
//!
//! Once filtered, most of a title is runs of zeros. General compressors are either slow on those or find no other
//! repeats, so this has a deflate of its own, whose cost follows the detail in the picture.

mod blocks;
mod filter;
mod matches;
mod pixel_matches;
mod sampling;

use matches::Matcher;
use pixel_matches::PixelMatcher;
use png::{ColorType, Encoder, chunk};

use super::pixels::{Picture, unencodable};
use crate::cpu::scratch;
use crate::cpu::simd::level;
use crate::cpu::threads::for_items;
use crate::error::Result;

/// Bands of about this many bytes are compressed apart, so that each stays in the cache and has codes of its own.
const BAND_BYTES: usize = 256 << 10;
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];

#[derive(Clone, Default)]
struct Band {
    deflated: Vec<u8>,
    /// Adler's checksum of the filtered bytes, and their number.
    checksum: u32,
    length: usize,
}

pub(super) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let color = if picture.opaque() { ColorType::Rgb } else { ColorType::Rgba };
    let mut bands = deflated(picture, color.samples());
    let checksum = bands.iter().fold(1, joined_checksum);
    bands[0].deflated.splice(..0, ZLIB_HEADER);
    bands.last_mut().into_iter().for_each(|last| last.deflated.extend(checksum.to_be_bytes()));

    let mut file = Vec::with_capacity(bands.iter().map(|band| band.deflated.len() + 12).sum::<usize>() + 64);
    let mut encoder = Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(color);
    let mut writer = encoder.write_header().map_err(unencodable)?;
    for band in bands {
        writer.write_chunk(chunk::IDAT, &band.deflated).map_err(unencodable)?;
    }
    writer.finish().map_err(unencodable)?;
    Ok(file)
}

fn deflated(picture: &Picture, channels: usize) -> Vec<Band> {
    let (rgba, region) = (picture.straight(), picture.region());
    let row = |y: usize| &rgba[y * region.width() * 4..][..region.width() * 4];
    let line = 1 + region.width() * channels;
    let band_rows = BAND_BYTES.div_ceil(line);
    let mut bands = vec![Band::default(); region.height().div_ceil(band_rows)];
    let matchers = || (Matcher::new(), PixelMatcher::new());
    for_items(&mut bands, region.area(), matchers, |(matcher, pixel_matcher), index, band| {
        let rows = index * band_rows..region.height().min((index + 1) * band_rows);
        let (length, is_last) = (rows.len() * line, rows.end == region.height());
        let mut lines = scratch::take(length + filter::OVERRUN);
        let pixels = &rgba.as_chunks().0[rows.start * region.width()..rows.end * region.width()];
        let is_filtered = !sampling::is_better_unfiltered(pixels, region.width());
        let deflated = fearless_simd::dispatch!(level(), simd => {
            for (start, y) in (0..).step_by(line).zip(rows) {
                let above = is_filtered.then(|| y.checked_sub(1).map_or(&[][..], row));
                filter::write(simd, row(y), above, channels, &mut lines[start..]);
            }
            let lines = &lines[..length];
            let sequences = match (is_filtered, channels) {
                (true, _) => matcher.sequences(simd, lines, line, channels),
                (false, 3) => pixel_matcher.sequences::<_, 3>(simd, lines, line),
                (false, _) => pixel_matcher.sequences::<_, 4>(simd, lines, line),
            };
            blocks::write(lines, sequences, is_last)
        });
        *band = Band { deflated, checksum: simd_adler32::adler32(&&lines[..length]), length };
        scratch::give_back(lines);
    });
    bands
}

/// Adler's checksum of a band together with all that came `before` it.
fn joined_checksum(before: u32, band: &Band) -> u32 {
    const PRIME: u64 = 65_521;
    let [sums, totals] =
        [0, 16].map(|shift| [before, band.checksum].map(|sum| u64::from(sum >> shift & 0xffff)));
    // Every sum starts from 1.
    let carried = sums[0] + PRIME - 1;
    let total = (totals[0] + totals[1] + carried * band.length as u64) % PRIME;
    ((total << 16) | ((carried + sums[1]) % PRIME)) as u32
}

/// Tries other filters, a palette and a thorough compressor.
#[cfg(feature = "oxipng")]
pub(super) fn encode_slowly(picture: &Picture) -> Result<Vec<u8>> {
    use oxipng::{BitDepth, ColorType, Options, RawImage};
    let (width, height, rgba) = (picture.width(), picture.height(), picture.to_rgba());
    let raw = RawImage::new(width, height, ColorType::RGBA, BitDepth::Eight, rgba).map_err(unencodable)?;
    raw.create_optimized_png(&Options::default()).map_err(unencodable)
}

/// Picks a filter for each row, and searches longer for repeats.
#[cfg(not(feature = "oxipng"))]
pub(super) fn encode_slowly(picture: &Picture) -> Result<Vec<u8>> {
    let (mut file, mut pixels) = (Vec::new(), picture.to_rgba());
    let mut encoder = Encoder::new(&mut file, picture.width(), picture.height());
    encoder.set_color(ColorType::Rgba);
    if picture.opaque() {
        pixels = pixels.as_chunks().0.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        encoder.set_color(ColorType::Rgb);
    }
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::Adaptive);
    let mut writer = encoder.write_header().map_err(unencodable)?;
    writer.write_image_data(&pixels).and_then(|()| writer.finish()).map_err(unencodable)?;
    Ok(file)
}
