//! A list of filters as a key's value: its builder, its reader and its schema.

use std::sync::Arc;

use serde_json::json;

use super::TYPES;
use super::chain::Filters;
use super::declare::Spec;
use super::syntax::{functions, pictures_in, table_of, type_named, visit_table};
use crate::error::{Error, Result, Under, quoted};
use crate::keys::{
    Data, Em, FileRole, FileVisitor, Kind, Length, Reader, Resolve, Value, any_spelling, builder,
    reject_unknown, table_schema, text_schema, visit_names,
};
use crate::paint::Paint;
use crate::platform::require_full_module;

builder! {
    /// One filter or several, which converts from CSS's text.
    ///
    /// ```
    /// use glyphshade::{Filter, Paint, Scene, Text};
    ///
    /// let photo = Paint::image("street.jpg").filter("contrast(1.2) gradient-map(navy, gold)");
    /// let title = Text::new("Heat").filter(Filter::displace(Paint::image("ripples.png"), 6, 0));
    /// let scene = Scene::new().background(photo).layer(title);
    /// ```
    Filter
}

impl Filter {
    /// Moves each pixel by (`dx`, `dy`) where a paint is white, by the opposite where it is black, and not at all at
    /// mid grey.
    pub fn displace(by: impl Into<Paint>, dx: impl Into<Length>, dy: impl Into<Length>) -> Self {
        let table = Value::table().with("type", "displace").with("by", by.into());
        Self(table.with("amount", Value::list([dx.into(), dy.into()])))
    }
}

impl From<&str> for Filter {
    fn from(css: &str) -> Self {
        Self(css.into())
    }
}

impl From<String> for Filter {
    fn from(css: String) -> Self {
        Self(css.into())
    }
}

/// Filters as they were read, from first to last. Their lengths may still be in em.
#[derive(Clone, Default)]
pub(crate) struct FilterSpecs(Vec<Spec>);

impl FilterSpecs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the filters of one entry of a list, which is a table or a text.
    fn add(&mut self, entry: &Value, reader: &Reader<'_>) -> Result<()> {
        let check_count = |count: usize| reader.limits.effects.check_count(count, "filters");
        if entry.is_table() {
            check_count(self.0.len() + 1)?;
            self.0.push(read_table(entry, reader)?);
            return Ok(());
        }
        let text =
            entry.text().ok_or_else(|| entry.expected("filters such as \"contrast(1.2) blur(4px)\""))?;
        let calls = functions(text)?;
        check_count(self.0.len() + calls.len())?;
        for call in calls {
            let quote = format!("in {}: ", quoted(call));
            let spec = read_table(&table_of(call, entry)?, reader).map_err(|error| error.prefixed(&quote))?;
            self.0.push(Arc::new(move |em: Em<'_>| spec(em).map_err(|error| error.prefixed(&quote))));
        }
        Ok(())
    }

    /// Lists the JSON Schema's definitions: one for each type's table, and `filter`, for any entry of a list.
    pub fn definitions() -> Vec<(String, serde_json::Value)> {
        let names: Vec<_> = TYPES.iter().map(|kind| kind.name).collect();
        let call = format!(r"[\s,]*(?:{})\s*\([\s\S]*\)", any_spelling(&names));
        let text = format!(
            r"(?:(?:-webkit-)?filter:)?(?:{call}[\s,]*(?:!important)?|\s*{}|);?",
            any_spelling(&["none"])
        );
        let mut forms = vec![text_schema(&text)];
        let mut definitions = Vec::new();
        for kind in TYPES {
            let name = format!("{}-filter", kind.name);
            let mut schema = table_schema(&[kind.keys]);
            schema["description"] = kind.doc.trim().into();
            schema["properties"]["type"] = json!({ "const": kind.name });
            schema["required"] = json!(["type"]);
            forms.push(json!({ "$ref": format!("#/$defs/{name}") }));
            definitions.push((name, schema));
        }
        definitions.push(("filter".into(), json!({ "anyOf": forms })));
        let entry = json!({ "$ref": "#/$defs/filter" });
        let list = json!({ "type": "array", "items": entry, "examples": EXAMPLES });
        definitions.push(("filters".into(), json!({ "anyOf": [entry, list] })));
        definitions
    }
}

/// Editors offer these lists, and the random scenes draw them. Each type of filter is in one.
const EXAMPLES: [&[&str]; 20] = [
    &["blur(2px)"],
    &["blur(14px)", "opacity(0.8)"],
    &["brightness(1.1)", "contrast(1.2)", "saturate(140%)"],
    &["grayscale(0.5)", "sepia(0.6)", "hue-rotate(40deg)"],
    &["invert(1)"],
    &["levels(0.1 0.9 1.2)", "curves(0 0, 0.25 0.15, 1 1)"],
    &["levels(0 0.9 output=0.1 1 channel=blue)", "curves(s-curve channel=red)"],
    &["exposure(0.5)", "brightness-contrast(-0.2 0.3)", "color-balance(0.2 0 -0.2 shadows=0 0 0.1)"],
    &["hue-saturation(20deg 0.2 0 blues=0 -0.5 0.2)"],
    &["vibrance(0.5)", "photo-filter(orange 0.3)"],
    &["black-and-white(reds=0.8 tint=tan)"],
    &["channel-mixer(red=0.5 0.5 0)", "colorize(200deg 0.4)"],
    &["gradient-map(navy, tomato 60%, gold)"],
    &["posterize(4)", "threshold(0.5)"],
    &["motion-blur(12px 30deg)"],
    &["pixelate(5px)"],
    &["halftone(6px 45deg)"],
    &["rgb-split(3px 0)"],
    &["displace(radial-gradient(white, black) 4px 2px)"],
    &["sharpen(0.5)", "vignette(0.5)", "grain(0.2)"],
];

fn read_table(table: &Value, reader: &Reader<'_>) -> Result<Spec> {
    let name = table.get("type").ok_or_else(|| Error::invalid("a filter's table needs a \"type\""))?;
    let kind = type_named(name).under("type")?;
    reject_unknown(table, &[kind.keys], &["type"])?;
    (kind.read)(table, reader)
}

impl Kind for FilterSpecs {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let mut specs = Self::default();
        if let Data::List(entries) = &value.data {
            for (index, entry) in entries.iter().enumerate() {
                specs.add(entry, reader).under(index)?;
            }
        } else {
            specs.add(value, reader)?;
        }
        Ok(specs)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        for entry in value.one_or_many_mut() {
            if entry.is_table() {
                visit_table(entry, visit);
            } else {
                let names = pictures_in(entry);
                visit_names(entry, FileRole::Picture, &names, visit);
            }
        }
    }

    fn schema() -> serde_json::Value {
        json!({ "$ref": "#/$defs/filters" })
    }
}

impl Resolve for FilterSpecs {
    type Resolved = Filters;

    fn resolve(&self, em: Em<'_>) -> Result<Filters> {
        if self.is_empty() {
            return Ok(Filters::default());
        }
        require_full_module("filters")?;
        self.0.iter().map(|spec| spec(em)).collect::<Result<_>>().map(Filters::of)
    }
}
