//! Photoshop's blend modes, on sRGB values as Photoshop and browsers have them.
//!
//! A mode is a function B(b, s) of the straight backdrop b and the straight source s, from 0 to 1. It applies only as
//! far as there is a backdrop, as in the W3C's "Compositing and Blending". With the alphas αb and αs:
//!
//! ```text
//! premultiplied result = (1 − αs) · αb · b + αs · ((1 − αb) · s + αb · B(b, s))
//! its alpha            = αb + αs · (1 − αb)
//! ```

use fearless_simd::Simd;

use super::block::{Block, LANES, Lanes, lanes};
use crate::cpu::simd::{max, min, to_level, unit};
use crate::keys::keywords;

keywords! {
    /// How paint meets what is below it: Photoshop's 27 modes, and `Erase`.
    Blend, "blend mode" {
        Normal = "normal",
        Dissolve = "dissolve",
        Darken = "darken",
        Multiply = "multiply",
        ColorBurn = "color-burn",
        LinearBurn = "linear-burn",
        DarkerColor = "darker-color",
        Lighten = "lighten",
        Screen = "screen",
        ColorDodge = "color-dodge",
        LinearDodge = "linear-dodge",
        LighterColor = "lighter-color",
        Overlay = "overlay",
        SoftLight = "soft-light",
        HardLight = "hard-light",
        VividLight = "vivid-light",
        LinearLight = "linear-light",
        PinLight = "pin-light",
        HardMix = "hard-mix",
        Difference = "difference",
        Exclusion = "exclusion",
        Subtract = "subtract",
        Divide = "divide",
        Hue = "hue",
        Saturation = "saturation",
        Color = "color",
        Luminosity = "luminosity",
        /// Cuts a hole in what is below, within the group.
        Erase = "erase",
    }
}

/// Straight red, green and blue, from 0 to 1.
type Rgb = [f32; 3];

/// Rounding may leave an exact 0 or 1 this far off, which is under a hundredth of a level.
const TINY: f32 = 1e-5;

impl Blend {
    /// Lays `source` on `below` at some `cover`. `place` is the first pixel's position in its layer.
    #[inline(always)]
    pub(super) fn apply<S: Simd>(
        self,
        simd: S,
        below: &mut Block,
        source: &Block,
        cover: &Lanes,
        place: (i32, i32),
    ) {
        let alpha = lanes(|i| source.0[3][i] * cover[i]);
        match self {
            Self::Normal => below.source_over(simd, source, cover),
            Self::Erase => below.scale(4, &lanes(|i| 1.0 - alpha[i])),
            Self::Dissolve => {
                // Each pixel is either left out or laid on at full alpha.
                let kept =
                    lanes(|i| if dissolves(place.0 + i as i32, place.1, alpha[i]) { 0.0 } else { 1.0 });
                below.source_over(simd, source, &lanes(|i| kept[i] / max(source.0[3][i], TINY)));
            }
            _ => {
                let backdrop = straight(below);
                let color = straight(source);
                let mixed = self.mix(&backdrop, &color);
                let [channels @ .., below_alpha] = &mut below.0;
                for ((below, color), mixed) in channels.iter_mut().zip(&color).zip(&mixed) {
                    *below = lanes(|i| {
                        below[i] + alpha[i] * (color[i] + (mixed[i] - color[i]) * below_alpha[i] - below[i])
                    });
                }
                *below_alpha = lanes(|i| below_alpha[i] + alpha[i] * (1.0 - below_alpha[i]));
            }
        }
    }

    /// Gives the mode's B(b, s) for each pixel of a block.
    #[inline(always)]
    pub(super) fn mix(self, backdrop: &[Lanes; 3], source: &[Lanes; 3]) -> [Lanes; 3] {
        let mut out = [[0.0; LANES]; 3];
        // A separable mode treats each channel alone.
        macro_rules! by_channel {
            (|$b:ident, $s:ident| $mixed:expr) => {
                for ((out, &$b), &$s) in
                    out.as_flattened_mut().iter_mut().zip(backdrop.as_flattened()).zip(source.as_flattened())
                {
                    *out = $mixed;
                }
            };
        }
        // The other modes need a pixel's three channels together.
        macro_rules! by_color {
            (|$b:ident, $s:ident| $mixed:expr) => {
                for i in 0..LANES {
                    let $b = [backdrop[0][i], backdrop[1][i], backdrop[2][i]];
                    let $s = [source[0][i], source[1][i], source[2][i]];
                    [out[0][i], out[1][i], out[2][i]] = $mixed;
                }
            };
        }
        match self {
            Self::Normal | Self::Dissolve | Self::Erase => out = *source,
            Self::Darken => by_channel!(|b, s| min(b, s)),
            Self::Multiply => by_channel!(|b, s| b * s),
            Self::ColorBurn => by_channel!(|b, s| 1.0 - ratio(1.0 - b, s)),
            Self::LinearBurn => by_channel!(|b, s| max(b + s - 1.0, 0.0)),
            Self::DarkerColor => by_color!(|b, s| if luma_level(s) < luma_level(b) { s } else { b }),
            Self::Lighten => by_channel!(|b, s| max(b, s)),
            Self::Screen => by_channel!(|b, s| b + s - b * s),
            Self::ColorDodge => by_channel!(|b, s| ratio(b, 1.0 - s)),
            Self::LinearDodge => by_channel!(|b, s| min(b + s, 1.0)),
            Self::LighterColor => by_color!(|b, s| if luma_level(s) > luma_level(b) { s } else { b }),
            Self::Overlay => by_channel!(|b, s| hard_light(s, b)),
            Self::SoftLight => by_channel!(|b, s| soft_light(b, s)),
            Self::HardLight => by_channel!(|b, s| hard_light(b, s)),
            Self::VividLight => by_channel!(|b, s| vivid_light(b, s)),
            Self::LinearLight => by_channel!(|b, s| unit(b + 2.0 * s - 1.0)),
            Self::PinLight => {
                by_channel!(|b, s| if s <= 0.5 { min(b, 2.0 * s) } else { max(b, 2.0 * s - 1.0) })
            }
            Self::HardMix => by_channel!(|b, s| hard_mix(b, s)),
            Self::Difference => by_channel!(|b, s| (b - s).abs()),
            Self::Exclusion => by_channel!(|b, s| b + s - 2.0 * b * s),
            Self::Subtract => by_channel!(|b, s| max(b - s, 0.0)),
            Self::Divide => by_channel!(|b, s| ratio(b, s)),
            Self::Hue => by_color!(|b, s| with_luma(with_saturation_of(s, b), luma(b))),
            Self::Saturation => by_color!(|b, s| with_luma(with_saturation_of(b, s), luma(b))),
            Self::Color => by_color!(|b, s| with_luma(s, luma(b))),
            Self::Luminosity => by_color!(|b, s| with_luma(b, luma(s))),
        }
        out
    }
}

