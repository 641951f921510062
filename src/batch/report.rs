//! Every row's outcome, in a file of JSON Lines.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::outcome::Outcome;
use crate::error::{Error, Result};
use crate::files::PartialFile;

/// A failure to write it costs no row, and is told at the end.
pub(super) struct Report<'a> {
    path: &'a Path,
    lines: io::Result<BufWriter<PartialFile>>,
}

impl<'a> Report<'a> {
    pub fn start(path: &'a Path) -> Result<Self> {
        // /dev/stdout is a link, and the file behind it is open in another program.
        let file = if path.is_symlink() { PartialFile::in_place(path) } else { PartialFile::create(path) };
        Ok(Self { path, lines: Ok(BufWriter::new(file?)) })
    }

    pub fn add(&mut self, outcome: &Outcome) {
        if let Ok(Err(cause)) = self.lines.as_mut().map(|lines| writeln!(lines, "{}", outcome.to_json())) {
            self.lines = Err(cause);
        }
    }

    pub fn finish(self) -> Result<()> {
        let finished = self.lines.and_then(|lines| lines.into_inner()?.finish());
        finished.map_err(|cause| Error::io("write", self.path, cause))
    }
}
