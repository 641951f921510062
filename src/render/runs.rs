//! Text whose parts differ in their effects, as one list of paint operations.
//!
//! Outside the letters, operations are stacked by type, so that all shadows lie under all strokes. Inside, each
//! part paints only its own share of the letters.

use std::sync::Arc;

use super::context::RenderContext;
use super::faded::FadedRuns;
use super::ops::LayerPaint;
use crate::display::{Item, Run};
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::{Coverage, multiply};
use crate::paint::{Blend, LayerOps, MaskMode, PaintOp, PaintSource, Side, Slot};

impl RenderContext<'_> {
    pub(super) fn ops_of_runs(
        &self,
        item: &Item,
        clipped: &[Arc<Item>],
        visible: Region,
    ) -> Result<LayerPaint> {
        let seen = item.runs.iter().filter(|run| run.whole.bounds.paint.overlaps(visible));
        let runs = seen.map(|run| self.run_ops(run, clipped, visible)).collect::<Result<Vec<_>>>()?;
        let has_opacity = !self.solid && item.compositing.blend != Blend::Dissolve;
        let opacity = if has_opacity { item.compositing.opacity as f32 } else { 1.0 };
        let origin = item.bounds.origin;
        if runs.iter().any(|run| run.opacity < 1.0) {
            return Ok(LayerPaint::Faded(FadedRuns { runs, region: visible, opacity, origin }));
        }
        Ok(LayerPaint::Ops(merged(runs, visible, opacity, origin)))
    }

    fn run_ops(
        &self,
        Run { whole, boxes }: &Run,
        clipped: &[Arc<Item>],
        visible: Region,
    ) -> Result<LayerOps> {
        let visible = visible.intersect(whole.bounds.paint);
        let drawn = whole.effects.drawn_region(visible);
        let mut layer = self.upright_ops(whole, drawn)?;
        let box_ops = |item: &Item| {
            let mut own = self.upright_ops(item, drawn.intersect(item.bounds.paint))?;
            own.ops.retain(|op| op.slot != Slot::Content);
            Ok(own)
        };
        let seen = boxes.iter().filter(|item| item.bounds.paint.overlaps(drawn));
        let Sides { outside, inside, .. } = Sides::of(seen.map(box_ops).collect::<Result<_>>()?, drawn);
        layer.ops.extend(outside.into_iter().chain(inside));
        layer.ops.sort_by_key(|op| op.slot);
        self.finished(whole, layer, clipped, visible)
    }
}

/// The operations of several runs as those of one layer, in `region`. Each run is at full strength.
pub(super) fn merged(mut runs: Vec<LayerOps>, region: Region, opacity: f32, origin: (i32, i32)) -> LayerOps {
    if let [only] = &mut runs[..] {
        let ops = std::mem::take(&mut only.ops);
        return LayerOps { region, shape: only.shape.clone(), ops, opacity, origin };
    }
    let Sides { shape, mut outside, inside } = Sides::of(runs, region);
    outside.sort_by_key(|op| op.slot);
    LayerOps { region, shape: shape.into(), ops: [outside, inside].concat(), opacity, origin }
}

/// The operations of several parts, for the shape that they make together.
struct Sides {
    shape: Coverage,
    /// With those that lie under the content on both sides.
    outside: Vec<PaintOp>,
    /// Part by part.
    inside: Vec<PaintOp>,
}

impl Sides {
    fn of(parts: Vec<LayerOps>, visible: Region) -> Self {
        let seen = |part: &LayerOps| part.shape.region().intersect(part.region);
        let region = parts.iter().map(seen).fold(Region::EMPTY, Region::union).intersect(visible);
        let (mut shape, mut outside, mut inside) =
            (Coverage::from_rows(region, || (), |(), _, row| row.fill(0)), Vec::new(), Vec::new());
        for part in parts {
            let own = seen(&part).intersect(region);
            add(&mut shape, &part.shape, own);
            // Laid over the parts before it, this much leaves each with its share.
            let share = Arc::new(part.shape.zip(&shape, own, ratio));
            for op in part.ops {
                if op.side == Side::Outside || (op.side == Side::Both && op.slot < Slot::Content) {
                    outside.push(op);
                    continue;
                }
                outside
                    .extend((op.side == Side::Both).then(|| PaintOp { side: Side::Outside, ..op.clone() }));
                inside.push(confined(op, &part.shape, &share));
            }
        }
        Self { shape, outside, inside }
    }
}

fn add(sum: &mut Coverage, part: &Coverage, region: Region) {
    let whole = sum.region();
    for y in region.rows() {
        let start = (y - whole.y0) as usize * whole.width() + (region.x0 - whole.x0) as usize;
        let row = &part.row(y)[(region.x0 - part.region().x0) as usize..][..region.width()];
        for (sum, &part) in sum.samples_mut()[start..].iter_mut().zip(row) {
            *sum = sum.saturating_add(part);
        }
    }
}

fn ratio(part: u8, whole: u8) -> u8 {
    (f32::from(part) * 255.0 / f32::from(whole.max(1)) + 0.5) as u8
}

/// The inner side of an operation on the shape `own`, limited to its `share` of a larger shape.
fn confined(op: PaintOp, own: &Coverage, share: &Arc<Coverage>) -> PaintOp {
    let (op, region) = (PaintOp { side: Side::Inside, ..op }, share.region());
    let mask = match (&op.mask, op.mode) {
        // Its pixels have their own coverage in them already.
        (None, _) if matches!(op.source, PaintSource::MaskedPixels(_)) => return op,
        (None, _) => share.clone(),
        (Some(mask), MaskMode::Direct | MaskMode::Outset) => multiply(share, mask).into(),
        (Some(mask), MaskMode::Inverted) => multiply(share, &mask.map(region, |level| !level)).into(),
        (Some(mask), MaskMode::Inset) => {
            let band = mask.zip(own, region, |mask, own| ratio(own.saturating_sub(mask), own));
            multiply(share, &band).into()
        }
    };
    op.masked(mask, MaskMode::Direct)
}
