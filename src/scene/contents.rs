//! The scene's key `contents`, which holds what its smart objects show.
//!
//! A picture layer whose `image` is `#logo` shows the entry `logo`, and several layers may share one entry. An entry
//! has one of three forms:
//!
//! | form | meaning |
//! |---|---|
//! | `"logo.png"` | A picture. |
//! | `{ canvas, layers }` | An embedded document, which is drawn flat and then used as a picture. |
//! | `{ image, unreadable }` | Contents that an import could not open, with the cause and a likeness if it has them. |

use serde_json::json;

use super::paths::visit_layers;
use crate::error::Result;
use crate::keys::{Data, FileVisitor, Kind, Reader, Value, same_word};
use crate::paint::PictureSource;

pub(crate) const CONTENTS: &str = "contents";

/// Documents are followed at most this many deep in one another, whatever the limit `group_depth` allows.
pub(crate) const MAX_DOCUMENT_DEPTH: usize = 16;

/// Returns the names and the entries of a scene's `contents`.
pub(crate) fn all_contents(scene: &Value) -> &[(String, Value)] {
    scene.get(CONTENTS).map(Value::entries).unwrap_or_default()
}

/// As [`all_contents`], for changing them.
pub(super) fn all_contents_mut(scene: &mut Value) -> &mut [(String, Value)] {
    match scene.get_mut(CONTENTS).map(|table| &mut table.data) {
        Some(Data::Table(entries)) => entries,
        _ => &mut [],
    }
}

/// Returns whether a picture's name, as it is `written`, stands for the contents of this `name`.
pub(super) fn refers_to(written: &str, name: &str) -> bool {
    written.trim().strip_prefix('#').is_some_and(|own| same_word(own, name))
}

/// Returns the index of the entry that a layer shows, if the layer is a smart object.
pub(crate) fn contents_of(layer: &Value, contents: &[(String, Value)]) -> Option<usize> {
    let written = layer.get("image")?.text()?;
    contents.iter().position(|(name, _)| refers_to(written, name))
}

pub(crate) fn is_document(entry: &Value) -> bool {
    entry.get("layers").is_some()
}

/// Reads `contents`. They are drawn before the scene is read, so only their form is checked here.
pub(crate) struct ContentsTable;

impl Kind for ContentsTable {
    type Out = ();

    fn read(value: &Value, _: &Reader<'_>) -> Result<()> {
        if value.is_table() { Ok(()) } else { Err(value.expected("a table of pictures and documents")) }
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        let Data::Table(entries) = &mut value.data else { return };
        for (_, entry) in entries {
            visit_layers(entry, visit);
            match entry.get_mut("image") {
                Some(likeness) => PictureSource::visit_files(likeness, visit),
                None => PictureSource::visit_files(entry, visit),
            }
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "object" })
    }
}
