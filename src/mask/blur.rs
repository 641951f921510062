//! A Gaussian blur with a fractional shift, whose cost does not grow with its radius.
//!
//! # Method
//!
//! The blur is a separable convolution on an image pyramid. A wide blur halves the plane until sigma is under
//! 2.9 samples, filters there, and doubles the result back. The shift only moves the Gaussian's centre, and
//! so costs nothing.
//!
//! ```text
//!   source --halve--> · --halve--> ·
//!                                  | convolve down and across
//!   result <-double-- · <-double-- ·
//! ```
//!
//! # Formula
//!
//! Halving and doubling blur a little themselves, and the variances of successive filters add up. Each step
//! uses the filter [1 3 3 1] / 8, whose variance is 3/4 of the finer spacing squared. Let the source's
//! samples be s pixels apart, and the coarsest samples c pixels apart. The variance that is already spent, in
//! square pixels, is
//!
//! ```text
//! spent = (s² − 1) / 12     each source sample is the mean of s × s pixels
//!       + (c² − s²) / 4     halving from s to c
//!       + (c² − 1) / 4      doubling from c to 1
//! ```
//!
//! and the convolution supplies the rest, with a sigma of √(σ² − spent) / c samples.
//!
//! # Accuracy
//!
//! Tests hold the result within 1.5 levels of a plain Gaussian, for sigmas up to 100 pixels.

use super::plane::{Coverage, Field, Plane, Sample};
use super::precision::{LANES, Precision, Stored, padded_line, weighted_sum};
use super::pyramid::{double, doubled, halve, halved};
use crate::budget::{self, rates};
use crate::cpu::simd::level;
use crate::geometry::{Region, Vec2};

/// A plane is halved only while sigma stays at least this many samples. The blur is then still right to about
/// a level.
const MIN_SIGMA: f64 = 1.45;
/// The Gaussian is cut off at this many sigmas, where a blurred edge is under a tenth of a level.
const TAIL: f64 = 3.4;

/// A Gaussian blur, and a move of its result.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    /// The Gaussian's standard deviation, in pixels.
    pub sigma: f64,
    /// How far the result is moved, in pixels. Fractions count.
    pub offset: Vec2,
    /// The result is multiplied by this before it is rounded.
    pub gain: f32,
    /// Whether small errors in the result will be magnified, as when it is lit as a height field.
    pub is_magnified: bool,
}

impl Blur {
    /// `radius` is CSS's shadow blur, which is twice sigma.
    pub fn new(radius: f64) -> Self {
        Self { sigma: radius / 2.0, offset: Vec2::ZERO, gain: 1.0, is_magnified: false }
    }

