//! Which tiles of a strip each paint operation touches.
//!
//! A tile is one block in each of a few rows. For every mask, one bit a tile says whether it has any coverage and
//! another whether it is full. Empty tiles, and operations under an opaque one, then cost nothing.

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u16x16};

use super::block::LANES;
use super::lowp::{LowpColor, thinned};
use super::ops::{MaskMode, PaintOp, PaintSource, Side};
use crate::cpu::simd::{each_bit, is_partial};
use crate::geometry::Region;
use crate::mask::{Coverage, VectorRows};

pub(super) const ROWS: usize = 4;
pub(super) type Levels = [u8; LANES];
/// A bit for each tile of a strip, which is up to 64 tiles side by side.
pub(super) type Tiles = u64;
const TILES: usize = Tiles::BITS as usize;
pub(super) const STRIP_WIDTH: usize = LANES * TILES;

/// Indices of the pairs below.
pub(super) const OUTSIDE: usize = 0;
pub(super) const INSIDE: usize = 1;

/// What holds for an operation all over its layer.
pub(super) struct Prepared<'a> {
    op: &'a PaintOp,
    lowp: Option<LowpColor>,
    /// Whether its mask takes its opacity, and is rounded again. A soft shadow then has no more shades than the
    /// picture can show steps of, which makes a PNG up to a tenth smaller.
    takes_opacity: bool,
}

impl<'a> Prepared<'a> {
    /// `lowp` says which sides are composited in 16 bits.
    pub fn new(op: &'a PaintOp, lowp: [bool; 2]) -> Self {
        let is_lowp =
            (lowp[OUTSIDE] || op.side == Side::Inside) && (lowp[INSIDE] || op.side == Side::Outside);
        let takes_opacity =
            is_lowp && op.mask.is_some() && matches!(op.mode, MaskMode::Direct | MaskMode::Inverted);
        Self { op, lowp: LowpColor::of(op, 0), takes_opacity }
    }
}

/// One mask along one strip.
#[derive(Clone, Copy, Default)]
pub(super) struct MaskStrip {
    /// Which of the copies holds its levels. The first is empty.
    copy: usize,
    any: Tiles,
    full: Tiles,
}

/// One operation along one strip.
pub(super) struct OpOccupancy<'a> {
    pub op: &'a PaintOp,
    /// Whether it can be composited in 16 bits, and if so its colour in each row.
    pub is_lowp: bool,
    pub colors: [LowpColor; ROWS],
    pub mask: MaskStrip,
    pub tone: Option<MaskStrip>,
    /// All ones if its mask is inverted.
    pub flip: u32,
    /// Where its coverage is a `share`, and not simply its mask.
    pub shared: Tiles,
    /// Where it is just an opaque colour through its mask.
    pub plain: Tiles,
    /// On each side, where it shows, and where it hides all below.
    pub live: [Tiles; 2],
    pub solid: [Tiles; 2],
}

#[derive(Clone)]
#[repr(align(64))]
struct StripLevels([[Levels; ROWS]; TILES]);

/// A layer along one strip. Its memory serves the next one.
#[derive(Default)]
pub(super) struct StripOccupancy<'a> {
    /// Its first pixel. It is scanned as if it had all its rows.
    pub left: i32,
    pub top: i32,
    tiles: usize,
    pub shape: MaskStrip,
    /// Where each side shows.
    pub shown: [Tiles; 2],
    /// Where an operation knocks out those under it.
    pub knocked_out: Tiles,
    /// Topmost first.
    pub ops: Vec<OpOccupancy<'a>>,
    /// The masks, in step with the tiles, so that reading one needs no care for its borders.
    copies: Vec<StripLevels>,
    last_copy: usize,
}

/// How a mask is copied.
#[derive(Clone, Copy)]
struct Reading {
    /// Whether it is read where it is empty too.
    is_read_throughout: bool,
    /// Each row's opacity, of 65,536, and all ones if it scales what the mask lacks.
    thinning: Option<([u16; ROWS], u8)>,
}

impl Reading {
    const THROUGHOUT: Self = Self { is_read_throughout: true, thinning: None };
}

