//! Fitting text whose strokes have mitres, which stick out by an amount that only its outlines tell.

use crate::budget::Budget;
use crate::effect::EffectSpecs;
use crate::error::Result;
use crate::geometry::{Affine, Insets};
use crate::text::{Artwork, Sizing, TextLayout};

/// A smaller size may break the lines anew, and so bring other letters to the edge.
const MOST_RETRIES: usize = 3;

/// `lay_out` takes how many times their width the strokes are to count as reaching.
pub(super) fn with_room_for_mitres(
    effects: &[EffectSpecs],
    sizing: Sizing,
    budget: &Budget,
    lay_out: impl Fn(f64) -> Result<TextLayout>,
) -> Result<TextLayout> {
    let (mut layout, mut allowed) = (lay_out(1.0)?, 1.0);
    for _ in (0..MOST_RETRIES).filter(|_| !matches!(sizing, Sizing::Fixed(_))) {
        let needed = overhang(&layout, effects, budget)?;
        if needed <= allowed + 0.01 {
            break;
        }
        (layout, allowed) = (lay_out(needed)?, needed);
    }
    Ok(layout)
}

/// How far the farthest mitre lies outside the ink's box, in widths of the widest stroke.
fn overhang(layout: &TextLayout, effects: &[EffectSpecs], budget: &Budget) -> Result<f64> {
    let mitred: Vec<_> = effects
        .iter()
        .flat_map(|list| list.strokes(layout.size()))
        .filter(|stroke| stroke.has_mitres())
        .collect();
    let Some(ink) = layout.ink().filter(|_| !mitred.is_empty()) else { return Ok(1.0) };
    let mut all = ink;
    let mut artwork = Artwork::default();
    layout
        .segments()
        .iter()
        .try_for_each(|segment| segment.artwork(Affine::IDENTITY, false, &mut artwork))?;
    for placed in artwork.outlines {
        let outline = placed.outline()?;
        budget.meter((outline.point_count() * mitred.len()) as f64 * 100.0, "fitting the text")?;
        all = mitred.iter().filter_map(|stroke| stroke.tips(&outline)).fold(all, |all, tips| all.union(tips));
    }
    let Insets { x0, y0, x1, y1 } = all - ink;
    Ok(x0.max(y0).max(x1).max(y1) / EffectSpecs::outset(effects, layout.size()).stroke)
}
