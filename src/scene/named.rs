//! Reading a layer's name, its layers and its words from its keys, and giving a text new words.

use crate::keys::{Data, ROW_NUMBER, Value};

/// Returns the layers of a scene or a group. Anything else has none.
pub(super) fn children(parent: &Value) -> &[Value] {
    parent.get("layers").and_then(|layers| layers.items().ok()).unwrap_or_default()
}

/// As [`children`], for changing them.
pub(super) fn children_mut(parent: &mut Value) -> &mut [Value] {
    match parent.get_mut("layers").map(|layers| &mut layers.data) {
        Some(Data::List(layers)) => layers,
        _ => &mut [],
    }
}

/// Returns the name by which a layer takes a value. A name that holds a placeholder takes none.
pub(super) fn name_of(layer: &Value) -> Option<&str> {
    layer.get("name")?.text().filter(|name| !matches!(name.trim(), "" | ROW_NUMBER))
}

/// Returns whether the layer is switched off outright, and not by a placeholder.
pub(super) fn is_hidden(layer: &Value) -> bool {
    layer.get("when").is_some_and(|when| when.data == Data::Flag(false))
}

/// The pair of tags that marks one span in a text.
struct SpanTags {
    open: String,
    close: String,
}

fn span_tags(layer: &Value) -> Vec<SpanTags> {
    let spans = layer.get("spans").map(Value::entries).unwrap_or_default();
    spans
        .iter()
        .map(|(name, _)| SpanTags { open: format!("<{name}>"), close: format!("</{name}>") })
        .collect()
}

/// Returns a text layer's words as they read without the tags of its spans.
pub(super) fn plain_words(layer: &Value) -> Option<String> {
    let mut words = layer.get("text")?.text_or_template()?.to_owned();
    for tags in span_tags(layer) {
        words = words.replace(&tags.open, "").replace(&tags.close, "");
    }
    Some(words)
}

/// Gives a text layer new words. The same words leave the layer as it is, with its spans and stored pixels.
pub(super) fn retype(layer: &mut Value, mut words: Value) {
    let mut text = words.text().unwrap_or_default().replace("\r\n", "\n").replace('\r', "\n");
    let has_literal_words = layer.get("text").and_then(Value::text).is_some();
    if has_literal_words && plain_words(layer).is_some_and(|old| old == text) {
        return;
    }
    if let Some(styled) = with_line_styles(layer, &text) {
        words.data = Data::Text(styled.clone());
        text = styled;
    }
    // Even an unused span must name a font that exists, so the spans that only the old words used must go.
    if let Some(Data::Table(spans)) = layer.get_mut("spans").map(|spans| &mut spans.data) {
        let text = text.to_ascii_lowercase();
        spans.retain(|(name, _)| text.contains(&format!("<{}>", name.to_ascii_lowercase())));
    }
    layer.set("text", words);
}

/// Puts each line of the new words in the span that held the whole of the matching old line. It returns
/// `None` if the new words have tags of their own, or if they and the old words do not have the same two or
/// more lines.
fn with_line_styles(layer: &Value, new_words: &str) -> Option<String> {
    let old_words = layer.get("text")?.text_or_template()?;
    let spans = span_tags(layer);
    let has_tags = |text: &str| spans.iter().any(|tags| text.contains(&tags.open));
    let line_count = old_words.split('\n').count();
    if spans.is_empty()
        || has_tags(new_words)
        || line_count == 1
        || line_count != new_words.split('\n').count()
    {
        return None;
    }
    let mut lines = Vec::new();
    for (old_line, new_line) in old_words.split('\n').zip(new_words.split('\n')) {
        let holds_whole_line = |tags: &&SpanTags| {
            let inner = old_line.strip_prefix(&tags.open).and_then(|rest| rest.strip_suffix(&tags.close));
            inner.is_some_and(|inner| !has_tags(inner))
        };
        lines.push(match spans.iter().find(holds_whole_line) {
            Some(tags) => format!("{}{new_line}{}", tags.open, tags.close),
            None => new_line.to_owned(),
        });
    }
    Some(lines.join("\n"))
}
