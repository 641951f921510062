//! These types hold text and shapes as outlines on the canvas.
//!
//! A text's letters are grouped in three ways, from the outside in:
//!
//! ```text
//! Run            letters with the same effects and opacity
//! ├─ whole       all of those letters, with the effects that paint them all alike
//! │  └─ Part     letters with the same paint
//! └─ boxes       the letters of each paint box, with the effects whose paint starts anew in each box
//! ```
//!
//! A *paint box* is the rectangle that a gradient or a picture spans. A text has one, or one for each line,
//! word, letter or span. A shape, or a text whose letters all have the same paint, paint box, effects and
//! opacities, is one run of one part with no boxes.

use std::sync::Arc;

use super::bounds::Bounds;
use super::item::Styling;
use crate::deform::Map;
use crate::error::Result;
use crate::geometry::{Insets, Outset, Rect, Region, enclosing};
use crate::paint::{Fill, ReferenceBox, Rgba};
use crate::text::{ColorGlyph, PlacedOutline};

/// A run holds the letters that share their effects, their opacity and their fill opacity. Unlike those of a
/// glyph run, they need not be neighbours or share a font.
#[derive(Clone)]
pub(crate) struct Run {
    /// This holds all of the run's letters, with the effects that are painted once for all of them.
    pub whole: StyledVector,
    /// Each of these holds the letters of one paint box, with the effects whose paint starts anew there. Only
    /// those effects are drawn, since `whole` draws the content. The list is empty if there are no such
    /// effects.
    pub boxes: Vec<StyledVector>,
    /// Plates lie under the content and its effects, bottom first, and are no part of its shape. The first
    /// run has all of a text's plates.
    pub plates: Vec<Part>,
    /// A text's `separate` letters, words or lines each lie on a *sheet*, which is drawn as a layer is. The runs of one
    /// sheet have the same number here and follow one another, and the bottom sheet is first.
    pub sheet: usize,
    /// This multiplies the layer's opacity, from 0 to 1.
    pub opacity: f64,
    /// If a span gives one, it replaces the layer's fill opacity.
    pub fill_opacity: Option<f64>,
    /// If the run before this one differs from it only in being more opaque, this is one run of the letters
    /// of both, and of all such runs before them. `render::faded` draws it in place of those runs, so that
    /// strokes which meet are still one stroke.
    pub cumulative: Option<Box<Run>>,
    /// The content and the strokes of such a run lie over all the other runs, as a strike's do. Its shadows lie
    /// with theirs.
    pub is_on_top: bool,
}

/// Outlines with the effects that follow them.
#[derive(Clone, Default)]
pub(crate) struct StyledVector {
    pub vector: Vector,
    pub styling: Styling,
    pub bounds: Bounds,
}

/// This is the content of a text or a shape, without its effects.
#[derive(Clone, Default)]
pub(crate) struct Vector {
    /// These outlines and the colour glyphs make up the shape that effects follow.
    pub outlines: Arc<[PlacedOutline]>,
    /// These are the same outlines, grouped by paint. Where two parts overlap, the later one shows.
    pub parts: Vec<Part>,
    pub color_glyphs: Arc<[PlacedColorGlyph]>,
}

/// Outlines that share one paint.
#[derive(Clone)]
pub(crate) struct Part {
    pub outlines: Arc<[PlacedOutline]>,
    pub fill: Fill,
    pub paint_box: ReferenceBox,
    /// This is from 0 to 1, and is below 1 only for a plate. Letters take their opacity from their run.
    pub opacity: f64,
}

/// An emoji, or another glyph with colours of its own.
#[derive(Clone)]
pub(crate) struct PlacedColorGlyph {
    pub glyph: ColorGlyph,
    /// The glyph's layers that take their text's colour take this one, in straight RGBA.
    pub text_color: Rgba,
    /// Under a warp or perspective, the glyph is drawn flat, and this map then takes it to the canvas.
    pub map: Option<Map>,
    pub bounds: Rect,
}

impl Run {
    /// Makes a run that takes the layer's opacities, and has no `boxes` and no plates.
    pub(super) fn plain(whole: StyledVector) -> Self {
        Self {
            whole,
            boxes: Vec::new(),
            plates: Vec::new(),
            sheet: 0,
            opacity: 1.0,
            fill_opacity: None,
            cumulative: None,
            is_on_top: false,
        }
    }

    /// Tells whether the run's own opacities or paints make it see-through.
    pub(super) fn is_translucent(&self) -> bool {
        let is_partial = |opacity: f64| opacity > 0.0 && opacity < 1.0;
        let mut parts = self.whole.vector.parts.iter().chain(&self.plates);
        is_partial(self.opacity)
            || self.fill_opacity.is_some_and(is_partial)
            || parts.any(|part| part.fill.is_translucent())
    }

    /// Tells whether any of the run's letters, strokes or extrusions lies outside `canvas`. An extrusion of
    /// more than `max_extrusion` pixels is taken to be meant to leave it, as a long shadow is. `ink_of` finds
    /// the pixels that a colour glyph really paints.
    pub fn is_cut_by(
        &self,
        canvas: Region,
        max_extrusion: f64,
        ink_of: impl Fn(&PlacedColorGlyph) -> Result<Region>,
    ) -> Result<bool> {
        let StyledVector { vector, styling, .. } = &self.whole;
        let Outset { stroke, extrusion } = styling.effects.outset();
        let length = extrusion.x0.max(extrusion.y0).max(extrusion.x1).max(extrusion.y1);
        let extrusion = if length > max_extrusion { Insets::ZERO } else { extrusion };
        let sticks_out = |ink: Rect| !canvas.rect().contains_rect(ink.inflate(stroke, stroke) + extrusion);
        // An outline's stored bounds may be loose, so they only say which outlines to look at.
        for placed in vector.outlines.iter().filter(|placed| sticks_out(placed.bounds)) {
            if placed.outline()?.bounds().is_some_and(sticks_out) {
                return Ok(true);
            }
        }
        for glyph in vector.color_glyphs.iter().filter(|glyph| sticks_out(glyph.bounds)) {
            // Margins and a turn cannot account for a box of twice the canvas's size.
            if glyph.bounds.size().max_side() > 2.0 * canvas.rect().size().max_side() {
                return Ok(true);
            }
            let ink = ink_of(glyph)?;
            if !ink.is_empty() && sticks_out(ink.rect()) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Vector {
    /// Returns the shape of all these runs together, with no paints.
    pub fn shape_of(runs: &[Run]) -> Self {
        let vectors = || runs.iter().map(|run| &run.whole.vector);
        Self {
            outlines: vectors().flat_map(|vector| vector.outlines.iter().cloned()).collect(),
            parts: Vec::new(),
            color_glyphs: vectors().flat_map(|vector| vector.color_glyphs.iter().cloned()).collect(),
        }
    }

    pub(super) fn bounds(&self) -> Bounds {
        let outlines = self.outlines.iter().map(|placed| placed.bounds);
        let all = outlines.chain(self.color_glyphs.iter().map(|glyph| glyph.bounds));
        // A glyph with no contours has empty bounds, which lie nowhere in particular.
        enclosing(all.filter(|bounds| !bounds.is_zero_area())).map(Bounds::of).unwrap_or_default()
    }
}
