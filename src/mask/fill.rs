//! The rasteriser, which finds the exact area that a polygon covers in each pixel.
//!
//! # Method
//!
//! The method is signed-area accumulation, as in ab_glyph and vello, turned by a quarter: the running sum
//! goes down the columns and not along the rows. Eight neighbouring columns then fill one vector with no sum
//! across its lanes, and vertical edges, of which letters have many, add no area at all.
//!
//! Outer contours run clockwise and y points down, so an edge that runs to the right has the shape below it.
//! Such an edge adds all the area below itself, and an edge that runs to the left takes that area away again.
//! What one edge adds to one pixel is its *cover* there. Rather than visit every pixel below it, an edge
//! stores *deltas* in the few rows that it crosses: its cover in each row less its cover in the row above.
//! Summing the deltas down a column gives each pixel's coverage in *levels*, of which a whole pixel has 255.
//!
//! # Formula
//!
//! Within one column of pixels, let an edge span the width w and the height h = w · |slope|, both in pixels.
//! Rows are counted from the one that holds the edge's top, and # marks the area below the edge.
//!
//! ```text
//!            |<--- w --->|
//!   row 0    |\          |  ---  ---    cover(0) = A(d)
//!            |##\        |   |    d
//!          --|####\------|-- |   ---
//!   row 1    |######\    |   h          cover(1) = A(d + 1) − A(d)
//!          --|########\--|-- |
//!   row 2    |##########\|  ---         cover(2) = A(d + 2) − A(d + 1)
//!            |###########|
//!          --|###########|--
//!   row 3    |###########|              cover(3) = w, as in every row below
//! ```
//!
//! Here d is the depth of row 0's bottom below the edge's top, and A(d) is the area that lies below the edge
//! and above a horizontal line at that depth. That area is a triangle of height b beside the edge, and a
//! rectangle below the edge's lower end:
//!
//! ```text
//! A(d)     = b² / (2 · |slope|) + w · (max(d, 0) − b),   where b = clamp(d, 0, h)
//! delta(r) = ±255 · (cover(r) − cover(r − 1))
//! ```
//!
//! The sign is + for an edge that runs to the right. A horizontal edge has b = 0, and so has no triangle.
//! A(d) is 0 wherever d ≤ 0, so the eight columns can share one loop over the rows, though the edge's top may
//! lie in a different row in each.
//!
//! # Layout
//!
//! The region is cut into *bands* of 32 rows, which are independent and may go to different threads. A band
//! is cut into *strips* of 8 columns, and each edge into *pieces* that lie in one strip. The strips are not
//! sparse, as vello's are, but tile the whole band. Four neighbouring strips make a *run*, which is summed
//! and stored at once.
//!
//! A band never sees the edges above it. It closes each contour that comes in from above with an edge along
//! its own top instead. Those edges give each strip its *backdrop*, which is the level from which its
//! columns' sums start, as a tile's backdrop is in vello. See [`Accumulator::close_top`].
//!
//! # Accuracy
//!
//! The result is the integral of the winding number over the pixel, in levels, clamped to 0..=255. That
//! equals the covered area if every contour closes exactly and no two overlap, so callers unite their
//! outlines first. There is no fill rule: an outer contour that runs anticlockwise has a negative area, and
//! draws nothing.
//!
//! Tests hold the result within 0.52 levels of the exact area of the polygon in each pixel. Rounding to whole
//! levels accounts for 0.5 of that.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use kurbo::Line;

use super::outline::Edges;
use super::plane::Coverage;
use crate::budget::{self, rates};
use crate::cpu::simd::{floor_of, level, max, max_lanes, min, min_lanes, to_levels};
use crate::cpu::threads::for_bands;
use crate::geometry::{Point, Region, Vec2};

/// The height of a band, in rows.
const BAND_ROWS: usize = 32;
/// The width of a strip, in columns. One row of a strip is one vector.
const LANES: usize = 8;
/// This many neighbouring strips are summed together, because their levels fill one vector of 32 bytes.
const STRIPS_PER_RUN: usize = 4;
/// A piece writes this many rows in each turn of its loop. Most edges of a flattened curve need only one
/// turn, so the processor predicts the loop.
const ROWS_PER_STEP: usize = 3;
/// The queue of pieces is emptied when it reaches this length, so that it stays in the processor's cache.
const MAX_QUEUED_PIECES: usize = 512;
/// An edge narrower than this many pixels counts as vertical and is skipped. Its area is far less than a
/// level, and its slope might overflow. The same number is the least divisor in [`Piece::new`].
const MIN_EDGE_WIDTH: f64 = 1e-6;
/// An edge within this many pixels of a band is given to the band, so that rounding cannot lose the edge.
const BAND_MARGIN: f64 = 1e-5;
/// The x of each column's left side, from the left side of its strip.
const LEFT_SIDES: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];
/// The level of a pixel that is wholly covered.
const FULL: f32 = 255.0;

