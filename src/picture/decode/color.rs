//! Converts samples to sRGB, by a file's colour profile. moxcms does the conversions themselves.

use color::{ColorSpace, Srgb};
use image::{DynamicImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, RenderingIntent, TransformExecutor, TransformOptions};

use super::hdr::ToneMap;
use super::metadata::ColorEncoding;

/// This many samples are converted at a time, which bounds the working memory.
const BLOCK: usize = 1 << 16;
/// Multiplying by this takes a sample from eight bits to sixteen, so that 255 becomes 65,535.
const EIGHT_TO_SIXTEEN_BITS: u16 = 257;

impl ColorEncoding {
    /// Drops a profile that is for another kind of samples, as an editor may leave behind. An RGB profile also suits grey.
    pub fn for_samples(self, samples: DataColorSpace) -> Self {
        let fits = |profile: &ColorProfile| {
            profile.color_space == samples
                || (profile.color_space, samples) == (DataColorSpace::Rgb, DataColorSpace::Gray)
        };
        Self { profile: self.profile.filter(fits), ..self }
    }

    /// Converts samples of eight bits in place. A profile that moxcms cannot use leaves them as they are.
    pub fn convert(&self, rgba: &mut RgbaImage) {
        if self.narrow_range || self.profile.as_ref().is_some_and(ToneMap::is_needed) {
            let mut convert = self.deep_converter();
            let mut deep = Vec::new();
            for block in rgba.chunks_mut(BLOCK) {
                deep.clear();
                deep.extend(block.iter().map(|&sample| u16::from(sample) * EIGHT_TO_SIXTEEN_BITS));
                convert(&mut deep, block);
            }
        } else if let Some(profile) = &self.profile
            && let Ok(transform) = profile.create_transform_8bit(
                layout(profile),
                &ColorProfile::new_srgb(),
                Layout::Rgba,
                TransformOptions::default(),
            )
        {
            rgba.chunks_mut(BLOCK).for_each(|block| apply(&*transform, layout(profile), block));
        }
    }

    /// Converts samples of more than eight bits. Rounding them first would band the shadows of a linear or HDR picture.
    pub fn convert_deep(&self, picture: DynamicImage) -> RgbaImage {
        if self.profile.is_none() && !self.narrow_range {
            return picture.into_rgba8();
        }
        let mut convert = self.deep_converter();
        let mut rgba = RgbaImage::new(picture.width(), picture.height());
        for (y, row) in (0..).zip(rgba.chunks_mut(picture.width() as usize * 4)) {
            convert(&mut picture.crop_imm(0, y, picture.width(), 1).into_rgba16(), row);
        }
        rgba
    }

    /// Gives a function that converts RGBA of 16 bits, which it overwrites, to sRGB of eight bits.
    fn deep_converter(&self) -> impl FnMut(&mut [u16], &mut [u8]) {
        let tone_map = self.profile.as_ref().and_then(ToneMap::new);
        let transform = self.profile.as_ref().filter(|_| tone_map.is_none()).and_then(|profile| {
            let srgb = ColorProfile::new_srgb();
            let transform = profile.create_transform_16bit(
                layout(profile),
                &srgb,
                Layout::Rgba,
                TransformOptions::default(),
            );
            Some((transform.ok()?, layout(profile)))
        });
        move |deep, rgba| {
            if self.narrow_range {
                expand_narrow_range(deep);
            }
            if let Some(tone_map) = &tone_map {
                tone_map.apply(deep);
            }
            if let Some((transform, layout)) = &transform {
                apply(&**transform, *layout, deep);
            }
            for (level, &sample) in rgba.iter_mut().zip(&*deep) {
                *level = ((u32::from(sample) + 128) / u32::from(EIGHT_TO_SIXTEEN_BITS)) as u8;
            }
        }
    }
}

/// Stretches video's levels of 16 to 235 over the whole range, in RGBA of 16 bits.
fn expand_narrow_range(rgba: &mut [u16]) {
    for sample in rgba.chunks_exact_mut(4).flat_map(|pixel| &mut pixel[..3]) {
        *sample = ((f32::from(*sample) - 16.0 * 256.0) * (255.0 / 219.0)) as u16;
    }
}

