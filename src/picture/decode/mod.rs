//! Decodes a file's bytes to upright sRGB pixels.
//!
//! The image crate decodes the samples. This module refuses files that are cut short or too large before it does, and
//! afterwards applies the file's colour profile and its orientation.

mod apng;
mod color;
mod foreign;
mod hdr;
mod jpeg;
mod metadata;
mod tiff;
mod truncation;

#[cfg(feature = "photoshop")]
pub(crate) use self::color::ink_converter;
use std::borrow::Cow;
use std::fmt::Display;
use std::io::Cursor;

use image::codecs::png::PngDecoder;
use image::metadata::Orientation;
use image::{
    ColorType, DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader,
    ImageResult, RgbaImage,
};
use moxcms::DataColorSpace;

use crate::error::{Error, ErrorKind, Missing, Result};
use crate::limits::Limits;
use crate::platform::IS_CORE_MODULE;
use foreign::ForeignFormat;
use metadata::ColorEncoding;

const CUT_SHORT: &str = "the file is cut short";
const OTHER_TIFF: &str =
    "this kind of TIFF is not read. Save it as RGB, CMYK or grey without alpha, or as a PNG";

/// Reading a header may take this much memory to check that a JPEG's scans are whole. A larger file's scans are checked
/// only when it is decoded.
const MAX_PROBE_BYTES: u64 = 160 << 20;

/// Why a file cannot be decoded.
type Cause = Box<dyn std::error::Error>;

/// Whether text that could be a colour ends like the path of a picture, whether or not its format is read.
pub(crate) fn names_picture(text: &str) -> bool {
    let Some((_, extension)) = text.rsplit_once('.') else { return false };
    ImageFormat::from_path(text).is_ok()
        || ["svg", "svgz", "jpe"].iter().any(|known| known.eq_ignore_ascii_case(extension))
        || ForeignFormat::named(text).is_some()
}

/// What a file tells before it is decoded.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// The width in pixels, once the picture is upright.
    pub width: u32,
    /// The height in pixels, once the picture is upright.
    pub height: u32,
    /// The most memory that decoding holds at once, with the file's own bytes.
    pub peak_bytes: u64,
}

impl Header {
    /// Reads a file's size, and refuses a file that could not be decoded within `limits`. Errors call the file `name`.
    pub fn read(bytes: &[u8], name: &str, limits: &Limits) -> Result<Self> {
        let file = File::new(bytes, name)?;
        let mut decoder = file.decoder(limits)?;
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        let working = file.working_bytes(&decoder);
        if pixels * working <= MAX_PROBE_BYTES {
            file.check_scans()?;
        }
        let swaps_sides = matches!(
            orientation(&mut decoder),
            Orientation::Rotate90
                | Orientation::Rotate270
                | Orientation::Rotate90FlipH
                | Orientation::Rotate270FlipH
        );
        // Turning a picture by a quarter takes a second copy of it, after the decoder's memory is freed.
        let turning = if swaps_sides { 4 } else { 0 };
        let peak_bytes = pixels * (4 + working.max(turning)) + bytes.len() as u64 * file.copies();
        let (width, height) = if swaps_sides { (height, width) } else { (width, height) };
        Ok(Self { width, height, peak_bytes })
    }
}

/// Decodes a file to straight RGBA. Errors call the file `name`.
pub(crate) fn decode(bytes: &[u8], name: &str, limits: &Limits) -> Result<RgbaImage> {
    let file = File::new(bytes, name)?;
    let mut decoder = file.decoder(limits)?;
    file.check_scans()?;
    let orientation = orientation(&mut decoder);
    let mut picture = DynamicImage::from(file.read_srgb(decoder).map_err(|cause| undecodable(name, cause))?);
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// A file of a known format that is not plainly cut short.
struct File<'a> {
    /// The bytes are owned only if they had to be mended.
    bytes: Cow<'a, [u8]>,
    format: ImageFormat,
    /// Errors call the file by this name.
    name: &'a str,
}

