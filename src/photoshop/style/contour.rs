//! Contours: the curves that reshape a shadow, a glow, satin or a bevel.

use super::converter::tidy;
use crate::keys::Value;
use crate::photoshop::format::Descriptor;

const MOST_POINTS: usize = 256;

/// From 0 to 1, and from left to right.
pub(super) struct Contour(Vec<Knot>);

#[derive(Clone, Copy)]
struct Knot {
    x: f64,
    y: f64,
    is_corner: bool,
}

impl Contour {
    /// Straight if there is none.
    pub fn of(effect: &Descriptor, key: &str) -> Self {
        let knot = |point: &Descriptor| {
            let part = |axis| Some((point.number(axis)? / 255.0).clamp(0.0, 1.0));
            Some(Knot { x: part("Hrzn")?, y: part("Vrtc")?, is_corner: point.flag("Cnty") == Some(false) })
        };
        let points = effect.object(key).into_iter().flat_map(|contour| contour.objects("Crv"));
        let mut knots: Vec<_> = points.filter_map(knot).take(MOST_POINTS).collect();
        knots.sort_by(|a, b| a.x.total_cmp(&b.x));
        if knots.len() < 2 {
            knots = [0.0, 1.0].map(|end| Knot { x: end, y: end, is_corner: false }).into();
        }
        Self(knots)
    }

    /// Whether it changes nothing.
    pub fn is_linear(&self) -> bool {
        self.0.iter().all(|knot| knot.x == knot.y) && self.0[self.0.len() - 1].x - self.0[0].x == 1.0
    }

    /// The same curve over a part of the width.
    pub fn squeezed(self, start: f64, width: f64) -> Self {
        Self(self.0.into_iter().map(|knot| Knot { x: start + knot.x * width, ..knot }).collect())
    }

    /// `None` if it changes nothing.
    pub fn value(mut self) -> Option<Value> {
        self.0.dedup_by_key(|knot| tidy(knot.x));
        let point = |knot: &Knot| {
            let corner = knot.is_corner.then(|| "corner".into());
            Value::list([knot.x, knot.y].map(|part| Value::from(tidy(part))).into_iter().chain(corner))
        };
        (self.0.len() > 1 && !self.is_linear()).then(|| Value::list(self.0.iter().map(point)))
    }
}
