//! Underlines, strikes and plates.

use kurbo::{RoundedRect, Shape as _};

use super::cluster::Cluster;
use super::options::{LayoutOptions, Plate};
use super::placed_line::PlacedLine;
use super::shape::Shaped;
use crate::geometry::{Insets, Rect, Vec2, enclosing};
use crate::mask::Outline;

/// A plate, an underline or a strike, on a straight line.
pub(super) struct Bar {
    pub rect: Rect,
    radius: f64,
    /// That of its line.
    pub spine: f64,
}

impl Bar {
    pub fn outline(&self, tolerance: f64) -> Outline {
        Outline::flatten(RoundedRect::from_rect(self.rect, self.radius).path_elements(tolerance), tolerance)
    }
}

/// Neighbouring clusters of one line that take the same decoration, without the spaces at their ends.
struct Stretch<'a> {
    placed: &'a PlacedLine,
    clusters: Vec<(&'a Cluster, f64)>,
    left: f64,
    right: f64,
}

impl Stretch<'_> {
    /// Around the letters, the ends of their rules, and any space that was typed to pad them.
    fn ink(&self, shaped: &Shaped) -> Option<Rect> {
        enclosing(self.clusters.iter().map(|&(cluster, x)| {
            let (style, advance) = (&shaped.styles[cluster.style], Rect::new(0.0, 0.0, cluster.advance, 0.0));
            let ink = cluster.ink.unwrap_or(advance);
            let ink = if style.underline || style.strike { ink.union(advance) } else { ink };
            ink.scale_from_origin(self.placed.size) + Vec2::new(x, self.placed.baseline)
        }))
    }
}

/// The stretches whose clusters have the same `key`, where they have one.
fn stretches<'a>(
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
                let left = first_x + blank_half(shaped, first).0 * placed.size;
                let right = last_x + (last.advance - blank_half(shaped, last).1) * placed.size;
                stretches.push(Stretch { placed, clusters, left, right });
            }
        }
    }
    stretches
}

/// Underlines and strikes, each with its look.
pub(super) fn rules(
    shaped: &Shaped,
    options: &LayoutOptions,
    placed_lines: &[PlacedLine],
) -> Vec<(usize, Bar)> {
    /// In em from a column's middle.
    const BESIDE_COLUMN: f64 = 0.52;
    let mut rules = Vec::new();
    for under in [true, false] {
        let ruled = |style: &usize| {
            if under { shaped.styles[*style].underline } else { shaped.styles[*style].strike }
        };
        if !(0..shaped.styles.len()).any(|style| ruled(&style)) {
            continue;
        }
        for Stretch { placed, clusters, left, right } in
            stretches(shaped, placed_lines, |cluster| Some(cluster.style).filter(ruled))
        {
            let style = &shaped.styles[clusters[0].0.style];
            let (face, em) = (style.fonts.primary(), style.size * placed.size);
            let (top, thickness) = if under { face.underline } else { face.strike };
            let top = match (options.is_vertical(), under) {
                (false, _) => top,
                (true, false) => -thickness / 2.0,
                (true, true) if shaped.rules_on_the_right => -BESIDE_COLUMN - thickness,
                (true, true) => BESIDE_COLUMN,
            };
            let rect = Rect::new(left, top * em, right, (top + thickness) * em).abs();
            rules.push((
                style.look,
                Bar { rect: rect + Vec2::new(0.0, placed.baseline), radius: 0.0, spine: placed.spine },
            ));
        }
    }
    rules
}

