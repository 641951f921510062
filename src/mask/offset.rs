//! Growing and shrinking an outline, with round, mitred or bevelled corners.
//!
//! Each edge sweeps out a cell, and each corner that opens a gap between two cells gets a join. One contour runs
//! round all those of a ring, and a polygon union removes its loops. Where a curve closes in, cells end at the
//! lines that halve its turns, and so narrow to a point without crossing each other.

use std::f64::consts::PI;

use super::outline::{FLATNESS, Outline};
use super::ring::{Ring, turn};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Point, Rect, Vec2, enclosing};

/// What fills the gap at a corner. Curves are always followed smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Joint {
    Round,
    /// Pointed, unless the point would lie more than this many radii from the corner.
    Miter(f64),
}

impl Joint {
    pub const BEVEL: Self = Self::Miter(1.0);
}

/// A way to grow a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offset {
    /// A negative one shrinks it.
    pub radius: f64,
    pub joint: Joint,
    pub fills_holes: bool,
}

/// A vertex, with the unit directions of the edges that arrive at it and leave it.
#[derive(Clone, Copy)]
struct Vertex {
    point: Point,
    arriving: Vec2,
    leaving: Vec2,
    /// Positive where the two cells part, and negative where they overlap.
    opening: f64,
    is_corner: bool,
}

impl Offset {
    /// Whether a distance field gives the same, which is quicker.
    pub fn is_plain(self) -> bool {
        self.joint == Joint::Round && !self.fills_holes
    }

    pub fn has_mitres(self) -> bool {
        self.farthest() > self.radius.abs()
    }

    /// No point of the result lies farther than this from the shape's edge.
    pub fn farthest(self) -> f64 {
        self.radius.abs() * if let Joint::Miter(limit) = self.joint { limit } else { 1.0 }
    }

    pub(super) fn apply(self, rings: &[Ring], budget: &Budget) -> Result<Outline> {
        let contours = rings.iter().map(|ring| self.contour(ring)).collect();
        let mut grown = Outline { contours }.positive_within(budget)?;
        // Rounding can leave specks where many cells meet.
        grown.contours.retain(|contour| area(contour) > 0.0 || area(contour) < -1e-3);
        if self.fills_holes { grown.without_holes(|contour| area(contour) < 0.0, budget) } else { Ok(grown) }
    }

    /// Around the points of the mitres that it gives an exact outline.
    pub fn tips(self, outline: &Outline) -> Option<Rect> {
        let edges = outline.edges();
        let vertices = Ring::all(&edges).flat_map(|ring| self.vertices(&ring.with_exact_corners()));
        enclosing(vertices.filter_map(|vertex| self.tip(vertex)).map(|tip| Rect::from_points(tip, tip)))
    }

    /// Whether its result holds all of the other's.
    pub fn covers(self, other: Self) -> bool {
        self.radius >= other.radius
            && self.fills_holes >= other.fills_holes
            && (self.joint == other.joint || other.joint == Joint::BEVEL)
    }

    /// Whether all of the other's edges lie well inside its result.
    pub(super) fn surrounds(self, other: Self) -> bool {
        self.radius > other.radius + 10.0 * FLATNESS
            && self.joint == Joint::Round
            && other.joint == Joint::Round
    }

    fn vertices(self, ring: &Ring) -> Vec<Vertex> {
        let vertex = |(index, &(point, is_corner)): (usize, &(Point, bool))| {
            let (arriving, leaving) = ring.edges_at(index);
            let opening = turn(arriving, leaving) * self.radius.signum();
            Vertex { point, arriving: arriving.normalize(), leaving: leaving.normalize(), opening, is_corner }
        };
        ring.0.iter().enumerate().map(vertex).collect()
    }

    /// From an edge to its offset copy.
    fn across(self, way: Vec2) -> Vec2 {
        -way.turn_90() * self.radius
    }

    /// From a vertex to where the offset copies of its edges meet.
    fn to_meeting(self, vertex: Vertex) -> Vec2 {
        (self.across(vertex.arriving) + self.across(vertex.leaving))
            / (1.0 + vertex.arriving.dot(vertex.leaving))
    }

    fn tip(self, vertex: Vertex) -> Option<Point> {
        let Joint::Miter(limit) = self.joint else { return None };
        (vertex.is_corner && vertex.opening > 0.0 && (vertex.opening / 2.0).cos() * limit >= 1.0)
            .then(|| vertex.point + self.to_meeting(vertex))
    }

    /// Whether the vertex's two cells share a side, and so need no join.
    fn is_shared(self, vertex: Vertex) -> bool {
        let overshoot = self.radius.abs() * vertex.opening * vertex.opening / 8.0;
        overshoot < FLATNESS && vertex.opening.abs() < 0.1 || (vertex.opening < 0.0 && !vertex.is_corner)
    }

    fn contour(self, ring: &Ring) -> Vec<[f64; 2]> {
        let (vertices, mut points) = (self.vertices(ring), Vec::new());
        for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
            let way = from.leaving;
            let side =
                |vertex| if self.is_shared(vertex) { self.to_meeting(vertex) } else { self.across(way) };
            let (length, narrowing) = ((to.point - from.point).hypot(), (side(from) - side(to)).dot(way));
            if narrowing > length {
                points.push(from.point + side(from) * (length / narrowing));
            } else {
                points.extend([from.point + side(from), to.point + side(to)]);
            }
            if !self.is_shared(to) {
                self.join(to, &mut points);
            }
        }
        points.dedup();
        points.into_iter().map(|point| [point.x, point.y]).collect()
    }

    fn join(self, vertex: Vertex, points: &mut Vec<Point>) {
        let Vertex { point, arriving, leaving, opening, is_corner } = vertex;
        if opening < 0.0 {
            // By way of the vertex, both cells stay whole.
            return points.push(point);
        }
        points.push(point + self.across(arriving));
        if is_corner && self.joint != Joint::Round {
            points.extend(self.tip(vertex));
        } else {
            let step = (8.0 * FLATNESS / self.radius.abs()).sqrt().min(PI / 4.0);
            let (parts, start) = ((opening / step).ceil(), self.across(arriving));
            points.extend((1..parts as usize).map(|part| {
                let (sin, cos) = (opening * self.radius.signum() * part as f64 / parts).sin_cos();
                point + start * cos + start.turn_90() * sin
            }));
        }
        points.push(point + self.across(leaving));
    }
}

/// Negative for a hole.
fn area(contour: &[[f64; 2]]) -> f64 {
    let from_first = |&[x, y]: &[f64; 2]| Vec2::new(x - contour[0][0], y - contour[0][1]);
    contour.windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum::<f64>() / 2.0
}
