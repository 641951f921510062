//! The fade of a long shadow, and the shading of an extrusion's sides.
//!
//! [`Sweep::outline`] says which points a shadow covers, and this kernel says how strong the shadow is there.
//! Going back against the light from a point, one meets the shape at some edge after a distance t. The
//! point's strength is
//!
//! ```text
//! value(the edge's normal) · (1 − fade · t / length)
//! ```
//!
//! Here `value` and `fade` are from 0 to 1, and t and `length` are in pixels. The result holds the strength
//! in levels, so that 1 is 255. A long shadow has a constant `value`. An extrusion has a `fade` of 0, and its
//! `value` is the brightness of a side.
//!
//! # Method
//!
//! The method is incremental ray casting in sheared coordinates. Parallel *rays* follow the light. Each is a
//! narrow ribbon, and together they tile the plane. The rows of pixels are scanned in the order in which the
//! light reaches them, and each ray remembers where it last left the shape. So no pixel looks back along the
//! shadow, and the cost does not grow with the shadow's length.
//!
//! ```text
//!             \   \   \   \       rays
//!   row 0      \   E###E   \      E  the ray enters the shape, and casts nothing
//!   row 1       \  #\###\#  \
//!   row 2        \   L###L   \    L  the ray leaves the shape, and takes the edge's value
//!   row 3         \   9   9   \      a digit is the ray's strength, in tenths,
//!   row 4          \   5   5   \     which falls by the same amount in each row
//!   row 5           \   X   X   \ X  the shadow has run its length
//! ```
//!
//! 1. [`Shear`] gives each point a *place* across the rays, in pixels, and a *depth* along them, in rows. If
//!    the light is nearer horizontal than vertical, the plane is transposed first, so a row is then a column
//!    of the canvas.
//! 2. [`choose_rays`] cuts each pixel's width into two *cells*. A cell is one ray, unless it is split into
//!    narrower rays because the strength may jump within it.
//! 3. [`Sweep::events_by_row`] crosses each edge with the middle line of each ray, and sorts the *events*,
//!    which are the E, L and X above, by row.
//! 4. [`Scan`] makes each pixel the mean of the rays that cast a shadow in it, weighted by their areas there.
//!
//! The mean gives almost no weight to the rays that cast no shadow. The caller multiplies it by the shadow's
//! exact coverage, so counting those rays as 0 would weaken the shadow's edge twice.
//!
//! # Accuracy
//!
//! Tests hold a fading shadow within 8 levels of a reference that looks back against the light from 610
//! points in each pixel, and within 1 level on average. Under a shape as detailed as a page of text the rays
//! are not split, and those bounds do not hold.

mod rays;
mod scan;

use kurbo::Line;
use rays::{CELLS_PER_PIXEL, Rays};
use scan::{Event, EventKind, Falloff, Scan};

use super::outline::Edges;
use super::plane::Coverage;
use super::sweep::Sweep;
use crate::budget::{self, rates};
use crate::cpu::simd::level;
use crate::geometry::{Point, Region, Vec2};

/// Rays and rows lie this many pixels off the pixel grid. Traced points lie on that grid, and rounding would
/// otherwise decide on which side of a ray they fall.
const OFF_GRID: f64 = 1.37e-4;
/// Two edges belong to one smooth curve if the cosine of their turn is above this, which is about 25°.
const SMOOTH_COSINE: f64 = 0.9;
/// An edge that goes down more rows than this for each pixel across the rays nearly follows the light. Its
/// depth then changes too much within a whole cell, so the cells that it crosses are split.
const MAX_UNSPLIT_STEEPNESS: f64 = 8.0;
/// Such an edge splits the rays at most this many times for each pixel that it spans across them.
const MAX_SPLITS_PER_PIXEL: f64 = 16.0;
/// Rays are not split if they would then cross edges more often than this, as on a page of text.
const MAX_CROSSINGS: usize = 1 << 20;
/// Rays are not split if their number, less an allowance of two for each cell, times the number of rows would
/// be above this. The bound keeps the work in proportion to the region's area.
const MAX_EXCESS_RAY_ROWS: usize = 1 << 22;
/// The rays span this many pixels more than the sheared region, for their offset from the anchor and for the
/// cells that a row's first and last pixels read beside themselves.
const SPARE_PIXELS: usize = 7;

/// For the start and the end of an edge, this holds the normal of the neighbouring edge, if the two form one
/// smooth curve. Each normal is as long as its edge, so the longer edge counts for more in an average.
type SmoothNeighbours = [Option<Vec2>; 2];

