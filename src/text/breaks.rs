//! Break opportunities: where a line may end, and how good a place each one is.
//!
//! Unicode's line breaking algorithm, UAX #14, only says yes or no. A title has few lines and every break
//! shows, so this file rates each place with a [`Break`]. It uses Unicode's answer, the dictionary's words
//! from [`super::words`], and some rules of its own, such as keeping a number with its unit.
//!
//! ```text
//!     Hello, | world | 5 | km | well-| known | 2026/| 12
//!          Pause   Word Awkward   Hyphen        Separator
//! ```

use std::collections::BTreeSet;

use icu_properties::props::Script;

use super::cluster::{Cluster, SOFT_HYPHEN, ZERO_WIDTH_SPACE};
use super::itemize::{is_cjk, is_emoji, script_of};
use super::shape::{Paragraph, Shaped};
use super::words::{PARTICLES, is_phrased, splits_thai_syllable, word_boundaries};
use crate::platform::line_segmenter;

/// The kind of break before a cluster, from the best to the worst. Lines use a kind that is worse than `Word`
/// only inside a stretch of text that the better kinds leave too wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// The break follows punctuation, where a reader pauses anyway.
    Pause,
    /// The break lies between two words.
    Word,
    /// The break lies between words that belong together, such as a number and its unit.
    Awkward,
    /// The break lies inside a word, at a hyphen or a slash.
    Hyphen,
    /// The break lies inside a word of a script that can break after any syllable.
    Syllable,
    /// The break lies between words of a span that should not wrap.
    NowrapWord,
    /// The break lies inside a word of such a span, at a hyphen or between syllables.
    NowrapSyllable,
    /// Unicode forbids the break, but it follows a mark that divides the word, as in 2026/12/26.
    Separator,
    /// The break lies between two characters that should never be parted.
    Forced,
    /// No line may start here, because the cluster is a space, begins its paragraph or continues a base of ruby.
    Never,
}

impl Break {
    /// These are the kinds that a line may use when it must, from the best to the worst.
    pub const LAST_RESORTS: [Self; 7] = [
        Self::Awkward,
        Self::Hyphen,
        Self::Syllable,
        Self::NowrapWord,
        Self::NowrapSyllable,
        Self::Separator,
        Self::Forced,
    ];

    /// Returns what balancing adds for a line that ends at this break, in units of the square of the widest
    /// line's width.
    pub fn cost(self) -> f64 {
        match self {
            Self::Pause => -0.1,
            Self::Word | Self::Never => 0.0,
            Self::Awkward => 0.5,
            Self::Hyphen => 1.0,
            Self::Syllable => 2.0,
            Self::NowrapWord => 2.5,
            Self::NowrapSyllable => 3.5,
            Self::Separator => 4.0,
            Self::Forced => 8.0,
        }
    }

    /// Returns what this break becomes inside a span that should not wrap. It stays possible, for a span that
    /// is wider than a line.
    fn within_nowrap(self) -> Self {
        if self <= Self::Awkward { Self::NowrapWord } else { Self::NowrapSyllable }
    }

    /// Returns what this break becomes at either end of such a span, where a word ends whatever the dictionary says.
    fn beside_nowrap(self) -> Self {
        if self == Self::Syllable { Self::Awkward } else { self }
    }

    /// Returns whether a reader would take this break for a mistake.
    pub fn splits_word(self) -> bool {
        self.split_weight() > 0
    }

    /// Returns how bad a mistake this break is. Balancing takes more lines to make the total smaller.
    pub fn split_weight(self) -> u32 {
        match self {
            Self::Separator => 1,
            Self::Forced => 4,
            _ => 0,
        }
    }
}