    pub fn shifted(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    pub fn magnified(self) -> Self {
        Self { is_magnified: true, ..self }
    }

    /// Returns the region in which a shape within `region` shows once it is blurred.
    pub fn reach(self, region: Region) -> Region {
        // Beyond three sigmas a blurred edge rounds to nothing. A gain lifts a little more of the tail into view.
        let sigmas = 3.0 + f64::from(self.gain.max(1.0)).ln() * 0.3;
        region.inflate(self.sigma * sigmas).shift(self.offset)
    }

    /// Returns the part of the source on which the result in `want` depends.
    pub fn needs(self, want: Region) -> Region {
        want.shift(-self.offset).inflate(self.radius())
    }

    /// Returns how many pixels away the source still affects a pixel.
    pub fn radius(self) -> f64 {
        // Halving and doubling together carry the Gaussian's last tap this many coarse samples farther. What they
        // bring from there is under a tenth of a level, and so shows only where it is magnified.
        const PYRAMID_REACH: f64 = 4.0;
        let halvings = self.halvings();
        let reads_pyramid_tail = halvings > 0 && (self.is_magnified || self.gain > 1.0);
        self.sigma * TAIL + if reads_pyramid_tail { PYRAMID_REACH * f64::from(1 << halvings) } else { 0.0 }
    }

    /// Returns the blurred `source` over the region `want`, as levels or as floats.
    pub fn apply<Out: Blurred>(self, source: &Coverage, want: Region) -> Plane<Out> {
        Out::blurred(self, source, 0, want)
    }

    pub fn apply_to_field(self, source: &Field, want: Region) -> Field {
        self.filter::<f32, _, _>(source, 0, want)
    }

    /// Blurs with sums in the precision `P`. The source has already been halved `source_halvings` times.
    fn filter<P: Precision, In: Stored<P>, Out: Stored<P>>(
        self,
        source: &Plane<In>,
        source_halvings: u32,
        want: Region,
    ) -> Plane<Out> {
        if want.is_empty() {
            return Plane::default();
        }
        // The whole pixels of the offset need no filtering. The result is just given another region at the end.
        let unshifted = want.shift(-self.offset.floor());
        if self.halvings() == 0 {
            return self.coarse::<P, _, _>(source, source_halvings, unshifted).relabelled(want);
        }
        let coarse = self.coarse::<P, _, P>(source, source_halvings, unshifted);
        // The last doubling is separate, because it also converts to the output's type.
        let half_size = doubled(coarse, self.halvings(), 1, unshifted);
        double(&half_size, unshifted).relabelled(want)
    }

    /// Returns how many times the plane is halved for this blur.
    pub fn halvings(self) -> u32 {
        (self.sigma / MIN_SIGMA).max(1.0).log2() as u32
    }

    /// Returns the blur before it is doubled back, moved by only the fractional part of the offset. The
    /// source has already been halved `source_halvings` times, and `want` is in pixels of the canvas.
    pub fn coarse<P: Precision, In: Stored<P>, Out: Stored<P>>(
        self,
        source: &Plane<In>,
        source_halvings: u32,
        want: Region,
    ) -> Plane<Out> {
        let halvings = self.halvings();
        let fraction = self.offset - self.offset.floor();
        let kernels =
            [fraction.x, fraction.y].map(|shift| Kernel::new(self.sigma, shift, source_halvings, halvings));
        if halvings == 0 {
            return convolve::<P, _, _>(source, &kernels, want, self.gain);
        }
        let kernel_radius = kernels[0].radius().max(kernels[1].radius());
        let needed = halved(want, halvings).inflate(kernel_radius.into());
        // Each halving reads twice the region that it writes, and one more sample all round.
        let needed_after =
            |done: u32| (done..halvings).fold(needed, |region, _| region.scale(2.0).inflate(1.0));
        let mut small: Plane<P> = halve(source, needed_after(source_halvings + 1));
        for done in source_halvings + 2..=halvings {
            small = halve(&small, needed_after(done));
        }
        convolve::<P, _, _>(&small, &kernels, halved(want, halvings), self.gain)
    }
}

/// A type in which blurred coverage can be returned: whole levels, or floats for further arithmetic.
pub(crate) trait Blurred: Sample {
    /// Each sample of `source` is the mean of a square of pixels whose side is 2 to the power `source_halvings`.
    fn blurred(blur: Blur, source: &Coverage, source_halvings: u32, want: Region) -> Plane<Self>;
}

impl Blurred for u8 {
    fn blurred(blur: Blur, source: &Coverage, source_halvings: u32, want: Region) -> Coverage {
        // Sums of sixteen bits are faster, but have no room for a gain.
        if blur.gain == 1.0 {
            blur.filter::<u16, _, _>(source, source_halvings, want)
        } else {
            blur.filter::<f32, _, _>(source, source_halvings, want)
        }
    }
}

impl Blurred for f32 {
    fn blurred(blur: Blur, source: &Coverage, source_halvings: u32, want: Region) -> Field {
        blur.filter::<f32, _, _>(source, source_halvings, want)
    }
}

/// The taps of a Gaussian along one axis.
struct Kernel {
    /// The offset from an output sample to the source sample that has the first weight.
    first: i32,
    /// The weights of consecutive source samples, which sum to 1.
    weights: Vec<f32>,
}

impl Kernel {
    /// Makes the taps for the coarsest plane, by the formula at the top of this file. `sigma` and `shift` are
    /// in pixels of the canvas, and `shift` is from 0 to 1.
    fn new(sigma: f64, shift: f64, source_halvings: u32, halvings: u32) -> Self {
        let spacing = f64::from(1 << halvings);
        let source_spacing = f64::from(1 << source_halvings);
        let (squared, source_squared) = (spacing * spacing, source_spacing * source_spacing);
        let spent = (source_squared - 1.0) / 12.0 + (squared - source_squared) / 4.0 + (squared - 1.0) / 4.0;
        let sigma = (sigma * sigma - spent).sqrt().max(1e-3) / spacing;
        let gaussian = |distance: f64| (-0.5 * (distance / sigma).powi(2)).exp();
        let weight = |offset: f64| {
            if halvings == 0 {
                // A narrow Gaussian cannot be moved by a fraction of a sample, so two whole shifts are mixed.
                gaussian(offset) * (1.0 - shift) + gaussian(offset + 1.0) * shift
            } else {
                gaussian(offset + shift / spacing)
            }
        };
        let radius = (sigma * TAIL) as i32 + 1;
        let min_weight = (-0.5 * TAIL * TAIL).exp() / 2.0;
        let taps: Vec<_> = (-radius..=radius)
            .map(|offset| (offset, weight(offset.into())))
            .filter(|&(_, weight)| weight > min_weight)
            .collect();
        let total: f64 = taps.iter().map(|(_, weight)| weight).sum();
        Self { first: taps[0].0, weights: taps.iter().map(|(_, weight)| (weight / total) as f32).collect() }
    }

