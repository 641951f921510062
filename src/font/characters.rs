//! What fonts are expected to draw for a character.

use icu_normalizer::{ComposingNormalizerBorrowed, DecomposingNormalizerBorrowed};
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, EmojiPresentation};

/// Joiners, selectors and the like, which shaping hides if the font lacks them.
pub(crate) fn is_invisible(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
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
        || (!text.is_ascii()
            && (all(&ComposingNormalizerBorrowed::new_nfc().normalize(text))
                || all(&DecomposingNormalizerBorrowed::new_nfd().normalize(text))))
}
