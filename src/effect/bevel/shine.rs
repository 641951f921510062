//! The paint operations of a bevel's environment and of its specular highlight.

use std::sync::Arc;

use super::Params;
use super::heights::Heights;
use super::normals::Normals;
use super::specular::Specular;
use crate::effect::context::EffectContext;
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::mask::{Coverage, Sample, multiply};
use crate::paint::{Blend, MaskMode, PaintOp, PaintSource, Side};
use crate::platform::require_full_module;

impl Params {
    /// Returns the pixels of `region` in which a slope shines, or `None` if it does all over its side. Level ground
    /// mirrors something too, so outside the shape the foot of the slope has to end the shine.
    pub(super) fn shine_mask(&self, heights: &Heights, side: Side, region: Region) -> Option<Arc<Coverage>> {
        let Heights { low, high, .. } = *heights;
        let per_height = self.foot_per_rise() / (high - low);
        let foot = || heights.field.map(region, move |height| u8::from_float((height - low) * per_height));
        (side != Side::Inside).then(|| foot().into())
    }

    /// Returns the operations of the environment and of the specular highlight, within `mask` if that is given.
    pub(super) fn shine_ops(
        &self,
        (side, normals): (Side, &Normals),
        mask: Option<Arc<Coverage>>,
        context: &EffectContext<'_>,
        region: Region,
    ) -> Result<[Option<PaintOp>; 2]> {
        require_full_module("materials")?;
        let mut mirror = None;
        if let Some(environment) = &self.environment {
            let shown = mask.clone().map_or_else(|| context.input.shape.coverage(region), Ok)?;
            let pixels =
                environment.mirrored(normals, &shown, context.input.paints, region).under("environment")?;
            let op = PaintOp::new(PaintSource::Pixels(pixels), side)
                .blended(self.environment_opacity, Blend::Normal);
            mirror = Some(PaintOp { mask: mask.clone(), ..op });
        }
        let Self { specular: strength, shininess, angle, altitude, .. } = *self;
        let glint = (strength > 0.0).then(|| {
            let glint = Specular { strength, shininess, angle, altitude }.on(normals, region);
            let glint = if let Some(mask) = &mask { multiply(&glint, mask) } else { glint };
            PaintOp::new(PaintSource::Solid([1.0; 4]), side).masked(glint, MaskMode::Direct)
        });
        Ok([mirror, glint])
    }
}
