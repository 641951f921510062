//! Turns one layer's frame into its item and its record.

use std::sync::Arc;

use super::bounds::Bounds;
use super::ink::InkFinder;
use super::item::{BackdropInput, GroupMode, Item, Kind, LayerFilters, LayerMask, Styling, keys_of};
use super::record::{LayerRecord, RecordMemo, items_of};
use super::subjects::Subjects;
use super::text::TextBuilder;
use crate::budget::{Budget, rates};
use crate::deform::Map;
use crate::effect::Effects;
use crate::error::{Error, Result, Under};
use crate::filter::Edge;
use crate::geometry::{Rect, Region, Vec2};
use crate::keys::{Em, Resolve};
use crate::layout::{Frame, FrameContent};
use crate::memo::{ContentKey, bits};
use crate::paint::ReferenceBox;
use crate::picture::Store;
use crate::text::Writing;
use crate::tree::{Compositing, MaskNode, Node, Place};

/// Finding a warped layer's bounds and edges maps about this many points.
const POINTS_PER_WARPED_LAYER: f64 = 2000.0;

/// Builds the items of the layers in one scene or group.
pub(crate) struct Builder<'a> {
    pub(super) pictures: &'a Store,
    pub(super) budget: &'a Budget,
    memo: &'a RecordMemo,
    /// An automatic canvas, which takes its size from what is drawn, is `None`.
    canvas: Option<Rect>,
    /// This map takes the coordinates of the scene or group to the canvas.
    pub(super) world: Map,
    /// This is the map's translation alone, without turns, warps or perspective. Lines are reported by it.
    shift: Vec2,
    /// This key stands for `world` and `shift`.
    world_key: ContentKey,
    /// These subjects lie below the layer that is being built. They are gathered only if some layer goes behind them.
    subjects: &'a Subjects,
}

impl<'a> Builder<'a> {
    /// `subjects` are those of the background.
    pub fn new(
        canvas: Option<Rect>,
        subjects: &'a Subjects,
        pictures: &'a Store,
        budget: &'a Budget,
        memo: &'a RecordMemo,
    ) -> Self {
        let world_key = ContentKey::default();
        Self { pictures, budget, memo, canvas, world: Map::default(), shift: Vec2::ZERO, world_key, subjects }
    }

