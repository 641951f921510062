//! Closed contours through lists of points.

use kurbo::{BezPath, PathEl};

use crate::geometry::{Point, Vec2};

pub(super) fn polygon(corners: &[Point]) -> BezPath {
    let mut path: BezPath = corners.first().map(|&first| PathEl::MoveTo(first)).into_iter().collect();
    path.extend(corners.iter().skip(1).map(|&corner| PathEl::LineTo(corner)));
    path.close_path();
    path
}

/// Returns the quadratic B-spline of a polygon, which touches the middle of each side and rounds each corner.
pub(super) fn rounded(corners: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(corners[corners.len() - 1].midpoint(corners[0]));
    for (&corner, &next) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        path.quad_to(corner, corner.midpoint(next));
    }
    path.close_path();
    path
}

/// Returns the trace of a round pen whose pressure changes. `pen` takes the share of the way, and gives the pen's
/// centre and its radius there. It is asked at `steps` equal steps, and must turn gently from each to the next.
pub(super) fn trace(steps: usize, pen: &dyn Fn(f64) -> (Point, f64)) -> BezPath {
    let stops: Vec<_> = (0..=steps).map(|step| pen(step as f64 / steps as f64)).collect();
    let forwards = |step: usize| {
        let chord = stops[(step + 1).min(steps)].0 - stops[step.saturating_sub(1)].0;
        if chord.hypot() > 0.0 { chord.normalize() * stops[step].1 } else { Vec2::ZERO }
    };
    let mut corners = Vec::with_capacity(2 * steps + 6);
    // The contour goes out along the pen's left and comes back along its right, with a square round each end.
    for sign in [1.0, -1.0] {
        let mut last = (Point::ZERO, Vec2::ZERO);
        for step in 0..=steps {
            let step = if sign > 0.0 { step } else { steps - step };
            last = (stops[step].0, forwards(step) * sign);
            corners.push(last.0 - last.1.turn_90());
        }
        let (end, beyond) = last;
        corners.extend([end + beyond - beyond.turn_90(), end + beyond + beyond.turn_90()]);
    }
    rounded(&corners)
}
