//! Style packs: .asl files, which hold named layer styles and the patterns that those styles use.

use std::sync::OnceLock;

use super::error::ImportError;
use super::format::{Bytes, Descriptor};
use super::model::StylePreset;
use super::pattern::Patterns;
use super::style::{StyleContext, convert_preset};
use super::write::write_preset;
use crate::error::{Error, Result};
use crate::keys::Value;
use crate::limits::Limits;

/// The most styles that a pack may have. A style takes more memory than it may take bytes in the file.
const MAX_STYLES: usize = 1 << 16;

/// An .asl file, whose styles are converted when they are first used.
pub(crate) struct StylePack {
    patterns: Patterns<'static>,
    styles: Vec<PackedStyle>,
}

struct PackedStyle {
    name: String,
    /// The bytes of the descriptor that holds the style's effects and blending options.
    descriptor: Vec<u8>,
    /// The style's layer keys, once it has been converted.
    keys: OnceLock<Value>,
}

impl StylePack {
    /// Reads the styles' names. Each style and each pattern stays packed until it is used.
    pub fn read(file: &[u8]) -> Result<Self> {
        Self::parse(file).map_err(|error| error.0)
    }

    fn parse(file: &[u8]) -> Result<Self, ImportError> {
        let mut bytes = Bytes::new(file, "the header");
        // The signature lies between the pack's version and the version of its patterns.
        let [_, _, signature @ .., _, _] = bytes.array::<8>()?;
        if &signature != b"8BSL" {
            return Err(Error::invalid("this is not a pack of Photoshop's layer styles").into());
        }
        let mut patterns = Patterns::default();
        patterns.read(bytes.block("the patterns")?)?;

        let mut bytes = Bytes::new(bytes.rest(), "the styles");
        let count = bytes.count(4)?;
        if count > MAX_STYLES {
            return Err(bytes.damaged(format!("it has over {MAX_STYLES} of them")).into());
        }
        let styles = (0..count).map(|_| PackedStyle::read(&mut bytes)).collect::<Result<_, ImportError>>()?;
        Ok(Self { patterns: patterns.into_owned(), styles })
    }

    /// Returns the styles' names, in the file's order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.styles.iter().map(|style| style.name.as_str())
    }

    /// Returns the layer keys of one style. `choice` is the style's number from 1, or its name. An empty
    /// choice stands for the first style.
    pub fn style(&self, choice: &str, limits: &Limits) -> Result<Value> {
        let style = self.find(choice.trim())?;
        if let Some(keys) = style.keys.get() {
            return Ok(keys.clone());
        }
        let preset = style.convert(&self.patterns, limits).map_err(|error| error.0)?;
        Ok(style.keys.get_or_init(|| write_preset(&preset, &style.name)).clone())
    }

    /// Finds a style by its number, then by its exact name, and then by its name in any letter case. Numbers
    /// come first so that every style can be picked, whatever the others are called.
    fn find(&self, choice: &str) -> Result<&PackedStyle> {
        let number = if choice.is_empty() { Some(1) } else { choice.parse::<usize>().ok() };
        let numbered = number.and_then(|number| self.styles.get(number.checked_sub(1)?));
        let lowercase = choice.to_lowercase();
        let found = numbered
            .or_else(|| self.styles.iter().find(|style| style.name == choice))
            .or_else(|| self.styles.iter().find(|style| style.name.to_lowercase() == lowercase));
        found.ok_or_else(|| match (number, self.styles.len()) {
            (_, 0) => Error::invalid("this pack has no styles"),
            (Some(number), count) => {
                Error::invalid(format!("there is no style {number}; they are numbered from 1 to {count}"))
            }
            (None, _) => Error::unknown("style", choice, &self.names().collect::<Vec<_>>()),
        })
    }
}

impl PackedStyle {
    /// Reads one style's record, which is a descriptor with its name and then a descriptor with its settings.
    fn read(bytes: &mut Bytes<'_>) -> Result<Self, ImportError> {
        let mut record = bytes.block("a style")?;
        bytes.skip_padding(record.len(), 4);
        let identity = Descriptor::read_versioned(&mut record)?;
        let name = display_name(identity.text("Nm").unwrap_or_default());
        Ok(Self { name, descriptor: record.rest().to_vec(), keys: OnceLock::new() })
    }

    fn convert(&self, patterns: &Patterns<'_>, limits: &Limits) -> Result<StylePreset, ImportError> {
        let descriptor = Descriptor::read_versioned(&mut Bytes::new(&self.descriptor, "a style"))?;
        convert_preset(&descriptor, StyleContext::new(patterns, limits))
    }
}

/// Returns the name that Photoshop shows. Adobe's own styles have a key for their translations before the
/// name, as in `$$$/Presets/Styles/Gold=Gold`.
fn display_name(name: &str) -> String {
    let key_and_name = name.strip_prefix("$$$/").and_then(|rest| rest.split_once('='));
    key_and_name.map_or(name, |(_key, name)| name).trim().to_owned()
}
