//! Photoshop's Color Balance, which is Levels on each channel. With that channel's shadows S, midtones M and
//! highlights H, and in levels of 255:
//!
//! | | as it is | keeping the brightness |
//! |---|---|---|
//! | black point | 100 · max(0, −S) | 100 · (the largest S − S) |
//! | white point | 255 − 100 · max(0, H) | 255 − 100 · (H − the smallest H) |
//! | exponent | 2 ^ −(M + (S + H) / 2) | 2 ^ −(M − the mean of the largest and the smallest M) |

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use super::kinds::Numbers;
use super::levels::stretched;
use crate::error::Result;
use crate::keys::Flag;

/// The greatest shift moves the black point or the white point this far.
const MAX_MOVE: f64 = 100.0 / 255.0;

filter! {
    /// Tints the dark, the middle and the light tones apart.
    "color-balance", arguments = 1 {
        /// How much red, green and blue the middle tones gain, each from -1 to 1.
        midtones(): Numbers<3, -1, 1> = "0 0 0",
        /// The same for the dark tones.
        shadows(): Numbers<3, -1, 1> = "0 0 0",
        /// The same for the light tones.
        highlights(): Numbers<3, -1, 1> = "0 0 0",
        /// Counts only the differences between red, green and blue, so that the picture stays about as bright.
        keep_brightness(): Flag = "true",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let [red, green, blue] = [0, 1, 2].map(|channel| self.levels(channel));
        let curves = move |channel: usize, value: f32| {
            let [black, white, exponent] = [red, green, blue][channel];
            stretched(value, black, white, exponent) as f32
        };
        Ok(Step::Color(ColorOp::Curves(Arc::new(curves))))
    }

    /// Returns a channel's black point, white point and exponent.
    fn levels(&self, channel: usize) -> [f64; 3] {
        let largest = |[red, green, blue]: [f64; 3]| red.max(green).max(blue);
        let smallest = |[red, green, blue]: [f64; 3]| red.min(green).min(blue);
        let [shadow, midtone, highlight] =
            [self.shadows, self.midtones, self.highlights].map(|shifts| shifts[channel]);
        let [darker, lift, lighter] = if self.keep_brightness {
            let middle = (largest(self.midtones) + smallest(self.midtones)) / 2.0;
            [largest(self.shadows) - shadow, midtone - middle, highlight - smallest(self.highlights)]
        } else {
            [(-shadow).max(0.0), midtone + (shadow + highlight) / 2.0, highlight.max(0.0)]
        };
        let black = darker * MAX_MOVE;
        // Opposite extremes would take the two points past each other.
        let white = (1.0 - lighter * MAX_MOVE).max(black + 1.0 / 255.0);
        [black, white, (-lift).exp2()]
    }
}
