//! Works out what the layers of one group do to each other: clipping, knocking out and changing only some
//! channels.

use super::document::PsdDocument;
use super::knockout::apply_knockout;
use super::layer::PendingLayer;
use super::path::VectorMask;
use super::settings::LayerSettings;
use super::shape::FillLayer;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Channel, PsdRecord};
use crate::photoshop::model::{
    DesignLayer, EffectKind, GroupContent, LayerBlending, LayerContent, LayerEffect, ShapeContent,
    ShapeOutline, rounded,
};

/// What a list of sibling layers lies in.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ParentKind {
    Document,
    PassThroughGroup,
    IsolatedGroup,
}

/// Finishes the layers of one group. Both lists run from the bottom up.
pub(super) fn arrange<'a>(
    layers: Vec<PendingLayer<'a>>,
    parent: ParentKind,
    document: &'a PsdDocument<'a>,
) -> Result<Vec<DesignLayer>> {
    // The Background is the only layer that has no alpha.
    let has_background = parent == ParentKind::Document
        && layers.first().is_some_and(|first| first.record.channel(Channel::ALPHA).is_none());
    let mut arranged = Vec::new();
    let mut layers = layers.into_iter().peekable();
    while let Some(mut base) = layers.next() {
        let mut clipped = Vec::new();
        while let Some(layer) = layers.next_if(|layer| layer.record.is_clipped) {
            clipped.push(layer);
        }
        if matches!(base.layer.content, LayerContent::Adjustment(_)) {
            arranged
                .extend(within_ticked_channels(base.record, vec![adjustment_with_clipped(base, clipped)]));
            continue;
        }
        apply_knockout(&mut base, &mut arranged, parent, has_background, document)?;
        let is_covered = clipped.iter().any(|layer| layer.record.is_visible);
        let raised = raise_above_clipped(&mut base, is_covered, document)?;

        if !clipped.is_empty() {
            keep_passing_through(&mut base.layer);
        }
        let base_record = base.record;
        let mut chain = vec![base.finish()];
        for layer in clipped {
            chain.extend(finish_clipped(layer));
        }
        chain.extend(raised);
        arranged.extend(within_ticked_channels(base_record, chain));
    }
    Ok(arranged)
}

/// A scene isolates a group that layers are clipped to, unless it is told not to. Photoshop still lets the blend modes
/// of a Pass Through group meet what is below it, but keeps its adjustments within it.
fn keep_passing_through(base: &mut DesignLayer) {
    let is_plain = base.blending == LayerBlending::NORMAL && base.mask.is_none() && !base.style.has_effects();
    let LayerContent::Group(group) = &mut base.content else { return };
    // Any other group that has blend modes in it has been isolated by now.
    if group.isolate.map_or(is_plain, |isolate| !isolate) {
        group.isolate = (group.layers.iter().any(DesignLayer::blends_with_backdrop)).then_some(false);
    }
}

/// An adjustment has no pixels to clip layers to, and its mask serves as its shape. So the `clipped` layers join it in a
/// group, which takes over its name, its mask and its opacity.
fn adjustment_with_clipped(mut base: PendingLayer<'_>, clipped: Vec<PendingLayer<'_>>) -> DesignLayer {
    if base.record.visible_knockout().is_some() {
        base.layer.unsupported.add("the Knockout of an adjustment layer is not drawn");
    }
    let mut layer = base.finish();
    if clipped.is_empty() {
        return layer;
    }
    let LayerBlending { opacity, fill_opacity, mode } = layer.blending;
    if mode != Blend::Normal && clipped.iter().any(|above| above.record.is_visible) {
        layer.unsupported.add("its blend mode does not apply to the layers that are clipped to it");
    }
    let mut adjustment = DesignLayer::new(layer.content);
    adjustment.blending.mode = mode;
    let above =
        clipped.into_iter().flat_map(finish_clipped).map(|above| DesignLayer { is_clipped: false, ..above });
    DesignLayer {
        content: DesignLayer::pass_through_group([adjustment].into_iter().chain(above).collect()).content,
        blending: LayerBlending { opacity: rounded(opacity * fill_opacity), ..LayerBlending::NORMAL },
        ..layer
    }
}

