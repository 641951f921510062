//! Giving every cluster of some lines its position.

use kurbo::{RoundedRect, Shape as _};
use unicode_bidi::{BidiInfo, Level};

use super::lines::Line;
use super::options::LayoutOptions;
use super::shape::{Cluster, Shaped};
use crate::geometry::{Affine, Point, Rect, Vec2, enclosing};
use crate::mask::{FLATNESS, Outline};

/// The share of a line's height that lies above its baseline, for spacing lines of different sizes.
const ASCENT_SHARE: f64 = 0.8;

/// Lines laid out straight. [`Placement::bend`] takes them to where they are drawn.
pub(super) struct Placement {
    pub size: f64,
    pub rows: Vec<Row>,
    /// From the first line's cap height to the last baseline, and as wide as the advances.
    pub frame: Rect,
    /// Around the letters.
    pub ink: Option<Rect>,
    /// Around the letters, their strokes and their plates.
    pub extent: Option<Rect>,
    pub offset: Vec2,
    arc: Option<Arc>,
}

pub(super) struct Row {
    pub line: Line,
    pub x: f64,
    pub baseline: f64,
    pub width: f64,
    /// Each cluster's index, or `None` for the line's ending, and its x. From left to right.
    pub slots: Vec<(Option<usize>, f64)>,
}

/// Baselines are circles about `centre`.
#[derive(Clone, Copy)]
struct Arc {
    centre: Point,
}

/// A plate, an underline or a strike.
pub(super) struct Bar {
    rect: Rect,
    radius: f64,
    baseline: f64,
}

impl Row {
    pub fn clusters<'a>(&'a self, shaped: &'a Shaped) -> impl Iterator<Item = (&'a Cluster, f64)> {
        self.slots.iter().filter_map(|&(index, x)| {
            Some((index.map(|i| &shaped.clusters[i]).or(shaped.ending_of(&self.line))?, x))
        })
    }

    fn new(shaped: &Shaped, options: &LayoutOptions, line: &Line, size: f64, baseline: f64) -> Self {
        let right_to_left = shaped.paragraphs[line.paragraph].right_to_left;
        let mut order: Vec<_> =
            line.clusters.clone().map(Some).chain(shaped.ending_of(line).map(|_| None)).collect();
        let level = |index: &Option<usize>| index.map_or(right_to_left.into(), |i| shaped.clusters[i].level);
        if order.iter().any(|index| level(index) > 0) {
            let levels: Vec<_> = order.iter().map(|index| Level::from(level(index))).collect();
            order = BidiInfo::reorder_visual(&levels).into_iter().map(|i| order[i]).collect();
        }
        let mut row = Self {
            line: line.clone(),
            x: 0.0,
            baseline,
            width: 0.0,
            slots: order.into_iter().map(|i| (i, 0.0)).collect(),
        };
        let (spacing, mut pen) = (options.letter_spacing.at(size), 0.0);
        for (index, x) in &mut row.slots {
            let Some(cluster) = index.map(|i| &shaped.clusters[i]).or(shaped.ending_of(line)) else {
                continue;
            };
            *x = pen;
            row.width = pen + cluster.advance * size;
            pen = row.width + if cluster.spaced { spacing } else { 0.0 };
        }
        row
    }
}

impl Placement {
    pub fn new(shaped: &Shaped, options: &LayoutOptions, lines: &[Line], size: f64) -> Self {
        let largest = |line: &Line| {
            shaped.clusters[line.clusters.clone()]
                .iter()
                .map(|c| shaped.styles[c.style].size)
                .reduce(f64::max)
                .unwrap_or(1.0)
        };
        let (mut rows, mut baseline, mut above) = (Vec::new(), 0.0, None);
        for line in lines {
            let own = largest(line);
            if let Some(above) = above.replace(own) {
                baseline += options.line_height * size * (above + (own - above) * ASCENT_SHARE);
            }
            rows.push(Row::new(shaped, options, line, size, baseline));
        }
        let width = rows.iter().map(|row| row.width).fold(0.0, f64::max);
        for row in &mut rows {
            row.x = (width - row.width)
                * options.align.share(shaped.paragraphs[row.line.paragraph].right_to_left);
            row.slots.iter_mut().for_each(|(_, x)| *x += row.x);
        }
        let cap_height =
            shaped.styles[0].fonts.primary().cap_height * lines.first().map_or(1.0, largest) * size;
        // The innermost line turns through the whole angle, so that no line reaches the centre.
        let arc = (options.arc.abs() > 1e-3 && width > 1e-3).then(|| Arc {
            centre: Point::new(
                width / 2.0,
                width / options.arc.to_radians() + if options.arc > 0.0 { baseline } else { 0.0 },
            ),
        });
        let frame = Rect::new(0.0, -cap_height, width, baseline);
        let mut placement = Self { size, rows, frame, ink: None, extent: None, offset: Vec2::ZERO, arc };
        placement.measure(shaped, options);
        if let Some(room) = options.room {
            let (frame, across) = (placement.frame, options.align.share(shaped.paragraphs[0].right_to_left));
            placement.shift(Vec2::new(
                (room.width - frame.width()) * across - frame.x0,
                (room.height - frame.height()) * options.valign.share() - frame.y0,
            ));
        }
        placement
    }

