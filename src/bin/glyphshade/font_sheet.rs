//! The sheet that `fonts -o` draws: one text in many fonts, each beside the name to type.

use glyphshade::{Align, FontFamily, Limits, MissingGlyphs, Renderer, Scene, Shape, Text, Wrap};

/// Each font takes three layers, and a machine may have more fonts than the default limit would allow.
const MAX_LAYERS: u64 = 100_000;

/// The columns are chosen so that the sheet is about this many times as tall as it is wide.
const TALLNESS: f64 = 2.0;

// The lengths below are in pixels.
const ROW_HEIGHT: f64 = 84.0;
/// A row's texts keep this far from its top and its bottom.
const ROW_PADDING: f64 = 6.0;
const NAME_WIDTH: f64 = 260.0;
const SAMPLE_WIDTH: f64 = 600.0;
const MARGIN: f64 = 20.0;
const COLUMN_WIDTH: f64 = NAME_WIDTH + SAMPLE_WIDTH + 3.0 * MARGIN;

/// Returns a renderer whose limits allow the sheet.
pub fn renderer() -> Renderer {
    Renderer::new().limits(Limits::new().layers(MAX_LAYERS))
}

/// Lays out a row for each family. The rows run down one column, and then down the next.
pub fn font_sheet(families: &[FontFamily], sample: &str) -> Scene {
    let columns = (families.len() as f64 * ROW_HEIGHT / (TALLNESS * COLUMN_WIDTH)).sqrt().round().max(1.0);
    let rows = families.len().div_ceil(columns as usize);
    let mut sheet = Scene::new().canvas(COLUMN_WIDTH * columns, ROW_HEIGHT * rows as f64).background("white");
    for (index, family) in families.iter().enumerate() {
        let left = (index / rows) as f64 * COLUMN_WIDTH + MARGIN;
        let top = (index % rows) as f64 * ROW_HEIGHT;
        let name = &family.names()[0];
        let label = fitted(name, left, top, NAME_WIDTH).max_size(18).weight(500).fill("#556");
        let shown = fitted(sample, left + NAME_WIDTH + MARGIN, top, SAMPLE_WIDTH);
        let shown = shown.font(name).max_size(44).wrap(Wrap::None).fill("black");
        let rule = Shape::rect().in_box(left, top + ROW_HEIGHT - 1.0, COLUMN_WIDTH - 2.0 * MARGIN, 1);
        sheet = sheet.layer(rule.fill("#e4e4e8")).layer(label).layer(shown);
    }
    sheet
}

/// Makes a text that shrinks to fit its part of a row, and that no odd font can fail.
fn fitted(text: &str, left: f64, row_top: f64, width: f64) -> Text {
    Text::new(text)
        .in_box(left, row_top + ROW_PADDING, width, ROW_HEIGHT - 2.0 * ROW_PADDING)
        .align(Align::Left)
        .min_size(4)
        .min_contrast(1)
        .missing_glyphs(MissingGlyphs::Box)
}
