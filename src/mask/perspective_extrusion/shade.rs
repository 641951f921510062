//! The brightness of each pixel on the sides of a perspective extrusion.
//!
//! Each edge that faces the vanishing point draws one side, whose brightness depends on the edge's normal. A
//! pixel shows the side of the nearest such edge behind it, as seen from the point.
//!
//! # Method
//!
//! The method is ray casting with a polar shadow map. A *fan* of rays spreads from the vanishing point, and
//! each ray lists the edges that it crosses. A pixel then searches only the list of its own ray.
//!
//! ```text
//!                     ..--x####          x  a crossing with an edge that faces the point
//!          ..--''         |####
//!   point +-------p-------x####--x###    p  a pixel, which takes the first x on its right
//!          ''--..         |####
//!                     ''--x####
//! ```
//!
//! The fan needs no square root and no arctangent. With x along the heading and y across it, a point's
//! distance is the taxicab distance |x| + |y|, and its angle is the *diamond angle*: y / distance on the
//! shape's side, continued to ±2 at the seam. Angles have the same order as the true ones, and so do
//! distances along one ray.
//!
//! # Accuracy
//!
//! Within [`FAR`] pixels of the point, rays are at most a quarter of a pixel apart. A pixel takes one sample,
//! or eight where its neighbours show a crease.

use std::ops::Range;

use kurbo::Line;

use super::PerspectiveExtrusion;
use crate::budget::{self, Budget, rates};
use crate::error::Result;
use crate::geometry::{Point, Rect, Region, Vec2};
use crate::mask::outline::Edges;
use crate::mask::plane::{Coverage, Sample};

/// At the shape's farthest corner, a pixel holds this many rays along the fan's axes, and half as many on a
/// diagonal.
const RAYS_PER_PIXEL: f64 = 8.0;
/// If a shape reaches more than this many pixels from the vanishing point, the rays are made only as dense as
/// the part that is being drawn needs.
const FAR: f64 = 4096.0;
/// A pixel on the rim of a side is partly covered, so its sample may miss the side by up to this many pixels.
const RIM: f64 = 1.5;
/// Neighbouring pixels that differ by more than this many levels lie on a crease between two sides.
const CREASE_LEVELS: u8 = 8;
/// A title has fewer crossings than this on a ray, and the rate for shading a pixel allows for no more.
const USUAL_CROSSINGS: usize = 24;
const SHADING: &str = "shading extrusions";
/// This index ends a ray's list of crossings.
const NO_CROSSING: u32 = u32::MAX;

impl PerspectiveExtrusion {
    /// Returns the brightness in levels of each pixel where `sides` has coverage, and 0 elsewhere.
    /// `brightness` takes an edge's unit normal to a number from 0 to 1. It gets the zero vector for a pixel
    /// whose edge is not found.
    pub fn shade(
        &self,
        edges: &Edges,
        sides: &Coverage,
        budget: &Budget,
        brightness: impl Fn(Vec2) -> f64,
    ) -> Result<Coverage> {
        let region = sides.region();
        if !budget::charge(rates::PERSPECTIVE_SHADE_PIXEL * region.area()) {
            return Ok(Coverage::dirty(region));
        }
        let fan = Fan::new(self, edges, region, budget, &brightness)?;
        budget.meter(rates::FAN_EXCESS_CROSSING * fan.excess_crossings(region), SHADING)?;

        let unshaded = (brightness(Vec2::ZERO) * 255.0) as f32;
        let sample = |x: f64, y: f64| fan.level_at(Point::new(x, y)).unwrap_or(unshaded);
        let centres = sample_centres(sides, sample);
        Ok(antialias_creases(&centres, sample))
    }
}

/// Takes one sample at the centre of each pixel that has a side. Such a pixel is at least 1, so that 0 marks
/// the others.
fn sample_centres(sides: &Coverage, sample: impl Fn(f64, f64) -> f32 + Sync) -> Coverage {
    let region = sides.region();
    let write_row = |(): &mut (), y: i32, row: &mut [u8]| {
        for ((x, out), &side) in (region.x0..).zip(row).zip(sides.row(y)) {
            *out = if side == 0 {
                0
            } else {
                u8::from_float(sample(f64::from(x) + 0.5, f64::from(y) + 0.5)).max(1)
            };
        }
    };
    Coverage::from_rows(region, || (), write_row)
}

