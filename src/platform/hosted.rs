//! Files and data from a host program. This exists only in the npm package's build, and is no public API.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, SystemTime};

use icu_segmenter::{LineSegmenterBorrowed, WordSegmenterBorrowed};

use super::{BuiltInFont, Metadata};

/// What a path leads to.
pub enum Found {
    /// A file.
    File {
        /// Its size.
        bytes: u64,
        /// Differs whenever its contents do.
        version: u64,
    },
    /// A folder.
    Folder,
    /// A device or a pipe.
    Other,
}

/// The program that the engine runs in.
///
/// A host that lacks a font or a dictionary carries on without it. It must then discard the picture and the
/// renderer, whose caches remember the lack.
pub trait Host: Sync {
    /// Follows links.
    fn find(&self, path: &Path) -> io::Result<Found>;
    /// All of a file.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// The names in a folder. Those of folders end in a slash.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// Why a scene may not name this file.
    fn refusal(&self, path: &Path) -> Option<String>;
    /// The bytes of "inter", "anton" or "kalam".
    fn font(&self, name: &'static str) -> &'static [u8];
    /// Hears of each character that no font has.
    fn note_missing(&self, character: char);
    /// One with the dictionaries that `text` needs.
    fn line_segmenter(&self, text: &str) -> LineSegmenterBorrowed<'static>;
    /// One with the dictionaries that `text` needs.
    fn word_segmenter(&self, text: &str) -> WordSegmenterBorrowed<'static>;
}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// Must come before any other call into this crate. The first host stays.
pub fn install(host: &'static dyn Host) {
    HOST.get_or_init(|| host);
}

fn host() -> &'static dyn Host {
    *HOST.get().expect("the host is installed first")
}

pub(crate) fn metadata(path: &Path) -> io::Result<Metadata> {
    let other = Metadata { is_file: false, is_dir: false, bytes: 0, modified: None };
    Ok(match host().find(path)? {
        Found::File { bytes, version } => {
            let modified = SystemTime::UNIX_EPOCH.checked_add(Duration::from_nanos(version));
            Metadata { is_file: true, bytes, modified, ..other }
        }
        Found::Folder => Metadata { is_dir: true, ..other },
        Found::Other => other,
    })
}

/// Fetches nothing until it is read, so that a file that is too large is refused by its size.
struct LazyFile {
    path: PathBuf,
    contents: Option<io::Cursor<Vec<u8>>>,
}

impl io::Read for LazyFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.contents {
            Some(contents) => contents.read(buffer),
            None => self.contents.insert(io::Cursor::new(host().read(&self.path)?)).read(buffer),
        }
    }
}

pub(crate) fn open(path: &Path) -> io::Result<(impl io::Read + use<>, u64)> {
    let found = metadata(path)?;
    if !found.is_file {
        return Err(io::Error::other("it is not a file"));
    }
    Ok((LazyFile { path: path.to_owned(), contents: None }, found.bytes))
}

pub(crate) fn entries(folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
    let described = |name: &String| (folder.join(name.trim_end_matches('/')), name.ends_with('/'));
    Ok(host().list(folder)?.iter().map(described).collect())
}

pub(crate) fn refusal(path: &Path) -> Option<String> {
    host().refusal(path)
}

pub(crate) fn built_in_font(font: BuiltInFont) -> &'static [u8] {
    host().font(match font {
        BuiltInFont::Inter => "inter",
        BuiltInFont::Anton => "anton",
        BuiltInFont::Kalam => "kalam",
    })
}

pub(crate) fn note_missing(character: char) {
    host().note_missing(character);
}

pub(crate) fn line_segmenter(text: &str) -> LineSegmenterBorrowed<'static> {
    host().line_segmenter(text)
}

pub(crate) fn word_segmenter(text: &str) -> WordSegmenterBorrowed<'static> {
    host().word_segmenter(text)
}
