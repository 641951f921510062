//! TOML and JSON to values that know their lines.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::comments::without_comments;
use super::value::{Data, Value};
use crate::error::{Error, Result};
use crate::files;

/// More than the deepest groups need, and far less than would fill the stack.
pub(crate) const DEEPEST: usize = 120;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Toml,
    Json,
}

/// No TOML document starts with a brace, and every JSON scene does.
pub(crate) fn parse_document(bytes: &[u8], path: Option<&Path>) -> Result<Value> {
    let text = files::decode(bytes, encoding_rs::UTF_8);
    let text =
        text.ok_or_else(|| Error::invalid("this is not UTF-8 text; save it as UTF-8").at(path, None))?;
    let syntax =
        if without_comments(&text).trim_start().starts_with('{') { Syntax::Json } else { Syntax::Toml };
    syntax.parse(&text, path)
}

impl Syntax {
    pub fn parse(self, text: &str, file: Option<&Path>) -> Result<Value> {
        let text = text.trim_start_matches('\u{feff}');
        let text = &*if matches!(self, Self::Json) { without_comments(text) } else { text.into() };
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let source = Source { text, file: file.map(Arc::from), line_ends };
        match self {
            Self::Toml => {
                let table = DeTable::parse(text).map_err(|cause| {
                    let offset = cause.span().map_or(0, |span| span.start);
                    source.fault(
                        &format!("invalid TOML: {}{}", cause.message(), bare_placeholder(text, offset)),
                        offset,
                    )
                })?;
                source.toml(&DeValue::Table(table.into_inner()), 0)
            }
            Self::Json => {
                let invalid = |cause: serde_json::Error| {
                    Error::invalid(format!("invalid JSON: {cause}")).at(file, Some(cause.line()))
                };
                source.json(serde_json::from_str(text).map_err(invalid)?, 0)
            }
        }
    }
}

/// Advice, if the syntax error at `offset` lies in a placeholder's opening braces.
fn bare_placeholder(text: &str, offset: usize) -> &'static str {
    let mut around = (offset.saturating_sub(2)..=offset).filter_map(|start| text.get(start..));
    if around.any(|rest| rest.starts_with("{{")) {
        ". A placeholder goes in quotes, even for a number: \"{{name}}\""
    } else {
        ""
    }
}

struct Source<'a> {
    text: &'a str,
    file: Option<Arc<Path>>,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    /// One line of text from a program is no place to send anyone to.
    fn line(&self, offset: usize) -> Option<usize> {
        (self.file.is_some() || !self.line_ends.is_empty())
            .then(|| self.line_ends.partition_point(|&end| end < offset) + 1)
    }

    fn value(&self, data: Data, offset: usize) -> Value {
        Value { file: self.file.clone(), line: self.line(offset), ..data.into() }
    }

    fn fault(&self, message: &str, offset: usize) -> Error {
        Error::invalid(message).at(self.file.as_deref(), self.line(offset))
    }

    fn toml(&self, value: &DeValue<'_>, offset: usize) -> Result<Value> {
        let number = |parsed: Option<f64>| {
            parsed.map(Data::Number).ok_or_else(|| self.fault("this number is out of range", offset))
        };
        let data = match value {
            DeValue::Boolean(flag) => Data::Flag(*flag),
            DeValue::Integer(whole) => {
                number(i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|n| n as f64))?
            }
            DeValue::Float(real) => number(real.as_str().parse().ok())?,
            DeValue::String(text) => Data::Text(text.to_string()),
            DeValue::Datetime(date) => Data::Text(date.to_string()),
            DeValue::Array(items) => Data::List(
                items.iter().map(|v| self.toml(v.get_ref(), v.span().start)).collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, v)| {
                    Ok((key.get_ref().to_string(), self.toml(v.get_ref(), key.span().start)?))
                });
                Data::Table(entries.collect::<Result<_>>()?)
            }
        };
        Ok(self.value(data, offset))
    }

    /// Raw values are slices of the text, which tells where each begins.
    fn json(&self, raw: &RawValue, depth: usize) -> Result<Value> {
        let raw = raw.get();
        let offset = raw.as_ptr().addr() - self.text.as_ptr().addr();
        let invalid = |cause: serde_json::Error| self.fault(&format!("invalid JSON: {cause}"), offset);
        let data = match raw.as_bytes().first() {
            _ if depth > DEEPEST => {
                return Err(self.fault(&format!("values nest past the limit on depth of {DEEPEST}"), offset));
            }
            Some(b'{') => {
                let entries =
                    serde_json::Deserializer::from_str(raw).deserialize_map(Entries).map_err(invalid)?;
                // A key that is null is left out, except that a null condition is one that fails.
                let present =
                    entries.into_iter().filter(|(key, value)| value.get() != "null" || key == "when");
                Data::Table(
                    present
                        .map(|(key, value)| match value.get() {
                            "null" => Ok((key, self.value(Data::Flag(false), offset))),
                            _ => Ok((key, self.json(value, depth + 1)?)),
                        })
                        .collect::<Result<_>>()?,
                )
            }
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(invalid)?;
                Data::List(items.into_iter().map(|item| self.json(item, depth + 1)).collect::<Result<_>>()?)
            }
            Some(b'"') => Data::Text(serde_json::from_str(raw).map_err(invalid)?),
            Some(b't' | b'f') => Data::Flag(raw == "true"),
            _ => Data::Number(raw.parse().map_err(|_| self.fault("null cannot stand here", offset))?),
        };
        Ok(self.value(data, offset))
    }
}

/// An object's entries in order, repeated keys included.
struct Entries;

impl<'de> Visitor<'de> for Entries {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
