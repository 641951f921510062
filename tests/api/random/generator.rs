//! A seeded random scene, from every key there is.

use fastrand::Rng;
use glyphshade::{ErrorKind, Rendered, Result};
use serde_json::{Value, json};

use super::vocabulary::{Choices, Table, Vocabulary, merged, try_render};

pub const CANVAS: [i32; 2] = [96, 64];

const WORDS: [&str; 17] = [
    "Wjgy",
    "fit",
    "AVATAR",
    "Ỗ",
    "a",
    "office",
    "10 kg",
    "A/B",
    "你好",
    "设计，",
    "سلام",
    "🔥",
    "(quiz)",
    "\n",
    "<a>hot</a>",
    "<b>two <a>in</a></b>",
    "f<a>i</a>",
];

pub struct Generator<'a> {
    pub random: Rng,
    vocabulary: &'a Vocabulary,
}

impl<'a> Generator<'a> {
    pub fn new(seed: u64, vocabulary: &'a Vocabulary) -> Self {
        Self { random: Rng::with_seed(seed), vocabulary }
    }

    pub fn scene(&mut self) -> Value {
        let mut scene = self.table(&self.vocabulary.scene, 2);
        scene["layers"] = self.layers(0);
        scene["system_fonts"] = false.into();
        if self.random.u8(..8) > 0 {
            scene["canvas"] = json!(CANVAS);
        }
        scene
    }

    pub fn pick<'t, T>(&mut self, from: &'t [T]) -> &'t T {
        &from[self.random.usize(..from.len())]
    }

    /// On the canvas, across its edge or off it.
    pub fn place(&mut self) -> Value {
        let mut number = |low: i32, high: i32| {
            f64::from(self.random.i32(low * 10..high * 10)) / *self.pick(&[10.0, 10.0, 20.0])
        };
        let (x, y, width, height) = (number(-70, 110), number(-50, 75), number(8, 120), number(8, 80));
        match self.random.u8(..4) {
            0 => json!({ "at": [x + 20.0, y + 15.0] }),
            1 => json!({ "box": ([x, y, width, height].map(f64::round)) }),
            _ => json!({ "box": [x, y, width, height] }),
        }
    }

    fn layers(&mut self, depth: usize) -> Value {
        (0..self.random.usize(1..=3)).map(|_| self.layer(depth)).collect()
    }

    fn layer(&mut self, depth: usize) -> Value {
        let kinds = &self.vocabulary.layers;
        let kind = if self.random.u8(..3) == 0 || depth == 2 { &kinds[0] } else { self.pick(kinds) };
        let mut layer = self.table(kind, 5);
        if layer.get("text").is_some() {
            layer["text"] =
                (0..self.random.usize(1..5)).map(|_| *self.pick(&WORDS)).collect::<Vec<_>>().join(" ").into();
            layer = merged(&json!({ "min_size": 3, "spans": self.value(&kind.keys["spans"]) }), &layer);
        } else if layer.get("layers").is_some() {
            layer["layers"] = self.layers(depth + 1);
        }
        if layer.get("box").or(layer.get("at")).is_none() && self.random.u8(..3) > depth as u8 {
            layer = merged(&layer, &self.place());
        }
        let spans = layer.get_mut("spans").and_then(Value::as_object_mut).into_iter().flatten();
        spans.for_each(|(_, span)| self.add_effects(span, "effects", 3));
        self.add_effects(&mut layer, "effects", 1);
        self.add_effects(&mut layer, "extra_effects", 8);
        layer
    }

    /// Up to three, one time in `rarity`.
    fn add_effects(&mut self, table: &mut Value, key: &str, rarity: u8) {
        let count = if self.random.u8(..rarity) == 0 { self.random.usize(..4) } else { 0 };
        let effect = |_| {
            let kind = self.pick(&self.vocabulary.effects);
            self.table(kind, 3)
        };
        if count > 0 {
            table[key] = (0..count).map(effect).collect();
        }
    }

    /// With about `count` of its keys, and never more than half of them.
    fn table(&mut self, table: &Table, count: usize) -> Value {
        let mut value = table.base.clone();
        for (key, choices) in &table.keys {
            if self.random.usize(..table.keys.len().max(2 * count)) < count {
                value[key] = self.value(choices);
            }
        }
        value
    }

    fn value(&mut self, choices: &Choices) -> Value {
        match &choices.table {
            Some(table) if choices.values.is_empty() || self.random.u8(..4) == 0 => self.table(table, 3),
            _ => self.pick(&choices.values).clone(),
        }
    }
}

/// Takes out each key that an error blames, such as one of two that cannot go together, until the scene draws.
pub fn repaired(scene: &mut Value) -> Result<Rendered> {
    loop {
        let error = match try_render(scene) {
            Err(error) if !matches!(error.kind(), ErrorKind::Internal | ErrorKind::Limit) => error,
            result => return result,
        };
        let path = error.key_path().unwrap_or_default().replace(['.', '['], "/").replace(']', "");
        let mut path = format!("/{path}");
        // The error may be about a value's part, or about a default.
        while let Some((parent, last)) = path.rsplit_once('/') {
            let removed = match scene.pointer_mut(parent) {
                Some(Value::Object(table)) => table.remove(last),
                Some(Value::Array(list)) if list.iter().all(Value::is_object) => {
                    last.parse().ok().map(|index| list.remove(index))
                }
                _ => None,
            };
            match (removed, parent) {
                (Some(_), _) => break,
                (None, "") => return Err(error),
                (None, _) => path = parent.to_owned(),
            }
        }
    }
}

/// Calls `change` on every table in a scene, outermost first.
pub fn for_tables(value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    if value.is_object() {
        change(value);
    }
    match value {
        Value::Object(table) => table.values_mut().for_each(|inner| for_tables(inner, change)),
        Value::Array(list) => list.iter_mut().for_each(|inner| for_tables(inner, change)),
        _ => {}
    }
}
