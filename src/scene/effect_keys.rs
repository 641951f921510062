//! The keys that act on all of a layer's effects, or of a span's.

use super::layer::{Group, Image, Shape};
use super::text::{Span, Text};
use crate::effect::{EffectOptions, EffectSpecs};
use crate::error::Result;
use crate::keys::{Flag, Reader, Scale, Table, Value, keys};

keys!(pub(crate) struct EffectKeys for [Text, Image, Shape, Group, Span] {
    /// Multiplies every length in `effects`, which are usually the style's, and none in `extra_effects`.
    style_scale(number): Scale = "1",
    /// Strokes, spreads and an inner chisel start from every painted pixel of a picture or a group, however faint, as in Photoshop.
    faint_edges(bool): Flag = "false",
    /// Overlays, satin and inner glows join the content, and so take its `blend` and `fill_opacity`.
    blend_interior(bool): Flag = "false",
    /// Where the burns, the dodges, vivid and linear light, hard mix and difference are weak, their colour fades to one that changes nothing, as in Photoshop. It acts on effects and on `fill_opacity`.
    fade_to_neutral(bool): Flag = "false",
});

/// Reads the effects of a layer or a span, together with the keys that act on all of them.
pub(crate) fn read_effects(table: &Value, reader: &Reader<'_>) -> Result<EffectSpecs> {
    let EffectKeys { style_scale, faint_edges, blend_interior, fade_to_neutral } =
        EffectKeys::read(table, reader)?;
    let options = EffectOptions { faint_edges, blend_interior, fade_to_neutral };
    EffectSpecs::read(table, reader, style_scale, options)
}
