//! Converting a file's colours to sRGB.

use std::io::Cursor;

use image::{DynamicImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

pub(super) fn convert_to_srgb(rgba: &mut RgbaImage, profile: &ColorProfile) {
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
pub(super) fn from_inks(jpeg: &[u8], width: u32, height: u32, profile: &ColorProfile) -> Option<RgbaImage> {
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
