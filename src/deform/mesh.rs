//! Mesh warps, which are Photoshop's custom and split warps.
//!
//! The frame is cut into columns and rows, and each piece becomes a bicubic Bézier patch. Neighbours share the control
//! points of their common edge, so n columns have 3n + 1 points across. With u and v running from 0 to 1 in one piece:
//!
//! ```text
//!     +-------+-----+        O--o--o--O-o-o-O
//!     |       |     |   ->   o  o  o  o o o o       image(u, v) = Σ B_row(v) · B_column(u) · points[row][column]
//!     |       |     |        o  o  o  o o o o
//!     +-------+-----+        O--o--o--O-o-o-O
//!            cut
//! ```
//!
//! The B are the cubic Bernstein polynomials. Beyond the frame they run on along their tangents, since a cubic would
//! soon turn back over the picture.

use std::sync::Arc;

use crate::geometry::{Point, Rect, Vec2};

/// A mesh's points and cuts, which do not depend on the frame.
#[derive(Clone)]
pub(crate) struct MeshShape {
    /// The control points, row after row from the top left.
    pub points: Vec<Point>,
    /// The places at which the frame is cut across and down, as rising shares between 0 and 1.
    pub cuts: [Vec<f64>; 2],
}

impl MeshShape {
    /// A mesh has at most this many cuts each way. Photoshop's own grids have up to 50 pieces.
    pub const MAX_CUTS: usize = 63;

    /// Returns how many points the cuts call for in a row, and in a column.
    pub fn counts(&self) -> [usize; 2] {
        self.cuts.each_ref().map(|cuts| 3 * cuts.len() + 4)
    }

    /// Returns whether these are cuts that a mesh can have along one axis.
    pub fn are_valid_cuts(cuts: &[f64]) -> bool {
        /// A narrower piece than this share would be stretched without bound.
        const MIN_PIECE: f64 = 1e-6;
        let sides = [&[0.0], cuts, &[1.0]].concat();
        cuts.len() <= Self::MAX_CUTS && sides.windows(2).all(|pair| pair[1] - pair[0] >= MIN_PIECE)
    }
}

/// The warp of one frame by a mesh.
pub(crate) struct Mesh {
    /// The frame must have an area.
    pub frame: Rect,
    /// The shape must have as many points as its cuts call for.
    pub shape: Arc<MeshShape>,
}

impl Mesh {
    pub fn apply(&self, point: Point) -> Point {
        let MeshShape { points, cuts: [cuts_x, cuts_y] } = &*self.shape;
        let (left, across) = weights(cuts_x, (point.x - self.frame.x0) / self.frame.width());
        let (top, down) = weights(cuts_y, (point.y - self.frame.y0) / self.frame.height());
        let [row_length, _] = self.shape.counts();
        let mut image = Vec2::ZERO;
        for (row, weight_down) in (top..).zip(down) {
            for (control, weight) in points[row * row_length + left..].iter().zip(across) {
                image += control.to_vec2() * (weight * weight_down);
            }
        }
        image.to_point()
    }
}

/// For a `share` of the frame along one axis, returns the first of the four points that shape it, and their weights.
fn weights(cuts: &[f64], share: f64) -> (usize, [f64; 4]) {
    let piece = cuts.partition_point(|&cut| cut <= share);
    let start = if piece == 0 { 0.0 } else { cuts[piece - 1] };
    let t = (share - start) / (cuts.get(piece).unwrap_or(&1.0) - start);
    let s = 1.0 - t;
    let weights = if t < 0.0 {
        [1.0 - 3.0 * t, 3.0 * t, 0.0, 0.0]
    } else if s < 0.0 {
        [0.0, 0.0, 3.0 * s, 1.0 - 3.0 * s]
    } else {
        [s * s * s, 3.0 * s * s * t, 3.0 * s * t * t, t * t * t]
    };
    (3 * piece, weights)
}
