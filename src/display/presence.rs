//! How fully a see-through layer counts as being there.
//!
//! A group's stroke goes round a half-opaque layer as round a solid one, and a text's scrim does not weaken with
//! the text. Neither may appear at full strength as soon as the opacity leaves 0, so each comes in with the layer's
//! *presence*. That runs from 0 to 1 over the faintest opacities, and stays at 1 from there on.

use super::item::Item;
use crate::paint::{Blend, Fill};
use crate::tree::Compositing;

/// A layer, a span or a letter is fully present from this `opacity` on.
const FULL_OPACITY: f64 = 0.25;
/// A fill is fully present from this alpha on. It is lower, since a pane of glass has a very faint fill and yet an edge.
const FULL_FILL_ALPHA: f64 = 0.05;

/// Returns the presence of what has this opacity. What erases comes in at the other end, as it comes to erase in full.
pub(crate) fn presence(opacity: f64, blend: Blend) -> f64 {
    presence_from(FULL_OPACITY, opacity, blend)
}

/// Returns the presence of a paint. Only a plain colour can have less than 1.
pub(crate) fn paint_presence(paint: &Fill) -> f64 {
    let Fill::Color([.., alpha]) = paint else { return 1.0 };
    presence_from(FULL_FILL_ALPHA, f64::from(*alpha), Blend::Normal)
}

fn presence_from(full: f64, opacity: f64, blend: Blend) -> f64 {
    let from_start = if blend == Blend::Erase { opacity - (1.0 - full) } else { opacity };
    if opacity >= 1.0 { 1.0 } else { (from_start / full).clamp(0.0, 1.0) }
}

/// Returns the opacities for finding a group's edge. Each is 1 if it has at least `min_presence`, which is above 0.
/// A fainter one is too faint to have an edge and stays as it is, but what erases then erases nothing.
pub(crate) fn solid(own: Compositing, min_presence: f64) -> Compositing {
    let solid = |full: f64, opacity: f64| {
        if presence_from(full, opacity, own.blend) >= min_presence {
            1.0
        } else if own.blend == Blend::Erase {
            0.0
        } else {
            opacity
        }
    };
    Compositing {
        opacity: solid(FULL_OPACITY, own.opacity),
        fill_opacity: solid(FULL_FILL_ALPHA, own.fill_opacity),
        ..own
    }
}

impl Item {
    /// Adds the presence of each opacity and paint of this item, of those within it and of those clipped to it.
    pub fn add_presences(&self, all: &mut Vec<f64>) {
        let Compositing { opacity, fill_opacity, blend, .. } = self.compositing;
        all.extend([presence(opacity, blend), presence_from(FULL_FILL_ALPHA, fill_opacity, blend)]);
        all.extend(self.stylings().flat_map(|styling| &styling.fill).map(paint_presence));
        for run in self.runs() {
            all.push(presence(run.opacity, blend));
            all.extend(run.fill_opacity.map(|own| presence_from(FULL_FILL_ALPHA, own, blend)));
            for part in run.whole.vector.parts.iter().chain(&run.plates) {
                all.extend([paint_presence(&part.fill), presence(part.opacity, Blend::Normal)]);
            }
        }
        for inner in self.children().iter().chain(&self.clipped) {
            inner.add_presences(all);
        }
    }
}
