//! Uniting shapes, so that overlaps count once and leave no edge inside.
//!
//! The rasteriser would count an overlap twice, and a stroke would follow the hidden edges. The polygon union
//! itself comes from the i_overlay crate. It is slow beside the other kernels, and most letters touch no
//! other, so this file finds the few shapes that need it:
//!
//! 1. Sweep and prune finds the pairs of shapes whose bounding boxes overlap.
//! 2. Such a pair *touches* if two of its edges cross, or if one shape holds a point of the other.
//! 3. A union-find structure gathers touching shapes into groups, and each group is united by itself.
//!
//! ```text
//!   [T][y][p][e]    [f[f]l]          four groups of one, which are copied, and one group of three
//! ```
//!
//! The test of touching errs only towards uniting: shapes within [`NEAR`] of each other may count as touching.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::Line;

use super::outline::Outline;
use crate::budget::{Budget, rates};
use crate::cpu::simd::{max, min};
use crate::error::Result;
use crate::geometry::{Point, Rect};
use crate::sort::CompactSort;

/// Shapes that are nearer to each other than this many pixels count as touching.
const NEAR: f64 = 1e-3;

/// Counting crossings can itself take long, so their work is paid for whenever this many nanoseconds are owed.
const INSTALMENT: f64 = 1e5;
const UNITING: &str = "uniting outlines that cross or overlap";

impl Outline {
    /// Returns what the contours enclose by the non-zero rule, with no overlaps and in the standard winding.
    pub fn united(&self) -> Self {
        self.simplified(FillRule::NonZero)
    }

    fn simplified(&self, rule: FillRule) -> Self {
        Self { contours: self.contours.simplify_shape_as::<i64>(rule).into_iter().flatten().collect() }
    }

    /// Does the same as [`Self::united`], and pays for it first. An outline from a user needs this, because
    /// its crossings may number the square of its edges.
    pub fn united_within(&self, budget: &Budget) -> Result<Self> {
        self.meter_union(budget).map(|()| self.united())
    }

    /// Does the same as [`Self::united_within`], but keeps only what has a positive winding number.
    pub(super) fn positive_within(&self, budget: &Budget) -> Result<Self> {
        self.meter_union(budget).map(|()| self.simplified(FillRule::Positive))
    }

    /// Pays for a polygon union by counting the outline's edges and their crossings.
    fn meter_union(&self, budget: &Budget) -> Result<()> {
        budget.meter(rates::UNION_EDGE * self.point_count(), UNITING)?;
        let mut lines = Vec::with_capacity(self.point_count());
        self.for_each_line(|line| lines.push(line));
        let boxes = sorted_by_left_side(lines.iter().map(|&line| bounds_of(line)));
        let mut work = 0.0;
        for (place, &(bounds, i)) in boxes.iter().enumerate() {
            for &(other, j) in boxes[place + 1..].iter().take_while(|(other, _)| other.x0 <= bounds.x1) {
                // The plain `&` saves a branch that the processor cannot predict.
                let boxes_overlap = (other.y0 <= bounds.y1) & (other.y1 >= bounds.y0);
                let crosses = boxes_overlap && lines_cross(lines[i], lines[j]);
                work += if crosses { rates::UNION_CROSSING.work } else { rates::UNION_NEAR_PAIR.work };
            }
            if work > INSTALMENT {
                budget.meter(std::mem::take(&mut work), UNITING)?;
            }
        }
        budget.meter(work, UNITING)
    }

    /// Returns the part of the shape that lies inside `rect`.
    pub fn within(&self, rect: Rect) -> Self {
        self.overlaid(&Self::rectangle(rect), OverlayRule::Intersect)
    }

    /// Returns the part of the shape that lies outside `other`.
    pub fn without(&self, other: &Self) -> Self {
        self.overlaid(other, OverlayRule::Difference)
    }

    fn overlaid(&self, other: &Self, rule: OverlayRule) -> Self {
        let shapes = self.contours.overlay(&other.contours, rule, FillRule::NonZero);
        Self { contours: shapes.into_iter().flatten().collect() }
    }

    /// Returns the union with `inner`, a shape whose edges all lie well inside this one. No edges cross then,
    /// so the union only drops the contours that `inner` covers.
    pub(super) fn with_holes_filled_by(&self, inner: &Self, budget: &Budget) -> Result<Self> {
        budget.meter(rates::CONTAINMENT_TEST * self.contours.len() * inner.point_count(), UNITING)?;
        Ok(Self {
            contours: self.contours.iter().filter(|contour| !inner.encloses(contour[0])).cloned().collect(),
        })
    }

