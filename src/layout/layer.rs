//! Sizing and placing one layer.

use kurbo::{BezPath, Ellipse, PathEl, RoundedRect, Shape as _};

use super::frame::{Frame, FrameContent};
use super::memo::LayoutMemo;
use crate::budget::Budget;
use crate::error::{Result, Under};
use crate::files::Access;
use crate::font::Fonts;
use crate::geometry::{Affine, Point, Rect, Vec2, denoised, direction};
use crate::keys::{Em, Resolve};
use crate::limits::Limits;
use crate::mask::FLATNESS;
use crate::memo::{ContentKey, bits};
use crate::paint::{Fit, PaintSpec};
use crate::text::Align;
use crate::tree::{Content, Node, PictureNode, Place, ShapeNode, Tree};

pub(crate) struct Layout<'a> {
    pub fonts: &'a Fonts<'a>,
    pub access: &'a Access,
    pub memo: &'a LayoutMemo,
    pub limits: &'a Limits,
    pub budget: &'a Budget,
    /// Canvas pixels to a scene pixel.
    pub scale: f64,
}

/// Where a layer goes that names no place of its own.
#[derive(Clone, Copy)]
pub(crate) struct Container {
    /// The box of text.
    pub(super) text_box: Option<Rect>,
    /// The box of rectangles and ellipses, in whose middle all else is centred.
    pub(super) whole: Option<Rect>,
    pub(super) align: Align,
    /// How far extrusions may leave `text_box`, if that is the canvas's default box.
    pub(super) margin: Option<f64>,
}

impl Container {
    pub fn canvas(tree: &Tree) -> Self {
        let margin = tree.text_box.map(|inner| inner.x0.min(inner.y0) / 2.0);
        Self { text_box: tree.text_box, margin, ..Self::of(tree.canvas) }
    }

    pub(super) fn of(area: Option<Rect>) -> Self {
        Self { text_box: area, whole: area, align: Align::Center, margin: None }
    }

    /// Returns the key of `node` laid out in this container.
    fn key_for(&self, node: &Node) -> ContentKey {
        let Self { text_box, whole, align, margin } = *self;
        let boxes = [text_box, whole].map(|area| area.map(|area| bits([area.x0, area.y0, area.x1, area.y1])));
        node.key.with((boxes, align as u8, margin.map(f64::to_bits)))
    }

    pub(super) fn centre(&self) -> Point {
        self.whole.map_or(Point::ZERO, |whole| whole.center())
    }

    /// What takes `rect` to its point, or else to the container's middle.
    pub(super) fn offset(&self, place: Place, rect: Rect, first_line: Rect) -> Vec2 {
        match place {
            Place::At(point, anchor) => point - anchor.on(rect, first_line),
            _ => self.centre() - (rect.origin() + rect.size().to_vec2() / 2.0),
        }
    }
}

impl Layout<'_> {
    pub fn frame<'a>(&self, node: &'a Node, container: &Container) -> Result<Frame<'a>> {
        self.budget
            .meter(layout_work(node), "laying out this scene")
            .map_err(|error| node.path.blame(error))?;
        let key = container.key_for(node);
        let keyed = |frame| Frame { key, ..frame };
        let frame = match &node.content {
            Content::Text(text) => self.memoised_text(node, text, container, key),
            Content::Picture(picture) | Content::StoredText { pixels: picture, .. } => {
                Ok(keyed(self.picture(node, picture, container)))
            }
            Content::Shape(shape, fill) => self.shape(node, shape, fill, container).map(keyed),
            Content::Group(group) => self.group(node, group, container).map(keyed),
        };
        frame.map_err(|error| node.path.blame(error))
    }

    fn picture<'a>(&self, node: &'a Node, picture: &'a PictureNode, container: &Container) -> Frame<'a> {
        let own = (picture.size * self.scale).to_rect();
        let (rect, offset) = match node.place.area(container.whole.filter(|_| picture.fills_box)) {
            Some(area) => (picture.picture.placement(picture.size, area).0, Vec2::ZERO),
            // Half a pixel off centre is better than blurred.
            None if node.place == Place::Inherited => {
                (own, denoised(container.offset(node.place, own, own)).floor())
            }
            None => (own, container.offset(node.place, own, own)),
        };
        Frame::new(node, FrameContent::Picture(picture), rect, offset)
    }

    fn shape<'a>(
        &self,
        node: &'a Node,
        shape: &ShapeNode,
        fill: &'a PaintSpec,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let area = node.place.area(container.whole).unwrap_or_default();
        let (path, offset) = match (shape, node.place) {
            (ShapeNode::Path { path, fit }, Place::Box(area)) => (fitted(path, *fit, area), Vec2::ZERO),
            (ShapeNode::Path { path, .. }, place) => {
                let path = Affine::scale(self.scale) * path;
                let bounds = path.bounding_box();
                (path, container.offset(place, bounds, bounds))
            }
            (ShapeNode::Ellipse, _) => (Ellipse::from_rect(area).to_path(FLATNESS / 4.0), Vec2::ZERO),
            // It turns about the middle of its box, which is not that of its points.
            (&ShapeNode::Star { points, inner }, _) => {
                return Ok(Frame::new(
                    node,
                    FrameContent::Path(star(area, points, inner), fill),
                    area,
                    Vec2::ZERO,
                ));
            }
            (ShapeNode::Rect { radius }, _) => {
                let radius = radius.resolve(Em::new(area.height(), self.limits)).under("radius")?;
                (rounded_rect(area, radius), Vec2::ZERO)
            }
        };
        // Curves are a hair's breadth off, which must not cost a whole row of pixels.
        let rect = path.bounding_box().scale_from_origin(64.0).round().scale_from_origin(1.0 / 64.0);
        Ok(Frame::new(node, FrameContent::Path(path, fill), rect, offset))
    }
}

/// Apart from the layers within, and from the search for a size. A stack may lay a layer out several times.
fn layout_work(node: &Node) -> f64 {
    match &node.content {
        Content::Text(text) => {
            let characters: usize = text.pieces.iter().map(|piece| piece.text.chars().count()).sum();
            50_000.0 + 2500.0 * characters as f64 + 20_000.0 * text.spans.len() as f64
        }
        Content::Shape(ShapeNode::Path { path, .. }, _) => 3000.0 + 100.0 * path.elements().len() as f64,
        Content::Shape(ShapeNode::Star { points, .. }, _) => 3000.0 + 200.0 * *points as f64,
        _ => 3000.0,
    }
}

pub(crate) fn rounded_rect(rect: Rect, radius: f64) -> BezPath {
    RoundedRect::from_rect(rect, radius).to_path(FLATNESS / 4.0)
}

fn star(area: Rect, points: usize, inner: f64) -> BezPath {
    let corner = |index: usize| {
        let way = direction(180.0 * index as f64 / points as f64 - 90.0) * [1.0, inner][index % 2];
        area.center() + Vec2::new(way.x * area.width(), way.y * area.height()) / 2.0
    };
    let sides = (1..2 * points).map(|index| PathEl::LineTo(corner(index)));
    [PathEl::MoveTo(corner(0))].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
}

fn fitted(path: &BezPath, fit: Fit, area: Rect) -> BezPath {
    let bounds = path.bounding_box();
    let (across, down) = (area.width() / bounds.width().max(1e-6), area.height() / bounds.height().max(1e-6));
    let scale = if fit == Fit::Stretch {
        Affine::scale_non_uniform(across, down)
    } else {
        Affine::scale(across.min(down))
    };
    Affine::translate(area.center().to_vec2()) * scale * Affine::translate(-bounds.center().to_vec2()) * path
}
