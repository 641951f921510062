//! Parts of the JSON Schema that hold text to the same rules as the readers do.
//!
//! Any value may be written as text, so each kind has a `pattern`, which also lets placeholders through.
//! Patterns keep to what JavaScript's, Python's and Rust's expressions share, which has no flag for letter case.

use serde_json::{Value, json};

/// Every pattern matches either any text with a placeholder, or its own form between these two anchors.
const START: &str = r"\{\{|^\s*(?:";
const END: &str = r")\s*$";

/// This matches a number with no sign, with a decimal point or comma and perhaps an exponent.
const MAGNITUDE: &str = r"(?:\d+(?:,\d+|\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?";
/// This matches a number from 0 to 1, or a percentage from 0 to 100.
const FRACTION: &str = r"0(?:[.,]\d*)?|\.\d+|1(?:[.,]0*)?|(?:\d?\d(?:[.,]\d*)?|100)\s*%";

/// Describes text that has a placeholder, or that matches `pattern` as a whole.
pub(crate) fn text_schema(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": format!("{START}{pattern}{END}") })
}

/// Gives the pattern that a schema's text must match, without its anchors.
fn inner_pattern(schema: &Value) -> &str {
    let pattern = schema["pattern"].as_str().unwrap_or_default();
    pattern.strip_prefix(START).and_then(|pattern| pattern.strip_suffix(END)).unwrap_or(r"\S+")
}

/// Makes a pattern that matches any of the words in every spelling that [`choice`](super::choice) takes.
pub(crate) fn any_spelling(words: &[&str]) -> String {
    let mut pattern = String::new();
    for c in words.join("|").replace("center", "cent(?:er|re)").replace("color", "colou?r").chars() {
        match c {
            'a'..='z' => pattern.extend(['[', c, c.to_ascii_uppercase(), ']']),
            '-' => pattern += "[-_ ]",
            _ => pattern.push(c),
        }
    }
    pattern
}

/// Marks a form that is only another way to spell the others, and that typed languages leave out.
pub(crate) fn other_spelling(mut schema: Value) -> Value {
    schema["x-spelling"] = true.into();
    schema
}

/// Describes one of some words, which editors then offer, or any of the `more` forms.
pub(crate) fn keyword_schema(words: &[&str], more: impl IntoIterator<Item = Value>) -> Value {
    let spellings = other_spelling(text_schema(&any_spelling(words)));
    let own = [json!({ "enum": words }), json!({ "$ref": "#/$defs/placeholder" }), spellings];
    json!({ "anyOf": own.into_iter().chain(more).collect::<Vec<_>>() })
}

/// Describes a list with one item of each schema, or a text such as "4 6". Items that differ must all be numbers.
pub(crate) fn tuple_schema(items: &[Value]) -> Value {
    // A run of equal items shares one pattern with a count, which keeps the schema small.
    let patterns = items
        .chunk_by(|a, b| a == b)
        .map(|run| format!(r#"(?:"?(?:{})"?(?:[\s,]+|\]?$)){{{}}}"#, inner_pattern(&run[0]), run.len()));
    let mut schema = text_schema(&format!(r"\[?\s*{}\]?", patterns.collect::<String>()));
    schema["type"] = json!(["array", "string"]);
    schema["minItems"] = items.len().into();
    schema["maxItems"] = items.len().into();
    schema["items"] = items[items.len() - 1].clone();
    let differing = items.iter().rposition(|item| *item != schema["items"]);
    if let Some(last) = differing {
        schema["prefixItems"] = items[..=last].into();
    }
    schema
}

/// Describes one value, or a list of one or two.
pub(crate) fn one_or_two_schema(item: &Value) -> Value {
    let mut list = tuple_schema(&[item.clone(), item.clone()]);
    list["minItems"] = 1.into();
    json!({ "anyOf": [item, list] })
}

/// Builds the schema of a number, or of text that holds one.
#[derive(Clone, Copy, Default)]
pub(crate) struct Numeric<'a> {
    min: Option<f64>,
    max: Option<f64>,
    is_whole: bool,
    units: &'a [&'a str],
    words: &'a [&'a str],
}

impl<'a> Numeric<'a> {
    pub fn new(units: &'a [&'a str]) -> Self {
        Self { units, ..Self::default() }
    }

    pub fn whole() -> Self {
        Self { is_whole: true, ..Self::default() }
    }

    pub fn at_least(self, min: impl Into<f64>) -> Self {
        Self { min: Some(min.into()), ..self }
    }

    pub fn within(self, min: impl Into<f64>, max: impl Into<f64>) -> Self {
        Self { max: Some(max.into()), ..self.at_least(min) }
    }

    /// Also accepts these words in the number's place.
    pub fn or(self, words: &'a [&'a str]) -> Self {
        Self { words, ..self }
    }

    pub fn schema(self) -> Value {
        let words =
            if self.words.is_empty() { String::new() } else { format!("|{}", any_spelling(self.words)) };
        let mut schema = text_schema(&format!("(?:{});?{words}", self.pattern()));
        schema["type"] = json!([if self.is_whole { "integer" } else { "number" }, "string"]);
        for (name, bound) in [("minimum", self.min), ("maximum", self.max)] {
            if let Some(bound) = bound {
                schema[name] = if bound.fract() == 0.0 { json!(bound as i64) } else { json!(bound) };
            }
        }
        schema
    }

    /// Makes the pattern for the number as text. A pattern can enforce a sign, a fraction or a range of single digits.
    /// The schema enforces any other range only for numbers that are not text.
    fn pattern(self) -> String {
        let units = if self.units.is_empty() {
            String::new()
        } else {
            format!(r"(?:\s*(?:{}))?", any_spelling(self.units))
        };
        match (self.min, self.max) {
            (Some(min), Some(max @ ..=9.0)) if self.is_whole => format!(r"[{min}-{max}](?:\.0*)?"),
            (Some(1.0), _) if self.is_whole => r"0*[1-9]\d*(?:\.0*)?".into(),
            (Some(0.0), _) if self.is_whole => r"\d+(?:\.0*)?".into(),
            (Some(0.0), Some(1.0)) if self.units == ["%"] => FRACTION.into(),
            (Some(0.0), _) => format!(r"\+?{MAGNITUDE}{units}"),
            (Some(0.0..), _) => {
                format!(r"\+?(?:0*[.,])?0*(?:[1-9]\d*(?:,\d+|\.\d*)?)(?:[eE][+-]?\d+)?{units}")
            }
            _ => format!("[-+−–]?{MAGNITUDE}{units}"),
        }
    }
}
