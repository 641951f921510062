//! Counting the memory that reading one workbook will take, and the errors that every format shares.

use std::fmt::Display;

use crate::error::{Error, Result, quoted};
use crate::limits::{Limit, Limits};

/// For .xls and .ods, calamine holds every place up to the last cell, filled or not, in several copies.
/// This many bytes are counted for each place.
pub(super) const BYTES_PER_PLACE: u64 = 256;

/// A cell's text is held by calamine, by the sheet and by the table, whose buffer doubles as it grows.
pub(super) const COPIES_OF_TEXT: u64 = 4;

/// A running total of bytes, which is held against the limit `memory` before they are allocated.
pub(super) struct MemoryMeter {
    limit: Limit,
    charged: u64,
}

impl MemoryMeter {
    pub fn new(limits: &Limits) -> Self {
        Self { limit: limits.memory, charged: 0 }
    }

    /// Adds to the total, and fails if the total is past the limit. `what` names the cause in that error.
    pub fn charge(&mut self, bytes: u64, what: impl FnOnce() -> String) -> Result<()> {
        self.charged = self.charged.saturating_add(bytes);
        self.limit.check(self.charged as f64, what)
    }

    /// Charges for every copy of this many bytes of cells' text.
    pub fn charge_text(&mut self, bytes: u64) -> Result<()> {
        self.charge(bytes.saturating_mul(COPIES_OF_TEXT), || "the text of the workbook's cells".into())
    }

    /// Charges for a sheet that calamine holds as a full grid of this many places.
    pub fn charge_places(&mut self, places: u64) -> Result<()> {
        self.charge(places.saturating_mul(BYTES_PER_PLACE), || format!("a sheet that spans {places} cells"))
            .map_err(|error| error.adding(". Delete any stray cell far from the rows, or save it as .xlsx"))
    }

    /// Returns how many more bytes may be charged.
    pub fn left(&self) -> u64 {
        self.limit.max.saturating_sub(self.charged)
    }
}

pub(super) fn damaged(cause: impl Display) -> Error {
    Error::invalid(format!("the workbook is damaged: {}", quoted(&cause.to_string())))
}

pub(super) fn protected() -> Error {
    Error::invalid("the workbook is protected by a password. Save a copy without one")
}
