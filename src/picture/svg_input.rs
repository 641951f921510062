//! Knowing an SVG file, and how it gets the fonts that its text names.

use std::sync::Arc;

use crate::budget::Budget;
use crate::error::Result;
use crate::files::File;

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

/// Lists the pictures that a file links to or embeds, as they are written in it. Only an SVG has any.
pub(crate) fn svg_links(file: &File, budget: &Budget) -> Result<Vec<String>> {
    // Most pictures are photos, whose first bytes rule them out. An SVG may start with any amount of blank space.
    let start = file.first_bytes()?;
    if !is_svg(&start) && start.iter().any(u8::is_ascii_graphic) {
        return Ok(Vec::new());
    }
    super::svg::Svg::links(&file.read(budget.limits())?, budget)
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
