//! A template's layers, for a person who wants to know what can be set.

use serde::Serialize;

use super::named::{children, is_hidden, name_of, plain_words};
use super::template::Template;
use crate::keys::{Value, quantity};

/// One layer of a [`Template`], as it is written.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LayerInfo {
    name: Option<String>,
    kind: &'static str,
    depth: usize,
    visible: bool,
    text: Option<String>,
    fonts: Vec<String>,
    size: Option<(f64, f64)>,
    unsupported: Vec<String>,
}

impl LayerInfo {
    /// What [`Template::set`] calls it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// `text`, `image`, `shape`, `group`, or `empty` for one that draws nothing, such as an adjustment layer.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// How many groups it is in.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// False if it is switched off.
    pub fn visible(&self) -> bool {
        self.visible
    }

    /// A text layer's words, without its spans' tags.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// The fonts that it names, the layer's own first.
    pub fn fonts(&self) -> &[String] {
        &self.fonts
    }

    /// The width and height of its box, if it has one in pixels.
    pub fn size(&self) -> Option<(f64, f64)> {
        self.size
    }

    /// What it has in Photoshop that is not drawn.
    pub fn unsupported(&self) -> &[String] {
        &self.unsupported
    }
}

impl Template {
    /// Every layer, topmost first and each group before its own, as Photoshop's Layers panel has them.
    pub fn layers(&self) -> Vec<LayerInfo> {
        within(&self.scene, 0)
    }
}

fn within(parent: &Value, depth: usize) -> Vec<LayerInfo> {
    let layers = children(parent).iter().rev();
    layers.flat_map(|layer| [describe(layer, depth)].into_iter().chain(within(layer, depth + 1))).collect()
}

fn describe(layer: &Value, depth: usize) -> LayerInfo {
    let kind = ["text", "image", "shape"].into_iter().find(|key| layer.get(key).is_some());
    let spans = layer.get("spans").map_or(&[][..], Value::entries).iter().map(|(_, span)| span);
    let mut fonts = Vec::new();
    for font in [layer].into_iter().chain(spans).flat_map(|keys| texts(keys.get("font"))) {
        if !fonts.contains(&font) {
            fonts.push(font);
        }
    }
    let side = |index: usize| Some(quantity(layer.get("box")?.items().ok()?.get(index)?, &["px"])?.0);
    LayerInfo {
        name: name_of(layer).map(str::to_owned),
        kind: kind.unwrap_or(if children(layer).is_empty() { "empty" } else { "group" }),
        depth,
        visible: !is_hidden(layer),
        text: plain_words(layer),
        fonts,
        size: side(2).zip(side(3)),
        unsupported: texts(layer.get("unsupported")),
    }
}

/// One text, or a list of them.
fn texts(value: Option<&Value>) -> Vec<String> {
    let Some(value) = value else { return Vec::new() };
    let items = value.items().unwrap_or(std::slice::from_ref(value));
    items.iter().filter_map(Value::text_or_template).map(str::to_owned).collect()
}
