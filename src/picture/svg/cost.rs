//! What resvg will take to draw a tree.

use resvg::usvg::{Group, Node, Paint, Path, Transform, Tree};

use crate::budget::Cost;
use crate::geometry::{Affine, Rect, axis_scales};

/// For each pixel.
const LAYER: Cost = Cost::new(8.0, 4.0, 0.0);
/// tiny-skia gives up on a stroke with more dashes.
const MOST_DASHES: f64 = 1e6;

/// `transform` takes the tree to `pixels`.
pub(super) fn of(tree: &Tree, transform: Affine, pixels: Rect, filter_work: f64) -> Cost {
    Estimator { pixels, filter_work }.children(tree.root(), transform)
}

#[derive(Clone, Copy)]
struct Estimator {
    pixels: Rect,
    filter_work: f64,
}

impl Estimator {
    fn children(self, group: &Group, transform: Affine) -> Cost {
        group
            .children()
            .iter()
            .fold(Cost::default(), |cost, node| cost + self.node(node, transform).finished())
    }

    fn node(self, node: &Node, transform: Affine) -> Cost {
        let seen = |bounds: Option<resvg::usvg::Rect>| self.seen(bounds, transform).area();
        match node {
            Node::Group(group) => self.group(node, group, transform * affine(group.transform())),
            Node::Text(text) => self.children(text.flattened(), transform),
            Node::Path(path) => self.path(path, transform),
            Node::Image(image) => {
                let own = f64::from(image.size().width()) * f64::from(image.size().height());
                let mut inner = None;
                node.subroots(|root| {
                    inner = Some(LAYER.times(self.pixels.area()) + self.children(root, transform))
                });
                inner.unwrap_or(Cost::new(
                    15.0 * own + 80.0 * seen(Some(image.bounding_box())),
                    8.0 * own,
                    0.0,
                ))
            }
        }
    }

    fn group(self, node: &Node, group: &Group, transform: Affine) -> Cost {
        if !group.should_isolate() {
            return self.children(group, transform);
        }
        // A filter reads up to two pictures' widths beyond the picture.
        let beyond = if group.filters().is_empty() { 0.0 } else { 2.0 };
        let reach = Self {
            pixels: self.pixels.inflate(beyond * self.pixels.width(), beyond * self.pixels.height()),
            ..self
        };
        let layer = Self {
            pixels: reach.seen(group.layer_bounding_box().map(|bounds| bounds.to_rect()), transform),
            ..self
        };
        let filters = Cost::new(self.filter_work, self.filter_work.min(1000.0) / 4.0, 0.0)
            .times(group.filters().len() as f64);
        let mut cost = (LAYER + filters).times(layer.pixels.area()) + layer.children(group, transform);
        node.subroots(|root| {
            cost = cost
                + LAYER.times(layer.pixels.area())
                + layer.children(root, transform * affine(root.transform()))
        });
        cost
    }

    fn path(self, path: &Path, transform: Affine) -> Cost {
        let (seen, mut cost) =
            (self.seen(path.stroke_bounding_box(), transform), Cost::new(1000.0, 0.0, 0.0));
        let segments = path.data().len() as f64;
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray()).map_or(0.0, |lengths| {
            let steps = path.data().points().windows(2).map(|pair| f64::from(pair[0].distance(pair[1])));
            (2.0 * steps.sum::<f64>() * lengths.len() as f64 / f64::from(lengths.iter().sum::<f32>()))
                .min(MOST_DASHES)
        });
        let zoom = axis_scales(transform);
        let points = path.data().points().windows(2);
        let rows: f64 = points
            .map(|pair| (f64::from(pair[0].distance(pair[1])) * zoom.x.max(zoom.y)).min(seen.height()))
            .sum();
        let stroke_rows = path
            .stroke()
            .map_or(0.0, |stroke| (f64::from(stroke.width().get()) * zoom.x.max(zoom.y)).min(seen.height()));
        cost = cost
            + Cost::new(
                (segments + dashes) * (500.0 + 100.0 * stroke_rows) + 100.0 * rows,
                0.0,
                (segments + dashes) * 400.0,
            );
        for paint in [path.fill().map(|fill| fill.paint()), path.stroke().map(|stroke| stroke.paint())]
            .into_iter()
            .flatten()
        {
            cost = cost
                + match paint {
                    Paint::Color(_) => Cost::new(3.0 * seen.area(), 0.0, 0.0),
                    Paint::LinearGradient(gradient) => {
                        Cost::new((15.0 + gradient.stops().len() as f64) * seen.area(), 0.0, 0.0)
                    }
                    Paint::RadialGradient(gradient) => {
                        Cost::new((25.0 + gradient.stops().len() as f64) * seen.area(), 0.0, 0.0)
                    }
                    Paint::Pattern(pattern) => {
                        // The whole tile is drawn, however little of it shows.
                        let zoom = axis_scales(transform * affine(pattern.transform()));
                        let (width, height) =
                            (f64::from(pattern.rect().width()), f64::from(pattern.rect().height()));
                        let tile =
                            Self { pixels: Rect::new(0.0, 0.0, width * zoom.x, height * zoom.y), ..self };
                        LAYER.times(tile.pixels.area())
                            + tile.children(pattern.root(), Affine::scale_non_uniform(zoom.x, zoom.y))
                            + Cost::new(80.0 * seen.area(), 0.0, 0.0)
                    }
                };
        }
        cost
    }

    fn seen(self, bounds: Option<resvg::usvg::Rect>, transform: Affine) -> Rect {
        let rect = |bounds: resvg::usvg::Rect| {
            Rect::new(
                bounds.left().into(),
                bounds.top().into(),
                bounds.right().into(),
                bounds.bottom().into(),
            )
        };
        bounds.map_or(Rect::ZERO, |bounds| transform.transform_rect_bbox(rect(bounds)).intersect(self.pixels))
    }
}

fn affine(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> Affine {
    Affine::new([sx, ky, kx, sy, tx, ty].map(f64::from))
}
