//! This module turns one layer into paint operations, in the order that [`Slot`] lists.
//!
//! An [`Item`] is a layer as the display list holds it. A picture or an isolated group is one [`Surface`],
//! and a text or a shape is one surface for each [`Run`]. The work goes from the inside out:
//!
//! 1. [`RenderContext::surface_ops`] makes each surface's operations, and sorts them by slot.
//! 2. [`merged`] joins the operations of a text's runs into one list.
//! 3. If some runs have an opacity of their own, [`FadedLayer`] holds several such lists, and cross-fades
//!    them.
//! 4. A text with `separate` takes those steps for each of its [`Sheets`].
//!
//! Nothing here reads the canvas, so the result can be kept for another picture. The module `context` puts it
//! on the canvas. Throughout, `visible` is the region of canvas pixels for which the result must be right.

use std::sync::Arc;

use super::backdrop::{apply_over, backdrop_region};
use super::context::RenderContext;
use super::dissolve::dissolved_ops;
use super::faded::FadedLayer;
use super::runs::{Sides, merged};
use super::separate::Sheets;
use super::surface::{Content, Surface};
use crate::display::{GroupMode, Item, Kind, Run, presence};
use crate::effect::EffectInput;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot};
use crate::picture::Canvas;
use crate::sort::CompactSort;
use crate::tree::Compositing;

/// All that one item paints, ready to go on a canvas. It does not depend on what the canvas holds.
pub(crate) enum LayerPaint {
    /// One pass of the compositor draws the item.
    Ops(LayerOps),
    /// The item is drawn once for each opacity among its runs, or for each presence among its layers.
    Faded(FadedLayer),
    /// The item is a text whose separate parts are drawn one after another.
    Sheets(Sheets),
}

impl LayerPaint {
    /// Draws the item on `canvas`, over the operations that it made from the backdrop.
    pub(super) fn apply(&self, from_backdrop: &[PaintOp], canvas: &mut Canvas) {
        match self {
            Self::Ops(ops) => apply_over(from_backdrop, ops, canvas),
            Self::Faded(faded) => faded.apply(from_backdrop, canvas),
            Self::Sheets(sheets) => sheets.apply(from_backdrop, canvas),
        }
    }

