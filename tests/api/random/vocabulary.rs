//! Every key in the schema, with values that it takes.
//!
//! The keys are read from the schema, and each is tried with one common list of values and with its own
//! keywords and examples. So a new key needs no line here, unless it takes none of those.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glyphshade::{Limits, Rendered, Renderer, Result, Scene, Style};
use serde_json::{Value, json};

use crate::support::*;

/// The generator sets these itself, or they serve templates and draw nothing.
const STRUCTURE: [&str; 12] = [
    "stored",
    "when",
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
#[derive(Clone, Default)]
pub struct Choices {
    pub values: Vec<Value>,
    pub table: Option<Table>,
}

#[derive(Clone, Default)]
pub struct Table {
    /// The least that is valid.
    pub base: Value,
    pub keys: BTreeMap<String, Choices>,
}

pub struct Vocabulary {
    pub scene: Table,
    pub layers: Vec<Table>,
    pub effects: Vec<Table>,
}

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
        repository("examples/pictures/gem.png"),
        font("Hebrew.ttf"),
    ]);
    let values = values.as_array_mut().unwrap();
    values.extend(Style::all().iter().map(|style| style.name().into()));
    std::mem::take(values)
}

struct Learner {
    schema: Value,
    values: Vec<Value>,
    /// By the name of their definition.
    known: BTreeMap<String, Choices>,
}

/// The whole scenes in which a value can be tried.
type Contexts<'a> = &'a dyn Fn(Value) -> Vec<Value>;

impl Vocabulary {
    pub fn learn() -> Self {
        let schema: Value = serde_json::from_str(&Scene::schema()).unwrap();
        let mut learner = Learner { schema: schema.clone(), values: common_values(), known: BTreeMap::new() };
        let in_scene = |layer: Value| {
            // The empty group is something to be clipped to.
            json!({ "canvas": [24, 16], "system_fonts": false, "layers": [{ "layers": [] }, layer] })
        };
        let options = |name: &str| {
            schema["$defs"][name]["anyOf"]
                .as_array()
                .unwrap()
                .iter()
                .map(|option| definition(&schema, option))
        };
        let mut scene = learner.table(&schema, in_scene(json!({ "text": "a" })), &|scene| vec![scene]);
        // A large scale would only make the scenes slow.
        scene
            .keys
            .get_mut("scale")
            .unwrap()
            .values
            .retain(|scale| scale.as_f64().is_some_and(|scale| scale <= 2.0));
        let layers = options("layer").map(|layer| {
            let base = match layer["required"][0].as_str().unwrap() {
                "text" => json!({ "text": "a" }),
                "image" => json!({ "image": repository("examples/pictures/gem.png") }),
                "shape" => json!({ "shape": "rect" }),
                "layers" => json!({ "layers": [] }),
                other => panic!("give the random scenes a least layer with {other}"),
            };
            // Some keys need one of these beside them, or a shape that has a size of its own.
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
                json!({ "path": "M0 9H20" }),
            ];
            learner.table(layer, base, &|layer| {
                let others = ["M0 0H9L4 8Z", "star"].iter().filter(|_| layer["shape"] == "rect");
                let others: Vec<_> = others.map(|shape| merged(&layer, &json!({ "shape": shape }))).collect();
                let forms = [layer].into_iter().chain(others);
                forms
                    .flat_map(|form| companions.iter().map(move |more| in_scene(merged(more, &form))))
                    .collect()
            })
        });
        let layers = layers.collect();
        let effects = options("effect").map(|effect| {
            let base = json!({ "type": effect["properties"]["type"]["const"] });
            learner.table(effect, base, &|effect| {
                vec![in_scene(json!({ "shape": "rect", "effects": [effect] }))]
            })
        });
        Self { effects: effects.collect(), scene: Table { base: json!({}), ..scene }, layers }
    }
}

impl Learner {
    fn accepts(&self, value: &Value, contexts: Contexts<'_>) -> bool {
        contexts(value.clone()).iter().any(|scene| try_render(scene).is_ok())
    }

    fn table(&mut self, schema: &Value, base: Value, contexts: Contexts<'_>) -> Table {
        let listed = schema["properties"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, schema)| (key.as_str(), schema));
        // Tables of names: spans, aliases and axes.
        let named = Some(&schema["additionalProperties"]).filter(|schema| schema.is_object());
        let named = named.into_iter().flat_map(|schema| ["a", "b", "wght"].map(|name| (name, schema)));
        let keys = listed.chain(named).filter(|(key, _)| !STRUCTURE.contains(key)).map(|(key, schema)| {
            let choices = self.choices(schema, &|value| contexts(merged(&base, &json!({ key: value }))));
            assert!(
                !choices.values.is_empty() || choices.table.is_some(),
                "{key} takes none of the values tried; give its schema an example"
            );
            (key.to_owned(), choices)
        });
        Table { keys: keys.collect(), base }
    }

    fn choices(&mut self, schema: &Value, contexts: Contexts<'_>) -> Choices {
        let name = schema["$ref"].as_str();
        if let Some(known) = name.and_then(|name| self.known.get(name)) {
            return known.clone();
        }
        let schema = definition(&self.schema, schema).clone();
        let forms: Vec<_> = schema["anyOf"].as_array().map_or(vec![&schema], |forms| forms.iter().collect());
        let own = forms
            .iter()
            .flat_map(|form| [&form["enum"], &form["examples"]])
            .filter_map(Value::as_array)
            .flatten();
        let values =
            self.values.iter().chain(own).filter(|value| self.accepts(value, contexts)).cloned().collect();
        let table = forms.iter().find(|form| form["type"] == "object").map(|form| {
            let single = form["properties"].as_object().into_iter().flatten();
            let single = single.flat_map(|(key, schema)| {
                let keywords = schema["anyOf"][0]["enum"].as_array().into_iter().flatten();
                keywords.chain(&self.values).map(move |value| json!({ key: value }))
            });
            let base =
                [json!({})].into_iter().chain(single).find(|base| self.accepts(base, contexts)).unwrap();
            self.table(form, base, contexts)
        });
        let choices = Choices { values, table };
        // The first use of a paint is the background, where em has no meaning.
        self.known.extend(
            name.filter(|_| contexts(json!(0))[0].get("background").is_none())
                .map(|name| (name.into(), choices.clone())),
        );
        choices
    }
}

fn definition<'a>(root: &'a Value, schema: &'a Value) -> &'a Value {
    schema["$ref"].as_str().map_or(schema, |name| root.pointer(&name[1..]).unwrap())
}

pub fn merged(base: &Value, more: &Value) -> Value {
    let entries = [base, more].into_iter().flat_map(|table| table.as_object().unwrap().clone());
    Value::Object(entries.collect())
}

pub fn try_render(scene: &Value) -> Result<Rendered> {
    static QUICK: LazyLock<Renderer> = LazyLock::new(|| renderer().limits(Limits::new().work(100_000_000)));
    QUICK.render(&Scene::from_json(&scene.to_string())?)
}
