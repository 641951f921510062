//! What reading a value needs to know.

use super::files::FileVisitor;
use super::value::Value;
use crate::error::{Result, Under};
use crate::files::Access;
use crate::geometry::Size;
use crate::limits::Limits;
use crate::picture::{FontSource, Store};

#[derive(Clone, Copy)]
pub(crate) struct Reader<'a> {
    pub limits: &'a Limits,
    pub access: &'a Access,
    pub pictures: &'a Store,
    /// For the text in an SVG file.
    pub fonts: &'a dyn FontSource,
    /// Canvas pixels to a scene pixel.
    pub scale: f64,
    /// In canvas pixels, if the canvas is fixed.
    pub canvas: Option<Size>,
}

/// A type of value that a key can have. Every kind also reads itself from text, which is all that flags,
/// cells and declared defaults are.
pub(crate) trait Kind {
    type Out;
    /// CSS's words for leaving such a key out, such as "none".
    const UNSET: &[&str] = &[];

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self::Out>;

    fn schema() -> serde_json::Value;

    /// Shows `visit` each file that `value` names, even if the value is faulty. It reads no file. A kind that names
    /// files, or that holds keys which may, must override this.
    fn visit_files(_value: &mut Value, _visit: &mut FileVisitor<'_>) {}
}

impl Reader<'_> {
    pub fn optional<K: Kind>(&self, table: &Value, key: &str) -> Result<Option<K::Out>> {
        given::<K>(table, key).map(|value| K::read(value, self)).transpose().under(key)
    }

    pub fn or_default<K: Kind>(&self, table: &Value, key: &str, default: &str) -> Result<K::Out> {
        match given::<K>(table, key) {
            Some(value) => K::read(value, self),
            None => K::read(&default.into(), self),
        }
        .under(key)
    }
}

fn given<'a, K: Kind>(table: &'a Value, key: &str) -> Option<&'a Value> {
    table.get(key).filter(|value| !value.is_any_of(K::UNSET))
}
