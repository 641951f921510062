//! Items that read the pixels below them.

use std::sync::Arc;

use crate::display::Item;
use crate::geometry::Region;
use crate::paint::{Blend, LayerOps, PaintOp};
use crate::picture::Canvas;

/// The pixels to draw so that those in `wanted` come out right. A canvas is mirrored in its sides, so this is to be
/// cut only to the whole picture or group.
pub(crate) fn backdrop_region(items: &[Arc<Item>], wanted: Region) -> Region {
    items.iter().rev().fold(wanted, |wanted, item| match item.effects.backdrop_radius() {
        _ if item.passes_through() => backdrop_region(item.children(), wanted),
        0.0 => wanted,
        radius => wanted.intersect(item.bounds.shape).inflate(radius).union(wanted),
    })
}

/// The operations that an item makes from what `canvas` holds now. Unlike its others, they cannot be kept.
pub(super) fn backdrop_ops(item: &Item, canvas: &mut Canvas) -> Vec<PaintOp> {
    let want = canvas.region().intersect(item.bounds.shape);
    if item.effects.backdrop_radius() == 0.0 || want.is_empty() {
        return Vec::new();
    }
    let mut ops = item.effects.backdrop_ops(canvas, want);
    if item.compositing.blend == Blend::Dissolve {
        // Such a layer's opacity is in each of its operations.
        ops.iter_mut().for_each(|op| op.opacity = item.compositing.opacity as f32);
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
