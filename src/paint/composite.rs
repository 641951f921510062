//! Laying all of a layer's coats on the canvas in one pass, a block of pixels at a time.

use fearless_simd::prelude::*;

use super::blend::Blend;
use super::block::{Block, LANES, Lanes, lanes, put, widen};
use super::coat::{Coat, Coating, Ink, Side};
use super::plain::{Deep, PlainColor, Weights};
use super::survey::{Blocks, INSIDE, Levels, OUTSIDE, Pass, STRETCH, Strip, Survey};
use crate::cpu::simd::{level, max};
use crate::mask::Sample;
use crate::picture::Canvas;

type Pixels = [[u8; 4]; LANES];

impl Coating {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.coats.iter().all(|coat| coat.blend != Blend::Erase);
        let unseen = |coat: &Coat| coat.opacity <= 0.0 || matches!(coat.ink, Ink::Solid([.., 0.0]));
        let coats: Vec<_> =
            self.coats.iter().filter(|coat| !unseen(coat)).map(|coat| (coat, PlainColor::of(coat))).collect();
        // Settled for the whole layer, so that a pixel's rounding does not depend on its neighbours.
        let plain = [Side::Inside, Side::Outside]
            .map(|other| coats.iter().all(|(coat, plain)| coat.side == other || plain.is_some()));
        let region = self.region.intersect(canvas.region());
        canvas.for_rows(region, |y, row| {
            for (x, row) in (region.x0..).step_by(STRETCH).zip(row.chunks_mut(STRETCH)) {
                fearless_simd::dispatch!(level(), simd => {
                    let survey = Survey::new(simd, &self.shape, &coats, (x, y), row.len().div_ceil(LANES));
                    Stretch { coating: self, survey, plain, x, y }.paint(simd, row);
                });
            }
        });
    }
}

struct Stretch<'a> {
    coating: &'a Coating,
    survey: Survey<'a>,
    /// Whether each side has only plain colours.
    plain: [bool; 2],
    x: i32,
    y: i32,
}

