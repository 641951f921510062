//! The outline of a shape that is dragged towards a vanishing point, and shrinks on the way.
//!
//! # Method
//!
//! The extruded shape is the union of the shape scaled about the point by every factor from 1 down to
//! `far_scale`. The log-polar transform turns that scaling into a move along a line. A point at the distance
//! r and the angle θ from the vanishing point becomes
//!
//! ```text
//! x = −R · ln(r / R),   y = −R · θ,   where R is the largest r of the shape's bounds
//! ```
//!
//! Scaling by s then adds −R · ln(s) to x and leaves y alone. So the edges are transformed, given to an
//! ordinary [`Sweep`] along x, and transformed back. The two minus signs keep contours clockwise.
//!
//! ```text
//!       on the canvas               in log-polar coordinates
//!
//!     ####::..                        ####::::::::
//!     ####::::::   + point            ####::::::::     ---> the point is at x = ∞
//!     ####::''                        ####::::::::
//! ```
//!
//! # Accuracy
//!
//! A line that is straight in one system is curved in the other. A piece of length L at the distance r bows
//! by about L² / 8r, so edges are halved until that is at most [`TOLERANCE`]. The sweep's own rounding is no
//! larger on the canvas than in log-polar units at any point within R.

mod shade;

use std::f64::consts::{PI, TAU};

use kurbo::{Line, ParamCurve as _};

use super::outline::Edges;
use super::sweep::Sweep;
use crate::budget::{Budget, rates};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};

/// An edge may stray this many pixels from its true course by being straight in the other coordinates.
const TOLERANCE: f64 = 0.02;
/// No point counts as nearer to the vanishing point than this many pixels, because 0 has no logarithm.
const MIN_DISTANCE: f64 = 0.01;

/// A drag of a shape towards a vanishing point.
#[derive(Clone, Copy)]
pub(crate) struct PerspectiveExtrusion {
    vanishing_point: Point,
    /// R, the distance in pixels from the vanishing point to the farthest corner of the shape's bounds. At
    /// that distance, a log-polar unit is a pixel.
    radius: f64,
    /// The unit vector from the vanishing point towards the shape. Angles are measured from it, so that their
    /// *seam*, where π meets −π, lies on the side away from the shape.
    heading: Vec2,
    /// The size of the extrusion's far end, as a share of the shape's size.
    far_scale: f64,
}

impl PerspectiveExtrusion {
    /// The corner of `bounds` that is farthest from the vanishing point travels `length` pixels, and every
    /// other point travels in proportion to its distance.
    pub fn new(bounds: Rect, vanishing_point: Point, length: f64) -> Self {
        let to_centre = bounds.center() - vanishing_point;
        let to_corner =
            Vec2::new(to_centre.x.abs() + bounds.width() / 2.0, to_centre.y.abs() + bounds.height() / 2.0);
        let radius = to_corner.length().max(1.0);
        Self {
            vanishing_point,
            radius,
            heading: Vec2::from_angle(to_centre.angle()),
            far_scale: (1.0 - length / radius).max(MIN_DISTANCE / radius),
        }
    }

    /// Returns a region that holds the extrusion of any shape within `region`.
    pub fn reach(&self, region: Region) -> Region {
        if region.is_empty() { region } else { Region::around(self.extruded_bounds(region.rect())) }
    }

    /// Returns the edges of the extruded shape.
    pub fn outline(&self, edges: &Edges, budget: &Budget) -> Result<Edges> {
        let length: f64 = edges.lines().iter().map(|line| line.length()).sum();
        let cost = rates::LOG_POLAR_EDGE * edges.lines().len() + rates::LOG_POLAR_LENGTH * length;
        budget.meter(cost, "sweeping outlines into extrusions")?;
        let polar = self.log_polar_edges(edges);
        let sweep = Sweep { direction: Vec2::new(1.0, 0.0), length: -self.far_scale.ln() * self.radius };
        sweep.meter(&polar, budget)?;
        let swept = sweep.outline(&polar, polar.region());
        let on_canvas = |line: &Line| Line::new(self.on_canvas(line.p0), self.on_canvas(line.p1));
        Ok(Edges::new(swept.lines().iter().map(on_canvas).collect()))
    }

    fn extruded_bounds(&self, rect: Rect) -> Rect {
        rect.union(Affine::scale_about(self.far_scale, self.vanishing_point).transform_rect_bbox(rect))
    }

    /// Takes a point from the canvas to log-polar coordinates, where x grows towards the vanishing point and
    /// y goes round it.
    fn log_polar(&self, point: Point) -> Point {
        let offset = point - self.vanishing_point;
        let distance = offset.length().max(MIN_DISTANCE);
        let angle = self.heading.cross(offset).atan2(self.heading.dot(offset));
        Point::new(-(distance / self.radius).ln() * self.radius, -angle * self.radius)
    }

    /// Takes a point from log-polar coordinates back to the canvas.
    fn on_canvas(&self, polar: Point) -> Point {
        let (sin, cos) = (-polar.y / self.radius).sin_cos();
        let direction = self.heading * cos + self.heading.turn_90() * sin;
        self.vanishing_point + direction * (-polar.x / self.radius).exp() * self.radius
    }

    fn log_polar_edges(&self, edges: &Edges) -> Edges {
        let mut lines = Vec::new();
        for &line in edges.lines() {
            self.add_log_polar_pieces(line, &mut lines);
        }
        // A contour round the vanishing point makes a whole turn, and so bounds nothing on the point's side.
        // A line beyond all the others closes the shape there. On the canvas that line is a tiny circle.
        let total_y: f64 = lines.iter().map(|line| line.p1.y - line.p0.y).sum();
        let turns = (total_y / (TAU * self.radius)).round();
        if turns != 0.0 {
            let (x, y) = (self.log_polar(self.vanishing_point).x + 1.0, PI.copysign(turns) * self.radius);
            lines.push(Line::new((x, y), (x, -y)));
        }
        Edges::new(lines)
    }

    /// Appends an edge of the canvas as log-polar pieces, none of which crosses the seam.
    fn add_log_polar_pieces(&self, line: Line, pieces: &mut Vec<Line>) {
        let length = line.length();
        let nearest = (line.midpoint().distance(self.vanishing_point) - length / 2.0).max(MIN_DISTANCE);
        if length * length > 8.0 * TOLERANCE * nearest {
            self.add_log_polar_pieces(line.subsegment(0.0..0.5), pieces);
            self.add_log_polar_pieces(line.subsegment(0.5..1.0), pieces);
            return;
        }
        let (from, to) = (self.log_polar(line.p0), self.log_polar(line.p1));
        let half_turn = PI * self.radius;
        if (to.y - from.y).abs() <= half_turn {
            pieces.push(Line::new(from, to));
        } else {
            // The piece runs out at one side of the seam, and comes back in at the other.
            let x = from.x.midpoint(to.x);
            pieces.push(Line::new(from, (x, half_turn.copysign(from.y))));
            pieces.push(Line::new((x, half_turn.copysign(to.y)), to));
        }
    }
}
