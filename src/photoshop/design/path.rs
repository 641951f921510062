//! Reads vector masks, which are also the outlines of shape layers.
//!
//! A vector mask is a list of components. Each adds to, cuts from or intersects with what the components
//! before it show. In the file, the mask is a list of entries of one size: each subpath has one entry that
//! counts its knots, and then one entry for each knot.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{BezPath, PathEl};

use super::document::PsdDocument;
use crate::budget::rates;
use crate::error::Error;
use crate::geometry::{Point, Rect, Size};
use crate::mask::Outline;
use crate::photoshop::error::Result;
use crate::photoshop::format::{Bytes, PsdRecord};
use crate::photoshop::model::rounded;

const PART: &str = "a layer's path";
const ENTRY_BYTES: usize = 26;

// These are the kinds of entry that are read, by the number that each starts with.
const CLOSED_SUBPATH: u16 = 0;
const OPEN_SUBPATH: u16 = 3;
const INITIAL_FILL: u16 = 8;

pub(super) struct VectorMask {
    pub components: Vec<PathComponent>,
    /// Whether the mask shows everything if it has no components.
    is_full_when_empty: bool,
    is_inverted: bool,
}

/// One or more subpaths that are filled together.
pub(super) struct PathComponent {
    pub path: BezPath,
    /// How the component combines with the components before it.
    operation: OverlayRule,
    fill_rule: FillRule,
}

/// A point on a subpath, with the Bézier handles on either side of it.
#[derive(Clone, Copy)]
struct PathKnot {
    handle_before: Point,
    anchor: Point,
    handle_after: Point,
}

impl VectorMask {
    /// Reads a layer's vector mask. Returns `None` if the layer has none, or if the mask is switched off.
    pub fn read(record: &PsdRecord<'_>, document: &PsdDocument<'_>) -> Result<Option<Self>> {
        const INVERTED: u32 = 1;
        const DISABLED: u32 = 4;

        let Some(mut bytes) = record.blocks.find(&[b"vsms", b"vmsk"], PART) else { return Ok(None) };
        let _version = bytes.u32()?;
        let flags = bytes.u32()?;
        if flags & DISABLED != 0 {
            return Ok(None);
        }
        document.limits.edges.check_count(bytes.len() / ENTRY_BYTES, "points in a path")?;
        let canvas = document.canvas.rect().size();
        let mut mask =
            Self { components: Vec::new(), is_full_when_empty: false, is_inverted: flags & INVERTED != 0 };
        while bytes.len() >= ENTRY_BYTES {
            let mut entry = bytes.section(ENTRY_BYTES as u64, PART)?;
            match entry.u16()? {
                kind @ (CLOSED_SUBPATH | OPEN_SUBPATH) => {
                    let knot_count = entry.u16()?;
                    let operation = entry.i16()?;
                    let fill_rule = entry.u16()?;
                    let knots: Vec<_> =
                        (0..knot_count).map(|_| PathKnot::read(&mut bytes, canvas)).collect::<Result<_>>()?;
                    mask.add_subpath(subpath(&knots, kind == CLOSED_SUBPATH), operation, fill_rule);
                }
                INITIAL_FILL => mask.is_full_when_empty = entry.u16()? != 0,
                _ => {}
            }
        }
        Ok(Some(mask))
    }

    /// Adds a subpath, whose `operation` and `fill_rule` are Photoshop's numbers.
    fn add_subpath(&mut self, path: BezPath, operation: i16, fill_rule: u16) {
        // A subpath with no operation belongs to the component before it. Old files mark no operations and no
        // fill rules, and fill all of their subpaths together.
        let continues_component = operation == -1 || fill_rule == 0;
        if continues_component && let Some(last) = self.components.last_mut() {
            last.path.extend(path);
            return;
        }
        let operation = match operation {
            0 => OverlayRule::Xor,
            2 => OverlayRule::Difference,
            3 => OverlayRule::Intersect,
            _ => OverlayRule::Union,
        };
        let fill_rule = if fill_rule == 2 { FillRule::NonZero } else { FillRule::EvenOdd };
        self.components.push(PathComponent { path, operation, fill_rule });
    }

    /// Returns whether everything is shown before the first component. That is so if the component takes
    /// away.
    fn starts_full(&self) -> bool {
        match self.components.first() {
            Some(first) => matches!(first.operation, OverlayRule::Difference | OverlayRule::Intersect),
            None => self.is_full_when_empty,
        }
    }

