//! From a document's own colours to sRGB.

use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};

use crate::photoshop::format::Header;

/// A document's colour space, where that is not sRGB.
pub(super) struct Profile {
    shallow: Arc<dyn TransformExecutor<u8> + Send + Sync>,
    deep: Arc<dyn TransformExecutor<u16> + Send + Sync>,
    grey: bool,
}

impl Profile {
    /// `None` if colours can stay as they are. As for pictures, an unreadable profile counts as sRGB.
    pub fn read(icc: &[u8], header: Header) -> Option<Self> {
        let (own, srgb) = (ColorProfile::new_from_slice(icc).ok()?, ColorProfile::new_srgb());
        let grey = own.color_space == DataColorSpace::Gray;
        if if grey { !header.is_grey } else { own.color_space != DataColorSpace::Rgb } {
            return None;
        }
        let (layout, options) =
            (if grey { Layout::GrayAlpha } else { Layout::Rgba }, TransformOptions::default());
        let profile = Self {
            shallow: own.create_transform_8bit(layout, &srgb, Layout::Rgba, options).ok()?,
            deep: own.create_transform_16bit(layout, &srgb, Layout::Rgba, options).ok()?,
            grey,
        };
        (!profile.is_srgb()).then_some(profile)
    }

    /// Most files carry sRGB itself, and converting from it would only add rounding.
    fn is_srgb(&self) -> bool {
        let ramps = (0..=255).step_by(15).flat_map(|level| {
            let colors = [[level, level, level, 255], [level, 60, 200, 255], [200, level, 60, 255]];
            colors.into_iter().take(if self.grey { 1 } else { 3 })
        });
        let before: Vec<[u8; 4]> = ramps.collect();
        let mut after = before.clone();
        self.convert(&mut after);
        before.as_flattened().iter().zip(after.as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1)
    }

    pub fn convert(&self, pixels: &mut [[u8; 4]]) {
        self.apply(&*self.shallow, pixels);
    }

    pub fn convert_deep(&self, pixels: &mut [[u16; 4]]) {
        self.apply(&*self.deep, pixels);
    }

    /// Channels from 0 to 1.
    pub fn color(&self, [red, green, blue]: [f64; 3]) -> [f64; 3] {
        let own =
            if self.grey { [0.3 * red + 0.59 * green + 0.11 * blue; 4] } else { [red, green, blue, 1.0] };
        let mut pixel = [own.map(|channel| (channel * 65535.0).round() as u16)];
        self.convert_deep(&mut pixel);
        [0, 1, 2].map(|channel| f64::from(pixel[0][channel]) / 65535.0)
    }

    fn apply<T: Copy + Default>(&self, transform: &dyn TransformExecutor<T>, pixels: &mut [[T; 4]]) {
        let source: Vec<T> = match self.grey {
            true => pixels.iter().flat_map(|pixel| [pixel[0], pixel[3]]).collect(),
            false => pixels.as_flattened().to_vec(),
        };
        // It fails only on lengths that do not match.
        let _ = transform.transform(&source, pixels.as_flattened_mut());
    }
}
