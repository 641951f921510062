//! Hue and linear light, written without branches or powers, so that loops over pixels are vectorised.
//!
//! A hue is a place on the colour hexagon, in *sixths* of a turn:
//!
//! ```text
//! 0       1        2       3      4       5         6
//! red ─ yellow ─ green ─ cyan ─ blue ─ magenta ─ red
//! ```
//!
//! The curved part of sRGB's transfer function is replaced by minimax polynomials: in the encoded value on the way to
//! linear light, and in the light's square root on the way back. Each is within a tenth of a level.

use super::color_op::Rgb;
use crate::cpu::simd::{max, unit};
use crate::paint::channel_range;

pub(super) const DEGREES_PER_SIXTH: f64 = 60.0;
/// A divisor counts as at least this much, so that black and grey give zeros.
pub(super) const MIN_DIVISOR: f32 = 1e-9;

/// Returns a colour's hue, from 0 to 6. A grey counts as red.
#[inline(always)]
pub(super) fn hue_of([r, g, b]: Rgb) -> f32 {
    let (low, high) = channel_range([r, g, b]);
    let (primary, lean) = if g == high { (2.0, b - r) } else { (4.0, r - g) };
    let (primary, lean) = if r == high { (0.0, g - b) } else { (primary, lean) };
    wrapped(primary + lean / max(high - low, MIN_DIVISOR))
}

/// Brings a hue that is less than a turn outside the range from 0 to 6 into that range.
#[inline(always)]
pub(super) fn wrapped(hue: f32) -> f32 {
    let hue = if hue < 0.0 { hue + 6.0 } else { hue };
    if hue >= 6.0 { hue - 6.0 } else { hue }
}

/// Returns the colour that has a `hue` from 0 to 6, HSL's `lightness`, and a `chroma`, which is its highest channel less
/// its lowest.
#[inline(always)]
pub(super) fn from_hue(hue: f32, lightness: f32, chroma: f32) -> Rgb {
    let low = lightness - chroma / 2.0;
    [
        low + chroma * unit((hue - 3.0).abs() - 1.0),
        low + chroma * unit(2.0 - (hue - 2.0).abs()),
        low + chroma * unit(2.0 - (hue - 4.0).abs()),
    ]
}

/// Returns the greatest chroma that a colour of this `lightness` can have.
#[inline(always)]
pub(super) fn max_chroma(lightness: f32) -> f32 {
    1.0 - (2.0 * lightness - 1.0).abs()
}

/// Moves a value a `share` of the way to white, or to black if the share is negative.
#[inline(always)]
pub(super) fn lightened(value: f32, share: f32) -> f32 {
    value * (1.0 - share.abs()) + max(share, 0.0)
}

/// Takes a colour from sRGB to linear light.
#[inline(always)]
pub(super) fn to_light([r, g, b]: Rgb) -> Rgb {
    #[inline(always)]
    fn channel(v: f32) -> f32 {
        let curved = 0.001061 + v * (0.0279566 + v * (0.563814 + v * (0.5183052 - v * 0.1111368)));
        if v <= 0.04045 { v * (1.0 / 12.92) } else { curved }
    }
    [channel(r), channel(g), channel(b)]
}

/// Clamps linear light to what sRGB shows, and takes it there.
#[inline(always)]
pub(super) fn from_light([r, g, b]: Rgb) -> Rgb {
    #[inline(always)]
    fn channel(light: f32) -> f32 {
        let light = unit(light);
        let s = light.sqrt();
        let upper_terms = 1.966716 + s * (-1.54451 + s * 0.483169);
        let curved = -0.039982 + s * (1.514842 + s * (-1.380235 + s * upper_terms));
        if light <= 0.0031308 { light * 12.92 } else { curved }
    }
    [channel(r), channel(g), channel(b)]
}

#[cfg(test)]
mod tests {
    use color::{ColorSpace, Srgb};

    use super::*;

    #[test]
    fn the_polynomials_are_within_a_tenth_of_a_level() {
        for step in 0..=1020 {
            let gray = [step as f32 / 1020.0; 3];
            for back in [from_light(Srgb::to_linear_srgb(gray)), Srgb::from_linear_srgb(to_light(gray))] {
                assert!((back[0] - gray[0]).abs() < 0.1 / 255.0, "{gray:?} comes back as {back:?}");
            }
        }
    }
}