/// Each with its index in the options. They are centred on the capitals, as the text is.
pub(super) fn plates(
    shaped: &Shaped,
    options: &LayoutOptions,
    placed_lines: &[PlacedLine],
    size: f64,
) -> Vec<(usize, Bar)> {
    let mut plates = Vec::new();
    for (index, plate) in options.plates.iter().enumerate() {
        let behind = |cluster: &Cluster| {
            (plate.whole_lines || shaped.styles[cluster.style].plate == Some(index)).then_some(index)
        };
        let unpadded = |stretch: &Stretch<'_>| {
            let Stretch { placed, clusters, left, right } = stretch;
            // Lines that are equally wide in ink must have equally wide plates.
            let ink = stretch.ink(shaped).filter(|_| plate.whole_lines && options.equal_lines.is_some());
            let (left, right) = ink.map_or((*left, *right), |ink| (ink.x0, ink.x1));
            let largest =
                clusters.iter().map(|(cluster, _)| shaped.styles[cluster.style].size).fold(0.0, f64::max);
            let (top, bottom) = options.band(shaped.styles[clusters[0].0.style].fonts.primary());
            Rect::new(
                left,
                placed.baseline + top * largest * placed.size,
                right,
                placed.baseline + bottom * largest * placed.size,
            )
            .abs()
        };
        let stretches = stretches(shaped, placed_lines, behind);
        // All of a plate's parts take the same padding, so that their edges line up.
        let bearings = stretches.iter().filter_map(|stretch| Some(unpadded(stretch) - stretch.ink(shaped)?));
        let least = |a: Insets, b: Insets| {
            Insets::new(a.x0.min(b.x0), a.y0.min(b.y0), a.x1.min(b.x1), a.y1.min(b.y1))
        };
        let padding = padding(options, plate, bearings.reduce(least).unwrap_or_default(), size);
        for stretch in &stretches {
            let bar = Bar {
                rect: plate.around(unpadded(stretch), padding, size),
                radius: plate.radius.at(size),
                spine: stretch.placed.spine,
            };
            plates.push((index, bar));
        }
    }
    plates
}

impl Plate {
    /// `capitals` end at the baseline.
    fn around(&self, capitals: Rect, padding: Insets, size: f64) -> Rect {
        /// In em. A marker's stroke starts a little under the line.
        const BAND_OFFSET: f64 = 0.1;
        let (padded, offset) = (capitals + padding, self.offset.map(|offset| offset.at(size)));
        let (rect, down) = match self.height {
            Some(height) => (
                Rect { y0: capitals.y1 - height.at(size), y1: capitals.y1, ..padded },
                offset.unwrap_or(BAND_OFFSET * size),
            ),
            None => (padded, offset.unwrap_or(0.0)),
        };
        rect + Vec2::new(0.0, down)
    }
}

/// How far a plate reaches beyond advances and capitals, given how far inside those the ink lies.
fn padding(options: &LayoutOptions, plate: &Plate, bearings: Insets, size: f64) -> Insets {
    /// In em: how unequal the bearings of upright letters may be, what may poke out unseen, and the least of
    /// a plate that shows round what it has grown for.
    const UNEQUAL: f64 = 0.1;
    const UNSEEN: f64 = 0.01;
    const RIM: f64 = 0.12;
    let ([along, down], stroke) = (options.padding(plate, size), (options.outset)(size).stroke);
    let grown = |padding: f64, bearing: f64| {
        let needed = stroke - bearing;
        if plate.padding.is_none() && needed > padding + UNSEEN * size {
            needed + padding.min(RIM * size)
        } else {
            padding
        }
    };
    let Insets { x0: left, y0: top, x1: right, y1: bottom } = bearings;
    let down = grown(down, top.min(bottom));
    if (left - right).abs() <= UNEQUAL * size {
        return Insets::uniform_xy(grown(along, left.min(right)), down);
    }
    // Slanted letters lie to one side of their advances, and the plate follows them.
    let bearing = left.midpoint(right).max(0.0);
    let across = grown(along, bearing) + bearing;
    Insets::new(across - left, down, across - right, down)
}

/// The empty room to the left and right of full-width punctuation, in em, which a plate or a rule leaves out.
fn blank_half(shaped: &Shaped, cluster: &Cluster) -> (f64, f64) {
    let beyond_usual =
        |bearing: f64| if bearing > 0.3 * cluster.advance { bearing - 0.1 * cluster.advance } else { 0.0 };
    let wide = cluster.ink.filter(|_| {
        shaped
            .text
            .get(cluster.bytes.clone())
            .is_some_and(|own| own.starts_with(|c| "，。、：；！？（）《》「」『』【】“”".contains(c)))
    });
    wide.map_or((0.0, 0.0), |ink| (beyond_usual(ink.x0), beyond_usual(cluster.advance - ink.x1)))
}
