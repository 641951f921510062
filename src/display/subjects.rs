//! Finds the subjects that a layer with `behind` is drawn behind.

use std::sync::Arc;

use super::item::{Item, Kind, LayerMask};
use super::presence::presence;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::Outline;
use crate::memo::ContentKey;
use crate::paint::{Blend, Fill, FramedPicture, ReferenceBox};
use crate::tree::Tree;

/// The matte of one picture's subject, as it lies on the canvas.
pub(crate) struct PlacedSubject {
    /// Two subjects with the same key hide the same.
    pub key: ContentKey,
    /// This is a picture paint, whose alpha says how much the subject hides.
    pub matte: Fill,
    pub paint_box: ReferenceBox,
    pub visibility: Visibility,
}

/// What limits a picture to a part of the canvas. Where a picture does not show, its subject hides nothing.
#[derive(Clone)]
pub(crate) struct Visibility {
    pub bounds: Region,
    /// A picture layer has its edge here.
    pub edge: Option<Arc<Outline>>,
    /// These are the masks of the layer and of the groups round it.
    pub masks: Vec<LayerMask>,
    /// The picture shows only within the content of each of these: a shape that it fills, or a base that it is clipped to.
    pub shapes: Vec<Arc<Item>>,
    /// This is from 0 to 1. A picture that is only dimmed by its opacity still hides in full.
    pub presence: f64,
}

impl Visibility {
    fn all_of(bounds: Region) -> Self {
        Self { bounds, edge: None, masks: Vec::new(), shapes: Vec::new(), presence: 1.0 }
    }

    /// Limits the visibility to the content of `shape`, which has its own mask in it.
    fn within(mut self, shape: &Arc<Item>) -> Self {
        self.bounds = self.bounds.intersect(shape.bounds.shape);
        self.presence *= presence(shape.compositing.opacity, Blend::Normal);
        self.shapes.push(shape.clone());
        self
    }

    /// Limits the visibility by the mask and the opacity of a picture or a group.
    fn through(mut self, item: &Item) -> Self {
        self.bounds = self.bounds.intersect(item.bounds.shape);
        self.presence *= presence(item.compositing.opacity * item.compositing.fill_opacity, Blend::Normal);
        self.masks.extend(item.mask.clone());
        self
    }
}

/// The subjects of the pictures up to some place in the paint order, bottom first.
#[derive(Clone, Default)]
pub(crate) struct Subjects(pub Vec<Arc<PlacedSubject>>);

impl Subjects {
    /// An automatic canvas has no size yet, so its background has no subject.
    pub fn of_background(tree: &Tree) -> Self {
        let mut subjects = Self::default();
        if let (Some(fill), Some(rect)) = (&tree.background, tree.canvas) {
            let paint_box = ReferenceBox { rect, ..ReferenceBox::default() };
            subjects.add_paint(
                fill,
                &paint_box,
                tree.background_key,
                &Visibility::all_of(Region::around(rect)),
            );
        }
        subjects
    }

    pub(super) fn keys(&self) -> Vec<ContentKey> {
        self.0.iter().map(|subject| subject.key).collect()
    }

    /// Adds the subjects in a layer, which may be clipped to a `base`.
    pub(super) fn add_layer(
        &mut self,
        item: &Arc<Item>,
        base: Option<&Arc<Item>>,
        budget: &Budget,
    ) -> Result<()> {
        let key = item.key.with(base.map(|base| base.key));
        let mut visibility = Visibility::all_of(Region::EVERYWHERE);
        if let Some(base) = base {
            visibility = visibility.within(base);
        }
        self.add_item(item, key, &visibility, budget)
    }

    /// `key` stands for the outermost layer that holds the item, and `outer` for the groups and bases round the item.
    fn add_item(
        &mut self,
        item: &Arc<Item>,
        key: ContentKey,
        outer: &Visibility,
        budget: &Budget,
    ) -> Result<()> {
        match &item.kind {
            Kind::Picture(own) if own.picture.subject.is_some() => {
                let paint_box = &own.styling.paint_box;
                let edge = match &own.rounded {
                    Some(rounded) => rounded.clone(),
                    None => Arc::new(paint_box.map.rectangle(paint_box.rect, budget)?),
                };
                self.add(
                    &own.picture,
                    paint_box,
                    key,
                    &Visibility { edge: Some(edge), ..outer.clone().through(item) },
                );
            }
            Kind::Vector(runs) => {
                for part in runs.iter().flat_map(|run| &run.whole.vector.parts) {
                    if !part.fill.pictures().is_empty() {
                        self.add_paint(&part.fill, &part.paint_box, key, &outer.clone().within(item));
                    }
                }
            }
            Kind::Group { children, .. } => {
                let visibility = outer.clone().through(item);
                for child in children {
                    self.add_item(child, key, &visibility, budget)?;
                }
            }
            Kind::Picture(_) | Kind::Adjustment(_) | Kind::Scrim(_) => {}
        }
        for clipped in &item.clipped {
            self.add_item(clipped, key, &outer.clone().within(item), budget)?;
        }
        Ok(())
    }

    fn add_paint(&mut self, fill: &Fill, paint_box: &ReferenceBox, key: ContentKey, visibility: &Visibility) {
        for picture in fill.pictures() {
            self.add(picture, paint_box, key, visibility);
        }
    }

    fn add(
        &mut self,
        picture: &FramedPicture,
        paint_box: &ReferenceBox,
        key: ContentKey,
        visibility: &Visibility,
    ) {
        let Some(matte) = picture.subject_matte() else { return };
        let matte = Fill::Picture(Arc::new(matte));
        self.0.push(Arc::new(PlacedSubject {
            key,
            matte,
            paint_box: paint_box.clone(),
            visibility: visibility.clone(),
        }));
    }
}
