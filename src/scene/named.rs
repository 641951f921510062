//! A layer's `name` as a placeholder that may be left out.

use super::condition::holds;
use super::placeholder::same_column;
use crate::error::{Error, Result, Under, quoted};
use crate::keys::{Data, Value};
use crate::picture::names_picture;

pub(super) fn children(parent: &Value) -> &[Value] {
    parent.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default()
}

/// `None` if it has none, or one that a placeholder is yet to give.
pub(super) fn name_of(layer: &Value) -> Option<String> {
    let written = layer.get("name")?.text()?;
    let is_literal = !written.replace("{{{{", "").contains("{{");
    (is_literal && !matches!(written.trim(), "" | "#")).then(|| written.replace("{{{{", "{{"))
}

/// Whether the layer is switched off outright, and not by a placeholder.
pub(super) fn is_hidden(layer: &Value) -> bool {
    layer.get("when").is_some_and(|when| when.data == Data::Flag(false))
}

/// Each named layer in `part`, and `part` itself if it is one.
pub(super) fn named_layers(part: &Value) -> Vec<(String, &Value)> {
    let own = name_of(part).map(|name| (name, part));
    own.into_iter().chain(children(part).iter().flat_map(named_layers)).collect()
}

/// Gives `value` to every layer of this name.
pub(super) fn give(scene: &mut Value, name: &str, value: &Value) -> Result<()> {
    let namesakes: Vec<_> =
        named_layers(scene).into_iter().filter(|(own, _)| same_column(own, name)).collect();
    let has_content = |layer: &Value| layer.get("layers").is_none();
    let is_content = namesakes.iter().any(|(_, layer)| has_content(layer));
    // Designers keep hidden drafts beside the layer that they chose.
    let reveals = namesakes.iter().all(|(_, layer)| is_hidden(layer) || (is_content && !has_content(layer)));
    Assignment { name, value, is_content, reveals }.within(scene)
}

struct Assignment<'a> {
    name: &'a str,
    value: &'a Value,
    /// Some layer of the name is not a group.
    is_content: bool,
    reveals: bool,
}

impl Assignment<'_> {
    fn within(&self, parent: &mut Value) -> Result<()> {
        let Some(Data::List(layers)) = parent.get_mut("layers").map(|layers| &mut layers.data) else {
            return Ok(());
        };
        for (index, layer) in layers.iter_mut().enumerate() {
            if name_of(layer).is_some_and(|own| same_column(&own, self.name)) {
                self.to(layer).under(index).under("layers")?;
            }
            self.within(layer).under(index).under("layers")?;
        }
        Ok(())
    }

    fn to(&self, layer: &mut Value) -> Result<()> {
        let text = self.value.text().map(str::trim);
        let (is_text, is_group) = (layer.get("text").is_some(), layer.get("layers").is_some());
        // To text, "No" and "0" are words like any other, and a group of its name must not take them otherwise.
        let takes_switch = if is_group { !self.is_content } else { !is_text };
        if text == Some("") || (takes_switch && !holds(self.value)) {
            layer.set("when", false);
            return Ok(());
        }
        if self.reveals && is_hidden(layer) {
            layer.set("when", true);
        }
        let is_switch = matches!(self.value.data, Data::Flag(_))
            || text
                .is_some_and(|text| ["true", "yes", "1"].iter().any(|word| text.eq_ignore_ascii_case(word)));
        // Values are never expanded, and paths in them start from the scene's file.
        let value = layer.holding(match &self.value.data {
            Data::Text(text) => Data::Text(text.replace("{{", "{{{{")),
            other => other.clone(),
        });
        if is_text {
            retype(layer, value);
        } else if is_switch || (is_group && self.is_content) {
            // Showing it is all that there is to do.
        } else if is_group {
            let name = quoted(self.name);
            return Err(Error::invalid(format!(
                "the layer {name} has no words or picture of its own to replace. Give it true to show it, or false or nothing to hide it"
            )));
        } else if layer.get("image").is_some() {
            layer.set("image", value);
        } else if text.is_none_or(names_picture) {
            layer.set("fill", Value::table().with("image", value));
        } else {
            layer.set("fill", value);
        }
        Ok(())
    }
}

/// A text layer's words, as they read without the tags of its spans.
pub(super) fn plain_words(layer: &Value) -> Option<String> {
    let spans = layer.get("spans").map_or(&[][..], Value::entries);
    let untagged = |text: String, (name, _): &(String, Value)| {
        text.replace(&format!("<{name}>"), "").replace(&format!("</{name}>"), "")
    };
    Some(spans.iter().fold(layer.get("text")?.text()?.to_owned(), untagged))
}

fn retype(layer: &mut Value, words: Value) {
    let text = words.text().unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n");
    if plain_words(layer).is_some_and(|old| old == text) {
        return;
    }
    let (text, words) = match with_line_styles(layer, &text) {
        Some(styled) => (styled.clone(), words.holding(Data::Text(styled))),
        None => (text, words),
    };
    // A span must name a font that exists even if it is not used, and the old words' spans no longer matter.
    if let Some(Data::Table(spans)) = layer.get_mut("spans").map(|spans| &mut spans.data) {
        let text = text.to_ascii_lowercase();
        spans.retain(|(name, _)| text.contains(&format!("<{}>", name.to_ascii_lowercase())));
    }
    layer.set("text", words);
}

/// New words with as many lines as the old, each in the span that held all of its old line. `None` if they have
/// tags of their own.
fn with_line_styles(layer: &Value, words: &str) -> Option<String> {
    let (old, spans) = (layer.get("text")?.text()?, layer.get("spans")?.entries());
    let tags = || spans.iter().map(|(name, _)| (format!("<{name}>"), format!("</{name}>")));
    let has_tags = |text: &str| tags().any(|(open, _)| text.contains(&open));
    if has_tags(words) || !old.contains('\n') || old.split('\n').count() != words.split('\n').count() {
        return None;
    }
    let styled = |(old, new): (&str, &str)| {
        let holds = |(open, close): &(String, String)| {
            old.strip_prefix(open)
                .and_then(|rest| rest.strip_suffix(close))
                .is_some_and(|inner| !has_tags(inner))
        };
        tags().find(holds).map_or(new.to_owned(), |(open, close)| open + new + &close)
    };
    Some(old.split('\n').zip(words.split('\n')).map(styled).collect::<Vec<_>>().join("\n"))
}
