//! The layer's switches that change how all of its effects are drawn. Each follows a behaviour of Photoshop's.

use super::context::EffectInput;
use crate::error::Result;
use crate::paint::{Blend, LayerOps, PaintOp, PaintSource, Side};
use crate::picture::Canvas;

#[derive(Clone, Copy, Default)]
pub(crate) struct EffectOptions {
    /// If this is set, a picture grows from every painted pixel, and not from where its alpha crosses one half.
    pub faint_edges: bool,
    /// If this is set, overlays, satin and inner glows are part of the content when the content is blended.
    pub blend_interior: bool,
    /// If this is set, an operation whose blend mode has a neutral colour fades towards that colour, and not in alpha.
    pub fade_to_neutral: bool,
}

impl EffectOptions {
    /// Applies `fade_to_neutral` to an operation.
    pub(super) fn faded(self, op: PaintOp) -> PaintOp {
        PaintOp { fades: self.fade_to_neutral && Blend::WITH_NEUTRAL.contains(&op.blend), ..op }
    }
}

/// Paints the `interior` operations on the content's colours, so that the content's opacity and blend mode act on both.
pub(super) fn with_interior(
    content: PaintOp,
    interior: Vec<PaintOp>,
    input: &EffectInput<'_>,
) -> Result<PaintOp> {
    let region = input.visible.intersect(input.shape.bounds());
    if interior.is_empty() || region.is_empty() {
        return Ok(content);
    }
    let mut ops = vec![PaintOp::new(content.source.clone(), Side::Inside)];
    ops.extend(interior);
    let mut canvas = Canvas::clear(region);
    let shape = input.shape.coverage(region)?;
    LayerOps { shape, origin: input.origin, ..LayerOps::of(region, ops) }.apply(&mut canvas);
    Ok(PaintOp { source: PaintSource::MaskedPixels(canvas.finish()), ..content })
}
