//! Where a batch's rows come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use serde::Serialize;

use super::records::{self, Record};
use super::table::{Layout, Table};
use super::{delimited, encodings, json_rows};
use crate::error::{Error, Result};
use crate::files;
use crate::limits::Limits;
use crate::scene::Columns;

/// How a zip archive starts, and how a compound file does.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

/// The rows of a batch: CSV, TSV, JSON Lines, a JSON array, a workbook, or values in memory.
///
/// The header is the first row that holds every name that the batch needs. Empty rows are skipped.
/// Workbooks (.xlsx, .xls and .ods) need the feature `workbooks`, and are unpacked only when the batch runs,
/// within its renderer's [`Limits`].
#[derive(Clone, Debug)]
pub struct Rows(Unread);

#[derive(Clone, Debug)]
struct Unread {
    source: Source,
    file: Option<PathBuf>,
    sheet: Option<String>,
    keep_empty: bool,
}

#[derive(Clone, Debug)]
enum Source {
    Text(String),
    Workbook(Arc<Vec<u8>>),
    Records(Vec<Result<Record>>),
}

impl Source {
    fn of(bytes: Vec<u8>, encoding: &'static Encoding) -> Result<Self> {
        if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return Ok(Self::Workbook(bytes.into()));
        }
        encodings::decode(&bytes, encoding).map(Self::Text)
    }
}

impl Rows {
    fn new(source: Source) -> Self {
        Self(Unread { source, file: None, sheet: None, keep_empty: false })
    }

    /// Reads a workbook, or a text file that is UTF-8 or what its byte-order mark says.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_encoded(path, "utf-8")
    }

    /// As [`open`](Self::open), with text in a named encoding, such as `"gb18030"`, `"shift_jis"` or `"cp1252"`.
    pub fn open_encoded(path: impl AsRef<Path>, encoding: &str) -> Result<Self> {
        let (path, encoding) = (path.as_ref(), encodings::named(encoding)?);
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let source = match Source::of(files::read(path, Limits::new().file_bytes)?, encoding) {
            Ok(Source::Text(_)) | Err(_)
                if ["xlsx", "xlsm", "xls", "ods"].iter().any(|known| extension == *known) =>
            {
                Err(Error::invalid("this is no workbook, or is damaged. If it is text, name it .csv"))
            }
            source => source,
        };
        Ok(Self(Unread {
            file: Some(path.into()),
            ..Self::new(source.map_err(|error| error.at(Some(path), None))?).0
        }))
    }

    /// Takes the bytes of any file that [`open`](Self::open) reads.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Source::of(bytes.into(), UTF_8).map(Self::new)
    }

    /// Takes the text of a file.
    pub fn from_text(text: &str) -> Self {
        Self::new(Source::Text(text.trim_start_matches('\u{feff}').into()))
    }

    /// Takes each row as pairs of a column's name and its cell.
    pub fn from_records<Name: Into<String>, Cell: Into<String>>(
        rows: impl IntoIterator<Item = impl IntoIterator<Item = (Name, Cell)>>,
    ) -> Self {
        let rows = rows
            .into_iter()
            .map(|row| row.into_iter().map(|(name, cell)| (name.into(), cell.into())).collect());
        Self::new(Source::Records(rows.map(Ok).collect()))
    }

    /// Takes each row as a struct or a map, as [`Template::set_row`](crate::Template::set_row) does. A value
    /// that is neither fails its own row.
    pub fn from_serialize(rows: impl IntoIterator<Item = impl Serialize>) -> Self {
        Self::new(Source::Records(rows.into_iter().map(|row| records::serialized(&row)).collect()))
    }

    /// The workbook's sheet to read. Without one, it is the first visible sheet that has the columns.
    #[must_use]
    pub fn sheet(self, name: impl Into<String>) -> Self {
        Self(Unread { sheet: Some(name.into()), ..self.0 })
    }

    /// Draws empty rows too, so that an animation's frames keep time.
    #[must_use]
    pub fn keep_empty(self, keep_empty: bool) -> Self {
        Self(Unread { keep_empty, ..self.0 })
    }

    pub(super) fn file(&self) -> Option<&Path> {
        self.0.file.as_deref()
    }

    pub(super) fn table(&self, columns: &Columns, limits: &Limits) -> Result<Table> {
        let layout = Layout { columns, keep_empty: self.0.keep_empty, file: self.file() };
        let table = match &self.0.source {
            Source::Workbook(bytes) => read_workbook(bytes, self.0.sheet.as_deref(), layout, limits),
            _ if self.0.sheet.is_some() => Err(Error::invalid("a sheet is named, but this is no workbook")),
            Source::Records(records) => records::table(records.iter().cloned(), layout),
            Source::Text(text) if json_rows::is_json(text) => json_rows::read(text, layout),
            Source::Text(text) => delimited::read(text, layout),
        };
        table
            .and_then(|table| {
                if table.len() == 0 { Err(Error::invalid("there are no rows to draw")) } else { Ok(table) }
            })
            .map_err(|error| error.at(self.file(), None))
    }
}

#[cfg(feature = "workbooks")]
use super::workbook::read as read_workbook;

#[cfg(not(feature = "workbooks"))]
fn read_workbook(_: &[u8], _: Option<&str>, _: Layout<'_>, _: &Limits) -> Result<Table> {
    Err(Error::invalid(
        "a workbook needs the \"workbooks\" feature. Turn it on, or save the sheet as UTF-8 CSV",
    )
    .lacking(crate::error::Missing::Feature("workbooks")))
}
