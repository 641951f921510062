//! Searching for the largest size.

use std::iter::successors;

#[derive(Clone, Copy)]
pub(crate) enum Sizing {
    Fixed(f64),
    Fit { least: f64, most: f64 },
}

/// The sizes that fitting may choose: those of an f32 in the scene's pixels, numbered by its bits, so that
/// `scale` does not change which are tried.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    first: u32,
    last: u32,
    most: f64,
    scale: f64,
}

impl Sizes {
    pub fn new(least: f64, most: f64, scale: f64) -> Self {
        let [first, last] = [least, most].map(|size| ((size / scale) as f32).to_bits());
        Self { first, last, most, scale }
    }

    /// Those that are larger than this step.
    pub fn above(self, step: u32) -> Self {
        Self { first: step + 1, ..self }
    }

    fn at(self, step: u32) -> f64 {
        f64::from(f32::from_bits(step)) * self.scale
    }

    /// The sizes at about this step that are an f32 in the canvas's pixels, and so print exactly. Largest first.
    pub fn printable(self, step: u32) -> impl Iterator<Item = f64> {
        let too_large = self.at(step + 1);
        let downwards = successors(Some(too_large.min(self.most) as f32), |size| Some(size.next_down()));
        downwards.map(f64::from).filter(move |&size| size < too_large).take(4)
    }

    /// Bisects all the steps there are, whatever the range, so that a larger box can only lead higher.
    pub fn largest(self, fits: impl Fn(f64) -> bool) -> Option<u32> {
        if self.first > self.last || !fits(self.at(self.first)) {
            return None;
        }
        let higher = |best: u32, bit: u32| {
            let step = best | 1 << bit;
            if step <= self.first || (step <= self.last && fits(self.at(step))) { step } else { best }
        };
        Some((0..31).rev().fold(0, higher))
    }
}
