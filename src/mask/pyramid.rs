//! The steps of an image pyramid: halving a plane, and doubling it back.
//!
//! Both steps use the binomial filter [1 3 3 1] along each axis. A coarse sample lies midway between two fine
//! ones, so the plane does not shift.
//!
//! ```text
//!   fine       a     b     c     d
//!   coarse  L           M           R
//!
//!   halving    M = (a + 3b + 3c + d) / 8
//!   doubling   b = (3M + L) / 4,   c = (3M + R) / 4
//! ```
//!
//! Samples are divided before they are added, so that sums of sixteen bits cannot overflow. Each such
//! division loses less than 1/256 of a level.

use fearless_simd::prelude::*;

use super::plane::Plane;
use super::precision::{BLOCK, LANES, Precision, Stored, padded_line, read_block, write_blocks};
use crate::cpu::simd::level;
use crate::geometry::Region;

/// Returns the region of coarse samples that gives `want` when it is doubled `halvings` times.
pub(super) fn halved(want: Region, halvings: u32) -> Region {
    (0..halvings).fold(want, |region, _| region.scale(0.5).inflate(1.0))
}

/// Doubles a plane over `halved(want, from)` until it is one over `halved(want, to)`.
pub(crate) fn doubled<P: Precision>(plane: Plane<P>, from: u32, to: u32, want: Region) -> Plane<P> {
    (to..from).rev().fold(plane, |plane, halvings| double(&plane, halved(want, halvings)))
}

/// Widens a region to a whole number of vectors, because rows that start on a vector's boundary are read
/// twice as fast.
fn in_whole_vectors(region: Region) -> Region {
    Region { x1: region.x0 + region.width().next_multiple_of(LANES) as i32, ..region }
}

/// Returns the plane at half its size. The result is right within `needed`, a region of coarse samples.
pub(super) fn halve<P: Precision, In: Stored<P>>(source: &Plane<In>, needed: Region) -> Plane<P> {
    let whole = source.region();
    let region = in_whole_vectors(whole.scale(0.5).inflate(1.0).intersect(needed));
    // A coarse row needs a line of `length` fine samples from `start` on. The source has those from x0 to x1.
    let start = region.x0 * 2 - 1;
    let length = region.width() * 2 + 2;
    let (x0, x1) = (start.max(whole.x0), (start + length as i32).min(whole.x1));
    let buffers = || (padded_line::<P>(length + 2 * BLOCK), padded_line::<In>(length));
    Plane::from_rows(region, buffers, |(line, zeros), y, out| {
        let [a, b, c, d] = [-1, 0, 1, 2].map(|dy| -> &[In] {
            let fine_y = y * 2 + dy;
            if x0 < x1 && whole.rows().contains(&fine_y) { source.samples_from(x0, fine_y) } else { zeros }
        });
        fearless_simd::dispatch!(level(), simd => {
            // The four fine rows are filtered into one line.
            let inside = &mut line[(x0.min(x1) - start).max(0) as usize..][..(x1 - x0).max(0) as usize];
            write_blocks::<_, P, P>(inside, #[inline(always)] |x| {
                let mut block = read_block::<_, P, In>(simd, &a[x..]);
                let b = read_block::<_, P, In>(simd, &b[x..]);
                let c = read_block::<_, P, In>(simd, &c[x..]);
                let d = read_block::<_, P, In>(simd, &d[x..]);
                for (index, lanes) in block.iter_mut().enumerate() {
                    *lanes = one_three_three_one::<_, P>([*lanes, b[index], c[index], d[index]]);
                }
                block
            });
            // The line is then filtered across, at every other sample.
            write_blocks::<_, P, P>(out, #[inline(always)] |x| {
                let mut block = [SimdBase::splat(simd, P::default()); _];
                let line = &line[2 * x..][..2 * BLOCK + 2];
                for (x, lanes) in (0..).step_by(2 * LANES).zip(&mut block) {
                    let (a, b) = evens_and_odds(simd, &line[x..]);
                    let (c, d) = evens_and_odds(simd, &line[x + 2..]);
                    *lanes = one_three_three_one::<_, P>([a, b, c, d]);
                }
                block
            });
        });
    })
}

/// Returns (a + 3b + 3c + d) / 8.
#[inline(always)]
fn one_three_three_one<S: Simd, P: Precision>([a, b, c, d]: [P::Lanes<S>; 4]) -> P::Lanes<S> {
    let inner = P::halved(b, 3) + P::halved(c, 3);
    P::halved(a, 3) + P::halved(d, 3) + inner + (inner + inner)
}

/// Reads two vectors' worth of samples, and returns those at even places and those at odd places.
#[inline(always)]
fn evens_and_odds<S: Simd, P: Precision>(simd: S, line: &[P]) -> (P::Lanes<S>, P::Lanes<S>) {
    let second = P::Lanes::<S>::from_slice(simd, &line[LANES..2 * LANES]);
    P::Lanes::<S>::from_slice(simd, &line[..LANES]).deinterleave(second)
}

/// Returns 3 · near + far.
#[inline(always)]
fn three_one<S: Simd, P: Precision>(near: P::Lanes<S>, far: P::Lanes<S>) -> P::Lanes<S> {
    near + far + (near + near)
}

/// Returns the plane at twice its size, over `want`. `source` must cover half of `want`, and one more sample
/// all round.
pub(super) fn double<P: Precision, Out: Stored<P>>(source: &Plane<P>, want: Region) -> Plane<Out> {
    let coarse = source.region();
    // A widened line starts at the fine x = 2 · coarse.x0 + 1, which is this many samples before `want`.
    let skipped = (want.x0 - coarse.x0 * 2 - 1) as usize;
    // A coarse row feeds four fine rows, so it is widened once and kept with its y. One buffer holds the
    // latest even row, and the other holds the latest odd row.
    let buffers = || [(); 2].map(|()| (i32::MIN, padded_line::<P>(coarse.width() * 2 + 2 * BLOCK)));
    Plane::from_rows(want, buffers, |widened, y, out| {
        let near_y = y >> 1;
        let far_y = near_y + (y & 1) * 2 - 1;
        fearless_simd::dispatch!(level(), simd => {
            for coarse_y in [near_y, far_y] {
                let (held_y, line) = &mut widened[(coarse_y & 1) as usize];
                if *held_y != coarse_y {
                    *held_y = coarse_y;
                    widen(simd, source.samples_from(coarse.x0, coarse_y), coarse.width(), line);
                }
            }
            let near = &widened[(near_y & 1) as usize].1[skipped..];
            let far = &widened[(far_y & 1) as usize].1[skipped..];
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

/// Doubles a row across: writes the two fine samples that lie between each of the first `width` samples and
/// the next. They are written at a quarter of their value, so that the pass down the columns needs no
/// division.
#[inline(always)]
fn widen<S: Simd, P: Precision>(simd: S, samples: &[P], width: usize, line: &mut [P]) {
    for (x, out) in (0..width).step_by(BLOCK).zip(line.as_chunks_mut::<{ 2 * BLOCK }>().0) {
        let lefts = read_block::<_, P, P>(simd, &samples[x..]);
        let rights = read_block::<_, P, P>(simd, &samples[x + 1..]);
        for ((out, left), right) in out.as_chunks_mut().0.iter_mut().zip(lefts).zip(rights) {
            let (left, right) = (P::halved(left, 4), P::halved(right, 4));
            let pairs = three_one::<_, P>(left, right).interleave(three_one::<_, P>(right, left));
            P::write(out, pairs.into());
        }
    }
}
