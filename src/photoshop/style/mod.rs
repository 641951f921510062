//! Converts the descriptors of layer styles and fills into typed effects and paints.
//!
//! Numbers are rounded here, because people edit imported scenes. Whatever would not look as it does in
//! Photoshop gets a note. Older files spell an enum's value in four letters and newer ones spell it out, so
//! many matches take both.

mod bevel;
mod blending;
mod color;
mod contour;
mod converter;
mod effects;
mod gradient;
mod noise;
mod paint;
mod shadows;

pub(super) use blending::blend_mode;
pub(super) use color::{from_cmyk, from_hsb, from_lab, read_rgb};
pub(super) use converter::StyleContext;
pub(super) use gradient::{FULL_SCALE, GradientMixing, MAX_STOPS, mixed_stops};

use self::converter::StyleConverter;
use super::format::Descriptor;
use super::model::{DesignPaint, LayerBlending, LayerStyle, Notes, StylePreset, rounded};
use crate::photoshop::error::Result;

/// Converts the descriptor that holds all of a layer's effects.
pub(super) fn convert_effects(
    effects: &Descriptor,
    context: &StyleContext<'_>,
    notes: &mut Notes,
) -> Result<LayerStyle> {
    StyleConverter { context, notes }.layer_style(effects)
}

/// Converts a solid, gradient or pattern fill. Returns `None` for a pattern that cannot be drawn.
pub(super) fn convert_fill(
    fill: &Descriptor,
    context: &StyleContext<'_>,
    notes: &mut Notes,
) -> Result<Option<DesignPaint>> {
    StyleConverter { context, notes }.paint(fill)
}

/// Converts a style from a pack, which may have blending options beside its effects.
pub(super) fn convert_preset(preset: &Descriptor, context: StyleContext<'_>) -> Result<StylePreset> {
    let absent = Descriptor::default();
    let options = preset.object("blendOptions").unwrap_or(&absent);
    let mut notes = Notes::default();
    let mut converter = StyleConverter { context: &context, notes: &mut notes };
    let mode = converter.blend(options, "Md");
    converter.note_blending_options(options);

    let fill_opacity = options.fraction("fillOpacity", 1.0);
    let context = StyleContext {
        blend: mode,
        fill_opacity,
        blends_interior: options.is_on("blendInterior"),
        has_global_light: false,
        ..context
    };
    let style = convert_effects(preset.object("Lefx").unwrap_or(&absent), &context, &mut notes)?;
    let opacity = rounded(options.fraction("Opct", 1.0));
    let blending = LayerBlending { opacity, fill_opacity: rounded(fill_opacity), mode };
    Ok(StylePreset { blending, style, unsupported: notes })
}
