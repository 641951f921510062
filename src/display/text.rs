//! From laid-out text to its item.

use std::sync::Arc;

use super::item::{Bounds, Content, Item, Part, Vector};
use crate::budget::Budget;
use crate::error::{Result, Under};
use crate::geometry::{Point, Rect, Region, Vec2};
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

/// A line on the canvas, as it lies before any arc or rotation.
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

/// `shift` takes the layout to the canvas as `frame`'s transform does, but without rotation.
pub(super) fn text_item(
    path: &KeyPath,
    text: &TextNode,
    layout: &TextLayout,
    frame: PaintBox,
    shift: Vec2,
    em: Em<'_>,
    budget: &Budget,
) -> Result<Item> {
    let (world, fills) = (frame.transform, fills(text, em)?);
    let paint_box = PaintBox { rect: layout.ink().unwrap_or(frame.rect), ..frame };
    let Artwork { outlines, fills: by_fill, color_glyphs, plates } = layout.artwork(world, budget)?;
    let outlines: Arc<[_]> = outlines.into();
    let part = |fill: usize, outlines| Part { outlines, fill: fills[fill].clone(), paint_box };
    let parts = match by_fill.is_empty() {
        true => vec![part(0, outlines.clone())],
        false => by_fill.into_iter().map(|(fill, outlines)| part(fill, outlines.into())).collect(),
    };
    let text_color = |fill: usize| if let Fill::Color(color) = fills[fill] { color } else { [0.0; 4] };
    let color_glyphs = color_glyphs.into_iter().map(|(glyph, fill)| (glyph, text_color(fill))).collect();

    let colors = text
        .highlights()
        .map(|(span, keys)| text.under_span(span, keys.color.resolve(em).under("color").under("highlight")));
    let colors = colors.collect::<Result<Vec<_>>>()?;
    let plate = |(index, outline): (usize, Outline)| Part {
        paint_box: PaintBox {
            rect: outline.transformed(world.inverse()).bounds().unwrap_or_default(),
            ..frame
        },
        outlines: [PlacedOutline::new(outline)].into(),
        fill: colors[index].clone(),
    };
    let around =
        |rect: Option<Rect>| rect.map(|rect| Bounds::of(world.transform_rect_bbox(rect))).unwrap_or_default();
    let lines = layout.lines().map(|(text, start, width)| LineInfo { text, start: start + shift, width });
    Ok(Item {
        plates: plates.into_iter().map(plate).collect(),
        fill: Some(fills[0].clone()),
        paint_box,
        bounds: Bounds { paint: around(layout.ink_and_plates()).paint, ..around(layout.ink()) },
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
