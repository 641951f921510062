//! The way that an extrusion takes: along parallel lines, or towards a vanishing point.

use crate::budget::Budget;
use crate::error::Result;
use crate::geometry::{Region, Vec2};
use crate::mask::{Edges, PerspectiveExtrusion, Sweep};

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Extrusion {
    pub sweep: Sweep,
    /// From the centre of the layer's frame.
    pub vanishing_point: Option<Vec2>,
}

impl Extrusion {
    /// The most by which it moves the sides of the layer's bounds.
    pub fn travel(self) -> Vec2 {
        let within = |offset: f64| offset.clamp(-self.sweep.length, self.sweep.length);
        self.vanishing_point.map_or(self.sweep.travel(), |point| Vec2::new(within(point.x), within(point.y)))
    }

    pub fn perspective(self, frame: Region) -> Option<PerspectiveExtrusion> {
        let frame = frame.rect();
        self.vanishing_point
            .map(|point| PerspectiveExtrusion::new(frame, frame.center() + point, self.sweep.length))
    }

    /// Around all that a shape within `region` passes over.
    pub fn reach(self, region: Region, frame: Region) -> Region {
        self.perspective(frame)
            .map_or_else(|| region.sweep(self.travel()), |perspective| perspective.reach(region))
    }

    /// The part of a shape within `whole` that may pass over `region`.
    pub fn sources(self, region: Region, whole: Region) -> Region {
        if self.vanishing_point.is_some() { region.union(whole) } else { region.sweep(-self.travel()) }
    }

    /// It is complete inside `region`.
    pub fn outline(self, edges: &Edges, frame: Region, region: Region, budget: &Budget) -> Result<Edges> {
        match self.perspective(frame) {
            Some(perspective) => perspective.outline(edges, budget),
            None => self.sweep.meter(edges, budget).map(|()| self.sweep.outline(edges, region)),
        }
    }

    /// Whether the two differ in nothing but their length.
    pub fn is_along(self, other: Self) -> bool {
        (self.sweep.direction, self.vanishing_point) == (other.sweep.direction, other.vanishing_point)
    }
}
