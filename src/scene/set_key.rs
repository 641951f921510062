//! Setting one key of a layer from a value, as `Title.fill` does.

use super::flags;
use super::named::retype;
use super::shorthand::{expand, written_at};
use crate::effect::Effect;
use crate::error::Result;
use crate::keys::{Data, Value, same_word};

/// Setting the key on the left removes those on the right, which would contradict it.
const REPLACED_KEYS: [(&str, &[&str]); 4] = [
    ("corner_pin", &["mesh", "mesh_cuts_x", "mesh_cuts_y"]),
    ("mesh", &["corner_pin", "mesh_cuts_x", "mesh_cuts_y"]),
    ("box", &["at", "anchor", "shrink_box", "room"]),
    ("at", &["box", "shrink_box", "room"]),
];

/// Sets `key`, which the layer's type has. Text is read as the key's flag reads it, and every part of the result keeps
/// the trust of `value`.
pub(super) fn set_key(layer: &mut Value, key: &str, value: Value) -> Result<()> {
    let key = &key.to_ascii_lowercase().replace(['-', ' '], "_");
    // In a box, an imported text hangs as Photoshop's box text does, so that its tall letters stay inside.
    let is_in_lines = layer.get("room").is_some() && layer.get("writing").is_none();
    if key == "box" && is_in_lines && layer.get("top_edge").is_none() {
        layer.set("top_edge", "d-height");
    }
    for (_, replaced) in REPLACED_KEYS.iter().filter(|(known, _)| known == key) {
        replaced.iter().for_each(|key| layer.remove(key));
    }
    // A smart object's corners are fixed on the canvas, and would keep it from going to its new place.
    if matches!(key.as_str(), "box" | "at") && layer.get("image").is_some() && layer.get("stored").is_some() {
        ["corner_pin", "mesh", "mesh_cuts_x", "mesh_cuts_y"].iter().for_each(|key| layer.remove(key));
    }
    // An import vouches for the designer's own colour with a `min_contrast` of 1, and that does not cover a new one.
    if key == "fill" && layer.get("min_contrast").is_some_and(|ratio| ratio.data == Data::Number(1.0)) {
        layer.remove("min_contrast");
    }
    if key == "text" {
        retype(layer, value);
    } else if Effect::is_type(key) {
        remove_effects(layer, key)?;
        layer.set(key, value);
    } else if let Some(text) = value.text() {
        let mut given = Value::table();
        flags::set(&mut given, key, text)?;
        for (key, parsed) in given.entries() {
            merge(layer, key, written_at(&value, parsed));
        }
    } else if !matches!(value.data, Data::Number(_) | Data::List(_)) && flags::PAINTS.contains(&key.as_str())
    {
        layer.set(key, if value.is_table() { value } else { Value::table().with("image", value) });
    } else {
        layer.set(key, value);
    }
    Ok(())
}

/// Sets a key. Named spans and colours are added to those that the layer has, since its other keys may need those.
fn merge(layer: &mut Value, key: &str, value: Value) {
    if value.is_table() && matches!(key, "spans" | "colors") {
        for (name, entry) in value.entries() {
            layer.set_within(key, name, entry.clone());
        }
    } else {
        layer.set(key, value);
    }
}

/// Removes the layer's own effects of one type, whose place a new one is to take.
fn remove_effects(layer: &mut Value, kind: &str) -> Result<()> {
    layer.remove(kind);
    let Some(effects) = layer.get("effects") else { return Ok(()) };
    // The layer's other shorthands may hold placeholders yet, so only the list is spelt out.
    let mut spelt_out = Value::table().with("effects", effects.clone());
    expand(&mut spelt_out)?;
    if let Some(mut effects) = spelt_out.get("effects").cloned() {
        if let Data::List(list) = &mut effects.data {
            list.retain(|effect| {
                !effect.get("type").and_then(Value::text).is_some_and(|own| same_word(own, kind))
            });
        }
        layer.set("effects", effects);
    }
    Ok(())
}
