//! The error of a conversion, which comes either from the byte readers or from the rest of the crate.

use super::format::FormatError;
use crate::error::Error;

pub(super) type Result<T, E = ImportError> = std::result::Result<T, E>;

/// Lets `?` take both kinds of error. The crate's own [`Error`] has no conversion from a [`FormatError`], so
/// that the byte readers stay out of its interface.
pub(super) struct ImportError(pub Error);

impl From<Error> for ImportError {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<FormatError> for ImportError {
    fn from(error: FormatError) -> Self {
        Self(Error::invalid(error.to_string()))
    }
}