impl<'a> File<'a> {
    fn new(bytes: &'a [u8], name: &'a str) -> Result<Self> {
        let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
        let foreign = match format {
            None => ForeignFormat::of(bytes, name),
            Some(ImageFormat::Tiff) => ForeignFormat::within_tiff(name),
            Some(_) => None,
        };
        if let Some(foreign) = foreign {
            return Err(undecodable(name, foreign.cause()));
        }
        let format = format
            .ok_or_else(|| undecodable(name, "it is not a JPEG, PNG, WebP, GIF, BMP or TIFF picture"))?;
        if IS_CORE_MODULE && !matches!(format, ImageFormat::Png | ImageFormat::Jpeg) {
            return Err(
                undecodable(name, "it needs the full module").lacking(Missing::Feature("picture-formats"))
            );
        }
        let whole = match format {
            ImageFormat::Jpeg => jpeg::with_end_marker(bytes),
            _ => (!truncation::is_cut_short(bytes, format)).then_some(bytes.into()),
        };
        Ok(Self { bytes: whole.ok_or_else(|| undecodable(name, CUT_SHORT))?, format, name })
    }

    /// Whether the file is a JPEG that came without an end marker.
    fn is_mended(&self) -> bool {
        matches!(self.bytes, Cow::Owned(_))
    }

    fn hides_default_image(&self) -> bool {
        self.format == ImageFormat::Png && apng::hides_default_image(&self.bytes)
    }

    /// Gives the number of copies of the file's bytes that decoding holds at once.
    fn copies(&self) -> u64 {
        // Mending a JPEG takes one more, and checking its scans another.
        if self.is_mended() { 3 } else { 1 }
    }

    /// Refuses a mended JPEG that lacks more than its end marker.
    fn check_scans(&self) -> Result<()> {
        if self.is_mended() && !jpeg::last_scan_is_whole(&self.bytes) {
            return Err(undecodable(self.name, CUT_SHORT));
        }
        Ok(())
    }

