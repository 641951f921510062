//! Reduces a matte to its *footprint*: a few hundred rectangles that cover the subject, for cropping and layout.
//!
//! The matte is sampled on a grid, and each row's neighbouring cells are joined into runs:
//!
//! ```text
//!   · · # # · · ·         ┌───┐
//!   · # # # # · #   ─▶  ┌─┴───┴─┐      the speck on the right is dropped
//!   # # # # # # ·     ┌─┴───────┴─┐
//! ```
//!
//! The tools that make mattes leave specks, each of which would widen the subject's bounds. So the runs are sorted into
//! connected components by union-find, and the tiny components are dropped. An edge is placed to within one cell.

use std::sync::Arc;

use super::matte::level_of;
use super::pixels::Picture;
use super::source::{Origin, StoredPicture};
use super::store::{DecodingCost, Store};
use super::tones::Tones;
use crate::budget::{Budget, Cost, rates};
use crate::error::Result;
use crate::geometry::{Rect, Region};

/// The grid has this many cells a side, and each cell has two samples a side.
const CELLS: usize = 256;
const SAMPLES: usize = 2 * CELLS;
/// A cell belongs to the subject if its mean level is at least this, of 255. Wisps of hair then count, and haze does not.
const MIN_LEVEL: u32 = 64;
/// A component is a speck if its area is under this share of the largest one's.
const MIN_COMPONENT_SHARE: f64 = 0.01;
/// So many rectangles count as one small entry of a cache.
const RECTS_PER_ENTRY: usize = 64;

impl Store {
    /// Gives a matte's footprint, in shares of its width and height. It charges the budget even if a cache has that.
    pub fn footprint(&self, matte: &StoredPicture, budget: &Budget) -> Result<Arc<[Rect]>> {
        let limits = budget.limits();
        let samples = Region::sized(SAMPLES as u32, SAMPLES as u32);
        let reading = match &matte.origin {
            Origin::Svg(svg) => svg.cost(svg.size().to_rect(), samples),
            _ => {
                let DecodingCost { pixels, peak_bytes } = self.decoding_cost(matte, limits)?;
                rates::DECODED_PIXEL * pixels as f64 + Cost::memory(peak_bytes as f64)
            }
        };
        budget.meter(reading + rates::FOOTPRINT_SAMPLE * samples.area(), "reading mattes")?;
        self.footprints.get_or_make(matte.key(), || {
            let picture = match &matte.origin {
                Origin::Svg(svg) => svg.draw(svg.size().to_rect(), samples),
                _ => self.decoded(matte, limits)?,
            };
            let runs = without_specks(&runs_of(&picture, self.tones_once(matte, limits)?));
            let rects = runs.iter().map(|run| run.rect().scale_from_origin(1.0 / CELLS as f64));
            Ok((rects.collect(), 1 + runs.len() / RECTS_PER_ENTRY))
        })
    }
}

/// Lists the runs of cells that belong to the subject, in reading order.
fn runs_of(matte: &Picture, tones: Tones) -> Vec<Region> {
    let pixel_at =
        |sample: usize, side: u32| ((sample as f64 + 0.5) / SAMPLES as f64 * f64::from(side)) as usize;
    let columns: Vec<_> = (0..SAMPLES).map(|sample| pixel_at(sample, matte.width())).collect();
    let mut runs: Vec<Region> = Vec::new();
    for y in 0..CELLS as i32 {
        let rows = [0, 1].map(|half| matte.row(pixel_at(2 * y as usize + half, matte.height())));
        for (x, &[left, right]) in (0..).zip(columns.as_chunks().0) {
            let pixels = [rows[0][left], rows[0][right], rows[1][left], rows[1][right]];
            let sum: u32 = pixels.into_iter().map(|pixel| u32::from(level_of(pixel, tones))).sum();
            if sum < 4 * MIN_LEVEL {
                continue;
            }
            match runs.last_mut() {
                Some(run) if run.y0 == y && run.x1 == x => run.x1 += 1,
                _ => runs.push(Region::new(x, y, x + 1, y + 1)),
            }
        }
    }
    runs
}

fn without_specks(runs: &[Region]) -> Vec<Region> {
    // Each run points to another of its component, and the component's root points to itself.
    let mut parents: Vec<_> = (0..runs.len()).collect();
    let mut first_above = 0;
    for (index, run) in runs.iter().enumerate() {
        // The runs that end before this one's upper left neighbour touch no later run either.
        while (runs[first_above].y1, runs[first_above].x1) < (run.y0, run.x0) {
            first_above += 1;
        }
        let touching =
            (first_above..index).take_while(|&above| runs[above].y1 == run.y0 && runs[above].x0 <= run.x1);
        for above in touching {
            let (upper, lower) = (root(&mut parents, above), root(&mut parents, index));
            parents[lower] = upper;
        }
    }
    let mut areas = vec![0; runs.len()];
    for (index, run) in runs.iter().enumerate() {
        areas[root(&mut parents, index)] += run.area();
    }
    let min_area = areas.iter().copied().max().unwrap_or(0) as f64 * MIN_COMPONENT_SHARE;
    let kept = (0..runs.len()).filter(|&index| areas[root(&mut parents, index)] as f64 >= min_area);
    kept.map(|index| runs[index]).collect()
}

/// Finds the root of a run's component, and halves the path to it on the way.
fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
