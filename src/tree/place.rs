//! Reads where a layer goes.

use super::node::Place;
use crate::error::{Error, Result};
use crate::keys::{Em, Reader, Resolve, Table, Value};
use crate::scene::{Anchor, PlaceKeys, PlaceParams};

/// `em` is known this early only if the layer's size does not depend on its place.
pub(super) fn read_place(layer: &Value, em: Option<f64>, reader: &Reader<'_>) -> Result<Place> {
    let PlaceParams { in_box, at, anchor } =
        PlaceKeys::read(layer, reader)?.resolve(Em::new(em, reader.limits))?;
    match (in_box, at) {
        (Some(_), Some(_)) => Err(Error::invalid("give either box or at, and not both").under("at")),
        (None, Some(point)) => Ok(Place::At(point.to_point(), anchor)),
        _ if anchor != Anchor::Center => {
            Err(Error::invalid("an anchor needs a point; set \"at\"").under("anchor"))
        }
        (Some(area), None) => Ok(Place::Box(area)),
        (None, None) => Ok(Place::Inherited),
    }
}
