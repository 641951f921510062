//! Laid-out text as outlines and colour glyphs on the canvas.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::itemize::graphemes;
use super::layout::TextLayout;
use super::shape::Cluster;
use crate::error::Result;
use crate::font::Face;
use crate::geometry::{Affine, Rect};
use crate::mask::{Outline, unite};

#[derive(Default)]
pub(crate) struct Artwork {
    /// All the letters and rules.
    pub outlines: Vec<PlacedOutline>,
    /// The same by fill. Empty if all have fill 0.
    pub fills: BTreeMap<usize, Vec<PlacedOutline>>,
    /// Each with its fill.
    pub color_glyphs: Vec<(ColorGlyph, usize)>,
    /// By index in the options, bottom first.
    pub plates: Vec<(usize, Outline)>,
}

/// An outline that does not overlap itself, on the canvas. A glyph's is fetched only if it is drawn.
#[derive(Clone)]
pub(crate) struct PlacedOutline {
    source: OutlineSource,
    /// Takes the source to the canvas.
    pub transform: Affine,
    /// On the canvas. They may be loose.
    pub bounds: Rect,
    /// The first glyph of a cluster, and not an accent or a rule.
    pub is_letter: bool,
}

#[derive(Clone)]
enum OutlineSource {
    /// With the pixels to its em.
    Glyph(Arc<Face>, u32, f64),
    Ready(Arc<Outline>),
}

pub(crate) struct ColorGlyph {
    pub face: Arc<Face>,
    pub id: u32,
    /// Takes its em to the canvas.
    pub transform: Affine,
}

impl PlacedOutline {
    /// From an outline that is on the canvas already.
    pub fn new(outline: Outline) -> Self {
        let bounds = outline.bounds().unwrap_or_default();
        Self {
            source: OutlineSource::Ready(outline.into()),
            transform: Affine::IDENTITY,
            bounds,
            is_letter: false,
        }
    }

    /// Before `transform`.
    pub fn source(&self) -> Result<Cow<'_, Arc<Outline>>> {
        match &self.source {
            OutlineSource::Glyph(face, id, size) => face.outline(*id, *size).map(Cow::Owned),
            OutlineSource::Ready(outline) => Ok(Cow::Borrowed(outline)),
        }
    }

    pub fn outline(&self) -> Result<Outline> {
        Ok(self.source()?.transformed(self.transform))
    }
}

impl TextLayout {
    /// `transform` takes the layout to the canvas.
    pub fn artwork(&self, transform: Affine) -> Result<Artwork> {
        let (shaped, placement) = (&self.shaped, &self.placement);
        let several_fills = shaped.styles.iter().any(|style| style.fill != 0);
        let mut artwork = Artwork::default();
        for (row, (cluster, x)) in
            placement.rows.iter().flat_map(|row| row.clusters(shaped).map(move |slot| (row, slot)))
        {
            let Some(ink) = cluster.ink else { continue };
            let to_canvas = transform * placement.transform(cluster, x, row);
            let (style, bounds) = (&shaped.styles[cluster.style], to_canvas.transform_rect_bbox(ink));
            for (index, &(id, offset)) in cluster.glyphs.iter().enumerate() {
                let in_cluster = Affine::translate(offset) * Affine::scale(style.size);
                let (face, transform) = (cluster.face.clone(), to_canvas * in_cluster);
                if face.is_colored(id) {
                    artwork.color_glyphs.push((ColorGlyph { face, id, transform }, style.fill));
                    continue;
                }
                let source = OutlineSource::Glyph(face, id, style.size * placement.size);
                let glyph = PlacedOutline { source, transform, bounds, is_letter: index == 0 };
                if several_fills {
                    for (fill, window) in self.split_by_fill(cluster) {
                        let part = match window {
                            None => glyph.clone(),
                            Some(window) => PlacedOutline::new(
                                glyph.source()?.transformed(in_cluster).within(window).transformed(to_canvas),
                            ),
                        };
                        artwork.fills.entry(fill).or_default().push(part);
                    }
                }
                artwork.outlines.push(glyph);
            }
        }
        for (fill, bar) in placement.rules(shaped) {
            let rule = PlacedOutline::new(placement.outline(&bar).transformed(transform).united());
            if several_fills {
                artwork.fills.entry(fill).or_default().push(rule.clone());
            }
            artwork.outlines.push(rule);
        }
        let mut plates = BTreeMap::<_, Vec<_>>::new();
        for (plate, bar) in placement.plates(shaped, &self.options) {
            plates.entry(plate).or_default().push(placement.outline(&bar).transformed(transform).united());
        }
        artwork.plates = plates.into_iter().map(|(plate, bars)| (plate, unite(bars))).collect();
        Ok(artwork)
    }

    /// A ligature whose letters differ in fill is cut into equal parts, as browsers cut it. Gives each fill,
    /// and the window on the cluster that it shows through.
    fn split_by_fill(&self, cluster: &Cluster) -> Vec<(usize, Option<Rect>)> {
        let shaped = &self.shaped;
        let is_ending = !shaped.clusters.as_ptr_range().contains(&std::ptr::from_ref(cluster));
        let letters = if is_ending { Vec::new() } else { graphemes(&shaped.text[cluster.bytes.clone()]) };
        let mut fills: Vec<_> = letters
            .iter()
            .map(|letter| shaped.styles[shaped.style_at(cluster.bytes.start + letter.start)].fill)
            .collect();
        let Some(ink) = cluster.ink.filter(|_| fills.iter().any(|&fill| fill != fills[0])) else {
            return vec![(shaped.styles[cluster.style].fill, None)];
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
            .map(|(i, fill)| (fill, Some(Rect::new(edge(i), ink.y0, edge(i + 1), ink.y1))))
            .collect()
    }
}