    /// Builds the layers of a scene or a group, each over the subjects of those before it. `plate` lies under them all.
    pub fn layers(&self, frames: &[Frame<'_>], plate: Option<&Arc<Item>>) -> Result<Vec<Arc<LayerRecord>>> {
        if !frames.iter().any(|frame| frame.node.any(&|node| node.behind)) {
            return frames.iter().map(|frame| self.layer(frame)).collect();
        }
        let mut subjects = self.subjects.clone();
        if let Some(plate) = plate {
            subjects.add_layer(plate, None, self.budget)?;
        }
        let mut records: Vec<Arc<LayerRecord>> = Vec::with_capacity(frames.len());
        for frame in frames {
            self.budget.meter(rates::SUBJECT_BELOW * subjects.0.len(), "placing subjects")?;
            let record = Builder { subjects: &subjects, world: self.world.clone(), ..*self }.layer(frame)?;
            let base = records.iter().rfind(|below| record.is_clipped && !below.is_clipped);
            subjects.add_layer(&record.item, base.map(|base| &base.item), self.budget)?;
            records.push(record);
        }
        Ok(records)
    }

    /// Builds one layer, with all the layers within it.
    fn layer(&self, frame: &Frame<'_>) -> Result<Arc<LayerRecord>> {
        let key = self.key_for(frame);
        let build = |_| self.within(frame, key).build(frame, key, &self.world).map(Arc::new);
        // A group is put together anew, from layers that may each be kept.
        let holds_pictures = frame.node.holds_pictures || frame.node.behind;
        let record = if holds_pictures || matches!(frame.content, FrameContent::Group(..)) {
            build(false)
        } else {
            self.memo.get_or_make(key, self.budget, build, |record| record.bytes())
        };
        record.map_err(|error| frame.node.path.blame(error))
    }

    /// Returns the key of a frame as it finally lies. A stack may have moved it and dropped its warnings, and
    /// a layer that is clipped to a group isolates that group.
    fn key_for(&self, frame: &Frame<'_>) -> ContentKey {
        let Frame { rect, offset, .. } = frame;
        let place = bits([rect.x0, rect.y0, rect.x1, rect.y1, offset.x, offset.y]);
        frame.key.with((self.world_key, place, frame.warnings.len(), frame.node.isolate()))
    }

    /// Returns the builder for the coordinates of `frame`, whose key is `key`.
    fn within(&self, frame: &Frame<'_>, key: ContentKey) -> Self {
        let world = frame.map().then(&self.world);
        let shift = self.shift + frame.offset;
        // A group's frame changes with any of its layers. If that does not move them, the others keep their keys.
        let world_key = match world.affine() {
            Some(affine) => ContentKey::of((bits(affine.as_coeffs()), bits([shift.x, shift.y]))),
            None => key,
        };
        Self { world, shift, world_key, ..*self }
    }

    /// `self` is in the frame's own coordinates, and `parent` takes those of the frame's parent to the canvas.
    fn build(&self, frame: &Frame<'_>, mut key: ContentKey, parent: &Map) -> Result<LayerRecord> {
        let node = frame.node;
        let em = Em::new(frame.em(), self.budget.limits());
        if !self.check_geometry(frame, em)? {
            self.check_layers_within(frame)?;
            return Ok(invisible_layer(node, key));
        }
        let canvas = self.canvas.map(Region::around);
        let effects = Effects::new(&node.effects, em, canvas)?;
        let mut paint_box = ReferenceBox { rect: frame.rect, map: self.world.clone() };
        let border = self.border(frame, paint_box.clone());
        let styling = Styling {
            effects: effects.clone(),
            fill: None,
            paint_box: paint_box.clone(),
            effects_box: None,
            border,
        };

        let reshaping = node.outline.resolve(em)?;
        let mut text_info = None;
        let mut warnings = [&node.warnings[..], &frame.warnings].concat();
        let mut layers = Vec::new();
        let (kind, bounds) = match &frame.content {
            FrameContent::Text(text, layout) => {
                let Self { shift, budget, .. } = *self;
                let builder = TextBuilder {
                    frame,
                    text,
                    layout,
                    map: &self.world,
                    shift,
                    reshaping,
                    em,
                    canvas,
                    budget,
                };
                let built = builder.build(styling)?;
                paint_box = built.paint_box;
                text_info = Some(built.info);
                warnings.extend(built.warning);
                (Kind::Vector(built.runs), built.bounds)
            }
            FrameContent::Path(path, fill) => {
                let fill = fill.resolve(em).under("fill")?;
                match reshaping {
                    Some(reshaping) => self.reshaped(path, reshaping, fill, styling)?,
                    None => self.shape(path, fill, styling)?,
                }
            }
            FrameContent::Picture(picture) => self.picture(picture, styling, em)?,
            FrameContent::Group(frames, plate) => {
                let mut children = Vec::new();
                if let Some(plate) = plate {
                    children.extend(self.plate(frame, key, plate, &paint_box, em)?);
                }
                layers = self.layers(frames, children.first())?;
                children.extend(items_of(&layers));
                key = key.with(keys_of(&children));
                let mode = group_mode(node, &children, styling);
                let bounds = Bounds::of_group(&children, &mode);
                (Kind::Group { mode, children }, bounds)
            }
            FrameContent::Adjustment => self.adjustment(node, paint_box.clone())?,
        };

        let mask =
            node.mask.as_ref().map(|mask| layer_mask(mask, paint_box.clone(), parent, em)).transpose()?;
        let radius = effects.backdrop_radius();
        let backdrop = match &kind {
            Kind::Adjustment(own) => Some(BackdropInput { radius: own.filters.radius(), effects }),
            _ => (radius > 0.0).then_some(BackdropInput { radius, effects }),
        };
        let behind = node.behind.then(|| self.subjects_to_go_behind()).transpose().under("behind")?;
        if let Some(subjects) = &behind {
            key = key.with(subjects.keys());
        }
        let mut item = Item {
            compositing: node.compositing,
            mask,
            behind,
            backdrop,
            ..Item::plain(&node.path, key, bounds, kind)
        };
        if node.clip && item.any(&|item| item.backdrop.is_some() && !item.is_adjustment()) {
            return Err(Error::invalid("a clipped layer cannot have a backdrop-blur").under("clip"));
        }
        let ink = InkFinder { pictures: self.pictures, budget: self.budget };
        let extents = ink.extents(&item, self.baseline(frame))?;
        item.add_effect_bounds(extents)?;
        if !item.is_adjustment() {
            add_filters(&mut item, node, paint_box, em)?;
        }

        Ok(LayerRecord {
            item: Arc::new(item),
            place: node.place,
            is_clipped: node.clip,
            is_unplaced_picture: is_unplaced_picture(frame),
            text: text_info,
            stored_text_size: node.stored_text_size(),
            warnings,
            layers,
        })
    }

    fn subjects_to_go_behind(&self) -> Result<Subjects> {
        if !self.subjects.0.is_empty() {
            return Ok(self.subjects.clone());
        }
        let error = Error::invalid(
            "this needs a picture below it whose \"subject\" is a matte, which is a grey picture or a cut-out. Boxes will not do",
        );
        Err(if self.canvas.is_some() {
            error
        } else {
            error.adding(". A background counts only on a fixed \"canvas\"")
        })
    }

    /// Refuses geometry that cannot be drawn, and tells whether the layer has any area left on the canvas.
    fn check_geometry(&self, frame: &Frame<'_>, em: Em<'_>) -> Result<bool> {
        if self.world.affine().is_none() {
            self.budget.meter(POINTS_PER_WARPED_LAYER * self.world.work(), "warping layers")?;
        }
        if !frame.node.geometry.deforms() {
            return Ok(true);
        }
        let content = checked_content(frame, em)?;
        // Perspective is measured in the frame's size, so with no size the map is only rounding.
        if frame.rect.size().max_side() == 0.0 && frame.map().affine().is_none() {
            return Ok(false);
        }
        let side = self.world.bounds(content).size().max_side();
        let limit = self.budget.limits().length;
        limit.check(side, || format!("the side of {side:.0} px that its geometry gives it"))?;
        Ok(!self.world.distortion(content).flattens())
    }

    /// Refuses a layer that reaches past the camera, in a group that is not drawn. Such a layer has no meaningful
    /// extent, and may be the very reason why its group seems to have no area.
    fn check_layers_within(&self, group: &Frame<'_>) -> Result<()> {
        let FrameContent::Group(frames, _) = &group.content else { return Ok(()) };
        for frame in frames {
            self.check_layers_within(frame)?;
            if frame.node.geometry.deforms() {
                let em = Em::new(frame.em(), self.budget.limits());
                checked_content(frame, em).map_err(|error| frame.node.path.blame(error))?;
            }
        }
        Ok(())
    }

    /// Returns the y on the canvas of the last baseline of text in lines, which is where its frame ends.
    fn baseline(&self, frame: &Frame<'_>) -> Option<f64> {
        let FrameContent::Text(text, _) = &frame.content else { return None };
        (text.shaping.writing == Writing::Horizontal).then(|| self.world.bounds(frame.rect).y1)
    }

    /// Returns the rectangle for `ignore_border`: a picture's own, or else the layer's box, or else the canvas.
    fn border(&self, frame: &Frame<'_>, own: ReferenceBox) -> ReferenceBox {
        match (&frame.content, frame.node.place.own_box(), self.canvas) {
            (FrameContent::Picture(_), ..) | (_, None, None) => own,
            // Text is laid out from its box's corner.
            (FrameContent::Text(..), Some(area), _) => ReferenceBox { rect: area.size().to_rect(), ..own },
            (_, Some(area), _) => ReferenceBox { rect: area, ..own },
            (_, None, Some(canvas)) => ReferenceBox { rect: canvas, map: Map::default() },
        }
    }
}

/// Returns the rectangle round a layer's content, unless its geometry takes any of that past the camera.
fn checked_content(frame: &Frame<'_>, em: Em<'_>) -> Result<Rect> {
    let content = frame.content_rect().unwrap_or(frame.rect);
    let node = frame.node;
    let reach = node.outline.reach_at(frame.em());
    let content = content.inflate(reach, reach);
    node.geometry.check(frame.rect, content, em, frame.offset, node.place.own_box())?;
    Ok(content)
}

/// A group that only arranges its layers lets them blend with what is below it, as in Photoshop. Any other
/// group is isolated, unless the scene says otherwise.
fn group_mode(node: &Node, children: &[Arc<Item>], styling: Styling) -> GroupMode {
    let only_arranges = || {
        node.effects.is_empty()
            && node.filters.is_empty()
            && node.compositing == Compositing::NORMAL
            && node.mask.is_none()
            && !children.iter().any(|child| child.erases())
    };
    if node.isolate().unwrap_or_else(|| !only_arranges()) {
        GroupMode::Isolated(Box::new(styling))
    } else {
        GroupMode::PassThrough { channels: node.channels() }
    }
}

/// Gives a finished layer its filters, and makes its bounds hold what they spread.
fn add_filters(item: &mut Item, node: &Node, frame: ReferenceBox, em: Em<'_>) -> Result<()> {
    let filters = node.filters.resolve(em).under("filter")?;
    if !filters.is_empty() {
        let unfiltered = item.bounds.paint;
        item.bounds.paint = filters.reach(unfiltered, Edge::Open);
        item.filters = Some(Arc::new(LayerFilters { filters, frame, unfiltered }));
    }
    Ok(())
}

/// A mask spans its own box, which is in the coordinates of the layer's parent, or else the layer's paint box.
fn layer_mask(mask: &MaskNode, layer_box: ReferenceBox, parent: &Map, em: Em<'_>) -> Result<LayerMask> {
    Ok(LayerMask {
        paint: mask.paint.resolve(em).under("mask")?,
        channel: mask.channel,
        paint_box: mask.own_box.map_or(layer_box, |rect| ReferenceBox { rect, map: parent.clone() }),
        crops: mask.own_box.is_some(),
    })
}

fn is_unplaced_picture(frame: &Frame<'_>) -> bool {
    let FrameContent::Picture(picture) = &frame.content else { return false };
    frame.node.place == Place::Inherited && !picture.fills_box && picture.fill.is_none()
}

/// Stands in for a layer that is seen edge-on. It paints nothing, and so hides the layers clipped to it.
fn invisible_layer(node: &Node, key: ContentKey) -> LayerRecord {
    LayerRecord {
        item: Arc::new(Item::plain(&node.path, key, Bounds::default(), Kind::Vector(Vec::new()))),
        place: Place::Inherited,
        is_clipped: node.clip,
        is_unplaced_picture: false,
        text: None,
        stored_text_size: None,
        warnings: Vec::new(),
        layers: Vec::new(),
    }
}
