//! Compositing all of a layer's paint operations in one pass, a block of pixels at a time.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::LANES;
use super::highp::Highp;
use super::lowp::{LowpBlock, LowpColor, Weights};
use super::occupancy::{Blocks, INSIDE, MaskRow, OUTSIDE, OpOccupancy, Prepared, RowOccupancy, SPAN};
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use crate::cpu::simd::{each_bit, level};
use crate::picture::Canvas;

type Pixels = [[u8; 4]; LANES];

impl LayerOps {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.ops.iter().all(|op| op.blend != Blend::Erase);
        let unseen = |op: &PaintOp| {
            !op.knocks_out && (op.opacity <= 0.0 || matches!(op.source, PaintSource::Solid([.., 0.0])))
        };
        let seen = || self.ops.iter().filter(|op| !unseen(op));
        // Decided for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let lowp = [Side::Inside, Side::Outside]
            .map(|other| seen().all(|op| op.side == other || LowpColor::of(op, 0).is_some()));
        let ops: Vec<_> = seen().map(|op| Prepared::new(op, lowp)).collect();
        let region = self.region.intersect(canvas.region());
        let clearness = ((1.0 - self.opacity) * 65_535.0 + 0.5) as u16;
        let reads_pixels = lowp != [true; 2] || clearness > 0;
        let backdrop = if reads_pixels { None } else { canvas.take_flat().map(LowpColor::of_backdrop) };
        let state = <(RowOccupancy<'_>, [Recipe; 2])>::default;
        canvas.for_rows_with(region, state, |(occupancy, recipes), y, row| {
            for (x, row) in (region.x0..).step_by(SPAN).zip(row.chunks_mut(SPAN)) {
                fearless_simd::dispatch!(level(), simd => {
                    occupancy.scan(simd, &self.shape, &ops, (x, y), row.len().div_ceil(LANES));
                    RowSpan { layer_ops: self, occupancy, lowp, clearness, backdrop }.paint(simd, recipes, row);
                });
            }
        });
    }
}

/// An operation in 16 bits.
struct Step {
    color: LowpColor,
    mask: MaskRow,
    /// All ones if the mask is inverted.
    flip: u32,
    is_shared: bool,
    tone: Option<MaskRow>,
}

/// What one side of the edge takes, in a set of like blocks.
#[derive(Default)]
struct Recipe {
    /// An opaque colour that hides all below it.
    base: Option<LowpColor>,
    /// Bottom first.
    steps: Vec<Step>,
    /// Whether it is painted in floats instead.
    is_highp: bool,
}

impl Recipe {
    /// Becomes that of one block.
    #[inline(always)]
    fn read(&mut self, row_ops: &[OpOccupancy<'_>], side: usize, block: usize, is_lowp: bool) {
        let has = |blocks: Blocks| blocks >> block & 1 != 0;
        let mut live = row_ops.iter().rev().filter(|row_op| has(row_op.live[side]));
        self.steps.clear();
        (self.base, self.is_highp) = (None, !is_lowp && live.next().is_some());
        for &OpOccupancy { lowp, mask, tone, inverted, shared, solid, .. } in live.filter(|_| is_lowp) {
            match lowp {
                Some(_) if has(solid[side]) && tone.is_none() => self.base = lowp,
                Some(color) => {
                    let flip = if inverted { !0 } else { 0 };
                    self.steps.push(Step { color, mask, flip, is_shared: has(shared), tone });
                }
                None => {}
            }
        }
    }

    /// Whether it only lays opaque colours through masks.
    fn is_plain(&self) -> bool {
        !self.is_highp
            && self.steps.iter().all(|step| step.color.is_opaque() && !step.is_shared && step.tone.is_none())
    }
}

struct RowSpan<'a> {
    layer_ops: &'a LayerOps,
    occupancy: &'a RowOccupancy<'a>,
    /// Whether each side can be composited in 16 bits.
    lowp: [bool; 2],
    /// How much shows through the whole layer, of 65,535.
    clearness: u16,
    /// The one colour under the layer, if the row holds leftovers in its place.
    backdrop: Option<LowpColor>,
}

