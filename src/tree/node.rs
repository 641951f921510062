//! A node is one layer as the scene gives it. Its lengths in em stay in em, since layout has yet to choose a
//! size.

use kurbo::BezPath;

use super::geometry::Geometry;
use super::key_path::KeyPath;
use super::text::TextNode;
use crate::effect::EffectSpecs;
use crate::filter::FilterSpecs;
use crate::geometry::{Point, Rect, Size};
use crate::keys::Dimension;
use crate::marks::PlateForm;
use crate::memo::ContentKey;
use crate::paint::{Blend, Fit, MaskChannel, PaintSpec, PictureSpec};
use crate::scene::{Anchor, Gap, OutlineKeys, PenKeys, Stack};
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
    /// These change the outline of a text or a shape, before its geometry.
    pub outline: OutlineKeys,
    pub geometry: Geometry,
    pub compositing: Compositing,
    pub effects: EffectSpecs,
    /// These change the finished layer, or what is below an adjustment. Those of a picture layer are in its picture.
    pub filters: FilterSpecs,
    pub mask: Option<MaskNode>,
    /// A clipped layer shows only within the nearest unclipped layer below it. Such a layer always exists.
    pub clip: bool,
    /// With this, the subjects of the pictures below the layer hide it.
    pub behind: bool,
    /// With this, the layer takes only a part of its box that is clear of those subjects. Such a layer always has a box.
    pub avoid: bool,
    pub warnings: Vec<Warning>,
}

impl Node {
    /// Tells whether this layer, or any layer within it, passes a test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(&self.content, Content::Group(group) if group.layers.iter().any(|layer| layer.any(test)))
    }

    /// Returns the em of a text that is drawn from its stored pixels, in canvas pixels.
    pub fn stored_text_size(&self) -> Option<f64> {
        if let Content::StoredText { size, .. } = self.content { Some(size) } else { None }
    }

    pub fn channels(&self) -> Option<[bool; 3]> {
        if let Content::Group(group) = &self.content { group.channels } else { None }
    }

    pub fn isolate(&self) -> Option<bool> {
        if let Content::Group(group) = &self.content { group.isolate } else { None }
    }
}

/// What a layer shows.
pub(crate) enum Content {
    Text(Box<TextNode>),
    /// Imported text that has not been edited. It is drawn from Photoshop's own pixels, and needs no font.
    StoredText {
        pixels: PictureNode,
        /// The text's size, in canvas pixels to the em.
        size: f64,
    },
    Picture(PictureNode),
    /// A shape with a pen is drawn as a line along its path.
    Shape(ShapeNode, PaintSpec, Option<Box<PenKeys>>),
    Group(GroupNode),
    /// The layer shows what is below it through its filters.
    Adjustment,
}

/// Where a layer goes, in its parent's coordinates.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// The layer takes its parent's box, or is centred in that box if it has a size of its own.
    Inherited,
    Box(Rect),
    At(Point, Anchor),
}

impl Place {
    pub fn own_box(self) -> Option<Rect> {
        if let Self::Box(area) = self { Some(area) } else { None }
    }

    /// Returns the box that the layer is to fill: its own, or else the `inherited` one. A layer at a point
    /// has none.
    pub fn area(self, inherited: Option<Rect>) -> Option<Rect> {
        self.own_box().or(inherited.filter(|_| self == Self::Inherited))
    }
}

/// How a layer meets what is below it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Compositing {
    /// This fades the layer with its effects, from 0 to 1.
    pub opacity: f64,
    /// This fades the content alone, from 0 to 1.
    pub fill_opacity: f64,
    pub blend: Blend,
    /// This is the key `text_gamma`.
    pub gamma: Option<f32>,
}

impl Compositing {
    pub const NORMAL: Self = Self { opacity: 1.0, fill_opacity: 1.0, blend: Blend::Normal, gamma: None };
}

pub(crate) struct MaskNode {
    pub paint: PaintSpec,
    pub channel: MaskChannel,
    /// This is `mask_box`, in the coordinates of the layer's parent.
    pub own_box: Option<Rect>,
}

pub(crate) struct PictureNode {
    pub picture: PictureSpec,
    /// The size is in the picture's own pixels.
    pub size: Size,
    /// With this, the picture fills a box that it inherits. Without it, the picture keeps its own size there.
    pub fills_box: bool,
    pub radius: Dimension,
    /// If the picture stands for a `Mask`, this paint shows through its alpha.
    pub fill: Option<PaintSpec>,
    /// With this, the effects' paints span the upright bounds of the picture's ink on the canvas.
    pub upright_effects: bool,
}

pub(crate) enum ShapeNode {
    Rect {
        radius: Dimension,
    },
    Ellipse,
    Star {
        points: usize,
        /// This is the inner radius over the outer one.
        inner: f64,
    },
    /// The path is in the scene's own pixels, before `scale`. In a box, `fit` says whether it is contained or
    /// stretched.
    Path {
        path: BezPath,
        fit: Fit,
    },
}

pub(crate) struct GroupNode {
    pub layers: Vec<Node>,
    pub stack: Option<StackNode>,
    pub plate: Option<PlateNode>,
    /// If this is `None`, the group is isolated only if its own keys or its layers call for that.
    pub isolate: Option<bool>,
    /// If the group may change only some of red, green and blue, this says which.
    pub channels: Option<[bool; 3]>,
}

/// The room round a group's layers, and the paint that fills it.
pub(crate) struct PlateNode {
    /// The padding is across and down. Its em is the height of the layers' frames together.
    pub padding: [Dimension; 2],
    pub radius: Dimension,
    pub paint: Option<PaintSpec>,
    pub form: PlateForm,
}

/// How a group sets its layers side by side.
pub(crate) struct StackNode {
    pub direction: Stack,
    pub gap: Gap,
    pub align: Align,
    pub valign: Valign,
}
