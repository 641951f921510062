//! The values of cells and of grain.
//!
//! # Method
//!
//! Both are Worley's cellular noise. Each square of a lattice has one *site* at a random place, and a point belongs to
//! the nearest site among the nine squares round it. Its *gap* is how much farther the second nearest site is, and so
//! is 0 on the border between two cells.
//!
//! ```text
//!        ●        │        ●          gap = |p − second| − |p − nearest|
//!     nearest   p │      second
//! ```
//!
//! Cells pass the gap through its cumulative distribution, which spreads their values evenly. Each further octave adds
//! finer and thinner borders. Grain gives each cell the random value of its site. A further octave replaces some of
//! the cells with smaller ones, so that every octave shows in an equal area.
//!
//! # Accuracy
//!
//! The distribution of the gap g is fitted by 1 − (1 − x)³ (1 + 0.8 x), where x = g / 0.95, to within 0.01.

use super::colors::Values;
use super::placement::{Points, length};
use crate::cpu::simd::{max, min, unit};
use crate::mask::Octave;
use crate::paint::block::{LANES, Lanes, lanes};

/// A site lies at most this far from the middle of its square along each axis.
const JITTER: f32 = 0.45;
/// Almost no point has a larger gap than this.
const MAX_GAP: f32 = 0.95;
/// Distances and spans count as at least this, which keeps divisions finite.
const TINY: f32 = 1e-6;
/// The lowest bits of a squared distance are replaced by the row and the column of its site, two bits for each.
const SITE_BITS: u32 = 15;

/// What one octave gives the pixels of a block.
struct Nearest {
    gap: Lanes,
    /// The gap changes by this much over the pixel.
    span: Lanes,
    /// These are the random values of the nearest site and of the second nearest, from 0 to 1.
    values: [Lanes; 2],
}

