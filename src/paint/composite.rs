//! Compositing all of a layer's paint operations in one pass, a block of pixels at a time.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::{Block, LANES};
use super::highp::Highp;
use super::lowp::{HalfBlock, HalfLevels, HalfPixels, LowpColor, Weights};
use super::occupancy::{Blocks, INSIDE, MaskRow, OUTSIDE, OpOccupancy, RowOccupancy, SPAN};
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use crate::cpu::simd::level;
use crate::picture::Canvas;

impl LayerOps {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.ops.iter().all(|op| op.blend != Blend::Erase);
        let unseen = |op: &PaintOp| {
            !op.knocks_out && (op.opacity <= 0.0 || matches!(op.source, PaintSource::Solid([.., 0.0])))
        };
        let ops: Vec<_> =
            self.ops.iter().filter(|op| !unseen(op)).map(|op| (op, LowpColor::of(op, 0))).collect();
        // Decided for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let lowp = [Side::Inside, Side::Outside]
            .map(|other| ops.iter().all(|(op, lowp)| op.side == other || lowp.is_some()));
        let region = self.region.intersect(canvas.region());
        let clearness = ((1.0 - self.opacity) * 65_535.0 + 0.5) as u16;
        let state = <(RowOccupancy<'_>, [Vec<Step>; 2])>::default;
        canvas.for_rows_with(region, state, |(occupancy, steps), y, row| {
            for (x, row) in (region.x0..).step_by(SPAN).zip(row.chunks_mut(SPAN)) {
                fearless_simd::dispatch!(level(), simd => {
                    occupancy.scan(simd, &self.shape, &ops, (x, y), row.len().div_ceil(LANES));
                    RowSpan { layer_ops: self, occupancy, lowp, clearness }.paint(simd, steps, row);
                });
            }
        });
    }
}

/// An operation in 16 bits, as it is in a set of like blocks.
#[derive(Clone, Copy)]
struct Step {
    /// In the span's `row_ops`.
    index: u32,
    is_shared: bool,
    is_solid: bool,
}

struct RowSpan<'a> {
    layer_ops: &'a LayerOps,
    occupancy: &'a RowOccupancy<'a>,
    /// Whether each side can be composited in 16 bits.
    lowp: [bool; 2],
    /// How much shows through the whole layer, of 65,535.
    clearness: u16,
}

