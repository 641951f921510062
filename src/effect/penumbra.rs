//! A long shadow that softens with distance.
//!
//! The shadow is blurred at a few radii, and each pixel mixes the two between which its distance from the
//! shape puts it. Outside the sharp shadow that distance is the blurred mean of those nearby.

use crate::cpu::simd::{max, unit};
use crate::geometry::{Affine, Point, Region};
use crate::mask::{Blur, Coverage, Edges, Field, Sample, Sweep, fill, multiply};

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
    let mut drawn: Option<(u32, Coverage, Coverage, Coverage)> = None;
    let mut shadows = Vec::new();
    let mut distance: Field = Field::default().map(want, move |_| 1.0);
    for step in STEPS {
        let blur = Blur::new(blur * f64::from(step));
        let shrunk = (blur.sigma * 2.0 / WIDEST_AT_FULL_SIZE).max(1.0).log2() as u32;
        let (_, swept, far, shadow) = match drawn.take().filter(|drawn| drawn.0 == shrunk) {
            Some(same) => drawn.insert(same),
            None => {
                let scale = 0.5f64.powi(shrunk as i32);
                let (swept, far) = draw(
                    &edges.scaled(scale),
                    Sweep { length: sweep.length * scale, ..sweep },
                    blur.needs(want).scale(scale),
                );
                let shadow = swept.zip(&far, swept.region(), move |swept, far| {
                    u8::from_float(swept.float() - far.float() * fade as f32)
                });
                drawn.insert((shrunk, swept, far, shadow))
            }
        };
        let (swept, far): (Field, Field) =
            (blur.apply_to_shrunk(swept, shrunk, want), blur.apply_to_shrunk(far, shrunk, want));
        // A narrower blur knows the distance better, wherever it reaches.
        let trust = if shadows.is_empty() { 100.0 } else { 1.0 / 64.0 };
        let change = far.zip(&swept, want, move |far, swept| far / max(swept, 1e-3)).zip(
            &distance,
            want,
            move |near, old| near - old,
        );
        distance = change.zip(&swept, want, move |change, swept| change * unit(swept * trust)).zip(
            &distance,
            want,
            |change, old| old + change,
        );
        shadows.push(blur.apply_to_shrunk::<u8, u8>(shadow, shrunk, want));
    }
    Coverage::from_rows(
        want,
        || (),
        |(), y, row| {
            let rows: Vec<_> = shadows.iter().map(|shadow| shadow.row(y)).collect();
            for (x, (out, &distance)) in row.iter_mut().zip(distance.row(y)).enumerate() {
                let wider = STEPS[1..STEPS.len() - 1].iter().filter(|&&step| step > distance).count();
                let part = unit((distance - STEPS[wider + 1]) / (STEPS[wider] - STEPS[wider + 1]));
                *out =
                    u8::from_float(rows[wider][x].float() * part + rows[wider + 1][x].float() * (1.0 - part));
            }
        },
    )
}

/// The sharp shadow's coverage, and that times t / length.
fn draw(edges: &Edges, sweep: Sweep, region: Region) -> (Coverage, Coverage) {
    let swept = fill(&sweep.outline(edges, region), region);
    let behind = swept.zip(&fill(edges, region), region, u8::saturating_sub);
    (
        swept,
        multiply(
            &behind,
            &sweep.trail(edges, region, Point::ZERO, 1.0, |_| 1.0).map(region, move |near| !near),
        ),
    )
}
