//! Setting lines one below another in their box, and measuring what they cover.

use super::cluster::Cluster;
use super::decorations::{Bar, plates, rules};
use super::endings::Ending;
use super::equal_lines::equal_width_lines;
use super::leading::set_baselines;
use super::lines::Line;
use super::options::{Guide, LayoutOptions};
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::track::Track;
use super::work::{BENT_BOX, BENT_GLYPHS, MAPPED_CLUSTER, STRAIGHT_CLUSTER, Work};
use crate::geometry::{Affine, Point, Rect, Vec2, enclosing};
use crate::mask::Outline;

/// How closely curves are measured. It is in em, so that the measure is the same at any scale.
const TOLERANCE: f64 = 2e-4;

/// Lines laid out straight, and the track that takes them to where they are drawn.
pub(super) struct Placement {
    pub size: f64,
    pub lines: Vec<PlacedLine>,
    /// How much taller the lines are for keeping their ink apart.
    pub opening: f64,
    pub track: Track,
    /// From the first line's cap height to the last baseline, and as wide as the advances. Columns are an em wide.
    /// A circle's is the square round it, and that of other curved text or equal lines is its ink.
    pub frame: Rect,
    /// Around the letters.
    pub ink: Option<Rect>,
    /// Around the letters, their strokes and their plates, once the layer's mapping has moved them.
    pub extent: Option<Rect>,
}

/// A box round some ink, where that is drawn.
enum InkBox {
    Rigid(Rect, Affine),
    Bent(Outline),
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
    pub fn new(shaped: &Shaped, options: &LayoutOptions, lines: &[Line], size: f64, work: &Work<'_>) -> Self {
        work.add(cost(shaped, options, lines));
        let lines = if work.is_spent() { &[] } else { lines };
        let mut placed_lines = match options.equal_lines {
            Some(most) => equal_width_lines(shaped, options, lines, size, most),
            None => aligned_lines(shaped, options, lines, size),
        };
        let width = placed_lines.iter().map(|placed| placed.width).fold(0.0, f64::max);
        if let Guide::Path(curve, _) = &options.guide {
            // What bends is cut at every turn of the path, however often it goes round.
            let bends =
                shaped.has_joined || shaped.styles.iter().any(|style| style.underline || style.strike);
            let shapes = f64::from(u8::from(bends)) + options.plates.len() as f64;
            work.add(shapes * width.abs() / curve.grain * BENT_GLYPHS);
            placed_lines.retain(|_| !work.is_spent());
        }
        let opening = match options.equal_lines {
            Some(_) => 0.0,
            None => set_baselines(shaped, options, &mut placed_lines, size, work),
        };
        let (top, bottom) = options.band(shaped.styles[0].fonts.primary());
        let spine = top + (bottom - top) * spine_share(options);
        placed_lines
            .iter_mut()
            .for_each(|placed| placed.spine = placed.baseline + spine * placed.size * placed.largest);
        let track = track_of(shaped, options, &placed_lines, width, size);
        let track = if options.is_vertical() { track.turned() } else { track };
        let (top, bottom) = options.edges(shaped.styles[0].fonts.primary(), size);
        let edge = |placed: Option<&PlacedLine>, ems: f64| {
            placed.map_or(0.0, |placed| placed.baseline + ems * size * placed.largest)
        };
        let corners = [
            Point::new(0.0, edge(placed_lines.first(), top)),
            Point::new(width, edge(placed_lines.last(), bottom)),
        ];
        let frame = Rect::from_points(track.unbent(corners[0], 0.0), track.unbent(corners[1], 0.0));
        let mut placement =
            Self { size, lines: placed_lines, opening, track, frame, ink: None, extent: None };
        placement.measure(shaped, options);
        if let Some(room) = options.room {
            let (frame, shares) = (placement.frame, options.shares(shaped.paragraphs[0].right_to_left));
            let shares = if let Guide::Circle(_) = options.guide { Vec2::new(0.5, 0.5) } else { shares };
            let spare = room - frame.size();
            placement.shift(Vec2::new(spare.width * shares.x - frame.x0, spare.height * shares.y - frame.y0));
        }
        placement
    }

    fn measure(&mut self, shaped: &Shaped, options: &LayoutOptions) {
        self.ink = enclosing(self.ink_boxes(shaped, options, false).iter().filter_map(InkBox::bounds));
        self.frame = match (&options.guide, self.track.centre()) {
            (Guide::Circle(radius), Some(centre)) => {
                Rect::from_center_size(centre, (2.0 * radius, 2.0 * radius)).abs()
            }
            _ if self.track.is_straight() && options.equal_lines.is_none() => self.frame,
            _ => self.ink.unwrap_or(self.frame),
        };
        let plates = self.plate_outlines(shaped, options);
        let (ink, plates) = match &options.mapping {
            Some(mapping) => (
                mapping.bounds(
                    self.frame,
                    self.size,
                    self.ink_boxes(shaped, options, true).into_iter().map(InkBox::outline),
                ),
                mapping.bounds(self.frame, self.size, plates),
            ),
            None => (self.ink, enclosing(plates.filter_map(|plate| plate.bounds()))),
        };
        let reach = options.reach(self.size);
        self.extent = enclosing(ink.map(|ink| ink.inflate(reach, reach)).into_iter().chain(plates));
    }

