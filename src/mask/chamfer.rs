//! Growing and shrinking pixels as Photoshop does, where every painted pixel counts however faint it is.
//!
//! # Method
//!
//! The method is Borgefors's chamfer distance transform with a 5 × 5 mask. A path between two pixels is made
//! of steps of length 1, √2 and √5, and two passes find the shortest: one from the top left with the steps
//! below, and one from the bottom right with their opposites.
//!
//! ```text
//!      ·  √5   ·  √5   ·
//!     √5  √2   1  √2  √5
//!      ·   1   p
//! ```
//!
//! # Formula
//!
//! ```text
//! distance(p) = the least, over painted pixels q, of path(p, q) + 1 − coverage(q)
//! grown(p)    = clamp(radius + 1 − distance(p), 0, 1)
//! ```
//!
//! Shrinking grows the inverted coverage, and inverts the result.
//!
//! # Accuracy
//!
//! Neighbouring steps are at most 26.6° apart, so a path is at most 1 / cos(13.3°), or 2.8%, longer than the
//! straight line. A test holds the two passes within a level of trying every pixel.

use std::f32::consts::SQRT_2;

use super::plane::{Coverage, Field, Sample};
use crate::budget::{self, rates};
use crate::cpu::simd::{min, vectorised};
use crate::geometry::Region;

const SQRT_5: f32 = 2.236_068;
/// This distance stands for a pixel that no path has reached yet.
const FAR: f32 = 1e9;
/// These are the steps to the rows that a pass has already been through. Each is the number of rows back, the
/// number of columns to the right, and the step's length.
const STEPS: [(usize, isize, f32); 7] = [
    (1, 0, 1.0),
    (1, -1, SQRT_2),
    (1, 1, SQRT_2),
    (1, -2, SQRT_5),
    (1, 2, SQRT_5),
    (2, -1, SQRT_5),
    (2, 1, SQRT_5),
];

/// Returns the pixels that [`grow_faint`] must work on to give `region`.
pub(super) fn faint_region(coverage: &Coverage, radius: f64, region: Region) -> Region {
    region.inflate(radius.abs() + 2.0).intersect(coverage.region().inflate(2.0)).union(region)
}

/// Returns `coverage` grown by `radius` pixels, over `region`. A negative radius shrinks it.
pub(super) fn grow_faint(coverage: &Coverage, radius: f64, region: Region) -> Coverage {
    // An exclusive or with 255 inverts a level.
    let flip = if radius < 0.0 { 255 } else { 0 };
    let reach = radius.abs() as f32 + 1.0;
    let distance = distances(coverage, flip, faint_region(coverage, radius, region));
    distance.map(region, move |distance| u8::from_float((reach - min(distance, reach)) * 255.0) ^ flip)
}

/// Returns the distance in `region` from the edge of `coverage`, which is negative inside. It is right up to a `depth`
/// inside. Outside, it stays at half a pixel.
pub(super) fn inner_distance(coverage: &Coverage, depth: f64, region: Region) -> Field {
    // The edge lies half a pixel before the centre of the nearest clear pixel.
    distances(coverage, 255, faint_region(coverage, depth, region)).map(region, |distance| 0.5 - distance)
}

/// Returns the header's distance(p) in `region`, once each level has had an exclusive or with `flip`.
fn distances(coverage: &Coverage, flip: u8, region: Region) -> Field {
    let mut distance: Field =
        coverage.map(
            region,
            move |level| {
                if level == flip { FAR } else { 1.0 - (level ^ flip).float() * (1.0 / 255.0) }
            },
        );
    if budget::charge(rates::CHAMFER_PIXEL * region.area()) {
        // Reversing the samples turns the plane half way round, so the same pass serves for both directions.
        for _ in 0..2 {
            pass(distance.samples_mut(), region.width());
            distance.samples_mut().reverse();
        }
    }
    distance
}

/// Carries distances downwards and to the right, in a plane whose rows have this `width`.
fn pass(samples: &mut [f32], width: usize) {
    for start in (0..samples.len()).step_by(width.max(1)) {
        let (above, rest) = samples.split_at_mut(start);
        let row = &mut rest[..width];
        for (back, across, length) in STEPS {
            let Some(earlier_start) = start.checked_sub(back * width) else { continue };
            let earlier_row = &above[earlier_start..earlier_start + width];
            let own_skipped = across.min(0).unsigned_abs().min(width);
            let earlier_skipped = (across.max(0) as usize).min(width);
            let pairs = row[own_skipped..].iter_mut().zip(&earlier_row[earlier_skipped..]);
            vectorised!(pairs.for_each(|(own, &other)| *own = min(*own, other + length)));
        }
        // The step along the row depends on the pixel just before, and so cannot be vectorised.
        let mut left = FAR;
        for own in row {
            left = min(*own, left + 1.0);
            *own = left;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the length of the shortest path in steps of 1, √2 and √5.
    fn path_length(dx: i32, dy: i32) -> f32 {
        let (long, short) = (dx.abs().max(dy.abs()) as f32, dx.abs().min(dy.abs()) as f32);
        if long >= 2.0 * short {
            short * SQRT_5 + (long - 2.0 * short)
        } else {
            (long - short) * SQRT_5 + (2.0 * short - long) * SQRT_2
        }
    }

    #[test]
    fn two_passes_agree_with_trying_every_pixel() {
        let mut random = fastrand::Rng::with_seed(7);
        let mut coverage = Coverage::dirty(Region::new(3, -2, 24, 15));
        let region = Region::new(-3, 1, 20, 21);
        let searched = coverage.region().inflate(9.0);
        let pixels = |area: Region| area.rows().flat_map(move |y| (area.x0..area.x1).map(move |x| (x, y)));
        for (radius, background) in [(4.5, 0), (0.5, 0), (-2.0, 255)] {
            coverage.samples_mut().fill_with(|| if random.u8(..) < 8 { random.u8(..) } else { background });
            let grown = grow_faint(&coverage, radius, region);
            for (x, y) in pixels(region) {
                let distance = pixels(searched)
                    .map(|(u, v)| (coverage.get(u, v) ^ background, path_length(u - x, v - y)))
                    .filter(|(level, _)| *level > 0)
                    .map(|(level, length)| length + 1.0 - level.float() / 255.0)
                    .fold(FAR, min);
                let level = u8::from_float(((radius.abs() as f32 + 1.0 - distance) * 255.0).max(0.0));
                assert!((grown.get(x, y) ^ background).abs_diff(level) <= 1, "{radius} at {x}, {y}");
            }
        }
    }
}
