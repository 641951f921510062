//! Items that read the pixels below them, as a backdrop blur does.

use std::sync::Arc;

use super::layer::LayerPaint;
use crate::display::Item;
use crate::geometry::Region;
use crate::paint::{Blend, LayerOps, PaintOp};
use crate::picture::Canvas;

/// Returns the pixels to draw so that those in `wanted` come out right.
///
/// A blur mirrors the canvas in its sides. The caller must therefore cut the result only to the whole
/// picture or group, and not to a smaller part.
pub(crate) fn backdrop_region(items: &[Arc<Item>], wanted: Region) -> Region {
    let mut needed = wanted;
    // Each item widens what the items below it must draw.
    for item in items.iter().rev() {
        if item.passes_through() {
            needed = backdrop_region(item.children(), backdrop_region(&item.clipped, needed));
        } else if let Some(backdrop) = &item.backdrop {
            needed = needed.intersect(item.bounds.shape).inflate(backdrop.radius).union(needed);
        }
    }
    needed
}

/// Returns the operations that an item makes from what `canvas` holds now. Unlike the item's other
/// operations, they cannot be kept for another picture.
pub(super) fn backdrop_ops(item: &Item, paint: &LayerPaint, canvas: &mut Canvas) -> Vec<PaintOp> {
    let wanted = canvas.region().intersect(item.bounds.shape);
    let Some(backdrop) = item.backdrop.as_ref().filter(|_| !wanted.is_empty()) else { return Vec::new() };
    let mut ops = backdrop.effects.backdrop_ops(canvas, &paint.shape(), wanted);
    // A dissolving layer has its opacity in each of its operations.
    if item.compositing.blend == Blend::Dissolve {
        for op in &mut ops {
            op.opacity = item.compositing.opacity as f32;
        }
    }
    ops
}

/// Applies a layer's operations over those that it made from the backdrop.
pub(super) fn apply_over(from_backdrop: &[PaintOp], layer: &LayerOps, canvas: &mut Canvas) {
    if from_backdrop.is_empty() {
        return layer.apply(canvas);
    }
    let ops = [from_backdrop, &layer.ops].concat();
    LayerOps { ops, shape: layer.shape.clone(), ..*layer }.apply(canvas);
}
