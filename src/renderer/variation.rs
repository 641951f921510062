//! Which parts of a template differ from one row of a batch to the next.

use std::collections::HashSet;

use crate::keys::{Value, same_word};
use crate::scene::Template;

/// Layers are known by their index in each list on the way to them.
#[derive(Default)]
pub(super) struct Variation {
    pub background_is_fixed: bool,
    /// The outermost layers that are alike in every row that has them, as are the keys of the groups round them.
    fixed: HashSet<Vec<usize>>,
    /// The lowest layer that differs, or that some rows leave out.
    first_to_vary: Option<Vec<usize>>,
}

impl Variation {
    pub fn of(template: &Template) -> Self {
        let scene = &template.scene;
        let background_is_fixed = scene.get("background").is_none_or(|paint| template.is_fixed(paint));
        let follows_background =
            |canvas: &Value| canvas.text().is_some_and(|name| same_word(name.trim(), "background"));
        let has_canvas =
            scene.get("canvas").is_some_and(|canvas| background_is_fixed || !follows_background(canvas));
        if !has_canvas || !template.is_fixed(&without(scene, &["layers", "background", "defaults"])) {
            return Self::default();
        }
        let mut variation = Self { background_is_fixed, ..Self::default() };
        variation.add_layers(scene, &[], template);
        variation
    }

    fn add_layers(&mut self, parent: &Value, path: &[usize], template: &Template) {
        let layers = parent.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default();
        for (index, layer) in layers.iter().enumerate() {
            let path = [path, &[index]].concat();
            let may_drop_out = layer.get("when").is_some_and(|when| !template.is_fixed(when));
            let is_fixed = template.is_fixed(&without(layer, &["when"]));
            let holds_fixed = !is_fixed && template.is_fixed(&without(layer, &["when", "layers"]));
            if may_drop_out || !(is_fixed || holds_fixed) {
                self.first_to_vary.get_or_insert(path.clone());
            }
            if is_fixed {
                self.fixed.insert(path);
            } else if holds_fixed {
                self.add_layers(layer, &path, template);
            }
        }
    }

    pub fn is_fixed(&self, layer: &[usize]) -> bool {
        self.fixed.contains(layer)
    }

    /// Whether a fixed layer lies under all that varies.
    pub fn is_in_base(&self, layer: &[usize]) -> bool {
        self.first_to_vary.as_ref().is_none_or(|first| layer < &first[..])
    }
}

fn without(table: &Value, keys: &[&str]) -> Value {
    let kept = table.entries().iter().filter(|(key, _)| !keys.iter().any(|other| same_word(key, other)));
    kept.fold(Value::table(), |kept, (key, value)| kept.with(key, value.clone()))
}
