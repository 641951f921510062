//! The error for bytes that cannot be read.

use std::fmt;

pub(super) type Result<T, E = FormatError> = std::result::Result<T, E>;

/// Says why a file cannot be read: it is cut short, damaged, or of a kind that is not supported.
#[derive(Debug)]
pub struct FormatError(String);

impl FormatError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self(message.into())
    }

    /// Makes the error for a `part` of the file, such as "the header", that holds something impossible.
    pub fn damaged(part: &str, cause: &str) -> Self {
        Self(format!("the file is damaged in {part}: {cause}"))
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FormatError {}
