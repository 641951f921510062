//! Files' bytes to upright sRGB pixels.

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;

/// Whether text that could be a colour ends like the path of a picture.
pub(crate) fn names_picture(text: &str) -> bool {
    ImageFormat::from_path(text).is_ok()
}

/// Straight RGBA. `name` is for messages.
pub(crate) fn decode(bytes: &[u8], name: &str, limits: &Limits) -> Result<RgbaImage> {
    let failed = |cause: &dyn Display| {
        Error::new(ErrorKind::Picture, format!("cannot decode {name}: {}", cause.to_string().trim()))
    };
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| failed(&"it is not a JPEG, PNG, WebP or GIF picture"))?;
    if is_cut_short(bytes, format) {
        return Err(failed(&"the file is cut short"));
    }
    let mut decoder =
        ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(|e| failed(&e))?;
    let (width, height) = decoder.dimensions();
    limits.check_area(&format!("{name}, a picture"), width.into(), height.into())?;
    if width == 0 || height == 0 {
        return Err(failed(&"it has no pixels"));
    }
    decoder.set_limits(image::Limits::no_limits()).map_err(|e| failed(&e))?;
    let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
    // Browsers, too, show a picture with an unreadable profile as sRGB.
    let profile =
        decoder.icc_profile().ok().flatten().and_then(|icc| ColorProfile::new_from_slice(&icc).ok());

    let inks =
        profile.as_ref().filter(|p| p.color_space == DataColorSpace::Cmyk && format == ImageFormat::Jpeg);
    let rgba = match inks.and_then(|profile| from_inks(bytes, width, height, profile)) {
        Some(rgba) => rgba,
        None => {
            let mut rgba = DynamicImage::from_decoder(decoder).map_err(|e| failed(&e))?.into_rgba8();
            profile.inspect(|profile| convert_to_srgb(&mut rgba, profile));
            rgba
        }
    };
    let mut picture = DynamicImage::ImageRgba8(rgba);
    picture.apply_orientation(orientation);
    Ok(picture.into_rgba8())
}

/// These two decoders make up what is missing instead of failing.
fn is_cut_short(bytes: &[u8], format: ImageFormat) -> bool {
    match format {
        ImageFormat::Jpeg => !reaches_end_marker(bytes),
        ImageFormat::WebP => {
            bytes[4..].first_chunk().is_none_or(|size| u32::from_le_bytes(*size) as usize + 7 > bytes.len())
        }
        _ => false,
    }
}

/// Steps over each segment, since an embedded thumbnail has an end marker of its own.
fn reaches_end_marker(jpeg: &[u8]) -> bool {
    let mut at = 2;
    while let Some(skipped) = jpeg.get(at..).and_then(|rest| rest.iter().position(|&byte| byte == 0xff)) {
        at += skipped + 1;
        match jpeg[at..] {
            [0xd9, ..] => return true,
            [0xc0..=0xcf | 0xda..=0xfe, high, low, ..] => {
                at += 1 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => {}
        }
    }
    false
}

fn convert_to_srgb(rgba: &mut RgbaImage, profile: &ColorProfile) {
    let grey = profile.color_space == DataColorSpace::Gray;
    let layout = if grey { Layout::GrayAlpha } else { Layout::Rgba };
    let transform = profile.create_transform_8bit(
        layout,
        &ColorProfile::new_srgb(),
        Layout::Rgba,
        TransformOptions::default(),
    );
    let Some(transform) = transform.ok().filter(|_| grey || profile.color_space == DataColorSpace::Rgb)
    else {
        return;
    };
    let mut source = Vec::new();
    for block in rgba.chunks_mut(1 << 16) {
        source.clear();
        if grey {
            source.extend(block.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[3]]));
        } else {
            source.extend_from_slice(block);
        }
        // It fails only on lengths that do not match.
        let _ = transform.transform(&source, block);
    }
}

/// A CMYK JPEG through its press profile. `image` would hand over only a naive conversion.
fn from_inks(jpeg: &[u8], width: u32, height: u32, profile: &ColorProfile) -> Option<RgbaImage> {
    let options =
        DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(jpeg), options);
    decoder.decode_headers().ok()?;
    let stored =
        decoder.input_colorspace().filter(|space| matches!(space, ColorSpace::CMYK | ColorSpace::YCCK))?;
    decoder.set_options(options.jpeg_set_out_colorspace(stored));
    let mut inks = decoder.decode().ok()?;
    for pixel in inks.as_chunks_mut::<4>().0 {
        // Adobe stores every ink inverted, and YCCK codes the first three as if they were red, green and blue.
        let (luma, blue, red) =
            (f32::from(pixel[0]), f32::from(pixel[1]) - 128.0, f32::from(pixel[2]) - 128.0);
        let [c, m, y] = [luma + 1.402 * red, luma - 0.344_136 * blue - 0.714_136 * red, luma + 1.772 * blue]
            .map(|v| (v + 0.5) as u8);
        *pixel = if stored == ColorSpace::YCCK { [c, m, y, !pixel[3]] } else { pixel.map(|ink| !ink) };
    }
    let transform = profile.create_transform_8bit(
        Layout::Rgba,
        &ColorProfile::new_srgb(),
        Layout::Rgb,
        TransformOptions::default(),
    );
    let mut rgb = image::RgbImage::new(width, height);
    transform.ok()?.transform(&inks, &mut rgb).ok()?;
    Some(DynamicImage::ImageRgb8(rgb).into_rgba8())
}
