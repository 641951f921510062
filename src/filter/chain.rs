//! Runs a list of kernels, each on just the pixels that the next one needs.
//!
//! ```text
//! extent ─ spread ─▶ extent ─ spread ─▶ extent      where each stage can show
//! needed ◀─ radius ─ needed ◀─ radius ─ wanted      what is worked out of it
//! ```

use std::sync::Arc;

use super::color_pass::ColorPass;
use super::declare::{Kernel, Step};
use super::input::{Edge, Input, grown};
use crate::error::Result;
use crate::geometry::{Region, Vec2};
use crate::paint::PaintContext;
use crate::picture::{Canvas, Patch};

/// A side that lies on a whole pixel may be computed this many pixels short of it.
const ROUNDING_ERROR: f64 = 1e-7;
/// A layer's corner is kept within this many pixels of zero, so that regions can count from it and not be clamped.
const MAX_CORNER: f64 = (1 << 25) as f64;

/// Filters that are ready to run, with every length in pixels.
#[derive(Clone, Default)]
pub(crate) struct Filters(Vec<Arc<dyn Kernel>>);

impl Filters {
    /// Fuses each run of colour filters into one kernel.
    pub(super) fn of(steps: Vec<Step>) -> Self {
        let mut kernels: Vec<Arc<dyn Kernel>> = Vec::new();
        let mut colors = Vec::new();
        let mut steps = steps.into_iter().filter(|step| !matches!(step, Step::Nothing)).peekable();
        while let Some(step) = steps.next() {
            match step {
                Step::Nothing => {}
                Step::Kernel(kernel) => kernels.push(kernel),
                Step::Color(op) => {
                    colors.push(op);
                    if !matches!(steps.peek(), Some(Step::Color(_))) {
                        kernels.push(Arc::new(ColorPass(std::mem::take(&mut colors))));
                    }
                }
            }
        }
        Self(kernels)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns the number of passes over the pixels.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Returns how many pixels away the input can affect a pixel.
    pub fn radius(&self) -> f64 {
        self.0.iter().map(|kernel| kernel.radius().ceil().to_size().max_side()).sum()
    }

    /// Returns only the filters that move or mix pixels.
    pub fn spatial(&self) -> Self {
        Self(self.0.iter().filter(|kernel| kernel.radius() != Vec2::ZERO).cloned().collect())
    }

    /// Tells whether the result depends on the size of the layer's frame.
    pub fn span_frame(&self) -> bool {
        self.0.iter().any(|kernel| kernel.spans_frame())
    }

    /// Returns the region in which pixels within `extent` show once they are filtered.
    pub fn reach(&self, extent: Region, edge: Edge) -> Region {
        self.0.iter().fold(extent, |extent, kernel| spread(&**kernel, extent, edge))
    }

    /// Filters the pixels that lie within `extent`, and returns the part of the result in `want`. The result is
    /// transparent beyond its patch. `draw` gives the unfiltered pixels in a region, and `paints` has the layer's frame.
    pub fn apply(
        &self,
        paints: PaintContext<'_>,
        (extent, edge): (Region, Edge),
        want: Region,
        draw: &mut dyn FnMut(Region) -> Result<Patch>,
    ) -> Result<Patch> {
        // Each kernel reads the region at its own index, and writes the next.
        let mut regions = vec![extent];
        for (index, kernel) in self.0.iter().enumerate() {
            regions.push(spread(&**kernel, regions[index], edge));
        }
        regions[self.len()] = regions[self.len()].intersect(want);
        for (index, kernel) in self.0.iter().enumerate().rev() {
            regions[index] = regions[index].intersect(grown(regions[index + 1], kernel.radius()));
        }
        for &region in &regions {
            if region.is_empty() {
                return Ok(Canvas::clear(Region::EMPTY).finish());
            }
            paints.budget.limits().check_region("a filtered layer", region)?;
        }

        let mut pixels = draw(regions[0])?;
        if !pixels.region.contains(regions[0]) || !extent.contains(pixels.region) {
            pixels = pixels.copy(regions[0]).finish();
        }
        let frame = paints.paint_box.map.bounds(paints.paint_box.rect);
        let corner = (frame.origin().to_vec2() + Vec2::splat(ROUNDING_ERROR)).floor();
        let corner =
            Vec2::new(corner.x.clamp(-MAX_CORNER, MAX_CORNER), corner.y.clamp(-MAX_CORNER, MAX_CORNER));
        pixels.region = pixels.region.shift(-corner);
        for (kernel, region) in self.0.iter().zip(&regions[1..]) {
            pixels = kernel.apply(&Input { pixels, edge, paints, corner }, region.shift(-corner))?;
        }
        pixels.region = pixels.region.shift(corner);
        Ok(pixels)
    }
}

/// Returns where a kernel's result can show, if its input lies within `extent`.
fn spread(kernel: &dyn Kernel, extent: Region, edge: Edge) -> Region {
    if edge == Edge::Mirrored { extent } else { grown(extent, kernel.spread(edge)) }
}
