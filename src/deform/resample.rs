//! Drawing a picture through a warp or perspective.
//!
//! The method is inverse mapping with a scaled filter. A pixel of the canvas covers about a parallelogram of
//! the picture, whose sides a and b are the steps to where the next pixel across and the next one down land.
//!
//! ```text
//!       canvas             picture
//!       +---+            +---a----+
//!       | · |    ->     b    ·   /
//!       +---+          +--------+
//! ```
//!
//! The pixel is a weighted mean of the picture's pixels round that place. The filter is the same as for
//! a picture that is only turned, so a slight tilt changes little. Where the picture shrinks, the filter is widened
//! along x by the factor √(a.x² + b.x²), and likewise along y, so that fine detail does not alias.
//!
//! The weights are worked out for sixteen pixels of the canvas at once. Each pixel then sums its taps down the picture,
//! four columns to a vector, and last across. The result is within one level of the formula.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x4, f32x16, i32x16};
use tiny_skia::SpreadMode;

use super::inverse::{Inverse, Places};
use crate::budget::{self, rates};
use crate::cpu::simd::{level, max, min};
use crate::geometry::{Affine, Region};
use crate::mask::Coverage;
use crate::picture::{Canvas, Picture, Resampler, filtered_pixel, spread_index};

/// The filter is widened at most this many times. A picture that shrinks by more than this factor may alias.
const MAX_WIDENING: f32 = 6.0;
/// The filter reaches this many pixels to each side before it is widened.
const RADIUS: f32 = 2.0;
/// A place more pixels than this from the picture's corner lies at the horizon, and is left clear.
const MAX_PLACE: f64 = 1e9;
/// The weights of this many pixels of the canvas are worked out together.
const LANES: usize = 16;
/// This many of the picture's pixels fill one vector, and so are summed together.
const QUAD: usize = 4;
/// The widest filter has at most this many taps along an axis, once they are rounded up to whole quads.
const MAX_TAPS: usize = 2 * (RADIUS * MAX_WIDENING) as usize + QUAD;
/// A row needs the places of the row below it too, so this many rows are drawn in one go and share their places.
const GROUP_ROWS: usize = 16;

/// A picture, and how it is read.
pub(crate) struct Resampling<'a> {
    pub picture: &'a Picture,
    /// The inverse takes the canvas to the layer, and `to_picture` then takes the layer to the picture's own pixels.
    pub inverse: &'a Inverse,
    pub to_picture: Affine,
    /// Beyond its border the picture is repeated or mirrored. `Pad` means that it is transparent there.
    pub spread: SpreadMode,
    pub filter: Resampler,
}

