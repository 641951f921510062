//! Every built-in style on its own backdrop.

use glyphshade::{Scene, Shape, Style, Text};

/// Each shows `sample`, or else its own name, at up to `size` pixels.
pub fn style_sheet(sample: Option<&str>, size: f64) -> Scene {
    const COLUMNS: usize = 3;
    let (styles, width, height) = (Style::all(), (size * 5.6).round(), (size * 2.3).round());
    let sheet = Scene::new().canvas(width * COLUMNS as f64, height * styles.len().div_ceil(COLUMNS) as f64);
    styles.iter().enumerate().fold(sheet, |sheet, (i, style)| {
        let (x, y) = ((i % COLUMNS) as f64 * width, (i / COLUMNS) as f64 * height);
        let text = Text::new(sample.unwrap_or(style.name())).style(style.name()).max_size(size);
        let text = text.in_box(x + width * 0.08, y + height * 0.1, width * 0.84, height * 0.76);
        sheet.layer(Shape::rect().in_box(x, y, width, height).fill(style.backdrop())).layer(text)
    })
}
