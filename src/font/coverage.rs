//! Finds out what a face can really draw.
//!
//! A character map is not enough for that. A face may map a character to an empty glyph, and shaping may
//! replace that glyph by one with ink. A face may also have every part of an emoji, and no picture of the
//! whole.

use std::ops::Range;

use harfrust::{Buffer, BufferFlags};

use super::characters::{covers, is_blank};
use super::face::{Face, Glyph};
use super::formats::{has_glyphs, has_svg, other_glyph_source};
use crate::cache::lock;

/// One cluster, with the text round it. That text matters, because shaping may join the cluster to its
/// neighbours.
#[derive(Clone)]
pub(crate) struct InText<'t> {
    pub text: &'t str,
    /// Where the cluster lies in `text`.
    pub bytes: Range<usize>,
}

impl<'t> InText<'t> {
    /// Makes a cluster that has no text round it.
    pub fn alone(text: &'t str) -> Self {
        Self { text, bytes: 0..text.len() }
    }

    /// Returns the cluster's own characters.
    pub fn as_str(&self) -> &'t str {
        &self.text[self.bytes.clone()]
    }

    /// Returns the bytes of the word that the cluster is in, as far as a ligature may reach on either side.
    fn word(&self) -> Range<usize> {
        let before = bytes_to_end_of_word(self.text[..self.bytes.start].chars().rev());
        let after = bytes_to_end_of_word(self.text[self.bytes.end..].chars());
        self.bytes.start - before..self.bytes.end + after
    }
}

fn bytes_to_end_of_word(characters: impl Iterator<Item = char>) -> usize {
    /// An icon font's ligatures are whole names, of up to about this many characters.
    const MAX_LIGATURE_CHARACTERS: usize = 48;
    characters.take(MAX_LIGATURE_CHARACTERS).take_while(|c| !c.is_whitespace()).map(char::len_utf8).sum()
}

/// Whether a face draws a character or a cluster.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum GlyphCoverage {
    Drawn,
    /// The character map has the character, but its glyph has no ink.
    Empty,
    Absent,
}

/// How a face draws an emoji.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct EmojiForm {
    pub is_colored: bool,
    /// Whether the emoji is one picture, and not a row of the parts of its sequence.
    pub is_whole: bool,
}

