//! CSS's `hue-rotate()`, whose matrix is `gray + cos θ · (identity − gray) + sin θ · quarter turn`.

use super::color_op::ColorOp;
use super::declare::{Step, filter};
use super::grayscale::GRAY;
use crate::error::Result;
use crate::geometry::direction;
use crate::keys::Angle;

/// CSS's Filter Effects give this matrix.
const QUARTER_TURN: [[f64; 3]; 3] = [[-0.213, -0.715, 0.928], [0.143, 0.140, -0.283], [-0.787, 0.715, 0.072]];

filter! {
    /// Turns each colour round the colour wheel.
    "hue-rotate" {
        /// The turn, in degrees.
        angle(): Angle = "0",
    }
}

impl Params {
    fn step(self) -> Result<Step> {
        let turn = direction(self.angle);
        let entry = |row: usize, column: usize| {
            let gray = GRAY[row][column];
            gray + turn.x * (f64::from(row == column) - gray) + turn.y * QUARTER_TURN[row][column]
        };
        let matrix = [0, 1, 2].map(|row| [0, 1, 2].map(|column| entry(row, column)));
        Ok(Step::Color(ColorOp::towards(matrix, 1.0)))
    }
}
