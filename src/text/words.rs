//! Where words end in scripts that are written without spaces.

use std::collections::BTreeSet;

use icu_properties::props::Script;

use super::itemize::{is_cjk, script_of};
use crate::platform::word_segmenter;

/// These lean on the word before them.
pub(super) const PARTICLES: &str = "的地得了着过吗呢吧啊们";
/// These end longer words that the dictionary lacks, such as 程序员.
const SUFFIXES: &str = "员者师家节性化式版篇器机馆感率型款党族";
/// These stand alone, and so are no part of a word that the dictionary lacks.
const SHORT_WORDS: &str = "的了和与是在我你他她它这那不也很就都把被让用有对从到给";

/// These scripts put spaces between phrases, and none between words.
pub(super) fn is_phrased(character: char) -> bool {
    !character.is_ascii()
        && matches!(script_of(character), Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar)
}

/// Whether Thai spelling rules out a break between these. Beside a word that it lacks, the dictionary makes some.
pub(super) fn splits_thai_syllable(before: &str, after: &str) -> bool {
    const TONES: [char; 4] = ['\u{e48}', '\u{e49}', '\u{e4a}', '\u{e4b}'];
    let syllable = before.trim_end_matches(TONES);
    // These vowels are written before their consonant, or need one after them.
    syllable.ends_with(['เ', 'แ', 'โ', 'ใ', 'ไ', '\u{e31}', '\u{e37}'])
        || (syllable.ends_with('\u{e35}')
            && after.starts_with('ย')
            && syllable.chars().rev().nth(2) == Some('เ'))
        || after.starts_with(['ะ', 'า', 'ๅ'])
        // A silenced letter ends the syllable before it.
        || after.chars().nth(1) == Some('\u{e4c}')
}

/// The dictionary's words, with particles, unknown compounds and doubtful cuts joined up.
pub(super) fn word_boundaries(text: &str) -> BTreeSet<usize> {
    const LONGEST_UNKNOWN: usize = 6;
    let segmenter = word_segmenter(text);
    let cuts: Vec<_> = segmenter.segment_str(text).collect();
    let words: Vec<_> = cuts.windows(2).map(|pair| (pair[0], &text[pair[0]..pair[1]])).collect();
    let is_hiragana = |c: char| matches!(c, 'ぁ'..='ゟ');
    let stray = |word: &str| {
        word.chars().count() == 1
            && word.chars().all(|c| is_cjk(c) && !is_hiragana(c))
            && !SHORT_WORDS.contains(word)
    };
    // The segmenter takes the longest word first, and so cuts 短视|频. A character left over like that
    // may belong with the one before it.
    let continues_word = |at: usize, word: &str| {
        let start = text[..at].char_indices().next_back().map_or(at, |(start, _)| start);
        let end = text[at..].char_indices().nth(3).map_or(text.len(), |(length, _)| at + length);
        word.chars().count() == 1
            && word.chars().all(is_cjk)
            && segmenter.segment_str(&text[start..end]).nth(1) > Some(at - start)
    };
    let mut boundaries = BTreeSet::new();
    // New words, such as 爆款, come out as single characters, with no telling where one ends.
    for row in words.chunk_by(|a, b| stray(a.1) && stray(b.1)) {
        for &(at, word) in row.iter().step_by(if row.len() > LONGEST_UNKNOWN { 2 } else { LONGEST_UNKNOWN }) {
            let length = word.chars().count();
            let leans = (length == 1 && (PARTICLES.contains(word) || SUFFIXES.contains(word)))
                || (length <= 2 && word.chars().all(is_hiragana));
            if !leans && !continues_word(at, word) {
                boundaries.insert(at);
            }
        }
    }
    boundaries
}
