//! Rows as a JSON array of objects, or as one object a line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::records::{self, Record};
use super::table::{Layout, Table};
use crate::error::{Error, Result};
use crate::keys::without_comments;

/// A title above a header may start with a bracket too, and a header with a `#`.
pub(super) fn is_json(text: &str) -> bool {
    let start =
        if text.trim_start().starts_with(['#', '/', '[']) { without_comments(text) } else { text.into() };
    let start = start.trim_start().trim_start_matches('[').trim_start();
    let is_object = start.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with(['"', '}']));
    let has_comment = text.trim_start().starts_with(['#', '/']);
    is_object || (!has_comment && start.starts_with(['{', ']']))
}

pub(super) fn read(text: &str, layout: Layout<'_>) -> Result<Table> {
    let text = &*without_comments(text);
    let line_of = |part: &str| text[..part.as_ptr().addr() - text.as_ptr().addr()].matches('\n').count() + 1;
    let record = |object: &str| -> Result<Record> {
        let invalid = |cause| {
            Error::invalid(format!("the row is not a JSON object: {cause}"))
                .at(layout.file, Some(line_of(object)))
        };
        let cells: BTreeMap<String, &RawValue> = serde_json::from_str(object).map_err(invalid)?;
        Ok(cells.into_iter().map(|(name, value)| (name, records::cell(value, str::to_owned))).collect())
    };
    if text.trim_start().starts_with('[') {
        let invalid = |cause: serde_json::Error| {
            Error::invalid(format!("invalid JSON: {cause}")).at(layout.file, Some(cause.line()))
        };
        let objects: Vec<&RawValue> = serde_json::from_str(text).map_err(invalid)?;
        return records::table(objects.into_iter().map(|object| record(object.get())), layout);
    }
    let spread_out =
        serde_json::Deserializer::from_str(text).into_iter().collect::<Result<Vec<&RawValue>, _>>();
    match spread_out {
        Ok(objects) => records::table(objects.into_iter().map(|object| record(object.get())), layout),
        // Line by line, a broken row costs only itself.
        Err(_) => records::table(text.lines().filter(|line| !line.trim().is_empty()).map(record), layout),
    }
}
