//! All the files that a renderer can reach, and its rules for them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::disk::Disk;
use super::file::{File, FileSource, Found, read_from};
use crate::error::Result;
use crate::limits::Limits;

/// A renderer's files. Those in memory are found first, and no rule forbids them.
#[derive(Clone)]
pub(crate) struct Files {
    /// The keys are paths that [`normalized`] has spelt.
    memory: BTreeMap<PathBuf, File>,
    pub source: Arc<dyn FileSource>,
    pub confinement: Confinement,
    /// Values and the links in SVGs may also name files within these folders.
    pub allowed: Vec<PathBuf>,
}

/// The part of the source that a scene may read at all, whoever wrote the name.
#[derive(Clone, Debug)]
pub(crate) enum Confinement {
    None,
    Within(PathBuf),
    NoFiles,
}

impl Default for Files {
    fn default() -> Self {
        Self {
            memory: BTreeMap::new(),
            source: Arc::new(Disk),
            confinement: Confinement::None,
            allowed: Vec::new(),
        }
    }
}

impl Files {
    /// Puts a file in memory under `path`, in place of any that is there.
    pub fn add(&mut self, path: &Path, file: File) {
        self.memory.insert(normalized(path), file);
    }

    /// Says whether `path` is a file in memory, or a folder of such files.
    pub fn is_in_memory(&self, path: &Path) -> bool {
        self.file_in_memory(path).is_some() || !self.listing_in_memory(path).is_empty()
    }

    /// Reads a file that the program itself names, such as a template, so that no rule applies.
    pub fn read(&self, path: &Path, limits: &Limits) -> Result<Vec<u8>> {
        match self.file_in_memory(path) {
            Some(file) => file.at(path).read(limits),
            None => read_from(&*self.source, path, limits.file_bytes),
        }
    }

    /// Finds a file, whatever the rules say.
    pub fn open(&self, path: &Path) -> Result<File> {
        match self.file_in_memory(path) {
            Some(file) => Ok(file.at(path)),
            None => File::find(self.source.clone(), path),
        }
    }

    pub(super) fn exists(&self, path: &Path) -> bool {
        self.is_in_memory(path) || self.source.find(path).is_ok()
    }

    pub(super) fn is_folder(&self, path: &Path) -> bool {
        if self.is_in_memory(path) {
            return self.file_in_memory(path).is_none();
        }
        self.source.find(path).is_ok_and(|found| found == Found::Folder)
    }

    /// Lists a folder as [`FileSource::list`] does. A folder in memory hides the source's folder of that name.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let in_memory = self.listing_in_memory(folder);
        if in_memory.is_empty() { self.source.list(folder) } else { Ok(in_memory) }
    }

    fn file_in_memory(&self, path: &Path) -> Option<&File> {
        if self.memory.is_empty() { None } else { self.memory.get(&normalized(path)) }
    }

    fn listing_in_memory(&self, folder: &Path) -> Vec<(PathBuf, bool)> {
        if self.memory.is_empty() {
            return Vec::new();
        }
        let start = normalized(folder);
        // The working folder and the root always belong to the source.
        if start.file_name().is_none() {
            return Vec::new();
        }
        let mut entries = Vec::new();
        for rest in self.memory.keys().filter_map(|path| path.strip_prefix(&start).ok()) {
            let mut steps = rest.components();
            if let Some(name) = steps.next() {
                entries.push((folder.join(name), steps.next().is_some()));
            }
        }
        entries.dedup();
        entries
    }
}

/// Removes `.` and `name/..` from a path. This is exact for files in memory, among which there are no links.
fn normalized(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        match step {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            step => plain.push(step),
        }
    }
    plain
}
