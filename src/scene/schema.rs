//! Building the JSON Schema of scene files from the keys' declarations.
//!
//! `$defs` describes paints, effects and layers as tables. `definitions` describes the shorthand in which an
//! effect is a key of its layer, as in `stroke = "4 black"`. `Value` in this file is serde_json's.

use serde_json::{Value, json};

use super::document::{Scene, SceneKeys, VERSION};
use super::flags::TABLES;
use super::layer::LayerType;
use super::style::Style;
use crate::effect::EffectSpecs;
use crate::filter::FilterSpecs;
use crate::keys::{Numeric, Table, UNITS, any_spelling, keyword_schema, table_schema, text_schema};
use crate::paint::Fill;

/// A table may not have both keys of any of these pairs.
const EXCLUSIVE: [[&str; 2]; 7] = [
    ["box", "at"],
    ["path", "box"],
    ["path", "at"],
    ["path", "arc_radius"],
    ["offset", "angle"],
    ["offset", "distance"],
    ["vanishing_point", "angle"],
];

/// A table may have the first key of each pair only if it has the second, or a style that may bring the
/// second.
const DEPENDENT: [[&str; 2]; 7] = [
    ["plate", "background"],
    ["gap", "stack"],
    ["align", "stack"],
    ["valign", "stack"],
    ["perspective", "tilt"],
    ["path_offset", "path"],
    ["mask_box", "mask"],
];

impl Scene {
    /// Returns a JSON Schema of scene files, with which editors complete and check them.
    ///
    /// It takes keys only in their usual spelling. It cannot know which files and fonts exist, what a CSS
    /// function holds, or the [`Limits`](crate::Limits).
    pub fn schema() -> String {
        let mut definitions =
            json!({ "paint": Fill::definition(), "placeholder": { "type": "string", "pattern": r"\{\{" } });
        let effects: Vec<_> =
            EffectSpecs::schemas().map(|(name, schema)| (name, with_rules(schema))).collect();
        let types: Vec<_> = effects.iter().map(|(name, _)| *name).collect();
        let shorthands = shorthand_definitions(&effects);
        for (name, schema) in effects {
            definitions[name] = schema;
        }
        for (name, schema) in FilterSpecs::definitions() {
            definitions[name] = schema;
        }
        let layers = LayerType::ALL.map(|kind| if kind == LayerType::Group { "group" } else { kind.key() });
        for (kind, name) in LayerType::ALL.into_iter().zip(layers) {
            definitions[name] = layer_schema(kind, &types);
        }
        definitions["effect"] =
            json!({ "anyOf": types.iter().map(|name| reference(name)).collect::<Vec<_>>() });
        definitions["layer"] = json!({ "anyOf": layers.map(reference) });

        let mut schema = table_schema(&[SceneKeys::KEYS]);
        let keys = &mut schema["properties"];
        keys["layers"] = layer_list();
        keys["$schema"] = json!({ "type": "string" });
        replace(&mut keys["version"], Numeric::whole().within(1, VERSION as f64).schema());
        schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        schema["title"] = json!("glyphshade scene");
        schema["$defs"] = definitions;
        schema["definitions"] = shorthands;
        format!("{schema:#}")
    }
}

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

fn layer_list() -> Value {
    json!({ "type": "array", "items": reference("layer"), "description": "Bottom first." })
}

/// Gives a key another schema, and keeps the key's description.
fn replace(key: &mut Value, mut schema: Value) {
    schema["description"] = key["description"].take();
    *key = schema;
}

/// Describes one type of layer. `effects` are the names of all the types of effect.
fn layer_schema(kind: LayerType, effects: &[&str]) -> Value {
    let mut schema = table_schema(kind.keys());
    schema["required"] = json!([kind.key()]);
    if kind == LayerType::Adjust {
        replace(&mut schema["properties"]["style"], style_schema());
        return with_rules(schema);
    }
    let keys = &mut schema["properties"];
    keys["effects"]["description"] = json!("Among effects of one type, the first is on top.");
    keys["extra_effects"]["description"] = json!(
        "Effects to add on top of the style's. As a flag, one effect's type and then its values: \"stroke 9 red\"."
    );
    if kind == LayerType::Group {
        keys["layers"] = layer_list();
    }
    if matches!(kind, LayerType::Text | LayerType::Shape | LayerType::Image) {
        keys["stored"] = super::stored::schema();
    }
    // The following keys have tighter bounds than their kinds declare.
    if let Some(arc) = keys.get_mut("arc") {
        arc["minimum"] = (-360).into();
        arc["maximum"] = 360.into();
    }
    replace(&mut keys["perspective"], Numeric::new(UNITS).at_least(0.001).schema());
    if kind == LayerType::Shape {
        replace(&mut keys["inner"], Numeric::new(&["%"]).within(0.001, 1).schema());
        replace(&mut keys["points"], Numeric::whole().within(3, 1000).schema());
        keys["points"]["pattern"] = text_schema(r"[3-9]|[1-9]\d\d?|1000|none")["pattern"].take();
    }
    if let Some(span) = keys.pointer_mut("/spans/additionalProperties") {
        *span = with_shorthands(span.take(), effects);
    }
    with_shorthands(with_rules(schema), effects)
}

