//! Encodes pictures and saves them, and searches for the best quality that fits a limit on bytes.

use std::io::Write;
use std::path::Path;

use image::codecs::webp::WebPEncoder;

use super::jpeg::{self, JpegCache, Settings};
use super::output::{Format, Output, Subsampling};
use super::pixels::{Picture, unencodable};
use super::png;
use crate::error::Result;
use crate::files::write_whole;

/// A lossy file has this quality unless the user gives one, or a limit on bytes.
const DEFAULT_QUALITY: u8 = 90;
/// From this quality up, colour keeps its full resolution, and coloured letters their sharp edges.
const FULL_COLOR_FROM: u8 = 90;
/// A WebP file holds at most this many pixels a side.
const MAX_WEBP_SIDE: u32 = 16_383;
/// libwebp tries this hard to shrink a lossless file, from 0 to 100. This is its own default.
const LOSSLESS_WEBP_EFFORT: u8 = 75;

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
        self.encoded(output.into(), None).map(Encoded::into_bytes)
    }

    /// Encodes the picture. A `cache` makes a series of similar JPEG files quicker.
    pub(crate) fn encoded(&self, output: Output, mut cache: Option<&mut JpegCache>) -> Result<Encoded> {
        let Output { format, quality, max_bytes, subsampling, smallest } = output.resolved(None)?;
        let format = format.unwrap_or(Format::Png);
        let best_quality = quality.unwrap_or(if max_bytes.is_some() { 100 } else { DEFAULT_QUALITY });
        let max_bytes = max_bytes.unwrap_or(u64::MAX);
        let fits = |bytes: &[u8]| bytes.len() as u64 <= max_bytes;

        let mut raw = None;
        let head = match format {
            Format::Pam => {
                raw = Some(self.clone());
                self.pam_header().into_bytes()
            }
            Format::Png => {
                let quick = png::encode(self)?;
                if fits(&quick) && !smallest {
                    quick
                } else {
                    std::cmp::min_by_key(png::encode_slowly(self)?, quick, Vec::len)
                }
            }
            Format::Jpeg => best_that_fits(best_quality, fits, |quality| {
                jpeg::encode(self, jpeg_settings(quality, subsampling), cache.as_deref_mut())
            })?,
            Format::Webp => {
                let lossless = if quality.is_none() { Some(self.lossless_webp(smallest)?) } else { None };
                match lossless {
                    Some(lossless) if fits(&lossless) => lossless,
                    _ => best_that_fits(best_quality, fits, |quality| self.through_libwebp(false, quality))?,
                }
            }
        };

        let encoded = Encoded { head, raw };
        let length = encoded.length();
        if length > max_bytes {
            let is_lossy = matches!(format, Format::Jpeg | Format::Webp);
            let other = if is_lossy { "" } else { ", or a lossy format: jpg or webp" };
            return Err(unencodable(format!(
                "no quality fits in {max_bytes} bytes, for the smallest file takes {length}; use a smaller canvas or scale{other}"
            )));
        }
        Ok(encoded)
    }

    fn pam_header(&self) -> String {
        let (width, height) = (self.width(), self.height());
        format!("P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n")
    }

    /// The image crate's encoder is quick, and libwebp's makes the `smallest` files.
    fn lossless_webp(&self, smallest: bool) -> Result<Vec<u8>> {
        if smallest && cfg!(feature = "lossy-webp") {
            return self.through_libwebp(true, LOSSLESS_WEBP_EFFORT);
        }
        self.check_side("WebP", MAX_WEBP_SIDE)?;
        let mut bytes = Vec::new();
        let encoder = WebPEncoder::new_lossless(&mut bytes);
        encoder
            .encode(&self.straight(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .map_err(unencodable)?;
        Ok(bytes)
    }

    /// Encodes the picture with libwebp. For a lossless file, `quality` is the effort.
    #[cfg(feature = "lossy-webp")]
    fn through_libwebp(&self, lossless: bool, quality: u8) -> Result<Vec<u8>> {
        self.check_side("WebP", MAX_WEBP_SIDE)?;
        let rgba = self.straight();
        let bytes = webp::Encoder::from_rgba(&rgba, self.width(), self.height())
            .encode_simple(lossless, quality.into());
        bytes.map(|bytes| bytes.to_vec()).map_err(|cause| unencodable(format!("{cause:?}")))
    }

    #[cfg(not(feature = "lossy-webp"))]
    fn through_libwebp(&self, _lossless: bool, _quality: u8) -> Result<Vec<u8>> {
        let error = unencodable("lossy WebP needs the \"lossy-webp\" feature");
        Err(error.lacking(crate::error::Missing::Feature("lossy-webp")))
    }
}

/// A file in two parts, so that raw pixels reach a pipe without a copy.
pub(crate) struct Encoded {
    /// The whole file, unless there are `raw` pixels.
    head: Vec<u8>,
    /// A picture whose straight RGBA follows the head.
    raw: Option<Picture>,
}

impl Encoded {
    /// The file's length in bytes.
    fn length(&self) -> u64 {
        let raw_bytes = self.raw.as_ref().map_or(0, |picture| picture.region().area() * 4);
        (self.head.len() + raw_bytes) as u64
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if let Some(picture) = &self.raw {
            self.head.extend_from_slice(&picture.straight());
        }
        self.head
    }

    pub fn write_to(&self, writer: &mut impl Write) -> std::io::Result<()> {
        writer.write_all(&self.head)?;
        if let Some(picture) = &self.raw {
            writer.write_all(&picture.straight())?;
        }
        writer.flush()
    }
}

/// Settles the subsampling, whose default depends on the quality.
fn jpeg_settings(quality: u8, subsampling: Option<Subsampling>) -> Settings {
    let usual = if quality >= FULL_COLOR_FROM { Subsampling::Yuv444 } else { Subsampling::Yuv420 };
    let ratio = match subsampling.unwrap_or(usual) {
        Subsampling::Yuv444 => [1, 1],
        Subsampling::Yuv422 => [2, 1],
        Subsampling::Yuv420 => [2, 2],
    };
    Settings { quality, ratio }
}

/// Gives the file of the highest quality up to `best` that fits, by bisection. If none fits, it gives that of the lowest.
fn best_that_fits(
    best: u8,
    fits: impl Fn(&[u8]) -> bool,
    mut encode: impl FnMut(u8) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let mut kept = encode(best)?;
    if fits(&kept) {
        return Ok(kept);
    }
    // No file has the quality 0, so that means that none has fitted yet.
    let mut fitting = 0;
    let mut too_large = best;
    while too_large - fitting > 1 {
        let quality = (fitting + too_large) / 2;
        let bytes = encode(quality)?;
        if fits(&bytes) {
            fitting = quality;
            kept = bytes;
        } else {
            too_large = quality;
            if fitting == 0 {
                kept = bytes;
            }
        }
    }
    Ok(kept)
}
