//! What a face offers beyond its glyphs.

use harfrust::Tag;
use skrifa::raw::TableProvider as _;

use super::face::Face;

impl Face {
    /// The typographic ascender, in em above the baseline.
    pub fn ascender(&self) -> f64 {
        let stated = self.tables().and_then(|tables| {
            let typographic = tables.os2().map(|os2| os2.s_typo_ascender()).ok().filter(|&units| units > 0);
            typographic.or_else(|| Some(tables.hhea().ok()?.ascender().to_i16()))
        });
        stated
            .filter(|&units| units > 0)
            .map_or(self.cap_height, |units| f64::from(units) / self.units_per_em)
    }

    pub fn has_small_capitals(&self) -> bool {
        let features = self.tables().and_then(|tables| tables.gsub().ok()?.feature_list().ok());
        features.is_some_and(|list| {
            list.feature_records().iter().any(|record| record.feature_tag() == Tag::new(b"smcp"))
        })
    }
}
