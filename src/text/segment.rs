//! Segments: the smallest pieces of laid-out text that can have a look of their own, and the artwork of each.

use std::ops::Range;

use super::artwork::{Artwork, ColorGlyph, PlacedOutline};
use super::breaks::Break;
use super::cluster::{Cluster, SOFT_HYPHEN};
use super::decorations::{Bar, Form, rules};
use super::itemize::graphemes;
use super::layout::TextLayout;
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::styled_rules::styled_rules;
use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, axis_scales};
use crate::marks::Tail;
use crate::mask::{FLATNESS, Outline};

/// A cluster on its line, or one letter of a ligature whose letters differ in look.
pub(crate) struct Segment<'a> {
    layout: &'a TextLayout,
    cluster: &'a Cluster,
    placed: &'a PlacedLine,
    /// The cluster's left end on its straight line, in pixels.
    x: f64,
    /// If the segment is one letter of a ligature, the part of the cluster that it shows, in em.
    window: Option<Rect>,
    /// The segment's bytes in the whole text. The range is empty for a hyphen or an ellipsis that layout added.
    pub(super) bytes: Range<usize>,
    /// The index of the segment's character style.
    pub(super) style: usize,
    /// The caller's number for the segment's paints and effects.
    pub look: usize,
    /// The index of the segment's line.
    pub line: usize,
    /// The index of the segment's word in the whole text, in reading order.
    pub word: usize,
    /// The index of the segment's letter in the whole text, in reading order. In a joined script, a whole
    /// word is one letter.
    pub letter: usize,
}

/// An underline, a strike or a plate.
pub(crate) struct Decoration {
    bar: Bar,
    /// The index of a segment that the decoration belongs to.
    pub segment: usize,
}

