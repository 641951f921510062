//! The environment of a bevel: a paint that the surface mirrors, as a matcap.
//!
//! The paint spans a square of one em. The normal (x, y, z) shows its colour at ((1 + x) / 2, (1 + y) / 2), so a
//! hemisphere shows the disc within that square as it is.
//!
//! A thin stroke mirrors the whole paint in a few pixels, which would sparkle. So the paint is drawn once and halved
//! again and again into a mipmap, and each pixel reads the level that suits how fast the normal turns there, with
//! trilinear filtering.

use super::normals::Normals;
use crate::budget::{self, rates};
use crate::cpu::simd::{max, min, vectorised};
use crate::error::Result;
use crate::geometry::{Affine, Rect, Region};
use crate::keys::{Em, FileVisitor, Kind, Reader, Resolve, Value};
use crate::mask::Coverage;
use crate::paint::{Fill, PaintContext, PaintSpec, ReferenceBox};
use crate::picture::{Canvas, Patch};

/// The paint is drawn about this share of an em wide, since no stroke is wider. The side is then rounded up to a
/// power of two, within the range below.
const SIDE_PER_EM: f64 = 0.7;
const MIN_SIDE: f64 = 64.0;
const MAX_SIDE: f64 = 1024.0;
/// A pixel reads the level whose texels are this share of what it mirrors, since filtering blurs over more than one.
const TEXEL_PER_FOOTPRINT: f32 = 0.7;

/// An environment as it was read.
#[derive(Clone)]
pub(super) struct EnvironmentSpec(PaintSpec);

/// An environment whose lengths are known.
pub(super) struct Environment {
    paint: Fill,
    /// The paint's square is this many pixels wide.
    em: f64,
}

impl Kind for Environment {
    type Out = EnvironmentSpec;
    const UNSET: &[&str] = &["none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<EnvironmentSpec> {
        Fill::read(value, reader).map(EnvironmentSpec)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        Fill::visit_files(value, visit);
    }

    fn schema() -> serde_json::Value {
        Fill::schema()
    }
}

impl Resolve for EnvironmentSpec {
    type Resolved = Environment;

    fn resolve(&self, em: Em<'_>) -> Result<Environment> {
        Ok(Environment { paint: self.0.resolve(em)?, em: em.pixels().unwrap_or_default().max(1.0) })
    }
}

impl Environment {
    /// Returns what the surface mirrors at each pixel of `region` that `shown` covers. The others are transparent.
    pub fn mirrored(
        &self,
        normals: &Normals,
        shown: &Coverage,
        paints: PaintContext<'_>,
        region: Region,
    ) -> Result<Patch> {
        let patches = self.mipmap(paints)?;
        let side = patches[0].region.width();
        let levels: Vec<&[[u8; 4]]> =
            patches.iter().map(|patch| patch.picture.pixmap().data().as_chunks().0).collect();
        let width = region.width();
        let working_memory = || (vec![0; width], [vec![0; width], vec![0; width], vec![0; width]]);
        let write_row = |(spare, places): &mut (Vec<u8>, [Vec<i32>; 3]),
                         y: i32,
                         rows: &mut [&mut [[u8; 4]]]| {
            vectorised!(find_places(normals, y, side as f32, places));
            let [us, vs, details] = &*places;
            let places = us.iter().zip(vs).zip(details);
            for ((out, &covered), ((&u, &v), &detail)) in
                rows[0].iter_mut().zip(shown.span(region.x0, y, spare)).zip(places)
            {
                *out = if covered == 0 { [0; 4] } else { trilinear(&levels, side, (u, v), detail as usize) };
            }
        };
        budget::charge(rates::MIRRORED_PIXEL * region.area());
        let mut canvas = Canvas::dirty(region, false);
        canvas.for_row_groups::<1, _>(region, working_memory, write_row);
        Ok(canvas.finish())
    }

