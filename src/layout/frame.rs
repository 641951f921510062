//! A layer that has been laid out.

use std::sync::Arc;

use kurbo::BezPath;

use crate::deform::Map;
use crate::geometry::{Point, Rect, Vec2, enclosing};
use crate::memo::ContentKey;
use crate::paint::PaintSpec;
use crate::text::{TextLayout, Writing};
use crate::tree::{Node, PictureNode, TextNode};
use crate::warning::Warning;

pub(crate) struct Frame<'a> {
    pub node: &'a Node,
    /// The key stands for the node, its container and its fonts. A stack may still move the frame afterwards.
    pub key: ContentKey,
    pub content: FrameContent<'a>,
    /// What anchors and rotation go by, in the content's own coordinates.
    pub rect: Rect,
    /// Takes the content to its place in its parent, before rotation.
    pub offset: Vec2,
    pub warnings: Vec<Warning>,
}

pub(crate) enum FrameContent<'a> {
    Text(&'a TextNode, Arc<TextLayout>),
    Picture(&'a PictureNode),
    Path(BezPath, &'a PaintSpec),
    Group(Vec<Frame<'a>>, Option<Plate<'a>>),
}

/// Under a group's layers. It fills the group's frame.
pub(crate) struct Plate<'a> {
    pub radius: f64,
    /// Without one, it only takes room.
    pub paint: Option<&'a PaintSpec>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(node: &'a Node, content: FrameContent<'a>, rect: Rect, offset: Vec2) -> Self {
        Self { node, key: node.key, content, rect, offset, warnings: Vec::new() }
    }

    /// Text's final size, or another layer's height.
    pub fn em(&self) -> f64 {
        match &self.content {
            FrameContent::Text(_, layout) => layout.size(),
            _ => self.node.stored_text_size().unwrap_or(self.rect.height()),
        }
    }

    /// From the content's coordinates to its parent's.
    pub fn map(&self) -> Map {
        self.node.geometry.map(self.rect, self.em(), self.offset, self.node.place.own_box())
    }

    /// Around the frame and the content, in the content's coordinates. Empty text has none.
    pub fn content_rect(&self) -> Option<Rect> {
        match &self.content {
            FrameContent::Text(_, layout) => layout.ink_and_plates().map(|ink| ink.union(self.rect)),
            FrameContent::Group(layers, None) if layers.iter().all(|layer| layer.extent().is_none()) => None,
            FrameContent::Group(layers, Some(_)) => {
                enclosing(layers.iter().filter_map(Self::extent).chain([self.rect]))
            }
            _ => Some(self.rect),
        }
    }

    /// The room that the layer takes in its parent, leaving out its effects. One that is clipped takes none.
    pub(super) fn extent(&self) -> Option<Rect> {
        self.content_rect().filter(|_| !self.node.clip).map(|rect| self.map().bounds(rect))
    }

    /// The middle of its first line's baseline, in its parent's coordinates.
    pub(super) fn first_baseline(&self) -> Option<Point> {
        let point = match &self.content {
            _ if self.node.clip => None,
            FrameContent::Text(text, layout) if text.shaping.writing == Writing::Horizontal => {
                layout.ink().map(|_| layout.on_first_line(0.5))
            }
            FrameContent::Group(layers, _) => layers.iter().find_map(Self::first_baseline),
            _ => None,
        };
        point.map(|point| self.map().apply(point))
    }

    /// As `extent`, without the ink that leaves text's frames, so that it does not depend on the letters.
    pub(super) fn placed_rect(&self) -> Option<Rect> {
        let rect = match &self.content {
            _ if self.node.clip => None,
            FrameContent::Group(layers, None) => enclosing(layers.iter().filter_map(Self::placed_rect)),
            FrameContent::Text(_, layout) => layout.ink().map(|_| self.rect),
            _ => Some(self.rect),
        };
        rect.map(|rect| self.map().bounds(rect))
    }
}
