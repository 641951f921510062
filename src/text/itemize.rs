//! Giving each character of a paragraph its script, direction and face.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup, Script};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::coverage::report_missing;
use super::options::{Direction, ShapingOptions, Style};
use crate::error::Result;
pub(super) use crate::font::is_emoji;
use crate::font::{Face, Fonts, Han, Need};
use crate::limits::Limits;
use crate::warning::Warning;

/// One user-perceived character, or a part of one that no single face has.
pub(super) struct Item {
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
    styles: &'a [Style],
    shaping: &'a ShapingOptions,
    han: Han,
    missing: RefCell<Vec<(char, Need)>>,
}

pub(super) fn script_of(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

pub(super) fn is_cjk(character: char) -> bool {
    matches!(script_of(character), Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo)
        || character == 'ー'
}

/// Without a language, kana means Japanese and Hangul Korean.
fn guess_han(text: &str) -> Han {
    let telling = text.chars().find_map(|c| match script_of(c) {
        Script::Hiragana | Script::Katakana => Some(Han::Japanese),
        Script::Hangul => Some(Han::Korean),
        Script::Bopomofo => Some(Han::Traditional),
        _ => None,
    });
    telling.unwrap_or(Han::Simplified)
}

pub(super) fn graphemes(text: &str) -> Vec<Range<usize>> {
    let boundaries: Vec<_> = GraphemeClusterSegmenter::new().segment_str(text).collect();
    boundaries.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

impl<'a> Itemizer<'a> {
    /// For all of a layer's `text`. `style_runs` says where each stretch of one style starts.
    pub fn new(
        text: &'a str,
        _style_runs: &'a [(usize, usize)],
        styles: &'a [Style],
        shaping: &'a ShapingOptions,
        fonts: &'a Fonts<'a>,
        limits: &'a Limits,
    ) -> Self {
        let han = shaping.language.as_deref().and_then(Han::of_language).unwrap_or_else(|| guess_han(text));
        Self { fonts, limits, styles, shaping, han, missing: RefCell::default() }
    }

    /// What the fonts could not do for the paragraphs so far.
    pub fn warnings(&self) -> Result<Vec<Warning>> {
        Ok(Vec::from_iter(report_missing(self.missing.take(), self.shaping.missing_glyphs)?))
    }

    /// The items of one paragraph, and whether it runs right to left.
    pub fn itemize(&self, text: &str, style_at: impl Fn(usize) -> usize) -> Result<(Vec<Item>, bool)> {
        let forced = match self.shaping.direction {
            Direction::Auto => None,
            Direction::Ltr => Some(Level::ltr()),
            Direction::Rtl => Some(Level::rtl()),
        };
        let bidi = ParagraphBidiInfo::new(text, forced);
        let own_script = |c: char| {
            Some(script_of(c)).filter(|s| !matches!(*s, Script::Common | Script::Inherited | Script::Unknown))
        };
        let mut script = text.chars().find_map(own_script).unwrap_or(Script::Common);
        let cjk_sample = dominant_cjk(text);
        let mut items: Vec<Item> = Vec::new();
        for bytes in graphemes(text) {
            let (cluster, style) = (&text[bytes.clone()], style_at(bytes.start));
            let is_mark = |c: &char| {
                GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(*c))
            };
            self.limits
                .marks
                .check_count(cluster.chars().filter(is_mark).count(), "combining marks on one character")?;
            let stack = &self.styles[style].fonts;
            let han = Need::Han { form: self.han, serif: stack.is_serif() };
            script = cluster.chars().find_map(own_script).unwrap_or(script);
            let mut item = Item {
                bytes: bytes.clone(),
                style,
                script,
                level: bidi.levels[bytes.start].number(),
                face: stack.primary().clone(),
                region: None,
                missing: None,
            };

            // Chinese and Latin share these marks, and Chinese wants them wide.
            if let Some(sample) = cjk_sample.filter(|_| is_shared_punctuation(text, &bytes))
                && let Some(face) = self.fonts.face_for(stack, &format!("{sample}{cluster}"), han)?
            {
                items.push(Item { face, script: script_of(sample), ..item });
                continue;
            }
            let wide = |c: char| {
                is_cjk(c)
                    || script_of(c) == Script::Hangul
                    || matches!(c, '\u{3000}'..='\u{33ff}' | '\u{fe30}'..='\u{fe4f}' | '\u{ff00}'..='\u{ffef}')
            };
            let need = match cluster {
                _ if is_emoji(cluster) => Need::Emoji,
                _ if cluster.chars().any(wide) => han,
                _ => Need::Script(script),
            };
            // A joiner or direction mark stays with the face before it, so that it does not cut a run.
            if let Some(before) = items
                .last()
                .filter(|before| before.style == style && cluster.chars().all(crate::font::is_invisible))
            {
                item.face = before.face.clone();
                items.push(item);
            } else if let Some(face) = self.fonts.face_for(stack, cluster, need)? {
                items.push(Item { face, ..item });
            } else {
                for (offset, character) in cluster.char_indices() {
                    let bytes = bytes.start + offset..bytes.start + offset + character.len_utf8();
                    let face = self.fonts.face_for(stack, &text[bytes.clone()], need)?;
                    let missing = face.is_none().then_some(need);
                    self.missing.borrow_mut().extend(missing.map(|need| (character, need)));
                    items.push(Item { bytes, missing, face: face.unwrap_or(item.face.clone()), ..item });
                }
            }
        }
        for item in &mut items {
            let has_forms = matches!(item.script, Script::Han | Script::Hiragana | Script::Katakana);
            item.region = has_forms.then_some(self.han);
        }
        Ok((items, bidi.paragraph_level.is_rtl()))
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
