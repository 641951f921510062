//! Text layers: editable text, with the pixels that Photoshop drew of it.

mod frames;
mod placement;
mod runs;
mod style;

pub(super) use frames::TextFrames;

use super::document::Document;
use super::keys::{merge, picture, stored, warn};
use super::pixels::Pixels;
use crate::geometry::Affine;
use crate::keys::Value;
use crate::photoshop::error::Result;
use crate::photoshop::format::Bytes;
use crate::photoshop::format::Descriptor;
use crate::photoshop::format::parse_engine_data;
use placement::Placement;
use runs::Story;

pub(super) fn read(
    block: Bytes<'_>,
    pixels: Option<Pixels>,
    frames: &TextFrames,
    document: &Document<'_>,
) -> Result<Value> {
    let (matrix, text, warp) = read_block(block)?;
    let engine = parse_engine_data(text.data("EngineData").unwrap_or_default())?;
    let Some(story) = Story::read(&engine, document)? else {
        let mut layer = pixels.map_or_else(|| super::keys::group(Vec::new()), picture);
        warn(&mut layer, "the settings of this text cannot be read, so its words cannot be changed");
        return Ok(layer);
    };
    let ink = pixels.as_ref().map(|pixels| pixels.region.rect());
    let placement = Placement::new(matrix, &text, &engine, &story);
    let mut notes = story.notes(placement.is_boxed());
    if frames.is_path(text.number("TextIndex")) {
        notes.push("text on a path, or inside one, is set in straight lines".into());
    }

    let (words, spans) = story.markup(placement.size());
    let mut layer = Value::table().with("text", words.as_str());
    merge(&mut layer, story.keys(placement.size(), placement.is_vertical()));
    merge(&mut layer, placement.keys(&warp, ink, document.canvas.rect(), &mut notes));
    if !spans.entries().is_empty() {
        layer.set("spans", spans);
    }
    // A stray click leaves a text with no words, and its font must not be needed for that.
    let pixels = pixels.or_else(|| story.is_blank().then(Pixels::clear));
    // None of these shows while Photoshop's own pixels do.
    match pixels.map(stored) {
        Some(mut stored) => {
            notes.iter().for_each(|note| warn(&mut stored, note));
            layer.set("stored", stored);
        }
        None => notes.iter().for_each(|note| warn(&mut layer, note)),
    }
    Ok(layer)
}

/// The matrix, and the descriptors of the text and of its warp.
fn read_block(mut bytes: Bytes<'_>) -> Result<(Affine, Descriptor, Descriptor)> {
    bytes.skip(2)?;
    let matrix =
        Affine::new([bytes.f64()?, bytes.f64()?, bytes.f64()?, bytes.f64()?, bytes.f64()?, bytes.f64()?]);
    if !matrix.is_finite() {
        return Err(bytes.damaged("its matrix is not a number").into());
    }
    let mut descriptor = || bytes.skip(2).and_then(|()| Descriptor::read_versioned(&mut bytes));
    Ok((matrix, descriptor()?, descriptor()?))
}
