//! The key `stored`: Photoshop's own pixels for a text, a shape or a smart object, which are drawn until the layer is edited.
//!
//! `stored` holds a digest of the keys that its picture shows. While the layer's keys still give that digest,
//! the layer keeps `stored`, and `tree` reads the picture in place of the words or the outline. Such a layer
//! needs none of its fonts.

use serde_json::json;

use super::condition::is_kept;
use super::contents::all_contents_mut;
use super::digest::Digests;
use super::named::children_mut;
use crate::error::{Error, Result, Under};
use crate::keys::{Area, Kind, Value, reject_unknown};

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
pub(super) fn apply_stored(parent: &mut Value, digests: &Digests) -> Result<()> {
    for (index, layer) in children_mut(parent).iter_mut().enumerate().filter(|(_, layer)| is_kept(layer)) {
        remove_if_edited(layer, digests).under("stored").under(index).under("layers")?;
        apply_stored(layer, digests).under(index).under("layers")?;
    }
    Ok(())
}

fn remove_if_edited(layer: &mut Value, digests: &Digests) -> Result<()> {
    let Some(stored) = layer.get("stored").cloned() else { return Ok(()) };
    reject_unknown(&stored, &[], &["image", "box", "digest", "unsupported"])?;
    if let Some(key) = ["image", "box", "digest"].into_iter().find(|key| stored.get(key).is_none()) {
        return Err(Error::invalid(format!("this needs its \"{key}\"; or leave it out")));
    }
    if is_unedited(layer, digests) {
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

fn is_unedited(layer: &Value, digests: &Digests) -> bool {
    let written = layer.get("stored").and_then(|stored| stored.get("digest")?.text());
    written.is_some_and(|written| written == digests.digest(layer))
}

/// Gives each `stored` in a scene and in its contents the digest of its layer as it is now.
#[cfg(feature = "photoshop")]
pub(super) fn add_digests(scene: &mut Value) {
    let digests = Digests::of(scene);
    visit_stored(scene, &mut |layer| layer.set_within("stored", "digest", digests.digest(layer)));
}

/// Keeps the stored pictures of `original` in force in its copy `renamed`, in which only the names of files differ.
pub(super) fn renew_digests(original: &Value, renamed: &mut Value) {
    let (old_digests, digests) = (Digests::of(original), Digests::of(renamed));
    let mut verdicts = Vec::new();
    visit_stored(&mut original.clone(), &mut |layer| verdicts.push(is_unedited(layer, &old_digests)));
    let mut verdicts = verdicts.into_iter();
    visit_stored(renamed, &mut |layer| {
        if verdicts.next() == Some(true) {
            layer.set_within("stored", "digest", digests.digest(layer));
        }
    });
}

/// Visits each layer that has `stored`, in `parent` and in its contents.
fn visit_stored(parent: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    if parent.get("stored").is_some() {
        visit(parent);
    }
    children_mut(parent).iter_mut().for_each(|layer| visit_stored(layer, visit));
    all_contents_mut(parent).iter_mut().for_each(|(_, entry)| visit_stored(entry, visit));
}
