//! Changing the outlines of text and shapes: growing them, rounding their corners and making them rough.

use super::offset::{Joint, Offset};
use super::outline::Outline;
use super::ring::Ring;
use super::roughen::Roughness;
use super::union::unite_touching;
use crate::budget::Budget;
use crate::error::{Result, Under};
use crate::geometry::denoised;
use crate::platform::require_full_module;

/// The changes to an outline, in the order in which they are made. Lengths are in pixels.
#[derive(Clone, Copy)]
pub(crate) struct Reshaping {
    /// The outline moves outwards by this much, or inwards if it is negative.
    pub grow: f64,
    /// Corners are rounded to this radius.
    pub round: f64,
    pub roughness: Option<Roughness>,
}

impl Reshaping {
    /// Returns how far a changed outline may lie outside the bounds of the original.
    pub fn reach(self) -> f64 {
        (self.grow + self.roughness.map_or(0.0, |roughness| roughness.amount)).max(0.0)
    }

    /// Returns the same changes for an outline that is this many times as large.
    pub fn scaled(self, by: f64) -> Self {
        let scaled = |own: Roughness| Roughness { amount: own.amount * by, size: own.size * by, ..own };
        Self { grow: self.grow * by, round: self.round * by, roughness: self.roughness.map(scaled) }
    }

    /// Changes a shape that is made of `pieces`, none of which overlaps itself. Pieces that touch are changed as one,
    /// so that joined letters stay joined. The bumps of a rough outline count from the origin.
    pub fn apply(self, pieces: &[Outline], budget: &Budget) -> Result<Vec<Outline>> {
        require_full_module("materials")?;
        // Without the noise of their place on the canvas, the pieces are changed in the same way wherever they lie.
        let mut pieces: Vec<_> =
            pieces.iter().map(|piece| piece.map(|point| denoised(point.to_vec2()).to_point())).collect();
        // Growing makes more pieces touch, and shrinking must not open a seam between two that do.
        if self.grow > 0.0 {
            pieces = pieces.iter().map(|piece| self.grown(piece, budget)).collect::<Result<_>>()?;
        }
        let mut changed = Vec::new();
        for mut shape in unite_touching(pieces, budget)? {
            if self.grow < 0.0 {
                shape = self.grown(&shape, budget)?;
            }
            if self.round > 0.0 {
                shape = shape.rounded(self.round, budget).under("round")?;
            }
            if let Some(roughness) = self.roughness {
                shape = roughness.apply(shape, budget).under("roughen")?;
            }
            changed.extend((!shape.contours.is_empty()).then_some(shape));
        }
        Ok(changed)
    }

    fn grown(self, outline: &Outline, budget: &Budget) -> Result<Outline> {
        let rings: Vec<_> = Ring::all(&outline.edges()).map(Ring::with_exact_corners).collect();
        Offset { radius: self.grow, joint: Joint::Round, fills_holes: false }
            .apply(&rings, budget)
            .under("grow")
    }
}
