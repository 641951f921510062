//! The exact area that a shape covers in each pixel.
//!
//! Each edge adds to the cells that it crosses how much it changes the coverage from there downwards, and a
//! running sum down each column gives the area. Both steps take eight columns at once, and upright edges, of
//! which letters have many, change nothing.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use kurbo::Line;

use super::outline::Edges;
use super::plane::Coverage;
use crate::cpu::simd::{floor_of, level, max, max_lanes, min, min_lanes, to_levels};
use crate::cpu::threads::for_bands;
use crate::geometry::{Point, Region, Vec2};

const BAND: usize = 32;
const LANES: usize = 8;
/// Strips are summed so many at a time.
const STRIPS_A_RUN: usize = 4;
/// Rows that are changed in one step. Most edges of a flattened curve need no more, so the loop is predictable.
const STEP: usize = 3;
/// Pieces that wait to be added. So many stay in the cache.
const MAX_PIECES: usize = 512;
/// A narrower edge changes no level, and its slope might overflow.
const NARROWEST: f64 = 1e-6;
const LEFT_SIDES: [f32; LANES] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0];

pub(crate) fn fill(edges: &Edges, region: Region) -> Coverage {
    let mut coverage = Coverage::dirty(region);
    if region.is_empty() {
        return coverage;
    }
    // An edge that is a rounding error from a band is given to it, and the band decides.
    let (width, bands) = (region.width(), edges.in_bands::<BAND>(region, 1e-5));
    let (corner, state) = (region.rect().origin(), || Cells::new(width));
    for_bands(coverage.samples_mut(), width, BAND, state, |cells, first, band| {
        let (corner, height) = (Vec2::new(corner.x, corner.y + first as f64), (band.len() / width) as f64);
        fearless_simd::dispatch!(level(), simd => {
            for run in &bands[first / BAND] {
                for &line in *run {
                    cells.add_edge(simd, line - corner, height);
                    if cells.pieces.len() >= MAX_PIECES {
                        cells.add_pieces(simd);
                    }
                }
            }
            cells.add_pieces(simd);
            cells.drain(simd, band);
        });
    });
    coverage
}

/// Eight columns of one band.
#[derive(Clone)]
#[repr(align(32))]
struct Strip {
    /// In levels. An edge's last step may run on below the band.
    changes: [[f32; LANES]; BAND + STEP + 1],
    /// What its top row and those of all the strips to its right start from.
    winding: f32,
    is_crossed: bool,
}

impl Strip {
    const CLEAR: Self = Self { changes: [[0.0; LANES]; _], winding: 0.0, is_crossed: false };

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, piece: &Piece) {
        let splat = |value: f32| f32x8::splat(simd, value);
        let on_edge = |sides: f32x8<S>| min_lanes(max_lanes(sides, splat(piece.left)), splat(piece.right));
        let sides = f32x8::load_array(simd, LEFT_SIDES);
        let (from, to) = (on_edge(sides), on_edge(sides + 1.0));
        let (height, weight) = ((to - from) * piece.slope.abs(), (to - from) * piece.level);
        // How far the bottom of the row lies below the edge's top in each column, and the area between the two.
        let mut depth = splat(piece.depth)
            - min_lanes((from - piece.left) * piece.slope, (to - piece.left) * piece.slope);
        let (mut area_above, mut cover_above, mut row) = (splat(0.0), splat(0.0), piece.rows.start as usize);
        while row < piece.rows.end as usize {
            for changes in &mut self.changes[row..][..STEP] {
                let below = max_lanes(depth, splat(0.0));
                let beside = min_lanes(below, height);
                let area = beside * beside * piece.curvature + (below - beside) * weight;
                let cover = area - area_above;
                (f32x8::load_array(simd, *changes) + (cover - cover_above)).store_slice(changes);
                (depth, area_above, cover_above) = (depth + 1.0, area, cover);
            }
            row += STEP;
        }
        let changes = &mut self.changes[row];
        (f32x8::load_array(simd, *changes) + (weight - cover_above)).store_slice(changes);
        self.is_crossed = true;
    }
}

/// The part of an edge that lies in one strip.
struct Piece {
    strip: u32,
    rows: Range<u32>,
    /// From the strip's left side.
    left: f32,
    right: f32,
    /// From its left end down to the bottom of its first row.
    depth: f32,
    slope: f32,
    /// What it adds below itself, and that over twice its slope.
    level: f32,
    curvature: f32,
}

impl Piece {
    #[inline(always)]
    fn new(strip: u32, [left, right]: [Point; 2], level: f32) -> Self {
        let (side, top) = (f64::from(strip * LANES as u32), floor_of(min(left.y, right.y)));
        let (run, rise) = ((right.x - left.x) as f32, (right.y - left.y) as f32);
        Self {
            strip,
            rows: top..floor_of(max(left.y, right.y)) + 1,
            left: (left.x - side) as f32,
            right: (right.x - side) as f32,
            depth: (f64::from(top + 1) - left.y) as f32,
            slope: rise / max(run, NARROWEST as f32),
            level,
            curvature: level * run / max(2.0 * rise.abs(), NARROWEST as f32),
        }
    }
}

