//! One word on 300 × 100, with an Unreal-style material's ShadowSize at 0, 10 and 20.

use glyphshade::{DropShadow, Renderer, Scene, Text};

fn main() -> glyphshade::Result<()> {
    Renderer::new().render(&scene())?.save("out/shadow_size.png")
}

pub(crate) fn scene() -> Scene {
    let mut scene = Scene::new().canvas(900, 100).background("#4a90d9");
    for (left, shadow_size) in [(0, 0.0), (300, 10.0), (600, 20.0)] {
        let shadow = DropShadow::from_unreal([0.0, 0.0, 0.0, 0.75], 0.625, 7.0, shadow_size, [0.0; 4]);
        scene =
            scene.layer(Text::new("Shadow").size(60).fill("white").in_box(left, 0, 300, 100).effect(shadow));
    }
    scene
}
