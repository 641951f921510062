//! Sampling a picture through an affine transform.
//!
//! The method is inverse mapping. The centre of each canvas pixel is taken back into the picture, and the N × N
//! picture pixels round that point, its *taps*, are summed with a separable filter. Along one axis, pixel k has its
//! centre at k + ½, so a point p lies a fraction t = p − ½ − k past the centre of pixel k = ⌊p − ½⌋:
//!
//! ```text
//!   |   k − 1   |     k     |   k + 1   |   k + 2   |
//!         ·           ·-----p     ·           ·
//!                     |← t →|
//!                   1 − t         t                      bilinear
//!      w(1 + t)     w(t)      w(1 − t)    w(2 − t)       bicubic
//! ```
//!
//! A picture that is only moved is sampled bilinearly, which gives each pixel its exact share by area. Any other has
//! the sharper Catmull–Rom cubic for w. [`Resampler`] leads from one to the other.
//!
//! The taps and their weights both come from that one floor, so a rounding error in p cannot pair one pixel's weight
//! with its neighbour. That is why this does not use tiny-skia's patterns, which round the two apart in `f32`, and
//! are a whole pixel off where a point lies just short of a pixel's centre.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;
use tiny_skia::SpreadMode;

use super::canvas::Canvas;
use super::pixels::Picture;
use crate::budget;
use crate::cpu::simd::{min, to_level, vectorised};
use crate::geometry::{Affine, Point, Region};

/// How many of the picture's pixels each sample is made from.
#[derive(Clone, Copy)]
pub(super) enum Interpolation {
    /// One pixel, which is exact where the picture's pixels line up with the canvas's.
    Nearest,
    /// Two by two pixels.
    Bilinear,
    /// Four by four pixels.
    Bicubic(Resampler),
}

/// A mix of the linear filter and the Catmull–Rom cubic. Both give a pixel's own value at that pixel's centre.
#[derive(Clone, Copy)]
pub(crate) struct Resampler {
    /// This is the cubic's share, from 0 to 1.
    cubic: f32,
}

impl Resampler {
    pub const CUBIC: Self = Self { cubic: 1.0 };

    /// Returns the filter for a picture whose corners lie up to `drift` pixels from where a plain move would put them.
    /// The cubic comes in over the first pixel, so that the picture does not jump as it starts to turn.
    pub fn for_drift(drift: f64) -> Self {
        Self { cubic: drift.min(1.0) as f32 }
    }

    /// Returns the weight of a pixel whose centre is `distance` pixels away, which is at most 2.
    #[inline(always)]
    pub fn weight(self, distance: f32) -> f32 {
        // With d for the distance, the cubic is (1 − d) · (1 + d − 1.5 d²) up to 1, and (1 − d) · (2 − d)² / 2 beyond.
        let factor = if distance < 1.0 {
            1.0 + self.cubic * distance * (1.0 - 1.5 * distance)
        } else {
            self.cubic * 0.5 * (2.0 - distance) * (2.0 - distance)
        };
        (1.0 - distance) * factor
    }

    /// Works as [`weight`](Self::weight) does, on sixteen distances.
    #[inline(always)]
    pub fn weights<S: Simd>(self, distances: f32x16<S>) -> f32x16<S> {
        let one = f32x16::splat(distances.simd, 1.0);
        let near = one + distances * self.cubic * (one - distances * 1.5);
        let far = (distances - 2.0) * (distances - 2.0) * (self.cubic * 0.5);
        (one - distances) * distances.simd_lt(1.0).select(near, far)
    }
}

/// Draws what `region` shows of a picture. `to_picture` takes the canvas to the picture's own pixels, and `spread`
/// says how the picture goes on beyond its border.
pub(super) fn interpolate(
    picture: &Picture,
    to_picture: Affine,
    spread: SpreadMode,
    interpolation: Interpolation,
    region: Region,
) -> Canvas {
    let sampler = Sampler { picture, to_picture, spread, filter: Resampler::for_drift(0.0) };
    match interpolation {
        Interpolation::Nearest => sampler.draw::<1>(region),
        Interpolation::Bilinear => sampler.draw::<2>(region),
        Interpolation::Bicubic(filter) => Sampler { filter, ..sampler }.draw::<4>(region),
    }
}

/// A picture, and where it lies.
struct Sampler<'a> {
    picture: &'a Picture,
    to_picture: Affine,
    spread: SpreadMode,
    filter: Resampler,
}

