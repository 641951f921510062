//! Scenes with blanks to fill in.

use std::borrow::Cow;
use std::path::Path;

use super::columns::Columns;
use super::design;
use super::document::{Defaults, Scene, check_version};
use super::named::{give, named_layers};
use super::placeholder::{ROW_NUMBER, names_in, same_column};
use super::substitute::{Usage, as_text, substitute, substitute_scene};
use crate::error::{Error, Missing, Result, Under, did_you_mean, quoted};
use crate::keys::{Data, Syntax, Value, quantity};
use crate::limits::Limits;
use crate::picture::Picture;

/// A scene in which `{{name}}` may stand in any value.
///
/// Values go in after the scene is parsed and are never expanded again, so they cannot change its
/// structure. Names ignore letter case. `{{{{` writes a literal `{{`. A name whose value is blank or absent
/// takes the one in the scene's [`defaults`](Scene::defaults).
///
/// A layer's `name` is a placeholder too, which may be left out. Its value replaces the words of a text, the file of
/// a picture or the fill of a shape, and an empty one hides the layer. This is how a Photoshop file is filled in.
///
/// ```
/// use glyphshade::Template;
///
/// let card = Template::from_toml("layers = [{ text = '{{title}}', fill = '{{color}}' }]")?;
/// let scene = card.set("title", "Hello").set("color", "teal").to_scene()?;
/// # Ok::<(), glyphshade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Template {
    pub(crate) scene: Value,
    values: Vec<(String, Value)>,
    /// The layers' names that can take a value, once each.
    layer_names: Vec<String>,
    scale: f64,
}

/// What one row has under a name.
pub(crate) enum Cell {
    Text(String),
    /// Other rows have one.
    Absent,
    /// No row has one, and this says so.
    NoColumn(Error),
}

