//! The names that a template asks of its rows.

use super::placeholder::{ROW_NUMBER, same_column};

#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub name: String,
    /// Whether the rows may lack it altogether.
    pub is_optional: bool,
    pub is_layer: bool,
}

/// In order of first use, once each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns(Vec<Column>);

impl Columns {
    /// A name is optional only if every use of it is.
    pub fn add(&mut self, name: &str, is_optional: bool) {
        match self.position(name) {
            Some(known) => self.0[known].is_optional &= is_optional,
            None if name == ROW_NUMBER => {}
            None => self.0.push(Column { name: name.to_owned(), is_optional, is_layer: false }),
        }
    }

    pub fn add_layer(&mut self, name: &str) {
        if self.position(name).is_none() {
            self.0.push(Column { name: name.to_owned(), is_optional: true, is_layer: true });
        }
    }

    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|column| column.is_layer).map(|column| column.name.as_str())
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| same_column(known, name))
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.iter().map(|column| column.name.as_str())
    }

    pub fn required(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|column| !column.is_optional).map(|column| column.name.as_str())
    }

    /// Whether a row that `has` these cells is the header: it holds every required name, and at least one.
    pub fn is_header(&self, has: impl Fn(&str) -> bool) -> bool {
        self.required().all(&has) && (self.0.is_empty() || self.names().any(&has))
    }
}
