//! Where a shape's outline cuts the rows and the columns of a grid.

use kurbo::Line;

use crate::geometry::{Affine, Rect};
use crate::mask::outline::Edges;

/// A crossing's place is a fixed-point number with this many steps from one node to the next.
const STEPS: f64 = 1024.0;
/// A hole of a smaller area than this many cells is filled. It is too small to see, and would still leave a deep dimple.
const MIN_HOLE_AREA: f64 = 1.0;

/// A stretch of one row or column that lies inside the shape. Places count in nodes of the finest grid.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// This is the index of the row or the column.
    pub line: usize,
    pub start: f64,
    pub end: f64,
}

/// A hole in the shape, which a coarse grid's rows and columns may all miss.
#[derive(Clone, Copy)]
pub(super) struct Hole {
    /// These are the x and the y of the middle of its bounds.
    pub centre: [f64; 2],
    /// These are the width and the height of its bounds.
    pub size: [f64; 2],
}

#[derive(Default)]
pub(super) struct Spans {
    pub of_rows: Vec<Span>,
    pub of_columns: Vec<Span>,
    pub holes: Vec<Hole>,
}

impl Spans {
    /// `to_grid` takes the edges to where the nodes lie on whole numbers, and none of the edges below 0.
    pub fn new(edges: &Edges, to_grid: Affine) -> Self {
        let swap_axes = Affine::new([0.0, 1.0, 1.0, 0.0, 0.0, 0.0]);
        let mut lines = Vec::with_capacity(edges.lines().len());
        let mut holes = Vec::new();
        for contour in edges.lines().chunk_by(|line, next| line.p1 == next.p0) {
            let start = lines.len();
            lines.extend(contour.iter().map(|&line| to_grid * line));
            let own = &lines[start..];
            let area =
                own.iter().map(|line| (line.p0 - own[0].p0).cross(line.p1 - own[0].p0)).sum::<f64>() / 2.0;
            let is_closed = own[0].p0 == own[own.len() - 1].p1;
            if is_closed && area < -MIN_HOLE_AREA {
                let bounds = own
                    .iter()
                    .fold(Rect::from_points(own[0].p0, own[0].p0), |all, line| all.union_pt(line.p1));
                holes.push(Hole {
                    centre: [bounds.center().x, bounds.center().y],
                    size: [bounds.width(), bounds.height()],
                });
            } else if is_closed && area < 0.0 {
                lines.truncate(start);
            }
        }
        let transposed: Vec<_> = lines.iter().map(|&line| swap_axes * line).collect();
        Self { of_rows: of_rows(&lines), of_columns: of_rows(&transposed), holes }
    }
}

/// Scan-converts the edges by the non-zero rule.
fn of_rows(lines: &[Line]) -> Vec<Span> {
    // From its highest bits down, a crossing holds its row, its place, and whether its edge runs down.
    let mut crossings = Vec::new();
    for line in lines {
        let runs_down = line.p0.y < line.p1.y;
        let (top, bottom) = if runs_down { (line.p0, line.p1) } else { (line.p1, line.p0) };
        for row in top.y.ceil() as u32..bottom.y.ceil() as u32 {
            let x = top.x + (bottom.x - top.x) * ((f64::from(row) - top.y) / (bottom.y - top.y));
            crossings
                .push(u64::from(row) << 32 | u64::from((x * STEPS + 0.5) as u32) << 1 | u64::from(runs_down));
        }
    }
    crossings.sort_unstable();

    let mut spans: Vec<Span> = Vec::new();
    let mut winding = 0;
    let mut start = 0.0;
    for crossing in crossings {
        let line = (crossing >> 32) as usize;
        let place = f64::from(crossing as u32 >> 1) / STEPS;
        if winding == 0 {
            // Two shapes that abut have no edge between them.
            start =
                spans.pop_if(|last| last.line == line && last.end == place).map_or(place, |last| last.start);
        }
        winding += if crossing & 1 == 1 { 1 } else { -1 };
        if winding == 0 {
            spans.push(Span { line, start, end: place });
        }
    }
    spans
}
