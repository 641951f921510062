//! Tracing: the outline along which a plane's coverage crosses one half, to a fraction of a pixel.
//!
//! # Method
//!
//! The method is marching squares. A *square* has four pixel centres as its corners, and a corner is *inside*
//! if its level is at least 128. A contour enters a square through a side that has one corner inside and one
//! outside, and the other two corners decide where it leaves. Each contour is followed until it closes, and
//! is then simplified by the Douglas–Peucker algorithm.
//!
//! ```text
//!              side 0
//!      inside #---|---o            corners 0  1
//!     side 3  |   '---|- side 1            3  2
//!      inside #-------# inside
//!              side 2
//! ```
//!
//! Where the contour crosses a side is found in two ways. On a soft edge, linear interpolation between the
//! two levels is right. On a sharp edge a level is an area, which is not linear in the edge's position, so
//! the area of a pixel under a straight edge is inverted instead, with the edge's normal from a Sobel filter.
//!
//! # Accuracy
//!
//! Simplifying moves the contour by at most [`TOLERANCE`]. Tests hold a disc that is traced and then grown
//! within 7 levels of the true larger disc.

use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use kurbo::Line;

use super::outline::{Edges, Outline};
use super::plane::Coverage;
use crate::budget::{self, rates};
use crate::cpu::simd::{level, max, min, unit};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::limits::Limits;

/// Simplifying may move a contour by this many pixels, which is about the noise of a crossing that is found
/// from 8-bit samples.
const TOLERANCE: f64 = 0.025;

/// The levels of 4 × 4 pixels, row after row. The middle four are the corners of a square.
type Window = [u8; 16];

/// The contour at the moment when it enters a square.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    /// The square's top left corner is the centre of the pixel (x, y).
    x: i32,
    y: i32,
    /// The side through which the contour enters, counted clockwise from 0 at the top.
    side: usize,
}

/// Returns the edges of the shape in `coverage`, in order round each contour. It is an error if the contours
/// cross more squares than the limit on edges.
pub(crate) fn trace(coverage: &Coverage, limits: &Limits) -> Result<Edges> {
    let region = coverage.region();
    if !budget::charge(rates::TRACED_PIXEL * region.area()) {
        // A dry run has no samples. The region's border stands in for the outline, so that what is swept or grown from
        // it is counted at its full size.
        let Rect { x0, y0, x1, y1 } = region.rect();
        let border = Outline { contours: vec![vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]] };
        return Ok(if region.is_empty() { Edges::default() } else { border.edges() });
    }
    let words_per_row = region.width().div_ceil(64);
    let mut untraced = run_ends(coverage, words_per_row);
    let mut lines = Vec::new();
    let mut walk = Vec::new();
    let mut contour = Vec::new();
    let mut step_count = 0.0;
    for word in 0..untraced.len() {
        while untraced[word] != 0 {
            let (column, row) =
                (word % words_per_row * 64 + untraced[word].trailing_zeros() as usize, word / words_per_row);
            let start = Step { x: region.x0 + column as i32, y: region.y0 + row as i32, side: 0 };
            let mut step = start;
            walk.clear();
            while step != start || walk.is_empty() {
                // Entering through the top passes the end of a run, from which no other contour must start.
                if step.side == 0 {
                    let (column, row) = ((step.x - region.x0) as usize, (step.y - region.y0) as usize);
                    untraced[row * words_per_row + column / 64] &= !(1 << (column % 64));
                }
                let window = window(coverage, step.x - 1, step.y - 1);
                walk.push((step, window));
                step = step.next(&window);
                step_count += 1.0;
                limits.edges.check(step_count, || "the detail in this picture's outline".into())?;
            }
            // The walk's turns cannot be predicted. In a loop of their own, the processor overlaps several
            // crossings.
            contour.clear();
            contour.extend(walk.iter().map(|(step, window)| step.crossing(window)));
            contour.push(contour[0]);
            simplify(&contour, &mut lines);
        }
    }
    Ok(Edges::new(lines))
}

