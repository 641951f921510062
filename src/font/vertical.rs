//! What a face says about vertical text, and what is assumed where it says nothing. In em, with y down.

use harfrust::{Buffer, Feature, Tag};
use skrifa::raw::TableProvider as _;

use super::face::{Face, Glyph, SHAPING_UNITS};
use crate::error::Result;

impl Face {
    /// As [`Self::shape`], for a buffer that runs top to bottom. Advances are downwards, and offsets are from
    /// the middle of the top of each glyph's cell.
    pub fn shape_downwards(&self, buffer: &mut Buffer, features: &[Feature]) -> Result<Vec<Glyph>> {
        let mut glyphs = self.shape(buffer, features)?;
        for (glyph, position) in glyphs.iter_mut().zip(buffer.glyph_positions()) {
            glyph.advance = -f64::from(position.y_advance) / SHAPING_UNITS;
        }
        Ok(glyphs)
    }

    /// Colour fonts often have such tables, and seldom mean them.
    pub fn has_vertical_metrics(&self) -> bool {
        !self.colored && self.tables().is_some_and(|tables| tables.table_data(Tag::new(b"vmtx")).is_some())
    }

    /// Midway between ascent and descent. Turned text is centred on this.
    pub fn central_baseline(&self) -> f64 {
        let hhea = self.tables().and_then(|tables| tables.hhea().ok());
        let extremes = hhea.map(|hhea| [hhea.ascender(), hhea.descender()].map(|y| f64::from(y.to_i16())));
        match extremes {
            // Some fonts state their descent as a distance.
            Some([ascent, descent]) if ascent > 0.0 => -(ascent - descent.abs()) / 2.0 / self.units_per_em,
            _ => -self.cap_height / 2.0,
        }
    }

    /// The middle of the square that an upright character fills. Ideographs show it better than metrics do.
    pub fn ideographic_middle(&self) -> f64 {
        let full_height =
            "永水木中十米本国國あ한".chars().find_map(|sample| self.ink(self.glyph_for(sample)?));
        full_height.map_or(-self.cap_height / 2.0, |ink| ink.center().y)
    }
}
