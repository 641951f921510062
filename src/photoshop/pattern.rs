//! Patterns: the tiles that fills, overlays, strokes and bevel textures repeat.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Mutex;

use super::format::bytes::Bytes;
use super::format::packbits::unpack;
use crate::cache::lock;
use crate::error::Result;
use crate::limits::Limits;
use crate::picture::Picture;

const GREY: u32 = 1;
const INDEXED: u32 = 2;
const RGB: u32 = 3;
/// A pixel is held in its planes, and then both straight and premultiplied.
const BYTES_A_PIXEL: u64 = 12;

/// A file's patterns, by their identifiers. Each is decoded when it is first used.
#[derive(Default)]
pub(crate) struct Patterns<'file> {
    records: HashMap<Vec<u8>, Cow<'file, [u8]>>,
    decoded: Mutex<Decoded>,
}

#[derive(Default)]
struct Decoded {
    pictures: HashMap<String, Picture>,
    pixels: u64,
}

/// Why there is no picture for a pattern, in a file that is sound.
pub(super) enum Lack {
    Absent,
    ColorMode,
}

impl<'file> Patterns<'file> {
    /// Adds the records in the body of a `Patt` block, or in a style pack's section of patterns.
    pub fn read(&mut self, mut block: Bytes<'file>) -> Result<()> {
        while block.len() >= 4 {
            let record = block.block("a pattern")?;
            block.skip_padding(record.len(), 4);
            if !record.is_empty() {
                self.records.insert(Header::read(&mut record.clone())?.id.to_vec(), record.rest().into());
            }
        }
        Ok(())
    }

    pub fn into_owned(self) -> Patterns<'static> {
        let records = self.records.into_iter().map(|(id, record)| (id, record.into_owned().into()));
        Patterns { records: records.collect(), decoded: self.decoded }
    }

    /// `to_srgb` is the same for all of a file.
    pub(super) fn picture(
        &self,
        id: &str,
        limits: &Limits,
        to_srgb: &dyn Fn([f64; 3]) -> [f64; 3],
    ) -> Result<Result<Picture, Lack>> {
        let Some(record) = self.records.get(id.as_bytes()) else { return Ok(Err(Lack::Absent)) };
        let mut decoded = lock(&self.decoded);
        if let Some(picture) = decoded.pictures.get(id) {
            return Ok(Ok(picture.clone()));
        }
        let mut bytes = Bytes::new(record, "a pattern");
        let header = Header::read(&mut bytes)?;
        if ![GREY, INDEXED, RGB].contains(&header.mode) {
            return Ok(Err(Lack::ColorMode));
        }
        limits.check_area("a pattern", header.width.into(), header.height.into())?;
        let pixels = decoded.pixels + u64::from(header.width) * u64::from(header.height);
        limits.memory.check((pixels * BYTES_A_PIXEL) as f64, || "the memory for these patterns".into())?;
        let mut rgba = header.decode(bytes)?;
        convert(&mut rgba, to_srgb);
        let picture = Picture::from_rgba(header.width.into(), header.height.into(), rgba)?;
        decoded.pixels = pixels;
        decoded.pictures.insert(id.to_owned(), picture.clone());
        Ok(Ok(picture))
    }
}

fn convert(rgba: &mut [u8], to_srgb: &dyn Fn([f64; 3]) -> [f64; 3]) {
    let converted = |levels: [u8; 3]| {
        to_srgb(levels.map(|level| f64::from(level) / 255.0)).map(|c| (c * 255.0).round() as u8)
    };
    // Most documents are in sRGB already, which a few colours tell.
    if [[200, 60, 40], [50, 180, 90], [70, 70, 70]].into_iter().all(|probe| converted(probe) == probe) {
        return;
    }
    for [red, green, blue, _] in rgba.as_chunks_mut().0 {
        [*red, *green, *blue] = converted([*red, *green, *blue]);
    }
}

struct Header<'a> {
    mode: u32,
    width: u16,
    height: u16,
    id: &'a [u8],
}

impl<'a> Header<'a> {
    fn read(bytes: &mut Bytes<'a>) -> Result<Self> {
        bytes.skip(4)?;
        let (mode, height, width) = (bytes.u32()?, bytes.u16()?, bytes.u16()?);
        bytes.unicode()?;
        let id = bytes.pascal(1)?;
        Ok(Self { mode, width, height, id: id.strip_suffix(&[0]).unwrap_or(id) })
    }

    /// Straight RGBA.
    fn decode(&self, mut bytes: Bytes<'_>) -> Result<Vec<u8>> {
        if self.width == 0 || self.height == 0 {
            return Err(bytes.damaged("it has no pixels"));
        }
        let palette = if self.mode == INDEXED { bytes.take(256 * 3 + 4)? } else { &[] };
        bytes.skip(4)?;
        let mut channels = bytes.block("a pattern")?;
        channels.skip(16)?;
        // There are places for this many colour channels, and then for a mask and for transparency.
        let (places, colors) = (u64::from(channels.u32()?) + 2, if self.mode == RGB { 3 } else { 1 });
        let mut planes = Vec::new();
        for _ in 0..places {
            if channels.is_empty() || planes.len() > colors {
                break;
            }
            if channels.u32()? != 0 {
                let channel = channels.block("a pattern's channel")?;
                planes.extend((!channel.is_empty()).then(|| self.plane(channel)).transpose()?);
            }
        }
        if planes.len() < colors {
            return Err(bytes.damaged("it lacks a colour channel"));
        }
        let pixel = |i: usize| {
            let color = |c: usize| match self.mode {
                INDEXED => palette[usize::from(planes[0][i]) * 3 + c],
                _ => planes[c % colors][i],
            };
            [color(0), color(1), color(2), planes.get(colors).map_or(255, |alpha| alpha[i])]
        };
        Ok((0..planes[0].len()).flat_map(pixel).collect())
    }

    /// A byte a pixel.
    fn plane(&self, mut channel: Bytes<'_>) -> Result<Vec<u8>> {
        let depth = channel.u32()?;
        // Its rectangle, which is the pattern's, and its depth again.
        channel.skip(18)?;
        if depth != 8 && depth != 16 {
            return Err(channel.damaged(format!("it has {depth} bits, not 8 or 16")));
        }
        let (row_bytes, rows) = (usize::from(self.width) * depth as usize / 8, usize::from(self.height));
        let samples = match channel.u8()? {
            0 => channel.section(row_bytes as u64 * rows as u64, "a pattern's channel")?.rest().to_vec(),
            1 => unpack(&mut channel, row_bytes, rows, false)?,
            other => return Err(channel.damaged(format!("it has the unknown compression {other}"))),
        };
        if depth == 8 {
            return Ok(samples);
        }
        // Unlike a layer's, these run only to 32768.
        let level = |&sample| ((u32::from(u16::from_be_bytes(sample)) * 255 + 16_384) >> 15).min(255) as u8;
        Ok(samples.as_chunks().0.iter().map(level).collect())
    }
}
