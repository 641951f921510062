//! Rounding an outline's corners, convex and concave, without losing its thin parts.
//!
//! # Method
//!
//! Each vertex gets a *fillet*: an arc of the radius ρ that touches both of its edges. If the outline turns by θ there,
//! the arc takes up ρ · tan(θ / 2) of each edge. All the radii grow together from 0, as a straight skeleton's offset
//! does, and an edge is *used up* when the arcs at its two ends meet.
//!
//! ```text
//!    ──────●╌╌╌+          ───────────●──●
//!           ╲  ╎                      ╲ │
//!            ╲ ╎                       )│
//!             ●                       ╱ │
//!             │           ───────────●──●
//!       they merge             they stop
//! ```
//!
//! If the used-up edge is part of one corner, as a chamfer or a piece of a tight curve is, its two vertices merge into
//! the point where their other edges cross. If it is the end of a thin part, or a step, the two arcs stop growing.
//! Growing and shrinking the whole shape would round it too, but would lose every thin part and close every thin gap.
//!
//! An arc may still cut through a thin stroke, if the stroke's other side had no room for as large an arc. Such an arc
//! is given a smaller radius, until it leaves at least half of the stroke.
//!
//! # Accuracy
//!
//! An arc's chords stray at most [`FLATNESS`] from it. A test compares the result with the shape grown and shrunk.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::outline::{FLATNESS, Outline};
use super::ring::Ring;
use crate::budget::{Budget, rates};
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::{Point, Rect, Vec2};

/// A corner is a *spike* if the tangent of half its turn is over this, which leaves an angle of 51°. A spike is a thin
/// part or a thin gap, so the sharper it is, the less of its edges its arc takes up.
const MAX_TANGENT: f64 = 2.1;
/// A spike may take in the vertices of its curved sides until the tangent of half its turn is this, at 165°.
const MAX_SPIKE_TANGENT: f64 = 7.5;
/// A vertex is part of a curve if the tangent of half its turn is under this, which is a turn of 17°.
const MAX_CURVE_TANGENT: f64 = 0.15;
/// An arc must leave this share of the stroke or the gap that it cuts into.
const MIN_THICKNESS: f64 = 0.5;
/// An arc that does not is tried again with this share of its radius, up to `MAX_ROUNDS` times.
const RETREAT: f64 = 0.75;
const MAX_ROUNDS: usize = 10;
const ROUNDING: &str = "rounding corners";

/// A vertex of the outline, or several that have merged.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    /// These are the unit directions of the edges that arrive and leave.
    arriving: Vec2,
    leaving: Vec2,
    /// The arc grows up to this radius.
    radius: f64,
    /// Whether the corner was a spike before any vertices merged.
    is_spike: bool,
    /// The corner stands for the ring's vertices from its own index up to just before that of the next corner.
    next: usize,
    previous: usize,
    is_merged_away: bool,
}

impl Corner {
    /// Returns the tangent of half the turn, which is positive at a convex corner.
    fn tangent(&self) -> f64 {
        self.arriving.cross(self.leaving) / (1.0 + self.arriving.dot(self.leaving)).max(1e-12)
    }

    /// Returns how much of each edge the arc takes up for each pixel of radius.
    fn rate(&self) -> f64 {
        let tangent = self.tangent().abs();
        tangent.min(MAX_TANGENT * (MAX_TANGENT / tangent).sqrt())
    }

    /// Returns the arc, unless it would be too small to tell from the vertex.
    fn arc(&self) -> Option<Arc> {
        let length = self.radius * self.rate();
        let radius = length / self.tangent();
        let depth = (length * length + radius * radius).sqrt() - radius.abs();
        let centre = self.point - self.arriving * length + self.arriving.turn_90() * radius;
        (depth > FLATNESS).then_some(Arc { centre, radius, corner: *self })
    }
}

/// The fillet of one corner.
struct Arc {
    centre: Point,
    /// The radius is negative at a concave corner.
    radius: f64,
    corner: Corner,
}

