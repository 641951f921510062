//! Reading rows that each name their own cells: JSON objects, and values in memory.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::value::RawValue;

use super::table::{Table, TableRequest};
use crate::error::{Error, Result};
use crate::scene::{Template, same_column};

/// One row, as pairs of a column's name and the cell's text.
pub(super) type Record = Vec<(String, String)>;

/// Turns a JSON value into a cell's text. Null is empty, and a list of plain values has commas between them.
/// `spell` gets the JSON of any other value that is no string, such as a number.
pub(super) fn cell_text(value: &RawValue, spell: fn(&str) -> String) -> String {
    let json = value.get();
    if let Ok(text) = serde_json::from_str::<Option<String>>(json) {
        return text.unwrap_or_default();
    }
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(items) if !items.iter().any(|item| item.get().starts_with(['[', '{'])) => {
            let items = items.into_iter().map(|item| cell_text(item, spell));
            items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
        }
        _ => spell(json),
    }
}

/// Takes a program's struct or map as a row.
pub(super) fn serialized(row: &impl Serialize) -> Result<Record> {
    let invalid = |cause| Error::invalid(format!("a row must be a struct or a map: {cause}"));
    let json = serde_json::to_string(row).map_err(invalid)?;
    let cells: BTreeMap<String, &RawValue> = serde_json::from_str(&json).map_err(invalid)?;
    // Nobody typed the ".0" that a whole floating-point number is serialised with.
    let spell = |digits: &str| digits.strip_suffix(".0").unwrap_or(digits).to_owned();
    Ok(cells.into_iter().map(|(name, value)| (name, cell_text(value, spell))).collect())
}

/// Gathers records into a table, whose columns are the names that any record has. A record may lack some.
pub(super) fn table(
    records: impl Iterator<Item = Result<Record>>,
    request: TableRequest<'_>,
) -> Result<Table> {
    let mut table = Table::new(request.columns);
    let mut present = BTreeSet::new();
    for record in records {
        let record = match record {
            Ok(record) => record,
            Err(error) => {
                table.push_fault(error);
                continue;
            }
        };
        if record.iter().any(|(_, cell)| !cell.trim().is_empty()) {
            let cell = |name| record.iter().find(|(column, _)| same_column(column, name));
            table.push(request.columns.names().map(|name| cell(name).map(|(_, cell)| cell.as_str())));
        } else {
            request.add_empty_rows(&mut table, 1);
        }
        present.extend(record.into_iter().map(|(name, _)| name));
    }
    if !present.is_empty() {
        table.check_columns(&present.iter().map(String::as_str).collect::<Vec<_>>())?;
    }
    Ok(table)
}

impl Template {
    /// Gives each field of a struct, or each entry of a map, to the name that it has. `None` and NaN are
    /// blank, and a list of plain values has commas between them.
    ///
    /// ```
    /// #[derive(serde::Serialize)]
    /// struct Post { title: String, subtitle: Option<String> }
    ///
    /// let card = "layers = [{ text = '{{title}}' }, { text = '{{subtitle}}', when = '{{subtitle}}' }]";
    /// let post = Post { title: "Hello".into(), subtitle: None };
    /// let scene = glyphshade::Template::from_toml(card)?.set_row(&post)?.to_scene()?;
    /// # Ok::<(), glyphshade::Error>(())
    /// ```
    pub fn set_row(self, row: &impl Serialize) -> Result<Self> {
        Ok(serialized(row)?.into_iter().fold(self, |template, (name, cell)| template.set(&name, cell)))
    }
}
