//! Homographies: the projective maps of the plane, which keep lines straight and make the far side smaller.
//!
//! A homography is a 3 × 3 matrix M that acts on homogeneous coordinates:
//!
//! ```text
//! (x', y', depth) = M · (x, y, 1)          +------+         +--..__
//! image = (x' / depth, y' / depth)         |      |   ->    |      |
//!                                          +------+         +--''""
//! ```
//!
//! The depth is positive in front of the camera. Composing and inverting are exact matrix operations.

use std::ops::Mul;

use crate::cpu::simd::max;
use crate::geometry::{Affine, Point, Rect, Vec2, direction, rect_to_rect};

/// A point whose depth is no more than this counts as lying behind the camera.
const MIN_DEPTH: f64 = 1e-6;

/// A projective map, stored as the rows of its matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Homography([[f64; 3]; 3]);

impl Homography {
    /// Returns CSS's `perspective(distance) rotateX(degrees.x) rotateY(degrees.y)`, about the origin.
    pub fn tilt(degrees: Vec2, distance: f64) -> Self {
        let Vec2 { x: cos_x, y: sin_x } = direction(degrees.x);
        let Vec2 { x: cos_y, y: sin_y } = direction(degrees.y);
        Self([
            [cos_y, 0.0, 0.0],
            [sin_x * sin_y, cos_x, 0.0],
            [cos_x * sin_y / distance, -sin_x / distance, 1.0],
        ])
    }

    /// Returns the map that takes a rectangle's corners to those of a convex quadrilateral, which are listed
    /// clockwise from the top left.
    pub fn pinning(rect: Rect, [a, b, c, d]: [Point; 4]) -> Self {
        // This is the usual map from the unit square to a quadrilateral. The corners a, b, c and d have the
        // depths 1, 1 + g, 1 + g + h and 1 + h. Landing on c needs g · (b − c) + h · (d − c) = a − b + c − d,
        // which Cramer's rule solves.
        let (to_b, to_d) = (b - c, d - c);
        let skew = (a - b) + (c - d);
        let determinant = to_b.cross(to_d);
        let (g, h) = (skew.cross(to_d) / determinant, to_b.cross(skew) / determinant);
        let x_axis = b - a + b.to_vec2() * g;
        let y_axis = d - a + d.to_vec2() * h;
        let from_unit_square = Self([[x_axis.x, y_axis.x, a.x], [x_axis.y, y_axis.y, a.y], [g, h, 1.0]]);
        from_unit_square * rect_to_rect(rect, Rect::new(0.0, 0.0, 1.0, 1.0)).into()
    }

    /// Maps a point. A point behind the camera comes out very far away.
    #[inline(always)]
    pub fn apply(&self, point: Point) -> Point {
        let [x, y, depth] = self.homogeneous(point);
        (Vec2::new(x, y) / depth.max(MIN_DEPTH)).to_point()
    }

    /// Returns a point's image before the division: its x, its y and its depth.
    #[inline(always)]
    pub(super) fn homogeneous(&self, point: Point) -> [f64; 3] {
        let dot = |[a, b, c]: [f64; 3]| a * point.x + b * point.y + c;
        [dot(self.0[0]), dot(self.0[1]), dot(self.0[2])]
    }

    /// Maps `N` points that lie a pixel apart in a row, by this homography and then by `after`. Returns all
    /// their x and all their y.
    #[inline(always)]
    pub fn apply_to_row<const N: usize>(&self, first: Point, after: Affine) -> ([f32; N], [f32; N]) {
        let [xx, yx, xy, yy, dx, dy] = after.as_coeffs();
        let then_after = |[x, y, depth]: [f64; 3]| {
            [xx * x + xy * y + dx * depth, yx * x + yy * y + dy * depth, depth].map(|value| value as f32)
        };
        // Homogeneous coordinates are linear along the row, so only the division is left for each point.
        let start = then_after(self.0.map(|[a, b, c]| a * first.x + b * first.y + c));
        let step = then_after(self.0.map(|row| row[0]));
        let (mut xs, mut ys) = ([0.0; N], [0.0; N]);
        for (i, (x, y)) in (0..N as i32).zip(xs.iter_mut().zip(&mut ys)) {
            let coordinate = |axis: usize| start[axis] + step[axis] * i as f32;
            let inverse_depth = 1.0 / max(coordinate(2), MIN_DEPTH as f32);
            (*x, *y) = (coordinate(0) * inverse_depth, coordinate(1) * inverse_depth);
        }
        (xs, ys)
    }

    /// Returns whether a point lies in front of the camera.
    pub fn sees(&self, point: Point) -> bool {
        let [a, b, c] = self.0[2];
        a * point.x + b * point.y + c > MIN_DEPTH
    }

    /// Returns the inverse map, as the adjugate matrix over the determinant.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |row: usize, column: usize| {
            at(row + 1, column + 1) * at(row + 2, column + 2)
                - at(row + 1, column + 2) * at(row + 2, column + 1)
        };
        let determinant: f64 = (0..3).map(|column| at(0, column) * cofactor(0, column)).sum();
        Self(std::array::from_fn(|row| std::array::from_fn(|column| cofactor(column, row) / determinant)))
    }
}

impl From<Affine> for Homography {
    fn from(affine: Affine) -> Self {
        let [a, b, c, d, x, y] = affine.as_coeffs();
        Self([[a, c, x], [b, d, y], [0.0, 0.0, 1.0]])
    }
}

/// The product applies the right-hand map first, as kurbo's `Affine` does.
impl Mul for Homography {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        let dot = |row: [f64; 3], column: usize| (0..3).map(|k| row[k] * first.0[k][column]).sum();
        Self(self.0.map(|row| std::array::from_fn(|column| dot(row, column))))
    }
}
