//! Gathering a text's letters into parts that share a paint, and runs that share effects.

use std::collections::{BTreeMap, HashMap};

use super::item::{Bounds, Content, Item, Part, PlacedColorGlyph, Run, Vector};
use super::looks::{Appearance, PaintBoxId};
use crate::effect::Effects;
use crate::geometry::enclosing;
use crate::paint::{Blend, Fill, ReferenceBox};
use crate::text::PlacedOutline;
use crate::tree::Compositing;

/// A segment or a rule, on the canvas.
pub(super) struct Mark {
    pub appearance: Appearance,
    /// What it paints.
    pub outlines: Vec<PlacedOutline>,
    /// What it adds to the shape, if that differs: a ligature in two paints still has one outline.
    pub shape: Option<Vec<PlacedOutline>>,
    pub color_glyphs: Vec<PlacedColorGlyph>,
}

pub(super) struct Paints<'a> {
    pub fills: &'a [Fill],
    pub boxes: HashMap<PaintBoxId, ReferenceBox>,
}

impl Paints<'_> {
    pub fn vector(&self, marks: &[&Mark]) -> Vector {
        let part_of = |mark: &Mark| {
            let Appearance { fill, box_id, cycled, .. } = mark.appearance;
            // Letters that take turns stay apart, so that no part is as large as the whole.
            (
                fill,
                if matches!(self.fills[fill], Fill::Color(_)) { PaintBoxId::Layer } else { box_id },
                cycled,
            )
        };
        let outlines: std::sync::Arc<[_]> =
            marks.iter().flat_map(|mark| mark.shape.as_ref().unwrap_or(&mark.outlines)).cloned().collect();
        let part = |(fill, box_id, _), outlines| Part {
            outlines,
            fill: Fill::clone(&self.fills[fill]),
            paint_box: self.boxes[&box_id].clone(),
            opacity: 1.0,
        };
        let parts = match &grouped(marks, part_of).into_iter().collect::<Vec<_>>()[..] {
            [(only, _)] => vec![part(*only, outlines.clone())],
            several => several
                .iter()
                .map(|(key, marks)| {
                    part(*key, marks.iter().flat_map(|mark| &mark.outlines).cloned().collect())
                })
                .collect(),
        };
        Vector {
            outlines,
            parts,
            color_glyphs: marks.iter().flat_map(|mark| &mark.color_glyphs).cloned().collect(),
        }
    }

    /// `layer` gives all that runs have in common. `effects` are the layer's, or a span's by its index.
    pub fn runs(
        &self,
        layer: &Item,
        marks: &[&Mark],
        effects: impl Fn(Option<usize>) -> Effects,
    ) -> Vec<Run> {
        let run_of = |mark: &Mark| {
            let Appearance { effects, opacity, fill_opacity, .. } = mark.appearance;
            (effects, opacity.to_bits(), fill_opacity.map(f64::to_bits))
        };
        grouped(marks, run_of)
            .into_values()
            .map(|marks| self.run(layer, &marks, effects(marks[0].appearance.effects)))
            .collect()
    }

    fn run(&self, layer: &Item, marks: &[&Mark], effects: Effects) -> Run {
        let several = |key: &dyn Fn(Appearance) -> bool| marks.iter().any(|mark| !key(mark.appearance));
        let first = marks[0].appearance;
        let (boxes_differ, takes_turns) =
            (several(&|own| own.box_id == first.box_id), several(&|own| own.cycled.is_none()));
        let mut whole = self.item(layer, marks, first.effects.is_some());
        if boxes_differ {
            whole.paint_box = layer.paint_box.clone();
        }
        let spans_box = |fill: Option<&Fill>| boxes_differ && !matches!(fill, Some(Fill::Color(_)));
        // An effect with no paint of its own takes the letters'.
        let varies =
            |fill: Option<&Fill>| spans_box(fill.or(whole.fill.as_ref())) || (fill.is_none() && takes_turns);
        let Some((shared, varying)) = effects.split(varies) else {
            return Run { whole: Item { effects, ..whole }, boxes: Vec::new() };
        };
        let boxes = grouped(marks, |mark| (mark.appearance.box_id, mark.appearance.cycled)).into_values();
        let boxes = boxes.map(|marks| Item {
            effects: varying.clone(),
            ..self.item(layer, &marks, first.effects.is_some() || takes_turns)
        });
        Run { boxes: boxes.collect(), whole: Item { effects: shared, ..whole } }
    }

    /// With `own_fill`, effects that have no paint take the first mark's, and not the layer's.
    fn item(&self, layer: &Item, marks: &[&Mark], own_fill: bool) -> Item {
        let (vector, first) = (self.vector(marks), marks[0].appearance);
        let Compositing { opacity, fill_opacity, blend } = layer.compositing;
        // A dissolving layer's opacity goes into the grain of each run.
        let opacity = first.opacity * if blend == Blend::Dissolve { opacity } else { 1.0 };
        Item {
            bounds: Bounds { origin: layer.bounds.origin, ..vector.bounds() },
            fill: Some(self.fills[if own_fill { first.fill } else { 0 }].clone()),
            paint_box: self.boxes[&first.box_id].clone(),
            border: layer.border.clone(),
            compositing: Compositing {
                opacity,
                fill_opacity: first.fill_opacity.unwrap_or(fill_opacity),
                blend,
            },
            ..Item::bare(&layer.path, Content::Vector(vector))
        }
    }
}

impl Vector {
    pub(super) fn bounds(&self) -> Bounds {
        let all = self
            .outlines
            .iter()
            .map(|placed| placed.bounds)
            .chain(self.color_glyphs.iter().map(|glyph| glyph.bounds));
        // A glyph with no contours has no bounds.
        enclosing(all.filter(|bounds| !bounds.is_zero_area())).map(Bounds::of).unwrap_or_default()
    }
}

fn grouped<'a, K: Ord>(marks: &[&'a Mark], key: impl Fn(&Mark) -> K) -> BTreeMap<K, Vec<&'a Mark>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    marks.iter().for_each(|mark| groups.entry(key(mark)).or_default().push(*mark));
    groups
}
