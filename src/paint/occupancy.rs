//! Finds which tiles of a strip each paint operation touches.
//!
//! The method is coarse occlusion culling with bit sets. For every mask, one bit a tile says whether the mask has any
//! coverage there, and another whether it is full. Operations are scanned from the top down, and each takes the tiles
//! that it covers with an opaque colour out of those that are still open to the operations below:
//!
//! ```text
//!                      tiles  0 1 2 3 4 5 6 7
//! open at first               1 1 1 1 1 1 1 1
//! an opaque stroke    any     0 0 1 1 1 1 0 0      live  = open & any
//!                     full    0 0 0 1 1 0 0 0      solid = open & full
//! open below it               1 1 1 0 0 1 1 1      open  = open & !solid
//! a shadow            any     0 0 0 1 1 1 1 0
//!                     live    0 0 0 0 0 1 1 0
//! ```
//!
//! This is done for the outside of the shape and the inside apart. Empty tiles and hidden operations then cost nothing.
//! The bits are exact, so they never change a pixel.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::block::LANES;
use super::lowp::{INVERT, KEEP, LowpColor, multiplied_by_opacity};
use super::ops::{MaskMode, PaintOp, PaintSource, Side};
use crate::cpu::simd::{each_bit, is_partial};
use crate::geometry::Region;
use crate::mask::{Coverage, VectorRows};

/// A tile, and so a strip, is this many pixels high.
pub(super) const ROWS: usize = 4;
/// A mask's coverage of one block, from 0 to 255.
pub(super) type Levels = [u8; LANES];
/// A set of a strip's tiles. The lowest bit is the leftmost tile.
pub(super) type Tiles = u64;
/// A strip has at most this many tiles.
const TILES: usize = Tiles::BITS as usize;
/// A strip is at most this many pixels wide.
pub(super) const STRIP_WIDTH: usize = LANES * TILES;

// A value that differs between the two sides of the shape's edge is an array of two, with these indices.
pub(super) const OUTSIDE: usize = 0;
pub(super) const INSIDE: usize = 1;

#[inline(always)]
pub(super) fn has_tile(tiles: Tiles, tile: usize) -> bool {
    tiles >> tile & 1 != 0
}

/// An operation, with what holds for it all over its layer.
pub(super) struct PreparedOp<'a> {
    op: &'a PaintOp,
    /// The colour of row 0, if the operation can be composited in 16 bits.
    lowp_color: Option<LowpColor>,
    /// Whether the opacity is multiplied into the mask, which is rounded to levels again. A soft shadow then has no more
    /// shades than the picture can show steps of, which makes a PNG up to a tenth smaller.
    mask_takes_opacity: bool,
}

impl<'a> PreparedOp<'a> {
    /// `is_lowp` says which sides are composited in 16 bits.
    pub fn new(op: &'a PaintOp, is_lowp: [bool; 2]) -> Self {
        let is_always_lowp =
            (is_lowp[OUTSIDE] || op.side == Side::Inside) && (is_lowp[INSIDE] || op.side == Side::Outside);
        let mask_takes_opacity =
            is_always_lowp && op.mask.is_some() && matches!(op.mode, MaskMode::Direct | MaskMode::Inverted);
        Self { op, lowp_color: LowpColor::of(op, 0), mask_takes_opacity }
    }
}

/// One mask along one strip. The default is a mask that is empty there.
#[derive(Clone, Copy, Default)]
pub(super) struct MaskStrip {
    /// The index of the mask's levels in [`StripOccupancy::copies`].
    copy: usize,
    /// The tiles in which some level is above 0.
    any: Tiles,
    /// The tiles in which every level is 255.
    full: Tiles,
}