impl RowSpan<'_> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, recipes: &mut [Recipe; 2], row: &mut [[u8; 4]]) {
        let occupancy = self.occupancy;
        let painted = occupancy.row_ops.iter().fold(0, |all, op| all | op.live[OUTSIDE] | op.live[INSIDE]);
        if let Some(backdrop) = self.backdrop {
            fill_blocks(
                row,
                (occupancy.shown[OUTSIDE] | occupancy.shown[INSIDE]) & !painted,
                backdrop.pixel(),
            );
        }
        let (mut waiting, mut padded) = (painted & !self.fill_flat(row), [[0; 4]; LANES]);
        let (whole, rest) = row.as_chunks_mut();
        let ends_in_part = !rest.is_empty() && waiting >> whole.len() != 0;
        if ends_in_part {
            padded[..rest.len()].copy_from_slice(rest);
        }
        // Like blocks are painted together, so that what to do is decided once.
        while let Some(first) = each_bit(waiting).next() {
            let blocks = waiting & occupancy.blocks_like(first);
            waiting &= !blocks;
            for (side, recipe) in recipes.iter_mut().enumerate() {
                recipe.read(&occupancy.row_ops, side, first, self.lowp[side]);
                recipe.base = recipe.base.or(self.backdrop);
            }
            let [outside, inside] = [OUTSIDE, INSIDE].map(|side| (side, &recipes[side]));
            let (first, second) = match occupancy.shown.map(|shown| shown >> first & 1 != 0) {
                [true, true] => (inside, Some(outside)),
                [false, true] => (inside, None),
                _ => (outside, None),
            };
            // Most blocks are plain, and a loop that knows so takes half as long.
            let (is_plain, pixels) =
                (self.clearness == 0 && recipes.iter().all(Recipe::is_plain), (&mut *whole, &mut padded));
            match second {
                None if is_plain => self.paint_blocks::<S, true>(simd, first, None, blocks, pixels),
                Some(second) if is_plain => {
                    self.paint_blocks::<S, true>(simd, first, Some(second), blocks, pixels)
                }
                _ => self.paint_blocks::<S, false>(simd, first, second, blocks, pixels),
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
            fill_blocks(row, flat, pixel);
            filled |= flat;
        }
        filled
    }

    /// Blocks on the shape's edge have its inside `first` and its outside `second`.
    #[inline(always)]
    fn paint_blocks<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        first: (usize, &Recipe),
        second: Option<(usize, &Recipe)>,
        blocks: Blocks,
        (whole, padded): (&mut [Pixels], &mut Pixels),
    ) {
        for block in each_bit(blocks) {
            let pixels = whole.get_mut(block).unwrap_or(padded);
            let mut result = self.side::<S, IS_PLAIN>(simd, first, block, pixels);
            if let Some(second) = second {
                let other = self.side::<S, IS_PLAIN>(simd, second, block, pixels);
                let shape = self.occupancy.levels(self.occupancy.shape, block);
                result.mix(simd, &other, &Weights::from_levels(simd, shape, !0));
            }
            if !IS_PLAIN && self.clearness > 0 {
                result.mix(simd, &LowpBlock::load(simd, pixels), &Weights::even(simd, self.clearness));
            }
            result.store(pixels);
        }
    }

    /// A block as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn side<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        (side, recipe): (usize, &Recipe),
        block: usize,
        pixels: &Pixels,
    ) -> LowpBlock<S> {
        let occupancy = self.occupancy;
        if !IS_PLAIN && recipe.is_highp {
            let highp = Highp { occupancy, block, origin: self.layer_ops.origin };
            return LowpBlock::from_floats(simd, &highp.paint(simd, side, pixels));
        }
        let mut below = match &recipe.base {
            Some(color) => LowpBlock::filled(simd, color),
            None => LowpBlock::load(simd, pixels),
        };
        for Step { color, mask, flip, is_shared, tone } in &recipe.steps {
            let mask = occupancy.levels(*mask, block);
            let cover = match !IS_PLAIN && *is_shared {
                false => Weights::from_levels(simd, mask, *flip),
                true => {
                    Weights::from_shares(simd, mask, occupancy.levels(occupancy.shape, block), *flip != 0)
                }
            };
            let source = match tone {
                Some(tone) if !IS_PLAIN => LowpBlock::toned(
                    simd,
                    color,
                    &Weights::from_levels(simd, occupancy.levels(*tone, block), 0),
                ),
                _ => LowpBlock::filled(simd, color),
            };
            below.mix(simd, &source, &if IS_PLAIN { cover } else { cover.thinned(simd, color) });
        }
        below
    }
}

#[inline(always)]
fn fill_blocks(row: &mut [[u8; 4]], blocks: Blocks, pixel: [u8; 4]) {
    for block in each_bit(blocks) {
        match row[block * LANES..].first_chunk_mut() {
            Some(pixels) => *pixels = [pixel; LANES],
            None => row[block * LANES..].fill(pixel),
        }
    }
}
