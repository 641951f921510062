//! Finding faces, falling back between them, and getting glyphs out of them. Only this module names
//! ab_glyph and fontdb.

mod advice;
mod bitmap;
mod catalog;
mod characters;
mod colr;
mod coverage;
mod details;
mod face;
mod fallback;
mod findings;
mod formats;
mod han;
mod library;
mod listing;
mod look_alikes;
mod lookup;
mod matching;
mod names;
mod outlines;
mod preference;
mod request;
mod selector;
mod sources;
mod stack;
mod typography;
mod vertical;
mod visual_weight;

pub(crate) use characters::{is_emoji, is_invisible, is_pictograph, spelt_out};
pub(crate) use coverage::InText;
pub(crate) use face::Face;
pub(crate) use han::Han;
pub(crate) use library::{Library, font_files_at};
pub use listing::FontFamily;
pub(crate) use preference::Need;
pub(crate) use request::{FontName, Request, font_file, listed_fonts};
pub(crate) use selector::{Selected, Selector};
pub(crate) use sources::Fonts;
pub(crate) use stack::Stack;
