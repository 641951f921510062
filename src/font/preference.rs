//! Which families suit a script, a region or a generic name.

use std::collections::HashMap;
use std::sync::Arc;

use icu_properties::PropertyNamesLong;
use icu_properties::props::Script;

use super::catalog::{Entry, Family};
use super::han::Han;
use super::names::{key, same_name, split_style};

/// What a fallback font is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Emoji,
    Han {
        form: Han,
        serif: bool,
    },
    /// The Arabic script, in the hanging style in which Urdu is read.
    Nastaliq,
    Script(Script),
}

const EMOJI: &[&str] = &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla"];
const BROAD: &[&str] = &[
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

impl Need {
    /// The entries by family, best first. Equals keep their order.
    pub(super) fn ranked(self, entries: &[Arc<Entry>]) -> Arc<[Family]> {
        let (mut families, mut places) = (Vec::<Vec<_>>::new(), HashMap::new());
        for run in entries.chunk_by(|a, b| a.family() == b.family()) {
            let (stem, words) = split_style(run[0].family());
            let place = places.entry((key(stem), words.width.map(f32::to_bits))).or_insert_with(|| {
                families.push(Vec::new());
                families.len() - 1
            });
            families[*place].extend_from_slice(run);
        }
        let mut families: Vec<Family> = families.into_iter().map(Family::from).collect();
        families.sort_by_cached_key(|family| self.rank(family));
        families.into()
    }

    /// Whether a family is known to suit this need.
    pub(super) fn is_made_for(self, family: &Family) -> bool {
        self.place(split_style(family[0].family()).0).is_some()
    }

    pub(super) fn rank(self, family: &Family) -> (bool, usize) {
        let name = split_style(family[0].family()).0;
        let sans_first = || 100 + usize::from(is_serif(name)) + 2 * usize::from(name.contains("Mono"));
        // macOS keeps fonts for its own use under names that start with a dot.
        (name.starts_with('.'), self.place(name).unwrap_or_else(sans_first))
    }

    fn place(self, family: &str) -> Option<usize> {
        let place = |list: &[&str]| list.iter().position(|name| same_name(name, family));
        match self {
            Self::Emoji => place(EMOJI),
            Self::Han { form, serif } => {
                let (endings, known) = form.families();
                let ending = endings.iter().position(|ending| family.rsplit(' ').next() == Some(ending));
                let usual = ["Noto", "Source Han", "PingFang"].iter().any(|maker| family.starts_with(maker));
                let unlike =
                    usize::from(is_serif(family) != serif) + 2 * usize::from(family.contains("Mono"));
                ending
                    .map(|ending| if usual { 0 } else { 40 } + unlike * 4 + ending)
                    .or(place(known).map(|place| 20 + place))
            }
            Self::Nastaliq => {
                let hangs = ["nastaliq", "nastaleeq", "urdutypesetting"]
                    .iter()
                    .any(|word| key(family).contains(word));
                hangs.then_some(0).or_else(|| Some(Self::Script(Script::Arabic).place(family)? + 1))
            }
            Self::Script(script) => {
                let own = same_name(family, &format!("Noto Sans {}", script_name(script))).then_some(0);
                own.or(place(BROAD).map(|place| place + 1))
            }
        }
    }
}

pub(super) fn script_name(script: Script) -> &'static str {
    PropertyNamesLong::<Script>::new().get(script).unwrap_or_default()
}

pub(super) fn is_serif(family: &str) -> bool {
    !family.contains("Sans")
        && ["Serif", "Song", "Ming", "Mincho", "Times", "Georgia"].iter().any(|word| family.contains(word))
}

/// The families that a CSS generic name stands for, best first.
pub(super) fn generic(name: &str) -> Option<&'static [&'static str]> {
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
        "emoji" => Some(EMOJI),
        _ => None,
    }
}
