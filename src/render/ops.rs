//! One item as paint operations.

use std::sync::Arc;

use super::context::RenderContext;
use super::faded::FadedRuns;
use crate::display::{Content, Item};
use crate::effect::EffectInput;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, whole_if_small};
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot, dissolves};
use crate::tree::Compositing;

/// All that one item paints, ready to go on a canvas.
pub(super) enum LayerPaint {
    Ops(LayerOps),
    Faded(FadedRuns),
}

impl RenderContext<'_> {
    /// An item's whole order: reflections, plates, the effects below, the content, the items `clipped` to it, the
    /// effects above, and then opacity.
    pub(super) fn layer_ops(
        &self,
        item: &Item,
        clipped: &[Arc<Item>],
        visible: Region,
    ) -> Result<LayerPaint> {
        if !item.runs.is_empty() {
            return self.ops_of_runs(item, clipped, visible);
        }
        let upright = self.upright_ops(item, item.effects.drawn_region(visible))?;
        self.finished(item, upright, clipped, visible).map(LayerPaint::Ops)
    }

    /// Adds the clipped items, and then the reflections, which show them too.
    pub(super) fn finished(
        &self,
        item: &Item,
        upright: LayerOps,
        clipped: &[Arc<Item>],
        visible: Region,
    ) -> Result<LayerOps> {
        let blend = item.compositing.blend;
        item.effects.reflect(
            self.with_clipped(upright, blend, clipped)?,
            blend,
            self.paints(&item.paint_box),
            visible,
        )
    }

    /// All but the reflections.
    pub(super) fn upright_ops(&self, item: &Item, visible: Region) -> Result<LayerOps> {
        if let Content::Scrim(mask, color) = &item.content {
            let op =
                PaintOp::new(PaintSource::Solid(*color), Side::Both).masked(mask.clone(), MaskMode::Direct);
            return Ok(LayerOps::of(visible, vec![op]));
        }
        let (effects, bounds) = (&item.effects, item.bounds.shape);
        let Compositing { opacity, fill_opacity, blend } = self.compositing(item);
        let input = self.effect_input(item, visible)?;
        let (shape, origin) = (input.shape.coverage(visible)?, item.bounds.origin);
        let plate = |plate| {
            let op = PaintOp { slot: Slot::Plate, ..self.part_op(plate, visible)? };
            self.masked_op(op, item.mask.as_deref())
        };
        let mut ops = item.plates.iter().map(plate).collect::<Result<Vec<_>>>()?;
        let mut content = PaintOp::new(input.content.clone(), Side::Inside).blended(fill_opacity, blend);
        if blend != Blend::Dissolve {
            ops.extend(effects.paint_ops(&input, bounds, content)?);
            return Ok(LayerOps { region: visible, shape, ops, opacity: opacity as f32, origin });
        }
        // Dissolving turns coverage and opacity alike into grain: each pixel is there in full, or not at all.
        let kept = Arc::new(grain(&shape, visible, origin, opacity * fill_opacity));
        if let PaintSource::MaskedPixels(patch) = &content.source {
            content.source = PaintSource::Pixels(patch.opaque());
        }
        let content = content.blended(1.0, Blend::Dissolve).masked(kept.clone(), MaskMode::Direct);
        ops.extend(effects.paint_ops(&input, bounds, content)?);
        let is_content = |op: &PaintOp| op.mask.as_ref().is_some_and(|mask| Arc::ptr_eq(mask, &kept));
        ops.iter_mut().filter(|op| !is_content(op)).for_each(|op| op.opacity *= opacity as f32);
        Ok(LayerOps {
            region: visible,
            shape: grain(&shape, visible, origin, 1.0).into(),
            ops,
            opacity: 1.0,
            origin,
        })
    }

    /// As much of the item's shape and colours as the pixels in `visible` depend on.
    fn effect_input<'a>(&'a self, item: &'a Item, visible: Region) -> Result<EffectInput<'a>> {
        let color_region = item.effects.color_region(visible, item.bounds.shape);
        self.budget.limits().check_region("a mask", color_region)?;
        let (shape, content) = self.content(item, input_region(item, visible), color_region)?;
        Ok(EffectInput {
            shape: item.effects.prepare(shape, visible),
            content,
            fill: item.fill.as_ref(),
            paints: self.paints(&item.paint_box),
            border: &item.border,
            origin: item.bounds.origin,
            visible,
        })
    }
}

/// The part of an item's shape to work out for the pixels in `visible`.
pub(super) fn input_region(item: &Item, visible: Region) -> Region {
    whole_if_small(item.effects.input_region(visible), item.bounds.shape)
}

/// Each pixel in full or not at all, with a chance of its coverage times `opacity`.
fn grain(shape: &Coverage, visible: Region, origin: (i32, i32), opacity: f64) -> Coverage {
    let (region, density) = (shape.region().intersect(visible), (opacity / 255.0) as f32);
    let row = |_: &mut (), y: i32, row: &mut [u8]| {
        for (x, out) in (region.x0..).zip(row) {
            let vanishes = dissolves(x - origin.0, y - origin.1, f32::from(shape.get(x, y)) * density);
            *out = if vanishes { 0 } else { 255 };
        }
    };
    Coverage::from_rows(region, || (), row)
}
