//! Finding faces, falling back between them, and getting glyphs out of them. Only this module names
//! ab_glyph and fontdb.

mod bitmap;
mod catalog;
mod characters;
mod colr;
mod details;
mod face;
mod fallback;
mod formats;
mod library;
mod listing;
mod lookup;
mod matching;
mod names;
mod preference;
mod request;
mod sources;
mod stack;
mod vertical;

pub(crate) use characters::{is_emoji, is_invisible};
pub(crate) use face::Face;
pub(crate) use library::Library;
pub use listing::FontFamily;
pub(crate) use preference::{Han, Need};
pub(crate) use request::{FontName, Request};
pub(crate) use sources::Fonts;
pub(crate) use stack::Stack;
