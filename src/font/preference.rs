//! Ranks families by how well they suit a script, a region or a generic name. Only their names are looked at,
//! so that no font has to be opened.

use std::collections::HashMap;
use std::sync::Arc;

use icu_properties::PropertyNamesLong;
use icu_properties::props::Script;

use super::catalog::{FaceEntry, Family};
use super::han::Han;
use super::names::{name_key, same_name, split_style};
use crate::sort::CompactSort;

/// What a fallback font is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Emoji,
    Han {
        form: Han,
        /// Whether the text's first font has serifs, which its fallback should match.
        serif: bool,
    },
    /// The Arabic script, in the hanging style in which Urdu is read.
    Nastaliq,
    Script(Script),
}

/// The usual colour emoji fonts, the best first.
const EMOJI_FAMILIES: &[&str] =
    &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla"];
/// Plain families that cover many scripts or symbols, the best first.
const BROAD_FAMILIES: &[&str] = &[
    "Noto Sans",
    "Segoe UI",
    "Nirmala UI",
    "Leelawadee UI",
    "Geeza Pro",
    "Kohinoor Devanagari",
    "Thonburi",
    "Arial",
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Noto Sans Math",
    "Segoe UI Symbol",
    "DejaVu Sans",
];

// A lower rank is a better one. These are the first ranks of each class of family, and leave room within a
// class.
const RANK_OF_KNOWN_HAN_FAMILY: usize = 20;
const RANK_OF_OTHER_REGIONAL_FAMILY: usize = 40;
const RANK_OF_UNKNOWN_FAMILY: usize = 100;

impl Need {
    /// Gathers `entries` into families, and puts the best for this need first. Equals keep their order.
    pub(super) fn ranked(self, entries: &[Arc<FaceEntry>]) -> Arc<[Family]> {
        let mut families: Vec<Vec<Arc<FaceEntry>>> = Vec::new();
        let mut index_by_name = HashMap::new();
        for faces in entries.chunk_by(|a, b| a.family() == b.family()) {
            // Names that differ only in weight or slant belong to one family. Another width makes another
            // family.
            let (stem, words) = split_style(faces[0].family());
            let name = (name_key(stem), words.width.map(f32::to_bits));
            let index = *index_by_name.entry(name).or_insert(families.len());
            if index == families.len() {
                families.push(Vec::new());
            }
            families[index].extend_from_slice(faces);
        }
        let mut families: Vec<Family> = families.into_iter().map(Family::from).collect();
        families.compact_sort_by_key(|family| self.rank(family));
        families.into()
    }

    /// Returns whether a family is known to suit this need.
    pub(super) fn is_made_for(self, family: &Family) -> bool {
        self.known_rank(split_style(family[0].family()).0).is_some()
    }

    /// Returns a key that sorts better families first.
    pub(super) fn rank(self, family: &Family) -> (bool, usize) {
        let name = split_style(family[0].family()).0;
        // macOS keeps fonts for its own use under names that start with a dot.
        let is_private = name.starts_with('.');
        let rank =
            self.known_rank(name).unwrap_or_else(|| RANK_OF_UNKNOWN_FAMILY + design_penalty(name, false));
        (is_private, rank)
    }

    /// Returns the rank of a family that is known to suit this need.
    fn known_rank(self, family: &str) -> Option<usize> {
        match self {
            Self::Emoji => position_in(EMOJI_FAMILIES, family),
            Self::Han { form, serif } => han_rank(family, form, serif),
            Self::Nastaliq => {
                let key = name_key(family);
                if ["nastaliq", "nastaleeq", "urdutypesetting"].iter().any(|word| key.contains(word)) {
                    return Some(0);
                }
                Some(1 + Self::Script(Script::Arabic).known_rank(family)?)
            }
            Self::Script(script) => {
                if same_name(family, &format!("Noto Sans {}", script_name(script))) {
                    return Some(0);
                }
                Some(1 + position_in(BROAD_FAMILIES, family)?)
            }
        }
    }
}

/// Ranks a family for one `form` of Han. The large families that come in every form are best, then the
/// well-known families of that form, and then any other whose name ends in the form's suffix.
fn han_rank(family: &str, form: Han, wants_serif: bool) -> Option<usize> {
    /// The design counts for more than the suffix, because no form has this many suffixes.
    const RANKS_PER_DESIGN: usize = 4;
    let last_word = family.rsplit(' ').next()?;
    let Some(suffix_rank) = form.name_suffixes().iter().position(|&suffix| suffix == last_word) else {
        return Some(RANK_OF_KNOWN_HAN_FAMILY + position_in(form.known_families(), family)?);
    };
    let is_pan_cjk = ["Noto", "Source Han", "PingFang"].iter().any(|start| family.starts_with(start));
    let class_rank = if is_pan_cjk { 0 } else { RANK_OF_OTHER_REGIONAL_FAMILY };
    Some(class_rank + RANKS_PER_DESIGN * design_penalty(family, wants_serif) + suffix_rank)
}

/// Returns 1 for a family that is wrong about serifs, 2 for a monospaced family, and 3 for one that is both.
fn design_penalty(family: &str, wants_serif: bool) -> usize {
    let for_serifs = if is_serif(family) == wants_serif { 0 } else { 1 };
    let for_spacing = if family.contains("Mono") { 2 } else { 0 };
    for_serifs + for_spacing
}

fn position_in(families: &[&str], family: &str) -> Option<usize> {
    families.iter().position(|known| same_name(known, family))
}

/// Returns Unicode's long name for a script, such as `Old_Italic`.
pub(super) fn script_name(script: Script) -> &'static str {
    PropertyNamesLong::<Script>::new().get(script).unwrap_or_default()
}

/// Guesses from its name whether a family has serifs. Song, Ming and Mincho are the serif styles of East
/// Asia.
pub(super) fn is_serif(family: &str) -> bool {
    !family.contains("Sans")
        && ["Serif", "Song", "Ming", "Mincho", "Times", "Georgia"].iter().any(|word| family.contains(word))
}

/// Returns the families that one of CSS's generic names stands for, the best first.
pub(super) fn generic_families(name: &str) -> Option<&'static [&'static str]> {
    match name.to_ascii_lowercase().as_str() {
        "sans-serif" | "sans" | "system-ui" | "ui-sans-serif" => Some(&["Inter"]),
        "cursive" => Some(&["Kalam"]),
        "fantasy" => Some(&["Anton"]),
        "serif" | "ui-serif" => {
            Some(&["Noto Serif", "Times New Roman", "Liberation Serif", "DejaVu Serif", "Georgia"])
        }
        "monospace" | "ui-monospace" => Some(&[
            "Noto Sans Mono",
            "Menlo",
            "Consolas",
            "DejaVu Sans Mono",
            "Liberation Mono",
            "Courier New",
        ]),
        "emoji" => Some(EMOJI_FAMILIES),
        _ => None,
    }
}
