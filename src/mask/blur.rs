//! A Gaussian blur, with a fractional shift, whose cost does not grow with its radius.
//!
//! A wide blur halves the plane until sigma is under three samples, filters there, and doubles it back.
//! Halving and doubling both use the filter [1 3 3 1], whose variance is known and is taken off the
//! Gaussian's. The shift moves the Gaussian's centre, and so costs nothing.

use super::plane::{Field, Plane, Sample};
use crate::cpu::simd::{level, vectorised};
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
        let whole = self.offset.floor();
        let unshifted = want.shift(-whole);
        let halvings = (self.sigma / LEAST_SIGMA).max(1.0).log2() as u32;
        let fraction = self.offset - whole;
        let kernels = [fraction.x, fraction.y].map(|shift| Kernel::new(self.sigma, shift, shrunk, halvings));
        if halvings == 0 {
            return convolve(source, &kernels, unshifted, self.gain).relabelled(want);
        }
        let at_level = |level: u32| (0..level).fold(unshifted, |region, _| region.scale(0.5).inflate(1.0));
        let needed = at_level(halvings).inflate(kernels[0].radius.into());
        let needed_at =
            |level: u32| (level..halvings).fold(needed, |region, _| region.scale(2.0).inflate(1.0));
        let mut small = halve(source, needed_at(shrunk + 1));
        for level in shrunk + 2..=halvings {
            small = halve(&small, needed_at(level));
        }
        small = convolve(&small, &kernels, at_level(halvings), self.gain);
        for level in (1..halvings).rev() {
            small = double(&small, at_level(level));
        }
        double(&small, unshifted).relabelled(want)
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
fn weighted_sum<In: Sample, Out: Sample>(samples: &[In], terms: &[(usize, f32)], out: &mut [Out]) {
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

fn halve<In: Sample>(source: &Plane<In>, needed: Region) -> Field {
    let region = source.region().scale(0.5).inflate(1.0).intersect(needed);
    let (start, length) = (region.x0 * 2 - 1, region.width() * 2 + 2);
    let (x0, x1) = (start.max(source.region().x0), (start + length as i32).min(source.region().x1));
    let inside = (x1 - x0).max(0) as usize;
    let state = || (vec![0.0; length], [(); 4].map(|()| vec![In::default(); inside]));
    Plane::from_rows(region, state, |(line, [a, b, c, d]), y, out| {
        let (a, b) = (source.span(x0, y * 2 - 1, a), source.span(x0, y * 2, b));
        let (c, d) = (source.span(x0, y * 2 + 1, c), source.span(x0, y * 2 + 2, d));
        vectorised!({
            let sums = line.iter_mut().skip((x0 - start) as usize);
            for ((((sum, a), b), c), d) in sums.zip(a).zip(b).zip(c).zip(d) {
                *sum = In::one_three_three_one([*a, *b, *c, *d]);
            }
            let pairs = line.as_chunks::<2>().0;
            for ((out, [a, b]), [c, d]) in out.iter_mut().zip(pairs).zip(&pairs[1..]) {
                *out = (a + d + 3.0 * (b + c)) * (1.0 / 64.0);
            }
        });
    })
}

/// `source` covers half of `want` and one more sample all round.
fn double<Out: Sample>(source: &Field, want: Region) -> Plane<Out> {
    let width = source.region().width();
    let skipped = (want.x0 - source.region().x0 * 2 - 1) as usize;
    // Each source row is widened once, and kept under its parity for the four rows that it feeds.
    let state = || [(); 2].map(|()| (i32::MIN, vec![0.0f32; width * 2]));
    Plane::from_rows(want, state, |wide, y, out| {
        let (near, far) = (y >> 1, (y >> 1) + (y & 1) * 2 - 1);
        for row in [near, far] {
            let (held, line) = &mut wide[(row & 1) as usize];
            if std::mem::replace(held, row) != row {
                let (samples, pairs) = (source.row(row), line.as_chunks_mut::<2>().0);
                vectorised!(for ((pair, a), b) in pairs.iter_mut().zip(samples).zip(&samples[1..]) {
                    *pair = [0.1875 * a + 0.0625 * b, 0.0625 * a + 0.1875 * b];
                });
            }
        }
        let (near, far) = (&wide[(near & 1) as usize].1[skipped..], &wide[(far & 1) as usize].1[skipped..]);
        fearless_simd::dispatch!(level(), simd => {
            let (runs, rest) = out.as_chunks_mut::<32>();
            for ((out, near), far) in runs.iter_mut().zip(near.as_chunks::<32>().0).zip(far.as_chunks::<32>().0) {
                Out::store(simd, out, std::array::from_fn(|x| 3.0 * near[x] + far[x]));
            }
            for (x, out) in (runs.len() * 32..).zip(rest) {
                *out = Out::from_float(3.0 * near[x] + far[x]);
            }
        });
    })
}
