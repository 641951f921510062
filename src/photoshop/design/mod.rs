//! From the layers of a .psd or .psb file to an ordinary scene.

mod document;
mod group;
mod keys;
mod knockout;
mod layer;
mod masks;
mod path;
mod pixels;
mod profile;
mod shape;
mod siblings;
mod text;
mod unsupported;

use super::format::psd::{File, Record, Section};
use crate::error::{Error, Result, quoted};
use crate::keys::{Data, Value};
use crate::limits::Limits;
use document::Document;
use layer::Layer;
use text::TextFrames;

/// The scene, with its pictures in memory. Its `stored` tables have no digests yet.
pub(crate) fn read_design(bytes: &[u8], limits: &Limits) -> Result<Value> {
    limits.file_bytes.check(bytes.len() as f64, || format!("a file of {} bytes", bytes.len()))?;
    let file = File::read(bytes, limits)?;
    let document = Document::new(&file, limits)?;
    let layers = if file.records.is_empty() {
        let mut background = Value::table().with("name", "Background");
        keys::merge(&mut background, keys::picture(document.flattened()?));
        vec![background]
    } else {
        check_nesting(&file.records, limits)?;
        read_layers(&document)?
    };
    let canvas = file.header.canvas;
    Ok(Value::table()
        .with("canvas", Value::list([canvas.x1, canvas.y1].map(f64::from)))
        .with("layers", Data::List(layers)))
}

fn check_nesting(records: &[Record<'_>], limits: &Limits) -> Result<()> {
    let unmatched =
        || Error::invalid("the file is damaged in the layers: a group's start and end do not match");
    let mut depth = 0usize;
    for record in records {
        match record.section {
            Section::GroupStart => depth += 1,
            Section::Group => depth = depth.checked_sub(1).ok_or_else(unmatched)?,
            Section::Layer => {}
        }
        limits.group_depth.check_count(depth, "groups inside one another")?;
    }
    if depth == 0 { Ok(()) } else { Err(unmatched()) }
}

fn read_layers(document: &Document<'_>) -> Result<Vec<Value>> {
    let frames = TextFrames::read(document.file);
    let (mut siblings, mut outer): (Vec<Layer<'_>>, Vec<_>) = Default::default();
    for record in &document.file.records {
        let layer = match record.section {
            Section::GroupStart => {
                outer.push(std::mem::take(&mut siblings));
                continue;
            }
            Section::Group => {
                let children = std::mem::replace(&mut siblings, outer.pop().unwrap_or_default());
                group::read(record, children, document)
            }
            Section::Layer => Layer::read(record, &frames, document),
        };
        siblings
            .push(layer.map_err(|error| error.adding(&format!(", in the layer {}", quoted(&record.name))))?);
    }
    siblings::arrange(siblings, knockout::Parent::Document, document)
}
