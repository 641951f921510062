//! The signed distance field of a shape: the exact Euclidean distance from each pixel's centre to the outline.
//!
//! Distances are measured to the edges themselves and not to pixels, so hairlines count and corners stay
//! true. Strokes, glows and bevels are all made from this field.
//!
//! # Formula
//!
//! Each edge is stored by its middle, its unit direction and half its length. In the edge's own axes:
//!
//! ```text
//!                                 p
//!                               / | across
//!     o----------+----------o - - +          distance² = max(|along| − half_length, 0)² + across²
//!                |---- along -----|
//! ```
//!
//! Both coordinates are linear in the pixel's position, so the next row takes only two additions.
//!
//! # Method
//!
//! A pixel's distance is the least over all edges, and the work lies in leaving most edges out. Each band of
//! rows takes the cheaper of two ways: [`scatter`] goes from each edge to the pixels near it, and suits a
//! short reach; [`search`] goes from each part of the plane to the edges that matter there, and suits a long
//! one. The sign comes from the shape's coverage.
//!
//! # Accuracy
//!
//! Neither way leaves out an edge that could be nearest, so the only error is the rounding of `f32`. Tests
//! hold the field within 0.001 pixels of trying every edge.

mod scatter;
mod search;

use kurbo::Line;
use scatter::Scatter;
use search::Search;

use super::outline::Edges;
use super::plane::{Coverage, Field};
use crate::budget::{self, rates};
use crate::cpu::simd::{level, max, vectorised};
use crate::cpu::threads::for_bands;
use crate::geometry::{Region, Vec2};

/// The height of a band, in rows.
const BAND_ROWS: usize = 64;
/// Searching a band costs about as much as scattering over each of its pixels this many times.
const SEARCH_COST: f32 = 12.0;

/// An edge, in the form in which distances to it are measured. Lengths are in pixels.
#[derive(Clone, Copy)]
struct Segment {
    /// The edge's midpoint, from the top left corner of the band.
    middle: [f32; 2],
    /// The unit vector along the edge.
    direction: [f32; 2],
    half_length: f32,
    /// The sine of half the sharper of the turns at the edge's two ends. It is 1 if either turn is unknown.
    bend: f32,
}

/// How many pixels from the outline a distance field is exact, on each side of the outline.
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

    /// Returns whether these depths are at least `other` on both sides.
    pub fn contains(self, other: Self) -> bool {
        self.inside >= other.inside && self.outside >= other.outside
    }

    pub fn farthest(self) -> f64 {
        self.inside.max(self.outside)
    }
}

/// Returns the distance to `edges` over `region`, in pixels. It is negative where `coverage` is over one half.
///
/// A pixel that lies beyond the depth for its side gets some distance between that depth and the greater of
/// the two depths.
pub(crate) fn signed_distance(edges: &Edges, coverage: &Coverage, region: Region, depths: Depths) -> Field {
    let reach = depths.farthest() as f32;
    let mut field = Field::dirty(region);
    let edge_cost =
        rates::DISTANCE_EDGE * edges.lines().len() + rates::DISTANCE_LENGTH * edges.length_within(region);
    if !budget::charge(edge_cost + rates::DISTANCE_PIXEL * region.area()) {
        return field;
    }
    let width = region.width();
    let edges_by_band = edges.in_bands::<BAND_ROWS>(region, reach.into());
    let new_state = <(Scatter, Search)>::default;
    for_bands(field.samples_mut(), width, BAND_ROWS, new_state, |(scatter, search), first_row, band| {
        // Both methods measure from the band's top left corner.
        let whole = Region::sized(width as u32, (band.len() / width) as u32);
        let origin = region.rect().origin().to_vec2() + Vec2::new(0.0, first_row as f64);
        let segments = segments(&edges_by_band[first_row / BAND_ROWS], origin);
        fearless_simd::dispatch!(level(), simd => {
            if Scatter::estimate_visits(&segments, whole, depths) < SEARCH_COST * band.len() as f32 {
                scatter.run(simd, &segments, whole, depths, band);
            } else {
                search.run(simd, &segments, whole, reach, band);
            }
        });
        let top = region.y0 + first_row as i32;
        negate_inside(band, Region { y0: top, y1: top + whole.y1, ..region }, coverage);
    });
    field
}

/// Makes the `distances` over `region` negative wherever the shape covers over half of the pixel.
fn negate_inside(distances: &mut [f32], region: Region, coverage: &Coverage) {
    let shared = region.intersect(coverage.region());
    for y in shared.rows() {
        let start = (y - region.y0) as usize * region.width() + (shared.x0 - region.x0) as usize;
        let row = &mut distances[start..][..shared.width()];
        // The level's top bit becomes the float's sign bit.
        vectorised!(for (distance, &level) in row.iter_mut().zip(coverage.samples_from(shared.x0, y)) {
            *distance = f32::from_bits(distance.to_bits() | u32::from(level >> 7) << 31);
        });
    }
}

/// Converts runs of edges to segments that are measured from `origin`.
fn segments(runs: &[&[Line]], origin: Vec2) -> Vec<Segment> {
    /// An end that meets no neighbour in the list may turn by anything up to a half turn.
    const UNKNOWN_BEND: f32 = 1.0;
    let mut segments: Vec<Segment> = Vec::with_capacity(runs.iter().map(|run| run.len()).sum());
    let mut previous_end = None;
    for line in runs.iter().copied().flatten() {
        let middle = line.midpoint() - origin;
        let (dx, dy) = ((line.p1.x - line.p0.x) as f32, (line.p1.y - line.p0.y) as f32);
        let length = (dx * dx + dy * dy).sqrt();
        let direction = if length > 1e-12 { [dx / length, dy / length] } else { [1.0, 0.0] };
        let mut bend = UNKNOWN_BEND;
        if let Some(previous) = segments.last_mut() {
            if previous_end == Some(line.p0) {
                // Two unit vectors lie twice the sine of half their angle apart.
                let (x, y) = (direction[0] - previous.direction[0], direction[1] - previous.direction[1]);
                bend = (x * x + y * y).sqrt() / 2.0;
                previous.bend = max(previous.bend, bend);
            } else {
                previous.bend = UNKNOWN_BEND;
            }
        }
        let middle = [middle.x as f32, middle.y as f32];
        segments.push(Segment { middle, direction, half_length: length / 2.0, bend });
        previous_end = Some(line.p1);
    }
    if let Some(last) = segments.last_mut() {
        last.bend = UNKNOWN_BEND;
    }
    segments
}
