//! Setting any key from text, as the command's flags do.

use super::document::{Scene, add_font_path};
use super::layer::Layer;
use super::rule::main_rule_key;
use super::text::main_highlight_key;
use crate::effect::Effect;
use crate::error::{Result, Under};
use crate::keys::{Data, Value, keys_for, pairs};
use crate::picture::names_picture;

/// The flags of these keys take `key=value` pairs where a file has a table.
pub(super) const TABLES: [&str; 11] = [
    "colors",
    "highlight",
    "letters",
    "line",
    "plate",
    "roughen",
    "spans",
    "strike",
    "underline",
    "variations",
    "warp",
];
/// These keys take a paint. Their flags take such pairs too, and so does their text in a file.
pub(super) const PAINTS: [&str; 3] = ["background", "fill", "mask"];

/// Sets one key of a scene or a layer from its flag's text. A flag that gives a table's entries, an extra
/// effect or a font adds to what the key has already, and any other replaces it.
pub(super) fn set(table: &mut Value, key: &str, text: &str) -> Result<()> {
    if key == "extra_effects" {
        let (kind, values) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        table.push(key, Effect::parse(kind, values).under(key)?.0);
    } else if key == "fonts" {
        add_font_path(table, text.into());
    } else if let Some(entries) = read_table(key, text).under(key)? {
        for (name, value) in entries.entries() {
            table.set_within(key, name, value.clone());
        }
    } else {
        table.set(key, text);
    }
    Ok(())
}

/// Returns the table that a flag's text stands for, or `None` if the key takes the text as it is.
///
/// The words that stand outside the `key=value` pairs give the table's main key, so that "photo.jpg
/// darken=0.3" has an `image`, and "arc bend=0.3" has a `style`.
fn read_table(key: &str, text: &str) -> Result<Option<Value>> {
    let is_paint = PAINTS.contains(&key);
    if !is_paint && !TABLES.contains(&key) {
        return Ok(None);
    }
    let (loose_words, mut table) = pairs(text)?;
    if table.entries().is_empty() {
        return Ok((is_paint && names_picture(text)).then(|| Value::table().with("image", text)));
    }
    if !loose_words.is_empty() {
        let main_value = Value::from(loose_words.join(" "));
        let main_key = match key {
            _ if is_paint => "image",
            "line" => "width",
            "roughen" => "amount",
            "plate" => "shape",
            "highlight" => main_highlight_key(&main_value),
            "strike" | "underline" => main_rule_key(&main_value),
            "warp" => "style",
            _ => "color",
        };
        table.set(main_key, main_value);
    }
    if key == "spans"
        && let Data::Table(spans) = &mut table.data
    {
        for (name, span) in spans {
            list_effects(span).under(name.as_str())?;
        }
    }
    Ok(Some(table))
}

/// Moves a span's effects into its `effects` list. A flag names each by a key, as in `hot.stroke=4 black`.
fn list_effects(span: &mut Value) -> Result<()> {
    let Data::Table(entries) = &mut span.data else { return Ok(()) };
    let named: Vec<_> = entries.extract_if(.., |(key, _)| Effect::is_type(key)).collect();
    for (kind, text) in named {
        span.push("effects", Effect::parse(&kind, text.text().unwrap_or_default()).under(kind.as_str())?.0);
    }
    Ok(())
}

impl Scene {
    /// Sets a key from the text that its flag takes, such as `("canvas", "1280x720")` or
    /// `("background", "photo.jpg darken=0.3")`. The value is checked when the scene is drawn.
    pub fn set(mut self, key: &str, text: &str) -> Result<Self> {
        set(&mut self.0, key, text).map(|()| self)
    }

    /// Returns the keys that do the job of another tool's word. It serves the command's advice, and is no
    /// part of the API.
    #[doc(hidden)]
    pub fn keys_for(foreign: &str) -> Vec<&'static str> {
        keys_for(foreign)
    }
}

impl Layer {
    /// Sets a key from the text that its flag takes, such as `("box", "5% 10% 60% 80%")` or
    /// `("spans", "hot.fill=gold")`. The value is checked when the scene is drawn.
    pub fn set(mut self, key: &str, text: &str) -> Result<Self> {
        set(&mut self.0, key, text).map(|()| self)
    }

    /// Adds an effect. Among effects of one type, the first added is on top.
    #[must_use]
    pub fn effect(mut self, effect: impl Into<Effect>) -> Self {
        self.0.push("effects", effect.into().0);
        self
    }

    /// Adds an effect on top of those of the layer's style, which [`effect`](Self::effect) would replace.
    #[must_use]
    pub fn extra_effect(mut self, effect: impl Into<Effect>) -> Self {
        self.0.push("extra_effects", effect.into().0);
        self
    }
}
