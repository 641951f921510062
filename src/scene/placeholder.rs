//! `{{name}}` in text.

use icu_normalizer::ComposingNormalizerBorrowed;

use crate::error::{Error, Result, quoted};

/// The name that stands for a row's number.
pub(crate) const ROW_NUMBER: &str = "#";

/// As many as the largest number of rows has.
const MOST_DIGITS: usize = 20;

pub(crate) enum Part<'a> {
    Literal(&'a str),
    Blank(Placeholder<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct Placeholder<'a> {
    pub name: &'a str,
    /// The 3 of `{{#:3}}`, or else 0.
    pub digits: usize,
}

impl<'a> Placeholder<'a> {
    fn new(inside: &'a str) -> Result<Self> {
        let digits = inside.strip_prefix(ROW_NUMBER).and_then(|rest| rest.trim_start().strip_prefix(':'));
        let Some(digits) = digits else { return Ok(Self { name: inside, digits: 0 }) };
        match digits.trim().parse() {
            Ok(digits @ 1..=MOST_DIGITS) => Ok(Self { name: ROW_NUMBER, digits }),
            _ => Err(Error::invalid(format!(
                "{} is not a number of digits from 1 to {MOST_DIGITS}; write {{{{#:3}}}} for 001",
                quoted(digits)
            ))),
        }
    }

    pub fn padded(self, text: &str) -> String {
        format!("{text:0>digits$}", digits = self.digits)
    }
}

pub(crate) fn parts(text: &str) -> Result<Vec<Part<'_>>> {
    let (mut parts, mut rest) = (Vec::new(), text);
    while let Some(start) = rest.find("{{") {
        let (before, braces) = rest.split_at(start);
        parts.push(Part::Literal(before));
        let (part, length) = if braces.starts_with("{{{{") {
            (Part::Literal("{{"), 4)
        } else if braces.starts_with("{{{") {
            (Part::Literal("{"), 1)
        } else {
            let end = braces
                .find("}}")
                .filter(|&end| !braces[2..end].trim().is_empty() && !braces[2..end].contains("{{"));
            let unclosed = || {
                Error::invalid(format!(
                    "{} is not a placeholder such as {{{{title}}}}; write {{{{{{{{ for a literal {{{{",
                    quoted(braces)
                ))
            };
            let end = end.ok_or_else(unclosed)?;
            (Part::Blank(Placeholder::new(braces[2..end].trim())?), end + 2)
        };
        parts.push(part);
        rest = &braces[length..];
    }
    parts.push(Part::Literal(rest));
    parts.retain(|part| !matches!(part, Part::Literal("")));
    Ok(parts)
}

pub(crate) fn names_in(text: &str) -> Result<impl Iterator<Item = &str>> {
    Ok(parts(text)?.into_iter().filter_map(|part| match part {
        Part::Blank(blank) => Some(blank.name),
        Part::Literal(_) => None,
    }))
}

/// Ignores letter case, outer spaces, and whether accents are composed.
pub(crate) fn same_column(a: &str, b: &str) -> bool {
    if a.is_ascii() && b.is_ascii() {
        return a.trim().eq_ignore_ascii_case(b.trim());
    }
    let folded = |name| {
        let lower = str::trim(name).chars().flat_map(char::to_lowercase);
        ComposingNormalizerBorrowed::new_nfc().normalize_iter(lower).collect::<String>()
    };
    folded(a) == folded(b)
}
