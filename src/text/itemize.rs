//! Giving each character of a paragraph its script, direction and face.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::{EmojiPresentation, GeneralCategory, GeneralCategoryGroup, Script};
use icu_properties::{CodePointMapData, CodePointSetData};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::options::{Direction, Style};
use crate::error::Result;
use crate::font::{Face, Fonts, Han, Need};
use crate::limits::Limits;

/// One user-perceived character, or a part of one that no single face has.
pub(super) struct Item {
    pub bytes: Range<usize>,
    pub style: usize,
    pub script: Script,
    pub level: u8,
    pub face: Arc<Face>,
    /// What kind of font is lacking, if no face has it.
    pub missing: Option<Need>,
}

pub(super) struct Itemizer<'a> {
    pub fonts: &'a Fonts<'a>,
    pub limits: &'a Limits,
    pub styles: &'a [Style],
    pub direction: Direction,
    pub han: Han,
}

pub(super) fn script_of(character: char) -> Script {
    CodePointMapData::<Script>::new().get(character)
}

pub(super) fn is_cjk(character: char) -> bool {
    matches!(script_of(character), Script::Han | Script::Hiragana | Script::Katakana | Script::Bopomofo)
        || character == 'ー'
}

pub(super) fn is_emoji(cluster: &str) -> bool {
    let pictured = |c: char| {
        c == '\u{fe0f}' || c == '\u{20e3}' || CodePointSetData::new::<EmojiPresentation>().contains(c)
    };
    !cluster.is_ascii() && !cluster.contains('\u{fe0e}') && cluster.chars().any(pictured)
}

/// Without a language, kana means Japanese and Hangul Korean.
pub(super) fn guess_han(text: &str) -> Han {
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

impl Itemizer<'_> {
    /// The items of one paragraph, and whether it runs right to left.
    pub fn itemize(&self, text: &str, style_at: impl Fn(usize) -> usize) -> Result<(Vec<Item>, bool)> {
        let forced = match self.direction {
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
                    items.push(Item { bytes, missing, face: face.unwrap_or(item.face.clone()), ..item });
                }
            }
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
