//! The preflight of drawing an SVG: what resvg will take to draw a tree, worked out before it starts.
//!
//! resvg allocates for itself and cannot be stopped, so this walks the tree as resvg will, and adds up the rates of
//! what it finds there.

use resvg::usvg::filter::Filter;
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{self, Group, Image, Node, Paint, Path, Pattern, Transform, Tree};

use crate::budget::Cost;
use crate::budget::rates::svg as rates;
use crate::geometry::{Affine, Rect, axis_scales};

/// tiny-skia gives up on a stroke that has more dashes than this.
const MAX_DASHES: f64 = 1e6;
/// resvg lets a filter's layer reach this many widths and heights beyond each side of the picture.
const FILTER_REACH: f64 = 2.0;

/// Returns the cost of drawing `tree` on `pixels`, to which `transform` takes it.
pub(super) fn of(tree: &Tree, transform: Affine, pixels: Rect) -> Cost {
    rates::CANVAS_PIXEL * pixels.area() + Target(pixels).children(tree.root(), transform)
}

/// The pixels that nodes are drawn on: the picture itself, a group's layer or a pattern's tile.
#[derive(Clone, Copy)]
struct Target(Rect);

impl Target {
    fn children(self, group: &Group, transform: Affine) -> Cost {
        group.children().iter().map(|node| self.node(node, transform)).fold(Cost::default(), Cost::then)
    }

    fn node(self, node: &Node, transform: Affine) -> Cost {
        match node {
            Node::Group(group) => self.group(node, group, transform * affine(group.transform())),
            Node::Text(text) => self.children(text.flattened(), transform),
            Node::Path(path) => self.path(path, transform),
            Node::Image(image) => self.image(node, image, transform),
        }
    }

    fn group(self, node: &Node, group: &Group, transform: Affine) -> Cost {
        if !group.should_isolate() {
            return self.children(group, transform);
        }
        let reach = if group.filters().is_empty() { 0.0 } else { FILTER_REACH };
        let within = Self(self.0.inflate(reach * self.0.width(), reach * self.0.height()));
        let layer =
            Self(within.visible(group.layer_bounding_box().map(|bounds| bounds.to_rect()), transform));
        let area = layer.0.area();

        // The children are drawn first. The filters, clip paths and masks then take their turns.
        let mut steps = layer.children(group, transform);
        for filter in group.filters() {
            steps = steps.then(filter_pixel(filter) * area);
        }
        let mut masking = Cost::default();
        node.subroots(|root| {
            masking += rates::LAYER_PIXEL * area + layer.children(root, transform * affine(root.transform()));
        });
        rates::LAYER_PIXEL * area + steps + masking
    }

    /// An image is either another SVG, which gets a layer, or a picture.
    fn image(self, node: &Node, image: &Image, transform: Affine) -> Cost {
        let mut nested = None;
        node.subroots(|root| {
            nested = Some(rates::LAYER_PIXEL * self.0.area() + self.children(root, transform))
        });
        nested.unwrap_or_else(|| {
            let own_pixels = f64::from(image.size().width()) * f64::from(image.size().height());
            let shown = self.visible(Some(image.bounding_box()), transform);
            rates::IMAGE_SOURCE_PIXEL * own_pixels + rates::SAMPLED_PIXEL * shown.area()
        })
    }

    fn path(self, path: &Path, transform: Affine) -> Cost {
        let shown = self.visible(path.stroke_bounding_box(), transform);
        let zoom = axis_scales(transform).to_size().max_side();
        let rows_along = |length: f32| (f64::from(length) * zoom).min(shown.height());
        let segments = path.data().len() as f64 + dash_count(path);
        let stroke_rows = path.stroke().map_or(0.0, |stroke| rows_along(stroke.width().get()));
        let rows = step_lengths(path).map(rows_along).sum::<f64>() + segments * stroke_rows;

        let mut cost = rates::PATH + rates::SEGMENT * segments + rates::SEGMENT_ROW * rows;
        if let Some(fill) = path.fill() {
            cost += painting(fill.paint(), shown.area(), transform);
        }
        if let Some(stroke) = path.stroke() {
            cost += painting(stroke.paint(), shown.area(), transform);
        }
        cost
    }

    /// Returns the part of these pixels that lies within `bounds`, once those are transformed.
    fn visible(self, bounds: Option<usvg::Rect>, transform: Affine) -> Rect {
        let Some(bounds) = bounds else { return Rect::ZERO };
        let [x0, y0, x1, y1] = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
        transform.transform_rect_bbox(Rect::new(x0, y0, x1, y1)).intersect(self.0)
    }
}

/// Returns the cost of a filter for each pixel of its layer.
fn filter_pixel(filter: &Filter) -> Cost {
    let mut cost = rates::FILTER_PIXEL;
    for step in filter.nodes() {
        cost += rates::PRIMITIVE_PIXEL + rates::FURTHER_INPUT_PIXEL * step.inputs.len().saturating_sub(1);
        cost += match &step.primitive {
            Primitive::Turbulence(noise) => rates::OCTAVE_PIXEL * f64::from(noise.num_octaves.max(0)),
            Primitive::ConvolveMatrix(matrix) => rates::WEIGHT_PIXEL * matrix.kernel.len(),
            _ => Cost::default(),
        };
    }
    cost
}

/// Returns the cost of laying `paint` on so many pixels.
fn painting(paint: &Paint, area: f64, transform: Affine) -> Cost {
    match paint {
        Paint::Color(_) => rates::SOLID_PIXEL * area,
        Paint::LinearGradient(gradient) => {
            (rates::LINEAR_GRADIENT_PIXEL + rates::STOP_PIXEL * gradient.stops().len()) * area
        }
        Paint::RadialGradient(gradient) => {
            (rates::RADIAL_GRADIENT_PIXEL + rates::STOP_PIXEL * gradient.stops().len()) * area
        }
        Paint::Pattern(pattern) => whole_tile(pattern, transform) + rates::SAMPLED_PIXEL * area,
    }
}

/// resvg draws all of a pattern's tile, however little of it shows.
fn whole_tile(pattern: &Pattern, transform: Affine) -> Cost {
    let zoom = axis_scales(transform * affine(pattern.transform()));
    let width = f64::from(pattern.rect().width()) * zoom.x;
    let height = f64::from(pattern.rect().height()) * zoom.y;
    let tile = Target(Rect::new(0.0, 0.0, width, height));
    rates::LAYER_PIXEL * tile.0.area()
        + tile.children(pattern.root(), Affine::scale_non_uniform(zoom.x, zoom.y))
}

/// Returns the distances from each of a path's points to the next, control points included. No curve is longer than those.
fn step_lengths(path: &Path) -> impl Iterator<Item = f32> {
    path.data().points().windows(2).map(|pair| pair[0].distance(pair[1]))
}

/// Returns at most how many dashes and gaps the path's stroke has. Closing a contour may double its length.
fn dash_count(path: &Path) -> f64 {
    let Some(pattern) = path.stroke().and_then(|stroke| stroke.dasharray()) else { return 0.0 };
    let length = 2.0 * step_lengths(path).map(f64::from).sum::<f64>();
    let period = f64::from(pattern.iter().sum::<f32>());
    (length / period * pattern.len() as f64).min(MAX_DASHES)
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}
