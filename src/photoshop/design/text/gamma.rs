//! Tells whether a file's text was blended with a gamma. That is a setting of Photoshop itself, which files do not keep.
//! It came with CS6, and is on by default.

use crate::photoshop::format::{ColorMode, PsdFile};

const DEFAULT_GAMMA: f64 = 1.45;

/// Returns the gamma by which the file's text mixes with its ground, or `None` if it mixes as other layers do.
pub(super) fn text_gamma(file: &PsdFile<'_>) -> Option<f64> {
    let version = file.resources.program.as_deref()?.strip_prefix("Adobe Photoshop ")?;
    // After CS6 came CC, CC 2014 and so on, and then names with a year alone.
    let is_recent = ["CS6", "CC", "20"].iter().any(|start| version.starts_with(start));
    (is_recent && file.header.mode == ColorMode::Rgb).then_some(DEFAULT_GAMMA)
}
