//! The outline of a line along a path: SVG's stroke, with an arrowhead or a dot at either end.
//!
//! kurbo strokes the path. An arrow's tip is the path's end, so the line itself is cut short, and ends within the head.
//!
//! ```text
//!                  |\
//!     =============|=\ the tip is the path's end
//!                  | /
//!                  |/
//! ```

use kurbo::{
    BezPath, Cap, Circle, Join, ParamCurve as _, ParamCurveArclen as _, PathEl, PathSeg, Shape as _, Stroke,
    StrokeOpts,
};

use crate::budget::{Budget, rates};
use crate::error::{Error, ErrorKind, Result, Under};
use crate::geometry::{Point, Vec2};
use crate::keys::keywords;
use crate::mask::FLATNESS;
use crate::platform::require_full_module;

/// The outline strays from the true one by this many pixels, which leaves most of `FLATNESS` for flattening it.
const TOLERANCE: f64 = FLATNESS / 4.0;
/// A mitre that is longer than this many widths is bevelled, as in SVG.
const MITER_LIMIT: f64 = 4.0;
/// One line may have this many dashes. No picture can show more apart, and uniting them would take seconds.
const MAX_DASHES: f64 = 3000.0;
/// A notch between two caps is not seen if it is shallower than this many pixels.
const UNSEEN_NOTCH: f64 = 0.02;

/// An arrowhead is this many widths long, and this many of the scene's pixels more so that a hairline's shows.
const HEAD_WIDTHS: f64 = 3.2;
const HEAD_PIXELS: f64 = 6.0;
/// On a short line a head shrinks, but to no less than this many widths, which still hides the line's cap.
const MIN_HEAD_WIDTHS: f64 = 2.4;
/// The heads together take at most this share of the line's length.
const MAX_HEAD_SHARE: f64 = 0.7;
/// The line ends this share of a head's length before the tip.
const CUT_SHARE: f64 = 0.85;
/// A dot's radius is this many widths, and this many of the scene's pixels more.
const DOT_WIDTHS: f64 = 1.1;
const DOT_PIXELS: f64 = 1.5;

keywords! {
    /// How a line and each of its dashes end.
    LineCap, "cap" {
        /// In a half circle.
        Round = "round",
        /// In a straight cut.
        Butt = "butt",
        /// In a straight cut, half a width farther on.
        Square = "square",
    }
}

keywords! {
    /// How a line turns a corner.
    LineJoin, "join" {
        /// In an arc.
        Round = "round",
        /// In a point, unless the corner is sharper than about 29 degrees.
        Miter = "miter",
        /// By a straight cut.
        Bevel = "bevel",
    }
}

keywords! {
    /// The mark at one end of a line.
    LineEnd, "end of a line" {
        None = "none",
        /// An arrowhead whose tip is the path's end.
        Arrow = "arrow",
        /// A disc about the path's end.
        Dot = "dot",
    }
}

/// How a line is drawn. Lengths are in pixels of the canvas.
pub(crate) struct ResolvedPen {
    pub width: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    /// These are the lengths of dashes and of gaps in turn. A solid line has none.
    pub dash: Vec<f64>,
    pub start: LineEnd,
    pub end: LineEnd,
    /// This is the number of the canvas's pixels in one of the scene's.
    pub scale: f64,
}

impl ResolvedPen {
    /// Returns the outline of the line along `path`. As in SVG, only the ends of the whole path get marks.
    pub fn outline(&self, path: &BezPath, budget: &Budget) -> Result<BezPath> {
        require_full_module("lines")?;
        budget.meter(rates::STROKED_PIECE * path.elements().len(), "drawing a line")?;
        let pen = self.stroke(path, budget).under("dash")?;
        let is_drawn = |subpath: &&[PathEl]| subpath.len() > 1;
        let subpaths: Vec<_> = subpaths(path).filter(is_drawn).collect();
        let mut outline = BezPath::new();
        for (index, &subpath) in subpaths.iter().enumerate() {
            let start = if index == 0 { self.start } else { LineEnd::None };
            let end = if index + 1 == subpaths.len() { self.end } else { LineEnd::None };
            self.add_subpath(subpath, [start, end], &pen, &mut outline);
        }
        Ok(outline)
    }

