//! A layer's effects as they were read, before its size is known.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::json;

use super::declare::{EffectSpec, Type, outset};
use super::options::{EffectOptions, Scaled};
use super::{FIRST_ABOVE_CLIPS, FIRST_ABOVE_CONTENT, INTERIOR, TYPES};
use crate::error::{Error, Result, Under};
use crate::geometry::Outset;
use crate::keys::{Reader, Value, choice, reject_unknown, table_schema};
use crate::mask::Offset;
use crate::paint::{Rank, Slot};

pub(super) struct Entry<E: ?Sized> {
    /// Its type's height in the stack.
    pub rank: usize,
    /// The layer's list that it is in, and its place there.
    pub list: &'static str,
    pub index: usize,
    pub effect: Box<E>,
}

impl<E: ?Sized> Entry<E> {
    /// Makes an error name this effect.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.under(self.index).under(self.list)
    }

    pub fn is_interior(&self) -> bool {
        INTERIOR.contains(&TYPES[self.rank].name)
    }

    /// Returns the place of this effect's paint operations in its layer.
    pub fn slot(&self) -> Slot {
        let rank = Rank {
            effect_type: self.rank as u8,
            is_extra: self.list != EffectSpecs::LISTS[0],
            index: Reverse(self.index as u32),
        };
        let is_from = |first: &str| TYPES[..=self.rank].iter().any(|kind| kind.name == first);
        if is_from(FIRST_ABOVE_CLIPS) {
            Slot::Above(rank)
        } else if is_from(FIRST_ABOVE_CONTENT) {
            Slot::Interior(rank)
        } else {
            Slot::Below(rank)
        }
    }
}

impl Entry<dyn EffectSpec> {
    fn scaled(self, factor: f64) -> Self {
        Self { effect: Box::new(Scaled(self.effect, factor)), ..self }
    }
}

/// Bottom first.
#[derive(Clone)]
pub(crate) struct EffectSpecs {
    pub(super) entries: Arc<[Entry<dyn EffectSpec>]>,
    pub(super) options: EffectOptions,
}

pub(super) fn type_named(name: &Value) -> Result<(usize, &'static Type)> {
    choice(name, "effect", &TYPES.map(|kind| kind.name)).map(|rank| (rank, &TYPES[rank]))
}

impl EffectSpecs {
    /// The keys that hold lists of effects, the lower first.
    pub const LISTS: [&str; 2] = ["effects", "extra_effects"];

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Reads both lists of a layer. `style_scale` multiplies the lengths in the lower one.
    pub fn read(
        layer: &Value,
        reader: &Reader<'_>,
        style_scale: f64,
        options: EffectOptions,
    ) -> Result<Self> {
        let mut entries = Vec::new();
        for (list, scale) in Self::LISTS.into_iter().zip([style_scale, 1.0]) {
            let reader = &Reader { scale: reader.scale * scale, ..*reader };
            let items = layer.get(list).map_or(Ok(&[][..]), Value::items).under(list)?;
            reader.limits.effects.check_count(entries.len() + items.len(), "effects").under(list)?;
            let start = entries.len();
            for (index, table) in items.iter().enumerate() {
                let entry = read_entry(list, index, table, reader).under(index).under(list)?;
                entries.push(if scale == 1.0 { entry } else { entry.scaled(scale) });
            }
            entries[start..].reverse();
        }
        entries.sort_by_key(|entry| entry.rank);
        Ok(Self { entries: entries.into(), options })
    }

    /// How far strokes and extrusions would reach at this size.
    pub fn outset(lists: &[Self], em: f64) -> Outset {
        outset(lists.iter().flat_map(|list| list.entries.iter()).map(|entry| entry.effect.reach_at(em)))
    }

    /// The outer strokes at this size.
    pub fn strokes(&self, em: f64) -> impl Iterator<Item = Offset> {
        self.entries.iter().filter_map(move |entry| entry.effect.reach_at(em).stroke)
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

fn read_entry(
    list: &'static str,
    index: usize,
    table: &Value,
    reader: &Reader<'_>,
) -> Result<Entry<dyn EffectSpec>> {
    let name = table
        .get("type")
        .ok_or_else(|| table.expected("a table with a \"type\", such as { type = \"drop-shadow\" }"))?;
    let (rank, kind) = type_named(name).under("type")?;
    reject_unknown(table, &[kind.keys], &["type"])?;
    if table.get("offset").is_some() && table.get("angle").or(table.get("distance")).is_some() {
        return Err(Error::invalid("give either offset, or angle and distance, and not both").under("offset"));
    }
    if table.get("vanishing_point").and(table.get("angle")).is_some() {
        return Err(Error::invalid("give either an angle or a vanishing_point, and not both").under("angle"));
    }
    Ok(Entry { rank, list, index, effect: (kind.read)(table, reader)? })
}