impl Template {
    /// Reads a TOML, JSON, .psd or .psb file. Paths in it, and in the values, are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Limits::new())
    }

    /// As [`open`](Self::open), within these limits. A Photoshop file's layers are decoded as it is opened.
    pub fn open_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        Self::checked(design::open(path.as_ref(), limits)?)
    }

    /// Reads the bytes of a .psd or .psb file. It needs the `photoshop` feature.
    pub fn from_psd(bytes: &[u8], limits: &Limits) -> Result<Self> {
        Self::checked(design::read_psd(bytes, None, limits)?)
    }

    /// Reads a template from TOML.
    pub fn from_toml(toml: &str) -> Result<Self> {
        Self::checked(Syntax::Toml.parse(toml, None)?)
    }

    /// Reads a template from JSON.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::checked(Syntax::Json.parse(json, None)?)
    }

    pub(super) fn checked(scene: Value) -> Result<Self> {
        let shaped = match scene.get("defaults") {
            _ if !scene.is_table() => Err(scene.expected("a table of keys")),
            defaults => check_version(&scene).and(defaults.map_or(Ok(()), Defaults::check).under("defaults")),
        };
        shaped.map_err(|error| scene.locate(error))?;
        Ok(Scene(scene).into())
    }

    /// Gives a name its value. In a batch, this wins over a column of that name.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Into<String>) -> Self {
        self.values.insert(0, (name.to_owned(), value.into().into()));
        self
    }

    /// Gives pixels in memory to a name that stands alone as an `image`, or to a picture layer of that name.
    #[must_use]
    pub fn set_picture(mut self, name: &str, picture: Picture) -> Self {
        self.values.insert(0, (name.to_owned(), picture.into()));
        self
    }

    /// Multiplies the scene's own `scale`: 0.5 for a quick preview, or 2 for a dense screen.
    #[must_use]
    pub fn scale_by(self, factor: impl Into<f64>) -> Self {
        Self { scale: self.scale * factor.into(), ..self }
    }

    /// Adds a font file or folder to the scene's `fonts`. It is relative to the working folder.
    #[must_use]
    pub fn add_fonts(mut self, path: impl AsRef<Path>) -> Self {
        let fonts = self.scene.get("fonts").map(|fonts| fonts.items().unwrap_or(std::slice::from_ref(fonts)));
        let added = Value::from(path.as_ref().to_string_lossy().replace("{{", "{{{{"));
        let fonts = Value::list(fonts.unwrap_or_default().iter().cloned().chain([added]));
        self.scene.set("fonts", fonts);
        self
    }

    /// The names that still need a value, in order of first use. One with a default needs none.
    pub fn names(&self) -> Result<Vec<String>> {
        let columns = self.placeholder_columns(None)?;
        Ok(columns.names().filter(|name| self.default(name).is_none()).map(str::to_owned).collect())
    }

    /// Every name that the template knows, with or without a value, in order of first use.
    pub fn placeholders(&self) -> Vec<String> {
        let mut columns = Columns::default();
        note_all(&self.scene, &mut |name| columns.add(name, true));
        self.layer_names.iter().for_each(|name| columns.add(name, true));
        columns.names().map(str::to_owned).collect()
    }

    /// The scene with every value in place. A name without one is an error, and `{{#}}` is 1.
    pub fn to_scene(&self) -> Result<Scene> {
        self.refuse_unknown_layers(None)?;
        self.fill(&|name| match name {
            ROW_NUMBER => Cell::Text("1".into()),
            _ => {
                let hint = did_you_mean(name, self.values.iter().map(|(name, _)| name.as_str()));
                let advice = "Set one, or put one in the scene's \"defaults\"";
                let error = Error::invalid(format!("no value is set for {}{hint} {advice}", quoted(name)));
                Cell::NoColumn(error.lacking(Missing::Value(name.to_owned())))
            }
        })
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| same_column(known, name)).map(|(_, value)| value)
    }

    fn default(&self, name: &str) -> Option<&Value> {
        let defaults = self.scene.get("defaults")?.entries();
        defaults.iter().find(|(known, _)| same_column(known, name)).map(|(_, value)| value)
    }

    /// A name's value, if no row can change it.
    fn fixed_value(&self, name: &str) -> Option<Value> {
        let value = self.value(name)?;
        match self.default(name).filter(|_| is_blank(value)) {
            Some(default) => substitute(default, Usage::default(), &mut |_, _| Err(Error::invalid(""))).ok(),
            None => Some(value.clone()),
        }
    }

    /// Whether one part of the scene is the same in every row.
    pub(crate) fn is_fixed(&self, part: &Value) -> bool {
        let mut is_fixed = true;
        note_all(part, &mut |name| is_fixed &= self.fixed_value(name).is_some());
        let can_change = |name: &str| {
            self.layer_names.iter().any(|known| same_column(known, name)) && self.fixed_value(name).is_none()
        };
        is_fixed && !named_layers(part).iter().any(|(name, _)| can_change(name))
    }

    /// Without the layers' names that have no value and no column, so that those layers count as fixed.
    pub(crate) fn narrowed(&self, has_column: impl Fn(&str) -> bool) -> Self {
        let mut narrowed = self.clone();
        narrowed
            .layer_names
            .retain(|name| has_column(name) || self.value(name).or(self.default(name)).is_some());
        narrowed
    }

    /// A layer's name may be left out, so nothing else would show that one is misspelt.
    fn refuse_unknown_layers(&self, pattern: Option<&str>) -> Result<()> {
        if self.layer_names.is_empty() {
            return Ok(());
        }
        let mut known = self.placeholders();
        known.extend(names_in(pattern.unwrap_or_default())?.map(str::to_owned));
        let is_known = |name: &str| name == ROW_NUMBER || known.iter().any(|known| same_column(known, name));
        let Some((name, _)) = self.values.iter().find(|(name, _)| !is_known(name)) else { return Ok(()) };
        let choices: Vec<_> = known.iter().map(String::as_str).collect();
        Err(Error::unknown("layer", name, &choices).at(self.scene.file.as_deref(), None))
    }

    /// What the scene, and the pattern of its files' names, ask of rows.
    pub(crate) fn columns(&self, pattern: Option<&str>) -> Result<Columns> {
        self.refuse_unknown_layers(pattern)?;
        let mut columns = self.placeholder_columns(pattern)?;
        self.layer_names
            .iter()
            .filter(|name| self.value(name).is_none())
            .for_each(|name| columns.add_layer(name));
        Ok(columns)
    }

    fn placeholder_columns(&self, pattern: Option<&str>) -> Result<Columns> {
        let mut columns = Columns::default();
        let mut note = |name: &str, usage: Usage| {
            let (fixed, default) = (self.fixed_value(name), self.default(name));
            if self.value(name).is_none() {
                columns.add(name, usage.may_be_left_out || default.is_some());
            }
            if let Some(default) = default.filter(|_| fixed.is_none()) {
                note_all(default, &mut |inner| {
                    if self.value(inner).is_none() {
                        columns.add(inner, true);
                    }
                });
            }
            Ok(fixed)
        };
        substitute_scene(&self.scene, &mut note).map_err(|error| self.scene.locate(error))?;
        for name in names_in(pattern.unwrap_or_default())? {
            note(name, Usage::default())?;
        }
        Ok(columns)
    }

    pub(crate) fn fill(&self, row: &dyn Fn(&str) -> Cell) -> Result<Scene> {
        let filled = self.with_layers_set(row).and_then(|scene| {
            substitute_scene(&scene, &mut |name, usage| self.look_up(name, usage, row).map(Some))
        });
        let mut scene = filled.map_err(|error| self.scene.locate(error))?;
        // One that is no number stays, for the reader to refuse.
        let own = scene.get("scale").map_or(Some((1.0, "")), |scale| quantity(scale, &["%"]));
        if let Some((own, unit)) = own.filter(|_| self.scale != 1.0) {
            scene.set("scale", self.scale * if unit == "%" { own / 100.0 } else { own });
        }
        Ok(Scene(scene))
    }

    fn with_layers_set(&self, row: &dyn Fn(&str) -> Cell) -> Result<Cow<'_, Value>> {
        let mut scene = Cow::Borrowed(&self.scene);
        for name in &self.layer_names {
            if self.value(name).or(self.default(name)).is_some() || matches!(row(name), Cell::Text(_)) {
                give(scene.to_mut(), name, &self.look_up(name, Usage::default(), row)?)?;
            }
        }
        Ok(scene)
    }

    /// What a name stands for in a file's name.
    pub(crate) fn text_of(&self, name: &str, row: &dyn Fn(&str) -> Cell) -> Result<String> {
        as_text(&self.look_up(name, Usage::default(), row)?)
    }

    fn look_up(&self, name: &str, usage: Usage, row: &dyn Fn(&str) -> Cell) -> Result<Value> {
        self.given_or(name, usage, row, |default| {
            let inner = |name: &str, usage| {
                let too_deep = || {
                    Error::invalid(format!(
                        "a default cannot use {}, whose own default has a placeholder too",
                        quoted(name)
                    ))
                };
                self.given_or(name, usage, row, |default| {
                    substitute(default, usage, &mut |_, _| Err(too_deep()))
                })
            };
            substitute(default, usage, &mut |name, usage| inner(name, usage).map(Some))
        })
    }

    /// The value that is set, or else the row's, or else what `expand` makes of the default.
    fn given_or(
        &self,
        name: &str,
        usage: Usage,
        row: &dyn Fn(&str) -> Cell,
        expand: impl FnOnce(&Value) -> Result<Value>,
    ) -> Result<Value> {
        let given = self.value(name).cloned().map(Ok).unwrap_or_else(|| match row(name) {
            Cell::Text(text) => Ok(text.into()),
            Cell::Absent if usage.is_condition => Ok("".into()),
            Cell::Absent => Err(Error::invalid(format!("the row has no {}", quoted(name)))),
            Cell::NoColumn(error) => Err(error),
        });
        match self.default(name) {
            Some(default) if given.as_ref().map_or(true, is_blank) => expand(default),
            _ => given,
        }
    }
}

