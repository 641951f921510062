//! Recognises the settings that are not drawn, so that warnings can name them.

use super::settings::LayerSettings;
use crate::photoshop::format::PsdRecord;
use crate::photoshop::model::Notes;

/// Notes those of a layer's Blending Options that are not drawn, and that would change the picture.
pub(super) fn note_blending_options(record: &PsdRecord<'_>, has_effects: bool, notes: &mut Notes) {
    if record.has_blend_if {
        notes.add("Blend If is not applied");
    }
    if record.known_blend_mode().is_none() && &record.blend_key != b"pass" {
        let key = String::from_utf8_lossy(&record.blend_key);
        notes.add(format!("the blend mode \"{key}\" is drawn as Normal"));
    }
    if !record.transparency_shapes_layer() && (has_effects || record.blending().fill_opacity < 1.0) {
        notes.add("Transparency Shapes Layer is off, and is drawn as if on");
    }
}
