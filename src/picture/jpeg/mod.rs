//! A baseline JPEG encoder (ITU-T T.81), which flattens transparency onto white.
//!
//! Encoding is most of the cost of a thumbnail, and other Rust encoders take three times as long as drawing one, so
//! this one does just what is needed, with vectors. `cargo bench --bench libraries` compares it with jpeg-encoder.
//!
//! ```text
//! pixels ─▶ Y, Cb, Cr ─▶ cosine transform ─▶ quantised blocks ─▶ tokens ─▶ Huffman codes ─▶ bytes
//!           └──────────────── `transform` ──────────────────┘   `symbols`  └───── `entropy` ─────┘
//!           └─────────── for each tile, in parallel, and cached ─────────┘ └─ once for a picture ─┘
//! ```
//!
//! A *block* is 8 × 8 samples of one channel. A *minimum coded unit* (MCU) is one block of Cb and one of Cr, with
//! the one, two or four blocks of Y that lie over them. A *tile* is a few MCUs side by side. A block's first
//! coefficient, its mean, is called *DC*, and the other 63 are called *AC*.

mod entropy;
mod symbols;
mod tables;
mod transform;

use entropy::Coder;
use fearless_simd::Simd;
use symbols::{ALL_SYMBOLS, TileTokens, Token, TokenWriter};
use transform::{Quantiser, Samples};

use super::pixels::Picture;
use crate::cpu::simd::level;
use crate::cpu::threads::for_items;
use crate::error::Result;
use crate::geometry::Region;

/// A tile is this many pixels wide, and one MCU high.
const TILE_WIDTH: usize = 128;
/// A tile has at most this many blocks, of luma and chroma together.
const MAX_TILE_BLOCKS: usize = TILE_WIDTH / 8 * 3;
/// A larger picture is not cached, since each job of a batch would hold a copy of it.
const MAX_CACHED_PIXELS: usize = 1 << 22;
/// libjpeg reads no picture with a longer side than this, in pixels.
const MAX_SIDE: u32 = 65_500;

// A marker is 0xff and then one of these bytes.
const START_OF_IMAGE: u8 = 0xd8;
const JFIF_SEGMENT: u8 = 0xe0;
const QUANTISATION_TABLES: u8 = 0xdb;
const BASELINE_FRAME: u8 = 0xc0;
const HUFFMAN_TABLES: u8 = 0xc4;
const START_OF_SCAN: u8 = 0xda;
const END_OF_IMAGE: u8 = 0xd9;

/// The quantisation steps for luma and for chroma, each in zigzag order.
type Steps = [[u8; 64]; 2];

/// All that a file's bytes depend on, apart from the pixels.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Settings {
    /// The quality on libjpeg's scale, from 1 to 100.
    pub quality: u8,
    /// An MCU has this many blocks of luma across, and this many down.
    pub ratio: [usize; 2],
}

/// The tiles of the last picture, so that only those that differ are transformed again. The cache never changes a
/// file's bytes.
#[derive(Default)]
pub(crate) struct JpegCache {
    /// The size of the last picture, and the settings that its tokens were made with.
    made_with: (Region, Settings),
    /// The tiles, row after row.
    tiles: Vec<Tile>,
}

#[derive(Default)]
struct Tile {
    /// The pixels that the tokens were made from. This is empty if the tile will not be used again.
    pixels: Vec<[u8; 4]>,
    coded: TileTokens,
}

/// Encodes a picture. With a `cache`, tiles that have not changed since the last picture are reused.
pub(super) fn encode(
    picture: &Picture,
    settings: Settings,
    cache: Option<&mut JpegCache>,
) -> Result<Vec<u8>> {
    picture.check_side("JPEG", MAX_SIDE)?;
    let steps = tables::STEPS.map(|steps| steps.map(|step| step_at_quality(step, settings.quality)));
    let cache = cache.filter(|_| picture.region().area() <= MAX_CACHED_PIXELS);
    let keeps_pixels = cache.is_some();
    let mut temporary = JpegCache::default();
    let cache = cache.unwrap_or(&mut temporary);
    cache.update(picture, settings, &steps, keeps_pixels);

    let mut last_dc = [0; 3];
    let mut counts = [0; ALL_SYMBOLS];
    for tile in &mut cache.tiles {
        tile.coded.join(&mut last_dc, &mut counts);
    }
    let coder = Coder::new(&counts);
    let mut file = header(picture, &steps, settings.ratio, &coder.tables);
    coder.write(cache.tiles.iter().map(|tile| &tile.coded.tokens[..]), &mut file);
    file.extend([0xff, END_OF_IMAGE]);
    Ok(file)
}

