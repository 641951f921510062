//! Where a line may end, and how gladly.

use std::collections::BTreeSet;

use icu_segmenter::LineSegmenter;

use super::itemize::{is_cjk, is_emoji};
use super::shape::{Paragraph, SOFT_HYPHEN, Shaped};
use super::words::{PARTICLES, word_boundaries};

/// The quality of a break before a cluster, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// After punctuation, where a reader pauses anyway.
    Pause,
    Word,
    /// Unicode allows it, but it parts what belongs together.
    Awkward,
    /// Between any two characters.
    Forced,
    Never,
}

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
    let allowed: BTreeSet<_> = LineSegmenter::new_dictionary(Default::default()).segment_str(text).collect();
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
            Break::Forced
        } else if held(i) && held(i - 1) {
            Break::Awkward
        } else if last == '\u{200b}' || last == SOFT_HYPHEN {
            Break::Word
        } else if (last.is_alphabetic() && next.is_alphabetic() && !words.contains(&at))
            || clings(before, after)
        {
            Break::Awkward
        } else if before
            .trim_end()
            .ends_with([',', '.', ':', ';', '!', '?', '，', '。', '：', '；', '！', '？', '、'])
        {
            Break::Pause
        } else {
            Break::Word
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

/// Whether what follows a possible break belongs with what precedes it.
fn clings(before: &str, after: &str) -> bool {
    let (last, next) =
        (before.trim_end().chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
    let is_unit = || {
        let word =
            after.split(|c: char| c.is_whitespace() || ",.:;!?)".contains(c)).next().unwrap_or_default();
        is_cjk(next) || UNITS.iter().any(|unit| unit.eq_ignore_ascii_case(word))
    };
    (last.is_numeric() && is_unit())
        || (matches!(last, '第' | '№' | '§') && next.is_numeric())
        || "—–·～~|".contains(next)
        || (next.is_ascii_punctuation() && before.ends_with(next))
        || ("》”）】」".contains(last) && (PARTICLES.contains(next) || "里中上".contains(next)))
}
