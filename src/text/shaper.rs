//! Shaping runs of one face, script and direction into clusters.

use std::cell::LazyCell;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use harfrust::{Buffer, BufferFlags, Feature, Language, Tag};
use icu_properties::PropertyNamesShort;
use icu_properties::props::{Script, VerticalOrientation};

use super::cluster::{Cluster, SOFT_HYPHEN};
use super::itemize::ShapingItem;
use super::options::{CharacterStyle, MissingGlyphs, ShapingOptions, Writing};
use super::orientation::{
    Orientation, combine, imitate_vertical_form, make_cell, orientations, vertical_orientation,
};
use crate::error::Result;
use crate::font::{Han, is_invisible};
use crate::geometry::{Affine, Vec2, enclosing};
use crate::keys::Dimension;

pub(super) struct Shaper<'a> {
    shaping: &'a ShapingOptions,
    styles: &'a [CharacterStyle],
    buffer: Buffer,
}

impl<'a> Shaper<'a> {
    pub fn new(shaping: &'a ShapingOptions, styles: &'a [CharacterStyle]) -> Self {
        Self { shaping, styles, buffer: Buffer::new() }
    }

    /// `start` is where the paragraph lies in the whole text.
    pub fn paragraph(&mut self, text: &str, items: &[ShapingItem], start: usize) -> Result<Vec<Cluster>> {
        let styles = self.styles;
        // Paint is not compared, so that colouring a letter leaves its kerning and ligatures alone.
        let same_run = |a: &ShapingItem, b: &ShapingItem| {
            Arc::ptr_eq(&a.face, &b.face)
                && (a.script, a.level, styles[a.style].size) == (b.script, b.level, styles[b.style].size)
        };
        let mut clusters = Vec::with_capacity(items.len());
        if self.shaping.writing == Writing::Vertical {
            let (orientations, mut done) = (orientations(text, items, self.shaping), 0);
            for alike in orientations.chunk_by(|a, b| a == b) {
                for run in items[done..done + alike.len()].chunk_by(same_run) {
                    self.run_in_column(text, run, alike[0], &mut clusters)?;
                }
                done += alike.len();
            }
        } else {
            for run in items.chunk_by(same_run) {
                self.run(text, run, false, &mut clusters)?;
            }
        }
        clusters
            .iter_mut()
            .for_each(|cluster| cluster.bytes = cluster.bytes.start + start..cluster.bytes.end + start);
        Ok(clusters)
    }

    fn run_in_column(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        orientation: Orientation,
        clusters: &mut Vec<Cluster>,
    ) -> Result<()> {
        let (style, start) = (&self.styles[run[0].style], clusters.len());
        self.run(text, run, orientation == Orientation::Upright, clusters)?;
        if orientation == Orientation::Upright {
            return self.stand(text, run, &mut clusters[start..]);
        }
        // The first font's, so that letters from its fallbacks keep to the same baseline.
        let face = style.fonts.primary();
        let middle =
            if self.shaping.center_capitals { -face.cap_height / 2.0 } else { face.central_baseline() }
                * style.size;
        if orientation == Orientation::Combined {
            let cell = combine(clusters.split_off(start), style.size, middle);
            clusters.extend(cell);
            clusters[start..].iter_mut().for_each(Cluster::stand_upright);
        } else {
            clusters[start..]
                .iter_mut()
                .for_each(|cluster| cluster.transform(Affine::translate((0.0, -middle))));
        }
        Ok(())
    }

