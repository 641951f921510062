//! The sheet that `layers -o` draws: a design with each layer's number and name, and each text's room.

use glyphshade::{Anchor, Highlight, Image, LayerInfo, MissingGlyphs, Picture, Scene, Shape, Stroke, Text};

/// The design is scaled so that its longer side has at least the first of these lengths and at most the second, in
/// pixels. The labels can then have one size.
const MIN_SIDE: f64 = 1000.0;
const MAX_SIDE: f64 = 2400.0;
/// The sheet has this many pixels round the design, for the labels of layers at its top.
const MARGIN: f64 = 24.0;
const LABEL_SIZE: f64 = 13.0;
const LABEL_HEIGHT: f64 = 19.0;
const MAX_NAME_LENGTH: usize = 24;
const TEXT_COLOR: &str = "#e6007e";
const OTHER_COLOR: &str = "#0b66d6";

/// Marks the `layers`, which are listed topmost first, on their `design`.
pub fn layer_sheet(design: &Picture, layers: &[LayerInfo]) -> Scene {
    let (width, height) = (f64::from(design.width()), f64::from(design.height()));
    let zoom = width.max(height).clamp(MIN_SIDE, MAX_SIDE) / width.max(height);
    let (width, height) = ((width * zoom).ceil(), (height * zoom).ceil());
    let mut sheet = Scene::new()
        .canvas(width + 2.0 * MARGIN, height + 2.0 * MARGIN)
        .background("#2b2d31")
        // Both light and dark words show on this grey, where the design is transparent.
        .layer(Shape::rect().in_box(MARGIN, MARGIN, width, height).fill("#8a8d93"))
        .layer(Image::from(design.clone()).in_box(MARGIN, MARGIN, width, height));

    // Texts come first, so that their labels get the best places.
    let (texts, others): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.text().is_some());
    let mut labels = Labels {
        right: width + 2.0 * MARGIN,
        bottom: height + 2.0 * MARGIN,
        taken: Vec::new(),
        drawn: Vec::new(),
    };
    let mut outlines = Vec::new();
    let mut marked = Vec::new();
    for layer in texts.into_iter().chain(others) {
        let Some(corners) = layer.corners().filter(|_| !marked.contains(&layer.number())) else { continue };
        marked.push(layer.number());
        let corners = corners.map(|(x, y)| (MARGIN + x * zoom, MARGIN + y * zoom));
        let (color, line_width) = if layer.text().is_some() { (TEXT_COLOR, 2.0) } else { (OTHER_COLOR, 1.0) };
        outlines.extend(outline(corners, color, line_width));
        labels.add(layer, corners, color);
    }
    for outline in outlines.into_iter().rev() {
        sheet = sheet.layer(outline);
    }
    labels.drawn.into_iter().fold(sheet, Scene::layer)
}

/// Returns the left, top, right and bottom of some points.
fn bounds(corners: [(f64, f64); 4]) -> [f64; 4] {
    let (x, y) = corners[0];
    let grow = |[left, top, right, bottom]: [f64; 4], (x, y): (f64, f64)| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    corners.into_iter().fold([x, y, x, y], grow)
}

/// Draws a coloured line with a pale rim, which shows on any ground. An area under a pixel thick gets none.
fn outline(corners: [(f64, f64); 4], color: &str, line_width: f64) -> Option<Shape> {
    let [left, top, right, bottom] = bounds(corners);
    let points = corners.map(|(x, y)| format!("{x:.2} {y:.2}"));
    let shape = Shape::path(format!("M{}Z", points.join("L"))).at(left, top).anchor(Anchor::TopLeft);
    let line = Stroke::new().width(line_width).color(color);
    let rim = Stroke::new().width(line_width + 1.0).color("#ffffff80");
    ((right - left).min(bottom - top) >= 1.0).then(|| shape.fill_opacity(0).effect(line).effect(rim))
}

/// The labels so far, none of which covers another.
struct Labels {
    /// The size of the sheet.
    right: f64,
    bottom: f64,
    /// The left, top and right of each label.
    taken: Vec<[f64; 3]>,
    drawn: Vec<Text>,
}

impl Labels {
    /// Puts a layer's label just above its top left corner, or as little lower as is free.
    fn add(&mut self, layer: &LayerInfo, corners: [(f64, f64); 4], color: &str) {
        let name: String = layer
            .name()
            .unwrap_or_default()
            .chars()
            .filter(|letter| !letter.is_control())
            .take(MAX_NAME_LENGTH)
            .collect();
        let words = format!("#{} {name}", layer.number());
        // Chinese and Japanese letters are an em wide, and others are taken for a little more than their average.
        let ems: f64 = words.chars().map(|letter| if letter < '\u{2e80}' { 0.62 } else { 1.0 }).sum();
        let width = (ems + 0.8) * LABEL_SIZE;
        let [left, top, ..] = bounds(corners);
        let left = left.min(self.right - width).max(0.0).round();
        let mut top = (top - LABEL_HEIGHT).clamp(0.0, self.bottom - LABEL_HEIGHT).round();
        while let Some([_, other_top, _]) = self.taken.iter().find(|[other_left, other_top, other_right]| {
            left < *other_right && *other_left < left + width && (top - other_top).abs() < LABEL_HEIGHT
        }) {
            top = other_top + LABEL_HEIGHT;
        }
        self.taken.push([left, top, left + width]);
        let label = Text::new(words.trim_end())
            .size(LABEL_SIZE)
            .fill("white")
            .min_contrast(1)
            .missing_glyphs(MissingGlyphs::Box);
        let plate = Highlight::new().color(color).padding(4, 4).radius(2);
        self.drawn.push(label.highlight(plate).at(left + 4.0, top + 5.0).anchor(Anchor::TopLeft));
    }
}
