//! Turns a layer's channels, which are separate planes in the document's colour space, into a picture in
//! sRGB.

use super::document::PsdDocument;
use super::press::Press;
use crate::cpu::simd::vectorised;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Channel, PsdRecord};
use crate::photoshop::model::PlacedPixels;
use crate::picture::Picture;

/// The big-endian samples of the colour channels, and those of alpha. A plane that is absent counts as full.
struct Planes<'a> {
    colors: Vec<Option<&'a [u8]>>,
    alpha: Option<&'a [u8]>,
}

impl PsdDocument<'_> {
    /// Returns a layer's pixels, or `None` if it paints nothing. They are cropped to what is painted, because
    /// that is the box which Photoshop's gradients span.
    pub fn layer_pixels(&self, record: &PsdRecord<'_>) -> Result<Option<PlacedPixels>> {
        let region = Region::from(record.bounds);
        if region.is_empty() || record.channel(0).is_none() {
            return Ok(None);
        }
        self.reserve(region)?;
        let unpack = |id| {
            let channel = record.channel(id);
            channel.map(|channel| channel.unpack(region.width(), region.height(), self.header)).transpose()
        };
        let alpha = unpack(Channel::ALPHA)?;
        let painted = match &alpha {
            Some(alpha) => painted_region(alpha, region, self.header.sample_bytes),
            None => region,
        };
        if painted.is_empty() {
            return Ok(None);
        }
        let colors: Vec<_> = (0..self.header.color_count() as i16).map(unpack).collect::<Result<_, _>>()?;
        let planes =
            Planes { colors: colors.iter().map(Option::as_deref).collect(), alpha: alpha.as_deref() };
        Ok(Some(self.interleave(&planes, region, painted)))
    }

    /// Returns the merged picture, which is all that a file with no layers has.
    pub fn merged_pixels(&self) -> Result<PlacedPixels> {
        let canvas = self.canvas;
        let channel_count = usize::from(self.header.channel_count);
        // All the planes are unpacked together, and a reservation holds four of them.
        for _ in 0..channel_count.div_ceil(4) {
            self.reserve(canvas)?;
        }
        let samples =
            self.file.merged.unpack(canvas.width(), canvas.height() * channel_count, self.header)?;
        let plane = |index: usize| samples.chunks(samples.len() / channel_count).nth(index);
        let colors = (0..self.header.color_count().into()).map(plane).collect();
        // The plane after the colours is a saved selection, unless one of these blocks marks it as
        // transparency.
        let has_alpha = self.file.blocks.has(b"Mtrn") || self.file.blocks.has(b"Mt16");
        let alpha = if has_alpha { plane(self.header.color_count().into()) } else { None };
        Ok(self.interleave(&Planes { colors, alpha }, canvas, canvas))
    }

    /// Returns the samples of a mask's `channel`, which covers `region`, as bytes.
    pub fn mask_levels(&self, channel: Channel<'_>, region: Region) -> Result<Coverage> {
        self.reserve(region)?;
        let samples = channel.unpack(region.width(), region.height(), self.header)?;
        let mut levels = Coverage::dirty(region);
        if self.header.sample_bytes == 1 {
            levels.samples_mut().copy_from_slice(&samples);
        } else {
            for (level, &sample) in levels.samples_mut().iter_mut().zip(samples.as_chunks().0) {
                *level = to_8_bits(u16::from_be_bytes(sample));
            }
        }
        Ok(levels)
    }

    /// Makes a picture of the `crop` of `planes`, each of which covers all of `region`.
    fn interleave(&self, planes: &Planes<'_>, region: Region, crop: Region) -> PlacedPixels {
        let sample_bytes = self.header.sample_bytes;
        let row_bytes = crop.width() * sample_bytes;
        let full_row = vec![255; row_bytes];
        let mut rgba = vec![0; crop.area() * 4];
        let (pixels, _) = rgba.as_chunks_mut::<4>();
        for (y, out) in crop.rows().zip(pixels.chunks_exact_mut(crop.width())) {
            let first_sample = (y - region.y0) as usize * region.width() + (crop.x0 - region.x0) as usize;
            let row_of = |plane: Option<_>| {
                plane.map_or(&full_row[..], |plane: &[u8]| &plane[first_sample * sample_bytes..][..row_bytes])
            };
            // A grey document's one plane serves as red, green and blue.
            let color_row = |index: usize| row_of(planes.colors[index % planes.colors.len()]);
            if let Some(press) = &self.press {
                interleave_inks([0, 1, 2, 3].map(color_row), row_of(planes.alpha), press, out);
                continue;
            }
            let rows = [color_row(0), color_row(1), color_row(2), row_of(planes.alpha)];
            if sample_bytes == 1 {
                self.interleave_8_bit_row(rows, out);
            } else {
                self.interleave_16_bit_row(rows, out);
            }
        }
        PlacedPixels { picture: Picture::from_straight(crop.width(), crop.height(), rgba), region: crop }
    }

    fn interleave_8_bit_row(&self, [red, green, blue, alpha]: [&[u8]; 4], out: &mut [[u8; 4]]) {
        // Each pixel is built as one word, which the compiler can do for many pixels at once.
        vectorised!(
            for ((((out, &r), &g), &b), &a) in out.iter_mut().zip(red).zip(green).zip(blue).zip(alpha) {
                *out = (u32::from(r) | u32::from(g) << 8 | u32::from(b) << 16 | u32::from(a) << 24)
                    .to_le_bytes();
            }
        );
        if let Some(profile) = &self.profile {
            profile.convert_8_bit(out);
        }
    }

    /// The colours are converted before they are rounded to bytes. The other order would put bands in the
    /// gradients of a wide colour space.
    fn interleave_16_bit_row(&self, rows: [&[u8]; 4], out: &mut [[u8; 4]]) {
        let pixel = |x: usize| rows.map(|row| u16::from_be_bytes([row[2 * x], row[2 * x + 1]]));
        let mut pixels: Vec<_> = (0..out.len()).map(pixel).collect();
        if let Some(profile) = &self.profile {
            profile.convert_16_bit(&mut pixels);
        }
        for (out, pixel) in out.iter_mut().zip(pixels) {
            *out = pixel.map(to_8_bits);
        }
    }
}

