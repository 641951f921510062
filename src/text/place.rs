//! Placing: giving lines their positions at one size, and measuring what they cover.
//!
//! [`Placement::new`] takes these steps, and fitting repeats them for every trial.
//!
//! 1. Each line's clusters get their x, and the lines are aligned with one another.
//! 2. Each line gets its baseline.
//! 3. A [`Track`] is chosen, which takes the straight lines to where they are drawn.
//! 4. The frame, the ink and the extent are measured.
//! 5. The frame is aligned in the box.
//!
//! ```text
//!   . . . . . . . . . . . . . . . . .   extent: the ink with its strokes and plates
//!   . +---------------------------+ .   cap height of the first line
//!   . |  A   l o n g   l i n e    | .
//!   . |      a n d   m o r e      | .   frame
//!   . +---------------------------+ .   last baseline; descenders hang below it
//!   . . . . . . . . . . . . . . . . .
//! ```

use super::cluster::Cluster;
use super::curve::Curve;
use super::decorations::{Bar, Form, plates, rules};
use super::endings::Ending;
use super::enlargement::{make_room_between_lines, make_room_in_line};
use super::equal_lines::{equal_width_lines, stack_by_ink};
use super::justify::{justify_in_box, justify_on_curve};
use super::leading::set_baselines;
use super::lines::Line;
use super::mapping::Mapping;
use super::options::{Guide, LayoutOptions};
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::styled_rules::styled_rules;
use super::top_edge::TopEdge;
use super::track::Track;
use super::work::Work;
use crate::budget::rates;
use crate::geometry::{Affine, Point, Rect, Vec2, enclosing};
use crate::mask::Outline;

/// Curves are measured to within this many em. The unit is em so that the measurement is the same at any scale.
const TOLERANCE: f64 = 2e-4;

/// Lines that are laid out straight, and the track that takes them to where they are drawn. The three
/// rectangles are where the text is drawn, in pixels.
pub(super) struct Placement {
    /// The layer's font size, in pixels.
    pub size: f64,
    /// The lines are in reading order.
    pub lines: Vec<PlacedLine>,
    /// How many pixels taller the text has become by moving its lines apart to keep their ink from touching.
    pub extra_leading: f64,
    pub track: Track,
    /// The frame runs from the first line's cap height to the last baseline, and is as wide as the advances.
    /// It holds the annotations over that first line. Columns count as an em wide. A circle's frame is the square round the circle. Other curved text, and
    /// lines of equal width, have their ink as their frame. A slight arc's frame lies between the two.
    pub frame: Rect,
    /// The bounds of the letters and their rules.
    pub ink: Option<Rect>,
    /// The bounds of the letters, their strokes and their plates, once the layer's mapping has moved them.
    pub extent: Option<Rect>,
    /// This is the extent without the plates of spans.
    pub extent_of_lines: Option<Rect>,
}

/// A box round some ink, taken along the track to where that ink is drawn.
enum InkBox {
    /// The box is only moved and turned.
    Rigid(Rect, Affine),
    /// The box bends with its line.
    Bent(Outline),
}

/// How finely the ink of straight lines is measured. Curved lines are always measured by cluster.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Line,
    Cluster,
}

impl InkBox {
    fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Rigid(rect, transform) => Some(transform.transform_rect_bbox(*rect)),
            Self::Bent(outline) => outline.bounds(),
        }
    }

    fn outline(self) -> Outline {
        match self {
            Self::Rigid(rect, transform) => Outline::rectangle(rect).transformed(transform),
            Self::Bent(outline) => outline,
        }
    }
}

