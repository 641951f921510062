//! Tone-maps pictures in PQ or HLG, the two HDR curves of ITU-R BT.2100, into sRGB's range.
//!
//! Light is measured in reference whites. A pixel whose brightest channel p lies above the knee k is dimmed until that
//! channel is k + (1 − k) · tanh((p − k) / (1 − k)), which leaves the knee at the same slope and never reaches 1.

use color::{ColorSpace, Srgb};
use moxcms::{ColorProfile, TransferCharacteristics};

/// This is the luminance of white paper by ITU-R BT.2408, in candelas per square metre.
const REFERENCE_WHITE: f32 = 203.0;
/// Light up to this share of reference white is kept as it is. The rest of the range takes all the highlights.
const KNEE: f32 = 0.75;

/// The conversion for one HDR profile.
pub(super) struct ToneMap {
    /// The light that each 16-bit sample stands for. PQ gives the display's light, and HLG gives the scene's.
    light: Vec<f32>,
    is_hlg: bool,
    /// The matrix that takes linear RGB from the picture's primaries to sRGB's.
    to_srgb_primaries: [[f32; 3]; 3],
}

impl ToneMap {
    /// Whether a profile names one of the two HDR curves.
    pub fn is_needed(profile: &ColorProfile) -> bool {
        use TransferCharacteristics::{Hlg, Smpte2084};
        profile.cicp.is_some_and(|cicp| matches!(cicp.transfer_characteristics, Smpte2084 | Hlg))
    }

    /// Gives `None` for a profile that is not HDR.
    pub fn new(profile: &ColorProfile) -> Option<Self> {
        let cicp = profile.cicp.filter(|_| Self::is_needed(profile))?;
        let is_hlg = cicp.transfer_characteristics == TransferCharacteristics::Hlg;
        let curve = if is_hlg { hlg_scene_light } else { pq_luminance };
        Some(Self {
            light: (0..=u16::MAX).map(|sample| curve(f32::from(sample) / 65535.0)).collect(),
            is_hlg,
            to_srgb_primaries: ColorProfile::new_from_cicp(cicp)
                .transform_matrix(&ColorProfile::new_srgb())
                .to_f32()
                .v,
        })
    }

    /// Converts RGBA of 16 bits to sRGB in place.
    pub fn apply(&self, rgba: &mut [u16]) {
        for [color @ .., _] in rgba.as_chunks_mut::<4>().0 {
            let light = color.map(|sample| self.light[usize::from(sample)]);
            let weighted = |[a, b, c]: [f32; 3]| a * light[0] + b * light[1] + c * light[2];
            // A display of 1,000 candelas per square metre shows HLG with a gamma of 1.2 on the scene's luminance.
            let gain = if self.is_hlg { 1000.0 * weighted([0.2627, 0.678, 0.0593]).powf(0.2) } else { 1.0 };
            let rgb = self.to_srgb_primaries.map(|row| weighted(row) * gain / REFERENCE_WHITE);
            // Dimming all three channels alike keeps the hue.
            let peak = rgb.into_iter().fold(KNEE, f32::max);
            let dimming = (KNEE + (1.0 - KNEE) * ((peak - KNEE) / (1.0 - KNEE)).tanh()) / peak;
            *color = Srgb::from_linear_srgb(rgb.map(|channel| channel * dimming))
                .map(|level| (level * 65535.0 + 0.5) as u16);
        }
    }
}

/// Gives the candelas per square metre for a PQ signal from 0 to 1. The constants are BT.2100's m₂, c₁, c₂, c₃ and m₁.
fn pq_luminance(signal: f32) -> f32 {
    let power = signal.powf(1.0 / 78.843_75);
    10_000.0 * ((power - 0.835_937_5).max(0.0) / (18.851_563 - 18.6875 * power)).powf(16_384.0 / 2610.0)
}

/// Gives the scene's light from 0 to 1 for an HLG signal from 0 to 1. The constants are BT.2100's c, a and b.
fn hlg_scene_light(signal: f32) -> f32 {
    if signal <= 0.5 {
        signal * signal / 3.0
    } else {
        (((signal - 0.559_910_7) / 0.178_832_77).exp() + 0.284_668_92) / 12.0
    }
}
