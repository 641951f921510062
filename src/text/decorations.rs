//! The rectangles of underlines, strikes and plates, on lines that are still straight.

use kurbo::{RoundedRect, Shape as _};

use super::cluster::Cluster;
use super::options::{CharacterStyle, LayoutOptions, Plate};
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use super::styled_rules::RuleForm;
use crate::font::Face;
use crate::geometry::{Insets, Rect, Vec2, enclosing};
use crate::marks::{ShapedPlate, Tail};
use crate::mask::Outline;

/// A plate, an underline or a strike on a straight line. Lengths are in pixels.
pub(super) struct Bar {
    /// The bar's bounds.
    pub rect: Rect,
    pub form: Form,
    /// The x of the middle of the bar's letters.
    pub middle: f64,
    /// The spine of the bar's line, which the track needs to bend the bar.
    pub spine: f64,
    /// A bar that is not on the track is already where it is drawn.
    pub is_on_track: bool,
}

/// What lies within a bar's bounds.
pub(super) enum Form {
    /// The bar fills them, but for corners of this radius.
    Rounded(f64),
    Rule(RuleForm),
    Plate(ShapedPlate, Tail),
}

impl Bar {
    pub fn outline(&self, tolerance: f64) -> Outline {
        match &self.form {
            Form::Rounded(radius) => Outline::flatten(
                RoundedRect::from_rect(self.rect, *radius).path_elements(tolerance),
                tolerance,
            ),
            Form::Rule(rule) => rule.outline(tolerance),
            Form::Plate(plate, tail) => Outline::flatten(plate.outline(*tail), tolerance),
        }
    }
}

/// Neighbouring clusters of one line that take the same decoration, without the spaces among them.
pub(super) struct Stretch<'a> {
    pub placed: &'a PlacedLine,
    /// Each cluster comes with the x of its left end.
    pub clusters: Vec<(&'a Cluster, f64)>,
    /// The decoration runs from `left` to `right` before any padding, in pixels.
    pub left: f64,
    pub right: f64,
}

impl Stretch<'_> {
    pub fn bar(&self, rect: Rect, form: Form) -> Bar {
        Bar {
            rect,
            form,
            middle: self.left.midpoint(self.right),
            spine: self.placed.spine,
            is_on_track: true,
        }
    }

    /// Returns the y of the baseline of the stretch's largest letters.
    pub fn baseline(&self, shaped: &Shaped) -> f64 {
        self.placed.baseline - self.largest(shaped).rise * self.placed.size
    }

    /// Returns the first of the clusters that have the largest size.
    pub fn largest(&self, shaped: &Shaped) -> &Cluster {
        let size = |cluster: &Cluster| shaped.styles[cluster.style].size;
        let clusters = self.clusters.iter().map(|&(cluster, _)| cluster);
        clusters
            .fold(self.clusters[0].0, |best, cluster| if size(cluster) > size(best) { cluster } else { best })
    }

    /// Returns the bounds of the letters, of the ends of their rules, and of any no-break spaces that were
    /// typed to pad them.
    pub fn ink(&self, shaped: &Shaped) -> Option<Rect> {
        enclosing(self.clusters.iter().map(|&(cluster, x)| {
            let style = &shaped.styles[cluster.style];
            let advance = Rect::new(0.0, -cluster.rise, cluster.advance, -cluster.rise);
            let ink = cluster.ink.unwrap_or(advance);
            let ink = if style.underline || style.strike { ink.union(advance) } else { ink };
            ink.scale_from_origin(self.placed.size) + Vec2::new(x, self.placed.baseline)
        }))
    }
}

/// Returns the stretches in which all clusters have the same `key`. Clusters with no key belong to no stretch.
pub(super) fn stretches<'a>(
    shaped: &'a Shaped,
    placed_lines: &'a [PlacedLine],
    key: impl Fn(&Cluster) -> Option<usize>,
) -> Vec<Stretch<'a>> {
    let mut stretches = Vec::new();
    for placed in placed_lines {
        let all: Vec<_> = placed.clusters(shaped).collect();
        for run in all.chunk_by(|a, b| key(a.0) == key(b.0)).filter(|run| key(run[0].0).is_some()) {
            let clusters: Vec<_> = run.iter().copied().filter(|(cluster, _)| !cluster.blank).collect();
            if let Some((&(first, first_x), &(last, last_x))) = clusters.first().zip(clusters.last()) {
                let left = first_x + empty_sides(shaped, first).0 * placed.size;
                let right = last_x + (last.advance - empty_sides(shaped, last).1) * placed.size;
                stretches.push(Stretch { placed, clusters, left, right });
            }
        }
    }
    stretches
}

