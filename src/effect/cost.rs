//! What a layer's effects will take to draw.

use super::list::{Effects, SHARED_MARGIN};
use crate::budget::Cost;
use crate::geometry::Region;
use crate::paint::{Blend, Fill};

const DISTANCE_FIELD: Cost = Cost::new(5.0, 4.0, 0.0);
const JOINED_CONTENT: Cost = Cost::new(4.0, 4.0, 0.0);
const GROWN_MASK: Cost = Cost::new(1.0, 1.0, 0.0);
/// A wide blur draws an outline small, so that it needs no more than this many pixels round its result.
const WIDEST_MARGIN: f64 = 900.0;

/// What is known of a shape before it is drawn.
#[derive(Clone, Copy, Default)]
pub(crate) struct ShapeSize {
    pub bounds: Region,
    /// Whether any of it is pixels.
    pub is_raster: bool,
    /// Of its outline, if it has one: the straight pieces, and their length in pixels.
    pub edges: f64,
    pub length: f64,
}

impl Effects {
    /// For their masks in `visible`.
    pub fn cost(&self, shape: ShapeSize, visible: Region) -> Cost {
        let (bounds, area) = (self.bounds(shape.bounds), |region: Region| region.area() as f64);
        let depth = self.reaches().map(|reach| reach.depth).fold(0.0, f64::max) + self.stroke();
        let is_extruded = self.reaches().any(|reach| reach.extrusion.is_some());
        let read = self.input_region(visible).intersect(bounds.outline.inflate(depth + 1.0));
        let shared = visible.inflate(SHARED_MARGIN);
        let mut cost = DISTANCE_FIELD.times(if depth > 0.0 { area(read.intersect(shared)) } else { 0.0 });
        for effect in self.shown().map(|entry| &entry.effect) {
            let (reach, output) =
                (effect.reach(), effect.paint_bounds(&bounds).union(bounds.outline).intersect(visible));
            // An outline that is swept may lie anywhere on the way.
            let input = if reach.extrusion.is_some() {
                read
            } else {
                effect.input_region(output, &bounds).intersect(read)
            };
            let most = if shape.is_raster || reach.full_size {
                f64::INFINITY
            } else {
                area(output.inflate(WIDEST_MARGIN))
            };
            // These read pixels that lie beyond the shape, and beyond the canvas.
            let margin = reach.backdrop.max(if reach.stands { reach.radius.min(WIDEST_MARGIN) } else { 0.0 });
            let margin = margin.max(reach.margin);
            let mirrored = effect.reflected_region(visible, &bounds);
            let pixels = area(input).min(most).max(area(output.inflate(margin))).max(area(mirrored));
            cost = cost + effect.cost().times(pixels);
            let grows = reach.depth > 0.0 || (self.stroke() > 0.0 && !is_extruded);
            let is_outlined = self.strokes().any(|stroke| !stroke.is_plain());
            if grows && (is_extruded || is_outlined || !shared.contains(input)) {
                cost = cost + DISTANCE_FIELD.times(area(input).min(most)).finished();
            }
            if grows && shape.is_raster && self.options.faint_edges {
                cost = cost + DISTANCE_FIELD.times(area(input)).finished();
            }
            if reach.depth > 0.0 {
                cost = cost + GROWN_MASK.times(pixels);
            }
            let (edge, length) = if effect.follows_edge() || grows { (300.0, 25.0) } else { (20.0, 4.0) };
            cost = cost + Cost::new(shape.edges * edge + shape.length * length, 0.0, shape.edges * 200.0);
        }
        let joins = self.shown().any(|entry| self.joins_content(entry));
        cost + JOINED_CONTENT.times(if joins { area(shape.bounds.intersect(visible)) } else { 0.0 })
    }

    /// Every paint that they lay on, with `None` for the content's own.
    pub fn paints(&self) -> impl Iterator<Item = (Option<&Fill>, Blend)> {
        self.shown().flat_map(|entry| entry.effect.paints())
    }
}
