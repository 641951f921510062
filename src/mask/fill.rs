//! The exact area that a shape covers in each pixel.
//!
//! Each edge adds to the cells that it crosses how much it changes the coverage from there rightwards, and
//! a running sum along the row gives the area. Only crossed cells are visited: between them the sum cannot
//! change, so the cost follows the outline's length.

use std::ops::Range;

use kurbo::Line;

use super::outline::Edges;
use super::plane::{Coverage, Sample};
use crate::cpu::simd::{max, min};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

const BAND: usize = 32;

pub(crate) fn fill(edges: &Edges, region: Region) -> Coverage {
    let mut coverage = Coverage::dirty(region);
    if region.is_empty() {
        return coverage;
    }
    let (width, height, corner) = (region.width(), region.height(), region.rect().origin().to_vec2());
    let band_count = height.div_ceil(BAND);
    let mut bands: Vec<_> =
        (0..band_count).map(|_| Vec::with_capacity(edges.lines().len() * 2 / band_count)).collect();
    let (right, floor) = (width as f64, height as f64);
    for line in edges.lines() {
        let (a, b) = (line.p0 - corner, line.p1 - corner);
        let (top, bottom) = if a.y < b.y { (a.y, b.y) } else { (b.y, a.y) };
        if top < bottom && top < floor && bottom > 0.0 && (a.x < right || b.x < right) {
            let band_of = |y: f64| (y as i32).clamp(0, height as i32 - 1) as usize / BAND;
            bands[band_of(top)..band_of(bottom) + 1].iter_mut().for_each(|band| band.push(line));
        }
    }
    for_bands(
        coverage.samples_mut(),
        width,
        BAND,
        || Cells::new(width),
        |cells, first, band| {
            let rows = first as i32..(first + band.len() / width) as i32;
            for &&line in &bands[first / BAND] {
                cells.add_edge(line - corner, &rows);
            }
            for (row, out) in band.chunks_exact_mut(width).enumerate() {
                cells.drain_row(row, out);
            }
        },
    );
    coverage
}

/// The changes of coverage in one band, with a bit for each cell that an edge crosses. An edge also changes
/// the cell after that.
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

    /// Adds a piece of an edge that spans `height`, and whose middle is that far across one cell.
    #[inline(always)]
    fn add(&mut self, cell: usize, height: f64, middle: f64) {
        let (changes, passed_on) = (&mut self.changes[cell..][..2], height * middle);
        changes[0] += (height - passed_on) as f32;
        changes[1] += passed_on as f32;
        self.crossed[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    fn add_edge(&mut self, line: Line, rows: &Range<i32>) {
        let (sign, top, bottom) =
            if line.p0.y < line.p1.y { (-1.0, line.p0, line.p1) } else { (1.0, line.p1, line.p0) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (mut y, end) = (max(top.y, rows.start.into()), min(bottom.y, rows.end.into()));
        let (mut x, row) = (top.x + (y - top.y) * slope, y as i32);
        let (mut row_start, mut row_end) = ((row - rows.start) as usize * self.stride, f64::from(row + 1));
        // Steep edges stay in one column for many rows.
        let (mut column, mut sides) = (0, [f64::NAN; 2]);
        while y < end {
            let next_y = min(row_end, end);
            let (next_x, height) = (top.x + (next_y - top.y) * slope, sign * (next_y - y));
            if sides[0] <= next_x && next_x <= sides[1] {
                self.add(row_start + column, height, (x + next_x) / 2.0 - sides[0]);
            } else {
                self.add_piece(row_start, min(x, next_x), max(x, next_x), height);
                let whole = next_x as i32;
                let left = if next_x >= 0.0 && next_x < self.width { f64::from(whole) } else { f64::NAN };
                (column, sides) = (whole as usize, [left, left + 1.0]);
            }
            (x, y, row_start, row_end) = (next_x, next_y, row_start + self.stride, row_end + 1.0);
        }
    }

    /// Adds the part of an edge that lies in one row, and there spans `height`.
    #[inline(always)]
    fn add_piece(&mut self, row_start: usize, left: f64, right: f64, height: f64) {
        if right <= 0.0 {
            return self.add(row_start, height, 0.0);
        }
        if left >= self.width {
            return;
        }
        let mut x = max(left, 0.0);
        let (mut cell, mut side) = (row_start + x as i32 as usize, f64::from(x as i32));
        if left >= 0.0 && right <= side + 1.0 {
            return self.add(cell, height, (left + right) / 2.0 - side);
        }
        let (rate, end) = (height / (right - left), min(right, self.width));
        if left < 0.0 {
            self.add(cell, rate * -left, 0.0);
        }
        while x < end {
            let next = min(side + 1.0, end);
            self.add(cell, rate * (next - x), (x + next) / 2.0 - side);
            (x, cell, side) = (next, cell + 1, side + 1.0);
        }
    }

    /// Sums one row into `out`, and leaves its cells clear for the next band.
    fn drain_row(&mut self, row: usize, out: &mut [u8]) {
        let changes = &mut self.changes[row * self.stride..][..self.stride];
        let crossed = &mut self.crossed[row * self.stride / 64..][..self.stride / 64];
        let (mut sum, mut level, mut done, mut carried) = (0.0, 0, 0, 0);
        out.fill(0);
        for (word, bits) in crossed.iter_mut().enumerate() {
            let own = std::mem::take(bits);
            let mut bits = own | own << 1 | std::mem::replace(&mut carried, own >> 63);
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
