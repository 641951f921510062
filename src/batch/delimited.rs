//! Rows under commas, semicolons or tabs.

use std::cmp::Reverse;

use csv::StringRecord;

use super::quotes::{single_cells, tidied};
use super::table::{Layout, Table};
use crate::error::{Error, Result, quoted};
use crate::scene::{Columns, same_column};

/// How many rows are tried for the one most like a header, if none is.
const NEAR_THE_TOP: usize = 20;

/// A record, with the bytes that it came from and the number of blank lines above it.
struct Record {
    cells: StringRecord,
    bytes: std::ops::Range<usize>,
    blank_lines: usize,
}

#[derive(Clone)]
struct Header {
    cells: StringRecord,
    separator: u8,
    /// How many of the text's `\r` and `\n` come before its end. Tidying keeps them all.
    breaks: usize,
}

fn is_blank(cell: &str) -> bool {
    cell.trim().is_empty()
}

fn line_count(text: &str) -> usize {
    text.matches(['\r', '\n']).count() - text.matches("\r\n").count()
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut end = 0;
    std::iter::from_fn(move || {
        let mut cells = StringRecord::new();
        // Flexible reading of valid UTF-8 from memory cannot fail.
        reader.read_record(&mut cells).ok().filter(|&more| more)?;
        let raw = text[end..reader.position().byte() as usize].trim_start_matches(['\r', '\n']);
        let start = reader.position().byte() as usize - raw.len();
        let blank_lines = line_count(&text[end..start]).saturating_sub(1);
        end = start + raw.trim_end_matches(['\r', '\n']).len();
        Some(Record { cells, bytes: start..end, blank_lines })
    })
}

/// Excel's first line `sep=|` names the separator.
fn declared_separator(text: &str) -> Option<u8> {
    let line = text.split(['\r', '\n']).next()?.trim_matches([' ', '"']);
    match line.as_bytes().split_at_checked(4)? {
        (key, &[separator]) if key.eq_ignore_ascii_case(b"sep=") => Some(separator),
        _ => None,
    }
}

/// The first row that holds every required name. Failing that, the one most like it, whose lack the table tells.
fn find_header(text: &str, columns: &Columns) -> Option<Header> {
    let declared = declared_separator(text);
    let has = |cells: &StringRecord, name: &str| cells.iter().any(|cell| same_column(cell, name));
    let (mut found, mut near_top) = (Vec::new(), Vec::new());
    for separator in declared.map_or(b",;\t".to_vec(), |separator| vec![separator]) {
        let (tidy, _) = tidied(text, separator.into());
        let rows = || {
            let rows = records(&tidy, separator).skip(declared.is_some().into());
            rows.filter(|row| !row.cells.iter().all(is_blank))
        };
        let header = |row: Record| {
            let breaks = tidy[..row.bytes.end].matches(['\r', '\n']).count();
            Header { cells: row.cells, separator, breaks }
        };
        found.extend(rows().find(|row| columns.is_header(|name| has(&row.cells, name))).map(header));
        near_top.extend(rows().take(NEAR_THE_TOP).map(header));
    }
    let likeness = |header: &Header| {
        let held = columns.names().filter(|name| has(&header.cells, name)).count();
        (held, header.cells.iter().filter(|cell| !cell.is_empty()).count().min(2))
    };
    let first = found.into_iter().min_by_key(|header| (header.breaks, Reverse(header.cells.len())));
    first.or_else(|| near_top.into_iter().min_by_key(|header| (Reverse(likeness(header)), header.breaks)))
}

pub(super) fn read(text: &str, layout: Layout<'_>) -> Result<Table> {
    let header = find_header(text, layout.columns).ok_or_else(|| Error::invalid("the file has no rows"))?;
    let (mut table, places) = Table::under_header(layout.columns, &Vec::from_iter(&header.cells))?;
    let header_end = text.match_indices(['\r', '\n']).nth(header.breaks).map_or(text.len(), |(at, _)| at);
    let (above, body) = text.split_at(header_end);
    if header.cells.len() == 1 {
        for cell in single_cells(body).iter().filter(|cell| layout.keep_empty || !is_blank(cell)) {
            table.push(places.iter().map(|_| Some(cell.as_str())));
        }
        return Ok(table);
    }
    let (body, unclosed) = tidied(body, header.separator.into());
    let (mut line, mut counted, mut end) = (line_count(above) + 1, 0, 0);
    let push_empty =
        |table: &mut Table, rows| (0..rows).filter(|_| layout.keep_empty).for_each(|_| table.push([]));
    for Record { cells, bytes, blank_lines } in records(&body, header.separator) {
        line += line_count(&body[counted..bytes.start]);
        (counted, end) = (bytes.start, bytes.end);
        push_empty(&mut table, blank_lines);
        let fault = |message: String| Error::invalid(message).at(layout.file, Some(line));
        let filled = cells.len() - cells.iter().rev().take_while(|cell| is_blank(cell)).count();
        if unclosed.range(bytes).next().is_some() {
            let cell = cells.iter().find(|cell| cell.starts_with('"')).unwrap_or_default();
            table
                .push_fault(fault(format!("a quote is not closed at the end of its cell: {}", quoted(cell))));
        } else if filled > header.cells.len() {
            let (expected, separator) = (header.cells.len(), char::from(header.separator));
            table.push_fault(fault(format!("the row has {filled} cells and the header {expected}; put quotes round a cell that holds {separator:?}")));
        } else if header.cells.iter().zip(&cells).all(|(name, cell)| is_blank(name) || is_blank(cell)) {
            // A note under no heading makes no row.
            push_empty(&mut table, 1);
        } else {
            table.push(places.iter().map(|place| place.and_then(|place| cells.get(place)).or(Some(""))));
        }
    }
    push_empty(&mut table, line_count(&body[end..]).saturating_sub(1));
    Ok(table)
}
