//! Putting values in the place of placeholders.

use super::condition::holds;
use super::placeholder::{Part, Placeholder, parts};
use crate::error::{Result, Under};
use crate::keys::{Data, Value, same_word};

/// Where a placeholder stands.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    /// In a `when` itself.
    pub is_condition: bool,
    /// In a layer whose `when` has no value yet.
    pub may_be_left_out: bool,
}

/// A name's value, or `None` if it is only being noted and has none yet.
pub(super) type Lookup<'a> = dyn FnMut(&str, Usage) -> Result<Option<Value>> + 'a;

pub(super) fn substitute(value: &Value, usage: Usage, lookup: &mut Lookup<'_>) -> Result<Value> {
    let data = match &value.data {
        Data::Text(text) if text.contains("{{") => return in_text(value, text, usage, lookup),
        Data::List(items) => {
            let items = items.iter().enumerate().map(|(i, item)| substitute(item, usage, lookup).under(i));
            Data::List(items.collect::<Result<_>>()?)
        }
        Data::Table(_) => return in_table(value, usage, lookup, |_| false),
        other => other.clone(),
    };
    Ok(value.holding(data))
}

/// As [`substitute`], but leaves alone the scene's defaults, and the layers that are left out.
pub(super) fn substitute_scene(scene: &Value, lookup: &mut Lookup<'_>) -> Result<Value> {
    in_table(scene, Usage::default(), lookup, |key| same_word(key, "defaults"))
}

fn in_table(table: &Value, usage: Usage, lookup: &mut Lookup<'_>, skips: fn(&str) -> bool) -> Result<Value> {
    let entries = table.entries().iter().map(|(key, item)| {
        let filled = match &item.data {
            _ if skips(key) => Ok(item.clone()),
            Data::List(layers) if same_word(key, "layers") => {
                let layers =
                    layers.iter().enumerate().map(|(i, layer)| in_layer(layer, usage, lookup).under(i));
                layers.collect::<Result<_>>().map(|layers| item.holding(Data::List(layers)))
            }
            _ => substitute(item, usage, lookup),
        };
        Ok((key.clone(), filled.under(key.as_str())?))
    });
    Ok(table.holding(Data::Table(entries.collect::<Result<_>>()?)))
}

/// A layer that is left out stays in its list unread, so that the others keep their key paths.
fn in_layer(layer: &Value, mut usage: Usage, lookup: &mut Lookup<'_>) -> Result<Value> {
    let Some(condition) = layer.get("when") else { return substitute(layer, usage, lookup) };
    let mut is_known = true;
    let condition = substitute(condition, Usage { is_condition: true, ..usage }, &mut |name, usage| {
        lookup(name, usage).inspect(|value| is_known &= value.is_some())
    });
    let condition = condition.under("when")?;
    if is_known && !holds(&condition) {
        return Ok(layer.clone().with("when", condition));
    }
    usage.may_be_left_out |= !is_known;
    Ok(in_table(layer, usage, lookup, |key| same_word(key, "when"))?.with("when", condition))
}

fn in_text(value: &Value, text: &str, usage: Usage, lookup: &mut Lookup<'_>) -> Result<Value> {
    let parts = parts(text)?;
    let mut value_of = |name| lookup(name, usage).map(|value| value.unwrap_or_else(|| "".into()));
    let data = match parts[..] {
        [Part::Blank(Placeholder { name, digits: 0 })] => value_of(name)?.data,
        _ => {
            let pieces = parts.iter().map(|part| match *part {
                Part::Literal(text) => Ok(text.to_owned()),
                Part::Blank(blank) => Ok(blank.padded(&as_text(&value_of(blank.name)?)?)),
            });
            Data::Text(pieces.collect::<Result<_>>()?)
        }
    };
    Ok(Value { template: Some(text.into()), ..value.holding(data) })
}

pub(super) fn as_text(value: &Value) -> Result<String> {
    match &value.data {
        Data::Text(text) => Ok(text.clone()),
        Data::Number(number) => Ok(number.to_string()),
        Data::Flag(flag) => Ok(flag.to_string()),
        _ => Err(value.expected("text")),
    }
}
