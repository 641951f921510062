//! Works out what the spans round each piece of a text do to its paint, its effects and its place.

use std::collections::HashMap;

use super::format::SpanNode;
use crate::scene::PaintBox;
use crate::text::Piece;

/// The paint, effects and movement that a piece of text gets from its spans. Each span is known by its index.
/// Where several spans have a key, the innermost one gives it.
#[derive(Clone, Default)]
pub(crate) struct Look {
    /// This span's fill replaces the layer's.
    pub fill: Option<usize>,
    /// This span's effects replace the layer's.
    pub effects: Option<usize>,
    pub paint_box: Option<PaintBox>,
    /// If a span is its own paint box, this number tells one use of that span from the next.
    pub occurrence: usize,
    /// These spans have an opacity, and their opacities multiply.
    pub faded_by: Vec<usize>,
    pub fill_opacity: Option<f64>,
    /// These spans rise, turn or scale. The outermost is first.
    pub moved_by: Vec<usize>,
    /// These are all the spans that have a part in the look. The outermost is first.
    pub spans: Vec<usize>,
}

/// The different looks in one text.
pub(crate) struct Looks {
    /// The first look is that of text outside any span.
    pub all: Vec<Look>,
    /// Each piece of the text has an index into `all`.
    pub of_pieces: Vec<usize>,
}

impl Looks {
    pub(super) fn new(pieces: &[Piece], spans: &[SpanNode]) -> Self {
        let mut looks = Self { all: vec![Look::default()], of_pieces: Vec::new() };
        let mut indices = HashMap::from([((Vec::new(), 0), 0)]);
        // A use of a span is known by the number of the piece at which it opens.
        let mut opened_at = vec![0; spans.len()];
        let mut open_before: &[usize] = &[];
        for (number, piece) in (1..).zip(pieces) {
            for &span in piece.spans.iter().filter(|span| !open_before.contains(span)) {
                opened_at[span] = number;
            }
            open_before = &piece.spans;
            let look = Look::within(&piece.spans, spans, &opened_at);
            let index = *indices.entry((look.spans.clone(), look.occurrence)).or_insert(looks.all.len());
            if index == looks.all.len() {
                looks.all.push(look);
            }
            looks.of_pieces.push(index);
        }
        looks
    }
}

impl Look {
    /// `open` has the indices of the spans round the piece, outermost first.
    fn within(open: &[usize], spans: &[SpanNode], opened_at: &[usize]) -> Self {
        let mut look = Self::default();
        for &index in open {
            let span = &spans[index];
            if span.fill.is_some() {
                look.fill = Some(index);
            }
            if span.effects.is_some() {
                look.effects = Some(index);
            }
            if span.opacity.is_some() {
                look.faded_by.push(index);
            }
            if span.moves() {
                look.moved_by.push(index);
            }
            look.fill_opacity = span.fill_opacity.or(look.fill_opacity);
            if let Some(paint_box) = span.paint_box {
                look.paint_box = Some(paint_box);
                look.occurrence = if paint_box == PaintBox::Span { opened_at[index] } else { 0 };
            }
            let paints = span.fill.is_some() || span.effects.is_some() || span.paint_box.is_some();
            let fades = span.opacity.is_some() || span.fill_opacity.is_some();
            // A span with a plate or a rule counts too, since those must find the spans that they move and fade with.
            if paints || fades || span.moves() || span.highlight.is_some() || span.has_styled_rule {
                look.spans.push(index);
            }
        }
        look
    }
}
