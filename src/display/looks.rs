//! Resolves each segment's look: its fill, paint box, effects, opacity and movement.

use std::collections::HashMap;
use std::ops::Range;

use super::paint_boxes::{PaintBoxId, box_id};
use crate::error::{Result, Under};
use crate::geometry::{Affine, Point, Rect, enclosing, rotation};
use crate::keys::{Em, Resolve};
use crate::paint::Fill;
use crate::scene::{Front, Separate};
use crate::text::{RuleKind, Segment};
use crate::tree::{LetterCycles, TextNode};

/// The layer's own fill comes first among a text's fills.
pub(super) const LAYER_FILL: usize = 0;
/// This sheet lies over those of all the letters.
const TOP_SHEET: usize = usize::MAX;
/// A segment whose area is scaled by less than this is not drawn, since its transform cannot be inverted.
const MIN_AREA_SCALE: f64 = 1e-12;

/// Effects keep their size when their letters shrink, so that a stroke would leave a blot round a letter of no size.
/// Below this scale, letters with effects therefore fade out as they shrink.
const FADING_SCALE: f64 = 0.15;

/// A [`Look`](crate::tree::Look) at one place in the laid-out text, together with what `letters` does there.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ResolvedLook {
    /// This is an index into [`ResolvedLooks::fills`].
    pub fill: usize,
    /// If the fill is one that letters take in turn, this is the letter's number.
    pub cycled: Option<usize>,
    pub box_id: PaintBoxId,
    /// This span's effects replace the layer's.
    pub effects: Option<usize>,
    pub opacity: f64,
    pub fill_opacity: Option<f64>,
    /// The segment rises, turns and scales by this transform, in the layout's coordinates.
    pub moved: Affine,
    /// This is the [sheet](super::vector::Run::sheet) that the segment is drawn on.
    pub sheet: usize,
    pub stratum: Stratum,
}

/// Which of two inks shows where they overlap. The later variant does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stratum {
    Underline,
    Letters,
    Strike,
}

impl ResolvedLook {
    pub fn shows(&self) -> bool {
        self.opacity > 0.0 && self.moved.determinant() > MIN_AREA_SCALE
    }

    /// Fades a look that has shrunk below [`FADING_SCALE`], along a smoothstep.
    pub fn fade_if_tiny(&mut self) {
        let share = (self.moved.determinant().sqrt() / FADING_SCALE).min(1.0);
        self.opacity *= share * share * (3.0 - 2.0 * share);
    }

    /// Tells whether the layer's effects, opacities and paint box serve for this look as they are.
    pub fn has_layer_styling(&self) -> bool {
        self.effects.is_none()
            && self.opacity == 1.0
            && self.fill_opacity.is_none()
            && self.cycled.is_none()
            && self.box_id == PaintBoxId::Layer
            && self.moved == Affine::IDENTITY
            && self.sheet == 0
    }

    /// Returns a key that two looks share if their paints span the same box in the same place.
    pub fn box_key(&self) -> (PaintBoxId, [i64; 6]) {
        // Letters that make the same move work it out about their own centres, so their last bits differ.
        const STEPS_PER_UNIT: f64 = 1e6;
        (self.box_id, self.moved.as_coeffs().map(|coefficient| (coefficient * STEPS_PER_UNIT).round() as i64))
    }

    /// Tells whether the two looks differ in nothing but their fill.
    pub fn has_shape_of(&self, other: &Self) -> bool {
        let key = |look: &Self| (look.effects, look.opacity, look.fill_opacity, look.moved, look.box_id);
        key(self) == key(other)
    }
}

/// Gives the looks of one text's segments.
pub(super) struct ResolvedLooks<'a> {
    text: &'a TextNode,
    segments: &'a [Segment<'a>],
    /// The layer's fill is followed by one for each span, by those that the letters take in turn, and by one for each
    /// styled rule.
    pub fills: Vec<Fill>,
    /// The key is the index of a segment, and that of a span which moves it.
    span_moves: HashMap<(usize, usize), Affine>,
    /// If the text has `letters`, each segment has its letter's move here.
    letter_moves: Vec<Affine>,
}

