//! A picture through a warp or perspective.

use tiny_skia::SpreadMode;

use super::inverse::Inverse;
use crate::geometry::{Affine, Point, Region, Vec2};
use crate::mask::Sample;
use crate::picture::{Canvas, Picture};

/// Samples each way in one pixel, where the picture is made smaller.
const MAX_TAPS: f64 = 6.0;

/// What `region` shows. `inverse` and then `to_picture` take the canvas to the picture's own pixels. Beyond its
/// border the picture is repeated, mirrored or, with `Pad`, absent.
pub(crate) fn resample(
    picture: &Picture,
    inverse: &Inverse,
    to_picture: Affine,
    spread: SpreadMode,
    region: Region,
) -> Canvas {
    let source = |x: f64, y: f64| to_picture * inverse.apply(Point::new(x, y));
    Canvas::from_rows(region, false, |y, row| {
        let y = f64::from(y) + 0.5;
        let mut next = source(f64::from(region.x0) + 0.5, y);
        for (x, pixel) in (region.x0..).map(|x| f64::from(x) + 0.5).zip(row) {
            let centre = std::mem::replace(&mut next, source(x + 1.0, y));
            let (across, down) = (next - centre, source(x, y + 1.0) - centre);
            let [columns, rows] =
                [across, down].map(|step| (step.hypot2().sqrt() + 0.75).clamp(1.0, MAX_TAPS) as u32);
            let offset =
                |step: Vec2, tap: u32, count: u32| step * ((f64::from(tap) + 0.5) / f64::from(count) - 0.5);
            let mut sum = [0.0; 4];
            for (i, j) in (0..rows).flat_map(|j| (0..columns).map(move |i| (i, j))) {
                add_bilinear(
                    &mut sum,
                    picture,
                    centre + offset(across, i, columns) + offset(down, j, rows),
                    spread,
                );
            }
            *pixel = sum.map(|channel| u8::from_float(channel / (columns * rows) as f32));
        }
    })
}

fn add_bilinear(sum: &mut [f32; 4], picture: &Picture, point: Point, spread: SpreadMode) {
    let neighbours = |place: f64, length: u32| {
        let (first, length) = ((place - 0.5).clamp(-1e9, 1e9).floor(), i64::from(length));
        let part = (place - 0.5 - first).clamp(0.0, 1.0) as f32;
        [(first as i64, 1.0 - part), (first as i64 + 1, part)].map(|(index, weight)| match spread {
            _ if (0..length).contains(&index) => (index as usize, weight),
            SpreadMode::Pad => (0, 0.0),
            SpreadMode::Repeat => (index.rem_euclid(length) as usize, weight),
            SpreadMode::Reflect => {
                let index = index.rem_euclid(2 * length);
                (index.min(2 * length - 1 - index) as usize, weight)
            }
        })
    };
    let columns = neighbours(point.x, picture.width());
    for (y, down) in neighbours(point.y, picture.height()) {
        for (x, across) in columns {
            sum.iter_mut()
                .zip(picture.row(y)[x])
                .for_each(|(sum, level)| *sum += f32::from(level) * across * down);
        }
    }
}
