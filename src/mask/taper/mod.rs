//! A shape dragged towards a vanishing point, shrinking on the way.
//!
//! In log-polar coordinates about that point, shrinking is a move along a line, and so this is a [`Sweep`].

use std::cmp::Ordering;
use std::f64::consts::{PI, TAU};

use kurbo::{Line, ParamCurve as _};

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use super::sweep::Sweep;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};

/// How far, in pixels, an edge may stray for being straight in the other coordinates.
const TOLERANCE: f64 = 0.02;
/// Stands in for a distance of 0, which has no logarithm.
const NEAREST: f64 = 0.01;

#[derive(Clone, Copy)]
pub(crate) struct Taper {
    point: Point,
    /// From the point to the shape's farthest corner. There, a log-polar unit is a pixel.
    radius: f64,
    /// From the point to the shape, so that angles wrap round on the far side.
    heading: Vec2,
    /// Of the far end.
    scale: f64,
}

impl Taper {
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
        let far_end = Affine::scale_about(self.scale, self.point).transform_rect_bbox(region.rect());
        if region.is_empty() { region } else { region.union(Region::around(far_end)) }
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

    /// Wherever there are `sides`, the `tone` for the unit normal of the edge that drew them.
    pub fn shade(
        &self,
        edges: &Edges,
        sides: &Coverage,
        budget: &Budget,
        tone: impl Fn(Vec2) -> f64,
    ) -> Result<Coverage> {
        let mut facing = Vec::new();
        for &line in edges.lines().iter().filter(|&&line| Edges::normal(line).dot(self.point - line.p0) > 0.0)
        {
            let tone = (tone(Edges::normal(line).normalize()) * 255.0) as f32;
            self.pieces(line, &mut |piece| facing.push((piece, tone)));
        }
        let (facing, unshaded) = (Facing::new(facing), (tone(Vec2::ZERO) * 255.0) as f32);
        let sample = |x: f64, y: f64| facing.tone(self.polar(Point::new(x, y))).unwrap_or(unshaded);
        let region = sides.region();
        // The estimate allows for a title's few edges behind each pixel, and not for a page's.
        let grid =
            region.rows().step_by(16).flat_map(|y| (region.x0..region.x1).step_by(16).map(move |x| (x, y)));
        let behind = |(x, y): (i32, i32)| facing.behind(self.polar(Point::new(x.into(), y.into()))).len();
        let excess: usize = grid.map(|pixel| behind(pixel).saturating_sub(24)).sum();
        budget.meter(excess as f64 * 256.0 * 30.0, "shading extrusions")?;
        let centres = Coverage::from_rows(
            region,
            || (),
            |(), y, row| {
                for (x, out) in (region.x0..).zip(row) {
                    *out = if sides.get(x, y) == 0 {
                        0
                    } else {
                        u8::from_float(sample(f64::from(x) + 0.5, f64::from(y) + 0.5))
                    };
                }
            },
        );
        // Only a crease needs more than one sample.
        Ok(Coverage::from_rows(
            region,
            || (),
            |(), y, row| {
                for (x, out) in (region.x0..).zip(row) {
                    *out = centres.get(x, y);
                    let differs =
                        |&(x, y): &(i32, i32)| sides.get(x, y) > 0 && centres.get(x, y).abs_diff(*out) > 4;
                    if sides.get(x, y) > 0
                        && [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)].iter().any(differs)
                    {
                        let at = |whole: i32, step: i32| f64::from(whole) + (f64::from(step) + 0.5) / 8.0;
                        *out = u8::from_float(
                            (0..8).map(|i| sample(at(x, i), at(y, i * 3 % 8))).sum::<f32>() / 8.0,
                        );
                    }
                }
            },
        ))
    }
}

/// The log-polar edges that face the vanishing point, with their tones, by the bands of angle that they cross.
struct Facing {
    start: f64,
    bands: Vec<Vec<(Line, f32)>>,
}

impl Facing {
    const BAND: f64 = 2.0;

    fn new(pieces: Vec<(Line, f32)>) -> Self {
        let start = pieces.iter().map(|(line, _)| line.p0.y.min(line.p1.y)).fold(f64::INFINITY, f64::min);
        let mut facing = Self { start, bands: Vec::new() };
        for (line, tone) in pieces {
            let (first, last) =
                (facing.band(line.p0.y.min(line.p1.y)), facing.band(line.p0.y.max(line.p1.y)));
            facing.bands.resize(facing.bands.len().max(last + 1), Vec::new());
            facing.bands[first..=last].iter_mut().for_each(|band| band.push((line, tone)));
        }
        facing
    }

    fn band(&self, y: f64) -> usize {
        ((y - self.start) / Self::BAND) as usize
    }

    /// The edges that may lie behind a point.
    fn behind(&self, point: Point) -> &[(Line, f32)] {
        self.bands.get(self.band(point.y)).or(self.bands.last()).map_or(&[], Vec::as_slice)
    }

    /// Of the nearest edge behind a point. One that it has only just missed will do at the rim.
    fn tone(&self, point: Point) -> Option<f32> {
        let distance = |line: &Line| {
            let along = ((point.y - line.p0.y) / (line.p1.y - line.p0.y)).clamp(0.0, 1.0);
            let miss = point - line.eval(along);
            let (is_in_front, aside) = (miss.x < -2.0, if miss.y.abs() > 1e-6 { miss.y.abs() } else { 0.0 });
            (is_in_front, aside, miss.x.abs())
        };
        let band = self.behind(point);
        band.iter()
            .map(|(line, tone)| (distance(line), *tone))
            .min_by(|a, b| a.0.partial_cmp(&b.0).unwrap_or(Ordering::Equal))
            .map(|(_, tone)| tone)
    }
}
