//! Laying all of a layer's coats on the canvas in one pass, a block of pixels at a time.

use super::blend::Blend;
use super::block::{Block, LANES, Lanes, lanes};
use super::coat::{Coat, Coating, Ink, Reading, Side};
use crate::cpu::simd::{max, to_level, unit, vectorised};
use crate::mask::{Coverage, Sample};
use crate::picture::Canvas;

type Levels = [u8; LANES];
const NONE: Levels = [0; LANES];
const FULL: Levels = [255; LANES];

impl Coating {
    pub fn apply(&self, canvas: &mut Canvas) {
        canvas.known_opaque &= self.coats.iter().all(|coat| coat.blend != Blend::Erase);
        let region = self.region.intersect(canvas.region());
        let on = |side| {
            self.coats
                .iter()
                .filter(|coat| (coat.side == side || coat.side == Side::Both) && coat.opacity > 0.0)
                .collect()
        };
        let sides: [Vec<&Coat>; 2] = [on(Side::Outside), on(Side::Inside)];
        canvas.for_rows(region, |y, row| vectorised!(self.row(&sides, region.x0, y, row)));
    }

    #[inline(always)]
    fn row(&self, sides: &[Vec<&Coat>; 2], x0: i32, y: i32, row: &mut [[u8; 4]]) {
        let mut work = Work { origin: self.origin, x: x0, y, shape: NONE, source: Block::CLEAR };
        let mut blocks = [Block::CLEAR; 2];
        let mut padded = [[0; 4]; LANES];
        for pixels in row.chunks_mut(LANES) {
            let length = pixels.len();
            // One call for whole blocks and for the row's end, since it is inlined.
            let whole = match <&mut [[u8; 4]; LANES]>::try_from(&mut *pixels) {
                Ok(whole) => whole,
                Err(_) => {
                    padded[..length].copy_from_slice(pixels);
                    &mut padded
                }
            };
            work.shape = levels(&self.shape, work.x, y);
            self.block(sides, &mut work, &mut blocks, whole);
            if length < LANES {
                pixels.copy_from_slice(&padded[..length]);
            }
            work.x += LANES as i32;
        }
    }

    #[inline(always)]
    fn block(
        &self,
        sides: &[Vec<&Coat>; 2],
        work: &mut Work,
        blocks: &mut [Block; 2],
        pixels: &mut [[u8; 4]; LANES],
    ) {
        let shown = [work.shape != FULL, work.shape != NONE];
        let mut painted = [false; 2];
        for side in 0..2 {
            if !shown[side] {
                continue;
            }
            // Only the coats from the topmost solid one upwards can be seen.
            let (mut first, mut showing, mut solid) = (0, 0, None);
            for (i, coat) in sides[side].iter().enumerate().rev() {
                match work.extent(coat) {
                    Extent::Nothing => continue,
                    Extent::Everything => solid = coat.solid_color(),
                    Extent::Part => {}
                }
                (first, showing) = (i, showing + 1);
                if solid.is_some() {
                    break;
                }
            }
            match solid {
                _ if showing == 0 => continue,
                Some(color) if showing == 1 && !shown[1 - side] && self.opacity == 1.0 => {
                    let level = |channel: usize| to_level(color[channel] * 255.0) as u8;
                    return *pixels = [[level(0), level(1), level(2), 255]; LANES];
                }
                Some(color) => blocks[side].fill(color),
                None => blocks[side].load(pixels),
            }
            painted[side] = true;
            for coat in &sides[side][first + usize::from(solid.is_some())..] {
                work.lay(coat, &mut blocks[side]);
            }
        }
        if painted == [false; 2] {
            return;
        }
        let [outside, inside] = blocks;
        let (result, spare) = if shown[0] { (outside, inside) } else { (inside, outside) };
        if shown == [true; 2] {
            if painted != [true; 2] {
                if painted[0] { &mut *spare } else { &mut *result }.load(pixels);
            }
            result.mix(spare, &lanes(|i| work.shape[i].float() * (1.0 / 255.0)));
        }
        if self.opacity < 1.0 {
            spare.load(pixels);
            result.mix(spare, &[1.0 - self.opacity; LANES]);
        }
        result.store(pixels);
    }
}

