//! What the engine takes from outside itself: files, the built-in fonts and the word dictionaries.
//!
//! The npm package builds with `--cfg glyphshade_hosted`. Its module then holds none of these, and asks
//! JavaScript for each.

#[cfg(glyphshade_hosted)]
pub mod hosted;
#[cfg(not(glyphshade_hosted))]
mod native;

#[cfg(glyphshade_hosted)]
pub(crate) use hosted::{
    built_in_font, entries, line_segmenter, metadata, note_missing, open, refusal, word_segmenter,
};
#[cfg(not(glyphshade_hosted))]
pub(crate) use native::{
    built_in_font, entries, line_segmenter, metadata, note_missing, open, refusal, word_segmenter,
};

use std::path::Path;
use std::time::SystemTime;

/// Whether this is the smaller of the npm package's modules, which reads no WOFF2 font, and of pictures
/// only PNG and JPEG.
pub(crate) const IS_CORE_MODULE: bool = cfg!(all(glyphshade_hosted, not(feature = "svg")));

#[derive(Clone, Copy)]
pub(crate) enum BuiltInFont {
    Inter,
    Anton,
    Kalam,
}

pub(crate) struct Metadata {
    pub is_file: bool,
    pub is_dir: bool,
    pub bytes: u64,
    pub modified: Option<SystemTime>,
}

pub(crate) fn exists(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub(crate) fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|metadata| metadata.is_file)
}

pub(crate) fn is_dir(path: &Path) -> bool {
    metadata(path).is_ok_and(|metadata| metadata.is_dir)
}

/// Tells a forked child from its parent. WebAssembly has no processes, and traps if it is asked for one.
pub(crate) fn process_id() -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { std::process::id() }
}
