//! The values of clouds and of ridges.
//!
//! # Method
//!
//! The octaves of gradient noise are added up, and the sum s is passed through its own cumulative distribution, which
//! spreads the values evenly. That distribution is close to the one whose density goes with (1 − t²)⁴, where
//! t = s / √11. Ridges fold the result about its middle, so a vein follows each line on which the sum is 0.
//!
//! A coarse octave needs no sample at every pixel. It is sampled at every second or fourth, counted from the pattern's
//! anchor, and the four-point subdivision scheme fills in the rest:
//!
//! ```text
//!   a       b   ·   c       d        · = (9 (b + c) − (a + d)) / 16
//! ```
//!
//! # Accuracy
//!
//! The share of the values under any threshold is within 0.01 of that threshold. Subdivision is right to about 1% of
//! an octave's amplitude, and a test holds the sums to that.

use super::colors::Values;
use super::placement::{Placement, length};
use crate::budget::{self, rates};
use crate::cpu::simd::{max, min, unit, vectorised};
use crate::geometry::Region;
use crate::mask::{Field, Octave};
use crate::paint::block::{LANES, lanes};

/// An octave has at least this many samples along each square of its lattice.
const MIN_SAMPLES_PER_SQUARE: f32 = 4.5;
/// No octave's samples are more than this many pixels apart, since a coarser grid would save next to nothing.
const MAX_STEP: i32 = 4;
/// An octave whose squares are this many pixels wide is left out. It comes in over the next pixel of width.
const MIN_SQUARE: f32 = 0.5;
/// This is 1 / √11, which turns a sum into t.
const T_PER_SUM: f32 = 0.301_511_35;
/// The density of t is this at t = 0.
const PEAK_DENSITY: f32 = 315.0 / 256.0;

/// The sum of a pattern's octaves at each pixel. Pixels are counted from the pattern's anchor.
pub(super) struct Clouds {
    sums: Field,
    /// The octaves that are too fine to draw would make the sum vary over this range within one pixel.
    unseen_span: f32,
    /// If this is set, the values are those of ridges.
    is_folded: bool,
}

impl Clouds {
    /// Adds up the octaves for the pixels in `region`.
    pub fn new(octaves: &[Octave], placement: &Placement, region: Region, is_folded: bool) -> Self {
        let mut sampled = Vec::new();
        let mut unseen_variance = 0.0;
        for &octave in octaves {
            let square = placement.feature / octave.frequency;
            let weight = unit(square - MIN_SQUARE);
            unseen_variance += octave.amplitude * octave.amplitude * (1.0 - weight * weight);
            let mut step = if placement.is_warped() { 1 } else { MAX_STEP };
            while step > 1 && square < step as f32 * MIN_SAMPLES_PER_SQUARE {
                step /= 2;
            }
            if weight > 0.0 {
                sampled.push((octave.scaled(weight), step));
            }
        }
        // A span is taken between each pixel's neighbours.
        let sums = sums(&sampled, placement, region.inflate(1.0), 1);
        // Values that are spread evenly over a range have a variance of a twelfth of its square.
        Self { sums, unseen_span: (12.0 * unseen_variance).sqrt(), is_folded }
    }

    pub fn bytes(&self) -> usize {
        self.sums.region().area() * size_of::<f32>()
    }

    /// Returns the values of the block that starts at (x, y).
    #[inline(always)]
    pub fn values(&self, x: i32, y: i32) -> Values {
        let mut spares = ([0.0; LANES], [0.0; LANES + 2], [0.0; LANES]);
        let above = &self.sums.span(x, y - 1, &mut spares.0)[..LANES];
        let here = &self.sums.span(x - 1, y, &mut spares.1)[..LANES + 2];
        let below = &self.sums.span(x, y + 1, &mut spares.2)[..LANES];
        let mut values = Values::ZERO;
        for i in 0..LANES {
            let t = min(max(here[i + 1] * T_PER_SUM, -1.0), 1.0);
            let square = t * t;
            let series = 1.0 + square * (-4.0 / 3.0 + square * (1.2 + square * (-4.0 / 7.0 + square / 9.0)));
            values.value[i] = 0.5 + PEAK_DENSITY * t * series;
            let slope = length(here[i + 2] - here[i], below[i] - above[i]) / 2.0;
            let rest = (1.0 - square) * (1.0 - square);
            values.span[i] = length(slope, self.unseen_span) * (T_PER_SUM * PEAK_DENSITY) * rest * rest;
        }
        if self.is_folded {
            values.value = lanes(|i| 1.0 - (2.0 * values.value[i] - 1.0).abs());
            values.span = lanes(|i| 2.0 * values.span[i]);
        }
        // With no octave left, the unseen span alone is 1.29.
        values.fade = lanes(|i| unit((values.span[i] - 0.88) * 2.5));
        values
    }
}

