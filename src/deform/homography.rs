//! Projective maps of the plane, which keep lines straight and make the far side smaller.

use std::ops::Mul;

use crate::cpu::simd::max;
use crate::geometry::{Affine, Point, Rect, Vec2, direction, rect_to_rect};

/// Nearer the camera than this, a point is as good as behind it.
const NEAREST: f64 = 1e-6;

/// Rows of a 3 × 3 matrix, which acts on (x, y, 1).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Homography([[f64; 3]; 3]);

impl Homography {
    /// CSS's `perspective(distance) rotateX(degrees.x) rotateY(degrees.y)`, about the origin.
    pub fn tilt(degrees: Vec2, distance: f64) -> Self {
        let (a, b) = (direction(degrees.x), direction(degrees.y));
        Self([[b.x, 0.0, 0.0], [a.y * b.y, a.x, 0.0], [a.x * b.y / distance, -a.y / distance, 1.0]])
    }

    /// Takes a rectangle's corners, clockwise from the top left, to those of a convex quadrilateral.
    pub fn pinning(rect: Rect, [a, b, c, d]: [Point; 4]) -> Self {
        // The far corner is a mix of its two neighbours, and the weights give their depths.
        let (right, below, skew) = (b - c, d - c, (a - b) + (c - d));
        let (across, down) = (skew.cross(below) / right.cross(below), right.cross(skew) / right.cross(below));
        let (u, v) = (b - a + b.to_vec2() * across, d - a + d.to_vec2() * down);
        Self([[u.x, v.x, a.x], [u.y, v.y, a.y], [across, down, 1.0]])
            * rect_to_rect(rect, Rect::new(0.0, 0.0, 1.0, 1.0)).into()
    }

    /// What is behind the camera comes out very far away.
    #[inline(always)]
    pub fn apply(&self, point: Point) -> Point {
        let [x, y, depth] = self.0.map(|[a, b, c]| a * point.x + b * point.y + c);
        (Vec2::new(x, y) / depth.max(NEAREST)).to_point()
    }

    /// Where `N` points that lie a pixel apart in a row go under this and then `after`: their x, and their y.
    #[inline(always)]
    pub fn apply_to_row<const N: usize>(&self, first: Point, after: Affine) -> ([f32; N], [f32; N]) {
        let [xx, yx, xy, yy, dx, dy] = after.as_coeffs();
        let moved = |[x, y, depth]: [f64; 3]| {
            [xx * x + xy * y + dx * depth, yx * x + yy * y + dy * depth, depth].map(|value| value as f32)
        };
        let start = moved(self.0.map(|[a, b, c]| a * first.x + b * first.y + c));
        let (step, mut xs, mut ys) = (moved(self.0.map(|row| row[0])), [0.0; N], [0.0; N]);
        for (i, (x, y)) in (0..N as i32).zip(xs.iter_mut().zip(&mut ys)) {
            let at = |part: usize| start[part] + step[part] * i as f32;
            let per_depth = 1.0 / max(at(2), NEAREST as f32);
            (*x, *y) = (at(0) * per_depth, at(1) * per_depth);
        }
        (xs, ys)
    }

    /// Whether a point lies in front of the camera.
    pub fn sees(&self, point: Point) -> bool {
        let [a, b, c] = self.0[2];
        a * point.x + b * point.y + c > NEAREST
    }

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

/// The right one first.
impl Mul for Homography {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self(
            self.0.map(|row| std::array::from_fn(|column| (0..3).map(|k| row[k] * first.0[k][column]).sum())),
        )
    }
}
