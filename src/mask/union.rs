//! Uniting shapes, so that overlaps count once and leave no edge inside.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::Line;

use super::outline::Outline;
use crate::budget::Budget;
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::{Point, Rect};

/// Shapes nearer than this, in pixels, count as touching.
const NEAR: f64 = 1e-3;

/// The work that a polygon union takes for each edge, and for each crossing of two.
const EDGE_WORK: f64 = 500.0;
const CROSSING_WORK: f64 = 1000.0;
/// Work that is counted is paid for once there is this much.
const INSTALMENT: f64 = 1e5;
const UNITING: &str = "uniting outlines that cross or overlap";

impl Outline {
    /// What the contours enclose by the non-zero rule, with no overlap and wound the standard way.
    pub fn united(&self) -> Self {
        self.simplified(FillRule::NonZero)
    }

    fn simplified(&self, rule: FillRule) -> Self {
        Self { contours: self.contours.simplify_shape_as::<i64>(rule).into_iter().flatten().collect() }
    }

    /// As `united`, for an outline from outside, whose crossings may number the square of its edges.
    pub fn united_within(&self, budget: &Budget) -> Result<Self> {
        self.meter_union(budget).map(|()| self.united())
    }

    /// As `united_within`, without what is wound the wrong way.
    pub(super) fn positive_within(&self, budget: &Budget) -> Result<Self> {
        self.meter_union(budget).map(|()| self.simplified(FillRule::Positive))
    }

    fn meter_union(&self, budget: &Budget) -> Result<()> {
        budget.meter(self.point_count() as f64 * EDGE_WORK, UNITING)?;
        let mut lines = Vec::with_capacity(self.point_count());
        self.for_each_line(|line| lines.push(line));
        let from_left = from_left(lines.iter().map(|&line| bounds_of(line)));
        let mut work = 0.0;
        for (place, &(bounds, i)) in from_left.iter().enumerate() {
            for &(other, j) in from_left[place + 1..].iter().take_while(|(other, _)| other.x0 <= bounds.x1) {
                let crosses = (other.y0 <= bounds.y1) & (other.y1 >= bounds.y0) && cross(lines[i], lines[j]);
                work += if crosses { CROSSING_WORK } else { 10.0 };
            }
            if work > INSTALMENT {
                budget.meter(std::mem::take(&mut work), UNITING)?;
            }
        }
        budget.meter(work, UNITING)
    }

    pub fn within(&self, rect: Rect) -> Self {
        let window = Self::rectangle(rect).contours;
        let shapes = self.contours.overlay(&window, OverlayRule::Intersect, FillRule::NonZero);
        Self { contours: shapes.into_iter().flatten().collect() }
    }

    /// The union with a shape whose edges all lie well within this one.
    pub(super) fn with_holes_filled_by(&self, inner: &Self, budget: &Budget) -> Result<Self> {
        budget.meter(5.0 * (self.contours.len() * inner.point_count()) as f64, UNITING)?;
        Ok(Self {
            contours: self.contours.iter().filter(|contour| !inner.encloses(contour[0])).cloned().collect(),
        })
    }

    /// Without its holes, and without the islands in those.
    pub(super) fn without_holes(
        self,
        is_hole: impl Fn(&[[f64; 2]]) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        let (holes, mut contours): (Vec<_>, Vec<_>) =
            self.contours.into_iter().partition(|contour| is_hole(contour));
        for hole in holes.into_iter().map(|hole| Self { contours: vec![hole] }) {
            // Contours may share a vertex, but no edge.
            let on_edge =
                |contour: &[[f64; 2]]| [0, 1].map(|axis| contour[0][axis].midpoint(contour[1][axis]));
            let bounds = hole.bounds().unwrap_or_default();
            let is_near = |contour: &[[f64; 2]]| bounds.contains(<(f64, f64)>::from(on_edge(contour)));
            let near = contours.iter().filter(|contour| is_near(contour)).count();
            budget.meter(5.0 * (contours.len() + near * hole.point_count()) as f64, UNITING)?;
            contours.retain(|contour| !(is_near(contour) && hole.encloses(on_edge(contour))));
        }
        Ok(Self { contours })
    }

    fn encloses(&self, [x, y]: [f64; 2]) -> bool {
        self.lines().map(|line| winding(line, Point::new(x, y))).sum::<i32>() != 0
    }
}

fn winding(line: Line, point: Point) -> i32 {
    if (line.p0.y <= point.y) == (line.p1.y <= point.y) {
        return 0;
    }
    let downwards = line.p1.y > line.p0.y;
    match ((line.p1 - line.p0).cross(point - line.p0) > 0.0, downwards) {
        (true, true) => 1,
        (false, false) => -1,
        _ => 0,
    }
}

fn bounds_of(Line { p0, p1 }: Line) -> Rect {
    Rect::new(min(p0.x, p1.x), min(p0.y, p1.y), max(p0.x, p1.x), max(p0.y, p1.y))
}

