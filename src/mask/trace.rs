//! The outline of a coverage plane: where it crosses one half, to a fraction of a pixel (marching squares).

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use kurbo::Line;

use super::outline::Edges;
use super::plane::Coverage;
use crate::cpu::simd::{level, max, min, unit};
use crate::error::Result;
use crate::geometry::Point;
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
        let ([top_left, top_right], [left, right]) = (run(coverage, x, y), run(coverage, x, y + 1));
        let corners = [top_left, top_right, right, left];
        let turn = match [2, 3].map(|corner| corners[(side + corner) % 4] >= 128) {
            [true, true] => 1,
            [false, true] => 2,
            // Where two corners meet diagonally, the middle decides whether they join.
            [true, false] if corners.iter().sum::<i32>() >= 510 => 1,
            [_, false] => 3,
        };
        let exit = (side + turn) % 4;
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][exit];
        Self { x: x + dx, y: y + dy, side: (exit + 2) % 4 }
    }
}

fn crossing(coverage: &Coverage, Gap { x, y, downwards }: Gap) -> Point {
    // From the pixel before the gap's two to the one after them, each with its two neighbours across.
    let around: [[i32; 3]; 4] = if downwards {
        from_fn(|along| run(coverage, x - 1, y - 1 + along as i32))
    } else {
        let rows: [[i32; 4]; 3] = from_fn(|across| run(coverage, x - 1, y - 1 + across as i32));
        from_fn(|along| rows.map(|row| row[along]))
    };
    let (here, next) = (around[1][1], around[2][1]);
    let interpolated = (here as f32 - 127.5) / (here - next) as f32;
    // A sharp edge is not linear between the centres: there each pixel's area tells how far off the edge is.
    let sharp = unit((here - next).abs() as f32 * (10.0 / 255.0) - 4.0);
    let from_centre = |[before, own, after]: [[i32; 3]; 3]| {
        let sobel = |[a, b, c]: [i32; 3]| (a + 2 * b + c).abs();
        // The two sides of a hairline cancel out in Sobel's sum.
        let lengthwise = sobel(from_fn(|i| after[i] - before[i])).max(3 * (here - next).abs()) as f32;
        let crosswise = sobel([before, own, after].map(|row| row[2] - row[0])) as f32;
        let part = own[1].min(255 - own[1]) as f32 * (1.0 / 255.0);
        (min(distance_to_edge(part, lengthwise, crosswise) / lengthwise, 1.0), part)
    };
    let (first, weight) = from_centre([around[0], around[1], around[2]]);
    let (second, other_weight) = from_centre([around[1], around[2], around[3]]);
    // A pixel that is nearly empty or full says little, and between two of those the edge is halfway.
    let by_area =
        0.5 + ((first - 0.5) * weight + (0.5 - second) * other_weight) / (weight + other_weight + 1e-3);
    // On a grid, the points' differences are exact, so simplifying gives the same wherever the shape lies.
    let along = f64::from(((interpolated + (by_area - interpolated) * sharp) * 4096.0 + 0.5) as i32) / 4096.0;
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) + if downwards { (0.0, along) } else { (along, 0.0) }
}

/// The levels from (x, y) rightwards.
#[inline(always)]
fn run<const N: usize>(coverage: &Coverage, x: i32, y: i32) -> [i32; N] {
    match coverage.row(y).get((x - coverage.region().x0) as usize..).and_then(<[u8]>::first_chunk) {
        Some(levels) => levels.map(i32::from),
        None => from_fn(|i| coverage.get(x + i as i32, y).into()),
    }
}

/// How far from a pixel's centre a straight edge passes that cuts off `part` of it, which is at most a half.
/// The result is times the length of the edge's normal, (x, y).
#[inline(always)]
fn distance_to_edge(part: f32, x: f32, y: f32) -> f32 {
    let (major, minor) = (max(x, y), min(x, y));
    let (at_corner, at_side) =
        ((major + minor) / 2.0 - (2.0 * part * major * minor).sqrt(), (0.5 - part) * major);
    if 2.0 * part * major < minor { at_corner } else { at_side }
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
        let (worst, index) =
            strays.fold((0.0, 0), |worst, next| if next.0 >= worst.0 { next } else { worst });
        (worst > TOLERANCE * TOLERANCE).then_some(index)
    };
    match split {
        Some(split) => {
            simplify(&points[..=split], lines);
            simplify(&points[split..], lines);
        }
        None => lines.push(Line::new(first, last)),
    }
}
