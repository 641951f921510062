//! Giving each character of a paragraph its script, direction and face.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;
use std::sync::Arc;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::missing_glyphs::report_missing;
use super::options::{CharacterStyle, Direction, ShapingOptions};
use crate::error::Result;
pub(super) use crate::font::is_emoji;
use crate::font::{Face, Fonts, Han, InText, Need, Selected, Selector, is_invisible, is_pictograph};
use crate::limits::Limits;
use crate::warning::Warning;

/// One user-perceived character, or a part of one that no single face has.
pub(super) struct ShapingItem {
    pub bytes: Range<usize>,
    pub style: usize,
    pub script: Script,
    pub level: u8,
    pub face: Arc<Face>,
    /// The forms to ask the face for, in Chinese and Japanese.
    pub region: Option<Han>,
    /// What kind of font is lacking, if no face has it.
    pub missing: Option<Need>,
}

pub(super) struct Itemizer<'a> {
    fonts: &'a Fonts<'a>,
    limits: &'a Limits,
    styles: &'a [CharacterStyle],
    shaping: &'a ShapingOptions,
    /// The Han forms of the layer's language, and those that its characters suggest.
    stated: Option<Han>,
    guessed: Option<Han>,
    /// For each style, the Han forms that a fallback should have.
    fallback_forms: Vec<OnceCell<Han>>,
    selector: RefCell<Selector<'a>>,
    missing: RefCell<Vec<(char, Need)>>,
}

