//! CSS's `contrast()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

filter! {
    /// Moves each channel away from mid grey, or towards it.
    "contrast" {
        /// The factor. 0 gives grey, and 1 changes nothing.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::line(self.amount, (1.0 - self.amount) / 2.0)))
    }
}
