//! Shapes as straight pieces.
//!
//! Outer contours run clockwise on the canvas and holes the other way, so the outside is always to the
//! left of an edge.

use kurbo::{BezPath, Line, ParamCurve, PathEl, PathSeg, Shape as _};

use crate::cpu::simd::{floor_of, max, min};
use crate::error::Result;
use crate::geometry::{Affine, Point, Rect, Region, Vec2};
use crate::limits::Limits;

/// How far, in pixels, a straight piece may stray from the curve that it stands for.
pub(crate) const FLATNESS: f64 = 0.01;

/// Closed contours.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub contours: Vec<Vec<[f64; 2]>>,
}

impl Outline {
    /// The contours of a path as they stand, which may overlap and run either way.
    pub fn flatten(path: impl IntoIterator<Item = PathEl>, flatness: f64) -> Self {
        let mut contours: Vec<Vec<[f64; 2]>> = Vec::new();
        kurbo::flatten(path, flatness, |element| match (element, contours.last_mut()) {
            (PathEl::LineTo(to), Some(contour)) => contour.push([to.x, to.y]),
            (PathEl::MoveTo(to) | PathEl::LineTo(to), _) => contours.push(vec![[to.x, to.y]]),
            _ => {}
        });
        contours.retain(|contour| contour.len() > 2);
        Self { contours }
    }

    /// As `flatten`, with fewer edges. Chords all lie inside a curve; these cut across it, and so keep its area.
    pub fn flatten_across(path: &BezPath, flatness: f64) -> Self {
        let segments: Vec<_> = path.segments().collect();
        let contour = |segments: &[PathSeg]| {
            let (count, mut points) = (segments.len(), vec![segments[0].start()]);
            let is_corner =
                |before: usize| is_corner(segments[before % count], segments[(before + 1) % count]);
            for (index, &segment) in segments.iter().enumerate() {
                points.extend(across(segment, flatness, [is_corner(index + count - 1), is_corner(index)]));
            }
            Vec::from_iter(points.into_iter().map(|point| [point.x, point.y]))
        };
        let contours = segments.chunk_by(|a, b| a.end() == b.start()).map(contour);
        Self { contours: contours.filter(|contour| contour.len() > 2).collect() }
    }

    /// As `flatten`, for a path from outside. It stops at the first curve that takes it past the limit on edges.
    pub fn flatten_within(path: &BezPath, limits: &Limits) -> Result<Self> {
        let mut count = 0;
        for segment in path.segments() {
            kurbo::flatten(segment.path_elements(FLATNESS), FLATNESS, |_| count += 1);
            count -= 1;
            limits.edges.check(count as f64, || "the count of edges in the shape".into())?;
        }
        Ok(Self::flatten(path, FLATNESS))
    }

    pub fn rectangle(Rect { x0, y0, x1, y1 }: Rect) -> Self {
        Self { contours: vec![vec![[x0, y0], [x1, y0], [x1, y1], [x0, y1]]] }
    }

    pub fn map(&self, f: impl Fn(Point) -> Point) -> Self {
        let moved = |&[x, y]: &[f64; 2]| <(f64, f64)>::from(f(Point::new(x, y))).into();
        Self { contours: self.contours.iter().map(|contour| contour.iter().map(moved).collect()).collect() }
    }

    pub fn transformed(&self, transform: Affine) -> Self {
        let moved = self.map(|point| transform * point);
        if transform.determinant() < 0.0 { moved.reversed() } else { moved }
    }

    /// Winds a mirrored outline the standard way again.
    pub fn reversed(mut self) -> Self {
        self.contours.iter_mut().for_each(|contour| contour.reverse());
        self
    }

    pub fn point_count(&self) -> usize {
        self.contours.iter().map(Vec::len).sum()
    }

    pub fn bounds(&self) -> Option<Rect> {
        bounds_of(self.contours.iter().flatten().map(|&[x, y]| Point::new(x, y)))
    }

    pub fn lines(&self) -> impl Iterator<Item = Line> {
        self.contours.iter().flat_map(|contour| {
            let following = contour.iter().skip(1).chain(contour.first());
            contour.iter().zip(following).map(|(a, b)| between(a, b))
        })
    }

    /// As `lines`, but quicker.
    #[inline]
    pub fn for_each_line(&self, mut each: impl FnMut(Line)) {
        for contour in &self.contours {
            contour.windows(2).for_each(|pair| each(between(&pair[0], &pair[1])));
            contour.last().into_iter().for_each(|last| each(between(last, &contour[0])));
        }
    }

