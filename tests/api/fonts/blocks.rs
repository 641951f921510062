//! Helpers that draw with the fonts that tests/fonts/blocks.py makes.

use glyphshade::{Rendered, Renderer, Result, Scene, Text};

use crate::support::*;

pub fn block_font(name: &str) -> String {
    font(&format!("blocks/{name}"))
}

/// Makes a scene whose fonts are these `files`, with no others but the built-in ones.
pub fn block_scene(files: &[&str], text: Text) -> Scene {
    let fonts = files.iter().map(|file| block_font(file));
    scene(900, 200).system_fonts(false).fonts(fonts).layer(text.size(100).at(40, 130))
}

pub fn with_blocks(files: &[&str], text: Text) -> Result<Rendered> {
    Renderer::new().render(&block_scene(files, text))
}

/// Returns the width of the picture's ink, in hundredths of an em.
pub fn ink_width(rendered: &Rendered) -> i32 {
    let [left, _, right, _] = Pixels::from(rendered.picture()).bounds();
    right - left
}

pub fn fonts_used(rendered: &Rendered) -> &[String] {
    rendered.measurement().layers()[0].fonts()
}

/// Returns the picture's warning, and fails unless there is exactly one.
#[track_caller]
pub fn warning(rendered: &Rendered) -> &str {
    assert_eq!(rendered.warnings().len(), 1, "{:?}", rendered.warnings());
    rendered.warnings()[0].message()
}

/// Makes a text that lists these `fonts`. Each is the file of a block font, or the name of a font.
pub fn listed(text: &str, fonts: &[&str]) -> Text {
    let path = |&name: &&str| if name.contains('.') { block_font(name) } else { name.into() };
    word(text).font(fonts.iter().map(path).collect::<Vec<_>>().join(", "))
}
