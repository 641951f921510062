//! Where a line may end, and how gladly.

use std::collections::BTreeSet;

use icu_properties::props::Script;

use super::cluster::SOFT_HYPHEN;
use super::itemize::{is_cjk, is_emoji, script_of};
use super::shape::{Paragraph, Shaped};
use super::words::{PARTICLES, is_phrased, splits_thai_syllable, word_boundaries};
use crate::platform::line_segmenter;

/// The kind of break before a cluster, cheapest first. Lines use a kind beyond `Word` only inside a stretch of
/// text that the cheaper kinds leave too wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// After punctuation, where a reader pauses anyway.
    Pause,
    Word,
    /// Between words that belong together, such as a number and its unit.
    Awkward,
    /// Inside a word, at a hyphen or a slash.
    Hyphen,
    /// Inside a word of a script that can break after any syllable.
    Syllable,
    /// Unicode forbids it, but it follows a mark that divides the word, as in 2026/12/26.
    Separator,
    /// Between any two characters.
    Forced,
    Never,
}

impl Break {
    /// What balancing adds for a line that ends here, in units of the widest line's square.
    pub fn cost(self) -> f64 {
        match self {
            Self::Pause => -0.1,
            Self::Word | Self::Never => 0.0,
            Self::Awkward => 0.5,
            Self::Hyphen => 1.0,
            Self::Syllable => 2.0,
            Self::Separator => 4.0,
            Self::Forced => 8.0,
        }
    }

    /// Whether a reader would take it for a mistake.
    pub fn splits_word(self) -> bool {
        self.split_weight() > 0
    }

    /// How bad a mistake. Balancing spends lines to avoid these.
    pub fn split_weight(self) -> u32 {
        match self {
            Self::Separator => 1,
            Self::Forced => 4,
            _ => 0,
        }
    }
}

const PAUSES: [char; 13] = [',', '.', ':', ';', '!', '?', '，', '。', '：', '；', '！', '？', '、'];
const HYPHENS: [char; 7] = ['-', '‐', '‒', '–', '/', '־', '֊'];
const SEPARATORS: [char; 9] = ['\u{2011}', '_', '.', '\\', '@', '=', '&', ':', '+'];
/// Thai and Lao marks that repeat or shorten the word before them.
const REPEATERS: [char; 4] = ['ๆ', 'ฯ', 'ໆ', 'ຯ'];
const UNITS: &[&str] = &[
    "%", "‰", "°", "°c", "°f", "€", "am", "pm", "b", "kb", "mb", "gb", "tb", "cm", "mm", "m", "km", "ft",
    "mi", "g", "kg", "mg", "lb", "lbs", "oz", "l", "ml", "s", "ms", "ns", "sec", "min", "h", "hr", "hz",
    "khz", "mhz", "ghz", "fps", "px", "dpi", "w", "kw", "kwh", "v", "mah", "mph", "km/h", "k", "x", "usd",
    "eur",
];

pub(super) fn breaks(shaped: &Shaped) -> Vec<Break> {
    let mut breaks = vec![Break::Forced; shaped.clusters.len()];
    for paragraph in shaped.paragraphs.iter().filter(|paragraph| !paragraph.clusters.is_empty()) {
        rate_paragraph(shaped, paragraph, &mut breaks[paragraph.clusters.clone()]);
    }
    breaks
}

