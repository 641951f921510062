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

use std::ops::Range;

use crate::budget::{Cost, rates};
use crate::cpu::simd::{max, min, unit};
use crate::paint::block::{Block, LANES, Lanes, lanes};
use crate::paint::color::Rgba;
use crate::paint::stops::{Stop, positioned};

/// A ramp has a mirror image if a channel changes this many times as fast as the value does.
const MIN_MIRRORED_SLOPE: f32 = 4.0;
/// Channels that differ by less than this differ only by rounding.
const SAME_COLOR: f32 = 1e-6;
/// With more ramps than this, it pays to look for those that matter to a block.
const FEW_RAMPS: usize = 6;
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

impl Ramp {
    fn is_steep(&self) -> bool {
        self.change.iter().any(|change| change.abs() > MIN_MIRRORED_SLOPE * self.width)
    }

    fn mirrored_in(self, end: f32) -> Self {
        Self { middle: 2.0 * end - self.middle, change: self.change.map(|change| -change), ..self }
    }
}

fn added(color: Rgba, change: Rgba, times: f32) -> Rgba {
    std::array::from_fn(|channel| color[channel] + change[channel] * times)
}

/// Returns a ramp for each change of colour. Neighbours that lie in one straight line become one ramp.
fn ramps_between(stops: &[(f64, Rgba)]) -> Vec<Ramp> {
    let is_in_line = |three: &[(f64, Rgba)]| {
        let ((start, from), (place, own), (end, to)) = (three[0], three[1], three[2]);
        let straight = added(from, added(to, from, -1.0), ((place - start) / (end - start)) as f32);
        own.iter().zip(straight).all(|(own, straight)| (own - straight).abs() < SAME_COLOR)
    };
    let bends = stops.windows(3).filter(|three| !is_in_line(three)).map(|three| three[1]);
    let kept: Vec<_> = [stops[0]].into_iter().chain(bends).chain([stops[stops.len() - 1]]).collect();
    let ramp = |pair: &[(f64, Rgba)]| {
        let ((start, from), (end, to)) = (pair[0], pair[1]);
        let width = max((end - start) as f32, MIN_WIDTH);
        Ramp { middle: start.midpoint(end) as f32, width, change: added(to, from, -1.0) }
    };
    kept.windows(2)
        .map(ramp)
        .filter(|ramp| ramp.change.iter().any(|change| change.abs() >= SAME_COLOR))
        .collect()
}

/// A pattern's gradient. All colours are premultiplied.
pub(super) struct Colors {
    /// The ramps and their mirror images are in the order of their places.
    ramps: Vec<Ramp>,
    /// This has the colour before each ramp, and then the colour after the last.
    before: Vec<Rgba>,
    mean: Rgba,
    pub is_opaque: bool,
}

impl Colors {
    /// The `stops` must run from 0 to 1.
    pub fn new(stops: &[Stop]) -> Self {
        let stops = positioned(stops, 1.0, 0.0);
        let own = ramps_between(&stops);
        let mut mean = stops[0].1;
        for ramp in &own {
            mean = added(mean, ramp.change, 1.0 - ramp.middle);
        }
        let steep = || own.iter().rev().filter(|ramp| ramp.is_steep());
        let below = steep().filter(|ramp| ramp.middle < 0.5).map(|ramp| ramp.mirrored_in(0.0));
        let above = steep().filter(|ramp| ramp.middle >= 0.5).map(|ramp| ramp.mirrored_in(1.0));
        let mut color = below.clone().fold(stops[0].1, |color, image| added(color, image.change, -1.0));
        let ramps: Vec<_> = below.chain(own.iter().copied()).chain(above).collect();
        let mut before = vec![color];
        for ramp in &ramps {
            color = added(color, ramp.change, 1.0);
            before.push(color);
        }
        Self { ramps, before, mean, is_opaque: stops.iter().all(|(_, color)| color[3] == 1.0) }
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

    /// Returns the indices of the ramps that may vary among these values. All the values are past the earlier ramps, and
    /// short of the later ones, so leaving those out changes no bit of the result.
    #[inline(never)]
    fn ramps_among(&self, value: &Lanes, span: &Lanes) -> Range<usize> {
        let ends = value.iter().zip(span).map(|(value, span)| (value - span, value + span));
        let (low, high) = ends.fold((f32::MAX, f32::MIN), |all, own| (min(own.0, all.0), max(own.1, all.1)));
        let first = self.ramps.iter().take_while(|ramp| ramp.middle + ramp.width < low).count();
        let later =
            self.ramps[first..].iter().rev().take_while(|ramp| ramp.middle - ramp.width > high).count();
        first..self.ramps.len() - later
    }

    #[inline(always)]
    fn at(&self, value: &Lanes, span: &Lanes) -> Block {
        let among =
            if self.ramps.len() > FEW_RAMPS { self.ramps_among(value, span) } else { 0..self.ramps.len() };
        let [red, green, blue, alpha] = self.before[among.start];
        let mut block = Block([[red; LANES], [green; LANES], [blue; LANES], [alpha; LANES]]);
        for &Ramp { middle, width, change } in &self.ramps[among] {
            let progress = lanes(|i| unit((value[i] - middle) / max(span[i], width) + 0.5));
            for (channel, change) in block.0.iter_mut().zip(change) {
                *channel = lanes(|i| channel[i] + progress[i] * change);
            }
        }
        block
    }
}
