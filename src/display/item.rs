//! An [`Item`] is one entry of the display list: a text, a shape, a picture, a group, an adjustment or a scrim.
//!
//! A *paint box* is the rectangle that a gradient or a picture spans. A *plate* is a patch of colour behind
//! text or behind a group's children. A text's plates belong to its runs, and a group's plate is an item of
//! its own.

use std::sync::Arc;

use super::bounds::Bounds;
use super::subjects::Subjects;
use super::vector::Run;
use crate::effect::Effects;
use crate::filter::{Edge, Filters};
use crate::geometry::Region;
use crate::mask::{Coverage, Outline};
use crate::memo::ContentKey;
use crate::paint::{Blend, Fill, FramedPicture, MaskChannel, ReferenceBox, Rgba};
use crate::tree::{Compositing, KeyPath};

/// A layer on the canvas, with every length in pixels. It holds what drawing needs, and nothing else.
#[derive(Clone)]
pub(crate) struct Item {
    /// This identifies the layer that the item comes from. A group's plate and a text's scrim have the path
    /// of that group or text.
    pub path: KeyPath,
    /// Two items with the same key paint the same. The key stands for the children and clipped items too.
    pub key: ContentKey,
    pub bounds: Bounds,
    pub compositing: Compositing,
    pub mask: Option<LayerMask>,
    /// If this is given, the item and its effects are hidden where these subjects are.
    pub behind: Option<Subjects>,
    /// These change a finished text, shape or group. A picture has its own.
    pub filters: Option<Arc<LayerFilters>>,
    /// If this is given, the item reads the pixels below it other than by blending with them, as a backdrop
    /// blur does.
    pub backdrop: Option<BackdropInput>,
    /// These items are drawn on this one's content, bottom first, and show only where that content is.
    pub clipped: Vec<Arc<Item>>,
    pub kind: Kind,
}

#[derive(Clone)]
pub(crate) enum Kind {
    /// Text or a shape. There is one run, unless parts of a text differ in their effects or their opacity.
    Vector(Vec<Run>),
    Picture(Box<PictureItem>),
    /// The children are listed bottom first.
    Group {
        children: Vec<Arc<Item>>,
        mode: GroupMode,
    },
    Adjustment(Box<Adjustment>),
    Scrim(Scrim),
}

/// The filters of a finished layer.
pub(crate) struct LayerFilters {
    pub filters: Filters,
    /// Grids count from this box's corner, and a vignette spans it.
    pub frame: ReferenceBox,
    /// This region holds all that the layer paints before it is filtered.
    pub unfiltered: Region,
}

/// Filters for what lies below an item. The item's bounds hold all that it may change, which may be everywhere.
#[derive(Clone)]
pub(crate) struct Adjustment {
    pub filters: Filters,
    /// Grids count from this box's corner, and a vignette spans it.
    pub frame: ReferenceBox,
    /// If the layer has a box, this is its edge on the canvas.
    pub edge: Option<Arc<Outline>>,
}

/// The effects of a piece of content, and the paint and the rectangles that they refer to.
#[derive(Clone, Default)]
pub(crate) struct Styling {
    pub effects: Effects,
    /// This is the content's one paint, if it has one. An effect with no paint of its own takes it.
    pub fill: Option<Fill>,
    /// The effects' gradients and pictures span this box.
    pub paint_box: ReferenceBox,
    /// If this is given, they span it instead, and only the content spans `paint_box`.
    pub effects_box: Option<ReferenceBox>,
    /// A drop shadow's key `ignore_border` measures inwards from the sides of this box.
    pub border: ReferenceBox,
}

/// A picture that fills its styling's paint box. If the styling has a fill, only the picture's alpha counts.
#[derive(Clone)]
pub(crate) struct PictureItem {
    pub picture: FramedPicture,
    /// This region holds the picture before its filters spread it.
    pub unfiltered: Region,
    /// If the picture's corners are round, this is its edge on the canvas.
    pub rounded: Option<Arc<Outline>>,
    pub styling: Styling,
}

/// How a group's children meet what lies below the group. The terms are Photoshop's.
#[derive(Clone)]
pub(crate) enum GroupMode {
    /// The children are drawn straight onto the canvas, and so blend with the layers below the group.
    PassThrough {
        /// If the group may change only some of red, green and blue, this is true for those that it may
        /// change.
        channels: Option<[bool; 3]>,
    },
    /// The children are drawn on a clear canvas of their own, which is then treated as a picture.
    Isolated(Box<Styling>),
}

/// A soft patch of colour behind text that needs more contrast.
#[derive(Clone)]
pub(crate) struct Scrim {
    pub mask: Arc<Coverage>,
    /// The colour is premultiplied.
    pub color: Rgba,
}

/// A paint whose alpha or luma multiplies an item's coverage.
#[derive(Clone)]
pub(crate) struct LayerMask {
    pub paint: Fill,
    pub channel: MaskChannel,
    pub paint_box: ReferenceBox,
    /// If this is set, everything outside the paint box is hidden.
    pub crops: bool,
}

/// What an item reads of the pixels below it.
#[derive(Clone)]
pub(crate) struct BackdropInput {
    /// A pixel of the item depends on the backdrop within this many pixels of it. It may be zero.
    pub radius: f64,
    /// These effects turn the backdrop into paint operations. An adjustment has none.
    pub effects: Effects,
}

