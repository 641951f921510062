//! Reading and editing scenes as JSON.

use serde_json::Value;

/// Returns a table with the keys of both tables. Where both have a key, `more` wins.
pub fn merged(base: &Value, more: &Value) -> Value {
    let entries = [base, more].into_iter().flat_map(|table| table.as_object().unwrap().clone());
    Value::Object(entries.collect())
}

pub fn has_any_key(table: &Value, keys: &[&str]) -> bool {
    keys.iter().any(|key| table.get(key).is_some())
}

/// Returns whether any of the words is a key or a whole string anywhere within the value.
pub fn mentions(value: &Value, words: &[&str]) -> bool {
    let text = value.to_string();
    words.iter().any(|word| text.contains(&format!("\"{word}\"")))
}

/// Returns the items of the list under a key. A table that has no such list has no items.
pub fn items_mut<'a>(table: &'a mut Value, key: &str) -> &'a mut [Value] {
    table.get_mut(key).and_then(Value::as_array_mut).map_or(&mut [], Vec::as_mut_slice)
}

/// Calls `change` on every table within the value, outermost first.
pub fn for_each_table(value: &mut Value, change: &mut impl FnMut(&mut Value)) {
    if value.is_object() {
        change(value);
    }
    match value {
        Value::Object(table) => table.values_mut().for_each(|inner| for_each_table(inner, change)),
        Value::Array(list) => list.iter_mut().for_each(|inner| for_each_table(inner, change)),
        _ => {}
    }
}
