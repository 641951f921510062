//! A soft shadow, from a pixel shader's Angle and Depth and WPF's blur radius.

use glyphshade::{DropShadow, Renderer, Scene, Text};

fn main() -> glyphshade::Result<()> {
    Renderer::new().render(&scene())?.save("out/fake_shadow.png")
}

pub(crate) fn scene() -> Scene {
    // WPF's blur radius is one and a half times CSS's blur.
    let shadow =
        DropShadow::from_shader(225.0, 0.03, 800.0, 450.0).blur(38.0 / 1.5).color("black").opacity(0.5);
    let title = Text::new("FAKE\nSHADOW").font("Kalam Bold").size(148).fill("#f7e681").effect(shadow);
    Scene::new().canvas(800, 450).background("#336699").layer(title)
}
