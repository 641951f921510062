//! Growing and shrinking a shape by its distance field.

use std::f32::consts::FRAC_1_SQRT_2;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x32, u64x4};

use super::plane::{Coverage, Field, Sample};
use crate::cpu::simd::{each_bit, is_partial, level, max, max_lanes, min, min_lanes, to_levels, unit};
use crate::geometry::Region;

const LANES: usize = 8;
const RUN: usize = 4 * LANES;
/// The pixels whose vectors have their bits in one word.
const SPAN: usize = 64 * LANES;

/// Everything within `radius` of the shape; a negative radius shrinks it. `distance` holds `region`. The
/// shape's own `coverage` bounds the result.
pub(crate) fn grow(distance: &Field, coverage: Option<&Coverage>, radius: f32, region: Region) -> Coverage {
    // Under half a pixel, the edge would reach into pixels that the shape's own coverage settles better.
    let slack = u8::from_float(radius.abs() * 2.0 * 255.0);
    let (lower, upper) = if radius > 0.0 { (0, slack) } else { (slack, 0) };
    let (field, length) = (distance.region(), region.width().next_multiple_of(RUN));
    let state = || (vec![0; length], vec![0; length.div_ceil(SPAN)]);
    let mut grown = Coverage::from_rows(region, state, |(line, on_edge), y, out| {
        // At the field's border, a pixel stands in for its missing neighbour.
        let rows = [y - 1, y, y + 1].map(|y| distance.row(y.clamp(field.y0, field.y1 - 1)));
        let (covered, left) = (coverage.map(|coverage| coverage.vector_rows::<1>(y)), region.x0 - field.x0);
        fearless_simd::dispatch!(level(), simd => {
            threshold(simd, rows[1], left, radius, line, on_edge);
            let mut spares = [[0.0; RUN]; 3];
            for (start, &bits) in (0..).step_by(SPAN).zip(&*on_edge) {
                for x in each_bit(bits).map(|vector| start + vector * LANES) {
                    let levels = to_levels([areas(simd, rows, left + x as i32, radius, &mut spares); 4]);
                    line[x..][..LANES].copy_from_slice(&levels[..LANES]);
                }
            }
            let Some(covered) = covered else { return };
            for (x, run) in (region.x0..).step_by(RUN).zip(line.as_chunks_mut::<RUN>().0) {
                let covered = match &covered {
                    Some(row) => row.load(simd, x)[0],
                    None => u8x32::splat(simd, 0),
                };
                let levels = u8x32::load_array(simd, *run).max(covered.saturating_sub(lower));
                levels.min(covered.saturating_add(upper)).store_slice(run);
            }
        });
        out.copy_from_slice(&line[..out.len()]);
    });
    if radius.abs() >= 0.5 {
        close_seams(&mut grown, distance, radius);
    }
    grown
}

/// Makes `line` empty or full wherever the pixels from `left` on are clear of the grown edge, and sets a bit in
/// `on_edge` for each other vector.
#[inline(always)]
fn threshold<S: Simd>(simd: S, row: &[f32], left: i32, radius: f32, line: &mut [u8], on_edge: &mut [u64]) {
    let mut spare = [0.0; RUN];
    for ((word, runs), start) in on_edge.iter_mut().zip(line.chunks_mut(SPAN)).zip((left..).step_by(SPAN)) {
        let mut bits = 0;
        for (index, out) in runs.as_chunks_mut::<RUN>().0.iter_mut().enumerate() {
            let distances = run::<RUN>(row, start + (index * RUN) as i32, &mut spare);
            let mut ramp = [f32x8::splat(simd, 0.0); 4];
            for (part, ramp) in ramp.iter_mut().enumerate() {
                let beyond = f32x8::load_array(simd, distances.as_chunks().0[part]) - radius;
                *ramp = beyond * (-127.5 / FRAC_1_SQRT_2) + 127.5;
            }
            *out = to_levels(ramp);
            let partial: u64x4<S> = is_partial(u8x32::load_array(simd, *out)).to_vector().bitcast();
            bits |= partial.simd_ne(0).to_bitmask() << (4 * index);
        }
        *word = bits;
    }
}

/// In levels, how much of eight pixels from `x` in the middle row lies within `radius`.
#[inline(always)]
fn areas<S: Simd>(
    simd: S,
    [above, row, below]: [&[f32]; 3],
    x: i32,
    radius: f32,
    [a, b, c]: &mut [[f32; RUN]; 3],
) -> f32x8<S> {
    let (middle, sign) = (run::<{ LANES + 2 }>(row, x - 1, a), 1f32.copysign(radius));
    let (left, right) = (f32x8::from_slice(simd, &middle[..LANES]), f32x8::from_slice(simd, &middle[2..]));
    let (above, below) =
        (f32x8::load_array(simd, *run(above, x, b)), f32x8::load_array(simd, *run(below, x, c)));
    let here = f32x8::from_slice(simd, &middle[1..=LANES]);
    // Slopes are taken towards the shape's edge, so that a ridge beside the pixel does not flatten them.
    let slope_x = here * sign - min_lanes(left * sign, right * sign);
    let slope_y = here * sign - min_lanes(above * sign, below * sign);
    area_within(simd, -here + radius, [slope_x, slope_y]) * 255.0
}

