//! Choosing the face for each cluster of one layer's text.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use icu_properties::props::Script;

use super::catalog::Family;
use super::characters::{is_pictograph, letter_script};
use super::coverage::{EmojiForm, InText};
use super::face::{Coverage, Face};
use super::fallback::Kind;
use super::findings::Findings;
use super::han::Han;
use super::preference::Need;
use super::sources::{CompositeFace, Fonts};
use super::stack::Stack;

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';

pub(crate) struct Selected {
    pub face: Arc<Face>,
    /// The layer names its font, which is no fallback.
    pub listed: bool,
}

pub(crate) struct Selector<'a> {
    fonts: &'a Fonts<'a>,
    /// All of the text, in stretches of one style.
    text: Vec<(&'a str, &'a Stack)>,
    /// The fallback for each script that has been met.
    runs: HashMap<(Need, Script), Option<Family>>,
    pub findings: Findings,
}

impl<'a> Selector<'a> {
    pub fn new(fonts: &'a Fonts<'a>, text: Vec<(&'a str, &'a Stack)>) -> Self {
        Self { fonts, text, runs: HashMap::new(), findings: Findings::default() }
    }

    pub fn select(&mut self, stack: &Stack, cluster: &InText<'_>, need: Need) -> Option<Selected> {
        let selected = match need {
            Need::Emoji => self.emoji(stack, cluster),
            _ => self.character(stack, cluster, need),
        };
        if !selected.as_ref().is_some_and(|selected| Arc::ptr_eq(&selected.face, stack.primary())) {
            self.note_passed_over(stack, cluster, selected.as_ref());
        }
        let selected = selected?;
        self.findings.drawn(stack, cluster.as_str(), &selected.face, selected.listed);
        Some(selected)
    }

    /// For a mark that should come from the same font as the letter `sample`.
    pub fn select_like(&mut self, stack: &Stack, mark: &str, sample: char, need: Need) -> Option<Selected> {
        let sample = sample.to_string();
        let (mark, sample) = (InText::alone(mark), InText::alone(&sample));
        let model = self.character(stack, &sample, need)?.face;
        let suits = |face: &Face| face.draws(&mark) && (face.family == model.family || face.draws(&sample));
        self.listed(stack, mark.as_str(), suits)
            .or_else(|| self.in_run(stack, mark.as_str(), (need, Script::Han), suits))
            .or_else(|| self.unlisted(stack, mark.as_str(), (need, Kind::Plain), suits))
    }

    /// The region of the first listed font that has one, and draws one of the text's Han characters.
    pub fn named_region(&self, stack: &Stack) -> Option<Han> {
        let draws_han =
            |font| self.letters(Script::Han).any(|(letter, _)| self.fonts.draws(font, &letter, stack));
        stack.listed.iter().find_map(|font| font.first_face()?.region.filter(|_| draws_han(font)))
    }

    fn letters(&self, script: Script) -> impl Iterator<Item = (InText<'a>, &'a Stack)> {
        let all = self.text.iter().flat_map(|&(text, stack)| {
            text.char_indices().map(move |(at, c)| (InText { text, bytes: at..at + c.len_utf8() }, stack))
        });
        all.filter(move |(letter, _)| letter_script(letter.as_str()) == Some(script))
    }

    fn character(&mut self, stack: &Stack, cluster: &InText<'_>, need: Need) -> Option<Selected> {
        let (own, draws) = (cluster.as_str(), |face: &Face| face.draws(cluster));
        let script = letter_script(own);
        // Latin fonts have π and Ω for mathematics, which are no start on Greek words.
        let is_greek = script == Some(Script::Greek) && self.run(stack, (need, Script::Greek)).is_some();
        let suits = |face: &Face| {
            draws(face) && !gives_way(face, own) && (!is_greek || face.glyph_for('α').is_some())
        };
        if let Some(selected) = self.listed(stack, own, suits) {
            return Some(selected);
        }
        // Punctuation follows the letters of its script.
        let scripts: &[Script] = match (&script, &need) {
            (Some(script), _) | (_, Need::Script(script)) => std::slice::from_ref(script),
            (_, Need::Nastaliq) => &[Script::Arabic],
            _ => &[Script::Han, Script::Hangul],
        };
        (scripts.iter().find_map(|&script| self.in_run(stack, own, (need, script), draws)))
            .or_else(|| self.unlisted(stack, own, (need, Kind::Plain), draws))
            .or_else(|| self.listed(stack, own, draws))
            .or_else(|| self.unlisted(stack, own, (need, Kind::Any), draws))
    }

