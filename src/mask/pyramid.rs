//! Halving a plane and doubling it back, both by the filter [1 3 3 1].

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::plane::{Field, Plane, Sample};
use crate::cpu::simd::{level, vectorised};
use crate::geometry::Region;

/// The samples that give `want` when they are doubled that many times.
pub(super) fn halved(want: Region, halvings: u32) -> Region {
    (0..halvings).fold(want, |region, _| region.scale(0.5).inflate(1.0))
}

/// Takes a plane over `halved(want, from)` to one over `halved(want, to)`.
pub(crate) fn doubled(plane: Field, from: u32, to: u32, want: Region) -> Field {
    (to..from).rev().fold(plane, |plane, halvings| double(&plane, halved(want, halvings)))
}

pub(super) fn halve<In: Sample>(source: &Plane<In>, needed: Region) -> Field {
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
                *out = f32::one_three_three_one([*a, *b, *c, *d]) * (1.0 / 64.0);
            }
        });
    })
}

/// `source` covers half of `want` and one more sample all round.
pub(super) fn double<Out: Sample>(source: &Field, want: Region) -> Plane<Out> {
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
                let mut mixed = [f32x8::splat(simd, 0.0); 4];
                for (x, mixed) in (0..).step_by(8).zip(&mut mixed) {
                    *mixed = f32x8::from_slice(simd, &near[x..x + 8]) * 3.0 + f32x8::from_slice(simd, &far[x..x + 8]);
                }
                Out::store(out, mixed);
            }
            for (x, out) in (runs.len() * 32..).zip(rest) {
                *out = Out::from_float(3.0 * near[x] + far[x]);
            }
        });
    })
}
