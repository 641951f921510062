//! The guide that lines follow: straight, round a circle or along a path.

use std::sync::Arc;

use kurbo::Line;

use super::curve::Curve;
use crate::geometry::{Affine, Point, Vec2};
use crate::mask::Outline;

/// An edge is bent in at most this many parts, before any is halved.
const MAX_PARTS: f64 = 512.0;
const MAX_HALVINGS: u32 = 7;

/// Takes lines that were laid out straight to where they are drawn.
#[derive(Clone, Default)]
pub(super) struct Track {
    shape: TrackShape,
    /// Applied last.
    transform: Affine,
}

#[derive(Clone, Default)]
enum TrackShape {
    #[default]
    Straight,
    /// Lines are circles about this centre.
    Circles(Point),
    Path {
        curve: Arc<Curve>,
        /// The distance along it at which x is 0.
        start: f64,
        em: f64,
    },
}

impl Track {
    /// Circles about a point. A line's middle lies straight above or below it.
    pub fn circles(centre: Point) -> Self {
        Self { shape: TrackShape::Circles(centre), ..Self::default() }
    }

    /// Lays a line's spine along the curve, from this distance on.
    pub fn path(curve: Arc<Curve>, start: f64, em: f64) -> Self {
        Self { shape: TrackShape::Path { curve, start, em }, ..Self::default() }
    }

    /// The same a quarter turn clockwise, which makes columns of lines. A path has its own direction.
    pub fn turned(self) -> Self {
        match self.shape {
            TrackShape::Path { .. } => self,
            _ => Self { transform: Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]) * self.transform, ..self },
        }
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.shape, TrackShape::Straight)
    }

    pub fn centre(&self) -> Option<Point> {
        if let TrackShape::Circles(centre) = self.shape { Some(self.transform * centre) } else { None }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.transform = self.transform.then_translate(by);
    }

    /// Takes a straight line to the layout, leaving out any bend.
    pub fn straight(&self) -> Affine {
        self.transform
    }

    /// Where a point would be drawn if circles were straight. On a path, where it is drawn.
    pub fn unbent(&self, point: Point, spine: f64) -> Point {
        match self.shape {
            TrackShape::Path { .. } => self.rigid(point.x, spine) * point,
            _ => self.transform * point,
        }
    }

    /// Moves the surroundings of the point at `x` on a line's spine rigidly to where they are drawn.
    pub fn rigid(&self, x: f64, spine: f64) -> Affine {
        match &self.shape {
            TrackShape::Straight => self.transform,
            TrackShape::Circles(centre) => {
                self.transform
                    * Affine::rotate_about((x - centre.x) / (centre.y - spine), *centre)
                    * Affine::translate((centre.x - x, 0.0))
            }
            TrackShape::Path { curve, start, .. } => self.laid(x, spine, curve.at(start + x)),
        }
    }

    /// Lays the point at `x` on a line's spine on another point, facing along a unit vector.
    fn laid(&self, x: f64, spine: f64, (point, Vec2 { x: cos, y: sin }): (Point, Vec2)) -> Affine {
        self.transform
            * Affine::new([cos, sin, -sin, cos, point.x, point.y])
            * Affine::translate((-x, -spine))
    }

    /// Where a point of something that bends is drawn.
    fn bent(&self, point: Point, spine: f64) -> Point {
        let TrackShape::Path { curve, start, em } = &self.shape else {
            return self.rigid(point.x, spine) * point;
        };
        // Turning all at once at a corner would smear one stem into a wedge, so the turn is spread over an em.
        let distance = start + point.x;
        let (on_path, tangent) = curve.at(distance);
        let chord = curve.at(distance + em / 2.0).0 - curve.at(distance - em / 2.0).0;
        let facing = if chord.hypot() > 1e-3 * em { chord.normalize() } else { tangent };
        self.laid(point.x, spine, (on_path, facing)) * point
    }

    /// Bends a shape with its line. It strays from the true curve by at most `tolerance`.
    pub fn bend(&self, straight: &Outline, spine: f64, tolerance: f64) -> Outline {
        if self.is_straight() {
            return straight.transformed(self.transform);
        }
        let bent = |point: Point| self.bent(point, spine);
        let bend_contour = |contour: &Vec<[f64; 2]>| {
            let mut points = Vec::with_capacity(contour.len());
            for (&[x0, y0], &[x1, y1]) in contour.iter().zip(contour.iter().cycle().skip(1)) {
                let edge = Line::new((x0, y0), (x1, y1));
                let parts = self.parts(edge, spine, tolerance).ceil().clamp(1.0, MAX_PARTS);
                for part in 0..parts as usize {
                    let [from, to] = [part, part + 1].map(|end| edge.p0.lerp(edge.p1, end as f64 / parts));
                    points.push(bent(from));
                    if let TrackShape::Path { .. } = self.shape {
                        refine(Line::new(from, to), &bent, tolerance, MAX_HALVINGS, &mut points);
                    }
                }
            }
            points.into_iter().map(|point| [point.x, point.y]).collect()
        };
        Outline { contours: straight.contours.iter().map(bend_contour).collect() }
    }

    /// How many even parts an edge needs. On a path they are only a start.
    fn parts(&self, Line { p0, p1 }: Line, spine: f64, tolerance: f64) -> f64 {
        match &self.shape {
            TrackShape::Straight => 1.0,
            TrackShape::Circles(centre) => {
                let turn = ((p1.x - p0.x) / (centre.y - spine)).abs();
                let radius = (centre.y - p0.y).abs().max((centre.y - p1.y).abs());
                // An edge bows as part of a circle does, and a slanted one also as a spiral does.
                let bow = turn * (turn * radius / 8.0 + (p1.y - p0.y).abs() / 4.0);
                (bow / tolerance).sqrt()
            }
            TrackShape::Path { curve, em, .. } => (p1.x - p0.x).abs() / curve.grain.min(em / 2.0),
        }
    }
}

/// Adds the points inside an edge that it needs in order to follow `bent`.
fn refine(
    edge: Line,
    bent: &impl Fn(Point) -> Point,
    tolerance: f64,
    halvings: u32,
    points: &mut Vec<Point>,
) {
    let middle = edge.midpoint();
    let (drawn, chord) = (bent(middle), Line::new(bent(edge.p0), bent(edge.p1)));
    if halvings > 0 && drawn.distance(chord.midpoint()) > tolerance {
        refine(Line::new(edge.p0, middle), bent, tolerance, halvings - 1, points);
        points.push(drawn);
        refine(Line::new(middle, edge.p1), bent, tolerance, halvings - 1, points);
    }
}
