//! Paths that people give which lead to no file as they stand.

use std::borrow::Cow;
use std::io;
use std::path::{Path, PathBuf};

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use crate::error::Error;
use crate::platform;

/// A Mac decomposes the accents in file names and a keyboard does not. Elsewhere the two are different names.
pub(crate) fn as_on_disk(path: &Path) -> Cow<'_, Path> {
    if path.as_os_str().is_ascii() || platform::exists(path) {
        return path.into();
    }
    let respelt = path.iter().try_fold(PathBuf::new(), |folder, name| {
        let text = name.to_string_lossy();
        let others = [
            ComposingNormalizerBorrowed::new_nfc().normalize(&text),
            DecomposingNormalizerBorrowed::new_nfd().normalize(&text),
        ];
        let mut spellings = [folder.join(name)].into_iter().chain(others.map(|name| folder.join(&*name)));
        spellings.find(|path| name.is_ascii() || platform::exists(path))
    });
    respelt.map_or(path.into(), Cow::Owned)
}

pub(crate) fn is_url(text: &str) -> bool {
    let Some((scheme, rest)) = text.trim_start().split_once(':') else { return false };
    match &*scheme.to_ascii_lowercase() {
        "data" => rest.contains(','),
        // A single letter is a Windows drive.
        scheme => {
            scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric()) && rest.starts_with("//")
        }
    }
}

pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Error {
    // The scene's folder has been put before it.
    let text = path.to_string_lossy();
    let tails = text.match_indices(std::path::is_separator).map(|(at, _)| &text[at + 1..]);
    match [&*text].into_iter().chain(tails).find(|tail| is_url(tail)) {
        Some(url) if url.contains("://") => Error::io(
            "read",
            Path::new(url),
            "it is a URL, and nothing is fetched. Download it, and give its path",
        ),
        Some(_) => Error::io("read", Path::new("a data: URL"), "save it as a file, and give its path"),
        None => Error::io("read", path, cause),
    }
}
