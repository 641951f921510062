//! Shaping runs of characters into clusters, with harfrust.
//!
//! A *run* is a stretch of items with one face, script, direction and size. harfrust shapes each run with the
//! text round it as context, and labels each glyph with the byte at which its character starts. Glyphs with
//! the same label make one cluster.
//!
//! In a column, a run also has one [`Orientation`]. Upright runs are shaped from top to bottom, and the
//! others as horizontal text.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use harfrust::{Buffer, BufferFlags, Feature, Language, Tag};
use icu_properties::PropertyNamesShort;
use icu_properties::props::{Script, VerticalOrientation};

use super::choices::MissingGlyphs;
use super::cluster::{Cluster, SOFT_HYPHEN, ZERO_WIDTH_SPACE};
use super::itemize::ShapingItem;
use super::options::{CharacterStyle, ShapingOptions};
use super::orientation::{
    Orientation, combine, imitate_vertical_form, make_cell, orientations, vertical_orientation,
};
use crate::error::Result;
use crate::font::{Han, is_invisible};
use crate::geometry::{Affine, Vec2, enclosing};
use crate::keys::Dimension;
use crate::sort::CompactSort;

/// Shapes the paragraphs of one layer, and reuses one harfrust buffer for all of them.
pub(super) struct Shaper<'a> {
    shaping: &'a ShapingOptions,
    styles: &'a [CharacterStyle],
    buffer: Buffer,
}

impl<'a> Shaper<'a> {
    pub fn new(shaping: &'a ShapingOptions, styles: &'a [CharacterStyle]) -> Self {
        Self { shaping, styles, buffer: Buffer::new() }
    }

    /// Shapes one paragraph's `text`, which starts at the byte `start` of the whole text.
    pub fn paragraph(&mut self, text: &str, items: &[ShapingItem], start: usize) -> Result<Vec<Cluster>> {
        let styles = self.styles;
        // Paints are not compared, so that colouring a letter leaves its kerning and ligatures alone.
        let same_run = |a: &ShapingItem, b: &ShapingItem| {
            Arc::ptr_eq(&a.face, &b.face)
                && (a.script, a.bidi_level, styles[a.style].size)
                    == (b.script, b.bidi_level, styles[b.style].size)
        };
        let mut clusters = Vec::with_capacity(items.len());
        if self.shaping.writing.is_vertical() {
            let orientations = orientations(text, items, self.shaping);
            let mut done = 0;
            for alike in orientations.chunk_by(|a, b| a == b) {
                for run in items[done..done + alike.len()].chunk_by(same_run) {
                    self.shape_run_in_column(text, run, alike[0], &mut clusters)?;
                }
                done += alike.len();
            }
        } else {
            for run in items.chunk_by(same_run) {
                self.shape_run(text, run, Flow::Horizontal, &mut clusters)?;
            }
        }
        for cluster in &mut clusters {
            cluster.bytes = cluster.bytes.start + start..cluster.bytes.end + start;
        }
        Ok(clusters)
    }

    /// Appends the clusters of a run in a column, centred on the column's middle.
    fn shape_run_in_column(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        orientation: Orientation,
        clusters: &mut Vec<Cluster>,
    ) -> Result<()> {
        let start = clusters.len();
        if orientation == Orientation::Upright {
            self.shape_run(text, run, Flow::Downwards, clusters)?;
            return self.finish_upright(text, run, &mut clusters[start..]);
        }
        self.shape_run(text, run, Flow::Horizontal, clusters)?;
        // The middle comes from the style's first font, so that letters from its fallbacks keep to the same
        // baseline.
        let style = &self.styles[run[0].style];
        let face = style.fonts.primary();
        let middle =
            if self.shaping.center_capitals { -face.cap_height / 2.0 } else { face.central_baseline() };
        let middle = middle * style.size;
        if let Orientation::Combined(_) = orientation {
            if let Some(mut cell) = combine(clusters.split_off(start), style.size, middle) {
                cell.stand_upright();
                clusters.push(cell);
            }
        } else {
            for cluster in &mut clusters[start..] {
                cluster.transform(Affine::translate((0.0, -middle)));
            }
        }
        Ok(())
    }

