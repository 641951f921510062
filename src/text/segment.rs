//! Laid-out text as the smallest pieces that can have a look of their own, and each one's artwork.

use std::ops::Range;

use super::artwork::{Artwork, ColorGlyph, PlacedOutline};
use super::breaks::Break;
use super::cluster::{Cluster, SOFT_HYPHEN};
use super::decorations::{Bar, plates, rules};
use super::itemize::graphemes;
use super::layout::TextLayout;
use super::place::Placement;
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use crate::error::Result;
use crate::geometry::{Affine, Rect, axis_scales};
use crate::mask::{FLATNESS, Outline};

/// A cluster on its line, or one letter of a ligature whose letters differ in look.
pub(crate) struct Segment<'a> {
    layout: &'a TextLayout,
    cluster: &'a Cluster,
    placed: &'a PlacedLine,
    x: f64,
    /// The part of a ligature that it is, in the cluster's em.
    window: Option<Rect>,
    /// Of the text. A hyphen or an ellipsis that was added has none.
    pub(super) bytes: Range<usize>,
    pub(super) style: usize,
    pub look: usize,
    pub line: usize,
    /// Counted in reading order. In a joined script, a word is one letter.
    pub word: usize,
    pub letter: usize,
}

/// An underline, a strike or a plate.
pub(crate) struct Decoration {
    bar: Bar,
    /// The index of a segment that it belongs to.
    pub segment: usize,
}

impl TextLayout {
    /// From the first line to the last, and along each from left to right. Spaces are among them.
    pub fn segments(&self) -> Vec<Segment<'_>> {
        let numbers = self.numbers();
        let (shaped, mut segments) = (&self.shaped, Vec::with_capacity(self.shaped.clusters.len()));
        let several_looks = shaped.styles.iter().any(|style| style.look != 0);
        for (line, placed) in self.placement.lines.iter().enumerate() {
            for (cluster, x) in placed.clusters(shaped) {
                // A hyphen or an ellipsis that was added goes with what it ends.
                let index = shaped.index_of(cluster);
                let (word, letter) = numbers
                    .get(index.unwrap_or(placed.line.clusters.end.saturating_sub(1)))
                    .copied()
                    .unwrap_or_default();
                let segment = |bytes, style: usize, window| Segment {
                    layout: self,
                    cluster,
                    placed,
                    x,
                    window,
                    bytes,
                    style,
                    look: shaped.styles[style].look,
                    line,
                    word,
                    letter,
                };
                match index.filter(|_| several_looks).and_then(|_| self.split_by_look(cluster)) {
                    Some(parts) => segments.extend(parts.into_iter().map(|(bytes, window)| {
                        segment(bytes.clone(), shaped.style_at(bytes.start), Some(window))
                    })),
                    None => segments.push(segment(
                        index.map_or(0..0, |_| cluster.bytes.clone()),
                        cluster.style,
                        None,
                    )),
                }
            }
        }
        segments
    }

    /// Each cluster's word and letter.
    fn numbers(&self) -> Vec<(usize, usize)> {
        let shaped = &self.shaped;
        let (mut words, mut letters, mut before) = (0, 0, None::<&Cluster>);
        let number = |(cluster, quality): (_, Break)| {
            let cluster: &Cluster = cluster;
            if cluster.ink.is_some() {
                let is_space = |gap: &str| gap.contains(char::is_whitespace);
                let in_word = before.filter(|before| {
                    (quality > Break::Word || shaped.text[..cluster.bytes.start].ends_with(SOFT_HYPHEN))
                        && !is_space(&shaped.text[before.bytes.end..cluster.bytes.start])
                });
                words += usize::from(before.is_some() && in_word.is_none());
                letters += usize::from(
                    before.is_some() && !in_word.is_some_and(|before| before.joined && cluster.joined),
                );
                before = Some(cluster);
            }
            (words, letters)
        };
        shaped.clusters.iter().zip(self.breaks.iter().copied()).map(number).collect()
    }

    /// A ligature whose letters differ in look is cut into equal parts, as browsers cut it.
    fn split_by_look(&self, cluster: &Cluster) -> Option<Vec<(Range<usize>, Rect)>> {
        let (shaped, ink) = (&self.shaped, cluster.ink?);
        let look = |byte: usize| shaped.styles[shaped.style_at(cluster.bytes.start + byte)].look;
        let text = &shaped.text[cluster.bytes.clone()];
        if text.char_indices().all(|(byte, _)| look(byte) == look(0)) {
            return None;
        }
        let in_text =
            |letter: &Range<usize>| cluster.bytes.start + letter.start..cluster.bytes.start + letter.end;
        let mut letters: Vec<_> = graphemes(text).iter().map(in_text).collect();
        if cluster.level % 2 == 1 || cluster.upright {
            letters.reverse();
        }
        // Digits that share an upright cell lie across the line, from its bottom to its top.
        let (start, length) = if cluster.upright { (ink.y0, ink.height()) } else { (0.0, cluster.advance) };
        let (ink, count) = (ink.inflate(1.0, 1.0), letters.len());
        let edge = |i: usize| match i {
            0 => f64::NEG_INFINITY,
            _ if i == count => f64::INFINITY,
            _ => start + length * i as f64 / count as f64,
        };
        let window = |i: usize| match cluster.upright {
            true => Rect { y0: edge(i), y1: edge(i + 1), ..ink }.intersect(ink),
            false => Rect { x0: edge(i), x1: edge(i + 1), ..ink }.intersect(ink),
        };
        (count > 1).then(|| letters.into_iter().enumerate().map(|(i, bytes)| (bytes, window(i))).collect())
    }

    /// Underlines and strikes, each with its look.
    pub fn rules(&self, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        attached(rules(&self.shaped, &self.options, &self.placement.lines), segments)
    }

    /// Each with its index in the options, bottom first.
    pub fn plates(&self, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
        attached(plates(&self.shaped, &self.options, &self.placement.lines, self.placement.size), segments)
    }

    /// `transform` takes the layout to the canvas.
    pub fn outline(&self, decoration: &Decoration, transform: Affine) -> Outline {
        self.placement.outline(&decoration.bar, FLATNESS / zoom(transform)).transformed(transform).united()
    }
}

