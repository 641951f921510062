//! Chooses the face for each cluster of one layer's text.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use icu_properties::props::Script;

use super::catalog::Family;
use super::characters::{AS_EMOJI, AS_TEXT, KEYCAP, is_pictograph, letter_script};
use super::coverage::{EmojiForm, GlyphCoverage, InText};
use super::face::Face;
use super::fallback::FaceFilter;
use super::findings::FontFindings;
use super::han::Han;
use super::preference::Need;
use super::sources::{CompositeFace, Fonts};
use super::stack::FontStack;

/// The face that was chosen for a cluster.
pub(crate) struct Selected {
    pub face: Arc<Face>,
    /// Whether the layer lists the face's font. Otherwise the face is a fallback.
    pub listed: bool,
}

pub(crate) struct Selector<'a> {
    fonts: &'a Fonts<'a>,
    /// All of the layer's text, in stretches that each have one stack of fonts.
    text: Vec<(&'a str, &'a FontStack)>,
    /// The fallback for each script that has been met. It is `None` if the script needs none, or has none.
    script_fallbacks: HashMap<(Need, Script), Option<Family>>,
    /// What the fonts could not do for the clusters so far.
    pub findings: FontFindings,
}

impl<'a> Selector<'a> {
    pub fn new(fonts: &'a Fonts<'a>, text: Vec<(&'a str, &'a FontStack)>) -> Self {
        Self { fonts, text, script_fallbacks: HashMap::new(), findings: FontFindings::default() }
    }

    /// Chooses the face for `cluster`, and records what the user should be told of that choice. Returns
    /// `None` if no font draws the cluster.
    pub fn select(&mut self, stack: &FontStack, cluster: &InText<'_>, need: Need) -> Option<Selected> {
        let selected = match need {
            Need::Emoji => self.select_emoji(stack, cluster),
            _ => self.select_character(stack, cluster, need),
        };
        let is_primary =
            selected.as_ref().is_some_and(|selected| Arc::ptr_eq(&selected.face, stack.primary()));
        if !is_primary {
            self.note_passed_over(stack, cluster, selected.as_ref());
        }
        let selected = selected?;
        self.findings.record_drawn(stack, cluster.as_str(), &selected.face, selected.listed);
        Some(selected)
    }

    /// Chooses the face for a punctuation `mark` that should come from the same font as the Han letter
    /// `sample`.
    pub fn select_like(
        &mut self,
        stack: &FontStack,
        mark: &str,
        sample: char,
        need: Need,
    ) -> Option<Selected> {
        let sample = sample.to_string();
        let sample = InText::alone(&sample);
        let sample_face = self.select_character(stack, &sample, need)?.face;
        let suits = |face: &Face| {
            face.draws(&InText::alone(mark)) && (face.family == sample_face.family || face.draws(&sample))
        };
        self.find_listed(stack, mark, suits)
            .or_else(|| self.find_in_script_fallback(stack, mark, need, Script::Han, suits))
            .or_else(|| self.find_fallback(stack, mark, need, FaceFilter::Plain, suits))
    }

    /// Returns the region of the first listed font that has a region, and that draws any of the text's Han
    /// letters.
    pub fn named_region(&self, stack: &FontStack) -> Option<Han> {
        let draws_han =
            |font| self.letters(Script::Han).any(|(letter, _)| self.fonts.draws(font, &letter, stack));
        stack.listed.iter().find_map(|font| font.first_face()?.region.filter(|_| draws_han(font)))
    }

    /// Lists the text's letters of one script, each with the stack of its stretch.
    fn letters(&self, script: Script) -> impl Iterator<Item = (InText<'a>, &'a FontStack)> {
        let characters = self.text.iter().flat_map(|&(text, stack)| {
            text.char_indices().map(move |(at, c)| (InText { text, bytes: at..at + c.len_utf8() }, stack))
        });
        characters.filter(move |(letter, _)| letter_script(letter.as_str()) == Some(script))
    }

