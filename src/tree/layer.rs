//! Reading a layer's keys, and checking that they make sense together.

use super::figure::{read_image, read_shape};
use super::geometry::Geometry;
use super::group::{read_plate, read_stack};
use super::key_path::KeyPath;
use super::masking::{check_isolation, link_clips, read_masking};
use super::node::{Compositing, Content, GroupNode, Node, Place};
use super::place::read_place;
use super::text::TextNode;
use crate::error::{Error, Result, Under};
use crate::keys::{Reader, Table, Value, Word};
use crate::scene::{GroupKeys, LayerKeys, LayerType, TextKeys, kept_layers, read_effects};
use crate::warning::{Warning, WarningKind};

/// The scene or group that layers are in.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub path: &'a KeyPath,
    /// Whether a layer with no place of its own gets a box from it.
    pub gives_box: bool,
    pub is_stack: bool,
}

impl Parent<'_> {
    fn has_box(self, place: Place) -> bool {
        place.own_box().is_some() || (place == Place::Inherited && self.gives_box)
    }
}

pub(super) fn read_layers(table: &Value, parent: Parent<'_>, reader: &Reader<'_>) -> Result<Vec<Node>> {
    let layers = table.get("layers").map_or(Ok(&[][..]), Value::items).under("layers")?;
    let read = |(index, layer): (usize, &Value)| {
        let path = parent.path.child(index, reader.optional::<Word>(layer, "name").under(index)?.as_deref());
        read_layer(layer, path.clone(), parent, reader).map_err(|error| path.named(error)).under(index)
    };
    let mut nodes = kept_layers(layers).map(read).collect::<Result<Vec<_>>>().under("layers")?;
    link_clips(&mut nodes).under("layers").map(|()| nodes)
}

fn read_layer(layer: &Value, path: KeyPath, parent: Parent<'_>, reader: &Reader<'_>) -> Result<Node> {
    let layer_type = LayerType::of(layer)?;
    if parent.is_stack {
        reject_canvas_coordinates(layer)?;
    }
    let (content, place) = match layer_type {
        LayerType::Text => {
            let keys = TextKeys::read(layer, reader)?;
            let place = read_place(layer, keys.size.and_then(|size| size.pixels()), reader)?;
            (Content::Text(TextNode::new(keys, layer, parent.has_box(place), reader)?.into()), place)
        }
        LayerType::Image => read_image(layer, reader)?,
        LayerType::Shape => read_shape(layer, |place| parent.has_box(place), reader)?,
        LayerType::Group => {
            let place = read_place(layer, None, reader)?;
            (Content::Group(read_group(layer, &path, parent.has_box(place), reader)?), place)
        }
    };
    let LayerKeys { opacity, fill_opacity, blend, unsupported, .. } = LayerKeys::read(layer, reader)?;
    let notes = unsupported.iter().flatten().filter_map(Value::text);
    let warnings = notes.map(|note| Warning::new(WarningKind::Unsupported, note)).collect();
    let (compositing, effects) = (Compositing { opacity, fill_opacity, blend }, read_effects(layer, reader)?);
    let (geometry, (mask, clip)) = (Geometry::read(layer, reader)?, read_masking(layer, reader)?);
    if clip && parent.is_stack {
        return Err(Error::invalid("a stack sets its layers apart; put this one in a group with its base")
            .under("clip"));
    }
    let node = Node { path, content, place, geometry, compositing, effects, mask, clip, warnings };
    check_isolation(&node).map(|()| node)
}

/// For a layer in a stack.
fn reject_canvas_coordinates(layer: &Value) -> Result<()> {
    let refusal = |key: &'static str| {
        Error::invalid(format!("a stack places its layers itself; leave out \"{key}\"")).under(key)
    };
    match ["at", "path", "pivot", "corner_pin", "mask_box"].into_iter().find(|key| layer.get(key).is_some()) {
        Some(key) => Err(refusal(key)),
        None if layer.get("warp").is_some_and(|warp| warp.get("frame").is_some()) => {
            Err(refusal("frame").under("warp"))
        }
        None => Ok(()),
    }
}

fn read_group(layer: &Value, path: &KeyPath, has_box: bool, reader: &Reader<'_>) -> Result<GroupNode> {
    let keys = GroupKeys::read(layer, reader)?;
    let (stack, plate) = (read_stack(&keys, layer, has_box)?, read_plate(&keys, layer, reader)?);
    let layers = read_layers(layer, Parent { path, gives_box: has_box, is_stack: stack.is_some() }, reader)?;
    Ok(GroupNode { layers, stack, plate, isolate: keys.isolate, channels: keys.channels })
}