/// Returns how much of each pixel in `region` the shape covers. The edges may come in any order, and may
/// reach beyond the region. In a dry run, the samples are left unwritten.
pub(crate) fn fill(edges: &Edges, region: Region) -> Coverage {
    let mut coverage = Coverage::dirty(region);
    let edge_cost = rates::FILL_EDGE * edges.lines().len() + rates::FILL_LENGTH * edges.length_within(region);
    if region.is_empty() || !budget::charge(edge_cost + rates::pass(region, 1)) {
        return coverage;
    }
    let width = region.width();
    let origin = region.rect().origin();
    let edges_by_band = edges.in_bands::<BAND_ROWS>(region, BAND_MARGIN);
    let new_accumulator = || Accumulator::new(width);
    for_bands(coverage.samples_mut(), width, BAND_ROWS, new_accumulator, |accumulator, first_row, band| {
        let band_origin = Vec2::new(origin.x, origin.y + first_row as f64);
        let height = (band.len() / width) as f64;
        fearless_simd::dispatch!(level(), simd => {
            // Here a `run` is a slice of consecutive edges, and has nothing to do with a run of strips.
            for lines in &edges_by_band[first_row / BAND_ROWS] {
                for &line in *lines {
                    accumulator.queue_edge(simd, line - band_origin, height);
                    if accumulator.queue.len() >= MAX_QUEUED_PIECES {
                        accumulator.add_queued_pieces(simd);
                    }
                }
            }
            accumulator.add_queued_pieces(simd);
            accumulator.sum_columns(simd, band);
        });
    });
    coverage
}

/// The deltas of one band. Each thread has one accumulator, which it uses for band after band.
struct Accumulator {
    /// The width of the band, in pixels.
    width: usize,
    /// The band's strips from left to right, padded to a whole number of runs.
    strips: Vec<Strip>,
    /// The pieces that are cut and not yet added. Cutting has unpredictable branches and adding has long
    /// chains of arithmetic, so doing each in a loop of its own lets the processor overlap several pieces.
    queue: Vec<Piece>,
}

impl Accumulator {
    fn new(width: usize) -> Self {
        let strip_count = width.div_ceil(LANES).next_multiple_of(STRIPS_PER_RUN);
        Self { width, strips: vec![Strip::CLEAR; strip_count], queue: Vec::new() }
    }

    /// Clips an edge to the band, and queues one piece for each strip that it crosses. The edge is measured
    /// from the band's top left corner, and the band has `height` rows.
    #[inline(always)]
    fn queue_edge<S: Simd>(&mut self, simd: S, Line { mut p0, mut p1 }: Line, height: f64) {
        // Clip the edge to the band's top and bottom.
        let (top, bottom) = (min(p0.y, p1.y), max(p0.y, p1.y));
        if top < 0.0 || bottom > height {
            if bottom < 0.0 || top >= height {
                return;
            }
            let start = p0;
            let x_per_row = (p1.x - p0.x) / (p1.y - p0.y);
            let clip = |end: Point| {
                let y = end.y.clamp(0.0, height);
                if y == end.y { end } else { Point::new(start.x + (y - start.y) * x_per_row, y) }
            };
            (p0, p1) = (clip(p0), clip(p1));
            if top < 0.0 {
                // The shape lies towards smaller x from an edge that runs down, and towards greater x from
                // one that runs up. Along the band's top, the first kind therefore ends the shape and the
                // second kind starts it.
                let runs_down = start.y < 0.0;
                let (x, signed_level) = if runs_down { (p0.x, -FULL) } else { (p1.x, FULL) };
                self.close_top(simd, x, signed_level);
            }
        }

        // Clip the edge to the band's sides. What lies beside the band is above none of its pixels.
        let (left, right, signed_level) = if p0.x < p1.x { (p0, p1, FULL) } else { (p1, p0, -FULL) };
        let mut x = max(left.x, 0.0);
        let end = min(right.x, self.width as f64);
        if end - x < MIN_EDGE_WIDTH {
            return;
        }

        // Cut the edge at the strips' sides. Most edges lie in one strip, and need no division.
        let mut strip = floor_of(x) / LANES as u32;
        let right_side = |strip: u32| f64::from((strip + 1) * LANES as u32);
        if left.x >= 0.0 && right.x <= right_side(strip) {
            self.queue.push(Piece::new(strip, [left, right], signed_level));
            return;
        }
        let slope = (right.y - left.y) / (right.x - left.x);
        let point_at = |x: f64| Point::new(x, min(max(left.y + (x - left.x) * slope, 0.0), height));
        while x < end {
            let next_x = min(right_side(strip), end);
            self.queue.push(Piece::new(strip, [point_at(x), point_at(next_x)], signed_level));
            x = next_x;
            strip += 1;
        }
    }

