//! Changes the outlines of a text's ink by `grow`, `round` and `roughen`.
//!
//! The outlines are changed as they lie in the layout, before any letter moves and before the layer's geometry. Bumps
//! therefore go along with their letters, and a stretched layer has stretched corners.

use super::runs::Ink;
use crate::budget::{Budget, rates};
use crate::error::Result;
use crate::geometry::{Affine, Point, axis_scales};
use crate::mask::Reshaping;
use crate::text::PlacedOutline;

/// Returns the inks with their outlines changed. Neighbours that look alike become one ink, so that joined letters
/// stay joined. `to_artwork` has taken the layout to where the outlines lie. Bumps count from the layout's point `origin`.
pub(super) fn reshaped(
    inks: &[Ink],
    reshaping: Reshaping,
    to_artwork: Affine,
    origin: Point,
    budget: &Budget,
) -> Result<Vec<Ink>> {
    let mut changed = Vec::new();
    for alike in inks.chunk_by(|a, b| a.look == b.look) {
        let look = alike[0].look;
        // The work is done at the size at which the letters are drawn, which decides how finely arcs are flattened.
        let zoom = axis_scales(to_artwork * look.moved).to_size().max_side();
        let back = to_artwork * look.moved * Affine::scale(1.0 / zoom).then_translate(origin.to_vec2());
        let mut pieces = Vec::new();
        for placed in alike.iter().flat_map(|ink| &ink.outlines) {
            let piece = placed.source()?.transformed(back.inverse() * placed.transform);
            budget.meter(rates::OUTLINE_POINT * piece.point_count(), "making outlines")?;
            pieces.push(piece);
        }
        let mut outlines = Vec::new();
        for shape in reshaping.scaled(zoom).apply(&pieces, budget)? {
            let mut placed = PlacedOutline::new(shape.transformed(back));
            placed.is_letter = true;
            outlines.push(placed);
        }
        let color_glyphs = alike.iter().flat_map(|ink| &ink.color_glyphs).cloned().collect();
        changed.push(Ink { look, outlines, shape: None, color_glyphs });
    }
    Ok(changed)
}
