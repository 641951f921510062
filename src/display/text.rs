//! From laid-out text to its item.

use std::collections::{BTreeMap, HashMap};

use super::item::{Bounds, Content, Item, Part, Run};
use super::looks::{Appearance, Appearances, PaintBoxId};
use super::projection::Projection;
use super::runs::{Mark, Paints};
use super::text_info::{LineInfo, TextInfo};
use crate::budget::Budget;
use crate::deform::Map;
use crate::effect::Effects;
use crate::error::{Error, Result, Under};
use crate::geometry::{Affine, Rect, Region, Vec2, enclosing};
use crate::keys::{Em, Resolve};
use crate::mask::{Outline, unite};
use crate::paint::{Fill, ReferenceBox};
use crate::scene::PaintBox;
use crate::text::{Artwork, Extract, PlacedOutline, Segment, TextLayout};
use crate::tree::{Compositing, TextNode};

pub(super) struct TextBuilder<'a> {
    pub text: &'a TextNode,
    pub layout: &'a TextLayout,
    /// From the layout to the canvas.
    pub map: &'a Map,
    /// Its translation alone, by which lines are reported.
    pub shift: Vec2,
    pub em: Em<'a>,
    /// `None` if it takes its size from what is drawn.
    pub canvas: Option<Region>,
    pub budget: &'a Budget,
}

/// A text's segments, and all that it takes to put them on the canvas.
struct Placed<'a> {
    segments: &'a [Segment<'a>],
    appearances: Appearances<'a>,
    projection: Projection<'a>,
}

