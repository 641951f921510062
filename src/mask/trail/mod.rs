//! For each pixel of a swept shape, a value from the edge that it trails behind.
//!
//! Rays run through the plane, four to a pixel, and each remembers where it last left the shape. Going row
//! by row with the light, a pixel is the mean of the rays that cross it, so no step looks back along the
//! shadow and the cost does not grow with its length.

use kurbo::Line;

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use super::sweep::Sweep;
use crate::cpu::simd::{max, min, vectorised};
use crate::geometry::{Point, Region, Vec2};

const RAYS: usize = 4;
/// An exit counts this many rows early and a shadow's end this many late, to serve part-covered pixels.
const MARGIN: f64 = 1.5;
/// Rays and rows are this many pixels off the grid. Traced points lie on it, and rounding would decide their side.
const OFF_GRID: f64 = 1.37e-4;
/// Edges that meet at under about 25° belong to one curve.
const SMOOTH_COSINE: f64 = 0.9;

struct Exit {
    ray: usize,
    depth: f32,
    value: f32,
}

impl Sweep {
    /// `value(normal) · (1 − fade · t / length)`, where t is the distance back to the edge with that normal.
    /// It is meaningful wherever the swept shape has coverage and the shape itself leaves some.
    /// The rays are laid out from `anchor`, so that they move with the shape and not with the region.
    pub fn trail(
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
        // A point's ray, and its depth in rows from the first.
        let locate = |point: Point| {
            let point = upright(point.to_vec2());
            let depth = (point.y - f64::from(first_row)) * light.y.signum();
            ((point.x - f64::from(region.x0) - slope * depth - leftmost) * RAYS as f64, depth + OFF_GRID)
        };
        let columns = width + (slope.abs() * height as f64) as usize + 6;

        let mut exits: Vec<Vec<Exit>> = (0..height).map(|_| Vec::new()).collect();
        let lines = edges.lines();
        for (i, &line) in
            lines.iter().enumerate().filter(|(_, line)| Edges::normal(**line).dot(self.direction) > 0.0)
        {
            let ((ray0, depth0), (ray1, depth1)) = (locate(line.p0), locate(line.p1));
            let before = lines.get(i.wrapping_sub(1)).filter(|other| other.p1 == line.p0);
            let after = lines.get(i + 1).filter(|other| other.p0 == line.p1);
            let [value0, value1] = [before, after].map(|other| value(normal_at_joint(line, other)));
            let first_past = |ray: f64| ((ray - 0.5).ceil().max(0.0) as usize).min(columns * RAYS);
            for ray in first_past(ray0.min(ray1))..first_past(ray0.max(ray1)) {
                let part = (ray as f64 + 0.5 - ray0) / (ray1 - ray0);
                let (depth, value) = (depth0 + (depth1 - depth0) * part, value0 + (value1 - value0) * part);
                if let Some(row) = exits.get_mut((depth + 0.5 - MARGIN).max(0.0) as usize) {
                    row.push(Exit { ray, depth: depth as f32, value: value as f32 * 255.0 });
                }
            }
        }

        let length = (self.length * light.y.abs()).max(1e-6);
        let mut rays = Rays::new(columns, width, length, fade);
        let mut plane = Coverage::dirty(region);
        for (row, exits) in exits.iter().enumerate() {
            exits.iter().for_each(|exit| rays.record(exit));
            let depth = row as f64 + 0.5;
            let y = if light.y > 0.0 { row } else { height - 1 - row };
            let out = &mut plane.samples_mut()[y * width..][..width];
            vectorised!(rays.average((-slope * depth - leftmost) * RAYS as f64, depth as f32, out));
        }
        if sideways { plane.transposed() } else { plane }
    }
}

/// Shared with the neighbour if the two lie on one curve, so that the curve is shaded without facets.
fn normal_at_joint(line: Line, neighbour: Option<&Line>) -> Vec2 {
    let ours = Edges::normal(line);
    let theirs = neighbour.map(|&other| Edges::normal(other));
    let smooth = theirs.filter(|theirs| theirs.normalize().dot(ours.normalize()) > SMOOTH_COSINE);
    (ours + smooth.unwrap_or(Vec2::ZERO)).normalize()
}

/// Every fourth ray is stored together, so that neighbouring pixels read neighbouring values.
struct Rays {
    depths: [Vec<f32>; RAYS],
    values: [Vec<f32>; RAYS],
    sums: Vec<f32>,
    weights: Vec<f32>,
    length: f32,
    fading: f32,
}

impl Rays {
    fn new(columns: usize, width: usize, length: f64, fade: f64) -> Self {
        Self {
            depths: std::array::from_fn(|_| vec![-1e30; columns]),
            values: std::array::from_fn(|_| vec![0.0; columns]),
            sums: vec![0.0; width],
            weights: vec![0.0; width],
            length: length as f32,
            fading: (fade / length) as f32,
        }
    }

    fn record(&mut self, exit: &Exit) {
        let (phase, column) = (exit.ray % RAYS, exit.ray / RAYS);
        if exit.depth > self.depths[phase][column] {
            (self.depths[phase][column], self.values[phase][column]) = (exit.depth, exit.value);
        }
    }

    /// `start` is the ray at the left side of the row's first pixel.
    #[inline(always)]
    fn average(&mut self, start: f64, depth: f32, out: &mut [u8]) {
        let (first, part) = ((start - 0.5) as usize, (start - 0.5).fract() as f32);
        let (length, fading, end) = (self.length, self.fading, self.length + MARGIN as f32);
        // A sliver that no ray crosses takes a middling value.
        self.sums.fill(0.1);
        self.weights.fill(0.1 / 128.0);
        for (ray, weight) in (first..).zip([1.0 - part, 1.0, 1.0, 1.0, 1.0, part]) {
            let rays =
                self.depths[ray % RAYS][ray / RAYS..].iter().zip(&self.values[ray % RAYS][ray / RAYS..]);
            for ((sum, total), (exit, value)) in self.sums.iter_mut().zip(&mut self.weights).zip(rays) {
                let behind = depth - exit;
                let weight = if behind <= end { weight } else { 0.0 };
                *sum += weight * value * (1.0 - fading * min(max(behind, 0.0), length));
                *total += weight;
            }
        }
        for ((out, sum), total) in out.iter_mut().zip(&self.sums).zip(&self.weights) {
            *out = u8::from_float(sum / total);
        }
    }
}
