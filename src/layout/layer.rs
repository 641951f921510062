//! Sizes and places one layer. Pictures and shapes are laid out here, and text and groups in their own files.

use kurbo::{BezPath, Ellipse, PathEl, RoundedRect, Shape as _};

use super::frame::{Frame, FrameContent};
use super::line::{ellipse_from_the_right, rect_from_the_top};
use super::memo::LayoutMemo;
use super::obstacles::Obstacles;
use crate::budget::{Budget, Cost, rates};
use crate::error::{Result, Under};
use crate::files::Access;
use crate::font::Fonts;
use crate::geometry::{Affine, Point, Rect, Vec2, denoised, direction};
use crate::keys::{Em, Resolve};
use crate::limits::Limits;
use crate::mask::FLATNESS;
use crate::memo::{ContentKey, bits};
use crate::paint::{Fit, PaintSpec};
use crate::picture::Store;
use crate::scene::PenKeys;
use crate::text::Align;
use crate::tree::{Content, Node, PictureNode, Place, ShapeNode, Tree};

/// A shape's frame is rounded to this many steps to a pixel. Béziers that stand for arcs stray by a hair's breadth,
/// which must not cost a whole row of pixels.
const FRAME_STEPS: f64 = 64.0;
/// Arcs become Béziers to within this many pixels, which leaves most of `FLATNESS` for flattening the Béziers.
pub(super) const ARC_TOLERANCE: f64 = FLATNESS / 4.0;
/// A path counts as at least this many pixels wide and tall, so that fitting a straight one does not divide by zero.
const MIN_PATH_SIDE: f64 = 1e-6;

/// All that laying out a scene needs, apart from its nodes.
pub(crate) struct Layout<'a> {
    pub fonts: &'a Fonts<'a>,
    pub access: &'a Access,
    pub pictures: &'a Store,
    pub memo: &'a LayoutMemo,
    pub limits: &'a Limits,
    pub budget: &'a Budget,
    /// This is the scene's `scale`: the number of the canvas's pixels to one of the scene's.
    pub scale: f64,
    /// These subjects lie below the layer that is being laid out. They are gathered only if some layer avoids them.
    pub obstacles: &'a Obstacles,
}

/// What the canvas, a group or a stack offers to a layer that names no place of its own.
#[derive(Clone, Copy)]
pub(crate) struct Container {
    /// Text wraps and fits in this box.
    pub(super) text_box: Option<Rect>,
    /// Rectangles and ellipses fill this box, and layers that have their own size are centred in it.
    pub(super) whole: Option<Rect>,
    /// Text has this alignment unless it sets its own.
    pub(super) align: Align,
    /// If `text_box` is the canvas's default box, extrusions may leave it by this many pixels.
    pub(super) margin: Option<f64>,
    /// If this is given, a layer that avoids subjects takes it in place of its whole box, even if that box is its own.
    pub(super) clearing: Option<Rect>,
}

impl Container {
    pub fn canvas(tree: &Tree) -> Self {
        let margin = tree.text_box.map(|inner| inner.x0.min(inner.y0) / 2.0);
        Self { text_box: tree.text_box, margin, ..Self::of(tree.canvas) }
    }

    pub(super) fn of(area: Option<Rect>) -> Self {
        Self { text_box: area, whole: area, align: Align::Center, margin: None, clearing: None }
    }

    /// Returns what is offered to a layer that is to keep to this clearing.
    pub(super) fn narrowed_to(&self, clearing: Rect) -> Self {
        Self { clearing: Some(clearing), align: self.align, ..Self::of(Some(clearing)) }
    }

    /// Returns the box in which a text at this place wraps and fits, if it has one.
    pub(super) fn text_area(&self, place: Place) -> Option<Rect> {
        self.clearing.or(place.area(self.text_box))
    }

    /// Returns the key of `node` laid out in this container.
    fn key_for(&self, node: &Node) -> ContentKey {
        let Self { text_box, whole, align, margin, clearing } = *self;
        let boxes = [text_box, whole, clearing]
            .map(|area| area.map(|area| bits([area.x0, area.y0, area.x1, area.y1])));
        node.key.with((boxes, align as u8, margin.map(f64::to_bits)))
    }

