//! Closed contours that know their corners from the mere vertices of a flattened or traced curve.

use kurbo::Line;

use super::outline::{Edges, FLATNESS};
use crate::geometry::{Point, Vec2};

/// No flattened curve turns by more radians than this at one vertex, unless it is too small to see.
const SHARPEST_CURVE: f64 = 0.6;
/// Tracing blunts a corner for up to this many pixels on each side.
const BLUNTED: f64 = 2.0;
/// The length over which the direction of a traced edge is measured.
const ARM: f64 = 3.0;
/// A traced corner must turn by at least this many radians to stand out from noise.
const GENTLEST_TRACED: f64 = 0.45;

/// Each vertex, and whether it is a corner. No two neighbours coincide.
pub(super) struct Ring(pub Vec<(Point, bool)>);

/// The angle from one direction to another, clockwise on the canvas.
pub(super) fn turn(from: Vec2, to: Vec2) -> f64 {
    let (sine, cosine) = (from.cross(to), from.dot(to));
    // Nearly all turns are gentle, and `atan` is much the quicker.
    if cosine > 0.0 { (sine / cosine).atan() } else { sine.atan2(cosine) }
}

impl Ring {
    /// The contours of edges that are listed in order round each, as those of outlines and of tracing are.
    pub fn all(edges: &Edges) -> impl Iterator<Item = Self> {
        let contours = edges.lines().chunk_by(|line, next| line.p1 == next.p0);
        contours.filter_map(|lines| Self::new(lines.iter().map(|line| (line.p0, false)).collect()))
    }

    fn new(mut vertices: Vec<(Point, bool)>) -> Option<Self> {
        // So short an edge has no direction to speak of.
        let is_near = |a: Point, b: Point| (a - b).hypot2() < FLATNESS * FLATNESS;
        vertices.dedup_by(|a, b| is_near(a.0, b.0));
        while vertices.len() > 1 && is_near(vertices[0].0, vertices[vertices.len() - 1].0) {
            vertices.pop();
        }
        (vertices.len() > 2).then_some(Self(vertices))
    }

    /// The edges that arrive at a vertex and leave it.
    pub fn edges_at(&self, index: usize) -> (Vec2, Vec2) {
        let at = |step: usize| self.0[(index + step) % self.0.len()].0;
        (at(0) - at(self.0.len() - 1), at(1) - at(0))
    }

    /// A vertex is a corner if no curve that was flattened could have turned so far between edges so long.
    pub fn with_exact_corners(mut self) -> Self {
        for index in 0..self.0.len() {
            let (arriving, leaving) = self.edges_at(index);
            let (angle, shorter) = (turn(arriving, leaving).abs(), arriving.hypot().min(leaving.hypot()));
            self.0[index].1 = angle > SHARPEST_CURVE || shorter * angle / 8.0 > 3.0 * FLATNESS;
        }
        self
    }

    /// Finds the corners of a traced contour, and sharpens each again to where its two arms meet.
    pub fn with_traced_corners(self) -> Option<Self> {
        let walk = Walk::new(&self);
        let mut found: Vec<_> =
            walk.places[..self.0.len()].iter().filter_map(|&at| walk.corner(at)).collect();
        found.sort_by(|a, b| a.at.total_cmp(&b.at));
        // Several vertices of one blunt corner may each find it.
        let mut corners: Vec<Corner> = Vec::new();
        for corner in found {
            match corners.last_mut().filter(|last| corner.at - last.at < 2.0 * BLUNTED) {
                Some(last) if corner.bend < last.bend => *last = corner,
                Some(_) => {}
                None => corners.push(corner),
            }
        }
        if corners.len() > 1 && corners[0].at + walk.length() - corners[corners.len() - 1].at < 2.0 * BLUNTED
        {
            corners.pop();
        }
        let is_blunted = |at: f64| {
            let next = corners.partition_point(|corner| corner.at < at);
            let near =
                [next, next + corners.len().saturating_sub(1)].map(|i| corners.get(i % corners.len().max(1)));
            near.into_iter()
                .flatten()
                .map(|corner| (corner.at - at).abs())
                .any(|apart| apart.min(walk.length() - apart) < BLUNTED + ARM / 2.0)
        };
        let kept = walk.places.iter().zip(&self.0).filter(|(at, _)| !is_blunted(**at));
        let mut vertices: Vec<_> = kept.map(|(&at, &vertex)| (at, vertex)).collect();
        vertices.extend(corners.iter().map(|corner| (corner.at, (corner.point, true))));
        vertices.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self::new(vertices.into_iter().map(|(_, vertex)| vertex).collect()).or(Some(self))
    }
}

struct Corner {
    /// Its distance along the ring.
    at: f64,
    point: Point,
    /// How far its arms are from straight, in radians.
    bend: f64,
}

/// A ring, measured along its length.
struct Walk<'a> {
    ring: &'a Ring,
    /// Of each vertex, and of the first again.
    places: Vec<f64>,
}

impl<'a> Walk<'a> {
    fn new(ring: &'a Ring) -> Self {
        let mut places = vec![0.0];
        (0..ring.0.len()).for_each(|index| places.push(places[index] + ring.edges_at(index).1.hypot()));
        Self { ring, places }
    }

    fn length(&self) -> f64 {
        self.places[self.ring.0.len()]
    }

    fn point(&self, at: f64) -> Point {
        let at = at.rem_euclid(self.length());
        let index = self.places.partition_point(|&place| place <= at).clamp(1, self.ring.0.len()) - 1;
        self.ring.0[index].0 + self.ring.edges_at(index).1.normalize() * (at - self.places[index])
    }

    /// A corner turns much more than its arms do, where a small circle turns evenly.
    fn corner(&self, at: f64) -> Option<Corner> {
        let [before, after] =
            [-1.0, 1.0].map(|way| [0.0, 1.0, 2.0].map(|arms| self.point(at + way * (BLUNTED + arms * ARM))));
        let angle = turn(before[0] - before[1], after[1] - after[0]).abs();
        let bend = [before, after].map(|[a, b, c]| turn(b - a, c - b).abs()).into_iter().fold(0.0, f64::max);
        if angle < GENTLEST_TRACED || bend > angle / 5.0 {
            return None;
        }
        let point = Line::new(before[2], before[0]).crossing_point(Line::new(after[0], after[2]))?;
        // A rounded corner falls farther short of that point than a blunted one, or for longer.
        let blunting = 0.3 + 0.6 * (angle / 2.0).tan();
        ((point - self.point(at)).hypot() < blunting.min(3.0 * BLUNTED)).then_some(Corner { at, point, bend })
    }
}
