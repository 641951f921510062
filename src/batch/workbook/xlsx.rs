//! Reading .xlsx files. Their cells come one at a time, so empty space costs nothing, and each cell's text can be
//! charged as it arrives.

use std::io::Cursor;

use calamine::{DataRef, Reader, Xlsx};

use super::cell;
use super::memory::{MemoryMeter, damaged};
use super::sheet::Sheet;
use crate::error::Result;

pub(super) fn open(bytes: &[u8]) -> Result<Xlsx<Cursor<&[u8]>>> {
    Xlsx::new(Cursor::new(bytes)).map_err(damaged)
}

/// Adds every filled cell of the sheet `name` to `sheet`.
pub(super) fn read_cells(
    book: &mut Xlsx<Cursor<&[u8]>>,
    name: &str,
    sheet: &mut Sheet,
    memory: &mut MemoryMeter,
) -> Result<()> {
    let mut reader = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(found) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
        let text = match found.value {
            // Libraries write formulas, but only a spreadsheet program works them out.
            DataRef::Empty if found.formula.is_some() => {
                Err("a formula with no result. Open the workbook in a spreadsheet program, and save it"
                    .into())
            }
            value => cell::text(&value.into()),
        };
        sheet.add(found.pos, text, memory)?;
    }
    Ok(())
}
