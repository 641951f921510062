//! One text in many fonts, each beside the name to type.

use glyphshade::{Align, FontFamily, Limits, MissingGlyphs, Renderer, Scene, Shape, Text, Wrap};

use crate::console::Failure;

const ROW: f64 = 84.0;
const NAME_WIDTH: f64 = 260.0;
const SAMPLE_WIDTH: f64 = 600.0;
const MARGIN: f64 = 20.0;

/// A machine may have more fonts than a scene may have layers.
pub fn renderer() -> Result<Renderer, Failure> {
    Ok(Renderer::new().limits(Limits::new().set("layers", 100_000)?))
}

/// Columns run down, and there are as many as keep the sheet about twice as tall as it is wide.
pub fn font_sheet(families: &[FontFamily], sample: &str) -> Scene {
    let width = NAME_WIDTH + SAMPLE_WIDTH + 3.0 * MARGIN;
    let columns = (families.len() as f64 * ROW / (2.0 * width)).sqrt().round().max(1.0);
    let rows = families.len().div_ceil(columns as usize);
    let mut sheet = Scene::new().canvas(width * columns, ROW * rows as f64).background("white");
    for (index, family) in families.iter().enumerate() {
        let (x, y) = ((index / rows) as f64 * width, (index % rows) as f64 * ROW);
        let line = |text: &str, left: f64, width: f64| {
            let text = Text::new(text).in_box(x + left, y + 6.0, width, ROW - 12.0).align(Align::Left);
            text.min_size(4).min_contrast(1).missing_glyphs(MissingGlyphs::Box)
        };
        let name = &family.names()[0];
        let label = line(name, MARGIN, NAME_WIDTH).max_size(18).weight(500).fill("#556");
        let shown =
            line(sample, NAME_WIDTH + 2.0 * MARGIN, SAMPLE_WIDTH).font(name).max_size(44).wrap(Wrap::None);
        let rule = Shape::rect().in_box(x + MARGIN, y + ROW - 1.0, width - 2.0 * MARGIN, 1).fill("#e4e4e8");
        sheet = sheet.layer(rule).layer(label).layer(shown.fill("black"));
    }
    sheet
}
