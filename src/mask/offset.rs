//! Growing and shrinking an outline, with round, mitred or bevelled corners.
//!
//! # Method
//!
//! The method is polygon offsetting by winding numbers. Each edge, moved along its normal by the radius,
//! sweeps out a four-sided *cell*. Where the outline turns away from the cells, they part, and a join fills
//! the gap. One contour runs round all the cells and joins of a ring. That contour has loops where cells
//! overlap, and a polygon union that keeps only positive winding numbers removes them.
//!
//! ```text
//!     +-----------+ - +
//!     |   cell    |join:         the join is an arc, a mitre or a straight bevel
//!     +===========o---+
//!      ###########‖   |
//!      ## shape ##‖   | cell
//! ```
//!
//! Two edges with the unit directions a and b have offset copies that meet at
//!
//! ```text
//! vertex + (offset(a) + offset(b)) / (1 + a · b)
//! ```
//!
//! which is `radius / cos(turn / 2)` from the vertex. Along a curve, neighbouring cells share the side from
//! the vertex to that point. So where a curve closes in, its cells narrow to a point without crossing one
//! another, and the union has little to do.
//!
//! # Accuracy
//!
//! A round join's chords, and the point at which two cells of a curve meet, stray at most about [`FLATNESS`]
//! from the true arc.

use std::f64::consts::PI;

use super::outline::{FLATNESS, Outline};
use super::ring::{Ring, RingVertex, turn};
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Point, Rect, Vec2, enclosing};

/// A hole smaller than this many square pixels is a speck that rounding left where many cells meet.
const MIN_HOLE_AREA: f64 = 1e-3;
/// Cells that part by this many radians or more always get a join.
const MAX_JOINLESS_TURN: f64 = 0.1;

/// The shape that fills the gap at a corner. Curves are always followed smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Joint {
    Round,
    /// The corner is pointed, unless its point would lie more than this many radii away. It is then bevelled.
    Miter(f64),
    /// The corner is pointed, and is cut off square where it comes to lie this many radii away.
    ClippedMiter(f64),
}

impl Joint {
    /// No mitre is within a limit of one radius, so every corner is bevelled.
    pub const BEVEL: Self = Self::Miter(1.0);
}

/// A way to grow a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Offset {
    /// The distance to grow by, in pixels. A negative radius shrinks the shape.
    pub radius: f64,
    pub joint: Joint,
    /// Whether the holes that remain in the result are filled.
    pub fills_holes: bool,
}

/// A vertex, with the unit directions of the edges that arrive at it and leave it.
#[derive(Clone, Copy)]
struct Vertex {
    point: Point,
    arriving: Vec2,
    leaving: Vec2,
    /// The turn in radians. It is positive where the two cells part, and negative where they overlap.
    opening: f64,
    /// Whether the vertex is a true corner, as opposed to a point on a flattened curve.
    is_corner: bool,
}

impl Offset {
    /// Returns whether thresholding a distance field gives the same shape, which is quicker.
    pub fn is_plain(self) -> bool {
        self.joint == Joint::Round && !self.fills_holes
    }

    /// Returns whether a corner can reach farther than the radius.
    pub fn has_mitres(self) -> bool {
        self.farthest() > self.radius.abs()
    }

    /// Returns how far from the shape's edge any point of the new edge can lie, in pixels.
    pub fn farthest(self) -> f64 {
        match self.joint {
            Joint::Miter(limit) => self.radius.abs() * limit,
            Joint::ClippedMiter(limit) => self.radius.abs() * limit.hypot(1.0),
            Joint::Round => self.radius.abs(),
        }
    }

    /// Returns the outline of the shape that `rings` bound, once it is grown or shrunk.
    pub(super) fn apply(self, rings: &[Ring], budget: &Budget) -> Result<Outline> {
        let contours = rings.iter().map(|ring| self.contour(ring)).collect();
        let mut grown = Outline { contours }.positive_within(budget)?;
        grown.contours.retain(|contour| area(contour) > 0.0 || area(contour) < -MIN_HOLE_AREA);
        if self.fills_holes { grown.without_holes(|contour| area(contour) < 0.0, budget) } else { Ok(grown) }
    }

    /// Returns the bounds of the points of all the mitres that this offset gives an outline, if it gives any.
    pub fn tips(self, outline: &Outline) -> Option<Rect> {
        let edges = outline.edges();
        let vertices = Ring::all(&edges).flat_map(|ring| self.vertices(&ring.with_exact_corners()));
        enclosing(vertices.flat_map(|vertex| self.tip(vertex)).map(|tip| Rect::from_points(tip, tip)))
    }

    /// Returns whether this offset of a shape is sure to hold all of the `other` offset of the same shape.
    pub fn covers(self, other: Self) -> bool {
        self.radius >= other.radius
            && self.fills_holes >= other.fills_holes
            && (self.joint == other.joint || other.joint == Joint::BEVEL)
    }

    /// Returns whether all the edges of the `other` offset of a shape lie well inside this offset of it.
    pub(super) fn surrounds(self, other: Self) -> bool {
        self.radius > other.radius + 10.0 * FLATNESS
            && self.joint == Joint::Round
            && other.joint == Joint::Round
    }

