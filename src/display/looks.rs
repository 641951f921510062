//! Each segment of a text with its own fill, paint box, effects, opacity and move.

use std::collections::HashMap;

use crate::error::{Result, Under};
use crate::geometry::{Affine, Point, Rect, enclosing, rotation};
use crate::keys::{Em, Resolve};
use crate::paint::Fill;
use crate::scene::{LetterKeys, PaintBox};
use crate::text::Segment;
use crate::tree::{Look, TextNode};

/// The layer's own fill comes first among a text's fills.
pub(super) const LAYER_FILL: usize = 0;

/// One stretch of ink for a gradient to span.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum PaintBoxId {
    Layer,
    Line(usize),
    Word(usize),
    Letter(usize),
    Span(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Appearance {
    /// An index into [`Appearances::fills`].
    pub fill: usize,
    /// The letter, if the fill is one that letters take in turn.
    pub cycled: Option<usize>,
    pub box_id: PaintBoxId,
    /// The span whose effects it takes, in place of the layer's.
    pub effects: Option<usize>,
    pub opacity: f64,
    pub fill_opacity: Option<f64>,
    /// In the layout's coordinates.
    pub moved: Affine,
}

impl Appearance {
    pub fn shows(&self) -> bool {
        self.opacity > 0.0 && self.moved.determinant() > 1e-12
    }

    /// Tells whether the layer's effects, opacities and paint box serve for this look as they are.
    pub fn has_layer_styling(&self) -> bool {
        self.effects.is_none()
            && self.opacity == 1.0
            && self.fill_opacity.is_none()
            && self.cycled.is_none()
            && self.box_id == PaintBoxId::Layer
    }

    /// Whether the two differ in nothing but their paint.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let key = |own: &Self| (own.effects, own.opacity, own.fill_opacity, own.moved, own.box_id);
        key(self) == key(other)
    }
}

pub(super) struct Appearances<'a> {
    text: &'a TextNode,
    segments: &'a [Segment<'a>],
    /// The layer's, one for each span, and then the letters'.
    pub fills: Vec<Fill>,
    /// By segment and span.
    span_moves: HashMap<(usize, usize), Affine>,
    /// By segment, if letters move.
    letter_moves: Vec<Affine>,
}

impl<'a> Appearances<'a> {
    pub fn new(text: &'a TextNode, segments: &'a [Segment<'a>], em: Em<'_>) -> Result<Self> {
        let mut all = Self {
            text,
            segments,
            fills: fills(text, em)?,
            span_moves: HashMap::new(),
            letter_moves: Vec::new(),
        };
        for (index, span) in text.spans.iter().enumerate() {
            let rise = text.under_span(Some(index), span.look.rise.resolve(em).under("rise"))?;
            if rise.or(span.look.rotate).or(span.look.scale).is_none() {
                continue;
            }
            let key = |segment: &Segment<'_>| {
                text.looks.all[segment.look].moved_by.contains(&index).then_some(segment.line)
            };
            for stretch in stretches(segments, key) {
                let moved = moved(&segments[stretch.clone()], rise, span.look.rotate, span.look.scale);
                all.span_moves.extend(stretch.map(|segment| ((segment, index), moved)));
            }
        }
        if let Some(LetterKeys { rise, rotate, scale, .. }) = &text.parts.letters {
            let rises = rise.iter().flatten().enumerate().map(|(index, rise)| rise.resolve(em).under(index));
            let rises = Some(rises.collect::<Result<Vec<_>>>().under("rise").under("letters")?);
            all.letter_moves = vec![Affine::IDENTITY; segments.len()];
            for stretch in
                stretches(segments, |segment| (!segment.is_blank()).then_some((segment.line, segment.letter)))
            {
                let own = |cycle: &Option<Vec<f64>>| in_turn(cycle, segments[stretch.start].letter);
                let moved = moved(&segments[stretch.clone()], own(&rises), own(rotate), own(scale));
                all.letter_moves[stretch].fill(moved);
            }
        }
        Ok(all)
    }

    pub fn is_moved(&self) -> bool {
        !self.span_moves.is_empty() || self.letter_moves.iter().any(|moved| *moved != Affine::IDENTITY)
    }

    pub fn of_segment(&self, index: usize) -> Appearance {
        let segment = &self.segments[index];
        let mut own = self.of_spans(index, segment.look, None);
        if let Some(letters) = &self.text.parts.letters {
            if let Some(cycle) = letters.fill.as_ref().filter(|_| own.fill == 0) {
                (own.fill, own.cycled) =
                    (1 + self.text.spans.len() + segment.letter % cycle.len(), Some(segment.letter));
            }
            own.opacity *= in_turn(&letters.opacity, segment.letter).unwrap_or(1.0);
            own.moved *= self.letter_moves[index];
        }
        own
    }

