//! The table: the cells that a batch uses, packed into one string so that memory hardly grows with the rows.
//!
//! Rows and columns count from 0 here. The columns are the template's names, in the template's order.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use super::headings::misspellings;
use super::outcome::LeftOut;
use crate::error::{Error, Result, did_you_mean, quoted};
use crate::keys::ROW_NUMBER;
use crate::scene::{Cell, Columns, Datum, FormattedCell, same_column};
use crate::warning::{Warning, WarningKind};

/// If no row holds the template's names, this many rows from the top are tried for the one most like a header.
pub(super) const HEADER_CANDIDATES: usize = 20;

/// An error about a missing column lists at most this many of the columns that there are.
const MAX_LISTED_COLUMNS: usize = 40;

/// What a batch asks of a reader of rows.
#[derive(Clone, Copy)]
pub(super) struct TableRequest<'a> {
    pub columns: &'a Columns,
    pub keep_empty: bool,
    #[cfg_attr(not(feature = "workbooks"), expect(dead_code))]
    pub hidden_rows: bool,
    /// Errors name this file.
    pub file: Option<&'a Path>,
}

impl TableRequest<'_> {
    /// Adds rows with no text, if the batch keeps such rows.
    pub fn add_empty_rows(&self, table: &mut Table, count: usize) {
        if self.keep_empty {
            (0..count).for_each(|_| table.push([]));
        }
    }
}

pub(super) struct Table {
    columns: Columns,
    /// For each column that the rows lack, this holds the error of a row that needs the column.
    lacking: Vec<Option<Error>>,
    /// This holds the text of every cell, row after row, with nothing between the cells.
    text: String,
    /// For each cell, this holds the byte offset of its end in `text`.
    ends: Vec<usize>,
    /// For each cell, this tells whether the row lacks it altogether, as a JSON object may lack a key.
    is_absent: Vec<bool>,
    /// These are the indices, in order, of the cells whose text is the JSON of a list or an object.
    nested: Vec<usize>,
    /// A formatted cell's text is the words that it shows and then its value. For each such cell, in order, this
    /// holds its index in `ends` and the byte offset of its value in `text`.
    value_starts: Vec<(usize, usize)>,
    /// These are the cells whose words or value cannot be given, under their indices in `ends`.
    faulty_cells: BTreeMap<usize, FormattedCell>,
    rows: usize,
    /// For each row that could not be read, this holds the reason.
    faults: BTreeMap<usize, Error>,
    /// This holds what such rows may have meant: a row's index, and a cell for each column.
    guesses: Vec<(usize, Vec<String>)>,
    /// These warnings hold for every row.
    header_warnings: Vec<Warning>,
    row_warnings: BTreeMap<usize, Vec<Warning>>,
    pub left_out: LeftOut,
}

impl Table {
    pub fn new(columns: &Columns) -> Self {
        Self {
            columns: columns.clone(),
            lacking: vec![None; columns.names().len()],
            text: String::new(),
            ends: Vec::new(),
            is_absent: Vec::new(),
            nested: Vec::new(),
            value_starts: Vec::new(),
            faulty_cells: BTreeMap::new(),
            rows: 0,
            faults: BTreeMap::new(),
            guesses: Vec::new(),
            header_warnings: Vec::new(),
            row_warnings: BTreeMap::new(),
            left_out: LeftOut::default(),
        }
    }

    /// Returns a table of one row that lacks every column. `no_value` gives the error of a name that is needed.
    pub fn blank(columns: &Columns, no_value: impl Fn(&str) -> Error) -> Result<Self> {
        if let Some(name) = columns.required().next() {
            return Err(no_value(name));
        }
        let mut table = Self {
            lacking: columns.names().map(|name| Some(no_value(name))).collect(),
            ..Self::new(columns)
        };
        table.push([]);
        Ok(table)
    }

    /// Returns an empty table, and the index in `header` of each of its columns. An optional column may have none.
    pub fn under_header(columns: &Columns, header: &[&str]) -> Result<(Self, Vec<Option<usize>>)> {
        let place = |name: &str| {
            let mut places = (0..header.len()).filter(|&place| same_column(header[place], name));
            match (places.next(), places.next()) {
                (place, None) => Ok(place),
                _ => Err(Error::invalid(format!("two columns are named {}", quoted(name)))),
            }
        };
        let columns = &columns.among(header);
        let mut table = Self::new(columns);
        table.check_columns(header)?;
        Ok((table, columns.names().map(place).collect::<Result<_>>()?))
    }

    /// Refuses rows whose columns lack a required one, and notes the optional ones that they lack.
    pub fn check_columns(&mut self, present: &[&str]) -> Result<()> {
        let lack = |name: &str| {
            (!present.iter().any(|column| same_column(column, name))).then(|| no_such_column(name, present))
        };
        self.lacking = self.columns.names().map(lack).collect();
        if let Some(error) = self.columns.required().find_map(lack) {
            return Err(error);
        }
        let warning = |message| Warning::new(WarningKind::Rows, message);
        self.header_warnings = misspellings(&self.columns, present).into_iter().map(warning).collect();
        // Each layer may be left out, but rows that change nothing in the scene would all be drawn alike.
        let layers: Vec<_> = self.columns.layers().collect();
        let changes_scene = if self.columns.has_placeholders() {
            self.lacking.iter().any(Option::is_none)
        } else {
            present.iter().any(|heading| self.columns.is_address(heading))
        };
        match present.iter().find(|heading| !self.columns.reads(heading)).or(present.first()) {
            Some(heading) if !changes_scene && !layers.is_empty() => {
                let error = self.columns.unknown_key(heading);
                let error = error.unwrap_or_else(|| Error::unknown("layer", heading, &layers));
                Err(error.prefixed("no column names a layer: "))
            }
            _ => Ok(()),
        }
    }

