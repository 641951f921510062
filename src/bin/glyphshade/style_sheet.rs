//! The sheet that `styles -o` draws: every built-in style on its own backdrop, under a heading for each kind.

use glyphshade::{Anchor, Scene, Shape, Style, Text};

const COLUMNS: usize = 5;
const PAPER: &str = "#17181c";

/// Lays out a tile for each style, which shows `sample` or else the style's name. `size` is the text's largest
/// size in pixels, and all lengths follow it.
pub fn style_sheet(sample: Option<&str>, size: f64) -> Scene {
    let tile_width = (size * 5.0).round();
    let tile_height = (size * 2.1).round();
    let heading_height = (size * 0.6).round();
    // A tile that shows a sample has the style's name under it.
    let name_height = if sample.is_some() { (size * 0.4).round() } else { 0.0 };
    let label = |words: &str, x: f64, middle: f64| {
        Text::new(words).size(size * 0.24).fill("white").at(x + size * 0.16, middle).anchor(Anchor::Left)
    };
    let mut sheet = Scene::new().background(PAPER);
    let mut y = 0.0;
    for of_one_kind in Style::all().chunk_by(|a, b| a.kind() == b.kind()) {
        sheet = sheet.layer(label(of_one_kind[0].kind(), 0.0, y + heading_height * 0.55));
        y += heading_height;
        for row in of_one_kind.chunks(COLUMNS) {
            for (column, style) in row.iter().enumerate() {
                let x = column as f64 * tile_width;
                let backdrop = Shape::rect().in_box(x, y, tile_width, tile_height).fill(style.backdrop());
                // The text's box leaves room on every side for the style's effects.
                let text =
                    Text::new(sample.unwrap_or(style.name())).style(style.name()).max_size(size).in_box(
                        x + tile_width * 0.08,
                        y + tile_height * 0.12,
                        tile_width * 0.84,
                        tile_height * 0.72,
                    );
                sheet = sheet.layer(backdrop).layer(text);
                if sample.is_some() {
                    sheet =
                        sheet.layer(label(style.name(), x, y + tile_height + name_height / 2.0).weight(400));
                }
            }
            y += tile_height + name_height;
        }
    }
    sheet.canvas(tile_width * COLUMNS as f64, y)
}