/// A line that is drawn along text.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RuleKind {
    Underline,
    Strike,
}

impl RuleKind {
    pub const ALL: [Self; 2] = [Self::Underline, Self::Strike];

    /// Returns whether a style has the font's plain rule of this kind.
    fn is_in(self, style: &CharacterStyle) -> bool {
        [style.underline, style.strike][self as usize] && style.styled_rules[self as usize].is_none()
    }

    /// Returns the rule's top and its thickness in em. The top is measured down from the baseline.
    pub(super) fn top_and_thickness(
        self,
        face: &Face,
        shaped: &Shaped,
        options: &LayoutOptions,
    ) -> (f64, f64) {
        /// An underline lies this many em from its column's middle.
        const BESIDE_COLUMN: f64 = 0.52;
        let (font_top, thickness) = match self {
            Self::Underline => face.underline,
            Self::Strike => face.strike,
        };
        let top = match self {
            _ if !options.is_vertical() => font_top,
            Self::Strike => -thickness / 2.0,
            Self::Underline if shaped.rules_on_the_right => -BESIDE_COLUMN - thickness,
            Self::Underline => BESIDE_COLUMN,
        };
        (top, thickness)
    }
}

/// Returns the plain underlines and then the strikes, each with the number of its look.
pub(super) fn rules(shaped: &Shaped, options: &LayoutOptions, lines: &[PlacedLine]) -> Vec<(usize, Bar)> {
    let mut rules = Vec::new();
    for rule in RuleKind::ALL {
        if !shaped.styles.iter().any(|style| rule.is_in(style)) {
            continue;
        }
        let ruled_style =
            |cluster: &Cluster| rule.is_in(&shaped.styles[cluster.style]).then_some(cluster.style);
        for stretch in stretches(shaped, lines, ruled_style) {
            let Stretch { placed, ref clusters, left, right } = stretch;
            let style = &shaped.styles[clusters[0].0.style];
            let em = style.size * placed.size;
            let (top, thickness) = rule.top_and_thickness(style.fonts.primary(), shaped, options);
            let rect = Rect::new(left, top * em, right, (top + thickness) * em).abs()
                + Vec2::new(0.0, stretch.baseline(shaped));
            rules.push((style.look, stretch.bar(rect, Form::Rounded(0.0))));
        }
    }
    rules
}

/// Returns the bars of the plates that lie along lines, each with its plate's index in the options. A bar is centred on the
/// capitals, as the text is in its box.
pub(super) fn plates(
    shaped: &Shaped,
    options: &LayoutOptions,
    lines: &[PlacedLine],
    size: f64,
) -> Vec<(usize, Bar)> {
    let mut bars = Vec::new();
    for (index, plate) in options.plates.iter().enumerate().filter(|(_, plate)| !plate.surrounds_lines()) {
        let is_on_plate =
            |cluster: &Cluster| plate.whole_lines || shaped.styles[cluster.style].plate == Some(index);
        let stretches = stretches(shaped, lines, |cluster| is_on_plate(cluster).then_some(index));
        let unpadded = |stretch: &Stretch<'_>| plate.unpadded(stretch, shaped, options);
        // All of a plate's bars take the same padding, so that their edges line up.
        let bearings = stretches.iter().filter_map(|stretch| Some(unpadded(stretch) - stretch.ink(shaped)?));
        let tightest = |a: Insets, b: Insets| {
            Insets::new(a.x0.min(b.x0), a.y0.min(b.y0), a.x1.min(b.x1), a.y1.min(b.y1))
        };
        let padding = padding(options, plate, bearings.reduce(tightest).unwrap_or_default(), size);
        for stretch in &stretches {
            let rect = plate.around(unpadded(stretch), padding, size);
            let bar = if plate.is_shaped() {
                plate.shaped_bar(stretch, rect, shaped, options, size)
            } else {
                stretch.bar(rect, Form::Rounded(plate.radius.at(size)))
            };
            bars.push((index, bar));
        }
    }
    bars
}

