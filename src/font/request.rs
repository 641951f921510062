//! What a layer or a span asks of its fonts, and the syntax of the key `font`.

use std::path::Path;

use harfrust::Tag;

use super::library::has_font_extension;
use crate::files::{File, PathContext};

/// The fonts that a layer or a span names, and the style that it wants them in.
#[derive(Clone, Default)]
pub(crate) struct Request {
    /// The fonts, in the order in which they are tried.
    pub names: Vec<FontName>,
    /// The weight on CSS's scale, if one is asked for. Otherwise each name decides its own.
    pub weight: Option<f32>,
    /// Whether a listed font that has nothing near that weight is worth a warning.
    pub warns_of_weight: bool,
    pub italic: bool,
    /// Whether the letters are thickened, even if the family has a bold face.
    pub faux_bold: bool,
    /// Whether the letters are slanted, even if the family has an italic face.
    pub faux_italic: bool,
    /// The values of variation axes, which win over those that the other fields imply.
    pub variations: Vec<(Tag, f32)>,
    /// The value for the `opsz` axis, in pixels.
    pub optical_size: Option<f64>,
}

/// The value of the key `weight`.
#[derive(Clone, Copy)]
pub(crate) struct AskedWeight {
    /// The weight is on CSS's scale, from 1 to 1000.
    pub weight: f32,
    /// Whether the user asked for it. A built-in style's weight only guides the choice among the user's fonts.
    pub is_by_user: bool,
}

/// One value of the key `font`.
#[derive(Clone, Debug, Default)]
pub(crate) struct FontName {
    /// A font's name or its file, or several of those with commas between them.
    pub text: String,
    /// Where the text was written, which a file's path starts from.
    pub context: PathContext,
    /// A font's bytes, if the scene gave them in place of any text.
    pub file: Option<File>,
    /// Whether a built-in style names the font.
    pub is_built_in: bool,
}

/// Splits a list of fonts at its commas, and takes the spaces and quotes from each name.
pub(crate) fn listed_fonts(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').map(unquoted)
}

/// Takes the spaces, and then the quotation marks, from both ends of a name.
pub(super) fn unquoted(name: &str) -> &str {
    name.trim().trim_matches(['"', '\''])
}

/// If `name` is a font's file and not its family, gives the file and any face number, as in `Han.ttc#1`.
pub(crate) fn font_file(name: &str) -> Option<(&str, Option<u32>)> {
    let (file, index) = match name.rsplit_once('#').map(|(file, number)| (file, number.parse())) {
        Some((file, Ok(index))) => (file, Some(index)),
        _ => (name, None),
    };
    (has_font_extension(Path::new(file)) || file.contains(['/', '\\'])).then_some((file, index))
}