/// A reader pauses after these marks.
const PAUSES: [char; 13] = [',', '.', ':', ';', '!', '?', '，', '。', '：', '；', '！', '？', '、'];
/// These marks join two words into one.
const HYPHENS: [char; 7] = ['-', '‐', '‒', '–', '/', '־', '֊'];
/// These marks divide names, addresses and dates, although Unicode allows no break after them.
const SEPARATORS: [char; 9] = ['\u{2011}', '_', '.', '\\', '@', '=', '&', ':', '+'];
/// These Thai and Lao marks repeat or shorten the word before them.
const REPEATERS: [char; 4] = ['ๆ', 'ฯ', 'ໆ', 'ຯ'];
/// These words stay with a number before them, in any letter case.
const UNITS: &[&str] = &[
    "%", "‰", "°", "°c", "°f", "€", "am", "pm", "b", "kb", "mb", "gb", "tb", "cm", "mm", "m", "km", "ft",
    "mi", "g", "kg", "mg", "lb", "lbs", "oz", "l", "ml", "s", "ms", "ns", "sec", "min", "h", "hr", "hz",
    "khz", "mhz", "ghz", "fps", "px", "dpi", "w", "kw", "kwh", "v", "mah", "mph", "km/h", "k", "x", "usd",
    "eur",
];

/// Returns the kind of break before each cluster of the text.
pub(super) fn breaks(shaped: &Shaped) -> Vec<Break> {
    let mut breaks = vec![Break::Forced; shaped.clusters.len()];
    for paragraph in shaped.paragraphs.iter().filter(|paragraph| !paragraph.clusters.is_empty()) {
        rate_paragraph(shaped, paragraph, &mut breaks[paragraph.clusters.clone()]);
    }
    breaks
}

/// Writes the kind of break before each cluster of one paragraph, which must not be empty.
fn rate_paragraph(shaped: &Shaped, paragraph: &Paragraph, breaks: &mut [Break]) {
    let clusters = &shaped.clusters[paragraph.clusters.clone()];
    let start = clusters[0].bytes.start;
    let text = shaped.text_of(paragraph.clusters.clone());
    let allowed: BTreeSet<_> = line_segmenter(text).segment_str(text).collect();
    let word_starts = if text.is_ascii() { BTreeSet::new() } else { word_boundaries(text) };
    let first_visible = clusters.iter().position(|cluster| !cluster.blank).unwrap_or(clusters.len());
    for (index, cluster) in clusters.iter().enumerate() {
        let byte = cluster.bytes.start - start;
        let (before, after) = text.split_at(byte);
        let (last, next) = (last_char(before), first_char(after));
        breaks[index] = if index <= first_visible || cluster.blank || cluster.continues_base {
            Break::Never
        } else if allowed.contains(&byte) || is_allowed_in_chinese(before, next) {
            let in_word = (last.is_alphabetic() && next.is_alphabetic() && !word_starts.contains(&byte))
                || (is_phrased(next) && splits_thai_syllable(before, after));
            let rating = rate_opportunity(before, after, in_word);
            match (shaped.nowrap_of(&clusters[index - 1]), shaped.nowrap_of(cluster)) {
                (None, None) => rating,
                (left, right) if left == right => rating.within_nowrap(),
                _ => rating.beside_nowrap(),
            }
        } else {
            let divides = (HYPHENS.contains(&last) || SEPARATORS.contains(&last)) && next.is_alphanumeric();
            if divides && !ends_in_sign(before, next) { Break::Separator } else { Break::Forced }
        };
    }
    discourage_lone_ending(text, clusters, breaks);
}

/// Returns the first character, or a space if the text is empty.
fn first_char(text: &str) -> char {
    text.chars().next().unwrap_or(' ')
}

/// Returns the last character, or a space if the text is empty.
fn last_char(text: &str) -> char {
    text.chars().next_back().unwrap_or(' ')
}

/// Returns whether Chinese and Japanese text may break between `before` and `next`, even if Unicode says no.
fn is_allowed_in_chinese(before: &str, next: char) -> bool {
    let last = last_char(before);
    // Unicode does not know whether a curly quotation mark opens or closes.
    let opens_quote = matches!(next, '“' | '‘') && (is_cjk(last) || "，。：；！？、".contains(last));
    let follows_quote = last == '”' && is_cjk(next);
    // Unicode takes a plus for a prefix, and so would break C++教程 between the two signs and not after them.
    let follows_name = before.ends_with("++") && is_cjk(next);
    opens_quote || follows_quote || follows_name
}

