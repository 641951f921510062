//! The brightness of each pixel of a tapering extrusion's sides.
//!
//! Rays fan out from the vanishing point, and each lists the edges that it crosses and that face the point. A pixel
//! takes the brightness of the nearest one behind it.

use kurbo::Line;

use super::PerspectiveExtrusion;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Point, Rect, Region, Vec2};
use crate::mask::outline::Edges;
use crate::mask::plane::{Coverage, Sample};

/// The number of rays in a pixel at the shape's farthest corner, or half that on a diagonal.
const RAYS: f64 = 8.0;
/// Beyond this many pixels from the vanishing point, only the part being drawn decides how dense the rays are.
const FAR: f64 = 4096.0;
/// A pixel at the rim may lie so many pixels short of a side, or beyond it.
const RIM: f64 = 1.5;
/// A title has fewer crossings than this on a ray, and the estimate of an extrusion's work allows for no more.
const USUAL_CROSSINGS: usize = 24;
const SHADING: &str = "shading extrusions";

impl PerspectiveExtrusion {
    /// Wherever there are `sides`, the `brightness` for the unit normal of the edge that drew them.
    pub fn shade(
        &self,
        edges: &Edges,
        sides: &Coverage,
        budget: &Budget,
        brightness: impl Fn(Vec2) -> f64,
    ) -> Result<Coverage> {
        let (fan, region) = (Fan::new(self, edges, sides.region(), budget, &brightness)?, sides.region());
        let grid =
            region.rows().step_by(16).flat_map(|y| (region.x0..region.x1).step_by(16).map(move |x| (x, y)));
        let behind = |(x, y): (i32, i32)| fan.crossings(fan.locate(Point::new(x.into(), y.into())).0).count();
        let excess: usize = grid.map(|pixel| behind(pixel).saturating_sub(USUAL_CROSSINGS)).sum();
        budget.meter(excess as f64 * 256.0 * 30.0, SHADING)?;

        let unshaded = (brightness(Vec2::ZERO) * 255.0) as f32;
        let sample = |x: f64, y: f64| fan.brightness(Point::new(x, y)).unwrap_or(unshaded);
        // 0 marks a pixel with no side.
        let at_centres = |(): &mut (), y: i32, row: &mut [u8]| {
            for ((x, out), &side) in (region.x0..).zip(row).zip(sides.row(y)) {
                *out = match side {
                    0 => 0,
                    _ => u8::from_float(sample(f64::from(x) + 0.5, f64::from(y) + 0.5)).max(1),
                };
            }
        };
        let centres = Coverage::from_rows(region, || (), at_centres);
        // Only a crease needs more than one sample.
        let smoothed = |(): &mut (), y: i32, row: &mut [u8]| {
            row.copy_from_slice(centres.row(y));
            for (x, out) in (region.x0..).zip(row).filter(|(_, out)| **out > 0) {
                let around = [
                    centres.get(x - 1, y),
                    centres.get(x + 1, y),
                    centres.get(x, y - 1),
                    centres.get(x, y + 1),
                ];
                if around.iter().any(|&other| other > 0 && other.abs_diff(*out) > 8) {
                    let at = |whole: i32, step: i32| f64::from(whole) + (f64::from(step) + 0.5) / 8.0;
                    *out =
                        u8::from_float((0..8).map(|i| sample(at(x, i), at(y, i * 3 % 8))).sum::<f32>() / 8.0);
                }
            }
        };
        Ok(Coverage::from_rows(region, || (), smoothed))
    }
}

struct Crossing {
    distance: f64,
    brightness: f32,
    /// The one before it on its ray.
    earlier: u32,
}

/// Distances are the sum of those along the extrusion's heading and across it, and angles are the share of the second,
/// from -2 to 2 all round. Both are in the order of the true ones, and take no root or arctangent.
struct Fan<'a> {
    extrusion: &'a PerspectiveExtrusion,
    /// Rays to a unit of angle.
    density: f64,
    first_ray: i64,
    /// Each ray's last crossing.
    latest: Vec<u32>,
    crossings: Vec<Crossing>,
}

