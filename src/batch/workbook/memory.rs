//! What reading one workbook may take, and its refusals.

use std::fmt::Display;

use crate::error::{Error, Result, quoted};
use crate::limits::{Limit, Limits};

/// For .xls and .ods, calamine holds every place up to the last cell, filled or not, in several copies.
pub(super) const BYTES_PER_PLACE: u64 = 256;

/// A cell's text is held by calamine, by the sheet and by the table.
pub(super) const COPIES_OF_TEXT: u64 = 4;

pub(super) struct Memory {
    limit: Limit,
    taken: u64,
}

impl Memory {
    pub fn new(limits: &Limits) -> Self {
        Self { limit: limits.memory, taken: 0 }
    }

    pub fn take(&mut self, bytes: u64, what: impl FnOnce() -> String) -> Result<()> {
        self.taken = self.taken.saturating_add(bytes);
        self.limit.check(self.taken as f64, what)
    }

    pub fn take_text(&mut self, bytes: u64) -> Result<()> {
        self.take(bytes.saturating_mul(COPIES_OF_TEXT), || "the text of the workbook's cells".into())
    }

    /// For a sheet that is held whole.
    pub fn take_places(&mut self, places: u64) -> Result<()> {
        self.take(places.saturating_mul(BYTES_PER_PLACE), || format!("a sheet that spans {places} cells"))
            .map_err(|error| error.adding(". Delete any stray cell far from the rows, or save it as .xlsx"))
    }

    pub fn left(&self) -> u64 {
        self.limit.most.saturating_sub(self.taken)
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("the workbook is damaged: {}", quoted(&cause.to_string())))
}

pub(super) fn protected() -> Error {
    Error::invalid("the workbook is protected by a password. Save a copy without one")
}
