//! Every key in the schema, with values that it takes.
//!
//! The keys are read from the schema, and each is tried with one common list of values and with its own
//! keywords and examples. So a new key needs no line here, unless it takes none of those.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glyphshade::{Scene, Style};
use serde_json::{Value, json};

use super::drawings::try_render;
use super::json::merged;

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(Vocabulary::learn);

/// These are the names to try in the tables whose keys a scene chooses itself: spans, colours, aliases and axes.
pub const NAMES: [&str; 3] = ["a", "b", "wght"];

/// Values are picked by their hash, so paths must be the same in every checkout. Tests run in the package's folder.
const PICTURE: &str = "examples/pictures/gem.png";

/// The generator sets these keys itself, or they serve templates and draw nothing.
const STRUCTURE: [&str; 14] = [
    "stored",
    "contents",
    "when",
    "for_each",
    "defaults",
    "text",
    "layers",
    "effects",
    "extra_effects",
    "type",
    "canvas",
    "system_fonts",
    "$schema",
    "version",
];

/// What one key takes: plain values, or a table with keys of its own.
#[derive(Clone)]
pub struct Choices {
    pub values: Vec<Value>,
    pub table: Option<Table>,
}

/// One kind of table, such as a text layer or a drop shadow.
#[derive(Clone)]
pub struct Table {
    /// This is the smallest valid table of the kind, to which keys are added.
    pub base: Value,
    pub keys: BTreeMap<String, Choices>,
}

#[derive(Clone)]
pub struct Vocabulary {
    pub scene: Table,
    pub layers: Vec<Table>,
    pub effects: Vec<Table>,
}

/// Lists the values that every key is tried with.
fn common_values() -> Vec<Value> {
    let mut values = json!([
        0,
        0.3,
        0.5,
        0.8,
        1,
        2,
        3.5,
        7,
        16,
        30,
        45,
        90,
        200,
        -0.6,
        -2.5,
        -20,
        -110,
        true,
        false,
        "0.04em",
        "0.15em",
        "0.5em",
        "-0.05em",
        "3vw",
        "20vmin",
        [3, 2],
        [0.2, 0.7],
        [-6.5, 11],
        [0, "0.1em"],
        [40, 25],
        ["50%", "40%"],
        [0.1, 0, 0.3, 0.2],
        [8, 6, 70, 40],
        ["10%", "20%", "70%", "50%"],
        "red",
        "white",
        "#123",
        "#0a68",
        "transparent",
        "var(--a, teal)",
        "var(--accent, gold)",
        "var(--vibrant, navy)",
        "linear-gradient(30deg, gold, #00f4 0.4em, navy)",
        "radial-gradient(white, teal)",
        "repeating-conic-gradient(red 0 20deg, blue 0 50deg)",
        ["red", "gold", "linear-gradient(white, blue)"],
        [1, 0.6, 0],
        "Anton",
        "Kalam",
        "ja",
        "ar",
        "-liga",
        "M0 0L40 5Q50 30 10 35Z",
        "M0 0H30V30H0ZM8 8V22H22V8Z",
        PICTURE,
        "tests/fonts/Hebrew.ttf",
    ]);
    let values = values.as_array_mut().unwrap();
    values.extend(Style::all().iter().map(|style| style.name().into()));
    std::mem::take(values)
}

/// Finds out which values each key takes, by drawing a tiny scene with each.
struct Learner<'a> {
    schema: &'a Value,
    common_values: Vec<Value>,
    /// This holds what has been learnt of the schema's shared definitions, by their `$ref`.
    known: BTreeMap<String, Choices>,
}

/// Makes the whole scenes in which a value can be tried. The value is valid if any of them draws.
type Contexts<'a> = &'a dyn Fn(Value) -> Vec<Value>;

impl Vocabulary {
    fn learn() -> Self {
        let schema: Value = serde_json::from_str(&Scene::schema()).unwrap();
        let kinds_of = |name: &str| {
            let kinds = schema["$defs"][name]["anyOf"].as_array().unwrap();
            kinds.iter().map(|kind| definition(&schema, kind))
        };
        let mut learner = Learner { schema: &schema, common_values: common_values(), known: BTreeMap::new() };
        Self {
            scene: learner.scene(),
            layers: kinds_of("layer").map(|kind| learner.layer(kind)).collect(),
            effects: kinds_of("effect").map(|kind| learner.effect(kind)).collect(),
        }
    }

    pub fn text(&self) -> &Table {
        self.layers.iter().find(|kind| kind.base.get("text").is_some()).unwrap()
    }
}

