//! CSS's `grayscale()`.

use super::color_op::ColorOp;
use super::declare::{Amount, Step, filter};
use crate::error::Result;

/// This matrix gives each channel the colour's brightness, by the weights of Rec. 709.
pub(super) const GRAY: [[f64; 3]; 3] = [[0.2126, 0.7152, 0.0722]; 3];

filter! {
    /// Takes the colour out.
    "grayscale" {
        /// How far, from 0 to 1.
        amount(): Amount = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::towards(GRAY, self.amount.min(1.0))))
    }
}