/// Makes awkward the breaks that would leave one Han character, one emoji or only punctuation on a
/// paragraph's last line. Such a line looks like an accident.
fn discourage_lone_ending(text: &str, clusters: &[Cluster], breaks: &mut [Break]) {
    const MAX_DISCOURAGED: usize = 3;
    let good_breaks = (0..clusters.len()).rev().filter(|&index| breaks[index] <= Break::Word);
    let last_good_breaks: Vec<_> = good_breaks.take(MAX_DISCOURAGED).collect();
    for index in last_good_breaks {
        let tail = &text[clusters[index].bytes.start - clusters[0].bytes.start..];
        let mut letters = tail.chars().filter(|c| c.is_alphanumeric());
        let is_lone = match (letters.next(), letters.next()) {
            // Several emoji make a fair line, and so does one in a text that has no words at all.
            (None, _) if is_emoji(tail) => {
                let visible_count = clusters[index..].iter().filter(|cluster| !cluster.blank).count();
                visible_count == 1 && text.contains(char::is_alphanumeric)
            }
            (None, _) => true,
            (Some(only), None) => is_cjk(only),
            (Some(_), Some(_)) => false,
        };
        if !is_lone {
            break;
        }
        breaks[index] = Break::Awkward;
    }
}

/// Rates a break that Unicode allows. `in_word` says that the dictionary or the spelling is against it.
fn rate_opportunity(before: &str, after: &str, in_word: bool) -> Break {
    let (last, next) = (last_char(before), first_char(after));
    if last == ZERO_WIDTH_SPACE || last == SOFT_HYPHEN {
        return Break::Word;
    }
    if !last.is_whitespace() {
        // Korean puts spaces between its words, whatever letters or digits they are made of.
        let in_korean_word = (script_of(last) == Script::Hangul && !is_emoji(&next.to_string()))
            || (script_of(next) == Script::Hangul
                && (last.is_alphanumeric() || "%)]'\"’”」』》〉".contains(last)));
        let before_hyphen = before.strip_suffix(HYPHENS).and_then(|rest| rest.chars().next_back());
        // Two hyphens are a dash, and between Han characters a slash separates whole words.
        let parts_words = |first: char| HYPHENS.contains(&first) || (is_cjk(first) && is_cjk(next));
        if before_hyphen.is_some_and(|first| !parts_words(first)) {
            return Break::Hyphen;
        }
        if in_word || in_korean_word || REPEATERS.contains(&next) {
            return Break::Syllable;
        }
        // Unicode also allows breaks after marks such as ? and | within an address. An ellipsis or a dash
        // ends a word.
        if last.is_ascii() && next.is_ascii() && !before.ends_with("...") && !before.ends_with("--") {
            return Break::Hyphen;
        }
    }
    let end_of_word = before.trim_end();
    if belong_together(before, after) {
        Break::Awkward
    } else if end_of_word.ends_with(PAUSES) || (last.is_whitespace() && end_of_word.ends_with(is_phrased)) {
        Break::Pause
    } else {
        Break::Word
    }
}

/// Returns whether the mark at the end of `before` is a minus sign or a decimal point, which divides nothing.
fn ends_in_sign(before: &str, next: char) -> bool {
    let mut earlier = before.chars().rev();
    let (mark, previous) = (earlier.next(), earlier.next());
    previous.is_none_or(char::is_whitespace)
        || (mark == Some('.') && next.is_numeric() && previous.is_some_and(char::is_numeric))
}

/// Returns whether the text after a possible break belongs with the text before it.
fn belong_together(before: &str, after: &str) -> bool {
    let (last, next) = (last_char(before.trim_end()), first_char(after));
    let starts_with_unit = || {
        let word =
            after.split(|c: char| c.is_whitespace() || ",.:;!?)".contains(c)).next().unwrap_or_default();
        is_cjk(next) || is_phrased(next) || UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(word))
    };
    let is_quantity = last.is_numeric() && starts_with_unit();
    let is_ordinal = matches!(last, '第' | '№' | '§') && next.is_numeric();
    let cannot_start_line = "—–·～~|".contains(next) || REPEATERS.contains(&next);
    let repeats_mark = next.is_ascii_punctuation() && before.ends_with(next);
    let is_particle_after_bracket =
        "》”）】」".contains(last) && (PARTICLES.contains(next) || "里中上".contains(next));
    is_quantity || is_ordinal || cannot_start_line || repeats_mark || is_particle_after_bracket
}
