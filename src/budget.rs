//! What one scene has used of the limits `work` and `memory`.
//!
//! Most work is drawing, which is estimated from the display list before any of it is done. The rest (reading
//! files, fitting text, uniting and tracing outlines) shows its cost only on the way, and is metered step by
//! step. That may take only a part of the limit, so that a refusal is never long in coming.
//!
//! Costs are worked out from the scene and never from a clock, so every machine gives the same answer.

use std::ops::Add;
use std::sync::{Arc, Mutex};

use crate::cache::lock;
use crate::error::Result;
use crate::limits::Limits;

/// Metered work may take one part in this many.
const METERED_PARTS: f64 = 16.0;

/// Work in about nanoseconds, and memory in bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    pub work: f64,
    /// Held until the layer is finished.
    pub kept: f64,
    /// Held only for a moment, on top of that.
    pub passing: f64,
}

impl Cost {
    pub const fn new(work: f64, kept: f64, passing: f64) -> Self {
        Self { work, kept, passing }
    }

    pub fn times(self, count: f64) -> Self {
        Self::new(self.work * count, self.kept * count, self.passing * count)
    }

    pub fn peak(self) -> f64 {
        self.kept + self.passing
    }

    /// The same work, once all its memory has been given back.
    pub fn finished(self) -> Self {
        Self::new(self.work, 0.0, self.peak())
    }
}

/// One after the other.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.work + other.work, self.kept + other.kept, self.passing.max(other.passing))
    }
}

/// Clones share one account.
#[derive(Clone)]
pub(crate) struct Budget(Arc<Account>);

struct Account {
    limits: Limits,
    metered: Mutex<f64>,
}

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self(Arc::new(Account { limits, metered: Mutex::default() }))
    }

    pub fn limits(&self) -> &Limits {
        &self.0.limits
    }

    /// Pays for a step before it is taken. `what` says what the step is, as in "fitting the text".
    pub fn meter(&self, work: f64, what: &str) -> Result<()> {
        let mut metered = lock(&self.0.metered);
        *metered += work;
        self.limits().work.check(*metered * METERED_PARTS, || format!("the work of {what}"))
    }

    /// Refuses a drawing that would take more than is left.
    pub fn admit(&self, drawing: Cost) -> Result<()> {
        let (limits, work) = (self.limits(), drawing.work + *lock(&self.0.metered));
        // A spare buffer that is taken may be larger than it need be, while others take its place.
        let bytes = drawing.peak() + 2.0 * limits.spare_bytes() as f64;
        let scene =
            || format!("this scene, which needs about {bytes:.0} bytes of memory and {work:.0} of work,");
        limits.memory.check(bytes, scene).and_then(|()| limits.work.check(work, scene))
    }
}
