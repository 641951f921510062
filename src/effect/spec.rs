//! A layer's effects as they were read, before its size is known.

use std::sync::Arc;

use serde_json::json;

use super::TYPES;
use super::declare::{EffectSpec, Type, outset};
use crate::error::{Error, Result, Under};
use crate::geometry::Outset;
use crate::keys::{Reader, Value, choice, reject_unknown, same_word, table_schema};

pub(super) struct Entry<E: ?Sized> {
    /// Its type's height in the stack.
    pub rank: usize,
    /// Its place in the layer's list.
    pub index: usize,
    pub effect: Box<E>,
}

/// Bottom first.
#[derive(Clone)]
pub(crate) struct EffectSpecs(pub(super) Arc<[Entry<dyn EffectSpec>]>);

pub(super) fn type_named(name: &Value) -> Result<(usize, &'static Type)> {
    choice(name, "effect", &TYPES.map(|kind| kind.name)).map(|rank| (rank, &TYPES[rank]))
}

impl EffectSpecs {
    /// Reads the key `effects` of a layer.
    pub fn read(layer: &Value, reader: &Reader<'_>) -> Result<Self> {
        let items = layer.get("effects").map_or(Ok(&[][..]), Value::items).under("effects")?;
        reader.limits.effects.check_count(items.len(), "effects").under("effects")?;
        let entries =
            items.iter().enumerate().map(|(index, table)| read_entry(index, table, reader).under(index));
        let mut entries = entries.collect::<Result<Vec<_>>>().under("effects")?;
        entries.sort_by_key(|entry| (entry.rank, std::cmp::Reverse(entry.index)));
        Ok(Self(entries.into()))
    }

    /// How far strokes and extrusions would reach at this size.
    pub fn outset(&self, em: f64) -> Outset {
        outset(self.0.iter().map(|entry| entry.effect.reach_at(em)))
    }

    /// The command and Python name an effect as if it were a key, and so people try that in scenes.
    pub fn reject_as_key(layer: &Value) -> Result<()> {
        let named = |key: &str| TYPES.iter().find(|kind| same_word(kind.name, key));
        match layer.entries().iter().find_map(|(key, _)| Some((key, named(key)?.name))) {
            None => Ok(()),
            Some((key, name)) => {
                Err(Error::invalid(format!("an effect goes in a list: effects = [{{ type = \"{name}\" }}]"))
                    .under(key.as_str()))
            }
        }
    }

    /// Each type's name and JSON Schema.
    pub fn schemas() -> impl Iterator<Item = (&'static str, serde_json::Value)> {
        TYPES.iter().map(|kind| {
            let mut schema = table_schema(&[kind.keys]);
            schema["description"] = json!(kind.doc.trim());
            schema["properties"]["type"] = json!({ "const": kind.name });
            schema["required"] = json!(["type"]);
            schema["x-shorthand"] = json!(kind.shorthand);
            (kind.name, schema)
        })
    }
}

fn read_entry(index: usize, table: &Value, reader: &Reader<'_>) -> Result<Entry<dyn EffectSpec>> {
    let name = table
        .get("type")
        .ok_or_else(|| table.expected("a table with a \"type\", such as { type = \"drop-shadow\" }"))?;
    let (rank, kind) = type_named(name).under("type")?;
    reject_unknown(table, &[kind.keys], &["type"])?;
    if table.get("offset").is_some() && table.get("angle").or(table.get("distance")).is_some() {
        return Err(Error::invalid("give either offset, or angle and distance, and not both").under("offset"));
    }
    Ok(Entry { rank, index, effect: (kind.read)(table, reader)? })
}
