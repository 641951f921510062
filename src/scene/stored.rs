//! `stored`: a picture of a text or a shape, which is drawn in its place until the layer is edited.

use serde_json::json;

use super::condition::is_kept;
use super::geometry::GeometryKeys;
use super::layer::{ImageKeys, LayerType, PlaceKeys};
use crate::error::{Error, Result, Under};
use crate::keys::{Area, Data, Key, Kind, Table, Value, reject_unknown, same_word};

pub(super) fn schema() -> serde_json::Value {
    json!({
        "type": "object",
        "description": "Photoshop's own pixels, drawn in the layer's place while its words, font, fill and place are as imported.",
        "properties": {
            "image": { "type": "string" },
            "box": Area::schema(),
            "digest": { "type": "string" },
            "unsupported": { "type": "array", "items": { "type": "string" } },
        },
        "required": ["image", "box", "digest"],
        "additionalProperties": false,
    })
}

fn children(parent: &mut Value) -> &mut [Value] {
    match parent.get_mut("layers").map(|layers| &mut layers.data) {
        Some(Data::List(layers)) => layers,
        _ => &mut [],
    }
}

/// Removes `stored` from each layer that has been edited. The layers that keep it are drawn from its picture.
pub(super) fn apply_stored(parent: &mut Value) -> Result<()> {
    for (index, layer) in children(parent).iter_mut().enumerate().filter(|(_, layer)| is_kept(layer)) {
        apply(layer).under("stored").and_then(|()| apply_stored(layer)).under(index).under("layers")?;
    }
    Ok(())
}

fn apply(layer: &mut Value) -> Result<()> {
    let Some(stored) = layer.get("stored").cloned() else { return Ok(()) };
    reject_unknown(&stored, &[], &["image", "box", "digest", "unsupported"])?;
    if let Some(key) = ["image", "box", "digest"].into_iter().find(|key| stored.get(key).is_none()) {
        return Err(Error::invalid(format!("this needs its \"{key}\"; or leave it out")));
    }
    let is_unedited = stored.get("digest").and_then(Value::text) == Some(&digest(layer));
    if is_unedited {
        return Ok(());
    }
    if let Data::Table(entries) = &mut layer.data {
        entries.retain(|(key, _)| !same_word(key, "stored"));
    }
    if let Some(notes) = stored.get("unsupported") {
        // These notes say what the picture shows and the edited layer cannot.
        for note in notes.items().under("unsupported")? {
            layer.push("unsupported", note.clone());
        }
    }
    Ok(())
}

/// Gives each `stored` the digest of its layer as it is now.
#[cfg(feature = "photoshop")]
pub(super) fn add_digests(parent: &mut Value) {
    for layer in children(parent) {
        if layer.get("stored").is_some() {
            layer.set_within("stored", "digest", digest(layer));
        }
        add_digests(layer);
    }
}

/// Whether a key says what the picture shows, or where. The others act on the picture as they would on the layer.
fn is_content(key: &str) -> bool {
    let within = |sets: &[&[Key]]| sets.iter().copied().flatten().any(|known| same_word(known.name, key));
    let is_kept = ["effects", "extra_effects", "stored"].iter().any(|kept| same_word(kept, key));
    within(&[ImageKeys::KEYS, PlaceKeys::KEYS, GeometryKeys::KEYS])
        || !(is_kept || within(LayerType::Image.keys()))
}

/// Of the layer's content, whatever the order of its keys. Scene files hold these, so it must never change.
fn digest(layer: &Value) -> String {
    format!("{:016x}", hash_entries(layer.entries().iter().filter(|(key, _)| is_content(key))))
}

fn hash_entries<'a>(entries: impl Iterator<Item = &'a (String, Value)>) -> u64 {
    entries.map(|(key, value)| fnv(key.bytes().chain(hash(value).to_le_bytes()))).fold(0, u64::wrapping_add)
}

fn hash(value: &Value) -> u64 {
    match &value.data {
        Data::Flag(flag) => u64::from(*flag),
        Data::Number(number) => (number + 0.0).to_bits(),
        Data::Text(text) => {
            // A run of opening braces counts as one, since the digests in scene files were made so.
            let mut bytes = text.clone().into_bytes();
            bytes.dedup_by(|a, b| (*a, *b) == (b'{', b'{'));
            fnv(bytes.into_iter())
        }
        Data::List(items) => fnv(items.iter().flat_map(|item| hash(item).to_le_bytes())),
        Data::Table(entries) => hash_entries(entries.iter()),
        _ => 0,
    }
}

/// FNV-1a. The standard library's hashes may differ from one release to the next.
fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}
