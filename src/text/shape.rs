//! Shaping: turning text into clusters of glyphs, measured in em.
//!
//! Nothing here depends on the font size or on the line breaks, so shaping happens once, however many sizes
//! fitting tries. Each paragraph takes three steps.
//!
//! 1. [`Itemizer`] gives each character its script, its direction and a face that has it.
//! 2. [`Shaper`] hands each run of like characters to harfrust, and gathers the glyphs into clusters.
//! 3. [`trim_marks`] closes up full-width punctuation.
//!
//! Emphasis marks and the readings of ruby are then added to their clusters. The hyphens and ellipses that layout may add
//! are shaped here too, as [`Endings`].

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use icu_properties::props::Script;

use super::annotations::{ALPHABETIC_ASCENT, EmSquare, IDEOGRAPHIC_ASCENT, add_emphasis};
use super::choices::Punctuation;
use super::cluster::{Cluster, SOFT_HYPHEN};
use super::endings::{Ending, Endings};
use super::enlargement::enlargement_depth;
use super::itemize::{Itemizer, is_wide};
use super::missing_glyphs::report_empty;
use super::options::{CharacterStyle, LayoutOptions, ShapingOptions, StyledStretch};
use super::punctuation::trim_marks;
use super::ruby::{Ruby, RubySetter, is_in_base};
use super::shaper::Shaper;
use crate::error::Result;
use crate::font::{Face, FontStack, Fonts, Han};
use crate::geometry::{Rect, Vec2};
use crate::keys::Dimension;
use crate::limits::Limits;
use crate::marks::Emphasis;
use crate::warning::Warning;

/// The text between two typed line breaks.
pub(super) struct Paragraph {
    /// The indices of the paragraph's clusters.
    pub clusters: Range<usize>,
    pub right_to_left: bool,
    /// The context in [`Endings`] for a line that keeps none of its clusters.
    pub ending_context: usize,
}

/// A layer's text, as clusters of glyphs.
pub(crate) struct Shaped {
    /// The whole text, in which every line break is `\n` and every tab is a space.
    pub(super) text: String,
    /// The first style is the layer's own.
    pub(super) styles: Vec<CharacterStyle>,
    /// For each stretch of one style, the byte at which it starts and the style's index.
    style_runs: Vec<(usize, usize)>,
    /// For each stretch of one style, its [`StyledStretch::nowrap`].
    nowrap_runs: Vec<Option<usize>>,
    /// The clusters are in the order of the text, whatever their direction.
    pub(super) clusters: Vec<Cluster>,
    pub(super) paragraphs: Vec<Paragraph>,
    pub(super) endings: Endings,
    /// Whether a column's underline lies on its right, as in Japanese, Korean and Mongolian. In Chinese it lies
    /// on the left.
    pub(super) rules_on_the_right: bool,
    /// Whether any cluster is of a joined script.
    pub(super) has_joined: bool,
    /// Whether any cluster may have a reading or an emphasis mark.
    pub(super) has_annotations: bool,
    /// This caches [`enlargement_depth`].
    pub(super) enlargement_depth: usize,
    pub warnings: Vec<Warning>,
}

