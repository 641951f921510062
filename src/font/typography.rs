//! Reads the typographic metrics and features of a face that only some texts need.

use harfrust::Tag;
use skrifa::raw::TableProvider as _;

use super::face::Face;

impl Face {
    /// Returns the typographic ascender, in em above the baseline. If the face states none, the result is its
    /// ascent, or else its cap height.
    pub fn ascender(&self) -> f64 {
        let Some(tables) = self.tables() else { return self.cap_height };
        let typographic = tables.os2().map(|os2| os2.s_typo_ascender());
        let ascent = tables.hhea().map(|hhea| hhea.ascender().to_i16());
        match [typographic, ascent].into_iter().flatten().find(|&units| units > 0) {
            Some(units) => f64::from(units) / self.units_per_em,
            None => self.cap_height,
        }
    }

    /// Returns the height of the letter d, in em above the baseline. A face with no d gives its ascender.
    pub fn d_height(&self) -> f64 {
        let ink = self.glyph_for('d').and_then(|glyph| self.ink(glyph));
        ink.map_or_else(|| self.ascender(), |ink| -ink.y0)
    }

    /// Returns whether the face has small capitals of its own, through the feature `smcp`.
    pub fn has_small_capitals(&self) -> bool {
        let Some(features) = self.tables().and_then(|tables| tables.gsub().ok()?.feature_list().ok()) else {
            return false;
        };
        features.feature_records().iter().any(|record| record.feature_tag() == Tag::new(b"smcp"))
    }
}
