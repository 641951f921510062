//! Curves, as Photoshop has them: the natural cubic spline that contours use too.

use std::sync::Arc;

use super::color_op::{Channel, ColorOp};
use super::declare::{Step, filter};
use crate::error::Result;
use crate::paint::Curve;

filter! {
    /// Passes each channel through a smooth curve.
    "curves", arguments = 1 {
        /// The points of the curve, each an input and an output from 0 to 1, or the name of a contour.
        points(): Curve = "linear",
        /// The channel that changes.
        channel(): Channel = "all",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::curve(self.channel, Arc::new(move |value| self.points.at(value)))))
    }
}
