//! Making a seed's scene, from every key that there is.

use glyphshade::ErrorKind;
use serde_json::{Value, json};

use super::dice::Dice;
use super::drawings::Drawings;
use super::json::{for_each_table, has_any_key, merged};
use super::vocabulary::{Choices, NAMES, Table, Vocabulary, picture_with_subject};

/// The width and the height of most scenes. A small canvas draws quickly, and many layers cross its edge.
pub const CANVAS: [i32; 2] = [96, 64];

/// Layers that lie within this many groups are always text.
const MAX_DEPTH: i32 = 2;

// These are the chances that a table has any one of its keys. They give a layer about five keys, and other tables
// about three. They must not be computed from the number of keys, or a new key would change the others' chances.
const SCENE_KEY_CHANCE: f64 = 0.3;
const TEXT_KEY_CHANCE: f64 = 0.07;
const OTHER_LAYER_KEY_CHANCE: f64 = 0.15;
const EFFECT_KEY_CHANCE: f64 = 0.3;
const SPAN_KEY_CHANCE: f64 = 0.12;
const INNER_KEY_CHANCE: f64 = 0.45;

const WORDS: [&str; 19] = [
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
    "<ruby>你<rt>ni hao</rt></ruby>",
    "<ruby>fit <a>in</a><rt>好</ruby>",
];

impl Vocabulary {
    /// Makes a scene that may still need to be `repaired`.
    pub fn random_scene(&self, dice: Dice) -> Value {
        let mut scene = random_table(&self.scene, SCENE_KEY_CHANCE, dice);
        scene["layers"] = self.random_layers(0, dice.at("layers"));
        let mut needs_subject = false;
        for_each_table(&mut scene, &mut |table| needs_subject |= has_any_key(table, &["behind", "avoid"]));
        if needs_subject {
            scene["layers"].as_array_mut().unwrap().insert(0, picture_with_subject());
        }
        scene["system_fonts"] = false.into();
        if dice.at("canvas").chance(7.0 / 8.0) {
            scene["canvas"] = json!(CANVAS);
        }
        scene
    }

    /// Makes one to three layers, which lie within `depth` groups.
    fn random_layers(&self, depth: i32, dice: Dice) -> Value {
        (0..dice.number(1..4)).map(|index| self.random_layer(depth, dice.at(index))).collect()
    }

    fn random_layer(&self, depth: i32, dice: Dice) -> Value {
        let must_be_text = depth == MAX_DEPTH || dice.at("is text").chance(1.0 / 3.0);
        let kind = if must_be_text { self.text() } else { pick_table(&self.layers, dice.at("kind")) };
        let is_text = kind.base.get("text").is_some();
        let key_chance = if is_text { TEXT_KEY_CHANCE } else { OTHER_LAYER_KEY_CHANCE };
        let mut layer = random_table(kind, key_chance, dice);
        if is_text {
            layer["text"] = random_words(dice.at("text")).into();
            layer["spans"] = self.random_spans(dice.at("spans"));
            layer = merged(&json!({ "min_size": 3 }), &layer);
        } else if layer.get("layers").is_some() {
            layer["layers"] = self.random_layers(depth + 1, dice.at("layers"));
        }
        // Deeper layers more often take the place that their group gives them.
        let place_chance = f64::from(MAX_DEPTH - depth) / 3.0;
        if !has_any_key(&layer, &["box", "at"]) && dice.at("has a place").chance(place_chance) {
            layer = merged(&layer, &random_place(dice.at("place")));
        }
        self.add_effects(&mut layer, "effects", 1.0, dice);
        self.add_effects(&mut layer, "extra_effects", 1.0 / 8.0, dice);
        layer
    }

    fn random_spans(&self, dice: Dice) -> Value {
        let mut spans = random_value("spans", &self.text().keys["spans"], dice);
        for (name, span) in spans.as_object_mut().into_iter().flatten() {
            self.add_effects(span, "effects", 1.0 / 3.0, dice.at(name));
        }
        spans
    }