impl Sweep {
    /// Returns `value(normal) · (1 − fade · t / length)` for each pixel, in levels, where t is the distance
    /// back to the edge with that unit normal. `value` and `fade` are from 0 to 1. A ray that has met no edge
    /// has `value(Vec2::ZERO)`.
    ///
    /// The result is meaningful wherever the swept shape has coverage and the shape itself leaves some of the
    /// pixel uncovered. The rays are laid out from `anchor`, so that they move with the shape and not with
    /// the region.
    pub fn fade(
        self,
        edges: &Edges,
        region: Region,
        anchor: Point,
        fade: f64,
        value: impl Fn(Vec2) -> f64,
    ) -> Coverage {
        let shear = Shear::new(self.direction, region, anchor);
        let mut plane = Coverage::dirty(shear.region);
        let edge_cost =
            rates::FADE_EDGE * edges.lines().len() + rates::FADE_LENGTH * edges.length_within(region);
        if !budget::charge(edge_cost + rates::FADE_PIXEL * region.area()) {
            return if shear.is_transposed { plane.transposed() } else { plane };
        }
        let (width, height) = (shear.region.width(), shear.region.height());
        let length_in_rows = (self.length * shear.light.y.abs()).max(1e-3);

        let lines = edges.lines();
        let neighbours = self.smooth_neighbours(lines);
        let sheared: Vec<_> =
            lines.iter().map(|line| Line::new(shear.apply(line.p0), shear.apply(line.p1))).collect();
        let rays = choose_rays(shear.pixels_across(), height, &sheared, &neighbours);
        let sheared_edges = (lines.iter().zip(&sheared).zip(&neighbours))
            .map(|((&line, &sheared), &neighbours)| (sheared, self.exit_levels(line, neighbours, &value)));
        let events = Self::events_by_row(sheared_edges, &rays, height, length_in_rows as f32);

        let falloff = Falloff { length: length_in_rows as f32, fade: fade as f32 };
        let mut scan = Scan::new(&rays, &shear, falloff, (255.0 * value(Vec2::ZERO)) as f32);
        scan.apply_earlier(&events[0]);
        for (row, events) in events[1..].iter().enumerate() {
            let y = if shear.light.y > 0.0 { row } else { height - 1 - row };
            let out = &mut plane.samples_mut()[y * width..][..width];
            fearless_simd::dispatch!(level(), simd => scan.write_row(simd, row, events, out));
        }
        if shear.is_transposed { plane.transposed() } else { plane }
    }

    /// Finds the edges that continue one another smoothly, and that both face the light or both face away.
    /// Only edges that follow one another in `lines` are compared, so the point where a contour closes counts
    /// as a corner.
    fn smooth_neighbours(self, lines: &[Line]) -> Vec<SmoothNeighbours> {
        let mut neighbours = vec![[None; 2]; lines.len()];
        for (index, pair) in lines.windows(2).enumerate() {
            let [first, second] = [pair[0], pair[1]].map(Edges::normal);
            if pair[0].p1 == pair[1].p0
                && first.dot(second) > SMOOTH_COSINE * (first.hypot2() * second.hypot2()).sqrt()
                && (first.dot(self.direction) > 0.0) == (second.dot(self.direction) > 0.0)
            {
                neighbours[index][1] = Some(second);
                neighbours[index + 1][0] = Some(first);
            }
        }
        neighbours
    }

    /// Returns the levels that rays take from an edge's start and end, or `None` if rays enter the shape
    /// through the edge. Along a curve the normals of neighbours are averaged, as in Gouraud shading, so that
    /// no facets show.
    #[inline]
    fn exit_levels(
        self,
        line: Line,
        neighbours: SmoothNeighbours,
        value: impl Fn(Vec2) -> f64,
    ) -> Option<[f64; 2]> {
        let normal = Edges::normal(line);
        let level_with =
            |neighbour: Option<Vec2>| 255.0 * value((normal + neighbour.unwrap_or(Vec2::ZERO)).normalize());
        (normal.dot(self.direction) > 0.0).then(|| neighbours.map(level_with))
    }

    /// Lists what happens to the rays. The first list has the events before the first row, and each later
    /// list has those within one row. `sheared_edges` gives every edge, sheared, with its [`Self::exit_levels`].
    fn events_by_row(
        sheared_edges: impl Iterator<Item = (Line, Option<[f64; 2]>)>,
        rays: &Rays,
        row_count: usize,
        length_in_rows: f32,
    ) -> Vec<Vec<Event>> {
        let mut rows = vec![Vec::new(); row_count + 1];
        let mut add = |ray: usize, depth: f32, kind: EventKind| {
            // The cast takes every negative depth to the first list. Events after the last row do not matter.
            if let Some(row) = rows.get_mut((depth + 1.0) as usize) {
                row.push(Event { ray: ray as u32, depth, kind });
            }
        };
        for (Line { p0, p1 }, exit_levels) in sheared_edges {
            for ray in rays.between(p0.x, p1.x) {
                let share = (rays.middle(ray) - p0.x) / (p1.x - p0.x);
                let depth = (p0.y + (p1.y - p0.y) * share) as f32;
                if let Some([first, last]) = exit_levels {
                    add(ray, depth, EventKind::Leaves { level: (first + (last - first) * share) as f32 });
                    add(ray, depth + length_in_rows, EventKind::ShadowEnds);
                } else {
                    add(ray, depth, EventKind::Enters);
                }
            }
        }
        let mut counts = vec![0; rays.count()];
        for events in &mut rows {
            sort_within_rays(events, &mut counts);
        }
        rows
    }
}