impl Shaped {
    /// `None` for a line's ending, which is not among the text's own clusters.
    fn index_of(&self, cluster: &Cluster) -> Option<usize> {
        let index = self.clusters.partition_point(|other| other.bytes.start < cluster.bytes.start);
        self.clusters.get(index).is_some_and(|found| std::ptr::eq(found, cluster)).then_some(index)
    }
}

fn attached(bars: Vec<(usize, Bar)>, segments: &[Segment<'_>]) -> Vec<(usize, Decoration)> {
    let attach = |(key, bar): (usize, Bar)| {
        let before = |segment: &Segment<'_>| {
            (segment.placed.spine, segment.frame().x1) < (bar.spine, bar.rect.center().x)
        };
        (key, Decoration { segment: segments.partition_point(before).min(segments.len() - 1), bar })
    };
    bars.into_iter().map(attach).collect()
}

impl Segment<'_> {
    fn placement(&self) -> &Placement {
        &self.layout.placement
    }

    /// From the cluster's em to its straight line.
    fn to_line(&self) -> Affine {
        Affine::translate((self.x, self.placed.baseline)) * Affine::scale(self.placed.size)
    }

    fn cut(&self, rect: Rect) -> Rect {
        self.window.map_or(rect, |window| rect.intersect(window))
    }

    pub fn is_blank(&self) -> bool {
        self.cluster.ink.is_none()
    }

    /// Whether the two are parts of one ligature.
    pub fn shares_glyphs(&self, other: &Self) -> bool {
        self.window.is_some() && std::ptr::eq(self.cluster, other.cluster)
    }

    /// On its straight line: as wide as its advance, from its capitals' height to the baseline.
    pub fn frame(&self) -> Rect {
        let style = &self.layout.shaped.styles[self.cluster.style];
        let (top, bottom) = self.layout.options.band(style.fonts.primary());
        self.to_line().transform_rect_bbox(
            self.cut(Rect::new(0.0, top * style.size, self.cluster.advance, bottom * style.size).abs()),
        )
    }

    /// Takes the surroundings of `x` on its straight line rigidly to the layout.
    pub fn track(&self, x: f64) -> Affine {
        self.placement().track.rigid(x, self.placed.spine)
    }

    /// Its ink where it would lie if its line were straight, and what takes that to where it does lie.
    pub fn ink(&self) -> Option<(Rect, Affine)> {
        let (ink, track) =
            (self.to_line().transform_rect_bbox(self.cut(self.cluster.ink?)), &self.placement().track);
        let straight = track.straight();
        let bend = if track.is_straight() {
            Affine::IDENTITY
        } else {
            self.track(self.frame().center().x) * straight.inverse()
        };
        Some((straight.transform_rect_bbox(ink), bend))
    }

    /// `transform` takes the layout to the canvas. Of a ligature it gives this part alone, unless `whole`.
    pub fn artwork(&self, transform: Affine, whole: bool, artwork: &mut Artwork) -> Result<()> {
        let Self { cluster, placed, x, .. } = *self;
        let Some(ink) = cluster.ink else { return Ok(()) };
        let (placement, to_line, window) = (self.placement(), self.to_line(), self.window.filter(|_| !whole));
        let to_canvas = placement.rigid(cluster, x, placed).map(|rigid| transform * rigid * to_line);
        let em = self.layout.shaped.styles[cluster.style].size * placed.size * zoom(transform);
        for (index, &(id, offset)) in cluster.glyphs.iter().enumerate() {
            let (face, in_cluster) = (cluster.face.clone(), cluster.place(offset));
            let mut outline = match to_canvas {
                Some(to_canvas) if face.is_colored(id) => {
                    // A colour glyph cannot be cut, and goes with its first part.
                    let is_first = window.is_none_or(|window| window.x0 < ink.x0);
                    artwork.color_glyphs.extend(is_first.then(|| ColorGlyph {
                        face,
                        id,
                        transform: to_canvas * in_cluster,
                    }));
                    continue;
                }
                Some(to_canvas) if window.is_none() => PlacedOutline::glyph(
                    face,
                    id,
                    em,
                    to_canvas * in_cluster,
                    to_canvas.transform_rect_bbox(ink),
                ),
                _ => {
                    let outline = face.outline(id, em)?.transformed(in_cluster);
                    let outline = window.map_or_else(|| outline.clone(), |window| outline.within(window));
                    let tolerance = FLATNESS / zoom(transform);
                    PlacedOutline::new(match to_canvas {
                        Some(to_canvas) => outline.transformed(to_canvas),
                        None => placement
                            .track
                            .bend(&outline.transformed(to_line), placed.spine, tolerance)
                            .transformed(transform)
                            .united(),
                    })
                }
            };
            outline.is_letter = index == 0;
            artwork.outlines.push(outline);
        }
        Ok(())
    }
}

/// Curves are flattened finely enough for the size at which they are drawn.
fn zoom(transform: Affine) -> f64 {
    axis_scales(transform).to_size().max_side().max(1e-3)
}
