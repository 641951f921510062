//! Turns laid-out text into runs on the canvas.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::bounds::Bounds;
use super::item::Styling;
use super::looks::{LAYER_FILL, ResolvedLook, ResolvedLooks, Stratum};
use super::paint_boxes::{PaintBoxId, PaintBoxes};
use super::plates::{from_parent, shade_over, tip_of};
use super::projection::Projection;
use super::record::{LineInfo, TextInfo};
use super::reshaping::reshaped;
use super::runs::{Ink, RunBuilder, vector_of};
use super::vector::{Part, Run, StyledVector};
use crate::budget::Budget;
use crate::deform::Map;
use crate::effect::Effects;
use crate::error::{Error, Result, Under};
use crate::geometry::{Affine, Point, Rect, Region, Vec2, enclosing};
use crate::keys::{Em, Resolve};
use crate::layout::Frame;
use crate::marks::Tail;
use crate::mask::{Outline, Reshaping, unite};
use crate::paint::{Fill, ReferenceBox};
use crate::text::{Artwork, Extract, PlacedOutline, Segment, TextLayout};
use crate::tree::TextNode;
use crate::warning::Warning;

pub(super) struct TextBuilder<'a> {
    pub frame: &'a Frame<'a>,
    pub text: &'a TextNode,
    pub layout: &'a TextLayout,
    /// This map takes the layout to the canvas.
    pub map: &'a Map,
    /// This is the map's translation alone, by which lines are reported.
    pub shift: Vec2,
    pub reshaping: Option<Reshaping>,
    pub em: Em<'a>,
    /// An automatic canvas is `None`.
    pub canvas: Option<Region>,
    pub budget: &'a Budget,
}

pub(super) struct BuiltText {
    pub runs: Vec<Run>,
    /// The bounds do not hold the effects yet.
    pub bounds: Bounds,
    /// This box lies round the ink of the whole layer, before any part moves.
    pub paint_box: ReferenceBox,
    pub info: TextInfo,
    /// This warning could not come from layout, since it depends on the size on the canvas.
    pub warning: Option<Warning>,
}

/// A text's segments, and all that it takes to put them on the canvas.
struct Placed<'a> {
    segments: &'a [Segment<'a>],
    looks: ResolvedLooks<'a>,
    projection: Projection<'a>,
    boxes: PaintBoxes<'a>,
}

/// The plates of one highlight that have one opacity.
#[derive(Default)]
struct PlateOutlines {
    whole: Vec<Outline>,
    /// Each shade of all those plates comes with how dark it is.
    shades: Vec<(Outline, f64)>,
    /// The shades of one line's plate lie behind the faces of the other lines' plates.
    faces: Outline,
}

