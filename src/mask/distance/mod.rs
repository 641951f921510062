//! The exact Euclidean distance from each pixel's centre to a shape's outline.

mod scatter;
mod search;

use kurbo::Line;
use scatter::Scatter;
use search::Search;

use super::outline::Edges;
use super::plane::{Coverage, Field};
use crate::cpu::simd::{level, max, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::{Region, Vec2};

const BAND: usize = 64;
/// Searching costs about as much as scattering over each pixel this many times.
const SEARCH_COST: f32 = 12.0;

/// An edge, as distances to it are measured.
#[derive(Clone, Copy)]
struct Segment {
    middle: [f32; 2],
    /// A unit vector.
    way: [f32; 2],
    half_length: f32,
    /// The sine of half the sharper turn at its ends.
    bend: f32,
}

/// How far from the edge a distance field is exact.
#[derive(Clone, Copy, Default)]
pub(crate) struct Depths {
    pub inside: f64,
    pub outside: f64,
}

impl Depths {
    pub fn both(depth: f64) -> Self {
        Self { inside: depth, outside: depth }
    }

    pub fn max(self, other: Self) -> Self {
        Self { inside: self.inside.max(other.inside), outside: self.outside.max(other.outside) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.inside >= other.inside && self.outside >= other.outside
    }

    pub fn farthest(self) -> f64 {
        self.inside.max(self.outside)
    }
}

/// Negative inside, as `coverage` tells. Beyond the depth of its side, it is anything from that to the greater depth.
pub(crate) fn signed_distance(edges: &Edges, coverage: &Coverage, region: Region, depths: Depths) -> Field {
    let reach = depths.farthest() as f32;
    let mut field = Field::dirty(region);
    let (width, state) = (region.width(), <(Scatter, Search)>::default);
    let bands = edges.in_bands::<BAND>(region, reach.into());
    for_bands(field.samples_mut(), width, BAND, state, |(scatter, search), first, band| {
        let whole = Region::sized(width as u32, (band.len() / width) as u32);
        let corner = region.rect().origin().to_vec2() + Vec2::new(0.0, first as f64);
        let segments = segments(&bands[first / BAND], corner);
        fearless_simd::dispatch!(level(), simd => {
            if Scatter::visits(&segments, whole, depths) < SEARCH_COST * band.len() as f32 {
                scatter.run(simd, &segments, whole, depths, band);
            } else {
                search.run(simd, &segments, whole, reach, band);
            }
        });
        let rows = Region { y0: region.y0 + first as i32, y1: region.y0 + first as i32 + whole.y1, ..region };
        let part = rows.intersect(coverage.region());
        for y in part.rows() {
            let row =
                &mut band[(y - rows.y0) as usize * width + (part.x0 - region.x0) as usize..][..part.width()];
            vectorised!(for (distance, &level) in row.iter_mut().zip(coverage.samples_from(part.x0, y)) {
                *distance = f32::from_bits(distance.to_bits() | u32::from(level >> 7) << 31);
            });
        }
    });
    field
}

/// Measured from `corner`.
fn segments(runs: &[&[Line]], corner: Vec2) -> Vec<Segment> {
    let (mut segments, mut last_end) =
        (Vec::<Segment>::with_capacity(runs.iter().map(|run| run.len()).sum()), None);
    for line in runs.iter().copied().flatten() {
        let (middle, run) = (line.midpoint() - corner, line.p1 - line.p0);
        let (across, down) = (run.x as f32, run.y as f32);
        let length = (across * across + down * down).sqrt();
        let way = if length > 1e-12 { [across / length, down / length] } else { [1.0, 0.0] };
        // An end that meets no neighbour in the list may turn by anything.
        let bend = match segments.last_mut() {
            Some(last) if last_end == Some(line.p0) => {
                let [dx, dy] = [way[0] - last.way[0], way[1] - last.way[1]];
                let bend = (dx * dx + dy * dy).sqrt() / 2.0;
                last.bend = max(last.bend, bend);
                bend
            }
            last => {
                last.into_iter().for_each(|last| last.bend = 1.0);
                1.0
            }
        };
        let middle = [middle.x as f32, middle.y as f32];
        segments.push(Segment { middle, way, half_length: length / 2.0, bend });
        last_end = Some(line.p1);
    }
    segments.last_mut().into_iter().for_each(|last| last.bend = 1.0);
    segments
}
