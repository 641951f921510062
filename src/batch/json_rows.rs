//! Rows as a JSON array of objects, or as one object a line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::value::RawValue;

use super::table::{Table, no_such_column};
use crate::error::{Error, Result, quoted};
use crate::scene::same_column;

pub(super) type Record = Vec<(String, String)>;

pub(super) fn read(text: &str, file: Option<&Path>, names: &[String]) -> Result<Table> {
    let line_of = |part: &str| text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count() + 1;
    let record = |object: &str| {
        let invalid = |cause| {
            Error::invalid(format!("the row is not a JSON object: {cause}")).at(file, Some(line_of(object)))
        };
        let cells: BTreeMap<String, &RawValue> = serde_json::from_str(object).map_err(invalid)?;
        // A number keeps the digits that it was written with.
        let cell = |raw: &str| {
            serde_json::from_str::<Option<String>>(raw)
                .map_or_else(|_| raw.to_owned(), Option::unwrap_or_default)
        };
        Ok(cells.into_iter().map(|(name, value)| (name, cell(value.get()))).collect())
    };
    if text.trim_start().starts_with('[') {
        let invalid = |cause: serde_json::Error| {
            Error::invalid(format!("invalid JSON: {cause}")).at(file, Some(cause.line()))
        };
        let objects: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
        return from_records(objects.into_iter().map(|object| record(object.get())), names);
    }
    let spread_out =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    match spread_out {
        Ok(objects) => from_records(objects.into_iter().map(|object| record(object.get())), names),
        // Line by line, a broken row costs only itself.
        Err(_) => from_records(text.lines().filter(|line| !line.trim().is_empty()).map(record), names),
    }
}

pub(super) fn from_records(records: impl Iterator<Item = Result<Record>>, names: &[String]) -> Result<Table> {
    let (mut table, mut columns) = (Table::new(names), BTreeSet::new());
    for record in records.filter(|record| {
        record.as_ref().map_or(true, |cells| cells.iter().any(|(_, cell)| !cell.trim().is_empty()))
    }) {
        let cells = record.and_then(|record| {
            columns.extend(record.iter().map(|(name, _)| name.clone()));
            let cell = |name: &String| {
                record.iter().find(|(column, _)| same_column(column, name)).map(|(_, cell)| cell.clone())
            };
            names
                .iter()
                .map(|name| {
                    cell(name).ok_or_else(|| Error::invalid(format!("the row has no {}", quoted(name))))
                })
                .collect::<Result<Vec<_>>>()
        });
        match cells {
            Ok(cells) => table.push(cells.iter().map(String::as_str)),
            Err(error) => table.push_fault(error),
        }
    }
    match names
        .iter()
        .find(|name| !columns.is_empty() && !columns.iter().any(|column| same_column(column, name)))
    {
        Some(name) => Err(no_such_column(name, &columns.iter().map(String::as_str).collect::<Vec<_>>())),
        None => Ok(table),
    }
}
