//! The names that a template asks of its rows.

use std::sync::Arc;

use icu_normalizer::ComposingNormalizerBorrowed;

use super::address::Directory;
use crate::error::Error;
use crate::keys::{GAP, Placeholder, ROW_NUMBER};

/// Chinese, Japanese and Korean characters start here. Their headings are broken and padded between any two of them.
const FIRST_EAST_ASIAN: char = '\u{2e80}';

/// These characters show nothing, and come with text that was pasted from the web.
const INVISIBLE: [char; 6] = ['\u{ad}', '\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{feff}'];

/// Returns whether two names mean the same column. It ignores letter case, outer spaces, and whether accents
/// are composed. Between words, a line break or any run of spaces counts as one space.
pub(crate) fn same_column(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        let mut others = b.split_whitespace();
        let matches_next = |word: &str| others.next().is_some_and(|other| word.eq_ignore_ascii_case(other));
        return a.split_whitespace().all(matches_next) && others.next().is_none();
    }
    folded(a) == folded(b)
}

fn folded(name: &str) -> String {
    let is_east_asian = |character| character >= FIRST_EAST_ASIAN;
    let mut spaced = String::new();
    for word in name.replace(INVISIBLE, "").split_whitespace() {
        if !spaced.is_empty() && !spaced.ends_with(is_east_asian) && !word.starts_with(is_east_asian) {
            spaced.push(' ');
        }
        spaced += word;
    }
    ComposingNormalizerBorrowed::new_nfc()
        .normalize_iter(spaced.chars().flat_map(char::to_lowercase))
        .collect()
}

/// Returns whether a name is the one that is wanted, in which a [`GAP`] stands for any text.
pub(super) fn fits(wanted: &str, name: &str) -> bool {
    if !wanted.contains(GAP) {
        return same_column(wanted, name);
    }
    let (wanted, name) = (folded(wanted), folded(name));
    let Some((start, end)) = wanted.split_once(GAP) else { return false };
    !name.is_empty() && name.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))
}

#[derive(Clone, Debug)]
struct Column {
    name: String,
    /// A heading with any of these names serves as well, as `author` does for `author.name`. They may have a [`GAP`].
    other_names: Vec<String>,
    /// The name holds a placeholder, so each row may mean another column by it.
    is_variable: bool,
    /// The rows may lack this column altogether.
    is_optional: bool,
    /// The name is a layer's, and stands in none of the scene's placeholders.
    is_layer: bool,
}

impl Column {
    fn new(name: &str, is_optional: bool) -> Self {
        Self {
            name: name.to_owned(),
            other_names: Vec::new(),
            is_variable: false,
            is_optional,
            is_layer: false,
        }
    }

    fn reads(&self, heading: &str) -> bool {
        same_column(&self.name, heading) || self.other_names.iter().any(|wanted| fits(wanted, heading))
    }
}

/// The names that a template asks for, each once, in the order of their first use.
#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    list: Vec<Column>,
    /// A heading may also be the address of one of these layers.
    directory: Arc<Directory>,
}

impl Columns {
    /// Records one use of a placeholder. A name stays optional only if every use of it is optional.
    pub fn add(&mut self, placeholder: &Placeholder, is_optional: bool) {
        if placeholder.name == ROW_NUMBER {
            return;
        }
        let column = self.add_name(&placeholder.shown_name(), is_optional);
        column.is_variable = placeholder.inner.is_some();
        for reading in &placeholder.readings {
            if !same_column(&reading.name, &column.name) && !column.other_names.contains(&reading.name) {
                column.other_names.push(reading.name.clone());
            }
        }
    }

    /// Adds the names that another template asks for.
    pub fn merge(&mut self, other: Self) {
        self.directory = other.directory;
        for column in other.list {
            let Some(index) = self.position(&column.name) else {
                self.list.push(column);
                continue;
            };
            let known = &mut self.list[index];
            known.is_optional &= column.is_optional;
            for name in column.other_names {
                if !known.other_names.contains(&name) {
                    known.other_names.push(name);
                }
            }
        }
    }

