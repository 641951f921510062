//! The table from which the command makes a flag for each key.

use serde_json::Value;

/// These keys get no flag. The command's argument or its other flags give them, or they serve only in a template.
const NOT_FLAGS: &str = "defaults for_each font_aliases text image effects layers stored version $schema type \
    contents twin upright_effects";

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

/// Writes a line for each key of one table: the table's name, the key, `switch` or `value`, and the help.
fn key_lines(name: &str, table: &Value, lists_choices: bool) -> String {
    let mut lines = String::new();
    for (key, schema) in table["properties"].as_object().unwrap() {
        if NOT_FLAGS.split(' ').any(|other| other == key) {
            continue;
        }
        // The first alternative is the key's usual form.
        let usual = &schema["anyOf"][0];
        let is_switch = usual["type"] == "boolean" || strings(&usual["type"]).contains(&"boolean");
        let form = if is_switch { "switch" } else { "value" };
        let mut help = schema["description"].as_str().unwrap().to_owned();
        let choices = strings(&usual["enum"]);
        if lists_choices && !choices.is_empty() {
            help += &format!(" [{}]", choices.join(", "));
        }
        lines += &format!("{name}\t{key}\t{form}\t{help}\n");
    }
    lines
}

/// Writes key_flags.tsv: the scene's keys, the keys of text and image layers, and each effect with its keys.
pub fn table(schema: &Value) -> String {
    let mut table = key_lines("scene", schema, true);
    table.extend(["text", "image"].map(|layer| key_lines(layer, &schema["$defs"][layer], true)));
    for effect in schema["$defs"]["effect"]["anyOf"].as_array().unwrap() {
        let name = effect["$ref"].as_str().unwrap().trim_start_matches("#/$defs/");
        let effect = &schema["$defs"][name];
        let mut shorthand = strings(&effect["x-shorthand"]);
        if effect["properties"].get("color").is_some() {
            shorthand.push("color");
        }
        let shorthand = shorthand.join(" ").replace("offset", "dx dy");
        let help = effect["description"].as_str().unwrap();
        table += &format!("effect\t{name}\t{shorthand}\t{help}\n{}", key_lines(name, effect, false));
    }
    table
}
