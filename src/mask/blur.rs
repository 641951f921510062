//! A Gaussian blur, with a fractional shift, whose cost does not grow with its radius.
//!
//! A wide blur halves the plane until sigma is under three samples, filters there, and doubles it back.
//! The variance that halving and doubling add is known, and is taken off the Gaussian's.
//! The shift moves the Gaussian's centre, and so costs nothing.

use super::plane::{Coverage, Field, Plane, Sample};
use super::precision::{LANES, Precision, Stored, padded_line, weighted_sum};
use super::pyramid::{double, doubled, halve, halved};
use crate::cpu::simd::level;
use crate::geometry::{Region, Vec2};

/// The least sigma, in samples, at which a halved plane still holds the blur to within a level.
const MIN_SIGMA: f64 = 1.45;
/// Past this many sigmas, a blurred edge is under a tenth of a level.
const TAIL: f64 = 3.4;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Blur {
    pub sigma: f64,
    pub offset: Vec2,
    /// Multiplies the result before it is rounded.
    pub gain: f32,
}

impl Blur {
    /// `radius` is CSS's shadow blur, which is twice sigma.
    pub fn new(radius: f64) -> Self {
        Self { sigma: radius / 2.0, offset: Vec2::ZERO, gain: 1.0 }
    }

    pub fn shifted(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    /// Where a shape within `region` shows once blurred.
    pub fn reach(self, region: Region) -> Region {
        let sigmas = 3.0 + f64::from(self.gain.max(1.0)).ln() * 0.3;
        region.inflate(self.sigma * sigmas).shift(self.offset)
    }

    /// The part of the source that the result in `want` depends on.
    pub fn needs(self, want: Region) -> Region {
        want.shift(-self.offset).inflate(self.radius())
    }

    /// How far from a pixel the source still counts.
    pub fn radius(self) -> f64 {
        self.sigma * TAIL
    }

    pub fn apply<Out: Blurred>(self, source: &Coverage, want: Region) -> Plane<Out> {
        Out::blurred(self, source, 0, want)
    }

    pub fn apply_to_field(self, source: &Field, want: Region) -> Field {
        self.filter::<f32, _, _>(source, 0, want)
    }

    fn filter<P: Precision, In: Stored<P>, Out: Stored<P>>(
        self,
        source: &Plane<In>,
        shrunk: u32,
        want: Region,
    ) -> Plane<Out> {
        if want.is_empty() {
            return Plane::default();
        }
        let unshifted = want.shift(-self.offset.floor());
        if self.halvings() == 0 {
            return self.coarse::<P, _, _>(source, shrunk, unshifted).relabelled(want);
        }
        let half = doubled(self.coarse::<P, _, P>(source, shrunk, unshifted), self.halvings(), 1, unshifted);
        double(&half, unshifted).relabelled(want)
    }

    /// How many times the plane is halved.
    pub fn halvings(self) -> u32 {
        (self.sigma / MIN_SIGMA).max(1.0).log2() as u32
    }

    /// The blur while still halved, and moved by only the fraction in its offset.
    pub fn coarse<P: Precision, In: Stored<P>, Out: Stored<P>>(
        self,
        source: &Plane<In>,
        shrunk: u32,
        want: Region,
    ) -> Plane<Out> {
        let (halvings, fraction) = (self.halvings(), self.offset - self.offset.floor());
        let kernels = [fraction.x, fraction.y].map(|shift| Kernel::new(self.sigma, shift, shrunk, halvings));
        if halvings == 0 {
            return convolve::<P, _, _>(source, &kernels, want, self.gain);
        }
        let needed = halved(want, halvings).inflate(kernels[0].radius().max(kernels[1].radius()).into());
        let needed_at =
            |level: u32| (level..halvings).fold(needed, |region, _| region.scale(2.0).inflate(1.0));
        let mut small: Plane<P> = halve(source, needed_at(shrunk + 1));
        for level in shrunk + 2..=halvings {
            small = halve(&small, needed_at(level));
        }
        convolve::<P, _, _>(&small, &kernels, halved(want, halvings), self.gain)
    }
}

/// What a blurred coverage plane is wanted as: levels, or floats for further arithmetic.
pub(crate) trait Blurred: Sample {
    /// Each sample of `source` averages 2^`shrunk` pixels a side.
    fn blurred(blur: Blur, source: &Coverage, shrunk: u32, want: Region) -> Plane<Self>;
}

impl Blurred for u8 {
    fn blurred(blur: Blur, source: &Coverage, shrunk: u32, want: Region) -> Coverage {
        // Sixteen bits have no room for a gain.
        match blur.gain == 1.0 {
            true => blur.filter::<u16, _, _>(source, shrunk, want),
            false => blur.filter::<f32, _, _>(source, shrunk, want),
        }
    }
}

impl Blurred for f32 {
    fn blurred(blur: Blur, source: &Coverage, shrunk: u32, want: Region) -> Field {
        blur.filter::<f32, _, _>(source, shrunk, want)
    }
}

/// Weights for the samples from `first` after a position onwards.
struct Kernel {
    first: i32,
    weights: Vec<f32>,
}

impl Kernel {
    fn new(sigma: f64, shift: f64, shrunk: u32, halvings: u32) -> Self {
        let (step, source_step) = (f64::from(1 << halvings), f64::from(1 << shrunk));
        let (squared, source_squared) = (step * step, source_step * source_step);
        let spent = (source_squared - 1.0) / 12.0 + (squared - source_squared) / 4.0 + (squared - 1.0) / 4.0;
        let sigma = (sigma * sigma - spent).sqrt().max(1e-3) / step;
        let bell = |distance: f64| (-0.5 * (distance / sigma).powi(2)).exp();
        let weight = |i: f64| match halvings {
            // A narrow bell cannot be moved by a fraction of a sample, so mix two whole shifts.
            0 => bell(i) * (1.0 - shift) + bell(i + 1.0) * shift,
            _ => bell(i + shift / step),
        };
        let (radius, faintest) = ((sigma * TAIL) as i32 + 1, (-0.5 * TAIL * TAIL).exp() / 2.0);
        let taps: Vec<_> =
            (-radius..=radius).map(|i| (i, weight(i.into()))).filter(|tap| tap.1 > faintest).collect();
        let total: f64 = taps.iter().map(|(_, weight)| weight).sum();
        Self { first: taps[0].0, weights: taps.iter().map(|(_, weight)| (weight / total) as f32).collect() }
    }

