//! Tracks, which take straight lines of text onto a circle or a path.
//!
//! A line keeps its length along its *spine*, a horizontal line at some height in it. The point at x on the
//! spine goes to the same distance along the track, and what lies above and below it turns to match. On a
//! circle about the centre c, that is a turn by
//!
//! ```text
//!        A B C              B              (x − c.x) / (c.y − spine) radians.
//!     ---------- spine   A .-. C
//!                         /   \
//!          c                c
//! ```
//!
//! Most clusters move *rigidly*, by the turn at their middle. Joined scripts, rules and plates are *bent*
//! instead: each point of the outline moves by its own turn.

use std::sync::Arc;

use kurbo::Line;

use super::curve::Curve;
use crate::geometry::{Affine, Point, Vec2};
use crate::mask::Outline;

/// An edge that bends is first cut into at most this many equal parts.
const MAX_PARTS: f64 = 512.0;
/// On a path, each part is then halved at most this many times.
const MAX_HALVINGS: u32 = 7;

/// The map from lines that were laid out straight to where they are drawn.
#[derive(Clone, Default)]
pub(super) struct Track {
    shape: TrackShape,
    /// This transform is applied after the bend. It turns lines into columns, and moves the text into its box.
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
        /// The distance along the path at which x is 0, in pixels.
        start: f64,
        /// The font size, in pixels.
        em: f64,
    },
}

impl Track {
    /// Returns a track of circles about a point. The x of the centre stays straight above or below it.
    pub fn circles(centre: Point) -> Self {
        Self { shape: TrackShape::Circles(centre), ..Self::default() }
    }

    /// Returns a track that lays a line's spine along the curve, from the distance `start` on.
    pub fn path(curve: Arc<Curve>, start: f64, em: f64) -> Self {
        Self { shape: TrackShape::Path { curve, start, em }, ..Self::default() }
    }

    /// Turns the track a quarter clockwise, which makes columns of lines. A path has its own direction, and
    /// is left as it is.
    pub fn turned(self) -> Self {
        match self.shape {
            TrackShape::Path { .. } => self,
            _ => Self { transform: Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]) * self.transform, ..self },
        }
    }

    pub fn is_straight(&self) -> bool {
        matches!(self.shape, TrackShape::Straight)
    }

    /// Returns where the centre of the circles is drawn, if the track is circular.
    pub fn centre(&self) -> Option<Point> {
        if let TrackShape::Circles(centre) = self.shape { Some(self.transform * centre) } else { None }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.transform = self.transform.then_translate(by);
    }

    /// Returns the transform that takes a straight line to the layout, without any bend.
    pub fn straight(&self) -> Affine {
        self.transform
    }

    /// Returns where a point would be drawn if circles were straight. On a path, it returns where the point
    /// is really drawn.
    pub fn unbent(&self, point: Point, spine: f64) -> Point {
        match self.shape {
            TrackShape::Path { .. } => self.rigid(point.x, spine) * point,
            _ => self.transform * point,
        }
    }

    /// Returns the transform that takes the surroundings of the point at `x` on a line's spine to where they
    /// are drawn, without bending them.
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

    /// Returns the transform that lays the point at `x` on a line's spine onto another point, with the line
    /// running along a unit vector.
    fn laid(&self, x: f64, spine: f64, (point, Vec2 { x: cos, y: sin }): (Point, Vec2)) -> Affine {
        self.transform
            * Affine::new([cos, sin, -sin, cos, point.x, point.y])
            * Affine::translate((-x, -spine))
    }

    /// Returns where a point of a bending shape is drawn.
    fn bent(&self, point: Point, spine: f64) -> Point {
        let TrackShape::Path { curve, start, em } = &self.shape else {
            return self.rigid(point.x, spine) * point;
        };
        // Turning all at once at a corner would smear one stem into a wedge, so the turn is spread over an em.
        let distance = start + point.x;
        let (on_path, tangent) = curve.at(distance);
        let chord = curve.at(distance + em / 2.0).0 - curve.at(distance - em / 2.0).0;
        let direction = if chord.hypot() > 1e-3 * em { chord.normalize() } else { tangent };
        self.laid(point.x, spine, (on_path, direction)) * point
    }

    /// Bends a shape with its line. The result strays from the true curve by about `tolerance` pixels at most.
    pub fn bend(&self, straight: &Outline, spine: f64, tolerance: f64) -> Outline {
        if self.is_straight() {
            return straight.transformed(self.transform);
        }
        let contours = straight.contours.iter().map(|contour| self.bend_contour(contour, spine, tolerance));
        Outline { contours: contours.collect() }
    }

    fn bend_contour(&self, contour: &[[f64; 2]], spine: f64, tolerance: f64) -> Vec<[f64; 2]> {
        let bent = |point: Point| self.bent(point, spine);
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
    }

    /// Returns how many equal parts an edge needs. On a path they are only a start, and [`refine`] divides
    /// them further.
    fn parts(&self, Line { p0, p1 }: Line, spine: f64, tolerance: f64) -> f64 {
        match &self.shape {
            TrackShape::Straight => 1.0,
            TrackShape::Circles(centre) => {
                let turn = ((p1.x - p0.x) / (centre.y - spine)).abs();
                let radius = (centre.y - p0.y).abs().max((centre.y - p1.y).abs());
                // An edge bows as an arc of a circle does, and a slanted edge also as a spiral does. Cutting
                // it into n parts divides the bow by n².
                let bow = turn * (turn * radius / 8.0 + (p1.y - p0.y).abs() / 4.0);
                (bow / tolerance).sqrt()
            }
            TrackShape::Path { curve, em, .. } => (p1.x - p0.x).abs() / curve.turn_spacing.min(em / 2.0),
        }
    }
}

/// Appends the images of the points inside an edge that are needed to follow `bent` within `tolerance`,
/// halving the edge at most `halvings` times.
fn refine(
    edge: Line,
    bent: &impl Fn(Point) -> Point,
    tolerance: f64,
    halvings: u32,
    points: &mut Vec<Point>,
) {
    let middle = edge.midpoint();
    let drawn = bent(middle);
    let chord = Line::new(bent(edge.p0), bent(edge.p1));
    if halvings > 0 && drawn.distance(chord.midpoint()) > tolerance {
        refine(Line::new(edge.p0, middle), bent, tolerance, halvings - 1, points);
        points.push(drawn);
        refine(Line::new(middle, edge.p1), bent, tolerance, halvings - 1, points);
    }
}
