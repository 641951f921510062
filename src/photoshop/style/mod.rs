//! Layer styles and fills, from their descriptors to a scene's keys.
//!
//! People edit what this makes, so numbers are rounded and defaults are left out. What would not look as it does
//! in Photoshop gets a note.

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

pub(crate) use blending::blend_mode;
pub(crate) use color::{color, css_color};
pub(super) use converter::{Context, tidy};

use self::converter::Converter;
use super::format::Descriptor;
use crate::keys::Value;
use crate::paint::Blend;
use crate::photoshop::error::Result;

/// The layer keys for a root of effects: `effects`, and the switches that they need. Empty if there are none.
pub(super) fn effects(root: &Descriptor, context: &Context<'_>, notes: &mut Vec<String>) -> Result<Value> {
    Converter { context, notes }.layer_keys(root)
}

/// The paint for a solid, gradient or pattern fill.
pub(super) fn fill(fill: &Descriptor, context: &Context<'_>, notes: &mut Vec<String>) -> Result<Value> {
    Ok(Converter { context, notes }.paint(fill)?.unwrap_or_else(|| "transparent".into()))
}

/// The layer keys for a style from a pack, which may have blending options beside its effects.
pub(super) fn preset(style: &Descriptor, context: Context<'_>, notes: &mut Vec<String>) -> Result<Value> {
    let absent = Descriptor::default();
    let options = style.object("blendOptions").unwrap_or(&absent);
    let mut converter = Converter { context: &context, notes };
    let (blend, fill_opacity) = (converter.blend(options, "Md"), options.fraction("fillOpacity", 1.0));
    converter.note_blending_options(options);
    let blends_interior = options.flag("blendInterior") == Some(true);
    let context = Context { blend, fill_opacity, blends_interior, has_global_light: false, ..context };
    Ok(effects(style.object("Lefx").unwrap_or(&absent), &context, notes)?
        .unless("blend", blend, Blend::Normal)
        .unless("opacity", tidy(options.fraction("Opct", 1.0)), 1.0)
        .unless("fill_opacity", tidy(fill_opacity), 1.0))
}