impl TextBuilder<'_> {
    /// Completes `layer`, which has all that any kind of layer has.
    pub fn item(&self, layer: Item) -> Result<Item> {
        let (layout, segments) = (self.layout, self.layout.segments());
        let appearances = Appearances::new(self.text, &segments, self.em)?;
        let boxes = self.paint_boxes(&appearances);
        let (ink, place) = boxes[&PaintBoxId::Layer];
        let whole = place.transform_rect_bbox(ink).union(layout.ink_and_plates().unwrap_or(ink));
        if !self.map.sees(whole) {
            let message =
                "its parts are moved or enlarged past the camera. Tilt it less, or raise \"perspective\"";
            return Err(Error::invalid(message).under("tilt"));
        }
        let placed = Placed {
            segments: &segments,
            appearances,
            projection: Projection::new(self.map, whole, self.budget),
        };
        let on_canvas = |(box_id, (rect, place)): (PaintBoxId, (Rect, Affine))| {
            (box_id, ReferenceBox { rect, map: Map::from(place).then(self.map) })
        };
        let paints =
            Paints { fills: &placed.appearances.fills, boxes: boxes.into_iter().map(on_canvas).collect() };

        let marks = self.marks(&placed, &paints)?;
        let marks: Vec<_> = marks.iter().collect();
        let (vector, plates) = (paints.vector(&marks), self.plates(&placed)?);
        let bounds = self.bounds(vector.bounds(), &plates, placed.appearances.is_moved());
        let (fill, paint_box) = (Some(paints.fills[0].clone()), paints.boxes[&PaintBoxId::Layer].clone());
        let item = Item {
            content: Content::Vector(vector),
            plates,
            fill,
            paint_box,
            bounds,
            text: Some(self.info(&segments)?),
            ..layer
        };
        self.in_runs(item, &marks, &paints)
    }

    /// Each one's ink, and what takes that to where it lies in the layout. The layer's own is always among them.
    fn paint_boxes(&self, appearances: &Appearances<'_>) -> HashMap<PaintBoxId, (Rect, Affine)> {
        let (text, layout) = (self.text, self.layout);
        let of_looks = text.looks.all.iter().map(|look| look.paint_box.unwrap_or(text.parts.paint_box));
        let mut kinds: Vec<_> = of_looks.chain([PaintBox::Layer]).collect();
        kinds.sort_by_key(|&kind| kind as usize);
        kinds.dedup();
        // Plain text has one paint box, which its layout knows already.
        let is_plain = kinds.len() == 1 && !appearances.is_moved();
        let mut boxes = if is_plain { HashMap::new() } else { appearances.paint_boxes(&kinds) };
        if !appearances.is_moved() || !boxes.contains_key(&PaintBoxId::Layer) {
            boxes.insert(PaintBoxId::Layer, (layout.ink().unwrap_or(layout.frame()), Affine::IDENTITY));
        }
        boxes
    }

    /// Gives the item runs, if its marks differ in their effects, opacity or paint box.
    fn in_runs(&self, item: Item, marks: &[&Mark], paints: &Paints<'_>) -> Result<Item> {
        let text = self.text;
        let of_spans = text.spans.iter().enumerate().map(|(index, span)| {
            let own = span.effects.as_ref().map(|specs| Effects::new(specs, self.em, self.canvas));
            text.under_span(Some(index), own.map(|own| own.and_then(without_backdrop)).transpose())
        });
        let of_spans = of_spans.collect::<Result<Vec<_>>>()?;
        let is_alike = |mark: &&Mark| {
            let Appearance { effects, opacity, fill_opacity, box_id, cycled, .. } = mark.appearance;
            (effects, opacity, fill_opacity, cycled) == (None, 1.0, None, None) && box_id == PaintBoxId::Layer
        };
        if marks.iter().all(is_alike) {
            return Ok(item);
        }
        let runs = paints.runs(&item, marks, |span| {
            span.and_then(|span| of_spans[span].clone()).unwrap_or_else(|| item.effects.clone())
        });
        Ok(with_runs(item, runs))
    }

    /// Those that show, in the order in which they are drawn.
    fn marks(&self, placed: &Placed<'_>, paints: &Paints<'_>) -> Result<Vec<Mark>> {
        let Placed { segments, appearances, projection } = placed;
        let artwork = |index: usize, own: &Appearance, whole: bool| {
            let mut artwork = Artwork::default();
            segments[index].artwork(projection.to_artwork * own.moved, whole, &mut artwork)?;
            Ok((projection.outlines(artwork.outlines)?, artwork.color_glyphs))
        };
        let (mut marks, mut next) = (Vec::with_capacity(segments.len()), 0);
        for parts in segments.chunk_by(Segment::shares_glyphs) {
            let (first, lead) = (next, appearances.of_segment(next));
            next += parts.len();
            let is_one_shape = parts.len() > 1
                && (first..next).all(|index| appearances.of_segment(index).has_shape_of(&lead));
            for index in (first..next).filter(|&index| !segments[index].is_blank()) {
                let appearance = if index == first { lead } else { appearances.of_segment(index) };
                if !appearance.shows() {
                    continue;
                }
                let (outlines, color_glyphs) = artwork(index, &appearance, false)?;
                let whole = || {
                    if index == first {
                        artwork(index, &appearance, true).map(|(outlines, _)| outlines)
                    } else {
                        Result::Ok(Vec::new())
                    }
                };
                let text_color =
                    if let Fill::Color(color) = paints.fills[appearance.fill] { color } else { [0.0; 4] };
                let color_glyphs =
                    color_glyphs.into_iter().map(|glyph| projection.color_glyph(glyph, text_color)).collect();
                marks.push(Mark {
                    appearance,
                    outlines,
                    shape: is_one_shape.then(whole).transpose()?,
                    color_glyphs,
                });
            }
        }
        for (look, rule) in self.layout.rules(segments) {
            let mut appearance = appearances.of_spans(rule.segment, look, None);
            // A rule runs under many words, and under spaces.
            if matches!(appearance.box_id, PaintBoxId::Word(_) | PaintBoxId::Letter(_))
                || !paints.boxes.contains_key(&appearance.box_id)
            {
                appearance.box_id = PaintBoxId::Layer;
            }
            if appearance.shows() {
                let outline = self.layout.outline(&rule, projection.to_artwork * appearance.moved);
                let outlines = projection.outlines(vec![PlacedOutline::new(outline)])?;
                marks.push(Mark { appearance, outlines, shape: None, color_glyphs: Vec::new() });
            }
        }
        Ok(marks)
    }

    /// A span's plate moves and fades with the span.
    fn plates(&self, Placed { segments, appearances, projection }: &Placed<'_>) -> Result<Vec<Part>> {
        let (text, mut outlines) = (self.text, BTreeMap::<_, Vec<Outline>>::new());
        let highlights = text.highlights().map(|(span, keys)| {
            Ok((span, text.under_span(span, keys.color.resolve(self.em).under("color").under("highlight"))?))
        });
        let highlights = highlights.collect::<Result<Vec<_>>>()?;
        for (index, plate) in self.layout.plates(segments) {
            let owner = highlights[index].0;
            let own =
                appearances.of_spans(plate.segment, owner.map_or(0, |_| segments[plate.segment].look), owner);
            if own.shows() {
                let outline = self.layout.outline(&plate, projection.to_artwork * own.moved);
                outlines.entry((index, own.opacity.to_bits())).or_default().push(outline);
            }
        }
        let part = |((index, opacity), outlines): ((usize, u64), _)| {
            let outline = unite(outlines, self.budget)?;
            let rect = outline.transformed(projection.to_artwork.inverse()).bounds().unwrap_or_default();
            let (outlines, fill) =
                (projection.outlines(vec![PlacedOutline::new(outline)])?.into(), highlights[index].1.clone());
            Ok(Part {
                outlines,
                fill,
                paint_box: ReferenceBox { rect, map: self.map.clone() },
                opacity: f64::from_bits(opacity),
            })
        };
        outlines.into_iter().map(part).collect()
    }

    /// They hold letters that are hidden too, so that an automatic canvas does not change as words appear.
    fn bounds(&self, drawn: Bounds, plates: &[Part], is_moved: bool) -> Bounds {
        let around =
            |rect: Option<Rect>| rect.map(|rect| Bounds::of(self.map.bounds(rect))).unwrap_or_default();
        let (laid_out, with_plates) = (around(self.layout.ink()), around(self.layout.ink_and_plates()).paint);
        if self.map.affine().is_some() && !is_moved {
            return Bounds { paint: with_plates, ..laid_out };
        }
        let plates = enclosing(plates.iter().map(|plate| plate.outlines[0].bounds))
            .map_or(Region::EMPTY, Region::around);
        // The box round bent ink is far larger than the ink.
        let is_all_drawn = self.text.looks.all.iter().all(|look| look.faded_by.is_empty());
        let shape = if self.map.affine().is_none() && is_all_drawn {
            drawn.shape
        } else {
            drawn.shape.union(laid_out.shape)
        };
        Bounds { shape, paint: shape.union(plates), ..laid_out }
    }

    fn info(&self, segments: &[Segment<'_>]) -> Result<TextInfo> {
        let lines = self.layout.lines().map(|(text, start, width)| LineInfo {
            text,
            start: start + self.shift,
            width,
        });
        let (words, spans) = (self.layout.words(segments), self.layout.spans(segments));
        let mapped = if self.map.affine().is_some() { 0 } else { words.len() + spans.len() };
        self.budget.meter(mapped as f64 * 4.0 * self.map.work(), "warping layers")?;
        let on_canvas = |mut extract: Extract| {
            let Rect { x0, y0, x1, y1 } = extract.frame;
            let corners =
                [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|corner| self.map.apply(corner.into()));
            extract.frame =
                enclosing(corners.map(|corner| Rect::from_points(corner, corner))).unwrap_or_default();
            extract
        };
        let named = |(span, extract): (usize, _)| (self.text.spans[span].name.clone(), on_canvas(extract));
        Ok(TextInfo {
            size: self.layout.size(),
            fonts: self.layout.fonts(),
            lines: lines.collect(),
            words: words.into_iter().map(on_canvas).collect(),
            spans: spans.into_iter().map(named).collect(),
            min_contrast: self.text.keys.min_contrast,
        })
    }
}