    /// Adds a horizontal edge along the band's top, from `x` rightwards without end. The edge adds
    /// `signed_level`, which is ±255, to each pixel that lies wholly below it.
    ///
    /// Such an edge starts wherever a contour crosses the top. A contour crosses as often upwards as
    /// downwards, so these edges cancel beyond the last crossing. What remains, drawn as = below, stands for
    /// all of the contour that lies above the band. A crossing to the left of the region still counts, from x
    /// = 0.
    ///
    /// ```text
    ///            .-----.
    ///           /       \
    ///   top ---+=========-------    +255 from the first crossing, and −255 from the second
    ///         /###########\
    /// ```
    #[inline(always)]
    fn close_top<S: Simd>(&mut self, simd: S, x: f64, signed_level: f32) {
        let x = min(max(x, 0.0), self.width as f64);
        let index = x as usize / LANES;
        let Some(strip) = self.strips.get_mut(index) else { return };
        // The backdrop counts for the whole strip, so the part of each column that is left of `x` is taken off.
        let x_in_strip = f32x8::splat(simd, (x - (index * LANES) as f64) as f32);
        let left_of_x = max_lanes(x_in_strip - f32x8::load_array(simd, LEFT_SIDES), f32x8::splat(simd, 0.0));
        let excess = min_lanes(left_of_x, f32x8::splat(simd, 1.0)) * signed_level;
        (f32x8::load_array(simd, strip.deltas[0]) - excess).store_slice(&mut strip.deltas[0]);
        strip.backdrop_delta += signed_level;
        strip.has_deltas = true;
    }

    #[inline(always)]
    fn add_queued_pieces<S: Simd>(&mut self, simd: S) {
        for piece in self.queue.drain(..) {
            self.strips[piece.strip as usize].add(simd, &piece);
        }
    }

    /// Sums the deltas down each column into `out`, and clears them for the next band.
    #[inline(always)]
    fn sum_columns<S: Simd>(&mut self, simd: S, out: &mut [u8]) {
        const RUN_WIDTH: usize = LANES * STRIPS_PER_RUN;
        let zero = f32x8::splat(simd, 0.0);
        let runs = self.strips.as_chunks_mut::<STRIPS_PER_RUN>().0;
        // The backdrop is the level from which a strip's columns start. It is summed from left to right.
        let mut backdrop = 0.0;
        for (x, strips) in (0..).step_by(RUN_WIDTH).zip(runs) {
            let mut sums = [zero; STRIPS_PER_RUN];
            let mut has_deltas = false;
            for (sum, strip) in sums.iter_mut().zip(&mut *strips) {
                backdrop += std::mem::take(&mut strip.backdrop_delta);
                has_deltas |= std::mem::take(&mut strip.has_deltas);
                *sum += backdrop;
                // The loop below clears each row as it reads it, but never reaches the spare rows.
                strip.deltas[BAND_ROWS..].fill([0.0; LANES]);
            }
            // A run that no edge touches has these levels in every row.
            let mut levels = to_levels(sums);
            for (row, out_row) in (0..BAND_ROWS).zip(out.chunks_exact_mut(self.width)) {
                if has_deltas {
                    for (sum, strip) in sums.iter_mut().zip(&mut *strips) {
                        *sum += f32x8::load_array(simd, std::mem::take(&mut strip.deltas[row]));
                    }
                    levels = to_levels(sums);
                }
                match out_row[x..].first_chunk_mut() {
                    Some(whole_run) => *whole_run = levels,
                    // The braces borrow a copy, so that `levels` itself can stay in a register.
                    None => out_row[x..].copy_from_slice(&{ levels }[..self.width - x]),
                }
            }
            // The region's last band may be short, and then the loop above has not cleared every row.
            if out.len() < BAND_ROWS * self.width {
                strips.fill(Strip::CLEAR);
            }
        }
    }
}