    /// Shapes that together enclose the letters and their rules. Unless `close`, a straight line is one box.
    fn ink_boxes(&self, shaped: &Shaped, options: &LayoutOptions, close: bool) -> Vec<InkBox> {
        let (tolerance, mut boxes) = (TOLERANCE * self.size, Vec::new());
        let following = |rect: Rect, spine: f64| match self.track.is_straight() {
            true => InkBox::Rigid(rect, self.track.rigid(0.0, spine)),
            false => {
                let roomy = Outline::rectangle(rect.inflate(tolerance, tolerance));
                InkBox::Bent(self.track.bend(&roomy, spine, tolerance))
            }
        };
        for placed in &self.lines {
            if self.track.is_straight() && !close {
                boxes.extend(
                    placed.ink.map(|ink| following(ink + Vec2::new(placed.x, placed.baseline), placed.spine)),
                );
                continue;
            }
            for (cluster, x) in placed.clusters(shaped) {
                let Some(ink) = cluster.ink else { continue };
                let ink = ink.scale_from_origin(placed.size) + Vec2::new(x, placed.baseline);
                boxes.push(match self.rigid(cluster, x, placed) {
                    Some(transform) => InkBox::Rigid(ink, transform),
                    None => following(ink, placed.spine),
                });
            }
        }
        let rules = rules(shaped, options, &self.lines);
        boxes.extend(rules.iter().map(|(_, bar)| following(bar.rect, bar.spine)));
        boxes
    }

    /// Around each letter and rule.
    pub fn letter_boxes(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<Rect> {
        self.ink_boxes(shaped, options, true).iter().filter_map(InkBox::bounds).collect()
    }

    fn plate_outlines(&self, shaped: &Shaped, options: &LayoutOptions) -> impl Iterator<Item = Outline> {
        let plates = plates(shaped, options, &self.lines, self.size).into_iter();
        plates.map(|(_, bar)| self.outline(&bar, TOLERANCE * self.size))
    }

    pub fn is_cut(&self) -> bool {
        self.lines.iter().any(|placed| placed.line.ending == Some(Ending::Ellipsis))
    }

    pub fn shift(&mut self, by: Vec2) {
        self.track.shift(by);
        self.frame = self.frame + by;
        self.ink = self.ink.map(|ink| ink + by);
        self.extent = self.extent.map(|extent| extent + by);
    }

    /// Takes a cluster from its straight line to where it is drawn, unless it must bend to stay joined.
    pub fn rigid(&self, cluster: &Cluster, x: f64, placed: &PlacedLine) -> Option<Affine> {
        let moves_whole = self.track.is_straight() || !cluster.joined;
        moves_whole.then(|| self.track.rigid(x + cluster.advance * placed.size / 2.0, placed.spine))
    }

    pub fn outline(&self, bar: &Bar, tolerance: f64) -> Outline {
        self.track.bend(&bar.outline(tolerance), bar.spine, tolerance)
    }
}

fn aligned_lines(shaped: &Shaped, options: &LayoutOptions, lines: &[Line], size: f64) -> Vec<PlacedLine> {
    let mut placed_lines: Vec<_> = lines.iter().map(|line| PlacedLine::new(shaped, line, size)).collect();
    let room = options.room.filter(|_| options.justify && !options.is_mapped());
    for (index, placed) in placed_lines.iter_mut().enumerate() {
        let paragraph = placed.line.paragraph;
        placed.indent(
            shaped.indent_of(&placed.line, options.indent.at(size)),
            shaped.paragraphs[paragraph].right_to_left,
        );
        if let Some(room) =
            room.filter(|_| lines.get(index + 1).is_some_and(|next| next.paragraph == paragraph))
        {
            let plates = options.plates.iter().map(|plate| options.padding(plate, size)[0]);
            let margin = plates.fold(options.reach(size), f64::max);
            placed.justify(shaped, options.along_and_across(room.width, room.height).0 - 2.0 * margin);
        }
    }
    let width = placed_lines.iter().map(|placed| placed.width).fold(0.0, f64::max);
    for placed in &mut placed_lines {
        placed.x = (width - placed.width)
            * options.share_along(shaped.paragraphs[placed.line.paragraph].right_to_left);
    }
    placed_lines
}

/// How far down its band a line keeps its length when it is bent.
fn spine_share(options: &LayoutOptions) -> f64 {
    match options.guide {
        Guide::Path(..) => options.valign.share(),
        Guide::Straight | Guide::Arc(0.0..) if !options.is_vertical() => 1.0,
        // A smile would crush the letters' tops if they were spaced along the baseline.
        _ => 0.5,
    }
}

fn track_of(
    shaped: &Shaped,
    options: &LayoutOptions,
    placed_lines: &[PlacedLine],
    width: f64,
    size: f64,
) -> Track {
    // The radius is that of the innermost line, so that no line reaches the centre.
    let circles = |radius: f64| {
        let innermost = if radius > 0.0 { placed_lines.last() } else { placed_lines.first() };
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

/// The work of placing and measuring these lines.
fn cost(shaped: &Shaped, options: &LayoutOptions, lines: &[Line]) -> f64 {
    let clusters = lines.last().map_or(0, |last| last.clusters.end) as f64;
    let each = match (options.is_curved() && shaped.has_joined, options.is_mapped()) {
        (true, _) => BENT_BOX,
        (false, true) => MAPPED_CLUSTER,
        (false, false) => STRAIGHT_CLUSTER,
    };
    let each = if options.equal_lines.is_some() { each + 2.0 * STRAIGHT_CLUSTER } else { each };
    // Each plate looks through all the clusters, and a mapped one is measured by its outline.
    let plates = options.plates.len() as f64;
    let outlines = if options.is_mapped() { plates.min(1.0) * BENT_BOX * 4.0 } else { 0.0 };
    clusters * (each + plates * STRAIGHT_CLUSTER / 2.0)
        + lines.len() as f64 * (STRAIGHT_CLUSTER * 4.0 + outlines)
}