    /// Returns the coverage of the item's content, without its faded parts.
    pub(super) fn shape(&self) -> Arc<Coverage> {
        match self {
            Self::Ops(ops) => ops.shape.clone(),
            Self::Faded(faded) => faded.opaque.shape.clone(),
            Self::Sheets(sheets) => sheets.shape().into(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Ops(ops) => ops.bytes(),
            Self::Faded(faded) => faded.bytes(),
            Self::Sheets(sheets) => sheets.bytes(),
        }
    }
}

impl RenderContext<'_> {
    /// Works out what an item paints in `visible`. A group that passes through has no paint of its own, and an
    /// adjustment has only a shape, which says how much of it shows.
    pub(super) fn layer_paint(&self, item: &Item, visible: Region) -> Result<LayerPaint> {
        if let Some(filters) = &item.filters {
            return self.filtered_layer(item, filters, visible).map(LayerPaint::Ops);
        }
        let surface = match &item.kind {
            Kind::Vector(runs) if runs.iter().any(|run| run.sheet != runs[0].sheet) => {
                return self.sheets(item, runs, visible).map(LayerPaint::Sheets);
            }
            Kind::Vector(runs) => return self.paint_of_runs(item, runs, visible),
            Kind::Picture(picture) => Surface::of_item(item, Content::Picture(picture), &picture.styling),
            Kind::Group { children, mode: GroupMode::Isolated(styling) } => {
                let surface = Surface::of_item(item, Content::Group(children), styling);
                if let Some(faded) = self.faded_group(item, surface, visible)? {
                    return Ok(LayerPaint::Faded(faded));
                }
                surface
            }
            Kind::Adjustment(own) => {
                let shape = self.adjustment_coverage(item, own, visible)?.into();
                return Ok(LayerPaint::Ops(LayerOps { shape, ..LayerOps::of(visible, Vec::new()) }));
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

    /// Works out what a text or a shape paints, and chooses how the runs' own opacities are applied.
    pub(super) fn paint_of_runs(&self, item: &Item, runs: &[Run], visible: Region) -> Result<LayerPaint> {
        // Dissolving turns each run's opacity into grain, and a `solid` context draws every run at full
        // strength, so neither needs a cross-fade.
        let is_cross_faded = item.compositing.blend != Blend::Dissolve && self.solid.is_none();
        if is_cross_faded && runs.iter().any(|run| run.opacity < 1.0) {
            return self.faded_runs(item, runs, visible).map(LayerPaint::Faded);
        }
        let is_present = |run: &&Run| {
            self.solid
                .is_none_or(|min_presence| presence(run.opacity, item.compositing.blend) >= min_presence)
        };
        self.merged_runs(item, runs.iter().filter(is_present), visible).map(LayerPaint::Ops)
    }

    /// Makes each run's operations on their own, and then merges them into one list. The runs' own opacities
    /// are left out, unless the layer dissolves.
    pub(super) fn merged_runs<'r>(
        &self,
        item: &Item,
        runs: impl Iterator<Item = &'r Run>,
        visible: Region,
    ) -> Result<LayerOps> {
        let mut painted = Vec::new();
        let mut on_top = Vec::new();
        for run in runs {
            let region = visible.intersect(run.whole.bounds.paint);
            if region.is_empty() {
                continue;
            }
            if run.is_on_top {
                let (below, over) = self.run_on_top(item, run, region)?;
                painted.push(below);
                on_top.push(over);
            } else {
                painted.push(self.surface_ops(Surface::of_run(item, run), &item.clipped, region)?);
            }
        }
        // A dissolving layer's opacity is in the grain of each run already.
        let compositing = self.compositing(item.compositing);
        let opacity = if compositing.blend == Blend::Dissolve { 1.0 } else { compositing.opacity as f32 };
        let mut layer = merged(painted, visible, opacity, item.bounds.origin);
        layer.ops.extend(on_top);
        Ok(LayerOps { gamma: compositing.gamma, ..layer })
    }

    /// Divides a run that lies over the others. What it paints below its content joins their operations, and so has no
    /// shape of its own. The rest becomes one picture, which goes on both sides of their edge.
    fn run_on_top(&self, item: &Item, run: &Run, region: Region) -> Result<(LayerOps, PaintOp)> {
        let mut surface = Surface::of_run(item, run);
        // The picture takes the layer's blend mode as a whole, but grain is made with the run's operations.
        let mut blend = Blend::Normal;
        if surface.compositing.blend != Blend::Dissolve {
            blend = std::mem::replace(&mut surface.compositing.blend, Blend::Normal);
        }
        let mut own = self.surface_ops(surface, &item.clipped, region)?;
        let below = own.ops.extract_if(.., |op| op.slot < Slot::Content).collect();
        let mut picture = Canvas::clear(region);
        LayerOps { opacity: 1.0, ..own }.apply(&mut picture);
        let blend = self.compositing(Compositing { blend, ..Compositing::NORMAL }).blend;
        let over = PaintOp::new(PaintSource::Pixels(picture.finish()), Side::Both).blended(1.0, blend);
        Ok((LayerOps::of(region, below), over))
    }

    /// Makes all of a surface's operations. This function is a layer's whole order, but for two steps that
    /// need the canvas: `Slot::Backdrop` goes under the result, and the layer's opacity then fades it all.
    pub(super) fn surface_ops(
        &self,
        surface: Surface<'_>,
        clipped: &[Arc<Item>],
        visible: Region,
    ) -> Result<LayerOps> {
        let effects = &surface.styling.effects;
        let blend = surface.compositing.blend;
        // The upright layer is the layer without its reflections. A reflection shows pixels of it that may
        // lie outside `visible`, so steps 1 to 4 work on a region that holds those too.
        let shown = effects.drawn_region(visible);
        // A clipped adjustment, such as a blur, reads the layer round those pixels as well.
        let upright = backdrop_region(clipped, shown).intersect(surface.bounds.paint).union(shown);

        // 1. The content and its effects fill `Below`, `Content`, `Interior` and `Above`.
        let mut layer = self.content_and_effects(surface, upright)?;

        // 2. The effects whose paint starts anew in each paint box, such as a stroke with a gradient on each
        //    word, add to `Below`, `Interior` and `Above`.
        layer.ops.extend(self.box_ops(surface, upright)?);

        // 3. The plates go in `Plate`.
        for plate in surface.plates {
            let mut op = self.masked_op(self.part_op(plate, upright)?, surface.mask)?;
            // A dissolving layer is not faded as a whole afterwards, so each operation takes its opacity.
            if blend == Blend::Dissolve {
                op.opacity *= self.compositing(surface.compositing).opacity as f32;
            }
            layer.ops.push(PaintOp { slot: Slot::Plate, ..op });
        }
        // The sort must be stable, because operations with the same slot are in paint order already.
        layer.ops.compact_sort_by_key(|op| op.slot);

        // 4. The clipped layers are drawn on `Content` and `Interior`, and replace those with `Clipped`.
        let layer = LayerOps { region: shown, ..self.with_clipped(layer, blend, clipped)? };

        // 5. The reflections mirror the operations that are `is_reflected` into `Reflection`.
        effects.reflect(layer, blend, self.paints(&surface.styling.paint_box), visible)
    }

    /// Returns the operations of a surface's content and of its own effects, bottom first, with its shape.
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
            gamma: compositing.gamma,
            origin: surface.bounds.origin,
        })
    }

    /// Returns the operations of the effects of a run's paint boxes. Those that paint inside the shape are
    /// confined to their own box's letters. The result is not sorted by slot.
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
        let Sides { stacked, inside, .. } = Sides::of(boxes, visible);
        Ok([stacked, inside].concat())
    }

    /// Works out as much of a surface's shape and colours as the pixels in `visible` depend on.
    fn effect_input<'a>(&'a self, surface: Surface<'a>, visible: Region) -> Result<EffectInput<'a>> {
        let styling = surface.styling;
        let color_region = styling.effects.color_region(visible, surface.bounds.shape);
        self.budget.limits().check_region("a mask", color_region)?;
        let (shape, content) = self.content(surface, surface.input_region(visible), color_region)?;
        Ok(EffectInput {
            shape: styling.effects.prepare(shape, visible),
            unfilled: self.unfilled(surface, visible)?,
            content,
            fill: styling.fill.as_ref(),
            paints: self.paints(styling.effects_box.as_ref().unwrap_or(&styling.paint_box)),
            border: &styling.border,
            origin: surface.bounds.origin,
            visible,
        })
    }
}