    /// How far from a position its farthest sample lies.
    fn radius(&self) -> i32 {
        (-self.first).max(self.first + self.weights.len() as i32 - 1)
    }
}

fn convolve<P: Precision, In: Stored<P>, Out: Stored<P>>(
    source: &Plane<In>,
    [across, down]: &[Kernel; 2],
    want: Region,
    gain: f32,
) -> Plane<Out> {
    let weights = |kernel: &Kernel, gain: f32| {
        Vec::from_iter(kernel.weights.iter().map(|share| P::weight(share * gain)))
    };
    let (whole, start) = (source.region(), want.x0 + across.first);
    // The line starts a whole number of vectors into the source.
    let skipped = (start - whole.x0).max(0) as usize % LANES;
    let (left, length) = (start - skipped as i32, skipped + want.width() + across.weights.len());
    let (first_row, across, down) = (down.first, weights(across, gain), weights(down, 1.0));
    Plane::from_rows(
        want,
        || padded_line::<P>(length),
        |line, y, out| {
            let top = y + first_row;
            let read = Region::new(left, top, left + length as i32, top + down.len() as i32).intersect(whole);
            if read.is_empty() {
                return out.fill(Out::default());
            }
            let down = down[(read.y0 - top) as usize..][..read.height()].iter().enumerate();
            let rows = down.map(|(row, &weight)| (row * whole.width(), weight));
            fearless_simd::dispatch!(level(), simd => {
                let inside = &mut line[(read.x0 - left) as usize..][..read.width()];
                weighted_sum::<_, P, In, P>(simd, source.samples_from(read.x0, read.y0), rows, inside);
                weighted_sum::<_, P, P, Out>(simd, &line[skipped..], across.iter().copied().enumerate(), out);
            });
        },
    )
}
