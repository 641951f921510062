//! What to do about a font or a character that is not there.

use icu_properties::props::Script;

use super::face::Settings;
use super::look_alikes::look_alikes;
use super::names::{key, menu_name, same_name, split_style};
use super::preference::{Need, script_name};
use super::sources::Fonts;
use crate::error::{Error, ErrorKind, Missing, quoted};

/// The npm package reads no installed fonts, and has its own ways to be given one.
const HOSTED: bool = cfg!(glyphshade_hosted);

impl Fonts<'_> {
    /// The error for a name that matches nothing.
    pub(super) fn unknown(&self, name: &str) -> Error {
        let scope = if self.use_system { "" } else { " (system fonts are off)" };
        let (alike, near) = (look_alikes(name), self.near_names(name));
        let installed = alike.iter().copied().find(|alike| self.has_family(alike));
        let advice = match (installed, alike.first()) {
            (Some(alike), _) => format!("{alike} looks like it: name that, or set it in font_aliases"),
            _ if !near.is_empty() => format!("The nearest names are {}", near.join(", ")),
            (_, Some(alike)) => format!("{alike} is a free font that looks like it, and is not here either"),
            _ => "Inter, Anton and Kalam are built in".to_owned(),
        };
        let in_menus = menu_name(name);
        let known_as =
            if in_menus == name || name.len() > 80 { String::new() } else { format!(" ({in_menus})") };
        // The stand-in keeps the style words, such as Bold.
        let style = &in_menus[split_style(&in_menus).0.len()..];
        let stand_in = installed.map(|family| format!("{family}{style}"));
        Error::new(ErrorKind::Font, format!("no font is named {}{known_as}{scope}. {advice}", quoted(name)))
            .lacking(Missing::Font { name: name.to_owned(), stand_in })
    }

    fn has_family(&self, name: &str) -> bool {
        self.pools().flatten().flat_map(|entry| &entry.families).any(|family| same_name(family, name))
    }

    /// Slips of spelling, and names that were cut short or run on. Sharing a word such as "Sans" is not enough.
    fn near_names(&self, name: &str) -> Vec<&str> {
        const LEAST_LIKENESS: f64 = 0.74;
        const MOST_NAMES: usize = 5;
        let (stem, name) = (key(split_style(name).0), key(name));
        let name: String = name.chars().take(80).collect();
        let likeness = |family: &str| {
            let family = key(family);
            let is_part = stem.len() > 3 && (family.contains(&stem) || name.starts_with(&family));
            // A list that travels asks this for every row of a batch, and most names are ruled out by length.
            if !is_part && 3 * name.len().abs_diff(family.len()) > name.len() {
                return 0.0;
            }
            let spelling = strsim::normalized_damerau_levenshtein(&name, &family);
            if is_part { spelling.max(LEAST_LIKENESS + spelling / 10.0) } else { spelling }
        };
        let families =
            self.pools().flatten().flat_map(|entry| &entry.families).filter(|f| !f.starts_with('.'));
        let mut near: Vec<_> = families.map(|family| (likeness(family), family.as_str())).collect();
        near.retain(|&(likeness, _)| likeness >= LEAST_LIKENESS);
        near.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(b.1)));
        near.dedup();
        near.into_iter().take(MOST_NAMES).map(|(_, family)| family).collect()
    }

    /// How to come by fonts for these needs.
    pub fn remedy(&self, needs: &[Need]) -> String {
        const MOST_FONTS: usize = 3;
        let (mut absent, mut sentences) = (Vec::new(), self.unusable_own());
        for &need in needs {
            let Some((family, package)) = recommended(need) else { continue };
            let is_it =
                |name: &str| same_name(name, &family) || (need == Need::Emoji && name.contains("Emoji"));
            let is_usable = |entry| need != Need::Emoji || self.library.details(entry).colored;
            let (list, item) = match self.pools().flatten().find(|e| is_it(e.family()) && is_usable(e)) {
                Some(entry) => (
                    &mut sentences,
                    format!("{} is here, but may be too old: a newer version may have it.", entry.family()),
                ),
                None if self.use_system && !HOSTED => {
                    (&mut absent, format!("{family} ({package} on Debian and Ubuntu)"))
                }
                None => (&mut absent, family),
            };
            if !list.contains(&item) && list.len() < MOST_FONTS {
                list.push(item);
            }
        }
        let fonts = if absent.is_empty() {
            format!("{} font that has it", if sentences.is_empty() { "a" } else { "another" })
        } else {
            absent.join(" and ")
        };
        sentences.push(match self.use_system {
            _ if HOSTED => format!("Give the renderer {fonts} in its \"fonts\", or through \"loadFont\""),
            true => format!("Install {fonts}, or list such a font's file under \"fonts\""),
            false => format!(
                "System fonts are off: turn system_fonts on, or list under \"fonts\" the file of {fonts}"
            ),
        });
        sentences.join(" ")
    }

    /// One of the scene's fonts may have been meant for what is missing.
    fn unusable_own(&self) -> Vec<String> {
        let flawed = self.own.iter().find_map(|entry| {
            let face = self.library.face(entry, entry.family(), Settings::default(), self.limits).ok()?;
            Some(format!("{} cannot be used: {}.", face.described(), face.flaw()?))
        });
        Vec::from_iter(flawed)
    }
}

/// A free family, and its Debian package.
fn recommended(need: Need) -> Option<(String, &'static str)> {
    Some(match need {
        Need::Emoji => ("Noto Color Emoji".into(), "fonts-noto-color-emoji"),
        Need::Han { form, .. } => (format!("Noto Sans CJK {}", form.families().0[0]), "fonts-noto-cjk"),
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
