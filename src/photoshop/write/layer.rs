//! Writes a design, its layers and a style from a pack.

use super::adjustment::filters_value;
use super::effect::set_style;
use super::paint::paint_value;
use super::smart::{contents_table, set_smart_object};
use super::text::set_text;
use super::{OptionalKeys, box_value};
use crate::error::quoted;
use crate::keys::Value;
use crate::paint::{Blend, MaskChannel};
use crate::photoshop::model::{
    Contents, Design, DesignLayer, DesignMask, GroupContent, LayerBlending, LayerContent, Notes,
    PlacedPixels, ShapeContent, ShapeOutline, StoredPixels, StylePreset,
};

/// Writes a whole scene, with its pictures in memory. Its `stored` tables have no digests yet.
pub(crate) fn write_scene(design: &Design, contents: &[Contents]) -> Value {
    let mut scene = write_design(design);
    scene.set_some("contents", (!contents.is_empty()).then(|| contents_table(contents)));
    scene
}

pub(super) fn write_design(design: &Design) -> Value {
    let mut scene = Value::table();
    scene.set("canvas", Value::list([design.canvas.x1, design.canvas.y1].map(f64::from)));
    scene.set("layers", layers_value(&design.layers));
    scene
}

/// Writes the layer keys of a style from a pack. Its warnings give the style's `name`.
pub(crate) fn write_preset(preset: &StylePreset, name: &str) -> Value {
    let mut keys = Value::table();
    set_blending(&mut keys, preset.blending);
    set_style(&mut keys, &preset.style);
    if !preset.unsupported.is_empty() {
        let notes = preset.unsupported.iter().map(|note| format!("in the style {}, {note}", quoted(name)));
        keys.set("unsupported", Value::list(notes));
    }
    keys
}

fn layers_value(layers: &[DesignLayer]) -> Value {
    Value::list(layers.iter().map(layer_value))
}

fn layer_value(layer: &DesignLayer) -> Value {
    let DesignLayer {
        name,
        identity,
        is_visible,
        content,
        smart,
        mask,
        blending,
        style,
        is_clipped,
        unsupported,
    } = layer;
    let mut keys = Value::table();
    keys.set_some("name", name.as_deref());
    keys.set_some("twin", *identity);
    keys.set_unless("when", *is_visible, true);
    match content {
        LayerContent::Empty => keys.set("layers", layers_value(&[])),
        LayerContent::Picture(pixels) => match smart {
            Some(object) => set_smart_object(&mut keys, object, pixels, style.has_effects()),
            None => {
                set_pixels(&mut keys, pixels);
                // A picture of any proportions can then take this one's place.
                keys.set("fit", "cover");
            }
        },
        LayerContent::Shape(shape) => set_shape(&mut keys, shape),
        LayerContent::Text(text) => set_text(&mut keys, text),
        LayerContent::Group(group) => set_group(&mut keys, group),
        LayerContent::Adjustment(changes) => keys.set("adjust", filters_value(changes)),
    }
    if let Some(mask) = mask {
        set_mask(&mut keys, mask);
    }
    set_blending(&mut keys, *blending);
    set_style(&mut keys, style);
    set_notes(&mut keys, unsupported);
    keys.set_unless("clip", *is_clipped, false);
    keys
}

fn set_pixels(keys: &mut Value, pixels: &PlacedPixels) {
    keys.set("image", pixels.picture.clone());
    keys.set("box", box_value(pixels.region.rect()));
}

pub(super) fn stored_value(stored: &StoredPixels) -> Value {
    let mut keys = Value::table();
    set_pixels(&mut keys, &stored.pixels);
    set_notes(&mut keys, &stored.unsupported);
    keys
}

fn set_shape(keys: &mut Value, shape: &ShapeContent) {
    match &shape.outline {
        ShapeOutline::Rect(_) => keys.set("shape", "rect"),
        ShapeOutline::Path(path) => keys.set("shape", path.to_svg()),
    }
    keys.set("box", box_value(shape.outline.bounds()));
    keys.set_some("fill", shape.fill.as_ref().map(paint_value));
    keys.set_some("stored", shape.stored.as_ref().map(stored_value));
}

fn set_group(keys: &mut Value, group: &GroupContent) {
    keys.set("layers", layers_value(&group.layers));
    keys.set_some("isolate", group.isolate);
    if group.channels != [true; 3] {
        let channels = ["red", "green", "blue"].into_iter().zip(group.channels);
        keys.set("channels", Value::list(channels.filter_map(|(name, is_on)| is_on.then_some(name))));
    }
}

/// A scene's mask is a paint. Its mode is written out, so that its alpha counts whatever the picture holds.
fn set_mask(keys: &mut Value, mask: &DesignMask) {
    match mask {
        DesignMask::HidesAll => keys.set("mask", "transparent"),
        DesignMask::Rect(rect) => {
            keys.set("mask", "black");
            keys.set("mask_box", box_value(*rect));
        }
        DesignMask::Alpha(pixels) => {
            keys.set("mask", Value::table().with("image", pixels.picture.clone()));
            keys.set("mask_box", box_value(pixels.region.rect()));
        }
    }
    keys.set("mask_mode", MaskChannel::Alpha);
}

fn set_blending(keys: &mut Value, blending: LayerBlending) {
    keys.set_unless("opacity", blending.opacity, 1.0);
    keys.set_unless("fill_opacity", blending.fill_opacity, 1.0);
    keys.set_unless("blend", blending.mode, Blend::Normal);
}

fn set_notes(keys: &mut Value, notes: &Notes) {
    if !notes.is_empty() {
        keys.set("unsupported", Value::list(notes.iter()));
    }
}