    /// Returns the settings for kurbo, and pays for the dashes.
    fn stroke(&self, path: &BezPath, budget: &Budget) -> Result<Stroke> {
        let cap = match self.cap {
            LineCap::Round => Cap::Round,
            LineCap::Butt => Cap::Butt,
            LineCap::Square => Cap::Square,
        };
        let join = match self.join {
            LineJoin::Round => Join::Round,
            LineJoin::Miter => Join::Miter,
            LineJoin::Bevel => Join::Bevel,
        };
        let solid = Stroke::new(self.width).with_caps(cap).with_join(join).with_miter_limit(MITER_LIMIT);
        if self.looks_solid() {
            return Ok(solid);
        }
        let pitch = 2.0 * self.dash.iter().sum::<f64>() / self.dash.len() as f64;
        let count = path.perimeter(TOLERANCE) / pitch;
        if count > MAX_DASHES {
            let message =
                format!("this is too fine: the line would have over {MAX_DASHES} dashes. Make them longer");
            return Err(Error::new(ErrorKind::Limit, message));
        }
        // A dash with caps crosses all the others that lie within a width of it.
        let neighbours = if self.cap == LineCap::Butt { 0.0 } else { (self.width / pitch).min(count) };
        budget
            .meter((rates::STROKED_PIECE + rates::UNION_CROSSING * neighbours) * count, "drawing dashes")?;
        Ok(solid.with_dashes(0.0, &self.dash))
    }

    /// Returns whether the line has no gap that its caps leave open.
    fn looks_solid(&self) -> bool {
        // A list of odd length is used twice over, so each of its lengths is a gap too.
        let has_odd_length = self.dash.len() % 2 == 1;
        let gaps = self.dash.iter().enumerate().filter(|(index, _)| has_odd_length || index % 2 == 1);
        let gap = gaps.map(|(_, &gap)| gap).fold(0.0, f64::max);
        // Two round caps that are a gap g apart leave a notch that is about g² / (4 · width) deep.
        let is_closed = gap < self.width && gap * gap < 4.0 * self.width * UNSEEN_NOTCH;
        gap == 0.0 || (self.cap != LineCap::Butt && is_closed)
    }

    fn add_subpath(&self, subpath: &[PathEl], ends: [LineEnd; 2], pen: &Stroke, outline: &mut BezPath) {
        let segments: Vec<_> = kurbo::segments(subpath.iter().copied()).collect();
        let length: f64 = segments.iter().map(|segment| segment.arclen(TOLERANCE)).sum();
        let arrow_count = ends.iter().filter(|&&end| end == LineEnd::Arrow).count();
        // A path of no length has no direction for an arrow.
        if arrow_count == 0 || length < TOLERANCE {
            outline.extend(stroked(subpath, pen));
        }
        let head = self.head_length(length / arrow_count.max(1) as f64);
        let [from, to] = ends.map(|end| if end == LineEnd::Arrow { CUT_SHARE * head } else { 0.0 });
        if arrow_count > 0 && from + to < length {
            let shaft = BezPath::from_path_segments(part(&segments, from, length - to).into_iter());
            // The dashes stay where they would be without the arrow.
            outline.extend(stroked(shaft.elements(), &Stroke { dash_offset: from, ..pen.clone() }));
        }

        let backwards: Vec<_> = segments.iter().rev().map(PathSeg::reverse).collect();
        for (end, inwards) in ends.into_iter().zip([&segments, &backwards]) {
            let Some(tip) = inwards.first().map(PathSeg::start) else { continue };
            match end {
                LineEnd::None => {}
                LineEnd::Dot => {
                    let radius = DOT_WIDTHS * self.width + DOT_PIXELS * self.scale;
                    outline.extend(Circle::new(tip, radius).path_elements(TOLERANCE));
                }
                LineEnd::Arrow => {
                    // The head follows the chord and not the tangent, so that a curve meets the middle of its back.
                    let hidden = part(inwards, 0.0, head.min(length / 2.0));
                    let chord = hidden.last().map_or(Vec2::ZERO, |last| tip - last.end());
                    if chord.hypot() > 0.0 {
                        outline.extend(self.head(tip, chord.normalize(), head));
                    }
                }
            }
        }
    }

