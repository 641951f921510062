//! What became of each row, and of them all.

use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::error::Error;
use crate::warning::Warning;

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It was drawn, with nothing to remark.
    Ok,
    /// It was drawn, with warnings.
    Warning,
    /// Its file was there already.
    Skipped,
    /// It was not drawn, or not written.
    Error,
}

/// One row's result.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub(super) row: usize,
    pub(super) total: usize,
    pub(super) file: Option<PathBuf>,
    pub(super) skipped: bool,
    pub(super) warnings: Vec<Warning>,
    pub(super) error: Option<Error>,
}

impl Outcome {
    /// The row's number, from 1, which is also its `{{#}}`.
    pub fn row(&self) -> usize {
        self.row
    }

    /// How many rows this run has in all, for showing progress.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The row's file, if it has a name.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// What became of the row.
    pub fn status(&self) -> Status {
        match self {
            Self { error: Some(_), .. } => Status::Error,
            Self { skipped: true, .. } => Status::Skipped,
            Self { warnings, .. } if warnings.is_empty() => Status::Ok,
            _ => Status::Warning,
        }
    }

    /// What a person should look at in its picture.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Why it failed.
    pub fn error(&self) -> Option<&Error> {
        self.error.as_ref()
    }

    /// One line of JSON with `row`, `status`, `file`, `warnings` and `error`.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            row: usize,
            status: Status,
            file: Option<std::borrow::Cow<'a, str>>,
            warnings: &'a [Warning],
            error: Option<String>,
        }
        let (file, error) = (self.file().map(Path::to_string_lossy), self.error().map(Error::to_string));
        serde_json::to_string(&Line {
            row: self.row,
            status: self.status(),
            file,
            warnings: &self.warnings,
            error,
        })
        .expect("numbers, text and lists always serialise")
    }
}

/// How a whole batch went.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    counts: [usize; 4],
}

impl Summary {
    /// How many rows ended so.
    pub fn count(&self, status: Status) -> usize {
        self.counts[status as usize]
    }

    pub(super) fn add(&mut self, status: Status) {
        self.counts[status as usize] += 1;
    }
}