/// Each rectangle with its index, in the order of their left sides as `f32` rounds them.
fn from_left(rects: impl Iterator<Item = Rect>) -> Vec<(Rect, usize)> {
    let rects = Vec::from_iter(rects);
    // Whole numbers sort several times faster than rectangles do.
    let key = |(index, rect): (usize, &Rect)| {
        let bits = (rect.x0 as f32).to_bits();
        u64::from(if bits >> 31 == 0 { bits | 1 << 31 } else { !bits }) << 32 | index as u64
    };
    let mut keys: Vec<_> = rects.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| (rects[key as u32 as usize], key as u32 as usize)).collect()
}

/// One outline from many, each already united. Only those that touch pay for a polygon union.
pub(crate) fn unite(pieces: Vec<Outline>, budget: &Budget) -> Result<Outline> {
    let pieces: Vec<_> =
        pieces.into_iter().filter_map(|p| Some((p.bounds()?.inflate(NEAR, NEAR), p))).collect();
    // The pieces themselves stay in reading order, so that a band of rows finds its edges together in memory.
    let mut leaders: Vec<usize> = (0..pieces.len()).collect();
    for row in in_rows(pieces.iter().map(|(bounds, _)| *bounds).zip(0..).collect()) {
        for (place, &(bounds, i)) in row.iter().enumerate() {
            let beside = row[place + 1..].iter().take_while(|(other, _)| other.x0 <= bounds.x1);
            budget.meter(beside.clone().count() as f64 * 5.0, UNITING)?;
            for &(other, j) in beside.filter(|(other, _)| other.overlaps(bounds)) {
                let (ours, theirs) = (leader(&mut leaders, i), leader(&mut leaders, j));
                if ours != theirs && touch(&pieces[i].1, &pieces[j].1, bounds.intersect(other), budget)? {
                    leaders[theirs] = ours;
                }
            }
        }
    }
    let mut groups = vec![Vec::new(); pieces.len()];
    for (i, (_, piece)) in pieces.into_iter().enumerate() {
        groups[leader(&mut leaders, i)].push(piece);
    }
    let mut contours = Vec::new();
    for group in groups {
        contours.extend(merged(group, budget)?.contours);
    }
    Ok(Outline { contours })
}

/// Parted wherever a level line runs clear between them, as it does between most lines of text. Each row is in the
/// order of its left sides.
fn in_rows(mut rects: Vec<(Rect, usize)>) -> Vec<Vec<(Rect, usize)>> {
    rects.sort_by(|a, b| a.0.y0.total_cmp(&b.0.y0));
    let (mut rows, mut bottom) = (Vec::<Vec<_>>::new(), f64::NEG_INFINITY);
    for item @ (rect, _) in rects {
        match rows.last_mut().filter(|_| rect.y0 <= bottom) {
            Some(row) => row.push(item),
            None => rows.push(vec![item]),
        }
        bottom = bottom.max(rect.y1);
    }
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0)));
    rows
}

/// Unites halves first, so that a heap of overlapping letters sheds its hidden edges early.
fn merged(mut group: Vec<Outline>, budget: &Budget) -> Result<Outline> {
    if group.len() < 2 {
        return Ok(group.pop().unwrap_or_default());
    }
    if group.len() > 8 {
        let later = group.split_off(group.len() / 2);
        group = vec![merged(group, budget)?, merged(later, budget)?];
    }
    let all = Outline { contours: group.into_iter().flat_map(|piece| piece.contours).collect() };
    budget.meter(all.point_count() as f64 * EDGE_WORK, UNITING).map(|()| all.united())
}

fn leader(leaders: &mut [usize], mut piece: usize) -> usize {
    while leaders[piece] != piece {
        leaders[piece] = leaders[leaders[piece]];
        piece = leaders[piece];
    }
    piece
}

fn touch(a: &Outline, b: &Outline, shared: Rect, budget: &Budget) -> Result<bool> {
    let near = |outline: &Outline| -> Vec<(Line, Rect)> {
        let boxed =
            outline.lines().map(|line| (line, Rect::from_points(line.p0, line.p1).inflate(NEAR, NEAR)));
        boxed.filter(|(_, bounds)| bounds.overlaps(shared)).collect()
    };
    let holds = |outer: &Outline, inner: &Outline| {
        inner.contours.iter().any(|c| shared.contains(Point::new(c[0][0], c[0][1])) && outer.encloses(c[0]))
    };
    let (ours, theirs) = (near(a), near(b));
    budget.meter((ours.len() * theirs.len() + 10 * (a.point_count() + b.point_count())) as f64, UNITING)?;
    let crosses = |&(line, bounds): &(Line, Rect)| {
        theirs.iter().any(|&(other, around)| bounds.overlaps(around) && cross(line, other))
    };
    Ok(ours.iter().any(crosses) || holds(a, b) || holds(b, a))
}

fn cross(a: Line, b: Line) -> bool {
    straddles(a, b) && straddles(b, a)
}

/// Whether `other` reaches both sides of the endless line through `line`.
fn straddles(line: Line, other: Line) -> bool {
    let along = line.p1 - line.p0;
    let (p, q) = (along.cross(other.p0 - line.p0), along.cross(other.p1 - line.p0));
    let near = NEAR * along.hypot2().sqrt();
    min(p, q) <= near && max(p, q) >= -near && near > 0.0
}
