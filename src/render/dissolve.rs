//! The blend mode `dissolve`, which turns a layer's coverage and its opacity alike into grain.

use std::sync::Arc;

use super::surface::Surface;
use crate::budget::{self, rates};
use crate::effect::EffectInput;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot, dissolves};
use crate::tree::Compositing;

/// Returns the content and the effects of a dissolving surface. Each pixel of the content is there in full
/// or not at all, and the effects fade smoothly with the opacity.
pub(super) fn dissolved_ops(
    surface: Surface<'_>,
    input: &EffectInput<'_>,
    compositing: Compositing,
) -> Result<LayerOps> {
    let EffectInput { visible, origin, .. } = *input;
    let coverage = input.shape.coverage(visible)?;
    let kept = Arc::new(grain(&coverage, visible, origin, compositing.opacity * compositing.fill_opacity));
    // The grain stands for the coverage, which must therefore come out of a picture's alpha.
    let source = match &input.content {
        PaintSource::MaskedPixels(patch) => PaintSource::Pixels(patch.opaque()),
        source => source.clone(),
    };
    let content =
        PaintOp::new(source, Side::Inside).blended(1.0, Blend::Dissolve).masked(kept, MaskMode::Direct);
    let mut ops = surface.styling.effects.paint_ops(input, surface.bounds.shape, content)?;
    for effect in ops.iter_mut().filter(|op| op.slot != Slot::Content) {
        effect.opacity *= compositing.opacity as f32;
    }
    let shape = grain(&coverage, visible, origin, 1.0).into();
    Ok(LayerOps { region: visible, shape, ops, opacity: 1.0, gamma: None, origin })
}

/// Keeps each pixel in full with a chance of its coverage times `opacity`. The noise counts from `origin`.
fn grain(shape: &Coverage, visible: Region, origin: (i32, i32), opacity: f64) -> Coverage {
    let region = shape.region().intersect(visible);
    let chance_per_level = (opacity / 255.0) as f32;
    let write_row = |_: &mut (), y: i32, row: &mut [u8]| {
        for (x, out) in (region.x0..).zip(row) {
            let chance = f32::from(shape.get(x, y)) * chance_per_level;
            *out = if dissolves(x - origin.0, y - origin.1, chance) { 0 } else { 255 };
        }
    };
    budget::charge(rates::SCALAR_PIXEL * region.area());
    Coverage::from_rows(region, || (), write_row)
}