    /// Returns the mask's path, if the mask shows just the inside of one closed subpath.
    pub fn simple_path(&self) -> Option<&BezPath> {
        let [PathComponent { path, .. }] = &self.components[..] else { return None };
        let elements = path.elements();
        let subpath_count = elements.iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count();
        let is_closed = elements.last() == Some(&PathEl::ClosePath);
        (subpath_count == 1 && is_closed && !self.is_inverted && !self.starts_full()).then_some(path)
    }

    /// Returns the outline of what the mask shows. The rectangle `everything` stands for the endless plane.
    pub fn outline(&self, everything: Rect, document: &PsdDocument<'_>) -> Result<Outline> {
        /// A stroke's width enlarges the rectangle, and a damaged file may give any number for that width.
        const MAX_SIZE: f64 = 1e12;
        if !(0.0..MAX_SIZE).contains(&(everything.width().abs() + everything.height().abs())) {
            return Err(Error::invalid("a shape or its stroke has an impossible size").into());
        }
        let everything = Outline::rectangle(everything).united();
        let mut shown = if self.starts_full() { everything.clone() } else { Outline::default() };
        for PathComponent { path, operation, fill_rule } in &self.components {
            let flat = Outline::flatten_within(path, document.limits)?;
            // The result is not needed. The call charges the budget for the path's crossings, which may
            // number the square of its edges, before they are found again by the component's own fill rule.
            flat.united_within(&document.budget)?;
            let contours = flat.contours.simplify_shape_as::<i64>(*fill_rule).into_iter().flatten().collect();
            shown = document.combine(&shown, &Outline { contours }, *operation)?;
        }
        if self.is_inverted {
            document.combine(&everything, &shown, OverlayRule::Difference)
        } else {
            Ok(shown)
        }
    }
}

impl PsdDocument<'_> {
    /// Applies a boolean operation to two outlines, and charges the budget for it.
    pub fn combine(&self, a: &Outline, b: &Outline, operation: OverlayRule) -> Result<Outline> {
        let [edges_a, edges_b] = [a, b].map(|outline| outline.point_count() as f64);
        let work = rates::photoshop::COMBINED_EDGE * (edges_a + edges_b)
            + rates::photoshop::EDGE_PAIR * edges_a * edges_b;
        self.budget.meter(work, "combining a layer's paths")?;
        let shapes = a.contours.overlay_as::<i64>(&b.contours, operation, FillRule::NonZero);
        Ok(Outline { contours: shapes.into_iter().flatten().collect() })
    }
}

impl PathKnot {
    fn read(bytes: &mut Bytes<'_>, canvas: Size) -> Result<Self> {
        let _entry_kind = bytes.u16()?;
        Ok(Self {
            handle_before: read_point(bytes, canvas)?,
            anchor: read_point(bytes, canvas)?,
            handle_after: read_point(bytes, canvas)?,
        })
    }
}

/// Reads y and then x. Each is a fraction of the canvas's side, in fixed point with 24 bits after the point.
fn read_point(bytes: &mut Bytes<'_>, canvas: Size) -> Result<Point> {
    const ONE: f64 = (1 << 24) as f64;
    let y = f64::from(bytes.i32()?) / ONE;
    let x = f64::from(bytes.i32()?) / ONE;
    Ok(Point::new(rounded(x * canvas.width), rounded(y * canvas.height)))
}

/// Joins knots with cubic curves, or with lines where both handles lie on their anchors.
fn subpath(knots: &[PathKnot], is_closed: bool) -> BezPath {
    let mut path = BezPath::new();
    let Some(first) = knots.first() else { return path };
    path.move_to(first.anchor);
    let ends = knots[1..].iter().chain(is_closed.then_some(first));
    for (from, to) in knots.iter().zip(ends) {
        if from.handle_after == from.anchor && to.handle_before == to.anchor {
            path.line_to(to.anchor);
        } else {
            path.curve_to(from.handle_after, to.handle_before, to.anchor);
        }
    }
    if is_closed {
        path.close_path();
    }
    path
}

/// Returns an outline's polygons as a path, with rounded coordinates.
pub(super) fn polygon_path(outline: &Outline) -> BezPath {
    let point = |[x, y]: [f64; 2]| Point::new(rounded(x), rounded(y));
    let mut path = BezPath::new();
    for contour in outline.contours.iter().filter(|contour| contour.len() > 2) {
        path.move_to(point(contour[0]));
        for &corner in &contour[1..] {
            path.line_to(point(corner));
        }
        path.close_path();
    }
    path
}
