//! Writes typed layers as a scene's keys. Nothing else in `photoshop` makes a `Value`.
//!
//! People edit what this module writes, so it leaves out each key that would have its default value.

mod adjustment;
mod effect;
mod layer;
mod paint;
mod smart;
mod text;

pub(super) use layer::{write_preset, write_scene};

use super::model::{rounded, rounded_box};
use crate::geometry::{Point, Rect};
use crate::keys::Value;

/// Sets those keys of a table that need to be written.
trait OptionalKeys {
    /// Sets `key`, unless its `value` is the `default` that a scene gives it anyway.
    fn set_unless<T: PartialEq + Into<Value>>(&mut self, key: &str, value: T, default: T);

    /// Sets `key` if there is a `value`.
    fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>);
}

impl OptionalKeys for Value {
    fn set_unless<T: PartialEq + Into<Value>>(&mut self, key: &str, value: T, default: T) {
        if value != default {
            self.set(key, value);
        }
    }

    fn set_some(&mut self, key: &str, value: Option<impl Into<Value>>) {
        if let Some(value) = value {
            self.set(key, value);
        }
    }
}

fn box_value(rect: Rect) -> Value {
    Value::list(rounded_box(rect))
}

fn point_value(point: Point) -> Value {
    Value::list([rounded(point.x), rounded(point.y)])
}
