//! This module draws a text whose letters, words or lines are `separate`: each is drawn with its own effects, as a
//! layer is, on top of those before it.

use super::context::RenderContext;
use super::layer::LayerPaint;
use super::runs::Sides;
use crate::display::{Item, Run};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, Sample};
use crate::paint::{Blend, LayerOps, PaintOp};
use crate::picture::Canvas;
use crate::platform::require_full_module;

/// What the sheets of one text paint.
pub(crate) struct Sheets {
    /// The bottom sheet is first.
    paints: Vec<LayerPaint>,
    /// This region holds all that they paint.
    region: Region,
    /// The layer's opacity fades the finished pile, so that the sheets do not show through each other.
    opacity: f32,
}

impl RenderContext<'_> {
    /// Works out what each sheet paints in `visible`. The runs of one sheet follow one another.
    pub(super) fn sheets(&self, item: &Item, runs: &[Run], visible: Region) -> Result<Sheets> {
        require_full_module("materials")?;
        let mut opaque = item.clone();
        let mut opacity = 1.0;
        // A dissolving layer has its opacity in its grain, which all the sheets share.
        if item.compositing.blend != Blend::Dissolve {
            opacity = self.compositing(item.compositing).opacity as f32;
            opaque.compositing.opacity = 1.0;
        }
        let mut paints = Vec::new();
        for sheet in runs.chunk_by(|a, b| a.sheet == b.sheet) {
            let painted = sheet.iter().map(|run| run.whole.bounds.paint).fold(Region::EMPTY, Region::union);
            if painted.overlaps(visible) {
                paints.push(self.paint_of_runs(&opaque, sheet, painted.intersect(visible))?);
            }
        }
        Ok(Sheets { paints, region: visible, opacity })
    }
}

impl Sheets {
    /// Draws the text on `canvas`. `from_backdrop` holds the operations of `Slot::Backdrop`, which go under those of
    /// each sheet.
    pub(super) fn apply(&self, from_backdrop: &[PaintOp], canvas: &mut Canvas) {
        let region = self.region.intersect(canvas.region());
        let before = (self.opacity < 1.0 && !region.is_empty()).then(|| canvas.snapshot(region));
        for paint in &self.paints {
            paint.apply(from_backdrop, canvas);
        }
        if let Some(before) = before {
            let level = u8::from_float(255.0 * self.opacity);
            canvas.restore(&before, &Coverage::default().map(region, move |_| level));
        }
    }

    /// Returns the sum of the sheets' shapes.
    pub(super) fn shape(&self) -> Coverage {
        let bare =
            |paint: &LayerPaint| LayerOps { shape: paint.shape(), ..LayerOps::of(self.region, Vec::new()) };
        Sides::of(self.paints.iter().map(bare).collect(), self.region).shape
    }

    pub(super) fn bytes(&self) -> usize {
        self.paints.iter().map(LayerPaint::bytes).sum()
    }
}
