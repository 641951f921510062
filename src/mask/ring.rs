//! Rings: closed contours whose true corners are told apart from the other vertices of a polygon.
//!
//! A mitred stroke must point at a letter's corners and stay smooth along its curves, but by then both are
//! only vertices. There are two ways to find the corners again.
//!
//! - In a flattened outline, a vertex on a curve turns only as far as the flatness allows. An edge of length
//!   L that turns by θ strays about L · θ / 8 from its curve, so a vertex where that is well over the
//!   flatness is a corner.
//! - In an outline that was traced from pixels, each corner is blunted. The direction of the outline is
//!   measured along two *arms*, which start clear of the blunted part. If the arms are straight and meet at
//!   an angle, the corner is put back where they cross.
//!
//! ```text
//!        arm            blunted
//!     o-------o-------o----.   + <- the restored corner
//!                           \
//!                            o
//!                            |  arm
//!                            o
//! ```

use kurbo::Line;

use super::outline::{Edges, FLATNESS};
use crate::geometry::{Point, Vec2};
use crate::sort::CompactSort;

/// No flattened curve turns by more radians than this at one vertex, unless the curve is too small to see.
const MAX_CURVE_TURN: f64 = 0.6;
/// Tracing blunts a corner for up to this many pixels on each side.
const BLUNTED_LENGTH: f64 = 2.0;
/// The direction of a traced outline is measured over this many pixels. An arm is two such steps.
const ARM_STEP: f64 = 3.0;
/// A traced corner must turn by at least this many radians to stand out from noise.
const MIN_TRACED_TURN: f64 = 0.45;

/// A closed contour of at least three vertices, in which no two neighbours coincide.
pub(super) struct Ring {
    pub vertices: Vec<RingVertex>,
}

#[derive(Clone, Copy)]
pub(super) struct RingVertex {
    pub point: Point,
    pub is_corner: bool,
}

/// Returns the angle from one direction to another in radians, clockwise on the canvas.
pub(super) fn turn(from: Vec2, to: Vec2) -> f64 {
    let (sine, cosine) = (from.cross(to), from.dot(to));
    // Nearly all turns are gentle, and `atan` is much quicker than `atan2`.
    if cosine > 0.0 { (sine / cosine).atan() } else { sine.atan2(cosine) }
}

impl Ring {
    /// Returns the rings of a shape, with no corners marked. The edges must be in order round each contour,
    /// as those from outlines and from tracing are.
    pub fn all(edges: &Edges) -> impl Iterator<Item = Self> {
        let vertex = |line: &Line| RingVertex { point: line.p0, is_corner: false };
        let contours = edges.lines().chunk_by(|line, next| line.p1 == next.p0);
        contours.filter_map(move |lines| Self::new(lines.iter().map(vertex).collect()))
    }

    /// Drops the edges that are too short to have a reliable direction. Returns `None` if no area remains.
    fn new(mut vertices: Vec<RingVertex>) -> Option<Self> {
        let is_near = |a: RingVertex, b: RingVertex| (a.point - b.point).hypot2() < FLATNESS * FLATNESS;
        vertices.dedup_by(|a, b| is_near(*a, *b));
        while vertices.len() > 1 && is_near(vertices[0], vertices[vertices.len() - 1]) {
            vertices.pop();
        }
        (vertices.len() > 2).then_some(Self { vertices })
    }

    /// Returns the edge that arrives at a vertex and the edge that leaves it, as vectors.
    pub fn edges_at(&self, index: usize) -> (Vec2, Vec2) {
        let count = self.vertices.len();
        let ahead = |steps: usize| self.vertices[(index + steps) % count].point;
        (ahead(0) - ahead(count - 1), ahead(1) - ahead(0))
    }

    /// Marks the corners of a flattened outline.
    pub fn with_exact_corners(mut self) -> Self {
        for index in 0..self.vertices.len() {
            let (arriving, leaving) = self.edges_at(index);
            let angle = turn(arriving, leaving).abs();
            let stray_if_curve = arriving.hypot().min(leaving.hypot()) * angle / 8.0;
            self.vertices[index].is_corner = angle > MAX_CURVE_TURN || stray_if_curve > 3.0 * FLATNESS;
        }
        self
    }

    /// Finds the corners of a traced outline, and replaces the blunted vertices of each with one sharp vertex.
    pub fn with_traced_corners(self) -> Option<Self> {
        let measured = MeasuredRing::new(&self);
        let corners = measured.corners();
        let mut vertices: Vec<(f64, RingVertex)> = (measured.distances.iter().copied())
            .zip(self.vertices.iter().copied())
            .filter(|&(distance, _)| !measured.is_blunted(distance, &corners))
            .collect();
        for corner in &corners {
            vertices.push((corner.distance, RingVertex { point: corner.point, is_corner: true }));
        }
        vertices.compact_sort_by(|a, b| a.0.total_cmp(&b.0));
        Self::new(vertices.into_iter().map(|(_, vertex)| vertex).collect()).or(Some(self))
    }
}

