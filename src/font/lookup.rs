//! Finds the face that a font's name stands for.
//!
//! A name is tried as each of these in turn:
//!
//! 1. a family, such as "Roboto";
//! 2. one face or one instance of a variable font, such as "Roboto Bold" or "Roboto-Bold";
//! 3. a legacy family of at most four styles, such as "Roboto Black";
//! 4. a family and style words that no font joins in that way itself.

use std::sync::Arc;

use super::catalog::FaceEntry;
use super::details::{AxisSettings, BOLD, NORMAL_WIDTH, REGULAR, Slant, WEIGHT, WIDTH};
use super::library::Library;
use super::matching::{FamilyMember, FontStyle};
use super::names::{StyleWords, same_name, split_style, starts_with_name};

/// The faces from one source, such as the scene's own fonts or the system's.
type FacePool = [Arc<FaceEntry>];

/// The face that a name stands for.
pub(super) struct FaceChoice {
    /// The name by which the face will be reported.
    pub family: String,
    /// The face's files, of which there is at least one. Web fonts split one face into files by character.
    pub parts: Vec<FamilyMember>,
    pub variations: AxisSettings,
}

/// Looks for names, at the weight and the slant that a layer asks for.
pub(super) struct NameLookup<'a> {
    pub library: &'a Library,
    pub weight: Option<f32>,
    pub italic: bool,
}

