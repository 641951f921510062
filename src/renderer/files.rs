//! The options that say which files a renderer reads, and the check that a picture replaces none of them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Rendered, Renderer};
use crate::error::Result;
use crate::files::{Confinement, File, FileId, Files};
use crate::inputs::InputRecord;
use crate::keys::Value;
use crate::scene::{Scene, Template};

impl Renderer {
    /// Lets values and the links in SVG files also name the files within this folder, with links followed.
    ///
    /// A scene's own keys may name any file. A cell, or text given to [`Template::set`](crate::Template::set), may
    /// name only files within the template's folder, the rows' folder and the working folder. An SVG file may link
    /// only to files within its own folder.
    #[must_use]
    pub fn allow_files(self, folder: impl Into<PathBuf>) -> Self {
        self.with_files(|files| files.allowed.push(folder.into()))
    }

    /// Lets scenes name only the pictures, fonts and styles within this folder and those given to
    /// [`allow_files`](Self::allow_files), with links followed. Installed fonts can still be named.
    #[must_use]
    pub fn confine(self, folder: impl Into<PathBuf>) -> Self {
        self.with_files(|files| files.confinement = Confinement::Within(folder.into()))
    }

    /// Lets scenes name no file on the disk. Installed fonts can still be named.
    #[must_use]
    pub fn no_files(self) -> Self {
        self.with_files(|files| files.confinement = Confinement::NoFiles)
    }

    /// Adds the bytes of a picture, a font or a style, which scenes and values then name as `path`. Such files are
    /// found before those on the disk, and even with [`no_files`](Self::no_files).
    #[must_use]
    pub fn file_data(self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.with_files(|files| files.add(path.as_ref(), File::from_bytes("a file", bytes.into())))
    }

    /// Opens a template that may be among the renderer's files in memory, within the renderer's limits. It serves the
    /// Python and npm packages, and is no part of the API.
    #[doc(hidden)]
    pub fn open_template(&self, path: &Path) -> Result<Template> {
        Template::from_file_bytes(&self.files.read(path, &self.limits)?, Some(path), &self.limits)
    }

    /// Reads from JavaScript's `source` in place of the disk, and finds the `named` files before those.
    #[cfg(glyphshade_hosted)]
    #[must_use]
    pub fn hosted_files(
        self,
        source: impl crate::hosted::FileSource + 'static,
        named: &[(String, crate::AttachedFile)],
    ) -> Self {
        self.with_files(|files| {
            files.source = Arc::new(source);
            for (path, file) in named {
                files.add(path.as_ref(), file.to_file());
            }
        })
    }

    /// Makes a scene that has only this renderer's font aliases, whose files are inputs of every picture.
    pub(crate) fn aliases_as_scene(&self) -> Value {
        let fonts = Value::list(self.library.aliased_fonts());
        Value::table().with("font_aliases", Value::table().with("all", fonts))
    }

    /// Lets a picture check, when it is saved, that it replaces none of its scene's files.
    pub(crate) fn with_record(&self, mut rendered: Rendered, scene: &Scene) -> Rendered {
        // The npm package writes no files.
        if !cfg!(glyphshade_hosted) {
            let record = InputRecord::new(scene, self.aliases_as_scene(), &self.files, self.limits);
            rendered.record = Some(Arc::new(record));
        }
        rendered
    }

    fn with_files(mut self, change: impl FnOnce(&mut Files)) -> Self {
        change(Arc::make_mut(&mut self.files));
        self
    }
}

impl Rendered {
    /// The one of its [`inputs`](Self::inputs) that saving to `path` would replace, however either is spelt.
    pub fn input_at(&self, path: impl AsRef<Path>) -> Option<&Path> {
        let replaced = FileId::written_at(path.as_ref())?;
        self.inputs.iter().map(PathBuf::as_path).find(|input| FileId::of(input).as_ref() == Some(&replaced))
    }

    /// Fails if saving to `path` would lose a file that the scene names.
    pub(super) fn spare_inputs(&self, path: &Path) -> Result<()> {
        let size = (self.picture.width(), self.picture.height());
        self.record.as_ref().map_or(Ok(()), |record| record.check_output(path, size, &self.inputs))
    }

    /// Lists the existing files that [`save`](Self::save) refuses to replace. This is no part of the API: it lets
    /// Python keep the rule for a result that was pickled.
    #[doc(hidden)]
    pub fn protected_files(&self) -> Vec<PathBuf> {
        let size = (self.picture.width(), self.picture.height());
        self.record.as_ref().map(|record| record.protected(size, &self.inputs)).unwrap_or_default()
    }
}
