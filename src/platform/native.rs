//! Files from the operating system, and data from the program itself.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed, WordSegmenter, WordSegmenterBorrowed};

use super::{BuiltInFont, Metadata};

pub(crate) fn metadata(path: &Path) -> io::Result<Metadata> {
    let found = fs::metadata(path)?;
    Ok(Metadata {
        is_file: found.is_file(),
        is_dir: found.is_dir(),
        bytes: found.len(),
        modified: found.modified().ok(),
    })
}

/// A file, and the size that it states.
pub(crate) fn open(path: &Path) -> io::Result<(impl io::Read + use<>, u64)> {
    let file = File::open(path)?;
    let stated = file.metadata()?.len();
    Ok((file, stated))
}

/// What a folder holds, each with whether it is a folder itself. A link is none.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let described = |entry: fs::DirEntry| (entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir()));
    fs::read_dir(folder)?.map(|entry| entry.map(described)).collect()
}

/// Why a scene may not name this file, whatever its renderer allows.
pub(crate) fn refusal(_: &Path) -> Option<String> {
    None
}

pub(crate) fn built_in_font(font: BuiltInFont) -> &'static [u8] {
    match font {
        BuiltInFont::Inter => include_bytes!("../../fonts/InterVariable.ttf"),
        BuiltInFont::Anton => include_bytes!("../../fonts/Anton-Regular.ttf"),
        BuiltInFont::Kalam => include_bytes!("../../fonts/Kalam-Bold.ttf"),
    }
}

/// Hears of each character that no font has.
pub(crate) fn note_missing(_: char) {}

/// One with the dictionaries that this text needs.
pub(crate) fn line_segmenter(_: &str) -> LineSegmenterBorrowed<'static> {
    LineSegmenter::new_dictionary(Default::default())
}

/// One with the dictionaries that this text needs.
pub(crate) fn word_segmenter(_: &str) -> WordSegmenterBorrowed<'static> {
    WordSegmenter::new_dictionary(Default::default())
}
