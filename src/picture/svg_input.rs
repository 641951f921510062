//! Knowing an SVG file, and how it gets the fonts that its text names.

use std::sync::Arc;

use crate::error::Result;

pub(super) const GZIP: &[u8] = &[0x1f, 0x8b];

/// Whether it starts as XML or a compressed file does, which no other picture does.
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    // Byte-order marks and the zeros of UTF-16 come before the first bracket.
    let first = bytes.iter().find(|byte| byte.is_ascii_graphic());
    let start = bytes
        .first()
        .is_some_and(|&byte| byte.is_ascii_whitespace() || [b'<', 0xef, 0xfe, 0xff].contains(&byte));
    bytes.starts_with(GZIP) || (start && first == Some(&b'<') && !bytes.starts_with(&[0xff, 0xd8]))
}

pub(crate) trait FontSource: Sync {
    #[cfg_attr(not(feature = "svg"), expect(dead_code))]
    fn find(&self, query: &FontQuery) -> Result<FontFile>;
}

#[derive(Clone, PartialEq)]
pub(crate) struct FontQuery {
    pub families: Vec<String>,
    pub weight: u16,
    pub italic: bool,
    /// One that the first of those fonts lacks.
    pub character: Option<char>,
}

#[derive(Clone)]
#[cfg_attr(not(feature = "svg"), expect(dead_code))]
pub(crate) struct FontFile {
    pub bytes: Arc<dyn AsRef<[u8]> + Send + Sync>,
    /// Of the face in it.
    pub index: u32,
}
