//! Compositing all of a layer's paint operations in one pass, a tile of pixels at a time.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::LANES;
use super::highp::Highp;
use super::lowp::{LowpBlock, LowpColor, Weights};
use super::occupancy::{INSIDE, OUTSIDE, Prepared, ROWS, STRIP_WIDTH, StripOccupancy, Tiles};
use super::ops::{LayerOps, PaintOp, PaintSource, Side};
use crate::budget::{self, Cost};
use crate::cpu::simd::{each_bit, level};
use crate::geometry::Region;
use crate::picture::Canvas;

type Pixels = [[u8; 4]; LANES];
/// Those of a strip, of which there may be fewer than `ROWS`.
type Rows<'a, 'b> = &'a mut [&'b mut [[u8; 4]]];

impl LayerOps {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.ops.iter().all(|op| op.blend != Blend::Erase);
        let unseen = |op: &PaintOp| {
            !op.knocks_out && (op.opacity <= 0.0 || matches!(op.source, PaintSource::Solid([.., 0.0])))
        };
        let seen = || self.ops.iter().filter(|op| !unseen(op));
        let region = self.region.intersect(canvas.region());
        if !budget::charge(seen().map(|op| self.cost_of(op, region)).fold(Cost::default(), Cost::then)) {
            return;
        }
        // Decided for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let lowp = [Side::Inside, Side::Outside]
            .map(|other| seen().all(|op| op.side == other || LowpColor::of(op, 0).is_some()));
        let ops: Vec<_> = seen().map(|op| Prepared::new(op, lowp)).collect();
        let clearness = ((1.0 - self.opacity) * 65_535.0 + 0.5) as u16;
        let reads_pixels = lowp != [true; 2] || clearness > 0;
        let backdrop = if reads_pixels {
            None
        } else {
            canvas.take_flat().map(|pixel| [LowpColor::of_backdrop(pixel); ROWS])
        };
        let state = <(StripOccupancy<'_>, [Vec<usize>; 2])>::default;
        canvas.for_row_groups::<ROWS, _>(region, state, |(occupancy, steps), y, rows| {
            for x in (region.x0..region.x1).step_by(STRIP_WIDTH) {
                let strip = Region::new(x, y, region.x1.min(x + STRIP_WIDTH as i32), y + rows.len() as i32);
                let mut parts = <[&mut [[u8; 4]]; ROWS]>::default();
                for (part, row) in parts.iter_mut().zip(&mut *rows) {
                    *part = &mut row[(x - region.x0) as usize..][..strip.width()];
                }
                fearless_simd::dispatch!(level(), simd => {
                    occupancy.scan(simd, &self.shape, &ops, strip);
                    let painter = StripPainter { origin: self.origin, occupancy, lowp, clearness, backdrop };
                    painter.paint(simd, steps, &mut parts[..strip.height()]);
                });
            }
        });
    }
}

/// What one side of the edge takes, in a set of like tiles.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    side: usize,
    /// In each row, the colour that its steps are laid on. Without one, they are laid on the pixels.
    base: Option<&'a [LowpColor; ROWS]>,
    /// Places in the strip's operations, bottom first.
    steps: &'a [usize],
    /// Whether it is painted in floats instead.
    is_highp: bool,
    /// Whether it only lays opaque colours through masks.
    is_plain: bool,
}

impl Recipe<'_> {
    /// The same, spelt out so that the compiler knows its side and that it has no steps.
    #[inline(always)]
    fn bare(self, side: usize) -> Self {
        Self { side, steps: &[], ..self }
    }
}

struct StripPainter<'a> {
    /// The pixel from which dissolving counts.
    origin: (i32, i32),
    occupancy: &'a StripOccupancy<'a>,
    /// Whether each side can be composited in 16 bits.
    lowp: [bool; 2],
    /// How much shows through the whole layer, of 65,535.
    clearness: u16,
    /// The one colour under the layer, if the rows hold leftovers in its place.
    backdrop: Option<[LowpColor; ROWS]>,
}

