//! Levels, as photo editors have them: `((channel − black) / (white − black)) ^ (1 / gamma)`, spread over the output's
//! range.

use std::sync::Arc;

use super::color_op::{Channel, ColorOp};
use super::declare::{Step, filter};
use super::kinds::Numbers;
use crate::error::{Error, Result};
use crate::keys::{Fraction, Scale};

filter! {
    /// Stretches the tones between a black point and a white point.
    "levels", arguments = 3 {
        /// The tone that becomes black, from 0 to 1.
        black(): Fraction = "0",
        /// The tone that becomes white, from 0 to 1.
        white(): Fraction = "1",
        /// A gamma over 1 lightens the tones between.
        gamma(): Scale = "1",
        /// The two tones that black and white then become. "0.1 1" fades the shadows.
        output(): Numbers<2, 0, 1> = "0 1",
        /// The channel that changes.
        channel(): Channel = "all",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let Self { black, white, gamma, output: [darkest, lightest], channel } = self;
        if white <= black {
            return Err(Error::invalid(format!(
                "the white point {white} must be above the black point {black}"
            )));
        }
        let curve = move |value: f32| {
            (darkest + (lightest - darkest) * stretched(value, black, white, 1.0 / gamma)) as f32
        };
        Ok(Step::Color(ColorOp::curve(channel, Arc::new(curve))))
    }
}

/// Takes the tones from `black` to `white` to those from 0 to 1, and raises them to a power.
pub(super) fn stretched(value: f32, black: f64, white: f64, exponent: f64) -> f64 {
    ((f64::from(value) - black) / (white - black)).clamp(0.0, 1.0).powf(exponent)
}