    /// What the spans of `look` alone do at a segment, from the outermost to the one that is `last`.
    pub fn of_spans(&self, index: usize, look: usize, last: Option<usize>) -> Appearance {
        let (segment, look) = (&self.segments[index], &self.text.looks.all[look]);
        let count = look
            .spans
            .iter()
            .position(|&span| Some(span) == last)
            .map_or(look.spans.len(), |place| place + 1);
        let counts = |span: &&usize| look.spans[..count].contains(span);
        let moves =
            look.moved_by.iter().filter(counts).filter_map(|&span| self.span_moves.get(&(index, span)));
        Appearance {
            fill: look.fill.map_or(0, |span| span + 1),
            cycled: None,
            box_id: box_id(look.paint_box.unwrap_or(self.text.parts.paint_box), segment, look),
            effects: look.effects,
            opacity: look
                .faded_by
                .iter()
                .filter(counts)
                .filter_map(|&span| self.text.spans[span].look.opacity)
                .product(),
            fill_opacity: look.fill_opacity,
            moved: moves.fold(Affine::IDENTITY, |outer, inner| outer * *inner),
        }
    }

    /// For each box_id of these kinds: its ink, and what takes that to where it lies in the layout.
    pub fn paint_boxes(&self, kinds: &[PaintBox]) -> HashMap<PaintBoxId, (Rect, Affine)> {
        let mut boxes = HashMap::new();
        for (index, segment) in self.segments.iter().enumerate() {
            let Some((ink, bend)) = segment.ink() else { continue };
            let place = self.of_segment(index).moved * bend;
            for &kind in kinds {
                let (rect, shared) = boxes
                    .entry(box_id(kind, segment, &self.text.looks.all[segment.look]))
                    .or_insert((ink, place));
                // A box turns with its ink only if all of that turns as one.
                (*rect, *shared) = match *shared == place {
                    true => (rect.union(ink), place),
                    false => (
                        shared.transform_rect_bbox(*rect).union(place.transform_rect_bbox(ink)),
                        Affine::IDENTITY,
                    ),
                };
            }
        }
        boxes
    }
}

fn box_id(kind: PaintBox, segment: &Segment<'_>, look: &Look) -> PaintBoxId {
    match kind {
        PaintBox::Layer => PaintBoxId::Layer,
        PaintBox::Line => PaintBoxId::Line(segment.line),
        PaintBox::Word => PaintBoxId::Word(segment.word),
        PaintBox::Letter => PaintBoxId::Letter(segment.letter),
        PaintBox::Span => PaintBoxId::Span(look.occurrence),
    }
}

fn in_turn(cycle: &Option<Vec<f64>>, letter: usize) -> Option<f64> {
    cycle.as_ref().and_then(|values| values.get(letter.checked_rem(values.len())?).copied())
}

/// The runs of neighbouring segments that have the same key, where they have one.
fn stretches<K: PartialEq>(
    segments: &[Segment<'_>],
    key: impl Fn(&Segment<'_>) -> Option<K>,
) -> Vec<std::ops::Range<usize>> {
    let mut start = 0;
    let runs = segments.chunk_by(|a, b| key(a) == key(b)).map(|run| {
        start += run.len();
        start - run.len()..start
    });
    runs.filter(|run| key(&segments[run.start]).is_some()).collect()
}

/// A rise, a turn and a scale about the middle of these segments' frame. Up is away from their own line.
fn moved(segments: &[Segment<'_>], rise: Option<f64>, rotate: Option<f64>, scale: Option<f64>) -> Affine {
    let frame = enclosing(segments.iter().filter(|segment| !segment.is_blank()).map(Segment::frame))
        .unwrap_or_default();
    let (centre, track) = (frame.center().to_vec2(), segments[0].track(frame.center().x));
    let own = rotation(rotate.unwrap_or(0.0), Point::ZERO) * Affine::scale(scale.unwrap_or(1.0));
    let own = own.then_translate((0.0, -rise.unwrap_or(0.0)).into());
    if own == Affine::IDENTITY {
        return own;
    }
    track * Affine::translate(centre) * own * Affine::translate(-centre) * track.inverse()
}

fn fills(text: &TextNode, em: Em<'_>) -> Result<Vec<Fill>> {
    let mut fills = vec![text.fill.resolve(em).under("fill")?];
    for (index, span) in text.spans.iter().enumerate() {
        let own = text.under_span(Some(index), span.keys.fill.resolve(em).under("fill"))?;
        fills.push(own.unwrap_or_else(|| fills[0].clone()));
    }
    for (index, fill) in
        text.parts.letters.iter().flat_map(|letters| letters.fill.iter().flatten()).enumerate()
    {
        fills.push(fill.resolve(em).under(index).under("fill").under("letters")?);
    }
    Ok(fills)
}
