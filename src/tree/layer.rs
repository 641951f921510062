//! Reads a layer's keys, and checks that they make sense together.

use super::content_key::Without;
use super::figure::{read_image, read_shape};
use super::geometry::Geometry;
use super::group::{read_plate, read_stack};
use super::key_path::KeyPath;
use super::masking::{Masking, check_isolation, link_clips, read_masking};
use super::node::{Compositing, Content, GroupNode, Node, Place};
use super::place::read_place;
use super::stored::read_stored;
use super::text::TextNode;
use crate::error::{Error, Result, Under};
use crate::filter::FilterSpecs;
use crate::keys::{Reader, Table, Value, Word};
use crate::memo::ContentKey;
use crate::scene::{
    AdjustKeys, AvoidKeys, FilterKeys, GroupKeys, LayerKeys, LayerType, OutlineKeys, TextGamma, TextKeys,
    kept_layers, read_effects,
};
use crate::warning::{Warning, WarningKind};

/// The scene or group that layers are in.
#[derive(Clone, Copy)]
pub(super) struct Parent<'a> {
    pub path: &'a KeyPath,
    /// The key stands for the values of the parent, and of all that is round it.
    pub key: ContentKey,
    /// If this is set, a layer with no place of its own gets a box from the parent.
    pub gives_box: bool,
    pub is_stack: bool,
}

impl Parent<'_> {
    fn has_box(self, place: Place) -> bool {
        place.own_box().is_some() || (place == Place::Inherited && self.gives_box)
    }
}

/// These keys of a layer say nothing about its own node: `when` has been settled, and `layers` have theirs.
const NOT_IN_KEY: [&str; 2] = ["layers", "when"];

/// Reads the `layers` of a scene or group, but for those that `when` leaves out.
pub(super) fn read_layers(table: &Value, parent: Parent<'_>, reader: &Reader<'_>) -> Result<Vec<Node>> {
    let layers = table.get("layers").map_or(Ok(&[][..]), Value::items).under("layers")?;
    let read = |(index, layer): (usize, &Value)| {
        let name = reader.optional::<Word>(layer, "name").under(index)?;
        let path = parent.path.child(index, name.as_deref());
        let own_values = Without(layer, &NOT_IN_KEY);
        let key = parent.key.with((index, &own_values));
        let read = || reader.access.record(|| read_layer(layer, path.clone(), key, parent, reader));
        let ((node, files), warnings) = reader.warnings.record(read);
        let mut node = node.map_err(|error| path.named(error)).under(index)?;
        node.warnings.extend(warnings);
        let holds_pictures = !files.is_empty() || own_values.holds_pixels();
        Ok(Node { key: key.with(files), holds_pictures, ..node })
    };
    let mut nodes = kept_layers(layers).map(read).collect::<Result<Vec<_>>>().under("layers")?;
    link_clips(&mut nodes).under("layers")?;
    Ok(nodes)
}

/// `key` stands for the layer's values. Its files are known only once it has been read.
fn read_layer(
    layer: &Value,
    path: KeyPath,
    key: ContentKey,
    parent: Parent<'_>,
    reader: &Reader<'_>,
) -> Result<Node> {
    let reader = &Reader { colors: &reader.colors.within(layer)?, ..*reader };
    // Stored pixels are already placed, turned and warped, so the layer's own keys for that must not act again.
    let stored = layer.get("stored");
    let placement = stored.unwrap_or(layer);
    if parent.is_stack {
        reject_canvas_coordinates(layer, placement)?;
    }
    let (content, place) = match stored {
        Some(stored) => read_stored(layer, stored, reader)?,
        None => read_content(layer, &path, key, parent, reader)?,
    };
    let LayerKeys { opacity, fill_opacity, blend, unsupported, .. } = LayerKeys::read(layer, reader)?;
    let notes = unsupported.iter().flatten().filter_map(Value::text);
    let warnings = notes.map(|note| Warning::new(WarningKind::Unsupported, note)).collect();
    // This one of a text's keys acts on its stored pixels too.
    let gamma = reader.optional::<TextGamma>(layer, "text_gamma")?.map(|gamma| gamma as f32);
    let compositing = Compositing { opacity, fill_opacity, blend, gamma };
    let effects = read_effects(layer, reader)?;
    let filters = match content {
        Content::Adjustment if !effects.is_empty() => {
            return Err(Error::invalid("an adjust layer has no shape for effects to follow").under("effects"));
        }
        Content::Adjustment => AdjustKeys::read(layer, reader)?.adjust,
        _ if layer.get("image").is_some() => FilterSpecs::default(),
        _ => FilterKeys::read(layer, reader)?.filter,
    };
    let geometry = Geometry::read(placement, reader)?;
    let Masking { mask, clip, behind } = read_masking(layer, reader)?;
    if clip && parent.is_stack {
        return Err(Error::invalid("a stack sets its layers apart; put this one in a group with its base")
            .under("clip"));
    }
    let avoid = read_avoid(layer, place, parent, reader)?;
    let node = Node {
        path,
        key,
        holds_pictures: false,
        content,
        place,
        outline: OutlineKeys::read(layer, reader)?,
        geometry,
        compositing,
        effects,
        filters,
        mask,
        clip,
        behind,
        avoid,
        warnings,
    };
    check_isolation(&node)?;
    Ok(node)
}

