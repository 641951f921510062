//! The names that a template asks of its rows.

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::keys::ROW_NUMBER;

/// Returns whether two names mean the same column. It ignores letter case, outer spaces, and whether accents
/// are composed.
pub(crate) fn same_column(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.trim().eq_ignore_ascii_case(b.trim());
    }
    folded(a) == folded(b)
}

fn folded(name: &str) -> String {
    let lower_case = name.trim().chars().flat_map(char::to_lowercase);
    ComposingNormalizerBorrowed::new_nfc().normalize_iter(lower_case).collect()
}

#[derive(Clone, Debug)]
struct Column {
    name: String,
    /// The rows may lack this column altogether.
    is_optional: bool,
    /// The name is a layer's, and stands in no placeholder.
    is_layer: bool,
}

/// The names that a template asks for, each once, in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns(Vec<Column>);

impl Columns {
    /// Records one use of a placeholder. A name stays optional only if every use of it is optional.
    pub fn add(&mut self, name: &str, is_optional: bool) {
        match self.position(name) {
            Some(known) => self.0[known].is_optional &= is_optional,
            None if name == ROW_NUMBER => {}
            None => self.0.push(Column { name: name.to_owned(), is_optional, is_layer: false }),
        }
    }

    /// Records a layer's name, which the rows need not have.
    pub fn add_layer(&mut self, name: &str) {
        if self.position(name).is_none() {
            self.0.push(Column { name: name.to_owned(), is_optional: true, is_layer: true });
        }
    }

    /// Returns the names that belong to layers.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|column| column.is_layer).map(|column| column.name.as_str())
    }

    /// Returns a name's index among [`names`](Self::names).
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| same_column(known, name))
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|column| column.name.as_str())
    }

    /// Returns the names without which no row can be drawn.
    pub fn required(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|column| !column.is_optional).map(|column| column.name.as_str())
    }

    /// Returns whether a row is the header, given a test of whether it `has` a name. The header holds every
    /// required name, and at least one name if the template asks for any.
    pub fn is_header(&self, has: impl Fn(&str) -> bool) -> bool {
        self.required().all(&has) && (self.0.is_empty() || self.names().any(&has))
    }
}
