//! From laid-out text to its item.

use std::sync::Arc;

use super::item::{Bounds, Content, Item, Part, Vector};
use super::projection::Projection;
use crate::budget::Budget;
use crate::error::{Result, Under};
use crate::geometry::{Point, Region, Vec2, enclosing};
use crate::keys::{Em, Resolve};
use crate::mask::{Blur, Outline};
use crate::paint::{Fill, PaintBox};
use crate::text::{Artwork, PlacedOutline, TextLayout};
use crate::tree::{KeyPath, TextNode};

/// What measuring needs to know of text, and drawing does not.
#[derive(Clone)]
pub(crate) struct TextInfo {
    pub size: f64,
    pub fonts: Vec<String>,
    pub lines: Vec<LineInfo>,
    pub min_contrast: Option<f64>,
}

/// A line on the canvas, as it lies before any arc or geometry.
#[derive(Clone)]
pub(crate) struct LineInfo {
    pub text: String,
    pub start: Point,
    pub width: f64,
}

/// The letters grown and blurred.
#[derive(Clone, Copy)]
pub(crate) struct ScrimShape {
    pub spread: f64,
    pub blur: Blur,
    pub bounds: Region,
}

impl Item {
    /// The scrim that `min_contrast` may call for.
    pub fn scrim_shape(&self) -> Option<ScrimShape> {
        let em = self.text.as_ref().filter(|text| text.min_contrast > Some(1.0))?.size;
        let (spread, blur) = (0.55 * em, Blur { gain: 1.3, ..Blur::new(0.9 * em) });
        Some(ScrimShape { spread, blur, bounds: blur.reach(self.bounds.shape.inflate(spread)) })
    }
}

/// `shift` takes the layout to the canvas as `frame`'s map does, but without any geometry.
pub(super) fn text_item(
    path: &KeyPath,
    text: &TextNode,
    layout: &TextLayout,
    frame: PaintBox,
    shift: Vec2,
    em: Em<'_>,
    budget: &Budget,
) -> Result<Item> {
    let (map, fills) = (&frame.map, fills(text, em)?);
    let paint_box = PaintBox { rect: layout.ink().unwrap_or(frame.rect), map: map.clone() };
    let projection = Projection::new(map, layout.ink_and_plates().unwrap_or(frame.rect), budget);
    let Artwork { outlines, fills: by_fill, color_glyphs, plates } =
        layout.artwork(projection.to_artwork, budget)?;
    let outlines = projection.outlines(outlines)?;
    let part =
        |fill: usize, outlines| Part { outlines, fill: fills[fill].clone(), paint_box: paint_box.clone() };
    let parts = match by_fill.is_empty() {
        true => vec![part(0, outlines.clone())],
        false => by_fill
            .into_iter()
            .map(|(fill, outlines)| Ok(part(fill, projection.outlines(outlines)?)))
            .collect::<Result<_>>()?,
    };
    let text_color = |fill: usize| if let Fill::Color(color) = fills[fill] { color } else { [0.0; 4] };
    let color_glyphs: Arc<[_]> = color_glyphs
        .into_iter()
        .map(|(glyph, fill)| projection.color_glyph(glyph, text_color(fill)))
        .collect();

    let colors = text
        .highlights()
        .map(|(span, keys)| text.under_span(span, keys.color.resolve(em).under("color").under("highlight")));
    let colors = colors.collect::<Result<Vec<_>>>()?;
    let plate = |(index, outline): (usize, Outline)| {
        let rect = outline.transformed(projection.to_artwork.inverse()).bounds().unwrap_or_default();
        let outlines = projection.outlines(vec![PlacedOutline::new(outline)])?;
        Ok(Part { outlines, fill: colors[index].clone(), paint_box: PaintBox { rect, map: map.clone() } })
    };
    let plates: Vec<_> = plates.into_iter().map(plate).collect::<Result<_>>()?;
    let (shape, with_plates) = match map.affine() {
        Some(_) => {
            (layout.ink().map(|ink| map.bounds(ink)), layout.ink_and_plates().map(|all| map.bounds(all)))
        }
        None => {
            let shape = enclosing(
                outlines
                    .iter()
                    .map(|placed| placed.bounds)
                    .chain(color_glyphs.iter().map(|glyph| glyph.bounds)),
            );
            (shape, enclosing(plates.iter().map(|plate| plate.outlines[0].bounds).chain(shape)))
        }
    };
    let paint = with_plates.map_or(Region::EMPTY, Region::around);
    let lines = layout.lines().map(|(text, start, width)| LineInfo { text, start: start + shift, width });
    Ok(Item {
        plates,
        fill: Some(fills[0].clone()),
        paint_box,
        bounds: Bounds { paint, ..shape.map(Bounds::of).unwrap_or_default() },
        text: Some(TextInfo {
            size: layout.size(),
            fonts: layout.fonts(),
            lines: lines.collect(),
            min_contrast: text.keys.min_contrast,
        }),
        ..Item::bare(path, Content::Vector(Vector { outlines, parts, color_glyphs }))
    })
}

/// The layer's own, and then one for each span.
fn fills(text: &TextNode, em: Em<'_>) -> Result<Vec<Fill>> {
    let mut fills = vec![text.fill.resolve(em).under("fill")?];
    for (index, span) in text.spans.iter().enumerate() {
        let own = text.under_span(Some(index), span.keys.fill.resolve(em).under("fill"))?;
        fills.push(own.unwrap_or_else(|| fills[0].clone()));
    }
    Ok(fills)
}
