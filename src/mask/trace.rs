//! The outline of a coverage plane: where it crosses one half, to a fraction of a pixel (marching squares).

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use kurbo::Line;

use super::outline::Edges;
use super::plane::Coverage;
use crate::cpu::simd::level;
use crate::error::Result;
use crate::geometry::{Point, Vec2};
use crate::limits::Limits;

/// About the noise of a crossing found from 8-bit samples, in pixels.
const TOLERANCE: f64 = 0.025;

/// The gap between the centre of pixel (x, y) and that of the pixel below it or to its right.
struct Gap {
    x: i32,
    y: i32,
    downwards: bool,
}

/// The outline entering the square of four pixel centres whose first is (x, y). Sides count clockwise from the top.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    x: i32,
    y: i32,
    side: usize,
}

pub(crate) fn trace(coverage: &Coverage, limits: &Limits) -> Result<Edges> {
    let region = coverage.region();
    let row_words = region.width().div_ceil(64);
    let mut untraced = run_ends(coverage, row_words);
    let (mut lines, mut contour, mut steps) = (Vec::new(), Vec::new(), 0.0);
    for word in 0..untraced.len() {
        while untraced[word] != 0 {
            let column = word % row_words * 64 + untraced[word].trailing_zeros() as usize;
            let start =
                Step { x: region.x0 + column as i32, y: region.y0 + (word / row_words) as i32, side: 0 };
            let mut step = start;
            contour.clear();
            while step != start || contour.is_empty() {
                if step.side == 0 {
                    let (column, row) = ((step.x - region.x0) as usize, (step.y - region.y0) as usize);
                    untraced[row * row_words + column / 64] &= !(1 << (column % 64));
                }
                contour.push(crossing(coverage, step.gap()));
                step = step.next(coverage);
                steps += 1.0;
                limits.edges.check(steps, || "the detail in this picture's outline".into())?;
            }
            contour.push(contour[0]);
            simplify(&contour, &mut lines);
        }
    }
    Ok(Edges::new(lines))
}

/// A bit for each pixel that is inside while the one to its right is not. Every contour passes such a pair.
fn run_ends(coverage: &Coverage, row_words: usize) -> Vec<u64> {
    let region = coverage.region();
    let (mut ends, mut spare) =
        (Vec::with_capacity(row_words * region.height()), vec![0; row_words * 64 + 1]);
    fearless_simd::dispatch!(level(), simd => for y in region.rows() {
        let row = coverage.span(region.x0, y, &mut spare);
        for (here, right) in row.as_chunks::<64>().0.iter().zip(row[1..].as_chunks::<64>().0) {
            let levels = u8x64::from_slice(simd, here) & !u8x64::from_slice(simd, right);
            ends.push(levels.simd_ge(u8x64::splat(simd, 128)).to_bitmask());
        }
    });
    ends
}

impl Step {
    fn gap(self) -> Gap {
        let (dx, dy, downwards) = [(0, 0, false), (1, 0, true), (0, 1, false), (0, 0, true)][self.side];
        Gap { x: self.x + dx, y: self.y + dy, downwards }
    }

    /// The corner at the start of `side` is inside and the one at its end is not, so the other two decide.
    fn next(self, coverage: &Coverage) -> Self {
        let Self { x, y, side } = self;
        let corners =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| u32::from(coverage.get(x + dx, y + dy)));
        let turn = match [2, 3].map(|corner| corners[(side + corner) % 4] >= 128) {
            [true, true] => 1,
            [false, true] => 2,
            // Where two corners meet diagonally, the middle decides whether they join.
            [true, false] if corners.iter().sum::<u32>() >= 510 => 1,
            [_, false] => 3,
        };
        let exit = (side + turn) % 4;
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][exit];
        Self { x: x + dx, y: y + dy, side: (exit + 2) % 4 }
    }
}

fn crossing(coverage: &Coverage, Gap { x, y, downwards }: Gap) -> Point {
    let level = |along: i32, across: i32| {
        let (dx, dy) = if downwards { (across, along) } else { (along, across) };
        f64::from(coverage.get(x + dx, y + dy)) / 255.0
    };
    let (here, next) = (level(0, 0), level(1, 0));
    let interpolated = (here - 0.5) / (here - next);
    // A sharp edge is not linear between the centres: there each pixel's area tells how far off the edge is.
    let sharp = ((here - next).abs() * 10.0 - 4.0).clamp(0.0, 1.0);
    let from_centre = |along: i32| {
        let sobel = |step: &dyn Fn(i32) -> f64| (step(-1) + 2.0 * step(0) + step(1)).abs();
        let lengthwise = sobel(&|across| level(along + 1, across) - level(along - 1, across));
        let crosswise = sobel(&|ahead| level(along + ahead, 1) - level(along + ahead, -1));
        // The two sides of a hairline cancel out in Sobel's sum.
        let normal = Vec2::new(lengthwise.max(3.0 * (here - next).abs()), crosswise).normalize();
        let part = 0.5 - (level(along, 0) - 0.5).abs();
        ((distance_to_edge(part, normal) / normal.x).min(1.0), part)
    };
    let [(first, weight), (second, other_weight)] = [0, 1].map(from_centre);
    // A pixel that is nearly empty or full says little, and between two of those the edge is halfway.
    let by_area =
        0.5 + ((first - 0.5) * weight + (0.5 - second) * other_weight) / (weight + other_weight + 1e-3);
    // On a grid, the points' differences are exact, so simplifying gives the same wherever the shape lies.
    let along = f64::from(((interpolated + (by_area - interpolated) * sharp) * 4096.0 + 0.5) as i32) / 4096.0;
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) + if downwards { (0.0, along) } else { (along, 0.0) }
}

/// How far from a pixel's centre a straight edge passes that cuts off `part` of it, which is at most a half.
fn distance_to_edge(part: f64, normal: Vec2) -> f64 {
    let (major, minor) = (normal.x.max(normal.y), normal.x.min(normal.y));
    match 2.0 * part * major < minor {
        true => (major + minor) / 2.0 - (2.0 * part * major * minor).sqrt(),
        false => (0.5 - part) * major,
    }
}

/// Douglas and Peucker's simplification. Short stretches keep its worst case away.
fn simplify(points: &[Point], lines: &mut Vec<Line>) {
    const STRETCH: usize = 256;
    let (first, last) = (points[0], points[points.len() - 1]);
    let run = last - first;
    let per_run = run / run.hypot2().max(1e-12);
    let stray = |i: usize| {
        let offset = points[i] - first;
        (offset - run * offset.dot(per_run).clamp(0.0, 1.0)).hypot2()
    };
    let split = if points.len() > STRETCH {
        Some(points.len() / 2)
    } else {
        let strays = (1..points.len() - 1).map(|i| (stray(i), i));
        strays
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|worst| worst.0 > TOLERANCE * TOLERANCE)
            .map(|worst| worst.1)
    };
    match split {
        Some(split) => {
            simplify(&points[..=split], lines);
            simplify(&points[split..], lines);
        }
        None => lines.push(Line::new(first, last)),
    }
}
