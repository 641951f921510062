//! Gathers a text's pieces of ink into parts that share a paint, and runs that share effects.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::bounds::Bounds;
use super::item::Styling;
use super::looks::{LAYER_FILL, ResolvedLook};
use super::paint_boxes::PaintBoxes;
use super::vector::{Part, PlacedColorGlyph, Run, StyledVector, Vector};
use crate::budget::{Budget, rates};
use crate::effect::Effects;
use crate::error::Result;
use crate::paint::Fill;
use crate::text::PlacedOutline;

/// The ink of one segment or rule on the canvas, and how it is painted.
pub(super) struct Ink {
    pub look: ResolvedLook,
    /// These outlines are painted with the look's fill.
    pub outlines: Vec<PlacedOutline>,
    /// If this is given, it goes into the shape in place of `outlines`. A ligature in two paints is painted
    /// in two halves, but its effects must follow one outline with no seam.
    pub shape: Option<Vec<PlacedOutline>>,
    pub color_glyphs: Vec<PlacedColorGlyph>,
}

/// All that the runs of one text have in common.
pub(super) struct RunBuilder<'a> {
    /// A [`ResolvedLook`] has an index into these.
    pub fills: &'a [Fill],
    pub boxes: &'a PaintBoxes<'a>,
    /// This is the styling of letters outside any span.
    pub layer: &'a Styling,
    /// Each span has its own effects here, or `None` if it takes the layer's.
    pub span_effects: &'a [Option<Effects>],
    /// All runs count their grain from the layer's origin.
    pub origin: (i32, i32),
    pub budget: &'a Budget,
}

impl RunBuilder<'_> {
    /// Makes one run for each sheet and each combination of effects and opacities on it. Runs that differ only in their
    /// opacity follow one another, the most opaque first.
    pub fn runs(&self, inks: &[&Ink]) -> Result<Vec<Run>> {
        let styling_of =
            |ink: &Ink| (ink.look.sheet, ink.look.effects, ink.look.fill_opacity.map(f64::to_bits));
        let mut runs = Vec::new();
        for alike in grouped(inks, styling_of).values() {
            // The bits of numbers that are not negative sort as those numbers do.
            let by_opacity = grouped(alike, |ink| Reverse(ink.look.opacity.to_bits()));
            let copies = alike.len() * (by_opacity.len() - 1);
            self.budget.meter(rates::FADED_LETTER * copies, "fading the parts of a text")?;
            for (index, own) in by_opacity.values().enumerate() {
                let mut run = self.run(own);
                if index > 0 {
                    let all: Vec<_> =
                        alike.iter().copied().filter(|ink| ink.look.opacity >= run.opacity).collect();
                    run.cumulative = Some(Box::new(self.run(&all)));
                }
                runs.push(run);
            }
        }
        Ok(runs)
    }

    /// Makes the runs of strikes that lie over the other runs.
    pub fn runs_on_top(&self, inks: &[&Ink]) -> Result<Vec<Run>> {
        let mut runs = self.runs(inks)?;
        for run in &mut runs {
            run.is_on_top = true;
            if let Some(cumulative) = &mut run.cumulative {
                cumulative.is_on_top = true;
            }
        }
        Ok(runs)
    }

    fn run(&self, inks: &[&Ink]) -> Run {
        let first = inks[0].look;
        let has_own_effects = first.effects.is_some();
        let of_span = first.effects.and_then(|span| self.span_effects[span].as_ref());
        let effects = of_span.unwrap_or(&self.layer.effects);
        let boxes_differ = inks.iter().any(|ink| ink.look.box_key() != first.box_key());
        let fills_cycle = inks.iter().any(|ink| ink.look.cycled.is_some());

        let mut whole = self.styled(inks, has_own_effects, effects.clone());
        if boxes_differ {
            whole.styling.paint_box = self.layer.paint_box.clone();
        }
        // An effect with no paint of its own takes the letters' fill.
        let differs_by_box = |own_paint: Option<&Fill>| {
            let is_flat = matches!(own_paint.or(whole.styling.fill.as_ref()), Some(Fill::Color(_)));
            (boxes_differ && !is_flat) || (fills_cycle && own_paint.is_none())
        };
        let mut boxes = Vec::new();
        if let Some((shared, by_box)) = effects.split(differs_by_box) {
            whole.styling.effects = shared;
            for inks in grouped(inks, |ink| (ink.look.box_key(), ink.look.cycled)).values() {
                boxes.push(self.styled(inks, has_own_effects || fills_cycle, by_box.clone()));
            }
        }
        Run {
            boxes,
            sheet: first.sheet,
            opacity: first.opacity,
            fill_opacity: first.fill_opacity,
            ..Run::plain(whole)
        }
    }

    /// With `takes_own_fill`, the effects that have no paint take the first ink's fill, and not the layer's.
    fn styled(&self, inks: &[&Ink], takes_own_fill: bool, effects: Effects) -> StyledVector {
        let first = inks[0].look;
        let fill = if takes_own_fill { first.fill } else { LAYER_FILL };
        let styling = Styling {
            effects,
            fill: Some(self.fills[fill].clone()),
            paint_box: self.boxes.on_canvas(first.box_id, first.moved),
            effects_box: None,
            border: self.layer.border.clone(),
        };
        let vector = vector_of(inks, self.fills, self.boxes);
        StyledVector { bounds: Bounds { origin: self.origin, ..vector.bounds() }, vector, styling }
    }
}

/// Joins these inks into one shape, with a part for each paint.
pub(super) fn vector_of(inks: &[&Ink], fills: &[Fill], boxes: &PaintBoxes<'_>) -> Vector {
    let part_of = |ink: &Ink| {
        let ResolvedLook { stratum, fill, cycled, .. } = ink.look;
        // A flat colour looks the same in every paint box.
        let box_key = if matches!(fills[fill], Fill::Color(_)) { None } else { Some(ink.look.box_key()) };
        // Letters that take turns stay apart, so that no part's mask is as large as the whole text.
        (stratum, fill, box_key, cycled)
    };
    let shapes = inks.iter().flat_map(|ink| ink.shape.as_ref().unwrap_or(&ink.outlines));
    let outlines: Arc<[_]> = shapes.cloned().collect();
    let groups = grouped(inks, part_of);
    let mut parts = Vec::with_capacity(groups.len());
    for inks in groups.values() {
        let ResolvedLook { fill, box_id, moved, .. } = inks[0].look;
        let outlines = if groups.len() == 1 {
            outlines.clone()
        } else {
            inks.iter().flat_map(|ink| &ink.outlines).cloned().collect()
        };
        parts.push(Part {
            outlines,
            fill: fills[fill].clone(),
            paint_box: boxes.on_canvas(box_id, moved),
            opacity: 1.0,
        });
    }
    let color_glyphs = inks.iter().flat_map(|ink| &ink.color_glyphs).cloned().collect();
    Vector { outlines, parts, color_glyphs }
}

fn grouped<'a, K: Ord>(inks: &[&'a Ink], key: impl Fn(&Ink) -> K) -> BTreeMap<K, Vec<&'a Ink>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for &ink in inks {
        groups.entry(key(ink)).or_default().push(ink);
    }
    groups
}
