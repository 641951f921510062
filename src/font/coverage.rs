//! What a face can really draw, which is not all that its character map lists.

use std::ops::Range;

use harfrust::{Buffer, BufferFlags};

use super::characters::{covers, is_blank};
use super::face::{Coverage, Face, Glyph};
use super::formats::{has_glyphs, has_svg, other_glyph_source};
use crate::cache::lock;

/// One user-perceived character, in the text round it.
#[derive(Clone)]
pub(crate) struct InText<'t> {
    pub text: &'t str,
    pub bytes: Range<usize>,
}

impl<'t> InText<'t> {
    pub fn alone(text: &'t str) -> Self {
        Self { text, bytes: 0..text.len() }
    }

    pub fn as_str(&self) -> &'t str {
        &self.text[self.bytes.clone()]
    }

    /// The word that it is in, as far as a ligature may reach.
    fn word(&self) -> Range<usize> {
        const REACH: usize = 48;
        let length = |side: &mut dyn Iterator<Item = char>| -> usize {
            side.take(REACH).take_while(|c| !c.is_whitespace()).map(char::len_utf8).sum()
        };
        let (before, after) = (&self.text[..self.bytes.start], &self.text[self.bytes.end..]);
        self.bytes.start - length(&mut before.chars().rev())..self.bytes.end + length(&mut after.chars())
    }
}

/// How a face draws an emoji.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct EmojiForm {
    pub colored: bool,
    /// As one picture, and not as the parts of its sequence.
    pub whole: bool,
}

impl Face {
    /// Why it can draw nothing at all.
    pub(super) fn flaw(&self) -> Option<&'static str> {
        let tables = self.tables()?;
        if !has_glyphs(&tables) {
            return other_glyph_source(&tables, None).or(Some("it has no outlines of a kind that is read"));
        }
        let unmapped = self.glyph_for(' ').is_none() && self.shaper.charmap().unicodes().next().is_none();
        unmapped.then_some(
            "its character map (cmap) is missing or is not for Unicode. Use a Unicode version of it",
        )
    }

    /// Of the glyph that the character map gives, before any shaping.
    pub(super) fn nominal_coverage(&self, character: char) -> Coverage {
        *lock(&self.characters).entry(character).or_insert_with(|| match self.glyph_for(character) {
            None => Coverage::Absent,
            Some(glyph) if is_blank(character) || self.ink(glyph).is_some() => Coverage::Drawn,
            Some(_) => Coverage::Empty,
        })
    }

    pub(super) fn coverage(&self, cluster: &InText<'_>) -> Coverage {
        let own = cluster.as_str();
        let nominal = || own.chars().map(|character| self.nominal_coverage(character));
        if nominal().all(|coverage| coverage == Coverage::Drawn) {
            Coverage::Drawn
        } else if !covers(own, |character| self.nominal_coverage(character) != Coverage::Absent) {
            Coverage::Absent
        } else if nominal().any(|coverage| coverage == Coverage::Empty) && !self.shaping_inks(cluster) {
            Coverage::Empty
        } else {
            Coverage::Drawn
        }
    }

    pub(super) fn draws(&self, cluster: &InText<'_>) -> bool {
        self.coverage(cluster) == Coverage::Drawn
    }

    /// Icon fonts, emoji fonts and some for joined scripts leave glyphs empty that shaping always replaces.
    fn shaping_inks(&self, cluster: &InText<'_>) -> bool {
        let word = cluster.word();
        let glyphs = self.shape_alone(&cluster.text[word.clone()]);
        let start =
            glyphs.iter().map(|g| g.cluster).filter(|&at| word.start + at <= cluster.bytes.start).max();
        let own = || glyphs.iter().filter(|glyph| Some(glyph.cluster) == start);
        let survives = |empty: u32| own().any(|glyph| glyph.id == empty);
        own().any(|glyph| self.ink(glyph.id).is_some()) && !self.empty_glyphs(cluster.as_str()).any(survives)
    }

    pub(super) fn empty_glyphs(&self, text: &str) -> impl Iterator<Item = u32> {
        let empty = text.chars().filter(|&character| self.nominal_coverage(character) == Coverage::Empty);
        empty.filter_map(|character| self.glyph_for(character))
    }

    /// Its colours for `cluster` are in a format that is not drawn.
    pub(super) fn has_only_svg_colors(&self, cluster: &str) -> bool {
        let is_svg = |glyph: Glyph| {
            !self.is_colored(glyph.id) && self.tables().is_some_and(|tables| has_svg(&tables, glyph.id))
        };
        self.has_svg && self.shape_alone(cluster).into_iter().any(is_svg)
    }

    pub(super) fn emoji_form(&self, emoji: &InText<'_>) -> Option<EmojiForm> {
        /// Some fonts build one picture from glyphs that overlap, a little wider than the widest of them.
        const WIDEST_PICTURE: f64 = 1.75;
        if !self.draws(emoji) {
            return None;
        }
        let mut characters = emoji.as_str().chars();
        let first = characters.next()?;
        if characters.next().is_none() {
            return Some(EmojiForm { colored: self.is_colored(self.glyph_for(first)?), whole: true });
        }
        let glyphs = self.shape_alone(emoji.as_str());
        let advances = || glyphs.iter().map(|glyph| glyph.advance);
        // A font may have one picture for all the flags that it does not know, such as that of "AA".
        let is_unknown_flag = ('🇦'..='🇿').contains(&first)
            && matches!((&glyphs[..], &self.shape_alone("🇦🇦")[..]), ([own], [unknown]) if own.id == unknown.id);
        Some(EmojiForm {
            colored: glyphs.iter().any(|glyph| self.is_colored(glyph.id)),
            whole: advances().sum::<f64>() <= WIDEST_PICTURE * advances().fold(0.0, f64::max)
                && !is_unknown_flag,
        })
    }

    fn shape_alone(&self, text: &str) -> Vec<Glyph> {
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.guess_segment_properties();
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        self.shape(&mut buffer, &[]).unwrap_or_default()
    }
}