impl TextLayout {
    /// Returns all the segments, spaces too, from the first line to the last and along each line from left to
    /// right.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        let shaped = &self.shaped;
        let numbers = self.word_and_letter_numbers();
        let has_several_looks = shaped.styles.iter().any(|style| style.look != 0);
        let mut segments = Vec::with_capacity(shaped.clusters.len());
        for (line, placed) in self.placement.lines.iter().enumerate() {
            for (cluster, x) in placed.clusters(shaped) {
                let index = shaped.index_of(cluster);
                // A hyphen or an ellipsis that layout added counts as part of the cluster before it.
                let numbered_as = index.unwrap_or(placed.line.clusters.end.saturating_sub(1));
                let (word, letter) = numbers.get(numbered_as).copied().unwrap_or_default();
                let segment = |bytes, style: usize, window| {
                    let look = shaped.styles[style].look;
                    Segment {
                        layout: self,
                        cluster,
                        placed,
                        x,
                        window,
                        bytes,
                        style,
                        look,
                        line,
                        word,
                        letter,
                    }
                };
                if index.is_none() {
                    segments.push(segment(0..0, cluster.style, None));
                } else if has_several_looks && let Some(parts) = self.split_by_look(cluster) {
                    for (bytes, window) in parts {
                        let style = shaped.style_at(bytes.start);
                        segments.push(segment(bytes, style, Some(window)));
                    }
                } else {
                    segments.push(segment(cluster.bytes.clone(), cluster.style, None));
                }
            }
        }
        segments
    }

    /// Returns the index of each cluster's word and of its letter. A cluster with no ink has the numbers of
    /// the one before it.
    fn word_and_letter_numbers(&self) -> Vec<(usize, usize)> {
        let Shaped { text, clusters, .. } = &self.shaped;
        let mut numbers = Vec::with_capacity(clusters.len());
        let mut word = 0;
        let mut letter = 0;
        let mut previous_inked: Option<&Cluster> = None;
        for (cluster, &kind) in clusters.iter().zip(&self.breaks) {
            if cluster.ink.is_some()
                && let Some(previous) = previous_inked.replace(cluster)
            {
                let is_mid_word = kind > Break::Word || text[..cluster.bytes.start].ends_with(SOFT_HYPHEN);
                let continues_word = is_mid_word
                    && !text[previous.bytes.end..cluster.bytes.start].contains(char::is_whitespace);
                if !continues_word {
                    word += 1;
                }
                if !(continues_word && previous.joined && cluster.joined) {
                    letter += 1;
                }
            }
            numbers.push((word, letter));
        }
        numbers
    }

    /// Cuts a ligature whose letters differ in look into equal parts, as browsers do. Returns each letter's
    /// bytes and its window, or `None` if the cluster needs no cut.
    fn split_by_look(&self, cluster: &Cluster) -> Option<Vec<(Range<usize>, Rect)>> {
        let shaped = &self.shaped;
        let ink = cluster.letter_ink()?;
        let first_byte = cluster.bytes.start;
        let look = |byte: usize| shaped.styles[shaped.style_at(first_byte + byte)].look;
        let text = &shaped.text[cluster.bytes.clone()];
        if text.char_indices().all(|(byte, _)| look(byte) == look(0)) {
            return None;
        }
        let in_whole_text = |letter: &Range<usize>| first_byte + letter.start..first_byte + letter.end;
        let mut letters: Vec<_> = graphemes(text).iter().map(in_whole_text).collect();
        let count = letters.len();
        if count < 2 {
            return None;
        }
        // Characters that share an upright cell lie across the line, from its bottom to its top.
        if cluster.is_right_to_left() || cluster.upright {
            letters.reverse();
        }
        let (start, length) = if cluster.upright { (ink.y0, ink.height()) } else { (0.0, cluster.advance) };
        // The first and the last window reach outwards, to hold any ink that overhangs.
        let border = |index: usize| match index {
            0 => f64::NEG_INFINITY,
            _ if index == count => f64::INFINITY,
            _ => start + length * index as f64 / count as f64,
        };
        let around = ink.inflate(1.0, 1.0);
        let window = |index: usize| {
            let (from, to) = (border(index), border(index + 1));
            let strip = if cluster.upright {
                Rect { y0: from, y1: to, ..around }
            } else {
                Rect { x0: from, x1: to, ..around }
            };
            strip.intersect(around)
        };
        Some(letters.into_iter().enumerate().map(|(index, bytes)| (bytes, window(index))).collect())
    }

    /// Returns the plain underlines and strikes, each with the number of its look.
    pub fn rules(&self, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        self.attached(rules(&self.shaped, &self.options, &self.placement.lines), segments)
    }

    /// Returns the underlines and strikes that have looks of their own, each with its index in the options.
    pub fn styled_rules(&self, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        let Placement { lines, size, .. } = &self.placement;
        self.attached(styled_rules(&self.shaped, &self.options, lines, *size, true), segments)
    }

    /// Returns the plates from the bottom one up, each with its index in the options.
    pub fn plates(&self, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        self.attached(self.placement.plates(&self.shaped, &self.options), segments)
    }

    /// Attaches each bar to the segment at its middle. Segments are in order of their line's spine and then of
    /// x, so a binary search finds it.
    fn attached(&self, bars: Vec<(usize, Bar)>, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        let onwards = if self.options.lines_go_up() { -1.0 } else { 1.0 };
        let attach = |(key, bar): (usize, Bar)| {
            let before = |segment: &Segment<'_>| {
                (onwards * segment.placed.spine, segment.frame().x1) < (onwards * bar.spine, bar.middle)
            };
            (key, Decoration { segment: segments.partition_point(before).min(segments.len() - 1), bar })
        };
        bars.into_iter().map(attach).collect()
    }

    /// Returns a decoration's outline on the canvas. `transform` takes the layout to the canvas.
    pub fn outline(&self, decoration: &Decoration, transform: Affine, budget: &Budget) -> Result<Outline> {
        let outline =
            self.placement.outline(&decoration.bar, FLATNESS / zoom(transform)).transformed(transform);
        match decoration.bar.form {
            Form::Rounded(_) => Ok(outline.united()),
            Form::Rule(_) | Form::Plate(..) => outline.united_within(budget),
        }
    }

    /// Makes a plate's tail reach a point of the layout.
    pub fn aim_tail(&self, Decoration { bar, .. }: &mut Decoration, tip: Point) {
        let to_layout = if bar.is_on_track {
            self.placement.track.rigid(bar.middle, bar.spine)
        } else {
            Affine::IDENTITY
        };
        if let Form::Plate(_, tail) = &mut bar.form {
            *tail = Tail::To(to_layout.inverse() * tip);
        }
    }

    /// Returns the darker parts of a plate on the canvas, each with how dark it is, and then the plate's face.
    pub fn shades(
        &self,
        Decoration { bar, .. }: &Decoration,
        transform: Affine,
    ) -> Option<(Vec<(Outline, f64)>, Outline)> {
        let Form::Plate(plate, _) = &bar.form else { return None };
        let tolerance = FLATNESS / zoom(transform);
        let drawn = |outline| self.placement.drawn(bar, outline, tolerance).transformed(transform);
        let shades: Vec<_> = plate
            .shades()
            .iter()
            .map(|(path, shade)| (drawn(Outline::flatten(path, tolerance)), *shade))
            .collect();
        (!shades.is_empty()).then(|| (shades, drawn(Outline::rectangle(plate.band()))))
    }
}

