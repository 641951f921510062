//! Stretches a matte over its picture, and cuts the picture out with it.
//!
//! A *matte* says how much of each pixel belongs to the picture's subject. It is a cut-out, whose alpha says that, or
//! else an opaque picture, whose luma does. It may have any size.

use super::canvas::Canvas;
use super::pixels::{Picture, luma_of};
use super::resample::resize;
use super::source::{Origin, StoredPicture};
use super::store::Store;
use super::tones::Tones;
use crate::cpu::simd::vectorised;
use crate::error::Result;
use crate::geometry::{Rect, Region, rect_to_rect};
use crate::limits::Limits;
use crate::platform::assume_full_module;

/// A picture's own rectangle, in shares of its width and height.
pub(crate) const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

/// Returns a pixel's level in a matte that has these tones, from 0 to 255.
#[inline(always)]
pub(super) fn level_of(pixel: [u8; 4], tones: Tones) -> u8 {
    if tones == Tones::SeeThrough { pixel[3] } else { luma_of(pixel) }
}

impl Store {
    /// Returns where a `crop` of a picture, which may be trimmed, lies in the whole picture, in shares of its size.
    pub fn share_of_whole(&self, source: &StoredPicture, crop: Rect, limits: &Limits) -> Result<Rect> {
        let whole = self.size(&source.whole(), limits)?.to_rect();
        Ok(rect_to_rect(whole, WHOLE).transform_rect_bbox(source.in_whole(crop)).intersect(WHOLE))
    }

    /// Returns the matte's part that lies over a `crop` of its picture, in the matte's own pixels.
    pub(super) fn crop_of_matte(
        &self,
        source: &StoredPicture,
        matte: &StoredPicture,
        crop: Rect,
        limits: &Limits,
    ) -> Result<Rect> {
        let own = self.size(matte, limits)?.to_rect();
        Ok(rect_to_rect(WHOLE, own).transform_rect_bbox(self.share_of_whole(source, crop, limits)?))
    }

    /// Multiplies `pixels`, which show a `crop` of `source`, by that source's matte if it has one.
    pub(super) fn cut_out(
        &self,
        source: &StoredPicture,
        crop: Rect,
        pixels: Picture,
        limits: &Limits,
    ) -> Result<Picture> {
        let Some(matte) = source.matte() else { return Ok(pixels) };
        let levels = self.stretched(source, &matte, crop, pixels.region(), limits)?;
        let write_row = |y: i32, row: &mut [[u8; 4]]| {
            let colors = pixels.row(y as usize).as_flattened();
            let both = colors.iter().zip(levels.row(y as usize).as_flattened());
            vectorised!(for (out, (&color, &level)) in row.as_flattened_mut().iter_mut().zip(both) {
                *out = ((u16::from(color) * u16::from(level) + 127) / 255) as u8;
            });
        };
        Ok(Canvas::from_rows(pixels.region(), false, write_row).finish().picture)
    }

    /// Returns white `pixels` whose alpha is the `matte` over a `crop` of `source`.
    pub(super) fn stretched(
        &self,
        source: &StoredPicture,
        matte: &StoredPicture,
        crop: Rect,
        pixels: Region,
        limits: &Limits,
    ) -> Result<Picture> {
        assume_full_module();
        let crop = self.crop_of_matte(source, matte, crop, limits)?;
        let tones = self.tones_once(matte, limits)?;
        let resized = match &matte.origin {
            Origin::Svg(svg) => svg.draw(crop, pixels),
            _ => resize(&self.decoded(matte, limits)?, crop, pixels.width() as u32, pixels.height() as u32)?,
        };
        let write_row = |y: i32, row: &mut [[u8; 4]]| {
            vectorised!(for (out, &pixel) in row.iter_mut().zip(resized.row(y as usize)) {
                *out = (u32::from(level_of(pixel, tones)) * 0x0101_0101).to_le_bytes();
            });
        };
        Ok(Canvas::from_rows(pixels, false, write_row).finish().picture)
    }
}
