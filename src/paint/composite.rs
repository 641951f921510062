//! Compositing all of a layer's paint operations in one pass, a block of pixels at a time.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::{Block, LANES, Lanes, lanes, put, widen};
use super::lowp::{Block16, LowpColor, Weights};
use super::occupancy::{Blocks, INSIDE, Levels, MaskRow, OUTSIDE, OpOccupancy, RowOccupancy, SPAN};
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use crate::cpu::simd::{level, max};
use crate::mask::Sample;
use crate::picture::Canvas;

type Pixels = [[u8; 4]; LANES];

impl LayerOps {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.ops.iter().all(|op| op.blend != Blend::Erase);
        let unseen = |op: &PaintOp| {
            !op.knocks_out && (op.opacity <= 0.0 || matches!(op.source, PaintSource::Solid([.., 0.0])))
        };
        let ops: Vec<_> =
            self.ops.iter().filter(|op| !unseen(op)).map(|op| (op, LowpColor::of(op))).collect();
        // Decided for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let lowp = [Side::Inside, Side::Outside]
            .map(|other| ops.iter().all(|(op, lowp)| op.side == other || lowp.is_some()));
        let region = self.region.intersect(canvas.region());
        canvas.for_rows(region, |y, row| {
            for (x, row) in (region.x0..).step_by(SPAN).zip(row.chunks_mut(SPAN)) {
                fearless_simd::dispatch!(level(), simd => {
                    let occupancy = RowOccupancy::new(simd, &self.shape, &ops, (x, y), row.len().div_ceil(LANES));
                    RowSpan { layer_ops: self, occupancy, lowp, x, y }.paint(simd, row);
                });
            }
        });
    }
}

struct RowSpan<'a> {
    layer_ops: &'a LayerOps,
    occupancy: RowOccupancy<'a>,
    /// Whether each side can be composited in 16 bits.
    lowp: [bool; 2],
    x: i32,
    y: i32,
}