    /// Returns how many samples away the farthest tap lies.
    fn radius(&self) -> i32 {
        (-self.first).max(self.first + self.weights.len() as i32 - 1)
    }
}

/// Filters `source` over the region `want`. Each output row is summed down the columns into a line, and that
/// line is then summed across, so no plane is needed between the two passes.
fn convolve<P: Precision, In: Stored<P>, Out: Stored<P>>(
    source: &Plane<In>,
    [across, down]: &[Kernel; 2],
    want: Region,
    gain: f32,
) -> Plane<Out> {
    let weights = |kernel: &Kernel, gain: f32| {
        Vec::from_iter(kernel.weights.iter().map(|share| P::weight(share * gain)))
    };
    let (weights_across, weights_down) = (weights(across, gain), weights(down, 1.0));
    budget::charge(rates::CONVOLVED_SAMPLE * want.area());
    let whole = source.region();
    let first_needed_x = want.x0 + across.first;
    // The line starts a little earlier than it must, a whole number of vectors into the source's row.
    let skipped = (first_needed_x - whole.x0).max(0) as usize % LANES;
    let left = first_needed_x - skipped as i32;
    let length = skipped + want.width() + weights_across.len();
    let first_row = down.first;
    Plane::from_rows(
        want,
        // The parts of the line that lie beside the source are never written, and stay zero.
        || padded_line::<P>(length),
        |line, y, out| {
            let top = y + first_row;
            let read = Region::new(left, top, left + length as i32, top + weights_down.len() as i32)
                .intersect(whole);
            if read.is_empty() {
                out.fill(Out::default());
                return;
            }
            let row_weights = weights_down[(read.y0 - top) as usize..][..read.height()].iter();
            let taps_down = row_weights.enumerate().map(|(row, &weight)| (row * whole.width(), weight));
            fearless_simd::dispatch!(level(), simd => {
                let inside = &mut line[(read.x0 - left) as usize..][..read.width()];
                weighted_sum::<_, P, In, P>(simd, source.samples_from(read.x0, read.y0), taps_down, inside);
                let taps_across = weights_across.iter().copied().enumerate();
                weighted_sum::<_, P, P, Out>(simd, &line[skipped..], taps_across, out);
            });
        },
    )
}
