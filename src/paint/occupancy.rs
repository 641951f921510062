//! Which blocks of a row each paint operation touches.
//!
//! For every mask, one bit a block says whether it has any coverage and another whether it is full. Empty
//! blocks, and operations under an opaque one, then cost nothing.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x32;

use super::block::LANES;
use super::lowp::LowpColor;
use super::ops::{MaskMode, PaintOp, PaintSource, Side};
use crate::mask::Coverage;

pub(super) type Levels = [u8; LANES];
/// A bit for each block of a span, which is up to 64 blocks of one row.
pub(super) type Blocks = u64;
const BLOCKS: usize = Blocks::BITS as usize;
pub(super) const SPAN: usize = LANES * BLOCKS;

/// Indices of the pairs below.
pub(super) const OUTSIDE: usize = 0;
pub(super) const INSIDE: usize = 1;

/// One mask along one span.
#[derive(Clone, Copy, Default)]
pub(super) struct MaskRow {
    /// Which of the copies holds its levels. The first is empty.
    copy: usize,
    any: Blocks,
    full: Blocks,
}

/// One operation along one span.
pub(super) struct OpOccupancy<'a> {
    pub op: &'a PaintOp,
    pub lowp: Option<LowpColor>,
    pub mask: MaskRow,
    pub tone: Option<MaskRow>,
    pub inverted: bool,
    /// Where its coverage is a `share`, and not simply its mask.
    pub shared: Blocks,
    /// On each side, where it shows, and where it hides all below.
    pub live: [Blocks; 2],
    pub solid: [Blocks; 2],
}

#[derive(Clone)]
#[repr(align(32))]
struct SpanLevels([Levels; BLOCKS]);

/// A layer along one span. Its memory serves the next one.
#[derive(Default)]
pub(super) struct RowOccupancy<'a> {
    /// The span's first pixel, and its length in blocks.
    pub start: (i32, i32),
    blocks: usize,
    pub shape: MaskRow,
    /// Where each side shows.
    pub shown: [Blocks; 2],
    /// Where an operation knocks out those under it.
    pub knocked_out: Blocks,
    /// Topmost first.
    pub row_ops: Vec<OpOccupancy<'a>>,
    /// The masks, in step with the blocks, so that reading one needs no care for its borders.
    copies: Vec<SpanLevels>,
    last_copy: usize,
}

impl<'a> RowOccupancy<'a> {
    #[inline(always)]
    pub fn scan<S: Simd>(
        &mut self,
        simd: S,
        shape: &Coverage,
        ops: &[(&'a PaintOp, Option<LowpColor>)],
        start: (i32, i32),
        blocks: usize,
    ) {
        (self.start, self.blocks, self.last_copy, self.knocked_out) = (start, blocks, 0, 0);
        self.copies.resize(self.copies.len().max(1), SpanLevels([[0; LANES]; BLOCKS]));
        self.row_ops.clear();
        let shape = self.scan_mask(simd, shape);
        (self.shape, self.shown) = (shape, [!shape.full & Blocks::MAX >> (BLOCKS - blocks), shape.any]);
        let mut unhidden = self.shown;
        for &(op, lowp) in ops.iter().rev() {
            let open = [
                if op.side == Side::Inside { 0 } else { unhidden[OUTSIDE] },
                if op.side == Side::Outside { 0 } else { unhidden[INSIDE] },
            ];
            if open[0] | open[1] == 0 {
                continue;
            }
            let (mask, mode) = match &op.mask {
                Some(mask) => (self.scan_mask(simd, mask), op.mode),
                None => (MaskRow::default(), MaskMode::Inverted),
            };
            let (inverted, shared) = match mode {
                MaskMode::Direct => (false, 0),
                MaskMode::Inverted => (true, 0),
                MaskMode::Outset => (false, shape.any & !mask.full),
                MaskMode::Inset => (true, !shape.full & mask.any),
            };
            let (any, full) = if inverted { (!mask.full, !mask.any) } else { (mask.any, mask.full) };
            if any == 0 {
                continue;
            }
            let is_striped = matches!(op.source, PaintSource::Stripes(_));
            let lowp = if is_striped { LowpColor::of(op, start.1) } else { lowp };
            // A knockout shows what is under the content, so there nothing hides that.
            let hiding =
                if lowp.is_some_and(|color| color.is_opaque()) { full & !self.knocked_out } else { 0 };
            self.knocked_out |= if op.knocks_out { any } else { 0 };
            let (live, solid) = ([open[0] & any, open[1] & any], [open[0] & hiding, open[1] & hiding]);
            unhidden = [unhidden[0] & !solid[0], unhidden[1] & !solid[1]];
            let tone = op.tone.as_ref().map(|tone| self.copy(tone).0);
            self.row_ops.push(OpOccupancy { op, lowp, mask, tone, inverted, shared, live, solid });
        }
    }

    /// Also gives the blocks that the mask reaches.
    fn copy(&mut self, mask: &Coverage) -> (MaskRow, Range<usize>) {
        let (row, start, length) =
            (mask.row(self.start.1), self.start.0 - mask.region().x0, self.blocks * LANES);
        let (from, to) = (start.max(0) as usize, (-start).max(0) as usize);
        if from >= row.len() || to >= length {
            return (MaskRow::default(), 0..0);
        }
        self.last_copy += 1;
        if self.last_copy == self.copies.len() {
            self.copies.extend_from_within(..1);
        }
        let levels = &mut self.copies[self.last_copy].0.as_flattened_mut()[..length];
        let end = length.min(to + row.len() - from);
        levels[..to].fill(0);
        levels[to..end].copy_from_slice(&row[from..][..end - to]);
        levels[end..].fill(0);
        (MaskRow { copy: self.last_copy, any: 0, full: 0 }, to / LANES..end.div_ceil(LANES))
    }

    #[inline(always)]
    fn scan_mask<S: Simd>(&mut self, simd: S, mask: &Coverage) -> MaskRow {
        let (MaskRow { copy, mut any, mut full }, blocks) = self.copy(mask);
        for levels in self.copies[copy].0[blocks.clone()].iter().rev() {
            let levels = u8x32::from_slice(simd, levels);
            any = any * 2 + Blocks::from(levels.simd_eq(u8x32::splat(simd, 0)).any_false());
            full = full * 2 + Blocks::from(levels.simd_eq(u8x32::splat(simd, 255)).all_true());
        }
        MaskRow { copy, any: any << blocks.start, full: full << blocks.start }
    }

    #[inline(always)]
    pub fn levels(&self, mask: MaskRow, block: usize) -> &Levels {
        &self.copies[mask.copy].0[block % BLOCKS]
    }

    /// The blocks that take the same operations as this one, in the same way.
    #[inline(always)]
    pub fn blocks_like(&self, block: usize) -> Blocks {
        let like = |blocks: Blocks| blocks ^ (blocks >> block & 1).wrapping_sub(1);
        let by_op = |&OpOccupancy { live, solid, shared, .. }: &OpOccupancy<'_>| {
            like(live[0]) & like(live[1]) & like(solid[0]) & like(solid[1]) & like(shared)
        };
        self.row_ops.iter().fold(like(self.shown[0]) & like(self.shown[1]), |all, row_op| all & by_op(row_op))
    }
}