    /// Iterates over the names of the columns that the rows have.
    pub fn present_columns(&self) -> impl Iterator<Item = &str> {
        self.columns.names().zip(&self.lacking).filter(|(_, lack)| lack.is_none()).map(|(name, _)| name)
    }

    /// Lets each row treat a column that no row has as a cell that it lacks itself.
    #[cfg(feature = "posts")]
    pub fn take_lacking_for_absent(&mut self) {
        self.lacking.fill(None);
    }

    /// Adds a row, with a cell for each column in order. `None` is an absent cell. If `cells` ends early, the
    /// remaining cells are empty.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = Option<&'a str>>) {
        for cell in cells.into_iter().chain(std::iter::repeat(Some(""))).take(self.lacking.len()) {
            self.text.push_str(cell.unwrap_or_default());
            self.ends.push(self.text.len());
            self.is_absent.push(cell.is_none());
        }
        self.rows += 1;
    }

    /// Works as [`push`](Self::push) does, for cells that may be lists or objects.
    pub fn push_data<'a>(&mut self, cells: impl IntoIterator<Item = Option<&'a Datum>>) {
        let first = self.ends.len();
        let mut texts = Vec::new();
        for (column, cell) in cells.into_iter().enumerate() {
            texts.push(cell.map(|cell| match cell {
                Datum::Text(text) => Cow::from(text),
                nested => {
                    self.nested.push(first + column);
                    serde_json::to_string(nested).expect("text, lists and objects always serialise").into()
                }
            }));
        }
        self.push(texts.iter().map(Option::as_deref));
    }

    /// Adds a row of a workbook, with a cell for each column in order.
    #[cfg(feature = "workbooks")]
    pub fn push_formatted(&mut self, cells: &[FormattedCell]) {
        for cell in cells {
            let index = self.ends.len();
            if let (Ok(shown), Ok(value)) = (&cell.shown, &cell.value) {
                self.text.push_str(shown);
                if shown != value {
                    self.value_starts.push((index, self.text.len()));
                    self.text.push_str(value);
                }
            } else {
                self.faulty_cells.insert(index, cell.clone());
            }
            self.ends.push(self.text.len());
            self.is_absent.push(false);
        }
        self.rows += 1;
    }

    /// Adds a row that cannot be read, so that the later rows keep their numbers.
    pub fn push_fault(&mut self, error: Error) {
        self.faults.insert(self.rows, error);
        self.push([]);
    }

    /// Notes that the last row may not have been read as it was meant.
    pub fn warn_of_last_row(&mut self, message: &str) {
        self.row_warnings.entry(self.rows - 1).or_default().push(Warning::new(WarningKind::Rows, message));
    }

    /// Returns the doubts about how a row was read.
    pub fn warnings(&self, row: usize) -> Vec<Warning> {
        self.header_warnings
            .iter()
            .chain(self.row_warnings.get(&row).into_iter().flatten())
            .cloned()
            .collect()
    }

    /// Notes cells that the last row, which could not be read, may have meant. A guess is never drawn. It keeps the
    /// batch from replacing a file that the row will need once it is mended.
    pub fn add_guess(&mut self, cells: Vec<String>) {
        self.guesses.push((self.rows - 1, cells));
    }

    /// Returns each guess as a function from a placeholder's name to its cell.
    pub fn guesses(&self) -> impl Iterator<Item = impl Fn(&str) -> Cell> {
        self.guesses.iter().map(move |(row, cells)| {
            move |name: &str| match (self.cell(*row, name), self.columns.position(name)) {
                (Cell::Text(_), Some(column)) if name != ROW_NUMBER => Cell::Text(cells[column].clone()),
                (cell, _) => cell,
            }
        })
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    /// Fails if the row could not be read.
    pub fn check_row(&self, row: usize) -> Result<()> {
        self.faults.get(&row).cloned().map_or(Ok(()), Err)
    }

    /// Returns what a row gives to a placeholder's name, which may also be `#`.
    pub fn cell(&self, row: usize, name: &str) -> Cell {
        if name == ROW_NUMBER {
            return Cell::Text((row + 1).to_string());
        }
        let Some(column) = self.columns.position(name) else { return Cell::Absent };
        let index = row * self.lacking.len() + column;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        if let Some(cell) = self.faulty_cells.get(&index) {
            return Cell::Formatted(cell.clone());
        }
        if let Ok(found) = self.value_starts.binary_search_by_key(&index, |&(index, _)| index) {
            let (shown, value) =
                self.text[start..self.ends[index]].split_at(self.value_starts[found].1 - start);
            return Cell::Formatted(FormattedCell { shown: Ok(shown.into()), value: Ok(value.into()) });
        }
        match &self.lacking[column] {
            Some(error) => Cell::NoColumn(error.clone()),
            None if self.is_absent[index] => Cell::Absent,
            None if self.nested.binary_search(&index).is_ok() => Cell::Nested(
                serde_json::from_str(&self.text[start..self.ends[index]])
                    .expect("`push_data` wrote this JSON"),
            ),
            None => Cell::Text(self.text[start..self.ends[index]].to_owned()),
        }
    }
}

fn no_such_column(name: &str, columns: &[&str]) -> Error {
    let named = || columns.iter().map(|column| column.trim()).filter(|column| !column.is_empty());
    let listed: Vec<_> = named().take(MAX_LISTED_COLUMNS).map(quoted).collect();
    let hint = did_you_mean(name, named());
    let columns = if listed.is_empty() {
        "There are no columns".into()
    } else {
        format!("The columns are {}", listed.join(", "))
    };
    Error::invalid(format!("no column is named {}{hint} {columns}", quoted(name)))
}
