//! The fonts and dictionaries that are compiled into a native program.

use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed, WordSegmenter, WordSegmenterBorrowed};

use super::BuiltInFont;

pub(crate) fn built_in_font(font: BuiltInFont) -> &'static [u8] {
    match font {
        BuiltInFont::Inter => include_bytes!("../../fonts/InterVariable.ttf"),
        BuiltInFont::Anton => include_bytes!("../../fonts/Anton-Regular.ttf"),
        BuiltInFont::Kalam => include_bytes!("../../fonts/Kalam-Bold.ttf"),
        BuiltInFont::AlfaSlabOne => include_bytes!("../../fonts/AlfaSlabOne-Regular.ttf"),
        BuiltInFont::Bangers => include_bytes!("../../fonts/Bangers-Regular.ttf"),
        BuiltInFont::Cinzel => include_bytes!("../../fonts/Cinzel-Black.ttf"),
        BuiltInFont::Shrikhand => include_bytes!("../../fonts/Shrikhand-Regular.ttf"),
        BuiltInFont::TitanOne => include_bytes!("../../fonts/TitanOne-Regular.ttf"),
    }
}

/// Reports a character that no font has. A native program has no further fonts to fetch, so nobody listens.
pub(crate) fn note_missing(_: char) {}

/// Gives a line segmenter with every dictionary, whatever the text.
pub(crate) fn line_segmenter(_: &str) -> LineSegmenterBorrowed<'static> {
    LineSegmenter::new_dictionary(Default::default())
}

/// Gives a word segmenter with every dictionary, whatever the text.
pub(crate) fn word_segmenter(_: &str) -> WordSegmenterBorrowed<'static> {
    WordSegmenter::new_dictionary(Default::default())
}