    /// Finishes clusters that were shaped downwards, making up for what their font lacks.
    fn stand(&mut self, text: &str, run: &[ShapingItem], clusters: &mut [Cluster]) -> Result<()> {
        let (face, em) = (&run[0].face, self.styles[run[0].style].size);
        let (has_metrics, middle) =
            (face.has_vertical_metrics(), LazyCell::new(|| face.ideographic_middle() * em));
        for cluster in clusters {
            if !has_metrics {
                make_cell(cluster, em, *middle);
            }
            let character = text[cluster.bytes.clone()].chars().next().unwrap_or_default();
            let kind = vertical_orientation(character);
            if matches!(
                kind,
                VerticalOrientation::TransformedUpright | VerticalOrientation::TransformedRotated
            ) && let Some(mut horizontal) = self.without_vertical_form(text, run, cluster)?
            {
                // Chinese leaves its colons standing, and Japanese its semicolon.
                let stands = character == '；' || (character == '：' && run[0].region != Some(Han::Japanese));
                if kind == VerticalOrientation::TransformedRotated && !stands {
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

    /// The cluster as it is shaped in a line, if it has the same glyphs there.
    fn without_vertical_form(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        cluster: &Cluster,
    ) -> Result<Option<Cluster>> {
        let first = run.partition_point(|item| item.bytes.start < cluster.bytes.start);
        let mut horizontal = Vec::new();
        if let Some(item) = run.get(first..=first) {
            self.run(text, item, false, &mut horizontal)?;
        }
        let ids = |cluster: &Cluster| cluster.glyphs.iter().map(|glyph| glyph.0).collect::<Vec<_>>();
        Ok(horizontal.pop().filter(|other| other.bytes == cluster.bytes && ids(other) == ids(cluster)))
    }

    /// Clusters that are shaped `downwards` are in their column's coordinates.
    fn run(
        &mut self,
        text: &str,
        run: &[ShapingItem],
        downwards: bool,
        clusters: &mut Vec<Cluster>,
    ) -> Result<()> {
        let (first, end) = (&run[0], run[run.len() - 1].bytes.end);
        let joins = is_cursive(first.script) && !downwards;
        let features = self.features(text, run, joins);
        self.load(text, run);
        let (mut glyphs, forwards) = if downwards {
            self.buffer.set_direction(harfrust::Direction::TopToBottom);
            (first.face.shape_downwards(&mut self.buffer, &features)?, Vec2::new(0.0, 1.0))
        } else {
            (first.face.shape(&mut self.buffer, &features)?, Vec2::new(1.0, 0.0))
        };
        let scale = self.styles[first.style].size;
        // A stable sort turns a right-to-left run round and keeps each cluster's glyphs left to right.
        glyphs.sort_by_key(|glyph| glyph.cluster);
        let mut groups = glyphs.chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(group) = groups.next() {
            let bytes = group[0].cluster..groups.peek().map_or(end, |next| next[0].cluster);
            let (mut pen, mut placed) = (0.0, Vec::with_capacity(group.len()));
            for glyph in group {
                placed.push((glyph.id, (glyph.offset + forwards * pen) * scale));
                pen += glyph.advance;
            }
            let inks = placed
                .iter()
                .filter_map(|&(id, offset)| Some(first.face.ink(id)?.scale_from_origin(scale) + offset));
            let (own, ink) = (&text[bytes.clone()], enclosing(inks));
            let collapses = |c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}');
            clusters.push(Cluster {
                style: run[run.partition_point(|item| item.bytes.start <= bytes.start).max(1) - 1].style,
                script: first.script,
                level: first.level,
                context: 0,
                face: first.face.clone(),
                advance: pen * scale,
                trim: [0.0; 2],
                blank: ink.is_none() && own.chars().all(|c| collapses(c) || c == '\u{200b}'),
                spaced: !own.chars().all(is_invisible) && (!joins || !own.chars().any(char::is_alphabetic)),
                joined: (joins || has_headline(first.script))
                    && !group.iter().any(|glyph| first.face.is_colored(glyph.id)),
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

    fn load(&mut self, text: &str, run: &[ShapingItem]) {
        let (first, end) = (&run[0], run[run.len() - 1].bytes.end);
        let buffer = &mut self.buffer;
        buffer.clear();
        for item in run
            .iter()
            .filter(|item| item.missing.is_none() || self.shaping.missing_glyphs != MissingGlyphs::Skip)
        {
            text[item.bytes.clone()].chars().for_each(|c| buffer.push(c.into(), item.bytes.start as u32));
        }
        buffer.set_pre_context(&text[..first.bytes.start]);
        buffer.set_post_context(&text[end..]);
        buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
        buffer.set_direction(if first.level % 2 == 1 {
            harfrust::Direction::RightToLeft
        } else {
            harfrust::Direction::LeftToRight
        });
        buffer.set_script(
            PropertyNamesShort::<Script>::new().get(first.script).and_then(|tag| tag.parse().ok()),
        );
        let regional = first.region.map(|region| region.language());
        buffer.set_language(regional.or(self.shaping.language.as_deref()).and_then(Language::new));
    }

    fn features(&self, text: &str, run: &[ShapingItem], joins: bool) -> Vec<Feature> {
        let is_spaced =
            |item: &ShapingItem| !joins && self.styles[item.style].letter_spacing != Dimension::default();
        let mut unjoined = Vec::new();
        for alike in run.chunk_by(|a, b| is_spaced(a) == is_spaced(b)).filter(|alike| is_spaced(&alike[0])) {
            let bytes = alike[0].bytes.start..alike[alike.len() - 1].bytes.end;
            unjoined.push(Some(bytes).filter(|_| alike.len() < run.len()));
        }
        // A ligature across a soft hyphen or a zero-width space would hide the break.
        let invites_break =
            |pair: &&[ShapingItem]| text[pair[1].bytes.clone()].starts_with([SOFT_HYPHEN, '\u{200b}']);
        unjoined.extend(
            run.windows(2).filter(invites_break).map(|pair| Some(pair[1].bytes.start..pair[1].bytes.end + 1)),
        );
        let off = |bytes: Option<Range<usize>>| {
            [b"liga", b"clig"].map(|tag| match &bytes {
                Some(bytes) => Feature::new(Tag::new(tag), 0, bytes.clone()),
                None => Feature::new(Tag::new(tag), 0, ..),
            })
        };
        let is_small = |item: &ShapingItem| self.styles[item.style].small_caps;
        let small_caps = run.chunk_by(|a, b| is_small(a) == is_small(b)).filter(|alike| is_small(&alike[0]));
        let small_caps = small_caps.map(|alike| {
            Feature::new(Tag::new(b"smcp"), 1, alike[0].bytes.start..alike[alike.len() - 1].bytes.end)
        });
        unjoined
            .into_iter()
            .flat_map(off)
            .chain(small_caps)
            .chain(self.shaping.features.iter().copied())
            .collect()
    }
}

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

/// Whether the script's letters hang from one bar.
fn has_headline(script: Script) -> bool {
    use Script as S;
    matches!(script, S::Devanagari | S::Bengali | S::Gurmukhi | S::SylotiNagri | S::Tirhuta | S::Modi)
}
