//! The keys that name colours, and how a layer takes them from its style.
//!
//! [`NamedColors`](crate::keys::NamedColors) reads them ahead of the other keys of their table, which may use them.

use std::path::Path;

use serde_json::json;

use super::adjust::Adjust;
use super::document::Scene;
use super::layer::{Group, Image, Shape};
use super::text::{Span, Text};
use crate::error::Result;
use crate::keys::{Data, FileVisitor, Kind, Reader, Value, any_spelling, keys, other_spelling, text_schema};
use crate::paint::{Paint, PictureSource};
use crate::picture::{Picture, StoredPicture};

keys!(pub(crate) struct ColorKeys for [Text, Image, Shape, Group, Adjust, Span] {
    /// The colour that a built-in style takes its own colours from. It is var(--accent).
    accent(into Paint): NamedColor,
    /// Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand).
    colors(): ColorTable,
});

macro_rules! naming_colors {
    ($($Builder:ident),*) => {$(
        impl $Builder {
            /// Gives colours names. With `[("brand", "#f50")]`, any colour inside may be `"var(--brand)"`.
            #[must_use]
            pub fn colors(mut self, colors: impl IntoIterator<Item = (impl AsRef<str>, impl Into<Paint>)>) -> Self {
                for (name, color) in colors {
                    self.0.set_within("colors", name.as_ref(), color.into());
                }
                self
            }
        }
    )*};
}

naming_colors!(Scene, Text, Image, Shape, Group, Adjust, Span);

impl Scene {
    /// Names five colours of the picture in a file, or of the scene's `"background"`: `var(--dominant)`, `--vibrant`,
    /// `--muted`, `--dark` and `--light`.
    #[must_use]
    pub fn palette(self, picture: impl AsRef<Path>) -> Self {
        Self(self.0.with("palette", picture.as_ref()), self.1)
    }

    /// Does what [`palette`](Self::palette) does, for pixels in memory.
    #[must_use]
    pub fn palette_of(self, picture: Picture) -> Self {
        Self(self.0.with("palette", picture), self.1)
    }
}

/// The picture that a scene's palette comes from.
#[derive(Clone)]
pub(crate) enum PaletteSource {
    Picture(Box<StoredPicture>),
    Background,
}

impl Kind for PaletteSource {
    type Out = Self;
    const UNSET: &[&str] = &["", "none"];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        if value.is_any_of(&["background"]) {
            return Ok(Self::Background);
        }
        PictureSource::read(value, reader).map(Box::new).map(Self::Picture)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if !value.is_any_of(&["background", "none"]) {
            PictureSource::visit_files(value, visit);
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "string", "examples": ["background"], "x-path": true, "x-picture": true })
    }
}

/// The colour that a name stands for.
pub(crate) struct NamedColor;

impl Kind for NamedColor {
    type Out = ();

    fn read(_: &Value, _: &Reader<'_>) -> Result<()> {
        Ok(())
    }

    fn schema() -> serde_json::Value {
        let functions = any_spelling(&[
            "rgba?",
            "hsla?",
            "hwb",
            "(?:ok)?l(?:ab|ch)",
            "color(?:-mix)?",
            "var",
            "light-dark",
        ]);
        let mut schema = text_schema(&format!(r"#?\w*;?|(?:{functions})\s*\([\s\S]*"));
        // A paint's schema lists the names of the colours, which are too long to repeat.
        schema["allOf"] =
            json!([{ "if": { "pattern": r"\S" }, "then": { "$ref": "#/$defs/paint/anyOf/0" } }]);
        schema
    }
}

/// A table from names to colours.
pub(crate) struct ColorTable;

impl Kind for ColorTable {
    type Out = ();

    fn read(_: &Value, _: &Reader<'_>) -> Result<()> {
        Ok(())
    }

    fn schema() -> serde_json::Value {
        let pairs = text_schema(&format!(r"[^\s=]+\s*=[\s\S]*|{}|", any_spelling(&["none"])));
        json!({ "anyOf": [{ "type": "object", "additionalProperties": NamedColor::schema() }, other_spelling(pairs)] })
    }
}

/// Adds a style's accent and colours after the layer's own colours, so that the layer's are found first.
pub(super) fn inherit_colors(layer: &mut Value, style: &Value) {
    let is_given = |colors: &&Value| !colors.is_any_of(&["", "none"]);
    let accent = style.get("accent").map(|accent| ("accent".to_owned(), accent.clone()));
    let colors = style.get("colors").filter(is_given);
    if accent.is_none() && colors.is_none() {
        return;
    }
    let own = layer.get("colors").filter(is_given);
    // A value that is no table stays, so that reading the layer refuses it.
    let merged =
        own.into_iter().chain(colors).find(|colors| !colors.is_table()).cloned().unwrap_or_else(|| {
            let entries = |colors: Option<&Value>| colors.map(Value::entries).unwrap_or_default().to_vec();
            let all = entries(own).into_iter().chain(accent).chain(entries(colors));
            own.unwrap_or(style).holding(Data::Table(all.collect()))
        });
    layer.set("colors", merged);
}
