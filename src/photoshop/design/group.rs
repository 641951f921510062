//! Converts groups and artboards.
//!
//! Photoshop isolates every group but a Pass Through one. A scene isolates a group by default only if the
//! group has an opacity, a blend mode, a mask or effects. Where those two rules disagree, and the difference
//! would show, the group gets an explicit `isolate`.

use super::document::PsdDocument;
use super::layer::{BareLayer, PendingLayer, RecordStyle};
use super::path::VectorMask;
use super::settings::LayerSettings;
use super::siblings::{ParentKind, arrange};
use crate::geometry::Rect;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Descriptor, PsdRecord};
use crate::photoshop::model::{
    DesignLayer, DesignMask, HexColor, LayerBlending, LayerContent, LayerEffect, LayerStyle, rounded,
};
use crate::photoshop::style::read_rgb;

/// Converts a group's record, given its layers from the bottom up.
pub(super) fn read_group<'a>(
    record: &'a PsdRecord<'a>,
    children: Vec<PendingLayer<'a>>,
    document: &'a PsdDocument<'a>,
) -> Result<PendingLayer<'a>> {
    let artboard = record.blocks.descriptor(&[b"artb", b"artd", b"abdd"], 0, "an artboard")?;
    let passes_through = record.known_blend_mode().is_none() && artboard.is_none();
    let parent = if passes_through { ParentKind::PassThroughGroup } else { ParentKind::IsolatedGroup };
    let mut layers = arrange(children, parent, document)?;

    // Isolation changes nothing if every layer simply covers what is below it, or if the group is opaque.
    let has_blend_modes = layers.iter().any(DesignLayer::blends_with_backdrop);
    let has_adjustments = layers.iter().any(DesignLayer::adjusts_backdrop);
    let has_gamma_text = layers.iter().any(DesignLayer::has_gamma_text);
    let mut isolation_matters = has_blend_modes || has_adjustments || (has_gamma_text && !passes_through);
    let artboard = artboard.and_then(|settings| Artboard::read(&settings, document));
    if let Some(Artboard { bounds, background: Some(color) }) = artboard {
        layers.insert(0, DesignLayer::rectangle(bounds, color));
        // An adjustment would reach beyond the artboard's rectangle.
        isolation_matters = has_adjustments;
    }

    let vector_mask = VectorMask::read(record, document)?;
    let style = RecordStyle::read(record, document)?;
    let content =
        BareLayer { layer: DesignLayer::group(layers), extent: style.visible_area(document), vector_mask };
    let mut pending = PendingLayer::new(record, content, style, document)?;
    let group = &mut pending.layer;
    if let Some(Artboard { bounds, .. }) = artboard
        && group.mask.is_none()
        && !bounds.contains_rect(document.canvas.rect())
    {
        group.mask = Some(DesignMask::Rect(bounds));
    }
    // In a group that has a Fill or effects, Photoshop's text does not see the ground below the group.
    isolation_matters |=
        passes_through && has_gamma_text && group.blending.fill_opacity == 1.0 && !group.style.has_effects();
    if passes_through && has_adjustments && !has_blend_modes && group.blending.fill_opacity < 1.0 {
        // A Fill keeps a group's adjustments within it.
        group.set_isolation(Some(true));
    } else if isolation_matters {
        let is_isolated_by_default =
            group.blending != LayerBlending::NORMAL || group.mask.is_some() || group.style.has_effects();
        if passes_through && is_isolated_by_default {
            make_pass_through(group);
        } else if !passes_through && !is_isolated_by_default {
            group.set_isolation(Some(true));
        }
    }
    Ok(pending)
}

/// A group that crops its layers to a rectangle, and may have a colour behind them.
#[derive(Clone, Copy)]
struct Artboard {
    bounds: Rect,
    background: Option<HexColor>,
}

impl Artboard {
    /// Returns `None` if the artboard's rectangle is absent or empty.
    fn read(settings: &Descriptor, document: &PsdDocument<'_>) -> Option<Self> {
        const WHITE: i32 = 1;
        const BLACK: i32 = 2;
        const OTHER_COLOR: i32 = 4;

        let [left, top, right, bottom] = settings.rectangle("artboardRect")?;
        let background = match settings.number("artboardBackgroundType").map(|kind| kind as i32) {
            Some(WHITE) => Some([1.0; 3]),
            Some(BLACK) => Some([0.0; 3]),
            Some(OTHER_COLOR) => settings.object("Clr").and_then(read_rgb).map(|rgb| document.to_srgb(rgb)),
            _ => None,
        };
        Some(Self {
            bounds: Rect::new(left, top, right, bottom),
            background: background.map(HexColor::opaque),
        })
    }
}

/// Lets the layers of `group` blend with what is below it, although it has an opacity, a mask or effects.
fn make_pass_through(group: &mut DesignLayer) {
    let LayerBlending { opacity, fill_opacity, .. } = group.blending;
    if fill_opacity > 0.0 && fill_opacity < 1.0 {
        group.unsupported.add(
            "the Fill of a Pass Through group is drawn as an opacity, which mixes blend modes a little differently",
        );
    }
    if !group.style.has_effects() {
        group.blending.opacity = rounded(opacity * fill_opacity);
        group.blending.fill_opacity = 1.0;
        group.set_isolation(Some(false));
    } else if group.can_be_copied() {
        move_effects_to_copies(group);
    } else {
        group
            .unsupported
            .add("its layers blend only with each other, since it has both Pass Through and effects");
    }
}

/// Rebuilds a Pass Through group that has effects.
///
/// Effects need the silhouette of the group on its own, so a group that has them is isolated. They are
/// therefore moved to invisible copies of the group:
///
/// ```text
/// group, not isolated, with its opacity
/// ├─ a copy with no fill, and the effects that lie above the content
/// ├─ the layers, not isolated, with the group's Fill as their opacity
/// └─ a copy with no fill, and the drop shadows and outer glows
/// ```
fn move_effects_to_copies(group: &mut DesignLayer) {
    let effects_below = group.style.take_effects(LayerEffect::is_below_content);
    let LayerStyle { effects: effects_above, switches } = std::mem::take(&mut group.style);
    let content = std::mem::replace(&mut group.content, LayerContent::Empty);
    let mut inner = DesignLayer { mask: group.mask.take(), ..DesignLayer::new(content) };

    let carrier = |effects: Vec<LayerEffect>| {
        if effects.is_empty() {
            return None;
        }
        let mut copy = DesignLayer { style: LayerStyle { effects, switches }, ..inner.clone() };
        copy.blending.fill_opacity = 0.0;
        Some(copy)
    };
    let below = carrier(effects_below);
    let above = carrier(effects_above);
    inner.blending.opacity = group.blending.fill_opacity;
    inner.set_isolation(Some(false));

    let layers = [below, Some(inner), above].into_iter().flatten().collect();
    group.content = DesignLayer::pass_through_group(layers).content;
    group.blending.fill_opacity = 1.0;
}
