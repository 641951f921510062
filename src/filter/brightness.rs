//! CSS's `brightness()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

filter! {
    /// Multiplies red, green and blue.
    "brightness" {
        /// The factor. 0 gives black, and 1 changes nothing.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::line(self.amount, 0.0)))
    }
}
