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

/// Four rows of four levels, with a square of pixel centres in their middle.
type Window = [u8; 16];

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
    let (mut lines, mut walk, mut contour, mut steps) = (Vec::new(), Vec::new(), Vec::new(), 0.0);
    for word in 0..untraced.len() {
        while untraced[word] != 0 {
            let column = word % row_words * 64 + untraced[word].trailing_zeros() as usize;
            let start =
                Step { x: region.x0 + column as i32, y: region.y0 + (word / row_words) as i32, side: 0 };
            let mut step = start;
            walk.clear();
            while step != start || walk.is_empty() {
                if step.side == 0 {
                    let (column, row) = ((step.x - region.x0) as usize, (step.y - region.y0) as usize);
                    untraced[row * row_words + column / 64] &= !(1 << (column % 64));
                }
                let window = window(coverage, step.x - 1, step.y - 1);
                walk.push((step, window));
                step = step.next(&window);
                steps += 1.0;
                limits.edges.check(steps, || "the detail in this picture's outline".into())?;
            }
            // Apart from the walk, whose turns cannot be predicted, the processor works on several at once.
            contour.clear();
            contour.extend(walk.iter().map(|(step, window)| step.crossing(window)));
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
    /// The corner at the start of `side` is inside and the one at its end is not, so the other two decide.
    #[inline(always)]
    fn next(self, window: &Window) -> Self {
        let (Self { x, y, side }, corners) = (self, [5, 6, 10, 9].map(|place| u32::from(window[place])));
        let [opposite, last] = [2, 3].map(|corner| (corners[(side + corner) % 4] >> 7) as usize);
        // Where two corners meet diagonally, the middle decides whether they join.
        let diagonal = if corners.iter().sum::<u32>() >= 510 { 1 } else { 3 };
        let exit = (side + [[3, 2], [diagonal, 1]][opposite][last]) % 4;
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][exit];
        Self { x: x + dx, y: y + dy, side: (exit + 2) % 4 }
    }

    /// Where the outline crosses its side.
    #[inline(always)]
    fn crossing(self, window: &Window) -> Point {
        let (dx, dy, is_upright) = [(0, 0, false), (1, 0, true), (0, 1, false), (0, 0, true)][self.side];
        let (first, along, across) = [(0, 1, 4), (1, 4, 1), (4, 1, 4), (0, 4, 1)][self.side];
        let part = crossing(from_fn(|i| from_fn(|j| window[(first + i * along + j * across) % 16].into())));
        let centre = Point::new(f64::from(self.x + dx) + 0.5, f64::from(self.y + dy) + 0.5);
        centre + (part * f64::from(!is_upright), part * f64::from(is_upright))
    }
}

/// How far the outline lies from one pixel's centre towards the next one's. `around` runs from the pixel before the
/// two to the one after them, each with its two neighbours across.
#[inline(always)]
fn crossing(around: [[i32; 3]; 4]) -> f64 {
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
    f64::from(((interpolated + (by_area - interpolated) * sharp) * 4096.0 + 0.5) as i32) / 4096.0
}

/// From (x, y) rightwards and down.
#[inline(always)]
fn window(coverage: &Coverage, x: i32, y: i32) -> Window {
    let (region, mut window) = (coverage.region(), [0; 16]);
    if x < region.x0 || y < region.y0 || x + 4 > region.x1 || y + 4 > region.y1 {
        return from_fn(|place| coverage.get(x + place as i32 % 4, y + place as i32 / 4));
    }
    let samples = coverage.samples_from(x, y);
    for (row, levels) in window.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        levels.copy_from_slice(&samples[row * region.width()..][..4]);
    }
    window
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
