//! CSS's `saturate()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use super::grayscale::GRAY;
use crate::error::Result;

filter! {
    /// Moves each colour away from its grey, or towards it.
    "saturate" {
        /// The factor. 0 gives grey, and 1 changes nothing.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::towards(GRAY, 1.0 - self.amount)))
    }
}
