//! What the layers of one group do to each other: clipping and knocking out.

use super::document::{Document, blend_mode, fill_opacity};
use super::keys::{blends, can_copy, group, has_effect, remove, take_effects, warn};
use super::layer::Layer;
use super::masks::set_mask;
use super::path::VectorMask;
use super::shape::FillLayer;
use crate::error::Result;
use crate::keys::Value;
use crate::paint::Blend;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Parent {
    Document,
    PassThrough,
    Isolated,
}

/// The effects that Photoshop draws above clipped layers, and scenes below them.
const OVERLAYS: [&str; 2] = ["overlay", "satin"];

/// The finished layers, bottom first.
pub(super) fn arrange<'a>(
    layers: Vec<Layer<'a>>,
    parent: Parent,
    document: &'a Document<'a>,
) -> Result<Vec<Value>> {
    // The Background is the only layer without alpha, and knockouts stop at it.
    let has_background =
        parent == Parent::Document && layers.first().is_some_and(|first| first.record.channel(-1).is_none());
    let (mut arranged, mut layers) = (Vec::new(), layers.into_iter().peekable());
    while let Some(mut base) = layers.next() {
        let clipped: Vec<_> = std::iter::from_fn(|| layers.next_if(|layer| layer.record.clipped)).collect();
        knock_out(&mut base, &mut arranged, parent, has_background);
        let on_top = raised(&mut base, &clipped, document)?;
        arranged.push(finished(base));
        for mut layer in clipped {
            if knockout(&layer) != 0 {
                warn(&mut layer.keys, "a clipped layer's Knockout is not drawn");
            }
            arranged.push(finished(layer).with("clip", true));
        }
        arranged.extend(on_top);
    }
    Ok(arranged)
}

fn finished(Layer { keys, outer_masks, .. }: Layer<'_>) -> Value {
    if outer_masks.is_empty() {
        return keys;
    }
    let mut outer = group(vec![keys]).with("isolate", false);
    set_mask(&mut outer, outer_masks);
    outer
}

/// Clipped layers for the parts of `base` that lie above those that are clipped to it.
fn raised<'a>(base: &mut Layer<'a>, clipped: &[Layer<'a>], document: &'a Document<'a>) -> Result<Vec<Value>> {
    let (record, mut raised) = (base.record, Vec::new());
    let is_covered = clipped.iter().any(|layer| layer.record.visible);
    let has_overlays = has_effect(&base.keys, &OVERLAYS);
    let is_plain =
        blend_mode(record).is_none_or(|blend| blend == Blend::Normal) && fill_opacity(record) == 1.0;
    if is_covered && !is_plain && record.blocks.byte(b"clbl") == Some(0) {
        warn(&mut base.keys, "Blend Clipped Layers as Group is off, and is drawn as if on");
    }
    if is_covered && has_overlays && record.blocks.byte(b"infx") != Some(1) {
        if is_plain && can_copy(&base.keys) {
            raised.extend(raised_overlays(&mut base.keys));
        } else {
            warn(&mut base.keys, "its overlays are drawn below the layers that are clipped to it, not above");
        }
    }
    if (is_covered || has_overlays)
        && base.keys.get("shape").is_none()
        && let Some(shape) = FillLayer::read(record, document)?
        && let Some(path) = VectorMask::read(record, document.header.canvas.rect())?
    {
        raised.extend(shape.raised_stroke(&path)?);
    }
    Ok(raised)
}

fn raised_overlays(base: &mut Value) -> Option<Value> {
    let needs_shape = has_effect(base, &["satin"]) || base.get("text").is_some();
    let overlays = take_effects(base, &OVERLAYS)?;
    // Clipping brings the edge, so a rectangle serves unless the words can change or a satin follows the edge.
    let carrier = match base.get("box").filter(|_| !needs_shape) {
        Some(area) => Value::table().with("shape", "rect").with("box", area.clone()),
        None => bare(base, &["opacity", "mask", "mask_box"]),
    };
    Some(carrier.with("clip", true).with("fill_opacity", 0.0).with("effects", overlays))
}

/// A copy of a layer's content, without its look or these other keys.
fn bare(layer: &Value, others: &[&str]) -> Value {
    let mut copy = layer.clone();
    for key in ["effects", "fill_opacity", "blend", "unsupported", "isolate"].iter().chain(others) {
        remove(&mut copy, key);
    }
    copy
}

/// 1 is shallow, and 2 deep.
fn knockout(layer: &Layer<'_>) -> u8 {
    layer.record.blocks.byte(b"knko").unwrap_or(0)
}

/// Cuts the layer's shape out of those `below` it, with a copy of it that erases.
fn knock_out(layer: &mut Layer<'_>, below: &mut Vec<Value>, parent: Parent, has_background: bool) {
    let (depth, kept) = (knockout(layer), usize::from(has_background).min(below.len()));
    if depth == 0 {
        return;
    }
    if depth > 1 && parent != Parent::Document {
        warn(&mut layer.keys, "a deep Knockout is drawn as a shallow one, which stops at its group");
    }
    if below.len() == kept {
        return;
    }
    let eraser = bare(&layer.keys, &[]).with("blend", Blend::Erase);
    if !can_copy(&eraser) {
        return warn(&mut layer.keys, "the Knockout of so large a group is not drawn");
    }
    if parent == Parent::Isolated || (parent == Parent::Document && !has_background) {
        return below.push(eraser);
    }
    // Erasing isolates a group, so one is made of just what is cut.
    let mut cut = below.split_off(kept);
    if cut.iter().any(blends) {
        warn(&mut layer.keys, "the layers that its Knockout cuts blend only with each other");
    }
    cut.push(eraser);
    below.push(group(cut));
}