pub(super) fn is_line_break(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Returns the text with a space in place of each line break. Line breaks at its end are dropped.
pub(crate) fn one_line(text: &str) -> String {
    text.trim_end_matches(is_line_break).replace("\r\n", " ").replace(is_line_break, " ")
}

/// Returns the face that draws a character when it stands alone. It is an error if no face does.
pub(crate) fn face_for(character: char, stack: FontStack, fonts: &Fonts<'_>) -> Result<Arc<Face>> {
    let primary = stack.primary().clone();
    let pieces = [StyledStretch { text: character.into(), style: 0, nowrap: None, reading: None }];
    let styles = vec![CharacterStyle::plain(stack)];
    let shaped = Shaped::new(&pieces, styles, &ShapingOptions::default(), false, fonts, fonts.limits())?;
    Ok(shaped.clusters.first().map_or(primary, |cluster| cluster.face.clone()))
}

impl Shaped {
    /// Shapes a layer's text. The first of `styles` is the layer's own. `may_cut` says whether layout may need an
    /// ellipsis.
    pub fn new(
        pieces: &[StyledStretch],
        styles: Vec<CharacterStyle>,
        shaping: &ShapingOptions,
        may_cut: bool,
        fonts: &Fonts<'_>,
        limits: &Limits,
    ) -> Result<Self> {
        let mut text = String::new();
        let mut style_runs = vec![(0, 0)];
        let mut nowrap_runs = vec![None];
        let mut rubies = Vec::new();
        for piece in pieces {
            let start = text.len();
            style_runs.push((start, piece.style));
            nowrap_runs.push(piece.nowrap);
            text.push_str(&piece.text.replace("\r\n", "\n").replace(is_line_break, "\n").replace('\t', " "));
            if let Some(index) = piece.reading {
                Ruby::gather(&mut rubies, piece, start..text.len(), &shaping.readings[index], &styles);
            }
        }
        // The readings have a say in the choice of fonts. Kana over Han characters show that those are Japanese.
        let mut all_text = Cow::from(&text);
        let mut all_runs = Cow::from(&style_runs);
        for ruby in &rubies {
            all_runs.to_mut().push((all_text.len(), ruby.style));
            all_text.to_mut().extend(["\n", ruby.reading]);
        }
        let itemizer = Itemizer::new(&all_text, &all_runs, &styles, shaping, fonts, limits);
        let mut shaper = Shaper::new(shaping, &styles);
        let mut clusters = Vec::new();
        let mut paragraphs = Vec::new();
        let mut start = 0;
        // As in a text file, a last line break ends the line and starts no other.
        for paragraph in text.strip_suffix('\n').unwrap_or(&text).split('\n') {
            let (items, right_to_left) =
                itemizer.itemize(paragraph, |byte| style_in(&style_runs, start + byte))?;
            let first = clusters.len();
            clusters.extend(shaper.paragraph(paragraph, &items, start)?);
            if shaping.punctuation == Punctuation::Trim {
                trim_marks(&text, &styles, &mut clusters[first..]);
            }
            paragraphs.push(Paragraph { clusters: first..clusters.len(), right_to_left, ending_context: 0 });
            start += paragraph.len() + 1;
        }
        let has_annotations =
            !rubies.is_empty() || styles.iter().any(|style| style.emphasis != Emphasis::None);
        if has_annotations {
            let setter = RubySetter {
                text: &text,
                styles: &styles,
                rubies: &rubies,
                square: em_square(&text, shaping),
            };
            annotate(&setter, &mut clusters, &itemizer, &mut shaper)?;
        }
        let mut warnings = itemizer.warnings()?;
        let inked = clusters
            .iter()
            .map(|cluster| (&text[cluster.bytes.clone()], &*cluster.face, cluster.letter_ink().is_some()));
        warnings.extend(report_empty(inked)?);

        let mut needed = Vec::new();
        if text.contains(SOFT_HYPHEN) {
            needed.push(Ending::Hyphen);
        }
        if may_cut {
            needed.push(Ending::Ellipsis);
        }
        let mut endings = Endings::default();
        for paragraph in &mut paragraphs {
            let clusters = &mut clusters[paragraph.clusters.clone()];
            paragraph.ending_context = endings.add(&needed, &text, clusters, &itemizer, &mut shaper)?;
        }
        let rules_on_the_right = shaping.writing.is_vertical() && is_ruled_on_the_right(shaping, &clusters);
        let has_joined = clusters.iter().any(|cluster| cluster.joined);
        Ok(Self {
            text,
            enlargement_depth: enlargement_depth(&styles),
            styles,
            style_runs,
            nowrap_runs,
            clusters,
            paragraphs,
            endings,
            rules_on_the_right,
            has_joined,
            has_annotations,
            warnings,
        })
    }

    pub(super) fn has_ink(&self) -> bool {
        self.clusters.iter().any(|cluster| cluster.ink.is_some())
    }

    /// Returns the letter spacing that follows a cluster, unless the cluster ends its line.
    pub(super) fn spacing_after(&self, cluster: &Cluster) -> Dimension {
        if cluster.spaced { self.styles[cluster.style].letter_spacing } else { Dimension::default() }
    }

    /// Returns a cluster's frame in em, which is as wide as the advance and as high as the capitals.
    pub(super) fn frame_of(&self, cluster: &Cluster, options: &LayoutOptions) -> Rect {
        let style = &self.styles[cluster.style];
        let (top, bottom) = options.band(style.fonts.primary());
        Rect::new(0.0, top * style.size, cluster.advance, bottom * style.size).abs()
            - Vec2::new(0.0, cluster.rise)
    }

    /// Returns the index of the style at a byte of the text.
    pub(super) fn style_at(&self, byte: usize) -> usize {
        style_in(&self.style_runs, byte)
    }

    /// Returns the number of the text that a cluster should share its line with, if there is any.
    pub(super) fn nowrap_of(&self, cluster: &Cluster) -> Option<usize> {
        self.nowrap_runs[self.style_runs.partition_point(|&(start, _)| start <= cluster.bytes.start) - 1]
    }

    /// Returns a cluster's text. The bytes of a line's ending may lie beyond the text, and it then has none.
    pub(super) fn text_of_cluster(&self, cluster: &Cluster) -> &str {
        self.text.get(cluster.bytes.clone()).unwrap_or_default()
    }

    /// Returns how many stretches of one style the text has.
    pub(super) fn stretch_count(&self) -> usize {
        self.style_runs.len()
    }

    /// Returns the text of a range of clusters.
    pub(super) fn text_of(&self, clusters: Range<usize>) -> &str {
        let clusters = &self.clusters[clusters];
        match (clusters.first(), clusters.last()) {
            (Some(first), Some(last)) => &self.text[first.bytes.start..last.bytes.end],
            _ => "",
        }
    }
}

fn em_square(text: &str, shaping: &ShapingOptions) -> EmSquare {
    let is_in_column = shaping.writing.is_vertical();
    let in_line = if text.contains(is_wide) { IDEOGRAPHIC_ASCENT } else { ALPHABETIC_ASCENT };
    EmSquare { is_in_column, ascent: if is_in_column { 0.5 } else { in_line } }
}

/// Gives the clusters their emphasis marks, and then shapes and sets each reading.
fn annotate(
    setter: &RubySetter<'_>,
    clusters: &mut [Cluster],
    itemizer: &Itemizer<'_>,
    shaper: &mut Shaper<'_>,
) -> Result<()> {
    let &RubySetter { text, styles, rubies, square } = setter;
    let has_han = clusters.iter().any(|cluster| cluster.script == Script::Han);
    let is_below = |style: usize| has_han && itemizer.is_chinese(style);
    add_emphasis(text, styles, clusters, square, &is_below, &|cluster| is_in_base(rubies, cluster));
    for ruby in rubies {
        let (items, _) = itemizer.itemize(ruby.reading, |_| ruby.style)?;
        setter.set(ruby, shaper.paragraph(ruby.reading, &items, 0)?, clusters);
    }
    Ok(())
}

/// Returns the style at a byte, given the byte at which each stretch of one style starts.
pub(super) fn style_in(runs: &[(usize, usize)], byte: usize) -> usize {
    runs[runs.partition_point(|&(start, _)| start <= byte) - 1].1
}

/// Goes by the layer's language if that is Chinese, Japanese or Korean, and otherwise by the text's scripts.
fn is_ruled_on_the_right(shaping: &ShapingOptions, clusters: &[Cluster]) -> bool {
    match shaping.language.as_deref().and_then(Han::of_language) {
        Some(region) => matches!(region, Han::Japanese | Han::Korean),
        None => clusters.iter().any(|cluster| {
            matches!(cluster.script, Script::Hiragana | Script::Katakana | Script::Hangul | Script::Mongolian)
        }),
    }
}
