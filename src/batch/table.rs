//! The cells that a batch uses, packed so that memory hardly grows with the rows.

use std::collections::BTreeMap;
use std::path::Path;

use crate::error::{Error, Result, did_you_mean, quoted};
use crate::keys::ROW_NUMBER;
use crate::scene::{Cell, Columns, same_column};

/// What is asked of a source of rows.
#[derive(Clone, Copy)]
pub(super) struct Layout<'a> {
    pub columns: &'a Columns,
    pub keep_empty: bool,
    /// For messages.
    pub file: Option<&'a Path>,
}

pub(super) struct Table {
    columns: Columns,
    /// For each column that the rows lack, the error of a row that needs it.
    lacking: Vec<Option<Error>>,
    text: String,
    /// Where each cell ends in `text`, row after row.
    ends: Vec<usize>,
    is_absent: Vec<bool>,
    rows: usize,
    faults: BTreeMap<usize, Error>,
}

impl Table {
    pub fn new(columns: &Columns) -> Self {
        Self {
            columns: columns.clone(),
            lacking: vec![None; columns.names().len()],
            text: String::new(),
            ends: Vec::new(),
            is_absent: Vec::new(),
            rows: 0,
            faults: BTreeMap::new(),
        }
    }

    /// An empty table, and the place of each of its columns in `header`.
    pub fn under_header(columns: &Columns, header: &[&str]) -> Result<(Self, Vec<Option<usize>>)> {
        let place = |name: &str| {
            let mut places = (0..header.len()).filter(|&place| same_column(header[place], name));
            match (places.next(), places.next()) {
                (place, None) => Ok(place),
                _ => Err(Error::invalid(format!("two columns are named {}", quoted(name)))),
            }
        };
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
        self.columns.required().find_map(lack).map_or(Ok(()), Err)?;
        // Each layer may be left out, but rows that name nothing at all would all be drawn alike.
        let layers: Vec<_> = self.columns.layers().collect();
        match present.first().filter(|_| !layers.is_empty() && self.lacking.iter().all(Option::is_some)) {
            Some(first) => {
                Err(Error::unknown("layer", first, &layers).adding(", and no other column names one"))
            }
            None => Ok(()),
        }
    }

    /// Takes a cell for each column, in order. Those that are not given are empty.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = Option<&'a str>>) {
        for cell in cells.into_iter().chain(std::iter::repeat(Some(""))).take(self.lacking.len()) {
            self.text.push_str(cell.unwrap_or_default());
            self.ends.push(self.text.len());
            self.is_absent.push(cell.is_none());
        }
        self.rows += 1;
    }

    /// A row that cannot be read still has its number.
    pub fn push_fault(&mut self, error: Error) {
        self.faults.insert(self.rows, error);
        self.push([]);
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn has(&self, name: &str) -> bool {
        self.columns.position(name).is_some_and(|column| self.lacking[column].is_none())
    }

    /// Fails if the row could not be read.
    pub fn check_row(&self, row: usize) -> Result<()> {
        self.faults.get(&row).cloned().map_or(Ok(()), Err)
    }

    pub fn cell(&self, row: usize, name: &str) -> Cell {
        if name == ROW_NUMBER {
            return Cell::Text((row + 1).to_string());
        }
        let Some(column) = self.columns.position(name) else { return Cell::Absent };
        let index = row * self.lacking.len() + column;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        match &self.lacking[column] {
            Some(error) => Cell::NoColumn(error.clone()),
            None if self.is_absent[index] => Cell::Absent,
            None => Cell::Text(self.text[start..self.ends[index]].to_owned()),
        }
    }
}

fn no_such_column(name: &str, columns: &[&str]) -> Error {
    let named = || columns.iter().map(|column| column.trim()).filter(|column| !column.is_empty());
    let listed: Vec<_> = named().take(40).map(quoted).collect();
    let hint = did_you_mean(name, named());
    let columns = if listed.is_empty() {
        "There are no columns".into()
    } else {
        format!("The columns are {}", listed.join(", "))
    };
    Error::invalid(format!("no column is named {}{hint} {columns}", quoted(name)))
}
