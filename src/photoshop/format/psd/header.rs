//! The first 26 bytes of a file.

use crate::error::{Error, Result};
use crate::geometry::Region;
use crate::limits::Limits;
use crate::photoshop::format::bytes::Bytes;

const SIGNATURE: &[u8; 4] = b"8BPS";

#[derive(Clone, Copy)]
pub(crate) struct Header {
    /// A .psb, whose longer lengths take eight bytes.
    pub wide: bool,
    pub channels: u16,
    pub canvas: Region,
    /// 1 or 2.
    pub sample_bytes: usize,
    pub grey: bool,
}

impl Header {
    pub fn read(bytes: &mut Bytes<'_>, limits: &Limits) -> Result<Self> {
        if !SIGNATURE.starts_with(bytes.rest().get(..4).unwrap_or(bytes.rest())) {
            return Err(Error::invalid("this is not a Photoshop file"));
        }
        let mut bytes = bytes.section(26, "the header")?;
        bytes.skip(4)?;
        let wide = match bytes.u16()? {
            1 => false,
            2 => true,
            other => return Err(bytes.damaged(format!("its version is {other}, not 1 or 2"))),
        };
        bytes.skip(6)?;
        let (channels, height, width) = (bytes.u16()?, bytes.u32()?, bytes.u32()?);
        let (depth, mode) = (bytes.u16()?, bytes.u16()?);
        let refused = |name: &str, choice: &str| {
            Err(Error::invalid(format!(
                "this file is in {name}, and only RGB and Grayscale at 8 or 16 bits are read. \
                 In Photoshop, choose Image > Mode > {choice}, keep the layers, and save a copy"
            )))
        };
        let grey = match mode {
            1 => true,
            3 => false,
            0 => return refused("Bitmap mode", "Grayscale"),
            2 => return refused("Indexed Color mode", "RGB Color"),
            4 => return refused("CMYK mode", "RGB Color"),
            7 => return refused("Multichannel mode", "RGB Color"),
            8 => return refused("Duotone mode", "RGB Color"),
            9 => return refused("Lab mode", "RGB Color"),
            other => return Err(bytes.damaged(format!("there is no colour mode {other}"))),
        };
        let sample_bytes = match depth {
            8 => 1,
            16 => 2,
            32 => return refused("32 bits a channel", "16 Bits/Channel"),
            other => return Err(bytes.damaged(format!("a channel cannot have {other} bits"))),
        };
        limits.check_area("a canvas", width.into(), height.into())?;
        let header = Self { wide, channels, canvas: Region::sized(width, height), sample_bytes, grey };
        if header.canvas.is_empty() || !(header.colors()..=56).contains(&channels) {
            return Err(bytes.damaged(format!("it has {width} × {height} pixels in {channels} channels")));
        }
        Ok(header)
    }

    /// How many channels hold colour.
    pub fn colors(self) -> u16 {
        if self.grey { 1 } else { 3 }
    }

    /// One of the lengths that a .psb widens.
    pub(super) fn length(self, bytes: &mut Bytes<'_>) -> Result<u64> {
        if self.wide { bytes.u64() } else { bytes.u32().map(u64::from) }
    }

    /// A section after such a length.
    pub(super) fn section<'a>(self, bytes: &mut Bytes<'a>, part: &'static str) -> Result<Bytes<'a>> {
        let length = self.length(&mut bytes.section(if self.wide { 8 } else { 4 }, part)?)?;
        bytes.section(length, part)
    }
}
