//! The Colorize of Photoshop's Hue/Saturation: each colour keeps only its lightness, as HSL defines that.

use super::color_models::{DEGREES_PER_SIXTH, from_hue, lightened, max_chroma};
use super::color_op::{ColorFunction, ColorOp, Rgb};
use super::declare::{Step, filter};
use super::kinds::Change;
use crate::error::Result;
use crate::keys::{Angle, Fraction};
use crate::paint::channel_range;

filter! {
    /// Gives every colour one hue and one saturation.
    "colorize" {
        /// The hue, in degrees as in CSS's hsl(): 0 is red, 120 is green and 240 is blue.
        hue(): Angle = "30",
        /// From 0 for grey to 1 for the purest colour.
        saturation(): Fraction = "0.25",
        /// From -1 for black to 1 for white.
        lightness(): Change = "0",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::function(Colorize {
            hue: (self.hue.rem_euclid(360.0) / DEGREES_PER_SIXTH) as f32,
            saturation: self.saturation as f32,
            lightness: self.lightness as f32,
        })))
    }
}

#[derive(Clone, Copy)]
struct Colorize {
    /// The hue is in sixths of a turn.
    hue: f32,
    saturation: f32,
    lightness: f32,
}

impl ColorFunction for Colorize {
    #[inline(always)]
    fn at(&self, color: Rgb) -> Rgb {
        let (low, high) = channel_range(color);
        let lightness = lightened((low + high) / 2.0, self.lightness);
        from_hue(self.hue, lightness, self.saturation * max_chroma(lightness))
    }
}
