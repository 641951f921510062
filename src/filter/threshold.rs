//! The threshold, which leaves only black and white.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use crate::budget::Cost;
use crate::error::Result;
use crate::keys::Fraction;

/// The luma of a grey may be computed this far short of the grey itself.
const ROUNDING_ERROR: f32 = 1e-6;

filter! {
    /// Makes each pixel black or white, by its luma.
    "threshold" {
        /// The luma from which a pixel is white, from 0 to 1.
        level(): Fraction = "0.5",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let level = self.level as f32 - ROUNDING_ERROR;
        let map = move |luma: f32| if luma >= level { [1.0; 4] } else { [0.0, 0.0, 0.0, 1.0] };
        Ok(Step::Color(ColorOp::Map(Arc::new(map), Cost::default())))
    }
}
