//! Drawing items on a canvas.

use std::sync::Arc;

use super::backdrop::apply_over_backdrop;
use crate::budget::Budget;
use crate::display::Item;
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::paint::{Fill, LayerOps, PaintBox, PaintContext, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch, Picture, Store};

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
        items.iter().try_for_each(|item| self.draw(item, &mut canvas))?;
        Ok(canvas.finish())
    }

    fn draw(&self, item: &Item, canvas: &mut Canvas) -> Result<()> {
        if item.passes_through() {
            return item.children().iter().try_for_each(|child| self.draw(child, canvas));
        }
        let visible = canvas.region().intersect(item.bounds.paint);
        if visible.is_empty() {
            return Ok(());
        }
        let cached = item.cached_ops.as_ref().and_then(|cached| cached.get());
        let ops = match cached.filter(|ops| ops.region.contains(visible)) {
            Some(ops) => ops.clone(),
            None => Arc::new(self.layer_ops(item, visible).map_err(|error| item.path.blame(error))?),
        };
        apply_over_backdrop(item, &ops, canvas);
        if let Some(cached) = &item.cached_ops {
            cached.get_or_init(|| ops);
        }
        Ok(())
    }

    /// What lies under every item: the background, over the picture to draw on if there is one.
    pub fn backdrop(
        &self,
        background: Option<&Fill>,
        underlay: Option<&Picture>,
        canvas: Region,
    ) -> Result<PaintSource> {
        let paint_box = PaintBox { rect: canvas.rect(), ..PaintBox::default() };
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
    pub(super) fn source(&self, fill: &Fill, paint_box: &PaintBox, region: Region) -> Result<PaintSource> {
        match self.solid && fill.is_translucent() {
            true => Ok(PaintSource::Solid([1.0; 4])),
            false => self.paints(paint_box).source(fill, region),
        }
    }

    pub(super) fn paints(&self, paint_box: &'a PaintBox) -> PaintContext<'a> {
        PaintContext { paint_box, pictures: self.pictures, budget: self.budget }
    }
}
