//! What a layer asks of its fonts.

use std::path::Path;

use harfrust::Tag;

use super::library::has_font_extension;
use crate::files::{File, PathContext};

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
#[derive(Clone, Debug, Default)]
pub(crate) struct FontName {
    pub text: String,
    /// Where the text was written, which a file's path starts from.
    pub context: PathContext,
    /// A font's bytes, which a scene gave in place of any text.
    pub file: Option<File>,
}

/// Splits a list of fonts at its commas, and takes the spaces and quotes from each name.
pub(crate) fn listed_fonts(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(unquoted)
}

pub(super) fn unquoted(name: &str) -> &str {
    name.trim().trim_matches(['"', '\''])
}

/// If `name` is a font's file and not its family, gives the file and any face number, as in `Han.ttc#1`.
pub(crate) fn font_file(name: &str) -> Option<(&str, Option<u32>)> {
    let numbered = name.rsplit_once('#').and_then(|(file, index)| Some((file, Some(index.parse().ok()?))));
    let (file, index) = numbered.unwrap_or((name, None));
    (has_font_extension(Path::new(file)) || file.contains(['/', '\\'])).then_some((file, index))
}
