//! Converts one record on its own: its content, its masks, its blending and its effects.

use super::adjustment::read_adjustment;
use super::document::PsdDocument;
use super::masks::combined_mask;
use super::path::VectorMask;
use super::press::note_mixed_inks;
use super::settings::LayerSettings;
use super::shape::FillLayer;
use super::smart::read_picture;
use super::text::{PathTexts, read_text};
use super::unsupported::note_blending_options;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::{MaskParameters, PsdRecord};
use crate::photoshop::model::{DesignLayer, LayerContent, LayerEffect, LayerStyle, Notes, rounded};
use crate::photoshop::style::convert_effects;

/// A converted layer that has not yet been arranged with its siblings.
pub(super) struct PendingLayer<'a> {
    pub record: &'a PsdRecord<'a>,
    pub layer: DesignLayer,
    /// The masks that hide the layer's effects too. A scene's mask applies before the effects, so these masks
    /// belong on a group round the layer.
    pub outer_masks: Vec<Coverage>,
}

/// A record's content, before the record's own name, masks, blending and effects are applied to it.
pub(super) struct BareLayer {
    pub layer: DesignLayer,
    /// The pixels that the content may cover, even once a template has changed it. Masks are made for this
    /// region.
    pub extent: Region,
    /// The record's vector mask, unless the content has used that path as its own outline.
    pub vector_mask: Option<VectorMask>,
}

/// A record's effects, and the notes on converting them.
pub(super) struct RecordStyle {
    style: LayerStyle,
    notes: Notes,
}

/// Converts a record that is not a group.
pub(super) fn read_layer<'a>(
    record: &'a PsdRecord<'a>,
    path_texts: &PathTexts,
    document: &'a PsdDocument<'a>,
) -> Result<PendingLayer<'a>> {
    let mut style = RecordStyle::read(record, document)?;
    if let Some(layer) = read_adjustment(record, document)? {
        if std::mem::take(&mut style.style).has_effects() {
            style.notes.add("the effects of an adjustment layer are not drawn");
        }
        let content =
            BareLayer { layer, extent: document.canvas, vector_mask: VectorMask::read(record, document)? };
        return PendingLayer::new(record, content, style, document);
    }
    let content = read_content(record, &style, path_texts, document)?;
    PendingLayer::new(record, content, style, document)
}

/// Reads a record as text, as a fill or a shape, or else as a picture.
fn read_content<'a>(
    record: &'a PsdRecord<'a>,
    style: &RecordStyle,
    path_texts: &PathTexts,
    document: &'a PsdDocument<'a>,
) -> Result<BareLayer> {
    let vector_mask = VectorMask::read(record, document)?;
    let pixels = document.layer_pixels(record)?;
    let painted = pixels.as_ref().map(|pixels| pixels.region);
    let visible_area = style.visible_area(document);

    if let Some(block) = record.blocks.find(&[b"TySh"], "a layer's text") {
        // New words may lie anywhere on the canvas.
        let extent = visible_area.union(painted.unwrap_or(Region::EMPTY));
        return Ok(BareLayer { layer: read_text(block, pixels, path_texts, document)?, extent, vector_mask });
    }
    if let Some(fill) = FillLayer::read(record, document)? {
        if vector_mask.is_some() && record.vector_mask_parameters != MaskParameters::NEUTRAL {
            // A path with a density or a feather is a mask like any other, and the fill must reach beyond it.
            return Ok(BareLayer { layer: fill.without_path(None)?, extent: visible_area, vector_mask });
        }
        let has_stroke_effect = style.style.effects.iter().any(LayerEffect::is_stroke);
        let layer = match &vector_mask {
            Some(path) => fill.with_path(path, pixels, has_stroke_effect)?,
            None => fill.without_path(pixels)?,
        };
        return Ok(BareLayer { layer, extent: painted.unwrap_or(visible_area), vector_mask: None });
    }
    let (layer, reach) = read_picture(record, pixels, document);
    let extent = painted.unwrap_or(Region::EMPTY).union(reach.intersect(visible_area));
    Ok(BareLayer { layer, extent, vector_mask })
}

