//! Pixels to files.

use std::io::Write;
use std::path::Path;
use std::str::FromStr;

use image::codecs::webp::WebPEncoder;

use super::pixels::{Picture, unencodable};
use crate::error::{Error, Result, shown};
use crate::files::write_whole;

const DEFAULT_QUALITY: u8 = 90;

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

/// How to encode a picture. A [`Format`] converts into one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Output {
    format: Option<Format>,
    quality: Option<u8>,
    max_bytes: Option<u64>,
}

impl Output {
    /// The format that the file's extension names, or PNG where there is no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// This format, whatever the extension.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// From 1 to 100, for JPEG (default 90) and WebP, which it makes lossy.
    #[must_use]
    pub fn quality(self, quality: u8) -> Self {
        Self { quality: Some(quality), ..self }
    }

    /// Takes the best quality whose file is no larger than this, up to `quality` if that is set.
    #[must_use]
    pub fn max_bytes(self, max_bytes: u64) -> Self {
        Self { max_bytes: Some(max_bytes), ..self }
    }

    pub(crate) fn is_jpeg(self) -> bool {
        self.format == Some(Format::Jpeg)
    }

    /// Settles the format and checks the quality.
    pub(crate) fn resolved(self, path: Option<&Path>) -> Result<Self> {
        if let Some(quality) = self.quality.filter(|quality| !(1..=100).contains(quality)) {
            return Err(Error::invalid(format!("a quality of {quality} is not from 1 to 100")));
        }
        let Some(path) = path.filter(|_| self.format.is_none()) else { return Ok(self) };
        let missing = || Error::invalid(format!("{} needs an extension: png, jpg, webp or pam", shown(path)));
        let extension = path.extension().ok_or_else(missing)?.to_string_lossy();
        Ok(self.format(extension.parse().map_err(|error: Error| error.at(Some(path), None))?))
    }
}

impl From<Format> for Output {
    fn from(format: Format) -> Self {
        Self::new().format(format)
    }
}

impl Picture {
    /// Writes a file in the format that its extension names, making its folder if need be. A failure
    /// leaves an older file as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        self.save_as(path, Output::new())
    }

    /// As [`save`](Self::save), with a format, a quality or a byte limit.
    pub fn save_as(&self, path: impl AsRef<Path>, output: impl Into<Output>) -> Result<()> {
        let path = path.as_ref();
        write_whole(path, &self.encode(output.into().resolved(Some(path))?)?)
    }

    /// A file's bytes.
    pub fn encode(&self, output: impl Into<Output>) -> Result<Vec<u8>> {
        let Encoded { mut head, raw } = self.encoded(output.into())?;
        raw.iter().for_each(|picture| head.extend_from_slice(&picture.straight()));
        Ok(head)
    }

    pub(crate) fn encoded(&self, output: Output) -> Result<Encoded> {
        let Output { format, quality, max_bytes } = output.resolved(None)?;
        let most = max_bytes.unwrap_or(u64::MAX);
        let best = quality.unwrap_or(if max_bytes.is_some() { 100 } else { DEFAULT_QUALITY });
        let fits = |bytes: &Vec<u8>| bytes.len() as u64 <= most;
        let whole = |bytes: Vec<u8>| Encoded { head: bytes, raw: None };
        let encoded = match format.unwrap_or(Format::Png) {
            Format::Pam => {
                let (width, height) = (self.width(), self.height());
                let head = format!(
                    "P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
                );
                Encoded { head: head.into_bytes(), raw: Some(self.clone()) }
            }
            Format::Png => match super::png::encode(self)? {
                quick if fits(&quick) => whole(quick),
                _ => whole(super::png::encode_smallest(self)?),
            },
            Format::Jpeg => whole(best_that_fits(best, fits, |quality| super::jpeg::encode(self, quality))?),
            Format::Webp => match quality.is_none().then(|| self.lossless_webp()).transpose()? {
                Some(lossless) if fits(&lossless) => whole(lossless),
                _ => whole(best_that_fits(best, fits, |quality| self.lossy_webp(quality))?),
            },
        };
        let least =
            (encoded.head.len() + encoded.raw.as_ref().map_or(0, |raw| raw.region().area() * 4)) as u64;
        if least > most {
            let advice = "use a smaller canvas or scale, or a lossy format: jpg or webp";
            return Err(unencodable(format!(
                "no quality fits in {most} bytes, for the smallest file takes {least}; {advice}"
            )));
        }
        Ok(encoded)
    }

    fn lossless_webp(&self) -> Result<Vec<u8>> {
        self.check_side("WebP", 16_383)?;
        let mut bytes = Vec::new();
        let encoder = WebPEncoder::new_lossless(&mut bytes);
        encoder
            .encode(&self.straight(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .map_err(unencodable)?;
        Ok(bytes)
    }

    #[cfg(feature = "lossy-webp")]
    fn lossy_webp(&self, quality: u8) -> Result<Vec<u8>> {
        self.check_side("WebP", 16_383)?;
        let rgba = self.straight();
        let bytes =
            webp::Encoder::from_rgba(&rgba, self.width(), self.height()).encode_simple(false, quality.into());
        bytes.map(|bytes| bytes.to_vec()).map_err(|cause| unencodable(format!("{cause:?}")))
    }

    #[cfg(not(feature = "lossy-webp"))]
    fn lossy_webp(&self, _quality: u8) -> Result<Vec<u8>> {
        Err(unencodable("lossy WebP needs the crate's \"lossy-webp\" feature"))
    }
}

/// A file in two parts, so that raw pixels reach a pipe without a copy.
pub(crate) struct Encoded {
    head: Vec<u8>,
    raw: Option<Picture>,
}

impl Encoded {
    pub fn write_to(&self, writer: &mut impl Write) -> std::io::Result<()> {
        writer.write_all(&self.head)?;
        self.raw.iter().try_for_each(|picture| writer.write_all(&picture.straight()))?;
        writer.flush()
    }
}

/// The file of the highest quality that fits, or else that of the lowest.
fn best_that_fits(
    best: u8,
    fits: impl Fn(&Vec<u8>) -> bool,
    encode: impl Fn(u8) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let mut kept = encode(best)?;
    let (mut fitting, mut too_large) = if fits(&kept) { (best, best + 1) } else { (0, best) };
    while too_large - fitting > 1 {
        let quality = (fitting + too_large) / 2;
        let bytes = encode(quality)?;
        *if fits(&bytes) { &mut fitting } else { &mut too_large } = quality;
        if fitting == quality || fitting == 0 {
            kept = bytes;
        }
    }
    Ok(kept)
}
