//! A Gaussian blur, with a fractional shift, whose cost does not grow with its radius.
//!
//! A wide blur halves the plane until sigma is under three samples, filters there, and doubles it back.
//! The variance that halving and doubling add is known, and is taken off the Gaussian's.
//! The shift moves the Gaussian's centre, and so costs nothing.

use super::plane::{Plane, Sample};
use super::pyramid::{double, doubled, halve, halved};
use crate::cpu::simd::vectorised;
use crate::geometry::{Region, Vec2};

/// The least sigma, in samples, at which a halved plane still holds the blur to within a level.
const LEAST_SIGMA: f64 = 1.45;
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

    pub fn apply<In: Sample, Out: Sample>(self, source: &Plane<In>, want: Region) -> Plane<Out> {
        self.apply_to_shrunk(source, 0, want)
    }

    /// As `apply`, for a source whose samples each average 2^`shrunk` pixels a side.
    pub fn apply_to_shrunk<In: Sample, Out: Sample>(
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
            return self.coarse(source, shrunk, unshifted).relabelled(want);
        }
        let half = doubled(self.coarse(source, shrunk, unshifted), self.halvings(), 1, unshifted);
        double(&half, unshifted).relabelled(want)
    }

    /// How many times the plane is halved.
    pub fn halvings(self) -> u32 {
        (self.sigma / LEAST_SIGMA).max(1.0).log2() as u32
    }

    /// The blur while still halved, and moved by only the fraction in its offset.
    pub fn coarse<In: Sample, Out: Sample>(
        self,
        source: &Plane<In>,
        shrunk: u32,
        want: Region,
    ) -> Plane<Out> {
        let (halvings, fraction) = (self.halvings(), self.offset - self.offset.floor());
        let kernels = [fraction.x, fraction.y].map(|shift| Kernel::new(self.sigma, shift, shrunk, halvings));
        if halvings == 0 {
            return convolve(source, &kernels, want, self.gain);
        }
        let needed = halved(want, halvings).inflate(kernels[0].radius.into());
        let needed_at =
            |level: u32| (level..halvings).fold(needed, |region, _| region.scale(2.0).inflate(1.0));
        let mut small = halve(source, needed_at(shrunk + 1));
        for level in shrunk + 2..=halvings {
            small = halve(&small, needed_at(level));
        }
        convolve(&small, &kernels, halved(want, halvings), self.gain)
    }
}

/// Weights for the samples from `radius` before a position to `radius` after it.
struct Kernel {
    radius: i32,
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
        let radius = (sigma * TAIL) as i32 + 1;
        let total: f64 = (-radius..=radius).map(|i| weight(i.into())).sum();
        Self { radius, weights: (-radius..=radius).map(|i| (weight(i.into()) / total) as f32).collect() }
    }

    fn taps(&self) -> impl Iterator<Item = (i32, f32)> {
        (-self.radius..).zip(self.weights.iter().copied()).filter(|&(_, weight)| weight > 1e-6)
    }
}

fn convolve<In: Sample, Out: Sample>(
    source: &Plane<In>,
    [across, down]: &[Kernel; 2],
    want: Region,
    gain: f32,
) -> Plane<Out> {
    let wide = want.inflate(across.radius.into());
    let (x0, x1) = (wide.x0.max(source.region().x0), wide.x1.min(source.region().x1));
    let (down, radius) = (down.taps().collect::<Vec<_>>(), across.radius);
    let across: Vec<_> = across.taps().map(|(dx, weight)| ((dx + radius) as usize, weight * gain)).collect();
    let (region, state) = (source.region(), || (vec![0.0; wide.width()], Vec::new()));
    Plane::from_rows(want, state, |(line, rows), y, out| {
        let start = |dy: i32| (y + dy - region.y0) as usize * region.width() + (x0 - region.x0) as usize;
        let on_source = down.iter().filter(|(dy, _)| x0 < x1 && region.rows().contains(&(y + dy)));
        rows.clear();
        rows.extend(on_source.map(|&(dy, weight)| (start(dy), weight)));
        if rows.is_empty() {
            return out.fill(Out::default());
        }
        vectorised!({
            weighted_sum(source.samples(), rows, &mut line[(x0 - wide.x0) as usize..(x1 - wide.x0) as usize]);
            weighted_sum(line, &across, out);
        });
    })
}

/// Sums runs of `samples`, each from its start and by its weight. It works a block at a time, so that the sums
/// stay in registers.
#[inline(always)]
pub(super) fn weighted_sum<In: Sample, Out: Sample>(samples: &[In], terms: &[(usize, f32)], out: &mut [Out]) {
    const BLOCK: usize = 64;
    let Some(last) = out.len().checked_sub(BLOCK) else {
        for (x, out) in out.iter_mut().enumerate() {
            *out = Out::from_float(
                terms.iter().fold(0.0, |sum, (start, weight)| sum + samples[start + x].float() * weight),
            );
        }
        return;
    };
    for x in (0..out.len()).step_by(BLOCK) {
        let x = x.min(last);
        let (mut sums, samples) = ([0.0; BLOCK], &samples[x..]);
        for &(start, weight) in terms {
            for (sum, sample) in sums.iter_mut().zip(&samples[start..][..BLOCK]) {
                *sum += sample.float() * weight;
            }
        }
        for (out, sum) in out[x..x + BLOCK].iter_mut().zip(sums) {
            *out = Out::from_float(sum);
        }
    }
}