    /// Whole and in colour if any font can, then in colour, then at all.
    fn emoji(&mut self, stack: &Stack, emoji: &InText<'_>) -> Option<Selected> {
        let (own, form) = (emoji.as_str(), |face: &Face| face.emoji_form(emoji));
        let is_meant = |face: &Face| {
            !face.has_svg
                && !own.contains(AS_EMOJI)
                && is_for_symbols(face)
                && form(face).is_some_and(|f| f.whole)
        };
        let search = |kind, test: &dyn Fn(EmojiForm) -> bool| {
            let passes = |face: &Face| form(face).is_some_and(test);
            self.listed(stack, own, passes).or_else(|| self.unlisted(stack, own, (Need::Emoji, kind), passes))
        };
        let is_right = |form: EmojiForm| form.colored && form.whole;
        let right = self.listed(stack, own, |face| is_meant(face) || form(face).is_some_and(is_right));
        if let Some(selected) = right.or_else(|| search(Kind::Colored, &is_right)) {
            return Some(selected);
        }
        let selected =
            search(Kind::Colored, &|form| form.colored).or_else(|| search(Kind::Any, &|_| true))?;
        // Stray selectors follow all kinds of characters, which have no colour form to miss.
        if own.contains(KEYCAP) || own.chars().any(is_pictograph) {
            self.findings.poor_emoji(own, &selected.face, form(&selected.face)?, self.fonts);
        }
        Some(selected)
    }

    fn listed(&self, stack: &Stack, cluster: &str, test: impl Fn(&Face) -> bool) -> Option<Selected> {
        let face = stack.listed.iter().find_map(|font| self.face_in(font, stack, cluster, &test))?;
        Some(Selected { face, listed: true })
    }

    fn unlisted(
        &self,
        stack: &Stack,
        cluster: &str,
        wanted: (Need, Kind),
        test: impl Fn(&Face) -> bool,
    ) -> Option<Selected> {
        Some(Selected { face: self.fonts.fallback(stack, cluster, wanted, test)?, listed: false })
    }

    fn in_run(
        &mut self,
        stack: &Stack,
        cluster: &str,
        run: (Need, Script),
        test: impl Fn(&Face) -> bool,
    ) -> Option<Selected> {
        let font = self.fonts.in_style(&self.run(stack, run)?, stack);
        Some(Selected { face: self.face_in(&font, stack, cluster, test)?, listed: false })
    }

    fn face_in(
        &self,
        font: &CompositeFace,
        stack: &Stack,
        cluster: &str,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Arc<Face>> {
        self.fonts.faces(font, cluster, &stack.request).find(|face| test(face)).cloned()
    }

    /// One family for all of a script's letters that the listed fonts lack, on every line and in every span.
    fn run(&mut self, stack: &Stack, (need, script): (Need, Script)) -> Option<Family> {
        if let Some(known) = self.runs.get(&(need, script)) {
            return known.clone();
        }
        let mut seen = HashSet::new();
        let letters: Vec<_> = (self.letters(script))
            .filter(|(letter, stack)| !stack.listed.iter().any(|font| self.fonts.draws(font, letter, stack)))
            .filter_map(|(letter, _)| seen.insert(letter.as_str()).then_some(letter))
            .collect();
        let run = if letters.is_empty() { None } else { self.fonts.run_font(stack, &letters, need) };
        if let Some((font, lacking)) = run.as_ref().and_then(|run| run.displaced.as_ref()) {
            self.findings.displaced(font, lacking);
        }
        self.runs.entry((need, script)).or_insert(run.map(|run| run.family)).clone()
    }

    /// Notes the listed fonts before the selected one that claim `cluster` and cannot draw it.
    fn note_passed_over(&mut self, stack: &Stack, cluster: &InText<'_>, selected: Option<&Selected>) {
        let own = cluster.as_str();
        let is_earlier = |font: &&CompositeFace| selected.is_none_or(|s| s.face.family != font.family);
        for font in stack.listed.iter().take_while(is_earlier) {
            for face in self.fonts.faces(font, own, &stack.request).filter(|face| !gives_way(face, own)) {
                match face.coverage(cluster) {
                    Coverage::Empty => self.findings.empty(face, own),
                    Coverage::Drawn if face.has_only_svg_colors(own) => {
                        self.findings.svg_passed_over(face, own)
                    }
                    _ => {}
                }
            }
        }
    }
}

/// A listed font draws what it has, but not in colour what is asked for as text, nor the digits and wide
/// space that an emoji font has only for its emoji.
fn gives_way(face: &Face, cluster: &str) -> bool {
    let is_for_keycaps = || {
        let is_emoji_font = is_named_emoji(face) || (face.colored && face.glyph_for(KEYCAP).is_some());
        is_emoji_font
            && !cluster.starts_with(char::is_alphabetic)
            && face.nominal_coverage('A') != Coverage::Drawn
    };
    (face.colored && cluster.contains(AS_TEXT)) || (cluster.is_ascii() && is_for_keycaps())
}

/// Whoever lists such a font wants its emoji, even in one colour.
fn is_for_symbols(face: &Face) -> bool {
    is_named_emoji(face) || face.glyph_for('A').is_none()
}

fn is_named_emoji(face: &Face) -> bool {
    face.family.contains("Emoji")
}