impl Stretch<'_> {
    #[inline(always)]
    fn paint<S: Simd>(&self, simd: S, row: &mut [[u8; 4]]) {
        let painted =
            self.survey.passes.iter().fold(0, |all, pass| all | pass.live[OUTSIDE] | pass.live[INSIDE]);
        let (waiting, mut padded) = (painted & !self.fill_flat(row), [[0; 4]; LANES]);
        let (whole, rest) = row.as_chunks_mut();
        for block in each(waiting) {
            let is_whole = block < whole.len();
            if !is_whole {
                padded[..rest.len()].copy_from_slice(rest);
            }
            self.paint_block(simd, block, if is_whole { &mut whole[block] } else { &mut padded });
            if !is_whole {
                rest.copy_from_slice(&padded[..rest.len()]);
            }
        }
    }

    /// Where one opaque colour is all that shows, there is nothing to work out. Gives those blocks.
    #[inline(always)]
    fn fill_flat(&self, row: &mut [[u8; 4]]) -> Blocks {
        let (shown, mut filled) = (self.survey.shown, 0);
        let mut clear_above = [!shown[INSIDE], !shown[OUTSIDE]];
        for pass in self.survey.passes.iter().filter(|_| self.coating.opacity == 1.0) {
            let flat = pass.solid[OUTSIDE] & clear_above[OUTSIDE] | pass.solid[INSIDE] & clear_above[INSIDE];
            clear_above = [clear_above[0] & !pass.live[0], clear_above[1] & !pass.live[1]];
            let pixel = pass.plain.map(PlainColor::pixel).unwrap_or_default();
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

    #[inline(always)]
    fn paint_block<S: Simd>(&self, simd: S, block: usize, pixels: &mut Pixels) {
        let [outside, inside] = self.survey.shown.map(|shown| shown >> block & 1 != 0);
        let mut result = self.side(simd, if inside { INSIDE } else { OUTSIDE }, block, pixels);
        if outside && inside {
            let weights = Weights::from_levels(simd, &self.survey.shape.levels(block), true);
            result.mix(simd, &self.side(simd, OUTSIDE, block, pixels), &weights);
        }
        if self.coating.opacity < 1.0 {
            result.mix(simd, &Deep::load(simd, pixels), &Weights::even(simd, 1.0 - self.coating.opacity));
        }
        result.store(pixels);
    }

    /// Bottom first.
    #[inline(always)]
    fn passes(&self, side: usize, block: usize) -> impl Iterator<Item = &Pass<'_>> {
        self.survey.passes.iter().rev().filter(move |pass| pass.live[side] >> block & 1 != 0)
    }

    /// The block as it would look if it were all on one side of the shape's edge.
    #[inline(always)]
    fn side<S: Simd>(&self, simd: S, side: usize, block: usize, pixels: &Pixels) -> Deep<S> {
        if !self.plain[side] && self.passes(side, block).next().is_some() {
            return self.blended_side(simd, side, block, pixels);
        }
        let mut below = Deep::load(simd, pixels);
        for pass in self.passes(side, block) {
            let Some(color) = pass.plain else { continue };
            if pass.solid[side] >> block & 1 != 0 {
                below = Deep::filled(simd, color);
                continue;
            }
            let cover = match pass.shared >> block & 1 {
                0 => Weights::from_levels(simd, &pass.mask.levels(block), pass.inverted),
                _ => Weights::from_shares(simd, pass.share(simd, &self.survey.shape, block)),
            };
            below.lay(simd, color, cover);
        }
        below
    }

    /// Out of line, or the compiler prepares gradients and noise for every block of plain colour too.
    #[inline(never)]
    fn blended_side<S: Simd>(&self, simd: S, side: usize, block: usize, pixels: &Pixels) -> Deep<S> {
        simd.vectorize(
            #[inline(always)]
            || {
                let mut below = Block::CLEAR;
                below.load(simd, pixels);
                for pass in self.passes(side, block) {
                    let cover = self.cover(simd, pass, block);
                    match pass.coat.ink {
                        Ink::Solid(color) if pass.plain.is_some() => below.tint(simd, color, &cover),
                        _ => self.blend(simd, pass.coat, block, &cover, &mut below),
                    }
                }
                Deep::from_floats(simd, &below)
            },
        )
    }

    #[inline(always)]
    fn blend<S: Simd>(&self, simd: S, coat: &Coat, block: usize, cover: &Lanes, below: &mut Block) {
        let (x, y, mut source) = (self.x + (block * LANES) as i32, self.y, Block::CLEAR);
        match &coat.ink {
            Ink::Solid(color) => source.fill(simd, *color),
            Ink::Gradient(shader) => shader.shade(simd, x, y, &mut source),
            Ink::Pixels(patch) | Ink::Shaped(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(x, y, &mut pixels);
                source.load(simd, &pixels);
                if matches!(coat.ink, Ink::Shaped(_)) {
                    let (alpha, shape) = (source.0[3], self.survey.shape.levels(block));
                    source.scale(
                        4,
                        &lanes(|i| 1.0 / max(max(shape[i].float() * (1.0 / 255.0), alpha[i]), 1e-6)),
                    );
                }
            }
        }
        if let Some(tone) = &coat.tone {
            source.scale(3, &scaled(simd, &Strip::unsurveyed(tone, x, y).levels(0), 1.0 / 255.0, 0.0));
        }
        let origin = self.coating.origin;
        coat.blend.apply(simd, below, &source, cover, (x - origin.0, y - origin.1));
    }

    #[inline(always)]
    fn cover<S: Simd>(&self, simd: S, pass: &Pass<'_>, block: usize) -> Lanes {
        let opacity = pass.coat.opacity;
        let mut cover = [opacity; LANES];
        if pass.shared >> block & 1 != 0 {
            for (part, share) in pass.share(simd, &self.survey.shape, block).into_iter().enumerate() {
                put(&mut cover, part, share * opacity);
            }
        } else if pass.coat.mask.is_some() {
            let (sign, base) = if pass.inverted { (-1.0, opacity) } else { (1.0, 0.0) };
            cover = scaled(simd, &pass.mask.levels(block), sign * opacity * (1.0 / 255.0), base);
        }
        cover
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
