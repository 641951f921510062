//! Decodes a pattern's record into pixels. Documents and style packs store patterns in the same way.

use super::bytes::Bytes;
use super::error::Result;
use super::packbits;

// These are the colour modes that can be decoded, by Photoshop's numbers.
const GREY: u32 = 1;
const INDEXED: u32 = 2;
const RGB: u32 = 3;

/// The size of an indexed pattern's palette: 256 RGB colours, and four more bytes that are not needed.
const PALETTE_BYTES: usize = 256 * 3 + 4;

/// A pattern whose header has been read, and whose pixels are still packed.
pub struct PatternRecord<'a> {
    /// The identifier by which fills and effects name this pattern.
    pub id: &'a [u8],
    /// The tile's width in pixels.
    pub width: u16,
    /// The tile's height in pixels.
    pub height: u16,
    color_mode: u32,
    packed: Bytes<'a>,
}

impl<'a> PatternRecord<'a> {
    /// Reads the header of one pattern's record.
    pub fn read(mut bytes: Bytes<'a>) -> Result<Self> {
        let _version = bytes.u32()?;
        let color_mode = bytes.u32()?;
        let (height, width) = (bytes.u16()?, bytes.u16()?);
        let _name = bytes.unicode()?;
        let id = bytes.pascal(1)?;
        Ok(Self { id: id.strip_suffix(&[0]).unwrap_or(id), width, height, color_mode, packed: bytes })
    }

    /// Returns whether the pattern's colour mode is one that [`Self::decode`] understands.
    pub fn has_known_color_mode(&self) -> bool {
        [GREY, INDEXED, RGB].contains(&self.color_mode)
    }

    /// Returns the pixels as straight RGBA, row after row, in the document's colour space.
    pub fn decode(&self) -> Result<Vec<u8>> {
        let mut bytes = self.packed;
        if self.width == 0 || self.height == 0 {
            return Err(bytes.damaged("it has no pixels"));
        }
        let palette = if self.color_mode == INDEXED { bytes.take(PALETTE_BYTES)? } else { &[] };
        let color_count = if self.color_mode == RGB { 3 } else { 1 };
        let planes = self.read_planes(bytes, color_count)?;
        let (colors, alpha) = (&planes[..color_count], planes.get(color_count));
        let pixel = |index: usize| {
            let [red, green, blue] = std::array::from_fn(|channel| match self.color_mode {
                INDEXED => palette[usize::from(colors[0][index]) * 3 + channel],
                GREY => colors[0][index],
                _ => colors[channel % color_count][index],
            });
            [red, green, blue, alpha.map_or(255, |alpha| alpha[index])]
        };
        Ok((0..colors[0].len()).flat_map(pixel).collect())
    }

    /// Reads `color_count` planes of colour, and then one of alpha if the pattern has it.
    fn read_planes(&self, mut bytes: Bytes<'_>, color_count: usize) -> Result<Vec<Vec<u8>>> {
        let _version = bytes.u32()?;
        let mut channels = bytes.block("a pattern")?;
        let _rectangle: [u8; 16] = channels.array()?;
        // The list has this many slots for colour channels, then one for a mask and one for transparency.
        let slot_count = u64::from(channels.u32()?) + 2;
        let mut planes = Vec::new();
        for _ in 0..slot_count {
            if channels.is_empty() || planes.len() > color_count {
                break;
            }
            let is_written = channels.u32()? != 0;
            if is_written {
                let channel = channels.block("a pattern's channel")?;
                if !channel.is_empty() {
                    planes.push(self.read_plane(channel)?);
                }
            }
        }
        if planes.len() < color_count {
            return Err(bytes.damaged("it lacks a colour channel"));
        }
        Ok(planes)
    }

    /// Reads one channel, and returns one byte for each pixel.
    fn read_plane(&self, mut channel: Bytes<'_>) -> Result<Vec<u8>> {
        let depth = channel.u32()?;
        // The channel repeats the pattern's rectangle, and then its own depth.
        channel.skip(16 + 2)?;
        if depth != 8 && depth != 16 {
            return Err(channel.damaged(format!("it has {depth} bits, not 8 or 16")));
        }
        let row_bytes = usize::from(self.width) * depth as usize / 8;
        let rows = usize::from(self.height);
        let samples = match channel.u8()? {
            0 => channel.section(row_bytes as u64 * rows as u64, "a pattern's channel")?.rest().to_vec(),
            1 => packbits::unpack(&mut channel, row_bytes, rows, false)?,
            other => return Err(channel.damaged(format!("it has the unknown compression {other}"))),
        };
        if depth == 8 {
            return Ok(samples);
        }
        Ok(samples.as_chunks().0.iter().map(|&sample| to_8_bits(u16::from_be_bytes(sample))).collect())
    }
}

/// Rounds a pattern's 16-bit sample to a byte. Unlike a layer's samples, a pattern's run only to 32,768.
fn to_8_bits(sample: u16) -> u8 {
    const WHITE: u32 = 32_768;
    ((u32::from(sample) * 255 + WHITE / 2) / WHITE).min(255) as u8
}
