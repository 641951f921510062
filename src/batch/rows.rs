//! Where a batch's rows come from.

use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::json_rows::Record;
use super::table::Table;
use super::{delimited, json_rows};
use crate::error::{Error, Result, quoted};
use crate::files;
use crate::limits::Limits;
use crate::scene::Columns;

/// The rows of a batch: CSV, TSV, JSON Lines, a JSON array, or records in memory.
///
/// The header is the first row, under a comma, semicolon or tab, that holds every name that the batch
/// uses. Empty rows are skipped.
#[derive(Clone, Debug)]
pub struct Rows(Source);

#[derive(Clone, Debug)]
enum Source {
    Text(String, Option<PathBuf>),
    Records(Vec<Record>),
}

impl Rows {
    /// Reads a file that is UTF-8, or what its byte-order mark says.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_encoded(path, "utf-8")
    }

    /// Reads a file in a named encoding, such as `"gb18030"`, `"shift_jis"` or `"windows-1252"`.
    pub fn open_encoded(path: impl AsRef<Path>, encoding: &str) -> Result<Self> {
        let (path, examples) = (path.as_ref(), "gb18030, big5, shift_jis or windows-1252");
        let unknown = || {
            Error::invalid(format!(
                "unknown encoding {}. Use a name such as utf-8, {examples}",
                quoted(encoding)
            ))
        };
        let encoding = Encoding::for_label(encoding.as_bytes()).ok_or_else(unknown)?;
        if path.extension().is_some_and(|extension| {
            ["xlsx", "xls", "ods", "numbers"].iter().any(|known| extension.eq_ignore_ascii_case(known))
        }) {
            return Err(
                Error::invalid("a workbook cannot be read. Save its sheet as UTF-8 CSV").at(Some(path), None)
            );
        }
        let bytes = files::read(path, Limits::new().file_bytes)?;
        let text = files::decode(&bytes, encoding).filter(|text| encoding != UTF_8 || !text.contains('\0'));
        let advice = format!(
            "this is not {} text. Save it as UTF-8 CSV, or name its encoding with --encoding: {examples}, say",
            encoding.name()
        );
        text.map(|text| Self(Source::Text(text, Some(path.into()))))
            .ok_or_else(|| Error::invalid(advice).at(Some(path), None))
    }

    /// Takes the text of a file.
    pub fn from_text(text: &str) -> Self {
        Self(Source::Text(text.trim_start_matches('\u{feff}').into(), None))
    }

    /// Takes each row as pairs of a column's name and its cell.
    pub fn from_records<Name: Into<String>, Cell: Into<String>>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (Name, Cell)>>,
    ) -> Self {
        Self(Source::Records(
            rows.into_iter()
                .map(|row| row.into_iter().map(|(name, cell)| (name.into(), cell.into())).collect())
                .collect(),
        ))
    }

    pub(super) fn file(&self) -> Option<&Path> {
        if let Source::Text(_, file) = &self.0 { file.as_deref() } else { None }
    }

    pub(super) fn table(&self, columns: &Columns) -> Result<Table> {
        let (table, file) = match &self.0 {
            Source::Records(records) => {
                (json_rows::from_records(records.iter().cloned().map(Ok), columns), None)
            }
            Source::Text(text, file) => {
                // A title above a header may start with a bracket too.
                let is_json = text.trim_start().trim_start_matches('[').trim_start().starts_with(['{', ']']);
                (
                    if is_json { json_rows::read } else { delimited::read }(text, file.as_deref(), columns),
                    file.as_deref(),
                )
            }
        };
        table
            .and_then(|table| {
                if table.len() == 0 { Err(Error::invalid("there are no rows to draw")) } else { Ok(table) }
            })
            .map_err(|error| error.at(file, None))
    }
}