impl Coat {
    /// Its colour, if wherever it covers fully it hides all below.
    #[inline(always)]
    fn solid_color(&self) -> Option<[f32; 4]> {
        match self.ink {
            Ink::Solid(color)
                if color[3] * self.opacity == 1.0 && self.blend == Blend::Normal && self.tone.is_none() =>
            {
                Some(color)
            }
            _ => None,
        }
    }
}

#[inline(always)]
fn levels(plane: &Coverage, x: i32, y: i32) -> Levels {
    let (row, start) = (plane.row(y), x - plane.region().x0);
    match row.get(start as usize..).and_then(<[u8]>::first_chunk) {
        Some(levels) => *levels,
        None if start <= -(LANES as i32) || start >= row.len() as i32 => NONE,
        None => at_border(plane, x, y),
    }
}

#[cold]
fn at_border(plane: &Coverage, x: i32, y: i32) -> Levels {
    let mut levels = NONE;
    plane.span(x, y, &mut levels);
    levels
}

/// How much of a block a coat covers.
#[derive(PartialEq)]
enum Extent {
    Nothing,
    Part,
    Everything,
}

/// The block in hand.
struct Work {
    origin: (i32, i32),
    x: i32,
    y: i32,
    shape: Levels,
    source: Block,
}

impl Work {
    #[inline(always)]
    fn extent(&self, coat: &Coat) -> Extent {
        let Some(mask) = &coat.mask else { return Extent::Everything };
        let levels = levels(mask, self.x, self.y);
        let (empty, full) = (levels == NONE, levels == FULL);
        match if matches!(coat.reading, Reading::Plain | Reading::Gained) {
            (empty, full)
        } else {
            (full, empty)
        } {
            (true, _) => Extent::Nothing,
            (_, true) => Extent::Everything,
            _ => Extent::Part,
        }
    }

    #[inline(always)]
    fn lay(&mut self, coat: &Coat, below: &mut Block) {
        if self.extent(coat) == Extent::Nothing {
            return;
        }
        let cover = self.cover(coat);
        match &coat.ink {
            &Ink::Solid(color) if coat.blend == Blend::Normal && coat.tone.is_none() => {
                for (channel, value) in below.0.iter_mut().zip(color) {
                    for i in 0..LANES {
                        channel[i] += (value - channel[i] * color[3]) * cover[i];
                    }
                }
                return;
            }
            Ink::Solid(color) => self.source.fill(*color),
            Ink::Gradient(shader) => shader.shade(self.x, self.y, &mut self.source),
            Ink::Pixels(patch) | Ink::Shaped(patch) => {
                let mut pixels = [[0; 4]; LANES];
                patch.read(self.x, self.y, &mut pixels);
                self.source.load(&pixels);
                if matches!(coat.ink, Ink::Shaped(_)) {
                    let alpha = self.source.0[3];
                    self.source.scale(
                        4,
                        &lanes(|i| 1.0 / max(max(self.shape[i].float() * (1.0 / 255.0), alpha[i]), 1e-6)),
                    );
                }
            }
        }
        if let Some(tone) = &coat.tone {
            let tone = levels(tone, self.x, self.y);
            self.source.scale(3, &lanes(|i| tone[i].float() * (1.0 / 255.0)));
        }
        coat.blend.apply(below, &self.source, &cover, (self.x - self.origin.0, self.y - self.origin.1));
    }

    #[inline(always)]
    fn cover(&self, coat: &Coat) -> Lanes {
        let Some(mask) = &coat.mask else { return [coat.opacity; LANES] };
        let (mask, shape, per_level) = (levels(mask, self.x, self.y), &self.shape, coat.opacity / 255.0);
        match coat.reading {
            Reading::Plain => lanes(|i| mask[i].float() * per_level),
            Reading::Inverted => lanes(|i| (!mask[i]).float() * per_level),
            Reading::Gained => lanes(|i| {
                unit((mask[i].float() - shape[i].float()) / max((!shape[i]).float(), 1.0)) * coat.opacity
            }),
            Reading::Lost => lanes(|i| {
                unit((shape[i].float() - mask[i].float()) / max(shape[i].float(), 1.0)) * coat.opacity
            }),
        }
    }
}