    /// Returns the length of an arrowhead that has `room` pixels of the path to itself.
    fn head_length(&self, room: f64) -> f64 {
        let usual = HEAD_WIDTHS * self.width + HEAD_PIXELS * self.scale;
        usual.min(MAX_HEAD_SHARE * room).max(MIN_HEAD_WIDTHS * self.width)
    }

    /// Returns a triangle that is as wide as it is long. A line with round joins gets one with round corners.
    fn head(&self, tip: Point, forwards: Vec2, length: f64) -> BezPath {
        /// The corners' radius is this many widths.
        const ROUNDING: f64 = 0.2;
        let radius = if self.join == LineJoin::Round { ROUNDING * self.width } else { 0.0 };
        let back = tip - forwards * (length - radius);
        let aside = forwards.turn_90() * (length / 2.0 - radius);
        let triangle = [
            PathEl::MoveTo(tip - forwards * radius),
            PathEl::LineTo(back + aside),
            PathEl::LineTo(back - aside),
            PathEl::ClosePath,
        ];
        if radius == 0.0 {
            return triangle.into_iter().collect();
        }
        outer_contour(&kurbo::stroke(triangle, &Stroke::new(2.0 * radius), &StrokeOpts::default(), TOLERANCE))
    }
}

fn subpaths(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

/// Strokes one subpath.
fn stroked(subpath: &[PathEl], pen: &Stroke) -> BezPath {
    let outline = kurbo::stroke(subpath.iter().copied(), pen, &StrokeOpts::default(), TOLERANCE);
    // The inner side of a loop that is narrower than the pen turns inside out, and would leave a false hole.
    let is_loop = subpath.last() == Some(&PathEl::ClosePath) && pen.dash_pattern.is_empty();
    if is_loop && subpath.bounding_box().size().min_side() <= pen.width {
        outer_contour(&outline)
    } else {
        outline
    }
}

/// Returns the contour of a stroked loop that encloses the most.
fn outer_contour(outline: &BezPath) -> BezPath {
    let outer = subpaths(outline).max_by(|a, b| a.area().total_cmp(&b.area()));
    BezPath::from_vec(outer.unwrap_or_default().to_vec())
}

/// Returns what lies between two distances from the start of the segments.
fn part(segments: &[PathSeg], from: f64, to: f64) -> Vec<PathSeg> {
    let mut kept = Vec::new();
    let mut start = 0.0;
    for segment in segments {
        let length = segment.arclen(TOLERANCE);
        let is_whole = from <= start && start + length <= to;
        if length > 0.0 && start < to && start + length > from {
            let parameter =
                |distance: f64| segment.inv_arclen((distance - start).clamp(0.0, length), TOLERANCE);
            let mut piece =
                if is_whole { *segment } else { segment.subsegment(parameter(from)..parameter(to)) };
            // Cutting rounds both ends of a piece, and one that no longer met its neighbour would start a new subpath.
            if let Some(last) = kept.last() {
                *start_mut(&mut piece) = PathSeg::end(last);
            }
            kept.push(piece);
        }
        start += length;
    }
    kept
}

fn start_mut(segment: &mut PathSeg) -> &mut Point {
    match segment {
        PathSeg::Line(line) => &mut line.p0,
        PathSeg::Quad(curve) => &mut curve.p0,
        PathSeg::Cubic(curve) => &mut curve.p0,
    }
}
