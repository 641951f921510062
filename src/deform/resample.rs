//! Drawing a picture through a warp or perspective.
//!
//! The method is inverse mapping with supersampling. A pixel of the canvas covers about a parallelogram of
//! the picture, whose sides are the steps to where the next pixel across and the next one down land. The
//! pixel is the mean of a grid of bilinear samples over that parallelogram, with about one sample for each of
//! the picture's pixels.
//!
//! ```text
//!       canvas             picture
//!       +---+            +--------+
//!       | · |    ->     / · · · · /
//!       +---+          / · · · · /
//!                     +---------+
//! ```

use tiny_skia::SpreadMode;

use super::inverse::Inverse;
use crate::budget::{self, rates};
use crate::geometry::{Affine, Point, Region, Vec2};
use crate::mask::Sample;
use crate::picture::{Canvas, Picture};

/// A pixel takes at most this many samples each way. A picture that shrinks by more than this factor may alias.
const MAX_TAPS: f64 = 6.0;

/// Returns the pixels of `region`. `inverse` and then `to_picture` take the canvas to the picture's own
/// pixels. Beyond its border the picture is repeated or mirrored as `spread` says, and `Pad` means that it is
/// transparent there.
pub(crate) fn resample(
    picture: &Picture,
    inverse: &Inverse,
    to_picture: Affine,
    spread: SpreadMode,
    region: Region,
) -> Canvas {
    // Each pixel of the picture is read about once, however small the picture is made.
    let taps = picture.region().rect().area().min(MAX_TAPS * MAX_TAPS * region.rect().area());
    budget::charge(rates::RESAMPLED_PIXEL * region.area() + rates::RESAMPLED_TAP * taps);
    let source = |x: f64, y: f64| to_picture * inverse.apply(Point::new(x, y));
    Canvas::from_rows(region, false, |y, row| {
        let y = f64::from(y) + 0.5;
        let mut next = source(f64::from(region.x0) + 0.5, y);
        for (x, pixel) in (region.x0..).map(|x| f64::from(x) + 0.5).zip(row) {
            let centre = std::mem::replace(&mut next, source(x + 1.0, y));
            let (across, down) = (next - centre, source(x, y + 1.0) - centre);
            let [columns, rows] = [across, down].map(tap_count);
            let mut sum = [0.0; 4];
            for j in 0..rows {
                for i in 0..columns {
                    let tap = centre + tap_offset(across, i, columns) + tap_offset(down, j, rows);
                    add_bilinear(&mut sum, picture, tap, spread);
                }
            }
            *pixel = sum.map(|channel| u8::from_float(channel / (columns * rows) as f32));
        }
    })
}

/// Returns how many samples to take along one side of a pixel's parallelogram. A side up to 1.25 pixels long
/// takes one.
#[inline]
fn tap_count(side: Vec2) -> u32 {
    (side.hypot2().sqrt() + 0.75).clamp(1.0, MAX_TAPS) as u32
}

/// Returns the offset from the parallelogram's centre of one of `count` samples that are spread evenly along
/// a side.
#[inline]
fn tap_offset(side: Vec2, tap: u32, count: u32) -> Vec2 {
    side * ((f64::from(tap) + 0.5) / f64::from(count) - 0.5)
}

/// Adds the picture's bilinearly interpolated channels at `point` to `sum`.
fn add_bilinear(sum: &mut [f32; 4], picture: &Picture, point: Point, spread: SpreadMode) {
    let columns = neighbours(point.x, picture.width(), spread);
    for (y, weight_down) in neighbours(point.y, picture.height(), spread) {
        for (x, weight_across) in columns {
            for (sum, level) in sum.iter_mut().zip(picture.row(y)[x]) {
                *sum += f32::from(level) * weight_across * weight_down;
            }
        }
    }
}

/// Returns the index and the weight of the two pixels on either side of a coordinate, along an axis of
/// `length` pixels.
#[inline]
fn neighbours(coordinate: f64, length: u32, spread: SpreadMode) -> [(usize, f32); 2] {
    let length = i64::from(length);
    let first = (coordinate - 0.5).clamp(-1e9, 1e9).floor();
    let share = (coordinate - 0.5 - first).clamp(0.0, 1.0) as f32;
    [(first as i64, 1.0 - share), (first as i64 + 1, share)].map(|(index, weight)| match spread {
        _ if (0..length).contains(&index) => (index as usize, weight),
        SpreadMode::Pad => (0, 0.0),
        SpreadMode::Repeat => (index.rem_euclid(length) as usize, weight),
        SpreadMode::Reflect => {
            let index = index.rem_euclid(2 * length);
            (index.min(2 * length - 1 - index) as usize, weight)
        }
    })
}
