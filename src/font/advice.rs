//! Words the advice for a font that cannot be found, and for a character that no font has.

use icu_properties::props::Script;

use super::catalog::FaceEntry;
use super::look_alikes::look_alikes;
use super::names::{menu_name, name_key, same_name, split_style};
use super::preference::{Need, script_name};
use super::sources::Fonts;
use crate::error::{Error, ErrorKind, Missing, quoted};
use crate::sort::CompactSort;

/// Whether this is the npm package, which reads no installed fonts.
const HOSTED: bool = cfg!(glyphshade_hosted);
/// A longer name is no real font's, so no more of it is compared or repeated.
const MAX_NAME_LENGTH: usize = 80;
/// A family is suggested if its name has at least this similarity to the unknown name, on a scale from 0 to
/// 1.
const MIN_SIMILARITY: f64 = 0.74;

impl Fonts<'_> {
    /// Makes the error for a name that matches no font.
    pub(super) fn unknown_font(&self, name: &str) -> Error {
        let look_alikes = look_alikes(name);
        let installed = look_alikes.iter().copied().find(|family| self.has_family(family));
        let near_names = self.near_names(name);
        let advice = if let Some(family) = installed {
            format!("{family} looks like it: name that, or set it in font_aliases")
        } else if !near_names.is_empty() {
            format!("The nearest names are {}", near_names.join(", "))
        } else if let Some(family) = look_alikes.first() {
            format!("{family} is a free font that looks like it, and is not here either")
        } else {
            "Inter, Anton and Kalam are built in".to_owned()
        };

        let in_menus = menu_name(name);
        let shows_menu_name = in_menus != name && name.len() <= MAX_NAME_LENGTH;
        let known_as = if shows_menu_name { format!(" ({in_menus})") } else { String::new() };
        let scope = if self.use_system { "" } else { " (system fonts are off)" };
        // The stand-in keeps the name's style words, such as Bold.
        let (stem, _) = split_style(&in_menus);
        let style_words = &in_menus[stem.len()..];
        let stand_in = installed.map(|family| format!("{family}{style_words}"));
        Error::new(ErrorKind::Font, format!("no font is named {}{known_as}{scope}. {advice}", quoted(name)))
            .lacking(Missing::Font { name: name.to_owned(), stand_in, others: Vec::new() })
    }

    /// Lists every name of every family that the scene can use. A name is repeated for each face that has it.
    fn family_names(&self) -> impl Iterator<Item = &str> {
        let entries = self.pools().flatten().chain(&self.library.display_fonts);
        entries.flat_map(|entry| &entry.families).map(String::as_str)
    }

    fn has_family(&self, name: &str) -> bool {
        self.family_names().any(|family| same_name(family, name))
    }

    /// Lists the few families that `name` may have been meant for, the likeliest first.
    fn near_names(&self, name: &str) -> Vec<&str> {
        const MAX_NAMES: usize = 5;
        let stem_key = name_key(split_style(name).0);
        let whole_key: String = name_key(name).chars().take(MAX_NAME_LENGTH).collect();
        let mut near = Vec::new();
        // macOS keeps fonts for its own use under names that start with a dot.
        for family in self.family_names().filter(|family| !family.starts_with('.')) {
            let similarity = similarity(&whole_key, &stem_key, &name_key(family));
            if similarity >= MIN_SIMILARITY {
                near.push((similarity, family));
            }
        }
        near.compact_sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        near.dedup();
        near.into_iter().take(MAX_NAMES).map(|(_, family)| family).collect()
    }

    /// Returns sentences that say how to get fonts for these `needs`.
    pub fn remedy(&self, needs: &[Need]) -> String {
        let mut sentences = Vec::from_iter(self.flawed_own_font());
        let mut absent = Vec::new();
        for &need in needs {
            let Some((family, package)) = recommended_font(need) else { continue };
            if let Some(present) =
                self.pools().flatten().find(|entry| self.is_recommended(entry, &family, need))
            {
                let family = present.family();
                add_to_short_list(
                    &mut sentences,
                    format!("{family} is here, but may be too old: a newer version may have it."),
                );
            } else if self.use_system && !HOSTED {
                add_to_short_list(&mut absent, format!("{family} ({package} on Debian and Ubuntu)"));
            } else {
                add_to_short_list(&mut absent, family);
            }
        }
        let fonts = if !absent.is_empty() {
            absent.join(" and ")
        } else if sentences.is_empty() {
            "a font that has it".to_owned()
        } else {
            "another font that has it".to_owned()
        };
        sentences.push(if HOSTED {
            format!("Add {fonts} to the fonts")
        } else if self.use_system {
            format!("Install {fonts}, or list such a font's file under \"fonts\"")
        } else {
            format!("System fonts are off: turn system_fonts on, or list under \"fonts\" the file of {fonts}")
        });
        sentences.join(" ")
    }

    /// Returns whether `entry` is the `family` that is recommended for `need`. For emoji, any colour emoji
    /// font is.
    fn is_recommended(&self, entry: &FaceEntry, family: &str, need: Need) -> bool {
        let has_name = same_name(entry.family(), family);
        if need == Need::Emoji {
            (has_name || entry.family().contains("Emoji")) && self.library.details(entry).is_colored
        } else {
            has_name
        }
    }

    /// Returns a sentence about the first of the scene's own fonts that can draw nothing. That font may have
    /// been meant for the missing characters.
    fn flawed_own_font(&self) -> Option<String> {
        self.own.iter().find_map(|entry| {
            let face = self.library.default_face(entry, self.limits).ok()?;
            Some(format!("{} cannot be used: {}.", face.described(), face.flaw()?))
        })
    }
}

