//! Knockout: a layer that cuts its shape out of those below it, as far down as its group or the Background.

use super::document::{Document, fill_opacity, fraction};
use super::keys::{bare, blends, can_copy, group, warn};
use super::layer::Layer;
use super::masks::set_mask;
use crate::keys::Value;
use crate::mask::Coverage;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::LayerRecord;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parent {
    Document,
    PassThrough,
    Isolated,
}

const DEEP: u8 = 2;

/// A hole that the layer itself covers again does not count.
pub(super) fn knocks_out(record: &LayerRecord<'_>) -> bool {
    let is_covered = &record.blend_key == b"norm" && fill_opacity(record) == 1.0;
    record.blocks.byte(b"knko").is_some_and(|depth| depth != 0) && !is_covered
}

pub(super) fn knock_out(
    layer: &mut Layer<'_>,
    below: &mut Vec<Value>,
    parent: Parent,
    has_background: bool,
    document: &Document<'_>,
) -> Result<()> {
    let (record, kept) = (layer.record, usize::from(has_background).min(below.len()));
    if !knocks_out(record) {
        return Ok(());
    }
    if record.blocks.byte(b"knko") == Some(DEEP) && parent != Parent::Document {
        warn(&mut layer.keys, "a deep Knockout is drawn as a shallow one, which stops at its group");
    }
    if below.len() == kept {
        return Ok(());
    }
    let eraser = bare(&layer.keys, &[]).with("blend", Blend::Erase);
    if !can_copy(&eraser) {
        warn(&mut layer.keys, "the Knockout of so large a group is not drawn");
    } else if parent == Parent::Isolated || (parent == Parent::Document && !has_background) {
        below.push(eraser);
    } else {
        // Erasing isolates a group, so one is made of just what is cut.
        let mut cut = below.split_off(kept);
        if cut.iter().any(blends) {
            if let Some(hole) = hole(layer, document)? {
                let mut masked = group(cut).with("isolate", false);
                set_mask(&mut masked, vec![hole]);
                below.push(masked);
                return Ok(());
            }
            warn(&mut layer.keys, "the layers that its Knockout cuts blend only with each other");
        }
        cut.push(eraser);
        below.push(group(cut));
    }
    Ok(())
}

/// A mask that hides what the layer covers, if its stored pixels say so and no new words can change it.
fn hole(layer: &Layer<'_>, document: &Document<'_>) -> Result<Option<Coverage>> {
    if ["text", "mask", "when"].iter().any(|key| layer.keys.get(key).is_some()) {
        return Ok(None);
    }
    let Some(pixels) = document.pixels(layer.record)? else { return Ok(None) };
    let (canvas, opacity) = (document.canvas, fraction(layer.record.opacity) as f32);
    document.reserve(canvas)?;
    let alpha = pixels.picture.channel(3).relabelled(pixels.region);
    Ok(Some(alpha.map(canvas, move |level| !((f32::from(level) * opacity).round() as u8))))
}
