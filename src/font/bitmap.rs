//! Colour glyphs stored as PNG pictures: CBDT and sbix.

use skrifa::bitmap::{BitmapData, BitmapFormat, Origin};
use skrifa::instance::Size;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{PixmapPaint, SpreadMode, Transform};

use super::face::Face;
use super::formats::unusable;
use crate::error::Result;
use crate::geometry::{Affine, Rect, Region};
use crate::limits::Limits;
use crate::picture::{Canvas, Patch, Picture, decode, resize, warp};

struct Bitmap<'a> {
    png: &'a [u8],
    bounds: Rect,
    mirrored: bool,
}

/// An sbix glyph may be another's picture, as it is or mirrored: Apple's emoji that face right are.
fn original(tables: &FontRef<'_>, mut glyph: u32) -> Option<(u32, bool)> {
    const MOST_STEPS: usize = 4;
    let (sbix, mut mirrored) = (tables.sbix().ok()?, false);
    for _ in 0..MOST_STEPS {
        let stored = sbix
            .strikes()
            .iter()
            .flatten()
            .filter_map(|strike| Some((strike.ppem(), strike.glyph_data(glyph.into()).ok()??)));
        let (_, stored) = stored.max_by_key(|(size, _)| *size)?;
        match &stored.graphic_type().to_be_bytes() {
            b"dupe" => {}
            b"flip" => mirrored = !mirrored,
            _ => return Some((glyph, mirrored)),
        }
        glyph = u16::from_be_bytes(*stored.data().first_chunk()?).into();
    }
    None
}

impl Face {
    /// The largest strike, so that the glyph's bounds are the same at every size.
    fn bitmap(&self, glyph: u32) -> Option<Bitmap<'_>> {
        let tables = self.tables()?;
        let (glyph, mirrored) = original(&tables, glyph).unwrap_or((glyph, false));
        let strikes = tables.bitmap_strikes();
        let bitmap = strikes.glyph_for_size(Size::unscaled(), glyph.into())?;
        let BitmapData::Png(png) = bitmap.data else { return None };
        let (width, height) = (
            f64::from(bitmap.width) / f64::from(bitmap.ppem_x),
            f64::from(bitmap.height) / f64::from(bitmap.ppem_y),
        );
        let left = f64::from(bitmap.bearing_x) / self.units_per_em
            + f64::from(bitmap.inner_bearing_x / bitmap.ppem_x);
        let mut up = f64::from(bitmap.bearing_y) / self.units_per_em
            + f64::from(bitmap.inner_bearing_y / bitmap.ppem_y);
        if up == 0.0 && strikes.format() == Some(BitmapFormat::Sbix) {
            // Apple's emoji state no offset, and its own renderer lowers them by this much.
            up = -0.125;
        }
        let top = if bitmap.placement_origin == Origin::BottomLeft { -up - height } else { -up };
        Some(Bitmap { png, bounds: Rect::new(left, top, left + width, top + height), mirrored })
    }

    pub(super) fn bitmap_bounds(&self, glyph: u32) -> Option<Rect> {
        self.bitmap(glyph).map(|bitmap| bitmap.bounds)
    }

    pub(super) fn paint_bitmap(&self, glyph: u32, transform: Affine, canvas: &mut Canvas) -> Result<()> {
        let Bitmap { png, bounds, mirrored } =
            self.bitmap(glyph).ok_or_else(|| unusable(&self.label, "a colour glyph is damaged"))?;
        let region = Region::around(transform.transform_rect_bbox(bounds)).intersect(canvas.region());
        let mut rgba = decode(png, &format!("a glyph of {}", self.label), &Limits::new().side(4096))?;
        if mirrored {
            image::imageops::flip_horizontal_in_place(&mut rgba);
        }
        let mut picture =
            Picture::from_straight(rgba.width() as usize, rgba.height() as usize, rgba.into_raw());
        let drawn = (bounds.size() * transform.determinant().abs().sqrt()).ceil();
        if drawn.width < f64::from(picture.width()) {
            picture = resize(
                &picture,
                picture.region().rect(),
                (drawn.width as u32).max(1),
                (drawn.height as u32).max(1),
            )?;
        }
        let (across, down) =
            (bounds.width() / f64::from(picture.width()), bounds.height() / f64::from(picture.height()));
        let to_bounds = Affine::new([across, 0.0, 0.0, down, bounds.x0, bounds.y0]);
        stamp(
            &warp(&picture, transform * to_bounds, SpreadMode::Pad, Some(picture.region().rect()), region),
            canvas,
        );
        Ok(())
    }
}

pub(super) fn stamp(patch: &Patch, canvas: &mut Canvas) {
    if !patch.region.is_empty() {
        let (x, y) = (patch.region.x0 - canvas.region().x0, patch.region.y0 - canvas.region().y0);
        canvas.pixmap_mut().draw_pixmap(
            x,
            y,
            patch.picture.pixmap().as_ref(),
            &PixmapPaint::default(),
            Transform::identity(),
            None,
        );
    }
}