    /// Drops the contours for which `is_hole` is true, and the islands inside those holes.
    pub(super) fn without_holes(
        self,
        is_hole: impl Fn(&[[f64; 2]]) -> bool,
        budget: &Budget,
    ) -> Result<Self> {
        // Contours may share a vertex but never an edge, so the middle of an edge tells on which side one lies.
        let probe = |contour: &[[f64; 2]]| [0, 1].map(|axis| contour[0][axis].midpoint(contour[1][axis]));
        let (holes, mut contours): (Vec<_>, Vec<_>) =
            self.contours.into_iter().partition(|contour| is_hole(contour));
        for hole in holes {
            let hole = Self { contours: vec![hole] };
            let bounds = hole.bounds().unwrap_or_default();
            let is_near = |contour: &[[f64; 2]]| bounds.contains(<(f64, f64)>::from(probe(contour)));
            let near_count = contours.iter().filter(|contour| is_near(contour)).count();
            budget.meter(
                rates::CONTAINMENT_TEST * (contours.len() + near_count * hole.point_count()),
                UNITING,
            )?;
            contours.retain(|contour| !(is_near(contour) && hole.encloses(probe(contour))));
        }
        Ok(Self { contours })
    }

    /// Returns whether a point lies inside by the non-zero rule.
    fn encloses(&self, [x, y]: [f64; 2]) -> bool {
        self.lines().map(|line| winding(line, Point::new(x, y))).sum::<i32>() != 0
    }
}

/// Returns what an edge adds to the winding number of a point: ±1 if it passes to the point's right, or else 0.
fn winding(line: Line, point: Point) -> i32 {
    if (line.p0.y <= point.y) == (line.p1.y <= point.y) {
        return 0;
    }
    let runs_down = line.p1.y > line.p0.y;
    let is_on_inner_side = (line.p1 - line.p0).cross(point - line.p0) > 0.0;
    if is_on_inner_side != runs_down {
        0
    } else if runs_down {
        1
    } else {
        -1
    }
}

fn bounds_of(Line { p0, p1 }: Line) -> Rect {
    Rect::new(min(p0.x, p1.x), min(p0.y, p1.y), max(p0.x, p1.x), max(p0.y, p1.y))
}

/// Returns each rectangle with its index, in the order of their left sides as `f32` rounds them.
fn sorted_by_left_side(rects: impl Iterator<Item = Rect>) -> Vec<(Rect, usize)> {
    const SIGN_BIT: u32 = 1 << 31;
    let rects = Vec::from_iter(rects);
    // Integers sort several times faster than rectangles. A key's upper half is the left side, with its bits
    // changed so that they sort as the floats do, and its lower half is the index.
    let key = |(index, rect): (usize, &Rect)| {
        let bits = (rect.x0 as f32).to_bits();
        let ordered = if bits & SIGN_BIT == 0 { bits | SIGN_BIT } else { !bits };
        u64::from(ordered) << 32 | index as u64
    };
    let mut keys: Vec<_> = rects.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    let indices = keys.into_iter().map(|key| key as u32 as usize);
    indices.map(|index| (rects[index], index)).collect()
}

/// Makes one outline from many, each of which is already united. Only pieces that touch pay for a polygon union.
pub(crate) fn unite(pieces: Vec<Outline>, budget: &Budget) -> Result<Outline> {
    let shapes = unite_touching(pieces, budget)?;
    Ok(Outline { contours: shapes.into_iter().flat_map(|shape| shape.contours).collect() })
}

/// Unites each group of pieces that touch, and returns an outline for each group.
pub(super) fn unite_touching(pieces: Vec<Outline>, budget: &Budget) -> Result<Vec<Outline>> {
    let with_bounds = |piece: Outline| Some((piece.bounds()?.inflate(NEAR, NEAR), piece));
    let pieces: Vec<_> = pieces.into_iter().filter_map(with_bounds).collect();
    // Only the boxes are sorted. The pieces stay in reading order, so that a band of rows later finds its
    // edges together in memory.
    let boxes = pieces.iter().map(|(bounds, _)| *bounds).zip(0..).collect();
    let mut parents: Vec<usize> = (0..pieces.len()).collect();
    for row in split_into_rows(boxes) {
        for (place, &(bounds, i)) in row.iter().enumerate() {
            let beside = row[place + 1..].iter().take_while(|(other, _)| other.x0 <= bounds.x1);
            budget.meter(rates::CONTAINMENT_TEST * beside.clone().count(), UNITING)?;
            for &(other, j) in beside.filter(|(other, _)| other.overlaps(bounds)) {
                let (ours, theirs) = (find_root(&mut parents, i), find_root(&mut parents, j));
                if ours != theirs && touch(&pieces[i].1, &pieces[j].1, bounds.intersect(other), budget)? {
                    parents[theirs] = ours;
                }
            }
        }
    }

    let mut groups = vec![Vec::new(); pieces.len()];
    for (index, (_, piece)) in pieces.into_iter().enumerate() {
        groups[find_root(&mut parents, index)].push(piece);
    }
    groups.into_iter().filter(|group| !group.is_empty()).map(|group| unite_group(group, budget)).collect()
}