impl Item {
    /// Makes an opaque item with no mask and no clipped items.
    pub(super) fn plain(path: &KeyPath, key: ContentKey, bounds: Bounds, kind: Kind) -> Self {
        Self {
            path: path.clone(),
            key,
            bounds,
            compositing: Compositing::NORMAL,
            mask: None,
            behind: None,
            filters: None,
            backdrop: None,
            clipped: Vec::new(),
            kind,
        }
    }

    /// Makes an item for a scrim that belongs to `text`. A scrim may be divided among several such items, at
    /// different places in the list. `mask_key` must identify this item's mask, since the pixels are not
    /// hashed.
    pub fn scrim(text: &Self, scrim: Scrim, mask_key: ContentKey) -> Self {
        let key = mask_key.with(scrim.color.map(f32::to_bits));
        Self::plain(&text.path, key, Bounds::of(scrim.mask.region().rect()), Kind::Scrim(scrim))
    }

    /// Adds an item on top of those that are clipped to this one.
    pub(super) fn clip(&mut self, item: Arc<Self>) {
        self.key = self.key.with(item.key);
        self.clipped.push(item);
    }

    /// Returns a copy whose children are `new_children` and whose clipped items are `clipped`. The caller
    /// has already put the scrims into both lists. A scrim adds to what a group paints, but not to the
    /// group's shape.
    pub fn with_scrims(&self, new_children: Vec<Arc<Self>>, clipped: Vec<Arc<Self>>) -> Self {
        let key = self.key.with((keys_of(&new_children), keys_of(&clipped)));
        let mut item = Self { key, clipped, ..self.clone() };
        if let Kind::Group { children, .. } = &mut item.kind {
            item.bounds.paint = item.bounds.paint.union(painted_by(&new_children));
            *children = new_children;
        }
        item
    }

    /// Returns a group's children. Any other item has none.
    pub fn children(&self) -> &[Arc<Self>] {
        if let Kind::Group { children, .. } = &self.kind { children } else { &[] }
    }

    /// Returns the runs of a text or a shape. Any other item has none.
    pub fn runs(&self) -> &[Run] {
        if let Kind::Vector(runs) = &self.kind { runs } else { &[] }
    }

    /// Lists the item's styling, or that of each of its runs.
    pub fn stylings(&self) -> impl Iterator<Item = &Styling> {
        let own = match &self.kind {
            Kind::Picture(picture) => Some(&picture.styling),
            Kind::Group { mode: GroupMode::Isolated(styling), .. } => Some(&**styling),
            _ => None,
        };
        self.runs().iter().map(|run| &run.whole.styling).chain(own)
    }

    /// Tells whether this item, one within it or one clipped to it passes a test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().chain(&self.clipped).any(|inner| inner.any(test))
    }

    pub fn is_adjustment(&self) -> bool {
        matches!(self.kind, Kind::Adjustment(_))
    }

    pub fn passes_through(&self) -> bool {
        matches!(self.kind, Kind::Group { mode: GroupMode::PassThrough { .. }, .. })
    }

    /// Tells whether this is a group that only holds its children, so that drawing them in its place gives
    /// the same pixels.
    pub fn only_holds_children(&self) -> bool {
        matches!(self.kind, Kind::Group { mode: GroupMode::PassThrough { channels: None }, .. })
            && self.compositing.opacity >= 1.0
            && self.mask.is_none()
            && self.behind.is_none()
            && self.clipped.is_empty()
    }

    /// Tells whether this item's own opacity or paint makes its content see-through. Its children, its mask
    /// and the alpha of a picture layer's pixels do not count.
    pub fn is_translucent(&self) -> bool {
        let Compositing { opacity, fill_opacity, .. } = self.compositing;
        [opacity, fill_opacity].iter().any(|&opacity| opacity > 0.0 && opacity < 1.0)
            || self.stylings().flat_map(|styling| &styling.fill).any(Fill::is_translucent)
            || self.runs().iter().any(Run::is_translucent)
    }

    /// Tells whether drawing this item can make the canvas more transparent. A clipped item erases only its
    /// base, and the child of an isolated group only that group.
    pub fn erases(&self) -> bool {
        self.compositing.blend == Blend::Erase
            || self.stylings().any(|styling| styling.effects.erases())
            || (self.passes_through() && self.children().iter().any(|child| child.erases()))
    }
}

/// Returns the region round all that these items paint.
pub(crate) fn painted_by(items: &[Arc<Item>]) -> Region {
    painted_over(Region::EMPTY, items)
}

/// Returns the region round `below` and all that these items paint on it. An adjustment paints nothing of its own, and
/// only spreads what is below it.
fn painted_over(below: Region, items: &[Arc<Item>]) -> Region {
    items.iter().fold(below, |painted, item| match &item.kind {
        Kind::Adjustment(own) => {
            painted.union(own.filters.reach(painted, Edge::Open).intersect(item.bounds.paint))
        }
        Kind::Group { children, mode: GroupMode::PassThrough { .. } } => painted_over(painted, children),
        _ => painted.union(item.bounds.paint),
    })
}

pub(crate) fn keys_of(items: &[Arc<Item>]) -> Vec<ContentKey> {
    items.iter().map(|item| item.key).collect()
}
