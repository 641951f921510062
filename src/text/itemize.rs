//! Itemizing: giving each character of a paragraph its script, its direction and its face.
//!
//! A character is a grapheme cluster, by UAX #29. Its direction comes from the bidirectional algorithm, UAX
//! #9. Punctuation and digits belong to no script, and take that of the text before them. The face is the
//! first in the style's stack that has the whole character, or else a fallback.
//!
//! Chinese, Japanese and Korean share their Han characters and draw them differently, so such a character
//! also gets a *region*, whose forms the face is asked for.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::choices::Direction;
use super::missing_glyphs::report_missing;
use super::options::{CharacterStyle, ShapingOptions};
use crate::error::Result;
pub(super) use crate::font::is_emoji;
use crate::font::{Face, Fonts, Han, InText, Need, Selected, Selector, is_invisible, is_pictograph};
use crate::limits::Limits;
use crate::warning::Warning;

const NARROW_NO_BREAK_SPACE: &str = "\u{202f}";

/// One character as a reader sees it. If no single face has the whole character, each of its code points is
/// an item.
pub(super) struct ShapingItem {
    /// The item's bytes in its paragraph.
    pub bytes: Range<usize>,
    /// The index of the item's style.
    pub style: usize,
    pub script: Script,
    /// The embedding level from the bidirectional algorithm, which is odd for right-to-left text.
    pub bidi_level: u8,
    pub face: Arc<Face>,
    /// For Han characters and kana, the region whose forms the face is asked for.
    pub region: Option<Han>,
    /// If no face has the item, the kind of font that would have it.
    pub missing: Option<Need>,
}

/// Itemizes the paragraphs of one layer, and collects what its fonts could not do.
pub(super) struct Itemizer<'a> {
    fonts: &'a Fonts<'a>,
    limits: &'a Limits,
    styles: &'a [CharacterStyle],
    shaping: &'a ShapingOptions,
    /// The region of the layer's language, if that is Chinese, Japanese or Korean.
    stated: Option<Han>,
    /// The region that the text's own characters suggest.
    guessed: Option<Han>,
    /// For each style, this caches [`Self::fallback_form`].
    fallback_forms: Vec<OnceCell<Han>>,
    selector: RefCell<Selector<'a>>,
    /// The characters that no face has, each with the kind of font that would have it.
    missing: RefCell<Vec<(char, Need)>>,
}

