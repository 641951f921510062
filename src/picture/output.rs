//! The options that say how a picture is to be encoded.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result, shown};

/// A kind of picture file. It parses from an extension in any letter case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Lossless, with transparency.
    Png,
    /// Lossy. Transparency becomes white.
    Jpeg,
    /// With transparency, and lossless unless a quality or a byte limit asks otherwise.
    Webp,
    /// Raw RGBA under a short text header, for piping into other programs.
    Pam,
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(extension: &str) -> Result<Self> {
        match extension.trim().trim_start_matches('.').to_lowercase().as_str() {
            "png" => Ok(Self::Png),
            "jpg" | "jpeg" => Ok(Self::Jpeg),
            "webp" => Ok(Self::Webp),
            "pam" => Ok(Self::Pam),
            _ => Err(Error::unknown("format", extension, &["png", "jpg", "webp", "pam"])),
        }
    }
}

/// How much of its resolution a JPEG's colour keeps. It parses from `4:4:4`, `4:2:2` or `4:2:0`, with or without the colons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subsampling {
    /// Colour keeps its full resolution, so that coloured edges stay sharp.
    Yuv444,
    /// Colour has half the resolution across.
    Yuv422,
    /// Colour has half the resolution across and down, which gives the smallest file.
    Yuv420,
}

impl FromStr for Subsampling {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.trim().replace(':', "").as_str() {
            "444" => Ok(Self::Yuv444),
            "422" => Ok(Self::Yuv422),
            "420" => Ok(Self::Yuv420),
            _ => Err(Error::unknown("subsampling", name, &["4:4:4", "4:2:2", "4:2:0"])),
        }
    }
}

/// How to encode a picture. A [`Format`] converts into one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Output {
    pub(super) format: Option<Format>,
    pub(super) quality: Option<u8>,
    pub(super) max_bytes: Option<u64>,
    pub(super) subsampling: Option<Subsampling>,
    pub(super) smallest: bool,
}

impl Output {
    /// Encodes in the format that the file's extension names, or as PNG where there is no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Encodes in this format, whatever the extension.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets the quality of a JPEG (default 90) or a WebP file, from 1 to 100. A quality makes WebP lossy.
    #[must_use]
    pub fn quality(self, quality: u8) -> Self {
        Self { quality: Some(quality), ..self }
    }

    /// Takes the best quality whose file is no larger than this, up to `quality` if that is set.
    #[must_use]
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    /// Sets a JPEG's subsampling. The default is 4:4:4 from quality 90 up, and 4:2:0 below.
    #[must_use]
    pub fn subsampling(self, subsampling: Subsampling) -> Self {
        Self { subsampling: Some(subsampling), ..self }
    }

    /// Spends far more time on a smaller PNG or lossless WebP file of the same pixels.
    #[must_use]
    pub fn smallest(self, smallest: bool) -> Self {
        Self { smallest, ..self }
    }

    pub(crate) fn is_jpeg(self) -> bool {
        self.format == Some(Format::Jpeg)
    }

    pub(crate) fn is_pam(self) -> bool {
        self.format == Some(Format::Pam)
    }

    /// Checks the quality. If no format is set, this takes one from the extension of `path`.
    pub(crate) fn resolved(self, path: Option<&Path>) -> Result<Self> {
        if let Some(quality) = self.quality.filter(|quality| !(1..=100).contains(quality)) {
            return Err(Error::invalid(format!("a quality of {quality} is not from 1 to 100")));
        }
        let Some(path) = path.filter(|_| self.format.is_none()) else { return Ok(self) };
        let missing = || Error::invalid(format!("{} needs an extension: png, jpg, webp or pam", shown(path)));
        let extension = path.extension().ok_or_else(missing)?.to_string_lossy();
        let format = extension.parse().map_err(|error: Error| error.at(Some(path), None))?;
        Ok(self.format(format))
    }
}

impl From<Format> for Output {
    fn from(format: Format) -> Self {
        Self::new().format(format)
    }
}
