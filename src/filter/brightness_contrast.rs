//! Photoshop's Brightness/Contrast. Unlike CSS's two functions, it bends the tones and clips none of them.
//!
//! A brightness B from 0 to 1 is a straight line of slope s = 2 ^ (B / 1.1) until the output is a half. From there, a
//! cubic Hermite curve goes to white, where its slope is 1 / (1 + 12 (s − 1)), but at least 0.1. More brightness applies
//! 1 and then the rest, and a negative brightness is the inverse function.
//!
//! ```text
//!   brightness  1 ┤    ╭───       contrast  1 ┤     ╭──
//!               ½ ┤  ╱                      ½ ┤    ╱
//!               0 ┼╱───────                 0 ┼──╯─────
//! ```
//!
//! The contrast C follows. With k = 1 − 0.76 C, it is k v + 2 (1 − k) v² below a half, and symmetric about mid grey.

use std::sync::Arc;

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use super::kinds::Change;
use crate::error::Result;
use crate::keys::Number;

/// This many bisections find a tone to a sixteenth of a level.
const BISECTIONS: usize = 12;

filter! {
    /// Changes the middle tones, and keeps black and white as they are.
    "brightness-contrast" {
        /// From -2 for darker to 2 for lighter.
        brightness(): Number<-2, 2> = "0",
        /// From -1 for flatter to 1 for harder.
        contrast(): Change = "0",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let amount = self.brightness.abs();
        let lifts = [amount.min(1.0), (amount - 1.0).max(0.0)].map(Lift::new);
        let brightened = move |value: f32| lifts[1].at(lifts[0].at(value));
        let slope_at_black = 1.0 - 0.76 * self.contrast as f32;
        let dark_half = move |value: f32| value * (slope_at_black + 2.0 * (1.0 - slope_at_black) * value);
        let curve = move |value: f32| {
            let value = if self.brightness < 0.0 { inverse(brightened, value) } else { brightened(value) };
            if value < 0.5 { dark_half(value) } else { 1.0 - dark_half(1.0 - value) }
        };
        Ok(Step::Color(ColorOp::Curve(Arc::new(curve))))
    }
}

/// The curve of a brightness from 0 to 1.
#[derive(Clone, Copy)]
struct Lift {
    slope_at_black: f32,
    slope_at_white: f32,
}

impl Lift {
    fn new(brightness: f64) -> Self {
        let slope = (brightness / 1.1).exp2() as f32;
        Self { slope_at_black: slope, slope_at_white: (1.0 / (1.0 + 12.0 * (slope - 1.0))).max(0.1) }
    }

    fn at(self, value: f32) -> f32 {
        let knee = 0.5 / self.slope_at_black;
        if value <= knee {
            return value * self.slope_at_black;
        }
        let width = 1.0 - knee;
        let t = (value - knee) / width;
        // These say how much steeper than its chord, which rises by a half, the curve is at each end.
        let leaving = self.slope_at_black * width - 0.5;
        let arriving = self.slope_at_white * width - 0.5;
        (0.5 + 0.5 * t + t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t)).min(1.0)
    }
}

/// Finds the tone that a rising `curve` from black to white takes to `goal`.
fn inverse(curve: impl Fn(f32) -> f32, goal: f32) -> f32 {
    if goal >= 1.0 {
        return 1.0;
    }
    let mut low = 0.0;
    let mut width = 1.0;
    for _ in 0..BISECTIONS {
        width /= 2.0;
        if curve(low + width) <= goal {
            low += width;
        }
    }
    low
}