    /// Finishes clusters that were shaped downwards. It makes up for vertical metrics and vertical forms that
    /// their font lacks.
    fn finish_upright(&mut self, text: &str, run: &[ShapingItem], clusters: &mut [Cluster]) -> Result<()> {
        let face = &run[0].face;
        let em = self.styles[run[0].style].size;
        let has_metrics = face.has_vertical_metrics();
        let middle = LazyCell::new(|| face.ideographic_middle() * em);
        for cluster in clusters {
            if !has_metrics {
                make_cell(cluster, em, *middle);
            }
            let character = text[cluster.bytes.clone()].chars().next().unwrap_or_default();
            let kind = vertical_orientation(character);
            let needs_vertical_form = matches!(
                kind,
                VerticalOrientation::TransformedUpright | VerticalOrientation::TransformedRotated
            );
            if needs_vertical_form
                && let Some(mut horizontal) = self.without_vertical_form(text, run, cluster)?
            {
                // Unicode would turn these, but a semicolon stays upright, and so does a colon outside Japanese.
                let stays_upright =
                    character == '；' || (character == '：' && run[0].region != Some(Han::Japanese));
                if kind == VerticalOrientation::TransformedRotated && !stays_upright {
                    horizontal.transform(Affine::translate((0.0, -*middle)));
                    *cluster = horizontal;
                    continue;
                }
                imitate_vertical_form(cluster, character);
            }
            cluster.stand_upright();
        }
        Ok(())
    }

    /// Shapes an upright cluster again as horizontal text. Returns that cluster if it has the same glyphs,
    /// which shows that the font has no vertical form for it.
    fn without_vertical_form(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        cluster: &Cluster,
    ) -> Result<Option<Cluster>> {
        let first = run.partition_point(|item| item.bytes.start < cluster.bytes.start);
        let mut horizontal = Vec::new();
        if let Some(item) = run.get(first..=first) {
            self.shape_run(text, item, Flow::Horizontal, &mut horizontal)?;
        }
        let ids = |cluster: &Cluster| cluster.glyphs.iter().map(|glyph| glyph.0).collect::<Vec<_>>();
        Ok(horizontal.pop().filter(|other| other.bytes == cluster.bytes && ids(other) == ids(cluster)))
    }

    /// Appends the clusters of one run. Clusters that are shaped downwards are in their column's coordinates.
    fn shape_run(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        flow: Flow,
        clusters: &mut Vec<Cluster>,
    ) -> Result<()> {
        let first = &run[0];
        let face = &first.face;
        let scale = self.styles[first.style].size;
        let is_cursive = is_cursive(first.script) && flow == Flow::Horizontal;
        let features = self.features(text, run, is_cursive);
        self.load_buffer(text, run);
        let (mut glyphs, forwards) = match flow {
            Flow::Horizontal => (face.shape(&mut self.buffer, &features)?, Vec2::new(1.0, 0.0)),
            Flow::Downwards => {
                self.buffer.set_direction(harfrust::Direction::TopToBottom);
                (face.shape_downwards(&mut self.buffer, &features)?, Vec2::new(0.0, 1.0))
            }
        };
        // A stable sort puts a right-to-left run into the text's order, and keeps each cluster's glyphs from
        // left to right.
        glyphs.compact_sort_by_key(|glyph| glyph.cluster);
        let mut groups = glyphs.chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(group) = groups.next() {
            let bytes = group[0].cluster..groups.peek().map_or(bytes_of(run).end, |next| next[0].cluster);
            let own_text = &text[bytes.clone()];
            let item = &run[run.partition_point(|item| item.bytes.start <= bytes.start).max(1) - 1];
            let mut pen = 0.0;
            let mut placed = Vec::with_capacity(group.len());
            for glyph in group {
                placed.push((glyph.id, (glyph.offset + forwards * pen) * scale));
                pen += glyph.advance;
            }
            let glyph_ink =
                |&(id, offset): &(u32, Vec2)| Some(face.ink(id)?.scale_from_origin(scale) + offset);
            let ink = enclosing(placed.iter().filter_map(glyph_ink));
            let is_cursive_letter = is_cursive && own_text.chars().any(char::is_alphabetic);
            clusters.push(Cluster {
                style: item.style,
                script: first.script,
                bidi_level: first.bidi_level,
                ending_context: 0,
                face: face.clone(),
                advance: pen * scale,
                trim: [0.0; 2],
                rise: 0.0,
                annotations: None,
                continues_base: false,
                blank: ink.is_none() && own_text.chars().all(vanishes_at_wrap),
                spaced: !own_text.chars().all(is_invisible) && !is_cursive_letter,
                joined: (is_cursive || has_headline(first.script))
                    && !group.iter().any(|glyph| face.is_colored(glyph.id)),
                glyphs: placed,
                glyph_transform: Affine::scale(scale),
                upright: false,
                skyline: OnceLock::new(),
                bytes,
                ink,
            });
        }
        Ok(())
    }