/// The samples from `start`, which is at least -1. Beyond its ends, a row repeats them.
#[inline(always)]
fn run<'a, const N: usize>(row: &'a [f32], start: i32, spare: &'a mut [f32; RUN]) -> &'a [f32; N] {
    match row.get(start as usize..).and_then(<[f32]>::first_chunk) {
        Some(samples) => samples,
        None => clamped_run(row, start, spare).first_chunk().expect("no run is longer than the spare one"),
    }
}

#[cold]
fn clamped_run<'a>(row: &[f32], start: i32, run: &'a mut [f32; RUN]) -> &'a [f32] {
    let (rest, skipped) = (&row[row.len().min(start.max(0) as usize)..], usize::from(start < 0));
    let count = rest.len().min(RUN - skipped);
    run.fill(row[row.len() - 1]);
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
    let gentler = max_lanes(min_lanes(x, y), zero);
    let squared = max_lanes(min_lanes(gentler * gentler, -steeper * steeper + 1.0), zero + 1e-6);
    let (minor, major) = (squared.sqrt(), (-squared + 1.0).sqrt());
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
        let (around, width) = (distance.samples_from(x - 2, y - 2), distance.region().width() as i32);
        let at = |dx: i32, dy: i32, steps: i32| {
            sign * around[((2 + dy * steps) * width + 2 + dx * steps) as usize]
        };
        let mut from_far_side = 0.0;
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            // Each side's distance rises evenly towards the pixel, and can be carried on to it.
            let (before, after) = (at(dx, dy, -1), at(dx, dy, 1));
            let rises = (before - at(dx, dy, -2), after - at(dx, dy, 2));
            let slope = min(rises.0, rises.1) / ((dx * dx + dy * dy) as f32).sqrt();
            let farther = max(before + rises.0, after + rises.1);
            // Opposite edges are within 22.5° of one of the four lines, so their slope along it is over 0.92.
            from_far_side =
                max(from_far_side, unit((slope - 0.85) * 20.0) * unit(radius.abs() + 0.5 - farther));
        }
        let level =
            &mut grown.samples_mut()[(y - region.y0) as usize * region.width() + (x - region.x0) as usize];
        *level = u8::from_float(level.float() + sign * 255.0 * from_far_side);
    }
}

/// The part-covered pixels that have `full` two pixels away on both sides, across or down.
fn between_full_pixels(plane: &Coverage, full: u8) -> Vec<(i32, i32)> {
    let (region, mut found) = (plane.region(), Vec::new());
    let (width, samples) = (region.width(), plane.samples());
    let inner = Region::new(region.x0 + 2, region.y0 + 2, region.x1 - 2, region.y1 - 2);
    let (start, count) = (2 * width, samples.len().saturating_sub(4 * width));
    if count == 0 {
        return Vec::new();
    }
    let runs = |from: usize| samples[from..][..count].as_chunks::<RUN>().0.iter();
    fearless_simd::dispatch!(level(), simd => {
        let (across, down) = (runs(start - 2).zip(runs(start + 2)), runs(0).zip(runs(2 * start)));
        let full = u8x32::splat(simd, full);
        for (run, ((own, (left, right)), (above, below))) in runs(start).zip(across).zip(down).enumerate() {
            let across = u8x32::load_array(simd, *left).simd_eq(full) & u8x32::load_array(simd, *right).simd_eq(full);
            let down = u8x32::load_array(simd, *above).simd_eq(full) & u8x32::load_array(simd, *below).simd_eq(full);
            let bits = (is_partial(u8x32::load_array(simd, *own)) & (across | down)).to_bitmask();
            if bits != 0 {
                add_all(&mut found, start + run * RUN, bits);
            }
        }
    });
    let is_flanked =
        |index: usize, step: usize| samples[index - step] == full && samples[index + step] == full;
    let rest = (start + count / RUN * RUN..start + count).filter(|&index| (1..255).contains(&samples[index]));
    found.extend(rest.filter(|&index| is_flanked(index, 2) || is_flanked(index, start)));
    let pixels = found
        .into_iter()
        .map(|index| (region.x0 + (index % width) as i32, region.y0 + (index / width) as i32));
    pixels.filter(|&(x, y)| inner.contains(Region::new(x, y, x + 1, y + 1))).collect()
}

#[cold]
fn add_all(found: &mut Vec<usize>, first: usize, bits: u64) {
    found.extend(each_bit(bits).map(|bit| first + bit));
}
