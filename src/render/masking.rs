//! This module draws layers that show only in part: through a layer mask, or clipped to the content of the
//! layer below. It also draws the groups that pass through, whose mask and opacity act on the finished
//! canvas.

use std::sync::Arc;

use super::content::ALPHA;
use super::context::RenderContext;
use super::filtering::Ground;
use crate::budget::{self, rates};
use crate::display::{Item, LayerMask};
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::mask::{Coverage, Sample, Silhouette, fill, multiply};
use crate::paint::{Blend, LayerOps, PaintOp, PaintSource, Side, Slot};
use crate::picture::{Canvas, Patch};

impl RenderContext<'_> {
    /// Returns how much the mask lets through at each pixel of `region`.
    pub(super) fn mask_alpha(&self, mask: &LayerMask, region: Region) -> Result<Coverage> {
        if region.is_empty() {
            return Ok(Coverage::default());
        }
        self.budget.limits().check_region("a mask", region)?;
        let alpha = self.paints(&mask.paint_box).mask(&mask.paint, mask.channel, region).under("mask")?;
        if !mask.crops {
            return Ok(alpha);
        }
        let window = mask.paint_box.map.rectangle(mask.paint_box.rect, self.budget)?;
        Ok(multiply(&alpha, &fill(&window.edges(), region)))
    }

    /// Multiplies a shape and its colours by a mask. The results are valid only in `region`.
    pub(super) fn masked_content(
        &self,
        shape: &Silhouette,
        mut colors: PaintSource,
        mask: &LayerMask,
        region: Region,
    ) -> Result<(Silhouette, PaintSource)> {
        let alpha = self.mask_alpha(mask, region)?;
        // `MaskedPixels` have the shape's coverage in their alpha, so they must be masked as the shape is.
        // Any other source holds no coverage, and stays as it is.
        if let PaintSource::MaskedPixels(patch) = &mut colors {
            let mut pixels = patch.copy(region);
            pixels.keep_within(&alpha);
            *patch = pixels.finish();
        }
        let coverage = multiply(&alpha, &*shape.coverage(region)?);
        Ok((self.raster_shape(coverage.into()), colors))
    }

    /// Multiplies a layer's mask into an operation's own mask, which must be a direct one. Plates need this,
    /// because they are no part of the shape that [`Self::masked_content`] cuts. An operation with no mask is
    /// returned as it is.
    pub(super) fn masked_op(&self, op: PaintOp, mask: Option<&LayerMask>) -> Result<PaintOp> {
        let (Some(own), Some(mask)) = (&op.mask, mask) else { return Ok(op) };
        let both = multiply(own, &self.mask_alpha(mask, own.region())?);
        Ok(PaintOp { mask: Some(both.into()), ..op })
    }

    /// Draws a group that is not isolated. Its opacity and its mask then cross-fade the result with what the
    /// canvas held before. `channels` is true for each of red, green and blue that the group may change, and
    /// the others are put back.
    pub(super) fn pass_through(
        &self,
        group: &Item,
        channels: Option<[bool; 3]>,
        visible: Region,
        canvas: &mut Canvas,
    ) -> Result<()> {
        if group.only_holds_children() {
            return self.draw_all(group.children(), canvas);
        }
        let before = canvas.snapshot(visible);
        self.draw_all(group.children(), canvas)?;
        if !group.clipped.is_empty() {
            self.clip_to_passing_group(group, &before, canvas)?;
        }
        if let Some(changed) = channels {
            canvas.restore_channels(&before, changed);
        }
        let opacity = self.compositing(group.compositing).opacity as f32;
        // This says how much of the group shows at each pixel, in levels. With no mask, it is one level
        // throughout.
        let shown = match &group.mask {
            Some(mask) => {
                let alpha = self.mask_alpha(mask, visible)?;
                alpha.map(visible, move |level| u8::from_float(level.float() * opacity))
            }
            None => Coverage::default().map(visible, move |_| u8::from_float(255.0 * opacity)),
        };
        canvas.restore(&before, &shown);
        Ok(())
    }

    /// Draws the items that are clipped to a group which passes through, and which has just been drawn on `before`.
    ///
    /// As with a non-isolated group in PDF, the group's own colours are what is left of the canvas once the part of the
    /// backdrop that shows through the group is taken away. They hold the results of the group's blend modes.
    fn clip_to_passing_group(&self, group: &Item, before: &Patch, canvas: &mut Canvas) -> Result<()> {
        let region = before.region;
        let unmasked = Item { mask: None, ..group.clone() };
        let alpha = self.silhouette(&unmasked, region)?.coverage(region)?.map(region, |level| level);
        let after = canvas.snapshot(region);
        budget::charge(rates::SCALAR_PIXEL * region.area());
        let own_colors = |y: i32, row: &mut [[u8; 4]]| {
            let inputs = after.row(y).iter().zip(before.row(y)).zip(alpha.row(y));
            for (pixel, ((after, before), &alpha)) in row.iter_mut().zip(inputs) {
                let own = alpha.float() / 255.0;
                let channel = |c: usize| (after[c].float() - before[c].float() * (1.0 - own)) / own.max(1e-6);
                let [r, g, b] = [0, 1, 2].map(|c| u8::from_float(channel(c)));
                *pixel = [r, g, b, 255];
            }
        };
        let mut pixels = Canvas::from_rows(region, true, own_colors);
        RenderContext { ground: Ground::Base(&alpha), ..*self }.draw_all(&group.clipped, &mut pixels)?;
        pixels.keep_within(&alpha);
        canvas.copy(region, before);
        LayerOps::of(region, vec![PaintOp::new(PaintSource::Pixels(pixels.finish()), Side::Both)])
            .apply(canvas);
        Ok(())
    }

    /// Draws the `clipped` items on a layer's content. As in Photoshop, the content keeps its own alpha, and
    /// the result meets what is below the layer by the layer's `blend`.
    pub(super) fn with_clipped(
        &self,
        mut layer: LayerOps,
        blend: Blend,
        clipped: &[Arc<Item>],
    ) -> Result<LayerOps> {
        let region = layer.region.intersect(layer.shape.region());
        if clipped.is_empty() || region.is_empty() {
            return Ok(layer);
        }
        let Some(place) = layer.ops.iter().position(lies_under_clipped) else { return Ok(layer) };
        let any_shows = clipped.iter().any(|item| item.bounds.paint.overlaps(region));
        // Clipping changes what the base's blend modes meet, also where no clipped item shows.
        let base_blends = layer.ops.iter().any(|op| lies_under_clipped(op) && op.blend != Blend::Normal);
        if !any_shows && !base_blends {
            return Ok(layer);
        }

        let mut base_ops: Vec<_> = layer.ops.extract_if(.., |op| lies_under_clipped(op)).collect();
        // The base is the content with its interior effects. It is drawn on a clear canvas, and the layer's
        // blend mode is saved for the finished picture.
        for content in base_ops.iter_mut().filter(|op| op.slot == Slot::Content) {
            content.blend = Blend::Normal;
        }
        let mut base = Canvas::clear(region);
        LayerOps { ops: base_ops, opacity: 1.0, shape: layer.shape.clone(), ..layer }.apply(&mut base);
        let base = base.finish();

        // The clipped items blend with the base's colours as if those were opaque. The base's own alpha is
        // multiplied in afterwards.
        let mut pixels = base.opaque().copy(region);
        let alpha = base.channel(ALPHA);
        RenderContext { ground: Ground::Base(&alpha), ..*self }.draw_all(clipped, &mut pixels)?;
        pixels.keep_within(&alpha);

        // The grain of a dissolving layer is in its alpha by now.
        let blend = if blend == Blend::Dissolve { Blend::Normal } else { blend };
        let picture = PaintOp::new(PaintSource::MaskedPixels(pixels.finish()), Side::Inside);
        layer.ops.insert(place, PaintOp { slot: Slot::Clipped, ..picture.blended(1.0, blend) });
        Ok(layer)
    }
}

/// Tells whether an operation is part of the base that clipped layers are drawn on.
fn lies_under_clipped(op: &PaintOp) -> bool {
    op.side == Side::Inside && matches!(op.slot, Slot::Content | Slot::Interior(_))
}