/// Adds the forms that are expanded before the keys of a layer or a span are read: a style, a flag's text,
/// and effects by name.
fn with_shorthands(mut schema: Value, effects: &[&str]) -> Value {
    for (name, key) in schema["properties"].as_object_mut().into_iter().flatten() {
        match name.as_str() {
            "style" => replace(key, style_schema()),
            name if EffectSpecs::LISTS.contains(&name) => {
                let line = text_schema(&format!(r"(?:{})(?::?\s[\s\S]*)?|none|", any_spelling(effects)));
                let items = json!({ "anyOf": [reference("effect"), line] });
                replace(
                    key,
                    json!({ "type": ["array", "string"], "items": items, "pattern": line["pattern"] }),
                );
            }
            name if TABLES.contains(&name) => {
                let mut table = key.clone();
                if let Some(entries) = table.as_object_mut() {
                    entries.remove("description");
                }
                let mut forms = table["anyOf"].as_array().cloned().unwrap_or_else(|| vec![table]);
                forms.push(text_schema(r"[\s\S]*=[\s\S]*"));
                replace(key, json!({ "anyOf": forms }));
            }
            _ => {}
        }
    }
    schema["patternProperties"] =
        json!({ format!("^(?:{})$", effects.join("|").replace('-', "[-_]")): true });
    require(&mut schema, json!({ "$ref": "#/definitions/effects-by-name" }));
    schema
}

/// Describes `style`: a built-in style's name, a path, "none" or nothing.
fn style_schema() -> Value {
    let styles = Style::all();
    let names: Vec<_> = styles.iter().map(Style::name).collect();
    let mut schema =
        keyword_schema(&names, [text_schema(&format!(r".*[./\\].*|{}|", any_spelling(&["none"])))]);
    schema["x-path"] = true.into();
    schema
}

/// Describes each effect as a key of its own, whose value is a switch, its flag's text, its keys without
/// `type`, or a list of those.
fn shorthand_definitions(effects: &[(&str, Value)]) -> Value {
    let mut definitions = json!({});
    for (name, effect) in effects {
        let own = effect["properties"].as_object().into_iter().flatten().filter(|(key, _)| *key != "type");
        let keys: serde_json::Map<_, _> =
            own.map(|(key, _)| (key.clone(), reference(&format!("{name}/properties/{key}")))).collect();
        let itself = json!({ "$ref": format!("#/definitions/{name}") });
        definitions[name] = with_rules(json!({
            "description": effect["description"],
            "properties": keys,
            "additionalProperties": false,
            "items": itself,
        }));
        for key in [name.to_string(), name.replace('-', "_")] {
            definitions["effects-by-name"]["properties"][key] = itself.clone();
        }
    }
    definitions
}

/// Adds the rules on which keys go together, for those keys that this table has.
fn with_rules(mut schema: Value) -> Value {
    let keys = schema["properties"].take();
    let applies = |pair: &[&str; 2]| pair.iter().all(|key| keys.get(key).is_some());
    for pair in EXCLUSIVE.into_iter().filter(applies) {
        require(&mut schema, json!({ "not": { "type": "object", "required": pair } }));
    }
    let key_or_style = |key: &str| json!({ "anyOf": [{ "required": [key] }, { "required": ["style"] }] });
    for [key, other] in DEPENDENT.into_iter().filter(applies) {
        require(&mut schema, json!({ "if": { "required": [key] }, "then": key_or_style(other) }));
    }
    if applies(&["anchor", "at"]) {
        let off_center = json!({ "anchor": { "not": text_schema(&any_spelling(&["center"])) } });
        require(
            &mut schema,
            json!({ "if": { "required": ["anchor"], "properties": off_center }, "then": key_or_style("at") }),
        );
    }
    schema["properties"] = keys;
    schema
}

/// Adds one more rule that a value must satisfy.
fn require(schema: &mut Value, rule: Value) {
    match schema["allOf"].as_array_mut() {
        Some(rules) => rules.push(rule),
        None => schema["allOf"] = json!([rule]),
    }
}
