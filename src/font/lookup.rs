//! From a font's name to its faces.

use std::sync::Arc;

use super::catalog::Entry;
use super::details::{BOLD, NORMAL_WIDTH, REGULAR, Slant, Variations, WEIGHT, WIDTH};
use super::library::Library;
use super::matching::{FontStyle, Member};
use super::names::{StyleWords, same_name, split_style, starts_with_name};

type Pool = [Arc<Entry>];

/// The face that a name stands for.
pub(super) struct Choice {
    pub family: String,
    /// Never empty. Web fonts split one face into files by character.
    pub parts: Vec<Member>,
    pub variations: Variations,
}

/// Looks for names at the weight and slant that a layer asks for.
pub(super) struct Lookup<'a> {
    pub library: &'a Library,
    pub weight: Option<f32>,
    pub italic: bool,
}

impl Lookup<'_> {
    /// A name that a font gives itself wins in any pool over one that is pieced together from style words.
    pub fn find<'p, Pools>(&self, name: &str, pools: impl Fn() -> Pools) -> Option<Choice>
    where
        Pools: Iterator<Item = &'p Pool>,
    {
        let stated = |pool| {
            self.family(name, pool)
                .or_else(|| self.face(name, pool))
                .or_else(|| self.legacy_family(name, pool))
        };
        pools().find_map(stated).or_else(|| pools().find_map(|pool| self.implied(name, pool)))
    }

    /// The faces that have this family name, and those that add a weight to it, as "Poppins SemiBold" does.
    pub fn family(&self, name: &str, pool: &Pool) -> Option<Choice> {
        let is_named = |entry: &Entry| entry.families.iter().any(|family| same_name(family, name));
        let first = pool.iter().find(|entry| is_named(entry))?;
        let (stem, words) = split_style(first.family());
        let adds_weight = |entry: &Entry| {
            words.weight.is_none()
                && !words.italic
                && starts_with_name(entry.family(), first.family())
                && added_words(entry, stem).is_some_and(|added| {
                    added.width == words.width && (added.weight.is_some() || added.italic)
                })
        };
        let members = self.library.members(pool.iter().filter(|entry| is_named(entry) || adds_weight(entry)));
        // Titles are the job, so the default font is bold unless told otherwise.
        let weight = self.weight.unwrap_or(if first.is_bundled("Inter") { BOLD } else { REGULAR });
        let width = words.width.unwrap_or(NORMAL_WIDTH);
        self.nearest(first.family(), members, FontStyle { width, italic: self.italic, weight })
    }

    fn face(&self, name: &str, pool: &Pool) -> Option<Choice> {
        let variations = |entry: &Entry| {
            let names = &self.library.other_names(entry).faces;
            names.iter().find(|(full, _)| same_name(full, name)).map(|(_, variations)| variations.clone())
        };
        let named: Vec<_> = pool.iter().filter(|entry| variations(entry).is_some()).collect();
        let mut choice = self.plainest(&named)?;
        choice.variations = variations(&choice.parts[0].entry)?;
        Some(self.restyled(choice, pool))
    }

    fn legacy_family(&self, name: &str, pool: &Pool) -> Option<Choice> {
        let is_named = |entry: &&Arc<Entry>| {
            self.library.other_names(entry).legacy_families.iter().any(|family| same_name(family, name))
        };
        let choice = self.plainest(&pool.iter().filter(is_named).collect::<Vec<_>>())?;
        Some(self.restyled(choice, pool))
    }

    /// A family and style words that no face joins in this way: "Outfit Bold" for "Outfit Thin Bold".
    fn implied(&self, name: &str, pool: &Pool) -> Option<Choice> {
        let (stem, words) = split_style(name);
        let members = self.library.members(pool.iter().filter(|entry| added_words(entry, stem).is_some()));
        let named = FontStyle {
            width: words.width.unwrap_or(NORMAL_WIDTH),
            italic: words.italic,
            weight: words.weight.unwrap_or(REGULAR),
        };
        let wanted = FontStyle {
            italic: self.italic || named.italic,
            weight: self.weight.unwrap_or(named.weight),
            ..named
        };
        let has = |wanted: FontStyle, member: &Member| {
            let own = self.library.style_of(member, wanted);
            (own.width, own.weight) == (wanted.width, wanted.weight) && (own.italic || !named.italic)
        };
        // "Arial" must not find a lone "Arial Black", whatever weight that claims.
        let is_namesake = |member: &Member| {
            let named_weight = self.library.details(&member.entry).named_weight;
            member.weight == members[0].weight && named_weight.is_some_and(|weight| weight > member.weight)
        };
        let exists = members.iter().any(|member| has(named, member) || has(wanted, member));
        if !exists || members.iter().all(is_namesake) {
            return None;
        }
        let family = split_style(members[0].entry.family()).0.to_owned();
        self.nearest(&family, members, wanted)
    }

    /// The face of these that is nearest to regular, with its axes left alone.
    pub fn plainest(&self, entries: &[&Arc<Entry>]) -> Option<Choice> {
        let regular = FontStyle { width: NORMAL_WIDTH, italic: false, weight: REGULAR };
        let parts = self.library.nearest(self.library.members(entries.iter().copied()), regular);
        Some(Choice { family: parts.first()?.entry.family().into(), parts, variations: Vec::new() })
    }

    /// A face named outright is used as it is, unless a weight or slant asks for one of its siblings.
    pub fn restyled(&self, mut choice: Choice, pool: &Pool) -> Choice {
        if self.weight.is_none() && !self.italic {
            return choice;
        }
        let named = &choice.parts[0].entry;
        let face = self.library.details(named);
        let (stem, words) = split_style(named.family());
        let is_sibling =
            |other: &&Arc<Entry>| added_words(other, stem).is_some_and(|w| w.width == words.width);
        let mut siblings = self.library.members(pool.iter().filter(is_sibling));
        let own = siblings.iter().find(|sibling| sibling.entry.id == named.id).unwrap_or(&choice.parts[0]);
        let own_weight = own.weight;
        // An "Outline" that stands beside a plain face of its weight is a design of its own.
        let variant = |member: &Member| self.library.details(&member.entry).variant.clone();
        if siblings.iter().any(|other| other.weight == own_weight && variant(other) != face.variant) {
            siblings.retain(|other| variant(other) == face.variant);
        }
        let on_axis = |tag| choice.variations.iter().find(|(axis, _)| *axis == tag).map(|&(_, value)| value);
        let wanted = FontStyle {
            width: on_axis(WIDTH).unwrap_or(face.width),
            italic: self.italic || face.slant != Slant::Upright,
            weight: self.weight.or(on_axis(WEIGHT)).unwrap_or(own_weight),
        };
        if !siblings.is_empty() {
            choice.parts = self.library.nearest(siblings, wanted);
        }
        choice.variations.extend(self.weight.map(|weight| (WEIGHT, weight)));
        choice
    }

    fn nearest(&self, family: &str, members: Vec<Member>, wanted: FontStyle) -> Option<Choice> {
        let parts = self.library.nearest(members, wanted);
        let mut variations = vec![(WIDTH, wanted.width), (WEIGHT, wanted.weight)];
        let face = self.library.details(&parts.first()?.entry);
        variations.retain(|&(tag, _)| face.axis(tag).is_none() || face.style_axis(tag).is_some());
        Some(Choice { family: family.into(), parts, variations })
    }
}

/// The style words that follow `stem` in one of a face's family names, if nothing else does.
fn added_words(entry: &Entry, stem: &str) -> Option<StyleWords> {
    let candidates = entry.families.iter().filter(|family| starts_with_name(family, stem));
    candidates.map(|family| split_style(family)).find(|(own, _)| same_name(own, stem)).map(|(_, words)| words)
}
