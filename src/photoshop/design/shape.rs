//! Converts fill layers, and shape layers, which are fill layers with a path and perhaps a stroke.
//!
//! The file usually keeps pixels of such a layer, which already include its path and its stroke. They are
//! used where they can be, since they are exact. A plain shape stays a shape all the same, so that a template
//! can give it another colour or a picture.

use i_overlay::core::overlay_rule::OverlayRule;
use kurbo::{BezPath, Shape as _};

use super::document::PsdDocument;
use super::masks::combined_mask;
use super::path::{VectorMask, polygon_path};
use super::shape_stroke::ShapeStroke;
use crate::geometry::Region;
use crate::mask::{Coverage, Outline};
use crate::photoshop::error::Result;
use crate::photoshop::format::{Descriptor, PsdRecord};
use crate::photoshop::model::{
    DesignLayer, DesignPaint, HexColor, LayerContent, Notes, PlacedPixels, ShapeContent, ShapeOutline,
    StoredPixels, rounded_box,
};
use crate::photoshop::style::convert_fill;

/// The accuracy to which a path's perimeter is measured, in pixels.
pub(super) const PERIMETER_ACCURACY: f64 = 0.1;

pub(super) struct FillLayer<'a> {
    document: &'a PsdDocument<'a>,
    record: &'a PsdRecord<'a>,
    /// The settings of the fill's paint. They are `None` if the shape has only its stroke.
    fill: Option<Descriptor>,
    stroke: Option<ShapeStroke>,
}

impl<'a> FillLayer<'a> {
    /// Returns `None` if the record is neither a fill layer nor a shape layer.
    pub fn read(record: &'a PsdRecord<'a>, document: &'a PsdDocument<'a>) -> Result<Option<Self>> {
        let mut fill = record.blocks.descriptor(&[b"SoCo", b"GdFl", b"PtFl"], 0, "a layer's fill")?;
        if fill.is_none() {
            // This block has one of the three keys above before its descriptor.
            fill = record.blocks.descriptor(&[b"vscg"], 4, "a layer's fill")?;
        }
        let Some(fill) = fill else { return Ok(None) };
        let stroke = record.blocks.descriptor(&[b"vstk"], 0, "a shape's stroke")?.unwrap_or_default();
        let is_filled = !stroke.is_off("fillEnabled");
        Ok(Some(Self { document, record, fill: is_filled.then_some(fill), stroke: ShapeStroke::new(stroke) }))
    }

    /// Returns whether the layer has more than its stroke.
    pub fn is_filled(&self) -> bool {
        self.fill.is_some()
    }

    /// Converts a fill that has no outline of its own, and so covers its `pixels` or else the canvas.
    pub fn without_path(&self, pixels: Option<PlacedPixels>) -> Result<DesignLayer> {
        let Some(pixels) = pixels else {
            return self.painted(Some(ShapeOutline::Rect(self.document.canvas.rect())), self.fill.as_ref());
        };
        Ok(match pixels.uniform_color() {
            Some(color) => DesignLayer::rectangle(pixels.region.rect(), color),
            None => DesignLayer::picture(Some(pixels)),
        })
    }

    /// Converts a shape. `has_stroke_effect` says whether its layer style has a stroke.
    pub fn with_path(
        &self,
        path: &VectorMask,
        pixels: Option<PlacedPixels>,
        has_stroke_effect: bool,
    ) -> Result<DesignLayer> {
        let Some(pixels) = pixels else { return self.drawn_from_path(path) };
        // A stroke effect follows the path, which the pixels of a see-through fill do not show.
        if has_stroke_effect && self.is_see_through(path, &pixels)? {
            return self.drawn_from_path(path);
        }
        let Some(mut shape) = self.plain_shape(path)? else { return Ok(DesignLayer::picture(Some(pixels))) };
        match uniform_color_throughout(&shape, &pixels) {
            // The shape alone then draws exactly what the pixels do.
            Some(color) => shape.fill = Some(DesignPaint::Solid(color)),
            None => shape.stored = Some(StoredPixels { pixels, unsupported: Notes::default() }),
        }
        Ok(DesignLayer::shape(shape))
    }

    /// Returns the layer as one shape, if it is a single closed path with no stroke, and its fill is a colour
    /// or a gradient that can be drawn exactly.
    fn plain_shape(&self, path: &VectorMask) -> Result<Option<ShapeContent>> {
        let Some(fill) = &self.fill else { return Ok(None) };
        if self.stroke.is_some() || fill.get("Ptrn").is_some() {
            return Ok(None);
        }
        let Some(outline) = path.simple_path().and_then(shape_outline) else { return Ok(None) };
        let (shape, notes) = self.filled(outline, fill)?;
        Ok(notes.is_empty().then_some(shape))
    }