    pub fn edges(&self) -> Edges {
        let mut lines = Vec::with_capacity(self.point_count());
        for contour in self.contours.iter().filter(|contour| !contour.is_empty()) {
            lines.extend(contour.windows(2).map(|pair| between(&pair[0], &pair[1])));
            lines.push(between(&contour[contour.len() - 1], &contour[0]));
        }
        Edges::new(lines)
    }
}

fn is_corner(arriving: PathSeg, leaving: PathSeg) -> bool {
    let way = |segment: PathSeg, from: f64| (segment.eval(from + 1e-3) - segment.eval(from)).normalize();
    way(arriving, 1.0 - 1e-3).dot(way(leaving, 0.0)) < 0.99
}

/// A segment's points after its first. Beside `corners` it keeps a plain chord, since a mitre follows that.
fn across(segment: PathSeg, flatness: f64, corners: [bool; 2]) -> Vec<Point> {
    let [chords, long] = [flatness, 2.0 * flatness].map(|flatness| {
        let (curve, mut points) = ([PathEl::MoveTo(segment.start()), segment.as_path_el()], Vec::new());
        kurbo::flatten(curve, flatness, |element| points.extend(element.end_point()));
        points
    });
    if long.len() < 3 || chords.len() <= long.len() + usize::from(corners[0]) + usize::from(corners[1]) {
        return chords[1..].to_vec();
    }
    let moved = long.windows(3).map(|run| moved_out(run[0], run[1], run[2]));
    let (first, last) = (corners[0].then_some(chords[1]), corners[1].then_some(chords[chords.len() - 2]));
    first.into_iter().chain(moved).chain(last).chain([segment.end()]).collect()
}

/// A point of a curve, moved outwards by two thirds of how far the curve bulges from the chords beside it.
fn moved_out(before: Point, point: Point, after: Point) -> Point {
    let (arriving, leaving, chord) = (point - before, after - point, after - before);
    point - chord.turn_90() * (arriving.cross(leaving) / (6.0 * chord.hypot2()).max(f64::MIN_POSITIVE))
}

fn between(a: &[f64; 2], b: &[f64; 2]) -> Line {
    Line::new((a[0], a[1]), (b[0], b[1]))
}

fn bounds_of(mut points: impl Iterator<Item = Point>) -> Option<Rect> {
    let first = points.next()?;
    Some(points.fold(Rect::from_points(first, first), |rect, Point { x, y }| {
        Rect::new(min(x, rect.x0), min(y, rect.y0), max(x, rect.x1), max(y, rect.y1))
    }))
}

/// The edges of closed contours, in any order: all that the kernels need of a shape. Each ends exactly where
/// another starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Edges {
    lines: Vec<Line>,
    region: Region,
}

impl Edges {
    pub fn new(lines: Vec<Line>) -> Self {
        let bounds = bounds_of(lines.iter().map(|line| line.p0));
        Self { lines, region: bounds.map_or(Region::EMPTY, Region::around) }
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn region(&self) -> Region {
        self.region
    }

    /// For each band of so many rows, runs of the edges that come within `reach` of it, or pass to its left.
    pub(super) fn in_bands<const ROWS: usize>(&self, region: Region, reach: f64) -> Vec<Vec<&[Line]>> {
        let (rect, count) = (region.rect(), region.height().div_ceil(ROWS));
        // Counted from one that lies above the region.
        let (origin, end) = (rect.y0 - ROWS as f64, rect.height() + ROWS as f64);
        let band_of = |y: f64| floor_of(min(max(y - origin, 0.0), end + ROWS as f64)) as usize / ROWS;
        let reached = |Line { p0, p1 }: &Line| match min(p0.x, p1.x) - reach < rect.x1 {
            true => (band_of(min(p0.y, p1.y) - reach), band_of(max(p0.y, p1.y) + reach)),
            false => (0, 0),
        };
        let (mut bands, mut rest) = (vec![Vec::new(); count], &self.lines[..]);
        while let Some(span @ (first, last)) = rest.first().map(reached) {
            let run;
            (run, rest) =
                rest.split_at(1 + rest[1..].iter().take_while(|line| reached(line) == span).count());
            bands.iter_mut().take(last).skip(first.max(1) - 1).for_each(|band| band.push(run));
        }
        bands
    }

    pub fn scaled(&self, by: f64) -> Self {
        self.transformed(Affine::scale(by))
    }

    pub fn transformed(&self, transform: Affine) -> Self {
        Self::new(self.lines.iter().map(|&line| transform * line).collect())
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self { lines: [self.lines(), other.lines()].concat(), region: self.region.union(other.region) }
    }

    /// Points out of the shape, and is as long as the edge.
    pub fn normal(line: Line) -> Vec2 {
        Vec2::new(line.p1.y - line.p0.y, line.p0.x - line.p1.x)
    }
}
