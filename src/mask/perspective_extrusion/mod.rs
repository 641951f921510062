//! A shape dragged towards a vanishing point, shrinking on the way.
//!
//! In log-polar coordinates about that point, shrinking is a move along a line, and so this is a [`Sweep`].

mod shade;

use std::f64::consts::{PI, TAU};

use kurbo::{Line, ParamCurve as _};

use super::outline::Edges;
use super::sweep::Sweep;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};

/// How far, in pixels, an edge may stray for being straight in the other coordinates.
const TOLERANCE: f64 = 0.02;
/// Stands in for a distance of 0, which has no logarithm.
const NEAREST: f64 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct PerspectiveExtrusion {
    point: Point,
    /// From the point to the shape's farthest corner. There, a log-polar unit is a pixel.
    radius: f64,
    /// From the point to the shape, so that angles wrap round on the far side.
    heading: Vec2,
    /// Of the far end.
    scale: f64,
}

impl PerspectiveExtrusion {
    /// The corner of `bounds` that is farthest from `point` travels `length`, and the rest in proportion.
    pub fn new(bounds: Rect, point: Point, length: f64) -> Self {
        let away = bounds.center() - point;
        let radius = Vec2::new(away.x.abs() + bounds.width() / 2.0, away.y.abs() + bounds.height() / 2.0)
            .length()
            .max(1.0);
        Self {
            point,
            radius,
            heading: Vec2::from_angle(away.angle()),
            scale: (1.0 - length / radius).max(NEAREST / radius),
        }
    }

    /// Around all that a shape within `region` passes over.
    pub fn reach(&self, region: Region) -> Region {
        if region.is_empty() { region } else { Region::around(self.passed_over(region.rect())) }
    }

    fn passed_over(&self, rect: Rect) -> Rect {
        rect.union(Affine::scale_about(self.scale, self.point).transform_rect_bbox(rect))
    }

    /// x grows towards the vanishing point, and y goes round it.
    fn polar(&self, point: Point) -> Point {
        let away = point - self.point;
        let angle = self.heading.cross(away).atan2(self.heading.dot(away));
        Point::new(-(away.length().max(NEAREST) / self.radius).ln() * self.radius, -angle * self.radius)
    }

    fn cartesian(&self, polar: Point) -> Point {
        let (sin, cos) = (-polar.y / self.radius).sin_cos();
        self.point
            + (self.heading * cos + self.heading.turn_90() * sin)
                * (-polar.x / self.radius).exp()
                * self.radius
    }

    /// Gives `each` an edge in log-polar pieces, none of which crosses the angle that wraps round.
    fn pieces(&self, line: Line, each: &mut impl FnMut(Line)) {
        let (middle, length) = (line.midpoint(), line.length());
        if length * length > 8.0 * TOLERANCE * (middle.distance(self.point) - length / 2.0).max(NEAREST) {
            return [0.0..0.5, 0.5..1.0]
                .into_iter()
                .for_each(|half| self.pieces(line.subsegment(half), each));
        }
        let (from, to, half_turn) = (self.polar(line.p0), self.polar(line.p1), PI * self.radius);
        if (to.y - from.y).abs() <= half_turn {
            return each(Line::new(from, to));
        }
        let x = from.x.midpoint(to.x);
        each(Line::new(from, (x, half_turn.copysign(from.y))));
        each(Line::new((x, half_turn.copysign(to.y)), to));
    }

    pub fn outline(&self, edges: &Edges, budget: &Budget) -> Result<Edges> {
        budget.meter(
            edges.lines().iter().map(|line| 200.0 + 40.0 * line.length()).sum(),
            "sweeping outlines into extrusions",
        )?;
        let mut lines = Vec::new();
        edges.lines().iter().for_each(|&line| self.pieces(line, &mut |piece| lines.push(piece)));
        // A shape that covers the point is closed by a tiny circle round it.
        let turns =
            (lines.iter().map(|line| line.p1.y - line.p0.y).sum::<f64>() / (TAU * self.radius)).round();
        if turns != 0.0 {
            let (x, y) = (self.polar(self.point).x + 1.0, PI.copysign(turns) * self.radius);
            lines.push(Line::new((x, y), (x, -y)));
        }
        let (polar, sweep) = (
            Edges::new(lines),
            Sweep { direction: Vec2::new(1.0, 0.0), length: -self.scale.ln() * self.radius },
        );
        sweep.meter(&polar, budget)?;
        let swept = sweep.outline(&polar, polar.region());
        Ok(Edges::new(
            swept
                .lines()
                .iter()
                .map(|line| Line::new(self.cartesian(line.p0), self.cartesian(line.p1)))
                .collect(),
        ))
    }
}
