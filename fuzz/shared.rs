//! What every fuzz target does with the scene that it has made.

pub mod photoshop;

use std::sync::LazyLock;

use glyphshade::{Error, Limits, Renderer, Scene};

/// Small limits keep each run short, and no input can name a file.
pub static RENDERER: LazyLock<Renderer> = LazyLock::new(|| {
    let limits = Limits::new().pixels(200_000).characters(300).layers(8).effects(6).edges(20_000);
    let fonts: [&[u8]; 3] = [
        include_bytes!("../tests/fonts/Han.ttc"),
        include_bytes!("../tests/fonts/Arabic.ttf"),
        include_bytes!("../tests/fonts/Emoji.ttf"),
    ];
    fonts
        .into_iter()
        .try_fold(Renderer::new().limits(limits).no_files(), Renderer::font_data)
        .expect("the test fonts load")
});

pub fn small_scene() -> Scene {
    Scene::new().canvas(64, 40)
}

/// Drawing gives a picture or a printable error, and a scene that draws survives being written and read.
pub fn check(scene: Result<Scene, Error>) {
    let drawn =
        scene.map(|scene| scene.system_fonts(false)).and_then(|scene| RENDERER.render(&scene).map(|_| scene));
    match drawn {
        Ok(scene) => {
            if let Ok(json) = scene.to_json() {
                assert_eq!(Scene::from_json(&json).expect("a written scene reads"), scene);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
}
