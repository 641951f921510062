//! Writes smart objects, and the scene's table of their contents.

use super::layer::{stored_value, write_design};
use super::{OptionalKeys, box_value, point_value};
use crate::keys::{Data, Value};
use crate::photoshop::model::{Contents, ObjectShape, PlacedPixels, SmartObject, StoredPixels};

fn contents_name(index: usize) -> String {
    format!("object{}", index + 1)
}

/// `pixels` are those that the file keeps of the object.
pub(super) fn set_smart_object(
    keys: &mut Value,
    object: &SmartObject,
    pixels: &PlacedPixels,
    has_effects: bool,
) {
    keys.set("image", format!("#{}", contents_name(object.contents)));
    keys.set("box", box_value(object.frame));
    keys.set("fit", "cover");
    match &object.shape {
        ObjectShape::Upright => {}
        ObjectShape::Pinned(corners) => keys.set("corner_pin", Value::list(corners.map(point_value))),
        ObjectShape::Mesh(mesh) => {
            keys.set("mesh", Value::list(mesh.points.iter().copied().map(point_value)));
            // A share needs more decimals than a length does, since it is multiplied by one.
            let share = |cut: &f64| (cut * 1e7).round() / 1e7;
            for (key, cuts) in ["mesh_cuts_x", "mesh_cuts_y"].into_iter().zip(&mesh.cuts) {
                keys.set_some(key, (!cuts.is_empty()).then(|| Value::list(cuts.iter().map(share))));
            }
        }
    }
    let blurs = Vec::from_iter(object.blurs.iter().map(|sigma| format!("blur({sigma}px)")));
    keys.set_unless("filter", blurs.join(" "), String::new());
    keys.set_unless("upright_effects", has_effects, false);
    if object.has_pixels {
        let stored = StoredPixels { pixels: pixels.clone(), unsupported: object.unsupported.clone() };
        keys.set("stored", stored_value(&stored));
    }
}

pub(super) fn contents_table(all: &[Contents]) -> Value {
    let entries =
        all.iter().enumerate().map(|(index, contents)| (contents_name(index), contents_value(contents)));
    Data::Table(entries.collect()).into()
}

fn contents_value(contents: &Contents) -> Value {
    match contents {
        Contents::Document(design) => write_design(design),
        Contents::File(file) => Data::File(file.clone()).into(),
        Contents::Unread { picture: Some(picture), cause: None } => picture.clone().into(),
        Contents::Unread { picture, cause } => {
            let mut keys = Value::table();
            keys.set_some("image", picture.clone());
            keys.set_some("unreadable", cause.as_deref());
            keys
        }
    }
}
