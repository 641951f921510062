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
mod sizes;
mod text;
mod unsupported;

use super::format::{PsdFile, RecordKind};
use crate::error::quoted;
use crate::keys::{Data, Value};
use crate::limits::Limits;
use crate::photoshop::error::Result;
use document::Document;
use layer::Layer;
use sizes::{check_nesting, check_size};
use text::TextFrames;

/// The scene, with its pictures in memory. Its `stored` tables have no digests yet.
pub(crate) fn read_design(bytes: &[u8], limits: &Limits) -> crate::error::Result<Value> {
    read(bytes, limits).map_err(|error| error.0)
}

fn read(bytes: &[u8], limits: &Limits) -> Result<Value> {
    limits.file_bytes.check(bytes.len() as f64, || format!("a file of {} bytes", bytes.len()))?;
    let file = PsdFile::read(bytes, &|size| check_size(size, limits))?;
    let document = Document::new(&file, limits)?;
    let layers = if file.records.is_empty() {
        let mut background = Value::table().with("name", "Background");
        keys::merge(&mut background, keys::picture(document.flattened()?));
        vec![background]
    } else {
        check_nesting(&file.records, limits)?;
        read_layers(&document)?
    };
    let canvas = document.canvas;
    Ok(Value::table()
        .with("canvas", Value::list([canvas.x1, canvas.y1].map(f64::from)))
        .with("layers", Data::List(layers)))
}

fn read_layers(document: &Document<'_>) -> Result<Vec<Value>> {
    let frames = TextFrames::read(document.file);
    let (mut siblings, mut outer): (Vec<Layer<'_>>, Vec<_>) = Default::default();
    for record in &document.file.records {
        let layer = match record.kind {
            RecordKind::GroupStart => {
                outer.push(std::mem::take(&mut siblings));
                continue;
            }
            RecordKind::Group => {
                let children = std::mem::replace(&mut siblings, outer.pop().unwrap_or_default());
                group::read(record, children, document)
            }
            RecordKind::Layer => Layer::read(record, &frames, document),
        };
        siblings.push(
            layer.map_err(|error| error.0.adding(&format!(", in the layer {}", quoted(&record.name))))?,
        );
    }
    siblings::arrange(siblings, knockout::Parent::Document, document)
}