/// Replaces each pixel on a crease with the mean of eight samples. They lie in an n-rooks pattern: no two
/// share a row or a column of the pixel's 8 × 8 grid.
fn antialias_creases(centres: &Coverage, sample: impl Fn(f64, f64) -> f32 + Sync) -> Coverage {
    let region = centres.region();
    let on_grid = |pixel: i32, step: i32| f64::from(pixel) + (f64::from(step) + 0.5) / 8.0;
    let write_row = |(): &mut (), y: i32, row: &mut [u8]| {
        row.copy_from_slice(centres.row(y));
        for (x, out) in (region.x0..).zip(row).filter(|(_, out)| **out > 0) {
            let neighbours =
                [centres.get(x - 1, y), centres.get(x + 1, y), centres.get(x, y - 1), centres.get(x, y + 1)];
            if neighbours.iter().any(|&other| other > 0 && other.abs_diff(*out) > CREASE_LEVELS) {
                let sum: f32 = (0..8).map(|i| sample(on_grid(x, i), on_grid(y, i * 3 % 8))).sum();
                *out = u8::from_float(sum / 8.0);
            }
        }
    };
    Coverage::from_rows(region, || (), write_row)
}

/// A place where a ray crosses an edge that faces the vanishing point.
struct Crossing {
    /// The taxicab distance from the vanishing point, in pixels.
    distance: f64,
    /// The brightness of the edge's side, in levels.
    level: f32,
    /// The index of the next crossing in the same ray's list, which is in no order of distance.
    next: u32,
}

/// Rays from the vanishing point, each with a linked list of its crossings. Ray n has the diamond angle
/// `(n + 0.5) / density`.
struct Fan<'a> {
    extrusion: &'a PerspectiveExtrusion,
    /// The number of rays in one unit of diamond angle, which is a quarter turn.
    density: f64,
    /// The number of the first ray that crosses any edge.
    first_ray: i64,
    /// For each ray from `first_ray` on, the index in `crossings` at which its list starts.
    heads: Vec<u32>,
    crossings: Vec<Crossing>,
}

impl<'a> Fan<'a> {
    /// Makes a fan that can shade the pixels in `region`.
    fn new(
        extrusion: &'a PerspectiveExtrusion,
        edges: &Edges,
        region: Region,
        budget: &Budget,
        brightness: impl Fn(Vec2) -> f64,
    ) -> Result<Self> {
        let visible = region.inflate(2.0 * RIM).rect();
        let farthest =
            visible.center().distance(extrusion.vanishing_point) + visible.size().to_vec2().length() / 2.0;
        // The rays follow from the shape alone, so that a crop has the same ones as the whole picture. Only a
        // part that lies far nearer to the point than the shape's farthest corner gets fewer.
        let density = RAYS_PER_PIXEL * extrusion.radius.min(FAR.max(2.0 * farthest));
        let mut fan = Self { extrusion, density, first_ray: 0, heads: Vec::new(), crossings: Vec::new() };

        let spans = fan.ray_spans(edges, visible);
        fan.first_ray = spans.iter().map(|(_, rays)| rays.start).min().unwrap_or(0);
        let ray_count = spans.iter().map(|(_, rays)| rays.end - fan.first_ray).max().unwrap_or(0);
        let crossing_count: i64 = spans.iter().map(|(_, rays)| rays.end - rays.start).sum();
        budget.meter(rates::FAN_ENTRY * (ray_count + crossing_count) as f64, SHADING)?;
        fan.heads = vec![NO_CROSSING; ray_count as usize];
        for (line, rays) in spans {
            let level = (brightness(Edges::normal(line).normalize()) * 255.0) as f32;
            for ray in rays {
                fan.add_crossing(ray, line, level);
            }
        }
        Ok(fan)
    }

    /// Lists each edge whose side may show in `visible`, with the rays that cross it. An edge across the seam
    /// is listed twice.
    fn ray_spans(&self, edges: &Edges, visible: Rect) -> Vec<(Line, Range<i64>)> {
        let half_turn = (2.0 * self.density) as i64;
        let mut spans = Vec::new();
        for &line in edges.lines() {
            let faces_point = Edges::normal(line).dot(self.extrusion.vanishing_point - line.p0) > 0.0;
            if !faces_point
                || !self.extrusion.extruded_bounds(Rect::from_points(line.p0, line.p1)).overlaps(visible)
            {
                continue;
            }
            // An edge that faces the point runs towards smaller angles.
            let [from, to] = [line.p1, line.p0].map(|point| self.ray_and_distance(point).0);
            if from - to > half_turn / 2 {
                spans.extend([(line, from..half_turn + 1), (line, -half_turn..to)]);
            } else if from < to {
                spans.push((line, from..to));
            }
        }
        spans
    }