    /// Chooses the face for a cluster that is not an emoji. These are tried in turn:
    ///
    /// 1. the listed fonts that suit the cluster;
    /// 2. the fallback of the cluster's script;
    /// 3. any plain fallback;
    /// 4. the listed fonts that have the cluster, although they do not suit it;
    /// 5. any fallback at all.
    fn select_character(&mut self, stack: &FontStack, cluster: &InText<'_>, need: Need) -> Option<Selected> {
        let text = cluster.as_str();
        let script = letter_script(text);
        let draws = |face: &Face| face.draws(cluster);
        // Latin fonts have π and Ω for mathematics. Those must not be used if the text has other Greek
        // letters too.
        let needs_whole_greek =
            script == Some(Script::Greek) && self.script_fallback(stack, need, Script::Greek).is_some();
        let suits = |face: &Face| {
            draws(face) && !gives_way(face, text) && (!needs_whole_greek || face.glyph_for('α').is_some())
        };
        if let Some(selected) = self.find_listed(stack, text, suits) {
            return Some(selected);
        }
        // Punctuation has no script of its own, and follows the letters round it.
        let scripts: &[Script] = match (&script, &need) {
            (Some(script), _) | (_, Need::Script(script)) => std::slice::from_ref(script),
            (_, Need::Nastaliq) => &[Script::Arabic],
            _ => &[Script::Han, Script::Hangul],
        };
        for &script in scripts {
            if let Some(selected) = self.find_in_script_fallback(stack, text, need, script, draws) {
                return Some(selected);
            }
        }
        self.find_fallback(stack, text, need, FaceFilter::Plain, draws)
            .or_else(|| self.find_listed(stack, text, draws))
            .or_else(|| self.find_fallback(stack, text, need, FaceFilter::Any, draws))
    }

    /// Chooses the face for an emoji. The best face draws it whole and in colour, the next best draws it in
    /// colour, and the last resort is any face that draws it at all.
    fn select_emoji(&mut self, stack: &FontStack, emoji: &InText<'_>) -> Option<Selected> {
        let text = emoji.as_str();
        let is_ideal = |form: EmojiForm| form.is_colored && form.is_whole;
        // Whoever lists a font of symbols wants its emoji, even in one colour, unless the text asks for
        // colour.
        let is_wanted_in_one_color = |face: &Face| {
            !face.has_svg
                && !text.contains(AS_EMOJI)
                && is_symbol_font(face)
                && face.emoji_form(emoji).is_some_and(|form| form.is_whole)
        };
        let suits =
            |face: &Face| is_wanted_in_one_color(face) || face.emoji_form(emoji).is_some_and(is_ideal);
        let best = self
            .find_listed(stack, text, suits)
            .or_else(|| self.find_emoji(stack, emoji, FaceFilter::Colored, is_ideal));
        if best.is_some() {
            return best;
        }
        let selected = self
            .find_emoji(stack, emoji, FaceFilter::Colored, |form| form.is_colored)
            .or_else(|| self.find_emoji(stack, emoji, FaceFilter::Any, |_| true))?;
        // Stray variation selectors follow all kinds of character, and those have no colour form to miss.
        if text.contains(KEYCAP) || text.chars().any(is_pictograph) {
            let form = selected.face.emoji_form(emoji)?;
            self.findings.record_poor_emoji(text, &selected.face, form, self.fonts);
        }
        Some(selected)
    }

    /// Finds a listed font, or else a fallback that passes `filter`, whose form of `emoji` passes `test`.
    fn find_emoji(
        &self,
        stack: &FontStack,
        emoji: &InText<'_>,
        filter: FaceFilter,
        test: impl Fn(EmojiForm) -> bool,
    ) -> Option<Selected> {
        let passes = |face: &Face| face.emoji_form(emoji).is_some_and(&test);
        self.find_listed(stack, emoji.as_str(), passes)
            .or_else(|| self.find_fallback(stack, emoji.as_str(), Need::Emoji, filter, passes))
    }

