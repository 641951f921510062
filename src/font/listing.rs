//! Lists the families that a scene can use, for people who want to choose one.

use std::collections::BTreeMap;
use std::path::PathBuf;

use icu_segmenter::GraphemeClusterSegmenter;

use super::catalog::FaceEntry;
use super::characters::is_emoji;
use super::coverage::InText;
use super::details::{FaceDetails, Slant, WEIGHT};
use super::sources::Fonts;
use crate::error::printable;

/// A family that a layer's `font` can name.
#[derive(Clone, Debug, PartialEq)]
pub struct FontFamily {
    names: Vec<String>,
    weights: Vec<u16>,
    italic: bool,
    file: Option<PathBuf>,
}

impl FontFamily {
    /// Returns the family's names in every language, with the English one first.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// Returns the weights that the family has, in rising order. A variable font gives each hundred in its
    /// range.
    pub fn weights(&self) -> &[u16] {
        &self.weights
    }

    /// Returns whether the family has an italic face of its own.
    pub fn has_italic(&self) -> bool {
        self.italic
    }

    /// Returns one of the family's files, unless the family is built in or was given as bytes.
    pub fn file(&self) -> Option<&std::path::Path> {
        self.file.as_deref()
    }

    /// Starts the family of `entry`, with no styles yet.
    fn named_after(entry: &FaceEntry) -> Self {
        let mut names: Vec<_> = entry.families.iter().map(|name| printable(name)).collect();
        names.dedup();
        Self { names, weights: Vec::new(), italic: false, file: entry.origin.file().map(PathBuf::from) }
    }

    /// Adds the slant and the weights of one face.
    fn add_style(&mut self, face: &FaceDetails) {
        self.italic |= face.slant != Slant::Upright;
        match face.style_axis(WEIGHT) {
            Some(axis) => {
                let hundreds = (100..=900).step_by(100);
                self.weights
                    .extend(hundreds.filter(|&weight| (axis.min..=axis.max).contains(&weight.into())));
            }
            None => self.weights.push(face.weight as u16),
        }
        self.weights.sort_unstable();
        self.weights.dedup();
    }
}

impl Fonts<'_> {
    /// Lists the families that draw every character of `text`, in the order of their names.
    pub fn families(&self, text: &str) -> Vec<FontFamily> {
        let text = &text.replace(char::is_control, "");
        let breaks: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
        let clusters: Vec<_> =
            breaks.windows(2).map(|pair| InText { text, bytes: pair[0]..pair[1] }).collect();
        let mut faces_by_name: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for entry in self.pools().flatten() {
            faces_by_name.entry(entry.family().to_lowercase()).or_default().push(&**entry);
        }
        for entry in &self.library.display_fonts {
            faces_by_name.entry(entry.family().to_lowercase()).or_insert_with(|| vec![&**entry]);
        }

        let mut families = Vec::new();
        for faces in faces_by_name.values() {
            let covering: Vec<_> =
                faces.iter().filter(|face| self.style_covers(face, faces, &clusters)).collect();
            let Some(first) = covering.first() else { continue };
            let mut family = FontFamily::named_after(first);
            for face in covering {
                family.add_style(self.library.details(face));
            }
            families.push(family);
        }
        families
    }

    /// Returns whether `face` draws all of `clusters`, alone or with the other files of its style in its
    /// `family`.
    fn style_covers(&self, face: &FaceEntry, family: &[&FaceEntry], clusters: &[InText<'_>]) -> bool {
        if clusters.is_empty() {
            return true;
        }
        if self.library.details(face).is_last_resort {
            return false;
        }
        let style_of = |entry: &FaceEntry| {
            let details = self.library.details(entry);
            (details.weight, details.width, details.slant)
        };
        let files: Vec<_> =
            family.iter().copied().filter(|other| style_of(other) == style_of(face)).collect();
        let maps = |file: &FaceEntry, cluster: &InText<'_>| self.library.maps(file, cluster.as_str());
        let is_mapped = |cluster: &InText<'_>| files.iter().any(|file| maps(file, cluster));
        let is_drawn = |cluster: &InText<'_>| {
            files.iter().any(|file| maps(file, cluster) && self.draws_whole(file, cluster))
        };
        // The character maps are checked first, so that only a font which claims the whole text is loaded.
        clusters.iter().all(is_mapped) && clusters.iter().all(is_drawn)
    }

    /// Returns whether a face draws `cluster`. An emoji counts only if it is drawn as one picture.
    fn draws_whole(&self, entry: &FaceEntry, cluster: &InText<'_>) -> bool {
        let Ok(face) = self.library.default_face(entry, self.limits) else { return false };
        if is_emoji(cluster.as_str()) {
            face.emoji_form(cluster).is_some_and(|form| form.is_whole)
        } else {
            face.draws(cluster)
        }
    }
}
