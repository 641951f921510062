//! Putting a layer in a plain group, and taking layers out of such groups again.

use serde_json::{Value, json};

use super::dice::Dice;
use super::json::{for_each_table, has_any_key, items_mut, mentions};

/// Returns the scene with about half of its layers each in a plain group of its own.
pub fn with_plain_groups(scene: &Value, dice: Dice) -> Value {
    let mut scene = scene.clone();
    wrap_layers(&mut scene, dice);
    scene
}

fn wrap_layers(parent: &mut Value, dice: Dice) {
    let layers = items_mut(parent, "layers");
    for index in 0..layers.len() {
        wrap_layers(&mut layers[index], dice.at(index));
        if dice.at(index).chance(0.5) && can_be_grouped(&layers[index], layers.get(index + 1)) {
            layers[index] = json!({ "layers": [layers[index]] });
        }
    }
}

/// Returns the scene with a layer in the place of each plain group that holds only that layer.
pub fn without_plain_groups(scene: &Value) -> Value {
    let mut scene = scene.clone();
    for_each_table(&mut scene, &mut |parent| {
        let is_stack = parent.get("stack").is_some();
        let layers = items_mut(parent, "layers");
        for index in 0..layers.len() {
            while let Some(layer) = only_layer(&layers[index])
                && can_be_grouped(layer, layers.get(index + 1))
                && !(is_stack && is_refused_in_a_stack(layer))
            {
                layers[index] = layer.clone();
            }
        }
    });
    scene
}

/// Returns the layer of a group that has just one, and has no other key.
fn only_layer(group: &Value) -> Option<&Value> {
    match group.get("layers")?.as_array()?.as_slice() {
        [layer] if group.as_object()?.len() == 1 => Some(layer),
        _ => None,
    }
}

/// A stack refuses a layer that names a point on the canvas, an adjustment, and `avoid`, but takes a group round each.
fn is_refused_in_a_stack(layer: &Value) -> bool {
    has_any_key(layer, &["at", "path", "pivot", "corner_pin", "mesh", "mask_box", "adjust", "avoid"])
        || layer.pointer("/warp/frame").is_some()
}

/// A group is meant to matter in three cases. A layer erases only within its group, a layer is clipped only to a
/// layer in its own group, and the tip of a tail moves with its group when a stack places that.
fn can_be_grouped(layer: &Value, layer_above: Option<&Value>) -> bool {
    let is_clipped = |layer: &Value| layer.get("clip").is_some();
    let has_tail = layer.to_string().contains("\"tail\"");
    !mentions(layer, &["erase"]) && !has_tail && !is_clipped(layer) && !layer_above.is_some_and(is_clipped)
}
