//! Reading only the files that a renderer may, and writing files whole or not at all.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;
use std::time::SystemTime;

use encoding_rs::Encoding;

use crate::cache::lock;
use crate::error::{Error, ErrorKind, Result, shown};
use crate::limits::{Limit, Limits};

/// Which files a scene may name.
#[derive(Clone, Debug, Default)]
pub(crate) enum Policy {
    #[default]
    Anywhere,
    Within(PathBuf),
    Nowhere,
}

/// The way to every file that a scene names. It applies a policy, and notes what was read.
#[derive(Debug, Default)]
pub(crate) struct Access {
    policy: Policy,
    inputs: Mutex<Vec<Stamp>>,
}

/// One version of one file. Caches use it as a key, so that they notice when the file is replaced.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub path: PathBuf,
    bytes: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    pub fn of(path: &Path) -> Result<Self> {
        let metadata = fs::metadata(path).map_err(|cause| Error::io("read", path, cause))?;
        if !metadata.is_file() {
            return Err(Error::io("read", path, "it is not a file"));
        }
        Ok(Self { path: path.to_owned(), bytes: metadata.len(), modified: metadata.modified().ok() })
    }

    pub fn read(&self, limits: &Limits) -> Result<Vec<u8>> {
        read(&self.path, limits.file_bytes)
    }
}

impl Access {
    /// For one render.
    pub fn recording(policy: &Policy) -> Self {
        Self { policy: policy.clone(), inputs: Mutex::default() }
    }

    /// Every file stamped so far, once each.
    pub fn inputs(&self) -> Vec<Stamp> {
        let mut inputs = lock(&self.inputs);
        inputs.sort_by(|a, b| a.path.cmp(&b.path));
        inputs.dedup();
        inputs.clone()
    }

    pub fn allow(&self, path: &Path) -> Result<()> {
        let refusal = match &self.policy {
            Policy::Anywhere => return Ok(()),
            Policy::Nowhere => "this renderer reads no files".to_owned(),
            Policy::Within(folder) if is_within(path, folder) => return Ok(()),
            Policy::Within(folder) => format!("it is outside {}", shown(folder)),
        };
        Err(Error::new(ErrorKind::Denied, format!("may not read {}: {refusal}", shown(path))))
    }

    pub fn stamp(&self, path: &Path) -> Result<Stamp> {
        self.allow(path)?;
        Stamp::of(path).inspect(|stamp| lock(&self.inputs).push(stamp.clone()))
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
    let failed = |cause| Error::io("read", path, cause);
    let too_large = || format!("the size of {}", shown(path));
    let file = File::open(path).map_err(failed)?;
    let stated = file.metadata().map_err(failed)?.len();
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

/// Writes beside `path` and renames, so that a failure leaves the old file as it was.
pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // A device or a pipe must not be replaced.
            return fs::write(path, bytes);
        }
        let target = if existing.is_some() { path.canonicalize()? } else { std::path::absolute(path)? };
        let folder = target.parent().unwrap_or(&target);
        fs::create_dir_all(folder)?;
        let mut partial = tempfile::Builder::new()
            .prefix(".glyphshade-")
            .suffix(".partial")
            .make_in(folder, |name| File::create_new(name))?;
        if let Some(metadata) = existing {
            partial.as_file().set_permissions(metadata.permissions())?;
        }
        partial.as_file_mut().write_all(bytes)?;
        partial.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| Error::io("write", path, cause))
}
