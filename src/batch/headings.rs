//! Finding a heading that was meant for a name which the rows may lack.
//!
//! A required name that no heading has is an error. An optional one is not, so a slip in its heading would give every
//! row the default without a word. The test is far stricter than that for an error's suggestion, because a warning can
//! fail a row that is right.

use crate::error::quoted;
use crate::scene::Columns;

/// Words of fewer letters than this are too often one letter from another word.
const MIN_LETTERS_FOR_ONE_SLIP: usize = 3;
const MIN_LETTERS_FOR_TWO_SLIPS: usize = 9;

/// Longer words are not compared, since that takes time in proportion to the square of their length.
const MAX_LETTERS: usize = 100;

/// A name's format, or a heading's unit or remark, starts with one of these.
const REMARK_STARTS: [char; 5] = [':', '(', '[', '（', '【'];

/// Words a warning for each of the names that `header` lacks, if one of its unused headings is much like that name.
pub(super) fn misspellings(columns: &Columns, header: &[&str]) -> Vec<String> {
    let unused = Vec::from_iter(header.iter().filter(|heading| !columns.reads(heading)));
    let lacking =
        columns.names().filter(|name| !header.iter().any(|heading| columns.reads_for(name, heading)));
    let warning = |name: &str| {
        let heading = unused.iter().find(|heading| is_meant_for(heading, name))?;
        let (name, heading) = (quoted(name), quoted(heading.trim()));
        Some(format!(
            "no column is named {name}, and nothing uses the column {heading}. Is one of them misspelt?"
        ))
    };
    let bad_addresses = unused.iter().filter_map(|heading| misspelt_address(columns, heading));
    lacking.filter_map(warning).chain(bad_addresses).collect()
}

/// Words a warning for an unused heading that looks like a layer's name and one of its keys.
fn misspelt_address(columns: &Columns, heading: &str) -> Option<String> {
    let (name, key) = heading.rsplit_once('.')?;
    let cause = if columns.unknown_key(heading).is_some() {
        format!("that layer has no key {}", quoted(key.trim()))
    } else {
        let is_near =
            |layer: &&str| is_meant_for(name, layer) && columns.is_address(&format!("{layer}.{key}"));
        format!("is it meant for the layer {}?", quoted(columns.layers().find(is_near)?))
    };
    Some(format!("nothing uses the column {}: {cause}", quoted(heading.trim())))
}

fn is_meant_for(heading: &str, name: &str) -> bool {
    fn without_remark(text: &str) -> &str {
        text.split(REMARK_STARTS).next().unwrap_or_default()
    }
    // Two names that differ only in their remarks, as "Time: start" and "Time: end" do, are different columns.
    [(heading, name), (without_remark(heading), name), (heading, without_remark(name))]
        .into_iter()
        .any(|(heading, name)| differ_by_a_slip(&letters(heading), &letters(name)))
}

/// Drops the spaces and signs, so that "First name" and "first_name" are alike.
fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn differ_by_a_slip(a: &str, b: &str) -> bool {
    let lengths = [a, b].map(|word| word.chars().count());
    let shorter = lengths[0].min(lengths[1]);
    // "line1" and "line2" are different columns.
    let digits = |word: &str| String::from_iter(word.chars().filter(|character| character.is_numeric()));
    if shorter == 0 || lengths[0].max(lengths[1]) > MAX_LETTERS || digits(a) != digits(b) {
        return false;
    }
    // A slip is seldom in the first letter, while "date" and "rate" differ just there.
    let slips = if shorter >= MIN_LETTERS_FOR_TWO_SLIPS {
        2
    } else {
        usize::from(shorter >= MIN_LETTERS_FOR_ONE_SLIP && a.chars().next() == b.chars().next())
    };
    strsim::osa_distance(a, b) <= slips
}
