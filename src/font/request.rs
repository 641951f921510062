//! What a layer asks of its fonts.

use std::path::PathBuf;

use harfrust::Tag;

#[derive(Clone, Default)]
pub(crate) struct Request {
    pub names: Vec<FontName>,
    pub weight: Option<f32>,
    pub italic: bool,
    /// Thickens or slants the letters, whatever faces the family has.
    pub faux_bold: bool,
    pub faux_italic: bool,
    pub variations: Vec<(Tag, f32)>,
    /// For the `opsz` axis, in pixels.
    pub optical_size: Option<f64>,
}

/// A font's name or file, or several with commas between them.
#[derive(Clone, Debug)]
pub(crate) struct FontName {
    pub text: String,
    /// Where it was written, which a file's path starts from.
    pub folder: PathBuf,
}