pub(super) fn script_of(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

/// Returns whether a character is a Chinese or Japanese letter. Hangul does not count, because Korean has
/// spaces between its words.
pub(super) fn is_cjk(character: char) -> bool {
    matches!(script_of(character), Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo)
        || character == 'ー'
}

/// Returns whether a character is among the punctuation, the symbols and the full-width forms of Chinese,
/// Japanese and Korean.
pub(super) fn is_full_width_mark(character: char) -> bool {
    matches!(character, '\u{3000}'..='\u{33ff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}')
}

/// Returns whether a character should come from a Chinese, Japanese or Korean font.
pub(super) fn is_wide(character: char) -> bool {
    is_cjk(character) || script_of(character) == Script::Hangul || is_full_width_mark(character)
}

/// Returns a character's script, unless the character is invisible or is shared between scripts.
fn own_script(character: char) -> Option<Script> {
    let script = script_of(character);
    let is_shared = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
    (!is_shared && !is_invisible(character)).then_some(script)
}

/// Guesses the region from the first kana, Hangul or Bopomofo in the text.
fn guess_han(text: &str) -> Option<Han> {
    text.chars().find_map(|c| match own_script(c)? {
        Script::Hiragana | Script::Katakana => Some(Han::Japanese),
        Script::Hangul => Some(Han::Korean),
        Script::Bopomofo => Some(Han::Traditional),
        _ => None,
    })
}

/// Returns whether a language writes the Arabic script in the Nastaliq style, as Urdu, Kashmiri and
/// Pakistan's Punjabi do.
fn reads_nastaliq(language: &str) -> bool {
    let language = language.to_ascii_lowercase();
    let mut subtags = language.split(['-', '_']);
    subtags.next().is_some_and(|first| ["ur", "ks", "pa", "pnb"].contains(&first))
        || subtags.any(|s| s == "aran")
}

/// Returns the bytes of each grapheme cluster in the text.
pub(super) fn graphemes(text: &str) -> Vec<Range<usize>> {
    let boundaries: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    boundaries.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl<'a> Itemizer<'a> {
    /// Makes an itemizer for all of a layer's `text`. `style_runs` has the byte at which each stretch of one
    /// style starts, with that style's index.
    pub fn new(
        text: &'a str,
        style_runs: &'a [(usize, usize)],
        styles: &'a [CharacterStyle],
        shaping: &'a ShapingOptions,
        fonts: &'a Fonts<'a>,
        limits: &'a Limits,
    ) -> Self {
        let ends = style_runs.iter().skip(1).map(|&(start, _)| start).chain([text.len()]);
        let stretches = style_runs
            .iter()
            .zip(ends)
            .map(|(&(start, style), end)| (&text[start..end], &styles[style].fonts));
        Self {
            fonts,
            limits,
            styles,
            shaping,
            stated: shaping.language.as_deref().and_then(Han::of_language),
            guessed: guess_han(text),
            fallback_forms: vec![OnceCell::new(); styles.len()],
            selector: RefCell::new(Selector::new(fonts, stretches.collect())),
            missing: RefCell::default(),
        }
    }

    /// Returns warnings of what the fonts could not do for the paragraphs so far.
    pub fn warnings(&self) -> Result<Vec<Warning>> {
        let stacks = self.styles.iter().map(|style| &style.fonts);
        let warnings = self.selector.borrow().findings.warnings(stacks)?;
        report_missing(&self.missing.take(), self.shaping.missing_glyphs, self.fonts, warnings)
    }

    /// Returns the items of one paragraph, and whether the paragraph runs right to left. `style_at` gives the
    /// style at a byte of the paragraph.
    pub fn itemize(&self, text: &str, style_at: impl Fn(usize) -> usize) -> Result<(Vec<ShapingItem>, bool)> {
        let forced_level = match self.shaping.direction {
            Direction::Auto => None,
            Direction::Ltr => Some(Level::ltr()),
            Direction::Rtl => Some(Level::rtl()),
        };
        let bidi = ParagraphBidiInfo::new(text, forced_level);
        let cjk_sample = dominant_cjk(text);
        let mut script = text.chars().find_map(own_script).unwrap_or(Script::Common);
        let mut items: Vec<ShapingItem> = Vec::new();
        for bytes in graphemes(text) {
            let grapheme = &text[bytes.clone()];
            let style = style_at(bytes.start);
            let mark_count = grapheme.chars().filter(|&character| is_combining_mark(character)).count();
            self.limits.marks.check_count(mark_count, "combining marks on one character")?;
            let stack = &self.styles[style].fonts;
            script = grapheme.chars().find_map(own_script).unwrap_or(script);
            let bidi_level = bidi.levels[bytes.start].number();
            let item = |bytes, script, Selected { face, listed }| {
                let has_regions = matches!(script, Script::Han | Script::Hiragana | Script::Katakana);
                let region = if has_regions { self.region(&face, listed, style) } else { None };
                ShapingItem { bytes, style, script, bidi_level, face, region, missing: None }
            };

            // Chinese and Latin share some marks. In Chinese text they come from the Chinese face, which
            // draws them wide.
            if let Some(sample) = cjk_sample
                && is_shared_punctuation(text, &bytes)
            {
                let need = self.han_need(style);
                let selected = self.selector.borrow_mut().select_like(stack, grapheme, sample, need);
                if let Some(selected) = selected {
                    items.push(item(bytes, script_of(sample), selected));
                    continue;
                }
            }
            // This space joins a Mongolian suffix to its word. The suffix takes its form only if both are shaped in
            // one run, so the space comes from the suffix's face.
            if grapheme == NARROW_NO_BREAK_SPACE
                && let Some(next) = text[bytes.end..].chars().next()
                && script_of(next) == Script::Mongolian
            {
                let suffix = InText { text, bytes: bytes.end..bytes.end + next.len_utf8() };
                let selected =
                    self.selector.borrow_mut().select(stack, &suffix, Need::Script(Script::Mongolian));
                if let Some(selected) = selected {
                    items.push(item(bytes, Script::Mongolian, selected));
                    continue;
                }
            }
            // A joiner or a direction mark keeps the face before it, so that it does not cut a run.
            if let Some(before) = items.last()
                && before.style == style
                && grapheme.chars().all(is_invisible)
            {
                let face = before.face.clone();
                items.push(ShapingItem {
                    bytes,
                    style,
                    script,
                    bidi_level,
                    face,
                    region: before.region,
                    missing: None,
                });
                continue;
            }
            let need = self.need(grapheme, script, style);
            let select = |bytes| self.selector.borrow_mut().select(stack, &InText { text, bytes }, need);
            if let Some(selected) = select(bytes.clone()) {
                items.push(item(bytes, script, selected));
                continue;
            }
            // No face has the whole grapheme, so each code point gets a face of its own.
            for (offset, character) in grapheme.char_indices() {
                let bytes = bytes.start + offset..bytes.start + offset + character.len_utf8();
                if let Some(selected) = select(bytes.clone()) {
                    items.push(item(bytes, script, selected));
                } else {
                    let lacking = font_to_advise(character, need);
                    self.missing.borrow_mut().push((character, lacking));
                    let primary = Selected { face: stack.primary().clone(), listed: true };
                    items.push(ShapingItem { missing: Some(lacking), ..item(bytes, script, primary) });
                }
            }
        }
        Ok((items, bidi.paragraph_level.is_rtl()))
    }

    /// Returns the kind of font that a fallback for this grapheme should be.
    fn need(&self, grapheme: &str, script: Script, style: usize) -> Need {
        if is_emoji(grapheme) {
            Need::Emoji
        } else if !grapheme.is_ascii() && grapheme.chars().any(is_wide) {
            self.han_need(style)
        } else if script == Script::Arabic && self.shaping.language.as_deref().is_some_and(reads_nastaliq) {
            Need::Nastaliq
        } else {
            Need::Script(script)
        }
    }

    /// Returns whether the Han characters of a style are Chinese. The layer's language decides first, then any kana or
    /// Hangul in the text, and then a font that the style names.
    pub fn is_chinese(&self, style: usize) -> bool {
        let region = self.stated.or(self.guessed).unwrap_or_else(|| self.fallback_form(style));
        !matches!(region, Han::Japanese | Han::Korean)
    }

    fn han_need(&self, style: usize) -> Need {
        Need::Han { form: self.fallback_form(style), serif: self.styles[style].fonts.is_serif() }
    }

    /// Returns the region that a fallback font should have. The layer's language decides first, then a font
    /// that the style names, and then the text.
    fn fallback_form(&self, style: usize) -> Han {
        *self.fallback_forms[style].get_or_init(|| {
            let named = || self.selector.borrow().named_region(&self.styles[style].fonts);
            self.stated.or_else(named).or(self.guessed).unwrap_or(Han::Simplified)
        })
    }

    /// Returns the region whose forms a face is asked for. If the face `is_listed` in the style's stack, its
    /// own region wins over a guess from the text.
    fn region(&self, face: &Face, is_listed: bool, style: usize) -> Option<Han> {
        if is_listed { self.stated.or(face.region).or(self.guessed) } else { Some(self.fallback_form(style)) }
    }
}

fn is_combining_mark(character: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(character))
}

/// Returns the kind of font to advise for a missing character. `need` may come from the character's
/// neighbours, so its own script is used instead.
fn font_to_advise(character: char, need: Need) -> Need {
    match need {
        _ if is_pictograph(character) => Need::Emoji,
        Need::Han { .. } | Need::Emoji => need,
        _ => Need::Script(script_of(character)),
    }
}

/// Returns one of a paragraph's Han or kana characters, if there are at least as many of those as of words in
/// other scripts.
fn dominant_cjk(text: &str) -> Option<char> {
    let sample = text.chars().find(|&c| is_cjk(c) && c != 'ー')?;
    let other_words = text.split(|c: char| is_cjk(c) || !c.is_alphabetic()).filter(|word| !word.is_empty());
    let cjk_count = text.chars().filter(|&c| is_cjk(c)).count();
    (cjk_count >= other_words.count()).then_some(sample)
}

/// Returns whether the grapheme at `bytes` is a mark that Chinese shares with Latin text. An apostrophe does
/// not count, and a middle dot counts only before a Chinese or Japanese letter.
fn is_shared_punctuation(text: &str, bytes: &Range<usize>) -> bool {
    let latin = |c: Option<char>| c.is_some_and(|c| c.is_alphabetic() && !is_cjk(c));
    match &text[bytes.clone()] {
        "“" | "”" | "‘" | "…" | "—" => true,
        "’" => text[..bytes.start].contains('‘') && !latin(text[bytes.end..].chars().next()),
        "·" => text[bytes.end..].chars().next().is_some_and(is_cjk),
        _ => false,
    }
}
