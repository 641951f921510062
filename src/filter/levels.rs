//! Levels, as photo editors have them: `((channel − black) / (white − black)) ^ (1 / gamma)`.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use crate::error::{Error, Result};
use crate::keys::{Fraction, Scale};

filter! {
    /// Stretches the tones between a black point and a white point.
    "levels" {
        /// The tone that becomes black, from 0 to 1.
        black(): Fraction = "0",
        /// The tone that becomes white, from 0 to 1.
        white(): Fraction = "1",
        /// A gamma over 1 lightens the tones between.
        gamma(): Scale = "1",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let Self { black, white, gamma } = self;
        if white <= black {
            return Err(Error::invalid(format!(
                "the white point {white} must be above the black point {black}"
            )));
        }
        let curve = move |channel: f32| {
            ((f64::from(channel) - black) / (white - black)).clamp(0.0, 1.0).powf(1.0 / gamma) as f32
        };
        Ok(Step::Color(ColorOp::Curve(Arc::new(curve))))
    }
}
