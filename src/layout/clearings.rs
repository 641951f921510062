//! Finds the *clearings* of a box: the largest upright rectangles in it that no obstacle enters.
//!
//! This is the maximal empty rectangle problem, solved on a grid whose rows are the bits of one integer each. The AND of
//! some neighbouring rows has a bit for each column that is free all the way down them, and its longest run of bits is
//! the widest clearing there:
//!
//! ```text
//!   1 1 1 1 1 1 1 1      ┌───────────────┐
//!   1 1 1 1 1 0 0 1      ├ ─ ─ ─ ┬───────┘     one clearing is wide and low,
//!   1 1 1 1 0 0 0 0      │       │             and another narrow and tall
//!   1 1 1 1 0 0 0 0      └───────┘
//! ```
//!
//! Only the Pareto front is kept: the clearings that no other beats in both width and height. A cell is taken if an
//! obstacle touches it, so a clearing's side stops short of an obstacle by at most one cell.

use crate::geometry::{Rect, Region, rect_to_rect};

/// The grid has this many cells a side.
const CELLS: usize = u128::BITS as usize;

/// Lists the clearings in `area`, tallest first. Of two equal ones, the higher or else the left one is listed.
pub(super) fn clearings(area: Rect, obstacles: impl Iterator<Item = Rect>) -> Vec<Rect> {
    let grid = Region::sized(CELLS as u32, CELLS as u32);
    let to_grid = rect_to_rect(area, grid.rect());
    let mut free = [u128::MAX; CELLS];
    for obstacle in obstacles {
        let cells = Region::around_denoised(to_grid.transform_rect_bbox(obstacle)).intersect(grid);
        for y in cells.rows() {
            free[y as usize] &= !(u128::MAX >> (CELLS - cells.width()) << cells.x0);
        }
    }

    // This has the widest clearing of each height, from 1 up.
    let mut widest = [Region::EMPTY; CELLS];
    for top in 0..CELLS {
        let mut columns = u128::MAX;
        for (bottom, best) in (top..CELLS).zip(&mut widest) {
            columns &= free[bottom];
            let (left, width) = longest_run(columns);
            if width as usize > best.width() {
                *best = Region::new(left as i32, top as i32, (left + width) as i32, bottom as i32 + 1);
            }
        }
    }

    let from_grid = rect_to_rect(grid.rect(), area);
    let mut front = Vec::new();
    let mut width_to_beat = 0;
    for clearing in widest.into_iter().rev() {
        if clearing.width() > width_to_beat {
            width_to_beat = clearing.width();
            front.push(from_grid.transform_rect_bbox(clearing.rect()));
        }
    }
    front
}

/// Returns the lowest bit and the length of the first longest run of ones.
fn longest_run(mut bits: u128) -> (u32, u32) {
    let mut longest = (0, 0);
    while bits != 0 {
        let start = bits.trailing_zeros();
        let length = (bits >> start).trailing_ones();
        if length > longest.1 {
            longest = (start, length);
        }
        // Adding the run's lowest bit carries through the run, and so clears it.
        bits &= bits.wrapping_add(1 << start);
    }
    longest
}