/// Splits boxes into rows wherever a horizontal line runs clear between them, as it does between most lines
/// of text. Each row is sorted by the boxes' left sides.
fn split_into_rows(mut boxes: Vec<(Rect, usize)>) -> Vec<Vec<(Rect, usize)>> {
    boxes.compact_sort_by(|a, b| a.0.y0.total_cmp(&b.0.y0));
    let mut rows: Vec<Vec<_>> = Vec::new();
    let mut bottom = f64::NEG_INFINITY;
    for (rect, index) in boxes {
        match rows.last_mut() {
            Some(row) if rect.y0 <= bottom => row.push((rect, index)),
            _ => rows.push(vec![(rect, index)]),
        }
        bottom = bottom.max(rect.y1);
    }
    for row in &mut rows {
        row.compact_sort_by(|a, b| a.0.x0.total_cmp(&b.0.x0));
    }
    rows
}

/// Unites pieces that touch. A large group is united by halves, so that a heap of overlapping letters sheds
/// its hidden edges early.
fn unite_group(mut group: Vec<Outline>, budget: &Budget) -> Result<Outline> {
    const MAX_AT_ONCE: usize = 8;
    if group.len() < 2 {
        return Ok(group.pop().unwrap_or_default());
    }
    if group.len() > MAX_AT_ONCE {
        let second_half = group.split_off(group.len() / 2);
        group = vec![unite_group(group, budget)?, unite_group(second_half, budget)?];
    }
    let all = Outline { contours: group.into_iter().flat_map(|piece| piece.contours).collect() };
    budget.meter(rates::UNION_EDGE * all.point_count(), UNITING)?;
    Ok(all.united())
}

/// Returns the piece that stands for a piece's group. This is union-find's search, with path halving.
fn find_root(parents: &mut [usize], mut piece: usize) -> usize {
    while parents[piece] != piece {
        parents[piece] = parents[parents[piece]];
        piece = parents[piece];
    }
    piece
}

/// Returns whether two shapes touch. `shared` is the overlap of their bounding boxes.
fn touch(a: &Outline, b: &Outline, shared: Rect, budget: &Budget) -> Result<bool> {
    let edges_in_shared = |outline: &Outline| -> Vec<(Line, Rect)> {
        let boxed =
            outline.lines().map(|line| (line, Rect::from_points(line.p0, line.p1).inflate(NEAR, NEAR)));
        boxed.filter(|(_, bounds)| bounds.overlaps(shared)).collect()
    };
    // If no edges cross, a contour lies wholly inside the other shape or wholly outside, so one point decides.
    let holds = |outer: &Outline, inner: &Outline| {
        let mut first_points = inner.contours.iter().map(|contour| contour[0]);
        first_points.any(|[x, y]| shared.contains(Point::new(x, y)) && outer.encloses([x, y]))
    };
    let (ours, theirs) = (edges_in_shared(a), edges_in_shared(b));
    let edge_count = a.point_count() + b.point_count();
    budget.meter(rates::TOUCH_PAIR * ours.len() * theirs.len() + rates::TOUCH_EDGE * edge_count, UNITING)?;
    let crosses_theirs = |&(line, bounds): &(Line, Rect)| {
        theirs.iter().any(|&(other, other_bounds)| bounds.overlaps(other_bounds) && lines_cross(line, other))
    };
    Ok(ours.iter().any(crosses_theirs) || holds(a, b) || holds(b, a))
}

fn lines_cross(a: Line, b: Line) -> bool {
    straddles(a, b) && straddles(b, a)
}

/// Returns whether `other` reaches both sides of the endless line through `line`, to within [`NEAR`].
fn straddles(line: Line, other: Line) -> bool {
    let along = line.p1 - line.p0;
    // These are the signed distances of `other`'s ends. They and the margin are multiplied by `line`'s length.
    let (start, end) = (along.cross(other.p0 - line.p0), along.cross(other.p1 - line.p0));
    let margin = NEAR * along.hypot2().sqrt();
    min(start, end) <= margin && max(start, end) >= -margin && margin > 0.0
}
