//! Fill layers, and shapes, which are fill layers with a path.

use i_overlay::core::overlay_rule::OverlayRule;
use kurbo::{BezPath, Cap, Join, Shape as _, Stroke, StrokeOpts};

use super::document::Document;
use super::keys::{area, group, picture, stored, warn};
use super::masks::set_mask;
use super::path::{VectorMask, polygons};
use super::pixels::Pixels;
use crate::geometry::{Rect, Region};
use crate::keys::Value;
use crate::mask::{Coverage, FLATNESS, Outline};
use crate::paint::Blend;
use crate::photoshop::error::Result;
use crate::photoshop::format::LayerRecord;
use crate::photoshop::format::{Descriptor, DescriptorItem};
use crate::photoshop::style::{self, css_color, tidy};

pub(super) struct FillLayer<'a> {
    document: &'a Document<'a>,
    record: &'a LayerRecord<'a>,
    /// `None` if the shape has only its stroke.
    fill: Option<Descriptor>,
    stroke: Option<Descriptor>,
}

impl<'a> FillLayer<'a> {
    pub fn read(record: &'a LayerRecord<'a>, document: &'a Document<'a>) -> Result<Option<Self>> {
        let fill = match record.blocks.descriptor(&[b"SoCo", b"GdFl", b"PtFl"], 0, "a layer's fill")? {
            None => record.blocks.descriptor(&[b"vscg"], 4, "a layer's fill")?,
            fill => fill,
        };
        let Some(fill) = fill else { return Ok(None) };
        let stroke = record.blocks.descriptor(&[b"vstk"], 0, "a shape's stroke")?;
        let is_filled = stroke.as_ref().and_then(|stroke| stroke.flag("fillEnabled")).unwrap_or(true);
        let stroke =
            stroke.filter(|stroke| stroke.flag("strokeEnabled") == Some(true) && width(stroke) > 0.0);
        Ok(Some(Self { document, record, fill: is_filled.then_some(fill), stroke }))
    }

    /// The layer's content. Stored `pixels` hold its path and its stroke already.
    pub fn content(
        &self,
        path: Option<&VectorMask>,
        pixels: Option<Pixels>,
        has_stroke_effect: bool,
    ) -> Result<Value> {
        let canvas = self.document.canvas.rect();
        match (path, pixels) {
            (None, Some(pixels)) => Ok(match pixels.only_color() {
                Some(color) => rectangle(pixels.region.rect()).with("fill", css_color(color, 1.0)),
                None => picture(pixels),
            }),
            (None, None) => self.painted(Some(rectangle(canvas)), self.fill.as_ref()),
            // That effect follows the path, which the pixels of a see-through fill do not show.
            (Some(path), Some(pixels)) if has_stroke_effect && self.is_see_through(path, &pixels)? => {
                self.drawn(path)
            }
            (Some(path), Some(pixels)) => {
                // A plain shape stays one, so that it can take another colour or hold a picture.
                let plain = path.simple().filter(|_| self.stroke.is_none());
                let shape = self.painted(
                    plain.and_then(figure),
                    self.fill.as_ref().filter(|fill| fill.get("Ptrn").is_none()),
                )?;
                let is_whole = shape.get("shape").is_some() && shape.get("unsupported").is_none();
                let is_rectangle = shape.get("box") == Some(&area(pixels.region.rect()));
                Ok(match pixels.only_color() {
                    Some(color) if is_whole && is_rectangle => shape.with("fill", css_color(color, 1.0)),
                    _ if is_whole => shape.with("stored", stored(pixels)),
                    _ => picture(pixels),
                })
            }
            (Some(path), None) => self.drawn(path),
        }
    }

    fn is_see_through(&self, path: &VectorMask, pixels: &Pixels) -> Result<bool> {
        if self.fill.as_ref().is_none_or(|fill| fill.get("Clr").is_some()) {
            return Ok(false);
        }
        let Document { canvas, .. } = self.document;
        let inside = self.document.filled(&path.outline(self.everything(), self.document)?, *canvas)?;
        let alpha = pixels.picture.channel(3).relabelled(pixels.region);
        let is_faint = |y: i32| {
            (inside.region().x0..).zip(inside.row(y)).any(|(x, &level)| level == 255 && alpha.get(x, y) < 192)
        };
        Ok(inside.region().rows().any(is_faint))
    }

    fn drawn(&self, path: &VectorMask) -> Result<Value> {
        let inside = path.outline(self.everything(), self.document)?;
        // A path that crosses itself may fill otherwise by the rule of scenes.
        let flat = polygons(&inside);
        let is_alike =
            |own: &&BezPath| (own.area().abs() - flat.area().abs()).abs() < 0.02 * flat.perimeter(0.1);
        let shape = figure(path.simple().filter(is_alike).unwrap_or(&flat));
        let fill = self.painted(shape, self.fill.as_ref())?;
        let Some(stroke) = &self.stroke else { return Ok(fill) };
        let band = figure(&polygons(&self.band(stroke, path, &inside)?));
        Ok(group(vec![fill, self.stroked(band, stroke)?]))
    }

    /// A layer to clip to this one, which puts its stroke back above overlays and clipped layers.
    pub fn raised_stroke(&self, path: &VectorMask) -> Result<Option<Value>> {
        let Some(stroke) = &self.stroke else { return Ok(None) };
        let inside = path.outline(self.everything(), self.document)?;
        let band = self.band(stroke, path, &inside)?;
        let Some(bounds) = band.bounds() else { return Ok(None) };
        let region = Region::around(bounds).intersect(self.document.canvas);
        let whole =
            self.document.filled(&self.document.combine(&inside, &band, OverlayRule::Union)?, region)?;
        // Clipping brings the shape's own edge, so the mask is the stroke's share of that.
        let share: Coverage = self.document.filled(&band, region)?.zip(&whole, region, |band, whole| {
            (u32::from(band) * 255 / u32::from(whole).max(1)).min(255) as u8
        });
        let mut layer =
            self.stroked(Some(rectangle(Region::around(bounds).rect())), stroke)?.with("clip", true);
        set_mask(&mut layer, vec![share]);
        Ok(Some(layer))
    }

