//! What a flag takes, written in a scene: `stroke = "4 black"`, `effects = ["bevel"]`, `warp = "arc bend=0.3"`.
//!
//! It is spelt out before styles are merged, so that all later steps see only lists and tables.

use super::flags::TABLES;
use super::layer::Layer;
use crate::effect::{DropShadow, Effect, EffectSpecs};
use crate::error::{Result, Under};
use crate::keys::{Data, Value, same_word};

/// Takes a layer, a span or a style.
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

fn one_or_many(value: &Value) -> &[Value] {
    if let Data::List(items) = &value.data { items } else { std::slice::from_ref(value) }
}

fn has_text(list: &Value) -> bool {
    one_or_many(list).iter().any(|item| item.text().is_some())
}

/// In a list, an effect's text starts with its type.
fn listed_effects(list: &Value) -> Result<Vec<Value>> {
    let effects = |(index, item): (usize, &Value)| match item.text().map(str::trim) {
        None => Ok(vec![item.clone()]),
        Some(text) if text.is_empty() || same_word(text, "none") => Ok(Vec::new()),
        Some(text) => {
            let (kind, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
            parsed(item, kind.trim_end_matches(':'), rest).under(index)
        }
    };
    Ok(one_or_many(list).iter().enumerate().map(effects).collect::<Result<Vec<_>>>()?.concat())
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

/// `None` if it is switched off or an empty cell, which leaves a style's effects in place.
fn named_effects(kind: &str, value: &Value) -> Result<Option<Vec<Value>>> {
    let word = value.text().map(|text| text.trim().to_ascii_lowercase());
    match (&value.data, word.as_deref()) {
        (Data::Flag(false), _) | (_, Some("" | "false" | "no")) => return Ok(None),
        (Data::Flag(true), _) | (_, Some("true" | "yes")) => parsed(value, kind, ""),
        (Data::Number(number), _) => parsed(value, kind, &number.to_string()),
        (Data::Text(text), _) => parsed(value, kind, text),
        (Data::Table(_), _) if value.get("type").is_none() => Ok(vec![value.clone().with("type", kind)]),
        _ => {
            Err(value.expected("true, the text that its flag takes, or a table of its keys without \"type\""))
        }
    }
    .map(Some)
}

fn parsed(place: &Value, kind: &str, text: &str) -> Result<Vec<Value>> {
    let css_filter = |error| {
        let shadows = DropShadow::from_css(text).ok().filter(|_| same_word(kind, "drop-shadow"));
        shadows.map(|shadows| shadows.into_iter().map(Effect::from).collect()).ok_or(error)
    };
    let effects = Effect::parse_list(kind, text).or_else(css_filter)?;
    Ok(effects.iter().map(|effect| written_at(place, &effect.0)).collect())
}

/// Gives every part of `value` the file and line of `place`, for its paths and its errors.
fn written_at(place: &Value, value: &Value) -> Value {
    let data = match &value.data {
        Data::List(items) => Data::List(items.iter().map(|item| written_at(place, item)).collect()),
        Data::Table(entries) => {
            Data::Table(entries.iter().map(|(key, item)| (key.clone(), written_at(place, item))).collect())
        }
        other => other.clone(),
    };
    Value { data, ..place.clone() }
}
