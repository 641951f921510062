//! Rows that each name their own cells: JSON objects, and values in memory.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::value::RawValue;

use super::table::{Layout, Table};
use crate::error::{Error, Result};
use crate::scene::{Template, same_column};

pub(super) type Record = Vec<(String, String)>;

/// Null is empty, and a list of plain values has commas between them. `number` spells a number's digits.
pub(super) fn cell(value: &RawValue, number: fn(&str) -> String) -> String {
    let json = value.get();
    if let Ok(text) = serde_json::from_str::<Option<String>>(json) {
        return text.unwrap_or_default();
    }
    match serde_json::from_str::<Vec<&RawValue>>(json) {
        Ok(items) if !items.iter().any(|item| item.get().starts_with(['[', '{'])) => {
            let items = items.into_iter().map(|item| cell(item, number));
            items.filter(|item| !item.is_empty()).collect::<Vec<_>>().join(", ")
        }
        _ => number(json),
    }
}

pub(super) fn serialized(row: &impl Serialize) -> Result<Record> {
    let invalid = |cause| Error::invalid(format!("a row must be a struct or a map: {cause}"));
    let json = serde_json::to_string(row).map_err(invalid)?;
    let cells: BTreeMap<String, &RawValue> = serde_json::from_str(&json).map_err(invalid)?;
    // Nobody typed the ".0" of a whole float.
    let number = |digits: &str| digits.strip_suffix(".0").unwrap_or(digits).to_owned();
    Ok(cells.into_iter().map(|(name, value)| (name, cell(value, number))).collect())
}

pub(super) fn table(records: impl Iterator<Item = Result<Record>>, layout: Layout<'_>) -> Result<Table> {
    let (mut table, mut present) = (Table::new(layout.columns), BTreeSet::new());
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
            table.push(layout.columns.names().map(|name| cell(name).map(|(_, cell)| cell.as_str())));
        } else if layout.keep_empty {
            table.push([]);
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
