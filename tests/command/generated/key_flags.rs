//! The table from which the command makes a flag for each key.

use serde_json::Value;

/// The command's argument or its other flags give these, or they serve only in a template.
const NOT_FLAGS: &str = "defaults font_aliases text image effects layers stored version $schema type";

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

fn rows(name: &str, table: &Value, lists_choices: bool) -> String {
    let row = |(key, schema): (&String, &Value)| {
        let (first, about) = (&schema["anyOf"][0], schema["description"].as_str().unwrap());
        let is_switch = first["type"] == "boolean" || strings(&first["type"]).contains(&"boolean");
        let choices = strings(&first["enum"]).join(", ");
        let listed =
            if lists_choices && !choices.is_empty() { format!(" [{choices}]") } else { String::new() };
        format!("{name}\t{key}\t{}\t{about}{listed}\n", if is_switch { "switch" } else { "value" })
    };
    let keys = table["properties"].as_object().unwrap().iter();
    keys.filter(|(key, _)| !NOT_FLAGS.split(' ').any(|other| other == *key)).map(row).collect()
}

pub fn table(schema: &Value) -> String {
    let mut table = rows("scene", schema, true);
    table.extend(["text", "image"].map(|layer| rows(layer, &schema["$defs"][layer], true)));
    for effect in schema["$defs"]["effect"]["anyOf"].as_array().unwrap() {
        let name = effect["$ref"].as_str().unwrap().trim_start_matches("#/$defs/");
        let effect = &schema["$defs"][name];
        let mut shorthand = strings(&effect["x-shorthand"]);
        shorthand.extend(effect["properties"].get("color").map(|_| "color"));
        let (shorthand, about) =
            (shorthand.join(" ").replace("offset", "dx dy"), effect["description"].as_str().unwrap());
        table += &format!("effect\t{name}\t{shorthand}\t{about}\n{}", rows(name, effect, false));
    }
    table
}
