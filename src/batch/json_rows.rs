//! Rows as a JSON array of objects, or as one object a line.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde_json::value::RawValue;

use super::table::Table;
use crate::error::{Error, Result};
use crate::scene::{Columns, same_column};

pub(super) type Record = Vec<(String, String)>;

pub(super) fn read(text: &str, file: Option<&Path>, columns: &Columns) -> Result<Table> {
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
        return from_records(objects.into_iter().map(|object| record(object.get())), columns);
    }
    let spread_out =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    match spread_out {
        Ok(objects) => from_records(objects.into_iter().map(|object| record(object.get())), columns),
        // Line by line, a broken row costs only itself.
        Err(_) => from_records(text.lines().filter(|line| !line.trim().is_empty()).map(record), columns),
    }
}

pub(super) fn from_records(
    records: impl Iterator<Item = Result<Record>>,
    columns: &Columns,
) -> Result<Table> {
    let (mut table, mut present) = (Table::new(columns), BTreeSet::new());
    for record in records {
        match record {
            Ok(record) if record.iter().all(|(_, cell)| cell.trim().is_empty()) => {}
            Ok(record) => {
                let cell = |name| record.iter().find(|(column, _)| same_column(column, name));
                table.push(columns.names().map(|name| cell(name).map(|(_, cell)| cell.as_str())));
                present.extend(record.into_iter().map(|(name, _)| name));
            }
            Err(error) => table.push_fault(error),
        }
    }
    if !present.is_empty() {
        table.check_columns(&present.iter().map(String::as_str).collect::<Vec<_>>())?;
    }
    Ok(table)
}
