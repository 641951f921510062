//! Files' bytes to upright sRGB pixels.

mod color;
mod truncation;

use std::fmt::Display;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace};

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

/// Whether text that could be a colour ends like the path of a picture.
pub(crate) fn names_picture(text: &str) -> bool {
    ImageFormat::from_path(text).is_ok()
}

/// What a file tells before it is decoded.
#[derive(Clone, Copy)]
pub(super) struct Header {
    /// When upright.
    pub width: u32,
    pub height: u32,
    /// The most memory that decoding holds at once, with the file's own bytes.
    pub peak_bytes: u64,
}

impl Header {
    pub fn read(bytes: &[u8], name: &str, limits: &Limits) -> Result<Self> {
        let (format, mut decoder) = open(bytes, name, limits)?;
        let (width, height) = decoder.dimensions();
        let swaps_sides = matches!(
            orientation(&mut decoder),
            Orientation::Rotate90
                | Orientation::Rotate270
                | Orientation::Rotate90FlipH
                | Orientation::Rotate270FlipH
        );
        let per_pixel =
            peak_per_pixel(bytes, format, decoder.color_type()).max(if swaps_sides { 8 } else { 4 });
        // `image` makes its own copy of a JPEG.
        let file_bytes = bytes.len() as u64 * if format == ImageFormat::Jpeg { 2 } else { 1 };
        let peak_bytes = u64::from(width) * u64::from(height) * per_pixel + file_bytes;
        let (width, height) = if swaps_sides { (height, width) } else { (width, height) };
        Ok(Self { width, height, peak_bytes })
    }
}

/// Straight RGBA. `name` is for messages.
pub(crate) fn decode(bytes: &[u8], name: &str, limits: &Limits) -> Result<RgbaImage> {
    let (format, mut decoder) = open(bytes, name, limits)?;
    let ((width, height), orientation) = (decoder.dimensions(), orientation(&mut decoder));
    // Browsers, too, show a picture with an unreadable profile as sRGB.
    let profile =
        decoder.icc_profile().ok().flatten().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());

    let inks =
        profile.as_ref().filter(|p| p.color_space == DataColorSpace::Cmyk && format == ImageFormat::Jpeg);
    let rgba = match inks.and_then(|profile| color::from_inks(bytes, width, height, profile)) {
        Some(rgba) => rgba,
        None => {
            let mut rgba = read_rgba(decoder).map_err(|cause| undecodable(name, cause))?;
            profile.inspect(|profile| color::convert_to_srgb(&mut rgba, profile));
            rgba
        }
    };
    let mut picture = DynamicImage::ImageRgba8(rgba);
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// Refuses all that can be refused without decoding.
fn open<'a>(
    bytes: &'a [u8],
    name: &str,
    limits: &Limits,
) -> Result<(ImageFormat, impl ImageDecoder + use<'a>)> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| undecodable(name, "it is not a JPEG, PNG, WebP or GIF picture"))?;
    if truncation::is_cut_short(bytes, format) {
        return Err(undecodable(name, "the file is cut short"));
    }
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let mut decoder = decoder.map_err(|cause| undecodable(name, cause))?;
    let (width, height) = decoder.dimensions();
    limits.check_area(&format!("{name}, a picture"), width.into(), height.into())?;
    if width == 0 || height == 0 {
        return Err(undecodable(name, "it has no pixels"));
    }
    decoder.set_limits(image::Limits::no_limits()).map_err(|cause| undecodable(name, cause))?;
    Ok((format, decoder))
}

fn undecodable(name: &str, cause: impl Display) -> Error {
    Error::new(ErrorKind::Picture, format!("cannot decode {name}: {}", cause.to_string().trim()))
}

fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

/// The finished pixels, and what each decoder holds beside them.
fn peak_per_pixel(bytes: &[u8], format: ImageFormat, color: ColorType) -> u64 {
    let samples = u64::from(color.bytes_per_pixel());
    4 + match format {
        ImageFormat::Jpeg => {
            let mut decoder = zune_jpeg::JpegDecoder::new(Cursor::new(bytes));
            match decoder.decode_headers().ok().and_then(|()| decoder.info()) {
                Some(info) if info.components < 4 && !info.sof.is_progressive() => 0,
                // Every coefficient is kept until the last scan.
                info => 2 * info.map_or(4, |info| u64::from(info.components)),
            }
        }
        ImageFormat::WebP | ImageFormat::Gif => 5,
        _ if color.bytes_per_pixel() == color.channel_count() => 0,
        _ => samples,
    }
}

/// Samples of eight bits are widened where they lie, so that a photo is never in memory twice.
fn read_rgba(decoder: impl ImageDecoder) -> ImageResult<RgbaImage> {
    let widen: fn(&mut [u8]) = match decoder.color_type() {
        ColorType::L8 => |rgba| widen(rgba, |[grey]| [grey, grey, grey, 255]),
        ColorType::La8 => |rgba| widen(rgba, |[grey, alpha]| [grey, grey, grey, alpha]),
        ColorType::Rgb8 => |rgba| widen(rgba, |[red, green, blue]| [red, green, blue, 255]),
        _ => return Ok(DynamicImage::from_decoder(decoder)?.into_rgba8()),
    };
    let ((width, height), length) = (decoder.dimensions(), decoder.total_bytes() as usize);
    let mut rgba = RgbaImage::new(width, height);
    decoder.read_image(&mut rgba.as_mut()[..length])?;
    widen(&mut rgba);
    Ok(rgba)
}

/// Spreads pixels of `N` bytes, packed at the start of `rgba`, over all of it. Going backwards overwrites
/// only what has been read.
fn widen<const N: usize>(rgba: &mut [u8], to_rgba: impl Fn([u8; N]) -> [u8; 4]) {
    const BLOCK: usize = 4096;
    let (count, mut packed) = (rgba.len() / 4, Vec::new());
    for start in (0..count).step_by(BLOCK).rev() {
        let end = count.min(start + BLOCK);
        rgba[start * N..end * N].as_chunks().0.clone_into(&mut packed);
        for (pixel, &samples) in rgba[start * 4..end * 4].as_chunks_mut().0.iter_mut().zip(&packed) {
            *pixel = to_rgba(samples);
        }
    }
}
