//! Opening .xls files, after a preflight of their shared text.
//!
//! In this format, many cells can share one long string, and many sheets one run of records. calamine copies
//! the string for each cell as it opens the file, and bounds only the number of cells. Without the preflight,
//! a file of 0.7 MB whose 20,000 cells share one string takes 1.2 GB, and more cells end the process with no
//! error.
//!
//! The record types and layouts are those of Microsoft's specification MS-XLS. The workbook is a stream of
//! records, each with a type, a length and data. The global records come first, and then each sheet's.

use std::io::{Cursor, Read};

use calamine::{Xls, XlsError, XlsOptions};

use super::memory::{BYTES_PER_PLACE, MemoryMeter, damaged, protected};
use crate::error::Result;

/// This record begins the globals, a sheet or a chart.
const BOF: u16 = 0x0809;
/// This record ends what a BOF began.
const EOF: u16 = 0x000A;
/// This record holds more data of the record before it.
const CONTINUE: u16 = 0x003C;
/// This record means that the rest of the file is encrypted.
const FILE_PASS: u16 = 0x002F;
/// This record starts with the offset of one sheet in the stream.
const BOUND_SHEET: u16 = 0x0085;
/// This record is the table of shared strings.
const SST: u16 = 0x00FC;
/// This record is a cell that holds a shared string.
const LABEL_SST: u16 = 0x00FD;

/// A record's type and length take this many bytes.
const RECORD_HEADER_BYTES: u64 = 4;
/// In an SST record, two counts of four bytes come before the strings.
const SST_STRINGS_OFFSET: usize = 8;
/// In a LABEL_SST record, the row, the column and the format come before the string's index.
const LABEL_INDEX_OFFSET: usize = 6;
/// One UTF-16 unit becomes at most this many bytes of UTF-8.
const MAX_BYTES_PER_UNIT: u64 = 3;

/// This flag of a string says that each character takes two bytes, and not one.
const IS_WIDE: u8 = 1;
/// This flag of a string says that a phonetic guide follows its characters.
const HAS_PHONETIC: u8 = 4;
/// This flag of a string says that formatting runs of four bytes each follow its characters.
const HAS_RUNS: u8 = 8;

pub(super) fn open<'a>(bytes: &'a [u8], memory: &mut MemoryMeter) -> Result<Xls<Cursor<&'a [u8]>>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An encrypted .xlsx comes in the same container.
    if container.exists("EncryptedPackage") {
        return Err(protected());
    }
    // Excel 95 and earlier call the stream "Book".
    let name = if container.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    container.open_stream(name).and_then(|mut found| found.read_to_end(&mut stream)).map_err(damaged)?;
    preflight(&stream, memory)?;
    let mut options = XlsOptions::default();
    let affordable_places = (memory.left() / BYTES_PER_PLACE).try_into().unwrap_or(usize::MAX);
    options.max_cells = options.max_cells.min(affordable_places);
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
        XlsError::CellLimitExceeded { requested, .. } => {
            memory.charge_places(requested as u64).err().unwrap_or_else(|| damaged(cause))
        }
        cause => damaged(cause),
    })
}

/// Returns each record's type and data, up to the first record that is cut short.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&kind, rest) = stream.split_first_chunk()?;
        let (&length, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
        stream = rest;
        Some((u16::from_le_bytes(kind), data))
    })
}

fn u32_at(data: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*data.get(offset..)?.first_chunk()?) as usize)
}

/// Charges for the text of every sheet.
fn preflight(stream: &[u8], memory: &mut MemoryMeter) -> Result<()> {
    let mut globals = records(stream).take_while(|(kind, _)| *kind != EOF).peekable();
    let mut sheets = Vec::new();
    let mut string_lengths = Vec::new();
    while let Some((kind, data)) = globals.next() {
        match kind {
            FILE_PASS => return Err(protected()),
            BOUND_SHEET => sheets.extend(u32_at(data, 0).and_then(|start| stream.get(start..))),
            SST => {
                let rest = std::iter::from_fn(|| globals.next_if(|(kind, _)| *kind == CONTINUE));
                let mut table =
                    StringTable { data: data.get(SST_STRINGS_OFFSET..).unwrap_or_default(), rest };
                string_lengths = std::iter::from_fn(|| table.next_length()).collect();
            }
            _ => {}
        }
    }
    sheets.into_iter().try_for_each(|sheet| preflight_sheet(sheet, &string_lengths, memory))
}

/// Charges for each record of one sheet, and for a shared string each time that a cell names it.
fn preflight_sheet(sheet: &[u8], string_lengths: &[u16], memory: &mut MemoryMeter) -> Result<()> {
    // A chart in a sheet has a BOF and an EOF of its own.
    let mut depth = 0;
    for (kind, data) in records(sheet) {
        let mut bytes = RECORD_HEADER_BYTES + data.len() as u64;
        if kind == LABEL_SST
            && let Some(&length) =
                u32_at(data, LABEL_INDEX_OFFSET).and_then(|index| string_lengths.get(index))
        {
            bytes += MAX_BYTES_PER_UNIT * u64::from(length);
        }
        memory.charge_text(bytes)?;
        match kind {
            BOF => depth += 1,
            EOF if depth <= 1 => break,
            EOF => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

/// A reader of the shared strings, which run on through CONTINUE records.
struct StringTable<'a, Rest> {
    /// This is the unread part of the current record.
    data: &'a [u8],
    /// These are the CONTINUE records that follow the current record.
    rest: Rest,
}

impl<'a, Rest: Iterator<Item = (u16, &'a [u8])>> StringTable<'a, Rest> {
    /// Passes over one string, and returns its length in UTF-16 units.
    fn next_length(&mut self) -> Option<u16> {
        if self.data.is_empty() {
            self.next_record()?;
        }
        // An empty record counts as an empty string.
        if self.data.is_empty() {
            return Some(0);
        }
        let length = u16::from_le_bytes(self.take()?);
        let [flags] = self.take()?;
        let runs = if flags & HAS_RUNS != 0 { u16::from_le_bytes(self.take()?) } else { 0 };
        let phonetic_bytes = if flags & HAS_PHONETIC != 0 { u32::from_le_bytes(self.take()?) } else { 0 };
        self.skip_characters(length.into(), flags)?;
        self.skip_bytes(4 * u64::from(runs) + u64::from(phonetic_bytes))?;
        Some(length)
    }

    fn skip_characters(&mut self, mut count: usize, mut flags: u8) -> Option<()> {
        loop {
            let width = if flags & IS_WIDE != 0 { 2 } else { 1 };
            let in_this_record = count.min(self.data.len() / width);
            self.data = &self.data[in_this_record * width..];
            count -= in_this_record;
            if count == 0 {
                return Some(());
            }
            // Each record says anew how wide its characters are.
            self.next_record()?;
            [flags] = self.take()?;
        }
    }

    fn skip_bytes(&mut self, mut count: u64) -> Option<()> {
        while count > self.data.len() as u64 {
            count -= self.data.len() as u64;
            self.next_record()?;
        }
        self.data = &self.data[count as usize..];
        Some(())
    }

    fn next_record(&mut self) -> Option<()> {
        (_, self.data) = self.rest.next()?;
        Some(())
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let (&taken, rest) = self.data.split_first_chunk()?;
        self.data = rest;
        Some(taken)
    }
}
