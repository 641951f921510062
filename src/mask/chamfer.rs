//! Growing and shrinking pixels as Photoshop does, where every painted pixel counts however faint it is.
//!
//! A pixel's distance is the least, over painted pixels, of the way there plus what that pixel lacks of full
//! coverage. The way is made of steps of 1, √2 and √5, so two passes find it (Borgefors's chamfer transform).

use std::f32::consts::SQRT_2;

use super::plane::{Coverage, Field, Sample};
use crate::cpu::simd::{min, vectorised};
use crate::geometry::Region;

const SQRT_5: f32 = 2.236_068;
const FAR: f32 = 1e9;
/// To the rows that a pass has been through: how many rows back, how far across, and the length.
const STEPS: [(usize, isize, f32); 7] = [
    (1, 0, 1.0),
    (1, -1, SQRT_2),
    (1, 1, SQRT_2),
    (1, -2, SQRT_5),
    (1, 2, SQRT_5),
    (2, -1, SQRT_5),
    (2, 1, SQRT_5),
];

/// The pixels that `grow_faint` works on.
pub(super) fn faint_region(coverage: &Coverage, radius: f64, region: Region) -> Region {
    region.inflate(radius.abs() + 2.0).intersect(coverage.region().inflate(2.0)).union(region)
}

/// A negative radius shrinks.
pub(super) fn grow_faint(coverage: &Coverage, radius: f64, region: Region) -> Coverage {
    let (flip, reach) = (if radius < 0.0 { 255 } else { 0 }, radius.abs() as f32 + 1.0);
    let mut distance: Field = coverage.map(faint_region(coverage, radius, region), move |level| {
        if level == flip { FAR } else { 1.0 - (level ^ flip).float() * (1.0 / 255.0) }
    });
    let width = distance.region().width();
    // Reversed, the samples are the plane turned half way round.
    for _ in 0..2 {
        pass(distance.samples_mut(), width);
        distance.samples_mut().reverse();
    }
    distance.map(region, move |distance| u8::from_float((reach - min(distance, reach)) * 255.0) ^ flip)
}

/// Carries distances downwards and to the right.
fn pass(samples: &mut [f32], width: usize) {
    for start in (0..samples.len()).step_by(width.max(1)) {
        let (above, rest) = samples.split_at_mut(start);
        let row = &mut rest[..width];
        for (back, across, length) in STEPS {
            let Some(first) = start.checked_sub(back * width) else { continue };
            let (skipped, shifted) =
                (across.min(0).unsigned_abs().min(width), (across.max(0) as usize).min(width));
            let pairs = row[skipped..].iter_mut().zip(&above[first..first + width][shifted..]);
            vectorised!(pairs.for_each(|(own, &other)| *own = min(*own, other + length)));
        }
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

    /// The shortest way in steps of 1, √2 and √5.
    fn way(dx: i32, dy: i32) -> f32 {
        let (long, short) = (dx.abs().max(dy.abs()) as f32, dx.abs().min(dy.abs()) as f32);
        match long >= 2.0 * short {
            true => short * SQRT_5 + (long - 2.0 * short),
            false => (long - short) * SQRT_5 + (2.0 * short - long) * SQRT_2,
        }
    }

    #[test]
    fn two_passes_agree_with_trying_every_pixel() {
        let (mut random, own) = (fastrand::Rng::with_seed(7), Region::new(3, -2, 24, 15));
        let (mut coverage, region) = (Coverage::dirty(own), Region::new(-3, 1, 20, 21));
        for (radius, common) in [(4.5, 0), (0.5, 0), (-2.0, 255)] {
            coverage.samples_mut().fill_with(|| if random.u8(..) < 8 { random.u8(..) } else { common });
            let (grown, all) = (grow_faint(&coverage, radius, region), own.inflate(9.0));
            let points =
                |area: Region| area.rows().flat_map(move |y| (area.x0..area.x1).map(move |x| (x, y)));
            for (x, y) in points(region) {
                let painted = points(all).map(|(u, v)| (coverage.get(u, v) ^ common, way(u - x, v - y)));
                let ways = painted
                    .filter(|(level, _)| *level > 0)
                    .map(|(level, way)| way + 1.0 - level.float() / 255.0);
                let level =
                    u8::from_float(((radius.abs() as f32 + 1.0 - ways.fold(FAR, min)) * 255.0).max(0.0));
                assert!((grown.get(x, y) ^ common).abs_diff(level) <= 1, "{radius} at {x}, {y}");
            }
        }
    }
}
