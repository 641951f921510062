//! From an SVG file's bytes to its XML, within the limits.

use std::io::Read;

use resvg::usvg::roxmltree::{Document, ParsingOptions};

use crate::budget::{Budget, rates};
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::picture::svg_input::GZIP;

/// Parsed XML takes at least this many times the memory of its text.
const PARSED_GROWTH: u64 = 8;
/// roxmltree follows at most this many entity references within one.
const MAX_NESTED_REFERENCES: f64 = 255.0;

/// Decodes the text of an SVG file, and first unpacks it if it is an .svgz.
pub(super) fn text(bytes: &[u8], limits: &Limits) -> Result<String> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(GZIP) {
        let max_unpacked = limits.file_bytes.max / PARSED_GROWTH;
        flate2::read::GzDecoder::new(bytes)
            .take(max_unpacked + 1)
            .read_to_end(&mut unpacked)
            .map_err(|cause| malformed(format!("its compressed data is damaged: {cause}")))?;
        limits.file_bytes.check(unpacked.len() as f64 * PARSED_GROWTH as f64, || {
            "what it unpacks to, once parsed,".into()
        })?;
    }
    let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
    crate::files::decode(bytes, encoding_rs::UTF_8)
        .ok_or_else(|| malformed("it is not in UTF-8. Save it as that"))
}

/// Parses the text, after charging the budget for the most that its entities could expand to.
pub(super) fn document<'a>(text: &'a str, budget: &Budget) -> Result<Document<'a>> {
    budget.meter(xml_work(text), "reading its XML")?;
    // Editors leave blank lines above the declaration, which XML does not allow.
    Document::parse_with_options(text.trim_start(), ParsingOptions { allow_dtd: true, ..Default::default() })
        .map_err(|cause| malformed(format!("it is not well-formed XML: {cause}")))
}

/// Estimates the work of parsing the text. Every `&` is taken for a reference to the longest entity, so that a
/// small file which expands to gigabytes is refused before it is parsed.
fn xml_work(text: &str) -> f64 {
    // This gives the length of an entity's value, and whether the value refers to other entities.
    let value = |declaration: &str| {
        let (start, quote) = declaration.char_indices().find(|(_, c)| matches!(c, '"' | '\''))?;
        declaration[start + 1..].split(quote).next().map(|value| (value.len(), value.contains('&')))
    };
    let entities: Vec<_> = text.split("<!ENTITY").skip(1).filter_map(value).collect();
    let longest = entities.iter().map(|&(length, _)| length).max().unwrap_or(0) as f64;
    let nesting = if entities.iter().any(|&(_, nests)| nests) { MAX_NESTED_REFERENCES } else { 1.0 };
    rates::svg::XML_BYTE.work * (text.len() as f64 + text.matches('&').count() as f64 * longest * nesting)
}

/// Makes the error for an SVG that cannot be drawn. The caller adds the file's name.
pub(super) fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Picture, cause.into())
}
