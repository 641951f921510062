//! A layer's content as a shape and its colours.

use std::sync::Arc;

use super::context::RenderContext;
use crate::display::{Content, Lettering, Placed};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, Edges, FLATNESS, Outline, Silhouette, fill, unite};
use crate::paint::{Fill, LayerOps, MaskMode, PaintContext, PaintOp, PaintSource, Side};
use crate::picture::{Canvas, Patch};
use crate::text::{Artwork, ColorGlyph, PlacedOutline};

pub(crate) struct Material<'a> {
    pub shape: Silhouette,
    pub source: PaintSource,
    /// Its one paint, if it has one.
    pub fill: Option<&'a Fill>,
    /// Highlight plates, which lie under all else.
    pub beneath: Vec<PaintOp>,
}

impl RenderContext<'_> {
    /// The shape is right in `needed`, and the colours in `colored`.
    pub(crate) fn material<'a>(
        &self,
        layer: &'a Placed,
        paints: PaintContext<'_>,
        needed: Region,
        colored: Region,
    ) -> Result<Material<'a>> {
        let (limits, transform) = (paints.limits, layer.settled.transform);
        let of_pixels = |patch: Patch, fill: Option<&'a Fill>| {
            let shape = Silhouette::new(Arc::default(), Some(Arc::new(patch.channel(3))), *limits);
            let source = fill.map_or(Ok(PaintSource::Covered(patch)), |fill| paints.source(fill, colored))?;
            Ok(Material { shape, source, fill, beneath: Vec::new() })
        };
        let pixels = needed.intersect(layer.settled.shape);
        match &layer.content {
            Content::Text(text) => {
                lettering(text, text.block.artwork(transform)?, paints, needed, pixels, colored)
            }
            Content::Path(path, paint) => {
                let outline = Outline::flatten(transform * path, FLATNESS);
                limits.edges.check_count(outline.point_count(), "edges in the shape")?;
                let shape = Silhouette::new(Arc::new(outline.united().edges()), None, *limits);
                Ok(Material {
                    shape,
                    source: paints.source(paint, colored)?,
                    fill: Some(paint),
                    beneath: Vec::new(),
                })
            }
            Content::Picture(framed, fill) => {
                limits.check_region("a picture layer", pixels)?;
                of_pixels(
                    framed.draw(layer.frame, transform, pixels, false, paints.pictures, limits)?,
                    fill.as_ref(),
                )
            }
            Content::Group(layers) => {
                limits.check_region("a group", pixels)?;
                let mut canvas = Canvas::clear(pixels);
                layers.iter().try_for_each(|layer| self.draw(layer, &mut canvas))?;
                of_pixels(canvas.finish(), None)
            }
        }
    }
}

fn lettering<'a>(
    text: &'a Lettering,
    artwork: Artwork,
    paints: PaintContext<'_>,
    window: Region,
    needed: Region,
    colored: Region,
) -> Result<Material<'a>> {
    let Artwork { outlines, fills, color_glyphs: mut emoji, plates } = artwork;
    let united = |outlines: &[PlacedOutline]| {
        let seen = outlines.iter().filter(|placed| placed.bounds.overlaps(window.rect()));
        seen.map(PlacedOutline::outline).collect::<Result<_>>().map(unite)
    };
    let letters = united(&outlines)?;
    let mut fills =
        fills.iter().map(|(fill, outlines)| Ok((*fill, united(outlines)?))).collect::<Result<Vec<_>>>()?;
    fills.retain(|(_, outline)| !outline.contours.is_empty());
    let bounds = |glyph: &ColorGlyph| {
        glyph.transform.transform_rect_bbox(glyph.face.ink(glyph.id).unwrap_or_default())
    };
    emoji.retain(|(glyph, _)| bounds(glyph).overlaps(window.rect()));
    let plate = |(index, outline): &(usize, Outline)| {
        let (edges, frame) =
            (outline.edges(), outline.transformed(paints.transform.inverse()).bounds().unwrap_or_default());
        let region = edges.region().intersect(colored);
        Ok(PaintOp::new(PaintContext { frame, ..paints }.source(&text.plates[*index], region)?, Side::Both)
            .masked(fill(&edges, region), MaskMode::Direct))
    };
    let beneath = plates.iter().map(plate).collect::<Result<_>>()?;
    let (letters, colored, own) = (Arc::new(letters.edges()), colored.intersect(needed), &text.fills[0]);
    if emoji.is_empty() && fills.iter().all(|(fill, _)| *fill == 0) {
        return Ok(Material {
            shape: Silhouette::new(letters, None, *paints.limits),
            source: paints.source(own, colored)?,
            fill: Some(own),
            beneath,
        });
    }

    let mut canvas = Canvas::clear(colored);
    let mut add = |edges: &Edges, paint: &Fill| -> Result<()> {
        let region = edges.region().intersect(colored);
        let mut painted = Canvas::clear(region);
        LayerOps::of(
            region,
            vec![
                PaintOp::new(paints.source(paint, region)?, Side::Both)
                    .masked(fill(edges, region), MaskMode::Direct),
            ],
        )
        .apply(&mut painted);
        canvas.add(&painted.finish());
        Ok(())
    };
    if fills.is_empty() {
        add(&letters, own)?;
    }
    fills.iter().try_for_each(|(fill, outline)| add(&outline.edges(), &text.fills[*fill]))?;

    let mut raster: Option<Arc<Coverage>> = None;
    if !emoji.is_empty() {
        let inks = emoji.iter().map(|(glyph, _)| Region::around(bounds(glyph)));
        let region = inks.fold(Region::EMPTY, Region::union).intersect(needed);
        paints.limits.check_region("the emoji's picture", region)?;
        let mut pictures = Canvas::clear(region);
        for (ColorGlyph { face, id, transform }, fill) in &emoji {
            let text_color = if let Fill::Color(color) = text.fills[*fill] { color } else { [0.0; 4] };
            face.paint(*id, *transform, text_color, &mut pictures)?;
        }
        let pictures = pictures.finish();
        raster = Some(Arc::new(pictures.channel(3)));
        LayerOps::of(region, vec![PaintOp::new(PaintSource::Pixels(pictures), Side::Both)])
            .apply(&mut canvas);
    }
    Ok(Material {
        shape: Silhouette::new(letters, raster, *paints.limits),
        source: PaintSource::Covered(canvas.finish()),
        fill: Some(own),
        beneath,
    })
}
