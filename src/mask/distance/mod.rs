//! The exact Euclidean distance from each pixel's centre to a shape's outline.

mod search;

use kurbo::Line;
use search::Search;

use super::outline::Edges;
use super::plane::{Coverage, Field};
use crate::cpu::simd::{level, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::Region;

const BAND: usize = 64;

/// Negative inside, as `coverage` tells, and clamped to ±`reach`.
pub(crate) fn signed_distance(edges: &Edges, coverage: &Coverage, region: Region, reach: f32) -> Field {
    let mut field = Field::dirty(region);
    let (width, corner) = (region.width(), region.rect().origin().to_vec2());
    for_bands(field.samples_mut(), width, BAND, Search::default, |search, first, band| {
        let height = band.len() / width;
        let (top, bottom) = (first as f64 - f64::from(reach), (first + height) as f64 + f64::from(reach));
        let near = |line: &Line| line.p0.y.max(line.p1.y) >= top && line.p0.y.min(line.p1.y) <= bottom;
        search.start(edges.lines().iter().map(|&line| line - corner).filter(near), first as f64);
        let whole = Region::sized(width as u32, height as u32);
        fearless_simd::dispatch!(level(), simd => search.run(simd, whole, reach, band));
        let mut spare = vec![0; width];
        for (y, row) in (region.y0 + first as i32..).zip(band.chunks_exact_mut(width)) {
            let covered = coverage.span(region.x0, y, &mut spare);
            vectorised!(for (distance, &level) in row.iter_mut().zip(covered) {
                *distance = f32::from_bits(distance.to_bits() | u32::from(level >> 7) << 31);
            });
        }
    });
    field
}
