//! One layer, as the scene gives it. Lengths in em are still in em.

use kurbo::BezPath;

use super::geometry::Geometry;
use super::key_path::KeyPath;
use super::text::TextNode;
use crate::effect::EffectSpecs;
use crate::geometry::{Point, Rect, Size};
use crate::keys::Dimension;
use crate::memo::ContentKey;
use crate::paint::{Blend, Fit, FramedPicture, PaintSpec};
use crate::scene::{Anchor, Gap, Stack};
use crate::text::{Align, Valign};
use crate::warning::Warning;

pub(crate) struct Node {
    pub path: KeyPath,
    /// The key stands for all that the node was read from: its place in the scene, its own values and files,
    /// and the values of the groups and the scene round it. It leaves out the values of a group's layers.
    pub key: ContentKey,
    /// A node with pictures of its own has this set. Whatever is laid out from it would keep them in memory.
    pub holds_pictures: bool,
    pub content: Content,
    pub place: Place,
    pub geometry: Geometry,
    pub compositing: Compositing,
    pub effects: EffectSpecs,
    pub mask: Option<MaskNode>,
    /// Whether it shows only within the nearest unclipped layer below. There is always one.
    pub clip: bool,
    pub warnings: Vec<Warning>,
}

impl Node {
    /// Whether this layer, or any within it, passes a test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(&self.content, Content::Group(group) if group.layers.iter().any(|layer| layer.any(test)))
    }

    pub fn channels(&self) -> Option<[bool; 3]> {
        if let Content::Group(group) = &self.content { group.channels } else { None }
    }

    pub fn isolate(&self) -> Option<bool> {
        if let Content::Group(group) = &self.content { group.isolate } else { None }
    }
}

pub(crate) enum Content {
    Text(Box<TextNode>),
    Picture(PictureNode),
    Shape(ShapeNode, PaintSpec),
    Group(GroupNode),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// In its parent's box, or in the middle of it.
    Inherited,
    Box(Rect),
    At(Point, Anchor),
}

impl Place {
    pub fn own_box(self) -> Option<Rect> {
        if let Self::Box(area) = self { Some(area) } else { None }
    }

    /// Its own box, or else `inherited` unless it lies at a point.
    pub fn area(self, inherited: Option<Rect>) -> Option<Rect> {
        self.own_box().or(inherited.filter(|_| self == Self::Inherited))
    }
}

/// How a layer meets what is below it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Compositing {
    pub opacity: f64,
    pub fill_opacity: f64,
    pub blend: Blend,
}

impl Compositing {
    pub const NORMAL: Self = Self { opacity: 1.0, fill_opacity: 1.0, blend: Blend::Normal };

    /// With whatever shows at all at full strength. What only half erases then erases nothing.
    pub fn solid(self) -> Self {
        let whole = if self.blend == Blend::Erase { f64::floor } else { f64::ceil };
        Self { opacity: whole(self.opacity), fill_opacity: whole(self.fill_opacity), ..self }
    }
}

pub(crate) struct MaskNode {
    pub paint: PaintSpec,
    /// In the parent's coordinates.
    pub own_box: Option<Rect>,
}

pub(crate) struct PictureNode {
    pub picture: FramedPicture<Dimension>,
    /// In its own pixels.
    pub size: Size,
    /// Whether it takes up an inherited box, and does not keep its own size.
    pub fills_box: bool,
    pub radius: Dimension,
    /// For a mask: the paint that shows through the picture's alpha.
    pub fill: Option<PaintSpec>,
}

pub(crate) enum ShapeNode {
    Rect {
        radius: Dimension,
    },
    Ellipse,
    Star {
        points: usize,
        /// The ratio of its radii.
        inner: f64,
    },
    /// In the scene's own pixels. In a box, it is contained or stretched.
    Path {
        path: BezPath,
        fit: Fit,
    },
}

pub(crate) struct GroupNode {
    pub layers: Vec<Node>,
    pub stack: Option<StackNode>,
    pub plate: Option<PlateNode>,
    /// `None` leaves it to what the group has and holds.
    pub isolate: Option<bool>,
    /// Those of red, green and blue that it may change, if not all.
    pub channels: Option<[bool; 3]>,
}

/// Room round a group's layers, and what is painted there.
pub(crate) struct PlateNode {
    /// An em is the height of the layers' frames.
    pub padding: [Dimension; 2],
    pub radius: Dimension,
    pub paint: Option<PaintSpec>,
}

pub(crate) struct StackNode {
    pub direction: Stack,
    pub gap: Gap,
    pub align: Align,
    pub valign: Valign,
}
