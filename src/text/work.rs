//! Counting the work of laying text out against the scene's budget.

use std::cell::{Cell, OnceCell};

use crate::budget::Budget;
use crate::error::{Error, Result};

/// A counter that spares the searches from returning errors. They add their steps here, and give up once the
/// budget is spent. [`Work::finish`] then returns the error, and their result is thrown away.
pub(super) struct Work<'a> {
    budget: &'a Budget,
    /// The work that has been counted and not yet charged to the budget.
    unpaid: Cell<f64>,
    /// The budget's first refusal.
    refusal: OnceCell<Error>,
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, unpaid: Cell::new(0.0), refusal: OnceCell::new() }
    }

    pub fn add(&self, nanoseconds: f64) {
        self.unpaid.set(self.unpaid.get() + nanoseconds);
    }

    /// Returns whether the budget has refused, after charging it for any large amount of unpaid work.
    pub fn is_spent(&self) -> bool {
        /// Charging the budget takes a lock, so smaller amounts wait.
        const MIN_PAYMENT: f64 = 100_000.0;
        if self.unpaid.get() >= MIN_PAYMENT {
            self.pay();
        }
        self.refusal.get().is_some()
    }

    fn pay(&self) {
        if let Err(error) = self.budget.meter(self.unpaid.take(), "fitting this scene's text") {
            self.refusal.get_or_init(|| error);
        }
    }

    /// Charges the rest of the work, and returns the refusal if there was one.
    pub fn finish(self) -> Result<()> {
        self.pay();
        self.refusal.into_inner().map_or(Ok(()), Err)
    }
}
