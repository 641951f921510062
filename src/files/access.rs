//! The one way from a scene to the files that it names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::file::{File, Stamp};
use super::name::{FileName, Reach};
use super::store::{Confinement, Files};
use crate::budget::{Budget, rates};
use crate::cache::lock;
use crate::error::{Error, ErrorKind, Missing, Result, quoted, shown};
use crate::paths::{is_near, respelt, with_slashes};
use crate::sort::CompactSort;

/// One drawing's access to its renderer's files. It applies the rules, charges the budget, and records each file
/// that is opened.
pub(crate) struct Access {
    files: Arc<Files>,
    /// The folder of the rows that filled the scene, if those rows came from the disk.
    rows_folder: Option<PathBuf>,
    budget: Budget,
    opened: Mutex<Opened>,
}

/// The stamps of the files that have been opened.
#[derive(Default)]
struct Opened {
    distinct: HashSet<Stamp>,
    /// A file is here once for each time that it was opened.
    in_order: Vec<Stamp>,
}

impl Access {
    pub fn new(files: &Arc<Files>, budget: &Budget) -> Self {
        Self { files: files.clone(), rows_folder: None, budget: budget.clone(), opened: Mutex::default() }
    }

    /// Lets values name the files in the folder of their rows too.
    pub fn with_rows_folder(self, folder: Option<&Path>) -> Self {
        Self { rows_folder: folder.map(Path::to_owned), ..self }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The stamps of all the files that have been opened so far, once each and in the order of their paths.
    pub fn inputs(&self) -> Vec<Stamp> {
        let mut inputs = Vec::from_iter(lock(&self.opened).distinct.iter().cloned());
        inputs.compact_sort_by(|a, b| a.path.cmp(&b.path));
        inputs
    }

    /// Runs `read`, and also gives the stamps of the files that it opened, in order and with repeats.
    pub fn record<T>(&self, read: impl FnOnce() -> T) -> (T, Vec<Stamp>) {
        let start = lock(&self.opened).in_order.len();
        let result = read();
        (result, lock(&self.opened).in_order[start..].to_vec())
    }

    /// Finds the file that `name` leads to, if the rules allow it.
    pub fn open(&self, name: &FileName) -> Result<File> {
        let file =
            self.files.open(&self.locate(name)?).map_err(|error| self.naming_near_file(error, name))?;
        let is_new = {
            let mut opened = lock(&self.opened);
            opened.in_order.push(file.stamp.clone());
            opened.distinct.insert(file.stamp.clone())
        };
        // A file past its own limit is refused by that limit's name, and is never read.
        let bytes_to_read =
            if is_new { file.stamp.bytes.min(self.budget.limits().file_bytes.max) } else { 0 };
        self.budget.meter(
            rates::FILE_LOOKUP + rates::FILE_BYTE * bytes_to_read as f64,
            "reading this scene's files",
        )?;
        Ok(file)
    }

    /// Adds to the error for a missing file the name of one that may be meant, if the rules allow its folder.
    fn naming_near_file(&self, error: Error, name: &FileName) -> Error {
        let wanted = with_slashes(&name.path);
        let (Some(Missing::File(_)), Some(folder)) = (error.missing(), wanted.parent()) else { return error };
        let entries =
            self.list(&name.leading_to(or_working_folder(folder))).ok().flatten().unwrap_or_default();
        let near = entries.iter().find(|(entry, is_folder)| !is_folder && is_near(&entry.path, &wanted));
        match near.and_then(|(entry, _)| entry.path.file_name()) {
            Some(near) => error.adding(&format!("; did you mean {}?", quoted(&near.to_string_lossy()))),
            None => error,
        }
    }

    /// Says whether anything has this name. It fails if the rules forbid the name, whether or not it exists.
    pub fn exists(&self, name: &FileName) -> Result<bool> {
        Ok(self.files.exists(&self.locate(name)?))
    }

    /// Lists the folder that `name` leads to, in order, or gives `None` if that is no folder. Each entry comes with
    /// whether it is a folder itself.
    pub fn list(&self, name: &FileName) -> Result<Option<Vec<(FileName, bool)>>> {
        let folder = self.locate(name)?;
        if !self.files.is_folder(&folder) {
            return Ok(None);
        }
        let mut entries = self.files.list(&folder).map_err(|cause| Error::io("read", &folder, cause))?;
        entries.sort();
        Ok(Some(entries.into_iter().map(|(path, is_folder)| (name.leading_to(path), is_folder)).collect()))
    }

    /// Gives the path of the file that `name` means, if the rules allow it. A value's path starts from the template's
    /// folder. If nothing is there, it starts from the rows' folder, or else from the working folder, so that rows still
    /// find their pictures when the template has moved.
    pub fn locate(&self, name: &FileName) -> Result<PathBuf> {
        let path = self.spelling(name)?;
        let Some(written) = name.as_a_value_wrote_it().filter(|_| !self.files.exists(&path)) else {
            return Ok(path);
        };
        let starts = self.rows_folder.iter().map(PathBuf::as_path).chain([Path::new("")]);
        let mut elsewhere =
            starts.filter_map(|start| self.spelling(&name.leading_to(start.join(written))).ok());
        Ok(elsewhere.find(|other| self.files.exists(other)).unwrap_or(path))
    }

    /// Gives the path as the source spells it, if the rules allow every spelling on the way.
    fn spelling(&self, name: &FileName) -> Result<PathBuf> {
        self.check(&name.path, &name.reach)?;
        if self.files.exists(&name.path) {
            return Ok(name.path.clone());
        }
        // This check comes before the search, so that a refusal does not tell which files exist.
        let slashed = with_slashes(&name.path);
        self.check(&slashed, &name.reach)?;
        let list = |folder: &Path| {
            let entries = self.files.list(or_working_folder(folder)).unwrap_or_default();
            entries.into_iter().map(|(path, _)| path).collect()
        };
        match respelt(&slashed, |path| self.files.exists(path), list) {
            Some(path) => self.check(&path, &name.reach).map(|()| path),
            None => Ok(name.path.clone()),
        }
    }

    fn check(&self, path: &Path, reach: &Reach) -> Result<()> {
        if self.files.is_in_memory(path) {
            return Ok(());
        }
        let is_within = |folder: &Path| self.files.source.is_within(path, or_working_folder(folder));
        let is_allowed = || self.files.allowed.iter().any(|folder| is_within(folder));
        let refusal =
            |cause: &str| Error::new(ErrorKind::Denied, format!("may not read {}: {cause}", shown(path)));
        match &self.files.confinement {
            Confinement::NoFiles => return Err(refusal("this renderer reads no files")),
            // Confining a renderer to a folder also allows that folder.
            Confinement::Within(folder) if is_within(folder) || is_allowed() => return Ok(()),
            Confinement::Within(folder) => return Err(refusal(&format!("it is outside {}", shown(folder)))),
            Confinement::None => {}
        }
        let (is_in_reach, rule) = match reach {
            Reach::Anywhere => return Ok(()),
            Reach::Job(own) => (
                own.iter().chain(&self.rows_folder).any(|folder| is_within(folder))
                    || is_within(Path::new(".")),
                "a value can name only files in the template's folder, the rows' folder and the working folder",
            ),
            Reach::Svg(own) => {
                (own.as_deref().is_some_and(is_within), "an SVG can link only to files in its own folder")
            }
        };
        if is_in_reach || is_allowed() {
            return Ok(());
        }
        let folder = or_working_folder(path.parent().unwrap_or(path));
        Err(refusal(rule).lacking(Missing::Permission(folder.to_owned())))
    }
}

/// The parent of a bare file name is an empty path, which the system does not take for a folder.
fn or_working_folder(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
