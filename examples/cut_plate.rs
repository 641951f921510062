//! A plate with text erased from it. Its drop shadow, seen through the holes, is an inner shadow.

use glyphshade::{Blend, DropShadow, Group, Renderer, Scene, Shape, Text};

fn main() -> glyphshade::Result<()> {
    Renderer::new().render(&scene())?.save("out/cut_plate.png")
}

pub(crate) fn scene() -> Scene {
    let plate = Group::new()
        .layer(Shape::rect().in_box(50, 50, 700, 350).radius(28).fill("#f7f4ee"))
        .layer(Text::new("CUT\nPLATE").size(130).weight(900).line_height(1).blend(Blend::Erase))
        .effect(DropShadow::new().offset(5, 7).blur(12).color("#0009"));
    Scene::new().canvas(800, 450).background("linear-gradient(120deg, #ff9a3c, #ff3c7a)").layer(plate)
}
