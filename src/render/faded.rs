//! This module cross-fades several drawings of one layer, as for text in which some runs have an opacity of their own.
//!
//! A faded run must look like a faded layer: its effects keep their blend modes and do not show through each
//! other. Its shadows must also stay under the other runs' letters, so it cannot be flattened into one picture.
//!
//! The result is therefore defined as a cross-fade. One run at opacity `p` gives `1 - p` of the text drawn
//! without that run, plus `p` of the text drawn with it. For several opacities, let `T(p)` be the text drawn
//! with just those letters that are at least as opaque as `p`, all at full strength. With `1 = p₀ > p₁ > p₂ …`,
//!
//! ```text
//! result = T(p₀) + p₁·(T(p₁) - T(p₀)) + p₂·(T(p₂) - T(p₁)) + …
//! ```
//!
//! Each difference is zero beyond the reach of the runs that it adds, so only those pixels are drawn again.
//! Every `T` is drawn on a copy of the same canvas, so that its blend modes meet the real backdrop. The sum is
//! kept in floats and rounded once.
//!
//! A group whose effects follow very faint layers is the same cross-fade. There `p` is a layer's presence, and
//! `T(p)` is the group with effects that follow just those layers that have at least that presence.

use super::backdrop::apply_over;
use super::context::RenderContext;
use super::surface::Surface;
use crate::budget::{self, Lease, rates};
use crate::display::{Item, Run};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::Sample;
use crate::paint::{LayerOps, PaintOp};
use crate::picture::{Canvas, Patch};
use crate::sort::CompactSort;

/// A group is drawn again at most this many times. With more presences than that, they go up in even steps.
const MAX_PRESENCES: usize = 8;

/// The terms of the formula, as paint operations.
pub(crate) struct FadedLayer {
    /// These operations draw `T(1)`.
    pub(super) opaque: LayerOps,
    /// Each opacity `p` below 1 comes with the operations that draw `T(p)` round the runs of that opacity. The
    /// greatest opacity is first.
    faded: Vec<(f32, LayerOps)>,
}

impl RenderContext<'_> {
    /// Makes the operations for `T(1)`, and for `T(p)` at each lower opacity whose runs paint in `visible`.
    pub(super) fn faded_runs(&self, item: &Item, runs: &[Run], visible: Region) -> Result<FadedLayer> {
        let mut opacities: Vec<_> =
            runs.iter().map(|run| run.opacity).filter(|&opacity| opacity < 1.0).collect();
        opacities.compact_sort_by(|a, b| b.total_cmp(a));
        opacities.dedup();

        let opaque = self.merged_runs(item, down_to(1.0, runs), visible)?;
        let mut faded = Vec::new();
        for opacity in opacities {
            let added = runs.iter().filter(|run| run.opacity == opacity).map(changed_by);
            let region = added.fold(Region::EMPTY, Region::union).intersect(visible);
            if !region.is_empty() {
                faded.push((opacity as f32, self.merged_runs(item, down_to(opacity, runs), region)?));
            }
        }
        Ok(FadedLayer { opaque, faded })
    }

    /// Makes the terms for a group, unless its effects follow each of its layers either in full or not at all.
    pub(super) fn faded_group(
        &self,
        item: &Item,
        group: Surface<'_>,
        visible: Region,
    ) -> Result<Option<FadedLayer>> {
        if self.solid.is_some() || !group.needs_solid_shape() {
            return Ok(None);
        }
        let mut presences = Vec::new();
        item.children().iter().for_each(|child| child.add_presences(&mut presences));
        presences.retain(|&presence| presence > 0.0 && presence < 1.0);
        presences.compact_sort_by(|a, b| b.total_cmp(a));
        presences.dedup();
        if presences.is_empty() {
            return Ok(None);
        }
        if presences.len() > MAX_PRESENCES {
            presences =
                (1..=MAX_PRESENCES).rev().map(|step| step as f64 / (MAX_PRESENCES + 1) as f64).collect();
        }
        let down_to =
            |min_presence| self.surface_ops(Surface { min_presence, ..group }, &item.clipped, visible);
        let faded = presences.into_iter().map(|presence| Ok((presence as f32, down_to(presence)?)));
        Ok(Some(FadedLayer { opaque: down_to(1.0)?, faded: faded.collect::<Result<_>>()? }))
    }
}

/// Returns the region in which adding a run can change the text.
fn changed_by(run: &Run) -> Region {
    match &run.cumulative {
        Some(cumulative) if run.whole.styling.effects.are_global() => cumulative.whole.bounds.paint,
        _ => run.whole.bounds.paint,
    }
}

