//! Reading only the files that a renderer may, and writing files whole or not at all.

use std::borrow::Cow;
use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use encoding_rs::Encoding;
use tempfile::TempPath;

use crate::budget::Budget;
use crate::cache::lock;
use crate::error::{Error, ErrorKind, Result, shown};
use crate::limits::{Limit, Limits};
use crate::paths::{as_on_disk, unreadable};
use crate::platform;

/// Which files a scene may name.
#[derive(Clone, Debug, Default)]
pub(crate) enum Policy {
    #[default]
    Anywhere,
    Within(PathBuf),
    Nowhere,
}

/// The way to every file that a scene names. It applies a policy, and notes what was read.
pub(crate) struct Access {
    policy: Policy,
    budget: Budget,
    inputs: Mutex<HashSet<Stamp>>,
}

/// One version of one file. Caches use it as a key, so that they notice when the file is replaced.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    pub bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Result<Self> {
        let metadata = platform::metadata(path).map_err(|cause| unreadable(path, cause))?;
        if !metadata.is_file {
            return Err(Error::io("read", path, "it is not a file"));
        }
        Ok(Self { path: path.to_owned(), bytes: metadata.bytes, modified: metadata.modified })
    }

    pub fn read(&self, limits: &Limits) -> Result<Vec<u8>> {
        read(&self.path, limits.file_bytes)
    }
}

impl Access {
    /// For one render.
    pub fn recording(policy: &Policy, budget: &Budget) -> Self {
        Self { policy: policy.clone(), budget: budget.clone(), inputs: Mutex::default() }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Every file stamped so far, once each.
    pub fn inputs(&self) -> Vec<Stamp> {
        let mut inputs = Vec::from_iter(lock(&self.inputs).iter().cloned());
        inputs.sort_by(|a, b| a.path.cmp(&b.path));
        inputs
    }

    pub fn allow(&self, path: &Path) -> Result<()> {
        let refusal = match &self.policy {
            Policy::Anywhere => match platform::refusal(path) {
                Some(refusal) => refusal,
                None => return Ok(()),
            },
            Policy::Nowhere => "this renderer reads no files".to_owned(),
            Policy::Within(folder) if is_within(path, folder) => return Ok(()),
            Policy::Within(folder) => format!("it is outside {}", shown(folder)),
        };
        Err(Error::new(ErrorKind::Denied, format!("may not read {}: {refusal}", shown(path))))
    }

    /// The path as it is spelt on the disk, if both spellings are allowed.
    pub fn find<'a>(&self, path: &'a Path) -> Result<Cow<'a, Path>> {
        self.allow(path)?;
        let found = as_on_disk(path);
        if found != path {
            self.allow(&found)?;
        }
        Ok(found)
    }

    pub fn stamp(&self, path: &Path) -> Result<Stamp> {
        let stamp = Stamp::of(&self.find(path)?)?;
        let to_read = if lock(&self.inputs).insert(stamp.clone()) { stamp.bytes } else { 0 };
        // A file past its own limit is refused by that name, unread.
        let to_read = to_read.min(self.budget.limits().file_bytes.most);
        self.budget.meter(10_000.0 + to_read as f64 * 0.5, "reading this scene's files").map(|()| stamp)
    }
}

/// Follows links. A missing file is judged by its nearest existing folder, so that the answer does not
/// tell which files exist outside.
fn is_within(path: &Path, folder: &Path) -> bool {
    let (Ok(path), Ok(folder)) = (std::path::absolute(path), folder.canonicalize()) else { return false };
    let existing =
        path.ancestors().find_map(|start| Some((start.canonicalize().ok()?, path.strip_prefix(start).ok()?)));
    existing.is_some_and(|(start, rest)| {
        start.starts_with(folder) && !rest.components().any(|c| c == Component::ParentDir)
    })
}

pub(crate) fn read(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let failed = |cause| unreadable(path, cause);
    let too_large = || format!("the size of {}", shown(path));
    let (file, stated) = platform::open(path).map_err(failed)?;
    limit.check(stated as f64, too_large)?;
    let mut bytes = Vec::with_capacity(stated as usize);
    // A pipe states no size.
    file.take(limit.most + 1).read_to_end(&mut bytes).map_err(failed)?;
    limit.check(bytes.len() as f64, too_large)?;
    Ok(bytes)
}

/// Bytes as text in `encoding`, or in what their byte-order mark says. `None` if they are neither.
pub(crate) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Option<String> {
    let (text, _, malformed) = encoding.decode(bytes);
    (!malformed).then(|| text.into_owned())
}

