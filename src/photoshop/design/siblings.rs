//! What the layers of one group do to each other: clipping and knocking out.

use super::document::{Document, blend_mode, fill_opacity};
use super::keys::{bare, can_copy, group, has_effect, take_effects, warn};
use super::knockout::{Parent, knock_out, knocks_out};
use super::layer::Layer;
use super::masks::set_mask;
use super::path::VectorMask;
use super::shape::FillLayer;
use crate::keys::Value;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::LayerRecord;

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
        let clipped: Vec<_> =
            std::iter::from_fn(|| layers.next_if(|layer| layer.record.is_clipped)).collect();
        knock_out(&mut base, &mut arranged, parent, has_background, document)?;
        let on_top = raised(&mut base, &clipped, document)?;
        let (record, mut chain) = (base.record, vec![finished(base)]);
        for mut layer in clipped {
            if knocks_out(layer.record) {
                warn(&mut layer.keys, "a clipped layer's Knockout is not drawn");
            }
            let own = within_channels(layer.record, vec![finished(layer)]);
            chain.extend(own.into_iter().map(|keys| keys.with("clip", true)));
        }
        chain.extend(on_top);
        arranged.extend(within_channels(record, chain));
    }
    Ok(arranged)
}

/// With a group round it, for the masks that hide its effects too.
fn finished(Layer { keys, outer_masks, .. }: Layer<'_>) -> Value {
    if outer_masks.is_empty() {
        return keys;
    }
    let mut outer = group(vec![keys]).with("isolate", false);
    set_mask(&mut outer, outer_masks);
    outer
}

/// `layers` in a group that changes only the channels that are ticked for `record`, unless all are.
fn within_channels(record: &LayerRecord<'_>, layers: Vec<Value>) -> Vec<Value> {
    let left_out =
        record.blocks.find(&[b"brst"], "a layer's channels").map_or(&[][..], |ids| ids.rest().as_chunks().0);
    let names = (0u32..).zip(["red", "green", "blue"]);
    let ticked: Vec<_> =
        names.filter(|(id, _)| !left_out.contains(&id.to_be_bytes())).map(|(_, name)| name).collect();
    if ticked.len() == 3 {
        return layers;
    }
    vec![group(layers).with("isolate", false).with("channels", Value::list(ticked))]
}

/// Clipped layers for the parts of `base` that lie above those that are clipped to it.
fn raised<'a>(base: &mut Layer<'a>, clipped: &[Layer<'a>], document: &'a Document<'a>) -> Result<Vec<Value>> {
    let (record, mut raised) = (base.record, Vec::new());
    let is_covered = clipped.iter().any(|layer| layer.record.is_visible);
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
        && let Some(path) = VectorMask::read(record, document)?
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