fn is_blank(value: &Value) -> bool {
    value.text().is_some_and(|text| text.trim().is_empty())
}

/// Tells of each placeholder in a value, wherever it stands.
fn note_all(value: &Value, note: &mut dyn FnMut(&str)) {
    match &value.data {
        Data::Text(text) => names_in(text).into_iter().flatten().for_each(note),
        Data::List(items) => items.iter().for_each(|item| note_all(item, note)),
        Data::Table(entries) => entries.iter().for_each(|(_, item)| note_all(item, note)),
        _ => {}
    }
}

impl Scene {
    /// Reads a TOML, JSON, .psd or .psb file. One with `{{placeholders}}` is opened as a [`Template`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Template::open(path)?.to_scene()
    }

    /// Reads a scene from TOML. Its paths are relative to the working folder.
    pub fn from_toml(toml: &str) -> Result<Self> {
        Template::from_toml(toml)?.to_scene()
    }

    /// Reads a scene from JSON. Its paths are relative to the working folder.
    pub fn from_json(json: &str) -> Result<Self> {
        Template::from_json(json)?.to_scene()
    }
}

/// Takes the `{{name}}`s in a built scene's values as placeholders.
impl From<Scene> for Template {
    fn from(scene: Scene) -> Self {
        // A name that is a placeholder already has its use spelt out.
        let mut names = Columns::default();
        note_all(&scene.0, &mut |name| names.add(name, true));
        let placeholders = names.names().len();
        named_layers(&scene.0).iter().for_each(|(name, _)| names.add(name, true));
        let layer_names = names.names().skip(placeholders).map(str::to_owned).collect();
        Self { scene: scene.0, values: Vec::new(), layer_names, scale: 1.0 }
    }
}
