//! The steps for effects that need more than the layer's shape: its ground, its finished pixels or its backdrop.

use super::context::{Extents, FinishedLayer};
use super::list::Effects;
use crate::error::Result;
use crate::geometry::Region;
use crate::paint::{Blend, LayerOps, PaintContext, PaintOp, Slot};
use crate::picture::Canvas;

impl Effects {
    pub fn need_ground(&self) -> bool {
        self.reaches().any(|reach| reach.stands)
    }

    pub fn standing(self, extents: Extents) -> Self {
        Self { extents, ..self }
    }

    /// The pixels for which the layer's operations are needed: those in `visible`, and those mirrored there.
    pub fn drawn_region(&self, visible: Region) -> Region {
        if !self.need_ground() {
            return visible;
        }
        let bounds = self.bounds(self.extents.shape);
        let mirrored = self.entries.iter().map(|entry| entry.effect.reflected_region(visible, &bounds));
        mirrored.map(|region| region.intersect(bounds.reflected)).fold(visible, Region::union)
    }

    /// Puts the reflections under a layer's operations, which were made for `drawn_region(visible)`.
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
        let (finished, mut ops) = (FinishedLayer { ops: &layer, blend, paints, bounds, visible }, Vec::new());
        for entry in self.entries.iter() {
            let own = entry.blame(entry.effect.reflection_ops(&finished))?;
            ops.extend(own.into_iter().map(|op| PaintOp { slot: Slot::Reflection, ..op }));
        }
        ops.append(&mut layer.ops);
        Ok(LayerOps { region: visible, ops, ..layer })
    }

    /// How far round the shape they read what is below the layer.
    pub fn backdrop_radius(&self) -> f64 {
        self.reaches().map(|reach| reach.backdrop).fold(0.0, f64::max)
    }

    /// The operations that depend on what `canvas` holds, for the shape's pixels in `want`. They go under all others.
    pub fn backdrop_ops(&self, canvas: &mut Canvas, want: Region) -> Vec<PaintOp> {
        let ops = self.entries.iter().flat_map(|entry| entry.effect.backdrop_ops(canvas, want));
        ops.map(|op| PaintOp { slot: Slot::Backdrop, ..op }).collect()
    }
}
