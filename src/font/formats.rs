//! The kinds of font that there are, and why some cannot be drawn.

use harfrust::Tag;
use harfrust::font::Format;
use skrifa::FontRef;
use skrifa::raw::TableProvider;
use skrifa::raw::tables::cmap::CmapSubtable;
use skrifa::raw::tables::svg::SVGDocumentRecord;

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

const BITMAPS: &str = "it has only bitmaps of fixed sizes, and no outlines. Use an outline version of it";

pub(super) const SVG_COLORS: &str =
    "its colours are OpenType-SVG, which glyphshade does not draw. Use a COLR version of it";

/// Why a file of a known kind of font is not read.
pub(super) fn foreign_format(data: &[u8]) -> Option<&'static str> {
    const EOT_MAGIC: &[u8] = b"LP";
    let starts = |starts: &[&[u8]]| starts.iter().any(|start| data.starts_with(start));
    if let Ok(tables) = FontRef::from_index(data, 0) {
        (has_any(&tables, &[b"bhed"]) && !has_any(&tables, &[b"head"])).then_some(BITMAPS)
    } else if Format::new(data) == Some(Format::Type1) {
        Some("it is a PostScript Type 1 font. Use an OpenType version of it")
    } else if starts(&[b"STARTFONT", b"\x01fcp"]) {
        Some(BITMAPS)
    } else if data.get(34..36) == Some(EOT_MAGIC) {
        Some("it is an Embedded OpenType file. Use its .woff2 or .ttf version")
    } else {
        None
    }
}

pub(super) fn has_glyphs(tables: &FontRef<'_>) -> bool {
    let is_filled = |tag| tables.table_data(Tag::new(tag)).is_some_and(|table| !table.is_empty());
    [b"glyf", b"CFF ", b"CFF2"].into_iter().any(is_filled) || has_color(tables)
}

/// Why a glyph that has no outline may be drawn by other programs.
pub(super) fn other_glyph_source(tables: &FontRef<'_>, glyph: Option<u32>) -> Option<&'static str> {
    if glyph.map_or(has_any(tables, &[b"SVG "]), |glyph| has_svg(tables, glyph)) {
        Some("its glyphs are OpenType-SVG, which glyphshade does not draw. Use a COLR version of it")
    } else if has_any(tables, &[b"EBDT", b"bdat"]) {
        Some(BITMAPS)
    } else if has_any(tables, &[b"sbix", b"CBDT"]) {
        Some("it has no PNG picture for that, and no other kind is drawn")
    } else {
        None
    }
}

pub(super) fn has_svg(tables: &FontRef<'_>, glyph: u32) -> bool {
    let documents = tables.svg().and_then(|svg| svg.svg_document_list());
    let holds = |record: &SVGDocumentRecord| {
        (record.start_glyph_id().to_u32()..=record.end_glyph_id().to_u32()).contains(&glyph)
    };
    documents.is_ok_and(|list| list.document_records().iter().any(holds))
}

/// Its letters join and move only by Graphite's rules, which the shaper does not run.
pub(super) fn is_graphite_only(tables: &FontRef<'_>) -> bool {
    let substitutes = tables.gsub().and_then(|gsub| gsub.lookup_list()).is_ok_and(|l| l.lookup_count() > 0);
    has_any(tables, &[b"Silf"]) && !substitutes && !has_any(tables, &[b"morx"])
}

/// It has a placeholder for every character, as macOS's LastResort does.
pub(super) fn is_last_resort(tables: &FontRef<'_>) -> bool {
    const LAST_RESORT_FLAG: u16 = 1 << 14;
    let many_to_one = tables.cmap().is_ok_and(|cmap| {
        let mut subtables = cmap.encoding_records().iter().map(|record| record.subtable(cmap.offset_data()));
        subtables.any(|subtable| matches!(subtable, Ok(CmapSubtable::Format13(_))))
    });
    many_to_one || tables.head().is_ok_and(|head| head.flags().bits() & LAST_RESORT_FLAG != 0)
}

/// Whether a font uses what came to OpenType after ab_glyph's parser, which would draw it wrongly: axes that
/// move each other (avar 2), variable composites, or cubic curves in `glyf`.
pub(super) fn is_beyond_ab_glyph(tables: &FontRef<'_>) -> bool {
    const MOST_AXES: u16 = 63;
    tables.avar().is_ok_and(|avar| avar.version().major > 1)
        || tables.fvar().is_ok_and(|fvar| fvar.axis_count() > MOST_AXES)
        || tables.head().is_ok_and(|head| head.glyph_data_format() != 0)
        || tables.table_data(Tag::new(b"VARC")).is_some()
}