impl<'a> Fan<'a> {
    /// It serves the pixels in `region`.
    fn new(
        extrusion: &'a PerspectiveExtrusion,
        edges: &Edges,
        region: Region,
        budget: &Budget,
        brightness: impl Fn(Vec2) -> f64,
    ) -> Result<Self> {
        let seen = region.inflate(2.0 * RIM).rect();
        let farthest = seen.center().distance(extrusion.point) + seen.size().to_vec2().length() / 2.0;
        let density = RAYS * extrusion.radius.min(farthest.max(FAR));
        let mut fan = Self { extrusion, density, first_ray: 0, latest: Vec::new(), crossings: Vec::new() };
        let shows = |&&line: &&Line| {
            Edges::normal(line).dot(extrusion.point - line.p0) > 0.0
                && extrusion.passed_over(Rect::from_points(line.p0, line.p1)).overlaps(seen)
        };
        let (half_turn, mut spans) = ((2.0 * density) as i64, Vec::new());
        for &line in edges.lines().iter().filter(shows) {
            let [from, to] = [line.p1, line.p0].map(|point| fan.locate(point).0);
            if from - to > half_turn / 2 {
                spans.extend([(line, from..half_turn + 1), (line, -half_turn..to)]);
            } else if from < to {
                spans.push((line, from..to));
            }
        }
        fan.first_ray = spans.iter().map(|(_, rays)| rays.start).min().unwrap_or(0);
        let count = spans.iter().map(|(_, rays)| rays.end - fan.first_ray).max().unwrap_or(0);
        let crossings: i64 = spans.iter().map(|(_, rays)| rays.end - rays.start).sum();
        budget.meter(60.0 * (count + crossings) as f64, SHADING)?;
        fan.latest = vec![u32::MAX; count as usize];
        for (line, rays) in spans {
            let brightness = (brightness(Edges::normal(line).normalize()) * 255.0) as f32;
            rays.for_each(|ray| fan.cross(ray, line, brightness));
        }
        Ok(fan)
    }

    fn cross(&mut self, ray: i64, line: Line, brightness: f32) {
        let angle = (ray as f64 + 0.5) / self.density;
        let way = Vec2::new(1.0 - angle.abs(), angle.abs().min(2.0 - angle.abs()).copysign(angle));
        let [from, to] = [line.p0, line.p1].map(|point| self.turned(point));
        let part = (from.cross(way) / way.cross(to - from)).clamp(0.0, 1.0);
        let (point, index) = (from.lerp(to, part), self.crossings.len() as u32);
        let earlier = std::mem::replace(&mut self.latest[(ray - self.first_ray) as usize], index);
        self.crossings.push(Crossing { distance: point.x.abs() + point.y.abs(), brightness, earlier });
    }

    fn turned(&self, point: Point) -> Vec2 {
        let away = point - self.extrusion.point;
        Vec2::new(self.extrusion.heading.dot(away), self.extrusion.heading.cross(away))
    }

    /// A point's nearest ray, and its distance.
    fn locate(&self, point: Point) -> (i64, f64) {
        let Vec2 { x, y } = self.turned(point);
        let distance = x.abs() + y.abs() + 1e-9;
        let angle = if x >= 0.0 { y / distance } else { 2f64.copysign(y) - y / distance };
        let place = angle * self.density;
        (place as i64 - i64::from(place < 0.0), distance)
    }

    fn crossings(&self, ray: i64) -> impl Iterator<Item = &Crossing> {
        let latest = self.latest.get((ray - self.first_ray) as usize);
        let first = latest.and_then(|&index| self.crossings.get(index as usize));
        std::iter::successors(first, |crossing| self.crossings.get(crossing.earlier as usize))
    }

    /// Of the nearest edge behind a point whose side reaches that far. One just beside it will do at the rim.
    fn brightness(&self, point: Point) -> Option<f32> {
        let (own, distance) = self.locate(point);
        let on_ray = |ray: i64| {
            let reaches = |crossing: &&Crossing| {
                crossing.distance > distance - RIM
                    && crossing.distance * self.extrusion.scale < distance + RIM
            };
            let gap = |crossing: &Crossing| (crossing.distance - distance).abs();
            self.crossings(ray)
                .filter(reaches)
                .min_by(|a, b| gap(a).total_cmp(&gap(b)))
                .map(|found| found.brightness)
        };
        on_ray(own).or_else(|| {
            let rays_a_pixel = self.density / distance.max(1.0);
            let aside = [0.125, 0.375, RIM / 2.0, RIM].map(|pixels| (pixels * rays_a_pixel) as i64 + 1);
            aside.into_iter().find_map(|rays| on_ray(own - rays).or_else(|| on_ray(own + rays)))
        })
    }
}
