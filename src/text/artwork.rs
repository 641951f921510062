//! Outlines and colour glyphs on the canvas.

use std::borrow::Cow;
use std::sync::Arc;

use crate::error::Result;
use crate::font::Face;
use crate::geometry::{Affine, Rect};
use crate::mask::Outline;

#[derive(Default)]
pub(crate) struct Artwork {
    pub outlines: Vec<PlacedOutline>,
    pub color_glyphs: Vec<ColorGlyph>,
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

#[derive(Clone)]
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

    /// `size` is the pixels to its em on the canvas.
    pub(super) fn glyph(face: Arc<Face>, id: u32, size: f64, transform: Affine, bounds: Rect) -> Self {
        Self { source: OutlineSource::Glyph(face, id, size), transform, bounds, is_letter: false }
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
