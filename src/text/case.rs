//! Changing letter case by the rules of the text's language.

use icu_casemap::options::{TitlecaseOptions, TrailingCase};
use icu_casemap::{CaseMapper, TitlecaseMapper};
use icu_locale_core::subtags::{Language, language};
use icu_locale_core::{LanguageIdentifier, langid};
use icu_properties::props::Script;

use super::choices::Transform;
use super::itemize::script_of;
use super::markup::Piece;

/// This invisible character marks where pieces meet while their text is mapped as a whole. Case mapping looks
/// through it.
const SEPARATOR: &str = "\u{2063}";

/// Gives each piece the case that `transform_of` chooses for it.
pub(crate) fn apply_case(
    pieces: &mut [Piece],
    transform_of: impl Fn(&Piece) -> Transform,
    language: Option<&str>,
) {
    let language = identifier(language);
    for transform in [Transform::Uppercase, Transform::Lowercase, Transform::Capitalize] {
        if pieces.iter().any(|piece| transform_of(piece) == transform) {
            let mut texts: Vec<_> = pieces.iter().map(|piece| piece.text.clone()).collect();
            transform_all(&mut texts, transform, &language);
            for (piece, text) in
                pieces.iter_mut().zip(texts).filter(|(piece, _)| transform_of(piece) == transform)
            {
                piece.text = text;
            }
        }
    }
}

/// Returns the text in capitals, for a font that has no small capitals. The text comes in stretches, each
/// with whether it was in lower case and so should be drawn smaller.
pub(crate) fn small_capitals(text: &str, language: Option<&str>) -> Vec<(String, bool)> {
    let mut stretches: Vec<(String, bool)> = Vec::new();
    for character in text.chars() {
        let is_mark = script_of(character) == Script::Inherited;
        match stretches.last_mut() {
            Some((stretch, is_small)) if is_mark || *is_small == character.is_lowercase() => {
                stretch.push(character)
            }
            _ => stretches.push((character.into(), character.is_lowercase())),
        }
    }
    let language = identifier(language);
    stretches.into_iter().map(|(stretch, is_small)| (uppercase(&stretch, &language), is_small)).collect()
}

/// Returns the primary language of a BCP 47 tag, which is all that case mapping needs.
fn identifier(language: Option<&str>) -> LanguageIdentifier {
    let primary = language.and_then(|tag| tag.split('-').next()?.parse::<Language>().ok());
    primary.unwrap_or(Language::UNKNOWN).into()
}

fn transform_all(pieces: &mut [String], transform: Transform, language: &LanguageIdentifier) {
    match transform {
        Transform::None | Transform::SmallCaps => {}
        Transform::Uppercase => map_whole(pieces, |text| uppercase(text, language)),
        Transform::Lowercase => {
            map_whole(pieces, |text| CaseMapper::new().lowercase_to_string(text, language).into());
        }
        Transform::Capitalize => capitalize(pieces, language),
    }
}

/// Maps the pieces as one text, because a letter's case can depend on neighbours that lie in another span.
fn map_whole(pieces: &mut [String], map: impl Fn(&str) -> String) {
    let mapped = map(&pieces.join(SEPARATOR));
    let mut parts = mapped.split(SEPARATOR);
    for text in pieces {
        let own_parts = text.split(SEPARATOR).count();
        *text = parts.by_ref().take(own_parts).collect::<Vec<_>>().join(SEPARATOR);
    }
}

/// Returns the text in capitals. Greek's rules change no other script, so Greek letters get them unless
/// `language` has rules of its own.
fn uppercase(text: &str, language: &LanguageIdentifier) -> String {
    let has_own_rules =
        [language!("tr"), language!("az"), language!("lt"), language!("hy")].contains(&language.language);
    let is_greek = !has_own_rules && text.chars().any(|c| script_of(c) == Script::Greek);
    let language = if is_greek { &langid!("el") } else { language };
    CaseMapper::new().uppercase_to_string(text, language).into()
}

/// Puts the first letter of each word into title case. A word may run on from one piece into the next.
fn capitalize(pieces: &mut [String], language: &LanguageIdentifier) {
    let mut options = TitlecaseOptions::default();
    options.trailing_case = Some(TrailingCase::Unchanged);
    let mut in_word = false;
    for text in pieces {
        let mut starts = Vec::new();
        for (at, c) in text.char_indices() {
            if !in_word && c.is_alphanumeric() {
                starts.push(at);
            }
            // Apostrophes, soft hyphens and combining accents do not end a word.
            in_word = c.is_alphanumeric()
                || (in_word && matches!(c, '\'' | '’' | '\u{ad}' | '\u{300}'..='\u{36f}'));
        }
        starts.push(text.len());
        let words = starts.windows(2).map(|word| {
            TitlecaseMapper::new().titlecase_segment_to_string(&text[word[0]..word[1]], language, options)
        });
        *text = std::iter::once(text[..starts[0]].into()).chain(words).collect();
    }
}
