//! The high-precision pipeline: any source in any blend mode, composited in floats.

use fearless_simd::prelude::*;

use super::block::{Block, LANES, Lanes, lanes, put, share, widen};
use super::occupancy::{Levels, OpOccupancy, StripOccupancy};
use super::ops::PaintSource;
use super::slot::Slot;
use crate::cpu::simd::max;
use crate::mask::Sample;

/// One block of a strip.
#[derive(Clone, Copy)]
pub(super) struct Highp<'a> {
    pub occupancy: &'a StripOccupancy<'a>,
    pub tile: usize,
    pub row: usize,
    /// The pixel from which dissolving counts.
    pub origin: (i32, i32),
}

impl Highp<'_> {
    /// Bottom first.
    #[inline(always)]
    fn live_ops(&self, side: usize) -> impl Iterator<Item = &OpOccupancy<'_>> {
        self.occupancy.ops.iter().rev().filter(move |strip_op| strip_op.live[side] >> self.tile & 1 != 0)
    }

    /// The block as it would look if it were all on one side of the shape's edge.
    #[inline(never)]
    pub fn paint<S: Simd>(&self, simd: S, side: usize, pixels: &[[u8; 4]; LANES]) -> Block {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut below = Block::CLEAR;
                below.load(simd, pixels);
                // What a knockout is blended with, in place of all above that.
                let mut under_content = (self.occupancy.knocked_out >> self.tile & 1 != 0).then_some(below);
                for strip_op @ OpOccupancy { op, .. } in self.live_ops(side) {
                    match &under_content {
                        Some(alone) if op.knocks_out => {
                            below.mix(&self.alone(simd, strip_op, *alone), &self.cover(simd, strip_op, 1.0))
                        }
                        _ => self.lay(simd, strip_op, &mut below),
                    }
                    if let Some(under_content) = under_content.as_mut().filter(|_| op.slot < Slot::Content) {
                        *under_content = below;
                    }
                }
                below
            },
        )
    }

    /// A knockout without its mask, on what lies `below` the content.
    #[inline(never)]
    fn alone<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, mut below: Block) -> Block {
        simd.vectorize(
            #[inline(always)]
            || self.blend(simd, strip_op, &[strip_op.op.opacity; LANES], &mut below),
        );
        below
    }

    #[inline(always)]
    fn lay<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, below: &mut Block) {
        let cover = self.cover(simd, strip_op, strip_op.op.opacity);
        match strip_op.op.source.row_color(self.occupancy.top + self.row as i32) {
            Some(color) if strip_op.is_lowp && strip_op.tone.is_none() => below.tint(simd, color, &cover),
            _ => self.blend(simd, strip_op, &cover, below),
        }
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, cover: &Lanes, below: &mut Block) {
        let (Self { occupancy, tile, row, origin }, op) = (*self, strip_op.op);
        let (x, y, mut source) =
            (occupancy.left + (tile * LANES) as i32, occupancy.top + row as i32, Block::CLEAR);
        match &op.source {
            PaintSource::Solid(color) => source.fill(simd, *color),
            PaintSource::Stripes(stripes) => source.fill(simd, stripes.at(y)),
            PaintSource::Gradient(shader) => shader.shade(simd, x, y, &mut source),
            PaintSource::Pixels(patch) | PaintSource::MaskedPixels(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(op.source, PaintSource::MaskedPixels(_)) {
                    let (alpha, shape) = (source.0[3], occupancy.levels(occupancy.shape, tile, row));
                    source.scale(4, &lanes(|i| 1.0 / max(coverage_in(alpha[i], shape[i]), 1e-6)));
                }
            }
        }
        if let Some(tone) = strip_op.tone {
            source.scale(3, &scaled(simd, occupancy.levels(tone, tile, row), 1.0 / 255.0, 0.0));
        }
        if op.fades {
            return op.blend.apply_faded(below, &source, cover);
        }
        op.blend.apply(simd, below, &source, cover, (x - origin.0, y - origin.1));
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, strip_op: &OpOccupancy<'_>, opacity: f32) -> Lanes {
        let (mut cover, mask) = ([opacity; LANES], self.occupancy.levels(strip_op.mask, self.tile, self.row));
        if strip_op.shared >> self.tile & 1 != 0 {
            let shape = self.occupancy.levels(self.occupancy.shape, self.tile, self.row);
            for (part, (mask, shape)) in mask.as_chunks().0.iter().zip(shape.as_chunks().0).enumerate() {
                put(&mut cover, part, share(simd, mask, shape, strip_op.flip != 0) * opacity);
            }
        } else if strip_op.op.mask.is_some() {
            let (sign, base) = if strip_op.flip != 0 { (-1.0, opacity) } else { (1.0, 0.0) };
            cover = scaled(simd, mask, sign * opacity * (1.0 / 255.0), base);
        }
        cover
    }
}

/// The part of an alpha that is the shape's coverage. An edge pixel that is one level short of that was rounded the
/// other way, and is opaque.
#[inline(always)]
fn coverage_in(alpha: f32, shape: u8) -> f32 {
    let covered = shape.float() * (1.0 / 255.0);
    if covered - alpha < 1.5 / 255.0 && shape < 255 { alpha } else { max(covered, alpha) }
}

#[inline(always)]
fn scaled<S: Simd>(simd: S, levels: &Levels, factor: f32, base: f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (part, levels) in widen(simd, levels).into_iter().enumerate() {
        put(&mut lanes, part, levels * factor + base);
    }
    lanes
}
