//! Making a scene's paths hold without the file that they were written in.

use super::shorthand::expand;
use crate::keys::{Data, Value, same_word};
use crate::paint::pictures_named;
use crate::platform;

/// Each path that was written in a file becomes absolute. Others are relative to the working folder, and stay so.
pub(super) fn with_absolute_paths(scene: &Value) -> Value {
    let mut scene = scene.clone();
    rewrite("", &mut scene);
    scene
}

fn rewrite(key: &str, value: &mut Value) {
    let is = |name| same_word(key, name);
    let is_table = value.is_table();
    if is("layers") && is_table {
        // An effect on one line has no way to quote a folder with a space. Drawing tells of any mistake.
        let mut spelt_out = value.clone();
        if names_a_picture(value) && expand(&mut spelt_out).is_ok() {
            *value = spelt_out;
        }
    }
    match &mut value.data {
        _ if ["text", "name", "when", "unsupported"].into_iter().any(is) && !is_table => {}
        Data::Table(_) if is("defaults") => {}
        Data::Table(entries) if is("font_aliases") => {
            entries.iter_mut().for_each(|(_, font)| rewrite("font", font))
        }
        Data::Table(entries) => entries.iter_mut().for_each(|(key, inner)| rewrite(key, inner)),
        Data::List(items) => items.iter_mut().for_each(|item| rewrite(key, item)),
        Data::Text(text) if value.file.is_some() && !text.trim().is_empty() => {
            let text = text.trim().to_owned();
            if is("image") || is("fonts") || (is("style") && text.contains(['.', '/', '\\'])) {
                value.data = Data::Text(absolute(value, &text));
            } else if is("font") {
                value.data = fonts(value, &text).unwrap_or_else(|| value.data.clone());
            } else if let Some(paint) = paint(value, &text) {
                value.data = Data::Text(paint);
            }
        }
        _ => {}
    }
}

/// Whether any of a layer's own texts may name one.
fn names_a_picture(value: &Value) -> bool {
    match &value.data {
        Data::Table(entries) => {
            entries.iter().any(|(key, inner)| !same_word(key, "layers") && names_a_picture(inner))
        }
        Data::List(items) => items.iter().any(names_a_picture),
        Data::Text(text) => {
            let mut words = text.split([' ', '=']).skip(1);
            value.file.is_some() && words.any(|word| !pictures_named(&word.into()).is_empty())
        }
        _ => false,
    }
}

fn absolute(place: &Value, path: &str) -> String {
    let path = place.resolve(path);
    std::path::absolute(&path).unwrap_or(path).to_string_lossy().into()
}

/// `None` if none of the names is a file.
fn fonts(place: &Value, text: &str) -> Option<Data> {
    let is_file = |name: &str| {
        let file = name.rsplit_once('#').map_or(name, |(file, _)| file);
        file.contains(['/', '\\']) || (file.contains('.') && platform::is_file(&place.resolve(file)))
    };
    let is_list = text.contains(',') && !platform::is_file(&place.resolve(text));
    let names = text.split(|c| is_list && c == ',').map(|name| name.trim().trim_matches(['"', '\'']));
    let spelt = |name| if is_file(name) { absolute(place, name) } else { name.into() };
    names.clone().any(is_file).then(|| Data::Text(names.map(spelt).collect::<Vec<_>>().join(", ")))
}

/// `None` if it names no picture.
fn paint(place: &Value, mut rest: &str) -> Option<String> {
    let mut written = String::new();
    for name in pictures_named(place) {
        let (before, after) = rest.split_once(&name)?;
        let quote = if before.trim_end().ends_with('(') { "\"" } else { "" };
        written.extend([before, quote, &absolute(place, &name), quote]);
        rest = after;
    }
    (!written.is_empty()).then(|| written + rest)
}
