//! Small pieces of scene that all kinds of layer write.

use super::pixels::Pixels;
use crate::geometry::{Point, Rect};
use crate::keys::{Data, Value};
use crate::photoshop::style::tidy;

pub(super) fn area(rect: Rect) -> Value {
    Value::list([rect.x0, rect.y0, rect.width(), rect.height()].map(tidy))
}

pub(super) fn position(point: Point) -> Value {
    Value::list([point.x, point.y].map(tidy))
}

pub(super) fn group(layers: Vec<Value>) -> Value {
    Value::table().with("layers", Data::List(layers))
}

/// A picture that another, of any proportions, can take the place of.
pub(super) fn picture(Pixels { picture, region }: Pixels) -> Value {
    Value::table().with("image", picture).with("box", area(region.rect())).with("fit", "cover")
}

/// The value of `stored`, but for its digest, which the finished layer is given.
pub(super) fn stored(Pixels { picture, region }: Pixels) -> Value {
    Value::table().with("image", picture).with("box", area(region.rect()))
}

/// Adds each of `more`'s keys.
pub(super) fn merge(table: &mut Value, more: Value) {
    if let Data::Table(entries) = more.data {
        entries.into_iter().for_each(|(key, value)| table.set(&key, value));
    }
}

/// Adds to what `table` warns of.
pub(super) fn warn(table: &mut Value, note: &str) {
    let note = Value::from(note);
    if !table.get("unsupported").is_some_and(|notes| notes.items().is_ok_and(|notes| notes.contains(&note))) {
        table.push("unsupported", note);
    }
}

pub(super) fn remove(table: &mut Value, key: &str) -> Option<Value> {
    let Data::Table(entries) = &mut table.data else { return None };
    entries.iter().position(|(name, _)| name == key).map(|index| entries.remove(index).1)
}

fn listed<'a>(table: &'a Value, key: &str) -> &'a [Value] {
    table.get(key).and_then(|list| list.items().ok()).unwrap_or_default()
}

fn is_among(effect: &Value, types: &[&str]) -> bool {
    effect.get("type").and_then(Value::text).is_some_and(|name| types.contains(&name))
}

pub(super) fn has_effect(layer: &Value, types: &[&str]) -> bool {
    listed(layer, "effects").iter().any(|effect| is_among(effect, types))
}

/// Takes a layer's effects of these types away, as a list.
pub(super) fn take_effects(layer: &mut Value, types: &[&str]) -> Option<Value> {
    let (taken, kept): (Vec<_>, Vec<_>) =
        listed(layer, "effects").iter().cloned().partition(|effect| is_among(effect, types));
    if kept.is_empty() {
        remove(layer, "effects");
    } else {
        layer.set("effects", Data::List(kept));
    }
    (!taken.is_empty()).then(|| Value::list(taken))
}

/// Takes away the keys that say how a layer's effects are drawn, as a table.
pub(super) fn take_switches(layer: &mut Value) -> Value {
    let keys = ["faint_edges", "blend_interior", "fade_to_neutral"];
    keys.into_iter().fold(Value::table(), |table, key| table.with_some(key, remove(layer, key)))
}

/// Whether any of a layer's paint meets what is below it otherwise than by covering it.
pub(super) fn blends(layer: &Value) -> bool {
    let has_mode = |keys: &Value| {
        keys.get("blend").and_then(Value::text).is_some_and(|mode| !matches!(mode, "normal" | "erase"))
    };
    let is_isolated = layer.get("isolate") == Some(&true.into());
    has_mode(layer)
        || layer.get("channels").is_some()
        || listed(layer, "effects").iter().any(has_mode)
        || has_effect(layer, &["bevel", "satin"])
        || (!is_isolated && listed(layer, "layers").iter().any(blends))
}

/// Whether a layer is small enough to write again. Copies within copies would otherwise multiply without end.
pub(super) fn can_copy(layer: &Value) -> bool {
    const MOST_LAYERS: usize = 24;
    fn count(layer: &Value) -> usize {
        1 + listed(layer, "layers").iter().map(count).sum::<usize>()
    }
    count(layer) <= MOST_LAYERS
}

/// A copy of a layer's content, without its look or these other keys.
pub(super) fn bare(layer: &Value, others: &[&str]) -> Value {
    let mut copy = layer.clone();
    for key in ["effects", "fill_opacity", "blend", "unsupported", "isolate"].iter().chain(others) {
        remove(&mut copy, key);
    }
    take_switches(&mut copy);
    copy
}
