//! Refusing, before anything is written, a batch whose files would replace one another or what it reads.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::error::{Error, Result, shown};
use crate::files::{FileId, destination, refuse_read_only};

/// Every file that a batch writes.
pub(super) struct Outputs<'a> {
    rows: usize,
    row_file: &'a dyn Fn(usize) -> Option<PathBuf>,
    /// The report and the contact sheet, each with its name for messages.
    others: Vec<(&'static str, &'a Path)>,
    /// Rows share a few folders, and following one takes a system call for each step.
    folders: RefCell<HashMap<PathBuf, PathBuf>>,
}

impl<'a> Outputs<'a> {
    pub fn new(
        rows: usize,
        row_file: &'a dyn Fn(usize) -> Option<PathBuf>,
        others: Vec<(&'static str, &'a Path)>,
    ) -> Self {
        Self { rows, row_file, others, folders: RefCell::default() }
    }

    /// `inputs` is asked only if there is a file to lose.
    pub fn check(&self, inputs: impl FnOnce() -> Vec<PathBuf>) -> Result<()> {
        self.check_rows_differ()?;
        self.check_others_differ()?;
        self.spare_inputs(inputs)?;
        self.others.iter().try_for_each(|(_, path)| refuse_read_only(path))
    }

    fn destination(&self, path: &Path) -> PathBuf {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return destination(path) };
        let follow = |folder: &PathBuf| destination(&Path::new(".").join(folder));
        let file = self.folders.borrow_mut().entry(folder.into()).or_insert_with_key(follow).join(name);
        if file.symlink_metadata().is_ok() { destination(&file) } else { file }
    }

    /// The same for two paths that are one file on a disk that ignores letter case or accents' encoding.
    fn folded(&self, path: &Path) -> String {
        let lower = self.destination(path).to_string_lossy().to_lowercase();
        ComposingNormalizerBorrowed::new_nfc().normalize(&lower).into_owned()
    }

    fn check_rows_differ(&self) -> Result<()> {
        let (rows, name) = (self.rows, self.row_file);
        let folded = |row| name(row).map(|file| self.folded(&file));
        let hashed = |row: usize| {
            let mut hasher = DefaultHasher::new();
            folded(row)?.hash(&mut hasher);
            Some((hasher.finish(), row))
        };
        let mut hashes: Vec<_> = (0..rows).filter_map(hashed).collect();
        hashes.sort_unstable();
        let mut clashes: Vec<_> = hashes
            .windows(2)
            .filter(|pair| pair[0].0 == pair[1].0 && folded(pair[0].1) == folded(pair[1].1))
            .map(|pair| (pair[0].1, pair[1].1))
            .collect();
        clashes.sort_unstable();
        let describe = |&(a, b): &(usize, usize)| {
            format!("rows {} and {} would both be {}", a + 1, b + 1, shown(&name(b).unwrap_or_default()))
        };
        let more =
            if clashes.len() > 5 { format!("; and {} more", clashes.len() - 5) } else { String::new() };
        match clashes.iter().take(5).map(describe).collect::<Vec<_>>().join("; ") {
            none if none.is_empty() => Ok(()),
            listed => Err(Error::invalid(format!(
                "{listed}{more}. Nothing is written. Put {{{{#}}}} or a column that differs in the file name"
            ))),
        }
    }

    fn check_others_differ(&self) -> Result<()> {
        for (index, (what, path)) in self.others.iter().enumerate() {
            let folded = self.folded(path);
            let is_same = |other: &Path| self.folded(other) == folded;
            let earlier = self.others[..index].iter().find(|(_, other)| is_same(other));
            let row = || (0..self.rows).find(|&row| (self.row_file)(row).is_some_and(|file| is_same(&file)));
            let lost = earlier.map(|(other, _)| other.to_string());
            if let Some(lost) = lost.or_else(|| row().map(|row| format!("the file of row {}", row + 1))) {
                return Err(Error::invalid(format!(
                    "{what} would replace {lost}, {}. Nothing is written",
                    shown(path)
                )));
            }
        }
        Ok(())
    }

    /// An input may be someone's only copy.
    fn spare_inputs(&self, inputs: impl FnOnce() -> Vec<PathBuf>) -> Result<()> {
        let rows = (0..self.rows).filter_map(self.row_file).map(|file| ("the batch", file));
        let all = self.others.iter().map(|&(what, path)| (what, path.to_owned())).chain(rows);
        let mut replaced = all
            .filter_map(|(what, path)| Some((FileId::of(&self.destination(&path))?, what, path)))
            .peekable();
        if replaced.peek().is_none() {
            return Ok(());
        }
        let inputs: HashSet<_> = inputs().iter().filter_map(|input| FileId::of(input)).collect();
        let Some((_, what, path)) = replaced.find(|(file, ..)| inputs.contains(file)) else { return Ok(()) };
        let reader = if what == "the batch" { "it" } else { "the batch" };
        Err(Error::invalid(format!(
            "{what} would replace {}, which {reader} reads. Nothing is written. Choose another name or folder",
            shown(&path)
        )))
    }
}
