//! The high-precision pipeline: any source in any blend mode, composited in floats.

use fearless_simd::prelude::*;

use super::block::{Block, LANES, Lanes, lanes, put, share, widen};
use super::occupancy::{Levels, OpOccupancy, RowOccupancy};
use super::ops::PaintSource;
use crate::cpu::simd::max;
use crate::mask::Sample;

/// One block of a span.
#[derive(Clone, Copy)]
pub(super) struct Highp<'a> {
    pub occupancy: &'a RowOccupancy<'a>,
    pub block: usize,
    /// The pixel from which dissolving counts.
    pub origin: (i32, i32),
}

impl Highp<'_> {
    /// Bottom first.
    #[inline(always)]
    fn live_ops(&self, side: usize) -> impl Iterator<Item = &OpOccupancy<'_>> {
        self.occupancy.row_ops.iter().rev().filter(move |row_op| row_op.live[side] >> self.block & 1 != 0)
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
                let mut under_content = (self.occupancy.knocked_out >> self.block & 1 != 0).then_some(below);
                for row_op @ OpOccupancy { op, .. } in self.live_ops(side) {
                    match &under_content {
                        Some(alone) if op.knocks_out => {
                            below.mix(&self.alone(simd, row_op, *alone), &self.cover(simd, row_op, 1.0))
                        }
                        _ => self.lay(simd, row_op, &mut below),
                    }
                    if let Some(under_content) = under_content.as_mut().filter(|_| op.z_order < 0) {
                        *under_content = below;
                    }
                }
                below
            },
        )
    }

    /// A knockout without its mask, on what lies `below` the content.
    #[inline(never)]
    fn alone<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, mut below: Block) -> Block {
        simd.vectorize(
            #[inline(always)]
            || self.blend(simd, row_op, &[row_op.op.opacity; LANES], &mut below),
        );
        below
    }

    #[inline(always)]
    fn lay<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, below: &mut Block) {
        let cover = self.cover(simd, row_op, row_op.op.opacity);
        match row_op.op.source.row_color(self.occupancy.start.1) {
            Some(color) if row_op.lowp.is_some() && row_op.tone.is_none() => below.tint(simd, color, &cover),
            _ => self.blend(simd, row_op, &cover, below),
        }
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, cover: &Lanes, below: &mut Block) {
        let (Self { occupancy, block, origin }, op) = (*self, row_op.op);
        let (x, y, mut source) =
            (occupancy.start.0 + (block * LANES) as i32, occupancy.start.1, Block::CLEAR);
        match &op.source {
            PaintSource::Solid(color) => source.fill(simd, *color),
            PaintSource::Stripes(stripes) => source.fill(simd, stripes.at(y)),
            PaintSource::Gradient(shader) => shader.shade(simd, x, y, &mut source),
            PaintSource::Pixels(patch) | PaintSource::MaskedPixels(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(op.source, PaintSource::MaskedPixels(_)) {
                    let (alpha, shape) = (source.0[3], occupancy.levels(occupancy.shape, block));
                    source.scale(4, &lanes(|i| 1.0 / max(coverage_in(alpha[i], shape[i]), 1e-6)));
                }
            }
        }
        if let Some(tone) = row_op.tone {
            source.scale(3, &scaled(simd, occupancy.levels(tone, block), 1.0 / 255.0, 0.0));
        }
        if op.fades {
            return op.blend.apply_faded(below, &source, cover);
        }
        op.blend.apply(simd, below, &source, cover, (x - origin.0, y - origin.1));
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, opacity: f32) -> Lanes {
        let (mut cover, mask) = ([opacity; LANES], self.occupancy.levels(row_op.mask, self.block));
        if row_op.shared >> self.block & 1 != 0 {
            let shape = self.occupancy.levels(self.occupancy.shape, self.block);
            for (part, (mask, shape)) in mask.as_chunks().0.iter().zip(shape.as_chunks().0).enumerate() {
                put(&mut cover, part, share(simd, mask, shape, row_op.inverted) * opacity);
            }
        } else if row_op.op.mask.is_some() {
            let (sign, base) = if row_op.inverted { (-1.0, opacity) } else { (1.0, 0.0) };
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
