//! The macros with which each key is declared once.
//!
//! ```text
//! keys!(pub(crate) struct GlowKeys => GlowParams for [Glow] {
//!     /// How far the glow reaches.
//!     blur(length): Radius = "0.1em",
//! });
//! ```
//!
//! That one line gives the field `GlowKeys::blur` and the code that reads it, the field `GlowParams::blur` in pixels,
//! the builder's method `Glow::blur`, and a [`Key`] from which the schema, the flags and the manual are made.
//!
//! In these macros, `[$($key,)? stringify!($name)][0]` is the key's name in scenes: the name after `as` if there is
//! one, and otherwise the field's name.

use serde_json::json;

use super::files::FileVisitor;
use super::foreign::unknown_key;
use super::reader::Reader;
use super::value::{Value, same_word};
use crate::error::{Error, Result};

/// What is known of one declared key without reading any value.
pub(crate) struct Key {
    pub name: &'static str,
    pub doc: &'static str,
    /// The default, as text that the key's kind reads.
    pub default: Option<&'static str>,
    pub schema: fn() -> serde_json::Value,
    pub visit_files: fn(&mut Value, &mut FileVisitor<'_>),
}

/// A set of keys, read into a struct.
pub(crate) trait Table: Sized {
    const KEYS: &'static [Key];

