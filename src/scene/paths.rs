//! Walking through all the files that a scene's keys name, whether or not their layers are drawn.

use super::contents::{all_contents, refers_to};
use super::document::SceneKeys;
use super::layer::LayerType;
use super::shorthand::expand;
use super::stored::renew_digests;
use crate::effect::Effect;
use crate::keys::{Data, FileRole, FileVisitor, Key, Table, Value, same_word, visit_keys};
use crate::paths::is_url;

/// Copies a scene, and makes absolute each path that was written in a file. Other paths start from the working
/// folder, and stay as they are.
pub(super) fn with_absolute_paths(original: &Value) -> Value {
    let mut scene = original.clone();
    visit_scene_files(&mut scene, &mut |place, role, written| {
        if place.file.is_none() || is_url(written) {
            return None;
        }
        let name = place.file_name(written);
        if role == FileRole::FontOrList && (name.is_untrusted_network_path() || !name.path.is_file()) {
            return None;
        }
        Some(std::path::absolute(&name.path).ok()?.to_string_lossy().into())
    });
    renew_digests(original, &mut scene);
    scene
}

/// Visits the files that a scene names, in its own keys and in all of its layers.
pub(crate) fn visit_scene_files(scene: &mut Value, visit: &mut FileVisitor<'_>) {
    let names = Vec::from_iter(all_contents(scene).iter().map(|(name, _)| name.clone()));
    let visit: &mut FileVisitor<'_> = &mut |place, role, written| {
        if names.iter().any(|name| refers_to(written, name)) { None } else { visit(place, role, written) }
    };
    visit_keys(scene, &[SceneKeys::KEYS], visit);
    visit_layers(scene, visit);
}

/// Visits the files that the layers of a scene or of an embedded document name.
pub(super) fn visit_layers(parent: &mut Value, visit: &mut FileVisitor<'_>) {
    visit_children(parent, &LayerType::every_key(), visit);
}

/// Visits the files that a style file's keys name.
pub(crate) fn visit_style_files(style: &mut Value, visit: &mut FileVisitor<'_>) {
    visit_own_keys(style, &LayerType::every_key(), visit);
}

fn visit_children(parent: &mut Value, keys: &[&[Key]], visit: &mut FileVisitor<'_>) {
    let Some(Data::List(layers)) = parent.get_mut("layers").map(|layers| &mut layers.data) else { return };
    for layer in layers {
        // The children are set aside, so that the copies below do not include them.
        let children = layer.get_mut("layers").map(|list| std::mem::replace(list, Value::table()));
        visit_own_keys(layer, keys, visit);
        if let Some(children) = children {
            layer.set("layers", children);
            visit_children(layer, keys, visit);
        }
    }
}

/// Visits a layer's keys and effects, but not its children.
///
/// Only a table can be visited, so the visit goes through a copy whose shorthands are spelt out. The copy takes
/// the layer's place only if a name in it changes.
fn visit_own_keys(layer: &mut Value, keys: &[&[Key]], visit: &mut FileVisitor<'_>) {
    let mut spelt_out = layer.clone();
    if expand(&mut spelt_out).is_err() {
        return visit_faulty_layer(layer, keys, visit);
    }
    let mut is_changed = false;
    visit_tables(&mut spelt_out, keys, &mut |place, role, written| {
        visit(place, role, written).inspect(|_| is_changed = true)
    });
    if is_changed {
        *layer = spelt_out;
    }
}

/// One mistyped shorthand must not hide the files that the layer's other shorthands name.
fn visit_faulty_layer(layer: &mut Value, keys: &[&[Key]], visit: &mut FileVisitor<'_>) {
    for (key, value) in layer.entries() {
        let parts = match &value.data {
            Data::List(items) => items.clone(),
            Data::Table(spans) if same_word(key, "spans") => {
                for (_, span) in spans {
                    visit_faulty_layer(&mut span.clone(), keys, visit);
                }
                continue;
            }
            _ => vec![value.clone()],
        };
        for part in parts {
            let mut alone = Value::table().with(key, part);
            if expand(&mut alone).is_ok() {
                visit_tables(&mut alone, keys, visit);
            }
        }
    }
    visit_tables(layer, keys, visit);
}

fn visit_tables(layer: &mut Value, keys: &[&[Key]], visit: &mut FileVisitor<'_>) {
    visit_keys(layer, keys, visit);
    Effect::visit_files(layer, visit);
    // A stored picture has the keys of a picture layer.
    if let Some(stored) = layer.get_mut("stored") {
        visit_keys(stored, LayerType::Image.keys(), visit);
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value as Json, json};

    use super::visit_scene_files;
    use crate::keys::Syntax;
    use crate::scene::Scene;

    const FILE: &str = "./found.png";

    /// Makes one value for each place within `node` where the schema takes a file. `open` holds the references that
    /// are being followed, so that a group's layers are not entered for ever.
    fn samples<'a>(schema: &'a Json, node: &'a Json, open: &mut Vec<&'a str>) -> Vec<Json> {
        if node.is_null() {
            return Vec::new();
        }
        if node["x-path"] == true {
            return vec![json!(FILE)];
        }
        let mut found = Vec::new();
        if let Some(reference) = node["$ref"].as_str().filter(|reference| !open.contains(reference)) {
            open.push(reference);
            found.extend(samples(schema, schema.pointer(&reference[1..]).unwrap(), open));
            open.pop();
        }
        for option in ["anyOf", "allOf"].into_iter().filter_map(|word| node[word].as_array()).flatten() {
            found.extend(samples(schema, option, open));
        }
        found.extend(samples(schema, &node["items"], open).into_iter().map(|item| json!([item])));
        let entries = samples(schema, &node["additionalProperties"], open);
        found.extend(entries.into_iter().map(|entry| json!({ "any": entry })));
        for (key, inner) in node["properties"].as_object().into_iter().flatten() {
            for sample in samples(schema, inner, open) {
                let mut table = json!({ key: sample });
                if let Some(effect) = node["properties"]["type"]["const"].as_str() {
                    table["type"] = effect.into();
                }
                found.push(table);
            }
        }
        found
    }

    /// This fails for a new kind that holds a picture, a font or a style, and does not override `visit_files`.
    #[test]
    fn every_file_that_the_schema_allows_is_visited() {
        let schema: Json = serde_json::from_str(&Scene::schema()).unwrap();
        let scenes = samples(&schema, &schema, &mut Vec::new());
        assert!(scenes.len() > 100, "only {} places take a file", scenes.len());
        for json in scenes {
            let mut scene = Syntax::Json.parse(&json.to_string(), None).unwrap();
            let mut is_visited = false;
            visit_scene_files(&mut scene, &mut |_, _, name| {
                is_visited |= name == FILE;
                None
            });
            assert!(is_visited, "{json}");
        }
    }
}
