//! For each pixel of a swept shape, a value from the edge that it trails behind.
//!
//! Narrow rays run through the plane, and each remembers where it last left the shape. Going row by row with the
//! light, a pixel is the mean of the rays that shade it, so no step looks back along the shadow and the cost does
//! not grow with its length.

mod rays;
mod scan;

use kurbo::Line;
use rays::{CELLS, Rays};
use scan::{Change, Event, Scan};

use super::outline::Edges;
use super::plane::Coverage;
use super::sweep::Sweep;
use crate::cpu::simd::level;
use crate::geometry::{Point, Region, Vec2};

/// Rays and rows are this many pixels off the grid. Traced points lie on it, and rounding would decide their side.
const OFF_GRID: f64 = 1.37e-4;
/// Edges that meet at under about 25° belong to one curve.
const SMOOTH_COSINE: f64 = 0.9;
/// The most rows for each pixel across the light at which whole cells follow an edge closely enough.
const STEEPEST: f64 = 8.0;
/// Rays are not split if they would then cross edges more often than this, as on a page of text.
const MAX_CROSSINGS: usize = 1 << 20;
/// Nor if the rays beyond two a cell would cross more rows than this, which no estimate of work allows for.
const MAX_EXCESS: usize = 1 << 22;

impl Sweep {
    /// `value(normal) · (1 − fade · t / length)`, where t is the distance back to the edge with that normal.
    /// It is meaningful wherever the swept shape has coverage and the shape itself leaves some.
    /// The rays are laid out from `anchor`, so that they move with the shape and not with the region.
    pub fn fade(
        self,
        edges: &Edges,
        region: Region,
        anchor: Point,
        fade: f64,
        value: impl Fn(Vec2) -> f64,
    ) -> Coverage {
        // Rows must cut the light squarely enough, so a shallow sweep is done on its side.
        let sideways = self.direction.x.abs() > self.direction.y.abs();
        let upright = |v: Vec2| if sideways { Vec2::new(v.y, v.x) } else { v };
        let region = if sideways { region.transpose() } else { region };
        let (light, width, height) = (upright(self.direction), region.width(), region.height());
        let slope = light.x / light.y.abs();
        let first_row = if light.y > 0.0 { region.y0 } else { region.y1 };
        let anchor = upright(anchor.to_vec2());
        let through_anchor =
            anchor.x - f64::from(region.x0) - slope * (anchor.y - f64::from(first_row)) * light.y.signum();
        let leftmost =
            (-(slope * height as f64).max(0.0) - 1.0 - through_anchor).floor() + through_anchor - OFF_GRID;
        // A point's place across the rays, and its depth in rows from the first.
        let locate = |point: Point| {
            let point = upright(point.to_vec2());
            let depth = (point.y - f64::from(first_row)) * light.y.signum();
            Point::new(point.x - f64::from(region.x0) - slope * depth - leftmost, depth + OFF_GRID)
        };
        let columns = width + (slope.abs() * height as f64) as usize + 7;
        let length = (self.length * light.y.abs()).max(1e-3);

        let (lines, joints) = (edges.lines(), self.joints(edges.lines()));
        let located: Vec<_> = lines.iter().map(|line| Line::new(locate(line.p0), locate(line.p1))).collect();
        let rays = split_rays(columns, height, &located, &joints);
        // The first holds those before the first row.
        let mut rows: Vec<Vec<Event>> = (0..=height).map(|_| Vec::new()).collect();
        let mut add = |ray: usize, depth: f32, change: Change| {
            let row = rows.get_mut((depth + 1.0) as usize);
            row.into_iter().for_each(|row| row.push(Event { ray: ray as u32, depth, change }));
        };
        for ((&line, &Line { p0, p1 }), joints) in lines.iter().zip(&located).zip(&joints) {
            let normal = Edges::normal(line);
            let values = (normal.dot(self.direction) > 0.0).then(|| {
                joints.map(|other| 255.0 * value((normal + other.unwrap_or(Vec2::ZERO)).normalize()))
            });
            for ray in rays.between(p0.x, p1.x) {
                let part = (rays.middle(ray) - p0.x) / (p1.x - p0.x);
                let depth = (p0.y + (p1.y - p0.y) * part) as f32;
                let Some([first, last]) = values else {
                    add(ray, depth, Change::Enters);
                    continue;
                };
                add(ray, depth, Change::Leaves((first + (last - first) * part) as f32));
                add(ray, depth + length as f32, Change::Ends);
            }
        }

        let levels = [length, fade, 255.0 * value(Vec2::ZERO)].map(|number| number as f32);
        let mut scan = Scan::new(&rays, (leftmost, slope), width, levels);
        let mut plane = Coverage::dirty(region);
        let mut counts = vec![0; rays.count()];
        rows.iter_mut().for_each(|events| order_in_rays(events, &mut counts));
        scan.skip(&rows[0]);
        for (row, events) in rows[1..].iter().enumerate() {
            let y = if light.y > 0.0 { row } else { height - 1 - row };
            let out = &mut plane.samples_mut()[y * width..][..width];
            fearless_simd::dispatch!(level(), simd => scan.cross_row(simd, row, events, out));
        }
        if sideways { plane.transposed() } else { plane }
    }

