//! The search for the largest font size at which text fits.
//!
//! The search is a bisection over the bits of an `f32`. Positive floats have the same order as their bits
//! read as integers, so each size has a number, called its *step*. The search sets one bit at a time from the
//! top, and keeps the bit if the text still fits.
//!
//! Fitting is not quite monotonic, because line breaks jump. An ordinary bisection tries sizes that depend on
//! its bounds, so it could give smaller text in a larger box. This one tries the same sizes in the same order
//! until the first trial whose answer differs, so a larger box can only lead to a larger size.

use std::iter::successors;

/// How a layer's font size is chosen. Sizes are in pixels of the canvas.
#[derive(Clone, Copy)]
pub(crate) enum Sizing {
    Fixed(f64),
    /// The size is the largest from `least` to `most` at which the text fits.
    Fit {
        least: f64,
        most: f64,
    },
}

impl Sizing {
    /// Returns the size that text takes if it fits at none.
    pub(super) fn smallest(self) -> f64 {
        match self {
            Self::Fixed(size) | Self::Fit { least: size, .. } => size,
        }
    }
}

/// The sizes that fitting may choose. They are the values of an `f32` in the scene's pixels, so that `scale`
/// does not change which sizes are tried.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    first_step: u32,
    last_step: u32,
    /// The largest size allowed, in pixels of the canvas.
    max: f64,
    /// The number of canvas pixels in one pixel of the scene.
    scale: f64,
}

impl Sizes {
    /// `min` and `max` are in pixels of the canvas.
    pub fn new(min: f64, max: f64, scale: f64) -> Self {
        let [first_step, last_step] = [min, max].map(|size| ((size / scale) as f32).to_bits());
        Self { first_step, last_step, max, scale }
    }

    /// Returns the sizes that are larger than this step.
    pub fn above(self, step: u32) -> Self {
        Self { first_step: step + 1, ..self }
    }

    /// Returns the step whose size is less by a few parts in ten million, if that size is allowed.
    pub fn just_below(self, step: u32) -> Option<u32> {
        step.checked_sub(4).filter(|&lower| lower >= self.first_step)
    }

    /// Returns a step's size, in pixels of the canvas.
    fn at(self, step: u32) -> f64 {
        f64::from(f32::from_bits(step)) * self.scale
    }

    /// Returns a few sizes at about this step, largest first, that are an `f32` in the canvas's pixels. Such
    /// a size prints exactly, so a user who copies it gets the same layout.
    pub fn printable(self, step: u32) -> impl Iterator<Item = f64> {
        const COUNT: usize = 4;
        let too_large = self.at(step + 1);
        let downwards = successors(Some(too_large.min(self.max) as f32), |size| Some(size.next_down()));
        downwards.map(f64::from).filter(move |&size| size < too_large).take(COUNT)
    }

    /// Returns the step of the largest size that `fits`, or `None` if even the smallest does not.
    pub fn largest(self, fits: impl Fn(f64) -> bool) -> Option<u32> {
        if self.first_step > self.last_step || !fits(self.at(self.first_step)) {
            return None;
        }
        let mut best = 0;
        // Bit 31 is the sign. A step outside the range needs no trial.
        for bit in (0..31).rev() {
            let step = best | 1 << bit;
            if step <= self.first_step || (step <= self.last_step && fits(self.at(step))) {
                best = step;
            }
        }
        Some(best)
    }
}