impl<'a> StripOccupancy<'a> {
    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, simd: S, shape: &Coverage, ops: &[Prepared<'a>], strip: Region) {
        (self.left, self.top, self.tiles) = (strip.x0, strip.y0, strip.width().div_ceil(LANES));
        (self.last_copy, self.knocked_out) = (0, 0);
        if self.copies.is_empty() {
            self.copies.push(StripLevels([[[0; LANES]; ROWS]; TILES]));
        }
        self.ops.clear();
        let shape = self.scan_mask(simd, shape, Reading::THROUGHOUT);
        (self.shape, self.shown) = (shape, [!shape.full & Tiles::MAX >> (TILES - self.tiles), shape.any]);
        let mut unhidden = self.shown;
        for prepared @ Prepared { op, .. } in ops.iter().rev() {
            let open = [
                if op.side == Side::Inside { 0 } else { unhidden[OUTSIDE] },
                if op.side == Side::Outside { 0 } else { unhidden[INSIDE] },
            ];
            if let Some(op) = self.scan_op(simd, prepared, open) {
                unhidden = [unhidden[0] & !op.solid[0], unhidden[1] & !op.solid[1]];
                self.ops.push(op);
            }
        }
    }

    /// `None` if it paints none of the `open` tiles of either side.
    #[inline(always)]
    fn scan_op<S: Simd>(
        &mut self,
        simd: S,
        prepared: &Prepared<'a>,
        open: [Tiles; 2],
    ) -> Option<OpOccupancy<'a>> {
        let (&Prepared { op, lowp, takes_opacity }, shape) = (prepared, self.shape);
        if open[0] | open[1] == 0 {
            return None;
        }
        let mut colors = match op.source {
            PaintSource::Stripes(_) => {
                std::array::from_fn(|row| LowpColor::of(op, self.top + row as i32).unwrap_or_default())
            }
            _ => [lowp.unwrap_or_default(); ROWS],
        };
        let is_opaque =
            |colors: &[LowpColor; ROWS]| lowp.is_some() && colors.iter().all(|color| color.is_opaque());
        let mode = if op.mask.is_some() { op.mode } else { MaskMode::Inverted };
        let inverted = matches!(mode, MaskMode::Inverted | MaskMode::Inset);
        let flip = if inverted { !0 } else { 0 };
        let thinning = (takes_opacity && !is_opaque(&colors))
            .then(|| (colors.each_mut().map(LowpColor::take_opacity), flip as u8));
        let mask = match &op.mask {
            Some(mask) => self.scan_mask(simd, mask, Reading { is_read_throughout: inverted, thinning }),
            None => MaskStrip::default(),
        };
        let (any, full) = if inverted { (!mask.full, !mask.any) } else { (mask.any, mask.full) };
        if any == 0 {
            return None;
        }
        let shared = match mode {
            MaskMode::Direct | MaskMode::Inverted => 0,
            MaskMode::Outset => self.sharing(simd, mask, 255, shape.any & !shape.full & any & !full),
            MaskMode::Inset => self.sharing(simd, mask, 0, shape.any & !shape.full & any & !full),
        };
        // A knockout shows what is under the content, so there nothing hides that.
        let hiding = if is_opaque(&colors) { full & !self.knocked_out } else { 0 };
        self.knocked_out |= if op.knocks_out { any } else { 0 };
        let tone = op.tone.as_ref().map(|tone| self.scan_mask(simd, tone, Reading::THROUGHOUT));
        let plain = if is_opaque(&colors) && tone.is_none() { !shared } else { 0 };
        let (live, solid) = ([open[0] & any, open[1] & any], [open[0] & hiding, open[1] & hiding]);
        Some(OpOccupancy {
            op,
            is_lowp: lowp.is_some(),
            colors,
            mask,
            tone,
            flip,
            shared,
            plain,
            live,
            solid,
        })
    }

    /// Of some `tiles`, those in which a pixel on the shape's edge has another level in `mask` than `beyond`.
    #[inline(always)]
    fn sharing<S: Simd>(&self, simd: S, mask: MaskStrip, beyond: u8, tiles: Tiles) -> Tiles {
        let mut sharing = 0;
        for tile in each_bit(tiles) {
            let mut differences = u8x32::splat(simd, 0);
            for row in 0..ROWS {
                let on_edge = is_partial(u8x32::load_array(simd, *self.levels(self.shape, tile, row)));
                let difference = u8x32::load_array(simd, *self.levels(mask, tile, row)) ^ beyond;
                differences |= on_edge.select(difference, u8x32::splat(simd, 0));
            }
            sharing |= Tiles::from(differences.simd_eq(0).any_false()) << tile;
        }
        sharing
    }

    /// Copies a mask's part of the strip, and finds its empty and full tiles.
    #[inline(never)]
    fn scan_mask<S: Simd>(&mut self, simd: S, mask: &Coverage, reading: Reading) -> MaskStrip {
        let (rows, right) = (mask.vector_rows(self.top), self.left + (self.tiles * LANES) as i32);
        let place = |x: i32| (x.clamp(self.left, right) - self.left) as usize;
        let reached = match &rows {
            // Thinning what a mask lacks gives it coverage everywhere.
            _ if matches!(reading.thinning, Some((_, 255))) => 0..self.tiles,
            Some(VectorRows { columns, .. }) => {
                place(columns.start) / LANES..place(columns.end).div_ceil(LANES)
            }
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
        if reading.is_read_throughout {
            copy[..reached.start].as_flattened_mut().as_flattened_mut().fill(0);
            copy[reached.end..].as_flattened_mut().as_flattened_mut().fill(0);
        }
        let (left, copy) = (self.left + (reached.start * LANES) as i32, &mut copy[reached.clone()]);
        let (any, full) = simd.vectorize(
            #[inline(always)]
            || copy_tiles(simd, rows, left, reading.thinning, copy),
        );
        MaskStrip { copy: self.last_copy, any: any << reached.start, full: full << reached.start }
    }

    #[inline(always)]
    pub fn levels(&self, mask: MaskStrip, tile: usize, row: usize) -> &Levels {
        &self.copies[mask.copy].0[tile % TILES][row % ROWS]
    }

    /// The tiles that take the same operations as this one, in the same way.
    #[inline(always)]
    pub fn tiles_like(&self, tile: usize) -> Tiles {
        let like = |tiles: Tiles| tiles ^ (tiles >> tile & 1).wrapping_sub(1);
        let by_op = |&OpOccupancy { live, solid, shared, .. }: &OpOccupancy<'_>| {
            like(live[0]) & like(live[1]) & like(solid[0]) & like(solid[1]) & like(shared)
        };
        self.ops.iter().fold(like(self.shown[0]) & like(self.shown[1]), |all, op| all & by_op(op))
    }
}

