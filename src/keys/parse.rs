//! Parsing TOML and JSON into values that know their lines.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::de::{DeTable, DeValue};

use super::comments::without_comments;
use super::value::{Data, Value};
use crate::error::{Error, Missing, Result};
use crate::files;
use crate::platform::IS_CORE_MODULE;
use crate::sort::CompactSort;

/// Values may nest this deeply, which is more than the deepest groups need and far less than would fill the stack.
pub(crate) const MAX_NESTING: usize = 120;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Toml,
    Json,
}

/// Parses a scene or style file in either syntax. No TOML document starts with a brace, and every JSON scene does.
pub(crate) fn parse_document(bytes: &[u8], path: Option<&Path>) -> Result<Value> {
    let text = decoded(bytes).map_err(|error| error.at(path, None))?;
    let syntax = if without_comments(&with_line_feeds(&text)).trim_start().starts_with('{') {
        Syntax::Json
    } else {
        Syntax::Toml
    };
    syntax.parse(&text, path)
}

/// Decodes a document as UTF-8, or as its byte-order mark says.
fn decoded(bytes: &[u8]) -> Result<String> {
    let not_utf8 = || Error::invalid("this is not UTF-8 text; save it as UTF-8");
    if IS_CORE_MODULE {
        // The decoder comes with the tables of every legacy encoding, so the core module leaves UTF-16 to the full one.
        let text = str::from_utf8(bytes).map_err(|_| not_utf8().lacking(Missing::Feature("encodings")))?;
        return Ok(text.trim_start_matches('\u{feff}').to_owned());
    }
    files::decode(bytes, encoding_rs::UTF_8).ok_or_else(not_utf8)
}

/// Returns whether a document has nothing but comments, white space and a byte-order mark.
pub(crate) fn is_blank_document(text: &str) -> bool {
    without_comments(&with_line_feeds(text)).trim_start_matches('\u{feff}').trim().is_empty()
}

/// Ends every line with a line feed alone. Classic Mac OS and some exports end lines with a bare carriage return,
/// which neither syntax takes for the end of a comment.
fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}

impl Syntax {
    /// Parses `text`, whose values and errors then name `file`.
    pub fn parse(self, text: &str, file: Option<&Path>) -> Result<Value> {
        let text = &*with_line_feeds(text.trim_start_matches('\u{feff}'));
        let uncommented = match self {
            Self::Json => without_comments(text),
            Self::Toml => text.into(),
        };
        let text = &*uncommented;
        let line_ends = text.match_indices('\n').map(|(at, _)| at).collect();
        let document = Document { text, file: file.map(Arc::from), line_ends };
        match self {
            Self::Toml => {
                let table = DeTable::parse(text).map_err(|cause| {
                    let offset = cause.span().map_or(0, |span| span.start);
                    document.fault(
                        &format!("invalid TOML: {}{}", cause.message(), bare_placeholder(text, offset)),
                        offset,
                    )
                })?;
                document.toml(&DeValue::Table(table.into_inner()), 0)
            }
            Self::Json => {
                let invalid = |cause: serde_json::Error| {
                    Error::invalid(format!("invalid JSON: {cause}")).at(file, Some(cause.line()))
                };
                document.json(serde_json::from_str(text).map_err(invalid)?, 0)
            }
        }
    }
}

/// Gives advice if the syntax error at `offset` lies in a placeholder's opening braces.
fn bare_placeholder(text: &str, offset: usize) -> &'static str {
    let mut around = (offset.saturating_sub(2)..=offset).filter_map(|start| text.get(start..));
    if around.any(|rest| rest.starts_with("{{")) {
        ". A placeholder goes in quotes, even for a number: \"{{name}}\""
    } else {
        ""
    }
}

/// A text that is being parsed, from which values take their file and line.
struct Document<'a> {
    text: &'a str,
    file: Option<Arc<Path>>,
    /// The byte offset of each line feed.
    line_ends: Vec<usize>,
}

impl Document<'_> {
    /// Gives the line of a byte offset, from 1. A single line of text from a program has no line worth naming.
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
                // The order of keys matters, as for effects that are given by name.
                entries.compact_sort_by_key(|(key, _)| key.span().start);
                let entries = entries.into_iter().map(|(key, v)| {
                    Ok((key.get_ref().to_string(), self.toml(v.get_ref(), key.span().start)?))
                });
                Data::Table(entries.collect::<Result<_>>()?)
            }
        };
        Ok(self.value(data, offset))
    }

    /// Converts one JSON value. A raw value is a slice of the text, so its address tells where it begins.
    fn json(&self, raw: &RawValue, depth: usize) -> Result<Value> {
        let raw = raw.get();
        let offset = raw.as_ptr().addr() - self.text.as_ptr().addr();
        let invalid = |cause: serde_json::Error| self.fault(&format!("invalid JSON: {cause}"), offset);
        let data = match raw.as_bytes().first() {
            _ if depth > MAX_NESTING => {
                return Err(
                    self.fault(&format!("values nest past the limit on depth of {MAX_NESTING}"), offset)
                );
            }
            Some(b'{') => {
                let entries =
                    serde_json::Deserializer::from_str(raw).deserialize_map(Entries).map_err(invalid)?;
                let mut table = Vec::new();
                for (key, value) in entries {
                    if value.get() != "null" {
                        table.push((key, self.json(value, depth + 1)?));
                    } else if key == "when" {
                        // Any other key that is null is left out, but a null condition is one that fails.
                        table.push((key, self.value(Data::Flag(false), offset)));
                    }
                }
                Data::Table(table)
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

/// Collects an object's entries in order, with any repeated keys, so that reading can refuse those.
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