/// One operation along one strip.
pub(super) struct OpOccupancy<'a> {
    pub op: &'a PaintOp,
    /// Whether the operation can be composited in 16 bits.
    pub is_lowp: bool,
    /// The operation's colour in each row, if it `is_lowp`.
    pub colors: [LowpColor; ROWS],
    pub mask: MaskStrip,
    /// The brightness that the source is multiplied by, if it is shaded.
    pub shading: Option<MaskStrip>,
    /// This is [`INVERT`] if the operation paints what its mask lacks, and otherwise [`KEEP`].
    pub inversion: u32,
    /// In these tiles the operation's cover is its `relative_coverage`, and not simply its mask.
    pub relative: Tiles,
    /// In these tiles the operation is just an opaque colour through its mask.
    pub plain: Tiles,
    /// On each side, the operation shows in these tiles.
    pub live: [Tiles; 2],
    /// On each side, the operation hides all that is below it in these tiles.
    pub solid: [Tiles; 2],
}

/// A mask's levels in one strip, tile after tile.
#[derive(Clone)]
#[repr(align(64))]
struct StripLevels([[Levels; ROWS]; TILES]);

/// A layer along one strip. Its memory serves one strip after another.
#[derive(Default)]
pub(super) struct StripOccupancy<'a> {
    /// The canvas's x of the strip's first pixel.
    pub left: i32,
    /// The canvas's y of the strip's first row. A strip is scanned as if it had all its [`ROWS`].
    pub top: i32,
    /// The number of tiles in the strip.
    tiles: usize,
    pub shape: MaskStrip,
    /// The tiles in which some of each side shows. A tile on the shape's edge is in both sets.
    pub shown: [Tiles; 2],
    /// The tiles in which an operation knocks out those under it.
    pub knocked_out: Tiles,
    /// The operations that show in the strip, topmost first.
    pub ops: Vec<OpOccupancy<'a>>,
    /// Copies of the masks that line up with the tiles, so that reading one needs no care for its borders. The first
    /// copy is always empty.
    copies: Vec<StripLevels>,
    /// The index of the last copy that this strip uses.
    last_copy: usize,
}

/// How a mask is copied.
#[derive(Clone, Copy)]
struct CopyOptions {
    /// Whether the copy will also be read in tiles that the mask does not reach, which must then be cleared.
    is_read_throughout: bool,
    opacity: Option<MaskOpacity>,
}

impl CopyOptions {
    const THROUGHOUT: Self = Self { is_read_throughout: true, opacity: None };
}

/// An opacity that is multiplied into a mask as it is copied.
#[derive(Clone, Copy)]
struct MaskOpacity {
    /// The opacity in each row, in 65,536ths.
    rows: [u16; ROWS],
    /// This is 255 if the operation paints what the mask lacks, so that the lack is multiplied. Otherwise it is 0.
    inversion: u8,
}

impl<'a> StripOccupancy<'a> {
    /// Scans a layer's `shape` and its operations, which come bottom first, along one strip.
    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, simd: S, shape: &Coverage, ops: &[PreparedOp<'a>], strip: Region) {
        (self.left, self.top) = (strip.x0, strip.y0);
        self.tiles = strip.width().div_ceil(LANES);
        self.last_copy = 0;
        self.knocked_out = 0;
        if self.copies.is_empty() {
            self.copies.push(StripLevels([[[0; LANES]; ROWS]; TILES]));
        }
        self.ops.clear();

        self.shape = self.scan_mask(simd, shape, CopyOptions::THROUGHOUT);
        let all_tiles = Tiles::MAX >> (TILES - self.tiles);
        self.shown = [all_tiles & !self.shape.full, self.shape.any];
        let mut unhidden = self.shown;
        for prepared @ PreparedOp { op, .. } in ops.iter().rev() {
            let open = [
                if op.side == Side::Inside { 0 } else { unhidden[OUTSIDE] },
                if op.side == Side::Outside { 0 } else { unhidden[INSIDE] },
            ];
            if let Some(op) = self.scan_op(simd, prepared, open) {
                unhidden[OUTSIDE] &= !op.solid[OUTSIDE];
                unhidden[INSIDE] &= !op.solid[INSIDE];
                self.ops.push(op);
            }
        }
    }

