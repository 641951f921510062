//! Reads a group's stack and its plate.

use super::node::{PlateNode, StackNode};
use crate::error::{Error, Result};
use crate::keys::{Kind, Reader, Sides, Value};
use crate::marks::PlateForm;
use crate::scene::{Gap, GroupKeys, Stack};
use crate::text::Valign;

/// A group with a `background` and no `padding` has this many of the scene's pixels round its layers.
const DEFAULT_PLATE_PADDING: &str = "24";
/// An oval keeps this many from the layers' corners, and so is far from their sides already.
const DEFAULT_OVAL_PADDING: &str = "8";

pub(super) fn read_stack(keys: &GroupKeys, layer: &Value, has_box: bool) -> Result<Option<StackNode>> {
    let &GroupKeys { stack, gap, align, valign, .. } = keys;
    let refusal = |key: &'static str, message: &str| Err(Error::invalid(message).under(key));
    let Some(direction) = stack else {
        return match ["gap", "align", "valign"].into_iter().find(|key| layer.get(key).is_some()) {
            Some(key) => refusal(key, "this needs a \"stack\": vertical, horizontal or wrap"),
            None => Ok(None),
        };
    };
    let unboxed = "this needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\"";
    match (direction, gap, valign) {
        (Stack::Wrap, ..) if !has_box => refusal("stack", unboxed),
        (_, Gap::Auto, _) if !has_box => refusal("gap", unboxed),
        (Stack::Vertical, _, Valign::Baseline) => {
            refusal("valign", "baselines are lined up in a row; use a horizontal or a wrap stack")
        }
        _ => Ok(Some(StackNode { direction, gap, align, valign })),
    }
}

pub(super) fn read_plate(keys: &GroupKeys, layer: &Value, reader: &Reader<'_>) -> Result<Option<PlateNode>> {
    let paint = keys.background.clone();
    if paint.is_none() && layer.get("radius").is_some() {
        return Err(Error::invalid("a group's radius needs a \"background\" to round").under("radius"));
    }
    if paint.is_none() && keys.plate.is_some() {
        return Err(Error::invalid("a group's plate needs a \"background\" to paint it").under("plate"));
    }
    let form = keys.plate.unwrap_or(PlateForm::RECT);
    let padding = match keys.padding {
        Some(padding) => padding,
        None if form.shape.is_oval() => Sides::read(&DEFAULT_OVAL_PADDING.into(), reader)?,
        None if paint.is_some() => Sides::read(&DEFAULT_PLATE_PADDING.into(), reader)?,
        None => return Ok(None),
    };
    Ok(Some(PlateNode { padding, radius: keys.radius, paint, form }))
}