fn finish_clipped(mut pending: PendingLayer<'_>) -> impl Iterator<Item = DesignLayer> {
    let record = pending.record;
    if record.visible_knockout().is_some() {
        pending.layer.unsupported.add("a clipped layer's Knockout is not drawn");
    }
    let layers = within_ticked_channels(record, vec![pending.finish()]);
    layers.into_iter().map(|layer| DesignLayer { is_clipped: true, ..layer })
}

/// Puts `layers` in a group that changes only the channels that are ticked for `record`. If all three are
/// ticked, the layers are returned as they are.
fn within_ticked_channels(record: &PsdRecord<'_>, layers: Vec<DesignLayer>) -> Vec<DesignLayer> {
    let channels = record.ticked_channels();
    if channels == [true; 3] {
        return layers;
    }
    vec![DesignLayer::new(LayerContent::Group(GroupContent { layers, isolate: Some(false), channels }))]
}

/// Returns whether Photoshop draws the effect above the layers that are clipped to its layer. A scene draws
/// it below them.
fn lies_above_clipped(effect: &LayerEffect) -> bool {
    matches!(effect.kind, EffectKind::Overlay(_) | EffectKind::Satin(_))
}

/// Returns extra clipped layers, which draw the parts of `base` that Photoshop puts on top of its clipped
/// layers: its overlays, and then a shape's own stroke. The overlays of a shape with no fill cover its stroke.
/// `is_covered` says whether any visible layer is
/// clipped to `base`.
fn raise_above_clipped<'a>(
    base: &mut PendingLayer<'a>,
    is_covered: bool,
    document: &'a PsdDocument<'a>,
) -> Result<Vec<DesignLayer>> {
    let record = base.record;
    let layer = &mut base.layer;
    let blending = record.blending();
    let covers_backdrop = blending.mode == Blend::Normal && blending.fill_opacity == 1.0;
    let has_overlays = layer.style.effects.iter().any(lies_above_clipped);
    if is_covered && !covers_backdrop && !record.blends_clipped_layers() {
        layer.unsupported.add("Blend Clipped Layers as Group is off, and is drawn as if on");
    }

    let mut raised = Vec::new();
    if is_covered && has_overlays && !record.blends_interior_effects() {
        if covers_backdrop && layer.can_be_copied() {
            raised.push(take_overlays(layer));
        } else {
            layer
                .unsupported
                .add("its overlays are drawn below the layers that are clipped to it, not above");
        }
    }
    // A shape that has a stroke of its own is never converted to a plain shape layer.
    let may_have_stroke = !matches!(layer.content, LayerContent::Shape(_));
    if (is_covered || has_overlays)
        && may_have_stroke
        && let Some(fill) = FillLayer::read(record, document)?
        && (fill.is_filled() || !has_overlays)
        && let Some(path) = VectorMask::read(record, document)?
    {
        raised.extend(fill.raised_stroke(&path)?);
    }
    Ok(raised)
}

/// Moves the overlays and satin of `base` to a new layer, which has no fill and is clipped to `base`.
fn take_overlays(base: &mut DesignLayer) -> DesignLayer {
    let overlays = base.style.take_effects(lies_above_clipped);
    // Clipping gives the new layer the edge of its base, so a rectangle of the same bounds will do. Satin
    // needs the true edge, though, and the bounds of a text, a group or a smart object depend on the values that a template
    // is given.
    let bounds = match &base.content {
        _ if overlays.iter().any(LayerEffect::is_satin) || base.smart.is_some() => None,
        LayerContent::Picture(pixels) => Some(pixels.region.rect()),
        LayerContent::Shape(shape) => Some(shape.outline.bounds()),
        _ => None,
    };
    let mut carrier = match bounds {
        Some(bounds) => DesignLayer::shape(ShapeContent::unpainted(ShapeOutline::Rect(bounds))),
        None => DesignLayer { mask: None, ..base.unstyled_copy() },
    };
    carrier.is_clipped = true;
    carrier.blending = LayerBlending { fill_opacity: 0.0, ..LayerBlending::NORMAL };
    carrier.style.effects = overlays;
    carrier
}
