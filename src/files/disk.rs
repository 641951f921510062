//! The operating system's files.

use std::fs;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use super::file::{FileSource, Found};

/// The source of files that every renderer starts with.
pub(crate) struct Disk;

impl FileSource for Disk {
    fn find(&self, path: &Path) -> io::Result<Found> {
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            return Ok(Found::Folder);
        }
        if !metadata.is_file() {
            return Ok(Found::Other);
        }
        let version = metadata.modified().map_or(0, nanoseconds_from_epoch);
        Ok(Found::File { bytes: metadata.len(), version })
    }

    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        let file = fs::File::open(path)?;
        let mut contents = Vec::with_capacity(file.metadata()?.len().min(max_bytes) as usize);
        file.take(max_bytes).read_to_end(&mut contents)?;
        Ok(contents)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, bool)>> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            entries.push((entry.path(), entry.file_type().is_ok_and(|kind| kind.is_dir())));
        }
        Ok(entries)
    }

    fn is_within(&self, path: &Path, folder: &Path) -> bool {
        // Making a path absolute touches no file.
        let (Ok(path), Ok(folder)) = (std::path::absolute(path), std::path::absolute(folder)) else {
            return false;
        };
        // To resolve a network path, Windows signs in to that server with the user's credentials.
        if is_network_path(&path) && !path.starts_with(&folder) {
            return false;
        }
        let Ok(real_folder) = folder.canonicalize() else { return false };
        for start in path.ancestors() {
            if let (Ok(real_start), Ok(rest)) = (start.canonicalize(), path.strip_prefix(start)) {
                let climbs = rest.components().any(|step| step == Component::ParentDir);
                return real_start.starts_with(real_folder) && !climbs;
            }
        }
        false
    }
}

/// Times before 1970 give a positive number too, which serves as well to tell versions apart.
fn nanoseconds_from_epoch(time: SystemTime) -> u128 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_else(|before| before.duration()).as_nanos()
}

/// Says whether this system may contact another machine to resolve `path`. It looks only at the spelling.
pub(crate) fn is_network_path(path: &Path) -> bool {
    cfg!(windows) && names_windows_server(&path.to_string_lossy())
}

/// Recognises `\\server\share` with either kind of slash, and the device paths `\\?\…`, `\\.\…` and `\??\…`,
/// which reach servers too. `\\?\C:\…` is only the long form of a local path.
fn names_windows_server(path: &str) -> bool {
    let path = path.replace('/', r"\");
    let is_local = matches!(path.as_bytes(), [b'\\', b'\\', b'?', b'\\', _drive, b':', b'\\', ..]);
    (path.starts_with(r"\\") || path.starts_with(r"\??\")) && !is_local
}

#[cfg(test)]
mod tests {
    use super::names_windows_server;

    #[test]
    fn every_spelling_of_a_windows_server_is_recognised() {
        for path in [r"\\host\a.png", "//host/a.png", r"/\host\a.png", r"\\?\UNC\host\a", r"\??\UNC\host\a"] {
            assert!(names_windows_server(path), "{path}");
        }
        for path in [r"C:\a.png", r"\\?\C:\a.png", r"\a.png", r"photos\\a.png"] {
            assert!(!names_windows_server(path), "{path}");
        }
    }
}
