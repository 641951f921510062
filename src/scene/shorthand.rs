//! Expanding a flag's text where it is written in a scene: `stroke = "4 black"`, `effects = ["bevel"]`, `warp
//! = "arc bend=0.3"`.
//!
//! This shorthand is expanded before styles are merged, so that all later steps see only lists and tables.

use super::flags::TABLES;
use super::layer::Layer;
use crate::effect::{DropShadow, Effect, EffectSpecs};
use crate::error::{Result, Under};
use crate::keys::{Data, Value, same_word, starts_as_number, switch};

/// Expands all the shorthand in a layer, a span or a style.
pub(super) fn expand(table: &mut Value) -> Result<()> {
    for key in TABLES {
        if let Some(value) = table.get_mut(key)
            && let Some(text) = value.text().filter(|text| text.contains('='))
            && let Some(pairs) = Layer(Value::table()).set(key, text)?.0.get(key)
        {
            *value = written_at(value, pairs);
        }
    }
    for key in EffectSpecs::LISTS {
        if let Some(list) = table.get_mut(key).filter(|list| has_text(list)) {
            list.data = Data::List(listed_effects(list).under(key)?);
        }
    }
    list_named_effects(table)?;
    let Some(Data::Table(spans)) = table.get_mut("spans").map(|spans| &mut spans.data) else { return Ok(()) };
    spans.iter_mut().try_for_each(|(name, span)| expand(span).under(name.as_str())).under("spans")
}

/// Returns the items of a list, or any other value as a list of one.
pub(super) fn one_or_many(value: &Value) -> &[Value] {
    if let Data::List(items) = &value.data { items } else { std::slice::from_ref(value) }
}

fn has_text(list: &Value) -> bool {
    one_or_many(list).iter().any(|item| item.text().is_some())
}

/// Expands the texts in a list of effects. Each text starts with its effect's type, as in "stroke 4 black".
fn listed_effects(list: &Value) -> Result<Vec<Value>> {
    let mut effects = Vec::new();
    for (index, item) in one_or_many(list).iter().enumerate() {
        match item.text().map(str::trim) {
            None => effects.push(item.clone()),
            Some(text) if text.is_empty() || same_word(text, "none") => {}
            Some(text) => {
                let (kind, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
                effects.extend(parse_effects(item, kind.trim_end_matches(':'), rest).under(index)?);
            }
        }
    }
    Ok(effects)
}

/// Moves each key that is an effect's type to the end of `effects`.
fn list_named_effects(table: &mut Value) -> Result<()> {
    let Data::Table(entries) = &mut table.data else { return Ok(()) };
    let named: Vec<_> = entries.extract_if(.., |(key, _)| Effect::is_type(key)).collect();
    for (kind, given) in &named {
        for value in one_or_many(given) {
            let Some(effects) = named_effects(kind, value).under(kind.as_str())? else { continue };
            let earlier = table.get("effects").map_or(Ok(&[][..]), Value::items).under("effects")?;
            table.set("effects", given.holding(Data::List([earlier, &effects].concat())));
        }
    }
    Ok(())
}

/// Returns the effects that one value of a key such as `stroke` stands for. It returns `None` for a value
/// that is switched off or is an empty cell, so that the effects of the layer's style stay in place.
fn named_effects(kind: &str, value: &Value) -> Result<Option<Vec<Value>>> {
    // A number, even 0 or 1, is the effect's first value.
    let word = value.text().map(str::trim).filter(|text| !starts_as_number(text));
    let effects = match (&value.data, word.and_then(switch)) {
        _ if word == Some("") => return Ok(None),
        (Data::Flag(false), _) | (_, Some(false)) => return Ok(None),
        (Data::Flag(true), _) | (_, Some(true)) => parse_effects(value, kind, ""),
        (Data::Number(number), _) => parse_effects(value, kind, &number.to_string()),
        (Data::Text(text), _) => parse_effects(value, kind, text),
        (Data::Table(_), _) if value.get("type").is_none() => Ok(vec![value.clone().with("type", kind)]),
        _ => {
            Err(value.expected("true, the text that its flag takes, or a table of its keys without \"type\""))
        }
    };
    effects.map(Some)
}

/// Parses the text of an effect's flag. A drop shadow may also be written as CSS writes shadows.
fn parse_effects(place: &Value, kind: &str, text: &str) -> Result<Vec<Value>> {
    let effects = match Effect::parse_list(kind, text) {
        Ok(effects) => effects,
        Err(error) if same_word(kind, "drop-shadow") => {
            let shadows = DropShadow::from_css(text).map_err(|_| error)?;
            shadows.into_iter().map(Effect::from).collect()
        }
        Err(error) => return Err(error),
    };
    Ok(effects.iter().map(|effect| written_at(place, &effect.0)).collect())
}

/// Gives every part of `value` the origin of `place`, so that its paths and its errors refer to where the
/// shorthand was written.
pub(super) fn written_at(place: &Value, value: &Value) -> Value {
    let data = match &value.data {
        Data::List(items) => Data::List(items.iter().map(|item| written_at(place, item)).collect()),
        Data::Table(entries) => {
            Data::Table(entries.iter().map(|(key, item)| (key.clone(), written_at(place, item))).collect())
        }
        other => other.clone(),
    };
    Value { data, ..place.clone() }
}
