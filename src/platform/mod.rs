//! The data that the engine needs besides a scene's files: the built-in fonts and the word dictionaries.
//!
//! A native build holds that data. The npm package builds with `--cfg glyphshade_hosted`, and its modules ask
//! JavaScript for each piece when they first need it, so that a page downloads only what it uses.

#[cfg(glyphshade_hosted)]
pub mod hosted;
#[cfg(not(glyphshade_hosted))]
mod native;

#[cfg(glyphshade_hosted)]
pub(crate) use hosted::{built_in_font, line_segmenter, note_missing, word_segmenter};
#[cfg(not(glyphshade_hosted))]
pub(crate) use native::{built_in_font, line_segmenter, note_missing, word_segmenter};

use crate::error::{Error, Missing, Result};

/// This is true in the smaller of the npm package's two modules, which reads no WOFF2 fonts, no text but UTF-8,
/// and no pictures but PNG and JPEG. It also leaves out what starts with [`require_full_module`].
pub(crate) const IS_CORE_MODULE: bool = cfg!(all(glyphshade_hosted, not(feature = "svg")));

/// Fails in the core module, whereupon the package loads the full one and draws again. The compiler drops the code that
/// follows from the core module, which keeps that within its size.
#[inline(always)]
pub(crate) fn require_full_module(feature: &'static str) -> Result<()> {
    if IS_CORE_MODULE {
        return Err(Error::invalid("this needs the full module").lacking(Missing::Feature(feature)));
    }
    Ok(())
}

/// Drops the code that follows from the core module, where [`require_full_module`] has already refused its key.
#[inline(always)]
pub(crate) fn assume_full_module() {
    if IS_CORE_MODULE {
        unreachable!("the core module has refused this key");
    }
}

/// One of the fonts that come with the library.
#[derive(Clone, Copy)]
pub(crate) enum BuiltInFont {
    Inter,
    Anton,
    Kalam,
    AlfaSlabOne,
    Bangers,
    Cinzel,
    Shrikhand,
    TitanOne,
}

/// Gives a number that tells a forked child from its parent. WebAssembly has no processes, and traps if it is asked
/// for the id of one.
pub(crate) fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}
