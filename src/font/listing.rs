//! Telling users which fonts they have.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::catalog::Origin;
use super::details::{Slant, WEIGHT};
use super::sources::Fonts;

/// A family that a layer's `font` can name.
#[derive(Clone, Debug, PartialEq)]
pub struct FontFamily {
    names: Vec<String>,
    weights: Vec<u16>,
    italic: bool,
    file: Option<PathBuf>,
}

impl FontFamily {
    /// Its names in every language, English first.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The weights that it has. A variable font gives each hundred in its range.
    pub fn weights(&self) -> &[u16] {
        &self.weights
    }

    /// Whether it has an italic of its own.
    pub fn has_italic(&self) -> bool {
        self.italic
    }

    /// One of its files, unless it is built in or was given as bytes.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.file.as_deref()
    }
}

impl Fonts<'_> {
    /// The families that have every character of `text`, by name.
    pub fn families(&self, text: &str) -> Vec<FontFamily> {
        let text = text.replace(char::is_control, "");
        let mut families = BTreeMap::new();
        for entry in self.pools().flatten().filter(|entry| self.library.maps(entry, &text)) {
            let family = families.entry(entry.family().to_lowercase()).or_insert_with(|| {
                let mut names: Vec<_> =
                    entry.families.iter().map(|name| crate::error::printable(name)).collect();
                names.dedup();
                let file = if let Origin::File(path) | Origin::System(path, _) = &entry.origin {
                    Some(path.clone())
                } else {
                    None
                };
                FontFamily { names, weights: Vec::new(), italic: false, file }
            });
            let details = self.library.details(entry);
            family.italic |= details.slant != Slant::Upright;
            match details.style_axis(WEIGHT) {
                Some(axis) => family.weights.extend(
                    (100..=900).step_by(100).filter(|&w| (axis.least..=axis.most).contains(&w.into())),
                ),
                None => family.weights.push(details.weight as u16),
            }
            family.weights.sort_unstable();
            family.weights.dedup();
        }
        families.into_values().collect()
    }
}