/// A corner of a traced outline.
struct Corner {
    /// The distance along the ring at which the corner was found, in pixels.
    distance: f64,
    /// The point where the two arms cross.
    point: Point,
    /// How far the more crooked arm is from straight, in radians.
    arm_bend: f64,
}

/// A ring that can be walked by distance.
struct MeasuredRing<'a> {
    ring: &'a Ring,
    /// The distance along the ring to each vertex, and then the ring's whole length.
    distances: Vec<f64>,
}

impl<'a> MeasuredRing<'a> {
    fn new(ring: &'a Ring) -> Self {
        let mut distances = vec![0.0];
        for index in 0..ring.vertices.len() {
            let (_, leaving) = ring.edges_at(index);
            distances.push(distances[index] + leaving.hypot());
        }
        Self { ring, distances }
    }

    fn length(&self) -> f64 {
        self.distances[self.ring.vertices.len()]
    }

    fn point_at(&self, distance: f64) -> Point {
        let distance = distance.rem_euclid(self.length());
        let index =
            self.distances.partition_point(|&start| start <= distance).clamp(1, self.ring.vertices.len()) - 1;
        let (_, leaving) = self.ring.edges_at(index);
        self.ring.vertices[index].point + leaving.normalize() * (distance - self.distances[index])
    }

    /// Returns the corners in order along the ring.
    fn corners(&self) -> Vec<Corner> {
        const MIN_SPACING: f64 = 2.0 * BLUNTED_LENGTH;
        // The two vertices of a symmetric corner have bends that differ by less than this many radians.
        const SAME_BEND: f64 = 1e-9;
        let at_vertices = &self.distances[..self.ring.vertices.len()];
        // Several vertices of one blunt corner may each find it. The one with the straightest arms is kept.
        let mut corners: Vec<Corner> = Vec::new();
        for corner in at_vertices.iter().filter_map(|&distance| self.corner_at(distance)) {
            match corners.last_mut() {
                Some(last) if corner.distance - last.distance < MIN_SPACING => {
                    if corner.arm_bend < last.arm_bend - SAME_BEND {
                        *last = corner;
                    }
                }
                _ => corners.push(corner),
            }
        }
        // A corner at the ring's start may have been found again at its end.
        if let [first, .., last] = &corners[..]
            && first.distance + self.length() - last.distance < MIN_SPACING
        {
            corners.pop();
        }
        corners
    }

    /// Returns the corner at a distance along the ring, if there is one. A corner turns much more than its
    /// arms do, whereas a small circle turns evenly.
    fn corner_at(&self, distance: f64) -> Option<Corner> {
        // Each arm is three points, from the one nearest to the corner outwards.
        let arm = |sign: f64| {
            [0.0, 1.0, 2.0].map(|steps| self.point_at(distance + sign * (BLUNTED_LENGTH + steps * ARM_STEP)))
        };
        let (before, after) = (arm(-1.0), arm(1.0));
        let angle = turn(before[0] - before[1], after[1] - after[0]).abs();
        let bend = |[a, b, c]: [Point; 3]| turn(b - a, c - b).abs();
        let arm_bend = bend(before).max(bend(after)).max(0.0);
        if angle < MIN_TRACED_TURN || arm_bend > angle / 5.0 {
            return None;
        }
        let point = Line::new(before[2], before[0]).crossing_point(Line::new(after[0], after[2]))?;
        // Blunting leaves the outline at most this many pixels short of the point, and more for a sharper
        // corner. A corner that was drawn round falls farther short, and stays round.
        let max_shortfall = (0.3 + 0.6 * (angle / 2.0).tan()).min(3.0 * BLUNTED_LENGTH);
        let shortfall = (point - self.point_at(distance)).hypot();
        (shortfall < max_shortfall).then_some(Corner { distance, point, arm_bend })
    }

    /// Returns whether a distance along the ring lies in the blunted part of the corner before it or after it.
    fn is_blunted(&self, distance: f64, corners: &[Corner]) -> bool {
        if corners.is_empty() {
            return false;
        }
        let next = corners.partition_point(|corner| corner.distance < distance);
        [next, next + corners.len() - 1].into_iter().any(|index| {
            let apart = (corners[index % corners.len()].distance - distance).abs();
            apart.min(self.length() - apart) < BLUNTED_LENGTH + ARM_STEP / 2.0
        })
    }
}
