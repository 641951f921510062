//! The high-precision pipeline, which composites any source in any blend mode, in `f32`.
//!
//! One side of a block is painted by laying that side's operations on the canvas's pixels, from the bottom up:
//!
//! ```text
//! below ← blend(below, source · shading, mask · opacity)
//! ```
//!
//! A *knockout*, such as a see-through stroke, replaces the content within its mask and does not lie over it. It is
//! blended with what lies under the content, and its mask then chooses between that result and the block so far:
//!
//! ```text
//! below ← mix(below, blend(under the content, source, opacity), mask)
//! ```
//!
//! Nothing is rounded between operations.

use fearless_simd::prelude::*;

use super::block::{Block, LANES, Lanes, lanes, put, relative_coverage, widen};
use super::lowp::INVERT;
use super::occupancy::{Levels, OpOccupancy, StripOccupancy, has_tile};
use super::ops::PaintSource;
use super::slot::Slot;
use crate::cpu::simd::max;
use crate::mask::Sample;

/// Paints the block in one row of one tile.
#[derive(Clone, Copy)]
pub(super) struct Highp<'a> {
    pub occupancy: &'a StripOccupancy<'a>,
    pub tile: usize,
    pub row: usize,
    /// The grain of the dissolve mode starts at this pixel.
    pub origin: (i32, i32),
}

impl Highp<'_> {
    /// The operations that show on one side of this tile, bottom first.
    #[inline(always)]
    fn live_ops(&self, side: usize) -> impl Iterator<Item = &OpOccupancy<'_>> {
        self.occupancy.ops.iter().rev().filter(move |strip_op| has_tile(strip_op.live[side], self.tile))
    }

    /// Paints a block of `pixels` as it would look if it were all on one side of the shape's edge. This is kept out
    /// of line, so that it does not crowd the registers of the low-precision loops.
    #[inline(never)]
    pub fn paint<S: Simd>(&self, simd: S, side: usize, pixels: &[[u8; 4]; LANES]) -> Block {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut below = Block::CLEAR;
                below.load(simd, pixels);
                // Only a tile with a knockout keeps track of what lies under the content.
                let mut under_content = has_tile(self.occupancy.knocked_out, self.tile).then_some(below);
                // Once that has left out a shadow, it differs from `below`, and is painted apart.
                let mut has_skipped = false;
                for strip_op @ OpOccupancy { op, .. } in self.live_ops(side) {
                    match &under_content {
                        Some(under_content) if op.knocks_out => {
                            let knockout = self.blended(simd, strip_op, &[op.opacity; LANES], *under_content);
                            below.mix(&knockout, &self.cover(simd, strip_op, 1.0));
                        }
                        _ => self.lay(simd, strip_op, &mut below),
                    }
                    has_skipped |= op.is_knocked_out;
                    if let Some(under) =
                        under_content.as_mut().filter(|_| op.slot < Slot::Content && !op.is_knocked_out)
                    {
                        *under = if has_skipped {
                            self.blended(simd, strip_op, &self.cover(simd, strip_op, op.opacity), *under)
                        } else {
                            below
                        };
                    }
                }
                below
            },
        )
    }

    /// Returns `below` with an operation blended on it at some `cover`.
    #[inline(never)]
    fn blended<S: Simd>(
        &self,
        simd: S,
        strip_op: &OpOccupancy<'_>,
        cover: &Lanes,
        mut below: Block,
    ) -> Block {
        simd.vectorize(
            #[inline(always)]
            || self.blend(simd, strip_op, cover, &mut below),
        );
        below
    }

    /// Lays one operation on `below`, through its mask. A plain colour needs no block for its source.
    #[inline(always)]
    fn lay<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, below: &mut Block) {
        let cover = self.cover(simd, strip_op, strip_op.op.opacity);
        match strip_op.op.source.row_color(self.occupancy.top + self.row as i32) {
            Some(color) if strip_op.is_lowp && strip_op.shading.is_none() => {
                below.color_over(simd, color, &cover)
            }
            _ => self.blend(simd, strip_op, &cover, below),
        }
    }

    /// Works out an operation's source for this block, and blends it with `below` at some `cover`.
    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, cover: &Lanes, below: &mut Block) {
        let Self { occupancy, tile, row, origin } = *self;
        let op = strip_op.op;
        let (x, y) = (occupancy.left + (tile * LANES) as i32, occupancy.top + row as i32);
        let mut source = Block::CLEAR;
        match &op.source {
            PaintSource::Solid(color) => source.fill(simd, *color),
            PaintSource::Stripes(stripes) => source.fill(simd, stripes.at(y)),
            PaintSource::Gradient(shader) => shader.shade(simd, x, y, &mut source),
            PaintSource::Pattern(shader) => shader.shade(x, y, &mut source),
            PaintSource::Pixels(patch) | PaintSource::MaskedPixels(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(op.source, PaintSource::MaskedPixels(_)) {
                    // The shape's coverage is applied when the two sides are mixed, so it is divided out here.
                    let alpha = source.0[3];
                    let shape = occupancy.levels(occupancy.shape, tile, row);
                    source.scale(4, &lanes(|i| 1.0 / max(coverage_in(alpha[i], shape[i]), 1e-6)));
                }
            }
        }
        if let Some(shading) = strip_op.shading {
            source.scale(3, &scaled(simd, occupancy.levels(shading, tile, row), 1.0 / 255.0, 0.0));
        }
        if op.fades {
            op.blend.apply_faded(below, &source, cover);
        } else {
            op.blend.apply(simd, below, &source, cover, (x - origin.0, y - origin.1));
        }
    }

    /// Gives an operation's coverage of each pixel times `opacity`, from 0 to 1.
    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, opacity: f32) -> Lanes {
        let mut cover = [opacity; LANES];
        let mask = self.occupancy.levels(strip_op.mask, self.tile, self.row);
        let is_inverted = strip_op.inversion == INVERT;
        if has_tile(strip_op.relative, self.tile) {
            let shape = self.occupancy.levels(self.occupancy.shape, self.tile, self.row);
            for (part, (mask, shape)) in mask.as_chunks().0.iter().zip(shape.as_chunks().0).enumerate() {
                put(&mut cover, part, relative_coverage(simd, mask, shape, is_inverted) * opacity);
            }
        } else if strip_op.op.mask.is_some() {
            let (sign, base) = if is_inverted { (-1.0, opacity) } else { (1.0, 0.0) };
            cover = scaled(simd, mask, sign * opacity * (1.0 / 255.0), base);
        }
        cover
    }
}

/// Gives the factor of a masked pixel's `alpha` that is the shape's coverage. An edge pixel whose alpha is one level
/// short of the coverage was only rounded the other way, and counts as opaque.
#[inline(always)]
fn coverage_in(alpha: f32, shape: u8) -> f32 {
    let covered = shape.float() * (1.0 / 255.0);
    if covered - alpha < 1.5 / 255.0 && shape < 255 { alpha } else { max(covered, alpha) }
}

/// Gives level · `factor` + `base` for each of a mask's levels.
#[inline(always)]
fn scaled<S: Simd>(simd: S, levels: &Levels, factor: f32, base: f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (part, levels) in widen(simd, levels).into_iter().enumerate() {
        put(&mut lanes, part, levels * factor + base);
    }
    lanes
}