impl TextBuilder<'_> {
    /// `layer` has the layer's effects and its border. Its fill and its paint box are worked out here.
    pub fn build(&self, layer: Styling) -> Result<BuiltText> {
        let segments = self.layout.segments();
        let placed = self.place(&segments)?;
        let fills = &placed.looks.fills;
        let paint_box = placed.boxes.on_canvas(PaintBoxId::Layer, Affine::IDENTITY);
        let layer = Styling { fill: Some(fills[LAYER_FILL].clone()), paint_box: paint_box.clone(), ..layer };

        let mut inks = self.inks(&placed)?;
        let span_effects = self.span_effects()?;
        for Ink { look, .. } in &mut inks {
            let of_span = look.effects.and_then(|span| span_effects[span].as_ref());
            if !of_span.unwrap_or(&layer.effects).is_empty() {
                look.fade_if_tiny();
            }
        }
        let inks: Vec<_> = inks.iter().collect();
        let vector = vector_of(&inks, fills, &placed.boxes);
        let warning = vector.color_glyphs.iter().find_map(|placed| placed.glyph.blur_warning());
        let plates = self.plates(&placed)?;
        let bounds = self.bounds(vector.bounds(), &plates, placed.looks.is_moved());
        let info = self.info(&segments, vector.outlines.clone())?;

        let builder = RunBuilder {
            fills,
            boxes: &placed.boxes,
            layer: &layer,
            span_effects: &span_effects,
            origin: bounds.origin,
            budget: self.budget,
        };
        // A strike is one shape with its letters, unless its stroke or bevel must cross them or they must show
        // through it.
        let (on_top, inks): (Vec<_>, Vec<_>) = inks.into_iter().partition(|Ink { look, .. }| {
            let effects = look.effects.and_then(|span| span_effects[span].as_ref()).unwrap_or(&layer.effects);
            look.stratum == Stratum::Strike
                && (effects.lie_over_content() || fills[look.fill].is_translucent())
        });
        let mut runs = if on_top.is_empty() && inks.iter().all(|ink| ink.look.has_layer_styling()) {
            vec![Run::plain(StyledVector { vector, styling: layer.clone(), bounds })]
        } else {
            builder.runs(&inks)?
        };
        match &mut runs[..] {
            // One run that is the whole layer has the layer's bounds, which hold hidden letters too.
            [only] if only.boxes.is_empty() && only.opacity == 1.0 => {
                only.whole.bounds = bounds;
                only.plates = plates;
            }
            _ => add_plates(&mut runs, plates, &layer.effects, bounds),
        }
        for run in builder.runs_on_top(&on_top)? {
            runs.insert(runs.partition_point(|other| other.sheet <= run.sheet), run);
        }
        Ok(BuiltText { runs, bounds, paint_box, info, warning })
    }

    /// Returns how far a changed outline may reach beyond the ink, in the layout.
    fn reach(&self) -> f64 {
        self.reshaping.map_or(0.0, Reshaping::reach)
    }

    /// Works out each segment's look and paint box, and the way to the canvas.
    fn place<'a>(&'a self, segments: &'a [Segment<'a>]) -> Result<Placed<'a>> {
        let looks = ResolvedLooks::new(self.text, segments, self.em)?;
        let ink = self.layout.ink_and_plates();
        let at_rest = ink.unwrap_or(self.layout.frame());
        let moved = if looks.is_moved() { looks.moved_ink() } else { None };
        let whole = moved.map_or(at_rest, |moved| moved.union(at_rest)).inflate(self.reach(), self.reach());
        // Empty lines may reach past the camera of a group, which is fitted to what is drawn.
        if ink.is_some() && !self.map.sees(whole) {
            let message =
                "its parts are moved or enlarged past the camera. Tilt it less, or raise \"perspective\"";
            return Err(Error::invalid(message).under("tilt"));
        }
        let boxes = PaintBoxes::new(self.text, self.layout, segments, self.map, self.reach());
        Ok(Placed { segments, looks, projection: Projection::new(self.map, whole, self.budget), boxes })
    }

    /// Resolves each span's own effects. A span that has none gets `None`.
    fn span_effects(&self) -> Result<Vec<Option<Effects>>> {
        let resolve = |specs| {
            let effects = Effects::new(specs, self.em, self.canvas)?;
            if effects.backdrop_radius() > 0.0 {
                let message = "a span cannot have a backdrop-blur; give it to the layer";
                return Err(Error::invalid(message).under("effects"));
            }
            Ok(effects)
        };
        let mut all = Vec::with_capacity(self.text.spans.len());
        for (index, span) in self.text.spans.iter().enumerate() {
            all.push(self.text.under_span(Some(index), span.effects.as_ref().map(resolve).transpose())?);
        }
        Ok(all)
    }

    /// Returns all the ink that shows, on the canvas.
    fn inks(&self, placed: &Placed<'_>) -> Result<Vec<Ink>> {
        let projection = &placed.projection;
        let mut inks = self.letters(placed)?;
        inks.extend(self.rules(placed)?);
        if let Some(reshaping) = self.reshaping {
            inks =
                reshaped(&inks, reshaping, projection.to_artwork, self.layout.frame().origin(), self.budget)?;
        }
        for Ink { outlines, shape, .. } in &mut inks {
            for outlines in [outlines].into_iter().chain(shape) {
                *outlines = projection.outlines(std::mem::take(outlines))?;
            }
        }
        Ok(inks)
    }

    /// Returns the ink of the segments that show, in the order in which they are drawn. Its outlines are not bent yet.
    fn letters(&self, placed: &Placed<'_>) -> Result<Vec<Ink>> {
        let Placed { segments, looks, projection, .. } = placed;
        let artwork = |index: usize, look: &ResolvedLook, whole_glyphs: bool| {
            let mut artwork = Artwork::default();
            segments[index].artwork(projection.to_artwork * look.moved, whole_glyphs, &mut artwork)?;
            Result::Ok((artwork.outlines, artwork.color_glyphs))
        };
        let mut inks = Vec::with_capacity(segments.len());
        let mut next = 0;
        // Several segments share their glyphs where a span's edge falls within a ligature.
        for sharing in segments.chunk_by(Segment::shares_glyphs) {
            let first = next;
            next += sharing.len();
            let first_look = looks.of_segment(first);
            let is_one_shape = sharing.len() > 1
                && (first..next).all(|index| looks.of_segment(index).has_shape_of(&first_look));
            for index in (first..next).filter(|&index| !segments[index].is_blank()) {
                let look = if index == first { first_look } else { looks.of_segment(index) };
                if !look.shows() {
                    continue;
                }
                let (outlines, color_glyphs) = artwork(index, &look, false)?;
                // The first segment adds the whole ligature to the shape, and the others add nothing.
                let shape = match (is_one_shape, index == first) {
                    (true, true) => Some(artwork(index, &look, true)?.0),
                    (true, false) => Some(Vec::new()),
                    (false, _) => None,
                };
                let text_color =
                    if let Fill::Color(color) = looks.fills[look.fill] { color } else { [0.0; 4] };
                let color_glyphs =
                    color_glyphs.into_iter().map(|glyph| projection.color_glyph(glyph, text_color)).collect();
                inks.push(Ink { look, outlines, shape, color_glyphs });
            }
        }
        Ok(inks)
    }

    /// Returns the ink of the underlines and strikes that show. Its outlines are not bent yet.
    fn rules(&self, placed: &Placed<'_>) -> Result<Vec<Ink>> {
        let Placed { segments, looks, projection, boxes } = placed;
        let mut inks = Vec::new();
        let mut rules = Vec::new();
        for (spans, rule) in self.layout.rules(segments) {
            rules.push((looks.of_spans(rule.segment, spans, None), rule));
        }
        for (number, rule) in self.layout.styled_rules(segments) {
            rules.push((looks.of_rule(rule.segment, number), rule));
        }
        for (mut look, rule) in rules {
            look.sheet = looks.sheet_of_rule(&look);
            // A rule runs under many words and under spaces, so no word's or letter's box can hold it.
            let is_too_small = matches!(look.box_id, PaintBoxId::Word(_) | PaintBoxId::Letter(_));
            if is_too_small || !boxes.has(look.box_id) {
                look.box_id = PaintBoxId::Layer;
            }
            if look.shows() {
                let outline = self.layout.outline(&rule, projection.to_artwork * look.moved, self.budget)?;
                let outlines = vec![PlacedOutline::new(outline)];
                inks.push(Ink { look, outlines, shape: None, color_glyphs: Vec::new() });
            }
        }
        Ok(inks)
    }

    /// Returns one part for each highlight and opacity, each followed by its shades. A span's plate moves and fades
    /// with the span.
    fn plates(&self, placed: &Placed<'_>) -> Result<Vec<Part>> {
        let Placed { segments, looks, projection, .. } = placed;
        let mut highlights = Vec::new();
        for (span, highlight) in self.text.highlights() {
            let fill = highlight.paint.resolve(self.em).under("color");
            let tip = tip_of(&highlight.plate.form, self.em, from_parent(self.frame), self.map);
            let (fill, tip) =
                self.text.under_span(span, fill.and_then(|fill| Ok((fill, tip?))).under("highlight"))?;
            highlights.push((span, fill, tip));
        }

        let mut gathered = BTreeMap::<_, PlateOutlines>::new();
        for (highlight, mut plate) in self.layout.plates(segments) {
            let (span, _, tip) = highlights[highlight];
            // The layer's own plate follows no span, and the first set of spans is the empty one.
            let spans = if span.is_some() { segments[plate.segment].look } else { 0 };
            let look = looks.of_spans(plate.segment, spans, span);
            if !look.shows() {
                continue;
            }
            if let Some(tip) = tip {
                self.layout.aim_tail(&mut plate, look.moved.inverse() * tip);
            }
            let transform = projection.to_artwork * look.moved;
            let own = gathered.entry((highlight, look.opacity.to_bits())).or_default();
            own.whole.push(self.layout.outline(&plate, transform, self.budget)?);
            if let Some((shades, face)) = self.layout.shades(&plate, transform) {
                own.shades.resize_with(shades.len(), Default::default);
                for (all, (outline, shade)) in own.shades.iter_mut().zip(shades) {
                    all.0.contours.extend(outline.contours);
                    all.1 = shade;
                }
                own.faces.contours.extend(face.contours);
            }
        }

        let mut parts = Vec::with_capacity(gathered.len());
        for ((highlight, opacity), PlateOutlines { whole, shades, faces }) in gathered {
            let (_, fill, _) = &highlights[highlight];
            let outline = unite(whole, self.budget)?;
            let rect = outline.transformed(projection.to_artwork.inverse()).bounds().unwrap_or_default();
            let mut painted = vec![(outline, fill.clone())];
            for (outline, shade) in shades {
                painted.push((outline.united_within(self.budget)?.without(&faces), shade_over(fill, shade)));
            }
            for (outline, fill) in painted.into_iter().filter(|(outline, _)| !outline.contours.is_empty()) {
                parts.push(Part {
                    outlines: projection.outlines(vec![PlacedOutline::new(outline)])?.into(),
                    fill,
                    paint_box: ReferenceBox { rect, map: self.map.clone() },
                    opacity: f64::from_bits(opacity),
                });
            }
        }
        Ok(parts)
    }

    /// Returns the layer's bounds, given those of the ink that is `drawn`. They hold hidden letters too, so
    /// that an automatic canvas does not change as words appear.
    fn bounds(&self, drawn: Bounds, plates: &[Part], is_moved: bool) -> Bounds {
        let on_canvas =
            |rect: Option<Rect>| rect.map(|rect| Bounds::of(self.map.bounds(rect))).unwrap_or_default();
        let laid_out = on_canvas(self.layout.ink().map(|ink| ink.inflate(self.reach(), self.reach())));
        let is_bent = self.map.affine().is_none();
        // Layout does not know where a tail ends.
        let has_tail = self.text.highlights().any(|(_, own)| matches!(own.plate.form.tail, Tail::To(_)));
        if !is_bent && !is_moved && !has_tail {
            return Bounds {
                paint: on_canvas(self.layout.ink_and_plates()).paint.union(laid_out.shape),
                ..laid_out
            };
        }
        let plates = enclosing(plates.iter().map(|plate| plate.outlines[0].bounds));
        // The box round a bent box is far larger than the bent ink, so it is used only for hidden letters.
        let is_all_drawn = self.text.looks.all.iter().all(|look| look.faded_by.is_empty());
        let shape = if is_bent && is_all_drawn { drawn.shape } else { drawn.shape.union(laid_out.shape) };
        Bounds { shape, paint: shape.union(plates.map_or(Region::EMPTY, Region::around)), ..laid_out }
    }

    fn info(&self, segments: &[Segment<'_>], outlines: Arc<[PlacedOutline]>) -> Result<TextInfo> {
        let line =
            |(text, start, width): (String, Point, f64)| LineInfo { text, start: start + self.shift, width };
        let words = self.layout.words(segments);
        let spans = self.layout.spans(segments);
        if self.map.affine().is_none() {
            let corners = 4 * (words.len() + spans.len());
            self.budget.meter(corners as f64 * self.map.work(), "warping layers")?;
        }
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
            lines: self.layout.lines().map(line).collect(),
            words: words.into_iter().map(on_canvas).collect(),
            spans: spans.into_iter().map(named).collect(),
            outlines,
            min_contrast: self.text.min_contrast,
        })
    }
}

/// Gives the plates to the letters that have the layer's own effects, so that the layer's reflection shows
/// the plates too. If there are no such letters, the plates get a run with no letters.
fn add_plates(runs: &mut Vec<Run>, plates: Vec<Part>, layer_effects: &Effects, layer: Bounds) {
    if plates.is_empty() {
        return;
    }
    let is_plain = |run: &Run| run.opacity == 1.0 && run.whole.styling.effects.is_same(layer_effects);
    if !runs.first().is_some_and(is_plain) {
        let bounds = Bounds { shape: Region::EMPTY, ..layer };
        runs.insert(0, Run::plain(StyledVector { bounds, ..StyledVector::default() }));
    }
    let give_plates = |run: &mut Run| {
        run.plates = plates.clone();
        run.whole.bounds.paint = layer.paint;
    };
    give_plates(&mut runs[0]);
    // The cumulative runs that hold the first run's letters are drawn in its place.
    runs[1..].iter_mut().map_while(|run| run.cumulative.as_deref_mut()).for_each(give_plates);
}
