//! Templates: scenes with placeholders to fill in.
//!
//! A template's text is parsed into parts when the template is made. For each row, [`assign`](super::assign)
//! then gives the named layers their values, and [`fill`](super::fill) fills the placeholders with the values
//! that [`lookup`](super::lookup) finds.

use std::path::Path;
use std::sync::Arc;

use super::address::Directory;
use super::assign::{Assignment, Stage};
use super::columns::same_column;
use super::datum::Datum;
use super::design;
use super::document::{Defaults, Scene, add_font_path, check_version};
use super::fill::{Filler, Purpose, Usage, visit_placeholders};
use super::formatted::wants_value;
use super::lookup::{Cell, RowCells, untrusted};
use super::spelling::{as_text, flatten};
use crate::error::{Error, Missing, Result, Under, did_you_mean, quoted};
use crate::keys::{Placeholder, ROW_NUMBER, Syntax, Value, quantity};
use crate::limits::Limits;
use crate::picture::Picture;

/// A scene in which `{{name}}` may stand in any value.
///
/// Values go in after the scene is parsed and are never expanded again, so they cannot change its
/// structure. Names ignore letter case. `{{{{` writes a literal `{{`. A name whose value is blank or absent
/// takes the one in the scene's [`defaults`](Scene::defaults).
///
/// `{{price:0.00}}` and `{{date:d mmm yyyy}}` take a spreadsheet's format code, and `{{author.name}}` and
/// `{{tags.0}}` reach into the objects and lists of [`set_row`](Self::set_row).
///
/// A layer's `name` is a placeholder too, which may be left out. Its value replaces the words of a text, the
/// file of a picture or the fill of a shape, and an empty one hides the layer. This is how a Photoshop file
/// is filled in. `Group/Name` and a [number](crate::LayerInfo::number) such as `#7` name a layer too, and
/// `Title.fill` sets one of its keys.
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
    /// The scene, in which each text with placeholders is a `Data::Template` and all other text is literal.
    pub(crate) scene: Value,
    /// The values that the caller has set. The latest comes first, so that it wins.
    pub(super) values: Vec<(String, Value)>,
    /// A package's values and rows refer to these by their index. They are pictures, files and paths by their type.
    pub(super) attachments: Arc<[Value]>,
    pub(super) directory: Arc<Directory>,
    /// These columns of a batch's rows are the addresses of layers.
    row_addresses: Vec<String>,
    /// This multiplies the scene's own `scale`.
    scale: f64,
}