impl Plate {
    /// Returns the rectangle of a stretch's advances and of its largest capitals.
    fn unpadded(&self, stretch: &Stretch<'_>, shaped: &Shaped, options: &LayoutOptions) -> Rect {
        let Stretch { placed, clusters, left, right } = stretch;
        // Lines that are equally wide in ink must have equally wide plates, so those go by their ink.
        let ink = stretch.ink(shaped).filter(|_| self.whole_lines && options.equal_lines.is_some());
        let (left, right) = ink.map_or((*left, *right), |ink| (ink.x0, ink.x1));
        let largest =
            clusters.iter().map(|(cluster, _)| shaped.styles[cluster.style].size).fold(0.0, f64::max);
        let (top, bottom) = options.band(shaped.styles[clusters[0].0.style].fonts.primary());
        let baseline = stretch.baseline(shaped);
        let y = |ems: f64| baseline + ems * largest * placed.size;
        let capitals = Rect::new(left, y(top), right, y(bottom)).abs();
        // A marker's band stands on the baseline. Any other plate holds the annotations too.
        let annotations = clusters.iter().filter_map(|(cluster, _)| cluster.annotations.as_ref());
        annotations.filter(|_| self.height.is_none()).fold(capitals, |rect, annotations| {
            let [top, bottom] =
                [annotations.ink.y0, annotations.ink.y1].map(|y| placed.baseline + y * placed.size);
            Rect { y0: rect.y0.min(top), y1: rect.y1.max(bottom), ..rect }
        })
    }

    /// Returns the plate's rectangle round `capitals`, whose bottom is the baseline.
    fn around(&self, capitals: Rect, padding: Insets, size: f64) -> Rect {
        /// By default, a marker's band starts this many em below the baseline.
        const BAND_OFFSET: f64 = 0.1;
        let padded = capitals + padding;
        let offset = self.offset.map(|offset| offset.at(size));
        if let Some(height) = self.height {
            let band = Rect { y0: capitals.y1 - height.at(size), y1: capitals.y1, ..padded };
            band + Vec2::new(0.0, offset.unwrap_or(BAND_OFFSET * size))
        } else {
            padded + Vec2::new(0.0, offset.unwrap_or(0.0))
        }
    }
}

/// Returns how far a plate reaches beyond the advances and the capitals. `bearings` say how far inside those
/// the ink lies, and are negative where it overhangs.
fn padding(options: &LayoutOptions, plate: &Plate, bearings: Insets, size: f64) -> Insets {
    /// The left and right bearings of upright letters differ by at most this many em.
    const MAX_UPRIGHT_DIFFERENCE: f64 = 0.1;
    /// Ink may poke out of a plate by this many em without being noticed.
    const UNSEEN: f64 = 0.01;
    /// A plate that has grown to hold some ink shows up to this many em round that ink.
    const RIM: f64 = 0.12;
    let [along, across] = options.padding(plate, size);
    let stroke = (options.outset)(size).stroke;
    // A default padding grows to hold the ink and its stroke. One that the user gave stays as it is.
    let grown = |padding: f64, bearing: f64| {
        let needed = stroke - bearing;
        if plate.padding.is_none() && needed > padding + UNSEEN * size {
            needed + padding.min(RIM * size)
        } else {
            padding
        }
    };
    let Insets { x0: left, y0: top, x1: right, y1: bottom } = bearings;
    let across = grown(across, top.min(bottom));
    if (left - right).abs() <= MAX_UPRIGHT_DIFFERENCE * size {
        return Insets::uniform_xy(grown(along, left.min(right)), across);
    }
    // Slanted letters lie to one side of their advances, and the plate follows them.
    let bearing = left.midpoint(right).max(0.0);
    let beyond_ink = grown(along, bearing) + bearing;
    Insets::new(beyond_ink - left, across, beyond_ink - right, across)
}

/// Returns the empty room in em on the left and on the right of a full-width mark, which a plate or a rule
/// leaves out. Any other cluster has none.
fn empty_sides(shaped: &Shaped, cluster: &Cluster) -> (f64, f64) {
    const WIDE_MARKS: &str = "，。、：；！？（）《》「」『』【】“”";
    /// A side is empty if its bearing is over this share of the advance.
    const EMPTY_SHARE: f64 = 0.3;
    /// This share of the advance is kept, as an ordinary bearing.
    const KEPT_SHARE: f64 = 0.1;
    let Some(ink) = cluster.ink else { return (0.0, 0.0) };
    if !shaped.text_of_cluster(cluster).starts_with(|c| WIDE_MARKS.contains(c)) {
        return (0.0, 0.0);
    }
    let empty = |bearing: f64| {
        if bearing > EMPTY_SHARE * cluster.advance { bearing - KEPT_SHARE * cluster.advance } else { 0.0 }
    };
    (empty(ink.x0), empty(cluster.advance - ink.x1))
}