impl<'a> PendingLayer<'a> {
    /// Gives the `content` of `record` its name, its masks, its blending and its `style`.
    pub fn new(
        record: &'a PsdRecord<'a>,
        content: BareLayer,
        RecordStyle { style, notes }: RecordStyle,
        document: &PsdDocument<'_>,
    ) -> Result<Self> {
        let has_effects = style.has_effects();
        // A mask that hides the effects must cover all of the canvas that they may paint.
        let outer_extent = content.extent.union(document.canvas);
        let mut masks = Vec::new();
        let mut outer_masks = Vec::new();
        if has_effects && record.mask_hides_effects() {
            outer_masks.extend(document.painted_mask(record, outer_extent)?);
        } else {
            masks.extend(document.painted_mask(record, content.extent)?);
        }
        if let Some(path) = &content.vector_mask {
            let parameters = record.vector_mask_parameters;
            if has_effects && record.vector_mask_hides_effects() {
                outer_masks.extend(document.path_mask(path, parameters, outer_extent)?);
            } else {
                masks.extend(document.path_mask(path, parameters, content.extent)?);
            }
        }

        let mut layer = named(content.layer, record);
        layer.mask = combined_mask(masks);
        layer.blending = record.blending();
        let has_gamma = matches!(&layer.content, LayerContent::Text(text) if text.gamma.is_some());
        if has_gamma && !has_effects && layer.blending.mode == Blend::Normal {
            // Fill and Opacity then do the same in Photoshop, and of the two only a scene's opacity mixes by the gamma.
            layer.blending.opacity = rounded(layer.blending.opacity * layer.blending.fill_opacity);
            layer.blending.fill_opacity = 1.0;
        }
        layer.style = style;
        layer.unsupported.append(notes);
        note_blending_options(record, has_effects, &mut layer.unsupported);
        // The lowest layer has no inks below it to mix with.
        if document.press.is_some() && !std::ptr::eq(record, &document.file.records[0]) {
            note_mixed_inks(&mut layer, document.canvas);
        }
        Ok(Self { record, layer, outer_masks })
    }

    /// Returns the layer, inside a group that has its outer masks if there are any.
    pub fn finish(self) -> DesignLayer {
        match combined_mask(self.outer_masks) {
            None => self.layer,
            mask => DesignLayer { mask, ..DesignLayer::pass_through_group(vec![self.layer]) },
        }
    }
}

/// Gives `layer` the name and the visibility of `record`. A blank name is left out.
fn named(layer: DesignLayer, record: &PsdRecord<'_>) -> DesignLayer {
    let name = (!record.name.trim().is_empty()).then(|| record.name.clone());
    DesignLayer { name, is_visible: record.is_visible, ..layer }
}

impl RecordStyle {
    pub fn read(record: &PsdRecord<'_>, document: &PsdDocument<'_>) -> Result<Self> {
        let mut notes = Notes::default();
        let effects = record.blocks.descriptor(&[b"lmfx", b"lfx2", b"lfxs"], 4, "a layer's effects")?;
        if effects.is_none() && record.blocks.has(b"lrFX") {
            notes.add(
                "effects in the format of Photoshop 5 are not drawn; save the file again in a later one",
            );
        }
        let effects = effects.unwrap_or_default();
        let style =
            document.with_style_context(record, |context| convert_effects(&effects, context, &mut notes))?;
        Ok(Self { style, notes })
    }

    /// Returns the area in which the layer's content can affect the picture: the canvas, and as much round it
    /// as the effects reach. A mask that ended sooner would give the effects a false edge.
    pub fn visible_area(&self, document: &PsdDocument<'_>) -> Region {
        /// The largest size that Photoshop allows an effect, in pixels.
        const MAX_EFFECT_SIZE: f64 = 250.0;
        if self.style.has_effects() { document.canvas.inflate(MAX_EFFECT_SIZE) } else { document.canvas }
    }
}