impl StripPainter<'_> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, [outer_steps, inner_steps]: &mut [Vec<usize>; 2], rows: Rows<'_, '_>) {
        let occupancy = self.occupancy;
        let painted = occupancy.ops.iter().fold(0, |all, op| all | op.live[OUTSIDE] | op.live[INSIDE]);
        if let Some(backdrop) = &self.backdrop {
            fill_tiles(rows, (occupancy.shown[OUTSIDE] | occupancy.shown[INSIDE]) & !painted, backdrop);
        }
        let mut waiting = painted & !self.fill_flat(rows);
        // Like tiles are painted together, so that what to do is decided once.
        while let Some(first) = each_bit(waiting).next() {
            let tiles = waiting & occupancy.tiles_like(first);
            waiting &= !tiles;
            let (outside, inside) =
                (self.recipe(OUTSIDE, first, outer_steps), self.recipe(INSIDE, first, inner_steps));
            let is_plain = self.clearness == 0 && outside.is_plain && inside.is_plain;
            let (only, edge) = match occupancy.shown.map(|shown| shown >> first & 1 != 0) {
                [true, true] => (inside, Some(outside)),
                [false, true] => (inside, None),
                _ => (outside, None),
            };
            // Most tiles are plain and have steps on one side only. A loop that knows so keeps all in registers.
            match edge {
                None if is_plain => self.paint_tiles::<S, true>(simd, only, None, tiles, rows),
                Some(_) if is_plain && inside.steps.is_empty() => {
                    self.paint_tiles::<S, true>(simd, outside, Some(inside.bare(INSIDE)), tiles, rows)
                }
                Some(_) if is_plain && outside.steps.is_empty() => {
                    self.paint_tiles::<S, true>(simd, inside, Some(outside.bare(OUTSIDE)), tiles, rows)
                }
                _ => self.paint_tiles::<S, false>(simd, only, edge, tiles, rows),
            }
        }
    }

    #[inline(always)]
    fn recipe<'a>(&'a self, side: usize, tile: usize, steps: &'a mut Vec<usize>) -> Recipe<'a> {
        let (has, is_lowp) = (|tiles: Tiles| tiles >> tile & 1 != 0, self.lowp[side]);
        let (mut base, mut is_plain) = (self.backdrop.as_ref(), true);
        steps.clear();
        for (index, op) in self.occupancy.ops.iter().enumerate().rev().filter(|(_, op)| has(op.live[side])) {
            is_plain &= is_lowp && has(op.plain);
            if is_lowp && has(op.solid[side] & op.plain) {
                base = Some(&op.colors);
            } else {
                steps.push(index);
            }
        }
        Recipe { side, base, is_highp: !is_lowp && !steps.is_empty(), steps, is_plain }
    }

    /// Where one opaque colour is all that shows, there is nothing to work out. Gives those tiles.
    #[inline(always)]
    fn fill_flat(&self, rows: Rows<'_, '_>) -> Tiles {
        let (shown, mut filled) = (self.occupancy.shown, 0);
        let mut clear_above = [!shown[INSIDE], !shown[OUTSIDE]];
        for op in self.occupancy.ops.iter().filter(|_| self.clearness == 0) {
            let flat = (op.solid[OUTSIDE] & clear_above[OUTSIDE] | op.solid[INSIDE] & clear_above[INSIDE])
                & op.plain;
            clear_above = [clear_above[0] & !op.live[0], clear_above[1] & !op.live[1]];
            fill_tiles(rows, flat, &op.colors);
            filled |= flat;
        }
        filled
    }

    /// Tiles on the shape's edge take a recipe for each side.
    #[inline(always)]
    fn paint_tiles<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        one: Recipe<'_>,
        other: Option<Recipe<'_>>,
        tiles: Tiles,
        rows: Rows<'_, '_>,
    ) {
        let mut padded = [[0; 4]; LANES];
        for tile in each_bit(tiles) {
            for (row, rest) in rows.iter_mut().map(|row| &mut row[tile * LANES..]).enumerate() {
                let is_part = rest.len() < LANES;
                if is_part {
                    padded[..rest.len()].copy_from_slice(rest);
                }
                let pixels = rest.first_chunk_mut().unwrap_or(&mut padded);
                let mut result = self.side::<S, IS_PLAIN>(simd, one, (tile, row), pixels);
                if let Some(other) = other {
                    let shape = self.occupancy.levels(self.occupancy.shape, tile, row);
                    let mut block = self.side::<S, IS_PLAIN>(simd, other, (tile, row), pixels);
                    // Always from the inside, since the other way would round differently.
                    if IS_PLAIN && other.side == INSIDE {
                        block.mix(simd, &result, &Weights::from_levels(simd, shape, !0));
                        result = block;
                    } else {
                        result.mix(simd, &block, &Weights::from_levels(simd, shape, !0));
                    }
                }
                if !IS_PLAIN && self.clearness > 0 {
                    result.mix(simd, &LowpBlock::load(simd, pixels), &Weights::even(simd, self.clearness));
                }
                result.store(pixels);
                if is_part {
                    rest.copy_from_slice(&padded[..rest.len()]);
                }
            }
        }
    }

    /// A block as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn side<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        recipe: Recipe<'_>,
        (tile, row): (usize, usize),
        pixels: &Pixels,
    ) -> LowpBlock<S> {
        let occupancy = self.occupancy;
        if !IS_PLAIN && recipe.is_highp {
            let highp = Highp { occupancy, tile, row, origin: self.origin };
            return LowpBlock::from_floats(simd, &highp.paint(simd, recipe.side, pixels));
        }
        let mut below = match recipe.base {
            Some(colors) => LowpBlock::filled(simd, &colors[row % ROWS]),
            None => LowpBlock::load(simd, pixels),
        };
        for op in recipe.steps.iter().map(|&index| &occupancy.ops[index]) {
            let (color, mask) = (&op.colors[row % ROWS], occupancy.levels(op.mask, tile, row));
            let cover = match !IS_PLAIN && op.shared >> tile & 1 != 0 {
                false => Weights::from_levels(simd, mask, op.flip),
                true => Weights::from_shares(
                    simd,
                    mask,
                    occupancy.levels(occupancy.shape, tile, row),
                    op.flip != 0,
                ),
            };
            let source = match op.tone {
                Some(tone) if !IS_PLAIN => LowpBlock::toned(
                    simd,
                    color,
                    &Weights::from_levels(simd, occupancy.levels(tone, tile, row), 0),
                ),
                _ => LowpBlock::filled(simd, color),
            };
            below.mix(simd, &source, &if IS_PLAIN { cover } else { cover.thinned(simd, color) });
        }
        below
    }
}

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