impl Face {
    /// Returns the reason why the face can draw nothing at all, if there is one.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let tables = self.tables()?;
        if !has_glyphs(&tables) {
            return other_glyph_source(&tables, None).or(Some("it has no outlines of a kind that is read"));
        }
        let maps_nothing = self.glyph_for(' ').is_none() && self.shaper.charmap().unicodes().next().is_none();
        maps_nothing.then_some(
            "its character map (cmap) is missing or is not for Unicode. Use a Unicode version of it",
        )
    }

    /// Judges the glyph that the character map gives for `character`, before any shaping.
    pub(super) fn nominal_coverage(&self, character: char) -> GlyphCoverage {
        *lock(&self.coverage_cache).entry(character).or_insert_with(|| match self.glyph_for(character) {
            None => GlyphCoverage::Absent,
            Some(glyph) if is_blank(character) || self.ink(glyph).is_some() => GlyphCoverage::Drawn,
            Some(_) => GlyphCoverage::Empty,
        })
    }

    /// Judges a whole cluster. It is shaped only if one of its characters has an empty glyph.
    pub(super) fn coverage(&self, cluster: &InText<'_>) -> GlyphCoverage {
        let text = cluster.as_str();
        let nominal = || text.chars().map(|character| self.nominal_coverage(character));
        if nominal().all(|coverage| coverage == GlyphCoverage::Drawn) {
            GlyphCoverage::Drawn
        } else if !covers(text, |character| self.nominal_coverage(character) != GlyphCoverage::Absent) {
            GlyphCoverage::Absent
        } else if nominal().any(|coverage| coverage == GlyphCoverage::Empty)
            && !self.has_ink_once_shaped(cluster)
        {
            GlyphCoverage::Empty
        } else {
            GlyphCoverage::Drawn
        }
    }

    pub(super) fn draws(&self, cluster: &InText<'_>) -> bool {
        self.coverage(cluster) == GlyphCoverage::Drawn
    }

    /// Returns whether shaping replaces all of the cluster's empty glyphs, and gives it ink. Icon fonts,
    /// emoji fonts and some fonts for joined scripts leave a glyph empty if shaping always replaces it.
    fn has_ink_once_shaped(&self, cluster: &InText<'_>) -> bool {
        let word = cluster.word();
        let start_in_word = cluster.bytes.start - word.start;
        let mut glyphs = self.shape_alone(&cluster.text[word]);
        // The cluster may have become part of a ligature that starts before it.
        let start = glyphs.iter().map(|glyph| glyph.cluster).filter(|&start| start <= start_in_word).max();
        glyphs.retain(|glyph| Some(glyph.cluster) == start);
        let survives = |empty: u32| glyphs.iter().any(|glyph| glyph.id == empty);
        glyphs.iter().any(|glyph| self.ink(glyph.id).is_some())
            && !self.empty_glyphs(cluster.as_str()).any(survives)
    }

    /// Lists the glyphs that the characters of `text` map to, and that lack the ink which they should have.
    pub(super) fn empty_glyphs(&self, text: &str) -> impl Iterator<Item = u32> {
        let empty =
            text.chars().filter(|&character| self.nominal_coverage(character) == GlyphCoverage::Empty);
        empty.filter_map(|character| self.glyph_for(character))
    }

    /// Returns whether the face has colours for `cluster` only as OpenType-SVG, which is not drawn.
    pub(super) fn has_only_svg_colors(&self, cluster: &str) -> bool {
        let is_svg_only = |glyph: Glyph| {
            !self.is_colored(glyph.id) && self.tables().is_some_and(|tables| has_svg(&tables, glyph.id))
        };
        self.has_svg && self.shape_alone(cluster).into_iter().any(is_svg_only)
    }

    /// Returns how the face draws `emoji`, or `None` if it does not draw it at all.
    pub(super) fn emoji_form(&self, emoji: &InText<'_>) -> Option<EmojiForm> {
        /// Some fonts build one picture from glyphs that overlap. Such a picture is at most this many times
        /// as wide as the widest of those glyphs, whereas two pictures side by side are twice as wide.
        const MAX_PICTURE_WIDTH: f64 = 1.75;
        if !self.draws(emoji) {
            return None;
        }
        let mut characters = emoji.as_str().chars();
        let first = characters.next()?;
        if characters.next().is_none() {
            return Some(EmojiForm { is_colored: self.is_colored(self.glyph_for(first)?), is_whole: true });
        }
        let glyphs = self.shape_alone(emoji.as_str());
        let width: f64 = glyphs.iter().map(|glyph| glyph.advance).sum();
        let widest = glyphs.iter().map(|glyph| glyph.advance).fold(0.0, f64::max);
        let is_flag = ('🇦'..='🇿').contains(&first);
        Some(EmojiForm {
            is_colored: glyphs.iter().any(|glyph| self.is_colored(glyph.id)),
            is_whole: width <= MAX_PICTURE_WIDTH * widest && !(is_flag && self.is_placeholder_flag(&glyphs)),
        })
    }

    /// Returns whether `glyphs` are the one picture that a font may have for all the flags that it does not
    /// know.
    fn is_placeholder_flag(&self, glyphs: &[Glyph]) -> bool {
        const FLAG_OF_NO_COUNTRY: &str = "🇦🇦";
        let unknown = self.shape_alone(FLAG_OF_NO_COUNTRY);
        matches!((glyphs, &unknown[..]), ([own], [unknown]) if own.id == unknown.id)
    }

    /// Shapes `text` with the face's default features. If shaping fails, there are no glyphs.
    fn shape_alone(&self, text: &str) -> Vec<Glyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        self.shape(&mut buffer, &[]).unwrap_or_default()
    }
}
