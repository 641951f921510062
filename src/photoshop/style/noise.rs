//! Noise gradients, whose colours come from a seed.
//!
//! Each channel is a sum of sines of rising frequency, with amplitudes and phases from Park and Miller's generator.
//! The constants are those that the Patchy editor's documentation fitted to Photoshop's pictures.

use std::f64::consts::TAU;

use super::color::{from_hsb, from_lab};
use crate::photoshop::format::{Descriptor, DescriptorItem};

const SAMPLES: usize = 256;
const WAVES: i32 = 51;
const MODULUS: u64 = (1 << 31) - 1;

struct Wave {
    frequency: f64,
    /// For three colour channels and transparency.
    amplitudes: [f64; 4],
    phases: [f64; 4],
}

/// Colours and opacities, evenly spaced from end to end.
pub(super) fn samples(gradient: &Descriptor) -> impl Iterator<Item = ([f64; 3], f64)> {
    let (waves, has_alpha) = (waves(gradient), gradient.is_on("ShTr"));
    let bound = |key, c: usize| {
        gradient.list(key).get(c).and_then(DescriptorItem::number).map(|percent| percent / 100.0)
    };
    (0..SAMPLES).map(move |sample| {
        let place = sample as f64 / (SAMPLES - 1) as f64;
        let swings: [f64; 4] = std::array::from_fn(|c| {
            let height =
                |wave: &Wave| wave.amplitudes[c] * (TAU * (wave.frequency * place + wave.phases[c])).sin();
            if c < 3 || has_alpha { waves.iter().map(height).sum() } else { 0.0 }
        });
        let length = swings.iter().map(|swing| swing * swing).sum::<f64>().sqrt();
        let restraint = if gradient.is_on("VctC") { (0.5 / length).min(1.0) } else { 1.0 };
        let [first, second, third, alpha] = std::array::from_fn(|c| {
            let (least, most) = (bound("Mnm", c).unwrap_or(0.0), bound("Mxm", c).unwrap_or(1.0));
            least + (most - least) * (0.5 + swings[c] * restraint).clamp(0.0, 1.0)
        });
        (in_model(gradient, [first, second, third]), if has_alpha { alpha } else { 1.0 })
    })
}

/// Whether the samples are enough for it, in a model whose colours are known.
pub(super) fn is_smooth_rgb(gradient: &Descriptor) -> bool {
    roughness(gradient) <= 0.25 && matches!(gradient.keyword("ClrS"), Some("RGBC" | "RGBColor"))
}

fn roughness(gradient: &Descriptor) -> f64 {
    (gradient.number("Smth").unwrap_or(2048.0) / 4096.0).clamp(0.0, 1.0)
}

fn waves(gradient: &Descriptor) -> Vec<Wave> {
    let mut state = gradient.number("RndS").unwrap_or(0.0) as u64 % MODULUS;
    let mut draw = || {
        state = state * 16_807 % MODULUS;
        state as f64 / MODULUS as f64
    };
    let decay = (0.2 + 0.7 * roughness(gradient)).powf(0.15);
    let wave = |k| Wave {
        frequency: 0.12 * 1.18f64.powi(k),
        amplitudes: std::array::from_fn(|_| decay.powi(k) * (0.5 - draw())),
        phases: std::array::from_fn(|_| draw()),
    };
    (0..WAVES).map(wave).collect()
}

/// From channels that run from 0 to 1.
fn in_model(gradient: &Descriptor, [a, b, c]: [f64; 3]) -> [f64; 3] {
    let rgb = match gradient.keyword("ClrS") {
        Some("HSBl" | "HSBColorEnum") => from_hsb([a * 360.0, b * 100.0, c * 100.0]),
        Some("LbCl" | "labColor") => from_lab([a * 100.0, b * 255.0 - 128.0, c * 255.0 - 128.0]),
        _ => [a, b, c],
    };
    rgb.map(|channel| if channel.is_nan() { 0.0 } else { channel.clamp(0.0, 1.0) })
}
