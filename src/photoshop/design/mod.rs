//! Converts the records of a .psd or .psb file into a tree of typed layers.
//!
//! The work goes from the bottom record to the top one. `layer` and `group` convert each record on its own,
//! into a [`PendingLayer`]. Once all the layers of a group are known, `siblings` works out what they do to
//! each other.

mod adjustment;
mod document;
mod group;
mod knockout;
mod layer;
mod masks;
mod path;
mod pixels;
mod press;
mod profile;
mod settings;
mod shape;
mod shape_stroke;
mod siblings;
mod sizes;
mod smart;
mod text;
mod twins;
mod unsupported;
mod warp;

use super::format::{PsdFile, RecordKind, StatedSize};
use super::model::{Contents, Design, DesignLayer};
use crate::error::quoted;
use crate::limits::Limits;
use crate::photoshop::error::Result;
use document::PsdDocument;
use group::read_group;
use layer::{PendingLayer, read_layer};
use siblings::{ParentKind, arrange};
use sizes::{check_nesting, check_size};
use smart::Family;
use text::PathTexts;
use twins::keep_shared_identities;

/// Reads a whole file and the contents of its smart objects, and decodes all of their layers.
pub(super) fn read(bytes: &[u8], limits: &Limits) -> Result<(Design, Vec<Contents>)> {
    limits.file_bytes.check(bytes.len() as f64, || format!("a file of {} bytes", bytes.len()))?;
    let family = Family::new(limits);
    let design = read_document(bytes, limits, &family, 0)?;
    Ok((design, family.contents.take()))
}

/// Reads a document that is embedded `depth` deep in others.
fn read_document(bytes: &[u8], limits: &Limits, family: &Family, depth: usize) -> Result<Design> {
    let file = PsdFile::read(bytes, &|size| match size {
        StatedSize::LayerCount(count) if depth > 0 => {
            family.embedded_layers.set(family.embedded_layers.get() + count);
            check_size(StatedSize::LayerCount(family.embedded_layers.get()), limits)
        }
        _ => check_size(size, limits),
    })?;
    let document = PsdDocument::new(&file, limits, family)?;
    let mut layers = if file.records.is_empty() {
        let picture = DesignLayer::picture(Some(document.merged_pixels()?));
        vec![DesignLayer { name: Some("Background".into()), ..picture }]
    } else {
        check_nesting(&file.records, limits)?;
        read_layers(&document)?
    };
    if document.press.as_ref().is_some_and(|press| !press.has_profile())
        && let Some(lowest) = layers.iter_mut().find(|layer| layer.is_visible)
    {
        lowest
            .unsupported
            .add("the file has no CMYK profile, so the colours of all its layers are approximate");
    }
    keep_shared_identities(&mut layers);
    let mut design = Design { canvas: document.canvas, layers };
    super::room::add_rooms(&mut design, limits, &family.room_work);
    document.open_contents(depth);
    Ok(design)
}

/// Builds the tree of layers from the flat list of records.
fn read_layers(document: &PsdDocument<'_>) -> Result<Vec<DesignLayer>> {
    let path_texts = PathTexts::read(document.file);
    // These are the layers so far in the innermost open group, and those in each of the groups round it.
    let mut siblings: Vec<PendingLayer<'_>> = Vec::new();
    let mut enclosing = Vec::new();
    for record in &document.file.records {
        let layer = match record.kind {
            RecordKind::GroupStart => {
                enclosing.push(std::mem::take(&mut siblings));
                continue;
            }
            RecordKind::Group => {
                let children = std::mem::replace(&mut siblings, enclosing.pop().unwrap_or_default());
                read_group(record, children, document)
            }
            RecordKind::Layer => read_layer(record, &path_texts, document),
        };
        let mut layer =
            layer.map_err(|error| error.0.adding(&format!(", in the layer {}", quoted(&record.name))))?;
        let record_count = &document.family.record_count;
        layer.layer.identity = Some(record_count.replace(record_count.get() + 1) + 1);
        siblings.push(layer);
    }
    arrange(siblings, ParentKind::Document, document)
}
