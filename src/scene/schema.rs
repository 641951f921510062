//! The JSON Schema, from the keys' declarations.

use serde_json::json;

use super::document::{Scene, SceneKeys};
use super::layer::LayerType;
use crate::effect::EffectSpecs;
use crate::keys::{Table, table_schema};
use crate::paint::Fill;

impl Scene {
    /// A JSON Schema of scene files, with which editors complete and check them.
    pub fn schema() -> String {
        let reference = |name: &str| json!({ "$ref": format!("#/$defs/{name}") });
        let list_of = |name: &str, description: &str| json!({ "type": "array", "items": reference(name), "description": description });
        let mut definitions =
            json!({ "paint": Fill::definition(), "placeholder": { "type": "string", "pattern": "\\{\\{" } });
        let (mut effects, mut layers) = (Vec::new(), Vec::new());
        for (name, schema) in EffectSpecs::schemas() {
            definitions[name] = schema;
            effects.push(reference(name));
        }
        for kind in LayerType::ALL {
            let mut schema = table_schema(kind.keys());
            schema["properties"]["effects"] =
                list_of("effect", "Among effects of one type, the first is on top.");
            schema["properties"]["extra_effects"] = list_of(
                "effect",
                "Effects to add on top of the style's. As a flag, one effect's type and then its values: \"stroke 9 red\".",
            );
            schema["required"] = json!([kind.key()]);
            if kind == LayerType::Group {
                schema["properties"]["layers"] = list_of("layer", "Bottom first.");
            }
            if matches!(kind, LayerType::Text | LayerType::Shape) {
                schema["properties"]["stored"] = super::stored::schema();
            }
            let name = if kind == LayerType::Group { "group" } else { kind.key() };
            definitions[name] = schema;
            layers.push(reference(name));
        }
        definitions["effect"] = json!({ "anyOf": effects });
        definitions["layer"] = json!({ "anyOf": layers });
        let mut schema = table_schema(&[SceneKeys::KEYS]);
        schema["properties"]["layers"] = list_of("layer", "Bottom first.");
        schema["properties"]["$schema"] = json!({ "type": "string" });
        schema["$schema"] = json!("https://json-schema.org/draft/2020-12/schema");
        schema["title"] = json!("glyphshade scene");
        schema["$defs"] = definitions;
        format!("{schema:#}")
    }
}
