//! Converts a document's colours to sRGB, by its ICC profile.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};

use crate::photoshop::format::PsdHeader;

/// The transforms from a document's colour space to sRGB. They take and give straight RGBA.
pub(super) struct DocumentProfile {
    transform_8_bit: Arc<dyn TransformExecutor<u8> + Send + Sync>,
    transform_16_bit: Arc<dyn TransformExecutor<u16> + Send + Sync>,
    /// Whether the profile is a grey one, whose transforms read only each pixel's red and its alpha.
    is_grey: bool,
}

impl DocumentProfile {
    /// Returns `None` if the colours can stay as they are. As in other pictures, a profile that cannot be
    /// read or does not suit the document counts as sRGB.
    pub fn read(icc: &[u8], header: PsdHeader) -> Option<Self> {
        let source = ColorProfile::new_from_slice(icc).ok()?;
        let (is_grey, layout) = match source.color_space {
            DataColorSpace::Gray if header.is_grey => (true, Layout::GrayAlpha),
            DataColorSpace::Rgb => (false, Layout::Rgba),
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        let options = TransformOptions::default();
        let profile = Self {
            transform_8_bit: source.create_transform_8bit(layout, &srgb, Layout::Rgba, options).ok()?,
            transform_16_bit: source.create_transform_16bit(layout, &srgb, Layout::Rgba, options).ok()?,
            is_grey,
        };
        (!profile.is_srgb()).then_some(profile)
    }

    /// Returns whether the profile moves no colour of a few ramps by more than one level. Most files carry
    /// sRGB itself, and converting from that would only add rounding errors.
    fn is_srgb(&self) -> bool {
        let mut probes = Vec::new();
        for level in (0..=255).step_by(15) {
            probes.push([level, level, level, 255]);
            if !self.is_grey {
                probes.extend([[level, 60, 200, 255], [200, level, 60, 255]]);
            }
        }
        let mut converted = probes.clone();
        self.convert_8_bit(&mut converted);
        probes.as_flattened().iter().zip(converted.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    }

    pub fn convert_8_bit(&self, pixels: &mut [[u8; 4]]) {
        self.apply(&*self.transform_8_bit, pixels);
    }

    pub fn convert_16_bit(&self, pixels: &mut [[u16; 4]]) {
        self.apply(&*self.transform_16_bit, pixels);
    }

    /// Converts one colour, whose channels run from 0 to 1. In a grey document, only the colour's luma
    /// counts.
    pub fn convert_color(&self, [red, green, blue]: [f64; 3]) -> [f64; 3] {
        const FULL: f64 = u16::MAX as f64;
        let luma = 0.3 * red + 0.59 * green + 0.11 * blue;
        let source = if self.is_grey { [luma; 4] } else { [red, green, blue, 1.0] };
        let mut pixels = [source.map(|channel| (channel * FULL).round() as u16)];
        self.convert_16_bit(&mut pixels);
        let [[red, green, blue, _alpha]] = pixels;
        [red, green, blue].map(|channel| f64::from(channel) / FULL)
    }

    fn apply<T: Copy + Default>(&self, transform: &dyn TransformExecutor<T>, pixels: &mut [[T; 4]]) {
        let source: Vec<T> = if self.is_grey {
            pixels.iter().flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect()
        } else {
            pixels.as_flattened().to_vec()
        };
        // A transform fails only if its two buffers hold different numbers of pixels, and these do not.
        let _ = transform.transform(&source, pixels.as_flattened_mut());
    }
}
