//! Mixes colours as Photoshop mixes text with its ground: in linear light that is raised to 1 / gamma.
//!
//! ```text
//! mix(a, b, w) = encode(((1 − w) · light(a) ^ (1 / gamma) + w · light(b) ^ (1 / gamma)) ^ gamma)
//! ```
//!
//! Here `light` undoes sRGB's transfer curve, and `encode` applies it. Both ways are tables that are read linearly
//! between their entries, which is within a quarter of a level for a gamma from 1 to 3.

use color::{ColorSpace as _, Srgb};

/// Each table has an entry for every half level.
const STEPS: usize = 510;

/// The tables for one gamma.
pub(super) struct GammaMixer {
    /// This takes a channel of sRGB to the space in which it mixes.
    into_space: Table,
    /// This takes the square root of a mixed value back to sRGB. The root gives the shadows enough entries.
    out_of_space: Table,
}

/// A function's values at evenly spaced places from 0 to 1.
struct Table(Vec<f32>);

impl Table {
    fn of(function: &dyn Fn(f32) -> f32) -> Self {
        Self((0..=STEPS).map(|step| function(step as f32 / STEPS as f32)).collect())
    }

    fn at(&self, x: f32) -> f32 {
        let place = x.clamp(0.0, 1.0) * STEPS as f32;
        let step = (place as usize).min(STEPS - 1);
        self.0[step] + (self.0[step + 1] - self.0[step]) * (place - step as f32)
    }
}

impl GammaMixer {
    pub fn new(gamma: f32) -> Self {
        Self {
            into_space: Table::of(&|value| Srgb::to_linear_srgb([value, 0.0, 0.0])[0].powf(1.0 / gamma)),
            out_of_space: Table::of(&|root| Srgb::from_linear_srgb([root.powf(2.0 * gamma), 0.0, 0.0])[0]),
        }
    }

    /// Goes a `share` of the way from one premultiplied colour to another. All values are from 0 to 1. The gamma counts
    /// only as far as both colours are opaque, so text on nothing keeps its own colour.
    pub fn mix(&self, from: [f32; 4], to: [f32; 4], share: f32) -> [f32; 4] {
        let plainly = |from: f32, to: f32| from + (to - from) * share;
        let mut mixed = [0, 1, 2, 3].map(|channel| plainly(from[channel], to[channel]));
        let opacity = from[3].min(to[3]);
        if opacity > 0.0 {
            for channel in 0..3 {
                let (from, to) = (from[channel] / from[3], to[channel] / to[3]);
                let in_space = plainly(self.into_space.at(from), self.into_space.at(to));
                let correction = self.out_of_space.at(in_space.sqrt()) - plainly(from, to);
                mixed[channel] = (mixed[channel] + correction * opacity).clamp(0.0, mixed[3]);
            }
        }
        mixed
    }
}