/// The part of an edge that lies in one strip of one band. Lengths are in pixels.
struct Piece {
    /// The index of the strip.
    strip: u32,
    /// The rows of the band that the piece touches.
    rows: Range<u32>,
    /// The x of the piece's left end, from the strip's left side.
    left: f32,
    /// The x of the piece's right end, from the strip's left side.
    right: f32,
    /// How far the bottom of the first of `rows` lies below the left end. It is negative if the piece rises
    /// to the right from a lower row.
    depth: f32,
    /// The change in y for each pixel to the right.
    slope: f32,
    /// What the piece adds to a pixel that lies wholly below it: 255 if its edge runs right, or else −255.
    signed_level: f32,
    /// The factor of b² in the formula, in levels: `signed_level / (2 · |slope|)`.
    triangle_scale: f32,
}

impl Piece {
    /// The two ends are measured from the band's top left corner.
    #[inline(always)]
    fn new(strip: u32, [left, right]: [Point; 2], signed_level: f32) -> Self {
        let strip_x = f64::from(strip * LANES as u32);
        let first_row = floor_of(min(left.y, right.y));
        let (dx, dy) = ((right.x - left.x) as f32, (right.y - left.y) as f32);
        Self {
            strip,
            rows: first_row..floor_of(max(left.y, right.y)) + 1,
            left: (left.x - strip_x) as f32,
            right: (right.x - strip_x) as f32,
            depth: (f64::from(first_row + 1) - left.y) as f32,
            slope: dy / max(dx, MIN_EDGE_WIDTH as f32),
            signed_level,
            triangle_scale: signed_level * dx / max(2.0 * dy.abs(), MIN_EDGE_WIDTH as f32),
        }
    }
}

/// Eight columns of one band.
#[derive(Clone)]
#[repr(align(32))]
struct Strip {
    /// For each row, how many levels more each column has than in the row above. A piece's last step and its
    /// closing delta may fall below the band, in spare rows that are never summed.
    deltas: [[f32; LANES]; BAND_ROWS + ROWS_PER_STEP + 1],
    /// How many levels the edges along the band's top add to this strip and to every strip on its right.
    backdrop_delta: f32,
    /// Whether anything has been written to `deltas`.
    has_deltas: bool,
}

impl Strip {
    const CLEAR: Self = Self { deltas: [[0.0; LANES]; _], backdrop_delta: 0.0, has_deltas: false };

    /// Adds a piece's deltas by the formula at the top of this file. Each lane is one column.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, piece: &Piece) {
        let splat = |value: f32| f32x8::splat(simd, value);
        // In each column the piece runs from `from` to `to`. The two are equal in a column that it misses.
        let clamp_to_piece = |x: f32x8<S>| min_lanes(max_lanes(x, splat(piece.left)), splat(piece.right));
        let left_sides = f32x8::load_array(simd, LEFT_SIDES);
        let (from, to) = (clamp_to_piece(left_sides), clamp_to_piece(left_sides + 1.0));
        // `height`, `full_cover` and `depth` are h, ±255 · w and d in the formula. `top` is the y of the
        // piece's highest point in each column, from the piece's left end.
        let height = (to - from) * piece.slope.abs();
        let full_cover = (to - from) * piece.signed_level;
        let top = min_lanes((from - piece.left) * piece.slope, (to - piece.left) * piece.slope);
        let mut depth = splat(piece.depth) - top;

        // These two hold the previous row's A and cover, in signed levels. In the loop, `beside` is b.
        let mut area_above = splat(0.0);
        let mut cover_above = splat(0.0);
        let mut row = piece.rows.start as usize;
        while row < piece.rows.end as usize {
            for deltas in &mut self.deltas[row..][..ROWS_PER_STEP] {
                let below_top = max_lanes(depth, splat(0.0));
                let beside = min_lanes(below_top, height);
                let area = beside * beside * piece.triangle_scale + (below_top - beside) * full_cover;
                let cover = area - area_above;
                (f32x8::load_array(simd, *deltas) + (cover - cover_above)).store_slice(deltas);
                depth += 1.0;
                area_above = area;
                cover_above = cover;
            }
            row += ROWS_PER_STEP;
        }
        // This row lies wholly below the piece, so one last delta brings the cover to its final value.
        let deltas = &mut self.deltas[row];
        (f32x8::load_array(simd, *deltas) + (full_cover - cover_above)).store_slice(deltas);
        self.has_deltas = true;
    }
}
