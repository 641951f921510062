//! A path, walked by distance.

use kurbo::{BezPath, ParamCurve as _, ParamCurveDeriv as _, PathSeg};

use crate::geometry::{Point, Vec2};

/// Each curved segment is measured in this many chords.
const CHORDS: usize = 64;

/// A path's segments end to end. Past its ends an open one runs on straight, and a closed one goes round again.
pub(crate) struct Curve {
    segments: Vec<PathSeg>,
    /// In order of distance, and never empty.
    chords: Vec<Chord>,
    closed: bool,
    /// A distance in which it seldom changes course more than once.
    pub(super) grain: f64,
}

/// A part of a segment, along which distance is taken to grow evenly with the parameter.
struct Chord {
    segment: usize,
    parameters: [f64; 2],
    distances: [f64; 2],
}

impl Curve {
    /// Unless the path has no length.
    pub fn new(path: &BezPath) -> Option<Self> {
        let segments: Vec<_> = path.segments().collect();
        let (mut chords, mut distance) = (Vec::new(), 0.0);
        for (segment, shape) in segments.iter().enumerate() {
            let count = if matches!(shape, PathSeg::Line(_)) { 1 } else { CHORDS };
            for parameters in (0..count).map(|i| [i, i + 1].map(|end| end as f64 / count as f64)) {
                let length = shape.eval(parameters[0]).distance(shape.eval(parameters[1]));
                if length > 1e-9 {
                    chords.push(Chord { segment, parameters, distances: [distance, distance + length] });
                    distance += length;
                }
            }
        }
        let closed = segments.first()?.start().distance(segments.last()?.end()) <= 1e-4 * distance;
        let turns =
            segments.iter().map(|segment| if matches!(segment, PathSeg::Line(_)) { 3.0 } else { 8.0 });
        let grain = distance / turns.sum::<f64>();
        (!chords.is_empty()).then_some(Self { segments, chords, closed, grain })
    }

    pub fn length(&self) -> f64 {
        self.chords[self.chords.len() - 1].distances[1]
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The work of measuring a path, in about nanoseconds.
    pub fn cost(path: &BezPath) -> f64 {
        (path.elements().len() * CHORDS) as f64 * 50.0
    }

    /// The point at this distance from the start, and the unit vector along the path there.
    pub(super) fn at(&self, distance: f64) -> (Point, Vec2) {
        let distance = if self.closed { distance.rem_euclid(self.length()) } else { distance };
        let index = self.chords.partition_point(|chord| chord.distances[1] < distance);
        let Chord { segment, parameters: [t0, t1], distances: [from, to] } =
            self.chords[index.min(self.chords.len() - 1)];
        let (shape, within) = (self.segments[segment], distance.clamp(from, to));
        let t = t0 + (t1 - t0) * (within - from) / (to - from);
        let chord = shape.eval(t1) - shape.eval(t0);
        let velocity = match shape {
            PathSeg::Line(_) => chord,
            PathSeg::Quad(curve) => curve.deriv().eval(t).to_vec2(),
            PathSeg::Cubic(curve) => curve.deriv().eval(t).to_vec2(),
        };
        // A curve stands still where a control point lies on its end.
        let tangent = if velocity.hypot() > 1e-6 * chord.hypot() { velocity } else { chord }.normalize();
        (shape.eval(t) + tangent * (distance - within), tangent)
    }
}
