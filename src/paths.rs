//! Paths that people give which lead to no file as they stand: other spellings of accents, and URLs.

use std::io;
use std::path::{Path, PathBuf};

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};

use crate::error::{Error, Missing};

/// Finds the spelling of a missing `path` that `exists`, with each step's accents composed or decomposed.
///
/// A Mac decomposes the accents in file names, and a keyboard does not. Other systems take the two spellings for
/// different names. The result is `None` if `path` exists as it is, or in no spelling.
pub(crate) fn respelt(path: &Path, exists: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    if path.as_os_str().is_ascii() || exists(path) {
        return None;
    }
    let mut found = PathBuf::new();
    for step in path {
        if step.is_ascii() {
            found.push(step);
            continue;
        }
        let text = step.to_string_lossy();
        let composed = ComposingNormalizerBorrowed::new_nfc().normalize(&text);
        let decomposed = DecomposingNormalizerBorrowed::new_nfd().normalize(&text);
        let spellings = [found.join(step), found.join(&*composed), found.join(&*decomposed)];
        found = spellings.into_iter().find(|spelling| exists(spelling))?;
    }
    Some(found)
}

/// Says whether `text` is a `data:` URL, or a URL with a host.
pub(crate) fn is_url(text: &str) -> bool {
    let Some((scheme, rest)) = text.trim_start().split_once(':') else { return false };
    if scheme.eq_ignore_ascii_case("data") {
        return rest.contains(',');
    }
    // A single letter is a Windows drive.
    scheme.len() > 1 && scheme.chars().all(|c| c.is_ascii_alphanumeric()) && rest.starts_with("//")
}

/// Makes the error for a path that cannot be read, with advice if the path is really a URL.
pub(crate) fn unreadable(path: &Path, cause: io::Error) -> Error {
    // The scene's folder has been put before whatever was written, so the URL may start after any separator.
    let text = path.to_string_lossy();
    let tails = text.match_indices(std::path::is_separator).map(|(at, _)| &text[at + 1..]);
    let Some(url) = [&*text].into_iter().chain(tails).find(|tail| is_url(tail)) else {
        let is_absent = cause.kind() == io::ErrorKind::NotFound;
        let error = Error::io("read", path, cause);
        return if is_absent { error.lacking(Missing::File(path.to_owned())) } else { error };
    };
    if url.contains("://") {
        Error::io(
            "read",
            Path::new(url),
            "it is a URL, and nothing is fetched. Download it, and give its path",
        )
    } else {
        let advice = "only a picture can be given so. Save it as a file, and give its path";
        Error::io("read", Path::new("a data: URL"), advice)
    }
}