impl NameLookup<'_> {
    /// Looks for `name` in each of the `pools` in turn. A name that a font gives itself, in any pool, wins
    /// over one that is pieced together from style words.
    pub fn find<'p, Pools>(&self, name: &str, pools: impl Fn() -> Pools) -> Option<FaceChoice>
    where
        Pools: Iterator<Item = &'p FacePool>,
    {
        let stated = |pool| {
            self.family(name, pool)
                .or_else(|| self.face(name, pool))
                .or_else(|| self.legacy_family(name, pool))
        };
        pools().find_map(stated).or_else(|| pools().find_map(|pool| self.implied(name, pool)))
    }

    /// Looks for a family of this `name`. It includes the families that add a weight or a slant to that name,
    /// as "Poppins SemiBold" does to "Poppins".
    pub fn family(&self, name: &str, pool: &FacePool) -> Option<FaceChoice> {
        let has_name = |entry: &FaceEntry| entry.families.iter().any(|family| same_name(family, name));
        let first = pool.iter().find(|entry| has_name(entry))?;
        let (stem, words) = split_style(first.family());
        let name_has_style = words.weight.is_some() || words.italic;
        let adds_style = |entry: &FaceEntry| {
            starts_with_name(entry.family(), first.family())
                && words_after_stem(entry, stem).is_some_and(|added| {
                    added.width == words.width && (added.weight.is_some() || added.italic)
                })
        };
        let entries = pool.iter().filter(|entry| has_name(entry) || (!name_has_style && adds_style(entry)));
        // Most text is a title, so the default font is bold unless a weight is asked for.
        let default_weight = if first.is_bundled("Inter") { BOLD } else { REGULAR };
        let wanted = FontStyle {
            width: words.width.unwrap_or(NORMAL_WIDTH),
            italic: self.italic,
            weight: self.weight.unwrap_or(default_weight),
        };
        self.nearest(first.family(), self.library.members(entries), wanted)
    }

    /// Looks for one face, by its full name, its PostScript name or the name of one of its instances.
    fn face(&self, name: &str, pool: &FacePool) -> Option<FaceChoice> {
        let variations_for_name = |entry: &FaceEntry| {
            let names = &self.library.other_names(entry).faces;
            let (_, variations) = names.iter().find(|(full_name, _)| same_name(full_name, name))?;
            Some(variations.clone())
        };
        let named: Vec<_> = pool.iter().filter(|entry| variations_for_name(entry).is_some()).collect();
        let mut choice = self.most_regular(&named)?;
        choice.variations = variations_for_name(&choice.parts[0].entry)?;
        Some(self.restyled(choice, pool))
    }

    fn legacy_family(&self, name: &str, pool: &FacePool) -> Option<FaceChoice> {
        let has_name = |entry: &FaceEntry| {
            self.library.other_names(entry).legacy_families.iter().any(|family| same_name(family, name))
        };
        let named: Vec<_> = pool.iter().filter(|entry| has_name(entry)).collect();
        Some(self.restyled(self.most_regular(&named)?, pool))
    }

    /// Reads `name` as a family and style words. So "Outfit Bold" finds a face that calls itself "Outfit Thin
    /// Bold".
    fn implied(&self, name: &str, pool: &FacePool) -> Option<FaceChoice> {
        let (stem, words) = split_style(name);
        let members =
            self.library.members(pool.iter().filter(|entry| words_after_stem(entry, stem).is_some()));
        let named = FontStyle {
            width: words.width.unwrap_or(NORMAL_WIDTH),
            italic: words.italic,
            weight: words.weight.unwrap_or(REGULAR),
        };
        let wanted = FontStyle {
            width: named.width,
            italic: self.italic || named.italic,
            weight: self.weight.unwrap_or(named.weight),
        };
        // The name counts only if some face really has its style, or the style that the layer changes that
        // to.
        let can_take = |member: &FamilyMember, style: FontStyle| {
            let own = self.library.style_of(member, style);
            own.width == style.width && own.weight == style.weight && (own.italic || !named.italic)
        };
        if !members.iter().any(|member| can_take(member, named) || can_take(member, wanted)) {
            return None;
        }
        // "Arial" must not find a lone "Arial Black", even if that claims to be regular.
        let is_heavier_namesake = |member: &FamilyMember| {
            let named_weight = self.library.details(&member.entry).named_weight;
            member.weight == members[0].weight && named_weight.is_some_and(|weight| weight > member.weight)
        };
        if members.iter().all(is_heavier_namesake) {
            return None;
        }
        let family = split_style(members[0].entry.family()).0.to_owned();
        self.nearest(&family, members, wanted)
    }

    /// Returns the face among `entries` that is nearest to regular, with its axes at their defaults.
    pub fn most_regular(&self, entries: &[&Arc<FaceEntry>]) -> Option<FaceChoice> {
        let regular = FontStyle { width: NORMAL_WIDTH, italic: false, weight: REGULAR };
        let parts = self.library.nearest(self.library.members(entries.iter().copied()), regular);
        Some(FaceChoice { family: parts.first()?.entry.family().into(), parts, variations: Vec::new() })
    }

    /// Applies the layer's weight and slant to a face that was named outright. That may replace the face by
    /// one of its siblings in `pool`. If the layer asks for neither, the face is used as it is.
    pub fn restyled(&self, mut choice: FaceChoice, pool: &FacePool) -> FaceChoice {
        if self.weight.is_none() && !self.italic {
            return choice;
        }
        let named = &choice.parts[0];
        let details = self.library.details(&named.entry);
        let (stem, words) = split_style(named.entry.family());
        let is_sibling =
            |other: &FaceEntry| words_after_stem(other, stem).is_some_and(|own| own.width == words.width);
        let mut siblings = self.library.members(pool.iter().filter(|other| is_sibling(other)));
        let own_weight =
            siblings.iter().find(|sibling| sibling.entry.id == named.entry.id).unwrap_or(named).weight;

        // An "Outline" that has a plain face of the same weight beside it is a design of its own, and is
        // kept.
        let has_same_variant =
            |other: &FamilyMember| self.library.details(&other.entry).variant == details.variant;
        if siblings.iter().any(|other| other.weight == own_weight && !has_same_variant(other)) {
            siblings.retain(has_same_variant);
        }
        let axis_value =
            |tag| choice.variations.iter().find(|(axis, _)| *axis == tag).map(|&(_, value)| value);
        let wanted = FontStyle {
            width: axis_value(WIDTH).unwrap_or(details.width),
            italic: self.italic || details.slant != Slant::Upright,
            weight: self.weight.or(axis_value(WEIGHT)).unwrap_or(own_weight),
        };
        if !siblings.is_empty() {
            choice.parts = self.library.nearest(siblings, wanted);
        }
        if let Some(weight) = self.weight {
            choice.variations.push((WEIGHT, weight));
        }
        choice
    }

    /// Chooses the face among `members` that is nearest to `wanted`, and sets its axes to that style.
    fn nearest(&self, family: &str, members: Vec<FamilyMember>, wanted: FontStyle) -> Option<FaceChoice> {
        let parts = self.library.nearest(members, wanted);
        let details = self.library.details(&parts.first()?.entry);
        let has_other_scale = |tag| details.axis(tag).is_some() && details.style_axis(tag).is_none();
        let mut variations = vec![(WIDTH, wanted.width), (WEIGHT, wanted.weight)];
        variations.retain(|&(tag, _)| !has_other_scale(tag));
        Some(FaceChoice { family: family.into(), parts, variations })
    }
}

/// If one of a face's family names is `stem` and then nothing but style words, returns what those words say.
fn words_after_stem(entry: &FaceEntry, stem: &str) -> Option<StyleWords> {
    // The first test is a quick one, which spares most names from being cut into words.
    for family in entry.families.iter().filter(|family| starts_with_name(family, stem)) {
        let (own_stem, words) = split_style(family);
        if same_name(own_stem, stem) {
            return Some(words);
        }
    }
    None
}
