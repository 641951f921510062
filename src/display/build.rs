//! From a frame to its item.

use std::sync::Arc;

use kurbo::{BezPath, Shape as _};

use super::ink::InkFinder;
use super::item::{Bounds, Content, Item, LayerMask, Part, Vector};
use super::text::TextBuilder;
use crate::budget::Budget;
use crate::deform::Map;
use crate::effect::Effects;
use crate::error::{Error, Result, Under};
use crate::geometry::{Affine, Rect, Region, Vec2};
use crate::keys::{Em, Resolve};
use crate::layout::{Frame, FrameContent, Plate, rounded_rect};
use crate::mask::Outline;
use crate::paint::{Fill, Fit, ReferenceBox};
use crate::picture::Store;
use crate::text::{PlacedOutline, Writing};
use crate::tree::{MaskNode, PictureNode, Place};

/// Builds the items of the layers in one scene or group.
pub(crate) struct Builder<'a> {
    pictures: &'a Store,
    budget: &'a Budget,
    /// `None` if it takes its size from what is drawn.
    canvas: Option<Rect>,
    /// From the parent's coordinates to the canvas.
    world: Map,
    /// Its translation alone, without turns, warps or perspective. Lines are reported by this.
    shift: Vec2,
}

impl<'a> Builder<'a> {
    pub fn new(canvas: Option<Rect>, pictures: &'a Store, budget: &'a Budget) -> Self {
        Self { pictures, budget, canvas, world: Map::default(), shift: Vec2::ZERO }
    }

    pub fn item(&self, frame: &Frame<'_>) -> Result<Item> {
        let inner = Self { world: frame.map().then(&self.world), shift: self.shift + frame.offset, ..*self };
        inner.build(frame, &self.world).map_err(|error| frame.node.path.blame(error))
    }

    /// `self` is in the frame's own coordinates, and `parent` takes its parent's to the canvas.
    fn build(&self, frame: &Frame<'_>, parent: &Map) -> Result<Item> {
        let (node, em) = (frame.node, Em::new(frame.em(), self.budget.limits()));
        // A point of this takes time to map, and a rectangle takes hundreds of points.
        self.budget
            .meter(self.world.affine().map_or(2000.0 * self.world.work(), |_| 0.0), "warping layers")?;
        if node.geometry.deforms() {
            let content = frame.content_rect().unwrap_or(frame.rect);
            node.geometry.check(frame.rect, content, em, frame.offset, node.place.own_box())?;
            let side = self.world.bounds(content).size().max_side();
            self.budget
                .limits()
                .length
                .check(side, || format!("the side of {side:.0} px that its geometry gives it"))?;
            if self.world.distortion(content).flattens() {
                return Ok(Item {
                    clip: node.clip,
                    isolate: Some(true),
                    ..Item::bare(&node.path, Content::Group(Vec::new()))
                });
            }
        }
        let own = ReferenceBox { rect: frame.rect, map: self.world.clone() };
        let canvas = self.canvas.map(Region::around);
        let layer = Item {
            place: node.place,
            compositing: node.compositing,
            clip: node.clip,
            isolate: node.isolate(),
            channels: node.channels(),
            border: self.border(frame, own.clone()),
            warnings: [&node.warnings[..], &frame.warnings].concat(),
            effects: Effects::new(&node.effects, em, canvas)?,
            paint_box: own,
            ..Item::bare(&node.path, Content::Group(Vec::new()))
        };
        let mut item = match &frame.content {
            FrameContent::Text(text, layout) => TextBuilder {
                text,
                layout,
                map: &self.world,
                shift: self.shift,
                em,
                canvas,
                budget: self.budget,
            }
            .item(layer)?,
            FrameContent::Path(path, fill) => self.shape(layer, path, fill.resolve(em).under("fill")?)?,
            FrameContent::Picture(picture) => self.picture(layer, picture, em)?,
            FrameContent::Group(frames, plate) => {
                let plate = plate.as_ref().and_then(|plate| self.plate(&layer, plate, em).transpose());
                let items = plate.into_iter().chain(frames.iter().map(|frame| self.item(frame)));
                let items = items.map(|item| item.map(Arc::new)).collect::<Result<Vec<_>>>()?;
                Item { bounds: Bounds::of_group(&items), content: Content::Group(items), ..layer }
            }
        };
        if let Some(MaskNode { paint, own_box }) = &node.mask {
            let paint_box = own_box
                .map_or_else(|| item.paint_box.clone(), |rect| ReferenceBox { rect, map: parent.clone() });
            let paint = paint.resolve(em).under("mask")?;
            item.set_mask(&Arc::new(LayerMask { paint, paint_box, crops: own_box.is_some() }));
        }
        if node.clip && item.any(&|item| item.effects.backdrop_radius() > 0.0) {
            return Err(Error::invalid("a clipped layer cannot have a backdrop-blur").under("clip"));
        }
        let extents = InkFinder { pictures: self.pictures, budget: self.budget }
            .extents(&item, self.baseline(frame))?;
        item.with_effect_bounds(extents)
    }

