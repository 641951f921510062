//! Classifies characters by what fonts are expected to draw for them.

use std::collections::HashSet;

use icu_normalizer::properties::{CanonicalDecompositionBorrowed, Decomposed};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::{
    DefaultIgnorableCodePoint, Emoji, EmojiPresentation, ExtendedPictographic, GeneralCategory,
    GeneralCategoryGroup, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};

/// The variation selector that asks for the character before it in one colour, as text.
pub(super) const AS_TEXT: char = '\u{fe0e}';
/// The variation selector that asks for the character before it as a colour emoji.
pub(super) const AS_EMOJI: char = '\u{fe0f}';
/// The combining mark that puts a digit on a key, which makes it an emoji.
pub(super) const KEYCAP: char = '\u{20e3}';

/// Returns whether the character is a joiner, a selector or the like, which shaping hides if a font lacks it.
pub(crate) fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// Returns whether the character is invisible, but is left by the shaper for fonts to draw. These are the
/// Hangul fillers and the shorthand format controls.
pub(super) fn is_unhidden_ignorable(character: char) -> bool {
    matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{1bca0}'..='\u{1bca3}')
}

/// Returns whether the character's glyph is meant to be empty.
pub(super) fn is_blank(character: char) -> bool {
    const BLANK_BRAILLE_CELL: char = '\u{2800}';
    character.is_whitespace()
        || character.is_control()
        || is_invisible(character)
        || character == BLANK_BRAILLE_CELL
}

/// Returns whether the character has a colour form, or lies where Unicode will put new emoji.
pub(crate) fn is_pictograph(character: char) -> bool {
    let is_future_emoji = CodePointSetData::new::<ExtendedPictographic>().contains(character)
        && CodePointMapData::<GeneralCategory>::new().get(character) == GeneralCategory::Unassigned;
    is_future_emoji || (!character.is_ascii() && CodePointSetData::new::<Emoji>().contains(character))
}

/// Returns whether the cluster should be drawn as a colour emoji.
pub(crate) fn is_emoji(cluster: &str) -> bool {
    let asks_for_color =
        |c: char| c == AS_EMOJI || c == KEYCAP || CodePointSetData::new::<EmojiPresentation>().contains(c);
    !cluster.is_ascii() && !cluster.contains(AS_TEXT) && cluster.chars().any(asks_for_color)
}

/// Returns the script of a cluster that spells words. All the letters of one script should come from one
/// design, so kana and Bopomofo count as Han. Digits, punctuation and signs give `None`.
pub(super) fn letter_script(cluster: &str) -> Option<Script> {
    const LETTERS_AND_MARKS: GeneralCategoryGroup =
        GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Mark);
    let first = cluster.chars().next()?;
    if first.is_ascii() {
        return first.is_ascii_alphabetic().then_some(Script::Latin);
    }
    // Letterlike symbols, such as the signs for ohms and kelvins, and full-width Latin are letters only in
    // name.
    let is_sign = matches!(first, '\u{2100}'..='\u{214f}' | '\u{ff21}'..='\u{ff5a}');
    let category = CodePointMapData::<GeneralCategory>::new().get(first);
    if is_sign || is_invisible(first) || !LETTERS_AND_MARKS.contains(category) {
        return None;
    }
    match CodePointMapData::<Script>::new().get(first) {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Hiragana | Script::Katakana | Script::Bopomofo => Some(Script::Han),
        script => Some(script),
    }
}

/// Lists the first few distinct `clusters` for a message, such as `U+4F60 (你), U+0301 and 3 more`.
pub(crate) fn spelt_out<'a>(clusters: impl IntoIterator<Item = &'a str>) -> String {
    const MAX_CLUSTERS: usize = 8;
    let mut seen = HashSet::new();
    let mut distinct = clusters.into_iter().filter(|&cluster| seen.insert(cluster));
    let named: Vec<_> = distinct.by_ref().take(MAX_CLUSTERS).map(spell_cluster).collect();
    let named = named.join(", ");
    match distinct.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

/// Gives a cluster's code points, and then the cluster itself if a terminal is likely to show it plainly.
fn spell_cluster(cluster: &str) -> String {
    const MAX_CODE_POINTS: usize = 8;
    let codes: Vec<_> =
        cluster.chars().take(MAX_CODE_POINTS).map(|c| format!("U+{:04X}", u32::from(c))).collect();
    let codes = codes.join(" ");
    if cluster.starts_with(char::is_alphanumeric) || is_emoji(cluster) {
        format!("{codes} ({cluster})")
    } else {
        codes
    }
}

/// Returns whether shaping can draw `text` with a font that `has` certain characters.
///
/// The shaper composes and decomposes accents, makes any space from the plain one, and makes a non-breaking
/// hyphen from a hyphen.
pub(super) fn covers(text: &str, has: impl Fn(char) -> bool) -> bool {
    const HYPHEN: char = '\u{2010}';
    const NON_BREAKING_HYPHEN: char = '\u{2011}';
    let can_be_made = |c: char| (c.is_whitespace() && has(' ')) || (c == NON_BREAKING_HYPHEN && has(HYPHEN));
    let covers_spelling = |text: &str| text.chars().all(|c| has(c) || is_invisible(c) || can_be_made(c));
    if covers_spelling(text) {
        return true;
    }
    may_have_other_spellings(text)
        && (covers_spelling(&ComposingNormalizerBorrowed::new_nfc().normalize(text))
            || covers_spelling(&DecomposingNormalizerBorrowed::new_nfd().normalize(text)))
}

/// Returns whether normalising `text` may change it. This check saves time, because nearly every cluster that
/// a font lacks is one character with no other spelling.
fn may_have_other_spellings(text: &str) -> bool {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => CanonicalDecompositionBorrowed::new().decompose(only) != Decomposed::Default,
        _ => !text.is_ascii(),
    }
}
