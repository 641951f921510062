//! .xlsx, whose cells are read one at a time, so that empty space costs nothing.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::cell;
use super::memory::{Memory, damaged};
use super::sheet::Sheet;
use crate::error::Result;

pub(super) fn open(bytes: &[u8]) -> Result<Xlsx<Cursor<&[u8]>>> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

pub(super) fn read_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    sheet: &mut Sheet,
    memory: &mut Memory,
) -> Result<()> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(read) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let text = match read.value {
            // Libraries write formulas, but only a spreadsheet program works them out.
            DataRef::Empty if read.formula.is_some() => {
                Err("a formula with no result. Open the workbook in a spreadsheet program, and save it"
                    .into())
            }
            value => cell::text(&value.into()),
        };
        sheet.add(read.pos, text, memory)?;
    }
    Ok(())
}
