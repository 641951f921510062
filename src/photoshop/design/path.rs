//! Vector masks: subpaths that add to, cut from or cross what comes before them.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{BezPath, PathEl};

use super::document::Document;
use crate::error::Error;
use crate::geometry::{Point, Rect};
use crate::mask::Outline;
use crate::photoshop::error::Result;
use crate::photoshop::format::Bytes;
use crate::photoshop::format::LayerRecord;
use crate::photoshop::style::tidy;

pub(super) struct VectorMask {
    pub components: Vec<Component>,
    /// With no components, whether all is shown.
    starts_full: bool,
    inverted: bool,
}

/// Subpaths that are filled together.
pub(super) struct Component {
    pub path: BezPath,
    operation: OverlayRule,
    rule: FillRule,
}

impl VectorMask {
    /// `None` if the layer has none, or it is switched off.
    pub fn read(record: &LayerRecord<'_>, document: &Document<'_>) -> Result<Option<Self>> {
        const INVERTED: u32 = 1;
        const DISABLED: u32 = 4;
        const ENTRY_BYTES: usize = 26;
        let Some(mut bytes) = record.blocks.find(&[b"vsms", b"vmsk"], "a layer's path") else {
            return Ok(None);
        };
        bytes.skip(4)?;
        let flags = bytes.u32()?;
        if flags & DISABLED != 0 {
            return Ok(None);
        }
        document.limits.edges.check_count(bytes.len() / ENTRY_BYTES, "points in a path")?;
        let canvas = document.canvas.rect();
        let mut mask = Self { components: Vec::new(), starts_full: false, inverted: flags & INVERTED != 0 };
        while bytes.len() >= ENTRY_BYTES {
            let mut entry = bytes.section(ENTRY_BYTES as u64, "a layer's path")?;
            match entry.u16()? {
                selector @ (0 | 3) => {
                    let (count, operation, rule) = (entry.u16()?, entry.i16()?, entry.u16()?);
                    let knots =
                        (0..count).map(|_| read_knot(&mut bytes, canvas)).collect::<Result<Vec<_>>>()?;
                    mask.add(subpath(&knots, selector == 0), operation, rule);
                }
                8 => mask.starts_full = entry.u16()? != 0,
                _ => {}
            }
        }
        Ok(Some(mask))
    }

    fn add(&mut self, path: BezPath, operation: i16, rule: u16) {
        // Old files mark no operations, and fill all their subpaths together.
        if let Some(last) = self.components.last_mut().filter(|_| operation == -1 || rule == 0) {
            return last.path.extend(path);
        }
        let operation = match operation {
            0 => OverlayRule::Xor,
            2 => OverlayRule::Difference,
            3 => OverlayRule::Intersect,
            _ => OverlayRule::Union,
        };
        let rule = if rule == 2 { FillRule::NonZero } else { FillRule::EvenOdd };
        self.components.push(Component { path, operation, rule });
    }

    fn starts_full(&self) -> bool {
        let takes_away =
            |first: &Component| matches!(first.operation, OverlayRule::Difference | OverlayRule::Intersect);
        self.components.first().map_or(self.starts_full, takes_away)
    }

    /// The path itself, if it is one closed subpath that is simply filled.
    pub fn simple(&self) -> Option<&BezPath> {
        let [Component { path, .. }] = &self.components[..] else { return None };
        let subpaths = path.elements().iter().filter(|element| matches!(element, PathEl::MoveTo(_))).count();
        let is_closed = path.elements().last() == Some(&PathEl::ClosePath);
        (subpaths == 1 && is_closed && !self.inverted && !self.starts_full()).then_some(path)
    }

    /// What it shows. `everything` stands for the endless plane.
    pub fn outline(&self, everything: Rect, document: &Document<'_>) -> Result<Outline> {
        // A stroke's width widens it, and a damaged file may give any number for that.
        if !(0.0..1e12).contains(&(everything.width().abs() + everything.height().abs())) {
            return Err(Error::invalid("a shape or its stroke has an impossible size").into());
        }
        let everything = Outline::rectangle(everything).united();
        let mut shown = if self.starts_full() { everything.clone() } else { Outline::default() };
        for Component { path, operation, rule } in &self.components {
            let flat = Outline::flatten_within(path, document.limits)?;
            // This pays for the crossings, which may number the square of the edges.
            flat.united_within(&document.budget)?;
            let contours = flat.contours.simplify_shape_as::<i64>(*rule).into_iter().flatten().collect();
            shown = document.combine(&shown, &Outline { contours }, *operation)?;
        }
        if self.inverted { document.combine(&everything, &shown, OverlayRule::Difference) } else { Ok(shown) }
    }
}

impl Document<'_> {
    pub fn combine(&self, a: &Outline, b: &Outline, operation: OverlayRule) -> Result<Outline> {
        /// The work for each edge, and for each pair of edges, any of which may cross.
        const EDGE: f64 = 200.0;
        const PAIR: f64 = 2.0;
        let (ours, theirs) = (a.point_count() as f64, b.point_count() as f64);
        self.budget.meter(EDGE * (ours + theirs) + PAIR * ours * theirs, "combining a layer's paths")?;
        let shapes = a.contours.overlay_as::<i64>(&b.contours, operation, FillRule::NonZero);
        Ok(Outline { contours: shapes.into_iter().flatten().collect() })
    }
}

/// The handle before, the anchor, and the handle after. Each is y and x, in fractions of the canvas.
fn read_knot(bytes: &mut Bytes<'_>, canvas: Rect) -> Result<[Point; 3]> {
    bytes.skip(2)?;
    let mut fraction = || bytes.i32().map(|fixed| f64::from(fixed) / f64::from(1 << 24));
    let mut point = || -> Result<Point> {
        let (y, x) = (fraction()?, fraction()?);
        Ok(Point::new(tidy(x * canvas.width()), tidy(y * canvas.height())))
    };
    Ok([point()?, point()?, point()?])
}

fn subpath(knots: &[[Point; 3]], closed: bool) -> BezPath {
    let mut path = BezPath::new();
    let Some(first) = knots.first() else { return path };
    path.move_to(first[1]);
    let ends = knots[1..].iter().chain(closed.then_some(first));
    for (&[_, from, after], &[before, to, _]) in knots.iter().zip(ends) {
        if after == from && before == to { path.line_to(to) } else { path.curve_to(after, before, to) }
    }
    if closed {
        path.close_path();
    }
    path
}

/// An outline's polygons as a path.
pub(super) fn polygons(outline: &Outline) -> BezPath {
    let mut path = BezPath::new();
    for contour in outline.contours.iter().filter(|contour| contour.len() > 2) {
        let point = |&[x, y]: &[f64; 2]| Point::new(tidy(x), tidy(y));
        path.move_to(point(&contour[0]));
        contour[1..].iter().for_each(|corner| path.line_to(point(corner)));
        path.close_path();
    }
    path
}