    pub(super) fn centre(&self) -> Point {
        self.whole.map_or(Point::ZERO, |whole| whole.center())
    }

    /// Returns the translation that puts the anchor of `rect` on the place's point, or else centres `rect` in the
    /// container. The baseline anchors lie on `first_line`.
    pub(super) fn offset(&self, place: Place, rect: Rect, first_line: Rect) -> Vec2 {
        match place {
            Place::At(point, anchor) => point - anchor.on(rect, first_line),
            _ => self.centre() - (rect.origin() + rect.size().to_vec2() / 2.0),
        }
    }
}

impl Layout<'_> {
    /// Lays out the layers of a scene or a plain group, each over the subjects of those before it.
    pub fn frames<'a>(&self, nodes: &'a [Node], container: &Container) -> Result<Vec<Frame<'a>>> {
        if !nodes.iter().any(|node| node.any(&|node| node.avoid)) {
            return nodes.iter().map(|node| self.frame(node, container)).collect();
        }
        let mut obstacles = self.obstacles.clone();
        let mut frames = Vec::with_capacity(nodes.len());
        for node in nodes {
            frames.push(Layout { obstacles: &obstacles, ..*self }.frame(node, container)?);
            obstacles
                .subjects
                .extend(self.subjects_in_last(&frames).map_err(|error| node.path.blame(error))?);
        }
        Ok(frames)
    }

    pub(super) fn frame<'a>(&self, node: &'a Node, container: &Container) -> Result<Frame<'a>> {
        if node.avoid {
            return self.avoiding(node, container).map_err(|error| node.path.blame(error));
        }
        self.frame_as_offered(node, container)
    }

    /// Lays a layer out with no regard to subjects.
    pub(super) fn frame_as_offered<'a>(&self, node: &'a Node, container: &Container) -> Result<Frame<'a>> {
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
            Content::Shape(shape, fill, Some(pen)) => {
                self.line_shape(node, shape, fill, pen, container).map(keyed)
            }
            Content::Shape(shape, fill, None) => self.shape(node, shape, fill, container).map(keyed),
            Content::Group(group) => self.group(node, group, container).map(keyed),
            Content::Adjustment => {
                let area = node.place.area(container.whole).unwrap_or_default();
                Ok(keyed(Frame::new(node, FrameContent::Adjustment, area, Vec2::ZERO)))
            }
        };
        frame.map_err(|error| node.path.blame(error))
    }

    fn picture<'a>(&self, node: &'a Node, picture: &'a PictureNode, container: &Container) -> Frame<'a> {
        let own = (picture.size * self.scale).to_rect();
        let (rect, offset) = match node.place.area(container.whole.filter(|_| picture.fills_box)) {
            Some(area) => (picture.picture.placement(picture.size, area).0, Vec2::ZERO),
            // A picture is better half a pixel off centre than blurred.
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
            (ShapeNode::Ellipse, _) => (Ellipse::from_rect(area).to_path(ARC_TOLERANCE), Vec2::ZERO),
            (&ShapeNode::Star { points, inner }, _) => {
                // A star's frame is its box, so that it turns about its own centre and not that of its bounds.
                let content = FrameContent::Path(star(area, points, inner), fill);
                return Ok(Frame::new(node, content, area, Vec2::ZERO));
            }
            (ShapeNode::Rect { radius }, _) => {
                let radius = radius.resolve(Em::new(area.height(), self.limits)).under("radius")?;
                (rounded_rect(area, radius), Vec2::ZERO)
            }
        };
        let rect = frame_of(&path);
        Ok(Frame::new(node, FrameContent::Path(path, fill), rect, offset))
    }

    /// Lays out a shape that is drawn as a line. Its frame lies round the line's ink.
    fn line_shape<'a>(
        &self,
        node: &'a Node,
        shape: &ShapeNode,
        fill: &'a PaintSpec,
        pen: &PenKeys,
        container: &Container,
    ) -> Result<Frame<'a>> {
        let area = node.place.area(container.whole).unwrap_or_default();
        let mut em = area.height();
        let path = match (shape, node.place) {
            (ShapeNode::Path { path, fit }, Place::Box(_)) => fitted(path, *fit, area),
            (ShapeNode::Path { path, .. }, _) => {
                em = path.bounding_box().height() * self.scale;
                Affine::scale(self.scale) * path
            }
            (ShapeNode::Ellipse, _) => ellipse_from_the_right(area),
            (&ShapeNode::Star { points, inner }, _) => star(area, points, inner),
            (ShapeNode::Rect { radius }, _) => {
                rect_from_the_top(area, radius.resolve(Em::new(em, self.limits)).under("radius")?)
            }
        };
        let outline = self.line(&path, pen, em).under("line")?;
        let mut rect = frame_of(if outline.is_empty() { &path } else { &outline });
        if !matches!(shape, ShapeNode::Path { .. }) {
            // A figure turns about the middle of its box, whatever its dashes leave out.
            let beyond = rect - area;
            rect = area.inflate(beyond.x0.max(beyond.x1), beyond.y0.max(beyond.y1));
        }
        // A line with no place of its own stays where its path says, so that an arrow can point at something.
        let offset = if matches!(node.place, Place::At(..)) {
            container.offset(node.place, rect, rect)
        } else {
            Vec2::ZERO
        };
        Ok(Frame::new(node, FrameContent::Path(outline, fill), rect, offset))
    }
}