impl Placement {
    /// Places `lines` at `size`. If the work is spent, the placement is empty.
    pub fn new(shaped: &Shaped, options: &LayoutOptions, lines: &[Line], size: f64, work: &Work<'_>) -> Self {
        work.add(placing_work(shaped, options, lines));
        let lines = if work.is_spent() { &[] } else { lines };
        let mut lines = match options.equal_lines {
            Some(max_size) => equal_width_lines(shaped, options, lines, size, max_size),
            None => aligned_lines(shaped, options, lines, size),
        };
        // Until the frame is known, the lines are listed from the top one down.
        if options.lines_go_up() {
            lines.reverse();
        }
        let mut extra_leading = if options.equal_lines.is_some() {
            stack_by_ink(options, &mut lines, size);
            0.0
        } else {
            set_baselines(shaped, options, &mut lines, size, work)
        };
        if shaped.enlargement_depth > 0 && options.line_height.is_none() {
            extra_leading += make_room_between_lines(shaped, options, &mut lines, size, work);
        }
        set_spines(shaped, options, &mut lines);
        if options.justify && options.is_on_curve() {
            justify_on_curve(shaped, options, &mut lines, size);
            align(shaped, options, &mut lines);
        }
        let width = widest(&lines);
        if let Guide::Path(curve, _) = &options.guide {
            work.add(bending_work(shaped, options, curve, width));
            if work.is_spent() {
                lines.clear();
            }
        }
        let track = track_of(shaped, options, &lines, width, size);
        let track = if options.is_vertical() { track.turned() } else { track };

        let (top, bottom) = options.edges(shaped.styles[0].fonts.primary(), size);
        let below_baseline = |placed: Option<&PlacedLine>, ems: f64| {
            placed.map_or(0.0, |placed| placed.baseline + ems * size * placed.largest_span)
        };
        let mut top_left = Point::new(0.0, below_baseline(lines.first(), top));
        if let Some(first) = lines.first().filter(|_| matches!(options.top_edge, TopEdge::CapHeight))
            && let Some(annotations) = first.annotations(shaped)
        {
            top_left.y = top_left.y.min(first.baseline + annotations.y0);
        }
        let bottom_right = Point::new(width, below_baseline(lines.last(), bottom));
        let frame = Rect::from_points(track.unbent(top_left, 0.0), track.unbent(bottom_right, 0.0));
        if options.lines_go_up() {
            lines.reverse();
        }

        let mut placement =
            Self { size, lines, extra_leading, track, frame, ink: None, extent: None, extent_of_lines: None };
        placement.measure(shaped, options);
        placement.align_in_box(shaped, options);
        placement
    }

    /// Moves the text so that its frame is aligned in the box, if there is a box. A circle is always centred.
    fn align_in_box(&mut self, shaped: &Shaped, options: &LayoutOptions) {
        let Some(room) = options.room else { return };
        let shares = match options.guide {
            Guide::Circle(_) => Vec2::new(0.5, 0.5),
            _ => options.shares(shaped.paragraphs[0].right_to_left),
        };
        let spare = room - self.frame.size();
        self.shift(Vec2::new(
            spare.width * shares.x - self.frame.x0,
            spare.height * shares.y - self.frame.y0,
        ));
    }

    /// Brings the frame, the ink and the extent up to date, after straight lines have been moved along themselves.
    pub fn measure_again(&mut self, shaped: &Shaped, options: &LayoutOptions) {
        let to_layout = self.track.straight();
        let Rect { y0, y1, .. } = to_layout.inverse().transform_rect_bbox(self.frame);
        let lines = self.lines.iter().map(|placed| Rect::new(placed.x, y0, placed.x + placed.width, y1));
        self.frame = enclosing(lines).map_or(self.frame, |frame| to_layout.transform_rect_bbox(frame));
        self.measure(shaped, options);
    }

