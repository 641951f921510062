//! Rows under commas, semicolons or tabs.

use std::path::Path;

use csv::StringRecord;

use super::quotes::{single_cells, tidied};
use super::table::{Table, no_such_column};
use crate::error::{Error, Result, quoted};
use crate::scene::same_column;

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

fn column(header: &StringRecord, name: &str) -> Option<usize> {
    header.iter().position(|cell| same_column(cell, name))
}

/// The first row that holds every name, and its separator.
fn find_header<'a>(text: &'a str, names: &[String]) -> Result<(Record<'a>, u8)> {
    const SEPARATORS: [u8; 3] = *b",;\t";
    let held =
        |record: &Record<'_>| names.iter().filter(|name| column(&record.cells, name).is_some()).count();
    let headers = SEPARATORS
        .into_iter()
        .filter_map(|s| Some((records(text, s).find(|record| held(record) == names.len())?, s)));
    headers.min_by_key(|(header, _)| (header.start, std::cmp::Reverse(header.cells.len()))).ok_or_else(|| {
        let near_top = SEPARATORS.into_iter().flat_map(|separator| records(text, separator).take(20));
        let likeliest = near_top.min_by_key(|record| {
            (
                std::cmp::Reverse((
                    held(record),
                    record.cells.iter().filter(|cell| !cell.is_empty()).count().min(2),
                )),
                record.start,
            )
        });
        let columns = likeliest.map(|record| record.cells).unwrap_or_default();
        match names.iter().find(|name| column(&columns, name).is_none()) {
            Some(name) => no_such_column(name, &columns.iter().collect::<Vec<_>>()),
            None => Error::invalid("the file has no rows"),
        }
    })
}

pub(super) fn read(text: &str, file: Option<&Path>, names: &[String]) -> Result<Table> {
    let (header, separator) = find_header(text, names)?;
    if let Some(name) =
        names.iter().find(|name| header.cells.iter().filter(|cell| same_column(cell, name)).count() > 1)
    {
        return Err(Error::invalid(format!("two columns are named {}", quoted(name))));
    }
    let (mut table, body) = (Table::new(names), header.start + header.raw.len());
    if header.cells.len() == 1 {
        single_cells(&text[body..]).iter().for_each(|cell| table.push([cell.as_str()]));
        return Ok(table);
    }
    let columns: Vec<_> = names.iter().filter_map(|name| column(&header.cells, name)).collect();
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
            table.push(columns.iter().map(|&column| cells.get(column).unwrap_or_default()));
        }
    }
    Ok(table)
}
