//! Text to clusters of glyphs, measured in em. Shaping happens once, whatever sizes are tried later.

use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::Script;

use super::cluster::{Cluster, SOFT_HYPHEN};
use super::endings::{Ending, Endings};
use super::itemize::Itemizer;
use super::missing_glyphs::report_empty;
use super::options::{CharacterStyle, Punctuation, ShapingOptions, Writing};
use super::punctuation::trim_marks;
use super::shaper::Shaper;
use crate::error::Result;
use crate::font::{Face, Fonts, Han, Stack};
use crate::keys::Dimension;
use crate::limits::Limits;
use crate::warning::Warning;

pub(super) struct Paragraph {
    pub clusters: Range<usize>,
    pub right_to_left: bool,
    /// Picks the ending for a line that keeps none of its clusters.
    pub context: usize,
}

pub(crate) struct Shaped {
    pub(super) text: String,
    pub(super) styles: Vec<CharacterStyle>,
    /// Where each stretch of one style starts.
    style_runs: Vec<(usize, usize)>,
    /// In the order of the text.
    pub(super) clusters: Vec<Cluster>,
    pub(super) paragraphs: Vec<Paragraph>,
    pub(super) endings: Endings,
    /// Japanese and Korean underline a column on its right, and Chinese on its left.
    pub(super) rules_on_the_right: bool,
    /// Whether any cluster is of a joined script.
    pub(super) has_joined: bool,
    pub warnings: Vec<Warning>,
}

fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// The text with a space for each line break.
pub(crate) fn one_line(text: &str) -> String {
    text.trim_end_matches(is_line_break).replace("\r\n", " ").replace(is_line_break, " ")
}

/// The face that draws a character when it stands alone. It is an error if none does.
pub(crate) fn face_for(character: char, stack: Stack, fonts: &Fonts<'_>) -> Result<Arc<Face>> {
    let (primary, options) = (stack.primary().clone(), &ShapingOptions::default());
    let shaped = Shaped::new(
        &[(character.into(), 0)],
        vec![CharacterStyle::plain(stack)],
        options,
        false,
        fonts,
        fonts.limits(),
    )?;
    Ok(shaped.clusters.first().map_or(primary, |cluster| cluster.face.clone()))
}

impl Shaped {
    /// `pieces` are stretches of text with indices into `styles`, whose first is the layer's own.
    pub fn new(
        pieces: &[(String, usize)],
        styles: Vec<CharacterStyle>,
        shaping: &ShapingOptions,
        may_cut: bool,
        fonts: &Fonts<'_>,
        limits: &Limits,
    ) -> Result<Self> {
        let (mut text, mut style_runs) = (String::new(), vec![(0, 0)]);
        for (piece, style) in pieces {
            style_runs.push((text.len(), *style));
            text.push_str(&piece.replace("\r\n", "\n").replace(is_line_break, "\n").replace('\t', " "));
        }
        let itemizer = Itemizer::new(&text, &style_runs, &styles, shaping, fonts, limits);
        let mut shaper = Shaper::new(shaping, &styles);
        let (mut clusters, mut paragraphs, mut start) = (Vec::new(), Vec::new(), 0);
        // As in a text file, a last line break ends the line and starts no other.
        for paragraph in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
            let (items, right_to_left) =
                itemizer.itemize(paragraph, |byte| style_in(&style_runs, start + byte))?;
            let first = clusters.len();
            clusters.extend(shaper.paragraph(paragraph, &items, start)?);
            if shaping.punctuation == Punctuation::Trim {
                trim_marks(&text, &styles, &mut clusters[first..]);
            }
            paragraphs.push(Paragraph { clusters: first..clusters.len(), right_to_left, context: 0 });
            start += paragraph.len() + 1;
        }
        let mut warnings = itemizer.warnings()?;
        warnings.extend(report_empty(
            clusters.iter().map(|c| (&text[c.bytes.clone()], &*c.face, c.ink.is_some())),
        )?);

        let needed =
            [text.contains(SOFT_HYPHEN).then_some(Ending::Hyphen), may_cut.then_some(Ending::Ellipsis)];
        let (needed, mut endings) = (Vec::from_iter(needed.into_iter().flatten()), Endings::default());
        for paragraph in &mut paragraphs {
            let clusters = &mut clusters[paragraph.clusters.clone()];
            paragraph.context = endings.add(&needed, &text, clusters, &itemizer, &mut shaper)?;
        }
        let rules_on_the_right = shaping.writing == Writing::Vertical
            && match shaping.language.as_deref().and_then(Han::of_language) {
                Some(region) => matches!(region, Han::Japanese | Han::Korean),
                None => clusters
                    .iter()
                    .any(|c| matches!(c.script, Script::Hiragana | Script::Katakana | Script::Hangul)),
            };
        let has_joined = clusters.iter().any(|cluster| cluster.joined);
        Ok(Self {
            text,
            styles,
            style_runs,
            clusters,
            paragraphs,
            endings,
            rules_on_the_right,
            has_joined,
            warnings,
        })
    }

    pub(super) fn has_ink(&self) -> bool {
        self.clusters.iter().any(|cluster| cluster.ink.is_some())
    }

    /// What is added after a cluster, unless it ends its line.
    pub(super) fn spacing_after(&self, cluster: &Cluster) -> Dimension {
        if cluster.spaced { self.styles[cluster.style].letter_spacing } else { Dimension::default() }
    }

    pub(super) fn style_at(&self, byte: usize) -> usize {
        style_in(&self.style_runs, byte)
    }
}

fn style_in(runs: &[(usize, usize)], byte: usize) -> usize {
    runs[runs.partition_point(|&(start, _)| start <= byte) - 1].1
}
