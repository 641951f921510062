//! Repeats a picture over a region, with bilinear filtering across the joints between its copies.

use crate::budget::{self, rates};
use crate::geometry::{Affine, Point, Region};
use crate::picture::{Canvas, Patch, Picture, shift_only};

/// Places in the tile are fixed-point numbers with this many bits of fraction.
const FRACTION_BITS: u32 = 8;
/// This is one pixel, in that fixed point.
const ONE: u32 = 1 << FRACTION_BITS;

/// Fills `region` with copies of a `tile`. `to_canvas` places one of them.
pub(super) fn repeated(tile: &Picture, to_canvas: Affine, region: Region) -> Patch {
    let size = tile.region().rect().size();
    let to_tile = to_canvas.inverse();
    let whole_shift = shift_only(size, to_canvas, Some(size.to_rect()), region);
    if whole_shift.is_none() {
        budget::charge(rates::TILED_PIXEL * region.area());
    }
    let write_row = |y: i32, row: &mut [[u8; 4]]| {
        if let Some((left, top)) = whole_shift {
            let source = tile.row(wrapped((y - top).into(), tile.height()));
            let pixels = source.iter().cycle().skip(wrapped((region.x0 - left).into(), tile.width()));
            row.iter_mut().zip(pixels).for_each(|(out, pixel)| *out = *pixel);
        } else {
            for (x, out) in (region.x0..).zip(row) {
                *out = bilinear(tile, to_tile * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
            }
        }
    };
    Canvas::from_rows(region, tile.known_opaque(), write_row).finish()
}

/// Gives the tile's own row or column for one that may lie in any copy.
#[inline]
fn wrapped(index: i64, length: u32) -> usize {
    index.rem_euclid(length.into()) as usize
}

/// Mixes the four pixels round a point of the endlessly repeated tile.
#[inline]
fn bilinear(tile: &Picture, point: Point) -> [u8; 4] {
    // These are measured from the centre of the first pixel, and rounded to the nearest step of the fixed point.
    let one = f64::from(ONE);
    let [u, v] = [point.x, point.y].map(|place| (place * one - (one / 2.0 - 0.5)).floor() as i64);
    let [left, right] = [0, 1].map(|next| wrapped((u >> FRACTION_BITS) + next, tile.width()));
    let [above, below] = [0, 1].map(|next| tile.row(wrapped((v >> FRACTION_BITS) + next, tile.height())));
    let mix = |from: u32, to: u32, place: i64| {
        let fraction = place as u32 % ONE;
        from * (ONE - fraction) + to * fraction
    };
    std::array::from_fn(|channel| {
        let along = |row: &[[u8; 4]]| mix(row[left][channel].into(), row[right][channel].into(), u);
        // Each of the two mixes has multiplied the level by `ONE`.
        ((mix(along(above), along(below), v) + ONE * ONE / 2) / (ONE * ONE)) as u8
    })
}
