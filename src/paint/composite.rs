//! Laying all of a layer's coats on the canvas in one pass, a block of pixels at a time.
//!
//! Each stretch of a row is first surveyed: for every mask, one bit a block says whether it has any
//! coverage and another whether it is full. Empty blocks, and coats under a solid one, then cost nothing.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u8x32};

use super::blend::Blend;
use super::block::{Block, LANES, Lanes, lanes, put, widen};
use super::coat::{Coat, Coating, Ink, Reading, Side};
use crate::cpu::simd::{level, max, to_level};
use crate::mask::{Coverage, Sample};
use crate::picture::Canvas;

type Levels = [u8; LANES];
type Pixels = [[u8; 4]; LANES];
/// A bit for each block of a stretch.
type Blocks = u64;
const STRETCH: usize = LANES * Blocks::BITS as usize;

/// One mask along one stretch.
#[derive(Clone, Copy)]
struct Strip<'a> {
    row: &'a [u8],
    /// Where the stretch starts in `row`.
    start: i32,
    any: Blocks,
    full: Blocks,
}

impl<'a> Strip<'a> {
    const WHOLE: Self = Self { row: &[], start: 0, any: !0, full: !0 };

    #[inline(always)]
    fn survey<S: Simd>(simd: S, mask: &'a Coverage, x: i32, y: i32, blocks: usize) -> Self {
        let mut strip = Self { row: mask.row(y), start: x - mask.region().x0, any: 0, full: 0 };
        for block in 0..if strip.row.is_empty() { 0 } else { blocks } {
            let levels = u8x32::load_array(simd, strip.levels(block));
            strip.any |= Blocks::from(levels.simd_eq(u8x32::splat(simd, 0)).any_false()) << block;
            strip.full |= Blocks::from(levels.simd_eq(u8x32::splat(simd, 255)).all_true()) << block;
        }
        strip
    }

    #[inline(always)]
    fn levels(&self, block: usize) -> Levels {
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

/// One coat on one side of one stretch.
struct Pass<'a> {
    coat: &'a Coat,
    mask: Strip<'a>,
    /// Where it shows, and where it hides all below.
    live: Blocks,
    solid: Blocks,
}

impl Coating {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.coats.iter().all(|coat| coat.blend != Blend::Erase);
        let region = self.region.intersect(canvas.region());
        canvas.for_rows(region, |y, row| {
            for (x, stretch) in (region.x0..).step_by(STRETCH).zip(row.chunks_mut(STRETCH)) {
                fearless_simd::dispatch!(level(), simd => self.stretch(simd, x, y, stretch));
            }
        });
    }

    /// The passes of the outside and of the inside, topmost first.
    #[inline(always)]
    fn passes<S: Simd>(
        &self,
        simd: S,
        x: i32,
        y: i32,
        blocks: usize,
        mut unhidden: [Blocks; 2],
    ) -> [Vec<Pass<'_>>; 2] {
        let mut passes = [Vec::new(), Vec::new()];
        for coat in self.coats.iter().rev().filter(|coat| coat.opacity > 0.0) {
            let mask = match &coat.mask {
                Some(mask) => Strip::survey(simd, mask, x, y, blocks),
                None => Strip::WHOLE,
            };
            let (any, full) = match coat.reading {
                Reading::Plain | Reading::Gained => (mask.any, mask.full),
                Reading::Inverted | Reading::Lost => (!mask.full, !mask.any),
            };
            let opaque = coat.plain_color().is_some_and(|color| color[3] * coat.opacity == 1.0);
            for (side, not_on) in [Side::Inside, Side::Outside].into_iter().enumerate() {
                let live = any & unhidden[side];
                if coat.side != not_on && live != 0 {
                    let solid = if opaque { full & live } else { 0 };
                    unhidden[side] &= !solid;
                    passes[side].push(Pass { coat, mask, live, solid });
                }
            }
        }
        passes
    }