impl Arc {
    /// Appends the arc's points, with both of its ends.
    fn flatten(&self, points: &mut Vec<Point>) {
        let [from, to] = [self.corner.arriving, self.corner.leaving].map(|direction| -direction.turn_90());
        points.push(self.centre + from * self.radius);
        self.bisect(from, to, points);
    }

    /// Appends the points after the one in the unit direction `from`, up to the one in the direction `to`.
    fn bisect(&self, from: Vec2, to: Vec2, points: &mut Vec<Point>) {
        let to_chord = (from + to) / 2.0;
        let share = to_chord.hypot2().sqrt();
        if self.radius.abs() * (1.0 - share) > FLATNESS && share > 0.0 {
            self.bisect(from, to_chord / share, points);
            self.bisect(to_chord / share, to, points);
        } else {
            points.push(self.centre + to * self.radius);
        }
    }

    /// Tells whether a point lies in the kite between the corner and the arc's centre, clear of its sides.
    fn faces(&self, point: Point) -> bool {
        let Corner { arriving, leaving, .. } = self.corner;
        let from_corner = (point - self.corner.point) * self.radius.signum();
        let from_centre = point - self.centre;
        let margins = [
            arriving.cross(from_corner),
            leaving.cross(from_corner),
            arriving.dot(from_centre),
            -leaving.dot(from_centre),
        ];
        margins.iter().all(|&margin| margin > FLATNESS)
    }

    /// Lists the point of each edge that is nearest to the corner, if it lies in the kite. Edges for which `is_own`
    /// holds, by the index of their contour and of their first point, are left out.
    fn faced_points(&self, contours: &[Vec<Point>], is_own: &dyn Fn(usize, usize) -> bool) -> Vec<Point> {
        let mut found = Vec::new();
        let Corner { point: corner, arriving, leaving, .. } = self.corner;
        let length = (self.centre - corner).dot(leaving);
        let kite = Rect::from_points(corner - arriving * length, corner + leaving * length)
            .union_pt(corner)
            .union_pt(self.centre);
        for (number, contour) in contours.iter().enumerate() {
            for (index, &from) in contour.iter().enumerate() {
                let to = *contour.get(index + 1).unwrap_or(&contour[0]);
                let is_beside = max(from.x, to.x) < kite.x0 || min(from.x, to.x) > kite.x1;
                if is_beside || max(from.y, to.y) < kite.y0 || min(from.y, to.y) > kite.y1 {
                    continue;
                }
                let point = nearest_on_edge(corner, from, to);
                if self.faces(point) && !is_own(number, index) {
                    found.push(point);
                }
            }
        }
        found
    }
}