impl JpegCache {
    /// Gives the memory that the tiles hold, in bytes.
    pub fn bytes(&self) -> usize {
        let held =
            |tile: &Tile| tile.pixels.capacity() * 4 + tile.coded.tokens.capacity() * size_of::<Token>();
        self.tiles.iter().map(|tile| size_of::<Tile>() + held(tile)).sum()
    }

    /// Makes the tokens of every tile in which `picture` differs from the last one.
    fn update(&mut self, picture: &Picture, settings: Settings, steps: &Steps, keeps_pixels: bool) {
        let whole = picture.region();
        if self.made_with != (whole, settings) {
            self.made_with = (whole, settings);
            self.tiles.clear();
        }
        let tile_height = 8 * settings.ratio[1];
        let columns = whole.width().div_ceil(TILE_WIDTH);
        self.tiles.resize_with(columns * whole.height().div_ceil(tile_height), Tile::default);

        let quantisers = steps.each_ref().map(Quantiser::new);
        let working_memory = || (Samples::new(settings.ratio), vec![Token::default(); MAX_TILE_BLOCKS * 64]);
        for_items(&mut self.tiles, whole.area(), working_memory, |(samples, buffer), index, tile| {
            let (left, top) = (index % columns * TILE_WIDTH, index / columns * tile_height);
            let width = TILE_WIDTH.min(whole.width() - left);
            // The picture's last row repeats to fill the MCUs.
            let row = |y: usize| &picture.row(y.min(whole.height() - 1))[left..][..width];
            let rows = || (top..top + tile_height).map(row);
            if tile.pixels.chunks(width).eq(rows()) {
                return;
            }
            tile.pixels.clear();
            if keeps_pixels {
                rows().for_each(|row| tile.pixels.extend_from_slice(row));
            }
            fearless_simd::dispatch!(level(), simd => {
                samples.load(simd, rows());
                let mut writer = tile.coded.rewrite(buffer);
                add_blocks(simd, samples, width, settings.ratio, &quantisers, &mut writer);
                writer.finish();
            });
        });
    }
}

/// Transforms the blocks of a tile that is `width` pixels wide, in the file's order: for each MCU, its blocks of luma
/// row by row, then Cb and then Cr.
#[inline(always)]
fn add_blocks<S: Simd>(
    simd: S,
    samples: &Samples,
    width: usize,
    [across, down]: [usize; 2],
    quantisers: &[Quantiser; 2],
    writer: &mut TokenWriter<'_>,
) {
    let luma_blocks = across * down;
    for mcu in 0..width.div_ceil(8 * across) {
        // One loop serves all three channels, so that the transform is inlined only once.
        for index in 0..luma_blocks + 2 {
            let channel = (index + 1).saturating_sub(luma_blocks);
            let place = if channel == 0 { (mcu * across + index % 2, index / 2) } else { (mcu, 0) };
            writer.add(channel, &samples.block(simd, channel, place, &quantisers[channel.min(1)]));
        }
    }
}

/// Scales a step of the standard tables to a quality, in the way that libjpeg made customary.
fn step_at_quality(step: u8, quality: u8) -> u8 {
    let percent = if quality < 50 { 5000 / u32::from(quality) } else { 200 - 2 * u32::from(quality) };
    ((u32::from(step) * percent + 50) / 100).clamp(1, 255) as u8
}

/// Makes all of the file that comes before the coded blocks.
fn header(picture: &Picture, steps: &Steps, [across, down]: [usize; 2], huffman_tables: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0xff, START_OF_IMAGE];
    let mut segment = |marker: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        bytes.extend([0xff, marker]);
        // A segment's length counts its own two bytes.
        bytes.extend((body.len() as u16 + 2).to_be_bytes());
        bytes.extend(body);
    };
    // This is version 1.1, with no unit of density, square pixels and no thumbnail.
    segment(JFIF_SEGMENT, &[b"JFIF\0", &[1, 1], &[0], &[0, 1, 0, 1], &[0, 0]]);
    segment(QUANTISATION_TABLES, &[&[0], &steps[0], &[1], &steps[1]]);
    // Samples have 8 bits. Each of the 3 channels has a number, its blocks across and down an MCU, and a table of steps.
    let [height, width] = [picture.height(), picture.width()].map(|side| (side as u16).to_be_bytes());
    let luma = [1, (across << 4 | down) as u8, 0];
    segment(BASELINE_FRAME, &[&[8], &height, &width, &[3], &luma, &[2, 0x11, 1], &[3, 0x11, 1]]);
    segment(HUFFMAN_TABLES, &[huffman_tables]);
    // Each of the 3 channels names its DC and AC tables. The one scan holds coefficients 0 to 63, with all their bits.
    segment(START_OF_SCAN, &[&[3], &[1, 0x00], &[2, 0x11], &[3, 0x11], &[0, 63, 0]]);
    bytes
}