    #[inline(always)]
    fn stretch<S: Simd>(&self, simd: S, x: i32, y: i32, row: &mut [[u8; 4]]) {
        let count = row.len().div_ceil(LANES);
        let (shape, all) =
            (Strip::survey(simd, &self.shape, x, y, count), Blocks::MAX >> (Blocks::BITS as usize - count));
        let shown = [!shape.full & all, shape.any];
        let passes = self.passes(simd, x, y, count, shown);
        let any_of = |side: usize, blocks: fn(&Pass<'_>) -> Blocks| {
            passes[side].iter().map(blocks).fold(0, |a, b| a | b)
        };
        let (painted, based) = (
            [0, 1].map(|side| any_of(side, |pass| pass.live)),
            [0, 1].map(|side| any_of(side, |pass| pass.solid)),
        );
        let mut waiting = painted[0] | painted[1];

        // Where one opaque colour is all that shows, there is nothing to work out.
        for side in (0..2).filter(|_| self.opacity == 1.0) {
            let mut clear_above = !shown[1 - side];
            for pass in &passes[side] {
                let flat = pass.solid & clear_above;
                (waiting, clear_above) = (waiting & !flat, clear_above & !pass.live);
                let pixel = pass
                    .coat
                    .plain_color()
                    .unwrap_or_default()
                    .map(|channel| to_level(channel * 255.0) as u8);
                for block in each(flat) {
                    match row[block * LANES..].first_chunk_mut() {
                        Some(pixels) => *pixels = [pixel; LANES],
                        None => row[block * LANES..].fill(pixel),
                    }
                }
            }
        }

        let ([mut outside, mut inside, mut source], mut padded) = ([Block::CLEAR; 3], [[0; 4]; LANES]);
        for block in each(waiting) {
            let (rest, bit) = (&mut row[block * LANES..], 1 << block);
            let length = rest.len();
            let pixels: &mut Pixels = match rest.first_chunk_mut() {
                Some(whole) => whole,
                None => {
                    padded[..length].copy_from_slice(rest);
                    &mut padded
                }
            };
            let place = Place {
                x: x + (block * LANES) as i32,
                y,
                block,
                origin: self.origin,
                shape: shape.levels(block),
            };
            for side in (0..2).filter(|&side| shown[side] & bit != 0) {
                let below = if side == 0 { &mut outside } else { &mut inside };
                if based[side] & bit == 0 {
                    below.load(simd, pixels);
                }
                for pass in passes[side].iter().rev().filter(|pass| pass.live & bit != 0) {
                    match pass.coat.plain_color() {
                        Some(color) if pass.solid & bit != 0 => below.fill(simd, color),
                        Some(color) => below.tint(simd, color, &pass.cover(simd, &place)),
                        None => pass.lay(simd, &place, &mut source, below),
                    }
                }
            }
            if shown[0] & shown[1] & bit != 0 {
                outside.mix(simd, &inside, &scaled(simd, &place.shape, 1.0 / 255.0, 0.0));
            }
            let result = if shown[0] & bit == 0 { &mut inside } else { &mut outside };
            if self.opacity < 1.0 {
                source.load(simd, pixels);
                result.mix(simd, &source, &[1.0 - self.opacity; LANES]);
            }
            result.store(simd, pixels);
            if length < LANES {
                row[block * LANES..].copy_from_slice(&padded[..length]);
            }
        }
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

impl Coat {
    /// Its colour, if that is simply laid on top.
    #[inline(always)]
    fn plain_color(&self) -> Option<[f32; 4]> {
        match self.ink {
            Ink::Solid(color) if self.blend == Blend::Normal && self.tone.is_none() => Some(color),
            _ => None,
        }
    }
}

/// The block in hand.
struct Place {
    x: i32,
    y: i32,
    block: usize,
    origin: (i32, i32),
    shape: Levels,
}

impl Pass<'_> {
    /// Out of line, or the compiler prepares gradients and noise for every block of plain colour too.
    #[inline(never)]
    fn lay<S: Simd>(&self, simd: S, place: &Place, source: &mut Block, below: &mut Block) {
        simd.vectorize(
            #[inline(always)]
            || self.lay_inline(simd, place, source, below),
        );
    }

    #[inline(always)]
    fn lay_inline<S: Simd>(&self, simd: S, place: &Place, source: &mut Block, below: &mut Block) {
        let (coat, &Place { x, y, .. }) = (self.coat, place);
        match &coat.ink {
            Ink::Solid(color) => source.fill(simd, *color),
            Ink::Gradient(shader) => shader.shade(simd, x, y, source),
            Ink::Pixels(patch) | Ink::Shaped(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(coat.ink, Ink::Shaped(_)) {
                    let alpha = source.0[3];
                    source.scale(
                        4,
                        &lanes(|i| 1.0 / max(max(place.shape[i].float() * (1.0 / 255.0), alpha[i]), 1e-6)),
                    );
                }
            }
        }
        if let Some(tone) = &coat.tone {
            let strip = Strip { row: tone.row(y), start: x - tone.region().x0, ..Strip::WHOLE };
            source.scale(3, &scaled(simd, &strip.levels(0), 1.0 / 255.0, 0.0));
        }
        coat.blend.apply(
            simd,
            below,
            source,
            &self.cover(simd, place),
            (x - place.origin.0, y - place.origin.1),
        );
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, place: &Place) -> Lanes {
        let Coat { opacity, reading, .. } = *self.coat;
        if self.coat.mask.is_none() {
            return [opacity; LANES];
        }
        let mask = self.mask.levels(place.block);
        match reading {
            Reading::Plain => scaled(simd, &mask, opacity * (1.0 / 255.0), 0.0),
            Reading::Inverted => scaled(simd, &mask, -opacity * (1.0 / 255.0), opacity),
            Reading::Gained | Reading::Lost => {
                let mut cover = [0.0; LANES];
                for (part, (mask, shape)) in
                    widen(simd, &mask).into_iter().zip(widen(simd, &place.shape)).enumerate()
                {
                    let (share, whole) = if reading == Reading::Gained {
                        (mask - shape, -shape + 255.0)
                    } else {
                        (shape - mask, shape)
                    };
                    put(
                        &mut cover,
                        part,
                        share.max(f32x8::splat(simd, 0.0)) / whole.max(f32x8::splat(simd, 1.0)) * opacity,
                    );
                }
                cover
            }
        }
    }
}