    /// Opens the format's decoder. The npm package's core module avoids `ImageReader`, which would bring in every format.
    fn open(&self) -> ImageResult<Box<dyn ImageDecoder + '_>> {
        let bytes = Cursor::new(&self.bytes[..]);
        Ok(match self.format {
            ImageFormat::Jpeg => Box::new(jpeg::Decoder::new(&self.bytes)?),
            _ if IS_CORE_MODULE => Box::new(PngDecoder::with_limits(bytes, image::Limits::default())?),
            format => Box::new(ImageReader::with_format(bytes, format).into_decoder()?),
        })
    }

    /// Opens the format's decoder, and holds the picture's size against `limits`, which replace the image crate's own.
    fn decoder(&self, limits: &Limits) -> Result<impl ImageDecoder> {
        let name = self.name;
        let mut decoder = self.open().map_err(|cause| match cause {
            ImageError::Unsupported(_) if self.format == ImageFormat::Tiff => undecodable(name, OTHER_TIFF),
            _ => undecodable(name, cause),
        })?;
        let (width, height) = decoder.dimensions();
        limits.check_area(&format!("{name}, a picture"), width.into(), height.into())?;
        if width == 0 || height == 0 {
            return Err(undecodable(name, "it has no pixels"));
        }
        decoder.set_limits(image::Limits::no_limits()).map_err(|cause| undecodable(name, cause))?;
        Ok(decoder)
    }

    /// Gives the bytes that the decoder holds for each pixel, beside the finished four.
    fn working_bytes(&self, decoder: &impl ImageDecoder) -> u64 {
        let color = decoder.color_type();
        let deep = if is_deep(color) { color.bytes_per_pixel().into() } else { 0 };
        match self.format {
            ImageFormat::Jpeg => jpeg::coefficient_bytes(&self.bytes),
            ImageFormat::WebP | ImageFormat::Gif => 5,
            ImageFormat::Tiff => deep + u64::from(decoder.original_color_type().bits_per_pixel().div_ceil(8)),
            ImageFormat::Png if self.hides_default_image() => 4,
            _ => deep,
        }
    }

    /// Tells whether the file's samples are grey, RGB or CMYK.
    fn samples(&self, decoder: &impl ImageDecoder) -> DataColorSpace {
        match decoder.original_color_type() {
            ExtendedColorType::Cmyk8 | ExtendedColorType::Cmyk16 => DataColorSpace::Cmyk,
            _ if self.format == ImageFormat::Jpeg && jpeg::ink_coding(&self.bytes).is_some() => {
                DataColorSpace::Cmyk
            }
            _ if decoder.color_type().has_color() => DataColorSpace::Rgb,
            _ => DataColorSpace::Gray,
        }
    }

    /// Decodes the samples, and converts them to sRGB by the file's profile.
    fn read_srgb(&self, mut decoder: impl ImageDecoder) -> Result<RgbaImage, Cause> {
        let samples = self.samples(&decoder);
        let color = decoder.color_type();
        let mut encoding = ColorEncoding::of(&self.bytes, self.format, &mut decoder).for_samples(samples);
        let press = encoding.profile.take_if(|_| samples == DataColorSpace::Cmyk);
        if let Some(convert) = press.as_ref().and_then(color::ink_converter) {
            let mut pixels = self.read_inks(decoder.dimensions())?;
            convert(&mut pixels);
            return Ok(pixels);
        }
        let mut picture = if self.hides_default_image() {
            apng::first_frame(&self.bytes)?.into()
        } else if is_deep(color) {
            DynamicImage::from_decoder(decoder)?
        } else {
            self.read_rgba(decoder)?.into()
        };
        if self.format == ImageFormat::Tiff && tiff::is_premultiplied(&self.bytes) {
            color::unpremultiply(&mut picture);
        }
        Ok(match picture {
            DynamicImage::ImageRgba8(mut rgba) => {
                encoding.convert(&mut rgba);
                rgba
            }
            deep => encoding.convert_deep(deep),
        })
    }

    /// Reads the four inks of a CMYK file. The image crate would hand over only RGB, converted without the profile.
    fn read_inks(&self, (width, height): (u32, u32)) -> Result<RgbaImage, Cause> {
        let mut inks = RgbaImage::new(width, height);
        match jpeg::ink_coding(&self.bytes) {
            Some(coding) => jpeg::read_inks(&self.bytes, coding, &mut inks)?,
            None => tiff::read_inks(&self.bytes, &mut inks)?,
        }
        Ok(inks)
    }

    /// Reads samples of eight bits as RGBA. They are widened where they lie, so that a photo is never in memory twice.
    fn read_rgba(&self, decoder: impl ImageDecoder) -> Result<RgbaImage, Cause> {
        let (width, height) = decoder.dimensions();
        let color = decoder.color_type();
        let length = decoder.total_bytes();
        let mut rgba = RgbaImage::new(width, height);
        decoder.read_image(&mut rgba.as_mut()[..length as usize])?;
        match color {
            ColorType::L8 => widen(&mut rgba, |[grey]| [grey, grey, grey, 255]),
            ColorType::La8 => widen(&mut rgba, |[grey, alpha]| [grey, grey, grey, alpha]),
            ColorType::Rgb8 => widen(&mut rgba, |[red, green, blue]| [red, green, blue, 255]),
            _ => {}
        }
        Ok(rgba)
    }
}

fn undecodable(name: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::Picture, format!("cannot decode {name}: {}", cause.to_string().trim()))
}

fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

/// Whether a sample has more than eight bits.
fn is_deep(color: ColorType) -> bool {
    color.bytes_per_pixel() > color.channel_count()
}

/// Spreads pixels of `N` bytes, packed at the start of `rgba`, over all of it. Going backwards overwrites
/// only what has been read.
fn widen<const N: usize>(rgba: &mut [u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
    /// This many pixels are copied aside at a time, so that the loop over them can run forwards and vectorise.
    const BLOCK: usize = 4096;
    let count = rgba.len() / 4;
    let mut packed = Vec::new();
    for start in (0..count).step_by(BLOCK).rev() {
        let end = count.min(start + BLOCK);
        rgba[start * N..end * N].as_chunks().0.clone_into(&mut packed);
        for (pixel, &samples) in rgba[start * 4..end * 4].as_chunks_mut().0.iter_mut().zip(&packed) {
            *pixel = to_rgba(samples);
        }
    }
}
