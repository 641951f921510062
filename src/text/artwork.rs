//! Laid-out text as outlines and colour glyphs on the canvas.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::cluster::Cluster;
use super::decorations::{Bar, plates, rules};
use super::itemize::graphemes;
use super::layout::TextLayout;
use super::row::Row;
use crate::budget::Budget;
use crate::error::Result;
use crate::font::Face;
use crate::geometry::{Affine, Rect, axis_scales};
use crate::mask::{FLATNESS, Outline, unite};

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

impl ColorGlyph {
    /// On the canvas.
    pub fn bounds(&self) -> Option<Rect> {
        self.face.ink(self.id).map(|ink| self.transform.transform_rect_bbox(ink))
    }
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
    pub fn artwork(&self, transform: Affine, budget: &Budget) -> Result<Artwork> {
        let Self { shaped, options, placement } = self;
        let mut artwork = Artwork::default();
        for row in &placement.rows {
            for (cluster, x) in row.clusters(shaped) {
                self.add_cluster(&mut artwork, cluster, x, row, transform)?;
            }
        }
        let drawn =
            |bar: &Bar| placement.outline(bar, FLATNESS / zoom(transform)).transformed(transform).united();
        for (fill, bar) in rules(shaped, options, &placement.rows, placement.size) {
            let rule = PlacedOutline::new(drawn(&bar));
            if self.has_several_fills() {
                artwork.fills.entry(fill).or_default().push(rule.clone());
            }
            artwork.outlines.push(rule);
        }
        let mut by_index = BTreeMap::<_, Vec<_>>::new();
        for (plate, bar) in plates(shaped, options, &placement.rows, placement.size) {
            by_index.entry(plate).or_default().push(drawn(&bar));
        }
        artwork.plates = by_index
            .into_iter()
            .map(|(plate, bars)| Ok((plate, unite(bars, budget)?)))
            .collect::<Result<_>>()?;
        Ok(artwork)
    }

    fn has_several_fills(&self) -> bool {
        self.shaped.styles.iter().any(|style| style.fill != 0)
    }

    fn add_cluster(
        &self,
        artwork: &mut Artwork,
        cluster: &Cluster,
        x: f64,
        row: &Row,
        transform: Affine,
    ) -> Result<()> {
        let Some(ink) = cluster.ink else { return Ok(()) };
        let (placement, style) = (&self.placement, &self.shaped.styles[cluster.style]);
        let to_row = Affine::translate((x, row.baseline)) * Affine::scale(placement.size);
        let to_canvas = placement.rigid(cluster, x, row).map(|rigid| transform * rigid * to_row);
        // From an outline in the cluster's em.
        let place = |outline: Outline| {
            PlacedOutline::new(match to_canvas {
                Some(to_canvas) => outline.transformed(to_canvas),
                None => {
                    let bent = placement.track.bend(
                        &outline.transformed(to_row),
                        row.spine,
                        FLATNESS / zoom(transform),
                    );
                    bent.transformed(transform).united()
                }
            })
        };
        let parts = if self.has_several_fills() { self.split_by_fill(cluster) } else { Vec::new() };
        for (index, &(id, offset)) in cluster.glyphs.iter().enumerate() {
            let (face, em) = (&cluster.face, style.size * placement.size * zoom(transform));
            let in_cluster = cluster.place(offset);
            let own_outline = || face.outline(id, em).map(|outline| outline.transformed(in_cluster));
            let glyph = match to_canvas {
                Some(to_canvas) if face.is_colored(id) => {
                    let glyph = ColorGlyph { face: face.clone(), id, transform: to_canvas * in_cluster };
                    artwork.color_glyphs.push((glyph, style.fill));
                    continue;
                }
                Some(to_canvas) => PlacedOutline {
                    source: OutlineSource::Glyph(face.clone(), id, em),
                    transform: to_canvas * in_cluster,
                    bounds: to_canvas.transform_rect_bbox(ink),
                    is_letter: index == 0,
                },
                None => PlacedOutline { is_letter: index == 0, ..place(own_outline()?) },
            };
            for &(fill, window) in &parts {
                let part = match window {
                    None => glyph.clone(),
                    Some(window) => place(own_outline()?.within(window)),
                };
                artwork.fills.entry(fill).or_default().push(part);
            }
            artwork.outlines.push(glyph);
        }
        Ok(())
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
        if cluster.level % 2 == 1 || cluster.upright {
            fills.reverse();
        }
        // Digits that share an upright cell lie across the line, from its bottom to its top.
        let (start, length) = if cluster.upright { (ink.y0, ink.height()) } else { (0.0, cluster.advance) };
        let (ink, count) = (ink.inflate(1.0, 1.0), fills.len());
        let edge = |i: usize| match i {
            0 => f64::NEG_INFINITY,
            _ if i == count => f64::INFINITY,
            _ => start + length * i as f64 / count as f64,
        };
        let window = |i: usize| match cluster.upright {
            true => Rect { y0: edge(i), y1: edge(i + 1), ..ink }.intersect(ink),
            false => Rect { x0: edge(i), x1: edge(i + 1), ..ink }.intersect(ink),
        };
        fills.into_iter().enumerate().map(|(i, fill)| (fill, Some(window(i)))).collect()
    }
}

/// Curves are flattened finely enough for the size at which they are drawn.
fn zoom(transform: Affine) -> f64 {
    axis_scales(transform).to_size().max_side().max(1e-3)
}