    fn find_listed(
        &self,
        stack: &FontStack,
        cluster: &str,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Selected> {
        let face = stack.listed.iter().find_map(|font| self.find_part(font, stack, cluster, &test))?;
        Some(Selected { face, listed: true })
    }

    fn find_fallback(
        &self,
        stack: &FontStack,
        cluster: &str,
        need: Need,
        filter: FaceFilter,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Selected> {
        Some(Selected { face: self.fonts.fallback(stack, cluster, need, filter, test)?, listed: false })
    }

    fn find_in_script_fallback(
        &mut self,
        stack: &FontStack,
        cluster: &str,
        need: Need,
        script: Script,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Selected> {
        let font = self.fonts.in_style(&self.script_fallback(stack, need, script)?, stack);
        Some(Selected { face: self.find_part(&font, stack, cluster, test)?, listed: false })
    }

    /// Finds the first part of `font` that may have `cluster`, and that passes `test`.
    fn find_part(
        &self,
        font: &CompositeFace,
        stack: &FontStack,
        cluster: &str,
        test: impl Fn(&Face) -> bool,
    ) -> Option<Arc<Face>> {
        self.fonts.faces(font, cluster, &stack.request).find(|face| test(face)).cloned()
    }

    /// Returns the one family for all those letters of `script` that the listed fonts lack, on every line and
    /// in every span.
    fn script_fallback(&mut self, stack: &FontStack, need: Need, script: Script) -> Option<Family> {
        if let Some(known) = self.script_fallbacks.get(&(need, script)) {
            return known.clone();
        }
        let letters = self.letters_lacking_a_listed_font(script);
        let fallback =
            if letters.is_empty() { None } else { self.fonts.script_fallback(stack, &letters, need) };
        if let Some(displaced) = fallback.as_ref().and_then(|fallback| fallback.displaced.as_ref()) {
            self.findings.record_displaced(displaced);
        }
        let family = fallback.map(|fallback| fallback.family);
        self.script_fallbacks.insert((need, script), family.clone());
        family
    }

    /// Lists the text's letters of `script` that no font of their own stack draws. Each letter is listed
    /// once.
    fn letters_lacking_a_listed_font(&self, script: Script) -> Vec<InText<'a>> {
        let mut seen = HashSet::new();
        let mut lacking = Vec::new();
        for (letter, stack) in self.letters(script) {
            let is_drawn = stack.listed.iter().any(|font| self.fonts.draws(font, &letter, stack));
            if !is_drawn && seen.insert(letter.as_str()) {
                lacking.push(letter);
            }
        }
        lacking
    }

    /// Records the listed fonts that come before the `selected` one, and that claim `cluster` but cannot draw
    /// it.
    fn note_passed_over(&mut self, stack: &FontStack, cluster: &InText<'_>, selected: Option<&Selected>) {
        let text = cluster.as_str();
        for font in &stack.listed {
            if selected.is_some_and(|selected| selected.face.family == font.family) {
                break;
            }
            for face in self.fonts.faces(font, text, &stack.request).filter(|face| !gives_way(face, text)) {
                match face.coverage(cluster) {
                    GlyphCoverage::Empty => self.findings.record_empty_glyph(face, text),
                    GlyphCoverage::Drawn if face.has_only_svg_colors(text) => {
                        self.findings.record_svg_passed_over(face, text)
                    }
                    _ => {}
                }
            }
        }
    }
}

/// Returns whether a listed font should leave `cluster` to another font, although it has the cluster.
///
/// A colour font gives way for a character that is asked for as text. An emoji font gives way for the digits
/// and the wide space, which it has only as parts of its emoji.
fn gives_way(face: &Face, cluster: &str) -> bool {
    if face.colored && cluster.contains(AS_TEXT) {
        return true;
    }
    if !cluster.is_ascii() || cluster.starts_with(char::is_alphabetic) {
        return false;
    }
    let is_emoji_font = is_named_emoji(face) || (face.colored && face.glyph_for(KEYCAP).is_some());
    is_emoji_font && face.nominal_coverage('A') != GlyphCoverage::Drawn
}

/// Returns whether the face is made for emoji or other symbols, and not for words.
fn is_symbol_font(face: &Face) -> bool {
    is_named_emoji(face) || face.glyph_for('A').is_none()
}

fn is_named_emoji(face: &Face) -> bool {
    face.family.contains("Emoji")
}
