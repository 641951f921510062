//! .ods, in which a few bytes can repeat a cell a billion times.

use std::io::{BufRead, BufReader, Cursor};

use calamine::{Ods, OdsError, Reader};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::memory::{Memory, damaged, protected};
use crate::error::Result;

const CELLS: [&str; 2] = ["table:table-cell", "table:covered-table-cell"];

pub(super) fn open<'a>(
    bytes: &'a [u8],
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    memory: &mut Memory,
) -> Result<Ods<Cursor<&'a [u8]>>> {
    if let Ok(content) = archive.by_name("content.xml") {
        weigh(BufReader::new(content), memory)?;
    }
    Ods::new(Cursor::new(bytes)).map_err(|cause| match cause {
        OdsError::Password => protected(),
        cause => damaged(cause),
    })
}

/// How far one sheet's filled cells reach, as it is read.
#[derive(Default)]
struct Extent {
    row: u64,
    row_repeats: u64,
    column: u64,
    height: u64,
    width: u64,
}

/// Takes the memory that the sheets will need once every repeat is spelt out. XML that is broken or encrypted
/// ends the count, for calamine stops there too.
fn weigh(content: impl BufRead, memory: &mut Memory) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(content);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    let (mut extent, mut buffer) = (Extent::default(), Vec::new());
    // How many times the cell that is being read is repeated.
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
            (Event::Start(tag), Some(_)) if tag.name().0 == "text:s" => bytes = count(tag, "text:c"),
            (Event::End(tag), _) if CELLS.contains(&tag.name().0) => copies = None,
            (Event::Start(tag), None) if CELLS.contains(&tag.name().0) => {
                copies = Some(extent.add_cell(tag, memory)?);
            }
            (Event::Start(tag), None) if tag.name().0 == "table:table-row" => {
                extent.row_repeats = count(tag, "table:number-rows-repeated");
                (extent.row, extent.column) = (extent.row.saturating_add(extent.row_repeats), 0);
            }
            (Event::End(tag), None) if tag.name().0 == "table:table" => extent = Extent::default(),
            _ => {}
        }
        memory.take_text(bytes.saturating_mul(copies.unwrap_or(0)))?;
    }
}

impl Extent {
    /// How many filled cells the tag stands for.
    fn add_cell(&mut self, tag: &BytesStart<'_>, memory: &mut Memory) -> Result<u64> {
        let repeats = count(tag, "table:number-columns-repeated");
        self.column = self.column.saturating_add(repeats);
        let fills = |key: &str| key.contains("value") || key == "table:formula";
        if !tag.attributes().with_checks(false).any(|found| found.is_ok_and(|found| fills(found.key.0))) {
            return Ok(0);
        }
        let places = self.height.saturating_mul(self.width);
        (self.height, self.width) = (self.row.max(1), self.width.max(self.column));
        memory.take_places(self.height.saturating_mul(self.width) - places)?;
        Ok(repeats.saturating_mul(self.row_repeats.max(1)))
    }
}

/// 1 if the attribute is absent, and the most if it is no plain number.
fn count(tag: &BytesStart<'_>, attribute: &str) -> u64 {
    match tag.try_get_attribute(attribute) {
        Ok(None) => 1,
        Ok(Some(found)) => found.value.parse().unwrap_or(u64::MAX).max(1),
        Err(_) => u64::MAX,
    }
}
