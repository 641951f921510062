//! Opening .ods files, after a preflight of their repeats.
//!
//! In this format, a few bytes can repeat a row a million times. calamine spells out every repeat of every
//! sheet as it opens the file, and has no setting that bounds this. Without the preflight, a file of 2 kB that
//! repeats one long cell 20,000 times takes 1.2 GB, and a higher count ends the process with no error.

use std::io::{BufRead, BufReader, Cursor};

use calamine::{Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::memory::{MemoryMeter, damaged, protected};
use crate::error::{Error, Result};

/// These elements are cells. A covered cell is one that a merged cell hides.
const CELLS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];

pub(super) fn open<'a>(
    bytes: &'a [u8],
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    memory: &mut MemoryMeter,
) -> Result<Ods<Cursor<&'a [u8]>>> {
    if let Ok(content) = archive.by_name("content.xml") {
        preflight(BufReader::new(content), memory)?;
    }
    Ods::new(Cursor::new(bytes)).map_err(|cause| match cause {
        OdsError::Password => protected(),
        // OpenDocument only recommends this part, and Google Sheets has left it out, but calamine needs it.
        OdsError::FileNotFound("mimetype") => Error::invalid(
            "this .ods file lacks the part that names its type. Save it again, or as .xlsx or CSV",
        ),
        cause => damaged(cause),
    })
}

/// How far one sheet's filled cells reach, in the part of the sheet that has been read.
#[derive(Default)]
struct Extent {
    /// This counts the rows so far, with all repeats of the current row.
    row: u64,
    /// The current row stands for this many rows.
    row_repeats: u64,
    /// This counts the cells so far in the current row, with their repeats.
    column: u64,
    /// The filled cells lie within this many rows from the top.
    height: u64,
    /// The filled cells lie within this many columns from the left.
    width: u64,
}

/// Charges the memory that the sheets will need once every repeat is spelt out. XML that is broken or encrypted
/// ends the count, because calamine stops there too.
fn preflight(content: impl BufRead, memory: &mut MemoryMeter) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let mut extent = Extent::default();
    let mut buffer = Vec::new();
    // Within a cell, this holds how many filled cells it stands for. Between cells, it is `None`.
    let mut copies: Option<u64> = None;
    loop {
        buffer.clear();
        let before = xml.buffer_position();
        let event = xml.read_event_into(&mut buffer).unwrap_or(Event::Eof);
        let mut bytes = xml.buffer_position().saturating_sub(before);
        match (&event, copies) {
            (Event::Eof, _) => return Ok(()),
            (Event::Start(tag), Some(_)) if CELLS.contains(&tag.name().0) => {
                return Err(damaged("a cell lies within another"));
            }
            // This element stands for a run of spaces.
            (Event::Start(tag), Some(_)) if tag.name().0 == "text:s" => bytes = count(tag, "text:c"),
            (Event::End(tag), _) if CELLS.contains(&tag.name().0) => copies = None,
            (Event::Start(tag), None) if CELLS.contains(&tag.name().0) => {
                copies = Some(extent.add_cell(tag, memory)?);
            }
            (Event::Start(tag), None) if tag.name().0 == "table:table-row" => {
                extent.row_repeats = count(tag, "table:number-rows-repeated");
                extent.row = extent.row.saturating_add(extent.row_repeats);
                extent.column = 0;
            }
            (Event::End(tag), None) if tag.name().0 == "table:table" => extent = Extent::default(),
            _ => {}
        }
        memory.charge_text(bytes.saturating_mul(copies.unwrap_or(0)))?;
    }
}

impl Extent {
    /// Moves past a cell, and charges for the places by which the sheet grows. It returns how many filled cells
    /// the tag stands for.
    fn add_cell(&mut self, tag: &BytesStart<'_>, memory: &mut MemoryMeter) -> Result<u64> {
        let repeats = count(tag, "table:number-columns-repeated");
        self.column = self.column.saturating_add(repeats);
        let fills = |key: &str| key.contains("value") || key == "table:formula";
        if !tag.attributes().with_checks(false).any(|found| found.is_ok_and(|found| fills(found.key.0))) {
            return Ok(0);
        }
        let old_places = self.height.saturating_mul(self.width);
        self.height = self.row.max(1);
        self.width = self.width.max(self.column);
        memory.charge_places(self.height.saturating_mul(self.width) - old_places)?;
        Ok(repeats.saturating_mul(self.row_repeats.max(1)))
    }
}

/// Reads a count of repeats, which is 1 if the attribute is absent. A count that is no plain number is taken
/// for the largest, so that it cannot slip past the limit.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    match tag.try_get_attribute(attribute) {
        Ok(None) => 1,
        Ok(Some(found)) => found.value.parse().unwrap_or(u64::MAX).max(1),
        Err(_) => u64::MAX,
    }
}
