//! Setting any key from text, as the command's flags do.

use super::document::{Scene, add_font_path};
use super::layer::Layer;
use crate::effect::Effect;
use crate::error::{Result, Under};
use crate::keys::{Data, Value, keys_for, pairs};
use crate::picture::names_picture;

/// These take `key=value` pairs where a file has a table.
pub(super) const TABLES: [&str; 5] = ["highlight", "letters", "spans", "variations", "warp"];
/// So do these, which also read such pairs in a file.
const PAINTS: [&str; 3] = ["background", "fill", "mask"];

fn set(table: &mut Value, key: &str, text: &str) -> Result<()> {
    if key == "extra_effects" {
        let (kind, values) = text.trim().split_once(char::is_whitespace).unwrap_or((text, ""));
        table.push(key, Effect::parse(kind, values).under(key)?.0);
        return Ok(());
    }
    let is_paint = PAINTS.contains(&key);
    let (loose, mut named) = if is_paint || TABLES.contains(&key) {
        pairs(text).under(key)?
    } else {
        (Vec::new(), Value::table())
    };
    let head = if named.entries().is_empty() { text.to_owned() } else { loose.join(" ") };
    if is_paint && (names_picture(&head) || (!head.is_empty() && !named.entries().is_empty())) {
        named.set("image", head);
    } else if !head.is_empty() && !named.entries().is_empty() {
        named.set(if key == "warp" { "style" } else { "color" }, head);
    }
    if let ("spans", Data::Table(spans)) = (key, &mut named.data) {
        spans.iter_mut().try_for_each(|(name, span)| list_effects(span).under(name.as_str())).under(key)?;
    }
    match named.entries() {
        [] if key == "fonts" => add_font_path(table, text.into()),
        [] => table.set(key, text),
        entries => entries.iter().for_each(|(name, value)| table.set_within(key, name, value.clone())),
    }
    Ok(())
}

/// A flag names a span's effect as a key, as in `hot.stroke=4 black`.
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

    /// For the command's advice, and no part of the API: the keys that do the job of another tool's word.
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
