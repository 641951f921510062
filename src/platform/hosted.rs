//! Fonts and dictionaries from a host program. This exists only in the npm package's build, and is no public API.

use std::sync::OnceLock;

use icu_segmenter::{LineSegmenterBorrowed, WordSegmenterBorrowed};

use super::BuiltInFont;

/// The program that the engine runs in.
///
/// A host that lacks a font or a dictionary carries on without it. The host must then discard the picture and the
/// renderer, whose caches remember the lack.
pub trait Host: Sync {
    /// Gives the bytes of a built-in font, such as "inter" or "titan-one".
    fn font(&self, name: &'static str) -> &'static [u8];
    /// Is told of each character that no font has, so that the host can fetch a font for it.
    fn note_missing(&self, character: char);
    /// Gives a line segmenter with the dictionaries that `text` needs.
    fn line_segmenter(&self, text: &str) -> LineSegmenterBorrowed<'static>;
    /// Gives a word segmenter with the dictionaries that `text` needs.
    fn word_segmenter(&self, text: &str) -> WordSegmenterBorrowed<'static>;
}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// Sets the host, which must be done before any other call into this crate. Later calls change nothing.
pub fn install(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

fn host() -> &'static dyn Host {
    *HOST.get().expect("the host is installed first")
}

pub(crate) fn built_in_font(font: BuiltInFont) -> &'static [u8] {
    host().font(match font {
        BuiltInFont::Inter => "inter",
        BuiltInFont::Anton => "anton",
        BuiltInFont::Kalam => "kalam",
        BuiltInFont::AlfaSlabOne => "alfa-slab-one",
        BuiltInFont::Bangers => "bangers",
        BuiltInFont::Cinzel => "cinzel",
        BuiltInFont::Shrikhand => "shrikhand",
        BuiltInFont::TitanOne => "titan-one",
    })
}

pub(crate) fn note_missing(character: char) {
    host().note_missing(character);
}

pub(crate) fn line_segmenter(text: &str) -> LineSegmenterBorrowed<'static> {
    host().line_segmenter(text)
}

pub(crate) fn word_segmenter(text: &str) -> WordSegmenterBorrowed<'static> {
    host().word_segmenter(text)
}