impl RowSpan<'_> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, steps: &mut [Vec<Step>; 2], row: &mut [[u8; 4]]) {
        let occupancy = self.occupancy;
        let painted = occupancy.row_ops.iter().fold(0, |all, op| all | op.live[OUTSIDE] | op.live[INSIDE]);
        let (mut waiting, mut padded) = (painted & !self.fill_flat(row), [[0; 4]; LANES]);
        let (whole, rest) = row.as_chunks_mut();
        let ends_in_part = !rest.is_empty() && waiting >> whole.len() != 0;
        if ends_in_part {
            padded[..rest.len()].copy_from_slice(rest);
        }
        // Like blocks are painted together, so that what to do is decided once.
        while let Some(first) = each(waiting).next() {
            let (blocks, mut in_floats) = (waiting & occupancy.blocks_like(first), [false; 2]);
            waiting &= !blocks;
            for (side, steps) in steps.iter_mut().enumerate() {
                steps.clear();
                for (index, row_op) in occupancy.row_ops.iter().enumerate().rev() {
                    let has = |blocks: Blocks| blocks >> first & 1 != 0;
                    if has(row_op.live[side]) {
                        let is_solid = has(row_op.solid[side]) && row_op.tone.is_none();
                        steps.push(Step { index: index as u32, is_shared: has(row_op.shared), is_solid });
                    }
                }
                in_floats[side] = !self.lowp[side] && !steps.is_empty();
            }
            let shown = occupancy.shown.map(|shown| shown >> first & 1 != 0);
            if in_floats != [false; 2] {
                let mut floats = [Block::CLEAR; 2];
                for block in each(blocks) {
                    let pixels = whole.get_mut(block).unwrap_or(&mut padded);
                    let highp = Highp { occupancy, block, origin: self.layer_ops.origin };
                    for side in (0..2).filter(|&side| in_floats[side]) {
                        highp.paint(simd, side, pixels, &mut floats[side]);
                    }
                    let floats = [in_floats[0].then_some(&floats[0]), in_floats[1].then_some(&floats[1])];
                    self.paint_block(simd, shown, [&steps[0], &steps[1]], floats, block, pixels);
                }
                continue;
            }
            for block in each(blocks) {
                let pixels = whole.get_mut(block).unwrap_or(&mut padded);
                self.paint_block(simd, shown, [&steps[0], &steps[1]], [None; 2], block, pixels);
            }
        }
        if ends_in_part {
            rest.copy_from_slice(&padded[..rest.len()]);
        }
    }

    /// Where one opaque colour is all that shows, there is nothing to work out. Gives those blocks.
    #[inline(always)]
    fn fill_flat(&self, row: &mut [[u8; 4]]) -> Blocks {
        let (shown, mut filled) = (self.occupancy.shown, 0);
        let mut clear_above = [!shown[INSIDE], !shown[OUTSIDE]];
        for row_op in self.occupancy.row_ops.iter().filter(|_| self.clearness == 0) {
            let flat =
                row_op.solid[OUTSIDE] & clear_above[OUTSIDE] | row_op.solid[INSIDE] & clear_above[INSIDE];
            clear_above = [clear_above[0] & !row_op.live[0], clear_above[1] & !row_op.live[1]];
            let Some(pixel) = row_op.lowp.filter(|_| row_op.tone.is_none()).map(LowpColor::pixel) else {
                continue;
            };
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

    /// A side takes its `steps`, unless it has been painted in `floats`.
    #[inline(always)]
    fn paint_block<S: Simd>(
        &self,
        simd: S,
        [outside, inside]: [bool; 2],
        steps: [&[Step]; 2],
        floats: [Option<&Block>; 2],
        block: usize,
        pixels: &mut [[u8; 4]; LANES],
    ) {
        let first = if inside { INSIDE } else { OUTSIDE };
        for (half, pixels) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            let mut result = self.side(simd, steps[first], floats[first], (block, half), pixels);
            if outside && inside {
                let other = self.side(simd, steps[OUTSIDE], floats[OUTSIDE], (block, half), pixels);
                let shape = self.levels(self.occupancy.shape, (block, half));
                result.mix(simd, &other, &Weights::from_levels(simd, shape, true));
            }
            if self.clearness > 0 {
                result.mix(simd, &HalfBlock::load(simd, pixels), &Weights::even(simd, self.clearness));
            }
            result.store(pixels);
        }
    }

    /// Half a block, as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn side<S: Simd>(
        &self,
        simd: S,
        steps: &[Step],
        floats: Option<&Block>,
        place: (usize, usize),
        pixels: &HalfPixels,
    ) -> HalfBlock<S> {
        if let Some(floats) = floats {
            return HalfBlock::from_floats(simd, floats, place.1);
        }
        let row_op = |step: &Step| &self.occupancy.row_ops[step.index as usize];
        let (mut below, steps) = match steps {
            [step @ Step { is_solid: true, .. }, above @ ..] => {
                (HalfBlock::filled(simd, row_op(step).lowp.unwrap_or_default()), above)
            }
            all => (HalfBlock::load(simd, pixels), all),
        };
        for step @ &Step { is_shared, .. } in steps {
            let OpOccupancy { lowp: Some(color), mask, ref tone, inverted, .. } = *row_op(step) else {
                continue;
            };
            let mask = self.levels(mask, place);
            let cover = match is_shared {
                false => Weights::from_levels(simd, mask, inverted),
                true => Weights::from_shares(simd, mask, self.levels(self.occupancy.shape, place), inverted),
            };
            let cover = cover.thinned(simd, color);
            match *tone {
                None => below.mix(simd, &HalfBlock::filled(simd, color), &cover),
                Some(tone) => {
                    let tones = Weights::from_levels(simd, self.levels(tone, place), false);
                    below.mix(simd, &HalfBlock::toned(simd, color, &tones), &cover);
                }
            }
        }
        below
    }

    #[inline(always)]
    fn levels(&self, mask: MaskRow, (block, half): (usize, usize)) -> &HalfLevels {
        &self.occupancy.levels(mask, block).as_chunks().0.as_chunks().0[half]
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
