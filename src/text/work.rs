//! Counting the work of laying text out against the scene's budget.

use std::cell::{Cell, OnceCell};

use crate::budget::Budget;
use crate::error::{Error, Result};

/// In about nanoseconds: measuring one line, and placing one cluster, straight or on a curve.
pub(super) const LINE_WIDTH: f64 = 20.0;
pub(super) const STRAIGHT_CLUSTER: f64 = 50.0;
pub(super) const MAPPED_CLUSTER: f64 = 250.0;
/// Bending the box of a joined script's cluster to measure it, and bending its glyphs to draw it.
pub(super) const BENT_BOX: f64 = 1_500.0;
pub(super) const BENT_GLYPHS: f64 = 60_000.0;

/// Searches count their steps here and give up once it is spent. What they then return is thrown away.
pub(super) struct Work<'a> {
    budget: &'a Budget,
    unpaid: Cell<f64>,
    refusal: OnceCell<Error>,
}

impl<'a> Work<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, unpaid: Cell::new(0.0), refusal: OnceCell::new() }
    }

    pub fn add(&self, nanoseconds: f64) {
        self.unpaid.set(self.unpaid.get() + nanoseconds);
    }

    pub fn is_spent(&self) -> bool {
        // Paying takes a lock.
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

    pub fn finish(self) -> Result<()> {
        self.pay();
        self.refusal.into_inner().map_or(Ok(()), Err)
    }
}
