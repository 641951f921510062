//! Drawing the random scenes, within a limit on work that keeps the test quick.

use std::collections::HashMap;
use std::sync::LazyLock;

use glyphshade::{Limits, Rendered, Renderer, Result, Scene};
use serde_json::Value;

use crate::support::renderer;

/// The most work that one random scene may take, in the units of `Limits::work`.
const MAX_WORK: u64 = 100_000_000;

/// Draws on the renderer that all seeds share, and whose cache is therefore warm.
pub fn try_render(scene: &Value) -> Result<Rendered> {
    static RENDERER: LazyLock<Renderer> = LazyLock::new(limited_renderer);
    RENDERER.render(&Scene::from_json(&scene.to_string())?)
}

/// Draws on a new renderer, which has nothing in its cache.
pub fn try_render_cold(scene: &Value) -> Result<Rendered> {
    limited_renderer().render(&Scene::from_json(&scene.to_string())?)
}

fn limited_renderer() -> Renderer {
    renderer().limits(Limits::new().work(MAX_WORK))
}

/// The scenes that have been drawn for one seed. Several properties start from the same scene.
#[derive(Default)]
pub struct Drawings {
    by_json: HashMap<String, Result<Rendered>>,
}

impl Drawings {
    pub fn of(&mut self, scene: &Value) -> Result<Rendered> {
        self.by_json.entry(scene.to_string()).or_insert_with(|| try_render(scene)).clone()
    }
}
