//! Text in which some runs have an opacity of their own.
//!
//! A faded run must look like a faded layer: its effects keep their blend modes and do not show through each
//! other. Its shadows must also stay under the other runs' letters, so it cannot be flattened into one picture.
//!
//! The result is therefore defined as a cross-fade. One run at opacity `p` gives `1 - p` of the text drawn
//! without that run, plus `p` of the text drawn with it. For several opacities, let `T(p)` be the text drawn
//! with just those runs that are at least as opaque as `p`, all at full strength. With `1 = p₀ > p₁ > p₂ …`,
//!
//! ```text
//! result = T(p₀) + p₁·(T(p₁) - T(p₀)) + p₂·(T(p₂) - T(p₁)) + …
//! ```
//!
//! Each difference is zero outside the runs that it adds, so only their pixels are composited again. The sum
//! is kept in floats and rounded once.

use super::backdrop::apply_over;
use super::runs::merged;
use crate::budget::{self, Lease, rates};
use crate::geometry::Region;
use crate::mask::Sample;
use crate::paint::{LayerOps, PaintOp};
use crate::picture::{Canvas, Patch};

/// The operations of each run of a text, kept apart because some of the runs are faded.
pub(crate) struct FadedRuns {
    /// Each run has its own opacity and region.
    pub runs: Vec<LayerOps>,
    /// These are the pixels that the operations were worked out for.
    pub region: Region,
    /// The opacity of the whole layer, from 0 to 1, applies on top of the runs' own.
    pub opacity: f32,
    /// Dissolving counts from this pixel.
    pub origin: (i32, i32),
}

impl FadedRuns {
    /// Draws the text on `canvas`. The operations in `from_backdrop` go under those of the runs.
    pub fn apply(&self, from_backdrop: &[PaintOp], canvas: &mut Canvas) {
        let mixed = self.region_of(|opacity| opacity < 1.0).intersect(canvas.region());
        let backdrop = (!mixed.is_empty()).then(|| canvas.snapshot(mixed));
        self.draw_down_to(1.0, self.region, from_backdrop, canvas);
        let Some(backdrop) = backdrop else { return };

        let mut sum = CrossFade::new(&canvas.snapshot(mixed));
        for level in self.opacities_below_one() {
            let added = self.region_of(|opacity| opacity == level);
            if added.overlaps(mixed) {
                let mut with_them = backdrop.copy(added.intersect(mixed));
                self.draw_down_to(level, added, from_backdrop, &mut with_them);
                canvas.known_opaque &= with_them.known_opaque;
                sum.add(level, &with_them.finish());
            }
        }
        sum.write(canvas);
    }

    /// Draws `T(level)`, with the runs that reach into `region`.
    fn draw_down_to(&self, level: f32, region: Region, from_backdrop: &[PaintOp], canvas: &mut Canvas) {
        let present = self.runs.iter().filter(|run| run.opacity >= level && run.region.overlaps(region));
        let drawn = region.intersect(canvas.region());
        let layer = merged(present.cloned().collect(), drawn, self.opacity, self.origin);
        apply_over(from_backdrop, &layer, canvas);
    }

    /// Returns the region round the runs whose opacity passes a test.
    fn region_of(&self, test: impl Fn(f32) -> bool) -> Region {
        let chosen = self.runs.iter().filter(|run| test(run.opacity));
        chosen.map(|run| run.region).fold(Region::EMPTY, Region::union).intersect(self.region)
    }

    /// Lists each opacity of a faded run once, the most opaque first.
    fn opacities_below_one(&self) -> Vec<f32> {
        let mut levels: Vec<_> =
            self.runs.iter().map(|run| run.opacity).filter(|&level| level < 1.0).collect();
        levels.sort_by(|a, b| b.total_cmp(a));
        levels.dedup();
        levels
    }
}

/// The running sum of the formula at the top of this file.
struct CrossFade {
    region: Region,
    /// This holds the `T` of the last term, row after row.
    previous: Vec<[u8; 4]>,
    /// Each channel is premultiplied, from 0 to 255.
    sum: Vec<[f32; 4]>,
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

    /// Adds the term for `level`. `drawn` is `T(level)` wherever that differs from the last term's.
    fn add(&mut self, level: f32, drawn: &Patch) {
        if !budget::charge(rates::SCALAR_PIXEL * drawn.region.area()) {
            return;
        }
        for y in drawn.region.rows() {
            let start = self.index(drawn.region.x0, y);
            let held = self.sum[start..].iter_mut().zip(&mut self.previous[start..]);
            for ((sum, previous), pixel) in held.zip(drawn.row(y)) {
                for channel in 0..4 {
                    sum[channel] += level * (f32::from(pixel[channel]) - f32::from(previous[channel]));
                }
                *previous = *pixel;
            }
        }
    }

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
