//! Where a listed layer lies, as far as its keys say so without laying it out.

use super::geometry::Flip;
use crate::geometry::{Affine, Point, Rect, rotation};
use crate::keys::{Value, parts, quantity};

/// A group with any of these keys moves its layers from where their own keys put them.
const MOVING_KEYS: [&str; 11] =
    ["at", "box", "stack", "warp", "flip", "stretch", "skew", "tilt", "rotate", "corner_pin", "mesh"];

/// Returns the x, y, width and height of a layer's room or else of its box, if they are in pixels.
pub(super) fn area_of(layer: &Value) -> Option<[f64; 4]> {
    numbers(layer.get("room").or_else(|| layer.get("box"))?, "px")
}

/// Returns whether a layer is a group that leaves its layers in their places.
pub(super) fn is_plain_group(layer: &Value) -> bool {
    layer.get("layers").is_some() && MOVING_KEYS.iter().all(|key| layer.get(key).is_none())
}

/// Returns the corners of a layer's area in the picture of `scene`, clockwise from its top left, once the layer has
/// been flipped, stretched, skewed and turned, or else pinned.
pub(super) fn corners_of(layer: &Value, scene: &Value) -> Option<[(f64, f64); 4]> {
    // An automatic canvas has no origin until its layers are laid out.
    scene.get("canvas")?;
    let [x, y, width, height] = area_of(layer)?;
    let area = Rect::new(x, y, x + width, y + height);
    let number = |table: &Value, key, unit| Some(quantity(table.get(key)?, &[unit])?.0);
    let pair = |key, unit| numbers::<2>(layer.get(key)?, unit);

    let [stretch_x, stretch_y] =
        pair("stretch", "").or(number(layer, "stretch", "").map(|both| [both; 2])).unwrap_or([1.0; 2]);
    let [lean, drop] = pair("skew", "deg").unwrap_or([number(layer, "skew", "deg").unwrap_or(0.0), 0.0]);
    let is_flipped = |flip: Flip| {
        [flip, Flip::Both]
            .iter()
            .any(|&flip| layer.get("flip").and_then(Value::text) == Value::from(flip).text())
    };
    let sign = |flip| if is_flipped(flip) { -1.0 } else { 1.0 };
    let linear = Affine::skew(-lean.to_radians().tan(), drop.to_radians().tan())
        * Affine::scale_non_uniform(stretch_x * sign(Flip::Horizontal), stretch_y * sign(Flip::Vertical));
    let pivot = pair("pivot", "px").map_or(area.center(), |[x, y]| Point::new(x, y));
    let to_picture = Affine::scale(number(scene, "scale", "").unwrap_or(1.0));
    if layer.get("corner_pin").is_some() || layer.get("mesh").is_some() {
        return Some(pinned_corners(layer)?.map(|corner| (to_picture * corner).into()));
    }
    let map = to_picture
        * rotation(number(layer, "rotate", "deg").unwrap_or(0.0), pivot)
        * Affine::translate(pivot.to_vec2())
        * linear
        * Affine::translate(-pivot.to_vec2());
    let Rect { x0, y0, x1, y1 } = area;
    Some([(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|corner| (map * Point::from(corner)).into()))
}

/// Returns the points that a layer's `corner_pin` or `mesh` takes its corners to.
fn pinned_corners(layer: &Value) -> Option<[Point; 4]> {
    let points = layer.get("corner_pin").or(layer.get("mesh"))?.items().ok()?;
    let columns = 4 + 3 * layer.get("mesh_cuts_x").map_or(0, |cuts| parts(cuts).len());
    let count = points.len();
    let indices = if count == 4 {
        [0, 1, 2, 3]
    } else {
        [0, columns - 1, count.checked_sub(1)?, count.checked_sub(columns)?]
    };
    let [a, b, c, d] = indices.map(|index| numbers(&points[index], "px").map(|[x, y]| Point::new(x, y)));
    Some([a?, b?, c?, d?])
}

/// Reads a list of exactly `N` numbers, each bare or in this unit.
fn numbers<const N: usize>(list: &Value, unit: &'static str) -> Option<[f64; N]> {
    let numbers = list.items().ok()?.iter().map(|item| Some(quantity(item, &[unit])?.0));
    numbers.collect::<Option<Vec<_>>>()?.try_into().ok()
}
