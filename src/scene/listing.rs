//! Listing a template's layers, for a person who wants to know what can be set.

use serde::Serialize;

use super::address::Entry;
use super::named::{children, is_hidden, name_of, plain_words};
use super::shorthand::one_or_many;
use super::template::Template;
use crate::keys::{Value, quantity};

/// One layer of a [`Template`], as it is written.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct LayerInfo {
    number: usize,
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
    /// Returns the layer's number, from 1. For [`Template::set`], `#7` names the layer whose number is 7.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Returns the name by which [`Template::set`] gives the layer a value.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Returns `text`, `image`, `shape`, `adjust` or `group`, or else `empty` for a layer that draws nothing, such as
    /// one of Photoshop's adjustment layers.
    pub fn kind(&self) -> &str {
        self.kind
    }

    /// Returns how many groups the layer is in.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Returns false if the layer is switched off.
    pub fn visible(&self) -> bool {
        self.visible
    }

    /// Returns a text layer's words, without its spans' tags.
    pub fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    /// Returns the fonts that the layer and its spans name, the layer's own first.
    pub fn fonts(&self) -> &[String] {
        &self.fonts
    }

    /// Returns the width and height of the layer's box, if it has a box in pixels.
    pub fn size(&self) -> Option<(f64, f64)> {
        self.size
    }

    /// Returns what the layer has in Photoshop that is not drawn.
    pub fn unsupported(&self) -> &[String] {
        &self.unsupported
    }
}

impl Template {
    /// Returns every layer as Photoshop's Layers panel lists them: topmost first, and each group before its
    /// layers.
    pub fn layers(&self) -> Vec<LayerInfo> {
        let directory = &self.directory;
        let describe_entry = |entry: &Entry| {
            describe(entry.layer(&self.scene), entry.number, directory.ancestors(entry).count())
        };
        directory.entries().iter().map(describe_entry).collect()
    }
}

fn describe(layer: &Value, number: usize, depth: usize) -> LayerInfo {
    let content_key = ["text", "image", "shape", "adjust"].into_iter().find(|key| layer.get(key).is_some());
    LayerInfo {
        number,
        name: name_of(layer).map(str::to_owned),
        kind: content_key.unwrap_or(if children(layer).is_empty() { "empty" } else { "group" }),
        depth,
        visible: !is_hidden(layer),
        text: plain_words(layer),
        fonts: fonts_of(layer),
        size: box_size(layer),
        unsupported: texts(layer.get("unsupported")),
    }
}

/// Returns the fonts that a layer and its spans name, each once.
fn fonts_of(layer: &Value) -> Vec<String> {
    let spans = layer.get("spans").map(Value::entries).unwrap_or_default();
    let tables = [layer].into_iter().chain(spans.iter().map(|(_, span)| span));
    let mut fonts = Vec::new();
    for font in tables.flat_map(|table| texts(table.get("font"))) {
        if !fonts.contains(&font) {
            fonts.push(font);
        }
    }
    fonts
}

fn box_size(layer: &Value) -> Option<(f64, f64)> {
    let [_, _, width, height, ..] = layer.get("box")?.items().ok()? else { return None };
    let pixels = |side| quantity(side, &["px"]).map(|(number, _)| number);
    pixels(width).zip(pixels(height))
}

/// Reads a key that holds one text or a list of texts.
fn texts(value: Option<&Value>) -> Vec<String> {
    let items = value.map(one_or_many).unwrap_or_default();
    items.iter().filter_map(Value::text_or_template).map(str::to_owned).collect()
}
