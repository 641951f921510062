//! Recognises the layers and the settings that are not drawn, so that warnings can name them.

use super::settings::LayerSettings;
use crate::photoshop::format::PsdRecord;
use crate::photoshop::model::Notes;

/// The key of each adjustment layer's block, with the adjustment's name in Photoshop's menu.
const ADJUSTMENTS: [(&[u8; 4], &str); 18] = [
    (b"brit", "Brightness/Contrast"),
    (b"levl", "Levels"),
    (b"curv", "Curves"),
    (b"expA", "Exposure"),
    (b"vibA", "Vibrance"),
    (b"hue2", "Hue/Saturation"),
    (b"hue ", "Hue/Saturation"),
    (b"blnc", "Color Balance"),
    (b"blwh", "Black & White"),
    (b"phfl", "Photo Filter"),
    (b"mixr", "Channel Mixer"),
    (b"clrL", "Color Lookup"),
    (b"nvrt", "Invert"),
    (b"post", "Posterize"),
    (b"thrs", "Threshold"),
    (b"grdm", "Gradient Map"),
    (b"selc", "Selective Color"),
    (b"CgEd", "Brightness/Contrast"),
];

/// Returns the name of the adjustment, if the record is an adjustment layer.
pub(super) fn adjustment_name(record: &PsdRecord<'_>) -> Option<&'static str> {
    let (_, name) = ADJUSTMENTS.into_iter().find(|(key, _)| record.blocks.has(key))?;
    Some(name)
}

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
