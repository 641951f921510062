//! Which blocks of a row each paint operation touches.
//!
//! For every mask, one bit a block says whether it has any coverage and another whether it is full. Empty
//! blocks, and operations under an opaque one, then cost nothing.

use std::convert::identity;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::block::LANES;
use super::lowp::{LowpColor, thinned};
use super::ops::{MaskMode, PaintOp, PaintSource, Side};
use crate::cpu::simd::{each_bit, is_partial};
use crate::mask::{Coverage, VectorRow};

pub(super) type Levels = [u8; LANES];
/// A bit for each block of a span, which is up to 64 blocks of one row.
pub(super) type Blocks = u64;
const BLOCKS: usize = Blocks::BITS as usize;
pub(super) const SPAN: usize = LANES * BLOCKS;

/// Indices of the pairs below.
pub(super) const OUTSIDE: usize = 0;
pub(super) const INSIDE: usize = 1;

/// What holds for an operation all over its layer.
pub(super) struct Prepared<'a> {
    op: &'a PaintOp,
    lowp: Option<LowpColor>,
    /// Whether its mask takes its opacity, and is rounded again. A soft shadow then has no more shades than the
    /// picture can show steps of, which makes a PNG a tenth smaller.
    takes_opacity: bool,
}

impl<'a> Prepared<'a> {
    /// `lowp` says which sides are composited in 16 bits.
    pub fn new(op: &'a PaintOp, lowp: [bool; 2]) -> Self {
        let is_lowp =
            (lowp[OUTSIDE] || op.side == Side::Inside) && (lowp[INSIDE] || op.side == Side::Outside);
        let takes_opacity = is_lowp && matches!(op.mode, MaskMode::Direct | MaskMode::Inverted);
        Self { op, lowp: LowpColor::of(op, 0), takes_opacity }
    }
}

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
        ops: &[Prepared<'a>],
        start: (i32, i32),
        blocks: usize,
    ) {
        (self.start, self.blocks, self.last_copy, self.knocked_out) = (start, blocks, 0, 0);
        self.copies.resize(self.copies.len().max(1), SpanLevels([[0; LANES]; BLOCKS]));
        self.row_ops.clear();
        let shape = self.scan_mask(simd, shape.vector_row(start.1), identity);
        (self.shape, self.shown) = (shape, [!shape.full & Blocks::MAX >> (BLOCKS - blocks), shape.any]);
        let mut unhidden = self.shown;
        for &Prepared { op, lowp, takes_opacity } in ops.iter().rev() {
            let open = [
                if op.side == Side::Inside { 0 } else { unhidden[OUTSIDE] },
                if op.side == Side::Outside { 0 } else { unhidden[INSIDE] },
            ];
            if open[0] | open[1] == 0 {
                continue;
            }
            let is_striped = matches!(op.source, PaintSource::Stripes(_));
            let mut lowp = if is_striped { LowpColor::of(op, start.1) } else { lowp };
            let mode = if op.mask.is_some() { op.mode } else { MaskMode::Inverted };
            let mask = match (op.mask.as_ref().and_then(|mask| mask.vector_row(start.1)), &mut lowp) {
                (Some(row), Some(color)) if takes_opacity && !color.is_opaque() => {
                    let opacity = u16x16::splat(simd, color.take_opacity());
                    let flip = if mode == MaskMode::Inverted { !0 } else { 0 };
                    self.scan_mask(
                        simd,
                        Some(row),
                        #[inline(always)]
                        |levels| thinned(simd, levels ^ flip, &opacity) ^ flip,
                    )
                }
                (row, _) => self.scan_mask(simd, row, identity),
            };
            let (inverted, shared) = match mode {
                MaskMode::Direct => (false, 0),
                MaskMode::Inverted => (true, 0),
                MaskMode::Outset => {
                    (false, self.sharing(simd, mask, 255, shape.any & !shape.full & !mask.full))
                }
                MaskMode::Inset => (true, self.sharing(simd, mask, 0, shape.any & !shape.full & mask.any)),
            };
            let (any, full) = if inverted { (!mask.full, !mask.any) } else { (mask.any, mask.full) };
            if any == 0 {
                continue;
            }
            // A knockout shows what is under the content, so there nothing hides that.
            let hiding =
                if lowp.is_some_and(|color| color.is_opaque()) { full & !self.knocked_out } else { 0 };
            self.knocked_out |= if op.knocks_out { any } else { 0 };
            let (live, solid) = ([open[0] & any, open[1] & any], [open[0] & hiding, open[1] & hiding]);
            unhidden = [unhidden[0] & !solid[0], unhidden[1] & !solid[1]];
            let tone = op.tone.as_ref().map(
                #[inline(always)]
                |tone| self.scan_mask(simd, tone.vector_row(start.1), identity),
            );
            self.row_ops.push(OpOccupancy { op, lowp, mask, tone, inverted, shared, live, solid });
        }
    }

    /// Of some `blocks`, those in which a pixel on the shape's edge has another level in `mask` than `beyond`.
    #[inline(always)]
    fn sharing<S: Simd>(&self, simd: S, mask: MaskRow, beyond: u8, blocks: Blocks) -> Blocks {
        let mut sharing = 0;
        for block in each_bit(blocks) {
            let on_edge = is_partial(u8x32::load_array(simd, *self.levels(self.shape, block)));
            let differs = u8x32::load_array(simd, *self.levels(mask, block)).simd_ne(beyond);
            sharing |= Blocks::from((on_edge & differs).any_true()) << block;
        }
        sharing
    }

    /// Copies a mask's part of the span, and finds its empty and full blocks.
    #[inline(always)]
    fn scan_mask<S: Simd>(
        &mut self,
        simd: S,
        row: Option<VectorRow<'_>>,
        change: impl Fn(u8x32<S>) -> u8x32<S>,
    ) -> MaskRow {
        let Some(row) = row else { return MaskRow::default() };
        self.last_copy += 1;
        if self.last_copy == self.copies.len() {
            self.copies.extend_from_within(..1);
        }
        let (mut any, mut full) = (0, 0);
        for (block, copy) in self.copies[self.last_copy].0[..self.blocks].iter_mut().enumerate().rev() {
            let levels = change(row.load(simd, self.start.0 + (block * LANES) as i32));
            levels.store_slice(copy);
            any = any * 2 + Blocks::from(levels.simd_eq(0).any_false());
            full |= Blocks::from(levels.simd_eq(255).all_true()) << block;
        }
        MaskRow { copy: self.last_copy, any, full }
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
