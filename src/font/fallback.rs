//! Searches for the fonts that stand in where the listed fonts fail.
//!
//! A single character takes the first family that has it. The letters of one script should all be of one
//! design, though, so they share one *script fallback*: the family that draws the most of them.

use std::sync::Arc;

use super::catalog::{FaceEntry, Family};
use super::coverage::InText;
use super::details::{NORMAL_WIDTH, WEIGHT};
use super::face::Face;
use super::lookup::FaceChoice;
use super::matching::FontStyle;
use super::preference::Need;
use super::sources::{CompositeFace, Fonts};
use super::stack::FontStack;
use crate::cache::lock;

/// Where a candidate for a fallback comes from.
#[derive(Clone, Copy, PartialEq)]
enum CandidatePool {
    /// The scene loads the family, or the renderer was given it.
    Own,
    Bundled,
    System,
}

/// Which faces a search admits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FaceFilter {
    /// The face has no colour glyphs, and can be shaped in full.
    Plain,
    Colored,
    Any,
}

/// The family for all those letters of one script that the listed fonts lack.
pub(super) struct ScriptFallback {
    pub family: Family,
    /// One of the scene's own fonts that had most of the letters, and lost to a family that has more of them.
    pub displaced: Option<DisplacedFont>,
}

pub(super) struct DisplacedFont {
    pub family: String,
    pub missing_letters: Vec<String>,
}

/// A family that is being considered for a script.
struct ScriptCandidate {
    pool: CandidatePool,
    family: Family,
    /// How many of the script's letters the family draws.
    drawn_count: usize,
}