impl Sampler<'_> {
    /// Draws `region` with `N` taps along each axis.
    fn draw<const N: usize>(&self, region: Region) -> Canvas {
        let [_, y_per_column, x_per_row, ..] = self.to_picture.as_coeffs();
        // A dry run skips the passes over rows, and must not make the table of columns either.
        if y_per_column == 0.0 && x_per_row == 0.0 && !budget::is_dry_run() {
            return self.draw_upright::<N>(region);
        }
        Canvas::from_rows(region, false, |y, row| {
            vectorised!(for (x, pixel) in (region.x0..).zip(row) {
                let point = self.source_of(x, y);
                *pixel = self.weighted_sum::<N>(&self.columns_at(point), &self.rows_at(point));
            });
        })
    }

    /// Draws a picture that is neither turned nor skewed, so that each column's taps serve every row.
    fn draw_upright<const N: usize>(&self, region: Region) -> Canvas {
        let all_columns: Vec<Taps<N>> =
            (region.x0..region.x1).map(|x| self.columns_at(self.source_of(x, region.y0))).collect();
        Canvas::from_rows(region, false, |y, row| {
            let rows = self.rows_at(self.source_of(region.x0, y));
            vectorised!(for (pixel, columns) in row.iter_mut().zip(&all_columns) {
                *pixel = self.weighted_sum(columns, &rows);
            });
        })
    }

    /// The point of the picture that lies under the centre of a canvas pixel.
    #[inline(always)]
    fn source_of(&self, x: i32, y: i32) -> Point {
        self.to_picture * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5)
    }

    #[inline(always)]
    fn columns_at<const N: usize>(&self, point: Point) -> Taps<N> {
        Taps::around(point.x, self.picture.width(), self.spread, self.filter)
    }

    #[inline(always)]
    fn rows_at<const N: usize>(&self, point: Point) -> Taps<N> {
        Taps::around(point.y, self.picture.height(), self.spread, self.filter)
    }

    /// Sums the pixels where the columns cross the rows.
    #[inline(always)]
    fn weighted_sum<const N: usize>(&self, columns: &Taps<N>, rows: &Taps<N>) -> [u8; 4] {
        if N == 1 {
            return self.picture.row(rows.indices[0])[columns.indices[0]];
        }
        let mut sum = [0.0f32; 4];
        for j in 0..N {
            let row = self.picture.row(rows.indices[j]);
            let mut row_sum = [0.0f32; 4];
            for i in 0..N {
                add_weighted(&mut row_sum, row[columns.indices[i]].map(f32::from), columns.weights[i]);
            }
            add_weighted(&mut sum, row_sum, rows.weights[j]);
        }
        filtered_pixel(sum)
    }
}

#[inline(always)]
pub(crate) fn add_weighted(sum: &mut [f32; 4], color: [f32; 4], weight: f32) {
    for channel in 0..4 {
        sum[channel] += color[channel] * weight;
    }
}

/// Rounds a filter's sum to levels. A cubic overshoots at an edge, and a premultiplied colour must not exceed its alpha.
#[inline(always)]
pub(crate) fn filtered_pixel(sum: [f32; 4]) -> [u8; 4] {
    let level = |channel: usize| to_level(min(sum[channel], sum[3])) as u8;
    [level(0), level(1), level(2), level(3)]
}

/// The `N` columns, or the `N` rows, that one sample is made from. The weights add up to 1.
struct Taps<const N: usize> {
    indices: [usize; N],
    weights: [f32; N],
}

impl<const N: usize> Taps<N> {
    /// The taps round `place`, on an axis along which the picture has `length` pixels.
    #[inline(always)]
    fn around(place: f64, length: u32, spread: SpreadMode, filter: Resampler) -> Self {
        /// Beyond this many pixels an `f64` holds hardly any fraction. The bound keeps indices from overflowing.
        const MAX_PLACE: f64 = 1e15;
        // Shifting by (N − 1) / 2 makes the floor the first tap, and leaves the header's t if N is even.
        let shifted = (place - (N - 1) as f64 / 2.0).clamp(-MAX_PLACE, MAX_PLACE);
        let first = shifted.floor();
        let t = (shifted - first) as f32;

        let mut taps = Self { indices: [0; N], weights: [1.0; N] };
        match N {
            2 => taps.weights.copy_from_slice(&[1.0 - t, t]),
            4 => taps
                .weights
                .copy_from_slice(&[1.0 + t, t, 1.0 - t, 2.0 - t].map(|distance| filter.weight(distance))),
            _ => {}
        }
        for i in 0..N {
            taps.indices[i] = spread_index(first as i64 + i as i64, length.into(), spread);
        }
        taps
    }
}

/// The pixel from 0 to `length` that shows at `index`, which may lie beyond the picture's border.
#[inline(always)]
pub(crate) fn spread_index(index: i64, length: i64, spread: SpreadMode) -> usize {
    if (0..length).contains(&index) {
        return index as usize;
    }
    let within = match spread {
        SpreadMode::Pad => index.clamp(0, length - 1),
        SpreadMode::Repeat => index.rem_euclid(length),
        SpreadMode::Reflect => {
            let in_pair = index.rem_euclid(2 * length);
            in_pair.min(2 * length - 1 - in_pair)
        }
    };
    within as usize
}