/// The map from the canvas to coordinates in which the rays run straight down: x is the place across the rays
/// in pixels, and y is the depth in rows from where the light enters the region.
struct Shear {
    /// Whether x and y are swapped first. They are if the light is nearer horizontal than vertical, so that a
    /// ray never moves more than a pixel sideways in one row. All the fields below are in the swapped axes.
    is_transposed: bool,
    region: Region,
    /// The unit vector along which the light travels.
    light: Vec2,
    /// How many pixels a ray moves to the right for each row of depth, from −1 to 1.
    slope: f64,
    /// The y of the region's side that the light reaches first.
    entry_y: f64,
    /// The x at which the first ray starts on that side, from the region's left side. It is far enough left
    /// for the rays to cover every row.
    first_ray_x: f64,
}

impl Shear {
    fn new(direction: Vec2, region: Region, anchor: Point) -> Self {
        let is_transposed = direction.x.abs() > direction.y.abs();
        let region = if is_transposed { region.transpose() } else { region };
        let light = transposed_if(is_transposed, direction);
        let anchor = transposed_if(is_transposed, anchor.to_vec2());
        let slope = light.x / light.y.abs();
        let entry_y = f64::from(if light.y > 0.0 { region.y0 } else { region.y1 });
        // The first ray starts a whole number of pixels from the ray through the anchor.
        let anchor_ray_x = anchor.x - f64::from(region.x0) - slope * (anchor.y - entry_y) * light.y.signum();
        let needed_x = -(slope * region.height() as f64).max(0.0) - 1.0;
        let first_ray_x = (needed_x - anchor_ray_x).floor() + anchor_ray_x - OFF_GRID;
        Self { is_transposed, region, light, slope, entry_y, first_ray_x }
    }

    /// Takes a point of the canvas to its place, as x, and its depth, as y.
    #[inline]
    fn apply(&self, point: Point) -> Point {
        let point = transposed_if(self.is_transposed, point.to_vec2());
        let depth = (point.y - self.entry_y) * self.light.y.signum();
        let place = point.x - f64::from(self.region.x0) - self.slope * depth - self.first_ray_x;
        Point::new(place, depth + OFF_GRID)
    }

    /// Returns how many pixels the rays must span to cover the region.
    fn pixels_across(&self) -> usize {
        self.region.width() + (self.slope.abs() * self.region.height() as f64) as usize + SPARE_PIXELS
    }
}

#[inline]
fn transposed_if(is_transposed: bool, vector: Vec2) -> Vec2 {
    if is_transposed { Vec2::new(vector.y, vector.x) } else { vector }
}

/// Makes rays that span `pixels_across`, for the sheared `lines`. If splitting them would cost too much, no
/// ray is split at all.
///
/// A ray has one value across its width, so rays are split wherever the value may jump: at each corner, and
/// where a curve turns away from the light. They are also split all along an edge that nearly follows the
/// light.
fn choose_rays(
    pixels_across: usize,
    row_count: usize,
    lines: &[Line],
    neighbours: &[SmoothNeighbours],
) -> Rays {
    let mut splits = Vec::new();
    for (&Line { p0, p1 }, [before, after]) in lines.iter().zip(neighbours) {
        let (across, down) = (p1.x - p0.x, (p1.y - p0.y).abs());
        let is_steep = down > MAX_UNSPLIT_STEEPNESS * across.abs();
        if before.is_none() || is_steep {
            splits.push(p0.x);
        }
        if after.is_none() || is_steep {
            splits.push(p1.x);
        }
        if is_steep {
            let wanted = down / MAX_UNSPLIT_STEEPNESS * CELLS_PER_PIXEL as f64;
            let parts = wanted.min(MAX_SPLITS_PER_PIXEL * across.abs()) as u32 + 1;
            splits.extend((1..parts).map(|part| p0.x + across * f64::from(part) / f64::from(parts)));
        }
    }
    let split_rays = Rays::new(pixels_across, &splits);
    let crossings: usize = lines.iter().map(|line| split_rays.between(line.p0.x, line.p1.x).len()).sum();
    let excess_rays = split_rays.count().saturating_sub(2 * split_rays.cell_count());
    if crossings <= MAX_CROSSINGS && excess_rays * row_count <= MAX_EXCESS_RAY_ROWS {
        split_rays
    } else {
        Rays::new(pixels_across, &[])
    }
}

/// Reorders one row's events so that each ray meets its own in order of depth. Most rays have only one event
/// in a row, and those events need no sorting. `counts` is working memory with a zero for each ray, and is
/// left so.
fn sort_within_rays(events: &mut [Event], counts: &mut [u32]) {
    for event in events.iter() {
        counts[event.ray as usize] += 1;
    }
    // The events that share their ray move to the front, and only they are sorted.
    let mut shared = 0;
    for index in 0..events.len() {
        if counts[events[index].ray as usize] > 1 {
            events.swap(shared, index);
            shared += 1;
        }
    }
    events[..shared].sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
    for event in events.iter() {
        counts[event.ray as usize] = 0;
    }
}
