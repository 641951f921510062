//! Converts adjustment layers. Such a layer has no pixels, and one of its blocks gives its kind and its settings.
//!
//! `tones` reads the kinds that treat each channel alone, and `colors` reads the rest.

mod colors;
mod tones;

use super::document::PsdDocument;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Bytes, PsdRecord};
use crate::photoshop::model::{ColorChange, DesignLayer, LayerContent, Notes};

const PART: &str = "an adjustment's settings";

/// What one adjustment does, or `None` if that cannot be drawn.
type Changes = Option<Vec<ColorChange>>;
/// Reads the block of one kind of adjustment.
type ReadChanges = fn(Bytes<'_>, &mut AdjustmentContext<'_>) -> Result<Changes>;

/// Each kind has its block's key, its name in Photoshop's menu and its reader. A layer is of the first kind whose block it
/// has, and `CgEd` comes late because other kinds keep the name of their preset in one.
const KINDS: [(&[u8; 4], &str, ReadChanges); 18] = [
    (b"levl", "Levels", tones::levels),
    (b"curv", "Curves", tones::curves),
    (b"expA", "Exposure", tones::exposure),
    (b"vibA", "Vibrance", colors::vibrance),
    (b"hue2", "Hue/Saturation", colors::hue_saturation),
    (b"hue ", "Hue/Saturation", |_, _| Ok(None)),
    (b"blnc", "Color Balance", tones::color_balance),
    (b"blwh", "Black & White", colors::black_and_white),
    (b"phfl", "Photo Filter", colors::photo_filter),
    (b"mixr", "Channel Mixer", colors::channel_mixer),
    (b"clrL", "Color Lookup", |_, _| Ok(None)),
    (b"nvrt", "Invert", |_, _| Ok(Some(vec![ColorChange::Invert]))),
    (b"post", "Posterize", tones::posterize),
    (b"thrs", "Threshold", colors::threshold),
    (b"grdm", "Gradient Map", colors::gradient_map),
    (b"selc", "Selective Color", |_, _| Ok(None)),
    (b"CgEd", "Brightness/Contrast", tones::brightness_contrast),
    (b"brit", "Brightness/Contrast", tones::legacy_brightness_contrast),
];

struct AdjustmentContext<'a> {
    document: &'a PsdDocument<'a>,
    notes: Notes,
}

/// Converts a record's adjustment, without its masks and its blending. Returns `None` if the record has none.
pub(super) fn read_adjustment<'a>(
    record: &PsdRecord<'_>,
    document: &'a PsdDocument<'a>,
) -> Result<Option<DesignLayer>> {
    let with_block = |(key, name, read)| Some((record.blocks.find(&[key], PART)?, name, read));
    let Some((block, name, read)) = KINDS.into_iter().find_map(with_block) else { return Ok(None) };
    let mut context = AdjustmentContext { document, notes: Notes::default() };
    let content = if let Some(changes) = read(block, &mut context)? {
        LayerContent::Adjustment(context.in_document_space(changes, name))
    } else {
        context.notes.add(format!(
            "a {name} adjustment is not drawn; in Photoshop, merge it into the layers that it changes"
        ));
        LayerContent::Empty
    };
    Ok(Some(DesignLayer { unsupported: context.notes, ..DesignLayer::new(content) }))
}

impl AdjustmentContext<'_> {
    /// Photoshop adjusts the document's own numbers, and a scene's colours are sRGB. So the `changes` are put between a
    /// conversion to the document's colour space and one back.
    fn in_document_space(&mut self, changes: Vec<ColorChange>, name: &str) -> Vec<ColorChange> {
        if self.document.press.is_some() && !changes.is_empty() {
            self.notes.add(format!("a {name} adjustment of inks is drawn approximately, on RGB colours"));
        }
        // Glass does the same to light, whatever numbers stand for that light.
        if matches!(changes[..], [] | [ColorChange::PhotoFilter { .. }]) {
            return changes;
        }
        let Some(profile) = &self.document.profile else { return changes };
        let Some([there, back]) = profile.round_trip() else {
            self.notes
                .add(format!("a {name} adjustment is drawn in sRGB, and not in the file's colour space"));
            return changes;
        };
        [there, changes, back].concat()
    }
}

/// Reads `N` signed numbers of 16 bits.
fn numbers<const N: usize>(bytes: &mut Bytes<'_>) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for number in &mut numbers {
        *number = bytes.i16()?.into();
    }
    Ok(numbers)
}

/// Turns a slider's percentage into a share from −1 to 1. A damaged file may give any number.
fn signed_share(percent: f64) -> f64 {
    (percent / 100.0).clamp(-1.0, 1.0)
}

/// Turns a level from 0 to 255 into a tone from 0 to 1.
fn tone(level: f64) -> f64 {
    (level / 255.0).clamp(0.0, 1.0)
}