    /// Returns whether the fill is clearly transparent anywhere that the path covers in full.
    fn is_see_through(&self, path: &VectorMask, pixels: &PlacedPixels) -> Result<bool> {
        /// An alpha below this level is taken for the fill's own, and not for a difference in anti-aliasing.
        const MIN_OPAQUE_ALPHA: u8 = 192;
        let is_gradient_or_pattern = self.fill.as_ref().is_some_and(|fill| fill.get("Clr").is_none());
        if !is_gradient_or_pattern {
            return Ok(false);
        }
        let inside = self.document.rasterize(&self.inside(path)?, self.document.canvas)?;
        let alpha = pixels.alpha();
        for y in inside.region().rows() {
            let mut row = (inside.region().x0..).zip(inside.row(y));
            if row.any(|(x, &coverage)| coverage == 255 && alpha.get(x, y) < MIN_OPAQUE_ALPHA) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Converts a shape without its pixels. If it has a stroke, it becomes a group of its fill and its
    /// stroke.
    fn drawn_from_path(&self, path: &VectorMask) -> Result<DesignLayer> {
        let inside = self.inside(path)?;
        let polygons = polygon_path(&inside);
        // The path's own curves are shorter to write. But if the path crosses itself, a scene's fill rule may
        // give it another area than Photoshop's rule does.
        let curves = path.simple_path().filter(|curves| has_same_area(curves, &polygons));
        let fill = self.painted(shape_outline(curves.unwrap_or(&polygons)), self.fill.as_ref())?;
        let Some(stroke) = &self.stroke else { return Ok(fill) };
        let band = polygon_path(&stroke.band(path, &inside, self.document)?);
        Ok(DesignLayer::group(vec![fill, self.stroke_layer(shape_outline(&band), stroke)?]))
    }

    /// Makes a layer to clip to this one, which draws the shape's stroke again above overlays and clipped
    /// layers.
    pub fn raised_stroke(&self, path: &VectorMask) -> Result<Option<DesignLayer>> {
        let Some(stroke) = &self.stroke else { return Ok(None) };
        let document = self.document;
        let inside = self.inside(path)?;
        let band = stroke.band(path, &inside, document)?;
        let Some(bounds) = band.bounds().map(Region::around) else { return Ok(None) };
        let region = bounds.intersect(document.canvas);
        // Clipping multiplies by the coverage of the whole shape, so the mask is the stroke's share of that.
        let whole = document.rasterize(&document.combine(&inside, &band, OverlayRule::Union)?, region)?;
        let share: Coverage = document.rasterize(&band, region)?.zip(&whole, region, |band, whole| {
            (u32::from(band) * 255 / u32::from(whole).max(1)).min(255) as u8
        });
        let layer = self.stroke_layer(Some(ShapeOutline::Rect(bounds.rect())), stroke)?;
        Ok(Some(DesignLayer { is_clipped: true, mask: combined_mask(vec![share]), ..layer }))
    }

    /// Returns the outline of what `path` encloses. If that is endless, it ends so far outside the canvas
    /// that a stroke along its end does not show.
    fn inside(&self, path: &VectorMask) -> Result<Outline> {
        let margin = 1.0 + self.stroke.as_ref().map_or(0.0, |stroke| stroke.width);
        let everything = self.document.canvas.rect().inflate(margin, margin);
        path.outline(everything, self.document)
    }

    /// Fills `outline` with the paint that `paint` describes, and returns the notes on converting that paint.
    fn filled(&self, outline: ShapeOutline, paint: &Descriptor) -> Result<(ShapeContent, Notes)> {
        let mut notes = Notes::default();
        let fill = self
            .document
            .with_style_context(self.record, |context| convert_fill(paint, context, &mut notes))?;
        let fill = fill.unwrap_or(DesignPaint::Transparent);
        Ok((ShapeContent { outline, fill: Some(fill), stored: None }, notes))
    }

    /// Makes a shape layer. Without an outline or without a paint, the layer is empty.
    fn painted(&self, outline: Option<ShapeOutline>, paint: Option<&Descriptor>) -> Result<DesignLayer> {
        let (Some(outline), Some(paint)) = (outline, paint) else {
            return Ok(DesignLayer::new(LayerContent::Empty));
        };
        let (shape, unsupported) = self.filled(outline, paint)?;
        Ok(DesignLayer { unsupported, ..DesignLayer::shape(shape) })
    }

    /// Makes a shape layer that has the paint, the opacity and the blend mode of `stroke`.
    fn stroke_layer(&self, outline: Option<ShapeOutline>, stroke: &ShapeStroke) -> Result<DesignLayer> {
        Ok(DesignLayer { blending: stroke.blending(), ..self.painted(outline, stroke.paint())? })
    }
}

/// Returns the colour of `pixels`, if they have only one and they fill the bounds of `shape` exactly.
fn uniform_color_throughout(shape: &ShapeContent, pixels: &PlacedPixels) -> Option<HexColor> {
    let has_same_bounds = rounded_box(shape.outline.bounds()) == rounded_box(pixels.region.rect());
    if has_same_bounds { pixels.uniform_color() } else { None }
}

/// Returns whether `curves` enclose the same area as `polygons`, apart from what flattening them would
/// change.
fn has_same_area(curves: &BezPath, polygons: &BezPath) -> bool {
    /// The mean distance between the two edges that is put down to flattening, in pixels.
    const MAX_MEAN_GAP: f64 = 0.02;
    let difference = curves.area().abs() - polygons.area().abs();
    difference.abs() < MAX_MEAN_GAP * polygons.perimeter(PERIMETER_ACCURACY)
}

/// Returns `path` as a rectangle if it is one. Returns `None` if the path encloses nothing.
fn shape_outline(path: &BezPath) -> Option<ShapeOutline> {
    /// An area below this many square pixels counts as none.
    const NEGLIGIBLE_AREA: f64 = 0.01;
    let bounds = path.bounding_box();
    let area = path.area().abs();
    if area < NEGLIGIBLE_AREA {
        None
    } else if (bounds.area() - area).abs() < NEGLIGIBLE_AREA {
        Some(ShapeOutline::Rect(bounds))
    } else {
        Some(ShapeOutline::Path(path.clone()))
    }
}