/// Returns a bit for each pixel that is inside while the pixel on its right is not. Every contour passes
/// between such a pair, so these are the places to start from.
fn run_ends(coverage: &Coverage, words_per_row: usize) -> Vec<u64> {
    let region = coverage.region();
    let mut ends = Vec::with_capacity(words_per_row * region.height());
    let mut spare = vec![0; words_per_row * 64 + 1];
    fearless_simd::dispatch!(level(), simd => for y in region.rows() {
        let row = coverage.span(region.x0, y, &mut spare);
        for (here, right) in row.as_chunks::<64>().0.iter().zip(row[1..].as_chunks::<64>().0) {
            // A level's top bit says whether the pixel is inside.
            let levels = u8x64::from_slice(simd, here) & !u8x64::from_slice(simd, right);
            ends.push(levels.simd_ge(u8x64::splat(simd, 128)).to_bitmask());
        }
    });
    ends
}

impl Step {
    /// Crosses this square, and returns the step into the next one.
    #[inline(always)]
    fn next(self, window: &Window) -> Self {
        let Self { x, y, side } = self;
        let corners = [5, 6, 10, 9].map(|index| u32::from(window[index]));
        // Counted clockwise from the start of `side`, the first corner is inside and the second is outside.
        // Each of these is 1 if that corner is inside.
        let [third, fourth] = [2, 3].map(|corner| (corners[(side + corner) % 4] >> 7) as usize);
        // In a saddle only two opposite corners are inside, and they are joined if the square's middle is
        // inside too.
        let saddle = if corners.iter().sum::<u32>() >= 2 * 255 { 1 } else { 3 };
        let sides_to_exit = [[3, 2], [saddle, 1]][third][fourth];
        let exit = (side + sides_to_exit) % 4;
        let (dx, dy) = [(0, -1), (1, 0), (0, 1), (-1, 0)][exit];
        Self { x: x + dx, y: y + dy, side: (exit + 2) % 4 }
    }

    /// Returns the point at which the contour crosses the side that it enters through.
    #[inline(always)]
    fn crossing(self, window: &Window) -> Point {
        // The side starts at the centre of the pixel (x + dx, y + dy), and runs right or down from there.
        let (dx, dy, is_vertical) = [(0, 0, false), (1, 0, true), (0, 1, false), (0, 0, true)][self.side];
        // These are the window's index of the first of the 4 × 3 pixels round the side, and the strides along
        // and across it. The `% 16` only spares a bounds check.
        let (first, along, across) = [(0, 1, 4), (1, 4, 1), (4, 1, 4), (0, 4, 1)][self.side];
        let share =
            crossing_share(from_fn(|i| from_fn(|j| window[(first + i * along + j * across) % 16].into())));
        let start = Point::new(f64::from(self.x + dx) + 0.5, f64::from(self.y + dy) + 0.5);
        // Multiplying by the flag avoids a branch that the processor cannot predict.
        start + (share * f64::from(!is_vertical), share * f64::from(is_vertical))
    }
}