/// Gives the tiles that have any coverage, and those that are full.
#[inline(always)]
fn copy_tiles<S: Simd>(
    simd: S,
    rows: Option<VectorRows<'_, ROWS>>,
    left: i32,
    thinning: Option<([u16; ROWS], u8)>,
    copy: &mut [[Levels; ROWS]],
) -> (Tiles, Tiles) {
    let (mut any, mut full, mut opacities) = (0, 0, [u16x16::splat(simd, 0); ROWS]);
    for (row, opacity) in opacities.iter_mut().enumerate() {
        *opacity += thinning.map_or(0, |(opacities, _)| opacities[row]);
    }
    for (tile, copy) in copy.iter_mut().enumerate().rev() {
        let mut levels = match &rows {
            Some(rows) => rows.load(simd, left + (tile * LANES) as i32),
            None => [u8x32::splat(simd, 0); ROWS],
        };
        if let Some((_, flip)) = thinning {
            // Were the compiler to see that they are the same in every tile, it would multiply in 32 bits.
            let opacities = std::hint::black_box(&opacities);
            for (row, levels) in levels.iter_mut().enumerate() {
                *levels = thinned(simd, *levels ^ flip, opacities[row]) ^ flip;
            }
        }
        let (mut most, mut least) = (levels[0], levels[0]);
        for (row, copy) in copy.iter_mut().enumerate() {
            levels[row].store_slice(copy);
            (most, least) = (most | levels[row], least & levels[row]);
        }
        any = any * 2 + Tiles::from(most.simd_eq(0).any_false());
        full |= Tiles::from(least.simd_eq(255).all_true()) << tile;
    }
    (any, full)
}
