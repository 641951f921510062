//! Listing a template's layers, for a person who wants to know what can be set.

use serde::Serialize;

use super::address::Entry;
use super::listed_area::{area_of, corners_of, is_plain_group};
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
    spans: Vec<(String, String)>,
    placement: Option<&'static str>,
    size: Option<(f64, f64)>,
    area: Option<[f64; 4]>,
    corners: Option<[(f64, f64); 4]>,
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
    /// a Photoshop layer that has no pixels.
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

    /// Returns the name of each of a text's spans, with the first words that it holds. New words may use its tags.
    pub fn spans(&self) -> &[(String, String)] {
        &self.spans
    }

    /// Returns `point` for a text that is placed by `at`, and `box` for one that has a box of its own.
    pub fn placement(&self) -> Option<&str> {
        self.placement
    }

    /// Returns the x, y, width and height of the layer's `room` or else of its `box`, if they are in pixels.
    pub fn area(&self) -> Option<[f64; 4]> {
        self.area
    }

    /// Returns the corners of the [`area`](Self::area) in the picture, clockwise, once the layer has been turned,
    /// skewed and stretched. A hidden layer has none, and neither has one whose place only layout can tell.
    pub fn corners(&self) -> Option<[(f64, f64); 4]> {
        self.corners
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
            let layer = entry.layer(&self.scene);
            let is_in_place =
                directory.ancestors(entry).all(|group| is_plain_group(group.layer(&self.scene)));
            LayerInfo {
                corners: corners_of(layer, &self.scene).filter(|_| entry.is_showing && is_in_place),
                ..describe(layer, entry.number, directory.ancestors(entry).count())
            }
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
        spans: spans_of(layer),
        placement: placement_of(layer),
        size: box_size(layer),
        area: area_of(layer),
        corners: None,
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

fn spans_of(layer: &Value) -> Vec<(String, String)> {
    let text = layer.get("text").and_then(Value::text_or_template).unwrap_or_default();
    let first_words = |name: &str| {
        let (_, rest) = text.split_once(&format!("<{name}>"))?;
        Some(rest.split_once(&format!("</{name}>"))?.0.to_owned())
    };
    let spans = layer.get("spans").map(Value::entries).unwrap_or_default();
    spans.iter().map(|(name, _)| (name.clone(), first_words(name).unwrap_or_default())).collect()
}

fn placement_of(layer: &Value) -> Option<&'static str> {
    layer.get("text")?;
    layer.get("at").map(|_| "point").or_else(|| layer.get("box").map(|_| "box"))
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