    fn vertices(self, ring: &Ring) -> Vec<Vertex> {
        let vertex = |(index, &RingVertex { point, is_corner }): (usize, &RingVertex)| {
            let (arriving, leaving) = ring.edges_at(index);
            let opening = turn(arriving, leaving) * self.radius.signum();
            Vertex { point, arriving: arriving.normalize(), leaving: leaving.normalize(), opening, is_corner }
        };
        ring.vertices.iter().enumerate().map(vertex).collect()
    }

    /// Returns the vector from an edge with this unit direction to its offset copy.
    fn across(self, direction: Vec2) -> Vec2 {
        -direction.turn_90() * self.radius
    }

    /// Returns the vector from a vertex to the point where the offset copies of its two edges meet.
    fn to_meeting(self, vertex: Vertex) -> Vec2 {
        (self.across(vertex.arriving) + self.across(vertex.leaving))
            / (1.0 + vertex.arriving.dot(vertex.leaving))
    }

    /// Lists the point of a vertex's mitre, or the two ends of the cut that clips it. Any other join has neither.
    fn tip(self, vertex: Vertex) -> impl Iterator<Item = Point> {
        let Vertex { point, arriving, leaving, opening, is_corner } = vertex;
        let is_within = |limit: f64| (opening / 2.0).cos() * limit >= 1.0;
        let points = match self.joint {
            _ if !is_corner || opening <= 0.0 => [None, None],
            Joint::Miter(limit) | Joint::ClippedMiter(limit) if is_within(limit) => {
                [Some(point + self.to_meeting(vertex)), None]
            }
            Joint::ClippedMiter(limit) => {
                // Each offset edge runs on by this many pixels before it reaches the cut.
                let (sin, cos) = (opening / 2.0).sin_cos();
                let run = self.radius.abs() * (limit - cos) / sin;
                [self.across(arriving) + arriving * run, self.across(leaving) - leaving * run]
                    .map(|to| Some(point + to))
            }
            Joint::Miter(_) | Joint::Round => [None, None],
        };
        points.into_iter().flatten()
    }

    /// Returns whether the two cells at a vertex share a side, and so need no join.
    fn cells_share_side(self, vertex: Vertex) -> bool {
        // For a small turn, the meeting point lies this far beyond the true arc.
        let overshoot = self.radius.abs() * vertex.opening * vertex.opening / 8.0;
        let is_nearly_straight = overshoot < FLATNESS && vertex.opening.abs() < MAX_JOINLESS_TURN;
        let is_closing_curve = vertex.opening < 0.0 && !vertex.is_corner;
        is_nearly_straight || is_closing_curve
    }

    /// Returns the contour round all the cells and joins of a ring, with its loops still in it.
    fn contour(self, ring: &Ring) -> Vec<[f64; 2]> {
        let vertices = self.vertices(ring);
        let mut points = Vec::new();
        for (&from, &to) in vertices.iter().zip(vertices.iter().cycle().skip(1)) {
            let direction = from.leaving;
            let cell_side = |vertex| {
                if self.cells_share_side(vertex) { self.to_meeting(vertex) } else { self.across(direction) }
            };
            let (from_side, to_side) = (cell_side(from), cell_side(to));
            let length = (to.point - from.point).hypot();
            let narrowing = (from_side - to_side).dot(direction);
            if narrowing > length {
                // The cell's two sides meet before they reach the radius, so the cell is a triangle.
                points.push(from.point + from_side * (length / narrowing));
            } else {
                points.extend([from.point + from_side, to.point + to_side]);
            }
            if !self.cells_share_side(to) {
                self.add_join(to, &mut points);
            }
        }
        points.dedup();
        points.into_iter().map(|point| [point.x, point.y]).collect()
    }

    /// Appends the points that lead from one cell to the next at a vertex.
    fn add_join(self, vertex: Vertex, points: &mut Vec<Point>) {
        let Vertex { point, arriving, leaving, opening, is_corner } = vertex;
        if opening < 0.0 {
            // The cells overlap. Going by way of the vertex keeps both of them whole.
            points.push(point);
            return;
        }
        let start = self.across(arriving);
        points.push(point + start);
        if is_corner && self.joint != Joint::Round {
            points.extend(self.tip(vertex));
        } else {
            // A chord over the angle θ strays radius · θ² / 8 from its arc.
            let max_angle = (8.0 * FLATNESS / self.radius.abs()).sqrt().min(PI / 4.0);
            let parts = (opening / max_angle).ceil();
            points.extend((1..parts as usize).map(|part| {
                let (sin, cos) = (opening * self.radius.signum() * part as f64 / parts).sin_cos();
                point + start * cos + start.turn_90() * sin
            }));
        }
        points.push(point + self.across(leaving));
    }
}

/// Returns a contour's signed area by the shoelace formula. The area is negative for a hole.
pub(super) fn area(contour: &[[f64; 2]]) -> f64 {
    let from_first = |&[x, y]: &[f64; 2]| Vec2::new(x - contour[0][0], y - contour[0][1]);
    contour.windows(2).map(|pair| from_first(&pair[0]).cross(from_first(&pair[1]))).sum::<f64>() / 2.0
}