    /// Fills the buffer with a run's characters, their context, and their direction, script and language.
    fn load_buffer(&mut self, text: &str, run: &[ShapingItem]) {
        let first = &run[0];
        let skips_missing = self.shaping.missing_glyphs == MissingGlyphs::Skip;
        let buffer = &mut self.buffer;
        buffer.clear();
        for item in run.iter().filter(|item| !(skips_missing && item.missing.is_some())) {
            // All the characters of an item get one label, so that no cluster ends within it.
            for character in text[item.bytes.clone()].chars() {
                buffer.push(character.into(), item.bytes.start as u32);
            }
        }
        let bytes = bytes_of(run);
        buffer.set_pre_context(&text[..bytes.start]);
        buffer.set_post_context(&text[bytes.end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(if first.bidi_level % 2 == 1 {
            harfrust::Direction::RightToLeft
        } else {
            harfrust::Direction::LeftToRight
        });
        let script_tag = PropertyNamesShort::<Script>::new().get(first.script);
        buffer.set_script(script_tag.and_then(|tag| tag.parse().ok()));
        let regional = first.region.map(|region| region.language());
        buffer.set_language(regional.or(self.shaping.language.as_deref()).and_then(Language::new));
    }

    /// Returns the OpenType features for a run. The user's own come last, and so override the others.
    fn features(&self, text: &str, run: &[ShapingItem], is_cursive: bool) -> Vec<Feature> {
        const LIGATURES: [&[u8; 4]; 2] = [b"liga", b"clig"];
        let ligatures_off =
            |bytes: Range<usize>| LIGATURES.map(|tag| feature_within(Tag::new(tag), 0, bytes.clone()));
        let mut features = Vec::new();
        // Letter spacing turns ligatures off, as in browsers.
        let is_spaced = |item: &ShapingItem| {
            let has_spacing = self.styles[item.style].letter_spacing != Dimension::default();
            !is_cursive && (has_spacing || self.shaping.is_spread)
        };
        for spaced in stretches_where(run, is_spaced) {
            if spaced.len() == run.len() {
                features.extend(LIGATURES.map(|tag| Feature::new(Tag::new(tag), 0, ..)));
            } else {
                features.extend(ligatures_off(bytes_of(spaced)));
            }
        }
        // A ligature across a soft hyphen or a zero-width space would hide the break.
        for item in &run[1..] {
            if text[item.bytes.clone()].starts_with([SOFT_HYPHEN, ZERO_WIDTH_SPACE]) {
                features.extend(ligatures_off(item.bytes.clone()));
            }
        }
        for small in stretches_where(run, |item| self.styles[item.style].small_caps) {
            features.push(feature_within(Tag::new(b"smcp"), 1, bytes_of(small)));
        }
        features.extend_from_slice(&self.shaping.features);
        for alike in run.chunk_by(|a, b| a.style == b.style) {
            let own = self.styles[alike[0].style].features.iter();
            features.extend(own.map(|feature| feature_within(feature.tag, feature.value, bytes_of(alike))));
        }
        features
    }
}

/// The way in which a run's pen moves.
#[derive(Clone, Copy, PartialEq)]
enum Flow {
    Horizontal,
    Downwards,
}

/// Makes a feature for the characters that start within these bytes. `Feature::new` would leave out the last byte.
fn feature_within(tag: Tag, value: u32, bytes: Range<usize>) -> Feature {
    Feature { tag, value, start: bytes.start as u32, end: bytes.end as u32 }
}

/// Returns the bytes of one or more consecutive items.
fn bytes_of(items: &[ShapingItem]) -> Range<usize> {
    items[0].bytes.start..items[items.len() - 1].bytes.end
}

/// Iterates over the longest stretches of a run in which every item passes `test`.
fn stretches_where(
    run: &[ShapingItem],
    test: impl Fn(&ShapingItem) -> bool + Copy,
) -> impl Iterator<Item = &[ShapingItem]> {
    run.chunk_by(move |a, b| test(a) == test(b)).filter(move |alike| test(&alike[0]))
}

/// Returns whether a character is a space that is dropped where a line wraps. No-break spaces are not dropped.
fn vanishes_at_wrap(character: char) -> bool {
    let is_no_break = matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}');
    (character.is_whitespace() && !is_no_break) || character == ZERO_WIDTH_SPACE
}

/// Returns whether a script's letters connect as in handwriting, so that letter spacing would tear them apart.
fn is_cursive(script: Script) -> bool {
    use Script as S;
    matches!(
        script,
        S::Arabic
            | S::Syriac
            | S::Mongolian
            | S::Nko
            | S::Adlam
            | S::Mandaic
            | S::HanifiRohingya
            | S::PhagsPa
    )
}

/// Returns whether a script's letters hang from one continuous bar.
fn has_headline(script: Script) -> bool {
    use Script as S;
    matches!(script, S::Devanagari | S::Bengali | S::Gurmukhi | S::SylotiNagri | S::Tirhuta | S::Modi)
}
