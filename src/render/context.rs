//! This module draws a list of items on a canvas, bottom first. For each item it finds the paint operations,
//! in the memo or through the module `layer`, and composites them.
//!
//! An item's *backdrop* is what the canvas holds just before the item is drawn.

use std::sync::Arc;

use super::backdrop::backdrop_ops;
use super::filtering::Ground;
use super::layer::LayerPaint;
use crate::budget::Budget;
use crate::display::{GroupMode, Item, Kind, paint_presence, solid};
use crate::error::{Result, Under};
use crate::geometry::Region;
use crate::memo::Memo;
use crate::paint::{Fill, LayerOps, PaintContext, PaintOp, PaintSource, ReferenceBox, Side};
use crate::picture::{Canvas, Patch, Picture, Store};
use crate::tree::Compositing;

/// This cache keeps what items paint from one picture to the next.
pub(crate) type PaintMemo = Memo<Arc<LayerPaint>>;

/// The context holds what drawing any item needs. It holds no canvas, and is cheap to copy.
#[derive(Clone, Copy)]
pub(crate) struct RenderContext<'a> {
    pub(super) pictures: &'a Store,
    pub budget: &'a Budget,
    /// If this is given, see-through layers and paints that have at least this presence are drawn at full opacity.
    /// Only the alpha of such a drawing is used, as the shape that a group's effects follow.
    pub(super) solid: Option<f64>,
    /// Paint operations are looked up and kept here. It is `None` while drawing something that will itself be
    /// kept, such as a group's picture, so that its parts are not kept as well.
    pub(super) memo: Option<&'a PaintMemo>,
    /// Adjustments need to know this of the canvas that they are drawn on.
    pub(super) ground: Ground<'a>,
}

impl<'a> RenderContext<'a> {
    pub fn new(pictures: &'a Store, budget: &'a Budget, memo: &'a PaintMemo) -> Self {
        Self { pictures, budget, solid: None, memo: Some(memo), ground: Ground::Picture }
    }

    /// Returns a context with no memo, for a caller that keeps the finished result itself.
    pub fn keeping_nothing(&self) -> Self {
        Self { memo: None, ..*self }
    }

    /// Draws the part of each item that lies on `canvas`, bottom first.
    pub fn render(&self, items: &[Arc<Item>], mut canvas: Canvas) -> Result<Patch> {
        self.draw_all(items, &mut canvas)?;
        Ok(canvas.finish())
    }

    /// Draws on a canvas that is a part of `whole`, to the very bytes that drawing all of `whole` gives there.
    /// An item that reads the backdrop, or passes through, must not reach beyond that part.
    pub fn render_part(&self, items: &[Arc<Item>], whole: Region, mut part: Canvas) -> Result<Patch> {
        self.draw_within(items, whole, &mut part)?;
        Ok(part.finish())
    }

    /// Draws the part of each item that lies on `canvas`, bottom first, and leaves the canvas open for more.
    pub(super) fn draw_all(&self, items: &[Arc<Item>], canvas: &mut Canvas) -> Result<()> {
        self.draw_within(items, canvas.region(), canvas)
    }

    /// Draws the items on `canvas`, with their operations worked out for all of `whole`, which holds the
    /// canvas.
    fn draw_within(&self, items: &[Arc<Item>], whole: Region, canvas: &mut Canvas) -> Result<()> {
        for item in items {
            let visible = whole.intersect(item.bounds.paint);
            if !visible.is_empty() {
                self.budget.layer(|error| item.path.blame(error), || self.draw(item, visible, canvas))?;
            }
        }
        Ok(())
    }

    /// Works out what an item paints in `visible`, and composites as much of that as lies on `canvas`.
    fn draw(&self, item: &Item, visible: Region, canvas: &mut Canvas) -> Result<()> {
        match &item.behind {
            Some(subjects) => self
                .draw_behind(subjects, visible, canvas, |canvas| self.draw_in_front(item, visible, canvas)),
            None => self.draw_in_front(item, visible, canvas),
        }
    }

    fn draw_in_front(&self, item: &Item, visible: Region, canvas: &mut Canvas) -> Result<()> {
        if let Kind::Group { mode: GroupMode::PassThrough { channels }, .. } = item.kind {
            return self.pass_through(item, channels, visible, canvas);
        }
        if let Kind::Adjustment(adjustment) = &item.kind {
            return self.adjust(item, adjustment, visible, canvas);
        }
        let paint = self.memoised_paint(item, visible)?;
        let from_backdrop = backdrop_ops(item, &paint, canvas);
        paint.apply(&from_backdrop, canvas);
        Ok(())
    }

    /// Returns what an item paints in `visible`, from the memo if it is there. The memo decides whether a new
    /// result is kept.
    pub(super) fn memoised_paint(&self, item: &Item, visible: Region) -> Result<Arc<LayerPaint>> {
        let make = |is_kept: bool| {
            let context = if is_kept { self.keeping_nothing() } else { *self };
            context.layer_paint(item, visible).map(Arc::new)
        };
        let Some(memo) = self.memo else { return make(false) };
        memo.get_or_make(item.key.with((visible, self.solid.map(f64::to_bits))), self.budget, make, |paint| {
            paint.bytes()
        })
    }

    /// Returns a layer's opacities as this context draws them.
    pub(super) fn compositing(&self, own: Compositing) -> Compositing {
        self.solid.map_or(own, |min_presence| solid(own, min_presence))
    }

    /// Returns what lies under every item: the scene's `background`, laid over `underlay`, which is the
    /// picture that the scene is drawn on. With neither, the result is transparent.
    pub fn background(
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

    /// Returns the colours of an item's content, valid in `region`. In a `solid` context, opaque white stands
    /// for a see-through paint, since only the alpha is used.
    pub(super) fn source(
        &self,
        fill: &Fill,
        paint_box: &ReferenceBox,
        region: Region,
    ) -> Result<PaintSource> {
        if fill.is_translucent() && self.solid.is_some_and(|least| paint_presence(fill) >= least) {
            return Ok(PaintSource::Solid([1.0; 4]));
        }
        self.paints(paint_box).source(fill, region)
    }

    /// Returns a context that turns paints into colours, with gradients and pictures spanning `paint_box`.
    pub(super) fn paints(&self, paint_box: &'a ReferenceBox) -> PaintContext<'a> {
        PaintContext { paint_box, pictures: self.pictures, budget: self.budget }
    }
}
