//! Photoshop's Vibrance, which works in linear light.
//!
//! The vibrance keeps a colour's highest channel, moves the other two away from it or towards it, and then changes the
//! brightness a little. Pale colours move most. A gain spares the hues of skin, and both directions fade out in the
//! deepest shadows. The saturation then moves every colour alike, away from its grey or towards it.
//!
//! Adobe has published no formula. The constants are those that the Graphite editor's authors fitted to Photoshop's
//! pictures.

use super::color_models::{MIN_DIVISOR, from_light, hue_of, to_light};
use super::color_op::{ColorFunction, ColorOp, Rgb, dot};
use super::declare::{Step, filter};
use super::kinds::Change;
use crate::cpu::simd::{max, unit};
use crate::error::Result;
use crate::paint::channel_range;

/// The change fades out in colours whose highest channel has less light than this.
const SHADOW_LIGHT: f32 = 1.0 / 16.0;
/// The palest skin loses this share of a gain in chroma.
const SKIN_LOSS: f32 = 0.4857;
/// A colour's grey has these shares of its channels, which are the luminances of ProPhoto's primaries.
const GRAY_SHARES: Rgb = [0.28804, 0.711874, 0.000086];

filter! {
    /// Strengthens pale colours more than strong ones, and spares skin.
    "vibrance" {
        /// From -1 for muted to 1 for vivid.
        amount(): Change = "0.5",
        /// A further change of all colours alike, from -1 for grey to 1.
        saturation(): Change = "0",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        Ok(Step::Color(ColorOp::function(Vibrance {
            gain: self.amount.max(0.0) as f32,
            loss: (-self.amount).max(0.0) as f32,
            saturation_factor: 1.0 + self.saturation as f32,
        })))
    }
}

/// At most one of `gain` and `loss` is above 0.
#[derive(Clone, Copy)]
struct Vibrance {
    gain: f32,
    loss: f32,
    saturation_factor: f32,
}

impl ColorFunction for Vibrance {
    #[inline(always)]
    fn at(&self, color: Rgb) -> Rgb {
        let light = to_light(color);
        let (low, high) = channel_range(light);
        let paleness = low / max(high, MIN_DIVISOR);
        let purity = 1.0 - paleness;
        let darkness = unit(1.0 - high / SHADOW_LIGHT);
        let presence = 1.0 - darkness * darkness;

        // Skin's hues rise from magenta to red, and fall from 30° to 45°.
        let hue = hue_of(light);
        let skin = unit(max((0.75 - hue) * 4.0, hue - 5.0)) * (1.0 - purity * purity);
        let gain = self.gain * (1.0 - skin * (1.0 - self.gain));
        let boost = 5.0 / 6.0 * gain * (1.0 - SKIN_LOSS * skin) * paleness * (1.0 - low) * presence;
        let resistance = presence * purity * (1.0 + purity) / 2.0;
        let muting = (1.0 - self.loss / 4.0) * (1.0 - self.loss * (1.0 - resistance));
        let chroma_factor = muting / (1.0 - boost);

        let half_pure = paleness * purity;
        let headroom = half_pure * (2.0 - half_pure) * (1.0 - high) * presence;
        let brightness = 1.0 + (gain / 4.0 - self.loss) * headroom;
        let [r, g, b] = scaled_about(light, high, chroma_factor);
        let vibrant = [unit(r * brightness), unit(g * brightness), unit(b * brightness)];
        from_light(scaled_about(vibrant, dot(vibrant, GRAY_SHARES), self.saturation_factor))
    }
}

/// Multiplies each channel's distance from `centre` by a `factor`.
#[inline(always)]
fn scaled_about([r, g, b]: Rgb, centre: f32, factor: f32) -> Rgb {
    [centre + (r - centre) * factor, centre + (g - centre) * factor, centre + (b - centre) * factor]
}