/// Rates from 0 to 1 how likely it is that a `name` with this `stem` was meant for `family`. All three are
/// keys.
///
/// Slips of spelling rate well, and so do names that were cut short or run on. Sharing a word such as "Sans"
/// is not enough.
fn similarity(name: &str, stem: &str, family: &str) -> f64 {
    /// A shorter stem would be part of too many families.
    const MIN_STEM_LENGTH: usize = 4;
    let is_part = stem.len() >= MIN_STEM_LENGTH && (family.contains(stem) || name.starts_with(family));
    // A list of fonts that names one from another machine comes here for every row of a batch. Most families
    // can be ruled out by their length alone, which saves finding their edit distance.
    if !is_part && 3 * name.len().abs_diff(family.len()) > name.len() {
        return 0.0;
    }
    let spelling = strsim::normalized_damerau_levenshtein(name, family);
    // A part always passes, and its spelling only orders it among other parts.
    if is_part { spelling.max(MIN_SIMILARITY + spelling / 10.0) } else { spelling }
}

/// Adds `item` to a list for a message, unless the list has that item or is long enough already.
fn add_to_short_list(list: &mut Vec<String>, item: String) {
    const MAX_ITEMS: usize = 3;
    if list.len() < MAX_ITEMS && !list.contains(&item) {
        list.push(item);
    }
}

/// Returns a free family that meets `need`, and the name of that family's Debian package.
fn recommended_font(need: Need) -> Option<(String, &'static str)> {
    Some(match need {
        Need::Emoji => ("Noto Color Emoji".into(), "fonts-noto-color-emoji"),
        Need::Han { form, .. } => (format!("Noto Sans CJK {}", form.name_suffixes()[0]), "fonts-noto-cjk"),
        Need::Nastaliq => ("Noto Nastaliq Urdu".into(), "fonts-noto-core"),
        Need::Script(Script::Common | Script::Inherited | Script::Unknown) => return None,
        Need::Script(Script::Latin | Script::Greek | Script::Cyrillic) => {
            ("Noto Sans".into(), "fonts-noto-core")
        }
        Need::Script(Script::Tibetan) => ("Noto Serif Tibetan".into(), "fonts-noto-core"),
        Need::Script(script) => {
            (format!("Noto Sans {}", script_name(script).replace('_', " ")), "fonts-noto-core")
        }
    })
}
