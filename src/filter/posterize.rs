//! Posterizing. As in Photoshop, each of the levels takes an equal share of the input's 256 levels.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use crate::error::Result;
use crate::keys::Number;

filter! {
    /// Leaves a few evenly spaced levels in each channel.
    "posterize" {
        /// How many levels, from 2 to 256.
        levels(): Number<2, 256> = "4",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let levels = self.levels.round() as f32;
        let curve = move |channel: f32| ((channel * 255.0).round() * levels / 256.0).floor() / (levels - 1.0);
        Ok(Step::Color(ColorOp::Curve(Arc::new(curve))))
    }
}