impl Learner<'_> {
    fn scene(&mut self) -> Table {
        let base = scene_with(json!({ "text": "a" }));
        let mut keys = self.table(self.schema, base, &|scene| vec![scene]).keys;
        // A large scale would only make the scenes slow.
        let scales = &mut keys.get_mut("scale").unwrap().values;
        scales.retain(|scale| scale.as_f64().is_some_and(|scale| scale <= 2.0));
        Table { base: json!({}), keys }
    }

    fn layer(&mut self, schema: &Value) -> Table {
        let base = match schema["required"][0].as_str().unwrap() {
            "text" => json!({ "text": "a" }),
            "image" => json!({ "image": PICTURE }),
            "shape" => json!({ "shape": "rect" }),
            "layers" => json!({ "layers": [] }),
            "adjust" => json!({ "adjust": "invert(0.8) blur(1px)" }),
            other => panic!("give the random scenes a smallest layer with {other}"),
        };
        self.table(schema, base, &|layer| layer_contexts(layer, schema))
    }

    fn effect(&mut self, schema: &Value) -> Table {
        let base = json!({ "type": schema["properties"]["type"]["const"] });
        self.table(schema, base, &|effect| vec![scene_with(json!({ "shape": "rect", "effects": [effect] }))])
    }

    fn table(&mut self, schema: &Value, base: Value, contexts: Contexts<'_>) -> Table {
        let mut schemas: Vec<_> = properties(schema).collect();
        let schema_of_named = &schema["additionalProperties"];
        if schema_of_named.is_object() {
            schemas.extend(NAMES.map(|name| (name, schema_of_named)));
        }
        let mut keys = BTreeMap::new();
        for (key, schema) in schemas.into_iter().filter(|(key, _)| !STRUCTURE.contains(key)) {
            let choices = self.choices(schema, &|value| contexts(merged(&base, &json!({ key: value }))));
            assert!(
                !choices.values.is_empty() || choices.table.is_some(),
                "{key} takes none of the values tried; give its schema an example"
            );
            keys.insert(key.to_owned(), choices);
        }
        Table { base, keys }
    }

    fn choices(&mut self, schema: &Value, contexts: Contexts<'_>) -> Choices {
        let reference = schema["$ref"].as_str();
        if let Some(known) = reference.and_then(|reference| self.known.get(reference)) {
            return known.clone();
        }
        let schema = definition(self.schema, schema);
        let forms: Vec<_> = schema["anyOf"].as_array().map_or(vec![schema], |forms| forms.iter().collect());
        let own_values = forms.iter().flat_map(|form| items(&form["enum"]).chain(items(&form["examples"])));
        let candidates = self.common_values.iter().chain(own_values);
        let values = candidates.filter(|value| is_valid(value, contexts)).cloned().collect();
        let table = forms.iter().find(|form| form["type"] == "object").map(|form| {
            let base = self.smallest_table(form, contexts);
            self.table(form, base, contexts)
        });
        let choices = Choices { values, table };
        // The first use of a paint is the background, where em has no meaning. Layers' paints take more values.
        let is_background = contexts(json!(0))[0].get("background").is_some();
        if let Some(reference) = reference.filter(|_| !is_background) {
            self.known.insert(reference.into(), choices.clone());
        }
        choices
    }

    /// Finds a valid table that has no key, or else one key.
    fn smallest_table(&self, schema: &Value, contexts: Contexts<'_>) -> Value {
        let with_one_key = properties(schema).flat_map(|(key, schema)| {
            let keywords = items(&schema["anyOf"][0]["enum"]);
            keywords.chain(&self.common_values).map(move |value| json!({ key: value }))
        });
        [json!({})].into_iter().chain(with_one_key).find(|table| is_valid(table, contexts)).unwrap()
    }
}

fn is_valid(value: &Value, contexts: Contexts<'_>) -> bool {
    for scene in contexts(value.clone()) {
        let Err(error) = try_render(&scene) else { return true };
        // Most values are of the wrong type, which no other context can mend. Stopping here saves most of the time.
        let message = error.to_string();
        if [": expected ", ": unknown "].iter().any(|words| message.contains(words)) {
            break;
        }
    }
    false
}

fn scene_with(layer: Value) -> Value {
    // The empty group gives the layer something to be clipped to.
    json!({ "canvas": [24, 16], "system_fonts": false, "layers": [{ "layers": [] }, layer] })
}

/// Returns a layer whose subject other layers can go behind, or avoid. A picture takes whole pixels, so this one's
/// sides lie on them at every scale that is tried.
pub fn picture_with_subject() -> Value {
    json!({ "image": PICTURE, "subject": PICTURE, "box": [40, 12, 52, 44], "fit": "stretch" })
}

/// Some of a layer's keys need another key beside them, or a shape of a certain kind.
fn layer_contexts(layer: Value, schema: &Value) -> Vec<Value> {
    let companions = [
        json!({}),
        json!({ "at": [9, 9] }),
        json!({ "stack": "vertical" }),
        json!({ "stack": "horizontal" }),
        json!({ "background": "red" }),
        json!({ "tilt": 10 }),
        json!({ "mask": "red" }),
        json!({ "isolate": false }),
        json!({ "size": 9, "shrink": true }),
        json!({ "size": 9, "shrink": true, "at": [9, 9] }),
        json!({ "path": "M0 9H20" }),
        json!({ "mesh": Vec::from_iter((0..28).map(|index| [index % 7 * 3, index / 7 * 4])) }),
    ];
    let mut forms = vec![layer.clone()];
    if layer["shape"] == "rect" {
        forms.extend(["M0 0H9L4 8Z", "star"].map(|shape| merged(&layer, &json!({ "shape": shape }))));
    }
    let is_declared = |key: &String| schema["properties"].get(key).is_some();
    let companions =
        companions.iter().filter(|companion| companion.as_object().unwrap().keys().all(is_declared));
    let mut scenes = Vec::new();
    for form in &forms {
        scenes.extend(companions.clone().map(|companion| scene_with(merged(companion, form))));
    }
    scenes.push(merged(&scene_with(json!({})), &json!({ "layers": [picture_with_subject(), layer] })));
    scenes
}

/// Follows a schema's `$ref`, if it has one.
fn definition<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    schema["$ref"].as_str().map_or(schema, |reference| root.pointer(&reference[1..]).unwrap())
}

/// Lists the keys that a table's schema declares, each with its own schema.
fn properties(schema: &Value) -> impl Iterator<Item = (&str, &Value)> {
    schema["properties"].as_object().into_iter().flatten().map(|(key, schema)| (key.as_str(), schema))
}

/// Lists the items of a list. Any other value has none.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