    /// Draws the paint on a square whose side is a power of two, and halves that down to one pixel.
    fn mipmap(&self, paints: PaintContext<'_>) -> Result<Vec<Patch>> {
        let mut side = ((SIDE_PER_EM * self.em).clamp(MIN_SIDE, MAX_SIDE) as u32).next_power_of_two();
        let map = Affine::scale(f64::from(side) / self.em).into();
        let paint_box = &ReferenceBox { rect: Rect::new(0.0, 0.0, self.em, self.em), map };
        let square = Region::sized(side, side);
        let mut levels = vec![
            PaintContext { paint_box, ..paints }.source(&self.paint, square)?.to_canvas(square).finish(),
        ];
        while side > 1 {
            side /= 2;
            let finer = &levels[levels.len() - 1];
            let write_row = |y: i32, row: &mut [[u8; 4]]| {
                let [above, below] = [2 * y, 2 * y + 1].map(|y| finer.row(y).as_chunks().0);
                for (out, (&[a, b], &[c, d])) in row.iter_mut().zip(above.iter().zip(below)) {
                    *out = packed((spread(a) + spread(b) + spread(c) + spread(d) + 2 * ONES) >> 2);
                }
            };
            levels.push(Canvas::from_rows(Region::sized(side, side), false, write_row).finish());
        }
        Ok(levels)
    }
}

/// Writes each pixel's x and y on the mipmap's finest level, and the level to read, all in 256ths.
#[inline(always)]
fn find_places(normals: &Normals, y: i32, side: f32, [us, vs, details]: &mut [Vec<i32>; 3]) {
    /// This is 2²³. Adding it rounds a value that is not negative, and leaves that in the low bits.
    const ROUNDER: f32 = 8_388_608.0;
    let [of_x, of_y] = normals.row(y, us.len());
    let place =
        |part: f32| ((min(max(part, -1.0), 1.0) + 1.0) * side * 128.0 + ROUNDER).to_bits() as i32 & 0x7f_ffff;
    for (column, ((u, v), detail)) in us.iter_mut().zip(vs).zip(details).enumerate() {
        let ([x, x_across, x_down], [y, y_across, y_down]) = (of_x.at(column), of_y.at(column));
        let turn = max(x_across * x_across + y_across * y_across, x_down * x_down + y_down * y_down).sqrt();
        let texel = min(max(turn * side * (TEXEL_PER_FOOTPRINT / 2.0), 1.0), side);
        (*u, *v) = (place(x), place(y));
        // A float's bits are its logarithm to base 2, in straight pieces from one power of two to the next.
        *detail = ((texel.to_bits() - 1f32.to_bits()) >> 15) as i32;
    }
}

/// This has a 1 in each of the four 16-bit lanes of a spread pixel.
const ONES: u64 = 0x0001_0001_0001_0001;

/// Gives each of a pixel's channels 16 bits of one word, so that one multiplication scales them all.
#[inline]
fn spread(pixel: [u8; 4]) -> u64 {
    let word = u64::from(u32::from_le_bytes(pixel));
    (word | word << 24) & (255 * ONES)
}

#[inline]
fn packed(lanes: u64) -> [u8; 4] {
    let lanes = lanes & (255 * ONES);
    ((lanes | lanes >> 24) as u32).to_le_bytes()
}

/// Mixes two spread pixels by a `share` of 256.
#[inline]
fn mixed(from: u64, to: u64, share: u64) -> u64 {
    ((from * (256 - share) + to * share + 128 * ONES) >> 8) & (255 * ONES)
}

/// Reads one level of the mipmap, which is `side` texels wide, at a place in 256ths of those texels.
#[inline(always)]
fn bilinear(texels: &[[u8; 4]], side: usize, u: i32, v: i32) -> u64 {
    // Texels are counted from the centre of the first, and the outermost go on beyond the square.
    let last = (side - 1) << 8;
    let (u, v) = (min(max(u - 128, 0) as usize, last), min(max(v - 128, 0) as usize, last));
    let above = (v >> 8) * side + (u >> 8);
    let (right, down) = (usize::from(u < last), if v < last { side } else { 0 });
    let upper = mixed(spread(texels[above]), spread(texels[above + right]), u as u64 & 255);
    let lower = mixed(spread(texels[above + down]), spread(texels[above + down + right]), u as u64 & 255);
    mixed(upper, lower, v as u64 & 255)
}

#[inline(always)]
fn trilinear(levels: &[&[[u8; 4]]], side: usize, (u, v): (i32, i32), detail: usize) -> [u8; 4] {
    let (level, share) = (detail >> 8, detail as u64 & 255);
    let finer = bilinear(levels[level], side >> level, u >> level, v >> level);
    if share == 0 {
        return packed(finer);
    }
    let next = level + 1;
    packed(mixed(finer, bilinear(levels[next], side >> next, u >> next, v >> next), share))
}