    fn add_name(&mut self, name: &str, is_optional: bool) -> &mut Column {
        let index = self.position(name).unwrap_or_else(|| {
            self.list.push(Column::new(name, true));
            self.list.len() - 1
        });
        self.list[index].is_optional &= is_optional;
        &mut self.list[index]
    }

    /// Returns the columns that a table with this header must keep. Each name gives way to the headings that it may
    /// read, and stays only if there are none.
    pub fn among(&self, header: &[&str]) -> Self {
        let mut kept = Self { list: Vec::new(), directory: self.directory.clone() };
        for column in &self.list {
            let mut names: Vec<_> = header.iter().copied().filter(|heading| column.reads(heading)).collect();
            if names.is_empty() || column.other_names.is_empty() {
                names = vec![&column.name];
            }
            for name in names {
                kept.add_name(name, column.is_optional).is_layer |= column.is_layer;
            }
        }
        for heading in header.iter().filter(|heading| self.is_address(heading)) {
            kept.add_name(heading, true);
        }
        kept
    }

    /// Returns the same columns, with each one optional unless `stays_required` accepts its name.
    #[cfg(feature = "posts")]
    pub fn requiring_only(&self, stays_required: impl Fn(&str) -> bool) -> Self {
        let mut columns = self.clone();
        columns.list.iter_mut().for_each(|column| column.is_optional |= !stays_required(&column.name));
        columns
    }

    /// Returns whether [`among`](Self::among) can change anything.
    pub fn depends_on_header(&self) -> bool {
        self.directory.has_names() || self.list.iter().any(|column| !column.other_names.is_empty())
    }

    /// Returns whether any name may read a column with this heading.
    pub fn reads(&self, heading: &str) -> bool {
        self.list.iter().any(|column| column.reads(heading)) || self.is_address(heading)
    }

    /// Returns whether a heading names a layer, or one of a layer's keys.
    pub fn is_address(&self, heading: &str) -> bool {
        self.directory.find(heading).is_some()
    }

    /// Returns the error of a heading that names a layer, and then a key that the layer cannot take.
    pub fn unknown_key(&self, heading: &str) -> Option<Error> {
        self.directory.unknown_key(heading)
    }

    /// Returns whether the scene has placeholders. Without them, only an address can make one row differ from another.
    pub fn has_placeholders(&self) -> bool {
        self.directory.has_placeholders()
    }

    /// Returns whether one of the [`names`](Self::names) may read a column with this heading.
    pub fn reads_for(&self, name: &str, heading: &str) -> bool {
        self.position(name).is_some_and(|index| self.list[index].reads(heading))
    }

    /// Returns the names that hold no placeholder.
    pub fn fixed_names(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|column| !column.is_variable).map(|column| column.name.as_str())
    }

    /// Records the names and the other addresses of the layers, which the rows need not have.
    pub(super) fn add_layers(&mut self, directory: &Arc<Directory>) {
        self.directory = directory.clone();
        for name in directory.names() {
            self.add_name(name, true).is_layer = true;
        }
    }

    /// Returns the names that belong to layers.
    pub fn layers(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|column| column.is_layer).map(|column| column.name.as_str())
    }

    /// Returns a name's index among [`names`](Self::names).
    pub fn position(&self, name: &str) -> Option<usize> {
        self.names().position(|known| same_column(known, name))
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.list.iter().map(|column| column.name.as_str())
    }

    /// Returns the names without which no row can be drawn.
    pub fn required(&self) -> impl Iterator<Item = &str> {
        self.list.iter().filter(|column| !column.is_optional).map(|column| column.name.as_str())
    }

    /// Returns whether a row with these cells is the header. The header holds every required name, and at least one
    /// name if the template asks for any.
    pub fn is_header(&self, cells: &[&str]) -> bool {
        let is_held = |column: &Column| cells.iter().any(|cell| column.reads(cell));
        self.list.iter().all(|column| column.is_optional || is_held(column))
            && (self.list.is_empty() || cells.iter().any(|cell| self.reads(cell)))
    }
}
