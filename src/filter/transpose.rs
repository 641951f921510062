//! Swaps a picture's x and y.
//!
//! The picture is cut into squares of 8 × 8 pixels, whose rows are one vector each. Interleaving the upper four rows with
//! the lower four moves one bit of each pixel's row number to its column number, and one back. Three such rounds
//! therefore transpose a square.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::cpu::simd::{level, load_pixels, store_pixels};
use crate::picture::{Canvas, Patch};

const SIDE: usize = 8;
/// This many columns are turned into rows together, so that each line of the cache is read once.
const COLUMNS_AT_ONCE: usize = 16;

pub(super) fn transposed(pixels: &Patch) -> Patch {
    let whole = pixels.region;
    let mut canvas = Canvas::dirty(whole.transpose(), pixels.picture.known_opaque());
    let write_rows = |(): &mut (), first_column: i32, out: &mut [&mut [[u8; 4]]]| {
        let source = &pixels.picture.pixmap().data().as_chunks().0[(first_column - whole.x0) as usize..];
        fearless_simd::dispatch!(level(), simd => write_columns(simd, source, whole.width(), out));
    };
    canvas.for_row_groups::<COLUMNS_AT_ONCE, _>(whole.transpose(), || (), write_rows);
    canvas.finish()
}

/// Fills each row of `out` with one of the first columns of `source`, whose rows are `stride` pixels apart.
#[inline(always)]
fn write_columns<S: Simd>(simd: S, source: &[[u8; 4]], stride: usize, out: &mut [&mut [[u8; 4]]]) {
    let height = out[0].len();
    let height_of_squares = if out.len() == COLUMNS_AT_ONCE { height - height % SIDE } else { 0 };
    for top in (0..height_of_squares).step_by(SIDE) {
        for (left, out) in (0..).step_by(SIDE).zip(out.as_chunks_mut::<SIDE>().0) {
            let mut rows = [u32x8::splat(simd, 0); SIDE];
            for (y, row) in rows.iter_mut().enumerate() {
                *row = load_pixels(simd, &source[(top + y) * stride + left..].as_chunks().0[0]);
            }
            for _ in 0..SIDE.ilog2() {
                let before = rows;
                for upper in 0..SIDE / 2 {
                    (rows[2 * upper], rows[2 * upper + 1]) =
                        before[upper].interleave(before[upper + SIDE / 2]);
                }
            }
            for (out, row) in out.iter_mut().zip(rows) {
                store_pixels(row, &mut out[top..].as_chunks_mut().0[0]);
            }
        }
    }
    for (x, out) in out.iter_mut().enumerate() {
        for y in height_of_squares..height {
            out[y] = source[y * stride + x];
        }
    }
}
