//! Parallel rays that lie side by side: a few cells to a pixel, of which some are split.

use std::ops::Range;

/// The number of cells in a pixel.
pub(super) const CELLS: usize = 2;
/// The places in a cell at which it may be split.
const STEPS: usize = u32::BITS as usize;
const STEP: f64 = 1.0 / (CELLS * STEPS) as f64;

pub(super) struct Rays {
    /// In steps, where each ray starts, and then where the last one ends.
    sides: Vec<u32>,
    /// Each cell's first ray, and then the number of rays.
    firsts: Vec<u32>,
}

impl Rays {
    /// They span so many pixels from 0, and part at each of `splits`.
    pub fn new(pixels: usize, splits: &[f64]) -> Self {
        let mut starts = vec![1u32; pixels * CELLS];
        for step in splits.iter().map(|place| (place / STEP + 0.5) as usize) {
            starts.get_mut(step / STEPS).into_iter().for_each(|starts| *starts |= 1 << (step % STEPS));
        }
        let (mut sides, mut firsts) = (Vec::new(), Vec::with_capacity(starts.len() + 1));
        for (cell, mut starts) in (0..).zip(starts) {
            firsts.push(sides.len() as u32);
            while starts != 0 {
                sides.push(cell * STEPS as u32 + starts.trailing_zeros());
                starts &= starts - 1;
            }
        }
        firsts.push(sides.len() as u32);
        sides.push((pixels * CELLS * STEPS) as u32);
        Self { sides, firsts }
    }

    pub fn count(&self) -> usize {
        self.sides.len() - 1
    }

    pub fn cell_count(&self) -> usize {
        self.firsts.len() - 1
    }

    #[inline(always)]
    pub fn cell_of(&self, ray: usize) -> usize {
        self.sides[ray] as usize / STEPS
    }

    #[inline(always)]
    pub fn in_cell(&self, cell: usize) -> Range<usize> {
        self.firsts[cell] as usize..self.firsts[cell + 1] as usize
    }

    #[inline(always)]
    pub fn middle(&self, ray: usize) -> f64 {
        f64::from(self.sides[ray] + self.sides[ray + 1]) * (STEP / 2.0)
    }

    #[inline(always)]
    pub fn width(&self, ray: usize) -> f32 {
        (self.sides[ray + 1] - self.sides[ray]) as f32 * STEP as f32
    }

    /// Those whose middles lie between two places. Two ranges that meet share none.
    pub fn between(&self, a: f64, b: f64) -> Range<usize> {
        let first_past = |place: f64| {
            let mut ray = self.firsts[((place * CELLS as f64) as usize).min(self.cell_count())] as usize;
            while ray < self.count() && self.middle(ray) < place {
                ray += 1;
            }
            ray
        };
        if a < b { first_past(a)..first_past(b) } else { first_past(b)..first_past(a) }
    }
}