pub(super) fn script_of(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

pub(super) fn is_cjk(character: char) -> bool {
    matches!(script_of(character), Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo)
        || character == 'ー'
}

/// Characters that come from a Chinese, Japanese or Korean font.
fn is_wide(character: char) -> bool {
    is_cjk(character)
        || script_of(character) == Script::Hangul
        || matches!(character, '\u{3000}'..='\u{33ff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}')
}

fn own_script(character: char) -> Option<Script> {
    let script = script_of(character);
    let is_shared = matches!(script, Script::Common | Script::Inherited | Script::Unknown);
    (!is_shared && !is_invisible(character)).then_some(script)
}

/// Without a language, kana means Japanese and Hangul Korean.
fn guess_han(text: &str) -> Option<Han> {
    text.chars().find_map(|c| match own_script(c)? {
        Script::Hiragana | Script::Katakana => Some(Han::Japanese),
        Script::Hangul => Some(Han::Korean),
        Script::Bopomofo => Some(Han::Traditional),
        _ => None,
    })
}

/// Urdu and Kashmiri, and Punjabi in Pakistan.
fn reads_nastaliq(language: &str) -> bool {
    let language = language.to_ascii_lowercase();
    let mut subtags = language.split(['-', '_']);
    subtags.next().is_some_and(|first| ["ur", "ks", "pa", "pnb"].contains(&first))
        || subtags.any(|s| s == "aran")
}

pub(super) fn graphemes(text: &str) -> Vec<Range<usize>> {
    let boundaries: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    boundaries.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl<'a> Itemizer<'a> {
    /// For all of a layer's `text`. `style_runs` says where each stretch of one style starts.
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

    /// What the fonts could not do for the paragraphs so far.
    pub fn warnings(&self) -> Result<Vec<Warning>> {
        let stacks = self.styles.iter().map(|style| &style.fonts);
        let warnings = self.selector.borrow().findings.warnings(stacks)?;
        report_missing(&self.missing.take(), self.shaping.missing_glyphs, self.fonts, warnings)
    }

    /// The items of one paragraph, and whether it runs right to left.
    pub fn itemize(&self, text: &str, style_at: impl Fn(usize) -> usize) -> Result<(Vec<ShapingItem>, bool)> {
        let forced = match self.shaping.direction {
            Direction::Auto => None,
            Direction::Ltr => Some(Level::ltr()),
            Direction::Rtl => Some(Level::rtl()),
        };
        let bidi = ParagraphBidiInfo::new(text, forced);
        let mut script = text.chars().find_map(own_script).unwrap_or(Script::Common);
        let cjk_sample = dominant_cjk(text);
        let mut items: Vec<ShapingItem> = Vec::new();
        for bytes in graphemes(text) {
            let (cluster, style) = (&text[bytes.clone()], style_at(bytes.start));
            let is_mark = |c: &char| {
                GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(*c))
            };
            self.limits
                .marks
                .check_count(cluster.chars().filter(is_mark).count(), "combining marks on one character")?;
            let stack = &self.styles[style].fonts;
            script = cluster.chars().find_map(own_script).unwrap_or(script);
            let level = bidi.levels[bytes.start].number();
            let item = |bytes, script, Selected { face, listed }| {
                let has_forms = matches!(script, Script::Han | Script::Hiragana | Script::Katakana);
                let region = if has_forms { self.forms(&face, listed, style) } else { None };
                ShapingItem { bytes, style, script, level, face, region, missing: None }
            };

            // Chinese and Latin share these marks, and Chinese wants them wide.
            if let Some(sample) = cjk_sample.filter(|_| is_shared_punctuation(text, &bytes)) {
                let need = self.han_need(style);
                let selected = self.selector.borrow_mut().select_like(stack, cluster, sample, need);
                if let Some(selected) = selected {
                    items.push(item(bytes, script_of(sample), selected));
                    continue;
                }
            }
            // A joiner or direction mark stays with the face before it, so that it does not cut a run.
            if let Some(before) =
                items.last().filter(|b| b.style == style && cluster.chars().all(is_invisible))
            {
                let (face, region) = (before.face.clone(), before.region);
                items.push(ShapingItem { bytes, style, script, level, face, region, missing: None });
                continue;
            }
            let need = self.need(cluster, script, style);
            let select = |bytes| self.selector.borrow_mut().select(stack, &InText { text, bytes }, need);
            if let Some(selected) = select(bytes.clone()) {
                items.push(item(bytes, script, selected));
                continue;
            }
            for (offset, character) in cluster.char_indices() {
                let bytes = bytes.start + offset..bytes.start + offset + character.len_utf8();
                let selected = select(bytes.clone());
                let missing = selected.is_none().then(|| lacking(character, need));
                self.missing.borrow_mut().extend(missing.map(|need| (character, need)));
                let selected =
                    selected.unwrap_or_else(|| Selected { face: stack.primary().clone(), listed: true });
                items.push(ShapingItem { missing, ..item(bytes, script, selected) });
            }
        }
        Ok((items, bidi.paragraph_level.is_rtl()))
    }

    fn need(&self, cluster: &str, script: Script, style: usize) -> Need {
        match script {
            _ if is_emoji(cluster) => Need::Emoji,
            _ if !cluster.is_ascii() && cluster.chars().any(is_wide) => self.han_need(style),
            Script::Arabic if self.shaping.language.as_deref().is_some_and(reads_nastaliq) => Need::Nastaliq,
            _ => Need::Script(script),
        }
    }

    fn han_need(&self, style: usize) -> Need {
        Need::Han { form: self.fallback_form(style), serif: self.styles[style].fonts.is_serif() }
    }

    fn fallback_form(&self, style: usize) -> Han {
        *self.fallback_forms[style].get_or_init(|| {
            let named = || self.selector.borrow().named_region(&self.styles[style].fonts);
            self.stated.or_else(named).or(self.guessed).unwrap_or(Han::Simplified)
        })
    }

    /// A guess gives way to the region of a font that was named.
    fn forms(&self, face: &Face, listed: bool, style: usize) -> Option<Han> {
        if listed { self.stated.or(face.region).or(self.guessed) } else { Some(self.fallback_form(style)) }
    }
}

/// The kind of font to advise for a character, which is not that of its neighbours.
fn lacking(character: char, need: Need) -> Need {
    match need {
        _ if is_pictograph(character) => Need::Emoji,
        Need::Han { .. } | Need::Emoji => need,
        _ => Need::Script(script_of(character)),
    }
}

/// One of the paragraph's Han or kana characters, if they outnumber its other words.
fn dominant_cjk(text: &str) -> Option<char> {
    let other_words =
        text.split(|c: char| is_cjk(c) || !c.is_alphabetic()).filter(|word| !word.is_empty()).count();
    text.chars()
        .find(|&c| is_cjk(c) && c != 'ー')
        .filter(|_| text.chars().filter(|&c| is_cjk(c)).count() >= other_words)
}

fn is_shared_punctuation(text: &str, bytes: &Range<usize>) -> bool {
    let latin = |c: Option<char>| c.is_some_and(|c| c.is_alphabetic() && !is_cjk(c));
    match &text[bytes.clone()] {
        "“" | "”" | "‘" | "…" | "—" => true,
        "’" => text[..bytes.start].contains('‘') && !latin(text[bytes.end..].chars().next()),
        "·" => text[bytes.end..].chars().next().is_some_and(is_cjk),
        _ => false,
    }
}
