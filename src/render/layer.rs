//! Turns one layer into paint operations, in the order that [`Slot`] lists.

use std::sync::Arc;

use super::context::RenderContext;
use super::dissolve::dissolved_ops;
use super::faded::FadedRuns;
use super::runs::{Sides, merged};
use super::surface::{Content, Surface};
use crate::display::{GroupMode, Item, Kind, Run};
use crate::effect::EffectInput;
use crate::error::Result;
use crate::geometry::Region;
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot};

/// All that one item paints, ready to go on a canvas. It does not depend on what the canvas holds.
pub(crate) enum LayerPaint {
    Ops(LayerOps),
    Faded(FadedRuns),
}

impl LayerPaint {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Ops(ops) => ops.bytes(),
            Self::Faded(faded) => faded.bytes(),
        }
    }
}

impl RenderContext<'_> {
    /// Works out what an item paints in `visible`. A group that passes through has no paint of its own.
    pub(super) fn layer_paint(&self, item: &Item, visible: Region) -> Result<LayerPaint> {
        let surface = match &item.kind {
            Kind::Vector(runs) => return self.paint_of_runs(item, runs, visible),
            Kind::Picture(picture) => Surface::of_item(item, Content::Picture(picture), &picture.styling),
            Kind::Group { children, mode: GroupMode::Isolated(styling) } => {
                Surface::of_item(item, Content::Group(children), styling)
            }
            Kind::Group { mode: GroupMode::PassThrough { .. }, .. } => {
                return Ok(LayerPaint::Ops(LayerOps::of(visible, Vec::new())));
            }
            Kind::Scrim(scrim) => {
                let op = PaintOp::new(PaintSource::Solid(scrim.color), Side::Both);
                let op = op.masked(scrim.mask.clone(), MaskMode::Direct);
                return Ok(LayerPaint::Ops(LayerOps::of(visible, vec![op])));
            }
        };
        self.surface_ops(surface, &item.clipped, visible).map(LayerPaint::Ops)
    }

    fn paint_of_runs(&self, item: &Item, runs: &[Run], visible: Region) -> Result<LayerPaint> {
        // Dissolving turns each run's opacity into grain, and a solid drawing ignores it.
        let is_cross_faded = item.compositing.blend != Blend::Dissolve && !self.solid;
        if is_cross_faded && runs.iter().any(|run| run.opacity < 1.0) {
            return self.faded_runs(item, runs, visible).map(LayerPaint::Faded);
        }
        let erases_in_part = |run: &&Run| item.compositing.blend == Blend::Erase && run.opacity < 1.0;
        self.merged_runs(item, runs.iter().filter(|run| !erases_in_part(run)), visible).map(LayerPaint::Ops)
    }

    /// Makes each run's operations on their own, and then interleaves them by slot.
    pub(super) fn merged_runs<'r>(
        &self,
        item: &Item,
        runs: impl Iterator<Item = &'r Run>,
        visible: Region,
    ) -> Result<LayerOps> {
        let mut painted = Vec::new();
        for run in runs {
            let region = visible.intersect(run.whole.bounds.paint);
            if !region.is_empty() {
                painted.push(self.surface_ops(Surface::of_run(item, run), &item.clipped, region)?);
            }
        }
        // A dissolving layer's opacity is in the grain of each run already.
        let compositing = self.compositing(item.compositing);
        let opacity = if compositing.blend == Blend::Dissolve { 1.0 } else { compositing.opacity as f32 };
        Ok(merged(painted, visible, opacity, item.bounds.origin))
    }

    /// Makes all of a surface's operations. This function is a layer's whole order, but for two steps that
    /// need the canvas: `Slot::Backdrop` goes under the result, and the layer's opacity then fades it all.
    fn surface_ops(&self, surface: Surface<'_>, clipped: &[Arc<Item>], visible: Region) -> Result<LayerOps> {
        let effects = &surface.styling.effects;
        let blend = surface.compositing.blend;
        // A reflection shows pixels of the upright layer that may lie outside `visible`.
        let upright = effects.drawn_region(visible);

        // 1. The content and its effects fill `Below`, `Content`, `Interior` and `Above`.
        let mut layer = self.content_and_effects(surface, upright)?;

        // 2. The effects that start anew in each paint box join them.
        layer.ops.extend(self.box_ops(surface, upright)?);

        // 3. The plates go in `Plate`.
        for plate in surface.plates {
            let mut op = self.masked_op(self.part_op(plate, upright)?, surface.mask)?;
            if blend == Blend::Dissolve {
                op.opacity *= self.compositing(surface.compositing).opacity as f32;
            }
            layer.ops.push(PaintOp { slot: Slot::Plate, ..op });
        }
        layer.ops.sort_by_key(|op| op.slot);

        // 4. The clipped layers are drawn on `Content` and `Interior`, and replace those with `Clipped`.
        let layer = self.with_clipped(layer, blend, clipped)?;

        // 5. The reflections mirror all of that into `Reflection`.
        effects.reflect(layer, blend, self.paints(&surface.styling.paint_box), visible)
    }

    fn content_and_effects(&self, surface: Surface<'_>, visible: Region) -> Result<LayerOps> {
        let compositing = self.compositing(surface.compositing);
        let input = self.effect_input(surface, visible)?;
        if compositing.blend == Blend::Dissolve {
            return dissolved_ops(surface, &input, compositing);
        }
        let shape = input.shape.coverage(visible)?;
        let content = PaintOp::new(input.content.clone(), Side::Inside);
        let content = content.blended(compositing.fill_opacity, compositing.blend);
        Ok(LayerOps {
            region: visible,
            shape,
            ops: surface.styling.effects.paint_ops(&input, surface.bounds.shape, content)?,
            opacity: compositing.opacity as f32,
            origin: surface.bounds.origin,
        })
    }

    /// Returns the effects of a run's paint boxes, each confined to its own letters.
    fn box_ops(&self, run: Surface<'_>, visible: Region) -> Result<Vec<PaintOp>> {
        let mut boxes = Vec::new();
        for letters in run.boxes.iter().filter(|letters| letters.bounds.paint.overlaps(visible)) {
            let region = visible.intersect(letters.bounds.paint);
            let mut own = self.content_and_effects(run.of_box(letters), region)?;
            // The run as a whole paints the content.
            own.ops.retain(|op| op.slot != Slot::Content);
            boxes.push(own);
        }
        if boxes.is_empty() {
            return Ok(Vec::new());
        }
        let Sides { outside, inside, .. } = Sides::of(boxes, visible);
        Ok([outside, inside].concat())
    }

    /// Works out as much of a surface's shape and colours as the pixels in `visible` depend on.
    fn effect_input<'a>(&'a self, surface: Surface<'a>, visible: Region) -> Result<EffectInput<'a>> {
        let styling = surface.styling;
        let color_region = styling.effects.color_region(visible, surface.bounds.shape);
        self.budget.limits().check_region("a mask", color_region)?;
        let (shape, content) = self.content(surface, surface.input_region(visible), color_region)?;
        Ok(EffectInput {
            shape: styling.effects.prepare(shape, visible),
            content,
            fill: styling.fill.as_ref(),
            paints: self.paints(&styling.paint_box),
            border: &styling.border,
            origin: surface.bounds.origin,
            visible,
        })
    }
}
