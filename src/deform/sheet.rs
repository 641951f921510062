//! A rectangle's image as a sheet of small, flat cells.
//!
//! A mesh may squeeze its layer to nothing at the side of a mug, or fold it over. Newton's method finds no inverse
//! there, and the image of the rectangle's border is no longer its outline. So the rectangle is cut into cells, and each
//! is mapped forwards by its corners and drawn as two triangles, as a graphics card would. Where the sheet folds, lower
//! and then more rightward cells lie on top.
//!
//! ```text
//!     +--+--+--+          +--+_
//!     | /| /| /|    ->    | /| ''+-+        place = Σ corner's weight · corner's place, within each triangle
//!     +--+--+--+          +--+_ /|/|
//!                              ''+-+
//! ```
//!
//! A cell that is h pixels long, on a bend of radius r, is off by h² / 8r pixels: a tenth of one where r is 80.

use super::map::{Map, samples};
use crate::budget::{self, Budget, Cost, rates};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region};
use crate::mask::Outline;

/// A cell's side is about this many pixels of the canvas.
const CELL_SIDE: f64 = 8.0;
/// A sheet has between these numbers of cells each way.
const MIN_STEPS: f64 = 24.0;
const MAX_STEPS: f64 = 192.0;
/// A node this share of a triangle outside it still counts, so that rounding leaves no gap between neighbours.
const SLACK: f64 = 1e-9;

pub(super) struct Sheet {
    /// The sheet has this many cells each way.
    steps: usize,
    /// The cells' corners in the layer, row after row.
    places: Vec<Point>,
    /// Where each corner lands.
    images: Vec<Point>,
}

impl Sheet {
    pub fn new(map: &Map, rect: Rect) -> Self {
        let steps = (map.bounds(rect).size().max_side() / CELL_SIDE).clamp(MIN_STEPS, MAX_STEPS) as usize;
        let places = Vec::from_iter(samples(rect, steps));
        Self { steps, images: places.iter().map(|&place| map.apply(place)).collect(), places }
    }

    /// Returns the cost of having made the sheet from `map`.
    pub fn cost(&self, map: &Map) -> Cost {
        (rates::SHEET_CELL + Cost::time(map.work())) * self.images.len()
    }

    /// Returns the indices of a cell's corners, clockwise from its top left.
    fn corners(&self, column: usize, row: usize) -> [usize; 4] {
        let first = row * (self.steps + 1) + column;
        [first, first + 1, first + self.steps + 2, first + self.steps + 1]
    }

    /// Returns the outline of all that the sheet covers. `border` is the image of the rectangle's border.
    pub fn outline(&self, border: &Outline, budget: &Budget) -> Result<Outline> {
        let is_mirrored = |column, row| {
            let [a, b, c, d] = self.corners(column, row).map(|index| self.images[index]);
            (c - a).cross(d - b) < 0.0
        };
        let cells = 0..self.steps * self.steps;
        let mirrored_count =
            cells.clone().filter(|cell| is_mirrored(cell % self.steps, cell / self.steps)).count();
        let is_mostly_mirrored = 2 * mirrored_count > cells.len();
        // Where the sheet is folded, its two layers cancel in the border's winding. The backs of the folds make up for that.
        let mut backs = Outline::default();
        for row in 0..self.steps {
            let is_back =
                Vec::from_iter((0..self.steps).map(|column| is_mirrored(column, row) != is_mostly_mirrored));
            let mut first = 0;
            for run in is_back.chunk_by(|a, b| a == b) {
                if run[0] {
                    let [top, _, _, bottom] = self.corners(first, row);
                    let lower_side = self.images[bottom..][..=run.len()].iter().rev();
                    let strip = self.images[top..][..=run.len()].iter().chain(lower_side);
                    backs.contours.push(strip.map(|image| [image.x, image.y]).collect());
                }
                first += run.len();
            }
        }
        let mut outline = border.united_within(budget)?;
        if backs.contours.is_empty() {
            return Ok(outline);
        }
        outline.contours.extend(without_specks(&backs).united_within(budget)?.contours);
        outline.united_within(budget)
    }

    /// Returns the layer's point that lands on each of `nodes`, row after row, if any does. `to_nodes` takes the canvas
    /// to the coordinates in which nodes are whole numbers.
    pub fn places_at(&self, to_nodes: Affine, nodes: Region) -> Vec<Option<Point>> {
        let images = Vec::from_iter(self.images.iter().map(|&image| to_nodes * image));
        let mut found = vec![None; nodes.area()];
        for cell in 0..self.steps * self.steps {
            let [a, b, c, d] = self.corners(cell % self.steps, cell / self.steps);
            let bounds = Rect::from_points(images[a], images[c]).union_pt(images[b]).union_pt(images[d]);
            let near = Region::around(bounds).intersect(nodes);
            if near.is_empty() || !budget::charge(rates::SHEET_NODE * near.area()) {
                continue;
            }
            for [corner, first, second] in [[a, b, d], [c, d, b]] {
                let sides = [images[first] - images[corner], images[second] - images[corner]];
                let per_area = 1.0 / sides[0].cross(sides[1]);
                for y in near.rows() {
                    for x in near.x0..near.x1 {
                        let offset = Point::new(x.into(), y.into()) - images[corner];
                        let (u, v) = (offset.cross(sides[1]) * per_area, sides[0].cross(offset) * per_area);
                        if u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK {
                            let start = self.places[corner];
                            let place =
                                start + (self.places[first] - start) * u + (self.places[second] - start) * v;
                            found[(y - nodes.y0) as usize * nodes.width() + (x - nodes.x0) as usize] =
                                Some(place);
                        }
                    }
                }
            }
        }
        found
    }
}

/// Rounds an outline to 1/1024 of a pixel, and drops the edges that vanish. Where a mesh shrinks to a point, rounding
/// errors make a knot of tiny edges that all cross, which a polygon union would take minutes to undo.
pub(super) fn without_specks(outline: &Outline) -> Outline {
    const STEPS_PER_PIXEL: f64 = 1024.0;
    let mut rounded =
        outline.map(|point| ((point.to_vec2() * STEPS_PER_PIXEL).round() / STEPS_PER_PIXEL).to_point());
    rounded.contours.iter_mut().for_each(Vec::dedup);
    rounded.contours.retain(|contour| contour.len() > 2);
    rounded
}

/// Gives a place to each node that has none and has a neighbour with one, by carrying the sheet on in straight lines.
/// `places` has `columns` nodes in a row.
pub(super) fn extend_by_one_node(places: &mut [Option<Point>], columns: usize) {
    const NEIGHBOURS: [(isize, isize); 8] =
        [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];
    let mut added = Vec::new();
    for index in (0..places.len()).filter(|&index| places[index].is_none()) {
        let (column, row) = (index % columns, index / columns);
        let at = |right: isize, down: isize| {
            let column = column.checked_add_signed(right).filter(|&column| column < columns)?;
            *places.get(row.checked_add_signed(down)? * columns + column)?
        };
        let Some(nearest) = NEIGHBOURS.iter().find_map(|&(right, down)| at(right, down)) else { continue };
        let carried_on =
            |&(right, down): &(isize, isize)| Some(at(2 * right, 2 * down)?.lerp(at(right, down)?, 2.0));
        added.push((index, NEIGHBOURS.iter().find_map(carried_on).unwrap_or(nearest)));
    }
    for (index, place) in added {
        places[index] = Some(place);
    }
}