/// Lists the runs that make up `T(opacity)`: one for each set of effects and fill opacity, with all of that
/// set's letters that are opaque enough.
///
/// Runs that differ only in opacity follow one another, the most opaque first, and all but the first have a
/// [`Run::cumulative`]. The faintest one that is opaque enough thus stands for those before it too.
fn down_to(opacity: f64, runs: &[Run]) -> impl Iterator<Item = &Run> {
    let alike = runs.chunk_by(|_, next| next.cumulative.is_some());
    let faintest = alike.filter_map(move |alike| alike.iter().rfind(|run| run.opacity >= opacity));
    faintest.map(|run| run.cumulative.as_deref().unwrap_or(run))
}

impl FadedLayer {
    /// Draws the text on `canvas`. `from_backdrop` holds the operations of `Slot::Backdrop`, which go under
    /// those of the runs.
    pub(super) fn apply(&self, from_backdrop: &[PaintOp], canvas: &mut Canvas) {
        // The cross-fade is needed only in `mixed`. Everywhere else, `T(1)` is the result.
        let regions = self.faded.iter().map(|(_, ops)| ops.region);
        let mixed = regions.fold(Region::EMPTY, Region::union).intersect(canvas.region());
        let backdrop = (!mixed.is_empty()).then(|| canvas.snapshot(mixed));
        apply_over(from_backdrop, &self.opaque, canvas);
        let Some(backdrop) = backdrop else { return };

        let mut sum = CrossFade::new(&canvas.snapshot(mixed));
        for (opacity, ops) in self.faded.iter().filter(|(_, ops)| ops.region.overlaps(mixed)) {
            let mut drawn = backdrop.copy(ops.region.intersect(mixed));
            apply_over(from_backdrop, ops, &mut drawn);
            canvas.known_opaque &= drawn.known_opaque;
            sum.add(*opacity, &drawn.finish());
        }
        sum.write(canvas);
    }

    pub(super) fn bytes(&self) -> usize {
        self.opaque.bytes() + self.faded.iter().map(|(_, ops)| ops.bytes()).sum::<usize>()
    }
}

/// The running sum of the formula at the top of this file.
struct CrossFade {
    region: Region,
    /// This holds the `T` of the last term, row after row.
    previous: Vec<[u8; 4]>,
    /// Each channel is premultiplied, from 0 to 255.
    sum: Vec<[f32; 4]>,
    /// The lease counts the two lists' memory against the scene's budget until they are dropped.
    _lease: Lease,
}

impl CrossFade {
    /// Starts from `T(1)`.
    fn new(opaque_runs: &Patch) -> Self {
        let region = opaque_runs.region;
        let (_lease, _) = Lease::take(region.area().saturating_mul(size_of::<([u8; 4], [f32; 4])>()));
        if !budget::charge(rates::SCALAR_PIXEL * region.area()) {
            return Self { region, previous: Vec::new(), sum: Vec::new(), _lease };
        }
        let previous: Vec<_> = region.rows().flat_map(|y| opaque_runs.row(y)).copied().collect();
        let sum = previous.iter().map(|pixel| pixel.map(f32::from)).collect();
        Self { region, previous, sum, _lease }
    }

    /// Adds the term for `opacity`. `drawn` is `T(opacity)` wherever that differs from the last term's.
    fn add(&mut self, opacity: f32, drawn: &Patch) {
        if !budget::charge(rates::SCALAR_PIXEL * drawn.region.area()) {
            return;
        }
        for y in drawn.region.rows() {
            let start = self.index(drawn.region.x0, y);
            let held = self.sum[start..].iter_mut().zip(&mut self.previous[start..]);
            for ((sum, previous), pixel) in held.zip(drawn.row(y)) {
                for channel in 0..4 {
                    sum[channel] += opacity * (f32::from(pixel[channel]) - f32::from(previous[channel]));
                }
                *previous = *pixel;
            }
        }
    }

    /// Rounds the sum, and replaces the canvas's pixels in `region` with it.
    fn write(&self, canvas: &mut Canvas) {
        budget::charge(rates::SCALAR_PIXEL * self.region.area());
        canvas.for_rows(self.region, |y, row| {
            for (pixel, sum) in row.iter_mut().zip(&self.sum[self.index(self.region.x0, y)..]) {
                // A rounding error must not take a premultiplied colour above its alpha.
                *pixel = sum.map(|channel| u8::from_float(channel.min(sum[3]).clamp(0.0, 255.0)));
            }
        });
    }

    fn index(&self, x: i32, y: i32) -> usize {
        (y - self.region.y0) as usize * self.region.width() + (x - self.region.x0) as usize
    }
}