    /// Reads this set's keys. It leaves other keys alone, since one table may hold several sets.
    fn read(table: &Value, reader: &Reader<'_>) -> Result<Self>;

    /// Reads a table that may hold no other keys.
    fn read_strictly(table: &Value, reader: &Reader<'_>) -> Result<Self> {
        reject_unknown(table, &[Self::KEYS], &[])?;
        Self::read(table, reader)
    }
}

/// Fails if `table` is no table, repeats a key, or has a key that is in none of `sets` and not among `others`.
pub(crate) fn reject_unknown(table: &Value, sets: &[&[Key]], others: &[&str]) -> Result<()> {
    if !table.is_table() {
        return Err(table.expected("a table of keys"));
    }
    let names = || sets.iter().flat_map(|keys| keys.iter().map(|key| key.name)).chain(others.iter().copied());
    for (i, (key, _)) in table.entries().iter().enumerate() {
        if !names().any(|name| same_word(name, key)) {
            return Err(unknown_key(key, &names().collect::<Vec<_>>()).under(key.as_str()));
        }
        if table.entries()[..i].iter().any(|(earlier, _)| same_word(earlier, key)) {
            return Err(Error::invalid("this key is given twice").under(key.as_str()));
        }
    }
    Ok(())
}

/// Gives the JSON Schema of a table that may hold the keys of `sets`, and no others.
pub(crate) fn table_schema(sets: &[&[Key]]) -> serde_json::Value {
    let property = |key: &Key| {
        let default = key.default.map_or(String::new(), |default| format!(" Default: {default}."));
        let mut schema = (key.schema)();
        schema["description"] = json!(format!("{}{default}", key.doc.trim()));
        (key.name.to_owned(), schema)
    };
    let properties: serde_json::Map<_, _> = sets.iter().flat_map(|keys| keys.iter().map(property)).collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// Declares a set of keys: a struct that reads them, and a method for each on the builders named.
///
/// A key is written `field(arguments): Kind = "default"`. Without a default, the field is an `Option`.
/// `arguments` picks the shape of the method (see `setter!`), and is empty for one written by hand.
/// `struct Keys => Params` also declares `Params`: the same fields with every length in pixels.
macro_rules! keys {
    ($visibility:vis struct $Keys:ident => $Params:ident for $builders:tt $declared:tt) => {
        $crate::keys::keys!($visibility struct $Keys for $builders $declared);
        $crate::keys::keys!(@resolved $visibility $Keys $Params $declared);
    };
    (@resolved $visibility:vis $Keys:ident $Params:ident {
        $($(#[doc = $doc:literal])+ $name:ident $(as $key:literal)? ($($arguments:tt)*): $Kind:ty $(= $default:literal)?,)*
    }) => {
        $visibility struct $Params {
            $(pub $name: <$crate::keys::field_type!($Kind $(, $default)?) as $crate::keys::Resolve>::Resolved,)*
        }

        impl $crate::keys::Resolve for $Keys {
            type Resolved = $Params;

            fn resolve(&self, em: $crate::keys::Em<'_>) -> $crate::error::Result<$Params> {
                Ok($Params {
                    $($name: $crate::error::Under::under(
                        $crate::keys::Resolve::resolve(&self.$name, em),
                        [$($key,)? stringify!($name)][0],
                    )?,)*
                })
            }
        }
    };
    ($visibility:vis struct $Keys:ident for [$($Builder:ident),*] $declared:tt) => {
        $crate::keys::keys!(@struct $visibility $Keys $declared);
        $($crate::keys::setters!($Builder $declared);)*
    };
    (@struct $visibility:vis $Keys:ident {
        $($(#[doc = $doc:literal])+ $name:ident $(as $key:literal)? ($($arguments:tt)*): $Kind:ty $(= $default:literal)?,)*
    }) => {
        #[derive(Clone)]
        #[allow(dead_code, reason = "keys such as `style` are declared here and acted on before reading")]
        $visibility struct $Keys {
            $(pub $name: $crate::keys::field_type!($Kind $(, $default)?),)*
        }

        impl $crate::keys::Table for $Keys {
            const KEYS: &'static [$crate::keys::Key] = &[$($crate::keys::Key {
                name: [$($key,)? stringify!($name)][0],
                // The npm package's core module writes no schema. It needs only the keywords of keys with a default,
                // to read an effect's shorthand.
                doc: if $crate::platform::IS_CORE_MODULE { "" } else { concat!($($doc),+) },
                schema: if $crate::platform::IS_CORE_MODULE && [$(Some($default),)? None::<&str>][0].is_none() {
                    serde_json::Value::default
                } else {
                    <$Kind as $crate::keys::Kind>::schema
                },
                default: [$(Some($default),)? None][0],
                visit_files: <$Kind as $crate::keys::Kind>::visit_files,
            },)*];

            fn read(table: &$crate::keys::Value, reader: &$crate::keys::Reader<'_>) -> $crate::error::Result<Self> {
                Ok(Self {
                    $($name: $crate::keys::field!(reader, table, [$($key,)? stringify!($name)][0], $Kind $(, $default)?)?,)*
                })
            }
        }
    };
}

/// Gives a field's type, which is an `Option` unless the key has a default.
macro_rules! field_type {
    ($Kind:ty) => { Option<<$Kind as $crate::keys::Kind>::Out> };
    ($Kind:ty, $default:literal) => { <$Kind as $crate::keys::Kind>::Out };
}

/// Reads one field from a table.
macro_rules! field {
    ($reader:ident, $table:ident, $key:expr, $Kind:ty) => {
        $reader.optional::<$Kind>($table, $key)
    };
    ($reader:ident, $table:ident, $key:expr, $Kind:ty, $default:literal) => {
        $reader.or_default::<$Kind>($table, $key, $default)
    };
}

/// Gives one builder a method for each declared key.
macro_rules! setters {
    ($Builder:ident {
        $($(#[doc = $doc:literal])+ $name:ident $(as $key:literal)? ($($arguments:tt)*): $Kind:ty $(= $default:literal)?,)*
    }) => {
        impl $Builder {
            $($crate::keys::setter! {
                [$(#[doc = $doc])+ $(#[doc = concat!(" Default: `", $default, "`.")])? $(#[doc(alias = $key)])?]
                $name [$($key,)? stringify!($name)][0], $($arguments)*
            })*
        }
    };
}

/// Writes a builder's method for one key. The declaration's `arguments` choose the method's parameters:
///
/// | arguments | the method takes |
/// |---|---|
/// | none | Nothing is written, and the builder has its own method or none. |
/// | `length`, `number`, `text` | One such value. |
/// | `lengths x, y` or `numbers x, y` | One parameter for each name, which together make a list. |
/// | `texts` or `each Type` | An iterator, which makes a list. |
/// | `into Type` or `Type` | Anything that converts into that type, or exactly that type. |
macro_rules! setter {
    (@method [$($docs:tt)*] $name:ident $key:expr, ($($parameters:tt)*) $value:expr) => {
        $($docs)*
        #[must_use]
        pub fn $name(mut self, $($parameters)*) -> Self {
            self.0.set($key, $value);
            self
        }
    };
    ($docs:tt $name:ident $key:expr,) => {};
    ($docs:tt $name:ident $key:expr, length) => {
        $crate::keys::setter!($docs $name $key, into $crate::keys::Length);
    };
    ($docs:tt $name:ident $key:expr, number) => {
        $crate::keys::setter!($docs $name $key, into f64);
    };
    ($docs:tt $name:ident $key:expr, text) => {
        $crate::keys::setter!($docs $name $key, into String);
    };
    ($docs:tt $name:ident $key:expr, lengths $($part:ident),+) => {
        $crate::keys::setter!(@method $docs $name $key, ($($part: impl Into<$crate::keys::Length>),+)
            $crate::keys::Value::list([$($part.into()),+]));
    };
    ($docs:tt $name:ident $key:expr, numbers $($part:ident),+) => {
        $crate::keys::setter!(@method $docs $name $key, ($($part: impl Into<f64>),+) $crate::keys::Value::list([$($part.into()),+]));
    };
    ($docs:tt $name:ident $key:expr, texts) => {
        $crate::keys::setter!(@method $docs $name $key, (items: impl IntoIterator<Item = impl Into<String>>)
            $crate::keys::Value::list(items.into_iter().map(Into::<String>::into)));
    };
    ($docs:tt $name:ident $key:expr, each $Type:ty) => {
        $crate::keys::setter!(@method $docs $name $key, (items: impl IntoIterator<Item = impl Into<$Type>>)
            $crate::keys::Value::list(items.into_iter().map(Into::<$Type>::into)));
    };
    ($docs:tt $name:ident $key:expr, into $Type:ty) => {
        $crate::keys::setter!(@method $docs $name $key, (value: impl Into<$Type>) Into::<$Type>::into(value));
    };
    ($docs:tt $name:ident $key:expr, $Type:ty) => {
        $crate::keys::setter!(@method $docs $name $key, (value: $Type) value);
    };
}

/// Declares a public type that wraps a value.
macro_rules! builder {
    ($(#[$attribute:meta])* $Builder:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $Builder(pub(crate) $crate::keys::Value);

        impl From<$Builder> for $crate::keys::Value {
            fn from(builder: $Builder) -> Self {
                builder.0
            }
        }
    };
}

/// Declares a public enum whose variants are words in scenes.
macro_rules! keywords {
    ($(#[doc = $doc:literal])+ $Enum:ident, $what:literal { $($(#[doc = $note:literal])* $Variant:ident = $word:literal,)+ }) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $Enum {
            $($(#[doc = $note])* #[doc = concat!(" `", $word, "` in scenes.")] $Variant,)+
        }

        impl $Enum {
            pub(crate) const WORDS: &[&str] = &[$($word),+];
        }

        impl $crate::keys::Kind for $Enum {
            type Out = Self;

            fn read(value: &$crate::keys::Value, _: &$crate::keys::Reader<'_>) -> $crate::error::Result<Self> {
                Ok([$(Self::$Variant),+][$crate::keys::choice(value, $what, Self::WORDS)?])
            }

            fn schema() -> serde_json::Value {
                $crate::keys::keyword_schema(Self::WORDS, [])
            }
        }

        $crate::keys::resolves_to_itself!($Enum);

        impl From<$Enum> for $crate::keys::Value {
            fn from(keyword: $Enum) -> Self {
                $Enum::WORDS[keyword as usize].into()
            }
        }
    };
}

pub(crate) use {builder, field, field_type, keys, keywords, setter, setters};
