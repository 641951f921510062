//! Colours a pattern's values, with smooth edges at hard stops.
//!
//! A pixel holds a range of values, whose width is its *span*. As in a gradient's shader, the colour is a sum of
//! clamped ramps, and a ramp that is narrower than the span is widened to it. For a hard stop, that is a box filter.
//!
//! Most patterns fold back at 0 or at 1, as in the middle of a line. A pixel there may hold both edges of a thin line,
//! so each steep ramp also has a mirror image beyond the nearer end:
//!
//! ```text
//!   ‾‾‾‾‾‾‾‾│__________│‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾
//!      image     0    ramp                  1
//!              └──span──┘
//! ```
//!
//! A pattern that is too fine for the pixels fades into the gradient's mean colour, and so never shows moiré.

use crate::budget::{Cost, rates};
use crate::cpu::simd::{max, unit};
use crate::paint::block::{Block, LANES, Lanes, lanes};
use crate::paint::color::Rgba;
use crate::paint::stops::{Stop, positioned};

/// A ramp that is narrower than this share of the values has a mirror image.
const MAX_MIRRORED_WIDTH: f32 = 0.25;
/// A hard stop has this width, which keeps a division finite.
const MIN_WIDTH: f32 = 1e-6;

/// What the pixels of a block hold.
pub(super) struct Values {
    pub value: Lanes,
    /// The value changes by this much over the pixel.
    pub span: Lanes,
    /// If the pattern jumps, this is the value beyond the nearest jump, and the share of the pixel that lies there.
    pub beyond: Option<(Lanes, Lanes)>,
    /// The colour fades this far into the mean, from 0 to 1.
    pub fade: Lanes,
}

impl Values {
    pub const ZERO: Self = Self { value: [0.0; LANES], span: [0.0; LANES], beyond: None, fade: [0.0; LANES] };
}

/// A linear change of colour between two values.
#[derive(Clone, Copy)]
struct Ramp {
    middle: f32,
    width: f32,
    /// The whole ramp adds this to each channel.
    change: Rgba,
}

/// A pattern's gradient. All colours are premultiplied.
pub(super) struct Colors {
    /// This is the colour before all the ramps, and before their mirror images too.
    first: Rgba,
    ramps: Vec<Ramp>,
    mean: Rgba,
    pub is_opaque: bool,
}

impl Colors {
    /// The `stops` must run from 0 to 1.
    pub fn new(stops: &[Stop]) -> Self {
        let stops = positioned(stops, 1.0, 0.0);
        let is_opaque = stops.iter().all(|(_, color)| color[3] == 1.0);
        let mut colors = Self { first: stops[0].1, ramps: Vec::new(), mean: stops[0].1, is_opaque };
        for pair in stops.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            let ((start, from), (end, to)) = (pair[0], pair[1]);
            let middle = start.midpoint(end) as f32;
            let width = max((end - start) as f32, MIN_WIDTH);
            let change: Rgba = std::array::from_fn(|c| to[c] - from[c]);
            colors.ramps.push(Ramp { middle, width, change });
            colors.mean = std::array::from_fn(|c| colors.mean[c] + change[c] * (1.0 - middle));
            if width >= MAX_MIRRORED_WIDTH {
                continue;
            }
            let mut image = Ramp { middle: 2.0 - middle, width, change: change.map(|change| -change) };
            if middle < 0.5 {
                image.middle = -middle;
                colors.first = std::array::from_fn(|c| colors.first[c] + change[c]);
            }
            colors.ramps.push(image);
        }
        colors
    }

    pub fn is_flat(&self) -> bool {
        self.ramps.is_empty()
    }

    /// Returns the cost of colouring one value.
    pub fn cost(&self) -> Cost {
        rates::PATTERN_RAMP_PIXEL * self.ramps.len()
    }

    /// Fills `block` with the colours of these values.
    #[inline(always)]
    pub fn paint(&self, values: &Values, block: &mut Block) {
        *block = self.at(&values.value, &values.span);
        if let Some((value, share)) = &values.beyond {
            block.mix(&self.at(value, &values.span), share);
        }
        for (channel, mean) in block.0.iter_mut().zip(self.mean) {
            *channel = lanes(|i| unit(channel[i] + (mean - channel[i]) * values.fade[i]));
        }
    }

    #[inline(always)]
    fn at(&self, value: &Lanes, span: &Lanes) -> Block {
        let [red, green, blue, alpha] = self.first;
        let mut block = Block([[red; LANES], [green; LANES], [blue; LANES], [alpha; LANES]]);
        for &Ramp { middle, width, change } in &self.ramps {
            let progress = lanes(|i| unit((value[i] - middle) / max(span[i], width) + 0.5));
            for (channel, change) in block.0.iter_mut().zip(change) {
                *channel = lanes(|i| channel[i] + progress[i] * change);
            }
        }
        block
    }
}