/// The file that writing to `path` would make or replace, spelt in one way only. Links are followed, and a
/// folder that is yet to be made counts as there.
pub(crate) fn destination(path: &Path) -> PathBuf {
    fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
        if let Ok(existing) = path.canonicalize() {
            return existing;
        }
        let mut components = path.components();
        let (last, folder) = (components.next_back(), components.as_path());
        let name = match last {
            Some(Component::Normal(name)) => name,
            Some(Component::ParentDir) => {
                let mut folder = follow(folder, links_left);
                folder.pop();
                return folder;
            }
            _ => return path.to_owned(),
        };
        let file = follow(folder, links_left).join(name);
        match fs::read_link(&file) {
            Ok(target) if *links_left > 0 => {
                *links_left -= 1;
                follow(&file.with_file_name(target), links_left)
            }
            _ => file.canonicalize().unwrap_or(file),
        }
    }
    match std::path::absolute(path) {
        // No system opens a deeper path, and the bound keeps the recursion shallow.
        Ok(path) if path.components().count() <= 512 => follow(&path, &mut 40),
        _ => path.to_owned(),
    }
}

/// Renaming would replace a file whatever its own permissions, and root may write to any.
pub(crate) fn refuse_read_only(path: &Path) -> Result<()> {
    let denied = || {
        File::options()
            .write(true)
            .open(path)
            .is_err_and(|cause| cause.kind() == io::ErrorKind::PermissionDenied)
    };
    match fs::metadata(path) {
        Ok(existing) if existing.is_file() && (existing.permissions().readonly() || denied()) => {
            Err(Error::io("write", path, "it is read-only"))
        }
        _ => Ok(()),
    }
}

/// A file that is written beside its name and takes it only when whole, so that a failure leaves the old
/// one as it was.
pub(crate) struct PartialFile {
    file: File,
    /// The hidden file and the name that it is to take. A device or a pipe has none, and is written directly.
    rename: Option<(TempPath, PathBuf)>,
}

impl PartialFile {
    /// Makes its folder if need be.
    pub fn create(path: &Path) -> Result<Self> {
        let failed = |cause| Error::io("write", path, cause);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return Self::in_place(path);
        }
        refuse_read_only(path)?;
        let target =
            if path.is_symlink() { destination(path) } else { std::path::absolute(path).map_err(failed)? };
        let (file, hidden) = tempfile::Builder::new()
            .prefix(".glyphshade-")
            .suffix(".partial")
            .make_in(target.parent().unwrap_or(&target), |name| File::create_new(name))
            .map_err(failed)?
            .into_parts();
        if let Some(metadata) = existing {
            file.set_permissions(metadata.permissions()).map_err(failed)?;
        }
        Ok(Self { file, rename: Some((hidden, target)) })
    }

    /// Empties the old file at once.
    pub fn in_place(path: &Path) -> Result<Self> {
        refuse_read_only(path)?;
        Ok(Self { file: File::create(path).map_err(|cause| Error::io("write", path, cause))?, rename: None })
    }

    pub fn finish(self) -> io::Result<()> {
        drop(self.file);
        let Some((mut hidden, target)) = self.rename else { return Ok(()) };
        // Unlike tempfile's `persist`, this takes paths of over 260 characters on Windows.
        fs::rename(&hidden, target)?;
        hidden.disable_cleanup(true);
        Ok(())
    }
}

impl Write for PartialFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let mut file = PartialFile::create(path)?;
    file.write_all(bytes).and_then(|()| file.finish()).map_err(|cause| Error::io("write", path, cause))
}

#[cfg(test)]
mod tests {
    use encoding_rs::UTF_8;

    use super::decode;

    #[test]
    fn a_byte_order_mark_chooses_the_encoding_and_malformed_text_is_refused() {
        assert_eq!(decode("é".as_bytes(), UTF_8).unwrap(), "é");
        assert_eq!(decode(b"\xef\xbb\xbfa", UTF_8).unwrap(), "a");
        assert_eq!(decode(b"\xff\xfe=\xd8\0\xde", UTF_8).unwrap(), "😀");
        assert_eq!(decode(b"\xfe\xff\0a", UTF_8).unwrap(), "a");
        for malformed in [&b"\xe9"[..], b"\xff\xfea", b"\xff\xfe=\xd8"] {
            assert_eq!(decode(malformed, UTF_8), None, "{malformed:?}");
        }
    }
}