impl Shaped {
    /// Returns a cluster's index, or `None` for a line's ending, which is not among the text's own clusters.
    fn index_of(&self, cluster: &Cluster) -> Option<usize> {
        let index = self.clusters.partition_point(|other| other.bytes.start < cluster.bytes.start);
        self.clusters.get(index).is_some_and(|found| std::ptr::eq(found, cluster)).then_some(index)
    }
}

impl Segment<'_> {
    fn placement(&self) -> &Placement {
        &self.layout.placement
    }

    /// Returns the transform from the cluster's em to its straight line.
    fn to_line(&self) -> Affine {
        Affine::translate((self.x, self.placed.baseline)) * Affine::scale(self.placed.size)
    }

    /// Clips a rectangle in the cluster's em to this segment's window.
    fn cut(&self, rect: Rect) -> Rect {
        self.window.map_or(rect, |window| rect.intersect(window))
    }

    /// Returns whether the segment draws nothing.
    pub fn is_blank(&self) -> bool {
        self.cluster.ink.is_none()
    }

    /// Returns whether the two segments are parts of one ligature.
    pub fn shares_glyphs(&self, other: &Self) -> bool {
        self.window.is_some() && std::ptr::eq(self.cluster, other.cluster)
    }

    /// Returns the segment's frame on its straight line. The frame is as wide as the advance, and runs from
    /// the capitals' height to the baseline.
    pub fn frame(&self) -> Rect {
        let in_em = self.layout.shaped.frame_of(self.cluster, &self.layout.options);
        self.to_line().transform_rect_bbox(self.cut(in_em))
    }

    /// Returns the transform that takes the surroundings of `x` on the segment's straight line to the layout,
    /// without bending them.
    pub fn track(&self, x: f64) -> Affine {
        self.placement().track.rigid(x, self.placed.spine)
    }

    /// Returns where the segment's ink would lie in the layout if its line were straight, and the transform
    /// from there to where it does lie.
    pub fn ink(&self) -> Option<(Rect, Affine)> {
        let ink = self.to_line().transform_rect_bbox(self.cut(self.cluster.ink?));
        let track = &self.placement().track;
        let straight = track.straight();
        let bend = if track.is_straight() {
            Affine::IDENTITY
        } else {
            self.track(self.frame().center().x) * straight.inverse()
        };
        Some((straight.transform_rect_bbox(ink), bend))
    }

    /// Appends the segment's glyphs to `artwork`. `transform` takes the layout to the canvas. One letter of a
    /// ligature gives only its own part, unless `whole` is true.
    pub fn artwork(&self, transform: Affine, whole: bool, artwork: &mut Artwork) -> Result<()> {
        let Self { cluster, placed, x, .. } = *self;
        let window = if whole { None } else { self.window };
        // A cluster that bends has no single transform to the canvas.
        let to_canvas =
            self.placement().rigid(cluster, x, placed).map(|rigid| transform * rigid * self.to_line());
        self.glyphs(cluster, transform, to_canvas, window, artwork)?;

        // Annotations are not cut, so they go with a ligature's first part.
        let is_first = self.bytes.start == cluster.bytes.start;
        let Some(annotations) = cluster.annotations.as_ref().filter(|_| window.is_none() || is_first) else {
            return Ok(());
        };
        let first_annotation = artwork.outlines.len();
        // On a curve, each turns about its own middle, as a letter does.
        let to_canvas = |ink: Rect, drift: f64| {
            let on_track = self.track(x + drift + ink.center().x * placed.size);
            transform * on_track * Affine::translate((drift, 0.0)) * self.to_line()
        };
        for (reading, drift) in &annotations.readings {
            let rigid = reading.ink.filter(|_| !reading.joined || self.placement().track.is_straight());
            self.glyphs(reading, transform, rigid.map(|ink| to_canvas(ink, *drift)), None, artwork)?;
        }
        for &(mark, place) in &annotations.marks {
            let to_canvas = to_canvas(place.transform_rect_bbox(Rect::ZERO), 0.0) * place;
            let outline = Outline::flatten(mark.outline(), FLATNESS / zoom(to_canvas));
            artwork.outlines.push(PlacedOutline::new(outline.transformed(to_canvas)));
        }
        artwork.outlines[first_annotation..].iter_mut().for_each(|outline| outline.is_letter = false);
        Ok(())
    }

    /// Appends the glyphs of the segment's cluster or of one of its readings. `to_canvas` takes the cluster's em to the
    /// canvas, unless the glyphs bend.
    fn glyphs(
        &self,
        cluster: &Cluster,
        transform: Affine,
        to_canvas: Option<Affine>,
        window: Option<Rect>,
        artwork: &mut Artwork,
    ) -> Result<()> {
        let Some(ink) = cluster.letter_ink() else { return Ok(()) };
        let em = self.layout.shaped.styles[cluster.style].size * self.placed.size * zoom(transform);
        for (index, &(id, offset)) in cluster.glyphs.iter().enumerate() {
            let face = cluster.face.clone();
            let to_cluster = cluster.place(offset);
            let mut outline = match to_canvas {
                Some(to_canvas) if face.is_colored(id) => {
                    // A colour glyph cannot be cut, so it goes with the ligature's first part.
                    if window.is_none_or(|window| window.x0 < ink.x0) {
                        artwork.color_glyphs.push(ColorGlyph { face, id, transform: to_canvas * to_cluster });
                    }
                    continue;
                }
                Some(to_canvas) if window.is_none() => PlacedOutline::glyph(
                    face,
                    id,
                    em,
                    to_canvas * to_cluster,
                    to_canvas.transform_rect_bbox(ink),
                ),
                _ => {
                    let mut outline = face.outline(id, em)?.transformed(to_cluster);
                    if let Some(window) = window {
                        outline = outline.within(window);
                    }
                    PlacedOutline::new(match to_canvas {
                        Some(to_canvas) => outline.transformed(to_canvas),
                        None => self.bent(&outline, transform),
                    })
                }
            };
            outline.is_letter = index == 0;
            artwork.outlines.push(outline);
        }
        Ok(())
    }

    /// Takes an outline from the cluster's em to the canvas, and bends it with its line. Bending can fold an
    /// outline over itself, so it is united again.
    fn bent(&self, outline: &Outline, transform: Affine) -> Outline {
        let on_line = outline.transformed(self.to_line());
        let tolerance = FLATNESS / zoom(transform);
        self.placement().track.bend(&on_line, self.placed.spine, tolerance).transformed(transform).united()
    }
}

/// Returns the most that a transform enlarges either axis. Curves are flattened that much more finely.
fn zoom(transform: Affine) -> f64 {
    axis_scales(transform).to_size().max_side().max(1e-3)
}
