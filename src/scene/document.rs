//! A whole scene: its builder, its own keys and its format's version.

use serde_json::json;

use super::canvas::CanvasSize;
use super::colors::{ColorTable, PaletteSource};
use super::contents::ContentsTable;
use super::file_kinds::{FontAliases, FontFiles};
use super::layer::Layer;
use super::provenance::Provenance;
use super::shorthand::one_or_many;

use crate::error::{Error, Result, Under};
use crate::keys::{Count, Flag, Kind, Reader, Scale, Sides, Value, keys};
use crate::paint::{Fill, Paint};

/// This is the newest version of the scene and style formats.
pub(super) const VERSION: usize = 1;

/// All that makes one picture: a canvas, a background and layers.
///
/// Builders cannot fail. Values are checked when the scene is drawn, and an error names the key at fault.
#[derive(Clone, Debug)]
pub struct Scene(pub(crate) Value, pub(crate) Provenance);

/// Two scenes are equal if their keys are, wherever they came from.
impl PartialEq for Scene {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

keys!(pub(crate) struct SceneKeys for [Scene] {
    /// The version of the scene format.
    version(): Count = "1",
    /// Width and height, a name such as "youtube", or "background" for the size of that picture. Without one, the canvas wraps all that is painted.
    canvas(numbers width, height): CanvasSize,
    /// Room round an automatic canvas's contents, or round a fixed canvas's default text box.
    padding(length): Sides = "32",
    /// Multiplies every length: 2 draws the same picture at twice the size.
    scale(number): Scale = "1",
    /// A colour, a gradient or a picture. Without one, the canvas is transparent.
    background(into Paint): Fill,
    /// Colours under names, such as { brand = "#f50" }, for which any colour here may be var(--brand).
    colors(): ColorTable,
    /// A picture's file, or "background", whose colours are then var(--dominant), var(--vibrant), var(--muted), var(--dark) and var(--light).
    palette(): PaletteSource,
    /// Font files or folders to load.
    fonts(texts): FontFiles,
    /// With false, only the listed and built-in fonts are used, for the same pixels on every machine.
    system_fonts(bool): Flag = "true",
    /// Fonts to draw in place of others, such as { ArialMT = "Liberation Sans" }.
    font_aliases(): FontAliases,
    /// Values for the placeholders whose cell is empty or absent, such as { accent = "blue" }.
    defaults(): Defaults,
    /// What imported smart objects show, under names: pictures, and documents with a canvas and layers. A layer's image names one as "#name".
    contents(): ContentsTable,
});

impl Scene {
    /// Makes an empty scene with an automatic, transparent canvas.
    pub fn new() -> Self {
        Self::of(Value::table())
    }

    /// Sets a fixed canvas by its name, such as `"youtube"`, `"og"` or `"bilibili"`.
    #[must_use]
    pub fn canvas_named(self, name: &str) -> Self {
        Self(self.0.with("canvas", name), self.1)
    }

    /// Draws in `font` wherever a layer or span asks for `name`. `font` may be a name, a file or a list.
    #[must_use]
    #[doc(alias = "font_aliases")]
    pub fn font_alias(mut self, name: &str, font: impl Into<String>) -> Self {
        self.0.set_within("font_aliases", name, font.into());
        self
    }

    /// Sets values for the placeholders whose cell is empty or absent, once this is a
    /// [`Template`](crate::Template).
    #[must_use]
    pub fn defaults(mut self, values: impl IntoIterator<Item = (impl AsRef<str>, impl ToString)>) -> Self {
        for (name, value) in values {
            self.0.set_within("defaults", name.as_ref(), value.to_string());
        }
        self
    }

    /// Adds a layer above the others.
    #[must_use]
    pub fn layer(mut self, layer: impl Into<Layer>) -> Self {
        self.0.push("layers", layer.into().0);
        self
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

/// Adds a file or a folder to the scene's `fonts`, which may be absent, one path or a list.
pub(super) fn add_font_path(scene: &mut Value, path: Value) {
    let listed = scene.get("fonts").map(one_or_many).unwrap_or_default();
    let fonts = Value::list(listed.iter().cloned().chain([path]));
    scene.set("fonts", fonts);
}

/// Reads `defaults`. A template uses them before the scene is read, so only their form is checked here.
pub(crate) struct Defaults;

impl Defaults {
    pub(super) fn check(value: &Value) -> Result<()> {
        if value.is_table() { Ok(()) } else { Err(value.expected("a table such as { accent = \"blue\" }")) }
    }
}

impl Kind for Defaults {
    type Out = ();

    fn read(value: &Value, _: &Reader<'_>) -> Result<()> {
        Self::check(value)
    }

    fn schema() -> serde_json::Value {
        json!({ "type": "object" })
    }
}

/// Refuses a scene or style of a later version. This must come before all other checks, since a later
/// version's keys would only seem misspelt.
pub(super) fn check_version(document: &Value) -> Result<()> {
    match document.get("version").map(Count::of).transpose().under("version")? {
        Some(version) if version > VERSION => Err(Error::invalid(format!(
            "version {version} needs a newer glyphshade; this one reads version {VERSION}"
        ))
        .under("version")),
        _ => Ok(()),
    }
}
