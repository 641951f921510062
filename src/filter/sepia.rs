//! CSS's `sepia()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

/// CSS's Filter Effects give this matrix.
const SEPIA: [[f64; 3]; 3] = [[0.393, 0.769, 0.189], [0.349, 0.686, 0.168], [0.272, 0.534, 0.131]];

filter! {
    /// Gives the brown tones of an old print.
    "sepia" {
        /// How far, from 0 to 1.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::towards(SEPIA, self.amount.min(1.0))))
    }
}
