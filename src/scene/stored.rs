//! The key `stored`: Photoshop's own pixels for a text or a shape, which are drawn until the layer is edited.
//!
//! `stored` holds a digest of the keys that its picture shows. While the layer's keys still give that digest,
//! the layer keeps `stored`, and `tree` reads the picture in place of the words or the outline. Such a layer
//! needs none of its fonts.

use serde_json::json;

use super::condition::is_kept;
use super::geometry::GeometryKeys;
use super::layer::{ImageKeys, LayerType, PlaceKeys};
use super::named::children_mut;
use crate::error::{Error, Result, Under};
use crate::keys::{Area, Data, Key, Kind, Table, Value, reject_unknown, same_word};

/// Returns the JSON schema of the key's value.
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

/// Removes `stored` from each layer that has been edited. The layers that keep it are drawn from its picture.
pub(super) fn apply_stored(parent: &mut Value) -> Result<()> {
    for (index, layer) in children_mut(parent).iter_mut().enumerate().filter(|(_, layer)| is_kept(layer)) {
        remove_if_edited(layer).under("stored").under(index).under("layers")?;
        apply_stored(layer).under(index).under("layers")?;
    }
    Ok(())
}

fn remove_if_edited(layer: &mut Value) -> Result<()> {
    let Some(stored) = layer.get("stored").cloned() else { return Ok(()) };
    reject_unknown(&stored, &[], &["image", "box", "digest", "unsupported"])?;
    if let Some(key) = ["image", "box", "digest"].into_iter().find(|key| stored.get(key).is_none()) {
        return Err(Error::invalid(format!("this needs its \"{key}\"; or leave it out")));
    }
    let is_unedited = stored.get("digest").and_then(Value::text) == Some(&digest(layer));
    if is_unedited {
        return Ok(());
    }
    layer.remove("stored");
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
    for layer in children_mut(parent) {
        if layer.get("stored").is_some() {
            layer.set_within("stored", "digest", digest(layer));
        }
        add_digests(layer);
    }
}

/// Returns whether a key says what the picture shows, or where. Other keys act on the picture as they would
/// on the layer, and may change freely.
fn is_content(key: &str) -> bool {
    let is_among = |sets: &[&[Key]]| sets.iter().copied().flatten().any(|known| same_word(known.name, key));
    let is_effects_or_stored =
        ["effects", "extra_effects", "stored"].iter().any(|other| same_word(other, key));
    let acts_on_a_picture = is_effects_or_stored || is_among(LayerType::Image.keys());
    // The stored picture is already framed, placed and warped, so it cannot follow a change to these keys.
    is_among(&[ImageKeys::KEYS, PlaceKeys::KEYS, GeometryKeys::KEYS]) || !acts_on_a_picture
}

/// Returns the digest of a layer's content. Scene files hold these digests, so the method must never change.
fn digest(layer: &Value) -> String {
    format!("{:016x}", hash_entries(layer.entries().iter().filter(|(key, _)| is_content(key))))
}

/// Adds up the entries' hashes, so that their order does not matter.
fn hash_entries<'a>(entries: impl Iterator<Item = &'a (String, Value)>) -> u64 {
    entries.map(|(key, value)| fnv(key.bytes().chain(hash(value).to_le_bytes()))).fold(0, u64::wrapping_add)
}

fn hash(value: &Value) -> u64 {
    match &value.data {
        Data::Flag(flag) => u64::from(*flag),
        // Adding zero turns a negative zero into a positive one.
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

/// Computes the 64-bit FNV-1a hash. The standard library's hashes may differ from one release to the next.
fn fnv(bytes: impl Iterator<Item = u8>) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;
    bytes.fold(OFFSET_BASIS, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(PRIME))
}
