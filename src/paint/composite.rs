//! The compositor, which lays all of a layer's paint operations on the canvas in one pass.
//!
//! Laying a fill and then a stroke, each through its own antialiased edge, would let the background show between them.
//! (This is known as conflation.) So each pixel is painted twice: as it would look outside the layer's shape, and as it
//! would look inside. The shape's coverage then mixes the two, once, and the layer's opacity mixes in the backdrop:
//!
//! ```text
//! outside = the operations of the outside, laid on the backdrop from the bottom up
//! inside  = the operations of the inside, likewise
//! result  = mix(mix(inside, outside, 1 − coverage), backdrop, 1 − opacity)
//! ```
//!
//! A text with a `text_gamma` does those two mixes by that gamma.
//!
//! Most pixels need far less than that, so the work is sorted by tiles:
//!
//! ```text
//!          ┌──────────── a strip: up to 64 tiles ────────────┐
//!          ┌─────────┬─────────┬─────────┬─────────┬─── … ───┐
//!   4 rows │ a tile  │         │═════════│         │         │   ═ a block: the 32 pixels
//!          └─────────┴─────────┴─────────┴─────────┴─── … ───┘     of one row of a tile
//! ```
//!
//! For each strip, [`StripOccupancy`] finds the tiles that each operation touches or covers, as one bit a tile. Tiles
//! that show one opaque colour are simply filled. The rest are grouped by the operations that they take, and each group
//! gets one [`SidePlan`] for each side that shows. A plan runs in 16-bit integers (`lowp`) if its side has only colours
//! in the normal blend mode, and otherwise in floats (`highp`). Both keep at least eight bits below a level from one
//! operation to the next, and a pixel is rounded to bytes once, when it is stored.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::LANES;
use super::gamma::GammaMixer;
use super::highp::Highp;
use super::lowp::{INVERT, KEEP, LowpBlock, LowpColor, Weights};
use super::occupancy::{INSIDE, OUTSIDE, PreparedOp, ROWS, STRIP_WIDTH, StripOccupancy, Tiles, has_tile};
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use crate::budget::{self, Cost};
use crate::cpu::simd::{each_bit, level};
use crate::geometry::Region;
use crate::picture::Canvas;

/// The canvas's pixels in one block.
type Pixels = [[u8; 4]; LANES];
/// The canvas's pixels in one strip. The last strip may have fewer than [`ROWS`] rows.
type Rows<'a, 'b> = &'a mut [&'b mut [[u8; 4]]];

impl LayerOps {
    /// Composites the layer onto a canvas.
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.ops.iter().all(|op| op.blend != Blend::Erase);
        let visible = || self.ops.iter().filter(|op| !is_invisible(op));
        let region = self.region.intersect(canvas.region());
        if !budget::charge(
            visible().map(|op| self.cost_of(op, region)).fold(self.gamma_cost(region), Cost::then),
        ) {
            // In a dry run the pass does nothing, and still pays.
            return canvas.for_rows(region, |_, _| {});
        }

        // Precision is chosen for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let is_lowp_without =
            |side: Side| visible().all(|op| op.side == side || LowpColor::of(op, 0).is_some());
        let mut is_lowp = [false; 2];
        is_lowp[OUTSIDE] = is_lowp_without(Side::Inside);
        is_lowp[INSIDE] = is_lowp_without(Side::Outside);
        let ops: Vec<_> = visible().map(|op| PreparedOp::new(op, is_lowp)).collect();
        let transparency = ((1.0 - self.opacity) * 65_535.0 + 0.5) as u16;
        let gamma = self.gamma.map(GammaMixer::new);

        // If the canvas is still waiting to be filled with one colour, this pass can write that colour itself.
        let reads_pixels = is_lowp != [true; 2] || transparency > 0;
        let flat_pixel = if reads_pixels { None } else { canvas.take_flat() };
        let flat_backdrop = flat_pixel.map(|pixel| [LowpColor::of_backdrop(pixel); ROWS]);

        let working_memory = <(StripOccupancy<'_>, [Vec<usize>; 2])>::default;
        canvas.for_row_groups::<ROWS, _>(region, working_memory, |(occupancy, steps), y, rows| {
            for x in (region.x0..region.x1).step_by(STRIP_WIDTH) {
                let strip = Region::new(x, y, region.x1.min(x + STRIP_WIDTH as i32), y + rows.len() as i32);
                let mut strip_rows = <[&mut [[u8; 4]]; ROWS]>::default();
                for (strip_row, row) in strip_rows.iter_mut().zip(&mut *rows) {
                    *strip_row = &mut row[(x - region.x0) as usize..][..strip.width()];
                }
                fearless_simd::dispatch!(level(), simd => {
                    occupancy.scan(simd, &self.shape, &ops, strip);
                    let painter =
                        StripPainter { origin: self.origin, occupancy, is_lowp, transparency, gamma: gamma.as_ref(), flat_backdrop };
                    painter.paint(simd, steps, &mut strip_rows[..strip.height()]);
                });
            }
        });
    }
}

