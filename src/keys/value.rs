//! A tree of values, each of which remembers where it was written.

use std::path::Path;
use std::sync::Arc;

use super::number::is_ambiguous;
use super::placeholders::TemplateText;
use crate::error::{Error, Result, Step, quoted};
use crate::files::{File, FileName, PathContext};
use crate::mask::Mask;
use crate::picture::Picture;

/// One node of a scene, as it was written and before its key's kind has checked it.
#[derive(Clone, Debug)]
pub(crate) struct Value {
    pub data: Data,
    /// The scene or style file that the value was written in. Paths in the value start from that file's folder.
    pub file: Option<Arc<Path>>,
    /// The line that the value was written on, from 1.
    pub line: Option<usize>,
    /// The text that stood here before its placeholders were filled, which errors quote.
    pub template: Option<Arc<str>>,
    /// This is set if any of the text came from a cell or from a caller's values, which limits the files that
    /// the text may name. It holds the scene's own part of the text, with one NUL in place of each such value:
    /// `"photos/{{id}}.jpg"` gives `"photos/\0.jpg"`.
    pub untrusted: Option<Arc<str>>,
    /// This is set if a built-in style gave the value, so that the user did not ask for it.
    pub is_built_in: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Data {
    Flag(bool),
    Number(f64),
    /// Literal text, in which braces mean nothing.
    Text(String),
    /// Text with placeholders that are yet to be filled. A filled scene has it only where nothing reads it: in
    /// its `defaults`, and in the layers that are left out.
    Template(Arc<TemplateText>),
    List(Vec<Value>),
    /// The entries keep their order, and their keys keep the spelling that they were written in.
    Table(Vec<(String, Value)>),
    Picture(Picture),
    Mask(Mask),
    /// The bytes of a picture, a font or a style, in place of that file's name.
    File(File),
    /// A program's value that no key can take, such as a function. The text says what it is.
    Unusable(String),
}

/// Two values are equal if their data is, wherever they were written.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.data == other.data
    }
}

/// Compares two keys or keywords. It ignores letter case, and which of `-`, `_` and space joins the parts.
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    let plain = |byte: u8| if matches!(byte, b'-' | b' ') { b'_' } else { byte.to_ascii_lowercase() };
    a.len() == b.len() && a.bytes().zip(b.bytes()).all(|(a, b)| plain(a) == plain(b))
}

impl Value {
    pub fn table() -> Self {
        Data::Table(Vec::new()).into()
    }

    pub fn list<T: Into<Self>>(items: impl IntoIterator<Item = T>) -> Self {
        Data::List(items.into_iter().map(Into::into).collect()).into()
    }

    /// Makes a value of other data that has the same file, line and trust.
    pub fn holding(&self, data: Data) -> Self {
        Self {
            data,
            file: self.file.clone(),
            line: self.line,
            template: None,
            untrusted: self.untrusted.clone(),
            is_built_in: self.is_built_in,
        }
    }

    /// Copies the value, with "none" in place of all pixels and bytes, so that the copy keeps none of them alive.
    pub fn without_pixels(&self) -> Self {
        self.holding(match &self.data {
            Data::Picture(_) | Data::Mask(_) | Data::File(_) => Data::Text("none".into()),
            Data::List(items) => Data::List(items.iter().map(Self::without_pixels).collect()),
            Data::Table(entries) => Data::Table(
                entries.iter().map(|(key, value)| (key.clone(), value.without_pixels())).collect(),
            ),
            other => other.clone(),
        })
    }

    /// Gives a table's entries. Any other value has none.
    pub fn entries(&self) -> &[(String, Self)] {
        if let Data::Table(entries) = &self.data { entries } else { &[] }
    }

