//! Where words end in scripts that are written without spaces.
//!
//! ICU's dictionaries cut such text into words. They cut too often for a title, above all round words that
//! they lack, so this file drops the cuts that a reader would find wrong.

use std::collections::BTreeSet;

use icu_properties::props::Script;

use super::itemize::{is_cjk, script_of};
use crate::platform::word_segmenter;

/// These Chinese particles belong with the word before them.
pub(super) const PARTICLES: &str = "的地得了着过吗呢吧啊们";
/// These characters end longer words that the dictionary lacks, such as 程序员.
const SUFFIXES: &str = "员者师家节性化式版篇器机馆感率型款党族";
/// These characters are words by themselves, and so are no part of a word that the dictionary lacks.
const SHORT_WORDS: &str = "的了和与是在我你他她它这那不也很就都把被让用有对从到给";

/// Returns whether a character's script puts spaces between phrases, and none between words.
pub(super) fn is_phrased(character: char) -> bool {
    !character.is_ascii()
        && matches!(script_of(character), Script::Thai | Script::Lao | Script::Khmer | Script::Myanmar)
}

/// Returns whether Thai spelling rules out a break between two texts. The dictionary makes such breaks beside
/// words that it lacks.
pub(super) fn splits_thai_syllable(before: &str, after: &str) -> bool {
    const TONE_MARKS: [char; 4] = ['\u{e48}', '\u{e49}', '\u{e4a}', '\u{e4b}'];
    /// These vowels are written before their consonant, or need a consonant after them.
    const OPEN_VOWELS: [char; 7] = ['เ', 'แ', 'โ', 'ใ', 'ไ', '\u{e31}', '\u{e37}'];
    /// These vowels follow their consonant.
    const FOLLOWING_VOWELS: [char; 3] = ['ะ', 'า', 'ๅ'];
    /// This mark silences its letter, which then ends the syllable before it.
    const SILENCER: char = '\u{e4c}';
    let syllable = before.trim_end_matches(TONE_MARKS);
    // The vowel "ia" has three parts: one before its consonant, one above it and one after it.
    let splits_ia =
        syllable.ends_with('\u{e35}') && after.starts_with('ย') && syllable.chars().rev().nth(2) == Some('เ');
    syllable.ends_with(OPEN_VOWELS)
        || splits_ia
        || after.starts_with(FOLLOWING_VOWELS)
        || after.chars().nth(1) == Some(SILENCER)
}

/// Returns the bytes at which words start. They are the dictionary's, without the cuts before particles,
/// within unknown words, or in doubt.
pub(super) fn word_boundaries(text: &str) -> BTreeSet<usize> {
    /// A run of up to this many leftover characters counts as one unknown word. A longer run is cut into pairs.
    const MAX_UNKNOWN_LENGTH: usize = 6;
    let segmenter = word_segmenter(text);
    let cuts: Vec<_> = segmenter.segment_str(text).collect();
    let words: Vec<_> = cuts.windows(2).map(|pair| (pair[0], &text[pair[0]..pair[1]])).collect();
    // The segmenter takes the longest word first, and so cuts 短视|频. A character that is left over like that
    // may belong with the one before it, which segmenting again from that one shows.
    let continues_word = |byte: usize, word: &str| {
        let start = text[..byte].char_indices().next_back().map_or(byte, |(start, _)| start);
        let end = text[byte..].char_indices().nth(3).map_or(text.len(), |(length, _)| byte + length);
        word.chars().count() == 1
            && word.chars().all(is_cjk)
            && segmenter.segment_str(&text[start..end]).nth(1) > Some(byte - start)
    };
    let mut boundaries = BTreeSet::new();
    // New words, such as 爆款, come out as single characters, with no telling where one ends.
    for run in words.chunk_by(|a, b| is_leftover(a.1) && is_leftover(b.1)) {
        let word_length = if run.len() > MAX_UNKNOWN_LENGTH { 2 } else { MAX_UNKNOWN_LENGTH };
        for &(byte, word) in run.iter().step_by(word_length) {
            if !is_suffix(word) && !continues_word(byte, word) {
                boundaries.insert(byte);
            }
        }
    }
    boundaries
}

fn is_hiragana(character: char) -> bool {
    matches!(character, 'ぁ'..='ゟ')
}

/// Returns whether a word from the dictionary is a single character that is probably part of an unknown word.
fn is_leftover(word: &str) -> bool {
    word.chars().count() == 1
        && word.chars().all(|c| is_cjk(c) && !is_hiragana(c))
        && !SHORT_WORDS.contains(word)
}

/// Returns whether a word is a Chinese or Japanese particle or ending, which belongs with the word before it.
fn is_suffix(word: &str) -> bool {
    let length = word.chars().count();
    (length == 1 && (PARTICLES.contains(word) || SUFFIXES.contains(word)))
        || (length <= 2 && word.chars().all(is_hiragana))
}
