//! Photoshop's Photo Filter: coloured glass in front of the lens.
//!
//! Each of the light's X, Y and Z is multiplied by `1 + density · (the glass's / white's − 1)`, under D50. That is one
//! matrix in linear light. The colour may then get its old luma back, as in the luminosity blend mode.

use color::{ColorSpace, XyzD50};

use super::channel_mixer::LightMixer;
use super::color_op::{ColorFunction, ColorOp, Rgb};
use super::declare::{Step, filter};
use super::kinds::PlainColor;
use crate::error::Result;
use crate::keys::{Flag, Fraction};
use crate::paint::{luma, with_luma};

/// No glass counts as more than this many times as bright as white. Only Lab colours come near.
const MAX_GAIN: f32 = 2.0;

filter! {
    /// Warms, cools or tints the picture, as coloured glass does.
    "photo-filter" {
        /// The glass's colour. The default warms.
        color(): PlainColor = "#ec8a00",
        /// How strong the glass is, from 0 to 1.
        density(): Fraction = "0.25",
        /// Gives each colour its old brightness back.
        keep_brightness(): Flag = "true",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let glass = self.color.to_alpha_color::<XyzD50>().components;
        let gain = |axis: usize| {
            let in_full = (glass[axis] / XyzD50::WHITE_COMPONENTS[axis]).clamp(0.0, MAX_GAIN);
            1.0 + self.density as f32 * (in_full - 1.0)
        };
        // The matrix's columns are what becomes of pure red, green and blue.
        let columns = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]].map(|primary| {
            let xyz = XyzD50::from_linear_srgb(primary);
            XyzD50::to_linear_srgb([0, 1, 2].map(|axis| xyz[axis] * gain(axis)))
        });
        let mixer =
            LightMixer { rows: [0, 1, 2].map(|row| columns.map(|column| column[row])), offsets: [0.0; 3] };
        let op =
            if self.keep_brightness { ColorOp::function(AtOldLuma(mixer)) } else { ColorOp::function(mixer) };
        Ok(Step::Color(op))
    }
}

#[derive(Clone, Copy)]
struct AtOldLuma(LightMixer);

impl ColorFunction for AtOldLuma {
    #[inline(always)]
    fn at(&self, color: Rgb) -> Rgb {
        with_luma(self.0.at(color), luma(color))
    }
}
