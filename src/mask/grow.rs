//! Growing and shrinking a shape by its distance field.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x64};

use super::plane::{Coverage, Field, Sample};
use crate::cpu::simd::{level, max, max_lanes, min, min_lanes, unit};
use crate::geometry::Region;

/// Everything within `radius` of the shape; a negative radius shrinks it. `distance` holds `region`.
pub(crate) fn grow(distance: &Field, coverage: &Coverage, radius: f32, region: Region) -> Coverage {
    // Under half a pixel, the edge would reach into pixels that the shape's own coverage settles better.
    let slack = u8::from_float(radius.abs() * 2.0 * 255.0);
    let (lower, upper) = if radius > 0.0 { (0, slack) } else { (slack, 0) };
    let (field, state) = (distance.region(), || vec![0; region.width()]);
    let mut grown = Coverage::from_rows(region, state, |spare, y, out| {
        // At the field's border, a pixel stands in for its missing neighbour.
        let rows = [y - 1, y, y + 1].map(|y| distance.row(y.clamp(field.y0, field.y1 - 1)));
        let covered = coverage.span(region.x0, y, spare);
        fearless_simd::dispatch!(level(), simd => {
            for (x, out) in (region.x0 - field.x0..).step_by(32).zip(out.chunks_mut(32)) {
                let mut levels = [0; 32];
                u8::store(&mut levels, areas(simd, rows, x, radius));
                match out.first_chunk_mut() {
                    Some(whole) => *whole = levels,
                    None => out.copy_from_slice(&levels[..out.len()]),
                }
            }
            out.iter_mut().zip(covered).for_each(move |(out, level)| {
                *out = min(max(*out, level.saturating_sub(lower)), level.saturating_add(upper));
            });
        });
    });
    if radius.abs() >= 0.5 {
        close_seams(&mut grown, distance, radius);
    }
    grown
}

/// In levels, how much of 32 pixels from `x` in the middle row lies within `radius`.
#[inline(always)]
fn areas<S: Simd>(simd: S, [above, row, below]: [&[f32]; 3], x: i32, radius: f32) -> [f32x8<S>; 4] {
    let (mut areas, here) = ([f32x8::splat(simd, 0.0); 4], run(simd, row, x));
    let mut nearest = f32x8::splat(simd, 1.0);
    for (area, here) in areas.iter_mut().zip(here) {
        *area = here.simd_lt(f32x8::splat(simd, radius)).select(f32x8::splat(simd, 255.0), *area);
        nearest = min_lanes((here - radius).abs(), nearest);
    }
    if nearest.simd_lt(f32x8::splat(simd, FRAC_1_SQRT_2)).any_true() {
        let (left, right, sign) = (run(simd, row, x - 1), run(simd, row, x + 1), 1f32.copysign(radius));
        let (above, below) = (run(simd, above, x), run(simd, below, x));
        for (i, area) in areas.iter_mut().enumerate() {
            // Slopes are taken towards the shape's edge, so that a ridge beside the pixel does not flatten them.
            let slope_x = here[i] * sign - min_lanes(left[i] * sign, right[i] * sign);
            let slope_y = here[i] * sign - min_lanes(above[i] * sign, below[i] * sign);
            *area = area_within(simd, -here[i] + radius, [slope_x, slope_y]) * 255.0;
        }
    }
    areas
}

#[inline(always)]
fn run<S: Simd>(simd: S, row: &[f32], start: i32) -> [f32x8<S>; 4] {
    let clamped;
    let samples: &[f32; 32] = match row.get(start as usize..).and_then(<[f32]>::first_chunk) {
        Some(samples) => samples,
        None => {
            clamped = clamped_run(row, start);
            &clamped
        }
    };
    let mut run = [f32x8::splat(simd, 0.0); 4];
    for (vector, eight) in run.iter_mut().zip(samples.as_chunks().0) {
        *vector = f32x8::load_array(simd, *eight);
    }
    run
}

/// `start` is at least -1.
#[cold]
fn clamped_run(row: &[f32], start: i32) -> [f32; 32] {
    let (mut run, skipped) = ([row[row.len() - 1]; 32], usize::from(start < 0));
    let rest = &row[start.max(0) as usize..];
    let count = rest.len().min(32 - skipped);
    run[..skipped].fill(row[0]);
    run[skipped..][..count].copy_from_slice(&rest[..count]);
    run
}

/// The share of a pixel whose centre lies `depth` within a straight edge, whose unit normal is (x, y).
#[inline(always)]
fn area_within<S: Simd>(simd: S, depth: f32x8<S>, [x, y]: [f32x8<S>; 2]) -> f32x8<S> {
    // On a ridge each slope is that of another edge, and the steeper one decides.
    let (zero, steeper) =
        (f32x8::splat(simd, 0.0), max_lanes(max_lanes(x, y), f32x8::splat(simd, FRAC_1_SQRT_2)));
    let minor = min_lanes(min_lanes(x, y), max_lanes(-steeper * steeper + 1.0, zero).sqrt());
    let minor = max_lanes(minor, zero + 1e-3);
    let major = (-minor * minor + 1.0).sqrt();
    let outer = max_lanes((major + minor) * 0.5 - depth.abs(), zero);
    let inner = max_lanes((major - minor) * 0.5 - depth.abs(), zero);
    let cut_off = (outer * outer - inner * inner) / (major * minor * 2.0);
    depth.simd_gt(zero).select(-cut_off + 1.0, cut_off)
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
