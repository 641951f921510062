//! Drawing items on a canvas.

use std::sync::Arc;

use super::backdrop::{apply_over, backdrop_ops};
use super::layer::LayerPaint;
use crate::budget::Budget;
use crate::display::{GroupMode, Item, Kind};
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
        items.iter().try_for_each(|item| self.draw(item, canvas).map_err(|error| item.path.blame(error)))
    }

    fn draw(&self, item: &Item, canvas: &mut Canvas) -> Result<()> {
        let visible = canvas.region().intersect(item.bounds.paint);
        if visible.is_empty() {
            return Ok(());
        }
        if let Kind::Group { mode: GroupMode::PassThrough { channels }, .. } = item.kind {
            return self.pass_through(item, channels, visible, canvas);
        }
        let paint = self.layer_paint(item, visible)?;
        let from_backdrop = backdrop_ops(item, canvas);
        match &paint {
            LayerPaint::Ops(ops) => apply_over(&from_backdrop, ops, canvas),
            LayerPaint::Faded(runs) => runs.apply(&from_backdrop, canvas),
        }
        Ok(())
    }

    /// Returns a layer's opacities as this context draws them.
    pub(super) fn compositing(&self, own: Compositing) -> Compositing {
        if self.solid { own.solid() } else { own }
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
