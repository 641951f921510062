//! Halving a plane and doubling it back, both by the filter [1 3 3 1].

use fearless_simd::prelude::*;

use super::plane::Plane;
use super::precision::{BLOCK, LANES, Precision, Stored, padded_line, read_block, write_blocks};
use crate::cpu::simd::level;
use crate::geometry::Region;

/// The samples that give `want` when they are doubled that many times.
pub(super) fn halved(want: Region, halvings: u32) -> Region {
    (0..halvings).fold(want, |region, _| region.scale(0.5).inflate(1.0))
}

/// Takes a plane over `halved(want, from)` to one over `halved(want, to)`.
pub(crate) fn doubled<P: Precision>(plane: Plane<P>, from: u32, to: u32, want: Region) -> Plane<P> {
    (to..from).rev().fold(plane, |plane, halvings| double(&plane, halved(want, halvings)))
}

/// Rows that start on a vector's boundary are read twice as fast.
fn in_whole_vectors(region: Region) -> Region {
    Region { x1: region.x0 + region.width().next_multiple_of(LANES) as i32, ..region }
}

pub(super) fn halve<P: Precision, In: Stored<P>>(source: &Plane<In>, needed: Region) -> Plane<P> {
    let (whole, region) =
        (source.region(), in_whole_vectors(source.region().scale(0.5).inflate(1.0).intersect(needed)));
    let (start, length) = (region.x0 * 2 - 1, region.width() * 2 + 2);
    let (x0, x1) = (start.max(whole.x0), (start + length as i32).min(whole.x1));
    let state = || (padded_line::<P>(length + 2 * BLOCK), padded_line::<In>(length));
    Plane::from_rows(region, state, |(line, clear), y, out| {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|dy| match y * 2 + dy {
            y if x0 < x1 && whole.rows().contains(&y) => source.samples_from(x0, y),
            _ => clear,
        });
        fearless_simd::dispatch!(level(), simd => {
            let inside = &mut line[(x0.min(x1) - start).max(0) as usize..][..(x1 - x0).max(0) as usize];
            write_blocks::<_, P, P>(inside, #[inline(always)] |x| {
                let (mut a, b) = (read_block::<_, P, In>(simd, &a[x..]), read_block::<_, P, In>(simd, &b[x..]));
                let (c, d) = (read_block::<_, P, In>(simd, &c[x..]), read_block::<_, P, In>(simd, &d[x..]));
                for (index, a) in a.iter_mut().enumerate() {
                    *a = one_three_three_one::<_, P>([*a, b[index], c[index], d[index]]);
                }
                a
            });
            write_blocks::<_, P, P>(out, #[inline(always)] |x| {
                let (mut block, line) = ([SimdBase::splat(simd, P::default()); _], &line[2 * x..][..2 * BLOCK + 2]);
                for (x, half) in (0..).step_by(2 * LANES).zip(&mut block) {
                    let ((a, b), (c, d)) = (evens_and_odds(simd, &line[x..]), evens_and_odds(simd, &line[x + 2..]));
                    *half = one_three_three_one::<_, P>([a, b, c, d]);
                }
                block
            });
        });
    })
}

#[inline(always)]
fn one_three_three_one<S: Simd, P: Precision>([a, b, c, d]: [P::Lanes<S>; 4]) -> P::Lanes<S> {
    let inner = P::halved(b, 3) + P::halved(c, 3);
    P::halved(a, 3) + P::halved(d, 3) + inner + (inner + inner)
}

#[inline(always)]
fn evens_and_odds<S: Simd, P: Precision>(simd: S, line: &[P]) -> (P::Lanes<S>, P::Lanes<S>) {
    let second = P::Lanes::<S>::from_slice(simd, &line[LANES..2 * LANES]);
    P::Lanes::<S>::from_slice(simd, &line[..LANES]).deinterleave(second)
}

#[inline(always)]
fn three_one<S: Simd, P: Precision>(near: P::Lanes<S>, far: P::Lanes<S>) -> P::Lanes<S> {
    near + far + (near + near)
}

/// `source` covers half of `want` and one more sample all round.
pub(super) fn double<P: Precision, Out: Stored<P>>(source: &Plane<P>, want: Region) -> Plane<Out> {
    let (half, skipped) = (source.region(), (want.x0 - source.region().x0 * 2 - 1) as usize);
    // Each source row is widened once, and kept under its parity for the four rows that it feeds.
    let state = || [(); 2].map(|()| (i32::MIN, padded_line::<P>(half.width() * 2 + 2 * BLOCK)));
    Plane::from_rows(want, state, |wide, y, out| {
        let (near, far) = (y >> 1, (y >> 1) + (y & 1) * 2 - 1);
        fearless_simd::dispatch!(level(), simd => {
            for row in [near, far] {
                let (held, line) = &mut wide[(row & 1) as usize];
                if std::mem::replace(held, row) != row {
                    widen(simd, source.samples_from(half.x0, row), half.width(), line);
                }
            }
            let (near, far) = (&wide[(near & 1) as usize].1[skipped..], &wide[(far & 1) as usize].1[skipped..]);
            write_blocks::<_, P, Out>(out, #[inline(always)] |x| {
                let mut block = read_block::<_, P, P>(simd, &near[x..]);
                for (near, far) in block.iter_mut().zip(read_block::<_, P, P>(simd, &far[x..])) {
                    *near = three_one::<_, P>(*near, far);
                }
                block
            });
        });
    })
}

/// Puts two samples between each of the first `width` and the next, at a quarter of their value.
#[inline(always)]
fn widen<S: Simd, P: Precision>(simd: S, samples: &[P], width: usize, line: &mut [P]) {
    for (x, out) in (0..width).step_by(BLOCK).zip(line.as_chunks_mut::<{ 2 * BLOCK }>().0) {
        let (lefts, rights) =
            (read_block::<_, P, P>(simd, &samples[x..]), read_block::<_, P, P>(simd, &samples[x + 1..]));
        for ((out, left), right) in out.as_chunks_mut().0.iter_mut().zip(lefts).zip(rights) {
            let (left, right) = (P::halved(left, 4), P::halved(right, 4));
            let pairs = three_one::<_, P>(left, right).interleave(three_one::<_, P>(right, left));
            P::write(out, pairs.into());
        }
    }
}
