//! The switches that change how all of a layer's effects are drawn.

use super::context::EffectInput;
use super::declare::{Draw, EffectSpec, Reach};
use crate::error::Result;
use crate::keys::Em;
use crate::paint::{Blend, LayerOps, PaintOp, PaintSource, Side};
use crate::picture::Canvas;

#[derive(Clone, Copy, Default)]
pub(crate) struct EffectOptions {
    /// Whether pixels are grown from every painted one, and not from where they cross one half.
    pub faint_edges: bool,
    /// Whether overlays, satin and inner glows are part of the content when that is blended.
    pub blend_interior: bool,
    pub fade_to_neutral: bool,
}

impl EffectOptions {
    pub(super) fn faded(self, op: PaintOp) -> PaintOp {
        PaintOp { fades: self.fade_to_neutral && Blend::WITH_NEUTRAL.contains(&op.blend), ..op }
    }
}

/// An effect whose em is a multiple of its layer's.
pub(super) struct Scaled(pub Box<dyn EffectSpec>, pub f64);

impl EffectSpec for Scaled {
    fn resolved(&self, em: Em<'_>) -> Result<Box<dyn Draw>> {
        self.0.resolved(em.times(self.1))
    }

    fn reach_at(&self, em: f64) -> Reach {
        self.0.reach_at(em * self.1)
    }
}

/// The content with `interior` painted on it, before its own opacity and blend mode act.
pub(super) fn with_interior(
    content: PaintOp,
    interior: Vec<PaintOp>,
    input: &EffectInput<'_>,
) -> Result<PaintOp> {
    let region = input.visible.intersect(input.shape.bounds());
    if interior.is_empty() || region.is_empty() {
        return Ok(content);
    }
    let plain = PaintOp::new(content.source.clone(), Side::Inside);
    let (ops, mut canvas) = ([vec![plain], interior].concat(), Canvas::clear(region));
    LayerOps { shape: input.shape.coverage(region)?, origin: input.origin, ..LayerOps::of(region, ops) }
        .apply(&mut canvas);
    Ok(PaintOp { source: PaintSource::MaskedPixels(canvas.finish()), ..content })
}
