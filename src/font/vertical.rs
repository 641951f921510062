//! A face's metrics for vertical text, with the values that are assumed where it has none. Lengths are in em,
//! and y runs down.

use harfrust::{Buffer, Feature, Tag};
use skrifa::raw::TableProvider as _;

use super::face::{Face, Glyph, SHAPING_UNITS};
use crate::error::Result;

impl Face {
    /// Shapes a buffer that runs from top to bottom, as [`Self::shape`] does a horizontal one. Advances run
    /// downwards, and each offset starts from the middle of the top of its glyph's cell.
    pub fn shape_downwards(&self, buffer: &mut Buffer, features: &[Feature]) -> Result<Vec<Glyph>> {
        let mut glyphs = self.shape(buffer, features)?;
        for (glyph, position) in glyphs.iter_mut().zip(buffer.glyph_positions()) {
            glyph.advance = -f64::from(position.y_advance) / SHAPING_UNITS;
        }
        Ok(glyphs)
    }

    /// Returns whether the face has vertical advances that can be trusted. Colour fonts often have the table,
    /// and seldom fill it with care.
    pub fn has_vertical_metrics(&self) -> bool {
        !self.colored && self.tables().is_some_and(|tables| tables.table_data(Tag::new(b"vmtx")).is_some())
    }

    /// Returns the y that lies midway between the ascent and the descent. Text that is turned on its side is
    /// centred on this line.
    pub fn central_baseline(&self) -> f64 {
        if let Some(hhea) = self.tables().and_then(|tables| tables.hhea().ok()) {
            let ascent = f64::from(hhea.ascender().to_i16());
            // A descent should be negative, but some fonts state it as a distance.
            let descent = f64::from(hhea.descender().to_i16()).abs();
            if ascent > 0.0 {
                return -(ascent - descent) / 2.0 / self.units_per_em;
            }
        }
        -self.cap_height / 2.0
    }

    /// Returns the y of the middle of the square that an upright character fills. It is measured on a
    /// character, because that is more reliable than the face's metrics.
    pub fn ideographic_middle(&self) -> f64 {
        const FULL_HEIGHT_SAMPLES: &str = "永水木中十米本国國あ한";
        let ink = FULL_HEIGHT_SAMPLES.chars().find_map(|sample| self.ink(self.glyph_for(sample)?));
        ink.map_or(-self.cap_height / 2.0, |ink| ink.center().y)
    }
}
