//! Growing and shrinking a shape by its distance field.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::plane::{Coverage, Field, Sample};
use crate::cpu::simd::{level, max, min, unit};
use crate::geometry::Region;

/// Everything within `radius` of the shape; a negative radius shrinks it.
pub(crate) fn grow(distance: &Field, coverage: &Coverage, radius: f32, region: Region) -> Coverage {
    // Under half a pixel, the ramp would reach into pixels that the shape's own coverage settles better.
    let slack = if radius.abs() < 0.5 { radius.abs() * 2.0 } else { 1.0 } * 255.0;
    let (lower, upper) = if radius > 0.0 { (0.0, slack) } else { (-slack, 0.0) };
    let mut grown = distance.zip(coverage, region, move |distance, level| {
        let level = level.float();
        u8::from_float(min(max((radius + 0.5 - distance) * 255.0, level + lower), level + upper))
    });
    if radius.abs() >= 0.5 {
        close_seams(&mut grown, distance, radius);
    }
    grown
}

/// The field holds only the nearest edge. Where two grown edges face each other within one pixel, this adds
/// what the farther one covers, for otherwise a hairline would show between them.
fn close_seams(grown: &mut Coverage, distance: &Field, radius: f32) {
    let (region, sign) = (grown.region(), radius.signum());
    for (x, y) in between_full_pixels(grown, if radius > 0.0 { 255 } else { 0 }) {
        let at = |dx: i32, dy: i32, steps: i32| sign * distance.get(x + dx * steps, y + dy * steps);
        let from_far_side = [(1, 0), (0, 1), (1, 1), (1, -1)].map(|(dx, dy)| {
            // Each side's distance rises evenly towards the pixel, and can be carried on to it.
            let sides = [-1, 1].map(|side| (at(dx, dy, side), at(dx, dy, side) - at(dx, dy, 2 * side)));
            let slope = min(sides[0].1, sides[1].1) / ((dx * dx + dy * dy) as f32).sqrt();
            let farther = max(sides[0].0 + sides[0].1, sides[1].0 + sides[1].1);
            // Opposite edges are within 22.5° of one of the four lines, so their slope along it is over 0.92.
            unit((slope - 0.85) * 20.0) * unit(radius.abs() + 0.5 - farther)
        });
        let level =
            &mut grown.samples_mut()[(y - region.y0) as usize * region.width() + (x - region.x0) as usize];
        *level = u8::from_float(level.float() + sign * 255.0 * from_far_side.into_iter().fold(0.0, max));
    }
}

/// The part-covered pixels that have `full` two pixels away on both sides, across or down.
fn between_full_pixels(plane: &Coverage, full: u8) -> Vec<(i32, i32)> {
    let (region, mut found) = (plane.region(), Vec::new());
    let (width, samples) = (region.width(), plane.samples());
    let inner = Region::new(region.x0 + 2, region.y0 + 2, region.x1 - 2, region.y1 - 2);
    let mut check = |index: usize| {
        let flanked = |step: usize| samples[index - step] == full && samples[index + step] == full;
        if flanked(2) || flanked(2 * width) {
            found.push((region.x0 + (index % width) as i32, region.y0 + (index / width) as i32));
        }
    };
    // Most of a plane is empty or full, so it is searched a vector at a time.
    let (start, end) = (2 * width, samples.len().saturating_sub(2 * width));
    let (runs, rest) = samples.get(start..end).unwrap_or_default().as_chunks::<64>();
    fearless_simd::dispatch!(level(), simd => for (first, run) in (start..).step_by(64).zip(runs) {
        let mut partial = (u8x64::from_slice(simd, run) - 1).simd_lt(u8x64::splat(simd, 254)).to_bitmask();
        while partial != 0 {
            check(first + partial.trailing_zeros() as usize);
            partial &= partial - 1;
        }
    });
    (end - rest.len()..end).filter(|&index| (1..255).contains(&samples[index])).for_each(check);
    found.retain(|&(x, y)| inner.contains(Region::new(x, y, x + 1, y + 1)));
    found
}
