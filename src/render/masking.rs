//! Layers that show only in part: through a mask, or within the layer below.

use std::sync::Arc;

use super::context::RenderContext;
use crate::display::{Item, LayerMask};
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::mask::{Coverage, Sample, Silhouette, fill, multiply};
use crate::paint::{Blend, LayerOps, PaintOp, PaintSource, Side, Slot};
use crate::picture::Canvas;

impl RenderContext<'_> {
    /// How much the mask lets through, all over `region`.
    fn mask_alpha(&self, mask: &LayerMask, region: Region) -> Result<Coverage> {
        if region.is_empty() {
            return Ok(Coverage::default());
        }
        self.budget.limits().check_region("a mask", region)?;
        let source = self.paints(&mask.paint_box).source(&mask.paint, region).under("mask")?;
        let alpha = source.to_canvas(region).finish().channel(3);
        if !mask.crops {
            return Ok(alpha);
        }
        let window = mask.paint_box.map.rectangle(mask.paint_box.rect, self.budget)?;
        Ok(multiply(&alpha, &fill(&window.edges(), region)))
    }

    /// The shape and the colours are valid in `region` at most.
    pub(super) fn masked_content(
        &self,
        shape: &Silhouette,
        colors: PaintSource,
        mask: &LayerMask,
        region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let alpha = self.mask_alpha(mask, region)?;
        let colors = match colors {
            PaintSource::MaskedPixels(patch) => {
                let mut pixels = patch.copy(region);
                pixels.keep_within(&alpha);
                PaintSource::MaskedPixels(pixels.finish())
            }
            uncovered => uncovered,
        };
        let coverage = multiply(&alpha, &*shape.coverage(region)?);
        Ok((Silhouette::new(Arc::default(), Some(coverage.into()), self.budget.clone()), colors))
    }

    /// For an operation that paints straight through a mask of its own.
    pub(super) fn masked_op(&self, op: PaintOp, mask: Option<&LayerMask>) -> Result<PaintOp> {
        let Some((own, mask)) = op.mask.as_ref().zip(mask) else { return Ok(op) };
        Ok(PaintOp { mask: Some(multiply(own, &self.mask_alpha(mask, own.region())?).into()), ..op })
    }

    /// Draws a group that is not isolated. Its opacity and its mask mix the result with what was there before.
    pub(super) fn pass_through(&self, group: &Item, visible: Region, canvas: &mut Canvas) -> Result<()> {
        let opacity = self.compositing(group).opacity as f32;
        if !group.mixes_with_backdrop() {
            return self.draw_all(group.children(), canvas);
        }
        let before = canvas.snapshot(visible);
        self.draw_all(group.children(), canvas)?;
        if let Some(changed) = group.channels {
            canvas.restore_channels(&before, changed);
        }
        let shown = match &group.mask {
            Some(mask) => self
                .mask_alpha(mask, visible)?
                .map(visible, move |level| u8::from_float(level.float() * opacity)),
            None => Coverage::default().map(visible, move |_| u8::from_float(255.0 * opacity)),
        };
        canvas.restore(&before, &shown);
        Ok(())
    }

    /// Draws items on a layer's content, which keeps its own alpha and meets what is below it by `blend`.
    pub(super) fn with_clipped(
        &self,
        mut layer: LayerOps,
        blend: Blend,
        clipped: &[Arc<Item>],
    ) -> Result<LayerOps> {
        let region = layer.region.intersect(layer.shape.region());
        let is_base =
            |op: &PaintOp| op.side == Side::Inside && matches!(op.slot, Slot::Content | Slot::Interior(_));
        // Clipping changes what a blend mode meets, also where no clipped item shows.
        let shows = |item: &Arc<Item>| item.bounds.paint.overlaps(region);
        let blends = |op: &PaintOp| is_base(op) && op.blend != Blend::Normal;
        let matters = !clipped.is_empty() && (clipped.iter().any(shows) || layer.ops.iter().any(blends));
        if region.is_empty() || !matters {
            return Ok(layer);
        }
        let Some(place) = layer.ops.iter().position(is_base) else { return Ok(layer) };
        let unblended =
            |op: PaintOp| if op.slot == Slot::Content { PaintOp { blend: Blend::Normal, ..op } } else { op };
        let ops = layer.ops.extract_if(.., |op| is_base(op)).map(unblended).collect();
        let mut base = Canvas::clear(region);
        LayerOps { ops, opacity: 1.0, shape: layer.shape.clone(), ..layer }.apply(&mut base);
        let base = base.finish();

        let mut pixels = base.opaque().copy(region);
        clipped.iter().try_for_each(|item| self.draw(item, &[], &mut pixels))?;
        pixels.keep_within(&base.channel(3));
        // The grain of a dissolving layer is in its alpha by now.
        let blend = if blend == Blend::Dissolve { Blend::Normal } else { blend };
        let picture = PaintOp::new(PaintSource::MaskedPixels(pixels.finish()), Side::Inside);
        layer.ops.insert(place, PaintOp { slot: Slot::Clipped, ..picture.blended(1.0, blend) });
        Ok(layer)
    }
}