/// Returns the step from a point to the site of a square, and the site's value. The point is given as
/// [`Octave::square`] gives it, and `site` counts the columns and rows from the top left neighbour of its square.
#[inline(always)]
fn to_site(octave: Octave, [(column, x), (row, y)]: [(u32, f32); 2], site: u32) -> [f32; 3] {
    let (right, down) = ((site & 3) as i32 - 1, (site >> 2 & 3) as i32 - 1);
    let (column, row) = (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
    let [dx, dy, within_quarter] = octave.random(column, row);
    // Each block of four squares has a value in each quarter of the range, so even a few flakes are spread evenly.
    let order = octave.random(row >> 1, column >> 1)[2].to_bits() >> 16;
    let quarter = (((column & 1) + 2 * (row & 1) + order) & 3) as i32 as f32;
    let value = (quarter + 0.5 + 0.5 * within_quarter) / 4.0;
    [right as f32 + (0.5 - x) + JITTER * dx, down as f32 + (0.5 - y) + JITTER * dy, value]
}

#[inline(always)]
fn nearest(octave: Octave, points: &Points) -> Nearest {
    let mut squares = ([0; LANES], [0.0; LANES], [0; LANES], [0.0; LANES]);
    for i in 0..LANES {
        [(squares.0[i], squares.1[i]), (squares.2[i], squares.3[i])] =
            octave.square(points.u.at[i], points.v.at[i]);
    }
    let square = |i: usize| [(squares.0[i], squares.1[i]), (squares.2[i], squares.3[i])];
    // The bits of floats that are not negative sort as those floats do, so a minimum finds a distance and its site.
    let mut first = [u32::MAX; LANES];
    let mut second = [u32::MAX; LANES];
    for site in [0, 1, 2, 4, 5, 6, 8, 9, 10] {
        for i in 0..LANES {
            let [dx, dy, _] = to_site(octave, square(i), site);
            let key = (dx * dx + dy * dy).to_bits() & !SITE_BITS | site;
            second[i] = min(second[i], max(first[i], key));
            first[i] = min(first[i], key);
        }
    }
    let mut found = Nearest { gap: [0.0; LANES], span: [0.0; LANES], values: [[0.0; LANES]; 2] };
    for i in 0..LANES {
        let [near_x, near_y, near_value] = to_site(octave, square(i), first[i]);
        let [far_x, far_y, far_value] = to_site(octave, square(i), second[i]);
        let (near, far) = (max(length(near_x, near_y), TINY), max(length(far_x, far_y), TINY));
        let (slope_x, slope_y) = (near_x / near - far_x / far, near_y / near - far_y / far);
        // A slope is turned back into unit space by the transpose of the lattice's turn.
        let (per_v, per_u) = octave.turned(slope_y, slope_x);
        found.gap[i] = max(far - near, 0.0);
        found.span[i] = max(points.span_of(i, per_u, per_v), TINY);
        found.values[0][i] = near_value;
        found.values[1][i] = far_value;
    }
    found
}

/// Returns the values of cells.
///
/// With the evenly spread values c₁, c₂, … of the octaves, the least of c₁, 2 c₂, 4 c₃, … is taken. That least value m
/// has the distribution 1 − (1 − m)(1 − m / 2)(1 − m / 4) …, which spreads it evenly again.
#[inline(always)]
pub(super) fn cells(octaves: &[Octave], points: &Points) -> Values {
    let mut least = Values { value: [1.0; LANES], ..Values::ZERO };
    for &octave in octaves {
        let Nearest { gap, span, .. } = nearest(octave, points);
        for i in 0..LANES {
            let x = min(gap[i] / MAX_GAP, 1.0);
            let rest = (1.0 - x) * (1.0 - x);
            let value = octave.frequency * (1.0 - rest * (1.0 - x) * (1.0 + 0.8 * x));
            let slope = octave.frequency * rest * (2.2 + 3.2 * x) / MAX_GAP;
            least.span[i] = if value < least.value[i] { slope * span[i] } else { least.span[i] };
            least.value[i] = min(value, least.value[i]);
        }
    }
    // The product and its derivative are built up together.
    let mut product = [1.0; LANES];
    let mut slope = [0.0; LANES];
    for octave in octaves {
        let share = 1.0 / octave.frequency;
        slope = lanes(|i| slope[i] * (1.0 - least.value[i] * share) + product[i] * share);
        product = lanes(|i| product[i] * (1.0 - least.value[i] * share));
    }
    Values {
        value: lanes(|i| 1.0 - product[i]),
        span: lanes(|i| min(slope[i] * least.span[i], 2.0)),
        beyond: None,
        // Cells fade out between 4 pixels and 2.
        fade: lanes(|i| unit(4.0 * max(points.u.span(i), points.v.span(i)) - 1.0)),
    }
}

/// Returns the values of grain.
#[inline(always)]
pub(super) fn grain(octaves: &[Octave], points: &Points) -> Values {
    let mut values = Values::ZERO;
    let mut beyond = [0.0; LANES];
    let mut share = [0.0; LANES];
    for (count, &octave) in (1u8..).zip(octaves) {
        let Nearest { gap, span, values: [near, far] } = nearest(octave, points);
        for i in 0..LANES {
            // One cell in `count` shows. Its value is stretched, so that those which show reach from 0 to 1.
            let (near, far) = (near[i] * f32::from(count), far[i] * f32::from(count));
            let own_share = max(0.5 - gap[i] / span[i], 0.0);
            let is_touched = (near <= 1.0) | ((far <= 1.0) & (own_share > 0.0));
            let below = values.value[i];
            let far = if far <= 1.0 { far } else { below };
            values.value[i] = if near <= 1.0 { near } else { below };
            beyond[i] = if is_touched { far } else { beyond[i] };
            share[i] = if is_touched { own_share } else { share[i] };
        }
    }
    // The mean of n flakes in a pixel has 1 / √n of their contrast.
    let flakes = |i: usize| max(points.u.span(i), 1.0) * max(points.v.span(i), 1.0);
    Values { beyond: Some((beyond, share)), fade: lanes(|i| 1.0 - 1.0 / flakes(i).sqrt()), ..values }
}
