//! Reads a file's header, and refuses the colour modes and depths that are not supported.

use super::super::bytes::Bytes;
use super::super::error::{FormatError, Result};

const SIGNATURE: &[u8; 4] = b"8BPS";
const HEADER_BYTES: u64 = 26;
/// The most channels that Photoshop allows a document.
const MAX_CHANNELS: u16 = 56;

/// The canvas's size, and the format of every sample in the file.
#[derive(Clone, Copy)]
pub struct PsdHeader {
    /// Whether this is a .psb file, in which many lengths take twice as many bytes.
    pub(super) is_psb: bool,
    /// The number of planes in the merged picture: its colours, and then alpha and saved selections.
    pub channel_count: u16,
    /// The canvas's width in pixels, which is not 0.
    pub width: u32,
    /// The canvas's height in pixels, which is not 0.
    pub height: u32,
    /// The size of one sample, which is 1 or 2 bytes.
    pub sample_bytes: usize,
    /// What the colour channels hold.
    pub mode: ColorMode,
}

/// The modes that are read, of those in Photoshop's Image > Mode.
#[derive(Clone, Copy, PartialEq)]
pub enum ColorMode {
    Grey,
    Rgb,
    /// The channels are cyan, magenta, yellow and black. They are stored inverted, so that 0 is full ink.
    Cmyk,
}

impl PsdHeader {
    pub(super) fn read(file: &mut Bytes<'_>) -> Result<Self> {
        // A file that ends within the signature is reported below, as one that is cut short.
        let start = file.rest().get(..SIGNATURE.len()).unwrap_or(file.rest());
        if !SIGNATURE.starts_with(start) {
            return Err(FormatError::new("this is not a Photoshop file"));
        }
        let mut bytes = file.section(HEADER_BYTES, "the header")?;
        bytes.skip(SIGNATURE.len())?;
        let is_psb = match bytes.u16()? {
            1 => false,
            2 => true,
            other => return Err(bytes.damaged(format!("its version is {other}, not 1 or 2"))),
        };
        let _reserved: [u8; 6] = bytes.array()?;
        let channel_count = bytes.u16()?;
        let (height, width) = (bytes.u32()?, bytes.u32()?);
        let depth = bytes.u16()?;
        let mode = match bytes.u16()? {
            1 => ColorMode::Grey,
            3 => ColorMode::Rgb,
            4 => ColorMode::Cmyk,
            0 => return Err(unsupported_mode("Bitmap mode", "Grayscale")),
            2 => return Err(unsupported_mode("Indexed Color mode", "RGB Color")),
            7 => return Err(unsupported_mode("Multichannel mode", "RGB Color")),
            8 => return Err(unsupported_mode("Duotone mode", "RGB Color")),
            9 => return Err(unsupported_mode("Lab mode", "RGB Color")),
            other => return Err(bytes.damaged(format!("there is no colour mode {other}"))),
        };
        let sample_bytes = match depth {
            8 => 1,
            16 => 2,
            32 => return Err(unsupported_mode("32 bits a channel", "16 Bits/Channel")),
            other => return Err(bytes.damaged(format!("a channel cannot have {other} bits"))),
        };
        let header = Self { is_psb, channel_count, width, height, sample_bytes, mode };
        if width == 0 || height == 0 || !(header.color_count()..=MAX_CHANNELS).contains(&channel_count) {
            let cause = format!("it has {width} × {height} pixels in {channel_count} channels");
            return Err(bytes.damaged(cause));
        }
        Ok(header)
    }

    /// Returns how many channels hold colour.
    pub fn color_count(self) -> u16 {
        match self.mode {
            ColorMode::Grey => 1,
            ColorMode::Rgb => 3,
            ColorMode::Cmyk => 4,
        }
    }

    /// Reads a length that takes four bytes in a .psd file, and eight in a .psb file.
    pub(super) fn length(self, bytes: &mut Bytes<'_>) -> Result<u64> {
        if self.is_psb { bytes.u64() } else { bytes.u32().map(u64::from) }
    }

    /// Reads a length as [`Self::length`] does, and then a section of that length.
    pub(super) fn section<'a>(self, bytes: &mut Bytes<'a>, part: &'static str) -> Result<Bytes<'a>> {
        let length_bytes = if self.is_psb { 8 } else { 4 };
        let length = self.length(&mut bytes.section(length_bytes, part)?)?;
        bytes.section(length, part)
    }
}

/// Refuses a file in `mode`, and names the `menu_item` that converts it in Photoshop.
fn unsupported_mode(mode: &str, menu_item: &str) -> FormatError {
    FormatError::new(format!(
        "this file is in {mode}, and only RGB, CMYK and Grayscale at 8 or 16 bits are read. \
         In Photoshop, choose Image > Mode > {menu_item}, keep the layers, and save a copy"
    ))
}
