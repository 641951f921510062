//! The exact Euclidean distance from each pixel's centre to a shape's outline.
//!
//! The plane is halved again and again, and each part keeps only the edges that can be nearest to one of
//! its pixels. A tile of 8 × 8 is left with a handful, however far from the shape it lies, so the cost
//! follows the area and not the reach.

use super::outline::Edges;
use super::plane::{Coverage, Field, Sample};
use crate::cpu::simd::{max, min, unit, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

const TILE: usize = 8;
const BAND: usize = 64;

/// Negative inside, as `coverage` tells, and clamped to ±`reach`.
pub(crate) fn signed_distance(edges: &Edges, coverage: &Coverage, region: Region, reach: f32) -> Field {
    let mut field = Field::dirty(region);
    let (width, corner) = (region.width(), region.rect().origin().to_vec2());
    for_bands(field.samples_mut(), width, BAND, Search::default, |search, first, band| {
        let height = band.len() / width;
        let (top, bottom) = (first as f64 - f64::from(reach), (first + height) as f64 + f64::from(reach));
        search.kept.clear();
        for line in edges.lines().iter().map(|&line| line - corner) {
            if line.p0.y.max(line.p1.y) >= top && line.p0.y.min(line.p1.y) <= bottom {
                let run = line.p1 - line.p0;
                let per_length = 1.0 / run.hypot2().max(1e-12);
                search
                    .kept
                    .push([line.p0.x, line.p0.y - first as f64, run.x, run.y, per_length].map(|v| v as f32));
            }
        }
        search.divide(0, Region::sized(width as u32, height as u32), reach, band, width);
        let mut spare = vec![0; width];
        for (y, row) in (region.y0 + first as i32..).zip(band.chunks_exact_mut(width)) {
            let covered = coverage.span(region.x0, y, &mut spare);
            vectorised!(for (distance, &level) in row.iter_mut().zip(covered) {
                *distance = if level >= 128 { -*distance } else { *distance };
            });
        }
    });
    field
}

/// Everything within `radius` of the shape; a negative radius shrinks it.
pub(crate) fn grow(distance: &Field, coverage: &Coverage, radius: f32, region: Region) -> Coverage {
    // Under half a pixel, the ramp would reach into pixels that the shape's own coverage settles better.
    let slack = if radius.abs() < 0.5 { radius.abs() * 2.0 } else { 1.0 } * 255.0;
    let (lower, upper) = if radius > 0.0 { (0.0, slack) } else { (-slack, 0.0) };
    distance.zip(coverage, region, |distance, level| {
        let level = level.float();
        u8::from_float(min(max((radius + 0.5 - distance) * 255.0, level + lower), level + upper))
    })
}

/// Edges as columns: start x and y, run x and y, and one over the squared length.
#[derive(Default)]
struct Candidates([Vec<f32>; 5]);

impl Candidates {
    fn len(&self) -> usize {
        self.0[0].len()
    }

    fn clear(&mut self) {
        self.0.iter_mut().for_each(Vec::clear);
    }

    fn push(&mut self, edge: [f32; 5]) {
        self.0.iter_mut().zip(edge).for_each(|(column, value)| column.push(value));
    }

    #[inline(always)]
    fn get(&self, i: usize) -> [f32; 5] {
        [self.0[0][i], self.0[1][i], self.0[2][i], self.0[3][i], self.0[4][i]]
    }
}

/// From the nearest point of an edge to (x, y).
#[inline(always)]
fn away([start_x, start_y, run_x, run_y, per_length]: [f32; 5], x: f32, y: f32) -> (f32, f32) {
    let (x, y) = (x - start_x, y - start_y);
    let along = unit((x * run_x + y * run_y) * per_length);
    (x - along * run_x, y - along * run_y)
}

#[derive(Default)]
struct Search {
    /// A stack: each part's candidates follow its parent's.
    kept: Candidates,
    /// For each candidate, its distance to the part's centre and the direction of that.
    seen: [Vec<f32>; 3],
    chosen: Vec<u32>,
}

impl Search {
    /// Fills `part`, whose parent's candidates are those from `first` on.
    fn divide(&mut self, first: usize, part: Region, reach: f32, out: &mut [f32], stride: usize) {
        let count = vectorised!(self.choose(first, part, reach));
        let (x0, y0, width, height) = (part.x0 as usize, part.y0 as usize, part.width(), part.height());
        let rows = out.chunks_exact_mut(stride).skip(y0).take(height).map(|row| &mut row[x0..x0 + width]);
        if count == 0 {
            return rows.for_each(|row| row.fill(reach));
        }
        if width <= TILE && height <= TILE {
            let tile = vectorised!(self.measure_tile(count, part, reach));
            for (row, values) in rows.zip(tile.as_chunks::<TILE>().0) {
                match <&mut [f32; TILE]>::try_from(&mut *row) {
                    Ok(whole) => *whole = *values,
                    Err(_) => row.copy_from_slice(&values[..width]),
                }
            }
            return;
        }
        let ours = self.kept.len();
        for column in &mut self.kept.0 {
            column.resize(ours + count, 0.0);
            let (parents, children) = column.split_at_mut(ours);
            children.iter_mut().zip(&self.chosen).for_each(|(child, &i)| *child = parents[i as usize]);
        }
        let step = width.max(height).next_power_of_two() / 2;
        for y in part.rows().step_by(step) {
            for x in (part.x0..part.x1).step_by(step) {
                let quarter = Region::new(x, y, x + step as i32, y + step as i32).intersect(part);
                self.divide(ours, quarter, reach, out, stride);
            }
        }
        self.kept.0.iter_mut().for_each(|column| column.truncate(ours));
    }

    /// Lists in `chosen` the candidates that matter to `part`, and counts them.
    #[inline(always)]
    fn choose(&mut self, first: usize, part: Region, reach: f32) -> usize {
        let count = self.kept.len() - first;
        if self.chosen.len() < count {
            self.chosen.resize(count, 0);
            self.seen.iter_mut().for_each(|column| column.resize(count, 0.0));
        }
        let (half_x, half_y) = ((part.width() - 1) as f32 / 2.0, (part.height() - 1) as f32 / 2.0);
        let (x, y) = (part.x0 as f32 + 0.5 + half_x, part.y0 as f32 + 0.5 + half_y);
        let radius = (half_x * half_x + half_y * half_y).sqrt();
        let [start_x, start_y, run_x, run_y, per_length] =
            self.kept.0.each_ref().map(|column| &column[first..][..count]);
        let [distances, ways_x, ways_y] = self.seen.each_mut().map(|column| &mut column[..count]);
        let mut least = u32::MAX;
        for i in 0..count {
            let (dx, dy) = away([start_x[i], start_y[i], run_x[i], run_y[i], per_length[i]], x, y);
            let distance = (dx * dx + dy * dy).sqrt();
            let inverse = 1.0 / max(distance, 1e-6);
            (distances[i], ways_x[i], ways_y[i]) = (distance, dx * inverse, dy * inverse);
            least = least.min(distance.to_bits());
        }
        let Some(best) = distances.iter().position(|distance| distance.to_bits() == least) else { return 0 };
        let (nearest, best_x, best_y) = (distances[best], ways_x[best], ways_y[best]);
        // Distance to an edge is convex, so its tangent plane bounds it from below. Distance to the nearest
        // edge rises above its own tangent plane by at most `bulge`.
        let bulge = radius * radius / (2.0 * max(nearest, 1e-6));
        let farthest = min(nearest + 2.0 * radius, reach + radius);
        for i in 0..count {
            let tilt = half_x * (ways_x[i] - best_x).abs() + half_y * (ways_y[i] - best_y).abs();
            distances[i] -= min(nearest + bulge + tilt, farthest);
        }
        let mut chosen = 0;
        for (i, &excess) in distances.iter().enumerate() {
            self.chosen[chosen] = (first + i) as u32;
            chosen += usize::from(excess <= 0.0);
        }
        chosen
    }

    #[inline(always)]
    fn measure_tile(&self, count: usize, tile: Region, reach: f32) -> [f32; TILE * TILE] {
        let xs: [f32; TILE * TILE] = std::array::from_fn(|i| (i % TILE) as f32);
        let ys: [f32; TILE * TILE] = std::array::from_fn(|i| (i / TILE) as f32);
        let mut squares = [reach * reach; TILE * TILE];
        for &i in &self.chosen[..count] {
            let mut edge = self.kept.get(i as usize);
            edge[0] -= tile.x0 as f32 + 0.5;
            edge[1] -= tile.y0 as f32 + 0.5;
            for ((square, &x), &y) in squares.iter_mut().zip(&xs).zip(&ys) {
                let (dx, dy) = away(edge, x, y);
                *square = min(dx * dx + dy * dy, *square);
            }
        }
        for square in &mut squares {
            *square = square.sqrt();
        }
        squares
    }
}
