//! Rows under commas, semicolons or tabs.

use std::cmp::Reverse;
use std::path::Path;

use csv::StringRecord;

use super::quotes::{single_cells, tidied};
use super::table::Table;
use crate::error::{Error, Result, quoted};
use crate::scene::{Columns, same_column};

/// A record that is not empty, with the text that it came from and where that starts.
struct Record<'a> {
    cells: StringRecord,
    raw: &'a str,
    start: usize,
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record<'_>> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let read = move || {
        let (mut cells, before) = (StringRecord::new(), reader.position().byte() as usize);
        // Flexible reading of valid UTF-8 from memory cannot fail.
        reader.read_record(&mut cells).ok().filter(|&more| more)?;
        let raw = text[before..reader.position().byte() as usize].trim_start_matches(['\r', '\n']);
        Some(Record {
            cells,
            start: reader.position().byte() as usize - raw.len(),
            raw: raw.trim_end_matches(['\r', '\n']),
        })
    };
    std::iter::from_fn(read).filter(|record| record.cells.iter().any(|cell| !cell.trim().is_empty()))
}

fn has(header: &StringRecord, name: &str) -> bool {
    header.iter().any(|cell| same_column(cell, name))
}

/// The first row that holds every required name, and its separator.
fn find_header<'a>(text: &'a str, columns: &Columns) -> Result<(Record<'a>, u8)> {
    const SEPARATORS: [u8; 3] = *b",;\t";
    let held = |record: &Record<'_>| columns.names().filter(|name| has(&record.cells, name)).count();
    let is_header = |record: &Record<'_>| columns.is_header(|name| has(&record.cells, name));
    let headers = SEPARATORS.into_iter().filter_map(|s| Some((records(text, s).find(is_header)?, s)));
    let first = headers.min_by_key(|(header, _)| (header.start, Reverse(header.cells.len())));
    // The table then tells which name the likeliest header lacks.
    let likeliest = || {
        let near_top =
            SEPARATORS.into_iter().flat_map(|s| records(text, s).take(20).map(move |row| (row, s)));
        near_top.min_by_key(|(record, _)| {
            let filled = record.cells.iter().filter(|cell| !cell.is_empty()).count();
            (Reverse((held(record), filled.min(2))), record.start)
        })
    };
    first.or_else(likeliest).ok_or_else(|| Error::invalid("the file has no rows"))
}

pub(super) fn read(text: &str, file: Option<&Path>, columns: &Columns) -> Result<Table> {
    let (header, separator) = find_header(text, columns)?;
    let (mut table, places) = Table::under_header(columns, &Vec::from_iter(&header.cells))?;
    let body = header.start + header.raw.len();
    if header.cells.len() == 1 {
        for cell in single_cells(&text[body..]) {
            table.push(places.iter().map(|place| place.map(|_| cell.as_str())));
        }
        return Ok(table);
    }
    let filled = |cells: &StringRecord| {
        cells.len() - cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    };
    let (mut line, mut counted) = (text[..body].matches('\n').count() + 1, 0);
    let (body, unclosed) = tidied(&text[body..], separator.into());
    for Record { cells, raw, start } in records(&body, separator) {
        line += body[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        let fault = |message: String| Error::invalid(message).at(file, Some(line));
        if unclosed.range(start..start + raw.len()).next().is_some() {
            let cell = cells.iter().find(|cell| cell.starts_with('"')).unwrap_or_default();
            table
                .push_fault(fault(format!("a quote is not closed at the end of its cell: {}", quoted(cell))));
        } else if filled(&cells) > filled(&header.cells) {
            let (found, expected, separator) = (filled(&cells), filled(&header.cells), char::from(separator));
            table.push_fault(fault(format!("the row has {found} cells and the header {expected}; put quotes round a cell that holds {separator:?}")));
        } else {
            table.push(places.iter().map(|place| place.map(|place| cells.get(place).unwrap_or_default())));
        }
    }
    Ok(table)
}
