//! The kinds of value that name fonts and styles, either of which may be a file.

use std::path::Path;

use serde_json::json;

use super::style_packs;
use crate::error::{Result, Under};
use crate::font::{FontName, font_file, listed_fonts};
use crate::keys::{Data, FileRole, FileVisitor, Kind, Reader, Value, Word, Words, visit_name, visit_names};

/// Tells Python and JavaScript that a path given to this key is the value itself, and not a picture paint.
fn takes_path(mut schema: serde_json::Value) -> serde_json::Value {
    schema["x-path"] = true.into();
    schema
}

/// Reads one name or file, or a list of them. Each stays a value, since a path depends on where it was written.
fn names_or_files(value: &Value) -> Result<Vec<Value>> {
    let items = value.items().unwrap_or(std::slice::from_ref(value));
    match items.iter().find(|item| item.text().is_none() && item.bytes().is_none()) {
        Some(other) => Err(other.expected("a name or a list of names")),
        None => Ok(items.to_vec()),
    }
}

/// Font files or folders to load.
pub(crate) struct FontFiles;

impl Kind for FontFiles {
    type Out = Vec<Value>;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Vec<Value>> {
        names_or_files(value)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        for item in value.one_or_many_mut() {
            visit_name(item, FileRole::Fonts, visit);
        }
    }

    fn schema() -> serde_json::Value {
        takes_path(Words::schema())
    }
}

/// Fonts in order of preference, each a family or a file. One text may hold several, with commas between them.
pub(crate) struct FontNames;

impl Kind for FontNames {
    type Out = Vec<Value>;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Vec<Value>> {
        names_or_files(value)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        for item in value.one_or_many_mut() {
            let text = item.text().unwrap_or_default().to_owned();
            if text.contains(',')
                && let Some(new_name) = visit(item, FileRole::FontOrList, &text)
            {
                item.data = Data::Text(new_name);
                continue;
            }
            let files: Vec<_> = listed_fonts(&text).filter_map(font_file).map(|(file, _)| file).collect();
            visit_names(item, FileRole::Fonts, &files, visit);
        }
    }

    fn schema() -> serde_json::Value {
        takes_path(Words::schema())
    }
}

impl From<&Value> for FontName {
    fn from(name: &Value) -> Self {
        Self {
            text: name.text().unwrap_or_default().into(),
            context: name.path_context(),
            file: name.bytes().cloned(),
            is_built_in: name.is_built_in,
        }
    }
}

/// A table from a font's name to the fonts that are drawn in its place.
pub(crate) struct FontAliases;

impl Kind for FontAliases {
    type Out = Vec<(String, Vec<FontName>)>;

    fn read(value: &Value, _: &Reader<'_>) -> Result<Self::Out> {
        if !value.is_table() {
            return Err(value.expected("a table such as { ArialMT = \"Liberation Sans\" }"));
        }
        let mut aliases = Vec::new();
        for (name, given) in value.entries() {
            let fonts = names_or_files(given).under(name.as_str())?;
            if fonts.is_empty() {
                return Err(given.expected("at least one font").under(name.as_str()));
            }
            aliases.push((name.clone(), fonts.iter().map(FontName::from).collect()));
        }
        Ok(aliases)
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        let Data::Table(aliases) = &mut value.data else { return };
        for (_, fonts) in aliases {
            FontNames::visit_files(fonts, visit);
        }
    }

    fn schema() -> serde_json::Value {
        let mut fonts = FontNames::schema();
        fonts["minItems"] = 1.into();
        json!({ "type": "object", "additionalProperties": fonts })
    }
}

/// A built-in style's name, a style file, or a style in a pack. Styles are applied before a layer is read, so
/// reading only checks the value's type.
pub(crate) struct StyleName;

impl Kind for StyleName {
    type Out = ();

    fn read(value: &Value, reader: &Reader<'_>) -> Result<()> {
        if value.bytes().is_some() { Ok(()) } else { Word::read(value, reader).map(drop) }
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        let text = value.text().unwrap_or_default().trim().to_owned();
        if let Some((pack, _)) = style_packs::split(&text) {
            visit_names(value, FileRole::StylePack, &[pack], visit);
        } else if names_style_file(&text) {
            visit_name(value, FileRole::Style, visit);
        }
    }

    fn schema() -> serde_json::Value {
        takes_path(Word::schema())
    }
}

/// No built-in style's name has an extension or a folder.
pub(super) fn names_style_file(text: &str) -> bool {
    Path::new(text).extension().is_some() || text.contains(['/', '\\'])
}
