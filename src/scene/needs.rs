//! Listing the names that a template asks for, of a person or of the rows.

use super::columns::{Columns, fits, same_column};
use super::contents::all_contents;
use super::fill::{Filler, Item, Purpose, Usage, names_item, visit_placeholders};
use super::layer::LayerType;
use super::lookup::Cell;
use super::spelling::as_text;
use super::template::Template;
use crate::error::{Error, Result, quoted};
use crate::keys::{Placeholder, ROW_NUMBER, TemplateText, Value, same_word};

impl Template {
    /// Returns the names that still need a value, in the order of their first use. A name with a default
    /// needs none. A name keeps its path and loses its format: `{{book.price:0.00}}` asks for `book.price`.
    pub fn names(&self) -> Result<Vec<String>> {
        let columns = self.placeholder_columns(&[])?;
        let has_default =
            |name: &str| self.defaults().iter().any(|(known, _)| columns.reads_for(name, known));
        Ok(columns.fixed_names().filter(|name| !has_default(name)).map(str::to_owned).collect())
    }

    /// Returns every name that the template knows, with or without a value, in the order of their first use.
    pub fn placeholders(&self) -> Vec<String> {
        self.known_columns().fixed_names().map(str::to_owned).collect()
    }

    /// Returns whether a value of this name could change the picture. Unlike [`placeholders`](Self::placeholders),
    /// this knows that `{{author.name}}` uses `author`, and that `{{title_{{lang}}}}` may use `title_de`.
    pub fn uses(&self, name: &str) -> bool {
        name == ROW_NUMBER || self.known_columns().reads(name)
    }

    /// Returns whether a value of this name would be the words of a text layer. It serves the command, and is no part of
    /// the API.
    #[doc(hidden)]
    pub fn takes_words(&self, name: &str) -> bool {
        self.directory.find(name).is_some_and(|target| {
            target.key.is_none_or(|key| same_word(key, "text"))
                && target.layers.iter().any(|entry| entry.is(LayerType::Text))
        })
    }

    fn known_columns(&self) -> Columns {
        let mut columns = Columns::default();
        visit_placeholders(&self.scene, false, &mut |placeholder, is_item| {
            if !is_item {
                columns.add(placeholder, true);
            }
        });
        columns.add_layers(&self.directory);
        columns
    }

    /// Returns what the scene, and the pattern of its files' names, ask of the rows.
    pub(crate) fn columns(&self, pattern: Option<&str>) -> Result<Columns> {
        let pattern = TemplateText::parse(pattern.unwrap_or_default());
        pattern.parts()?;
        let in_pattern: Vec<_> = pattern.placeholders().collect();
        self.refuse_unknown_layers(&in_pattern)?;
        let mut columns = self.placeholder_columns(&in_pattern)?;
        columns.add_layers(&self.directory);
        Ok(columns)
    }

    /// Refuses a value that nothing uses, if the scene has named layers. A layer needs no value, so nothing
    /// else would show that its name is misspelt.
    pub(super) fn refuse_unknown_layers(&self, in_pattern: &[&Placeholder]) -> Result<()> {
        if self.directory.names().next().is_none() {
            return Ok(());
        }
        let mut known = self.known_columns();
        for placeholder in
            in_pattern.iter().flat_map(|outer| outer.inner.as_deref().into_iter().chain([*outer]))
        {
            known.add(placeholder, true);
        }
        match self.values.iter().find(|(name, _)| name != ROW_NUMBER && !known.reads(name)) {
            Some((name, _)) => {
                let known: Vec<_> = known.names().collect();
                let error = match self.directory.unknown_key(name) {
                    Some(error) => error.prefixed(&format!("{}: ", quoted(name))),
                    None => Error::unknown("layer", name, &known).adding(&self.unopened_contents()),
                };
                Err(error.at(self.scene.file.as_deref(), None))
            }
            None => Ok(()),
        }
    }

    /// Words why an embedded document could not be opened, if one could not, since a missing layer may lie in it.
    fn unopened_contents(&self) -> String {
        let cause = all_contents(&self.scene).iter().find_map(|(_, entry)| entry.get("unreadable")?.text());
        cause.map_or(String::new(), |cause| format!(". A smart object's contents cannot be opened: {cause}"))
    }

    /// Lists the placeholders that have no value yet. It fills a copy of the scene with the values that are
    /// set, so that it passes over the layers that those values leave out.
    fn placeholder_columns(&self, in_pattern: &[&Placeholder]) -> Result<Columns> {
        let mut columns = Columns::default();
        let mut note =
            |placeholder: &Placeholder, usage: Usage<'_>| Ok(self.note(placeholder, usage, &mut columns));
        let filled = Filler::new(Purpose::Listing, &mut note).fill_scene(&mut self.scene.clone());
        filled.map_err(|error| self.scene.locate(error))?;
        for placeholder in in_pattern {
            self.note(placeholder, Usage::default(), &mut columns);
        }
        Ok(columns)
    }

    /// Adds the columns that one placeholder may read, and returns its value if no row can change that.
    fn note(&self, placeholder: &Placeholder, usage: Usage<'_>, columns: &mut Columns) -> Option<Value> {
        let inner_value = placeholder.inner.as_ref().and_then(|inner| self.note(inner, usage, columns));
        if let Some(text) = inner_value.and_then(|value| as_text(&value).ok()) {
            return self.note(&placeholder.with_inner(&text), usage, columns);
        }
        let is_item = !matches!(usage.item, Item::Column) && names_item(placeholder);
        let is_open = placeholder.inner.is_some() || (is_item && matches!(usage.item, Item::Unknown));
        if !is_open && let Some(constant) = self.constant_value(placeholder, usage) {
            return Some(constant);
        }

        let may_read =
            |(name, _): &&(String, Value)| placeholder.readings.iter().any(|way| fits(&way.name, name));
        let defaults: Vec<_> = self.defaults().iter().filter(may_read).collect();
        if !is_item && !self.is_set(placeholder) {
            let has_other_source = !defaults.is_empty() || self.values.iter().any(|value| may_read(&value));
            columns.add(placeholder, usage.may_be_left_out || has_other_source);
        }
        for (_, default) in defaults {
            visit_placeholders(default, !matches!(usage.item, Item::Column), &mut |used, is_item| {
                if !is_item && !self.is_set(used) {
                    columns.add(used, true);
                }
            });
        }
        None
    }

    fn is_set(&self, placeholder: &Placeholder) -> bool {
        let mut readings = placeholder.readings.iter().filter(|reading| !reading.has_bad_format());
        readings.any(|reading| self.values.iter().any(|(name, _)| same_column(name, &reading.name)))
    }

    /// Returns a placeholder's value if it is the same in every row, which it is if finding it reads no cell.
    fn constant_value(&self, placeholder: &Placeholder, usage: Usage<'_>) -> Option<Value> {
        let reads_row = std::cell::Cell::new(false);
        let no_row = |_: &str| {
            reads_row.set(true);
            Cell::Absent
        };
        self.look_up(placeholder, usage, &no_row).ok().filter(|_| !reads_row.get())
    }
}
