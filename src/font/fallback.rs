//! The families that stand in where the listed fonts fail, and choosing one of them for a whole run.

use std::sync::Arc;

use super::catalog::Family;
use super::coverage::InText;
use super::details::{NORMAL_WIDTH, WEIGHT};
use super::face::Face;
use super::matching::FontStyle;
use super::preference::Need;
use super::sources::{CompositeFace, Fonts};
use super::stack::Stack;
use crate::cache::lock;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Own,
    Bundled,
    System,
}

/// Which faces a search admits.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// In one colour, and shaped in full.
    Plain,
    Colored,
    Any,
}

/// The family for all of a script's letters that the listed fonts lack.
pub(super) struct RunFont {
    pub family: Family,
    /// One of the scene's fonts that had most of them, with those that it lacks.
    pub displaced: Option<(String, Vec<String>)>,
}

impl Fonts<'_> {
    /// The scene's, Inter, the system's, and last the two display faces.
    fn candidates(&self, need: Need) -> impl Iterator<Item = (Source, Family)> {
        let system = std::iter::once_with(move || self.library.system_for(need)).take(self.use_system.into());
        let each =
            |source, families: Arc<[Family]>| (0..families.len()).map(move |i| (source, families[i].clone()));
        let bundled = |index: usize| (Source::Bundled, Family::from([self.library.bundled[index].clone()]));
        each(Source::Own, self.own_for(need))
            .chain((0..1).map(bundled))
            .chain(system.flat_map(move |families| each(Source::System, families)))
            .chain((1..self.library.bundled.len()).map(bundled))
    }

    fn own_for(&self, need: Need) -> Arc<[Family]> {
        self.ranked.get_or_make(need, || Ok((need.ranked(&self.own), 1))).unwrap_or_default()
    }

    fn may_draw(&self, family: &Family, cluster: &str, kind: Kind) -> bool {
        family.iter().any(|entry| {
            let details = self.library.details(entry);
            let suits = match kind {
                Kind::Plain => !details.colored && !details.graphite_only,
                Kind::Colored => details.colored,
                Kind::Any => true,
            };
            suits && !details.last_resort && self.library.maps(entry, cluster)
        })
    }

    /// All of a family's faces, nearest to the stack's style first.
    pub(super) fn in_style(&self, family: &Family, stack: &Stack) -> Arc<CompositeFace> {
        let weight = self.fallback_weight(stack);
        let make = || {
            let wanted = FontStyle { width: NORMAL_WIDTH, italic: stack.italic, weight };
            let parts = self.library.by_nearness(self.library.members(family.iter()), wanted);
            let name = family.iter().map(|entry| entry.family()).min_by_key(|name| name.len());
            let font = CompositeFace::new(name.unwrap_or_default().into(), parts, vec![(WEIGHT, weight)]);
            Arc::new(CompositeFace { is_fallback: true, ..font })
        };
        lock(&stack.fallbacks).entry(family[0].id).or_insert_with(make).clone()
    }

    /// The first face that no one listed, has `cluster` and passes `test`.
    pub(super) fn fallback(
        &self,
        stack: &Stack,
        cluster: &str,
        (need, kind): (Need, Kind),
        test: impl Fn(&Face) -> bool,
    ) -> Option<Arc<Face>> {
        let mut likely = self.candidates(need).filter(|(_, family)| self.may_draw(family, cluster, kind));
        likely.find_map(|(_, family)| {
            self.faces(&self.in_style(&family, stack), cluster, &stack.request)
                .find(|face| test(face))
                .cloned()
        })
    }

    /// The first family that draws all of `letters`, or else the one that draws most.
    pub(super) fn run_font(&self, stack: &Stack, letters: &[InText<'_>], need: Need) -> Option<RunFont> {
        let is_most = |count: usize| 2 * count > letters.len();
        let (mut best, mut most_own) = (None::<Offer>, None);
        for (source, family) in self.candidates(need) {
            // One rare character must not give a whole title to a font that merely has everything.
            let is_settled = best.as_ref().is_some_and(|best| {
                best.source == Source::System && is_most(best.count) && need.is_made_for(&best.family)
            });
            if is_settled && !need.is_made_for(&family) {
                break;
            }
            let Some(count) = self.count_over(best.as_ref().map_or(0, |b| b.count), &family, stack, letters)
            else {
                continue;
            };
            if source == Source::Own && is_most(count) {
                most_own = Some(family.clone());
            }
            best = Some(Offer { source, family, count });
            if count == letters.len() {
                break;
            }
        }
        let Offer { source, family, count } = best?;
        if source == Source::Own {
            let family =
                if count == letters.len() { self.likest_own(family, stack, letters, need) } else { family };
            return Some(RunFont { family, displaced: None });
        }
        let displaced = most_own.map(|own| {
            let font = self.in_style(&own, stack);
            let lacking = letters.iter().filter(|letter| !self.draws(&font, letter, stack));
            (font.family.clone(), lacking.map(|letter| letter.as_str().to_owned()).collect())
        });
        Some(RunFont { family, displaced })
    }

    /// Of the scene's families that are as good as `first`, the one whose weight looks nearest.
    fn likest_own(&self, first: Family, stack: &Stack, letters: &[InText<'_>], need: Need) -> Family {
        let own = self.own_for(need);
        let equals = own.iter().filter(|family| {
            need.rank(family) == need.rank(&first)
                && self.count_over(letters.len() - 1, family, stack, letters).is_some()
        });
        let wanted =
            FontStyle { width: NORMAL_WIDTH, italic: stack.italic, weight: self.fallback_weight(stack) };
        let gap = |family: &&Family| {
            let font = self.in_style(family, stack);
            let member = &font.parts[0].0;
            let weight = match self.library.details(&member.entry).axis(WEIGHT) {
                Some(_) => self.library.style_of(member, wanted).weight,
                None => self.library.visual_weight(member, self.limits),
            };
            (weight - wanted.weight).abs() as u32
        };
        equals.min_by_key(gap).cloned().unwrap_or(first)
    }

    /// How many of `letters` a family draws, if that is over `least`. Only then is it loaded.
    fn count_over(
        &self,
        least: usize,
        family: &Family,
        stack: &Stack,
        letters: &[InText<'_>],
    ) -> Option<usize> {
        let mapped = || letters.iter().filter(|letter| self.may_draw(family, letter.as_str(), Kind::Plain));
        let font = (mapped().count() > least).then(|| self.in_style(family, stack))?;
        Some(mapped().filter(|letter| self.draws(&font, letter, stack)).count())
            .filter(|&count| count > least)
    }

    pub(super) fn draws(&self, font: &CompositeFace, cluster: &InText<'_>, stack: &Stack) -> bool {
        self.faces(font, cluster.as_str(), &stack.request).any(|face| face.draws(cluster))
    }
}

/// A family, and how many of a run's letters it draws.
struct Offer {
    source: Source,
    family: Family,
    count: usize,
}