/// Gives the channels that a transform from this profile takes.
fn layout(profile: &ColorProfile) -> Layout {
    if profile.color_space == DataColorSpace::Gray { Layout::GrayAlpha } else { Layout::Rgba }
}

/// Runs a transform on RGBA in place. The transform takes its input in this `layout`.
fn apply<T: Copy + Default>(transform: &dyn TransformExecutor<T>, layout: Layout, rgba: &mut [T]) {
    let source: Vec<T> = match layout {
        Layout::GrayAlpha => rgba.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[3]]).collect(),
        _ => rgba.to_vec(),
    };
    // A transform fails only on lengths that do not match.
    let _ = transform.transform(&source, rgba);
}

/// Gives a function that turns four inks into opaque sRGB in place, as a press profile says. It gives `None` if moxcms
/// cannot use the profile.
pub(crate) fn ink_converter(profile: &ColorProfile) -> Option<impl Fn(&mut [u8]) + use<>> {
    let srgb = ColorProfile::new_srgb();
    // Design programs show inks by the relative colorimetric table, which a profile need not have.
    let by_intent = |rendering_intent| {
        let options = TransformOptions { rendering_intent, ..Default::default() };
        profile.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgb, options).ok()
    };
    let transform = by_intent(RenderingIntent::RelativeColorimetric)
        .or_else(|| by_intent(RenderingIntent::Perceptual))?;

    // Black-point compensation: the darkest that the press prints becomes black, and white stays white.
    let mut darkest = [0; 3];
    transform.transform(&darkest_inks(profile), &mut darkest).ok()?;
    let linear = |sample: u16| Srgb::to_linear_srgb([f32::from(sample) / 65535.0; 3])[0];
    let [red, green, blue] = darkest.map(linear);
    // The black point is the luminance of those inks, but no lighter than middle grey (L* = 50).
    let black = (0.2126 * red + 0.7152 * green + 0.0722 * blue).min(0.184);
    let levels: Vec<u8> = (0..=u16::MAX)
        .map(|sample| (linear(sample) - black) / (1.0 - black))
        .map(|light| (Srgb::from_linear_srgb([light; 3])[0] * 255.0 + 0.5) as u8)
        .collect();

    Some(move |pixels: &mut [u8]| {
        for block in pixels.chunks_mut(BLOCK) {
            let inks: Vec<u16> = block.iter().map(|&ink| u16::from(ink) * EIGHT_TO_SIXTEEN_BITS).collect();
            let mut rgb = vec![0; block.len() / 4 * 3];
            let _ = transform.transform(&inks, &mut rgb);
            for (pixel, rgb) in block.as_chunks_mut().0.iter_mut().zip(rgb.as_chunks::<3>().0) {
                let [red, green, blue] = rgb.map(|sample| levels[usize::from(sample)]);
                *pixel = [red, green, blue, 255];
            }
        }
    })
}

/// Gives the inks with which a press prints black. Paper takes only so much ink, so they are seldom all four in full.
fn darkest_inks(press: &ColorProfile) -> [u16; 4] {
    let mut inks = [u16::MAX; 4];
    let options = TransformOptions { rendering_intent: RenderingIntent::Perceptual, ..Default::default() };
    if let Ok(separation) =
        ColorProfile::new_srgb().create_transform_16bit(Layout::Rgb, press, Layout::Rgba, options)
    {
        let _ = separation.transform(&[0; 3], &mut inks);
    }
    inks
}

/// Divides a picture's colours by its alpha.
pub(super) fn unpremultiply(picture: &mut DynamicImage) {
    fn divide<T: Copy + Into<f32>>(rgba: &mut [T], full: f32, round: impl Fn(f32) -> T) {
        for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            let gain = full / (*alpha).into().max(1e-6);
            *color = color.map(|sample| round(sample.into() * gain));
        }
    }
    match picture {
        DynamicImage::ImageRgba8(rgba) => divide(rgba, 255.0, |sample| (sample + 0.5) as u8),
        DynamicImage::ImageRgba16(rgba) => divide(rgba, 65535.0, |sample| (sample + 0.5) as u16),
        DynamicImage::ImageRgba32F(rgba) => divide(rgba, 1.0, |sample| sample),
        _ => {}
    }
}
