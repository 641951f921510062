//! Scenes with blanks to fill in.

use std::path::Path;

use super::document::{Scene, check_version};
use super::placeholder::{Part, ROW_NUMBER, parts, same_column};
use crate::error::{Error, Result, Under, did_you_mean, quoted};
use crate::keys::{Data, Syntax, Value, read_document};
use crate::limits::Limits;
use crate::picture::Picture;

/// A scene in which `{{name}}` may stand in any value.
///
/// Values go in after the scene is parsed and are never expanded again, so they cannot change its
/// structure. Names ignore letter case. `{{{{` writes a literal `{{`.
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
}

impl Template {
    /// Reads a TOML or JSON file. Paths in it, and in the values, are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::checked(read_document(path.as_ref(), Limits::new().file_bytes)?)
    }

    /// Reads a template from TOML.
    pub fn from_toml(toml: &str) -> Result<Self> {
        Self::checked(Syntax::Toml.parse(toml, None)?)
    }

    /// Reads a template from JSON.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::checked(Syntax::Json.parse(json, None)?)
    }

    fn checked(scene: Value) -> Result<Self> {
        let shaped =
            if scene.is_table() { check_version(&scene) } else { Err(scene.expected("a table of keys")) };
        shaped.map_err(|error| scene.locate(error))?;
        Ok(Scene(scene).into())
    }

    /// Gives a name its value. In a batch, this wins over a column of that name.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Into<String>) -> Self {
        self.values.insert(0, (name.to_owned(), value.into().into()));
        self
    }

    /// Gives pixels in memory to a name that stands alone as an `image`.
    #[must_use]
    pub fn set_picture(mut self, name: &str, picture: Picture) -> Self {
        self.values.insert(0, (name.to_owned(), picture.into()));
        self
    }

    /// The names that still need a value, in order of first use.
    pub fn names(&self) -> Result<Vec<String>> {
        let mut names = self.names_in(&self.scene)?;
        names.retain(|name| name != ROW_NUMBER);
        Ok(names)
    }

    /// The scene with every value in place. A name without one is an error, and `{{#}}` is 1.
    pub fn to_scene(&self) -> Result<Scene> {
        self.fill(&|name| (name == ROW_NUMBER).then(|| "1".into()))
    }

    pub(crate) fn value(&self, name: &str) -> Option<&Value> {
        self.values.iter().find(|(known, _)| same_column(known, name)).map(|(_, value)| value)
    }

    /// The unset names in one part of the scene.
    pub(crate) fn names_in(&self, part: &Value) -> Result<Vec<String>> {
        let mut names: Vec<String> = Vec::new();
        let noted = substitute(part, &mut |name| {
            if self.value(name).is_none() && !names.iter().any(|known| same_column(known, name)) {
                names.push(name.to_owned());
            }
            Ok("".into())
        });
        noted.map(|_| names).map_err(|error| part.locate(error))
    }

    pub(crate) fn fill(&self, cell: &dyn Fn(&str) -> Option<String>) -> Result<Scene> {
        let filled = substitute(&self.scene, &mut |name| {
            self.value(name).cloned().or_else(|| cell(name).map(Value::from)).ok_or_else(|| {
                let hint = did_you_mean(name, self.values.iter().map(|(name, _)| name.as_str()));
                Error::invalid(format!(
                    "no value is set for {}{hint} Give it one, as with --set {name}=…",
                    quoted(name)
                ))
            })
        });
        filled.map(Scene).map_err(|error| self.scene.locate(error))
    }
}

impl Scene {
    /// Reads a TOML or JSON scene file. One with `{{placeholders}}` is opened as a [`Template`].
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
        Self { scene: scene.0, values: Vec::new() }
    }
}

fn substitute(value: &Value, lookup: &mut dyn FnMut(&str) -> Result<Value>) -> Result<Value> {
    let data = match &value.data {
        Data::Text(text) if text.contains("{{") => match parts(text)?[..] {
            [Part::Name(name)] => lookup(name)?.data,
            ref parts => {
                let mut piece = |part: &Part<'_>| match *part {
                    Part::Literal(text) => Ok(text.to_owned()),
                    Part::Name(name) => lookup(name).and_then(|value| {
                        value.text().map(str::to_owned).ok_or_else(|| value.expected("text"))
                    }),
                };
                Data::Text(parts.iter().map(&mut piece).collect::<Result<_>>()?)
            }
        },
        Data::List(items) => Data::List(
            items
                .iter()
                .enumerate()
                .map(|(i, item)| substitute(item, lookup).under(i))
                .collect::<Result<_>>()?,
        ),
        Data::Table(entries) => {
            let entries = entries
                .iter()
                .map(|(key, item)| Ok((key.clone(), substitute(item, lookup).under(key.as_str())?)));
            Data::Table(entries.collect::<Result<_>>()?)
        }
        other => other.clone(),
    };
    Ok(value.holding(data))
}
