//! Converts text layers into editable text, which keeps the pixels that Photoshop drew of it.
//!
//! A layer's block holds a matrix, a descriptor of the text and a descriptor of its warp. The text's
//! descriptor holds the text engine's data, which has the characters and their formats. Lengths there are in
//! *text space*, which the matrix maps onto the canvas.

mod format;
mod gamma;
mod path_texts;
mod placement;
mod story;

pub(super) use path_texts::PathTexts;

use super::document::PsdDocument;
use crate::geometry::Affine;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Bytes, Descriptor, parse_engine_data};
use crate::photoshop::model::{DesignLayer, LayerContent, PlacedPixels, StoredPixels, TextContent};
use placement::TextPlacement;
use story::Story;

/// The contents of a text layer's block.
struct TextBlock {
    /// The map from text space to the canvas.
    matrix: Affine,
    text: Descriptor,
    warp: Descriptor,
}

/// Converts the text in `block`. `pixels` are Photoshop's own picture of that text, if the file keeps one.
pub(super) fn read_text(
    block: Bytes<'_>,
    pixels: Option<PlacedPixels>,
    path_texts: &PathTexts,
    document: &PsdDocument<'_>,
) -> Result<DesignLayer> {
    let block = TextBlock::read(block)?;
    let engine_data = parse_engine_data(block.text.data("EngineData").unwrap_or_default())?;
    let Some(story) = Story::read(&engine_data, document)? else {
        let mut layer = DesignLayer::picture(pixels);
        layer.unsupported.add("the settings of this text cannot be read, so its words cannot be changed");
        return Ok(layer);
    };
    let placement = TextPlacement::new(&block, &engine_data, &story);
    let mut notes = story.notes(placement.is_boxed());
    if block.text.number("TextIndex").is_some_and(|index| path_texts.contains(index as usize)) {
        notes.add("text on a path, or inside one, is set in straight lines");
    }
    if placement.has_custom_warp() {
        notes.add("a custom warp is not drawn");
    }

    let size = placement.size();
    let old_ink = pixels.as_ref().map(|pixels| pixels.region.rect());
    let (stretches, mut spans) = story.stretches(size);
    // The leading of a single line never showed, so it is often left over from some other text.
    let has_stray_leading = placement.is_one_line(old_ink) && story.has_unusual_leading();
    if has_stray_leading {
        spans.iter_mut().for_each(|span| span.leading = None);
    }
    let mut text = TextContent {
        stretches,
        spans,
        font: story.format.font.clone(),
        size,
        letters: story.format.as_layer_style(),
        line_height: (!has_stray_leading).then(|| story.line_height()),
        paragraph_spacing: story.in_em(story.paragraph_spacing()),
        features: story.features(placement.is_vertical()),
        has_full_width_punctuation: story.has_cjk(),
        orientation: story.orientation(placement.is_vertical()),
        alignment: story.alignment(),
        frame: placement.frame(old_ink, document.canvas.rect()),
        transform: placement.transform(),
        warp: placement.warp(),
        gamma: gamma::text_gamma(document.file),
        stored: None,
        stated_ink: placement.stated_ink_in_layer(),
    };
    // A stray click in Photoshop leaves a text with no words and no pixels. Its font must not be needed.
    let pixels = pixels.or_else(|| story.is_blank().then(PlacedPixels::transparent));
    if let Some(pixels) = pixels {
        // The notes are about setting the words anew, so none of them applies while these pixels are drawn.
        text.stored = Some(StoredPixels { pixels, unsupported: std::mem::take(&mut notes) });
    }
    Ok(DesignLayer { unsupported: notes, ..DesignLayer::new(LayerContent::Text(Box::new(text))) })
}

impl TextBlock {
    fn read(mut bytes: Bytes<'_>) -> Result<Self> {
        let _version = bytes.u16()?;
        let mut coefficients = [0.0; 6];
        for coefficient in &mut coefficients {
            *coefficient = bytes.f64()?;
        }
        let matrix = Affine::new(coefficients);
        if !matrix.is_finite() {
            return Err(bytes.damaged("its matrix is not a number").into());
        }
        let _text_version = bytes.u16()?;
        let text = Descriptor::read_versioned(&mut bytes)?;
        let _warp_version = bytes.u16()?;
        let warp = Descriptor::read_versioned(&mut bytes)?;
        Ok(Self { matrix, text, warp })
    }
}