/// Returns a path's bounds, rounded to [`FRAME_STEPS`].
fn frame_of(path: &BezPath) -> Rect {
    path.bounding_box().scale_from_origin(FRAME_STEPS).round().scale_from_origin(1.0 / FRAME_STEPS)
}

/// Returns the cost of laying a layer out once, without the layers within it and without the search for a size.
fn layout_work(node: &Node) -> Cost {
    match &node.content {
        Content::Text(text) => {
            let characters: usize = text.shaped_texts().map(|part| part.chars().count()).sum();
            rates::LAID_OUT_TEXT
                + rates::LAID_OUT_CHARACTER * characters
                + rates::LAID_OUT_SPAN * text.spans.len()
        }
        Content::Shape(ShapeNode::Path { path, .. }, ..) => {
            rates::LAID_OUT_LAYER + rates::LAID_OUT_SEGMENT * path.elements().len()
        }
        Content::Shape(ShapeNode::Star { points, .. }, ..) => {
            rates::LAID_OUT_LAYER + rates::LAID_OUT_SEGMENT * (2.0 * *points as f64)
        }
        _ => rates::LAID_OUT_LAYER,
    }
}

pub(crate) fn rounded_rect(rect: Rect, radius: f64) -> BezPath {
    RoundedRect::from_rect(rect, radius).to_path(ARC_TOLERANCE)
}

/// Makes a star that fills `area`, with a point at the top. `inner` is the ratio of the inner radius to the outer.
fn star(area: Rect, points: usize, inner: f64) -> BezPath {
    let corner = |index: usize| {
        let radius = if index.is_multiple_of(2) { 1.0 } else { inner };
        let outwards = direction(180.0 * index as f64 / points as f64 - 90.0) * radius;
        area.center() + Vec2::new(outwards.x * area.width(), outwards.y * area.height()) / 2.0
    };
    let sides = (1..2 * points).map(|index| PathEl::LineTo(corner(index)));
    [PathEl::MoveTo(corner(0))].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
}

/// Scales a path to `area`, and centres it there.
fn fitted(path: &BezPath, fit: Fit, area: Rect) -> BezPath {
    let bounds = path.bounding_box();
    let across = area.width() / bounds.width().max(MIN_PATH_SIDE);
    let down = area.height() / bounds.height().max(MIN_PATH_SIDE);
    let scale = if fit == Fit::Stretch {
        Affine::scale_non_uniform(across, down)
    } else {
        Affine::scale(across.min(down))
    };
    Affine::translate(area.center().to_vec2()) * scale * Affine::translate(-bounds.center().to_vec2()) * path
}