impl Template {
    /// Reads a TOML, JSON, .psd or .psb file. Paths in it, and in the values, are relative to the file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Limits::new())
    }

    /// Does what [`open`](Self::open) does, within these limits. A Photoshop file's layers are decoded as it
    /// is opened.
    pub fn open_with(path: impl AsRef<Path>, limits: &Limits) -> Result<Self> {
        Self::checked(design::open(path.as_ref(), limits)?)
    }

    /// Reads the bytes of a .psd or .psb file. It needs the `photoshop` feature.
    pub fn from_psd(bytes: &[u8], limits: &Limits) -> Result<Self> {
        Self::checked(design::read_psd(bytes, None, limits)?)
    }

    /// Reads a template from TOML.
    pub fn from_toml(toml: &str) -> Result<Self> {
        Self::from_document(Syntax::Toml.parse(toml, None)?)
    }

    /// Reads a template from JSON.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::from_document(Syntax::Json.parse(json, None)?)
    }

    /// Makes a template of a scene whose text is spelt as in a scene file.
    pub(super) fn from_document(mut scene: Value) -> Result<Self> {
        scene.parse_placeholders();
        Self::checked(scene)
    }

    /// Makes a template of a scene whose placeholders are parsed already. It checks only the keys that
    /// filling relies on, and leaves the others until the scene is drawn.
    pub(super) fn checked(scene: Value) -> Result<Self> {
        check_outline(&scene).map_err(|error| scene.locate(error))?;
        Ok(Self::new(scene))
    }

    fn new(scene: Value) -> Self {
        let mut placeholders = Vec::new();
        visit_placeholders(&scene, false, &mut |placeholder, _| {
            let readings = placeholder.readings.iter().filter(|reading| !reading.has_bad_format());
            placeholders.extend(readings.map(|reading| reading.name.clone()));
        });
        Self {
            directory: Directory::new(&scene, placeholders).into(),
            scene,
            values: Vec::new(),
            attachments: Arc::default(),
            row_addresses: Vec::new(),
            scale: 1.0,
        }
    }

    /// Lets the rows of a batch, which have these columns, give values to layers.
    pub(crate) fn take_columns<'a>(&mut self, columns: impl Iterator<Item = &'a str>) {
        let addresses = columns.filter(|column| self.directory.find(column).is_some());
        self.row_addresses = addresses.map(str::to_owned).collect();
    }

    /// Gives a name its value. In a batch, this wins over a column of that name.
    ///
    /// The value counts as data, as a cell does, so it can name only files within the template's folder, the
    /// working folder and the folders that the renderer allows.
    #[must_use]
    pub fn set(self, name: &str, value: impl Into<String>) -> Self {
        self.with_value(name, untrusted(value.into()))
    }

    /// Gives a name a value of your own. Unlike one from [`set`](Self::set), it may name any file, as the
    /// scene's own keys may.
    #[must_use]
    pub fn set_trusted(self, name: &str, value: impl Into<String>) -> Self {
        self.with_value(name, value.into().into())
    }

    /// Gives pixels in memory to a name that stands alone as an `image`, or to a picture layer of that name.
    #[must_use]
    pub fn set_picture(self, name: &str, picture: Picture) -> Self {
        self.with_value(name, picture.into())
    }

    /// Gives a name a value from data, which may be a list or an object.
    pub(crate) fn set_datum(self, name: &str, datum: Datum) -> Self {
        let value = datum.into_value(&self.attachments);
        self.with_value(name, value)
    }

    pub(super) fn with_value(mut self, name: &str, value: Value) -> Self {
        self.values.insert(0, (name.to_owned(), value));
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
        add_font_path(&mut self.scene, path.as_ref().into());
        self
    }

    /// Returns the scene with every value in place. A name without a value is an error, and `{{#}}` is 1.
    pub fn to_scene(&self) -> Result<Scene> {
        self.refuse_unknown_layers(&[])?;
        self.fill_to_save(&|name| {
            if name == ROW_NUMBER { Cell::Text("1".into()) } else { Cell::NoColumn(self.no_value_for(name)) }
        })
    }

    pub(crate) fn no_value_for(&self, name: &str) -> Error {
        let hint = did_you_mean(name, self.values.iter().map(|(name, _)| name.as_str()));
        let advice = "Set one, or put one in the scene's \"defaults\"";
        Error::invalid(format!("no value is set for {}{hint} {advice}", quoted(name)))
            .lacking(Missing::Value(name.to_owned()))
    }

    /// Returns the scene of one row.
    pub(crate) fn fill(&self, row: &RowCells<'_>) -> Result<Scene> {
        let locate = |error| self.scene.locate(error);
        let mut scene = self.scene.clone();
        self.assign_layers(&mut scene, row, &|error| Err(locate(error)))?;
        let mut lookup =
            |placeholder: &Placeholder, usage: Usage<'_>| self.look_up(placeholder, usage, row).map(Some);
        Filler::new(Purpose::Drawing, &mut lookup).fill_scene(&mut scene).map_err(locate)?;
        self.apply_scale(&mut scene);
        Ok(Scene::of(scene))
    }

    /// Fills as much as one row allows, to find the files that the row names even if it cannot be drawn.
    /// Layers that are left out are filled too, a name without a value is empty, and a text with a mistake
    /// stays unfilled.
    pub(crate) fn fill_for_files(&self, row: &RowCells<'_>) -> Value {
        let mut scene = self.scene.clone();
        // A value that a layer cannot take names no file of that layer.
        let _ = self.assign_layers(&mut scene, row, &|_| Ok(()));
        let mut lookup = |placeholder: &Placeholder, usage: Usage<'_>| {
            Ok(Some(self.look_up(placeholder, usage, row).unwrap_or_else(|_| "".into())))
        };
        // For this purpose no mistake stops the walk.
        let _ = Filler::new(Purpose::FindingFiles, &mut lookup).fill_scene(&mut scene);
        scene
    }

    /// Gives the layers their values, and stops at the first mistake that `on_error` passes on. Where two addresses name
    /// one layer, a value that was set wins over a column, and a column over a default.
    fn assign_layers(
        &self,
        scene: &mut Value,
        row: &RowCells<'_>,
        on_error: &dyn Fn(Error) -> Result<()>,
    ) -> Result<()> {
        let has_cell = |name: &&String| !matches!(row(name), Cell::Absent | Cell::NoColumn(_));
        let addresses = (self.defaults().iter().map(|(name, _)| name))
            .chain(self.row_addresses.iter().filter(has_cell))
            .chain(self.values.iter().rev().map(|(name, _)| name));
        let mut assignments: Vec<Assignment<'_>> = Vec::new();
        for address in addresses {
            let Some(target) = self.directory.find(address) else { continue };
            assignments.retain(|earlier| !same_column(earlier.address, address));
            match self.layer_value(address, target.key, row) {
                Ok(value) => {
                    assignments.push(Assignment { directory: &self.directory, address, target, value })
                }
                Err(error) => on_error(error)?,
            }
        }
        for stage in Stage::ALL {
            for assignment in &assignments {
                assignment.apply(stage, &self.scene, scene).or_else(on_error)?;
            }
        }
        Ok(())
    }

    /// Returns the value for an address, which may end in a `key`.
    fn layer_value(&self, address: &str, key: Option<&str>, row: &RowCells<'_>) -> Result<Value> {
        let usage = Usage {
            wants_value: key.is_some_and(|key| wants_value(key, &Value::table())),
            ..Usage::default()
        };
        let mut value = self.look_up(&Placeholder::whole(address), usage, row)?;
        flatten(&mut value).map_err(|error| error.prefixed(&format!("{}: ", quoted(address))))?;
        Ok(value)
    }

    fn apply_scale(&self, scene: &mut Value) {
        if self.scale == 1.0 {
            return;
        }
        let own_scale = match scene.get("scale").map(|scale| quantity(scale, &["%"])) {
            None => 1.0,
            Some(Some((percent, "%"))) => percent / 100.0,
            Some(Some((factor, _))) => factor,
            // A scale that is no number stays, so that drawing refuses it.
            Some(None) => return,
        };
        scene.set("scale", self.scale * own_scale);
    }

    /// Returns the text that a placeholder stands for in the name of one row's file.
    pub(crate) fn text_of(&self, placeholder: &Placeholder, row: &RowCells<'_>) -> Result<String> {
        as_text(&self.look_up(placeholder, Usage::default(), row)?)
    }
}

fn check_outline(scene: &Value) -> Result<()> {
    if !scene.is_table() {
        return Err(scene.expected("a table of keys"));
    }
    check_version(scene)?;
    scene.get("defaults").map_or(Ok(()), Defaults::check).under("defaults")
}

impl Scene {
    /// Reads a TOML, JSON, .psd or .psb file. To fill a file's `{{placeholders}}`, open it as a [`Template`].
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
    fn from(Scene(mut scene, _): Scene) -> Self {
        scene.parse_placeholders();
        Self::new(scene)
    }
}
