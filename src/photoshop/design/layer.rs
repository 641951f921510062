//! One layer's keys: its content, masks, blending and effects.

use super::document::{Document, blend_mode, fill_opacity, fraction};
use super::keys::{group, has_effect, merge, picture, warn};
use super::masks::set_mask;
use super::path::VectorMask;
use super::shape::FillLayer;
use super::text::{self, TextFrames};
use super::unsupported;
use crate::geometry::Region;
use crate::keys::Value;
use crate::mask::Coverage;
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::{LayerRecord, MaskParameters};
use crate::photoshop::style;

/// A layer whose keys do not yet depend on its neighbours.
pub(super) struct Layer<'a> {
    pub record: &'a LayerRecord<'a>,
    pub keys: Value,
    /// Masks that hide its effects too, and so belong on a group round it.
    pub outer_masks: Vec<Coverage>,
}

impl<'a> Layer<'a> {
    pub fn read(
        record: &'a LayerRecord<'a>,
        frames: &TextFrames,
        document: &'a Document<'a>,
    ) -> Result<Self> {
        if let Some(note) = unsupported::adjustment(record) {
            let mut keys = named(record, group(Vec::new()));
            warn(&mut keys, &note);
            return Ok(Self { record, keys, outer_masks: Vec::new() });
        }
        let style = Style::read(record, document)?;
        let canvas = style.surroundings(document);
        let has_stroke_effect = has_effect(&style.keys, &["stroke"]);
        let (mut path, pixels) = (VectorMask::read(record, document)?, document.pixels(record)?);
        let painted = pixels.as_ref().map(|pixels| pixels.region);
        let (content, reach) = if let Some(block) = record.blocks.find(&[b"TySh"], "a layer's text") {
            (text::read(block, pixels, frames, document)?, canvas.union(painted.unwrap_or(canvas)))
        } else if let Some(fill) = FillLayer::read(record, document)? {
            // A path with a density or a feather is a mask like any other, and the fill must reach beyond it.
            let is_soft = path.is_some() && record.vector_mask_parameters != MaskParameters::NEUTRAL;
            let (own_path, pixels) = if is_soft { (None, None) } else { (path.take(), pixels) };
            let reach = painted.filter(|_| !is_soft).unwrap_or(canvas);
            (fill.content(own_path.as_ref(), pixels, has_stroke_effect)?, reach)
        } else {
            let mut content = pixels.map_or_else(|| group(Vec::new()), picture);
            if Region::from(record.bounds).is_empty()
                && [b"SoLd", b"SoLE", b"PlLd"].iter().any(|key| record.blocks.has(key))
            {
                warn(&mut content, "the file keeps no pixels of this smart object, so it is not drawn");
            }
            (content, painted.unwrap_or(Region::EMPTY))
        };
        Self::new(record, content, style, path.as_ref(), reach, document)
    }

    /// `reach` holds all that the content may cover.
    pub fn new(
        record: &'a LayerRecord<'a>,
        content: Value,
        Style { keys: effects, mut notes }: Style,
        path: Option<&VectorMask>,
        reach: Region,
        document: &Document<'_>,
    ) -> Result<Self> {
        let mut keys = named(record, content);
        let has_effects = effects.get("effects").is_some();

        let (mut masks, mut outer_masks) = (Vec::new(), Vec::new());
        let hides_effects = |key| has_effects && record.blocks.byte(key) == Some(1);
        let with_effects = reach.union(document.canvas);
        match hides_effects(b"lmgm") {
            true => outer_masks.extend(document.painted_mask(record, with_effects)?),
            false => masks.extend(document.painted_mask(record, reach)?),
        }
        if let Some(path) = path {
            match hides_effects(b"vmgm") {
                true => outer_masks.extend(document.path_mask(
                    path,
                    record.vector_mask_parameters,
                    with_effects,
                )?),
                false => masks.extend(document.path_mask(path, record.vector_mask_parameters, reach)?),
            }
        }
        set_mask(&mut keys, masks);

        for (key, amount) in [("opacity", fraction(record.opacity)), ("fill_opacity", fill_opacity(record))] {
            if amount < 1.0 {
                keys.set(key, amount);
            }
        }
        if let Some(blend) = blend_mode(record).filter(|&blend| blend != Blend::Normal) {
            keys.set("blend", blend);
        }
        merge(&mut keys, effects);
        notes.extend(unsupported::blending_options(record, has_effects));
        notes.iter().for_each(|note| warn(&mut keys, note));
        Ok(Self { record, keys, outer_masks })
    }
}

fn named(record: &LayerRecord<'_>, content: Value) -> Value {
    let mut keys = Value::table();
    if !record.name.trim().is_empty() {
        keys.set("name", record.name.as_str());
    }
    if !record.is_visible {
        keys.set("when", false);
    }
    merge(&mut keys, content);
    keys
}

/// The keys of a layer's style, and what of it is not drawn.
pub(super) struct Style {
    keys: Value,
    notes: Vec<String>,
}

impl Style {
    pub fn read(record: &LayerRecord<'_>, document: &Document<'_>) -> Result<Self> {
        let mut notes = Vec::new();
        let root = record.blocks.descriptor(&[b"lmfx", b"lfx2", b"lfxs"], 4, "a layer's effects")?;
        if root.is_none() && record.blocks.has(b"lrFX") {
            notes.push(
                "effects in the format of Photoshop 5 are not drawn; save the file again in a later one"
                    .into(),
            );
        }
        let root = root.unwrap_or_default();
        let keys =
            document.with_style_context(record, |context| style::effects(&root, context, &mut notes))?;
        Ok(Self { keys, notes })
    }

    /// The canvas, and as much round it as effects can see. A mask that ended sooner would give them a false edge.
    pub fn surroundings(&self, document: &Document<'_>) -> Region {
        /// The largest size that Photoshop allows an effect.
        const REACH: f64 = 250.0;
        document.canvas.inflate(if self.keys.get("effects").is_some() { REACH } else { 0.0 })
    }
}