/// Whether an operation changes no pixel. A knockout removes the content even if it is itself transparent.
fn is_invisible(op: &PaintOp) -> bool {
    !op.knocks_out && (op.opacity <= 0.0 || matches!(op.source, PaintSource::Solid([.., 0.0])))
}

/// How one side of the shape's edge is painted, in a group of tiles that take the same operations.
#[derive(Clone, Copy)]
struct SidePlan<'a> {
    /// This is [`OUTSIDE`] or [`INSIDE`].
    side: usize,
    /// The colour in each row that the steps are laid on. Without one, they are laid on the canvas's pixels.
    base: Option<&'a [LowpColor; ROWS]>,
    /// The operations to lay on, bottom first, as indices into the strip's list.
    steps: &'a [usize],
    /// Whether the side is painted in floats, which takes all its operations and ignores `base` and `steps`.
    is_highp: bool,
    /// Whether every step only lays an opaque colour through a mask.
    is_plain: bool,
}

impl SidePlan<'_> {
    /// Restates a plan that has no steps, so that the compiler knows this, and its side, as constants.
    #[inline(always)]
    fn without_steps(self, side: usize) -> Self {
        Self { side, steps: &[], ..self }
    }
}

/// Paints one strip, once it has been scanned.
struct StripPainter<'a> {
    /// The grain of the dissolve mode starts at this pixel.
    origin: (i32, i32),
    occupancy: &'a StripOccupancy<'a>,
    /// Whether each side can be composited in 16 bits.
    is_lowp: [bool; 2],
    /// How much of the backdrop shows through the whole layer, from 0 for none to 65,535 for all.
    transparency: u16,
    gamma: Option<&'a GammaMixer>,
    /// The canvas's one colour, if it has not been written yet. The rows then hold leftovers, which must not be read
    /// and must all be overwritten.
    flat_backdrop: Option<[LowpColor; ROWS]>,
}

