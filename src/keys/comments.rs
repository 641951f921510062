//! Comments in JSON, which people write although the standard has none.

use std::borrow::Cow;

/// With spaces for each `// …`, `# …` and `/* … */` outside a string, so that lines and offsets hold.
pub(crate) fn without_comments(json: &str) -> Cow<'_, str> {
    let (mut blanked, mut at) = (Cow::Borrowed(json), 0);
    while let Some(skipped) = json[at..].find(['"', '/', '#']) {
        at += skipped;
        let rest = &json[at..];
        let comment = match rest.as_bytes() {
            [b'#', ..] | [b'/', b'/', ..] => Some(rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => match rest[2..].find("*/") {
                Some(inside) => Some(inside + 4),
                None => break,
            },
            _ => None,
        };
        if let Some(length) = comment {
            let spaces: String =
                rest[..length].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect();
            blanked.to_mut().replace_range(at..at + length, &spaces);
        }
        at += comment.unwrap_or_else(|| if rest.starts_with('"') { string_length(rest) } else { 1 });
    }
    blanked
}

/// One that is not closed ends with its line, and so spoils no other.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let ends = |c: char| {
        let ends = c == '\n' || (c == '"' && !is_escaped);
        is_escaped = c == '\\' && !is_escaped;
        ends
    };
    text[1..].find(ends).map_or(text.len(), |inside| inside + 2)
}
