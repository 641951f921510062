//! Baseline JPEG, flattened onto white.
//!
//! Encoding is most of the cost of a thumbnail, and the Rust encoders take three times as long as drawing
//! one, so this does just what is needed, with vectors.

mod entropy;
mod symbols;
mod tables;
mod transform;

use entropy::Coder;
use symbols::{Run, SYMBOLS, Token};
use transform::{Quantiser, Samples};

use super::pixels::Picture;
use crate::cpu::simd::level;
use crate::cpu::threads::for_items;
use crate::error::Result;
use crate::geometry::Region;

/// A tile is this many pixels of one row of coding units.
const TILE_WIDTH: usize = 128;
/// Of luma and chroma together.
const TILE_BLOCKS: usize = TILE_WIDTH / 8 * 3;
/// Keeping a larger picture would take too much memory for each job.
const MOST_CACHED_PIXELS: usize = 1 << 22;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Settings {
    pub quality: u8,
    /// Luma blocks across and down a chroma block.
    pub ratio: [usize; 2],
}

/// The tiles of the last picture, so that only those that differ are transformed again. It never changes a file's bytes.
#[derive(Default)]
pub(crate) struct JpegCache {
    made_with: (Region, Settings),
    tiles: Vec<Tile>,
}

#[derive(Default)]
struct Tile {
    /// Those that `run` was made from, if they were kept.
    pixels: Vec<[u8; 4]>,
    run: Run,
}

pub(super) fn encode(
    picture: &Picture,
    settings: Settings,
    cache: Option<&mut JpegCache>,
) -> Result<Vec<u8>> {
    picture.check_side("JPEG", 65_500)?;
    let steps = tables::STEPS.map(|steps| steps.map(|step| scaled(step, settings.quality)));
    let cache = cache.filter(|_| picture.region().area() <= MOST_CACHED_PIXELS);
    let (keeps_pixels, mut own) = (cache.is_some(), JpegCache::default());
    let cache = cache.unwrap_or(&mut own);
    cache.update(picture, settings, &steps, keeps_pixels);

    let (mut means, mut counts) = ([0; 3], [0; 2 * SYMBOLS]);
    cache.tiles.iter_mut().for_each(|tile| tile.run.join(&mut means, &mut counts));
    let coder = Coder::new(&counts);
    let mut file = header(picture, &steps, settings.ratio, &coder.tables);
    coder.write(cache.tiles.iter().map(|tile| &tile.run.tokens[..]), &mut file);
    file.extend([0xff, 0xd9]);
    Ok(file)
}

impl JpegCache {
    /// Returns the memory that the tiles hold.
    pub fn bytes(&self) -> usize {
        let held = |tile: &Tile| tile.pixels.capacity() * 4 + tile.run.tokens.capacity() * size_of::<Token>();
        self.tiles.iter().map(|tile| size_of::<Tile>() + held(tile)).sum()
    }

    fn update(&mut self, picture: &Picture, settings: Settings, steps: &[[u8; 64]; 2], keeps_pixels: bool) {
        let (whole, [across, down]) = (picture.region(), settings.ratio);
        if std::mem::replace(&mut self.made_with, (whole, settings)) != (whole, settings) {
            self.tiles.clear();
        }
        let columns = whole.width().div_ceil(TILE_WIDTH);
        self.tiles.resize_with(columns * whole.height().div_ceil(8 * down), Tile::default);
        let quantisers = steps.each_ref().map(Quantiser::new);
        let state = || (Samples::new(settings.ratio), vec![Token::default(); TILE_BLOCKS * 64]);
        for_items(&mut self.tiles, whole.area(), state, |(samples, room), index, tile| {
            let (left, top) = (index % columns * TILE_WIDTH, index / columns * 8 * down);
            let width = TILE_WIDTH.min(whole.width() - left);
            // The last row repeats to fill the units.
            let rows =
                || (top..top + 8 * down).map(|y| &picture.row(y.min(whole.height() - 1))[left..][..width]);
            if tile.pixels.chunks(width).eq(rows()) {
                return;
            }
            tile.pixels.clear();
            rows().filter(|_| keeps_pixels).for_each(|row| tile.pixels.extend_from_slice(row));
            fearless_simd::dispatch!(level(), simd => {
                samples.load(simd, rows());
                tile.run.rewrite(room, #[inline(always)] |writer| for unit in 0..width.div_ceil(8 * across) {
                    for part in 0..across * down + 2 {
                        let channel = (part + 1).saturating_sub(across * down);
                        let place = if channel == 0 { (unit * across + part % 2, part / 2) } else { (unit, 0) };
                        writer.add(channel, &samples.block(simd, channel, place, &quantisers[channel.min(1)]));
                    }
                });
            });
        });
    }
}

/// The scale of quality that libjpeg made customary.
fn scaled(step: u8, quality: u8) -> u8 {
    let percent = if quality < 50 { 5000 / u32::from(quality) } else { 200 - 2 * u32::from(quality) };
    ((u32::from(step) * percent + 50) / 100).clamp(1, 255) as u8
}

fn header(picture: &Picture, steps: &[[u8; 64]; 2], [across, down]: [usize; 2], codes: &[u8]) -> Vec<u8> {
    let mut bytes = vec![0xff, 0xd8];
    let mut segment = |marker: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        bytes.extend([&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), &body[..]].concat());
    };
    segment(0xe0, &[b"JFIF\0", &[1, 1, 0, 0, 1, 0, 1, 0, 0]]);
    segment(0xdb, &[&[0], &steps[0], &[1], &steps[1]]);
    let [height, width] = [picture.height(), picture.width()].map(|side| (side as u16).to_be_bytes());
    segment(0xc0, &[&[8], &height, &width, &[3, 1, (across << 4 | down) as u8, 0, 2, 0x11, 1, 3, 0x11, 1]]);
    segment(0xc4, &[codes]);
    segment(0xda, &[&[3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]]);
    bytes
}