impl StripPainter<'_> {
    /// Paints the strip's `rows`. The two lists are working memory for the steps of each side.
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, [outer_steps, inner_steps]: &mut [Vec<usize>; 2], rows: Rows<'_, '_>) {
        let occupancy = self.occupancy;
        let painted = occupancy.ops.iter().fold(0, |all, op| all | op.live[OUTSIDE] | op.live[INSIDE]);
        if let Some(backdrop) = &self.flat_backdrop {
            let all_tiles = occupancy.shown[OUTSIDE] | occupancy.shown[INSIDE];
            fill_tiles(rows, all_tiles & !painted, backdrop);
        }
        let mut waiting = painted & !self.fill_flat_tiles(rows);
        // Tiles that are alike are painted together, so that what to do is decided once.
        while let Some(first) = each_bit(waiting).next() {
            let tiles = waiting & occupancy.tiles_like(first);
            waiting &= !tiles;
            let outside = self.plan(OUTSIDE, first, outer_steps);
            let inside = self.plan(INSIDE, first, inner_steps);
            let (one, other) = match occupancy.shown.map(|shown| has_tile(shown, first)) {
                [true, true] => (inside, Some(outside)),
                [false, true] => (inside, None),
                _ => (outside, None),
            };
            let mixes_plainly = self.transparency == 0 && (other.is_none() || self.gamma.is_none());
            let is_plain = mixes_plainly && outside.is_plain && inside.is_plain;
            // Most tiles are plain and have steps on one side only. A loop that knows so keeps all in registers.
            match other {
                None if is_plain => self.paint_tiles::<S, true>(simd, one, None, tiles, rows),
                Some(_) if is_plain && inside.steps.is_empty() => self.paint_tiles::<S, true>(
                    simd,
                    outside,
                    Some(inside.without_steps(INSIDE)),
                    tiles,
                    rows,
                ),
                Some(_) if is_plain && outside.steps.is_empty() => self.paint_tiles::<S, true>(
                    simd,
                    inside,
                    Some(outside.without_steps(OUTSIDE)),
                    tiles,
                    rows,
                ),
                _ => self.paint_tiles::<S, false>(simd, one, other, tiles, rows),
            }
        }
    }

    /// Plans one side of a tile. An operation that covers the tile with an opaque colour becomes the plan's base. It is
    /// always the lowest, since the scan leaves out what it hides.
    #[inline(always)]
    fn plan<'a>(&'a self, side: usize, tile: usize, steps: &'a mut Vec<usize>) -> SidePlan<'a> {
        let is_lowp = self.is_lowp[side];
        let mut base = self.flat_backdrop.as_ref();
        let mut is_plain = true;
        steps.clear();
        let bottom_first = self.occupancy.ops.iter().enumerate().rev();
        for (index, op) in bottom_first.filter(|(_, op)| has_tile(op.live[side], tile)) {
            is_plain &= is_lowp && has_tile(op.plain, tile);
            if is_lowp && has_tile(op.solid[side] & op.plain, tile) {
                base = Some(&op.colors);
            } else {
                steps.push(index);
            }
        }
        SidePlan { side, base, is_highp: !is_lowp && !steps.is_empty(), steps, is_plain }
    }

    /// Fills the tiles in which one opaque colour is all that shows, and gives those tiles.
    #[inline(always)]
    fn fill_flat_tiles(&self, rows: Rows<'_, '_>) -> Tiles {
        if self.transparency > 0 {
            return 0;
        }
        let shown = self.occupancy.shown;
        let mut filled = 0;
        // These tiles lie wholly on one side of the edge, and no operation above the one at hand has touched them.
        let mut untouched_outside = !shown[INSIDE];
        let mut untouched_inside = !shown[OUTSIDE];
        for op in &self.occupancy.ops {
            let flat =
                (op.solid[OUTSIDE] & untouched_outside | op.solid[INSIDE] & untouched_inside) & op.plain;
            untouched_outside &= !op.live[OUTSIDE];
            untouched_inside &= !op.live[INSIDE];
            fill_tiles(rows, flat, &op.colors);
            filled |= flat;
        }
        filled
    }

    /// Paints tiles by `one` plan. Tiles on the shape's edge also have a plan for the `other` side, which is the outside
    /// unless `IS_PLAIN`. That constant promises that both plans are plain and that the layer is opaque.
    #[inline(always)]
    fn paint_tiles<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        one: SidePlan<'_>,
        other: Option<SidePlan<'_>>,
        tiles: Tiles,
        rows: Rows<'_, '_>,
    ) {
        // The strip's last block may be short, and is then painted in this copy.
        let mut padded = [[0; 4]; LANES];
        for tile in each_bit(tiles) {
            for (row, rest) in rows.iter_mut().map(|row| &mut row[tile * LANES..]).enumerate() {
                let is_short = rest.len() < LANES;
                if is_short {
                    padded[..rest.len()].copy_from_slice(rest);
                }
                let pixels = rest.first_chunk_mut().unwrap_or(&mut padded);
                let mut result = self.paint_side::<S, IS_PLAIN>(simd, one, (tile, row), pixels);
                if let Some(other) = other {
                    let shape = self.occupancy.levels(self.occupancy.shape, tile, row);
                    let mut block = self.paint_side::<S, IS_PLAIN>(simd, other, (tile, row), pixels);
                    // The mix always goes from the inside to the outside, since the other way would round differently.
                    if IS_PLAIN && other.side == INSIDE {
                        block.mix(simd, &result, &Weights::from_levels(simd, shape, INVERT));
                        result = block;
                    } else {
                        let gamma = if IS_PLAIN { None } else { self.gamma };
                        result.mix_by(simd, &block, &Weights::from_levels(simd, shape, INVERT), gamma);
                    }
                }
                if !IS_PLAIN && self.transparency > 0 {
                    result.mix_by(
                        simd,
                        &LowpBlock::load(simd, pixels),
                        &Weights::uniform(simd, self.transparency),
                        self.gamma,
                    );
                }
                result.store(pixels);
                if is_short {
                    rest.copy_from_slice(&padded[..rest.len()]);
                }
            }
        }
    }

    /// Paints a block of `pixels` as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn paint_side<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        plan: SidePlan<'_>,
        (tile, row): (usize, usize),
        pixels: &Pixels,
    ) -> LowpBlock<S> {
        let occupancy = self.occupancy;
        if !IS_PLAIN && plan.is_highp {
            let highp = Highp { occupancy, tile, row, origin: self.origin };
            return LowpBlock::from_floats(simd, &highp.paint(simd, plan.side, pixels));
        }
        let mut below = match plan.base {
            Some(colors) => LowpBlock::filled(simd, &colors[row % ROWS]),
            None => LowpBlock::load(simd, pixels),
        };
        for op in plan.steps.iter().map(|&index| &occupancy.ops[index]) {
            let color = &op.colors[row % ROWS];
            let mask = occupancy.levels(op.mask, tile, row);
            let cover = if !IS_PLAIN && has_tile(op.relative, tile) {
                let shape = occupancy.levels(occupancy.shape, tile, row);
                Weights::from_relative_coverage(simd, mask, shape, op.inversion == INVERT)
            } else {
                Weights::from_levels(simd, mask, op.inversion)
            };
            let source = match op.shading {
                Some(shading) if !IS_PLAIN => {
                    let brightness = Weights::from_levels(simd, occupancy.levels(shading, tile, row), KEEP);
                    LowpBlock::shaded(simd, color, &brightness)
                }
                _ => LowpBlock::filled(simd, color),
            };
            let weights = if IS_PLAIN { cover } else { cover.multiplied_by_alpha(simd, color) };
            below.mix(simd, &source, &weights);
        }
        below
    }
}

/// Fills each row of some tiles with that row's colour.
#[inline(always)]
fn fill_tiles(rows: Rows<'_, '_>, tiles: Tiles, colors: &[LowpColor; ROWS]) {
    let pixels = colors.map(LowpColor::pixel);
    for tile in each_bit(tiles) {
        for (row, pixel) in rows.iter_mut().zip(pixels) {
            match row[tile * LANES..].first_chunk_mut() {
                Some(block) => *block = [pixel; LANES],
                None => row[tile * LANES..].fill(pixel),
            }
        }
    }
}
