//! Telling users which fonts they have.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::catalog::Origin;
use super::fallback::covers;
use super::select::Fonts;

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
        for entry in self.pools().flatten().filter(|entry| covers(&text, |c| self.library.has(entry, c))) {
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
            family.italic |= entry.italic;
            match self.library.details(entry).weights {
                Some((lightest, heaviest)) => family
                    .weights
                    .extend((100..=900).step_by(100).filter(|&w| (lightest..=heaviest).contains(&w.into()))),
                None => family.weights.push(entry.weight as u16),
            }
            family.weights.sort_unstable();
            family.weights.dedup();
        }
        families.into_values().collect()
    }
}
