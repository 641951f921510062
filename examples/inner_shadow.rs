//! Letters in their background's own colour, which only an inner shadow shows.

use glyphshade::{InnerShadow, Renderer, Scene, Text};

fn main() -> glyphshade::Result<()> {
    Renderer::new().render(&scene())?.save("out/inner_shadow.png")
}

pub(crate) fn scene() -> Scene {
    let shadow = InnerShadow::from_wpf(315.0, 5.0, 8.0, 0.7);
    let title = Text::new("INNER\nSHADOW").size(150).weight(700).fill("#f1ede4").effect(shadow);
    Scene::new().canvas(800, 450).background("#f1ede4").layer(title)
}
