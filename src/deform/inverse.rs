//! The map from the canvas back to a layer, so that the layer's paints can follow its geometry.
//!
//! Perspective has an exact inverse. A warp has none in closed form, so it is solved by damped Newton
//! iteration at the nodes of a square grid, and interpolated bilinearly between them:
//!
//! ```text
//! point ← point + damping · J⁻¹ · (target − map(point)),   where J is the map's Jacobian at the point
//!
//!     o-----o-----o       o  a node, which is solved
//!     |   · |     |       ·  a pixel, which mixes the four nodes round it
//!     o-----o-----o
//! ```
//!
//! A node is solved once its image is within 0.01 pixels of the target. Where a warp folds over or does not
//! reach, a node is only the best point that was found.
//!
//! A mesh often does fold or squeeze. Its grid is finer, and takes its nodes from a [`Sheet`] wherever that covers them.

use super::homography::Homography;
use super::map::{Map, samples};
use super::sheet::{Sheet, extend_by_one_node};
use crate::budget::{self, Cost, rates};
use crate::cpu::simd::vectorised;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};

/// Newton's method starts from the nearest of a grid of known points, which has this many steps each way.
const SEED_STEPS: usize = 8;
const MAX_ITERATIONS: usize = 12;
/// Iteration stops once the squared distance from the target is under this many square pixels.
const SQUARED_TOLERANCE: f64 = 1e-4;
/// A mesh's nodes lie at most this many pixels apart.
const MAX_MESH_CELL: f64 = 3.0;
/// A sheet is carried on by this many nodes, which the pixels on its edge are interpolated from.
const SHEET_MARGIN: u32 = 2;

/// The inverse of a [`Map`].
pub(crate) enum Inverse {
    Exact(Homography),
    Grid {
        /// Where the first node lies on the canvas.
        corner: Point,
        /// The distance between nodes, in pixels of the canvas.
        cell: f64,
        /// The number of nodes in a row.
        columns: usize,
        /// For each node, row after row, the layer's point that lands there.
        nodes: Vec<Point>,
    },
}

/// Where each pixel of one row lands.
pub(super) struct Places {
    pub xs: Vec<f64>,
    pub ys: Vec<f64>,
}

impl Places {
    pub fn new(count: usize) -> Self {
        Self { xs: vec![0.0; count], ys: vec![0.0; count] }
    }
}

/// A point of the layer whose image on the canvas is known.
#[derive(Clone, Copy)]
struct Seed {
    point: Point,
    image: Point,
}

impl Inverse {
    /// Makes an inverse that is valid in `region` of the canvas. `rect` is where the layer's content lies
    /// before `map` moves it.
    pub fn new(map: &Map, rect: Rect, region: Region) -> Self {
        if let Some(homography) = map.projective() {
            return Self::Exact(homography.inverse());
        }
        let cell = cell_size(map, rect);
        if map.has_mesh() {
            Self::of_mesh(map, rect, region, cell)
        } else {
            Self::solved(map, rect, region, cell)
        }
    }

    /// Makes a fine grid from the image of `rect`. Away from that image, the nodes come from a grid that is `coarse`.
    fn of_mesh(map: &Map, rect: Rect, region: Region, coarse: f64) -> Self {
        let cell = (coarse / 4.0).clamp(1.0, MAX_MESH_CELL);
        let to_canvas = Affine::translate(map.apply(rect.origin()).to_vec2()) * Affine::scale(cell);
        // Each step of carrying the sheet on reads two nodes, which a crop must have as well.
        let margin = 2.0 + 2.0 * f64::from(SHEET_MARGIN);
        let grid = Region::around(to_canvas.inverse().transform_rect_bbox(region.rect())).inflate(margin);
        let far = Self::solved(map, rect, region.inflate(cell * (margin + 1.0)), 2.0 * coarse);
        let sheet = Sheet::new(map, rect);
        if grid.is_empty() || !budget::charge(sheet.cost(map) + rates::MESH_NODE * grid.area()) {
            return far;
        }
        let mut places = sheet.places_at(to_canvas.inverse(), grid);
        for _ in 0..SHEET_MARGIN {
            extend_by_one_node(&mut places, grid.width());
        }
        let targets =
            grid.rows().flat_map(|y| (grid.x0..grid.x1).map(move |x| Point::new(x.into(), y.into())));
        let node =
            |(place, target): (Option<Point>, Point)| place.unwrap_or_else(|| far.apply(to_canvas * target));
        let nodes = places.into_iter().zip(targets).map(node).collect();
        Self::Grid { corner: to_canvas * grid.rect().origin(), cell, columns: grid.width(), nodes }
    }