    /// Scans one operation, which may paint the `open` tiles of each side. It gives `None` if there are no such tiles,
    /// or if the operation's mask is empty along the strip.
    #[inline(always)]
    fn scan_op<S: Simd>(
        &mut self,
        simd: S,
        prepared: &PreparedOp<'a>,
        open: [Tiles; 2],
    ) -> Option<OpOccupancy<'a>> {
        if open[OUTSIDE] | open[INSIDE] == 0 {
            return None;
        }
        let &PreparedOp { op, lowp_color, mask_takes_opacity } = prepared;
        let is_lowp = lowp_color.is_some();
        let mut colors = match op.source {
            PaintSource::Stripes(_) => {
                std::array::from_fn(|row| LowpColor::of(op, self.top + row as i32).unwrap_or_default())
            }
            _ => [lowp_color.unwrap_or_default(); ROWS],
        };
        let mut is_opaque = is_lowp && colors.iter().all(|color| color.is_opaque());

        // An operation without a mask covers everything, as an empty mask does when it is inverted.
        let mode = if op.mask.is_some() { op.mode } else { MaskMode::Inverted };
        let is_inverted = matches!(mode, MaskMode::Inverted | MaskMode::Inset);
        let inversion = if is_inverted { INVERT } else { KEEP };
        let mut opacity = None;
        if mask_takes_opacity && !is_opaque {
            let rows = colors.each_mut().map(LowpColor::take_opacity);
            opacity = Some(MaskOpacity { rows, inversion: inversion as u8 });
            is_opaque = is_lowp;
        }
        let mask = match &op.mask {
            Some(mask) => {
                self.scan_mask(simd, mask, CopyOptions { is_read_throughout: is_inverted, opacity })
            }
            None => MaskStrip::default(),
        };
        let (any, full) = if is_inverted { (!mask.full, !mask.any) } else { (mask.any, mask.full) };
        if any == 0 {
            return None;
        }

        let on_both_edges = self.shape.any & !self.shape.full & any & !full;
        let relative = match mode {
            MaskMode::Direct | MaskMode::Inverted => 0,
            MaskMode::Outset => self.where_edges_meet(simd, mask, 255, on_both_edges),
            MaskMode::Inset => self.where_edges_meet(simd, mask, 0, on_both_edges),
        };
        // A knockout shows what is under the content, so in its tiles no lower operation hides anything.
        let hiding = if is_opaque { full & !self.knocked_out } else { 0 };
        if op.knocks_out {
            self.knocked_out |= any;
        }
        let shading =
            op.shading.as_ref().map(|shading| self.scan_mask(simd, shading, CopyOptions::THROUGHOUT));
        let plain = if is_opaque && shading.is_none() { !relative } else { 0 };
        let live = [open[OUTSIDE] & any, open[INSIDE] & any];
        let solid = [open[OUTSIDE] & hiding, open[INSIDE] & hiding];
        Some(OpOccupancy { op, is_lowp, colors, mask, shading, inversion, relative, plain, live, solid })
    }

    /// Finds those of some `tiles` in which a stroke's edge passes through a pixel of the shape's edge. Elsewhere the
    /// stroke's mask has the level `on_shape_edge` in all such pixels, and equals the stroke's relative coverage.
    #[inline(always)]
    fn where_edges_meet<S: Simd>(&self, simd: S, mask: MaskStrip, on_shape_edge: u8, tiles: Tiles) -> Tiles {
        let mut meeting = 0;
        for tile in each_bit(tiles) {
            let mut differences = u8x32::splat(simd, 0);
            for row in 0..ROWS {
                let is_on_edge = is_partial(u8x32::load_array(simd, *self.levels(self.shape, tile, row)));
                let difference = u8x32::load_array(simd, *self.levels(mask, tile, row)) ^ on_shape_edge;
                differences |= is_on_edge.select(difference, u8x32::splat(simd, 0));
            }
            meeting |= Tiles::from(differences.simd_eq(0).any_false()) << tile;
        }
        meeting
    }

    /// Copies a mask's part of the strip, and finds its empty and full tiles.
    #[inline(never)]
    fn scan_mask<S: Simd>(&mut self, simd: S, mask: &Coverage, options: CopyOptions) -> MaskStrip {
        let rows = mask.vector_rows(self.top);
        let reached = match &rows {
            // Multiplying what a mask lacks gives it coverage everywhere.
            _ if options.opacity.is_some_and(|opacity| opacity.inversion != 0) => 0..self.tiles,
            Some(rows) => self.tiles_over(&rows.columns),
            None => 0..0,
        };
        if reached.is_empty() {
            return MaskStrip::default();
        }

        self.last_copy += 1;
        if self.last_copy == self.copies.len() {
            self.copies.extend_from_within(..1);
        }
        let copy = &mut self.copies[self.last_copy].0[..self.tiles];
        if options.is_read_throughout {
            copy[..reached.start].as_flattened_mut().as_flattened_mut().fill(0);
            copy[reached.end..].as_flattened_mut().as_flattened_mut().fill(0);
        }
        let left = self.left + (reached.start * LANES) as i32;
        let copy = &mut copy[reached.clone()];
        let (any, full) = simd.vectorize(
            #[inline(always)]
            || copy_tiles(simd, rows, left, options.opacity, copy),
        );
        MaskStrip { copy: self.last_copy, any: any << reached.start, full: full << reached.start }
    }

    /// Gives the strip's tiles that overlap some columns of the canvas.
    #[inline(always)]
    fn tiles_over(&self, columns: &Range<i32>) -> Range<usize> {
        let right = self.left + (self.tiles * LANES) as i32;
        let in_strip = |x: i32| (x.clamp(self.left, right) - self.left) as usize;
        in_strip(columns.start) / LANES..in_strip(columns.end).div_ceil(LANES)
    }

    /// Gives a mask's levels in one block. The remainders change no index, and only spare the checks of bounds.
    #[inline(always)]
    pub fn levels(&self, mask: MaskStrip, tile: usize, row: usize) -> &Levels {
        &self.copies[mask.copy].0[tile % TILES][row % ROWS]
    }

    /// Gives the tiles that take the same operations as this one, in the same way.
    #[inline(always)]
    pub fn tiles_like(&self, tile: usize) -> Tiles {
        // This gives the set itself if it holds the tile, and otherwise its complement, without a branch.
        let agreeing = |tiles: Tiles| tiles ^ (tiles >> tile & 1).wrapping_sub(1);
        let on_both_sides = |[outside, inside]: [Tiles; 2]| agreeing(outside) & agreeing(inside);
        let mut alike = on_both_sides(self.shown);
        for op in &self.ops {
            alike &= on_both_sides(op.live) & on_both_sides(op.solid) & agreeing(op.relative);
        }
        alike
    }
}

