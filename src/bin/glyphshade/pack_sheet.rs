//! The sheet that `styles PACK -o` draws: every style of a Photoshop pack, over its number and name.

use std::path::Path;

use glyphshade::{MissingGlyphs, Overflow, Scene, Text};

use crate::console::printable;

/// Lays out the styles in a square grid. `size` is the samples' largest size in pixels, and all lengths follow it.
///
/// A pack's styles bring no backdrop, and most bring no fill, so both are greys on which light and shade show.
pub fn pack_sheet(pack: &Path, names: &[String], sample: Option<&str>, size: f64) -> Scene {
    let tile_width = (size * 3.6).round();
    let tile_height = (size * 2.4).round();
    let label_size = size * 0.18;
    let columns = (names.len() as f64).sqrt().ceil().max(1.0) as usize;
    let rows = names.len().div_ceil(columns);
    let mut sheet =
        Scene::new().canvas(tile_width * columns as f64, tile_height * rows as f64).background("#62666d");
    for (index, name) in names.iter().enumerate() {
        let number = index + 1;
        let x = (index % columns) as f64 * tile_width;
        let y = (index / columns) as f64 * tile_height;
        // The sample's box leaves room on every side for the style's effects.
        let styled = Text::new(sample.unwrap_or("Style"))
            .fill("#c4c4c4")
            .max_size(size)
            .in_box(x + tile_width * 0.08, y + tile_height * 0.1, tile_width * 0.84, tile_height * 0.66)
            .style(format!("{}#{number}", pack.display()));
        let label = Text::new(format!("{number}  {}", printable(name)))
            .size(label_size)
            .fill("white")
            .max_lines(1)
            .overflow(Overflow::Ellipsis)
            .missing_glyphs(MissingGlyphs::Box)
            .in_box(x + tile_width * 0.04, y + tile_height * 0.8, tile_width * 0.92, label_size * 2.0);
        sheet = sheet.layer(styled).layer(label);
    }
    sheet
}
