//! A red long shadow of 100 diagonal steps, fading out.

use glyphshade::{LongShadow, Renderer, Scene, Text};

fn main() -> glyphshade::Result<()> {
    Renderer::new().render(&scene())?.save("out/long_shadow.png")
}

pub(crate) fn scene() -> Scene {
    let title = Text::new("NEXT")
        .size(150)
        .weight(700)
        .fill("white")
        .effect(LongShadow::from_shader(100.0).color("red"));
    Scene::new().canvas(800, 450).background("#1d2033").layer(title)
}