/// Fills `copy` with a mask's `rows` from the canvas's x of `left` on. It gives the tiles of the copy that have any
/// coverage, and then those that are full.
#[inline(always)]
fn copy_tiles<S: Simd>(
    simd: S,
    rows: Option<VectorRows<'_, ROWS>>,
    left: i32,
    opacity: Option<MaskOpacity>,
    copy: &mut [[Levels; ROWS]],
) -> (Tiles, Tiles) {
    let mut opacities = [u16x16::splat(simd, 0); ROWS];
    for (row, lanes) in opacities.iter_mut().enumerate() {
        *lanes += opacity.map_or(0, |opacity| opacity.rows[row]);
    }
    let mut any = 0;
    let mut full = 0;
    for (tile, copy) in copy.iter_mut().enumerate().rev() {
        let mut levels = match &rows {
            Some(rows) => rows.load(simd, left + (tile * LANES) as i32),
            None => [u8x32::splat(simd, 0); ROWS],
        };
        if let Some(MaskOpacity { inversion, .. }) = opacity {
            // If the compiler saw that the opacities are the same in every tile, it would multiply in 32 bits.
            let opacities = std::hint::black_box(&opacities);
            for (row, levels) in levels.iter_mut().enumerate() {
                *levels = multiplied_by_opacity(simd, *levels ^ inversion, opacities[row]) ^ inversion;
            }
        }
        let mut bits_of_any = levels[0];
        let mut bits_of_all = levels[0];
        for (row, copy) in copy.iter_mut().enumerate() {
            levels[row].store_slice(copy);
            bits_of_any |= levels[row];
            bits_of_all &= levels[row];
        }
        any = any * 2 + Tiles::from(bits_of_any.simd_eq(0).any_false());
        full |= Tiles::from(bits_of_all.simd_eq(255).all_true()) << tile;
    }
    (any, full)
}
