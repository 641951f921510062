//! Inflating a shape, as if it were a membrane with air behind it.
//!
//! # Method
//!
//! The surface has the height 2√u, where u solves Poisson's equation:
//!
//! ```text
//! ∇²u = −1 inside the shape            ╭───────╮        A disc of the radius R has u = (R² − r²) / 4,
//!   u = 0 on its edge              ____│_______│____    and so becomes a hemisphere.
//! ```
//!
//! Unlike the distance to the edge, u is smooth everywhere inside, so the surface has no creases. The equation is
//! solved at the pixels' centres. `spans` finds where the outline cuts the lines between those, and `multigrid` does
//! the rest. A slight blur of u then antialiases the rim, where the surface stands upright.
//!
//! Every point depends on all of the shape, so the whole shape is always solved, on a grid that counts from its own
//! corner. A huge shape is solved on a coarser grid, and the result is enlarged.
//!
//! # Accuracy
//!
//! A test holds the surface's normals to within 0.05 of those of a fully converged solution. They are about 0.001 off
//! in most places, and the most beside a pinhole. Another test compares a disc with a hemisphere.

mod multigrid;
mod spans;

use self::spans::Spans;
use super::blur::Blur;
use super::outline::Edges;
use super::plane::Field;
use super::pyramid::{doubled, halved};
use crate::budget::{self, rates};
use crate::cpu::simd::{max, vectorised};
use crate::geometry::{Affine, Region, Vec2};

/// The grid is halved until it has at most this many nodes, and at most `MAX_SIDE` along each side.
const MAX_NODES: usize = 4 << 20;
const MAX_SIDE: usize = 1 << 16;
/// The solution is blurred by this radius, in nodes.
const RIM_BLUR: f64 = 1.5;

/// An inflated shape.
pub(crate) struct Membrane {
    /// This is u at each node of the grid, in the square of the grid's own unit. The first node is (0, 0).
    solution: Field,
    /// The grid's first cell starts at this corner of a pixel.
    corner: Vec2,
    /// The nodes are 2 to this power pixels apart.
    halvings: u32,
}

impl Membrane {
    /// Inflates the shape that has these `edges`, and that lies within `bounds`.
    pub(super) fn new(edges: &Edges, bounds: Region) -> Self {
        let mut halvings = 0;
        // A border of nodes lies outside the shape.
        let grid_after = |halvings: u32| {
            let nodes = |pixels: usize| pixels.div_ceil(1 << halvings) as u32 + 2;
            Region::sized(nodes(bounds.width()), nodes(bounds.height()))
        };
        let is_too_large =
            |grid: Region| grid.area() > MAX_NODES || grid.width().max(grid.height()) > MAX_SIDE;
        while is_too_large(grid_after(halvings)) {
            halvings += 1;
        }
        let grid = grid_after(halvings);
        let spacing = f64::from(1 << halvings);
        let corner = bounds.rect().origin().to_vec2() - Vec2::splat(spacing);
        let to_grid = Affine::translate(-corner).then_scale(1.0 / spacing).then_translate(Vec2::splat(-0.5));
        let crossings = edges.length_within(bounds) / spacing;
        let may_solve =
            budget::charge(rates::INFLATED_NODE * grid.area() + rates::INFLATED_LENGTH * crossings);
        let solution = if may_solve {
            multigrid::solve(&Spans::new(edges, to_grid), grid)
        } else {
            multigrid::solve(&Spans::default(), grid)
        };
        Self { solution, corner, halvings }
    }

    /// Returns the surface's height in pixels, over `want`.
    pub fn heights(&self, want: Region) -> Field {
        let from_corner = want.shift(-self.corner);
        let blurred = Blur::new(RIM_BLUR).apply_to_field(&self.solution, halved(from_corner, self.halvings));
        let per_root = self.height_per_root();
        let enlarged = doubled(blurred, self.halvings, 0, from_corner);
        enlarged.map(from_corner, move |u| per_root * max(u, 0.0).sqrt()).relabelled(want)
    }

    /// Returns the height of the surface's highest point, in pixels.
    pub fn peak(&self) -> f32 {
        // The bits of floats that are not negative sort as those floats do, and a maximum of integers vectorises.
        let bits =
            vectorised!(self.solution.samples().iter().fold(0, |peak, u| max(u.to_bits() as i32, peak)));
        self.height_per_root() * f32::from_bits(bits as u32).sqrt()
    }

    fn height_per_root(&self) -> f32 {
        (2 << self.halvings) as f32
    }
}