fn nearest_on_edge(point: Point, from: Point, to: Point) -> Point {
    let edge = to - from;
    from + edge * ((point - from).dot(edge) / edge.hypot2().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}

/// The corners of one contour, as a linked list.
struct Corners(Vec<Corner>);

impl Corners {
    /// Grows each vertex's arc up to its radius in `radii`, or as far as it has room.
    fn grown(contour: &[Point], radii: &[f64]) -> Self {
        let count = contour.len();
        let corner = |index: usize| {
            let (previous, next) = ((index + count - 1) % count, (index + 1) % count);
            let direction = |edge: Vec2| edge / edge.hypot2().sqrt();
            let point = contour[index];
            let (arriving, leaving) =
                (direction(point - contour[previous]), direction(contour[next] - point));
            let radius = radii[index];
            let corner = Corner {
                point,
                arriving,
                leaving,
                radius,
                is_spike: false,
                next,
                previous,
                is_merged_away: false,
            };
            Corner { is_spike: corner.tangent().abs() > MAX_TANGENT, ..corner }
        };
        let mut corners = Self((0..count).map(corner).collect());
        // The bits of floats that are not negative sort as those floats do.
        let event = |corners: &Self, index: usize| {
            corners.used_up_at(index).map(|radius| Reverse((radius.to_bits(), index)))
        };
        let mut events: BinaryHeap<_> = (0..count).filter_map(|index| event(&corners, index)).collect();
        while let Some(due @ Reverse((radius, index))) = events.pop() {
            // An event is out of date if one of its edge's ends has changed since.
            if event(&corners, index) != Some(due) {
                continue;
            }
            corners.settle(index, f64::from_bits(radius));
            let Corner { previous, next, .. } = corners.0[index];
            let own = (!corners.has_stopped(index, f64::from_bits(radius))).then_some(index);
            events.extend([previous, next].into_iter().chain(own).filter_map(|index| event(&corners, index)));
        }
        corners
    }

    /// Tells whether both arcs of the edge that leaves a corner have stopped by this radius.
    fn has_stopped(&self, index: usize, radius: f64) -> bool {
        self.0[index].radius.max(self.0[self.0[index].next].radius) <= radius
    }

    /// Returns the radius at which the edge that leaves a corner is used up, if it ever is.
    fn used_up_at(&self, index: usize) -> Option<f64> {
        /// Arcs that overlap by less than this many pixels only meet.
        const SLACK: f64 = 1e-7;
        let (from, to) = (&self.0[index], &self.0[self.0[index].next]);
        let length = (to.point - from.point).dot(from.leaving).max(0.0);
        if from.is_merged_away || from.radius * from.rate() + to.radius * to.rate() <= length + SLACK {
            return None;
        }
        let (smaller, larger) = if from.radius < to.radius { (from, to) } else { (to, from) };
        let together = length / (from.rate() + to.rate());
        if together <= smaller.radius {
            return Some(together);
        }
        Some((length - smaller.radius * smaller.rate()) / larger.rate())
    }

    /// Merges the ends of the used-up edge that leaves a corner, or else stops their arcs at this `radius`.
    fn settle(&mut self, index: usize, radius: f64) {
        let next = self.0[index].next;
        if let Some(merged) = self.merged(self.0[index], self.0[next], radius) {
            self.0[next].is_merged_away = true;
            self.0[merged.next].previous = index;
            self.0[index] = merged;
        } else {
            for end in [index, next] {
                self.0[end].radius = self.0[end].radius.min(radius);
            }
        }
    }

    /// Returns the corner at which the edges before `from` and after `to` cross, if the two are parts of one corner.
    fn merged(&self, from: Corner, to: Corner, radius: f64) -> Option<Corner> {
        let (minor, major) = if from.tangent().abs() < to.tangent().abs() { (from, to) } else { (to, from) };
        let is_curve = minor.tangent().abs() < MAX_CURVE_TANGENT;
        let is_triangle = to.next == from.previous;
        if is_triangle || major.radius <= radius || (minor.radius <= radius && !is_curve) {
            return None;
        }
        let along = (to.point - from.point).cross(to.leaving) / from.arriving.cross(to.leaving);
        let merged = Corner {
            point: from.point + from.arriving * along,
            leaving: to.leaving,
            next: to.next,
            radius: major.radius,
            is_spike: major.is_spike,
            ..from
        };
        let is_one_corner = if minor.tangent() * major.tangent() >= 0.0 {
            let max_tangent = if major.is_spike && is_curve { MAX_SPIKE_TANGENT } else { MAX_TANGENT };
            merged.tangent().abs() <= max_tangent
        } else {
            is_curve && 2.0 * minor.tangent().abs() < major.tangent().abs()
        };
        // A turn of over half a circle changes its sign, and a neighbouring edge must not come to run backwards.
        let is_sound = merged.tangent() * major.tangent() > 0.0
            && (merged.point - self.0[from.previous].point).dot(from.arriving) > 0.0
            && (self.0[to.next].point - merged.point).dot(to.leaving) > 0.0;
        (is_one_corner && is_sound).then_some(merged)
    }
}

/// An arc, and where it lies in the outline before and after rounding.
struct PlacedArc {
    arc: Arc,
    contour: usize,
    /// The first vertex that the arc stands for has this index.
    first_vertex: usize,
    /// The arc's own points have these indices in the rounded contour.
    points: std::ops::Range<usize>,
}

impl PlacedArc {
    /// Lists the indices of the vertices that the arc stands for, in a contour of `count` vertices.
    fn vertices(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let first = self.first_vertex;
        (first..first + (self.arc.corner.next + count - first) % count).map(move |index| index % count)
    }

    /// Tells whether the arc leaves too little of the stroke or the gap behind it.
    fn cuts_too_deep(&self, original: &[Vec<Point>], rounded: &[Vec<Point>]) -> bool {
        let Self { arc, contour, .. } = self;
        let own = &original[*contour];
        let own_edges: Vec<_> = [(self.first_vertex + own.len() - 1) % own.len()]
            .into_iter()
            .chain(self.vertices(own.len()))
            .collect();
        let before =
            arc.faced_points(original, &|number, edge| number == *contour && own_edges.contains(&edge));
        let Some(&nearest) = before.iter().reduce(|a, b| {
            if a.distance_squared(arc.corner.point) <= b.distance_squared(arc.corner.point) { a } else { b }
        }) else {
            return false;
        };
        let to_edge = |&edge: &usize| {
            nearest.distance_squared(nearest_on_edge(nearest, own[edge], own[(edge + 1) % own.len()]))
        };
        let thickness = own_edges.iter().map(to_edge).fold(f64::INFINITY, f64::min).sqrt();
        let after =
            arc.faced_points(rounded, &|number, edge| number == *contour && self.points.contains(&edge));
        after.iter().any(|point| {
            arc.radius.abs() - point.distance_squared(arc.centre).sqrt() < MIN_THICKNESS * thickness
        })
    }
}

impl Outline {
    /// Returns the shape with its corners rounded to `radius` pixels, or to less where there is no room for that.
    pub(super) fn rounded(&self, radius: f64, budget: &Budget) -> Result<Self> {
        let points_of = |ring: Ring| ring.vertices.iter().map(|vertex| vertex.point).collect();
        let original: Vec<Vec<Point>> = Ring::all(&self.edges()).map(points_of).collect();
        let mut radii: Vec<_> = original.iter().map(|contour| vec![radius; contour.len()]).collect();
        let mut rounded = Vec::new();
        for _ in 0..MAX_ROUNDS {
            budget.meter(rates::ROUNDED_POINT * self.point_count(), ROUNDING)?;
            let arcs;
            (rounded, arcs) = with_arcs(&original, &radii);
            let edges = self.point_count() + rounded.iter().map(Vec::len).sum::<usize>();
            budget.meter(rates::CONTAINMENT_TEST * arcs.len() * edges, ROUNDING)?;
            let mut is_sound = true;
            for placed in arcs.iter().filter(|placed| placed.cuts_too_deep(&original, &rounded)) {
                let radii = &mut radii[placed.contour];
                placed
                    .vertices(radii.len())
                    .for_each(|vertex| radii[vertex] = placed.arc.corner.radius * RETREAT);
                is_sound = false;
            }
            if is_sound {
                break;
            }
        }
        let as_pairs = |contour: &Vec<Point>| contour.iter().map(|point| [point.x, point.y]).collect();
        Self { contours: rounded.iter().map(as_pairs).collect() }.untangled(budget)
    }
}

/// Returns the contours with an arc at each corner, and those arcs. `radii` has the largest radius for each vertex.
fn with_arcs(contours: &[Vec<Point>], radii: &[Vec<f64>]) -> (Vec<Vec<Point>>, Vec<PlacedArc>) {
    let mut rounded = Vec::with_capacity(contours.len());
    let mut arcs = Vec::new();
    for (number, (contour, radii)) in contours.iter().zip(radii).enumerate() {
        let mut points = Vec::new();
        let Corners(corners) = Corners::grown(contour, radii);
        for (index, corner) in corners.iter().enumerate().filter(|(_, corner)| !corner.is_merged_away) {
            let start = points.len();
            if let Some(arc) = corner.arc() {
                arc.flatten(&mut points);
                arcs.push(PlacedArc {
                    arc,
                    contour: number,
                    first_vertex: index,
                    points: start..points.len(),
                });
            } else {
                points.push(corner.point);
            }
        }
        rounded.push(points);
    }
    (rounded, arcs)
}
