//! Pixels to files.

use std::io::Write;
use std::path::Path;

use image::codecs::webp::WebPEncoder;

use super::jpeg::{self, JpegCache, Settings};
use super::output::{Format, Output, Subsampling};
use super::pixels::{Picture, unencodable};
use super::png;
use crate::error::Result;
use crate::files::write_whole;

const DEFAULT_QUALITY: u8 = 90;
/// From this quality up, colour keeps its full resolution, and coloured letters their sharp edges.
const FULL_COLOR_FROM: u8 = 90;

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

    pub(crate) fn encoded(&self, output: Output, mut cache: Option<&mut JpegCache>) -> Result<Encoded> {
        let Output { format, quality, max_bytes, subsampling, smallest } = output.resolved(None)?;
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
            Format::Png => match png::encode(self)? {
                quick if fits(&quick) && !smallest => whole(quick),
                quick => whole(std::cmp::min_by_key(png::encode_slowly(self)?, quick, Vec::len)),
            },
            Format::Jpeg => whole(best_that_fits(best, fits, |quality| {
                jpeg::encode(self, jpeg_settings(quality, subsampling), cache.as_deref_mut())
            })?),
            Format::Webp => match quality.is_none().then(|| self.lossless_webp(smallest)).transpose()? {
                Some(lossless) if fits(&lossless) => whole(lossless),
                _ => whole(best_that_fits(best, fits, |quality| self.through_libwebp(false, quality))?),
            },
        };
        let least =
            (encoded.head.len() + encoded.raw.as_ref().map_or(0, |raw| raw.region().area() * 4)) as u64;
        if least > most {
            let is_lossy = matches!(format, Some(Format::Jpeg | Format::Webp));
            let other = if is_lossy { "" } else { ", or a lossy format: jpg or webp" };
            return Err(unencodable(format!(
                "no quality fits in {most} bytes, for the smallest file takes {least}; use a smaller canvas or scale{other}"
            )));
        }
        Ok(encoded)
    }

    fn lossless_webp(&self, smallest: bool) -> Result<Vec<u8>> {
        if smallest && cfg!(feature = "lossy-webp") {
            return self.through_libwebp(true, 75);
        }
        self.check_side("WebP", 16_383)?;
        let mut bytes = Vec::new();
        let encoder = WebPEncoder::new_lossless(&mut bytes);
        encoder
            .encode(&self.straight(), self.width(), self.height(), image::ExtendedColorType::Rgba8)
            .map_err(unencodable)?;
        Ok(bytes)
    }

    /// For a lossless file, `quality` is the effort.
    #[cfg(feature = "lossy-webp")]
    fn through_libwebp(&self, lossless: bool, quality: u8) -> Result<Vec<u8>> {
        self.check_side("WebP", 16_383)?;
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
    head: Vec<u8>,
    raw: Option<Picture>,
}

impl Encoded {
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.raw.iter().for_each(|picture| self.head.extend_from_slice(&picture.straight()));
        self.head
    }

    pub fn write_to(&self, writer: &mut impl Write) -> std::io::Result<()> {
        writer.write_all(&self.head)?;
        self.raw.iter().try_for_each(|picture| writer.write_all(&picture.straight()))?;
        writer.flush()
    }
}

fn jpeg_settings(quality: u8, subsampling: Option<Subsampling>) -> Settings {
    let usual = if quality >= FULL_COLOR_FROM { Subsampling::Yuv444 } else { Subsampling::Yuv420 };
    let ratio = match subsampling.unwrap_or(usual) {
        Subsampling::Yuv444 => [1, 1],
        Subsampling::Yuv422 => [2, 1],
        Subsampling::Yuv420 => [2, 2],
    };
    Settings { quality, ratio }
}

/// The file of the highest quality that fits, or else that of the lowest.
fn best_that_fits(
    best: u8,
    fits: impl Fn(&Vec<u8>) -> bool,
    mut encode: impl FnMut(u8) -> Result<Vec<u8>>,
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
