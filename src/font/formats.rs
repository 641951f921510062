//! The kinds of font that there are, and why some cannot be drawn.

use harfrust::Tag;
use skrifa::FontRef;

use crate::error::{Error, ErrorKind};

pub(super) fn unusable(label: &str, cause: &str) -> Error {
    Error::new(ErrorKind::Font, format!("cannot use the font {label}: {cause}"))
}

fn has_any(tables: &FontRef<'_>, tags: &[&[u8; 4]]) -> bool {
    tags.iter().any(|tag| tables.table_data(Tag::new(tag)).is_some())
}

pub(super) fn has_color(tables: &FontRef<'_>) -> bool {
    has_any(tables, &[b"COLR", b"CBDT", b"sbix"])
}
