//! Curves, as Photoshop has them: the natural cubic spline that contours use too.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use crate::error::Result;
use crate::paint::Curve;

filter! {
    /// Passes each channel through a smooth curve.
    "curves" {
        /// The points of the curve, each an input and an output from 0 to 1, or the name of a contour.
        points(): Curve = "linear",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::Curve(Arc::new(move |channel| self.points.at(channel)))))
    }
}
