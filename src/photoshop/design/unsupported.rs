//! The settings of a layer that are not drawn.

use super::document::{blend_mode, fill_opacity};
use crate::photoshop::format::LayerRecord;

/// By their names in Photoshop's menu.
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

pub(super) fn adjustment(record: &LayerRecord<'_>) -> Option<String> {
    let (_, name) = ADJUSTMENTS.iter().find(|(key, _)| record.blocks.has(key))?;
    Some(format!("a {name} adjustment is not drawn; in Photoshop, merge it into the layers that it changes"))
}

/// Those in the Blending Options.
pub(super) fn blending_options(record: &LayerRecord<'_>, has_effects: bool) -> Vec<String> {
    let is_unknown = blend_mode(record).is_none() && &record.blend_key != b"pass";
    let is_shapeless = record.blocks.byte(b"tsly") == Some(0) && (has_effects || fill_opacity(record) < 1.0);
    let found = [
        (record.has_blend_if, "Blend If is not applied".into()),
        (
            is_unknown,
            format!("the blend mode \"{}\" is drawn as Normal", String::from_utf8_lossy(&record.blend_key)),
        ),
        (is_shapeless, "Transparency Shapes Layer is off, and is drawn as if on".into()),
    ];
    found.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect()
}
