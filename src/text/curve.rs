//! A path that can be walked by distance. Its arc length is tabulated once, along short chords.

use kurbo::{BezPath, ParamCurve as _, ParamCurveDeriv as _, PathSeg};

use crate::budget::rates;
use crate::geometry::{Point, Vec2};

/// Each curved segment is measured in this many chords.
const CHORDS: usize = 64;

/// A path's segments, end to end. Past its ends an open path runs on straight, and a closed one goes round again.
pub(crate) struct Curve {
    segments: Vec<PathSeg>,
    /// The chords are in order of distance, and there is at least one.
    chords: Vec<Chord>,
    closed: bool,
    /// Within this many pixels, the path seldom changes course more than once.
    pub(super) turn_spacing: f64,
}

/// A part of a segment, along which distance is taken to grow evenly with the curve's parameter.
struct Chord {
    /// The index of the segment.
    segment: usize,
    /// The segment's parameter at the chord's start and at its end.
    parameters: [f64; 2],
    /// The distance along the whole path at the chord's start and at its end, in pixels.
    distances: [f64; 2],
}

impl Curve {
    /// Measures a path. Returns `None` if the path has no length.
    pub fn new(path: &BezPath) -> Option<Self> {
        let segments: Vec<_> = path.segments().collect();
        let mut chords = Vec::new();
        let mut distance = 0.0;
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
        // These are generous counts of how often one segment can change course, with its ends.
        let turns =
            segments.iter().map(|segment| if matches!(segment, PathSeg::Line(_)) { 3.0 } else { 8.0 });
        let turn_spacing = distance / turns.sum::<f64>();
        (!chords.is_empty()).then_some(Self { segments, chords, closed, turn_spacing })
    }

    pub fn length(&self) -> f64 {
        self.chords[self.chords.len() - 1].distances[1]
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Returns the work of measuring a path, in about nanoseconds.
    pub fn cost(path: &BezPath) -> f64 {
        (path.elements().len() * CHORDS) as f64 * rates::PATH_CHORD.work
    }

    /// Returns the point at this distance from the start, and the unit vector along the path there.
    pub(super) fn at(&self, distance: f64) -> (Point, Vec2) {
        let distance = if self.closed { distance.rem_euclid(self.length()) } else { distance };
        let index = self.chords.partition_point(|chord| chord.distances[1] < distance);
        let Chord { segment, parameters: [t0, t1], distances: [from, to] } =
            self.chords[index.min(self.chords.len() - 1)];
        let shape = self.segments[segment];
        let within = distance.clamp(from, to);
        let t = t0 + (t1 - t0) * (within - from) / (to - from);
        let chord = shape.eval(t1) - shape.eval(t0);
        let velocity = match shape {
            PathSeg::Line(_) => chord,
            PathSeg::Quad(curve) => curve.deriv().eval(t).to_vec2(),
            PathSeg::Cubic(curve) => curve.deriv().eval(t).to_vec2(),
        };
        // A curve's velocity is zero where a control point lies on its end, and the chord then gives the direction.
        let direction = if velocity.hypot() > 1e-6 * chord.hypot() { velocity } else { chord };
        let tangent = direction.normalize();
        (shape.eval(t) + tangent * (distance - within), tangent)
    }
}