    pub fn is_table(&self) -> bool {
        matches!(self.data, Data::Table(_))
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries().iter().find(|(name, _)| same_word(name, key)).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Self> {
        let Data::Table(entries) = &mut self.data else { return None };
        entries.iter_mut().find(|(name, _)| same_word(name, key)).map(|(_, value)| value)
    }

    /// Sets a key, in place of any value that it has. A value that is no table becomes one.
    pub fn set(&mut self, key: &str, value: impl Into<Self>) {
        let value = value.into();
        if let Some(old) = self.get_mut(key) {
            *old = value;
        } else if let Data::Table(entries) = &mut self.data {
            entries.push((key.to_owned(), value));
        } else {
            self.data = Data::Table(vec![(key.to_owned(), value)]);
        }
    }

    pub fn remove(&mut self, key: &str) {
        if let Data::Table(entries) = &mut self.data {
            entries.retain(|(name, _)| !same_word(name, key));
        }
    }

    pub fn with(mut self, key: &str, value: impl Into<Self>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets `name` in the table under `key`.
    pub fn set_within(&mut self, key: &str, name: &str, value: impl Into<Self>) {
        match self.get_mut(key) {
            Some(table) => table.set(name, value),
            None => self.set(key, Self::table().with(name, value)),
        }
    }

    /// Appends to the list under `key`.
    pub fn push(&mut self, key: &str, item: Self) {
        match self.get_mut(key).map(|list| &mut list.data) {
            Some(Data::List(items)) => items.push(item),
            _ => self.set(key, Self::list([item])),
        }
    }

    pub fn items(&self) -> Result<&[Self]> {
        if let Data::List(items) = &self.data { Ok(items) } else { Err(self.expected("a list")) }
    }

    /// Gives a list's items, or else the value itself as the only item.
    pub fn one_or_many_mut(&mut self) -> &mut [Self] {
        match self {
            Self { data: Data::List(items), .. } => items,
            only => std::slice::from_mut(only),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Text(text) = &self.data { Some(text) } else { None }
    }

    /// Gives the file that this value holds in place of a file's name, if it holds one.
    pub fn bytes(&self) -> Option<&File> {
        if let Data::File(file) = &self.data { Some(file) } else { None }
    }

    /// Says whether the value is text that spells one of these keywords.
    pub fn is_any_of(&self, words: &[&str]) -> bool {
        self.text().is_some_and(|text| words.iter().any(|word| same_word(word, text.trim())))
    }

    /// Says where the file names in this value start from, and how far they are trusted.
    pub fn path_context(&self) -> PathContext {
        PathContext::in_scene(self.file.as_deref(), self.untrusted.clone())
    }

    /// Resolves a file's name that stands in this value's text.
    pub fn file_name(&self, written: &str) -> FileName {
        self.path_context().name(written)
    }

    /// Makes the error for a value that is not `what` its key takes.
    pub fn expected(&self, what: &str) -> Error {
        let found = match &self.data {
            Data::Flag(flag) => flag.to_string(),
            Data::Number(number) => format!("{number:?}").trim_end_matches(".0").to_owned(),
            Data::Text(text) if is_ambiguous(text) => {
                format!("{}, whose comma is ambiguous: leave it out, or write a decimal point", quoted(text))
            }
            Data::Text(text) => quoted(text),
            Data::Template(text) => quoted(text.written()),
            Data::List(items) => format!("a list of {}", items.len()),
            Data::Table(_) => "a table".into(),
            Data::Picture(_) => "a picture".into(),
            Data::Mask(_) => "a mask".into(),
            Data::File(_) => "a file's bytes".into(),
            Data::Unusable(what) => what.clone(),
        };
        Error::invalid(format!("expected {what}, found {found}"))
    }

    /// Gives an error the file and line of the value that its key path leads to.
    pub fn locate(&self, error: Error) -> Error {
        let mut place = self;
        for step in error.steps() {
            let inner = match step {
                Step::Key(key) => place.get(key),
                Step::Index(index) => place.items().ok().and_then(|items| items.get(*index)),
            };
            match inner {
                // A built-in style has no lines to point at.
                Some(inner) if inner.line.is_some() || place.line.is_none() => place = inner,
                _ => break,
            }
        }
        place.naming_placeholders(error).at(place.file.as_deref(), place.line)
    }

    /// Adds to an error the placeholders that the value came from, since the mistake may lie in a cell.
    fn naming_placeholders(&self, error: Error) -> Error {
        let Some(template) = &self.template else { return error };
        let mut origin = format!(". The value comes from {}", quoted(template));
        if self.text().is_some_and(|text| text.trim().is_empty()) {
            origin += ", which is empty: give it one in \"defaults\", or give the layer a \"when\"";
        }
        if error.message().ends_with(&origin) { error } else { error.adding(&origin) }
    }
}

impl From<Data> for Value {
    fn from(data: Data) -> Self {
        Self { data, file: None, line: None, template: None, untrusted: None, is_built_in: false }
    }
}

macro_rules! into_value {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Value {
            fn from(value: $from) -> Self {
                Data::$variant(value.into()).into()
            }
        }
    )*};
}

into_value!(bool => Flag, f64 => Number, u32 => Number, &str => Text, String => Text, Picture => Picture, Mask => Mask);

impl From<&Path> for Value {
    fn from(path: &Path) -> Self {
        path.to_string_lossy().into_owned().into()
    }
}
