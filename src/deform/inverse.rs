//! From the canvas back to a layer, so that its paints can follow its geometry.
//!
//! Perspective has an exact inverse. A warp has none, so it is solved by Newton's method at the nodes of a
//! grid, and interpolated between them.

use super::homography::Homography;
use super::map::{Map, samples};
use crate::geometry::{Point, Rect, Region, Vec2};

/// Newton's method starts from the nearest of a grid of known points, with this many steps each way.
const SEED_STEPS: usize = 8;
const MAX_ITERATIONS: usize = 12;

pub(crate) enum Inverse {
    Exact(Homography),
    Grid {
        /// The first node, on the canvas.
        corner: Point,
        cell: f64,
        columns: usize,
        nodes: Vec<Point>,
    },
}

impl Inverse {
    /// Valid in `region`. `rect` is where the layer's content lies, before `map`.
    pub fn new(map: &Map, rect: Rect, region: Region) -> Self {
        if let Some(homography) = map.projective() {
            return Self::Exact(homography.inverse());
        }
        let seeds: Vec<_> = samples(rect, SEED_STEPS).map(|point| (point, map.apply(point))).collect();
        // The grid moves with the layer, so that a crop is that part of the whole.
        let (cell, anchor) = (cell_size(map, rect), seeds[0].1);
        let cells = Region::around(
            (region.rect().inflate(1.0, 1.0) - anchor.to_vec2()).scale_from_origin(1.0 / cell),
        );
        let (corner, columns) = (anchor + cells.rect().origin().to_vec2() * cell, cells.width() + 2);
        let node =
            |index: usize| corner + Vec2::new((index % columns) as f64, (index / columns) as f64) * cell;
        let nodes =
            (0..columns * (cells.height() + 2)).map(|index| solve(map, rect, &seeds, node(index))).collect();
        Self::Grid { corner, cell, columns, nodes }
    }

    /// What `new` takes for each pixel of its region.
    pub fn work(map: &Map, rect: Rect) -> f64 {
        4.0 + map
            .projective()
            .map_or_else(|| (300.0 + 20.0 * map.work()) / cell_size(map, rect).powi(2), |_| 0.0)
    }

    #[inline(always)]
    pub fn apply(&self, point: Point) -> Point {
        match self {
            Self::Exact(homography) => homography.apply(point),
            Self::Grid { corner, cell, columns, nodes } => {
                let place = (point - *corner) * (1.0 / cell);
                let column = (place.x as i32).clamp(0, *columns as i32 - 2);
                let row = (place.y as i32).clamp(0, (nodes.len() / columns) as i32 - 2);
                let (first, across) = (row as usize * columns + column as usize, place.x - f64::from(column));
                let [above, below] =
                    [first, first + columns].map(|index| nodes[index].lerp(nodes[index + 1], across));
                above.lerp(below, place.y - f64::from(row))
            }
        }
    }
}

/// Interpolation errs by the square of this over the radius of the bend, which goes with the layer's size.
fn cell_size(map: &Map, rect: Rect) -> f64 {
    (0.8 * map.bounds(rect).size().min_side().sqrt()).clamp(2.0, 64.0)
}

/// The point that lands on `target`, or else one that comes near.
fn solve(map: &Map, rect: Rect, seeds: &[(Point, Point)], target: Point) -> Point {
    let miss = |image: Point| (target - image).hypot2();
    let nearest =
        seeds.iter().fold(seeds[0], |best, &seed| if miss(seed.1) < miss(best.1) { seed } else { best });
    let (mut point, mut missed, mut damping) = (nearest.0, miss(nearest.1), 1.0);
    for _ in 0..MAX_ITERATIONS {
        if missed < 1e-4 {
            break;
        }
        let step = (map.tangent(point, rect.size().max_side() * 1e-5).inverse() * target).to_vec2();
        match miss(map.apply(point + step * damping)) {
            closer if closer < missed => (point, missed, damping) = (point + step * damping, closer, 1.0),
            _ => damping /= 4.0,
        }
    }
    point
}
