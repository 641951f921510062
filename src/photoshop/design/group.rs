//! Groups and artboards.

use super::document::{Document, blend_mode, fill_opacity, fraction};
use super::keys::{area, blends, can_copy, group, merge, remove, take_effects, take_switches, warn};
use super::knockout::Parent;
use super::layer::{Layer, Style};
use super::path::VectorMask;
use super::shape::rectangle;
use super::siblings::arrange;
use crate::geometry::Rect;
use crate::keys::Value;
use crate::photoshop::error::Result;
use crate::photoshop::format::Descriptor;
use crate::photoshop::format::LayerRecord;
use crate::photoshop::style::{self, css_color, tidy};

pub(super) fn read<'a>(
    record: &'a LayerRecord<'a>,
    children: Vec<Layer<'a>>,
    document: &'a Document<'a>,
) -> Result<Layer<'a>> {
    let canvas = document.canvas;
    let artboard = record.blocks.descriptor(&[b"artb", b"artd", b"abdd"], 0, "an artboard")?;
    let passes_through = blend_mode(record).is_none() && artboard.is_none();
    let parent = if passes_through { Parent::PassThrough } else { Parent::Isolated };
    let mut layers = arrange(children, parent, document)?;
    // Where all is blended normally, isolation changes nothing and the scene need not speak of it.
    let mut isolation_matters = layers.iter().any(blends);
    let mut board = None;
    if let Some((artboard, rect)) = artboard.as_ref().and_then(|artboard| Some((artboard, bounds(artboard)?)))
    {
        if let Some(color) = background(artboard, document) {
            layers.insert(0, rectangle(rect).with("fill", css_color(color, 1.0)));
            isolation_matters = false;
        }
        board = Some(rect).filter(|rect| !rect.contains_rect(canvas.rect()));
    }

    let path = VectorMask::read(record, document)?;
    let style = Style::read(record, document)?;
    let reach = style.surroundings(document);
    let mut layer = Layer::new(record, group(layers), style, path.as_ref(), reach, document)?;
    let keys = &mut layer.keys;
    if let Some(rect) = board.filter(|_| keys.get("mask").is_none()) {
        keys.set("mask", "black");
        keys.set("mask_box", area(rect));
    }
    let is_plain =
        ["opacity", "fill_opacity", "blend", "mask", "effects"].iter().all(|key| keys.get(key).is_none());
    match (passes_through, is_plain) {
        (false, true) if isolation_matters => keys.set("isolate", true),
        (true, false) if isolation_matters => pass_through(keys, record),
        _ => {}
    }
    Ok(layer)
}

fn bounds(artboard: &Descriptor) -> Option<Rect> {
    let rect = artboard.object("artboardRect")?;
    Some(Rect::new(rect.number("Left")?, rect.number("Top")?, rect.number("Rght")?, rect.number("Btom")?))
        .filter(|rect| rect.width() > 0.0 && rect.height() > 0.0)
}

fn background(artboard: &Descriptor, document: &Document<'_>) -> Option<[f64; 3]> {
    match artboard.number("artboardBackgroundType")? as i32 {
        1 => Some([1.0; 3]),
        2 => Some([0.0; 3]),
        4 => style::color(artboard.object("Clr")?).map(|color| document.to_srgb(color)),
        _ => None,
    }
}

/// Lets the layers of a group blend with what is below it, though it has an opacity, a mask or effects.
fn pass_through(keys: &mut Value, record: &LayerRecord<'_>) {
    let fill = fill_opacity(record);
    if fill > 0.0 && fill < 1.0 {
        warn(
            keys,
            "the Fill of a Pass Through group is drawn as an opacity, which mixes blend modes a little differently",
        );
    }
    if keys.get("effects").is_none() {
        if remove(keys, "fill_opacity").is_some() {
            keys.set("opacity", tidy(fraction(record.opacity) * fill));
        }
        return keys.set("isolate", false);
    }
    if !can_copy(keys) {
        return warn(
            keys,
            "its layers blend only with each other, since it has both Pass Through and effects",
        );
    }
    // Effects need the group on its own, so unseen copies of it carry them, below and above the layers.
    let below = take_effects(keys, &["drop-shadow", "outer-glow"]);
    let above = remove(keys, "effects");
    let mut content = Value::table();
    for key in ["layers", "mask", "mask_box"] {
        remove(keys, key).into_iter().for_each(|value| content.set(key, value));
    }
    remove(keys, "fill_opacity");
    let switches = take_switches(keys);
    let carrying = |effects: Value| {
        let mut copy = content.clone().with("fill_opacity", 0.0).with("effects", effects);
        merge(&mut copy, switches.clone());
        copy
    };
    let (below, above) = (below.map(carrying), above.map(carrying));
    keys.set(
        "layers",
        Value::list(
            [below, Some(content.unless("opacity", fill, 1.0).with("isolate", false)), above]
                .into_iter()
                .flatten(),
        ),
    );
    keys.set("isolate", false);
}
