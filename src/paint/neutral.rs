//! Photoshop's other way to weaken a blend: the colour fades towards one that changes nothing, and blends in full.

use super::blend::{Blend, straight};
use super::block::{Block, Lanes, lanes};
use crate::cpu::simd::{max, to_level, unit};

impl Blend {
    /// The modes in which that differs from lowering the opacity.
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

    /// Lays `source` on `below` at some `cover`, in one of those modes.
    #[inline(never)]
    pub(super) fn apply_faded(self, below: &mut Block, source: &Block, cover: &Lanes) {
        let (alpha, backdrop, color) =
            (lanes(|i| source.0[3][i] * cover[i]), straight(below), straight(source));
        let neutral = match self {
            Self::ColorBurn | Self::LinearBurn => 1.0,
            Self::VividLight | Self::LinearLight => 0.5,
            _ => 0.0,
        };
        let mut mixed =
            self.mix(&backdrop, &color.map(|color| lanes(|i| neutral + (color[i] - neutral) * alpha[i])));
        if self == Self::HardMix {
            // A threshold would show a gradient's fractions of a level, which Photoshop does not have.
            let levels = color.map(|color| lanes(|i| to_level(color[i] * 255.0) as f32 / 255.0));
            let sharp = self.mix(&backdrop, &levels);
            // It has no neutral colour. Its threshold widens into a ramp, until that is the backdrop itself.
            let ramp = |b: f32, s: f32, alpha: f32| unit((b - alpha * (1.0 - s)) / max(1.0 - alpha, 1e-6));
            mixed = std::array::from_fn(|c| {
                lanes(|i| {
                    if alpha[i] > 0.999 { sharp[c][i] } else { ramp(backdrop[c][i], color[c][i], alpha[i]) }
                })
            });
        }
        let [channels @ .., below_alpha] = &mut below.0;
        for ((below, color), mixed) in channels.iter_mut().zip(&color).zip(&mixed) {
            *below = lanes(|i| below_alpha[i] * mixed[i] + (1.0 - below_alpha[i]) * alpha[i] * color[i]);
        }
        *below_alpha = lanes(|i| below_alpha[i] + alpha[i] * (1.0 - below_alpha[i]));
    }
}
