//! A layer that has been laid out.

use kurbo::BezPath;

use crate::deform::Map;
use crate::geometry::{Rect, Vec2};
use crate::paint::PaintSpec;
use crate::text::TextLayout;
use crate::tree::{Node, PictureNode, TextNode};
use crate::warning::Warning;

pub(crate) struct Frame<'a> {
    pub node: &'a Node,
    pub content: FrameContent<'a>,
    /// What anchors and rotation go by, in the content's own coordinates.
    pub rect: Rect,
    /// Takes the content to its place in its parent, before rotation.
    pub offset: Vec2,
    pub warnings: Vec<Warning>,
}

pub(crate) enum FrameContent<'a> {
    Text(&'a TextNode, Box<TextLayout>),
    Picture(&'a PictureNode),
    Path(BezPath, &'a PaintSpec),
    Group(Vec<Frame<'a>>),
}

impl<'a> Frame<'a> {
    pub(super) fn new(node: &'a Node, content: FrameContent<'a>, rect: Rect, offset: Vec2) -> Self {
        Self { node, content, rect, offset, warnings: Vec::new() }
    }

    /// Text's final size, or another layer's height.
    pub fn em(&self) -> f64 {
        if let FrameContent::Text(_, layout) = &self.content { layout.size() } else { self.rect.height() }
    }

    /// From the content's coordinates to its parent's.
    pub fn map(&self) -> Map {
        self.node.geometry.map(self.rect, self.em(), self.offset, self.node.place.own_box())
    }

    /// Around the frame and the content, in the content's coordinates. Empty text has none.
    pub fn content_rect(&self) -> Option<Rect> {
        match &self.content {
            FrameContent::Text(_, layout) => layout.ink_and_plates().map(|ink| ink.union(self.rect)),
            FrameContent::Group(layers) if layers.iter().all(|layer| layer.content_rect().is_none()) => None,
            _ => Some(self.rect),
        }
    }

    /// The room that the layer takes in its parent, leaving out its effects. One that is clipped takes none.
    pub(super) fn extent(&self) -> Option<Rect> {
        self.content_rect().filter(|_| !self.node.clip).map(|rect| self.map().bounds(rect))
    }
}
