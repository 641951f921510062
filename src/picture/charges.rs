//! Paying for the pictures that the store prepares.
//!
//! Other crates decode, resize and draw them, behind caches that all scenes share. So a picture is paid for as a whole
//! and beforehand, from its header, and whether or not a cache holds it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::source::{Origin, StoredPicture};
use super::store::{DecodingCost, Recipe, Store};
use crate::budget::{self, Cost, rates};
use crate::error::Result;
use crate::geometry::{Rect, Region, Size};
use crate::limits::{CacheKind, Limits};

const BYTES_PER_PIXEL: usize = 4;

impl Store {
    /// Pays for `source` as `recipe` prepares it, and returns whether it may be prepared.
    pub(super) fn charge(&self, source: &StoredPicture, recipe: &Recipe, limits: &Limits) -> Result<bool> {
        let pixels = Region::sized(recipe.width, recipe.height);
        let is_svg = matches!(source.origin, Origin::Svg(_));
        let is_whole = recipe.crop == pixels.rect() && self.size(source, limits)? == pixels.rect().size();
        let is_resized = is_svg || source.is_matte_alone || !is_whole;
        if !is_resized && recipe.blur == 0.0 && recipe.darken == 0.0 {
            return self.charge_decoding(source, limits);
        }
        let key = hash(&(source.key(), recipe.key()));
        let area = pixels.area();
        if !budget::is_new_picture(CacheKind::ResizedPictures, key, area * BYTES_PER_PIXEL) {
            return Ok(budget::charge(Cost::default()));
        }

        if is_svg || source.is_matte_alone {
            self.charge_matte(source, recipe.crop, pixels, limits)?;
        } else {
            self.charge_decoding(source, limits)?;
        }
        let mut cost = match &source.origin {
            _ if source.is_matte_alone => Cost::default(),
            Origin::Svg(svg) => svg.cost(source.in_whole(recipe.crop), pixels),
            _ if is_resized => resizing(recipe.crop.size(), pixels.rect().size()),
            _ => Cost::default(),
        };
        if is_svg && source.invert_alpha {
            cost = cost.then(rates::UNPREMULTIPLIED_PIXEL * area);
        }
        if recipe.blur > 0.0 {
            cost = cost.then(rates::SOFTENED_PIXEL * area);
        }
        if recipe.darken > 0.0 {
            cost = cost.then(rates::DARKENED_PIXEL * area);
        }
        Ok(budget::charge(cost))
    }

    /// Pays for all of the source's own pixels, and returns whether they may be decoded.
    pub(super) fn charge_decoding(&self, source: &StoredPicture, limits: &Limits) -> Result<bool> {
        if source.matte().is_some() {
            return self.charge_cutting_out(source, limits);
        }
        let DecodingCost { pixels, peak_bytes } = self.decoding_cost(source, limits)?;
        // A picture that the caller holds in memory is used where it lies, and has no peak.
        let decoded_bytes = if peak_bytes == 0 { 0 } else { pixels as usize * BYTES_PER_PIXEL };
        let trimmed_bytes = source.part.map_or(0, |part| part.area() as usize * BYTES_PER_PIXEL);
        let bytes = if pixels == 0 { 0 } else { decoded_bytes + trimmed_bytes };
        let mut cost = Cost::default();
        if bytes > 0 && budget::is_new_picture(CacheKind::DecodedPictures, hash(&source.key()), bytes) {
            let working_bytes = peak_bytes.saturating_sub(decoded_bytes as u64);
            cost = rates::DECODED_PIXEL * pixels as f64 + Cost::memory(working_bytes as f64);
        }
        Ok(budget::charge(cost))
    }

    /// Pays for a source's own pixels and for the copy that its matte cuts out, and returns whether that may be made.
    fn charge_cutting_out(&self, source: &StoredPicture, limits: &Limits) -> Result<bool> {
        let whole = self.size(&source.whole(), limits)?.to_rect();
        let bytes = (whole.area() + source.part.map_or(0.0, |part| part.area())) as usize * BYTES_PER_PIXEL;
        if budget::is_new_picture(CacheKind::DecodedPictures, hash(&source.key()), bytes) {
            self.charge_decoding(&source.uncut(), limits)?;
            self.charge_matte(&source.whole(), whole, Region::around(whole), limits)?;
        }
        Ok(budget::charge(Cost::default()))
    }

    /// Pays for stretching a source's matte, if it has one, over the `pixels` that show a `crop` of that source.
    fn charge_matte(
        &self,
        source: &StoredPicture,
        crop: Rect,
        pixels: Region,
        limits: &Limits,
    ) -> Result<()> {
        let Some(matte) = source.matte() else { return Ok(()) };
        self.charge_decoding(&matte, limits)?;
        let crop = self.crop_of_matte(source, &matte, crop, limits)?;
        let stretching = match &matte.origin {
            Origin::Svg(svg) => svg.cost(crop, pixels),
            _ => resizing(crop.size(), pixels.rect().size()),
        };
        budget::charge(stretching.then(rates::MATTED_PIXEL * pixels.area()));
        Ok(())
    }
}

/// Resizing goes in one direction and then in the other, with a picture in between.
fn resizing(from: Size, to: Size) -> Cost {
    let between = (from.width * to.height).max(from.height * to.width);
    rates::RESIZE_SOURCE_PIXEL * from.area()
        + rates::RESIZE_BETWEEN_PIXEL * between
        + rates::RESIZED_PIXEL * to.area()
}

fn hash(key: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    hasher.finish()
}