    fn everything(&self) -> Rect {
        let margin = 1.0 + self.stroke.as_ref().map_or(0.0, width);
        self.document.canvas.rect().inflate(margin, margin)
    }

    fn painted(&self, shape: Option<Value>, paint: Option<&Descriptor>) -> Result<Value> {
        let Some((mut shape, paint)) = shape.zip(paint) else { return Ok(group(Vec::new())) };
        let mut notes = Vec::new();
        let fill = self
            .document
            .with_style_context(self.record, |context| style::fill(paint, context, &mut notes))?;
        shape.set("fill", fill);
        notes.iter().for_each(|note| warn(&mut shape, note));
        Ok(shape)
    }

    fn stroked(&self, shape: Option<Value>, stroke: &Descriptor) -> Result<Value> {
        let mut layer = self.painted(shape, stroke.object("strokeStyleContent"))?;
        if let Some(percent) = stroke.number("strokeStyleOpacity").filter(|&percent| percent < 100.0) {
            layer.set("opacity", tidy(percent.max(0.0) / 100.0));
        }
        let blend = stroke.keyword("strokeStyleBlendMode").and_then(style::blend_mode);
        if let Some(blend) = blend.filter(|&blend| blend != Blend::Normal) {
            layer.set("blend", blend);
        }
        Ok(layer)
    }

    /// What the stroke covers.
    fn band(&self, stroke: &Descriptor, path: &VectorMask, inside: &Outline) -> Result<Outline> {
        let centre = match &path.components[..] {
            [only] => only.path.clone(),
            _ => polygons(inside),
        };
        // To one side, it is that half of a stroke twice as wide.
        let side = match stroke.keyword("strokeStyleLineAlignment") {
            Some("strokeStyleAlignInside") => Some(OverlayRule::Intersect),
            Some("strokeStyleAlignOutside") => Some(OverlayRule::Difference),
            _ => None,
        };
        let pen = pen(stroke, if side.is_some() { 2.0 } else { 1.0 });
        let Document { limits, budget, .. } = self.document;
        limits.size.check(width(stroke), || "the width of a shape's stroke".into())?;
        let period: f64 = pen.dash_pattern.iter().sum();
        let dashes = if period > 0.0 {
            (centre.perimeter(0.1) / period + 1.0) * pen.dash_pattern.len() as f64
        } else {
            0.0
        };
        budget.meter(20_000.0 * (dashes + centre.elements().len() as f64), "stroking a layer's path")?;
        let band = kurbo::stroke(&centre, &pen, &StrokeOpts::default(), FLATNESS);
        let band = Outline::flatten_within(&band, limits)?.united_within(budget)?;
        side.map_or(Ok(band.clone()), |side| self.document.combine(&band, inside, side))
    }
}

/// In pixels.
fn width(stroke: &Descriptor) -> f64 {
    let width = stroke.number("strokeStyleLineWidth").unwrap_or(0.0);
    match stroke.get("strokeStyleLineWidth") {
        Some(DescriptorItem::Unit([b'#', b'P', b'n', b't'], _)) => {
            width * stroke.number("strokeStyleResolution").unwrap_or(72.0) / 72.0
        }
        _ => width,
    }
}

fn pen(stroke: &Descriptor, widening: f64) -> Stroke {
    let cap = match stroke.keyword("strokeStyleLineCapType") {
        Some("strokeStyleRoundCap") => Cap::Round,
        Some("strokeStyleSquareCap") => Cap::Square,
        _ => Cap::Butt,
    };
    let join = match stroke.keyword("strokeStyleLineJoinType") {
        Some("strokeStyleRoundJoin") => Join::Round,
        Some("strokeStyleBevelJoin") => Join::Bevel,
        _ => Join::Miter,
    };
    // Dashes are counted in widths. One of no length is a dot, which needs a direction for its caps.
    let dashes = stroke.list("strokeStyleLineDashSet").iter().filter_map(DescriptorItem::number);
    let dashes: Vec<_> = dashes.map(|dash| (dash * width(stroke)).clamp(0.01, 1e6)).collect();
    let offset = stroke.number("strokeStyleLineDashOffset").unwrap_or(0.0).clamp(-1e6, 1e6);
    Stroke::new(width(stroke) * widening)
        .with_caps(cap)
        .with_join(join)
        .with_miter_limit(stroke.number("strokeStyleMiterLimit").unwrap_or(100.0).clamp(1.0, 500.0))
        .with_dashes(offset.rem_euclid(dashes.iter().sum::<f64>().max(0.01)), dashes)
}

pub(super) fn rectangle(rect: Rect) -> Value {
    Value::table().with("shape", "rect").with("box", area(rect))
}

/// A shape layer with no paint yet. `None` if the path encloses nothing.
fn figure(path: &BezPath) -> Option<Value> {
    let (bounds, enclosed) = (path.bounding_box(), path.area().abs());
    if enclosed < 0.01 {
        return None;
    }
    if (bounds.area() - enclosed).abs() < 0.01 {
        return Some(rectangle(bounds));
    }
    Some(Value::table().with("shape", path.to_svg()).with("box", area(bounds)))
}