/// Converts one row of a CMYK document, whose inks are stored inverted. Samples of 16 bits are cut to their high bytes.
fn interleave_inks(inks: [&[u8]; 4], alpha: &[u8], press: &Press, out: &mut [[u8; 4]]) {
    let sample_bytes = alpha.len() / out.len();
    for (x, pixel) in out.iter_mut().enumerate() {
        *pixel = inks.map(|row| 255 - row[x * sample_bytes]);
    }
    press.convert(out);
    for ([.., own_alpha], &level) in out.iter_mut().zip(alpha.iter().step_by(sample_bytes)) {
        *own_alpha = level;
    }
}

impl PlacedPixels {
    /// Returns the picture's alpha, in the canvas's coordinates.
    pub(super) fn alpha(&self) -> Coverage {
        self.picture.channel(3).relabelled(self.region)
    }
}

/// Rounds a sample that runs to 65,535, which is 257 × 255, to a byte.
fn to_8_bits(sample: u16) -> u8 {
    ((u32::from(sample) + 128) / 257) as u8
}

/// Returns the bounds of the samples that are not zero, in a plane of `alpha` that covers `region`.
fn painted_region(alpha: &[u8], region: Region, sample_bytes: usize) -> Region {
    let x_of_byte = |index: usize| region.x0 + (index / sample_bytes) as i32;
    let mut painted = Region::EMPTY;
    for (y, row) in region.rows().zip(alpha.chunks_exact(region.width() * sample_bytes)) {
        if let Some(first) = row.iter().position(|&byte| byte != 0)
            && let Some(last) = row.iter().rposition(|&byte| byte != 0)
        {
            painted = painted.union(Region::new(x_of_byte(first), y, x_of_byte(last) + 1, y + 1));
        }
    }
    painted
}
