//! Which blocks of a row each paint operation touches.
//!
//! For every mask, one bit a block says whether it has any coverage and another whether it is full. Empty
//! blocks, and operations under an opaque one, then cost nothing.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x32};

use super::block::{LANES, PARTS, widen};
use super::lowp::LowpColor;
use super::ops::{MaskMode, PaintOp, Side};
use crate::mask::Coverage;

pub(super) type Levels = [u8; LANES];
/// A bit for each block of a span, which is up to 64 blocks of one row.
pub(super) type Blocks = u64;
pub(super) const SPAN: usize = LANES * Blocks::BITS as usize;

/// Indices of the pairs below.
pub(super) const OUTSIDE: usize = 0;
pub(super) const INSIDE: usize = 1;

/// One mask along one span.
#[derive(Clone, Copy)]
pub(super) struct MaskRow<'a> {
    row: &'a [u8],
    /// Where the span starts in `row`.
    start: i32,
    pub any: Blocks,
    pub full: Blocks,
}

impl<'a> MaskRow<'a> {
    const EMPTY: Self = Self { row: &[], start: 0, any: 0, full: 0 };

    #[inline(always)]
    pub fn unscanned(mask: &'a Coverage, x: i32, y: i32) -> Self {
        Self { row: mask.row(y), start: x - mask.region().x0, ..Self::EMPTY }
    }

    #[inline(always)]
    fn scan<S: Simd>(simd: S, mask: &'a Coverage, x: i32, y: i32, blocks: usize) -> Self {
        let mut mask_row = Self::unscanned(mask, x, y);
        if mask_row.row.is_empty() {
            return mask_row;
        }
        // The blocks from `first` to `end` lie wholly on the mask, and only their two neighbours partly.
        let first = ((-mask_row.start).max(0) as usize).div_ceil(LANES).min(blocks);
        let on_mask = mask_row
            .row
            .get((mask_row.start + (first * LANES) as i32) as usize..)
            .unwrap_or_default()
            .as_chunks()
            .0;
        let end = blocks.min(first + on_mask.len());

        if end < blocks {
            mask_row.note(simd, &mask_row.levels(end));
        }
        for levels in on_mask[..end - first].iter().rev() {
            mask_row.note(simd, levels);
        }
        if first > 0 {
            mask_row.note(simd, &mask_row.levels(first - 1));
            (mask_row.any, mask_row.full) = (mask_row.any << (first - 1), mask_row.full << (first - 1));
        }
        mask_row
    }

    /// Adds a block on the left of those noted so far.
    #[inline(always)]
    fn note<S: Simd>(&mut self, simd: S, levels: &Levels) {
        let levels = u8x32::from_slice(simd, levels);
        self.any = self.any * 2 + Blocks::from(levels.simd_eq(u8x32::splat(simd, 0)).any_false());
        self.full = self.full * 2 + Blocks::from(levels.simd_eq(u8x32::splat(simd, 255)).all_true());
    }

    #[inline(always)]
    pub fn levels(&self, block: usize) -> Levels {
        let start = self.start + (block * LANES) as i32;
        match self.row.get(start as usize..).and_then(<[u8]>::first_chunk) {
            Some(levels) => *levels,
            None if start <= -(LANES as i32) || start >= self.row.len() as i32 => [0; LANES],
            None => at_border(self.row, start),
        }
    }
}

#[inline(never)]
fn at_border(row: &[u8], start: i32) -> Levels {
    let (mut levels, from, to) = ([0; LANES], start.max(0) as usize, (-start).max(0) as usize);
    let count = (row.len() - from).min(LANES - to);
    levels[to..to + count].copy_from_slice(&row[from..from + count]);
    levels
}

/// One operation along one span.
pub(super) struct OpOccupancy<'a> {
    pub op: &'a PaintOp,
    pub lowp: Option<LowpColor>,
    pub mask: MaskRow<'a>,
    pub inverted: bool,
    /// Where its coverage is a `share`, and not simply its mask.
    pub shared: Blocks,
    /// On each side, where it shows, and where it hides all below.
    pub live: [Blocks; 2],
    pub solid: [Blocks; 2],
}

impl OpOccupancy<'_> {
    /// What a grown mask has gained of all that the shape leaves, or a shrunk one lost of the shape, from 0 to 1.
    #[inline(always)]
    pub fn share<S: Simd>(&self, simd: S, shape: &MaskRow<'_>, block: usize) -> [f32x8<S>; PARTS] {
        let mut shares = widen(simd, &self.mask.levels(block));
        for (mask, shape) in shares.iter_mut().zip(widen(simd, &shape.levels(block))) {
            let (part, whole) =
                if self.inverted { (shape - *mask, shape) } else { (*mask - shape, -shape + 255.0) };
            *mask = part.max(f32x8::splat(simd, 0.0)) / whole.max(f32x8::splat(simd, 1.0));
        }
        shares
    }
}

/// A layer along one span.
pub(super) struct RowOccupancy<'a> {
    pub shape: MaskRow<'a>,
    /// Where each side shows.
    pub shown: [Blocks; 2],
    /// Where an operation knocks out those under it.
    pub knocked_out: Blocks,
    /// Topmost first.
    pub row_ops: Vec<OpOccupancy<'a>>,
}

impl<'a> RowOccupancy<'a> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        shape: &'a Coverage,
        ops: &[(&'a PaintOp, Option<LowpColor>)],
        (x, y): (i32, i32),
        blocks: usize,
    ) -> Self {
        let shape = MaskRow::scan(simd, shape, x, y, blocks);
        let shown = [!shape.full & Blocks::MAX >> (Blocks::BITS as usize - blocks), shape.any];
        let (mut row_ops, mut unhidden) = (Vec::with_capacity(ops.len()), shown);
        // A knockout shows what is under the content, so there nothing hides that.
        let mut knocked_out = 0;
        for &(op, lowp) in ops.iter().rev() {
            let open = [
                if op.side == Side::Inside { 0 } else { unhidden[OUTSIDE] },
                if op.side == Side::Outside { 0 } else { unhidden[INSIDE] },
            ];
            if open == [0, 0] {
                continue;
            }
            let (mask, mode) = match &op.mask {
                Some(mask) => (MaskRow::scan(simd, mask, x, y, blocks), op.mode),
                None => (MaskRow::EMPTY, MaskMode::Inverted),
            };
            let (inverted, shared) = match mode {
                MaskMode::Direct => (false, 0),
                MaskMode::Inverted => (true, 0),
                MaskMode::Outset => (false, shape.any & !mask.full),
                MaskMode::Inset => (true, !shape.full & mask.any),
            };
            let (any, full) = if inverted { (!mask.full, !mask.any) } else { (mask.any, mask.full) };
            let hiding = if lowp.is_some_and(|color| color.is_opaque()) { full & !knocked_out } else { 0 };
            knocked_out |= if op.knocks_out { any } else { 0 };
            let (live, solid) = ([open[0] & any, open[1] & any], [open[0] & hiding, open[1] & hiding]);
            unhidden = [unhidden[0] & !solid[0], unhidden[1] & !solid[1]];
            row_ops.push(OpOccupancy { op, lowp, mask, inverted, shared, live, solid });
        }
        Self { shape, shown, knocked_out, row_ops }
    }
}
