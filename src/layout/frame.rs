//! A layer that has been laid out.

use kurbo::BezPath;

use crate::geometry::{Affine, Rect, Vec2, rotation};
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
    pub fn transform(&self) -> Affine {
        Affine::translate(self.offset) * rotation(self.node.rotate, self.rect.center())
    }

    /// The room that the layer takes in its parent, leaving out its effects. Empty text takes none.
    pub(super) fn extent(&self) -> Option<Rect> {
        let own = match &self.content {
            FrameContent::Text(_, layout) => layout.ink_and_plates().map(|ink| ink.union(self.rect)),
            FrameContent::Group(layers) if layers.iter().all(|layer| layer.extent().is_none()) => None,
            _ => Some(self.rect),
        };
        own.map(|rect| self.transform().transform_rect_bbox(rect))
    }
}
