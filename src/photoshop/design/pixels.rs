//! A layer's channels as a picture in sRGB.

use super::document::Document;
use crate::cpu::simd::vectorised;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Channel, LayerRecord};
use crate::picture::Picture;

/// A picture, and where it lies on the canvas.
pub(super) struct Pixels {
    pub picture: Picture,
    pub region: Region,
}

impl Pixels {
    pub fn clear() -> Self {
        Self { picture: Picture::from_straight(1, 1, vec![0; 4]), region: Region::sized(1, 1) }
    }

    /// Its colour, if it is opaque and has only one.
    pub fn only_color(&self) -> Option<[f64; 3]> {
        let first = self.picture.row(0)[0];
        let is_even =
            (0..self.region.height()).all(|y| self.picture.row(y).iter().all(|&pixel| pixel == first));
        (is_even && first[3] == 255).then(|| [0, 1, 2].map(|channel| f64::from(first[channel]) / 255.0))
    }
}

impl Document<'_> {
    /// Cropped to what is painted, which is what Photoshop's gradients span. `None` if nothing is.
    pub fn pixels(&self, record: &LayerRecord<'_>) -> Result<Option<Pixels>> {
        let region = Region::from(record.bounds);
        if region.is_empty() || record.channel(0).is_none() {
            return Ok(None);
        }
        self.reserve(region)?;
        let plane = |id| {
            record
                .channel(id)
                .map(|channel| channel.unpack(region.width(), region.height(), self.header))
                .transpose()
        };
        let alpha = plane(-1)?;
        let painted = alpha.as_ref().map_or(region, |alpha| painted(alpha, region, self.header.sample_bytes));
        if painted.is_empty() {
            return Ok(None);
        }
        let colors = (0..self.header.color_count() as i16).map(plane).collect::<Result<Vec<_>, _>>()?;
        let color = |index: usize| colors[index % colors.len()].as_deref();
        Ok(Some(self.interleave([color(0), color(1), color(2), alpha.as_deref()], region, painted)))
    }

    /// The picture of a file that has no layers. Any further channels are saved selections.
    pub fn flattened(&self) -> Result<Pixels> {
        let (canvas, channels) = (self.canvas, usize::from(self.header.channel_count));
        (0..channels.div_ceil(4)).try_for_each(|_| self.reserve(canvas))?;
        let planes = self.file.merged.unpack(canvas.width(), canvas.height() * channels, self.header)?;
        let plane =
            |index| planes.chunks(planes.len() / channels).nth(if self.header.is_grey { 0 } else { index });
        let has_alpha = self.file.blocks.has(b"Mtrn") || self.file.blocks.has(b"Mt16");
        let alpha = planes
            .chunks(planes.len() / channels)
            .nth(self.header.color_count().into())
            .filter(|_| has_alpha);
        Ok(self.interleave([plane(0), plane(1), plane(2), alpha], canvas, canvas))
    }

    /// A mask's channel.
    pub fn coverage(&self, channel: Channel<'_>, region: Region) -> Result<Coverage> {
        self.reserve(region)?;
        let samples = channel.unpack(region.width(), region.height(), self.header)?;
        let mut coverage = Coverage::dirty(region);
        if self.header.sample_bytes == 1 {
            coverage.samples_mut().copy_from_slice(&samples);
        } else {
            for (level, &sample) in coverage.samples_mut().iter_mut().zip(samples.as_chunks().0) {
                *level = shallow(u16::from_be_bytes(sample));
            }
        }
        Ok(coverage)
    }

    /// The `kept` part of planes that each cover `region`. An absent plane is full.
    fn interleave(&self, planes: [Option<&[u8]>; 4], region: Region, kept: Region) -> Pixels {
        let (width, sample_bytes) = (kept.width(), self.header.sample_bytes);
        let full = vec![255; width * sample_bytes];
        let mut rgba = vec![0; kept.area() * 4];
        for (y, out) in kept.rows().zip(rgba.as_chunks_mut::<4>().0.chunks_exact_mut(width)) {
            let start =
                ((y - region.y0) as usize * region.width() + (kept.x0 - region.x0) as usize) * sample_bytes;
            let rows = planes.map(|plane| plane.map_or(&full[..], |plane| &plane[start..][..full.len()]));
            if sample_bytes == 1 { self.shallow_row(rows, out) } else { self.deep_row(rows, out) }
        }
        Pixels { picture: Picture::from_straight(width, kept.height(), rgba), region: kept }
    }

    fn shallow_row(&self, [red, green, blue, alpha]: [&[u8]; 4], out: &mut [[u8; 4]]) {
        vectorised!(
            for ((((out, &r), &g), &b), &a) in out.iter_mut().zip(red).zip(green).zip(blue).zip(alpha) {
                *out = (u32::from(r) | u32::from(g) << 8 | u32::from(b) << 16 | u32::from(a) << 24)
                    .to_le_bytes();
            }
        );
        self.profile.iter().for_each(|profile| profile.convert(out));
    }

    /// Converts before rounding to eight bits, which would band a wide space's gradients.
    fn deep_row(&self, rows: [&[u8]; 4], out: &mut [[u8; 4]]) {
        let pixel = |x: usize| rows.map(|row| u16::from_be_bytes([row[2 * x], row[2 * x + 1]]));
        let mut deep: Vec<_> = (0..out.len()).map(pixel).collect();
        self.profile.iter().for_each(|profile| profile.convert_deep(&mut deep));
        out.iter_mut().zip(deep).for_each(|(out, pixel)| *out = pixel.map(shallow));
    }
}

fn shallow(sample: u16) -> u8 {
    ((u32::from(sample) + 128) / 257) as u8
}

/// Around the samples that are not zero.
fn painted(alpha: &[u8], region: Region, sample_bytes: usize) -> Region {
    let rows = region.rows().zip(alpha.chunks_exact(region.width() * sample_bytes));
    let spans = rows.filter_map(|(y, row)| {
        let (first, last) =
            (row.iter().position(|&byte| byte != 0)?, row.iter().rposition(|&byte| byte != 0)?);
        let x = |byte: usize| region.x0 + (byte / sample_bytes) as i32;
        Some(Region::new(x(first), y, x(last) + 1, y + 1))
    });
    spans.fold(Region::EMPTY, Region::union)
}