/// The changes of coverage in one band.
struct Cells {
    width: usize,
    strips: Vec<Strip>,
    /// They are listed first and added later, which lets the processor work on several at once.
    pieces: Vec<Piece>,
}

impl Cells {
    fn new(width: usize) -> Self {
        Self {
            width,
            strips: vec![Strip::CLEAR; width.div_ceil(LANES).next_multiple_of(STRIPS_A_RUN)],
            pieces: Vec::new(),
        }
    }

    /// `line` is measured from the band's corner.
    #[inline(always)]
    fn add_edge<S: Simd>(&mut self, simd: S, Line { mut p0, mut p1 }: Line, height: f64) {
        let (top, bottom) = (min(p0.y, p1.y), max(p0.y, p1.y));
        if top < 0.0 || bottom > height {
            if bottom < 0.0 || top >= height {
                return;
            }
            let (start, run) = (p0, (p1.x - p0.x) / (p1.y - p0.y));
            let cut = |end: Point| match end.y.clamp(0.0, height) {
                y if y == end.y => end,
                y => Point::new(start.x + (y - start.y) * run, y),
            };
            (p0, p1) = (cut(p0), cut(p1));
            if top < 0.0 {
                let (x, level) = if start.y < 0.0 { (p0.x, -255.0) } else { (p1.x, 255.0) };
                self.close_top(simd, x, level);
            }
        }
        let (left, right, level) = if p0.x < p1.x { (p0, p1, 255.0) } else { (p1, p0, -255.0) };
        let (mut x, end) = (max(left.x, 0.0), min(right.x, self.width as f64));
        if end - x < NARROWEST {
            return;
        }
        let mut strip = floor_of(x) / LANES as u32;
        if left.x >= 0.0 && right.x <= f64::from((strip + 1) * LANES as u32) {
            return self.pieces.push(Piece::new(strip, [left, right], level));
        }
        let slope = (right.y - left.y) / (right.x - left.x);
        let at = |x: f64| Point::new(x, min(max(left.y + (x - left.x) * slope, 0.0), height));
        while x < end {
            let next = min(f64::from((strip + 1) * LANES as u32), end);
            self.pieces.push(Piece::new(strip, [at(x), at(next)], level));
            (x, strip) = (next, strip + 1);
        }
    }

    #[inline(always)]
    fn add_pieces<S: Simd>(&mut self, simd: S) {
        for piece in self.pieces.drain(..) {
            self.strips[piece.strip as usize].add(simd, &piece);
        }
    }

    /// Where an edge comes in from above, runs one along the band's top from `x` rightwards without end.
    #[inline(always)]
    fn close_top<S: Simd>(&mut self, simd: S, x: f64, level: f32) {
        let x = min(max(x, 0.0), self.width as f64);
        let index = x as usize / LANES;
        if let Some(strip) = self.strips.get_mut(index) {
            let before = f32x8::splat(simd, (x - (index * LANES) as f64) as f32);
            let before = max_lanes(before - f32x8::load_array(simd, LEFT_SIDES), f32x8::splat(simd, 0.0));
            let missed = min_lanes(before, f32x8::splat(simd, 1.0)) * level;
            (f32x8::load_array(simd, strip.changes[0]) - missed).store_slice(&mut strip.changes[0]);
            (strip.winding, strip.is_crossed) = (strip.winding + level, true);
        }
    }

    /// Sums the band into `out`, and leaves its cells clear for the next one.
    #[inline(always)]
    fn drain<S: Simd>(&mut self, simd: S, out: &mut [u8]) {
        const RUN: usize = LANES * STRIPS_A_RUN;
        let (mut winding, zero) = (0.0, f32x8::splat(simd, 0.0));
        for (x, strips) in (0..).step_by(RUN).zip(self.strips.as_chunks_mut::<STRIPS_A_RUN>().0) {
            let (mut sums, mut is_crossed) = ([zero; STRIPS_A_RUN], false);
            for (sum, strip) in sums.iter_mut().zip(&mut *strips) {
                winding += std::mem::take(&mut strip.winding);
                is_crossed |= std::mem::take(&mut strip.is_crossed);
                *sum += winding;
                strip.changes[BAND..].fill([0.0; LANES]);
            }
            let mut levels = to_levels(sums);
            for (row, out) in (0..BAND).zip(out.chunks_exact_mut(self.width)) {
                if is_crossed {
                    for (sum, strip) in sums.iter_mut().zip(&mut *strips) {
                        *sum += f32x8::load_array(simd, std::mem::take(&mut strip.changes[row]));
                    }
                    levels = to_levels(sums);
                }
                match out[x..].first_chunk_mut() {
                    Some(run) => *run = levels,
                    None => out[x..].copy_from_slice(&{ levels }[..self.width - x]),
                }
            }
            if out.len() < BAND * self.width {
                strips.fill(Strip::CLEAR);
            }
        }
    }
}
