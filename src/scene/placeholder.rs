//! `{{name}}` in text.

use crate::error::{Error, Result, quoted};

/// The name that stands for a row's number.
pub(crate) const ROW_NUMBER: &str = "#";

pub(crate) enum Part<'a> {
    Literal(&'a str),
    Name(&'a str),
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
            (Part::Name(braces[2..end].trim()), end + 2)
        };
        parts.push(part);
        rest = &braces[length..];
    }
    parts.push(Part::Literal(rest));
    parts.retain(|part| !matches!(part, Part::Literal("")));
    Ok(parts)
}

/// Ignores letter case and outer spaces.
pub(crate) fn same_column(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}
