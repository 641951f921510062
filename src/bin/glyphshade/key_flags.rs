//! A flag for every scene key, layer key and effect, from the library's schema.

use std::sync::LazyLock;

use clap::{Arg, ArgAction, Command};
use glyphshade::Scene;
use serde_json::Value;

pub const EFFECTS_HEADING: &str =
    "Effects (each may repeat, and takes nothing, its shorthand, or key=value pairs)";

static SCHEMA: LazyLock<Value> = LazyLock::new(|| serde_json::from_str(&Scene::schema()).unwrap_or_default());

/// The command's argument or its other flags give these, or they serve only in a template.
const NOT_FLAGS: [&str; 10] = [
    "defaults",
    "font_aliases",
    "text",
    "image",
    "effects",
    "layers",
    "stored",
    "version",
    "$schema",
    "type",
];

fn keys(table: &'static Value) -> impl Iterator<Item = (&'static str, &'static Value)> {
    let properties = table["properties"].as_object().into_iter().flatten();
    properties.map(|(key, schema)| (key.as_str(), schema)).filter(|(key, _)| !NOT_FLAGS.contains(key))
}

pub fn scene_keys() -> impl Iterator<Item = (&'static str, &'static Value)> {
    keys(&SCHEMA)
}

pub fn layer_keys(layer: &str) -> impl Iterator<Item = (&'static str, &'static Value)> + use<> {
    keys(&SCHEMA["$defs"][layer])
}

pub fn effects() -> impl Iterator<Item = &'static str> {
    let references = SCHEMA["$defs"]["effect"]["anyOf"].as_array().into_iter().flatten();
    references.filter_map(|reference| reference["$ref"].as_str()?.rsplit('/').next())
}

pub fn with_key_flags(command: Command, layer: &str) -> Command {
    let scene = scene_keys().map(|(key, schema)| key_flag(key, schema).help_heading("Scene"));
    let layer = layer_keys(layer).map(|(key, schema)| {
        key_flag(key, schema).help_heading(if key == "extra_effects" { EFFECTS_HEADING } else { "Layer" })
    });
    command.args(effects().map(effect_flag)).args(layer).args(scene)
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn key_flag(key: &'static str, schema: &Value) -> Arg {
    let (description, first) = (schema["description"].as_str().unwrap_or_default(), &schema["anyOf"][0]);
    let choices = strings(&first["enum"]);
    let listed = if choices.is_empty() { String::new() } else { format!(" [{}]", choices.join(", ")) };
    let flag = Arg::new(key)
        .long(key.replace('_', "-"))
        .value_name("VALUE")
        .action(ArgAction::Append)
        .help(format!("{description}{listed}"));
    let flag = if key.contains('_') { flag.alias(key) } else { flag };
    if first["type"] == "boolean" || strings(&first["type"]).contains(&"boolean") {
        flag.num_args(0..=1).default_missing_value("true")
    } else {
        flag.allow_hyphen_values(key == "features")
    }
}

fn effect_flag(name: &'static str) -> Arg {
    let schema = &SCHEMA["$defs"][name];
    let color = schema["properties"].get("color").map(|_| "color");
    let shorthand = strings(&schema["x-shorthand"])
        .into_iter()
        .chain(color)
        .collect::<Vec<_>>()
        .join(" ")
        .replace("offset", "dx dy");
    let about = schema["description"].as_str().unwrap_or_default();
    let names: Vec<_> = keys(schema).map(|(key, _)| key).collect();
    let details: String = keys(schema)
        .map(|(key, schema)| format!("\n{key}: {}", schema["description"].as_str().unwrap_or_default()))
        .collect();
    let flag = Arg::new(name)
        .long(name)
        .value_name(shorthand)
        .num_args(0..=1)
        .default_missing_value("")
        .action(ArgAction::Append);
    flag.help(format!("{about} Keys: {}", names.join(", ")))
        .long_help(format!("{about}\n{details}"))
        .help_heading(EFFECTS_HEADING)
}
