//! The outline of a coverage plane: where it crosses one half, to a fraction of a pixel (marching squares).

use kurbo::Line;

use super::outline::Edges;
use super::plane::Coverage;
use crate::error::Result;
use crate::geometry::Point;
use crate::limits::Limits;

/// About the noise of a crossing found from 8-bit samples, in pixels.
const TOLERANCE: f64 = 0.03;

/// The gap between the centre of pixel (x, y) and that of the pixel below it or to its right.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    y: i32,
    x: i32,
    downwards: bool,
}

pub(crate) fn trace(coverage: &Coverage, limits: &Limits) -> Result<Edges> {
    let mut links = links(coverage, limits)?;
    links.sort_unstable();
    let mut visited = vec![false; links.len()];
    let (mut lines, mut contour) = (Vec::new(), Vec::new());
    for start in 0..links.len() {
        contour.clear();
        let mut link = start;
        while !std::mem::replace(&mut visited[link], true) {
            contour.push(crossing(coverage, links[link].0));
            link = links.binary_search_by_key(&links[link].1, |&(from, _)| from).unwrap_or(start);
        }
        if let Some(&first) = contour.first() {
            contour.push(first);
            simplify(&contour, &mut lines);
        }
    }
    Ok(Edges::new(lines))
}

/// Each step of the outline across a square of four pixel centres.
fn links(coverage: &Coverage, limits: &Limits) -> Result<Vec<(Gap, Gap)>> {
    const BLOCK: usize = 32;
    let region = coverage.region().inflate(1.0);
    let length = region.width().next_multiple_of(BLOCK) + 1;
    let (mut links, mut spare_above, mut spare_below) = (Vec::new(), vec![0; length], vec![0; length]);
    for y in region.rows() {
        let above = coverage.span(region.x0, y, &mut spare_above);
        let below = coverage.span(region.x0, y + 1, &mut spare_below);
        for start in (0..length - 1).step_by(BLOCK) {
            let pairs = above[start..=start + BLOCK].iter().zip(&below[start..=start + BLOCK]);
            let (any, all) = pairs.fold((0, 255), |(any, all), (a, b)| (any | a | b, all & a & b));
            if (any ^ all) < 128 {
                continue;
            }
            for i in start..start + BLOCK {
                let x = region.x0 + i as i32;
                let corners = [above[i], above[i + 1], below[i + 1], below[i]];
                let inside = corners.map(|level| level >= 128);
                let sides = [(x, y, false), (x + 1, y, true), (x, y + 1, false), (x, y, true)];
                let gap = |side: usize| Gap { x: sides[side].0, y: sides[side].1, downwards: sides[side].2 };
                let enters = |&side: &usize| !inside[side] && inside[(side + 1) % 4];
                for side in (0..4).filter(|&side| inside[side] && !inside[(side + 1) % 4]) {
                    // Where two corners meet diagonally, the middle decides whether they join.
                    let joined = corners.iter().map(|&level| u32::from(level)).sum::<u32>() >= 510;
                    let mut others = (1..4).map(|turn| (side + turn) % 4).filter(enters);
                    let to = if joined { others.next() } else { others.next_back() };
                    links.extend(to.map(|to| (gap(side), gap(to))));
                }
            }
        }
        limits.edges.check(links.len() as f64, || "the detail in this picture's outline".into())?;
    }
    Ok(links)
}

fn crossing(coverage: &Coverage, Gap { x, y, downwards }: Gap) -> Point {
    let level = |along: i32, across: i32| {
        let (dx, dy) = if downwards { (across, along) } else { (along, across) };
        f64::from(coverage.get(x + dx, y + dy)) / 255.0
    };
    let (here, next) = (level(0, 0), level(1, 0));
    let interpolated = (here - 0.5) / (here - next);
    // A sharp edge that squarely crosses the gap is not linear between the centres: there the areas tell.
    let by_area = if here > next { here + next - 0.5 } else { 1.5 - here - next };
    let slant = (level(0, 1) + level(1, 1) - level(0, -1) - level(1, -1)).abs() / 2.0;
    let sharp = ((here - next).abs() * 10.0 - 4.0).clamp(0.0, 1.0) * (1.0 - slant * slant).max(0.0);
    let along = interpolated + (by_area - interpolated) * sharp;
    Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5) + if downwards { (0.0, along) } else { (along, 0.0) }
}

/// Douglas and Peucker's simplification. Short stretches keep its worst case away.
fn simplify(points: &[Point], lines: &mut Vec<Line>) {
    const STRETCH: usize = 256;
    let (first, last) = (points[0], points[points.len() - 1]);
    let run = last - first;
    let stray = |i: usize| {
        let offset = points[i] - first;
        (offset - run * (offset.dot(run) / run.hypot2().max(1e-12)).clamp(0.0, 1.0)).hypot2()
    };
    let split = if points.len() > STRETCH {
        Some(points.len() / 2)
    } else {
        let strays = (1..points.len() - 1).map(|i| (stray(i), i));
        strays
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|worst| worst.0 > TOLERANCE * TOLERANCE)
            .map(|worst| worst.1)
    };
    match split {
        Some(split) => {
            simplify(&points[..=split], lines);
            simplify(&points[split..], lines);
        }
        None => lines.push(Line::new(first, last)),
    }
}
