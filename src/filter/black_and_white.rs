//! Photoshop's Black & White.
//!
//! Any colour is a grey, plus some of one primary, plus some of a secondary that lies next to that primary. Each of the
//! six has a weight. Orange, for example, has r ≥ g ≥ b:
//!
//! ```text
//! grey = b + (r − g) · reds + (g − b) · yellows
//! ```

use color::Srgb;

use super::color_op::{ColorFunction, ColorOp, Rgb};
use super::declare::{Step, filter};
use super::kinds::PlainColor;
use crate::cpu::simd::{max, min, unit};
use crate::error::Result;
use crate::keys::Number;
use crate::paint::with_luma;

type Weight = Number<-2, 3>;

filter! {
    /// Makes each colour grey, and says how light each hue becomes.
    "black-and-white", arguments = 6 {
        /// The grey that pure red becomes, in which 0 is black and 1 is white. It may be from -2 to 3.
        reds(): Weight = "0.4",
        /// The same for yellow.
        yellows(): Weight = "0.6",
        /// The same for green.
        greens(): Weight = "0.4",
        /// The same for cyan.
        cyans(): Weight = "0.6",
        /// The same for blue.
        blues(): Weight = "0.2",
        /// The same for magenta.
        magentas(): Weight = "0.8",
        /// The greys take the hue and the strength of this colour.
        tint(): PlainColor = "gray",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::function(BlackAndWhite {
            primaries: [self.reds, self.greens, self.blues].map(|weight| weight as f32),
            secondaries: [self.cyans, self.magentas, self.yellows].map(|weight| weight as f32),
            tint: self.tint.to_alpha_color::<Srgb>().discard_alpha().components.map(unit),
        })))
    }
}

#[derive(Clone, Copy)]
struct BlackAndWhite {
    /// These are the weights of red, green and blue.
    primaries: [f32; 3],
    /// These are the weights of their opposites.
    secondaries: [f32; 3],
    tint: Rgb,
}

impl BlackAndWhite {
    /// Returns what a channel's primary or its opposite adds, if the channel's `own` value is the highest or the lowest.
    #[inline(always)]
    fn part(&self, channel: usize, own: f32, [one, other]: [f32; 2]) -> f32 {
        max(own - max(one, other), 0.0) * self.primaries[channel]
            + max(min(one, other) - own, 0.0) * self.secondaries[channel]
    }
}

impl ColorFunction for BlackAndWhite {
    #[inline(always)]
    fn at(&self, [r, g, b]: Rgb) -> Rgb {
        let colored = self.part(0, r, [g, b]) + self.part(1, g, [r, b]) + self.part(2, b, [r, g]);
        with_luma(self.tint, unit(min(min(r, g), b) + colored))
    }
}
