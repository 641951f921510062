//! Style packs: .asl files, which hold named layer styles and the patterns that they use.

use std::sync::OnceLock;

use super::error::ImportError;
use super::format::Bytes;
use super::format::Descriptor;
use super::pattern::Patterns;
use super::style::{self, Context};
use crate::error::{Error, Result};
use crate::keys::Value;
use crate::limits::Limits;

const MOST_STYLES: usize = 1 << 16;

pub(crate) struct StylePack {
    patterns: Patterns<'static>,
    styles: Vec<PackedStyle>,
}

struct PackedStyle {
    name: String,
    descriptor: Vec<u8>,
    keys: OnceLock<Value>,
}

impl StylePack {
    /// Reads the names, and leaves each style and pattern until it is used.
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::parse(file).map_err(|error| error.0)
    }

    fn parse(file: &[u8]) -> Result<Self, ImportError> {
        let mut bytes = Bytes::new(file, "the header");
        if bytes.take(8)?[2..6] != *b"8BSL" {
            return Err(Error::invalid("this is not a pack of Photoshop's layer styles").into());
        }
        let mut patterns = Patterns::default();
        patterns.read(bytes.block("the patterns")?)?;
        let mut bytes = Bytes::new(bytes.rest(), "the styles");
        let count = bytes.count(4)?;
        if count > MOST_STYLES {
            return Err(bytes.damaged(format!("it has over {MOST_STYLES} of them")).into());
        }
        let style = |_| {
            let mut record = bytes.block("a style")?;
            bytes.skip_padding(record.len(), 4);
            let name = shown_name(Descriptor::read_versioned(&mut record)?.text("Nm").unwrap_or_default());
            Ok(PackedStyle { name, descriptor: record.rest().to_vec(), keys: OnceLock::new() })
        };
        let styles = (0..count).map(style).collect::<Result<_, ImportError>>()?;
        Ok(Self { patterns: patterns.into_owned(), styles })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.styles.iter().map(|style| style.name.as_str())
    }

    /// The layer keys of a style, by its number from 1 or by its name. An empty choice is the first.
    pub fn style(&self, choice: &str, limits: &Limits) -> Result<Value> {
        let style = self.find(choice.trim())?;
        if let Some(keys) = style.keys.get() {
            return Ok(keys.clone());
        }
        let descriptor = Descriptor::read_versioned(&mut Bytes::new(&style.descriptor, "a style"))
            .map_err(|error| ImportError::from(error).0)?;
        let (context, mut notes) = (Context::new(&self.patterns, limits), Vec::new());
        let mut keys = style::preset(&descriptor, context, &mut notes).map_err(|error| error.0)?;
        if !notes.is_empty() {
            let name = crate::error::quoted(&style.name);
            keys.set(
                "unsupported",
                Value::list(notes.iter().map(|note| format!("in the style {name}, {note}"))),
            );
        }
        Ok(style.keys.get_or_init(|| keys).clone())
    }

    /// Numbers come before names, so that every style can be picked, whatever the others are called.
    fn find(&self, choice: &str) -> Result<&PackedStyle> {
        let number = if choice.is_empty() { Some(1) } else { choice.parse::<usize>().ok() };
        let numbered = number.and_then(|number| self.styles.get(number.checked_sub(1)?));
        let lower = choice.to_lowercase();
        let found = numbered
            .or_else(|| self.styles.iter().find(|style| style.name == choice))
            .or_else(|| self.styles.iter().find(|style| style.name.to_lowercase() == lower));
        found.ok_or_else(|| match (number, self.styles.len()) {
            (_, 0) => Error::invalid("this pack has no styles"),
            (Some(number), count) => {
                Error::invalid(format!("there is no style {number}; they are numbered from 1 to {count}"))
            }
            (None, _) => Error::unknown("style", choice, &self.names().collect::<Vec<_>>()),
        })
    }
}

/// Adobe's own names come after a key for their translations: `$$$/Presets/Styles/Gold=Gold`.
fn shown_name(name: &str) -> String {
    let translated = name.strip_prefix("$$$/").and_then(|rest| rest.split_once('='));
    translated.map_or(name, |(_, name)| name).trim().to_owned()
}
