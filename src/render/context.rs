//! Drawing items on a canvas.

use std::sync::Arc;

use super::backdrop::{apply_over, backdrop_ops};
use super::ops::LayerPaint;
use crate::budget::Budget;
use crate::display::{Item, with_clipped};
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::paint::{Fill, LayerOps, PaintContext, PaintOp, PaintSource, ReferenceBox, Side};
use crate::picture::{Canvas, Patch, Picture, Store};
use crate::tree::Compositing;

#[derive(Clone, Copy)]
pub(crate) struct RenderContext<'a> {
    pub(super) pictures: &'a Store,
    pub(super) budget: &'a Budget,
    /// Draws see-through content solid, to find a group's edge.
    pub(super) solid: bool,
}

impl<'a> RenderContext<'a> {
    pub fn new(pictures: &'a Store, budget: &'a Budget) -> Self {
        Self { pictures, budget, solid: false }
    }

    /// Draws the part of each item that lies on `canvas`, bottom first.
    pub fn render(&self, items: &[Arc<Item>], mut canvas: Canvas) -> Result<Patch> {
        self.draw_all(items, &mut canvas)?;
        Ok(canvas.finish())
    }

    pub(super) fn draw_all(&self, items: &[Arc<Item>], canvas: &mut Canvas) -> Result<()> {
        with_clipped(items).try_for_each(|(item, clipped)| self.draw(item, clipped, canvas))
    }

    pub(super) fn draw(&self, item: &Item, clipped: &[Arc<Item>], canvas: &mut Canvas) -> Result<()> {
        let visible = canvas.region().intersect(item.bounds.paint);
        if visible.is_empty() {
            return Ok(());
        }
        if item.passes_through() {
            return self.pass_through(item, visible, canvas).map_err(|error| item.path.blame(error));
        }
        let paint = self.layer_ops(item, clipped, visible).map_err(|error| item.path.blame(error))?;
        let from_backdrop = backdrop_ops(item, canvas);
        match paint {
            LayerPaint::Ops(ops) => apply_over(&from_backdrop, &ops, canvas),
            LayerPaint::Faded(runs) => runs.apply(&from_backdrop, canvas),
        }
        Ok(())
    }

    pub(super) fn compositing(&self, item: &Item) -> Compositing {
        if self.solid { item.compositing.solid() } else { item.compositing }
    }

    /// What lies under every item: the background, over the picture to draw on if there is one.
    pub fn backdrop(
        &self,
        background: Option<&Fill>,
        underlay: Option<&Picture>,
        canvas: Region,
    ) -> Result<PaintSource> {
        let paint_box = ReferenceBox { rect: canvas.rect(), ..ReferenceBox::default() };
        let paints = self.paints(&paint_box);
        let background =
            background.map(|fill| paints.source(fill, canvas)).transpose().under("background")?;
        Ok(match (background, underlay.map(|picture| Patch::at(0, 0, picture.clone()))) {
            (background, None) => background.unwrap_or(PaintSource::Solid([0.0; 4])),
            (None, Some(underlay)) => PaintSource::Pixels(underlay),
            (Some(background), Some(underlay)) => {
                let mut both = underlay.copy(canvas);
                LayerOps::of(canvas, vec![PaintOp::new(background, Side::Both)]).apply(&mut both);
                PaintSource::Pixels(both.finish())
            }
        })
    }

    /// The colours of an item's content, valid in `region`.
    pub(super) fn source(
        &self,
        fill: &Fill,
        paint_box: &ReferenceBox,
        region: Region,
    ) -> Result<PaintSource> {
        match self.solid && fill.is_translucent() {
            true => Ok(PaintSource::Solid([1.0; 4])),
            false => self.paints(paint_box).source(fill, region),
        }
    }

    pub(super) fn paints(&self, paint_box: &'a ReferenceBox) -> PaintContext<'a> {
        PaintContext { paint_box, pictures: self.pictures, budget: self.budget }
    }
}