    fn measure(&mut self, shaped: &Shaped, options: &LayoutOptions) {
        let letters = self.rows.iter().flat_map(|row| {
            row.clusters(shaped).filter_map(|(cluster, x)| {
                Some(self.transform(cluster, x, row).transform_rect_bbox(cluster.ink?))
            })
        });
        let bounds = |bar: &Bar| if self.arc.is_some() { self.outline(bar).bounds() } else { Some(bar.rect) };
        let ink = enclosing(letters.chain(self.rules(shaped).iter().filter_map(|(_, bar)| bounds(bar))));
        let stroke = options.stroke(self.size);
        let plates = self.plates(shaped, options);
        self.extent = enclosing(
            plates
                .iter()
                .filter_map(|(_, bar)| bounds(bar))
                .chain(ink.map(|ink| ink.inflate(stroke, stroke))),
        );
        self.ink = ink;
        if self.arc.is_some() {
            self.frame = ink.unwrap_or(self.frame);
        }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.offset += by;
        self.frame = self.frame + by;
        self.ink = self.ink.map(|ink| ink + by);
        self.extent = self.extent.map(|extent| extent + by);
    }

    /// Takes the surroundings of the point at `x` on a straight baseline to where they are drawn.
    fn bend(&self, x: f64, baseline: f64) -> Affine {
        let Some(Arc { centre }) = self.arc else {
            return Affine::translate(self.offset + Vec2::new(x, baseline));
        };
        let radius = centre.y - baseline;
        Affine::translate(self.offset + centre.to_vec2())
            * Affine::rotate((x - centre.x) / radius)
            * Affine::translate((0.0, -radius))
    }

    /// Takes a cluster's em to pixels.
    pub fn transform(&self, cluster: &Cluster, x: f64, row: &Row) -> Affine {
        let half = cluster.advance * self.size / 2.0;
        self.bend(x + half, row.baseline) * Affine::new([self.size, 0.0, 0.0, self.size, -half, 0.0])
    }

    pub fn outline(&self, bar: &Bar) -> Outline {
        let straight =
            Outline::flatten(RoundedRect::from_rect(bar.rect, bar.radius).path_elements(FLATNESS), FLATNESS);
        let Some(Arc { centre }) = self.arc else {
            return straight.transformed(Affine::translate(self.offset));
        };
        let step = (8.0 * FLATNESS * (centre.y - bar.baseline).abs()).sqrt().max(bar.rect.width() / 512.0);
        let points = straight.lines().flat_map(|line| {
            let parts = ((line.p1.x - line.p0.x).abs() / step).ceil().max(1.0);
            (0..parts as usize).map(move |part| line.p0.lerp(line.p1, part as f64 / parts))
        });
        let bent =
            points.map(|point| self.bend(point.x, bar.baseline) * Point::new(0.0, point.y - bar.baseline));
        Outline { contours: vec![bent.map(|point| [point.x, point.y]).collect()] }
    }

    /// Calls `found(key, first cluster, left, right, row)` for each stretch of a row with one `key`.
    fn stretches<K: PartialEq + Copy>(
        &self,
        shaped: &Shaped,
        key: impl Fn(&Cluster) -> Option<K>,
        mut found: impl FnMut(K, &Cluster, f64, f64, &Row),
    ) {
        for row in &self.rows {
            let clusters: Vec<_> = row.clusters(shaped).collect();
            for stretch in clusters.chunk_by(|a, b| key(a.0) == key(b.0)) {
                let mut inked = stretch.iter().filter(|(cluster, _)| !cluster.blank);
                if let Some((key, &(first, left))) = key(stretch[0].0).zip(inked.next()) {
                    let (last, x) = inked.next_back().copied().unwrap_or((first, left));
                    let (left, right) = (
                        left + blank_half(shaped, first).0 * self.size,
                        x + (last.advance - blank_half(shaped, last).1) * self.size,
                    );
                    found(key, first, left, right, row);
                }
            }
        }
    }

    /// Underlines and strikes, each with its fill.
    pub fn rules(&self, shaped: &Shaped) -> Vec<(usize, Bar)> {
        let mut rules = Vec::new();
        for under in [true, false] {
            let ruled = |style: usize| {
                if under { shaped.styles[style].underline } else { shaped.styles[style].strike }
            };
            if (0..shaped.styles.len()).any(ruled) {
                self.stretches(
                    shaped,
                    |cluster| Some(cluster.style).filter(|&style| ruled(style)),
                    |style, _, left, right, row| {
                        let style = &shaped.styles[style];
                        let (face, size) = (style.fonts.primary(), style.size * self.size);
                        let (top, thickness) = if under { face.underline } else { face.strike };
                        let rect = Rect::new(left, top * size, right, (top + thickness) * size).abs()
                            + Vec2::new(0.0, row.baseline);
                        rules.push((style.fill, Bar { rect, radius: 0.0, baseline: row.baseline }));
                    },
                );
            }
        }
        rules
    }

    /// Each with its index in the options. They are centred on the capitals, as the text is.
    pub fn plates(&self, shaped: &Shaped, options: &LayoutOptions) -> Vec<(usize, Bar)> {
        let mut plates = Vec::new();
        for (index, plate) in options.plates.iter().enumerate() {
            let behind = |cluster: &Cluster| {
                (plate.whole_lines || shaped.styles[cluster.style].plate == Some(index)).then_some(())
            };
            self.stretches(shaped, behind, |(), first, left, right, row| {
                let sizes = row
                    .clusters(shaped)
                    .filter(|(cluster, _)| behind(cluster).is_some())
                    .map(|(cluster, _)| shaped.styles[cluster.style].size);
                let cap_height = shaped.styles[first.style].fonts.primary().cap_height
                    * sizes.fold(0.0, f64::max)
                    * self.size;
                let [across, down] = plate.padding.map(|padding| padding.at(self.size));
                let rect = Rect::new(left, row.baseline - cap_height, right, row.baseline)
                    .abs()
                    .inflate(across, down);
                plates
                    .push((index, Bar { rect, radius: plate.radius.at(self.size), baseline: row.baseline }));
            });
        }
        plates
    }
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
