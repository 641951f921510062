//! Where the rays lie, across the light.
//!
//! Each pixel's width holds two *cells*. A cell is one ray, unless it is split into several narrower ones.
//!
//! ```text
//!   pixels  |           0           |           1           |
//!   cells   |     0     |     1     |     2     |     3     |
//!   rays    |     0     | 1 |   2   |     3     | 4 |5|  6  |
//! ```

use std::ops::Range;

pub(super) const CELLS_PER_PIXEL: usize = 2;
/// A cell may be split at this many evenly spaced places, so that its splits are the bits of one word.
const STEPS_PER_CELL: usize = u32::BITS as usize;
/// The width of one step, in pixels.
const STEP: f64 = 1.0 / (CELLS_PER_PIXEL * STEPS_PER_CELL) as f64;

/// Rays that lie side by side with no gaps. A *place* is a distance in pixels from the first ray's left side.
pub(super) struct Rays {
    /// The left side of each ray, and then the right side of the last one, in steps.
    sides: Vec<u32>,
    /// The index of each cell's first ray, and then the number of rays.
    first_in_cell: Vec<u32>,
}

impl Rays {
    /// Makes rays that span `pixels`, with a side at the step nearest to each place in `splits`.
    pub fn new(pixels: usize, splits: &[f64]) -> Self {
        // Each cell has a bit for each step at which a ray starts. One always starts at the cell's left side.
        let mut starts_by_cell = vec![1u32; pixels * CELLS_PER_PIXEL];
        for place in splits {
            let step = (place / STEP + 0.5) as usize;
            if let Some(starts) = starts_by_cell.get_mut(step / STEPS_PER_CELL) {
                *starts |= 1 << (step % STEPS_PER_CELL);
            }
        }
        let mut sides = Vec::new();
        let mut first_in_cell = Vec::with_capacity(starts_by_cell.len() + 1);
        for (cell, mut starts) in (0..).zip(starts_by_cell) {
            first_in_cell.push(sides.len() as u32);
            while starts != 0 {
                sides.push(cell * STEPS_PER_CELL as u32 + starts.trailing_zeros());
                starts &= starts - 1;
            }
        }
        first_in_cell.push(sides.len() as u32);
        sides.push((pixels * CELLS_PER_PIXEL * STEPS_PER_CELL) as u32);
        Self { sides, first_in_cell }
    }

    pub fn count(&self) -> usize {
        self.sides.len() - 1
    }

    pub fn cell_count(&self) -> usize {
        self.first_in_cell.len() - 1
    }

    #[inline(always)]
    pub fn cell_of(&self, ray: usize) -> usize {
        self.sides[ray] as usize / STEPS_PER_CELL
    }

    /// Returns the rays that make up a cell.
    #[inline(always)]
    pub fn in_cell(&self, cell: usize) -> Range<usize> {
        self.first_in_cell[cell] as usize..self.first_in_cell[cell + 1] as usize
    }

    /// Returns the place of a ray's middle line.
    #[inline(always)]
    pub fn middle(&self, ray: usize) -> f64 {
        f64::from(self.sides[ray] + self.sides[ray + 1]) * (STEP / 2.0)
    }

    /// Returns a ray's width along a row, in pixels.
    #[inline(always)]
    pub fn width(&self, ray: usize) -> f32 {
        (self.sides[ray + 1] - self.sides[ray]) as f32 * STEP as f32
    }

    /// Returns the rays whose middle lines lie between two places, in either order. The range is half open,
    /// so a ray that passes through a vertex crosses only one of the vertex's two edges.
    pub fn between(&self, a: f64, b: f64) -> Range<usize> {
        if a < b { self.first_from(a)..self.first_from(b) } else { self.first_from(b)..self.first_from(a) }
    }

    /// Returns the first ray whose middle line is at or after `place`.
    #[inline]
    fn first_from(&self, place: f64) -> usize {
        let cell = ((place * CELLS_PER_PIXEL as f64) as usize).min(self.cell_count());
        let mut ray = self.first_in_cell[cell] as usize;
        while ray < self.count() && self.middle(ray) < place {
            ray += 1;
        }
        ray
    }
}
