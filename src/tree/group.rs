//! Reading a group's own keys.

use super::node::{PlateNode, StackNode};
use crate::error::{Error, Result};
use crate::keys::{Kind, Reader, Sides, Value};
use crate::scene::GroupKeys;

pub(super) fn read_stack(keys: &GroupKeys, layer: &Value) -> Result<Option<StackNode>> {
    let &GroupKeys { stack, gap, align, valign, .. } = keys;
    let idle = ["gap", "align", "valign"].into_iter().find(|key| stack.is_none() && layer.get(key).is_some());
    if let Some(key) = idle {
        return Err(Error::invalid("this needs a \"stack\": vertical or horizontal").under(key));
    }
    Ok(stack.map(|direction| StackNode { direction, gap, align, valign }))
}

pub(super) fn read_plate(keys: &GroupKeys, layer: &Value, reader: &Reader<'_>) -> Result<Option<PlateNode>> {
    let paint = keys.background.clone();
    if paint.is_none() && layer.get("radius").is_some() {
        return Err(Error::invalid("a group's radius needs a \"background\" to round").under("radius"));
    }
    let padding = match keys.padding {
        Some(padding) => padding,
        None if paint.is_some() => Sides::read(&"24".into(), reader)?,
        None => return Ok(None),
    };
    Ok(Some(PlateNode { padding, radius: keys.radius, paint }))
}
