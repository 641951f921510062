//! CSS's `invert()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

filter! {
    /// Makes a negative.
    "invert" {
        /// How far, from 0 to 1.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let amount = self.amount.min(1.0);
        Ok(Step::Color(ColorOp::line(1.0 - 2.0 * amount, amount)))
    }
}
