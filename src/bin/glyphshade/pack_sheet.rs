//! Every style of a Photoshop pack, over its number and name.

use std::path::Path;

use glyphshade::{MissingGlyphs, Overflow, Scene, Text};

use crate::console::printable;

/// Such styles bring no backdrop and most no fill, so both are greys on which light and shade show.
pub fn pack_sheet(pack: &Path, names: &[String], sample: Option<&str>, size: f64) -> Scene {
    let (width, height, caption) = ((size * 3.6).round(), (size * 2.4).round(), size * 0.18);
    let columns = (names.len() as f64).sqrt().ceil().max(1.0) as usize;
    let canvas = (width * columns as f64, height * names.len().div_ceil(columns) as f64);
    let sheet = Scene::new().canvas(canvas.0, canvas.1).background("#62666d");
    names.iter().enumerate().fold(sheet, |sheet, (i, name)| {
        let (x, y) = ((i % columns) as f64 * width, (i / columns) as f64 * height);
        let text = Text::new(sample.unwrap_or("Style")).fill("#c4c4c4").max_size(size);
        let text = text.in_box(x + width * 0.08, y + height * 0.1, width * 0.84, height * 0.66);
        let label = Text::new(format!("{}  {}", i + 1, printable(name))).size(caption).fill("white");
        let label = label.max_lines(1).overflow(Overflow::Ellipsis).missing_glyphs(MissingGlyphs::Box);
        sheet.layer(text.style(format!("{}#{}", pack.display(), i + 1))).layer(label.in_box(
            x + width * 0.04,
            y + height * 0.8,
            width * 0.92,
            caption * 2.0,
        ))
    })
}