    /// Makes a grid by Newton's method, with its nodes `cell` pixels apart.
    fn solved(map: &Map, rect: Rect, region: Region, cell: f64) -> Self {
        let seeds: Vec<_> =
            samples(rect, SEED_STEPS).map(|point| Seed { point, image: map.apply(point) }).collect();
        // The grid is laid out from a point of the layer and not from the region, so that a crop has the same
        // pixels as that part of the whole picture.
        let anchor = seeds[0].image;
        let from_anchor = region.rect().inflate(1.0, 1.0) - anchor.to_vec2();
        let cells = Region::around(from_anchor.scale_from_origin(1.0 / cell));
        let corner = anchor + cells.rect().origin().to_vec2() * cell;
        let (columns, rows) = (cells.width() + 2, cells.height() + 2);
        let node_cost = rates::INVERSE_NODE + Cost::time(map.work()) * rates::EVALUATIONS_PER_NODE;
        if !budget::charge(node_cost * columns * rows) {
            // Nothing will be drawn, so the smallest valid grid will do.
            return Self::Grid { corner, cell, columns: 2, nodes: vec![corner; 4] };
        }
        let node =
            |index: usize| corner + Vec2::new((index % columns) as f64, (index / columns) as f64) * cell;
        let nodes = (0..columns * rows).map(|index| solve(map, rect, &seeds, node(index))).collect();
        Self::Grid { corner, cell, columns, nodes }
    }

    /// Returns the layer's point that lands on a point of the canvas.
    #[inline(always)]
    pub fn apply(&self, point: Point) -> Point {
        match self {
            Self::Exact(homography) => homography.apply(point),
            Self::Grid { corner, cell, columns, nodes } => {
                let place = (point - *corner) * (1.0 / cell);
                let column = (place.x as i32).clamp(0, *columns as i32 - 2);
                let row = (place.y as i32).clamp(0, (nodes.len() / columns) as i32 - 2);
                let first = row as usize * columns + column as usize;
                let across = place.x - f64::from(column);
                let [above, below] =
                    [first, first + columns].map(|index| nodes[index].lerp(nodes[index + 1], across));
                above.lerp(below, place.y - f64::from(row))
            }
        }
    }

    /// Takes the centres of the pixels from (`x`, `y`) rightwards back to the layer, and then through `after`.
    pub(super) fn apply_to_pixels(&self, x: i32, y: i32, after: Affine, Places { xs, ys }: &mut Places) {
        let centres = (x..x + xs.len() as i32).map(|x| Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
        let pixels = centres.zip(xs.iter_mut().zip(ys));
        match self {
            Self::Exact(homography) => {
                let whole = Homography::from(after) * *homography;
                // The depth keeps its sign, because a stroke or a shadow may cross the horizon. The picture goes on
                // there, wherever the canvas starts.
                vectorised!(for (centre, (x, y)) in pixels {
                    let [across, down, depth] = whole.homogeneous(centre);
                    (*x, *y) = (Vec2::new(across, down) / depth).into();
                });
            }
            Self::Grid { corner, cell, columns, nodes } => {
                let per_pixel = 1.0 / cell;
                let down = (f64::from(y) + 0.5 - corner.y) * per_pixel;
                let row = (down as i32).clamp(0, (nodes.len() / columns) as i32 - 2);
                let (above, below) = nodes[row as usize * columns..][..2 * columns].split_at(*columns);
                // The row's crossing with each column of nodes is found once, and serves the cells on both sides.
                let crossing =
                    |(above, below): (&Point, &Point)| after * above.lerp(*below, down - f64::from(row));
                let crossings = Vec::from_iter(above.iter().zip(below).map(crossing));
                for (centre, (x, y)) in pixels {
                    let across = (centre.x - corner.x) * per_pixel;
                    let column = (across as i32).clamp(0, *columns as i32 - 2);
                    let [left, right] = [crossings[column as usize], crossings[column as usize + 1]];
                    (*x, *y) = left.lerp(right, across - f64::from(column)).into();
                }
            }
        }
    }
}

/// Returns the distance between nodes, in pixels. The error of interpolation goes with the square of that
/// distance over the radius of the bend, and that radius goes with the layer's size. So the square root of
/// the size keeps the error about constant.
fn cell_size(map: &Map, rect: Rect) -> f64 {
    (0.8 * map.bounds(rect).size().min_side().sqrt()).clamp(2.0, 64.0)
}

/// Returns the point that lands on `target`, or else one that lands near it.
fn solve(map: &Map, rect: Rect, seeds: &[Seed], target: Point) -> Point {
    let squared_error = |image: Point| (target - image).hypot2();
    let nearer = |best: Seed, &seed: &Seed| {
        if squared_error(seed.image) < squared_error(best.image) { seed } else { best }
    };
    let nearest = seeds.iter().fold(seeds[0], nearer);
    let mut point = nearest.point;
    let mut error = squared_error(nearest.image);
    let mut damping = 1.0;
    for _ in 0..MAX_ITERATIONS {
        if error < SQUARED_TOLERANCE {
            break;
        }
        let step = (map.tangent(point, rect.size().max_side() * 1e-5).inverse() * target).to_vec2();
        let trial = point + step * damping;
        let trial_error = squared_error(map.apply(trial));
        if trial_error < error {
            point = trial;
            error = trial_error;
            damping = 1.0;
        } else {
            damping /= 4.0;
        }
    }
    point
}
