//! From a file's bytes to XML.

use std::io::Read;

use resvg::usvg::roxmltree::{Document, ParsingOptions};

use crate::budget::Budget;
use crate::error::{Error, ErrorKind, Result};
use crate::limits::Limits;
use crate::picture::svg_input::GZIP;

/// Unpacks an .svgz.
pub(super) fn text(bytes: &[u8], limits: &Limits) -> Result<String> {
    let mut unpacked = Vec::new();
    if bytes.starts_with(GZIP) {
        // Parsing takes eight times the text's size and more.
        let most = limits.file_bytes.most / 8;
        flate2::read::GzDecoder::new(bytes)
            .take(most + 1)
            .read_to_end(&mut unpacked)
            .map_err(|cause| malformed(format!("its compressed data is damaged: {cause}")))?;
        limits.file_bytes.check(unpacked.len() as f64 * 8.0, || "what it unpacks to, once parsed,".into())?;
    }
    let bytes = if unpacked.is_empty() { bytes } else { &unpacked };
    crate::files::decode(bytes, encoding_rs::UTF_8)
        .ok_or_else(|| malformed("it is not in UTF-8. Save it as that"))
}

pub(super) fn document<'a>(text: &'a str, budget: &Budget) -> Result<Document<'a>> {
    budget.meter(xml_work(text), "reading its XML")?;
    // Editors leave blank lines above the declaration, which XML does not allow.
    Document::parse_with_options(text.trim_start(), ParsingOptions { allow_dtd: true, ..Default::default() })
        .map_err(|cause| malformed(format!("it is not well-formed XML: {cause}")))
}

/// Of parsing the text, with its entities expanded.
fn xml_work(text: &str) -> f64 {
    let value = |declaration: &str| {
        let (start, quote) = declaration.char_indices().find(|(_, c)| matches!(c, '"' | '\''))?;
        declaration[start + 1..].split(quote).next().map(|value| (value.len(), value.contains('&')))
    };
    let entities: Vec<_> = text.split("<!ENTITY").skip(1).filter_map(value).collect();
    let longest = entities.iter().map(|&(length, _)| length).max().unwrap_or(0) as f64;
    // The parser follows at most this many references within one.
    let nesting = if entities.iter().any(|&(_, nests)| nests) { 255.0 } else { 1.0 };
    10.0 * (text.len() as f64 + text.matches('&').count() as f64 * longest * nesting)
}

pub(super) fn malformed(cause: impl Into<String>) -> Error {
    Error::new(ErrorKind::Picture, cause.into())
}