/// Returns the sum of the octaves whose samples are at least `step` pixels apart, at every such sample in `region`.
fn sums(octaves: &[(Octave, i32)], placement: &Placement, region: Region, step: i32) -> Field {
    let coarser = octaves.iter().any(|&(_, own)| own > step).then(|| {
        let Region { x0, y0, x1, y1 } = region;
        let halved = Region::new((x0 >> 1) - 1, (y0 >> 1) - 1, (x1 >> 1) + 3, (y1 >> 1) + 3);
        sums(octaves, placement, halved, 2 * step)
    });
    let own: Vec<_> = octaves.iter().filter(|&&(_, own)| own == step).map(|&(octave, _)| octave).collect();
    let unwarping = rates::UNWARPED_PIXEL * usize::from(placement.is_warped());
    budget::charge((rates::NOISE_OCTAVE_POINT * own.len() + unwarping) * region.area());
    let write_row = |(between, fine): &mut (Vec<f32>, Vec<f32>), y: i32, row: &mut [f32]| {
        // The blocks may reach past the row's end, and the doubled samples may start one early.
        fine.clear();
        fine.resize(row.len() + LANES + 2, 0.0);
        let skipped = (region.x0 & 1) as usize;
        if let Some(coarser) = &coarser {
            subdivide(coarser, y, between, fine);
        }
        if !own.is_empty() {
            let blocks = fine[skipped..].as_chunks_mut::<LANES>().0;
            vectorised!(for (x, block) in (region.x0..region.x1).step_by(LANES).zip(blocks) {
                let (u, v) = placement.centres(x, y, step);
                for &octave in &own {
                    for i in 0..LANES {
                        block[i] += octave.at(u[i], v[i]);
                    }
                }
            });
        }
        row.copy_from_slice(&fine[skipped..][..row.len()]);
    };
    Field::from_rows(region, Default::default, write_row)
}

/// Writes the row `y` of a plane that has twice the samples of `coarse` each way, from the second sample of `coarse`
/// on. `between` is working memory.
fn subdivide(coarse: &Field, y: i32, between: &mut Vec<f32>, fine: &mut [f32]) {
    #[inline(always)]
    fn middle(a: f32, b: f32, c: f32, d: f32) -> f32 {
        (9.0 * (b + c) - (a + d)) * (1.0 / 16.0)
    }
    let [a, b, c, d] = [-1, 0, 1, 2].map(|down| coarse.row((y >> 1) + down));
    let mut row = b;
    if y & 1 == 1 {
        between.resize(b.len(), 0.0);
        let columns = between.iter_mut().zip(a.iter().zip(b).zip(c.iter().zip(d)));
        vectorised!(columns.for_each(|(out, ((&a, &b), (&c, &d)))| *out = middle(a, b, c, d)));
        row = between;
    }
    let fours = row.iter().zip(&row[1..]).zip(row[2..].iter().zip(&row[3..]));
    let pairs = fine.as_chunks_mut().0.iter_mut().zip(fours);
    vectorised!(pairs.for_each(|(out, ((&a, &b), (&c, &d)))| *out = [b, middle(a, b, c, d)]));
}

#[cfg(test)]
mod tests {
    use super::super::{Pattern, PatternFill};
    use super::*;
    use crate::geometry::{Rect, Vec2};
    use crate::mask::octaves;
    use crate::paint::fill::ReferenceBox;
    use crate::paint::stops::Stop;

    #[test]
    fn subdivided_sums_are_near_those_taken_at_every_pixel_in_any_region() {
        let black = Stop { color: Some([0.0; 4]), position: None, approach: Vec::new() };
        let fill = PatternFill {
            pattern: Pattern::Clouds,
            size: Vec2::splat(37.0),
            angle: 20.0,
            offset: Vec2::ZERO,
            seed: 0,
            octaves: 4,
            rays: 1,
            colors: super::super::Colors::new(&[black]).into(),
        };
        let paint_box = ReferenceBox { rect: Rect::new(0.0, 0.0, 9.0, 9.0), ..ReferenceBox::default() };
        let (whole, part) = (Region::new(-40, -30, 60, 50), Region::new(-7, 4, 32, 19));
        let placement = Placement::new(&fill, &paint_box, whole);
        let octaves = octaves(4, 0);
        let [of_whole, of_part] =
            [whole, part].map(|region| Clouds::new(&octaves, &placement, region, false).sums);
        let mut squared_error = 0.0;
        for (x, y) in whole.rows().flat_map(|y| (whole.x0..whole.x1).map(move |x| (x, y))) {
            let (u, v) = placement.centres(x, y, 1);
            let exact: f32 = octaves.iter().map(|octave| octave.at(u[0], v[0])).sum();
            squared_error += (of_whole.get(x, y) - exact).powi(2);
            if part.contains(Region::new(x, y, x + 1, y + 1)) {
                assert_eq!(of_part.get(x, y), of_whole.get(x, y));
            }
        }
        let error = (squared_error / whole.area() as f32).sqrt();
        assert!(error < 0.015, "{error}");
    }
}
