//! Reducing a failing scene until no single simplification still fails.

use serde_json::Value;

use super::drawings::Drawings;
use super::property::{Case, Property, Stop};

/// Returns a minimal scene that breaks the same property as `case`, and how that scene breaks it.
pub fn shrunk(mut case: Case, mut failure: String) -> (Case, String) {
    let mut drawings = Drawings::default();
    let mut still_fails = |property: Property, scene: &Value| {
        let candidate = Case { property, scene: scene.clone() };
        let Err(Stop::Broken(how)) = candidate.check(&mut drawings) else { return false };
        failure = how;
        true
    };
    case.scene = shrink_while(case.scene, |scene| still_fails(case.property.clone(), scene));
    if let Property::Cache(similar) = case.property {
        let similar =
            shrink_while(similar, |similar| still_fails(Property::Cache(similar.clone()), &case.scene));
        case.property = Property::Cache(similar);
    }
    (case, failure)
}

/// Takes each simplification of which `still_fails` is true, until there is none.
pub fn shrink_while(mut scene: Value, mut still_fails: impl FnMut(&Value) -> bool) -> Value {
    // After a success the search goes on from the same position in the list, because the simplifications before that
    // position have just been tried in vain. They are tried again when the search comes round to them.
    let mut position = 0;
    loop {
        let mut candidates = simpler_scenes(&scene);
        let count = candidates.len();
        let mut in_turn = (position..position + count).map(|index| index % count);
        let Some(found) = in_turn.find(|&index| still_fails(&candidates[index])) else { return scene };
        scene = candidates.swap_remove(found);
        position = found;
    }
}

/// Lists the scenes that are one step simpler.
pub fn simpler_scenes(scene: &Value) -> Vec<Value> {
    let mut scenes = simplifications(scene);
    // Without this key, a scene would depend on the machine.
    scenes.retain(|simpler| simpler.get("system_fonts") == scene.get("system_fonts"));
    scenes
}

/// Lists the values that are one step simpler, with the larger steps first.
fn simplifications(value: &Value) -> Vec<Value> {
    let mut simpler = Vec::new();
    match value {
        Value::Object(table) => {
            for key in table.keys() {
                let mut without_key = table.clone();
                without_key.remove(key);
                simpler.push(without_key.into());
            }
            // A group gives way to one of its layers.
            simpler.extend(table.get("layers").and_then(Value::as_array).into_iter().flatten().cloned());
            for (key, inner) in table {
                let replacements = match inner {
                    Value::String(text) if key == "text" => shorter_texts(text),
                    _ => simplifications(inner),
                };
                simpler.extend(replacements.into_iter().map(|inner| replaced(value, key, inner)));
            }
        }
        Value::Array(list) => {
            for index in (0..list.len()).filter(|&index| list[index].is_object()) {
                simpler.push([&list[..index], &list[index + 1..]].concat().into());
            }
            for (index, item) in list.iter().enumerate() {
                simpler.extend(simplifications(item).into_iter().map(|item| replaced(value, index, item)));
            }
        }
        Value::Number(number) => {
            let fractional = number.as_f64().filter(|number| number.fract() != 0.0);
            simpler.extend(fractional.map(|number| Value::from(number.round() as i64)));
        }
        _ => {}
    }
    simpler
}

fn replaced(parent: &Value, index: impl serde_json::value::Index, child: Value) -> Value {
    let mut parent = parent.clone();
    parent[index] = child;
    parent
}

/// Lists the text without each of its words in turn.
fn shorter_texts(text: &str) -> Vec<Value> {
    let words: Vec<_> = text.split(' ').collect();
    if words.len() == 1 {
        return Vec::new();
    }
    let without_word = |index: usize| [&words[..index], &words[index + 1..]].concat().join(" ").into();
    (0..words.len()).map(without_word).collect()
}