impl Resampling<'_> {
    /// Returns the pixels of `region`. If there is a `window`, which must cover the region, they are cut to it.
    pub fn draw(&self, region: Region, window: Option<&Coverage>) -> Canvas {
        // Each pixel of the picture is read about as often, however small the picture is made.
        let most_taps = f64::from(MAX_WIDENING * MAX_WIDENING) * region.rect().area();
        let taps = self.picture.region().rect().area().min(most_taps);
        budget::charge(rates::RESAMPLED_PIXEL * region.area() + rates::RESAMPLED_TAP * taps);
        let place_count = region.width().next_multiple_of(LANES) + 1;
        let mut canvas = Canvas::dirty(region, false);
        let two_rows = || [Places::new(place_count), Places::new(place_count)];
        canvas.for_row_groups::<GROUP_ROWS, _>(region, two_rows, |[places, below], first, rows| {
            self.inverse.apply_to_pixels(region.x0, first, self.to_picture, below);
            for (y, row) in (first..).zip(rows) {
                std::mem::swap(places, below);
                self.inverse.apply_to_pixels(region.x0, y + 1, self.to_picture, below);
                let shown = window.map(|window| window.row(y));
                dispatch!(level(), simd => self.draw_row(simd, places, below, shown, row));
            }
        });
        if let Some(window) = window {
            canvas.keep_within(window);
        }
        canvas
    }

    /// Draws one row, and leaves clear the pixels of which nothing is `shown`.
    #[inline(always)]
    fn draw_row<S: Simd>(
        &self,
        simd: S,
        places: &Places,
        below: &Places,
        shown: Option<&[u8]>,
        row: &mut [[u8; 4]],
    ) {
        let mut columns = Taps::new();
        let mut rows = Taps::new();
        let (source, stride) = (self.picture.pixmap().data().as_chunks().0, self.picture.width() as usize);
        let mut copy = [[0; 4]; MAX_TAPS * MAX_TAPS];
        for (start, pixels) in (0..).step_by(LANES).zip(row.chunks_mut(LANES)) {
            let shown = shown.map_or(&[255; LANES][..], |shown| &shown[start..][..pixels.len()]);
            if shown.iter().fold(0, |any, level| any | level) == 0 {
                pixels.fill([0; 4]);
                continue;
            }
            columns.centre_on(simd, &places.xs[start..], &below.xs[start..], self.filter);
            rows.centre_on(simd, &places.ys[start..], &below.ys[start..], self.filter);
            let (across, down) = (columns.span(columns.in_quads()), rows.span(rows.count));
            let is_inside =
                self.picture.region().contains(Region::new(across.start, down.start, across.end, down.end));
            let mut sums = [[0.0; 4]; LANES];
            for (lane, _) in shown.iter().enumerate().take(pixels.len()).filter(|(_, level)| **level != 0) {
                let (left, top) = (columns.first[lane], rows.first[lane]);
                sums[lane] = if is_inside {
                    weighted_sum(
                        simd,
                        &source[top as usize * stride + left as usize..],
                        stride,
                        &columns,
                        &rows,
                        lane,
                    )
                } else {
                    let taps =
                        Region::new(left, top, left + columns.in_quads() as i32, top + rows.count as i32);
                    self.spread_over(taps, &mut copy);
                    weighted_sum(simd, &copy, MAX_TAPS, &columns, &rows, lane)
                };
            }
            let mut finished = [[0; 4]; LANES];
            for lane in 0..LANES {
                let scale = columns.scales[lane] * rows.scales[lane];
                let [red, green, blue, alpha] = sums[lane];
                finished[lane] = filtered_pixel([red * scale, green * scale, blue * scale, alpha * scale]);
            }
            pixels.copy_from_slice(&finished[..pixels.len()]);
        }
    }

    /// Copies what shows in `taps`, which may reach beyond the picture's border, to rows of [`MAX_TAPS`] pixels.
    #[inline(never)]
    fn spread_over(&self, taps: Region, copy: &mut [[u8; 4]]) {
        let index_within = |index: i32, length: u32| {
            let shows = self.spread != SpreadMode::Pad || (0..length as i32).contains(&index);
            shows.then(|| spread_index(index.into(), length.into(), self.spread))
        };
        let is_inside_across = taps.x0 >= 0 && taps.x1 <= self.picture.width() as i32;
        for (y, out) in taps.rows().zip(copy.chunks_exact_mut(MAX_TAPS)) {
            let out = &mut out[..taps.width()];
            match index_within(y, self.picture.height()).map(|y| self.picture.row(y)) {
                None => out.fill([0; 4]),
                Some(row) if is_inside_across => {
                    out.copy_from_slice(&row[taps.x0 as usize..taps.x1 as usize])
                }
                Some(row) => {
                    for (pixel, x) in out.iter_mut().zip(taps.x0..) {
                        *pixel = index_within(x, self.picture.width()).map_or([0; 4], |x| row[x]);
                    }
                }
            }
        }
    }
}

/// Sums the pixels where one lane's columns cross its rows. `pixels` start at its first tap, with `stride` to a row.
#[inline(always)]
fn weighted_sum<S: Simd>(
    simd: S,
    pixels: &[[u8; 4]],
    stride: usize,
    columns: &Taps,
    rows: &Taps,
    lane: usize,
) -> [f32; 4] {
    let mut sum = f32x4::splat(simd, 0.0);
    for (quad, across) in columns.weights[..columns.in_quads()].as_chunks::<QUAD>().0.iter().enumerate() {
        let mut down = f32x16::splat(simd, 0.0);
        for (row, weights) in rows.weights[..rows.count].iter().enumerate() {
            let bytes = pixels[row * stride + quad * QUAD..][..QUAD].as_flattened();
            let mut levels = [0; 4 * QUAD];
            for (level, &byte) in levels.iter_mut().zip(bytes) {
                *level = byte.into();
            }
            down += i32x16::load_array(simd, levels).to_float::<f32x16<S>>() * weights[lane];
        }
        let (first_two, last_two) = down.split();
        let ((a, b), (c, d)) = (first_two.split(), last_two.split());
        sum += (a * across[0][lane] + b * across[1][lane]) + (c * across[2][lane] + d * across[3][lane]);
    }
    sum.to_array()
}

/// The columns, or the rows, that each of [`LANES`] pixels of the canvas is made from.
struct Taps {
    /// For each lane, this is the index of its first tap in the picture.
    first: [i32; LANES],
    /// The lane with the widest filter has this many taps. The others have weights of 0 after their own.
    count: usize,
    weights: [[f32; LANES]; MAX_TAPS],
    /// For each lane, this factor makes the weights add up to 1. It is 0 at the horizon.
    scales: [f32; LANES],
}

impl Taps {
    #[inline(always)]
    fn new() -> Self {
        Self { first: [0; LANES], count: 0, weights: [[0.0; LANES]; MAX_TAPS], scales: [0.0; LANES] }
    }

    /// Returns the count, rounded up to whole quads.
    #[inline(always)]
    fn in_quads(&self) -> usize {
        self.count.next_multiple_of(QUAD)
    }

    /// Returns the indices that any lane reads, if each reads `count` taps.
    #[inline(always)]
    fn span(&self, count: usize) -> Range<i32> {
        let (low, high) = self
            .first
            .iter()
            .fold((i32::MAX, i32::MIN), |(low, high), &first| (low.min(first), high.max(first)));
        low..high + count as i32
    }

