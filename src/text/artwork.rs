//! Laid-out text as outlines and colour glyphs on the canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::Line;

use super::fit::TextLayout;
use super::itemize::graphemes;
use super::shape::Cluster;
use crate::error::Result;
use crate::font::Face;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};
use crate::mask::{Edges, Outline, unite};

#[derive(Default)]
pub(crate) struct Artwork {
    /// All the letters and rules, united.
    pub letters: Outline,
    /// The same by fill. Empty if all have fill 0.
    pub fills: Vec<(usize, Outline)>,
    /// Each glyph with the transform from its em to the canvas, and its fill.
    pub colored: Vec<(Arc<Face>, u32, Affine, usize)>,
    /// By index in the options, bottom first.
    pub plates: Vec<(usize, Outline)>,
}

fn united_by_key(pieces: impl IntoIterator<Item = (usize, Outline)>) -> Vec<(usize, Outline)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    pieces.into_iter().for_each(|(key, piece)| groups.entry(key).or_default().push(piece));
    groups.into_iter().map(|(key, pieces)| (key, unite(pieces))).collect()
}

impl TextLayout {
    /// Leaves out the clusters that do not touch `needed`.
    pub fn artwork(&self, transform: Affine, needed: Region) -> Result<Artwork> {
        let (shaped, placement) = (&self.shaped, &self.placement);
        let several_fills = shaped.styles.iter().any(|style| style.fill != 0);
        let (mut artwork, mut letters, mut by_fill) = (Artwork::default(), Vec::new(), Vec::new());
        for (row, (cluster, x)) in
            placement.rows.iter().flat_map(|row| row.clusters(shaped).map(move |slot| (row, slot)))
        {
            let to_canvas = transform * placement.transform(cluster, x, row);
            if cluster.ink.is_none_or(|ink| !to_canvas.transform_rect_bbox(ink).overlaps(needed.rect())) {
                continue;
            }
            let style = &shaped.styles[cluster.style];
            for &(glyph, offset) in &cluster.glyphs {
                let in_cluster = Affine::translate(offset) * Affine::scale(style.size);
                if cluster.face.is_colored(glyph) {
                    artwork.colored.push((cluster.face.clone(), glyph, to_canvas * in_cluster, style.fill));
                    continue;
                }
                let outline = cluster.face.outline(glyph, style.size * placement.size)?;
                letters.push(outline.transformed(to_canvas * in_cluster));
                if several_fills {
                    let parts = self.split_by_fill(cluster, outline.transformed(in_cluster));
                    by_fill.extend(parts.into_iter().map(|(fill, part)| (fill, part.transformed(to_canvas))));
                }
            }
        }
        for (fill, bar) in placement.rules(shaped) {
            letters.push(placement.outline(&bar).transformed(transform).united());
            by_fill.extend(letters.last().filter(|_| several_fills).map(|rule| (fill, rule.clone())));
        }
        let plates = placement.plates(shaped, &self.options).into_iter();
        artwork.plates = united_by_key(
            plates.map(|(plate, bar)| (plate, placement.outline(&bar).transformed(transform).united())),
        );
        artwork.letters = unite(letters);
        artwork.fills = united_by_key(by_fill);
        Ok(artwork)
    }

    /// For a spread of at most `letters` glyphs, `points` points evenly round each one's edge, with the
    /// unit vector that points out of it there.
    pub fn edge_samples(
        &self,
        transform: Affine,
        letters: usize,
        points: usize,
    ) -> Result<Vec<Vec<(Point, Vec2)>>> {
        let placement = &self.placement;
        let slots = placement
            .rows
            .iter()
            .flat_map(|row| row.clusters(&self.shaped).map(move |(cluster, x)| (row, cluster, x)));
        let slots: Vec<_> = slots
            .filter(|(_, cluster, _)| cluster.ink.is_some() && !cluster.face.is_colored(cluster.glyphs[0].0))
            .collect();
        let sample = |&(row, cluster, x): &(_, &Cluster, f64)| {
            let (size, (glyph, offset)) = (self.shaped.styles[cluster.style].size, cluster.glyphs[0]);
            let to_canvas = transform
                * placement.transform(cluster, x, row)
                * Affine::translate(offset)
                * Affine::scale(size);
            let outline = cluster.face.outline(glyph, size * placement.size)?;
            let length = |line: Line| (line.p1.x - line.p0.x).abs() + (line.p1.y - line.p0.y).abs();
            let step = outline.lines().map(length).sum::<f64>() / points as f64;
            let (mut samples, mut ahead) = (Vec::new(), step / 2.0);
            outline.lines().for_each(|line| {
                while ahead < length(line) {
                    let drawn = to_canvas * line;
                    samples.push((
                        drawn.p0.lerp(drawn.p1, ahead / length(line)),
                        Edges::normal(drawn).normalize(),
                    ));
                    ahead += step;
                }
                ahead -= length(line);
            });
            Ok(samples)
        };
        slots.iter().step_by(slots.len().div_ceil(letters).max(1)).map(sample).collect()
    }

    /// A ligature whose letters differ in fill is cut into equal parts, as browsers cut it.
    fn split_by_fill(&self, cluster: &Cluster, outline: Outline) -> Vec<(usize, Outline)> {
        let shaped = &self.shaped;
        let is_ending = !shaped.clusters.as_ptr_range().contains(&std::ptr::from_ref(cluster));
        let letters = if is_ending { Vec::new() } else { graphemes(&shaped.text[cluster.bytes.clone()]) };
        let mut fills: Vec<_> = letters
            .iter()
            .map(|letter| shaped.styles[shaped.style_at(cluster.bytes.start + letter.start)].fill)
            .collect();
        let Some(ink) = cluster.ink.filter(|_| fills.iter().any(|&fill| fill != fills[0])) else {
            return vec![(shaped.styles[cluster.style].fill, outline)];
        };
        if cluster.level % 2 == 1 {
            fills.reverse();
        }
        let (ink, count) = (ink.inflate(1.0, 1.0), fills.len());
        let edge = |i: usize| {
            if i == 0 {
                ink.x0
            } else if i == count {
                ink.x1
            } else {
                cluster.advance * i as f64 / count as f64
            }
        };
        fills
            .into_iter()
            .enumerate()
            .map(|(i, fill)| (fill, outline.within(Rect::new(edge(i), ink.y0, edge(i + 1), ink.y1))))
            .collect()
    }
}
