//! The steps for effects that need more than their layer's shape: its ground, its finished pixels or its backdrop.

use super::context::{Extents, FinishedLayer};
use super::list::Effects;
use crate::error::Result;
use crate::geometry::Region;
use crate::mask::Coverage;
use crate::paint::{Blend, LayerOps, PaintContext, PaintOp, Slot};
use crate::picture::Canvas;

impl Effects {
    /// Tells whether any effect needs the line that the layer stands on, which takes a search of the layer's ink.
    pub fn need_ground(&self) -> bool {
        self.reaches().any(|reach| reach.needs_ground)
    }

    /// Tells the effects where their layer lies.
    pub fn with_extents(mut self, extents: Extents) -> Self {
        self.extents = extents;
        self
    }

    /// Returns the pixels for which the upright layer's operations are needed: those in `visible`, and those that a
    /// reflection shows there.
    pub fn drawn_region(&self, visible: Region) -> Region {
        if !self.need_ground() {
            return visible;
        }
        let bounds = self.bounds(self.extents.shape);
        let mirrored = self.entries.iter().map(|entry| entry.effect.reflected_region(visible, &bounds));
        mirrored.map(|region| region.intersect(bounds.reflected)).fold(visible, Region::union)
    }

    /// Puts the reflections under a layer's operations, which must have been made for `drawn_region(visible)`.
    pub fn reflect(
        &self,
        mut layer: LayerOps,
        blend: Blend,
        paints: PaintContext<'_>,
        visible: Region,
    ) -> Result<LayerOps> {
        if !self.need_ground() {
            return Ok(layer);
        }
        let bounds = self.bounds(self.extents.shape);
        let finished = FinishedLayer { ops: &layer, blend, paints, bounds, visible };
        let mut ops = Vec::new();
        for entry in self.entries.iter() {
            let own = entry.blame(entry.effect.reflection_ops(&finished))?;
            ops.extend(own.into_iter().map(|op| PaintOp { slot: Slot::Reflection, ..op }));
        }
        ops.append(&mut layer.ops);
        Ok(LayerOps { region: visible, ops, ..layer })
    }

    /// Returns how many pixels round the shape the effects read the backdrop.
    pub fn backdrop_radius(&self) -> f64 {
        self.reaches().map(|reach| reach.backdrop_radius).fold(0.0, f64::max)
    }

    /// Returns the operations that are made from what `canvas` holds, for the pixels of `shape` in `want`.
    /// They go under all of the layer's other operations.
    pub fn backdrop_ops(&self, canvas: &mut Canvas, shape: &Coverage, want: Region) -> Vec<PaintOp> {
        let ops = self.entries.iter().flat_map(|entry| entry.effect.backdrop_ops(canvas, shape, want));
        ops.map(|op| PaintOp { slot: Slot::Backdrop, ..op }).collect()
    }
}
