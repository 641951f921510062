//! The cells that a batch uses, packed so that memory hardly grows with the rows.

use std::collections::BTreeMap;

use crate::error::{Error, did_you_mean, quoted};
use crate::scene::{ROW_NUMBER, same_column};

pub(super) struct Table {
    names: Vec<String>,
    text: String,
    /// Where each cell ends in `text`, row after row.
    ends: Vec<usize>,
    rows: usize,
    faults: BTreeMap<usize, Error>,
}

impl Table {
    pub fn new(names: &[String]) -> Self {
        Self {
            names: names.to_vec(),
            text: String::new(),
            ends: Vec::new(),
            rows: 0,
            faults: BTreeMap::new(),
        }
    }

    /// Takes a cell for each name, in order.
    pub fn push<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        for cell in cells.into_iter().chain(std::iter::repeat("")).take(self.names.len()) {
            self.text.push_str(cell);
            self.ends.push(self.text.len());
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

    pub fn fault(&self, row: usize) -> Option<&Error> {
        self.faults.get(&row)
    }

    pub fn cell(&self, row: usize, name: &str) -> Option<String> {
        if name == ROW_NUMBER {
            return Some((row + 1).to_string());
        }
        let index = row * self.names.len() + self.names.iter().position(|known| same_column(known, name))?;
        Some(
            self.text[index.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[index]]
                .to_owned(),
        )
    }
}

pub(super) fn no_such_column(name: &str, columns: &[&str]) -> Error {
    let listed: Vec<_> = columns.iter().take(40).map(|column| quoted(column.trim())).collect();
    let hint = did_you_mean(name, columns.iter().map(|column| column.trim()));
    let columns = if listed.is_empty() {
        "There are no columns".into()
    } else {
        format!("The columns are {}", listed.join(", "))
    };
    Error::invalid(format!("no column is named {}{hint} {columns}", quoted(name)))
}
