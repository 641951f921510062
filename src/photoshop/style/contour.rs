//! Reads contours: the curves that reshape a shadow, a glow, satin or a bevel.

use crate::photoshop::format::Descriptor;
use crate::photoshop::model::{ContourCurve, ContourKnot, rounded};

/// The most knots that are read. Photoshop's coordinates run from 0 to 255, so no more can differ in x.
const MAX_KNOTS: usize = 256;

impl ContourCurve {
    /// Reads the contour under `key`. If it is absent or has too few knots, the result is the identity.
    pub(super) fn read(effect: &Descriptor, key: &str) -> Self {
        let mut knots = Vec::new();
        if let Some(contour) = effect.object(key) {
            knots.extend(contour.objects("Crv").filter_map(read_knot).take(MAX_KNOTS));
        }
        knots.sort_by(|a, b| a.x.total_cmp(&b.x));
        if knots.len() < 2 {
            knots = [0.0, 1.0].map(|end| ContourKnot { x: end, y: end, is_corner: false }).into();
        }
        Self(knots)
    }

    /// Returns whether the curve is the diagonal from 0 to 1, which changes nothing.
    pub(super) fn is_identity(&self) -> bool {
        let width = self.0[self.0.len() - 1].x - self.0[0].x;
        width == 1.0 && self.0.iter().all(|knot| knot.x == knot.y)
    }

    /// Returns the same curve over the part of the x axis that begins at `start` and has this `width`.
    pub(super) fn squeezed(self, start: f64, width: f64) -> Self {
        Self(self.0.into_iter().map(|knot| ContourKnot { x: start + knot.x * width, ..knot }).collect())
    }

    /// Drops each knot whose rounded x repeats that of the knot before it. Returns `None` if what is left is
    /// the identity, or is no curve at all.
    pub(super) fn unless_identity(mut self) -> Option<Self> {
        self.0.dedup_by_key(|knot| rounded(knot.x));
        (self.0.len() > 1 && !self.is_identity()).then_some(self)
    }
}

fn read_knot(point: &Descriptor) -> Option<ContourKnot> {
    let coordinate = |axis| Some((point.number(axis)? / 255.0).clamp(0.0, 1.0));
    // `Cnty` says whether the curve is continuous, which means smooth, at this knot.
    Some(ContourKnot { x: coordinate("Hrzn")?, y: coordinate("Vrtc")?, is_corner: point.is_off("Cnty") })
}