/// Returns how far the contour lies from one pixel's centre towards the next one's, in pixels. `around` has
/// four levels in a line, of which those two pixels are the middle ones, and each level stands between its
/// two neighbours across that line.
#[inline(always)]
fn crossing_share(around: [[i32; 3]; 4]) -> f64 {
    /// The result is a multiple of one over this. Differences of such points are exact, so simplifying gives
    /// the same contour wherever the shape lies.
    const GRID: f32 = 4096.0;
    let (here, next) = (around[1][1], around[2][1]);
    let interpolated = (here as f32 - 127.5) / (here - next) as f32;
    // The edge counts as soft if the two levels differ by under 40% of the scale, and as sharp from 50%.
    let sharpness = unit((here - next).abs() as f32 * (10.0 / 255.0) - 4.0);
    // This gives the edge's distance from the middle pixel's centre along the line, and the area that it cuts off.
    let from_centre = |[before, own, after]: [[i32; 3]; 3]| {
        let sobel = |[a, b, c]: [i32; 3]| (a + 2 * b + c).abs();
        // The two sides of a hairline cancel in Sobel's sum, so the two pixels' own difference sets a lower bound.
        let along = sobel(from_fn(|i| after[i] - before[i])).max(3 * (here - next).abs()) as f32;
        let across = sobel([before, own, after].map(|row| row[2] - row[0])) as f32;
        let area = own[1].min(255 - own[1]) as f32 * (1.0 / 255.0);
        (min(distance_to_edge(area, along, across) / along, 1.0), area)
    };
    let (first, first_area) = from_centre([around[0], around[1], around[2]]);
    let (second, second_area) = from_centre([around[1], around[2], around[3]]);
    // A pixel that is nearly empty or full says little, so each estimate is weighted by its area. Between two
    // such pixels, the edge is halfway.
    let by_area =
        0.5 + ((first - 0.5) * first_area + (0.5 - second) * second_area) / (first_area + second_area + 1e-3);
    let share = interpolated + (by_area - interpolated) * sharpness;
    f64::from((share * GRID + 0.5) as i32) / f64::from(GRID)
}

/// Returns the window whose top left pixel is (x, y).
#[inline(always)]
fn window(coverage: &Coverage, x: i32, y: i32) -> Window {
    let region = coverage.region();
    if x < region.x0 || y < region.y0 || x + 4 > region.x1 || y + 4 > region.y1 {
        return from_fn(|index| coverage.get(x + index as i32 % 4, y + index as i32 / 4));
    }
    let samples = coverage.samples_from(x, y);
    let mut window = [0; 16];
    for (row, levels) in window.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        levels.copy_from_slice(&samples[row * region.width()..][..4]);
    }
    window
}

/// Returns how far from a pixel's centre a straight edge passes, if the edge cuts off `area` of the pixel,
/// which is at most a half. The edge's normal is (x, y), and the result is multiplied by that vector's
/// length.
#[inline(always)]
fn distance_to_edge(area: f32, x: f32, y: f32) -> f32 {
    let (major, minor) = (max(x, y), min(x, y));
    // A small area is a triangle at one of the pixel's corners, and a larger one is a trapezium along one side.
    let if_triangle = (major + minor) / 2.0 - (2.0 * area * major * minor).sqrt();
    let if_trapezium = (0.5 - area) * major;
    if 2.0 * area * major < minor { if_triangle } else { if_trapezium }
}

/// Appends lines that follow `points` within [`TOLERANCE`], by the Douglas–Peucker algorithm.
fn simplify(points: &[Point], lines: &mut Vec<Line>) {
    /// A longer list is simply halved, which bounds the algorithm's quadratic worst case.
    const MAX_SEARCHED_POINTS: usize = 256;
    let split =
        if points.len() > MAX_SEARCHED_POINTS { Some(points.len() / 2) } else { worst_outlier(points) };
    if let Some(split) = split {
        simplify(&points[..=split], lines);
        simplify(&points[split..], lines);
    } else {
        lines.push(Line::new(points[0], points[points.len() - 1]));
    }
}

/// Returns the index of the point that is farthest from the chord between the first and the last, if it is
/// beyond the tolerance.
#[inline(always)]
fn worst_outlier(points: &[Point]) -> Option<usize> {
    let first = points[0];
    let chord = points[points.len() - 1] - first;
    let inverse_chord = chord / chord.hypot2().max(1e-12);
    let squared_distance = |index: usize| {
        let offset = points[index] - first;
        (offset - chord * offset.dot(inverse_chord).clamp(0.0, 1.0)).hypot2()
    };
    let distances = (1..points.len() - 1).map(|index| (squared_distance(index), index));
    let (worst, index) = distances.fold((0.0, 0), |worst, next| if next.0 >= worst.0 { next } else { worst });
    (worst > TOLERANCE * TOLERANCE).then_some(index)
}
