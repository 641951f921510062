//! What the shaped plates of texts and of groups share: their tails and their shades.

use crate::deform::Map;
use crate::error::{Error, Result, Under};
use crate::geometry::{Affine, Point, Rect};
use crate::keys::{Em, Resolve};
use crate::layout::Frame;
use crate::marks::{PlateForm, Tail};
use crate::paint::Fill;

/// Returns the transform from the coordinates of a frame's parent to the frame's own. It undoes a turn, so that a
/// tail reaches its point all the same. A warp or perspective takes the tail along.
pub(super) fn from_parent(frame: &Frame<'_>) -> Affine {
    frame.map().affine().unwrap_or(Affine::translate(frame.offset)).inverse()
}

/// Returns the tip that a plate's `tail` names, in its layer's coordinates. `map` takes those to the canvas.
pub(super) fn tip_of(form: &PlateForm, em: Em<'_>, from_parent: Affine, map: &Map) -> Result<Option<Point>> {
    let Tail::To(given) = form.tail else { return Ok(None) };
    let tip = from_parent * given.resolve(em).under("tail")?.to_point();
    if !map.sees(Rect::from_points(tip, tip)) {
        return Err(Error::invalid(
            "this lies past the camera. Tilt the layer less, or raise \"perspective\"",
        )
        .under("tail"));
    }
    Ok(Some(tip))
}

/// Returns the black that darkens a part of a plate by `shade`, from 0 to 1. It fades with the plate's colour.
pub(super) fn shade_over(fill: &Fill, shade: f64) -> Fill {
    let alpha = if let Fill::Color([.., alpha]) = fill { *alpha } else { 1.0 };
    Fill::Color([0.0, 0.0, 0.0, alpha * shade as f32])
}