fn rate_paragraph(shaped: &Shaped, paragraph: &Paragraph, breaks: &mut [Break]) {
    let clusters = &shaped.clusters[paragraph.clusters.clone()];
    let start = clusters[0].bytes.start;
    let text = &shaped.text[start..clusters[clusters.len() - 1].bytes.end];
    let allowed: BTreeSet<_> = line_segmenter(text).segment_str(text).collect();
    let words = if text.is_ascii() { BTreeSet::new() } else { word_boundaries(text) };
    let first_ink = clusters.iter().position(|cluster| !cluster.blank).unwrap_or(clusters.len());
    for (i, cluster) in clusters.iter().enumerate() {
        let at = cluster.bytes.start - start;
        let (before, after) = text.split_at(at);
        let (last, next) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
        let wide_quote = (matches!(next, '“' | '‘') && (is_cjk(last) || "，。：；！？、".contains(last)))
            || (last == '”' && is_cjk(next));
        // Unicode takes a plus for a prefix, and so would break C++教程 between the two and not after them.
        let after_name = before.ends_with("++") && is_cjk(next);
        let held = |cluster: usize| shaped.styles[clusters[cluster].style].nowrap;
        breaks[i] = if i <= first_ink || cluster.blank {
            Break::Never
        } else if !allowed.contains(&at) && !wide_quote && !after_name {
            let divides = (HYPHENS.contains(&last) || SEPARATORS.contains(&last)) && next.is_alphanumeric();
            if divides && !is_sign(before, next) { Break::Separator } else { Break::Forced }
        } else {
            let in_word = (last.is_alphabetic() && next.is_alphabetic() && !words.contains(&at))
                || (is_phrased(next) && splits_thai_syllable(before, after));
            match rate_opportunity(before, after, in_word) {
                Break::Hyphen if held(i) && held(i - 1) => Break::Syllable,
                rating if held(i) && held(i - 1) => rating.max(Break::Awkward),
                rating => rating,
            }
        };
    }
    // A last line of one Han character, or of an emoji alone, looks like an accident.
    for i in (0..clusters.len()).rev().filter(|&i| breaks[i] <= Break::Word).take(3).collect::<Vec<_>>() {
        let tail = &text[clusters[i].bytes.start - start..];
        let lone = match tail.chars().filter(|c| c.is_alphanumeric()).take(2).collect::<Vec<_>>()[..] {
            [] => {
                !is_emoji(tail)
                    || (clusters[i..].iter().filter(|c| !c.blank).count() == 1
                        && text.contains(char::is_alphanumeric))
            }
            [only] => is_cjk(only),
            _ => false,
        };
        if !lone {
            break;
        }
        breaks[i] = Break::Awkward;
    }
}

/// A break that Unicode allows. `in_word` says that the dictionary or spelling is against it.
fn rate_opportunity(before: &str, after: &str, in_word: bool) -> Break {
    let (last, next) = (before.chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    if last == '\u{200b}' || last == SOFT_HYPHEN {
        return Break::Word;
    }
    if !last.is_whitespace() {
        // Korean puts spaces between its words, whatever letters or digits they are made of.
        let korean = (script_of(last) == Script::Hangul && !is_emoji(&next.to_string()))
            || (script_of(next) == Script::Hangul
                && (last.is_alphanumeric() || "%)]'\"’”」』》〉".contains(last)));
        let before_hyphen = before.strip_suffix(HYPHENS).and_then(|rest| rest.chars().next_back());
        // Two hyphens are a dash, and between Han characters a slash parts whole words.
        let parts_words = |first: char| HYPHENS.contains(&first) || (is_cjk(first) && is_cjk(next));
        if before_hyphen.is_some_and(|first| !parts_words(first)) {
            return Break::Hyphen;
        }
        if in_word || korean || REPEATERS.contains(&next) {
            return Break::Syllable;
        }
        if last.is_ascii() && next.is_ascii() && !before.ends_with("...") && !before.ends_with("--") {
            return Break::Hyphen;
        }
    }
    let end_of_word = before.trim_end();
    if clings(before, after) {
        Break::Awkward
    } else if end_of_word.ends_with(PAUSES) || (last.is_whitespace() && end_of_word.ends_with(is_phrased)) {
        Break::Pause
    } else {
        Break::Word
    }
}

/// Whether `before` ends in a minus sign or a decimal point, which divides nothing.
fn is_sign(before: &str, next: char) -> bool {
    let mut earlier = before.chars().rev();
    let (mark, previous) = (earlier.next(), earlier.next());
    previous.is_none_or(char::is_whitespace)
        || (mark == Some('.') && next.is_numeric() && previous.is_some_and(char::is_numeric))
}

/// Whether what follows a possible break belongs with what precedes it.
fn clings(before: &str, after: &str) -> bool {
    let (last, next) =
        (before.trim_end().chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    let is_unit = || {
        let word =
            after.split(|c: char| c.is_whitespace() || ",.:;!?)".contains(c)).next().unwrap_or_default();
        is_cjk(next) || is_phrased(next) || UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(word))
    };
    (last.is_numeric() && is_unit())
        || (matches!(last, '第' | '№' | '§') && next.is_numeric())
        || "—–·～~|".contains(next)
        || REPEATERS.contains(&next)
        || (next.is_ascii_punctuation() && before.ends_with(next))
        || ("》”）】」".contains(last) && (PARTICLES.contains(next) || "里中上".contains(next)))
}