    fn add_crossing(&mut self, ray: i64, line: Line, level: f32) {
        // The ray's direction is the point at its angle on the diamond |x| + |y| = 1.
        let angle = (ray as f64 + 0.5) / self.density;
        let direction = Vec2::new(1.0 - angle.abs(), angle.abs().min(2.0 - angle.abs()).copysign(angle));
        let [from, to] = [line.p0, line.p1].map(|point| self.in_fan_axes(point));
        let share = (from.cross(direction) / direction.cross(to - from)).clamp(0.0, 1.0);
        let point = from.lerp(to, share);
        let head = &mut self.heads[(ray - self.first_ray) as usize];
        let next = std::mem::replace(head, self.crossings.len() as u32);
        self.crossings.push(Crossing { distance: point.x.abs() + point.y.abs(), level, next });
    }

    /// Returns a point's offset from the vanishing point, with x along the heading and y across it.
    fn in_fan_axes(&self, point: Point) -> Vec2 {
        let offset = point - self.extrusion.vanishing_point;
        Vec2::new(self.extrusion.heading.dot(offset), self.extrusion.heading.cross(offset))
    }

    /// Returns the ray that is nearest to a point, and the point's taxicab distance.
    fn ray_and_distance(&self, point: Point) -> (i64, f64) {
        let Vec2 { x, y } = self.in_fan_axes(point);
        let distance = x.abs() + y.abs() + 1e-9;
        let angle = if x >= 0.0 { y / distance } else { 2f64.copysign(y) - y / distance };
        let in_rays = angle * self.density;
        // This rounds down, for which `floor` would be a library call.
        (in_rays as i64 - i64::from(in_rays < 0.0), distance)
    }

    fn crossings_on(&self, ray: i64) -> impl Iterator<Item = &Crossing> {
        let head = self.heads.get((ray - self.first_ray) as usize);
        let first = head.and_then(|&index| self.crossings.get(index as usize));
        std::iter::successors(first, |crossing| self.crossings.get(crossing.next as usize))
    }

    /// Estimates how many crossings beyond the usual number the pixels of `region` must search in all, from a
    /// grid of samples.
    fn excess_crossings(&self, region: Region) -> usize {
        const SPACING: usize = 16;
        let mut excess = 0;
        for y in region.rows().step_by(SPACING) {
            for x in (region.x0..region.x1).step_by(SPACING) {
                let (ray, _) = self.ray_and_distance(Point::new(x.into(), y.into()));
                excess += self.crossings_on(ray).count().saturating_sub(USUAL_CROSSINGS);
            }
        }
        excess.saturating_mul(SPACING * SPACING)
    }

    /// Returns the level of the side that shows at a point. On a side's rim the point's own ray may miss the
    /// edge, and then rays ever farther to each side are tried.
    fn level_at(&self, point: Point) -> Option<f32> {
        let (ray, distance) = self.ray_and_distance(point);
        self.level_on(ray, distance).or_else(|| {
            let rays_per_pixel = self.density / distance.max(1.0);
            let offsets = [0.125, 0.375, RIM / 2.0, RIM].map(|pixels| (pixels * rays_per_pixel) as i64 + 1);
            offsets.into_iter().find_map(|offset| {
                self.level_on(ray - offset, distance).or_else(|| self.level_on(ray + offset, distance))
            })
        })
    }

    /// Returns the level of the nearest crossing on a ray whose side covers `distance`. A side reaches from
    /// its edge to `far_scale` times the edge's distance.
    #[inline]
    fn level_on(&self, ray: i64, distance: f64) -> Option<f32> {
        let covers = |crossing: &&Crossing| {
            crossing.distance > distance - RIM
                && crossing.distance * self.extrusion.far_scale < distance + RIM
        };
        let gap = |crossing: &Crossing| (crossing.distance - distance).abs();
        let nearest = self.crossings_on(ray).filter(covers).min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
        Some(nearest.level)
    }
}
