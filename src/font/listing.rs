//! Telling users which fonts they have.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use icu_segmenter::GraphemeClusterSegmenter;

use super::catalog::Entry;
use super::characters::is_emoji;
use super::coverage::InText;
use super::details::{Slant, WEIGHT};
use super::face::Settings;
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
        let mut by_family: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for entry in self.pools().flatten() {
            by_family.entry(entry.family().to_lowercase()).or_default().push(entry);
        }
        for entry in by_family.values().flat_map(|family| self.covering(family, &text)) {
            let family = families.entry(entry.family().to_lowercase()).or_insert_with(|| {
                let mut names: Vec<_> =
                    entry.families.iter().map(|name| crate::error::printable(name)).collect();
                names.dedup();
                let file = entry.origin.file().map(PathBuf::from);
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

    /// The faces of a family that draw all of `text`, alone or with the other files of their style.
    fn covering<'e>(&self, family: &[&'e Arc<Entry>], text: &str) -> Vec<&'e Arc<Entry>> {
        let breaks: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
        let clusters: Vec<_> =
            breaks.windows(2).map(|pair| InText { text, bytes: pair[0]..pair[1] }).collect();
        let draws = |entry: &Entry, cluster: &InText<'_>| {
            let face = self.library.face(entry, entry.family(), Settings::default(), self.limits);
            face.is_ok_and(|face| match is_emoji(cluster.as_str()) {
                true => face.emoji_form(cluster).is_some_and(|form| form.whole),
                false => face.draws(cluster),
            })
        };
        let style = |entry: &Entry| {
            let details = self.library.details(entry);
            (details.weight, details.width, details.slant)
        };
        let covers = |entry: &&Arc<Entry>| {
            let files = |cluster: &'_ InText<'_>| -> Vec<_> {
                let alike = family.iter().filter(|other| style(other) == style(entry));
                alike.filter(|other| self.library.maps(other, cluster.as_str())).collect()
            };
            // Only a font that claims the whole text is loaded.
            clusters
                .iter()
                .all(|cluster| !self.library.details(entry).last_resort && !files(cluster).is_empty())
                && clusters.iter().all(|cluster| files(cluster).iter().any(|file| draws(file, cluster)))
        };
        family.iter().copied().filter(covers).collect()
    }
}
