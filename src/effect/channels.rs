//! Taking pixels apart into channels, for the kernels, and putting them together again.

use crate::cpu::simd::{min, vectorised};
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::picture::{Canvas, Patch};

/// Premultiplied pixels from `channel(0)` to `channel(3)`, which each cover `region`. Opaque ones need no alpha.
pub(super) fn interleave(region: Region, is_opaque: bool, channel: impl Fn(usize) -> Coverage) -> Patch {
    let (colors, alpha) = ([0, 1, 2].map(&channel), (!is_opaque).then(|| channel(3)));
    let full = vec![255; region.width()];
    let write = |y: i32, row: &mut [[u8; 4]]| {
        let [red, green, blue] = colors.each_ref().map(|color| color.row(y));
        let levels =
            red.iter().zip(green).zip(blue).zip(alpha.as_ref().map_or(&full[..], |alpha| alpha.row(y)));
        vectorised!(row.iter_mut().zip(levels).for_each(|(pixel, (((&r, &g), &b), &a))| {
            let level = |level: u8| u32::from(min(level, a));
            *pixel = (level(r) | level(g) << 8 | level(b) << 16 | u32::from(a) << 24).to_le_bytes();
        }));
    };
    Canvas::from_rows(region, is_opaque, write).finish()
}

/// One channel all over `region`, from `pixels` that cover `held` and are mirrored in its sides.
pub(super) fn mirrored_channel(pixels: &[[u8; 4]], held: Region, channel: usize, region: Region) -> Coverage {
    let fold = |at: i32, start: i32, length: usize| {
        let place = (at - start).rem_euclid(2 * length as i32) as usize;
        place.min(2 * length - 1 - place)
    };
    let (x0, x1) = (region.x0.max(held.x0), region.x1.min(held.x1));
    let beside = (region.x0..x0).chain(x1..region.x1);
    let beside: Vec<_> = beside.map(|x| ((x - region.x0) as usize, fold(x, held.x0, held.width()))).collect();
    let write = |(): &mut (), y: i32, out: &mut [u8]| {
        let row = &pixels[fold(y, held.y0, held.height()) * held.width()..][..held.width()];
        let within = out[(x0 - region.x0) as usize..].iter_mut().zip(&row[(x0 - held.x0) as usize..]);
        vectorised!(
            within.for_each(move |(out, &pixel)| *out = (u32::from_le_bytes(pixel) >> (channel * 8)) as u8)
        );
        beside.iter().for_each(|&(to, from)| out[to] = row[from][channel]);
    };
    Coverage::from_rows(region, || (), write)
}