impl Fonts<'_> {
    /// Lists the families that may stand in, in the order in which they are tried: the scene's own, Inter,
    /// the system's, and last Anton and Kalam. The system is scanned only if the caller gets
    /// that far.
    fn candidates(&self, need: Need) -> impl Iterator<Item = (CandidatePool, Family)> {
        let each_of =
            |pool, families: Arc<[Family]>| (0..families.len()).map(move |i| (pool, families[i].clone()));
        let bundled = |entry: &Arc<FaceEntry>| (CandidatePool::Bundled, Family::from([entry.clone()]));
        let [inter, last_resorts @ ..] = &self.library.bundled;
        let system = self.use_system.then_some(need).into_iter();
        each_of(CandidatePool::Own, self.own_for(need))
            .chain([bundled(inter)])
            .chain(system.flat_map(move |need| each_of(CandidatePool::System, self.library.system_for(need))))
            .chain(last_resorts.iter().map(bundled))
    }

    /// Returns the scene's own families, with the best for `need` first.
    fn own_for(&self, need: Need) -> Arc<[Family]> {
        self.ranked.get_or_make(need, || Ok((need.ranked(&self.own), 1))).unwrap_or_default()
    }

    /// Returns whether a face of `family` passes `filter` and maps `cluster`. No face is loaded to find that
    /// out.
    fn may_draw(&self, family: &Family, cluster: &str, filter: FaceFilter) -> bool {
        family.iter().any(|entry| {
            let details = self.library.details(entry);
            let passes = match filter {
                FaceFilter::Plain => !details.is_colored && !details.is_graphite_only,
                FaceFilter::Colored => details.is_colored,
                FaceFilter::Any => true,
            };
            passes && !details.is_last_resort && self.library.maps(entry, cluster)
        })
    }

    fn fallback_style(&self, stack: &FontStack) -> FontStyle {
        FontStyle { width: NORMAL_WIDTH, italic: stack.italic, weight: self.fallback_weight(stack) }
    }

    /// Returns all the faces of `family` as one font, in which those nearest to the stack's style are tried
    /// first.
    pub(super) fn in_style(&self, family: &Family, stack: &FontStack) -> Arc<CompositeFace> {
        let wanted = self.fallback_style(stack);
        let make = || {
            let shortest_name = family.iter().map(|entry| entry.family()).min_by_key(|name| name.len());
            let choice = FaceChoice {
                family: shortest_name.unwrap_or_default().into(),
                parts: self.library.by_nearness(self.library.members(family.iter()), wanted),
                variations: vec![(WEIGHT, wanted.weight)],
            };
            Arc::new(CompositeFace { is_fallback: true, ..choice.into() })
        };
        lock(&stack.fallbacks).entry(family[0].id).or_insert_with(make).clone()
    }

    /// Returns the first face among the candidates for `need` that maps `cluster`, and passes `filter` and
    /// `test`.
    pub(super) fn fallback(
        &self,
        stack: &FontStack,
        cluster: &str,
        need: Need,
        filter: FaceFilter,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Arc<Face>> {
        for (_, family) in self.candidates(need) {
            if self.may_draw(&family, cluster, filter) {
                let font = self.in_style(&family, stack);
                if let Some(face) = self.faces(&font, cluster, &stack.request).find(|face| test(face)) {
                    return Some(face.clone());
                }
            }
        }
        None
    }

    /// Finds the first family that draws all of `letters`, or else the one that draws the most of them.
    pub(super) fn script_fallback(
        &self,
        stack: &FontStack,
        letters: &[InText<'_>],
        need: Need,
    ) -> Option<ScriptFallback> {
        let is_majority = |count: usize| 2 * count > letters.len();
        let mut best: Option<ScriptCandidate> = None;
        let mut own_with_majority = None;
        for (pool, family) in self.candidates(need) {
            // Once a font that is made for the script has most of the letters, only another such font may
            // replace it. One rare character must not give a whole title to a font that merely has
            // everything.
            let has_good_font = best.as_ref().is_some_and(|best| {
                best.pool == CandidatePool::System
                    && is_majority(best.drawn_count)
                    && need.is_made_for(&best.family)
            });
            if has_good_font && !need.is_made_for(&family) {
                break;
            }
            let count_to_beat = best.as_ref().map_or(0, |best| best.drawn_count);
            let Some(drawn_count) = self.count_drawn_above(count_to_beat, &family, stack, letters) else {
                continue;
            };
            if pool == CandidatePool::Own && is_majority(drawn_count) {
                own_with_majority = Some(family.clone());
            }
            best = Some(ScriptCandidate { pool, family, drawn_count });
            if drawn_count == letters.len() {
                break;
            }
        }

        let ScriptCandidate { pool, mut family, drawn_count } = best?;
        let mut displaced = None;
        if pool != CandidatePool::Own {
            displaced = own_with_majority.map(|own| self.displaced_font(&own, stack, letters));
        } else if drawn_count == letters.len() {
            family = self.own_with_nearest_weight(family, stack, letters, need);
        }
        Some(ScriptFallback { family, displaced })
    }

    fn displaced_font(&self, family: &Family, stack: &FontStack, letters: &[InText<'_>]) -> DisplacedFont {
        let font = self.in_style(family, stack);
        let missing = letters.iter().filter(|letter| !self.draws(&font, letter, stack));
        let missing_letters = missing.map(|letter| letter.as_str().to_owned()).collect();
        DisplacedFont { family: font.family.clone(), missing_letters }
    }

    /// Among the scene's own families that rank as well as `first` and draw all of `letters`, returns the one
    /// whose weight looks nearest to the stack's.
    fn own_with_nearest_weight(
        &self,
        first: Family,
        stack: &FontStack,
        letters: &[InText<'_>],
        need: Need,
    ) -> Family {
        let own = self.own_for(need);
        let draws_all =
            |family: &Family| self.count_drawn_above(letters.len() - 1, family, stack, letters).is_some();
        let equals = own.iter().filter(|family| need.rank(family) == need.rank(&first) && draws_all(family));
        let wanted = self.fallback_style(stack);
        let weight_gap = |family: &&Family| {
            let font = self.in_style(family, stack);
            let member = font.first_member();
            let weight = if self.library.details(&member.entry).axis(WEIGHT).is_some() {
                self.library.style_of(member, wanted).weight
            } else {
                self.library.visual_weight(member, self.limits)
            };
            (weight - wanted.weight).abs() as u32
        };
        equals.min_by_key(weight_gap).cloned().unwrap_or(first)
    }

    /// Counts the `letters` that a family draws, and returns the count if it is above `threshold`. The family
    /// is loaded only if its character maps promise that many.
    fn count_drawn_above(
        &self,
        threshold: usize,
        family: &Family,
        stack: &FontStack,
        letters: &[InText<'_>],
    ) -> Option<usize> {
        let mapped =
            || letters.iter().filter(|letter| self.may_draw(family, letter.as_str(), FaceFilter::Plain));
        if mapped().count() <= threshold {
            return None;
        }
        let font = self.in_style(family, stack);
        let count = mapped().filter(|letter| self.draws(&font, letter, stack)).count();
        (count > threshold).then_some(count)
    }

    /// Returns whether any part of `font` draws `cluster`.
    pub(super) fn draws(&self, font: &CompositeFace, cluster: &InText<'_>, stack: &FontStack) -> bool {
        self.faces(font, cluster.as_str(), &stack.request).any(|face| face.draws(cluster))
    }
}
