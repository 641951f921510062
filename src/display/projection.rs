//! Takes a text's outlines and emoji to the canvas.

use super::vector::PlacedColorGlyph;
use crate::budget::Budget;
use crate::deform::{Distortion, Map};
use crate::error::Result;
use crate::geometry::{Affine, Rect};
use crate::paint::Rgba;
use crate::text::{ColorGlyph, PlacedOutline};

/// Text puts its own artwork through an affine map. Through any other, the artwork is made flat, at the largest
/// size that it will have anywhere, and then bent.
pub(super) struct Projection<'a> {
    /// This takes the layout to the artwork, which is the canvas itself if the map is affine.
    pub to_artwork: Affine,
    /// If the map is not affine, this takes the flat artwork on to the canvas.
    bend: Option<(Map, Distortion)>,
    budget: &'a Budget,
}

impl<'a> Projection<'a> {
    /// `map` takes the layout to the canvas, and the text lies within `rect` of the layout.
    pub fn new(map: &Map, rect: Rect, budget: &'a Budget) -> Self {
        if let Some(to_artwork) = map.affine() {
            return Self { to_artwork, bend: None, budget };
        }
        // Emoji are drawn flat on the artwork's pixels, which must move with the text and line up with the
        // canvas's.
        let corner = map.apply(rect.origin());
        let zoom = map.distortion(rect).zoom.to_size().max_side();
        let to_artwork = Affine::translate(-rect.origin().to_vec2())
            .then_scale(zoom)
            .then_translate(corner - corner.floor());
        let bend = Map::from(to_artwork.inverse()).then(map);
        let distortion = bend.distortion(to_artwork.transform_rect_bbox(rect));
        Self { to_artwork, bend: Some((bend, distortion)), budget }
    }

    pub fn outlines(&self, mut outlines: Vec<PlacedOutline>) -> Result<Vec<PlacedOutline>> {
        if let Some((map, distortion)) = &self.bend {
            for placed in &mut outlines {
                let is_letter = placed.is_letter;
                *placed = PlacedOutline::new(map.outline(&placed.outline()?, *distortion, self.budget)?);
                placed.is_letter = is_letter;
            }
        }
        Ok(outlines)
    }

    pub fn color_glyph(&self, glyph: ColorGlyph, text_color: Rgba) -> PlacedColorGlyph {
        let flat = glyph.bounds().unwrap_or_default();
        let map = self.bend.as_ref().map(|(map, _)| map.clone());
        // Resampling softens the edge by a pixel.
        let bounds = map.as_ref().map_or(flat, |map| map.bounds(flat).inflate(1.0, 1.0));
        PlacedColorGlyph { glyph, text_color, map, bounds }
    }
}