/// One run that is like a whole layer is drawn as one.
fn with_runs(item: Item, mut runs: Vec<Run>) -> Item {
    if let [Run { whole, boxes }] = &runs[..]
        && boxes.is_empty()
        && whole.compositing.opacity == 1.0
    {
        let Item { fill, paint_box, effects, compositing: Compositing { fill_opacity, .. }, .. } =
            runs.remove(0).whole;
        return Item {
            fill,
            paint_box,
            effects,
            compositing: Compositing { fill_opacity, ..item.compositing },
            ..item
        };
    }
    // Plates go with the letters that have the layer's effects, so that a reflection shows them too.
    let is_plain =
        |run: &Run| run.whole.compositing.opacity == 1.0 && run.whole.effects.is_same(&item.effects);
    if !item.plates.is_empty() {
        if !runs.first().is_some_and(is_plain) {
            let whole = Item {
                bounds: Bounds { shape: Region::EMPTY, ..item.bounds },
                ..Item::bare(&item.path, Content::Group(Vec::new()))
            };
            runs.insert(0, Run { whole, boxes: Vec::new() });
        }
        (runs[0].whole.plates, runs[0].whole.bounds.paint) = (item.plates.clone(), item.bounds.paint);
    }
    Item { runs, ..item }
}

fn without_backdrop(effects: Effects) -> Result<Effects> {
    if effects.backdrop_radius() > 0.0 {
        return Err(
            Error::invalid("a span cannot have a backdrop-blur; give it to the layer").under("effects")
        );
    }
    Ok(effects)
}