impl RowSpan<'_> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, row: &mut [[u8; 4]]) {
        let painted = self
            .occupancy
            .row_ops
            .iter()
            .fold(0, |all, row_op| all | row_op.live[OUTSIDE] | row_op.live[INSIDE]);
        let (waiting, mut padded) = (painted & !self.fill_flat(row), [[0; 4]; LANES]);
        let (whole, rest) = row.as_chunks_mut();
        for block in each(waiting) {
            let is_whole = block < whole.len();
            if !is_whole {
                padded[..rest.len()].copy_from_slice(rest);
            }
            self.paint_block(simd, block, if is_whole { &mut whole[block] } else { &mut padded });
            if !is_whole {
                rest.copy_from_slice(&padded[..rest.len()]);
            }
        }
    }

    /// Where one opaque colour is all that shows, there is nothing to work out. Gives those blocks.
    #[inline(always)]
    fn fill_flat(&self, row: &mut [[u8; 4]]) -> Blocks {
        let (shown, mut filled) = (self.occupancy.shown, 0);
        let mut clear_above = [!shown[INSIDE], !shown[OUTSIDE]];
        for row_op in self.occupancy.row_ops.iter().filter(|_| self.layer_ops.opacity == 1.0) {
            let flat =
                row_op.solid[OUTSIDE] & clear_above[OUTSIDE] | row_op.solid[INSIDE] & clear_above[INSIDE];
            clear_above = [clear_above[0] & !row_op.live[0], clear_above[1] & !row_op.live[1]];
            let pixel = row_op.lowp.map(LowpColor::pixel).unwrap_or_default();
            for block in each(flat) {
                match row[block * LANES..].first_chunk_mut() {
                    Some(pixels) => *pixels = [pixel; LANES],
                    None => row[block * LANES..].fill(pixel),
                }
            }
            filled |= flat;
        }
        filled
    }

    #[inline(always)]
    fn paint_block<S: Simd>(&self, simd: S, block: usize, pixels: &mut Pixels) {
        let [outside, inside] = self.occupancy.shown.map(|shown| shown >> block & 1 != 0);
        let mut result = self.side(simd, if inside { INSIDE } else { OUTSIDE }, block, pixels);
        if outside && inside {
            let weights = Weights::from_levels(simd, &self.occupancy.shape.levels(block), true);
            result.mix(simd, &self.side(simd, OUTSIDE, block, pixels), &weights);
        }
        if self.layer_ops.opacity < 1.0 {
            result.mix(
                simd,
                &Block16::load(simd, pixels),
                &Weights::even(simd, 1.0 - self.layer_ops.opacity),
            );
        }
        result.store(pixels);
    }

    /// Bottom first.
    #[inline(always)]
    fn row_ops(&self, side: usize, block: usize) -> impl Iterator<Item = &OpOccupancy<'_>> {
        self.occupancy.row_ops.iter().rev().filter(move |row_op| row_op.live[side] >> block & 1 != 0)
    }

    /// The block as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn side<S: Simd>(&self, simd: S, side: usize, block: usize, pixels: &Pixels) -> Block16<S> {
        if !self.lowp[side] && self.row_ops(side, block).next().is_some() {
            return match self.occupancy.knocked_out >> block & 1 {
                0 => self.blended_side(simd, side, block, pixels),
                _ => self.knocked_out_side(simd, side, block, pixels),
            };
        }
        let mut below = Block16::load(simd, pixels);
        for row_op in self.row_ops(side, block) {
            let Some(color) = row_op.lowp else { continue };
            if row_op.solid[side] >> block & 1 != 0 {
                below = Block16::filled(simd, color);
                continue;
            }
            let cover = match row_op.shared >> block & 1 {
                0 => Weights::from_levels(simd, &row_op.mask.levels(block), row_op.inverted),
                _ => Weights::from_shares(simd, row_op.share(simd, &self.occupancy.shape, block)),
            };
            below.lay(simd, color, cover);
        }
        below
    }

    /// Out of line, or the compiler prepares gradients and noise for every block of solid colour too.
    #[inline(never)]
    fn blended_side<S: Simd>(&self, simd: S, side: usize, block: usize, pixels: &Pixels) -> Block16<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut below = Block::CLEAR;
                below.load(simd, pixels);
                for row_op in self.row_ops(side, block) {
                    self.lay(simd, row_op, block, &mut below);
                }
                Block16::from_floats(simd, &below)
            },
        )
    }

    /// As `blended_side`, keeping what lies under the content for the operations that replace all above that.
    #[inline(never)]
    fn knocked_out_side<S: Simd>(&self, simd: S, side: usize, block: usize, pixels: &Pixels) -> Block16<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut below = Block::CLEAR;
                below.load(simd, pixels);
                let mut under_content = below;
                for row_op @ OpOccupancy { op, .. } in self.row_ops(side, block) {
                    if op.knocks_out {
                        let mut alone = under_content;
                        self.blend(simd, op, block, &[op.opacity; LANES], &mut alone);
                        below.mix(&alone, &self.cover(simd, row_op, block, 1.0));
                    } else {
                        self.lay(simd, row_op, block, &mut below);
                    }
                    if op.z_order < 0 {
                        under_content = below;
                    }
                }
                Block16::from_floats(simd, &below)
            },
        )
    }

    #[inline(always)]
    fn lay<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, block: usize, below: &mut Block) {
        let cover = self.cover(simd, row_op, block, row_op.op.opacity);
        match row_op.op.source {
            PaintSource::Solid(color) if row_op.lowp.is_some() => below.tint(simd, color, &cover),
            _ => self.blend(simd, row_op.op, block, &cover, below),
        }
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, op: &PaintOp, block: usize, cover: &Lanes, below: &mut Block) {
        let (x, y, mut source) = (self.x + (block * LANES) as i32, self.y, Block::CLEAR);
        match &op.source {
            PaintSource::Solid(color) => source.fill(simd, *color),
            PaintSource::Gradient(shader) => shader.shade(simd, x, y, &mut source),
            PaintSource::Pixels(patch) | PaintSource::Covered(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(op.source, PaintSource::Covered(_)) {
                    let (alpha, shape) = (source.0[3], self.occupancy.shape.levels(block));
                    source.scale(
                        4,
                        &lanes(|i| 1.0 / max(max(shape[i].float() * (1.0 / 255.0), alpha[i]), 1e-6)),
                    );
                }
            }
        }
        if let Some(tone) = &op.tone {
            source.scale(3, &scaled(simd, &MaskRow::unscanned(tone, x, y).levels(0), 1.0 / 255.0, 0.0));
        }
        if op.fades {
            return op.blend.apply_faded(below, &source, cover);
        }
        let origin = self.layer_ops.origin;
        op.blend.apply(simd, below, &source, cover, (x - origin.0, y - origin.1));
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, row_op: &OpOccupancy<'_>, block: usize, opacity: f32) -> Lanes {
        let mut cover = [opacity; LANES];
        if row_op.shared >> block & 1 != 0 {
            for (part, share) in row_op.share(simd, &self.occupancy.shape, block).into_iter().enumerate() {
                put(&mut cover, part, share * opacity);
            }
        } else if row_op.op.mask.is_some() {
            let (sign, base) = if row_op.inverted { (-1.0, opacity) } else { (1.0, 0.0) };
            cover = scaled(simd, &row_op.mask.levels(block), sign * opacity * (1.0 / 255.0), base);
        }
        cover
    }
}

#[inline(always)]
fn each(mut blocks: Blocks) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (blocks != 0).then(|| blocks.trailing_zeros() as usize);
        blocks &= blocks.wrapping_sub(1);
        lowest
    })
}

#[inline(always)]
fn scaled<S: Simd>(simd: S, levels: &Levels, factor: f32, base: f32) -> Lanes {
    let mut lanes = [0.0; LANES];
    for (part, levels) in widen(simd, levels).into_iter().enumerate() {
        put(&mut lanes, part, levels * factor + base);
    }
    lanes
}
