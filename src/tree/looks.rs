//! What the spans round each stretch of a text do to its paint, its effects and its place.

use std::collections::HashMap;

use crate::scene::{PaintBox, SpanSpec};
use crate::text::Piece;

/// Spans are known by their index. The innermost that has a key gives it.
#[derive(Clone, Default)]
pub(crate) struct Look {
    /// The spans that give it these, in place of the layer.
    pub fill: Option<usize>,
    pub effects: Option<usize>,
    pub paint_box: Option<PaintBox>,
    /// Counts the uses of spans that are their own paint box.
    pub occurrence: usize,
    /// The spans with an opacity, each of which multiplies those round it.
    pub faded_by: Vec<usize>,
    pub fill_opacity: Option<f64>,
    /// The spans that rise, turn or scale, outermost first.
    pub moved_by: Vec<usize>,
    /// All the spans that it lies in and that do anything here, outermost first.
    pub spans: Vec<usize>,
}

pub(crate) struct Looks {
    /// The first is that of plain text.
    pub all: Vec<Look>,
    /// An index into those for each piece of the text.
    pub of_pieces: Vec<usize>,
}

impl Looks {
    pub(super) fn new(pieces: &[Piece], spans: &[SpanSpec]) -> Self {
        let mut looks = Self { all: vec![Look::default()], of_pieces: Vec::new() };
        let (mut known, mut occurrences, mut before) =
            (HashMap::from([((Vec::new(), 0), 0)]), vec![0; spans.len()], &[][..]);
        for (number, piece) in (1..).zip(pieces) {
            piece
                .spans
                .iter()
                .filter(|span| !before.contains(*span))
                .for_each(|&span| occurrences[span] = number);
            before = &piece.spans;
            let look = Look::within(&piece.spans, spans, &occurrences);
            let index = *known.entry((look.spans.clone(), look.occurrence)).or_insert(looks.all.len());
            if index == looks.all.len() {
                looks.all.push(look);
            }
            looks.of_pieces.push(index);
        }
        looks
    }
}

impl Look {
    fn within(indices: &[usize], spans: &[SpanSpec], occurrences: &[usize]) -> Self {
        let mut look = Self::default();
        for &index in indices {
            let SpanSpec { keys, look: own, effects, .. } = &spans[index];
            let moves = own.rise.is_some() || own.rotate.is_some() || own.scale.is_some();
            look.fill = keys.fill.as_ref().map(|_| index).or(look.fill);
            look.effects = effects.as_ref().map(|_| index).or(look.effects);
            look.fill_opacity = own.fill_opacity.or(look.fill_opacity);
            look.faded_by.extend(own.opacity.map(|_| index));
            look.moved_by.extend(moves.then_some(index));
            if let Some(paint_box) = own.paint_box {
                look.paint_box = Some(paint_box);
                look.occurrence = if paint_box == PaintBox::Span { occurrences[index] } else { 0 };
            }
            let paints = keys.fill.is_some() || effects.is_some() || own.paint_box.is_some();
            // A plate must find the spans that it moves and fades with.
            let matters =
                paints || moves || own.opacity.or(own.fill_opacity).is_some() || keys.highlight.is_some();
            look.spans.extend(matters.then_some(index));
        }
        look
    }
}
