//! A layer that has been laid out.

use std::sync::Arc;

use kurbo::BezPath;

use crate::deform::Map;
use crate::geometry::{Insets, Point, Rect, Vec2, enclosing};
use crate::marks::{PlateForm, ShapedPlate};
use crate::memo::ContentKey;
use crate::paint::PaintSpec;
use crate::text::{TextLayout, Writing};
use crate::tree::{Content, Node, PictureNode, TextNode};
use crate::warning::{Warning, WarningKind};

/// A layer with its size and its place. All lengths are in the canvas's pixels.
pub(crate) struct Frame<'a> {
    pub node: &'a Node,
    /// The key stands for the node, its container and its fonts. A stack may still move the frame afterwards.
    pub key: ContentKey,
    pub content: FrameContent<'a>,
    /// Anchors and rotation go by this rectangle, which is in the content's own coordinates. Ink may leave it.
    pub rect: Rect,
    /// This translation takes the content to its place in its parent, before any rotation.
    pub offset: Vec2,
    pub warnings: Vec<Warning>,
    /// In a stack, the layer's outer strokes reach this far beyond its `extent`. Elsewhere they are not measured.
    pub(super) strokes: Insets,
}

pub(crate) enum FrameContent<'a> {
    Text(&'a TextNode, Arc<TextLayout>),
    Picture(&'a PictureNode),
    Path(BezPath, &'a PaintSpec),
    Group(Vec<Frame<'a>>, Option<Plate<'a>>),
    /// An adjustment takes no room. Its frame is empty if neither it nor its parent has a box.
    Adjustment,
}

/// A rounded rectangle or another shape, which lies under a group's layers and fills the group's frame.
pub(crate) struct Plate<'a> {
    pub radius: f64,
    /// A plate with no paint only takes room.
    pub paint: Option<&'a PaintSpec>,
    pub form: &'a PlateForm,
    /// A plate that is no rectangle is here, with its bounds. Those hold a short tail, and the group's frame does not.
    pub shaped: Option<(ShapedPlate, Rect)>,
    pub(super) padding: Vec2,
}

impl<'a> Frame<'a> {
    pub(super) fn new(node: &'a Node, content: FrameContent<'a>, rect: Rect, offset: Vec2) -> Self {
        Self { node, key: node.key, content, rect, offset, warnings: Vec::new(), strokes: Insets::ZERO }
    }

    /// Returns the pixels to the layer's em, which is the final size of text and the height of any other layer.
    pub fn em(&self) -> f64 {
        match &self.content {
            FrameContent::Text(_, layout) => layout.size(),
            _ => self.node.stored_text_size().unwrap_or(self.rect.height()),
        }
    }

    /// Returns the map from the content's coordinates to its parent's.
    pub fn map(&self) -> Map {
        self.node.geometry.map(self.rect, self.em(), self.offset, self.node.place.own_box())
    }

    /// Returns the rectangle round the frame and the content, in the content's coordinates. Empty text and empty
    /// groups have no such rectangle.
    pub fn content_rect(&self) -> Option<Rect> {
        match &self.content {
            FrameContent::Text(_, layout) => layout.ink_and_plates().map(|ink| ink.union(self.rect)),
            FrameContent::Group(layers, None) if layers.iter().all(|layer| layer.extent().is_none()) => None,
            FrameContent::Group(layers, Some(plate)) => {
                let own = plate.shaped.as_ref().map_or(self.rect, |&(_, bounds)| bounds);
                enclosing(layers.iter().filter_map(Self::extent).chain([own]))
            }
            FrameContent::Adjustment => None,
            _ => Some(self.rect),
        }
    }

    /// Returns whether the layer has been warned of for not fitting its box. A plain group hands its box on to
    /// its layers, and so overflows if one of them does.
    pub(super) fn overflows(&self) -> bool {
        if let (FrameContent::Group(layers, None), Content::Group(group)) =
            (&self.content, &self.node.content)
            && group.stack.is_none()
        {
            return layers.iter().any(Self::overflows);
        }
        self.warnings.iter().any(|warning| warning.kind() == WarningKind::Overflow)
    }

    /// Returns the room that the layer takes in its parent, without its effects. A clipped layer takes no room.
    pub(super) fn extent(&self) -> Option<Rect> {
        self.content_rect().filter(|_| !self.node.clip).map(|rect| self.map().bounds(rect))
    }

    /// Returns the room that a layer of a stack takes with its strokes. The stack's gaps lie between these rectangles.
    pub(super) fn stroked_extent(&self) -> Option<Rect> {
        self.extent().map(|extent| extent + self.strokes)
    }

    /// Returns the middle of the baseline of the layer's first line of text, in the parent's coordinates.
    pub(super) fn first_baseline(&self) -> Option<Point> {
        if self.node.clip {
            return None;
        }
        let point = match &self.content {
            FrameContent::Text(text, layout) if text.shaping.writing == Writing::Horizontal => {
                layout.ink().map(|_| layout.on_first_line(0.5))
            }
            FrameContent::Group(layers, _) => layers.iter().find_map(Self::first_baseline),
            _ => None,
        };
        point.map(|point| self.map().apply(point))
    }

    /// Returns the `extent` without any ink that leaves a text's frame, so that accents and descenders do not count.
    pub(super) fn placed_rect(&self) -> Option<Rect> {
        if self.node.clip {
            return None;
        }
        let rect = match &self.content {
            FrameContent::Group(layers, None) => enclosing(layers.iter().filter_map(Self::placed_rect)),
            FrameContent::Text(_, layout) => layout.ink().map(|_| self.rect),
            FrameContent::Adjustment => None,
            _ => Some(self.rect),
        };
        rect.map(|rect| self.map().bounds(rect))
    }
}
