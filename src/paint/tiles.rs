//! A picture repeated over a region, and filtered across its joints.

use crate::budget::{self, rates};
use crate::geometry::{Affine, Point, Region};
use crate::picture::{Canvas, Patch, Picture, shift_only};

/// `to_canvas` places one tile.
pub(super) fn repeated(tile: &Picture, to_canvas: Affine, region: Region) -> Patch {
    let (size, to_tile) = (tile.region().rect().size(), to_canvas.inverse());
    let wrapped = |place: i64, length: u32| place.rem_euclid(length.into()) as usize;
    let shift = shift_only(size, to_canvas, Some(size.to_rect()), region);
    if shift.is_none() {
        budget::charge(rates::TILED_PIXEL * region.area());
    }
    let write = |y: i32, row: &mut [[u8; 4]]| {
        if let Some((left, top)) = shift {
            let source = tile.row(wrapped((y - top).into(), tile.height()));
            let pixels = source.iter().cycle().skip(wrapped((region.x0 - left).into(), tile.width()));
            return row.iter_mut().zip(pixels).for_each(|(out, pixel)| *out = *pixel);
        }
        for (x, out) in (region.x0..).zip(row) {
            let point = to_tile * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            // In 256ths of a pixel, from the middle of the first.
            let [u, v] = [point.x, point.y].map(|place| (place * 256.0 - 127.5).floor() as i64);
            let columns = [0, 1].map(|next| wrapped((u >> 8) + next, tile.width()));
            let [above, below] = [0, 1].map(|next| tile.row(wrapped((v >> 8) + next, tile.height())));
            let mix =
                |from: u32, to: u32, part: i64| from * (256 - (part & 255) as u32) + to * (part & 255) as u32;
            *out = std::array::from_fn(|c| {
                let along = |row: &[[u8; 4]]| mix(row[columns[0]][c].into(), row[columns[1]][c].into(), u);
                ((mix(along(above), along(below), v) + (1 << 15)) >> 16) as u8
            });
        }
    };
    Canvas::from_rows(region, tile.known_opaque(), write).finish()
}
