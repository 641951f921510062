//! CSS's `opacity()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

filter! {
    /// Multiplies the alpha.
    "opacity" {
        /// The factor, from 0 to 1.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::Opacity(self.amount.min(1.0) as f32)))
    }
}
