//! Values as people type them on one line.

use super::value::Value;
use crate::error::{Error, Result, quoted};

/// The non-empty parts between separators that stand outside brackets and quotes.
pub(crate) fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let (mut depth, mut quote, mut previous) = (0usize, None, ' ');
    let separates = |c: char| {
        match (quote, c) {
            (Some(open), _) if c == open => quote = None,
            // An apostrophe inside a word opens nothing.
            (None, '"' | '\'') if !previous.is_alphanumeric() => quote = Some(c),
            (None, '(' | '[') => depth += 1,
            (None, ')' | ']') => depth = depth.saturating_sub(1),
            _ => {}
        }
        previous = c;
        depth == 0 && quote.is_none() && is_separator(c)
    };
    text.split(separates).map(str::trim).filter(|part| !part.is_empty()).collect()
}

pub(crate) fn words(text: &str) -> Vec<&str> {
    split_outside_brackets(text, char::is_whitespace)
}

/// `a=1 b.c="x y"` as a table, with the words that come before the first pair. A value runs on to the
/// next key, so that `offset=4 6` needs no quotes.
pub(crate) fn pairs(text: &str) -> Result<(Vec<&str>, Value)> {
    let (mut loose, mut found) = (Vec::new(), Vec::<(&str, String)>::new());
    let is_key = |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
    let mut words = words(text).into_iter().peekable();
    while let Some(word) = words.next() {
        let spaced = || words.next_if(|next| next.starts_with('=')).map(|next| (word, &next[1..]));
        match (word.split_once('=').or_else(spaced).filter(|(key, _)| is_key(key)), found.last_mut()) {
            (Some((key, value)), _) => found.push((key, value.to_owned())),
            (None, Some((_, value))) => value.extend([" ", word]),
            (None, None) => loose.push(word),
        }
    }
    let mut table = Value::table();
    for (key, value) in found {
        let value = value.trim().trim_end_matches(',');
        let bare = ['"', '\'']
            .iter()
            .find_map(|&quote| value.strip_prefix(quote)?.strip_suffix(quote))
            .unwrap_or(value);
        match key.split_once('.') {
            Some((outer, inner)) => table.set_within(outer, inner, bare),
            None if table.get(key).is_some() => {
                return Err(Error::invalid(format!("{} is given twice", quoted(key))));
            }
            None => table.set(key, bare),
        }
    }
    Ok((loose, table))
}
