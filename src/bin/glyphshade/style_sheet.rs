//! The sheet that `styles -o` draws: every built-in style on its own backdrop.

use glyphshade::{Scene, Shape, Style, Text};

const COLUMNS: usize = 3;

/// Lays out a tile for each style, which shows `sample` or else the style's name. `size` is the text's largest
/// size in pixels, and all lengths follow it.
pub fn style_sheet(sample: Option<&str>, size: f64) -> Scene {
    let styles = Style::all();
    let tile_width = (size * 5.6).round();
    let tile_height = (size * 2.3).round();
    let rows = styles.len().div_ceil(COLUMNS);
    let mut sheet = Scene::new().canvas(tile_width * COLUMNS as f64, tile_height * rows as f64);
    for (index, style) in styles.iter().enumerate() {
        let x = (index % COLUMNS) as f64 * tile_width;
        let y = (index / COLUMNS) as f64 * tile_height;
        let backdrop = Shape::rect().in_box(x, y, tile_width, tile_height).fill(style.backdrop());
        // The text's box leaves room on every side for the style's effects.
        let text = Text::new(sample.unwrap_or(style.name())).style(style.name()).max_size(size).in_box(
            x + tile_width * 0.08,
            y + tile_height * 0.1,
            tile_width * 0.84,
            tile_height * 0.76,
        );
        sheet = sheet.layer(backdrop).layer(text);
    }
    sheet
}