    /// Takes the taps round the first [`LANES`] `places`. The next place and the one `below` give each filter's width.
    #[inline(always)]
    fn centre_on<S: Simd>(&mut self, simd: S, places: &[f64], below: &[f64], filter: Resampler) {
        /// This is 1.5 · 2⁵². Adding it rounds a number, and leaves the result in the low bits.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        let (places, below) = (&places[..=LANES], &below[..LANES]);
        let mut nearest = [0; LANES];
        let [mut fractions, mut squared_widenings, mut in_sight] = [[0.0; LANES]; 3];
        for lane in 0..LANES {
            let place = places[lane];
            let (across, down) = ((places[lane + 1] - place) as f32, (below[lane] - place) as f32);
            squared_widenings[lane] =
                min(max(across * across + down * down, 1.0), MAX_WIDENING * MAX_WIDENING);
            in_sight[lane] = if place.abs() <= MAX_PLACE { 1.0 } else { 0.0 };
            // Pixel k has its centre at k + ½.
            let middle = min(max(place - 0.5, -MAX_PLACE), MAX_PLACE);
            nearest[lane] = (middle + ROUNDER).to_bits() as i32;
            fractions[lane] = (middle - (middle + ROUNDER - ROUNDER)) as f32;
        }
        let fraction = f32x16::load_array(simd, fractions);
        let widening = f32x16::load_array(simd, squared_widenings).sqrt();
        let first = (fraction - widening * RADIUS).floor() + 1.0;
        self.first = (i32x16::load_array(simd, nearest) + first.to_int::<i32x16<S>>()).to_array();
        // This is how far the first tap lies from the place, in the picture's pixels. It is negative.
        let offset = first - fraction;
        let counts = (widening * RADIUS - offset).ceil().to_int::<i32x16<S>>().to_array();
        self.count = counts.iter().fold(0, |most, &count| most.max(count)) as usize;

        let step = f32x16::splat(simd, 1.0) / widening;
        let mut total = f32x16::splat(simd, 0.0);
        for (tap, weights) in self.weights[..self.count].iter_mut().enumerate() {
            let weight = filter.weights(((offset + tap as f32) * step).abs().min(RADIUS));
            total += weight;
            *weights = weight.to_array();
        }
        self.weights[self.count..][..QUAD - 1].fill([0.0; LANES]);
        self.scales = (f32x16::load_array(simd, in_sight) / total).to_array();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::deform::{Homography, Map};
    use crate::geometry::{Point, Vec2};

    /// Lists the taps along one axis with their weights, straight from the formula.
    fn reference_taps(place: f64, across: f64, down: f64) -> Vec<(i64, f64)> {
        let widening = across.hypot(down).clamp(1.0, 6.0);
        let distance = |index: i64| (index as f64 + 0.5 - place).abs() / widening;
        let near = (place as i64 - 14..place as i64 + 14).filter(|&index| distance(index) < 2.0);
        let taps = Vec::from_iter(near.map(|k| (k, f64::from(Resampler::CUBIC.weight(distance(k) as f32)))));
        let total: f64 = taps.iter().map(|(_, weight)| weight).sum();
        taps.into_iter().map(|(index, weight)| (index, weight / total)).collect()
    }

    #[test]
    fn each_pixel_is_within_a_level_of_the_formula() {
        let noise =
            (0..40 * 30u32).flat_map(|index| (index.wrapping_mul(2_654_435_761) | 255 << 24).to_le_bytes());
        let picture = Picture::from_straight(40, 30, noise.collect());
        let map = Map::from(Homography::tilt(Vec2::new(55.0, 30.0), 60.0));
        let region = Region::new(-9, -7, 28, 14);
        let inverse = Inverse::new(&map, picture.region().rect(), region);
        let (to_picture, spread, filter) = (Affine::IDENTITY, SpreadMode::Reflect, Resampler::CUBIC);
        let resampling = Resampling { picture: &picture, inverse: &inverse, to_picture, spread, filter };
        let drawn = resampling.draw(region, None).finish();
        for y in region.rows() {
            for (x, pixel) in (region.x0..).zip(drawn.row(y)) {
                let place =
                    |x: i32, y: i32| inverse.apply(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
                let (centre, next, below) = (place(x, y), place(x + 1, y), place(x, y + 1));
                let mut green = 0.0;
                for (row, down) in reference_taps(centre.y, next.y - centre.y, below.y - centre.y) {
                    for (column, across) in reference_taps(centre.x, next.x - centre.x, below.x - centre.x) {
                        let levels =
                            picture.row(spread_index(row, 30, spread))[spread_index(column, 40, spread)];
                        green += f64::from(levels[1]) * down * across;
                    }
                }
                assert!((green.clamp(0.0, 255.0) - f64::from(pixel[1])).abs() < 1.0, "at ({x}, {y})");
            }
        }
    }
}
