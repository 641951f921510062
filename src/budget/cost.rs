//! An amount of work and memory.

use std::ops::{Add, AddAssign, Mul};

/// What a step takes. In the table of rates, it is what the step takes for one pixel, edge or other unit.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// The step takes this many nanoseconds of one core.
    pub work: f64,
    /// The step needs this much working memory, and frees it when it ends. Planes and canvases count themselves.
    pub bytes: f64,
}

impl Cost {
    /// Returns the cost of a step that needs no working memory.
    pub const fn time(nanoseconds: f64) -> Self {
        Self { work: nanoseconds, bytes: 0.0 }
    }

    /// Returns the cost of working memory alone.
    pub const fn memory(bytes: f64) -> Self {
        Self { work: 0.0, bytes }
    }

    pub const fn with_bytes(self, bytes: f64) -> Self {
        Self { bytes, ..self }
    }

    /// Returns the cost of this step and then `next`, which starts once this one has freed its memory.
    pub fn then(self, next: Self) -> Self {
        Self { work: self.work + next.work, bytes: self.bytes.max(next.bytes) }
    }
}

/// A number is so many nanoseconds.
impl From<f64> for Cost {
    fn from(nanoseconds: f64) -> Self {
        Self::time(nanoseconds)
    }
}

/// The sum is the cost of two steps that hold their memory at the same time.
impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { work: self.work + other.work, bytes: self.bytes + other.bytes }
    }
}

impl AddAssign for Cost {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Mul<f64> for Cost {
    type Output = Self;

    fn mul(self, units: f64) -> Self {
        Self { work: self.work * units, bytes: self.bytes * units }
    }
}

impl Mul<usize> for Cost {
    type Output = Self;

    fn mul(self, units: usize) -> Self {
        self * units as f64
    }
}