impl<'a> ResolvedLooks<'a> {
    pub fn new(text: &'a TextNode, segments: &'a [Segment<'a>], em: Em<'_>) -> Result<Self> {
        let fills = fills(text, em)?;
        let span_moves = span_moves(text, segments, em)?;
        let letter_moves = match &text.letters {
            Some(letters) => letter_moves(letters, segments, em).under("letters")?,
            None => Vec::new(),
        };
        Ok(Self { text, segments, fills, span_moves, letter_moves })
    }

    /// Tells whether any span or letter leaves the place where it was laid out.
    pub fn is_moved(&self) -> bool {
        !self.span_moves.is_empty() || self.letter_moves.iter().any(|moved| *moved != Affine::IDENTITY)
    }

    pub fn of_segment(&self, index: usize) -> ResolvedLook {
        let segment = &self.segments[index];
        let mut look = self.of_spans(index, segment.look, None);
        if let Some(letters) = &self.text.letters {
            // A span's own fill wins over the letters' fills.
            if look.fill == LAYER_FILL && !letters.fills.is_empty() {
                look.fill = 1 + self.text.spans.len() + segment.letter % letters.fills.len();
                look.cycled = Some(segment.letter);
            }
            look.opacity *= in_turn(&letters.opacities, segment.letter).unwrap_or(1.0);
            look.moved *= self.letter_moves[index];
        }
        look
    }

    /// Returns what the spans of the text's `look` do at the segment `index`, without `letters`. If `last` is
    /// one of those spans, the spans within it neither move nor fade the result.
    pub fn of_spans(&self, index: usize, look: usize, last: Option<usize>) -> ResolvedLook {
        let look = &self.text.looks.all[look];
        let counted = match look.spans.iter().position(|&span| Some(span) == last) {
            Some(place) => &look.spans[..=place],
            None => &look.spans[..],
        };
        let moving = look.moved_by.iter().filter(|span| counted.contains(span));
        let moves = moving.filter_map(|&span| self.span_moves.get(&(index, span)));
        let fading = look.faded_by.iter().filter(|span| counted.contains(span));
        ResolvedLook {
            fill: look.fill.map_or(LAYER_FILL, |span| span + 1),
            cycled: None,
            box_id: box_id(look.paint_box.unwrap_or(self.text.paint_box), &self.segments[index], look),
            effects: look.effects,
            opacity: fading.filter_map(|&span| self.text.spans[span].opacity).product(),
            fill_opacity: look.fill_opacity,
            moved: moves.fold(Affine::IDENTITY, |outer, inner| outer * *inner),
            sheet: self.sheet_of(&self.segments[index]),
            stratum: Stratum::Letters,
        }
    }

    /// Returns the look of the styled rule with this `number`, at the segment `index`. Only the rule's own span and
    /// those round it have a say.
    pub fn of_rule(&self, index: usize, number: usize) -> ResolvedLook {
        let rule = &self.text.rules[number];
        // The first look is that of text outside any span.
        let look = if rule.span.is_some() { self.segments[index].look } else { 0 };
        let outwards =
            self.text.looks.all[look].spans.iter().rev().skip_while(|&&span| Some(span) != rule.span);
        let outwards = outwards.map(|&span| (span, &self.text.spans[span]));
        let of_spans =
            outwards.clone().find(|(_, span)| span.fill.is_some()).map_or(LAYER_FILL, |(span, _)| span + 1);
        ResolvedLook {
            fill: if rule.paint.is_some() {
                self.fills.len() - self.text.rules.len() + number
            } else {
                of_spans
            },
            effects: outwards.clone().find(|(_, span)| span.effects.is_some()).map(|(span, _)| span),
            fill_opacity: outwards.clone().find_map(|(_, span)| span.fill_opacity),
            stratum: if rule.kind == RuleKind::Strike { Stratum::Strike } else { Stratum::Underline },
            ..self.of_spans(index, look, rule.span)
        }
    }

    /// Numbers the separate parts from 1 at the bottom. Text that is not separate has only the sheet 0.
    fn sheet_of(&self, segment: &Segment<'_>) -> usize {
        let part = match self.text.separate {
            Separate::None => return 0,
            Separate::Letter => segment.letter,
            Separate::Word => segment.word,
            Separate::Line => segment.line,
        };
        if self.text.front == Front::Last { 1 + part } else { TOP_SHEET - 1 - part }
    }

    /// Returns the sheet of a rule that has this look at its middle. A rule that runs along many sheets lies over them
    /// all, unless it is an underline with a look of its own.
    pub fn sheet_of_rule(&self, look: &ResolvedLook) -> usize {
        match self.text.separate {
            Separate::None | Separate::Line => look.sheet,
            _ if look.stratum == Stratum::Underline => 0,
            _ => TOP_SHEET,
        }
    }

    /// Returns the bounds of the letters in the layout, once they have moved.
    pub fn moved_ink(&self) -> Option<Rect> {
        enclosing(self.segments.iter().enumerate().filter_map(|(index, segment)| {
            let (ink, bend) = segment.ink()?;
            Some((self.of_segment(index).moved * bend).transform_rect_bbox(ink))
        }))
    }
}

fn fills(text: &TextNode, em: Em<'_>) -> Result<Vec<Fill>> {
    let mut fills = vec![text.fill.resolve(em).under("fill")?];
    for (index, span) in text.spans.iter().enumerate() {
        let own = text.under_span(Some(index), span.fill.resolve(em).under("fill"))?;
        fills.push(own.unwrap_or_else(|| fills[LAYER_FILL].clone()));
    }
    if let Some(letters) = &text.letters {
        for (index, fill) in letters.fills.iter().enumerate() {
            fills.push(fill.resolve(em).under(index).under("fill").under("letters")?);
        }
    }
    for rule in &text.rules {
        let own = text.under_rule(rule, rule.paint.resolve(em).under("color"))?;
        fills.push(own.unwrap_or_else(|| fills[LAYER_FILL].clone()));
    }
    Ok(fills)
}

/// A span that is broken over several lines moves about its own middle on each.
fn span_moves(
    text: &TextNode,
    segments: &[Segment<'_>],
    em: Em<'_>,
) -> Result<HashMap<(usize, usize), Affine>> {
    let mut moves = HashMap::new();
    for (index, span) in text.spans.iter().enumerate().filter(|(_, span)| span.moves()) {
        let rise = text.under_span(Some(index), span.rise.resolve(em).under("rise"))?;
        let line_in_span = |segment: &Segment<'_>| {
            text.looks.all[segment.look].moved_by.contains(&index).then_some(segment.line)
        };
        for stretch in stretches(segments, line_in_span) {
            let moved = moved(&segments[stretch.clone()], rise, span.rotate, span.scale);
            moves.extend(stretch.map(|segment| ((segment, index), moved)));
        }
    }
    Ok(moves)
}

fn letter_moves(letters: &LetterCycles, segments: &[Segment<'_>], em: Em<'_>) -> Result<Vec<Affine>> {
    let rises = letters.rises.iter().enumerate().map(|(index, rise)| rise.resolve(em).under(index));
    let rises = rises.collect::<Result<Vec<_>>>().under("rise")?;
    let mut moves = vec![Affine::IDENTITY; segments.len()];
    let letter_of = |segment: &Segment<'_>| (!segment.is_blank()).then_some((segment.line, segment.letter));
    for stretch in stretches(segments, letter_of) {
        let own = |cycle: &[f64]| in_turn(cycle, segments[stretch.start].letter);
        let moved = moved(&segments[stretch.clone()], own(&rises), own(&letters.turns), own(&letters.scales));
        moves[stretch].fill(moved);
    }
    Ok(moves)
}

/// Returns the value that a letter takes from a cycle, unless the cycle is empty.
fn in_turn(cycle: &[f64], letter: usize) -> Option<f64> {
    Some(cycle[letter.checked_rem(cycle.len())?])
}

/// Returns the ranges of neighbouring segments that have the same key. Segments with no key are left out.
fn stretches<K: PartialEq>(
    segments: &[Segment<'_>],
    key: impl Fn(&Segment<'_>) -> Option<K>,
) -> Vec<Range<usize>> {
    let mut ranges = Vec::new();
    let mut start = 0;
    for alike in segments.chunk_by(|a, b| key(a) == key(b)) {
        if key(&alike[0]).is_some() {
            ranges.push(start..start + alike.len());
        }
        start += alike.len();
    }
    ranges
}

/// Returns the transform that scales and turns these segments about the middle of their frame, and then
/// raises them. On a curve, "up" is away from the curve at that middle.
fn moved(segments: &[Segment<'_>], rise: Option<f64>, rotate: Option<f64>, scale: Option<f64>) -> Affine {
    let about_origin = rotation(rotate.unwrap_or(0.0), Point::ZERO) * Affine::scale(scale.unwrap_or(1.0));
    let own = about_origin.then_translate((0.0, -rise.unwrap_or(0.0)).into());
    if own == Affine::IDENTITY {
        return own;
    }
    let inked = segments.iter().filter(|segment| !segment.is_blank());
    let centre = enclosing(inked.map(Segment::frame)).unwrap_or_default().center().to_vec2();
    // This takes the straight line, in which frames are measured, onto the curve.
    let track = segments[0].track(centre.x);
    track * Affine::translate(centre) * own * Affine::translate(-centre) * track.inverse()
}