    /// A group's first child, which comes from no layer of its own.
    fn plate(&self, group: &Item, plate: &Plate<'_>, em: Em<'_>) -> Result<Option<Item>> {
        let Some(paint) = plate.paint else { return Ok(None) };
        let bare = Item {
            paint_box: group.paint_box.clone(),
            ..Item::bare(&group.path, Content::Group(Vec::new()))
        };
        let path = rounded_rect(group.paint_box.rect, plate.radius);
        self.shape(bare, &path, paint.resolve(em).under("background")?).map(Some)
    }

    /// A path within `frame` on the canvas, and its exact bounds there if they are known. Curves are flattened for
    /// their size on the canvas, so that no magnification shows facets.
    fn outline(&self, path: &BezPath, frame: Rect) -> Result<(Outline, Option<Rect>)> {
        let (outline, rect) = match self.world.affine() {
            Some(world) => {
                let path = world * path;
                (Outline::flatten_within(&path, self.budget.limits())?, Some(path.bounding_box()))
            }
            None => {
                let zoom = self.world.distortion(frame).zoom;
                let enlarged = Affine::scale(zoom.to_size().max_side());
                let flat = Outline::flatten_within(&(enlarged * path), self.budget.limits())?;
                (self.world.contours(&flat.transformed(enlarged.inverse()), zoom, self.budget)?, None)
            }
        };
        Ok((outline.united_within(self.budget)?, rect))
    }

    fn shape(&self, layer: Item, path: &BezPath, fill: Fill) -> Result<Item> {
        let (outline, rect) = self.outline(path, layer.paint_box.rect)?;
        let outlines: Arc<[_]> = [PlacedOutline::new(outline)].into();
        let bounds = Bounds::of(rect.unwrap_or(outlines[0].bounds));
        let parts = vec![Part {
            outlines: outlines.clone(),
            fill: fill.clone(),
            paint_box: layer.paint_box.clone(),
            opacity: 1.0,
        }];
        let content = Content::Vector(Vector { outlines, parts, color_glyphs: Arc::default() });
        Ok(Item { fill: Some(fill), content, bounds, ..layer })
    }

    /// The lowest point of the frame of text in lines, which ends at its last baseline.
    fn baseline(&self, frame: &Frame<'_>) -> Option<f64> {
        let FrameContent::Text(text, _) = &frame.content else { return None };
        (text.keys.writing == Writing::Horizontal).then(|| self.world.bounds(frame.rect).y1)
    }

    /// A picture's own rectangle, or else the layer's box, or else the canvas.
    fn border(&self, frame: &Frame<'_>, own: ReferenceBox) -> ReferenceBox {
        match (&frame.content, frame.node.place.own_box(), self.canvas) {
            (FrameContent::Picture(_), ..) | (_, None, None) => own,
            // Text is laid out from its box's corner.
            (FrameContent::Text(..), Some(area), _) => ReferenceBox { rect: area.size().to_rect(), ..own },
            (_, Some(area), _) => ReferenceBox { rect: area, ..own },
            (_, None, Some(canvas)) => ReferenceBox { rect: canvas, map: Map::default() },
        }
    }

    fn picture(&self, layer: Item, node: &PictureNode, em: Em<'_>) -> Result<Item> {
        let mut picture = node.picture.resolve(em)?;
        // The frame has the picture's proportions already.
        if picture.fit == Fit::Contain {
            picture.fit = Fit::Stretch;
        }
        let bounds =
            Bounds::of(self.world.rectangle(layer.paint_box.rect, self.budget)?.bounds().unwrap_or_default());
        let fill = node.fill.resolve(em).under("fill")?;
        let has_no_place = layer.place == Place::Inherited && !node.fills_box && fill.is_none();
        let (frame, radius) = (layer.paint_box.rect, node.radius.resolve(em).under("radius")?);
        let rounded =
            (radius > 0.0).then(|| self.outline(&rounded_rect(frame, radius), frame)).transpose()?;
        let rounded = rounded.map(|(outline, _)| Arc::new(outline));
        Ok(Item { fill, bounds, content: Content::Picture { picture, rounded, has_no_place }, ..layer })
    }
}
