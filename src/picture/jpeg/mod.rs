//! Baseline JPEG, flattened onto white.
//!
//! Encoding is most of the cost of a thumbnail, and the Rust encoders take three times as long as drawing
//! one, so this does just what is needed, with vectors.

mod entropy;
mod tables;
mod transform;

use entropy::{Bits, Coder};
use transform::{Quantiser, Strip};

use super::pixels::Picture;
use crate::error::Result;

/// From this quality up, colour keeps its full resolution, and coloured letters their sharp edges.
const FULL_COLOR_FROM: u8 = 90;

pub(super) fn encode(picture: &Picture, quality: u8) -> Result<Vec<u8>> {
    picture.check_side("JPEG", 65_500)?;
    // Luma blocks along each side of a chroma block.
    let ratio = if quality >= FULL_COLOR_FROM { 1 } else { 2 };
    let steps = tables::STEPS.map(|steps| steps.map(|step| scaled(step, quality)));
    let quantisers = steps.each_ref().map(Quantiser::new);
    let mut coders = [0, 1, 1].map(Coder::new);
    let mut bits = Bits::after(header(picture, &steps, ratio as u8));
    let mut strip = Strip::new(picture.width() as usize, ratio);
    for top in (0..picture.height() as usize).step_by(8 * ratio) {
        strip.load(picture, top);
        fearless_simd::dispatch!(crate::cpu::simd::level(), simd => for unit in 0..strip.units() {
            for part in 0..ratio * ratio + 2 {
                let channel = (part + 1).saturating_sub(ratio * ratio);
                let (column, row) = if channel == 0 { (unit * ratio + part % ratio, part / ratio) } else { (unit, 0) };
                let block = strip.block(simd, channel, column, row, &quantisers[channel.min(1)]);
                coders[channel].write(&block, &mut bits);
            }
        });
    }
    let mut bytes = bits.finish();
    bytes.extend([0xff, 0xd9]);
    Ok(bytes)
}

/// The scale of quality that libjpeg made customary.
fn scaled(step: u8, quality: u8) -> u8 {
    let percent = if quality < 50 { 5000 / u32::from(quality) } else { 200 - 2 * u32::from(quality) };
    ((u32::from(step) * percent + 50) / 100).clamp(1, 255) as u8
}

fn header(picture: &Picture, steps: &[[u8; 64]; 2], ratio: u8) -> Vec<u8> {
    let mut bytes = vec![0xff, 0xd8];
    let mut segment = |marker: u8, parts: &[&[u8]]| {
        let body = parts.concat();
        bytes.extend([&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes(), &body[..]].concat());
    };
    segment(0xe0, &[b"JFIF\0", &[1, 1, 0, 0, 1, 0, 1, 0, 0]]);
    segment(0xdb, &[&[0], &steps[0], &[1], &steps[1]]);
    let [height, width] = [picture.height(), picture.width()].map(|side| (side as u16).to_be_bytes());
    segment(0xc0, &[&[8], &height, &width, &[3, 1, ratio << 4 | ratio, 0, 2, 0x11, 1, 3, 0x11, 1]]);
    for (id, table) in
        [(0x00, &tables::DC[0]), (0x10, &tables::AC[0]), (0x01, &tables::DC[1]), (0x11, &tables::AC[1])]
    {
        segment(0xc4, &[&[id], &table.counts, table.symbols]);
    }
    segment(0xda, &[&[3, 1, 0x00, 2, 0x11, 3, 0x11, 0, 63, 0]]);
    bytes
}
