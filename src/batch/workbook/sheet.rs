//! One sheet's filled cells, and the rows under its header.

use super::cell::Text;
use super::memory::Memory;
use crate::batch::table::{Table, TableRequest};
use crate::error::{Error, Result, nearest, quoted};
use crate::scene::{Columns, same_column};

/// How many rows are tried for the one most like a header, if none is.
const NEAR_THE_TOP: usize = 20;

/// Rows and columns count from 0.
struct Filled {
    row: u32,
    column: u32,
    text: Text,
}

pub(super) struct Sheet {
    name: String,
    cells: Vec<Filled>,
}

impl Sheet {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), cells: Vec::new() }
    }

    pub fn add(&mut self, (row, column): (u32, u32), text: Text, memory: &mut Memory) -> Result<()> {
        let (Ok(held) | Err(held)) = &text;
        memory.take_text(held.len() as u64)?;
        if !held.trim().is_empty() {
            self.cells.push(Filled { row, column, text });
        }
        Ok(())
    }

    pub fn sort(&mut self) {
        self.cells.sort_by_key(|cell| (cell.row, cell.column));
    }

    fn rows(&self) -> impl Iterator<Item = &[Filled]> {
        self.cells.chunk_by(|a, b| a.row == b.row)
    }

    fn header(&self, columns: &Columns) -> Option<&[Filled]> {
        self.rows().find(|row| columns.is_header(|name| has(row, name)))
    }

    pub fn has_header(&self, columns: &Columns) -> bool {
        self.header(columns).is_some()
    }

    /// How near it comes to having a header.
    pub fn likeness(&self, columns: &Columns) -> Option<impl Ord> {
        self.rows().take(NEAR_THE_TOP).map(|row| likeness(row, columns)).max()
    }

    pub fn table(&self, request: TableRequest<'_>, memory: &mut Memory) -> Result<Table> {
        let in_sheet = |error: Error| error.adding(&format!(" (in the sheet {})", quoted(&self.name)));
        let likeliest = || {
            let near_top = self.rows().take(NEAR_THE_TOP);
            near_top.min_by_key(|row| std::cmp::Reverse(likeness(row, request.columns)))
        };
        let header = self.header(request.columns).or_else(likeliest);
        let header = header.ok_or_else(|| in_sheet(Error::invalid("there are no rows to draw")))?;
        let (mut table, places) = Table::under_header(request.columns, &names(header)).map_err(in_sheet)?;
        // A note under no heading makes no row.
        let has_heading = |cell: &Filled| find(header, cell.column).is_some();
        let mut above = header[0].row;
        for row in self.rows().filter(|row| row[0].row > header[0].row && row.iter().any(has_heading)) {
            let empty_rows = if request.keep_empty { row[0].row - above - 1 } else { 0 };
            let room = (u64::from(empty_rows) + 1) * (places.len() as u64 + 1) * 256;
            memory.take(room, || format!("a sheet of {} rows", u64::from(row[0].row) + 1))?;
            (0..empty_rows).for_each(|_| table.push([]));
            above = row[0].row;
            let cells =
                places.iter().map(|place| match place.and_then(|place| find(row, header[place].column)) {
                    None => Ok(Some("")),
                    Some(Filled { text: Ok(text), .. }) => Ok(Some(text.as_str())),
                    Some(cell @ Filled { text: Err(fault), .. }) => {
                        let message =
                            format!("the cell {} of {} holds {fault}", cell.address(), quoted(&self.name));
                        Err(Error::invalid(message).at(request.file, None))
                    }
                });
            match cells.collect::<Result<Vec<_>>>() {
                Ok(cells) => table.push(cells),
                Err(error) => table.push_fault(error),
            }
        }
        Ok(table)
    }
}

impl Filled {
    /// Such as `AB12`.
    fn address(&self) -> String {
        let numbers = std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let letters: Vec<_> = numbers.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        format!("{}{}", String::from_iter(letters.iter().rev()), u64::from(self.row) + 1)
    }
}

fn find(row: &[Filled], column: u32) -> Option<&Filled> {
    row.binary_search_by_key(&column, |cell| cell.column).ok().map(|index| &row[index])
}

fn names(row: &[Filled]) -> Vec<&str> {
    row.iter().map(|cell| cell.text.as_deref().unwrap_or_default()).collect()
}

fn has(row: &[Filled], name: &str) -> bool {
    row.iter().any(|cell| cell.text.as_ref().is_ok_and(|text| same_column(text, name)))
}

/// The names that it holds, then those that it may misspell, and then whether it is more than a title.
fn likeness(row: &[Filled], columns: &Columns) -> (usize, usize, bool) {
    let cells = names(&row[..row.len().min(100)]);
    let misspelt = columns.names().filter(|name| !nearest(name, cells.iter().copied()).is_empty());
    (columns.names().filter(|name| has(row, name)).count(), misspelt.count(), row.len() > 1)
}
