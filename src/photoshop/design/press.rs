//! Converts a CMYK document's inks to sRGB.
//!
//! Photoshop blends inks, and converts the result. Here each layer is converted, and then blends in sRGB. The two agree
//! wherever one layer simply covers another, so only a layer that mixes with what is below it gets a note.

use moxcms::{ColorProfile, DataColorSpace};

use crate::geometry::Region;
use crate::photoshop::model::{
    DesignLayer, DesignMask, DesignPaint, EffectKind, LayerBlending, LayerContent, LayerEffect, PlacedPixels,
    StrokeEffect,
};
use crate::photoshop::style::from_cmyk;
use crate::picture::ink_converter;

/// A layer gets a note if it is see-through on more than this share of the canvas.
const MAX_SOFT_SHARE: f64 = 0.01;

/// Turns pixels of four inks, in which 255 is full ink, into opaque sRGB in place.
type InkConverter = Box<dyn Fn(&mut [u8])>;

/// The printing press that a document's inks are meant for.
pub(super) struct Press {
    /// A file that has no usable profile has none.
    by_profile: Option<InkConverter>,
}

impl Press {
    pub fn new(icc: Option<&[u8]>) -> Self {
        let profile = icc.and_then(|icc| ColorProfile::new_from_slice(icc).ok());
        let converter = profile.filter(|profile| profile.color_space == DataColorSpace::Cmyk);
        let converter = converter.as_ref().and_then(ink_converter);
        Self { by_profile: converter.map(|convert| Box::new(convert) as InkConverter) }
    }

    pub fn has_profile(&self) -> bool {
        self.by_profile.is_some()
    }

    /// Turns pixels of four inks, in which 255 is full ink, into opaque sRGB in place.
    pub fn convert(&self, pixels: &mut [[u8; 4]]) {
        // Designs are mostly flat, so each run of one colour is converted once.
        let mut colors: Vec<_> = pixels.chunk_by(PartialEq::eq).map(|run| run[0]).collect();
        if let Some(convert) = &self.by_profile {
            convert(colors.as_flattened_mut());
        } else {
            for color in &mut colors {
                let [red, green, blue] = from_cmyk(color.map(|ink| f64::from(ink) / 255.0));
                *color = [red, green, blue, 1.0].map(to_level);
            }
        }
        for (run, color) in pixels.chunk_by_mut(PartialEq::eq).zip(colors) {
            run.fill(color);
        }
    }

    /// Converts one colour. Its inks and its channels run from 0 to 1.
    pub fn convert_color(&self, inks: [f64; 4]) -> [f64; 3] {
        let mut pixels = [inks.map(to_level)];
        self.convert(&mut pixels);
        let [[red, green, blue, _alpha]] = pixels;
        [red, green, blue].map(|level| f64::from(level) / 255.0)
    }
}

fn to_level(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

/// Notes a layer of a CMYK document whose look depends on how inks mix.
pub(super) fn note_mixed_inks(layer: &mut DesignLayer, canvas: Region) {
    let pixels = match &layer.content {
        LayerContent::Picture(pixels) => Some(pixels),
        LayerContent::Shape(shape) => shape.stored.as_ref().map(|stored| &stored.pixels),
        LayerContent::Text(text) => text.stored.as_ref().map(|stored| &stored.pixels),
        _ => None,
    };
    let mask = if let Some(DesignMask::Alpha(mask)) = &layer.mask { Some(mask) } else { None };
    let is_soft = |pixels: &PlacedPixels| soft_area(pixels) as f64 > MAX_SOFT_SHARE * canvas.area() as f64;
    if layer.blending != LayerBlending::NORMAL
        || !layer.style.effects.iter().all(only_covers)
        || pixels.into_iter().chain(mask).any(is_soft)
    {
        layer
            .unsupported
            .add("it blends as RGB colours do, and not as inks, so it may look a little different");
    }
}

/// Counts the pixels that are clearly neither opaque nor clear.
fn soft_area(pixels: &PlacedPixels) -> usize {
    let in_row = |y| pixels.picture.row(y).iter().filter(|[.., alpha]| (16..240).contains(alpha)).count();
    (0..pixels.region.height()).map(in_row).sum()
}

/// Returns whether an effect has one colour, which hides what is below it.
fn only_covers(effect: &LayerEffect) -> bool {
    let has_one_color = matches!(
        effect.kind,
        EffectKind::Overlay(DesignPaint::Solid(_))
            | EffectKind::Stroke(StrokeEffect { paint: DesignPaint::Solid(_), .. })
    );
    has_one_color && effect.opacity == 1.0 && !effect.may_blend()
}
