//! A long shadow that softens with distance.
//!
//! The shadow is blurred at a few radii, widest first, and each replaces the last as far as a pixel's distance
//! from the shape calls for. Outside the sharp shadow that distance is the blurred mean of those nearby.
//! Each step works on a plane as small as its blur allows.

use crate::cpu::simd::{max, unit, vectorised};
use crate::geometry::{Affine, Point, Region};
use crate::mask::{Blur, Coverage, Edges, Field, Sample, Sweep, doubled, fill, multiply};

/// Parts of the full blur, widest first.
const STEPS: [f32; 6] = [1.0, 0.7, 0.45, 0.25, 0.1, 0.0];
/// Blurs wider than this are made from a smaller drawing, so that their margins stay small.
const WIDEST_AT_FULL_SIZE: f64 = 128.0;

/// Every grid is laid out from `anchor`, a whole pixel, so that a crop is that part of the whole.
pub(super) fn penumbra(
    edges: &Edges,
    sweep: Sweep,
    anchor: Point,
    fade: f64,
    blur: f64,
    want: Region,
) -> Coverage {
    let back = -anchor.to_vec2();
    from_origin(&edges.transformed(Affine::translate(back)), sweep, fade, blur, want.shift(back))
        .relabelled(want)
}

fn from_origin(edges: &Edges, sweep: Sweep, fade: f64, blur: f64, want: Region) -> Coverage {
    let mut drawn: Option<(u32, Coverage, Coverage)> = None;
    let (mut shadow, mut distance, mut halvings) = (Field::default(), Field::default(), 0);
    for (index, step) in STEPS.into_iter().enumerate() {
        let blur = Blur::new(blur * f64::from(step));
        let shrunk = (blur.sigma * 2.0 / WIDEST_AT_FULL_SIZE).max(1.0).log2() as u32;
        let (_, swept, far) = match drawn.take().filter(|drawn| drawn.0 == shrunk) {
            Some(same) => drawn.insert(same),
            None => {
                let scale = 0.5f64.powi(shrunk as i32);
                let (swept, far) = draw(
                    &edges.scaled(scale),
                    Sweep { length: sweep.length * scale, ..sweep },
                    blur.needs(want).scale(scale),
                );
                drawn.insert((shrunk, swept, far))
            }
        };
        let [swept, far]: [Field; 2] =
            [swept, far].map(|plane| blur.coarse::<u16, _, _>(plane, shrunk, want));
        let (before, region, fade) =
            (std::mem::replace(&mut halvings, blur.halvings()), swept.region(), fade as f32);
        if index == 0 {
            shadow = swept.zip(&far, region, move |swept, far| swept - far * fade);
            distance = swept.zip(&far, region, |swept, far| refined(1.0, swept, far, 100.0));
            continue;
        }
        [shadow, distance] = [shadow, distance].map(|plane| doubled(plane, before, halvings, want));
        let blurred = |y: i32| swept.row(y).iter().zip(far.row(y));
        // A narrower blur knows the distance better, wherever it reaches.
        distance.update_rows(
            || (),
            |(), y, row| {
                vectorised!(for (distance, (&swept, &far)) in row.iter_mut().zip(blurred(y)) {
                    *distance = refined(*distance, swept, far, 1.0 / 64.0);
                });
            },
        );
        shadow.update_rows(
            || (),
            |(), y, row| {
                let (wider, rate) = (STEPS[index - 1], 1.0 / (STEPS[index - 1] - step));
                let pixels = row.iter_mut().zip(blurred(y)).zip(distance.row(y));
                vectorised!(pixels.for_each(move |((level, (swept, far)), distance)| {
                    *level += (swept - far * fade - *level) * unit((wider - distance) * rate);
                }));
            },
        );
    }
    shadow.map(want, u8::from_float)
}

/// Moves `distance` towards the mean of those nearby, by `trust` for each level of coverage there.
#[inline(always)]
fn refined(distance: f32, swept: f32, far: f32, trust: f32) -> f32 {
    distance + (far / max(swept, 1e-3) - distance) * unit(swept * trust)
}

/// The sharp shadow's coverage, and that times t / length.
fn draw(edges: &Edges, sweep: Sweep, region: Region) -> (Coverage, Coverage) {
    let swept = fill(&sweep.outline(edges, region), region);
    let behind = swept.zip(&fill(edges, region), region, u8::saturating_sub);
    (
        swept,
        multiply(
            &behind,
            &sweep.fade(edges, region, Point::ZERO, 1.0, |_| 1.0).map(region, move |near| !near),
        ),
    )
}
