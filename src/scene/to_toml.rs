//! Writing a scene as TOML, laid out as a person would write it: a section for each layer, and a line for
//! each effect.

use super::contents::{CONTENTS, all_contents, is_document};
use super::write::MAX_PLAIN_INTEGER;
use crate::error::{Error, Result};
use crate::keys::{Data, Value, spelt_for_file};

pub(super) fn to_toml(scene: &Value) -> Result<String> {
    let mut toml = String::new();
    write_section(scene, "", 0, &mut toml)?;
    Ok(toml)
}

/// Writes the keys of the scene or of one layer, and then a section for each layer within it. `depth` counts
/// the lists of layers that the table is in, and `root` starts the names of their sections.
fn write_section(table: &Value, root: &str, depth: usize, toml: &mut String) -> Result<()> {
    let indent = |depth: usize| "  ".repeat(depth.saturating_sub(1));
    let margin = indent(depth);
    // In TOML a key belongs to the section above it, so the layers' sections must come after all other keys.
    let mut layers: &[Value] = &[];
    for (key, value) in table.entries() {
        let name = spelt(key);
        match &value.data {
            Data::List(items) if key == "layers" && is_list_of_tables(items) => layers = items,
            Data::List(items) if is_list_of_tables(items) => {
                *toml += &format!("{margin}{name} = [\n");
                for item in items {
                    *toml += &format!("{margin}  {},\n", inline(item)?);
                }
                *toml += &format!("{margin}]\n");
            }
            Data::Table(_) if key == CONTENTS && depth == 0 => {}
            Data::Table(spans) if key == "spans" && !spans.is_empty() => {
                for (span, keys) in spans {
                    *toml += &format!("{margin}{name}.{} = {}\n", spelt(span), inline(keys)?);
                }
            }
            _ => *toml += &format!("{margin}{name} = {}\n", inline(value)?),
        }
    }
    for layer in layers {
        *toml += &format!("\n{}[[{root}{}]]\n", indent(depth + 1), vec!["layers"; depth + 1].join("."));
        write_section(layer, root, depth + 1, toml)?;
    }
    if depth == 0 { write_contents(all_contents(table), root, toml) } else { Ok(()) }
}

/// Writes a line for each of the `contents` that is a picture, and then sections for each document.
fn write_contents(contents: &[(String, Value)], root: &str, toml: &mut String) -> Result<()> {
    if contents.iter().any(|(_, entry)| !is_document(entry)) {
        *toml += &format!("\n[{root}{CONTENTS}]\n");
    }
    for (name, entry) in contents.iter().filter(|(_, entry)| !is_document(entry)) {
        *toml += &format!("{} = {}\n", spelt(name), inline(entry)?);
    }
    for (name, document) in contents.iter().filter(|(_, entry)| is_document(entry)) {
        let section = format!("{root}{CONTENTS}.{}", spelt(name));
        *toml += &format!("\n[{section}]\n");
        write_section(document, &format!("{section}."), 0, toml)?;
    }
    Ok(())
}

fn is_list_of_tables(items: &[Value]) -> bool {
    !items.is_empty() && items.iter().all(Value::is_table)
}

/// Spells a value on one line.
fn inline(value: &Value) -> Result<String> {
    Ok(match &value.data {
        Data::Flag(flag) => flag.to_string(),
        Data::Number(number) if number.abs() < MAX_PLAIN_INTEGER => number.to_string(),
        Data::Number(number) => format!("{number:e}").to_lowercase(),
        Data::Text(text) => string(&spelt_for_file(text)),
        Data::Template(text) => string(text.written()),
        Data::List(items) => {
            format!("[{}]", items.iter().map(inline).collect::<Result<Vec<_>>>()?.join(", "))
        }
        Data::Table(entries) if entries.is_empty() => "{}".into(),
        Data::Table(entries) => {
            let pairs = entries.iter().map(|(key, value)| Ok(format!("{} = {}", spelt(key), inline(value)?)));
            format!("{{ {} }}", pairs.collect::<Result<Vec<_>>>()?.join(", "))
        }
        _ => return Err(Error::invalid("cannot write the scene: it holds a mask in memory")),
    })
}

/// Spells a key, with quotes only if it needs them.
fn spelt(key: &str) -> String {
    let is_bare = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { key.into() } else { string(key) }
}

/// Spells a string. JSON's spelling serves, except that TOML also needs the control character DEL escaped.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
