//! Telling the quotes and spaces that wrap a cell from those that belong to its text.

use std::collections::BTreeSet;

/// What is inside a well-formed quoted cell at the start of `text`, and what follows it.
fn quoted_cell(text: &str, ends: impl Fn(char) -> bool) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('"')?;
    let mut rest = inside;
    loop {
        rest = &rest[rest.find('"')? + 1..];
        match rest.strip_prefix('"') {
            Some(after_escape) => rest = after_escape,
            None => break,
        }
    }
    let (inside, rest) = (&inside[..inside.len() - rest.len() - 1], rest.trim_start_matches(' '));
    rest.chars().next().is_none_or(ends).then_some((inside, rest))
}

/// The first cell without the spaces round it, whether it was in quotes, and what follows it.
fn first_cell(text: &str, ends: impl Fn(char) -> bool + Copy) -> (&str, bool, &str) {
    let text = text.trim_start_matches(' ');
    if let Some((inside, rest)) = quoted_cell(text, ends) {
        return (inside, true, rest);
    }
    let (cell, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    (cell.trim_end_matches(' '), false, rest)
}

fn ends_line(c: char) -> bool {
    c == '\r' || c == '\n'
}

/// Typed rows as a spreadsheet would save them: no spaces round cells, and quotes in a cell's text escaped.
/// With them come the places of quotes that never close, which would otherwise swallow the rows after them.
pub(super) fn tidied(mut text: &str, separator: char) -> (String, BTreeSet<usize>) {
    let (mut tidy, mut unclosed) = (String::with_capacity(text.len()), BTreeSet::new());
    while !text.is_empty() {
        let (cell, quoted, rest) = first_cell(text, |c| c == separator || ends_line(c));
        if quoted {
            tidy.extend(["\"", cell, "\""]);
        } else if let Some(inside) = cell.strip_prefix('"') {
            unclosed.extend((!inside.contains('"')).then_some(tidy.len()));
            tidy.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        } else {
            tidy.push_str(cell);
        }
        let mut rest = rest.chars();
        tidy.extend(rest.next());
        text = rest.as_str();
    }
    (tidy, unclosed)
}

/// With one column a line is a cell, commas and all. Quotes are taken off only where a spreadsheet put them.
/// `body` starts with the header's line break.
pub(super) fn single_cells(body: &str) -> Vec<String> {
    let after_break =
        |text| str::strip_prefix(text, "\r\n").or_else(|| text.strip_prefix(ends_line)).unwrap_or(text);
    let (mut cells, mut text) = (Vec::new(), after_break(body));
    while !text.is_empty() {
        let (cell, quoted, rest) = first_cell(text, ends_line);
        cells.push(if quoted { cell.replace("\"\"", "\"") } else { cell.to_owned() });
        text = after_break(rest);
    }
    cells
}