/// Whether the dissolve mode leaves out a pixel of this alpha. It keeps a share of the pixels that equals their alpha.
#[inline(always)]
pub(crate) fn dissolves(x: i32, y: i32, alpha: f32) -> bool {
    white_noise(x, y) > alpha
}

/// Gives a value that is spread evenly between 0 and 1. The value is a hash of the position, so it never changes.
#[inline(always)]
pub(crate) fn white_noise(x: i32, y: i32) -> f32 {
    let mut hash = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2c1b_3c6d);
    hash = (hash ^ hash >> 13).wrapping_mul(0x297a_2d39);
    ((hash >> 16) as i32 as f32 + 0.5) / 65_536.0
}

/// Divides a block's colours by their alpha.
#[inline(always)]
pub(super) fn straight(block: &Block) -> [Lanes; 3] {
    let inverse = lanes(|i| 1.0 / max(block.0[3][i], 1e-9));
    let mut colors = [block.0[0], block.0[1], block.0[2]];
    for channel in &mut colors {
        for i in 0..LANES {
            channel[i] = unit(channel[i] * inverse[i]);
        }
    }
    colors
}

/// Gives a / b, but at most 1. Zero divided by anything is 0, and anything else divided by zero is 1.
#[inline(always)]
fn ratio(a: f32, b: f32) -> f32 {
    if a <= TINY { 0.0 } else { min(a / max(b, 1e-12), 1.0) }
}

/// Multiplies where the source is dark, and screens where it is light.
#[inline(always)]
fn hard_light(b: f32, s: f32) -> f32 {
    if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
}

/// Darkens or lightens gently, by the W3C's formula.
#[inline(always)]
fn soft_light(b: f32, s: f32) -> f32 {
    let lifted = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    let full_change = if s <= 0.5 { b * (1.0 - b) } else { lifted - b };
    b + (2.0 * s - 1.0) * full_change
}

/// Gives 1 where b + s exceeds 1, and otherwise 0. Where the sum is just 1, a light backdrop gives 1.
#[inline(always)]
fn hard_mix(b: f32, s: f32) -> f32 {
    let tie_break = if b > 0.5 { -TINY } else { TINY };
    if b + s > 1.0 + tie_break { 1.0 } else { 0.0 }
}

/// Burns where the source is dark, and dodges where it is light.
#[inline(always)]
fn vivid_light(b: f32, s: f32) -> f32 {
    let burnt = if s <= TINY { 0.0 } else { 1.0 - ratio(1.0 - b, 2.0 * s) };
    let dodged = if s >= 1.0 - TINY { 1.0 } else { ratio(b, 2.0 - 2.0 * s) };
    if s <= 0.5 { burnt } else { dodged }
}

/// Gives the brightness that the blend modes go by, from 0 to 1.
#[inline(always)]
pub(crate) fn luma([r, g, b]: Rgb) -> f32 {
    0.3 * r + 0.59 * g + 0.11 * b
}

/// Rounds the luma to a level, so that colours that look equally bright compare as equal.
#[inline(always)]
fn luma_level(color: Rgb) -> u32 {
    to_level(luma(color) * 255.0)
}

/// Gives the lowest and the highest of the three channels.
#[inline(always)]
pub(crate) fn channel_range([r, g, b]: Rgb) -> (f32, f32) {
    (min(min(r, g), b), max(max(r, g), b))
}

/// Shifts a colour to the `target` luma, and then pulls it towards grey until every channel is in range.
#[inline(always)]
pub(crate) fn with_luma(color: Rgb, target: f32) -> Rgb {
    let (low, high) = channel_range(color);
    let grey = luma(color);
    let pull = min(min(target / max(grey - low, 1e-9), (1.0 - target) / max(high - grey, 1e-9)), 1.0);
    [target + (color[0] - grey) * pull, target + (color[1] - grey) * pull, target + (color[2] - grey) * pull]
}

/// Stretches a colour's channels to run from 0 to the spread of the `other` colour's channels.
#[inline(always)]
fn with_saturation_of(color: Rgb, other: Rgb) -> Rgb {
    let (low, high) = channel_range(color);
    let (other_low, other_high) = channel_range(other);
    let stretch = if high - low <= TINY { 0.0 } else { (other_high - other_low) / (high - low) };
    [(color[0] - low) * stretch, (color[1] - low) * stretch, (color[2] - low) * stretch]
}
