//! A sprite whose shadow takes its colours, as stained glass throws them.

use glyphshade::{Blend, DropShadow, Image, Picture, Renderer, Result, Scene};

fn main() -> Result<()> {
    Renderer::new().render(&scene()?)?.save("out/tinted_sprite.png")
}

pub(crate) fn scene() -> Result<Scene> {
    let sprite = Picture::decode(include_bytes!("pictures/gem.png"))?;
    let shadow = DropShadow::new().offset(110, 45).blur(14).color("#ddd").opacity(0.75).tint(Blend::Multiply);
    Ok(Scene::new()
        .canvas(800, 450)
        .background("#f4f1ea")
        .layer(Image::from(sprite).at(350, 205).effect(shadow)))
}