    /// Sets the ink and the extent, and replaces the frame where it is not that of straight lines.
    fn measure(&mut self, shaped: &Shaped, options: &LayoutOptions) {
        self.ink = enclosing(self.ink_boxes(shaped, options, Detail::Line).iter().filter_map(InkBox::bounds));
        self.frame = match (&options.guide, self.track.centre()) {
            (Guide::Circle(radius), Some(centre)) => {
                Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)).abs()
            }
            _ if options.equal_lines.is_some() => self.ink.unwrap_or(self.frame),
            _ if self.track.is_straight() => self.frame,
            (guide, _) => {
                self.ink.map_or(self.frame, |ink| ink + (self.frame - ink) * (1.0 - guide.curvedness()))
            }
        };
        let ink = options.mapping.as_ref().map_or(self.ink, |mapping| {
            let letters = self.ink_boxes(shaped, options, Detail::Cluster).into_iter().map(InkBox::outline);
            mapping.bounds(self.frame, self.size, letters)
        });
        let plates = self.plates(shaped, options);
        let plate_bounds = |whole_lines: bool| {
            let bars = plates.iter().filter(|&&(plate, _)| options.plates[plate].whole_lines == whole_lines);
            let tolerance = TOLERANCE * self.size;
            match &options.mapping {
                Some(mapping) => {
                    mapping.bounds(self.frame, self.size, bars.map(|(_, bar)| self.outline(bar, tolerance)))
                }
                None => enclosing(bars.filter_map(|(_, bar)| self.bounds(bar, tolerance))),
            }
        };
        let (of_lines, of_spans) = (plate_bounds(true), plate_bounds(false));
        let reach = options.reach(self.size);
        self.extent_of_lines =
            enclosing(ink.map(|ink| ink.inflate(reach, reach)).into_iter().chain(of_lines));
        self.extent = enclosing(self.extent_of_lines.into_iter().chain(of_spans));
    }

    /// Returns boxes that together enclose the letters and their rules.
    fn ink_boxes(&self, shaped: &Shaped, options: &LayoutOptions, detail: Detail) -> Vec<InkBox> {
        let mut boxes = Vec::new();
        for placed in &self.lines {
            if self.track.is_straight() && detail == Detail::Line {
                let origin = Vec2::new(placed.x, placed.baseline);
                boxes.extend(placed.ink.map(|ink| self.box_on_track(ink + origin, placed.spine)));
                continue;
            }
            for (cluster, x) in placed.clusters(shaped) {
                let on_line = |ink: Rect| ink.scale_from_origin(placed.size) + Vec2::new(x, placed.baseline);
                if let Some(annotations) = &cluster.annotations {
                    boxes.extend(
                        annotations
                            .inks()
                            .map(on_line)
                            .map(|ink| InkBox::Rigid(ink, self.track.rigid(ink.center().x, placed.spine))),
                    );
                }
                let Some(ink) = cluster.letter_ink().map(on_line) else { continue };
                boxes.push(match self.rigid(cluster, x, placed) {
                    Some(transform) => InkBox::Rigid(ink, transform),
                    None => self.box_on_track(ink, placed.spine),
                });
            }
        }
        let mut rules = rules(shaped, options, &self.lines);
        rules.extend(styled_rules(shaped, options, &self.lines, self.size, false));
        boxes.extend(rules.iter().map(|(_, bar)| self.box_on_track(bar.rect, bar.spine)));
        boxes
    }

    /// Takes a box on a straight line along the track, bending it if the track is curved.
    fn box_on_track(&self, rect: Rect, spine: f64) -> InkBox {
        if self.track.is_straight() {
            return InkBox::Rigid(rect, self.track.rigid(0.0, spine));
        }
        // The bent outline may stray by the tolerance, so the box is first made that much larger.
        let tolerance = TOLERANCE * self.size;
        let roomy = Outline::rectangle(rect.inflate(tolerance, tolerance));
        InkBox::Bent(self.track.bend(&roomy, spine, tolerance))
    }

    /// Returns the bounds of each letter and of each rule.
    pub fn letter_boxes(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<Rect> {
        self.ink_boxes(shaped, options, Detail::Cluster).iter().filter_map(InkBox::bounds).collect()
    }

    /// Returns the bounds of each letter and rule with its stroke, and of each plate that lies along a line, once the
    /// layer's mapping has moved them.
    pub fn drawn_boxes(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<Rect> {
        let tolerance = TOLERANCE * self.size;
        let reach = options.reach(self.size);
        let mapped = |mapping: &Mapping, outline: Outline| {
            mapping.bounds(self.frame, self.size, [outline].into_iter())
        };
        let mut boxes = Vec::new();
        for ink in self.ink_boxes(shaped, options, Detail::Cluster) {
            let bounds = if let Some(mapping) = &options.mapping {
                mapped(mapping, ink.outline())
            } else {
                ink.bounds()
            };
            boxes.extend(bounds.map(|bounds| bounds.inflate(reach, reach)));
        }
        for (_, bar) in plates(shaped, options, &self.lines, self.size) {
            boxes.extend(match &options.mapping {
                Some(mapping) => mapped(mapping, self.outline(&bar, tolerance)),
                None => self.bounds(&bar, tolerance),
            });
        }
        boxes
    }

    /// Returns rectangles that together enclose the letters and their rules. Straight lines count as reaching from the
    /// top of their capitals to their baseline at least, so that an oval round "a" is as tall as one round "A".
    pub fn line_boxes(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<Rect> {
        let mut boxes = self.ink_boxes(shaped, options, Detail::Line);
        if self.track.is_straight() {
            let (top, bottom) = options.band(shaped.styles[0].fonts.primary());
            for placed in &self.lines {
                let Some(ink) = placed.ink else { continue };
                let em = placed.size * placed.largest_span;
                let capitals =
                    Rect::new(ink.x0, top * em, ink.x1, bottom * em) + Vec2::new(placed.x, placed.baseline);
                boxes.push(self.box_on_track(capitals, placed.spine));
            }
        }
        boxes.iter().filter_map(InkBox::bounds).collect()
    }

    /// Returns whether any line ends in an ellipsis that layout added.
    pub fn is_cut(&self) -> bool {
        self.lines.iter().any(|placed| placed.line.ending == Some(Ending::Ellipsis))
    }

    pub fn shift(&mut self, by: Vec2) {
        self.track.shift(by);
        self.frame = self.frame + by;
        self.ink = self.ink.map(|ink| ink + by);
        self.extent = self.extent.map(|extent| extent + by);
        self.extent_of_lines = self.extent_of_lines.map(|extent| extent + by);
    }

    /// Returns the transform that takes a cluster at `x` from its straight line to where it is drawn. Returns
    /// `None` if the cluster must bend to stay joined to its neighbours.
    pub fn rigid(&self, cluster: &Cluster, x: f64, placed: &PlacedLine) -> Option<Affine> {
        let moves_whole = self.track.is_straight() || !cluster.joined;
        moves_whole.then(|| self.track.rigid(x + cluster.advance * placed.size / 2.0, placed.spine))
    }

    /// Returns the outline of a plate or a rule where it is drawn, to within `tolerance` pixels.
    pub fn outline(&self, bar: &Bar, tolerance: f64) -> Outline {
        self.drawn(bar, bar.outline(tolerance), tolerance)
    }

    /// Takes an outline from a bar's own coordinates to where that bar is drawn.
    pub fn drawn(&self, bar: &Bar, outline: Outline, tolerance: f64) -> Outline {
        if bar.is_on_track { self.track.bend(&outline, bar.spine, tolerance) } else { outline }
    }

    /// Returns the bounds of a plate where it is drawn. A shaped plate is flattened only if it bends.
    pub fn bounds(&self, bar: &Bar, tolerance: f64) -> Option<Rect> {
        match bar.form {
            Form::Plate(..) if !bar.is_on_track => Some(bar.rect),
            Form::Plate(..) if self.track.is_straight() => {
                Some(self.track.straight().transform_rect_bbox(bar.rect))
            }
            _ => self.outline(bar, tolerance).bounds(),
        }
    }
}

/// Returns the width of the widest line, in pixels.
fn widest(lines: &[PlacedLine]) -> f64 {
    lines.iter().map(|placed| placed.width).fold(0.0, f64::max)
}

/// Indents and justifies the lines, and aligns each with the widest one.
fn aligned_lines(shaped: &Shaped, options: &LayoutOptions, lines: &[Line], size: f64) -> Vec<PlacedLine> {
    let mut placed_lines = Vec::with_capacity(lines.len());
    for line in lines {
        let mut placed = PlacedLine::new(shaped, line, size);
        make_room_in_line(shaped, options, &mut placed, size);
        let right_to_left = shaped.paragraphs[line.paragraph].right_to_left;
        placed.indent(shaped.indent_of(line, options.indent.at(size)), right_to_left);
        placed_lines.push(placed);
    }
    if options.justify {
        justify_in_box(shaped, options, &mut placed_lines, size);
    }
    align(shaped, options, &mut placed_lines);
    placed_lines
}

/// Gives each line its x, which aligns it with the widest one.
fn align(shaped: &Shaped, options: &LayoutOptions, lines: &mut [PlacedLine]) {
    let width = widest(lines);
    for placed in lines {
        let right_to_left = shaped.paragraphs[placed.line.paragraph].right_to_left;
        placed.x = (width - placed.width) * options.share_along(right_to_left);
    }
}

/// Chooses the height at which each line keeps its length when it is bent.
fn set_spines(shaped: &Shaped, options: &LayoutOptions, lines: &mut [PlacedLine]) {
    // This is the share of the way from the top of the capitals down to the baseline.
    let share = match options.guide {
        Guide::Path(..) => options.valign.share(),
        Guide::Straight | Guide::Arc(0.0..) if !options.is_vertical() => 1.0,
        // A smile would crush the letters' tops if they were spaced along the baseline.
        _ => 0.5,
    };
    let (top, bottom) = options.band(shaped.styles[0].fonts.primary());
    let ems = top + (bottom - top) * share;
    for placed in lines {
        placed.spine = placed.baseline + ems * placed.size * placed.largest_span;
    }
}

/// Returns the track for lines whose widest one has this `width`.
fn track_of(shaped: &Shaped, options: &LayoutOptions, lines: &[PlacedLine], width: f64, size: f64) -> Track {
    // The radius is that of the innermost line, so that no line reaches the centre.
    let circles = |radius: f64| {
        let innermost = if radius > 0.0 { lines.last() } else { lines.first() };
        Track::circles(Point::new(width / 2.0, radius + innermost.map_or(0.0, |placed| placed.spine)))
    };
    match &options.guide {
        Guide::Arc(degrees) if width > 1e-5 * size => circles(width / degrees.to_radians()),
        Guide::Straight | Guide::Arc(_) => Track::default(),
        Guide::Circle(radius) => circles(*radius),
        Guide::Path(curve, offset) => {
            let share = options.share_along(shaped.paragraphs[0].right_to_left);
            Track::path(curve.clone(), (curve.length() - width) * share + offset.at(size, curve), size)
        }
    }
}

/// Returns the work of placing and measuring these lines.
fn placing_work(shaped: &Shaped, options: &LayoutOptions, lines: &[Line]) -> f64 {
    let cluster_count = lines.last().map_or(0, |last| last.clusters.end) as f64;
    let mut per_cluster = if options.is_curved() && shaped.has_joined {
        rates::BENT_BOX.work
    } else if options.is_mapped() {
        rates::MAPPED_CLUSTER.work
    } else {
        rates::STRAIGHT_CLUSTER.work
    };
    // A line of equal width is set three times.
    if options.equal_lines.is_some() {
        per_cluster += 2.0 * rates::STRAIGHT_CLUSTER.work;
    }
    // Each depth of enlargements goes through all the deeper ones.
    per_cluster +=
        (shaped.enlargement_depth * (shaped.enlargement_depth + 3)) as f64 * rates::STRAIGHT_CLUSTER.work;
    // Each plate looks through all the clusters, and a mapped plate is measured by its outline.
    let plate_count = options.plates.len() as f64;
    per_cluster += plate_count * rates::STRAIGHT_CLUSTER.work / 2.0;
    let plate_outline =
        if options.is_mapped() { plate_count.min(1.0) * rates::BENT_BOX.work * 4.0 } else { 0.0 };
    let mut shapes = 0.0;
    if options.has_shaped_plates() {
        // Each line and each stretch may have a plate, whose outline grows with its length.
        let count = lines.len() + if options.has_span_plates() { shaped.stretch_count() } else { 0 };
        let detail = if options.is_mapped() { 10.0 } else { 1.0 };
        shapes = (count as f64 + cluster_count / 16.0) * detail * rates::SHAPED_PLATE.work;
    }
    cluster_count * per_cluster
        + lines.len() as f64 * (rates::STRAIGHT_CLUSTER.work * 4.0 + plate_outline)
        + shapes
}

/// Returns the work of bending joined letters, rules and plates along `width` pixels of a path. Each is cut
/// at every turn of the path, however often the text goes round.
fn bending_work(shaped: &Shaped, options: &LayoutOptions, curve: &Curve, width: f64) -> f64 {
    let text_bends = shaped.has_joined || shaped.styles.iter().any(|style| style.underline || style.strike);
    let shape_count = options.plates.len() + usize::from(text_bends);
    shape_count as f64 * width.abs() / curve.turn_spacing * rates::BENT_CLUSTER.work
}
