//! Computes the colours of a noise gradient, of which a file keeps only the seed and the roughness.
//!
//! Each of the three colour channels, and the opacity, is a sum of sines along the gradient:
//!
//! ```text
//! channel(t) = 0.5 + Σ amplitude[k] · sin(2π (frequency[k] · t + phase[k]))        0 ≤ t ≤ 1
//! ```
//!
//! The frequencies rise geometrically with k. The amplitudes and the phases are random, and the amplitudes
//! decay with k, more slowly in a rougher gradient. The constants are those that the Patchy editor's
//! documentation fitted to Photoshop's pictures.

use std::f64::consts::TAU;

use super::color::{clamped, from_hsb, from_lab};
use super::gradient::FULL_SCALE;
use crate::photoshop::format::{Descriptor, DescriptorItem};

/// The number of colours that stand for the gradient in a scene.
const SAMPLE_COUNT: usize = 256;
/// The greatest roughness, from 0 to 1, whose detail that many samples can hold.
const MAX_SAMPLED_ROUGHNESS: f64 = 0.25;
const WAVE_COUNT: i32 = 51;
/// The first wave's frequency, in cycles along the whole gradient.
const BASE_FREQUENCY: f64 = 0.12;
/// The ratio of each wave's frequency to that of the wave before it.
const FREQUENCY_RATIO: f64 = 1.18;
/// The index of the opacity, which follows the three colour channels.
const ALPHA: usize = 3;

/// One term of the sum, for all four channels.
struct Wave {
    frequency: f64,
    amplitudes: [f64; 4],
    /// The phases, in turns.
    phases: [f64; 4],
}

/// Park and Miller's "minimal standard" generator of random numbers.
struct ParkMiller(u64);

impl ParkMiller {
    const MULTIPLIER: u64 = 16_807;
    const MODULUS: u64 = (1 << 31) - 1;

    /// Returns the next number, which lies from 0 up to 1.
    fn draw(&mut self) -> f64 {
        self.0 = self.0 * Self::MULTIPLIER % Self::MODULUS;
        self.0 as f64 / Self::MODULUS as f64
    }
}

/// Returns colours with their opacities, evenly spaced from the gradient's start to its end. All run from 0
/// to 1.
pub(super) fn samples(gradient: &Descriptor) -> impl Iterator<Item = ([f64; 3], f64)> {
    let waves = waves(gradient);
    (0..SAMPLE_COUNT).map(move |index| sample(gradient, &waves, index as f64 / (SAMPLE_COUNT - 1) as f64))
}

/// Returns whether [`samples`] matches Photoshop: the gradient is smooth enough, and its channels are RGB.
pub(super) fn is_reproducible(gradient: &Descriptor) -> bool {
    roughness(gradient) <= MAX_SAMPLED_ROUGHNESS
        && matches!(gradient.keyword("ClrS"), Some("RGBC" | "RGBColor"))
}

/// Returns the gradient's Roughness, from 0 to 1.
fn roughness(gradient: &Descriptor) -> f64 {
    gradient.number("Smth").map_or(0.5, |roughness| roughness / FULL_SCALE).clamp(0.0, 1.0)
}

fn waves(gradient: &Descriptor) -> Vec<Wave> {
    let seed = gradient.number("RndS").unwrap_or(0.0) as u64;
    let mut random = ParkMiller(seed % ParkMiller::MODULUS);
    let decay = (0.2 + 0.7 * roughness(gradient)).powf(0.15);
    let wave = |k| Wave {
        frequency: BASE_FREQUENCY * FREQUENCY_RATIO.powi(k),
        amplitudes: std::array::from_fn(|_| decay.powi(k) * (0.5 - random.draw())),
        phases: std::array::from_fn(|_| random.draw()),
    };
    (0..WAVE_COUNT).map(wave).collect()
}

/// Returns the colour and the opacity at a `position` from 0 to 1.
fn sample(gradient: &Descriptor, waves: &[Wave], position: f64) -> ([f64; 3], f64) {
    let has_alpha = gradient.is_on("ShTr");
    let mut deviations = [0.0; 4];
    for wave in waves {
        for (channel, deviation) in deviations.iter_mut().enumerate() {
            let turns = wave.frequency * position + wave.phases[channel];
            *deviation += wave.amplitudes[channel] * (TAU * turns).sin();
        }
    }
    if !has_alpha {
        deviations[ALPHA] = 0.0;
    }
    // Restrict Colors keeps the channels within a distance of 0.5 from the middle of their ranges.
    let distance = deviations.iter().map(|deviation| deviation * deviation).sum::<f64>().sqrt();
    let restriction = if gradient.is_on("VctC") { (0.5 / distance).min(1.0) } else { 1.0 };
    let [first, second, third, alpha] = std::array::from_fn(|channel| {
        let min = slider(gradient, "Mnm", channel).unwrap_or(0.0);
        let max = slider(gradient, "Mxm", channel).unwrap_or(1.0);
        min + (max - min) * (0.5 + deviations[channel] * restriction).clamp(0.0, 1.0)
    });
    (to_rgb(gradient, [first, second, third]), if has_alpha { alpha } else { 1.0 })
}

/// Returns one end of a channel's range, from 0 to 1. `key` names the list of minimums or the list of
/// maximums.
fn slider(gradient: &Descriptor, key: &str, channel: usize) -> Option<f64> {
    let percent = gradient.list(key).get(channel).and_then(DescriptorItem::number)?;
    Some(percent / 100.0)
}

/// Converts three channels of the gradient's colour model, each of which runs from 0 to 1.
fn to_rgb(gradient: &Descriptor, [a, b, c]: [f64; 3]) -> [f64; 3] {
    clamped(match gradient.keyword("ClrS") {
        Some("HSBl" | "HSBColorEnum") => from_hsb([a * 360.0, b * 100.0, c * 100.0]),
        Some("LbCl" | "labColor") => from_lab([a * 100.0, b * 255.0 - 128.0, c * 255.0 - 128.0]),
        _ => [a, b, c],
    })
}
