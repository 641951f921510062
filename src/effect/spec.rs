//! A layer's effects as they were read, before its size is known.

use std::cmp::Reverse;
use std::sync::Arc;

use serde_json::json;

use super::declare::{Draw, EffectSpec, EffectType, Reach, outset};
use super::options::EffectOptions;
use super::{FIRST_ABOVE_CLIPS, FIRST_ABOVE_CONTENT, INTERIOR, TYPES};
use crate::error::{Error, Result, Under};
use crate::geometry::Outset;
use crate::keys::{Em, Reader, Value, choice, reject_unknown, table_schema};
use crate::mask::Offset;
use crate::paint::{Rank, Slot};
use crate::sort::CompactSort;

/// One effect of a layer, with its place in the scene and in the order of painting.
pub(super) struct EffectEntry<E: ?Sized> {
    /// The effect's type has this index in `TYPES`.
    pub rank: usize,
    /// The layer's key of this name holds the effect.
    pub list: &'static str,
    /// The effect has this index in that list.
    pub index: usize,
    pub effect: Box<E>,
}

impl<E: ?Sized> EffectEntry<E> {
    /// Makes an error name this effect.
    pub fn blame<T>(&self, result: Result<T>) -> Result<T> {
        result.under(self.index).under(self.list)
    }

    /// Tells whether `blend_interior` joins this effect to the content.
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

impl EffectEntry<dyn EffectSpec> {
    fn scaled(self, factor: f64) -> Self {
        Self { effect: Box::new(Scaled { effect: self.effect, factor }), ..self }
    }
}

/// An effect whose em is a multiple of its layer's, as `style_scale` asks.
struct Scaled {
    effect: Box<dyn EffectSpec>,
    factor: f64,
}

impl EffectSpec for Scaled {
    fn resolved(&self, em: Em<'_>) -> Result<Box<dyn Draw>> {
        self.effect.resolved(em.times(self.factor))
    }

    fn reach_at(&self, em: f64) -> Reach {
        self.effect.reach_at(em * self.factor)
    }
}

/// The effects of a layer or a span, with lengths that may be in em.
#[derive(Clone)]
pub(crate) struct EffectSpecs {
    /// The bottom effect is first.
    pub(super) entries: Arc<[EffectEntry<dyn EffectSpec>]>,
    pub(super) options: EffectOptions,
}

/// Returns the type of effect that has this name, with its index in `TYPES`.
pub(super) fn type_named(name: &Value) -> Result<(usize, &'static EffectType)> {
    choice(name, "effect", &TYPES.map(|kind| kind.name)).map(|rank| (rank, &TYPES[rank]))
}

impl EffectSpecs {
    /// These keys hold lists of effects. Of two effects of one type, that in the second list is on top.
    pub const LISTS: [&str; 2] = ["effects", "extra_effects"];

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Reads both lists of a layer. `style_scale` multiplies the lengths in the first list.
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
            // As in CSS, the first of a list is on top.
            entries[start..].reverse();
        }
        entries.compact_sort_by_key(|entry| entry.rank);
        Ok(Self { entries: entries.into(), options })
    }

    /// Returns how far the strokes and extrusions of all these lists would reach, with an em of so many pixels.
    pub fn outset(lists: &[Self], em: f64) -> Outset {
        outset(lists.iter().flat_map(|list| list.entries.iter()).map(|entry| entry.effect.reach_at(em)))
    }

    /// Lists how each outer stroke would grow the shape, with an em of so many pixels.
    pub fn strokes(&self, em: f64) -> impl Iterator<Item = Offset> {
        self.entries.iter().filter_map(move |entry| entry.effect.reach_at(em).stroke)
    }

    /// Lists each type's name with its JSON Schema.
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
) -> Result<EffectEntry<dyn EffectSpec>> {
    let name = table
        .get("type")
        .ok_or_else(|| table.expected("a table with a \"type\", such as { type = \"drop-shadow\" }"))?;
    let (rank, kind) = type_named(name).under("type")?;
    reject_unknown(table, &[kind.keys], &["type"])?;
    let has = |key: &str| table.get(key).is_some();
    if has("offset") && (has("angle") || has("distance")) {
        return Err(Error::invalid("give either offset, or angle and distance, and not both").under("offset"));
    }
    if has("vanishing_point") && has("angle") {
        return Err(Error::invalid("give either an angle or a vanishing_point, and not both").under("angle"));
    }
    Ok(EffectEntry { rank, list, index, effect: (kind.read)(table, reader)? })
}
