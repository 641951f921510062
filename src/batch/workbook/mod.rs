//! Reading rows from .xlsx, .xls and .ods files, through calamine.
//!
//! A small workbook can stand for gigabytes, and calamine takes no limit in bytes. So a preflight of each
//! format first works out the memory that calamine will need, and refuses a file that is past our limits.

mod cell;
mod memory;
mod ods;
mod sheet;
mod xls;
mod xlsx;

use std::io::{self, Cursor, Read};

use calamine::{Reader, SheetType, SheetVisible, Sheets};
use zip::ZipArchive;

use super::table::{Table, TableRequest};
use crate::error::{Error, ErrorKind, Result, catch_panic};
use crate::limits::Limits;
use crate::scene::same_column;
use memory::{MemoryMeter, damaged, protected};
use sheet::Sheet;

/// An open workbook of any format.
type Book<'a> = Sheets<Cursor<&'a [u8]>>;

/// Parsed XML takes several times the room of its text.
const BYTES_PER_XML_BYTE: u64 = 8;

/// Reads the sheet that is named, or else the first visible one that has the columns.
pub(super) fn read(
    bytes: &[u8],
    sheet: Option<&str>,
    request: TableRequest<'_>,
    limits: &Limits,
) -> Result<Table> {
    limits.file_bytes.check(bytes.len() as f64, || "the workbook's size".into())?;
    // calamine indexes past the end of some damaged records.
    catch_panic(|| read_table(bytes, sheet, request, limits)).map_err(|error| match error.kind() {
        ErrorKind::Internal => damaged("its records contradict each other"),
        _ => error,
    })
}

fn read_table(
    bytes: &[u8],
    wanted: Option<&str>,
    request: TableRequest<'_>,
    limits: &Limits,
) -> Result<Table> {
    let mut memory = MemoryMeter::new(limits);
    let mut book = open(bytes, limits, &mut memory)?;
    let mut without_header = Vec::new();
    for name in sheets_to_try(&book, wanted)? {
        let sheet = read_sheet(&mut book, &name, &mut memory)?;
        if sheet.has_header(request.columns) {
            return sheet.table(request, &mut memory);
        }
        without_header.push(sheet);
    }
    // The sheet that comes nearest gives the most useful error. The order is reversed so that the first of
    // several equal sheets wins.
    let nearest = without_header.iter().rev().max_by_key(|sheet| sheet.likeness(request.columns));
    nearest.ok_or_else(|| Error::invalid("the workbook has no visible sheet"))?.table(request, &mut memory)
}

/// Tells the format from the file's contents, and opens the file after its preflight.
fn open<'a>(bytes: &'a [u8], limits: &Limits, memory: &mut MemoryMeter) -> Result<Book<'a>> {
    if !bytes.starts_with(b"PK") {
        return xls::open(bytes, memory).map(Sheets::Xls);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    preflight_archive(&mut archive, limits, memory)?;
    let has = |name| archive.index_for_name(name).is_some();
    if has("mimetype") || has("content.xml") {
        ods::open(bytes, &mut archive, memory).map(Sheets::Ods)
    } else if has("xl/workbook.bin") || has("Index/Document.iwa") {
        // These parts mark Excel's .xlsb and Apple's .numbers.
        Err(Error::invalid("this kind of workbook cannot be read. Save it as .xlsx, .ods or CSV"))
    } else {
        xlsx::open(bytes).map(Sheets::Xlsx)
    }
}

/// Refuses an archive that unpacks beyond the limits, whatever sizes it states.
fn preflight_archive(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    limits: &Limits,
    memory: &mut MemoryMeter,
) -> Result<()> {
    let mut unpacked = 0.0;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(damaged)?;
        if entry.encrypted() {
            return Err(protected());
        }
        unpacked += entry.size() as f64;
    }
    limits.file_bytes.check(unpacked, || format!("the workbook's unpacked size of {unpacked} bytes"))?;
    let what = || format!("a workbook that unpacks to {unpacked} bytes");
    memory.charge((unpacked as u64).saturating_mul(BYTES_PER_XML_BYTE), what)?;
    // The stated sizes may be false, so each part is unpacked once, to one byte past its size at most.
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let stated = entry.size();
        if io::copy(&mut entry.take(stated + 1), &mut io::sink()).map_err(damaged)? > stated {
            return Err(damaged("a part is larger than it says"));
        }
    }
    Ok(())
}

/// Returns the name of the sheet that is wanted, or else the names of all visible sheets.
fn sheets_to_try(book: &Book<'_>, wanted: Option<&str>) -> Result<Vec<String>> {
    let sheets = || book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let Some(wanted) = wanted else {
        let visible = sheets().filter(|sheet| sheet.visible == SheetVisible::Visible);
        return Ok(visible.map(|sheet| sheet.name.clone()).collect());
    };
    let names: Vec<_> = sheets().map(|sheet| sheet.name.as_str()).collect();
    let exact = names.iter().find(|name| **name == wanted);
    match exact.or_else(|| names.iter().find(|name| same_column(name, wanted))) {
        Some(name) => Ok(vec![name.to_string()]),
        None => Err(Error::unknown("sheet", wanted, &names)),
    }
}

fn read_sheet(book: &mut Book<'_>, name: &str, memory: &mut MemoryMeter) -> Result<Sheet> {
    let mut sheet = Sheet::new(name);
    if let Sheets::Xlsx(book) = book {
        xlsx::read_cells(book, name, &mut sheet, memory)?;
    } else {
        let range = book.worksheet_range(name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), cell::text(value), memory)?;
        }
    }
    sheet.sort();
    Ok(sheet)
}
