//! The keys and keywords that the schema declares, and those that a scene uses, each named by its table:
//! `stroke.width`, `text.spans.highlight.radius`, `stroke.position=inside`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

/// A list of keywords that is longer than this, such as the blend modes, is needed once under each key's name,
/// and not in every table.
const MAX_OWN_KEYWORDS: usize = 10;

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn entries(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// Returns the other forms that a value may take.
fn alternatives(schema: &Value) -> impl Iterator<Item = &Value> {
    ["anyOf", "oneOf", "allOf"].into_iter().flat_map(|word| list(&schema[word]))
}

/// Names one keyword of the key at `place`, as in `stroke.position=inside`.
fn keyword(schema: &Value, place: &str, word: &Value) -> String {
    let is_shared = list(&schema["enum"]).len() > MAX_OWN_KEYWORDS;
    let key = if is_shared { place.rsplit('.').next().unwrap() } else { place };
    format!("{key}={}", word.as_str().map_or_else(|| word.to_string(), String::from))
}

/// Returns every key and keyword that the schema has.
pub fn declared(schema: &Value) -> BTreeSet<String> {
    fn walk(schema: &Value, place: &str, found: &mut BTreeSet<String>) {
        for (key, inner) in entries(&schema["properties"]) {
            found.insert(format!("{place}.{key}"));
            walk(inner, &format!("{place}.{key}"), found);
        }
        found.extend(list(&schema["enum"]).iter().map(|word| keyword(schema, place, word)));
        let inner = alternatives(schema).chain([&schema["items"], &schema["additionalProperties"]]);
        inner.filter(|inner| inner.is_object()).for_each(|inner| walk(inner, place, found));
    }
    let mut found = BTreeSet::new();
    walk(schema, "scene", &mut found);
    entries(&schema["$defs"]).for_each(|(name, table)| walk(table, name, &mut found));
    found
}

/// Returns every key and keyword that a scene uses.
pub fn used(schema: &Value, scene: &Value) -> BTreeSet<String> {
    fn walk(root: &Value, schema: &Value, value: &Value, place: &str, found: &mut BTreeSet<String>) {
        if let Some(name) = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next()) {
            return walk(root, &root["$defs"][name], value, name, found);
        }
        let lacks_key =
            list(&schema["required"]).iter().any(|key| value.get(key.as_str().unwrap()).is_none());
        let is_other_type =
            schema["properties"]["type"].get("const").is_some_and(|name| *name != value["type"]);
        if lacks_key || is_other_type || !schema.is_object() {
            return;
        }
        if list(&schema["enum"]).contains(value) {
            found.insert(keyword(schema, place, value));
        }
        alternatives(schema).for_each(|form| walk(root, form, value, place, found));
        list(value).iter().for_each(|item| walk(root, &schema["items"], item, place, found));
        for (key, inner) in entries(value) {
            match schema["properties"].get(key) {
                Some(declared) => {
                    found.insert(format!("{place}.{key}"));
                    walk(root, declared, inner, &format!("{place}.{key}"), found);
                }
                None => walk(root, &schema["additionalProperties"], inner, place, found),
            }
        }
    }
    let mut found = BTreeSet::new();
    walk(schema, schema, scene, "scene", &mut found);
    found
}

#[test]
fn a_key_counts_only_in_the_table_that_holds_it() {
    let schema = serde_json::from_str(&glyphshade::Scene::schema()).unwrap();
    let layer = json!({ "text": "blur", "align": "center", "effects": [{ "type": "satin", "blur": 1 }] });
    let used = used(&schema, &json!({ "layers": [layer] }));
    let want = [
        "satin.blur",
        "satin.type",
        "scene.layers",
        "text.align",
        "text.align=center",
        "text.effects",
        "text.text",
    ];
    assert_eq!(Vec::from_iter(used), want);
    let others = ["image.blur", "paint.blur", "text.spans.highlight.radius", "stroke.position=center"];
    assert!(others.iter().all(|name| declared(&schema).contains(*name)));
}
