//! Reads CSS's list of functions, such as `contrast(1.2) blur(4px)`, into one table of keys for each.

use super::TYPES;
use super::declare::FilterType;
use crate::css::{function, split_outside_brackets};
use crate::error::{Error, Result, quoted};
use crate::keys::{Data, FileVisitor, Value, choice, pairs, same_word, visit_keys};

/// Brackets may nest this deep. A filter's paint may have filters, so this bounds the recursion.
const MAX_DEPTH: usize = 8;

/// Finds the type that a value names.
pub(super) fn type_named(name: &Value) -> Result<&'static FilterType> {
    if name.text().is_some_and(|name| same_word(name, "drop-shadow")) {
        return Err(Error::invalid(
            "drop-shadow is an effect here. Give the layer a drop_shadow, with twice the blur that CSS's filter has",
        ));
    }
    let names: Vec<_> = TYPES.iter().map(|kind| kind.name).collect();
    choice(name, "filter", &names).map(|index| &TYPES[index])
}

/// Cuts a text into its functions. The text may be a whole declaration, and `none` has no function.
pub(super) fn functions(text: &str) -> Result<Vec<&str>> {
    let text = text.trim().trim_end_matches(';').trim_end_matches("!important").trim();
    let text = ["filter:", "-webkit-filter:"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let mut found = Vec::new();
    let mut start = 0;
    let mut depth = 0;
    for (index, c) in text.char_indices() {
        match c {
            '(' if depth == MAX_DEPTH => {
                return Err(Error::invalid(format!("a filter's brackets nest at most {MAX_DEPTH} deep")));
            }
            '(' => depth += 1,
            ')' if depth > 0 => {
                depth -= 1;
                if depth == 0 {
                    found.push(text[start..=index].trim_start_matches(is_separator));
                    start = index + 1;
                }
            }
            _ => {}
        }
    }
    let rest = text[start..].trim_matches(is_separator);
    if rest.is_empty() || (found.is_empty() && same_word(rest, "none")) {
        return Ok(found);
    }
    let cause = if depth > 0 { "its brackets do not close" } else { "it has no brackets" };
    Err(Error::invalid(format!(
        "cannot read the filter {}: {cause}. Write it as in CSS: contrast(1.2) blur(4px)",
        quoted(rest)
    )))
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

/// Makes the table for one function, which was written at `place`. Each argument gives the next key, and the last one
/// takes all that remain. Keys may follow by name, as in `levels(0.1 0.9 channel=red)`.
pub(super) fn table_of(call: &str, place: &Value) -> Result<Value> {
    let text = |text: &str| place.holding(Data::Text(text.into()));
    let (name, inside) = function(call).unwrap_or((call, ""));
    let kind = type_named(&text(name))?;
    let keys = &kind.keys[..kind.argument_count.min(kind.keys.len())];
    let (arguments, named) = pairs(inside)?;
    let arguments = arguments.join(" ");
    let mut rest = arguments.as_str();
    let mut table = place.holding(Data::Table(Vec::new())).with("type", text(name));
    for (index, key) in keys.iter().enumerate() {
        rest = rest.trim_matches(is_separator);
        let Some(&first) = split_outside_brackets(rest, is_separator).first() else { break };
        let argument = if index + 1 == keys.len() { rest } else { first };
        table.set(key.name, text(argument));
        rest = &rest[argument.len()..];
    }
    for (key, value) in named.entries() {
        if table.get(key).is_some() {
            return Err(Error::invalid(format!("{} is given twice", quoted(key))));
        }
        table.set(key, place.holding(value.data.clone()));
    }
    Ok(table)
}

/// Visits the files that one filter's table names.
pub(super) fn visit_table(table: &mut Value, visit: &mut FileVisitor<'_>) {
    let sets: Vec<_> = TYPES.iter().map(|kind| kind.keys).collect();
    visit_keys(table, &sets, visit);
}

/// Returns the paths of the pictures that a text of filters names, as they are written.
pub(crate) fn pictures_in(value: &Value) -> Vec<String> {
    let mut names = Vec::new();
    let calls = functions(value.text().unwrap_or_default()).unwrap_or_default();
    for mut table in calls.into_iter().flat_map(|call| table_of(call, value)) {
        visit_table(&mut table, &mut |_, _, name| {
            names.push(name.to_owned());
            None
        });
    }
    names
}
