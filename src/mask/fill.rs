//! The exact area that a shape covers in each pixel.
//!
//! Each edge adds to the cells that it crosses how much it changes the coverage from there rightwards, and
//! a running sum along the row gives the area. Only crossed cells are visited: between them the sum cannot
//! change, so the cost follows the outline's length.

use kurbo::Line;

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

const BAND: usize = 32;

pub(crate) fn fill(edges: &Edges, region: Region) -> Coverage {
    let mut coverage = Coverage::dirty(region);
    let (width, height, corner) = (region.width(), region.height(), region.rect().origin().to_vec2());
    let mut bands = vec![Vec::new(); height.div_ceil(BAND)];
    for line in edges.lines() {
        let line = *line - corner;
        let (top, bottom) = (line.p0.y.min(line.p1.y).max(0.0), line.p0.y.max(line.p1.y).min(height as f64));
        if top < bottom && line.p0.x.min(line.p1.x) < width as f64 {
            let last = (bottom as usize).min(height - 1) / BAND;
            bands[top as usize / BAND..=last].iter_mut().for_each(|band| band.push(line));
        }
    }
    for_bands(
        coverage.samples_mut(),
        width,
        BAND,
        || Cells::new(width),
        |cells, first, band| {
            for &line in &bands[first / BAND] {
                cells.add_edge(line, first, first + band.len() / width);
            }
            for (row, out) in band.chunks_exact_mut(width).enumerate() {
                cells.drain_row(row, out);
            }
        },
    );
    coverage
}

/// The changes of coverage in one band, with a bit for each cell that has any.
struct Cells {
    width: f64,
    stride: usize,
    changes: Vec<f32>,
    crossed: Vec<u64>,
}

impl Cells {
    fn new(width: usize) -> Self {
        let stride = (width + 2).next_multiple_of(64);
        Self {
            width: width as f64,
            stride,
            changes: vec![0.0; stride * BAND],
            crossed: vec![0; stride * BAND / 64],
        }
    }

    #[inline(always)]
    fn add(&mut self, cell: usize, change: f64) {
        self.changes[cell] += change as f32;
        self.crossed[cell / 64] |= 1 << (cell % 64);
    }

    fn add_edge(&mut self, line: Line, first_row: usize, end_row: usize) {
        let (sign, top, bottom) =
            if line.p0.y < line.p1.y { (-1.0, line.p0, line.p1) } else { (1.0, line.p1, line.p0) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (mut y, end) = (top.y.max(first_row as f64), bottom.y.min(end_row as f64));
        let (mut x, mut row) = (top.x + (y - top.y) * slope, y as i32);
        while y < end {
            let row_end = f64::from(row + 1);
            let next_y = if row_end < end { row_end } else { end };
            let next_x = top.x + (next_y - top.y) * slope;
            let (left, right) = if x < next_x { (x, next_x) } else { (next_x, x) };
            self.add_piece((row as usize - first_row) * self.stride, left, right, sign * (next_y - y));
            (x, y, row) = (next_x, next_y, row + 1);
        }
    }

    /// Adds the part of an edge that lies in one row, and there spans `height`.
    #[inline(always)]
    fn add_piece(&mut self, row_start: usize, left: f64, right: f64, height: f64) {
        if right <= 0.0 {
            return self.add(row_start, height);
        }
        if left >= self.width {
            return;
        }
        let mut column = (left as i32).max(0);
        if left >= 0.0 && right <= f64::from(column + 1) {
            let middle = (left + right) / 2.0 - f64::from(column);
            self.add(row_start + column as usize, height * (1.0 - middle));
            return self.add(row_start + column as usize + 1, height * middle);
        }
        let (rate, end) = (height / (right - left), right.min(self.width));
        let mut x = left.max(0.0);
        let mut carried = rate * (x - left);
        while x < end {
            let next = f64::from(column + 1).min(end);
            let (part, middle) = (rate * (next - x), (x + next) / 2.0 - f64::from(column));
            self.add(row_start + column as usize, carried + part * (1.0 - middle));
            (carried, x, column) = (part * middle, next, column + 1);
        }
        self.add(row_start + column as usize, carried);
    }

    /// Sums one row into `out`, and leaves its cells clear for the next band.
    fn drain_row(&mut self, row: usize, out: &mut [u8]) {
        let changes = &mut self.changes[row * self.stride..][..self.stride];
        let crossed = &mut self.crossed[row * self.stride / 64..][..self.stride / 64];
        let (mut sum, mut level, mut done) = (0.0, 0, 0);
        out.fill(0);
        for (word, bits) in crossed.iter_mut().enumerate() {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let x = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                sum += std::mem::take(&mut changes[x]);
                if x < out.len() {
                    if level != 0 && done < x {
                        out[done..x].fill(level);
                    }
                    level = u8::from_float(sum * 255.0);
                    (out[x], done) = (level, x + 1);
                }
            }
        }
        if level != 0 {
            out[done..].fill(level);
        }
    }
}
