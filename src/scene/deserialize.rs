//! Reading scenes, templates and styles' names from any of serde's formats.

use std::fmt;

use serde::de::{Deserialize, DeserializeSeed, Deserializer, Error as _, MapAccess, SeqAccess, Visitor};

use super::document::Scene;
use super::style::Style;
use super::template::Template;
use crate::keys::{Data, MAX_NESTING, Value, choice};

/// Reads the keys of a scene file, as [`Template::from_json`] does.
impl<'de> Deserialize<'de> for Template {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let template = if deserializer.is_human_readable() {
            let scene = AnyValue { depth: 0 }.deserialize(deserializer)?;
            Self::from_document(
                scene.ok_or_else(|| D::Error::custom("expected a table of keys, found null"))?,
            )
        } else {
            // A binary format may not describe itself, so it holds the scene's JSON as one string.
            Self::from_json(&String::deserialize(deserializer)?)
        };
        template.map_err(D::Error::custom)
    }
}

/// Reads the keys of a scene file, as [`Scene::from_json`] does. They are checked when it is drawn.
impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Template::deserialize(deserializer)?.to_scene().map_err(D::Error::custom)
    }
}

/// Reads a built-in style's name.
impl<'de> Deserialize<'de> for Style {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let name = String::deserialize(deserializer)?;
        let mut styles = Self::all();
        let names: Vec<_> = styles.iter().map(Self::name).collect();
        let index = choice(&name.into(), "style", &names).map_err(D::Error::custom)?;
        Ok(styles.swap_remove(index))
    }
}

/// Reads any value that a scene can hold. A null is read as `None`.
#[derive(Clone, Copy)]
struct AnyValue {
    /// This counts the lists and tables round the value, so that deep input cannot overflow the stack.
    depth: usize,
}

impl<'de> DeserializeSeed<'de> for AnyValue {
    type Value = Option<Value>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        if self.depth > MAX_NESTING {
            return Err(D::Error::custom(format!("values nest past the limit on depth of {MAX_NESTING}")));
        }
        deserializer.deserialize_any(Self { depth: self.depth + 1 })
    }
}

impl<'de> Visitor<'de> for AnyValue {
    type Value = Option<Value>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, a text, true or false, a list or a table")
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Self::Value, E> {
        Ok(Some(flag.into()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Some((number as f64).into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(Some((number as f64).into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(Some(number.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Some(text.into()))
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_none<E>(self) -> Result<Self::Value, E> {
        Ok(None)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(self)? {
            items.push(item.ok_or_else(|| A::Error::custom("null cannot stand in a list"))?);
        }
        Ok(Some(Data::List(items).into()))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(key) = table.next_key::<String>()? {
            // A key that is null is left out, except that a null condition is one that fails.
            match table.next_value_seed(self)? {
                Some(value) => entries.push((key, value)),
                None if key == "when" => entries.push((key, false.into())),
                None => {}
            }
        }
        Ok(Some(Data::Table(entries).into()))
    }
}
