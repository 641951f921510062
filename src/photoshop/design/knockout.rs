//! Draws Photoshop's Knockout, in which a layer cuts its shape out of the layers below it.
//!
//! A scene has no such key. The cut is made by a copy of the layer that has the blend mode `erase`, and lies
//! just below the layer itself.

use super::document::PsdDocument;
use super::layer::PendingLayer;
use super::masks::combined_mask;
use super::settings::{Knockout, LayerSettings};
use super::siblings::ParentKind;
use crate::mask::Coverage;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::model::{DesignLayer, LayerContent};

/// Cuts the shape of `pending` out of its siblings `below`, if it has a Knockout. If `has_background`, the
/// first of those is the document's Background, which is never cut.
pub(super) fn apply_knockout(
    pending: &mut PendingLayer<'_>,
    below: &mut Vec<DesignLayer>,
    parent: ParentKind,
    has_background: bool,
    document: &PsdDocument<'_>,
) -> Result<()> {
    let Some(knockout) = pending.record.visible_knockout() else { return Ok(()) };
    if knockout == Knockout::Deep && parent != ParentKind::Document {
        pending.layer.unsupported.add("a deep Knockout is drawn as a shallow one, which stops at its group");
    }
    let first_cut = if has_background { 1 } else { 0 };
    if below.len() <= first_cut {
        return Ok(());
    }
    if !pending.layer.can_be_copied() {
        pending.layer.unsupported.add("the Knockout of so large a group is not drawn");
        return Ok(());
    }
    let mut eraser = pending.layer.unstyled_copy();
    eraser.blending.mode = Blend::Erase;
    let may_cut_everything = parent != ParentKind::PassThroughGroup && !has_background;
    if may_cut_everything {
        below.push(eraser);
        return Ok(());
    }

    // The eraser needs a group of just the layers that it cuts. Erasing isolates that group, so a mask is
    // better if those layers must still blend with what lies below them.
    let mut cut = below.split_off(first_cut);
    if cut.iter().any(|layer| layer.blends_with_backdrop() || layer.adjusts_backdrop()) {
        if let Some(hole) = hole_mask(pending, document)? {
            below.push(DesignLayer {
                mask: combined_mask(vec![hole]),
                ..DesignLayer::pass_through_group(cut)
            });
            return Ok(());
        }
        pending.layer.unsupported.add("the layers that its Knockout cuts blend only with each other");
    }
    cut.push(eraser);
    below.push(DesignLayer::group(cut));
    Ok(())
}

/// Makes a mask that hides what the layer covers. Returns `None` unless the layer's pixels in the file give
/// that shape, and no new words can change it.
fn hole_mask(pending: &PendingLayer<'_>, document: &PsdDocument<'_>) -> Result<Option<Coverage>> {
    let layer = &pending.layer;
    if matches!(layer.content, LayerContent::Text(_)) || layer.mask.is_some() || !layer.is_visible {
        return Ok(None);
    }
    let Some(pixels) = document.layer_pixels(pending.record)? else { return Ok(None) };
    let opacity = pending.record.blending().opacity as f32;
    document.reserve(document.canvas)?;
    let uncovered = move |alpha: u8| 255 - (f32::from(alpha) * opacity).round() as u8;
    Ok(Some(pixels.alpha().map(document.canvas, uncovered)))
}
