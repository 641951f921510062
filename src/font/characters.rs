//! What fonts are expected to draw for a character.

use icu_normalizer::properties::{CanonicalDecompositionBorrowed, Decomposed};
use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::props::{
    DefaultIgnorableCodePoint, Emoji, EmojiPresentation, ExtendedPictographic, GeneralCategory,
    GeneralCategoryGroup, Script,
};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Joiners, selectors and the like, which shaping hides if the font lacks them.
pub(crate) fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

/// The Hangul fillers and a few others, which the shaper leaves for fonts to draw.
pub(super) fn is_unhidden_ignorable(character: char) -> bool {
    matches!(character, '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{1bca0}'..='\u{1bca3}')
}

/// Its glyph is right to be empty. Braille has a blank cell.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character.is_control() || is_invisible(character) || character == '\u{2800}'
}

/// It has a colour form, or lies where Unicode will put new emoji.
pub(crate) fn is_pictograph(character: char) -> bool {
    let is_future = CodePointSetData::new::<ExtendedPictographic>().contains(character)
        && CodePointMapData::<GeneralCategory>::new().get(character) == GeneralCategory::Unassigned;
    is_future || (!character.is_ascii() && CodePointSetData::new::<Emoji>().contains(character))
}

/// The script of a cluster that spells words, with kana as Han. Those of one script should be of one design.
pub(super) fn letter_script(cluster: &str) -> Option<Script> {
    const SPELLING: GeneralCategoryGroup = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Mark);
    let first = cluster.chars().next()?;
    if first.is_ascii() {
        return first.is_ascii_alphabetic().then_some(Script::Latin);
    }
    // The signs for ohms and kelvins, and full-width Latin, are letters only in name.
    let is_sign = matches!(first, '\u{2100}'..='\u{214f}' | '\u{ff21}'..='\u{ff5a}');
    if is_sign
        || is_invisible(first)
        || !SPELLING.contains(CodePointMapData::<GeneralCategory>::new().get(first))
    {
        return None;
    }
    match CodePointMapData::<Script>::new().get(first) {
        Script::Common | Script::Inherited | Script::Unknown => None,
        Script::Hiragana | Script::Katakana | Script::Bopomofo => Some(Script::Han),
        script => Some(script),
    }
}

/// The first few of these clusters as a message lists them, once each.
pub(crate) fn spelt_out<'a>(clusters: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_NAMED: usize = 8;
    let spell = |cluster: &str| {
        let codes: Vec<_> =
            cluster.chars().take(MOST_NAMED).map(|c| format!("U+{:04X}", u32::from(c))).collect();
        let is_shown = cluster.starts_with(char::is_alphanumeric) || is_emoji(cluster);
        if is_shown { format!("{} ({cluster})", codes.join(" ")) } else { codes.join(" ") }
    };
    let mut seen = std::collections::HashSet::new();
    let mut distinct = clusters.into_iter().filter(|&cluster| seen.insert(cluster));
    let named = distinct.by_ref().take(MOST_NAMED).map(spell).collect::<Vec<_>>().join(", ");
    match distinct.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}

pub(crate) fn is_emoji(cluster: &str) -> bool {
    let pictured = |c: char| {
        c == '\u{fe0f}' || c == '\u{20e3}' || CodePointSetData::new::<EmojiPresentation>().contains(c)
    };
    !cluster.is_ascii() && !cluster.contains('\u{fe0e}') && cluster.chars().any(pictured)
}

/// Whether shaping can draw `text` from the characters that `has` admits. It composes and decomposes
/// accents, and makes any space from the plain one.
pub(super) fn covers(text: &str, has: impl Fn(char) -> bool) -> bool {
    let made = |c: char| (c.is_whitespace() && has(' ')) || (c == '\u{2011}' && has('\u{2010}'));
    let all = |text: &str| text.chars().all(|c| has(c) || is_invisible(c) || made(c));
    all(text)
        || (may_normalize(text)
            && (all(&ComposingNormalizerBorrowed::new_nfc().normalize(text))
                || all(&DecomposingNormalizerBorrowed::new_nfd().normalize(text))))
}

/// Nearly every cluster that a font lacks is one character, with no other spelling to try.
fn may_normalize(text: &str) -> bool {
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (Some(only), None) => CanonicalDecompositionBorrowed::new().decompose(only) != Decomposed::Default,
        _ => !text.is_ascii(),
    }
}
