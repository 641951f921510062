//! Finding faces, falling back between them, and getting glyphs out of them. Only this module names
//! ab_glyph and fontdb.

mod bitmap;
mod catalog;
mod colr;
mod face;
mod fallback;
mod library;
mod listing;
mod preference;
mod select;

pub(crate) use face::Face;
pub(crate) use fallback::{is_emoji, is_invisible};
pub(crate) use library::Library;
pub use listing::FontFamily;
pub(crate) use preference::{Han, Need};
pub(crate) use select::{Fonts, Request, Stack};
