//! The share of a table's rows that one process draws.

use crate::error::{Error, Result};

/// Shard `number` of `count` takes the rows `number`, `number + count` and so on. Shards and rows both count
/// from 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn check(self) -> Result<()> {
        let Self { number, count } = self;
        if !(1..=count).contains(&number) {
            return Err(Error::invalid(format!(
                "there is no shard {number} of {count}; shards count from 1"
            )));
        }
        Ok(())
    }

    pub fn is_whole(self) -> bool {
        self.count == 1
    }

    /// Returns how many rows the shard takes from a table of `table_rows`.
    pub fn len(self, table_rows: usize) -> usize {
        (self.number - 1..table_rows).step_by(self.count).len()
    }

    /// Returns the row that the shard takes after `earlier` other rows.
    pub fn row(self, earlier: usize) -> usize {
        self.number + earlier * self.count
    }

    pub fn takes(self, row: usize) -> bool {
        row % self.count == self.number % self.count
    }
}
