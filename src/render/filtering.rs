//! Draws the layers whose finished pixels are filtered, and the adjustments, which filter their backdrop.

use std::sync::Arc;

use super::content::ALPHA;
use super::context::RenderContext;
use crate::budget::{self, rates};
use crate::display::{Adjustment, Bounds, Item, LayerFilters};
use crate::error::Result;
use crate::filter::Edge;
use crate::geometry::Region;
use crate::mask::{Coverage, Sample, fill, multiply};
use crate::paint::{Blend, LayerOps, PaintOp, PaintSource, Side, dissolves};
use crate::picture::{Canvas, Patch};
use crate::tree::Compositing;

/// A pixel's colour is trusted in full from an alpha of 255 over this. Rounding leaves little of a fainter one's.
const FAINT_COLOR_GAIN: u8 = 16;

/// What the canvas that is being drawn on belongs to, which says what lies beyond its sides.
#[derive(Clone, Copy)]
pub(super) enum Ground<'a> {
    /// The canvas is the picture, which goes on in mirror image.
    Picture,
    /// The canvas is an isolated group's, round which there is nothing.
    Group,
    /// The canvas has the colours of a base that layers are clipped to, made opaque. This is the base's own alpha.
    Base(&'a Coverage),
}

impl RenderContext<'_> {
    /// Draws a text, a shape or a group alone, with its effects and its clipped layers, and filters that. As in CSS, the
    /// layer's opacity and blend mode then act on the result.
    pub(super) fn filtered_layer(
        &self,
        item: &Item,
        own: &LayerFilters,
        visible: Region,
    ) -> Result<LayerOps> {
        let Compositing { opacity, blend, .. } = self.compositing(item.compositing);
        // A dissolving layer has its opacity in its grain.
        let (inner, opacity, blend) = if blend == Blend::Dissolve {
            (item.compositing, 1.0, Blend::Normal)
        } else {
            (Compositing { opacity: 1.0, blend: Blend::Normal, ..item.compositing }, opacity, blend)
        };
        let bounds = Bounds { paint: own.unfiltered, ..item.bounds };
        let plain = Item { compositing: inner, bounds, filters: None, ..item.clone() };
        // A backdrop blur shows within the layer's shape, which the filters do not move.
        let mut shape = Arc::default();
        let mut draw = |region: Region| {
            let paint = self.layer_paint(&plain, region)?;
            if item.backdrop.is_some() {
                shape = paint.shape();
            }
            let mut canvas = Canvas::clear(region);
            paint.apply(&[], &mut canvas);
            Ok(canvas.finish())
        };
        let pixels =
            own.filters.apply(self.paints(&own.frame), (own.unfiltered, Edge::Open), visible, &mut draw)?;
        let op = PaintOp::new(PaintSource::Pixels(pixels), Side::Both).blended(1.0, blend);
        Ok(LayerOps { shape, opacity: opacity as f32, ..LayerOps::of(visible, vec![op]) })
    }

    /// Replaces what the canvas holds in `visible` by a filtered copy, as far as the adjustment shows.
    pub(super) fn adjust(
        &self,
        item: &Item,
        own: &Adjustment,
        visible: Region,
        canvas: &mut Canvas,
    ) -> Result<()> {
        let whole = canvas.region();
        let want = visible.intersect(whole);
        if want.is_empty() {
            return Ok(());
        }
        let blend = item.compositing.blend;
        let read = want.inflate(own.filters.radius()).intersect(whole);
        // Most adjustments change the whole canvas, whose pixels can then change hands without being copied.
        let is_whole = want == whole;
        let before = if is_whole {
            std::mem::replace(canvas, Canvas::clear(Region::EMPTY)).finish()
        } else {
            canvas.snapshot(read)
        };
        let mut after = self.filtered_backdrop(own, &before, whole, want)?;
        if !matches!(blend, Blend::Normal | Blend::Dissolve) {
            after = blended(&before.copy(want).finish(), &after, blend);
        }
        let is_opaque = before.picture.known_opaque() && after.picture.known_opaque();
        if is_whole {
            *canvas = after.into_canvas();
        } else {
            canvas.copy(want, &after);
        }
        canvas.known_opaque = is_opaque;
        if !self.shows_in_full(item, own) {
            // The coverage is worked out for all of `visible`, so it is the same whichever part is repainted.
            let shown = self.memoised_paint(item, visible)?.shape();
            canvas.restore(&if read == want { before } else { before.copy(want).finish() }, &shown);
        }
        Ok(())
    }

    /// Filters `before`, which is a part of the canvas `whole`. The result's region is `want`.
    fn filtered_backdrop(
        &self,
        own: &Adjustment,
        before: &Patch,
        whole: Region,
        want: Region,
    ) -> Result<Patch> {
        let filtered = |pixels: Patch, edge: Edge| -> Result<Patch> {
            let after = own
                .filters
                .apply(self.paints(&own.frame), (whole, edge), want, &mut |_| Ok(pixels.clone()))?;
            Ok(if after.region == want { after } else { after.copy(want).finish() })
        };
        match self.ground {
            Ground::Picture => filtered(before.clone(), Edge::Mirrored),
            Ground::Base(alpha) if own.filters.radius() > 0.0 => {
                // The colours outside the base mean nothing, so each is weighted by the base's alpha.
                let mut weighted = before.copy(before.region);
                weighted.keep_within(&alpha.map(before.region, |level| level));
                let colors = solid_colors(&filtered(weighted.finish(), Edge::Open)?).finish();
                let mut after = before.copy(want);
                LayerOps::of(want, vec![PaintOp::new(PaintSource::Pixels(colors), Side::Both)])
                    .apply(&mut after);
                Ok(after.finish())
            }
            Ground::Group | Ground::Base(_) => filtered(before.clone(), Edge::Open),
        }
    }

    fn adjustment_opacity(&self, item: &Item) -> f32 {
        let Compositing { opacity, fill_opacity, .. } = self.compositing(item.compositing);
        (opacity * fill_opacity) as f32
    }

    fn shows_in_full(&self, item: &Item, own: &Adjustment) -> bool {
        own.edge.is_none() && item.mask.is_none() && self.adjustment_opacity(item) >= 1.0
    }

    /// Returns how much of an adjustment shows at each pixel of `region`.
    pub(super) fn adjustment_coverage(
        &self,
        item: &Item,
        own: &Adjustment,
        region: Region,
    ) -> Result<Coverage> {
        let opacity = self.adjustment_opacity(item);
        let mut shown =
            Coverage::from_rows(region, || (), |(), _, row| row.fill(u8::from_float(255.0 * opacity)));
        if let Some(edge) = &own.edge {
            shown = multiply(&shown, &fill(&edge.edges(), region));
        }
        if let Some(mask) = &item.mask {
            shown = multiply(&shown, &self.mask_alpha(mask, region)?);
        }
        if item.compositing.blend == Blend::Dissolve {
            let (left, top) = item.bounds.origin;
            budget::charge(rates::NOISE_PIXEL * region.area());
            let dissolve_row = |(): &mut (), y: i32, row: &mut [u8]| {
                for (x, level) in (region.x0..).zip(row) {
                    *level = if dissolves(x - left, y - top, level.float() / 255.0) { 0 } else { 255 };
                }
            };
            shown.update_rows(|| (), dissolve_row);
        }
        Ok(shown)
    }
}

/// Blends the colours of `after` with those of `before`, as if both were opaque. The result has the alpha of `after`.
fn blended(before: &Patch, after: &Patch, blend: Blend) -> Patch {
    let mut colors = solid_colors(before);
    let op = PaintOp::new(PaintSource::Pixels(after.opaque()), Side::Both).blended(1.0, blend);
    LayerOps::of(after.region, vec![op]).apply(&mut colors);
    if !after.picture.known_opaque() {
        colors.keep_within(&after.channel(ALPHA));
    }
    colors.finish()
}

/// Returns a patch's colours at full alpha, but for the pixels that are too faint to have a colour.
fn solid_colors(pixels: &Patch) -> Canvas {
    if pixels.picture.known_opaque() {
        return pixels.copy(pixels.region);
    }
    let mut colors = pixels.opaque().copy(pixels.region);
    colors.keep_within(
        &pixels.channel(ALPHA).map(pixels.region, |alpha| alpha.saturating_mul(FAINT_COLOR_GAIN)),
    );
    colors
}