    /// For each end of each edge, the normal of the neighbour with which it makes one side of a curve.
    /// Such a curve is shaded without facets.
    fn joints(self, lines: &[Line]) -> Vec<[Option<Vec2>; 2]> {
        let mut joints = vec![[None; 2]; lines.len()];
        for (index, pair) in lines.windows(2).enumerate() {
            let [ours, theirs] = [pair[0], pair[1]].map(Edges::normal);
            if pair[0].p1 == pair[1].p0
                && ours.dot(theirs) > SMOOTH_COSINE * (ours.hypot2() * theirs.hypot2()).sqrt()
                && (ours.dot(self.direction) > 0.0) == (theirs.dot(self.direction) > 0.0)
            {
                (joints[index][1], joints[index + 1][0]) = (Some(theirs), Some(ours));
            }
        }
        joints
    }
}

/// Puts each ray's events in order. Most have only one in a row, and those need no sorting. `counts` are left at 0.
fn order_in_rays(events: &mut [Event], counts: &mut [u32]) {
    events.iter().for_each(|event| counts[event.ray as usize] += 1);
    let mut shared = 0;
    for index in 0..events.len() {
        if counts[events[index].ray as usize] > 1 {
            events.swap(shared, index);
            shared += 1;
        }
    }
    events[..shared].sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
    events.iter().for_each(|event| counts[event.ray as usize] = 0);
}

/// Rays that part at every corner and silhouette, since the value may jump there, and often along an edge that
/// nearly follows the light.
fn split_rays(columns: usize, rows: usize, lines: &[Line], joints: &[[Option<Vec2>; 2]]) -> Rays {
    let mut splits = Vec::new();
    for (&Line { p0, p1 }, joints) in lines.iter().zip(joints) {
        let (across, down) = (p1.x - p0.x, (p1.y - p0.y).abs());
        let is_steep = down > STEEPEST * across.abs();
        splits.extend((joints[0].is_none() || is_steep).then_some(p0.x));
        splits.extend((joints[1].is_none() || is_steep).then_some(p1.x));
        if is_steep {
            let parts = (down / STEEPEST * CELLS as f64).min(16.0 * across.abs()) as u32 + 1;
            splits.extend((1..parts).map(|part| p0.x + across * f64::from(part) / f64::from(parts)));
        }
    }
    let split = Rays::new(columns, &splits);
    let crossings: usize = lines.iter().map(|line| split.between(line.p0.x, line.p1.x).len()).sum();
    let excess = split.count().saturating_sub(2 * split.cell_count());
    if crossings <= MAX_CROSSINGS && excess * rows <= MAX_EXCESS { split } else { Rays::new(columns, &[]) }
}
