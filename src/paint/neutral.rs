//! Photoshop's second way to weaken a blend, which its Fill slider uses in eight modes.
//!
//! Opacity blends the full colour, and then mixes the result with the backdrop. Here the colour first fades towards the
//! mode's *neutral* colour n, which changes nothing, and then blends in full: B(b, n + α · (s − n)).

use super::blend::{Blend, straight};
use super::block::{Block, Lanes, lanes};
use crate::cpu::simd::{max, to_level, unit};

impl Blend {
    /// In these modes, fading the colour differs from lowering the opacity.
    pub(crate) const WITH_NEUTRAL: [Self; 8] = [
        Self::ColorBurn,
        Self::LinearBurn,
        Self::ColorDodge,
        Self::LinearDodge,
        Self::VividLight,
        Self::LinearLight,
        Self::HardMix,
        Self::Difference,
    ];

    /// Lays `source` on `below` at some `cover`, in one of the modes [`WITH_NEUTRAL`](Self::WITH_NEUTRAL).
    #[inline(never)]
    pub(super) fn apply_faded(self, below: &mut Block, source: &Block, cover: &Lanes) {
        let alpha = lanes(|i| source.0[3][i] * cover[i]);
        let backdrop = straight(below);
        let color = straight(source);
        let mixed = if self == Self::HardMix {
            faded_hard_mix(&backdrop, &color, &alpha)
        } else {
            let neutral = self.neutral();
            let faded = color.map(|color| lanes(|i| neutral + (color[i] - neutral) * alpha[i]));
            self.mix(&backdrop, &faded)
        };
        // Where there is no backdrop to blend with, the colour is simply laid on.
        let [channels @ .., below_alpha] = &mut below.0;
        for ((below, color), mixed) in channels.iter_mut().zip(&color).zip(&mixed) {
            *below = lanes(|i| below_alpha[i] * mixed[i] + (1.0 - below_alpha[i]) * alpha[i] * color[i]);
        }
        *below_alpha = lanes(|i| below_alpha[i] + alpha[i] * (1.0 - below_alpha[i]));
    }

    /// Gives the grey, from 0 to 1, that changes nothing in this mode.
    fn neutral(self) -> f32 {
        match self {
            Self::ColorBurn | Self::LinearBurn => 1.0,
            Self::VividLight | Self::LinearLight => 0.5,
            _ => 0.0,
        }
    }
}

/// Hard mix has no neutral colour. As alpha falls, its threshold widens into a ramp, until that ramp is the backdrop.
#[inline(always)]
fn faded_hard_mix(backdrop: &[Lanes; 3], color: &[Lanes; 3], alpha: &Lanes) -> [Lanes; 3] {
    // A threshold would show a gradient's fractions of a level, which Photoshop does not have.
    let rounded = color.map(|color| lanes(|i| to_level(color[i] * 255.0) as f32 / 255.0));
    let sharp = Blend::HardMix.mix(backdrop, &rounded);
    let ramp = |b: f32, s: f32, alpha: f32| unit((b - alpha * (1.0 - s)) / max(1.0 - alpha, 1e-6));
    std::array::from_fn(|c| {
        lanes(|i| if alpha[i] > 0.999 { sharp[c][i] } else { ramp(backdrop[c][i], color[c][i], alpha[i]) })
    })
}