    /// With the given chance, puts up to three effects under `key`.
    fn add_effects(&self, table: &mut Value, key: &str, chance: f64, dice: Dice) {
        let dice = dice.at(key);
        let count = dice.at("count").number(0..4);
        if count == 0 || !dice.chance(chance) {
            return;
        }
        let effect = |dice: Dice| {
            let kind = pick_table(&self.effects, dice.at("type"));
            random_table(kind, EFFECT_KEY_CHANCE, dice)
        };
        table[key] = (0..count).map(|index| effect(dice.at(index))).collect();
    }
}

fn pick_table(kinds: &[Table], dice: Dice) -> &Table {
    dice.pick_by_name(kinds, |kind| kind.base.to_string())
}

fn random_words(dice: Dice) -> String {
    let words: Vec<_> = (0..dice.number(1..5)).map(|index| *dice.at(index).pick(&WORDS)).collect();
    words.join(" ")
}

/// Makes a table with an `at` or a `box` that lies on the canvas, across its edge or off it.
pub fn random_place(dice: Dice) -> Value {
    let number = |name: &str, low: i32, high: i32| {
        let dice = dice.at(name);
        let tenths = f64::from(dice.number(low * 10..high * 10));
        tenths / if dice.at("is halved").chance(1.0 / 3.0) { 20.0 } else { 10.0 }
    };
    let (x, y) = (number("x", -70, 110), number("y", -50, 75));
    let (width, height) = (number("width", 8, 120), number("height", 8, 80));
    match dice.number(0..4) {
        0 => json!({ "at": [x + 20.0, y + 15.0] }),
        1 => json!({ "box": ([x, y, width, height].map(f64::round)) }),
        _ => json!({ "box": [x, y, width, height] }),
    }
}

fn random_table(table: &Table, key_chance: f64, dice: Dice) -> Value {
    let mut value = table.base.clone();
    for (key, choices) in &table.keys {
        if dice.at(key).at("is present").chance(key_chance) {
            value[key] = random_value(key, choices, dice.at(key));
        }
    }
    value
}

fn random_value(key: &str, choices: &Choices, dice: Dice) -> Value {
    match &choices.table {
        Some(table) if choices.values.is_empty() || dice.at("is a table").chance(0.25) => {
            // The only tables under names of the scene's own choosing are spans.
            let key_chance = if NAMES.contains(&key) { SPAN_KEY_CHANCE } else { INNER_KEY_CHANCE };
            random_table(table, key_chance, dice)
        }
        _ => dice.pick(&choices.values).clone(),
    }
}

/// Takes out each key that an error blames, such as one of two that cannot go together. It stops when the scene
/// draws, is past a limit, or has an error that no removal can mend.
pub fn repaired(mut scene: Value, drawings: &mut Drawings) -> Value {
    while let Err(error) = drawings.of(&scene) {
        let is_bad_input = !matches!(error.kind(), ErrorKind::Internal | ErrorKind::Limit);
        if !is_bad_input || !remove_blamed(&mut scene, &error.key_path().unwrap_or_default()) {
            break;
        }
    }
    scene
}

/// Removes what a key path such as `layers[0].box` names, and returns whether there was anything to remove.
fn remove_blamed(scene: &mut Value, key_path: &str) -> bool {
    let pointer = format!("/{}", key_path.replace(['.', '['], "/").replace(']', ""));
    let mut pointer = pointer.as_str();
    // An error may blame one part of a value, or a default that is not written. What holds that is removed instead.
    while let Some((parent, last)) = pointer.rsplit_once('/') {
        let removed = match scene.pointer_mut(parent) {
            Some(Value::Object(table)) => table.remove(last),
            Some(Value::Array(list)) if list.iter().all(Value::is_object) => {
                last.parse().ok().map(|index| list.remove(index))
            }
            _ => None,
        };
        if removed.is_some() {
            return true;
        }
        pointer = parent;
    }
    false
}
