//! What a scene remembers of the template and the rows that it was made from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::document::Scene;
use super::fill::visit_placeholders;
use super::lookup::{Cell, RowCells};
use super::template::Template;
use crate::error::Result;
use crate::keys::Value;
use crate::warning::Warning;

/// The facts about a scene's making that decide which files it may read, and which files saving it must spare.
/// Filling a template leaves out layers and replaces names, so the scene alone no longer names all of those files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Provenance {
    /// The files of the rows that gave the values.
    pub rows: Option<Arc<RowFiles>>,
    /// These are the doubts about how that row was read.
    pub row_warnings: Vec<Warning>,
    /// The variants that [`Template::own_variants`] gives. They are absent if filling changed nothing.
    pub own_variants: Option<Arc<[Value]>>,
    /// The template with its values in every layer, even those that are left out, and with no pixels.
    pub all_layers: Option<Arc<Value>>,
}

/// The files that a batch's rows were read from.
#[derive(Debug)]
pub(crate) struct RowFiles {
    /// The rows' values may name the files in this folder. It is empty for the working folder.
    pub folder: PathBuf,
    pub files: Vec<PathBuf>,
}

impl RowFiles {
    /// Describes rows that are all in one file.
    pub fn one(file: &Path) -> Self {
        Self { folder: file.parent().unwrap_or(file).to_owned(), files: vec![file.to_owned()] }
    }
}

impl Provenance {
    pub fn rows_folder(&self) -> Option<&Path> {
        self.rows.as_ref().map(|rows| &*rows.folder)
    }
}

impl Template {
    /// Fills the template for a picture that its caller may save, which must then spare all of the template's files.
    pub(crate) fn fill_to_save(&self, row: &RowCells<'_>) -> Result<Scene> {
        let mut scene = self.fill(row)?;
        // The npm package writes no files.
        if !cfg!(glyphshade_hosted) && self.takes_values() {
            scene.1.own_variants = Some(self.own_variants().into());
            scene.1.all_layers = Some(self.fill_for_files(row).without_pixels().into());
        }
        Ok(scene)
    }

    fn takes_values(&self) -> bool {
        let mut has_placeholder = false;
        visit_placeholders(&self.scene, false, &mut |_, _| has_placeholder = true);
        has_placeholder || self.directory.has_names()
    }

    /// Gives two scenes without pixels that between them name all the template's own files, whatever its values: the
    /// template as it is written, and the template with only its defaults.
    pub(crate) fn own_variants(&self) -> [Value; 2] {
        let mut unset = self.clone();
        unset.values.clear();
        // No path holds a NUL, so a text such as "card{{number}}.png" names no file here.
        let no_cell = |name: &str| {
            let mut starts = name.match_indices(['.', ':']).map(|(at, _)| &name[..at]).chain([name]);
            if starts.any(|start| self.default(start).is_some()) {
                Cell::Absent
            } else {
                Cell::Text("\0".into())
            }
        };
        [self.scene.without_pixels(), unset.fill_for_files(&no_cell).without_pixels()]
    }
}

impl Scene {
    /// Makes a scene of these keys, which no template has filled.
    pub(crate) fn of(keys: Value) -> Self {
        Self(keys, Provenance::default())
    }

    /// Notes the files of the rows that filled the scene, if the rows have any, and the warnings about the row.
    pub(crate) fn filled_from(mut self, rows: Option<&Arc<RowFiles>>, warnings: Vec<Warning>) -> Self {
        self.1.rows = rows.cloned();
        self.1.row_warnings = warnings;
        self
    }
}