fn read_content(
    layer: &Value,
    path: &KeyPath,
    key: ContentKey,
    parent: Parent<'_>,
    reader: &Reader<'_>,
) -> Result<(Content, Place)> {
    Ok(match LayerType::of(layer)? {
        LayerType::Text => {
            let keys = TextKeys::read(layer, reader)?;
            let place = read_place(layer, keys.size.and_then(|size| size.pixels()), reader)?;
            (Content::Text(TextNode::new(keys, layer, parent.has_box(place), reader)?.into()), place)
        }
        LayerType::Image => read_image(layer, reader)?,
        LayerType::Shape => read_shape(layer, |place| parent.has_box(place), reader)?,
        LayerType::Adjust if parent.is_stack => {
            return Err(Error::invalid(
                "a stack sets its layers apart; put this one in a group with the stack",
            ));
        }
        LayerType::Adjust => (Content::Adjustment, read_place(layer, None, reader)?),
        LayerType::Group => {
            let place = read_place(layer, None, reader)?;
            (Content::Group(read_group(layer, path, key, parent.has_box(place), reader)?), place)
        }
    })
}

/// Reads `avoid`, and refuses it on a layer that has no box to move in.
fn read_avoid(layer: &Value, place: Place, parent: Parent<'_>, reader: &Reader<'_>) -> Result<bool> {
    let AvoidKeys { avoid } = AvoidKeys::read(layer, reader)?;
    if avoid && parent.is_stack {
        return Err(
            Error::invalid("a stack places its layers itself; give this key to the stack").under("avoid")
        );
    }
    if avoid && (!parent.has_box(place) || layer.get("path").is_some()) {
        let message = "this needs a \"box\" or a fixed \"canvas\", and cannot go with \"at\" or \"path\"";
        return Err(Error::invalid(message).under("avoid"));
    }
    Ok(avoid)
}

/// Refuses the keys that would fix a stack's `layer` on the canvas. `placement` is the table that places it.
fn reject_canvas_coordinates(layer: &Value, placement: &Value) -> Result<()> {
    let refusal = |key: &'static str| {
        Error::invalid(format!("a stack places its layers itself; leave out \"{key}\"")).under(key)
    };
    if let Some(key) =
        ["at", "path", "pivot", "corner_pin", "mesh"].into_iter().find(|key| placement.get(key).is_some())
    {
        return Err(refusal(key));
    }
    if layer.get("mask_box").is_some() {
        return Err(refusal("mask_box"));
    }
    if placement.get("warp").is_some_and(|warp| warp.get("frame").is_some()) {
        return Err(refusal("frame").under("warp"));
    }
    Ok(())
}

fn read_group(
    layer: &Value,
    path: &KeyPath,
    key: ContentKey,
    has_box: bool,
    reader: &Reader<'_>,
) -> Result<GroupNode> {
    let keys = GroupKeys::read(layer, reader)?;
    let stack = read_stack(&keys, layer, has_box)?;
    let plate = read_plate(&keys, layer, reader)?;
    let layers =
        read_layers(layer, Parent { path, key, gives_box: has_box, is_stack: stack.is_some() }, reader)?;
    Ok(GroupNode { layers, stack, plate, isolate: keys.isolate, channels: keys.channels })
}
