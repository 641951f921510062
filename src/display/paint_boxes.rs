//! The rectangles that a text's gradients and pictures span.
//!
//! They lie round the ink as it is laid out, before any part rises, turns or scales. A part that moves takes its
//! box along, so it keeps its own colours and changes no others.

use std::collections::HashMap;

use crate::deform::Map;
use crate::geometry::{Affine, Rect};
use crate::paint::ReferenceBox;
use crate::scene::PaintBox;
use crate::sort::CompactSort;
use crate::text::{Segment, TextLayout};
use crate::tree::{Look, TextNode};

/// One stretch of ink for a gradient to span. Lines, words and letters are numbered through the text.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum PaintBoxId {
    Layer,
    Line(usize),
    Word(usize),
    Letter(usize),
    Span(usize),
}

/// All the paint boxes of one text.
pub(super) struct PaintBoxes<'a> {
    /// Each box is a rectangle round its ink, with the transform that takes it to where the ink lies in the layout.
    /// The layer's own box is always among them.
    at_rest: HashMap<PaintBoxId, (Rect, Affine)>,
    /// This map takes the layout to the canvas.
    map: &'a Map,
    /// A changed outline may reach this far beyond the ink, and so every box does too.
    reach: f64,
}

impl<'a> PaintBoxes<'a> {
    pub fn new(
        text: &TextNode,
        layout: &TextLayout,
        segments: &[Segment<'_>],
        map: &'a Map,
        reach: f64,
    ) -> Self {
        let of_spans = text.looks.all.iter().map(|look| look.paint_box.unwrap_or(text.paint_box));
        let mut kinds: Vec<_> = of_spans.filter(|&kind| kind != PaintBox::Layer).collect();
        kinds.compact_sort_by_key(|&kind| kind as usize);
        kinds.dedup();
        let whole = layout.ink().unwrap_or(layout.frame());
        let mut at_rest = HashMap::from([(PaintBoxId::Layer, (whole, Affine::IDENTITY))]);
        for kind in kinds {
            for segment in segments {
                let Some((ink, bend)) = segment.ink() else { continue };
                let id = box_id(kind, segment, &text.looks.all[segment.look]);
                let (rect, shared) = at_rest.entry(id).or_insert((ink, bend));
                // On a curve, a box turns with its ink only if all of that ink turns as one.
                if is_same_but_for_rounding(*shared, bend) {
                    *rect = rect.union(ink);
                } else {
                    *rect = shared.transform_rect_bbox(*rect).union(bend.transform_rect_bbox(ink));
                    *shared = Affine::IDENTITY;
                }
            }
        }
        Self { at_rest, map, reach }
    }

    pub fn has(&self, id: PaintBoxId) -> bool {
        self.at_rest.contains_key(&id)
    }

    /// Returns a box on the canvas, for a part that has `moved` by this transform within the layout.
    pub fn on_canvas(&self, id: PaintBoxId, moved: Affine) -> ReferenceBox {
        let (rect, bend) = self.at_rest[&id];
        ReferenceBox {
            rect: rect.inflate(self.reach, self.reach),
            map: Map::from(moved * bend).then(self.map),
        }
    }
}

/// Letters on one straight part of a path each work out the same transform from their own place.
fn is_same_but_for_rounding(a: Affine, b: Affine) -> bool {
    a.as_coeffs().iter().zip(b.as_coeffs()).all(|(a, b)| (a - b).abs() < 1e-6)
}

/// Returns the box of this `kind` that holds a segment, which has this `look`.
pub(super) fn box_id(kind: PaintBox, segment: &Segment<'_>, look: &Look) -> PaintBoxId {
    match kind {
        PaintBox::Layer => PaintBoxId::Layer,
        PaintBox::Line => PaintBoxId::Line(segment.line),
        PaintBox::Word => PaintBoxId::Word(segment.word),
        PaintBox::Letter => PaintBoxId::Letter(segment.letter),
        PaintBox::Span => PaintBoxId::Span(look.occurrence),
    }
}
